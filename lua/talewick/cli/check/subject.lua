-- Tells what a path holds: something to play, tables, or plugins. Anything else is left for the loader to refuse.
local disk = require "talewick.disk"

local subject = {}

local DEEPEST = 8

---@param path string
---@return table<string, string> paths inside it, by their names in lower case
local function inside(path)
  local paths = {}
  for _, name in ipairs(disk.list(path) or {}) do
    if not name:find "^%." then paths[name:lower()] = path:gsub("/$", "") .. "/" .. name end
  end
  return paths
end

---@param path string
---@return boolean
function subject.is_plugin(path)
  local paths, name = inside(path), path:lower()
  if name:find "%.lua$" or name:find "%.zip$" or paths["plugin.json"] or paths["init.lua"] then return true end
  local has_game = paths["game.json"] or paths["game.yaml"] or paths["game.yml"]
  return not has_game and (paths["content.json"] or paths["content.yaml"] or paths["content.yml"]) ~= nil
end

---@param path string
---@return boolean
local function is_document(path) return (path:lower():find "%.json$" or path:lower():find "%.ya?ml$") ~= nil end

---@param engine tw.Engine
---@param path string
---@return boolean
local function is_table(engine, path)
  local document = is_document(path) and engine:read(path)
  if type(document) ~= "table" then return false end
  return (document.lists or document.generators or document.list or document.generator) ~= nil and not document.rooms
end

---@param path string
---@param test fun(path: string): boolean
---@param depth integer
---@return boolean
local function holds(path, test, depth)
  for _, below in pairs(depth > 0 and inside(path) or {}) do
    if test(below) or holds(below, test, depth - 1) then return true end
  end
  return false
end

---@param paths table<string, string>
---@return boolean
local function is_project(paths)
  for name in pairs(paths) do
    if name:find "^game%." and is_document(name) or name == "stories" or name:find "%.yarn" then return true end
  end
  return false
end

---@param path string
---@return boolean whether it is a plugin, or a folder of them
function subject.holds_plugins(path)
  return subject.is_plugin(path) or not is_project(inside(path)) and holds(path, subject.is_plugin, 1)
end

---@param engine tw.Engine
---@param path string
---@return "project"|"tables"|"plugins"
function subject.kind_of(engine, path)
  if subject.holds_plugins(path) then return "plugins" end
  if disk.examine(path) ~= "folder" then return is_table(engine, path) and "tables" or "project" end
  if is_project(inside(path)) then return "project" end
  if holds(path, function(below) return below:lower():find "%.yarn$" ~= nil end, DEEPEST) then return "project" end
  -- A folder whose only table does not parse is still one of tables.
  local function may_be_table(below) return is_table(engine, below) or is_document(below) and not engine:read(below) end
  return holds(path, may_be_table, DEEPEST) and "tables" or "project"
end

return subject
