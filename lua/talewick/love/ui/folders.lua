-- Where a session's pictures, sounds and fonts lie, as love.filesystem names it.
local Assets = require "talewick.love.assets"
local files = require "talewick.love.files"

local MOUNTS = "talewick-archives/"

---@type table<string, boolean>
local mounted = {}

---@param path string
---@return boolean
local function is_file(path) return love.filesystem.getInfo(path) ~= nil and not files.list(path) end

---The engine reads a zipped mod by itself, but LÖVE sees into one only where it is mounted.
---@param path string of a plugin
---@return string
local function readable(path)
  local archive = path:match "^.-%.[Zz][Ii][Pp]%f[/%z]"
  local info = archive and love.filesystem.getInfo(archive)
  if not info or not is_file(archive) then return path end
  local point = ("%s%s-%s/"):format(MOUNTS, tostring(info.modtime), tostring(info.size))
  if not mounted[point .. archive] then
    local bytes = love.filesystem.newFileData(files.read(archive) or "", point .. archive)
    mounted[point .. archive] = love.filesystem.mount(bytes, point .. archive)
  end
  return point .. path
end

---@param project string a folder, or the one file of a story
---@param plugins tw.Plugin[]
---@return tw.love.Assets
return function(project, plugins)
  local places = {}
  for index, plugin in ipairs(plugins) do
    places[index] = { path = readable(plugin.path), status = plugin.status, shipped = plugin.shipped }
  end
  local folder = is_file(project) and project:match "^(.-)/?[^/]*$" or project:gsub("^%./?", ""):gsub("/+$", "")
  return Assets.new(folder, places, is_file)
end
