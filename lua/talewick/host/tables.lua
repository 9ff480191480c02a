-- `tw.tables`: where the shipped tables are.

---@type table, table
local native, calls = ...

local failure = calls.failure

local tables = {
  NAMES = { "encounter", "magic-item", "loot", "shop", "hook", "rumour", "oracle", "fortune" },
  LOCALES = { "en", "fr" },
}

---@param what string
---@param name any
---@param known string[]
---@return boolean? is_known
---@return tw.Error? err
local function check_shipped(what, name, known)
  if type(name) ~= "string" then error(string.format("the %s must be a string, not a %s", what, type(name)), 3) end
  for _, candidate in ipairs(known) do
    if candidate == name then return true end
  end
  return failure(
    "InvalidDefinition",
    "tables-not-shipped",
    string.format("no tables ship for the %s %q; there are %s", what, name, table.concat(known, ", ")),
    { kind = what, name = name }
  )
end

---@param language string?
---@return string?, tw.Error?
function tables.directory(language)
  local is_known, err = check_shipped("language", language or "en", tables.LOCALES)
  if not is_known then return nil, err end
  return native.SHIPPED .. "tables/" .. (language or "en")
end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tables.file(name, language)
  local directory, err = tables.directory(language)
  if not directory then return nil, err end
  local is_known
  is_known, err = check_shipped("name", name, tables.NAMES)
  if not is_known then return nil, err end
  return directory .. "/" .. name .. ".yaml"
end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tables.source(name, language)
  local path, err = tables.file(name, language)
  if not path then return nil, err end
  return native.shipped_file(path)
end

return tables
