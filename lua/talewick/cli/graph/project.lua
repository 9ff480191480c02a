-- Reads the documents of a project that is known to load.
local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
local system = require "talewick.cli.system"
local tw = require "talewick"

---@class tw.graph.Project
---@field index tw.Inspection
---@field game table?
---@field stories { name: string, document: table }[]
---@field yarn table<string, true> the paths of the Yarn files

---Watches the engine open the project, so that its rules for folders and Yarn projects need no copy here.
---@param options table
---@return string[] paths in the order read
local function paths_read(options)
  local paths, seen = {}, {}
  local function read(path)
    local is_read, bytes = pcall(files.read, path)
    if not is_read then return nil end
    if not seen[path] then table.insert(paths, path) end
    seen[path] = true
    return bytes
  end
  local reader = { read = read, list = system.list }
  local engine = common.need(tw.new { plugins = options.plugins, without = options.without, reader = reader })
  common.need(engine:play(options.path)):close()
  engine:close()
  return paths
end

---@param path string
---@param root string
---@return boolean
local function is_game_or_story(path, root)
  if path == root then return true end
  local inside = path:sub(1, #root) == root and path:sub(#root + 1):lower():gsub("^/", "") or ""
  local is_data = inside:find "%.json$" or inside:find "%.ya?ml$"
  return (is_data and (inside:find "^game%.%a+$" or inside:find "^stories/")) ~= nil
end

---@param engine tw.Engine
---@param options table
---@return tw.graph.Project
return function(engine, options)
  local project = { stories = {}, yarn = {}, index = common.need(engine:index(options.path)) }
  for _, path in ipairs(paths_read(options)) do
    if path:lower():find "%.yarn$" then
      project.yarn[path] = true
    elseif is_game_or_story(path, options.path) then
      local document = common.need(engine:read(path))
      if document.execution then
        table.insert(project.stories, { name = path:match "[^/]*$", path = path, document = document })
      elseif document.rooms then
        project.game = document
      end
    end
  end
  return project
end
