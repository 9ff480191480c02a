-- The two layouts of an exported table: Talewick's own, and that of Yarn Spinner for Unity and Godot.
local disk = require "talewick.disk"

local columns = {
  full = { "language", "id", "text", "source", "status", "file", "node", "lineNumber", "lock", "comment", "speaker" },
  unity = { "language", "id", "text", "file", "node", "lineNumber", "lock", "comment", "speaker" },
}

---Unity keeps a .meta file beside each of its own.
---@param project string
---@return boolean
local function is_in_unity(project)
  for _, name in ipairs(disk.examine(project) ~= "file" and disk.list(project) or {}) do
    if name:lower():find "%.yarnproject%.meta$" then return true end
  end
  return disk.examine(project .. ".meta") == "file"
end

---@param path string
---@return string
local function name_of(path) return path:lower():match "[^/\\]*$" end

---@param output string
---@param texts tw.Strings
---@return boolean is_named whether a .yarnproject names a table like it, which is yet to be made
local function is_awaited(output, texts)
  for _, warning in ipairs(texts.warnings) do
    if warning.reason == "path-missing" and name_of(warning.args.id) == name_of(output) then return true end
  end
  return false
end

---A table keeps the layout that it has. A new one has Unity's if Yarn Spinner is to read it.
---@param earlier tw.strings.Sheet?
---@param texts tw.Strings
---@param options table
---@return "full"|"unity"
function columns.layout_for(earlier, texts, options)
  if earlier and earlier.headings[1] then return earlier.is_unitys and "unity" or "full" end
  return (is_in_unity(options.path) or options.output and is_awaited(options.output, texts)) and "unity" or "full"
end

return columns
