-- Makes the globals of one plugin. Each gets its own copy of everything, so none can alter what another sees.

---@type tw.sandbox.Natives, table
local natives, library = ...

local KINDS = { "filter", "func", "command", "action" }

---@param source table
---@return table
local function copy(source)
  local copied = {}
  for key, value in next, source do
    copied[key] = type(value) == "table" and copy(value) or value
  end
  return copied
end

---@param kind string
---@return fun(name: any, definition: any)
local function registration(kind)
  return function(name, definition)
    if type(name) ~= "string" then error("tw." .. kind .. " takes a name first", 2) end
    if type(definition) == "function" then definition = { run = definition } end
    if type(definition) ~= "table" then error("tw." .. kind .. " takes a function, or a table with `run`", 2) end
    local declaration, run = {}, rawget(definition, "run")
    if run ~= nil and type(run) ~= "function" then error("`run` must be a function", 2) end
    for key, value in library.next, definition do
      if type(value) == "function" and key ~= "run" then
        error("tw." .. kind .. " takes no function called `" .. tostring(key) .. "`", 2)
      end
      if key ~= "run" then declaration[key] = value end
    end
    natives.define(kind, name, declaration, run)
  end
end

---@return table
return function()
  local environment, api = copy(library), {}
  for _, kind in ipairs(KINDS) do
    api[kind] = registration(kind)
  end
  environment._G = environment
  function environment.require(name)
    if name ~= "talewick" then
      error('a plugin can require only "talewick", not "' .. library.tostring(name) .. '"', 2)
    end
    return api
  end
  return environment
end
