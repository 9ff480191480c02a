-- The folders art/, audio/ and fonts/ of a project and its mods, and what they say of how the project is shown.
local Assets = require "talewick.love.assets"
local disk = require "talewick.disk"
local spelling = require "talewick.spelling"
local system = require "talewick.cli.system"

---@class tw.check.Folders
---@field exact tw.love.Assets finds a file as Linux, a browser or a packed game does
---@field private loose tw.love.Assets finds it as Windows or macOS does
---@field private paths string[]
---@field package by_folded table<string, string> the same paths
---@field private root string? the project's folder
---@field private mods string[] their folders
---@field private is_stock boolean whether the stock player runs the project
local Folders = {}
Folders.__index = Folders

---@param path string
---@return string
local function tidy(path) return (path:gsub("[/\\]+", "/")) end

---@param path string
---@return string
local function folded(path) return spelling.folded(system.compose(tidy(path))) end

---@param project tw.check.Project
---@return string? folder
local function root_of(project)
  local path = project.path
  return path and (disk.examine(path) == "file" and (path:match "^(.*)[/\\]" or ".") or path)
end

---Whether the main.lua beside the project's folder starts the stock player, and names that folder.
---@param project tw.check.Project
---@param root string?
---@return boolean
local function is_run_by_stock_player(project, root)
  local real_path = root and select(2, disk.examine(root))
  local parent, name = tidy(real_path or ""):match "^(.*/)([^/]+)/?$"
  local code = parent and project.engine:read_text(parent .. "main.lua")
  if not code or not code:find "require[%s(]*[\"']talewick%.love[\"']" then return false end
  if not code:find "%.run%s*[(\"']" and not code:find "%.player%s*[(\"']" then return false end
  return code:find("[\"']" .. name:gsub("%p", "%%%0") .. "[\"'/]") ~= nil
end

---@param project tw.check.Project
---@return tw.check.Folders
function Folders.new(project)
  local self = setmetatable({ paths = {}, by_folded = {}, mods = {}, root = root_of(project) }, Folders)
  local plugins, is_there = project.inspection.plugins, {}
  for index, path in ipairs(project.inspection.art) do
    self.paths[index], is_there[tidy(path)], self.by_folded[folded(path)] = tidy(path), true, tidy(path)
  end
  for _, plugin in ipairs(plugins) do
    if not plugin.shipped then table.insert(self.mods, plugin.path) end
  end
  self.is_stock = is_run_by_stock_player(project, self.root)
  self.exact = Assets.new(self.root, plugins, function(path) return is_there[tidy(path)] == true end)
  self.loose = Assets.new(self.root, plugins, function(path) return self.by_folded[folded(path)] ~= nil end)
  self.exact.language, self.loose.language = project.inspection.language, project.inspection.language
  return self
end

---@private
---@param root string?
---@param kind tw.love.AssetKind
---@return boolean
function Folders:has_folder(root, kind)
  return root ~= nil and self.by_folded[folded(root .. "/" .. Assets.KINDS[kind].folder .. "/")] ~= nil
end

---Whether names of this kind stand for files, where they are written in that file.
---@param kind tw.love.AssetKind
---@param file string?
---@return boolean
function Folders:holds(kind, file)
  for _, mod in ipairs(self.mods) do
    local inside = tidy(mod .. "/")
    if tidy(file or ""):sub(1, #inside) == inside and self:has_folder(mod, kind) then return true end
  end
  return self.is_stock or self:has_folder(self.root, kind)
end

---Whether what is written in that file is taken to be for the stock player.
---@param file string?
---@return boolean
function Folders:is_drawn(file) return self:holds("picture", file) or self:holds("font", file) end

---@param kind tw.love.AssetKind
---@param name string
---@return string? path as it is really spelt
function Folders:find_in_any_case(kind, name)
  local path = self.loose:find(kind, name)
  return path and self.by_folded[folded(path)]
end

---@param kind tw.love.AssetKind
---@return table<string, string> paths of its files, by their names with their extensions
function Folders:files(kind)
  local files = {}
  for _, folder in ipairs(self.exact:folders(kind)) do
    local start = tidy(folder)
    for _, path in ipairs(self.paths) do
      if #path > #start and path:sub(1, #start) == start then files[path:sub(#start + 1)] = path end
    end
  end
  return files
end

return Folders
