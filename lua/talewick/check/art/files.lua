-- Holds each name of a picture, a sound or a font to the files that there are.
local Assets = require "talewick.love.assets"
local Findings = require "talewick.check.findings"
local spelling = require "talewick.spelling"

-- Formats that people often have, and that LÖVE cannot read.
local UNREADABLE = {
  picture = { "gif", "webp", "svg", "avif", "heic", "tif", "tiff", "psd", "xcf", "kra", "ase", "aseprite" },
  sound = { "m4a", "aac", "opus", "wma", "aif", "aiff", "webm" },
  font = { "woff2", "eot" },
}

---@param name string
---@param extensions string[]
---@return string? stem if it ends in one of them
local function without(name, extensions)
  local stem, ending = name:match "^(.*)%.(%w+)$"
  for _, extension in ipairs(stem and extensions or {}) do
    if ending:lower() == extension then return stem end
  end
  return nil
end

---A long folder makes any two of its files look alike, and the frames of an animation differ only in a number.
---@param name string
---@param near string
---@return boolean
local function is_slip(name, near)
  if name:gsub("%d", "0") == near:gsub("%d", "0") then return false end
  return spelling.nearest(name:match "[^/]*$", { near:match "[^/]*$" }) ~= nil
end

---What can be said of the files of one kind.
---@class tw.check.Shelf
---@field project tw.check.Project
---@field folders tw.check.Folders
---@field kind tw.love.AssetKind
---@field extensions string[] that LÖVE reads
---@field files table<string, string> paths, by name
---@field stems table<string, true> the names of those that LÖVE reads, without their extensions
---@field unreadable table<string, string> the paths of those that it cannot, likewise
local Shelf = {}
Shelf.__index = Shelf

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param kind tw.love.AssetKind
---@return tw.check.Shelf
function Shelf.new(project, folders, kind)
  local shelf = { project = project, folders = folders, kind = kind, extensions = Assets.KINDS[kind].extensions }
  shelf.files, shelf.stems, shelf.unreadable = folders:files(kind), {}, {}
  for name, path in pairs(shelf.files) do
    local good, bad = without(name, shelf.extensions), without(name, UNREADABLE[kind])
    if good then shelf.stems[good] = true end
    if bad and path < (shelf.unreadable[bad] or "\255") then shelf.unreadable[bad] = path end
  end
  return setmetatable(shelf, Shelf)
end

---@param name string
---@return string? stem if it ends as a file of this kind does
function Shelf:stem_of(name) return without(name, self.extensions) or without(name, UNREADABLE[self.kind]) end

---Before any misspelling come the usual slips: another extension, and the folder written as part of the name.
---@param name string
---@return string? meant
function Shelf:nearest(name)
  local stem = self:stem_of(name) or name
  local inside = stem:gsub("^%.?/", ""):gsub("^" .. Assets.KINDS[self.kind].folder .. "/", "")
  if self.stems[inside] then return inside end
  local meant = self.project.findings:nearest(inside, self.stems)
  return meant and is_slip(inside, meant) and meant or nil
end

---@param name string
---@return string paths with the extensions in braces
function Shelf:tried(name)
  local paths, ending = {}, self:stem_of(name) and "" or ".{" .. table.concat(self.extensions, ",") .. "}"
  for index, folder in ipairs(self.folders.exact:folders(self.kind)) do
    paths[index] = folder:gsub("^%./", "") .. name .. ending
  end
  return table.concat(paths, ", ")
end

---@param name string
---@return string? code nothing if every player finds the file and can read it
---@return table? values
function Shelf:fault_of(name)
  if Assets.leaves_folder(name) then return "asset-outside", {} end
  if name:find "\\" then return "asset-backslash", { meant = (name:gsub("\\+", "/")) } end
  local found = self.folders.exact:find(self.kind, name)
  if found and not without(found, UNREADABLE[self.kind]) then return nil end
  local other_case = not found and self.folders:find_in_any_case(self.kind, name)
  if other_case then return "asset-case", { path = other_case } end
  local meant = self:nearest(name)
  local unreadable = found or not meant and self.unreadable[self:stem_of(name) or name]
  if unreadable then return "asset-format", { path = unreadable, formats = table.concat(self.extensions, ", ") } end
  -- A mod that is checked alone may name the art of its game.
  local is_certain = self.project.path or meant
  return is_certain and "asset-missing" or "asset-elsewhere", { tried = self:tried(name), meant = meant }
end

---With no folder for its kind, a name is a host's own key, or a file that the host keeps somewhere else.
---@param named tw.check.Named
---@return string? code
---@return table? values
function Shelf:judge(named)
  if self.folders:holds(self.kind, named.place.file) then return self:fault_of(named.name) end
  if not self:stem_of(named.name) or self.folders.exact:find(self.kind, named.name) then return nil end
  return "asset-elsewhere", { tried = self:tried(named.name) }
end

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param all tw.check.Named[]
return function(project, folders, all)
  local shelves, is_judged = {}, {}
  table.sort(all, function(left, right) return Findings.is_before(left.place, right.place) end)
  for _, named in ipairs(all) do
    local kind = named.kind
    local key = ("%s %s %s"):format(kind, folders:holds(kind, named.place.file), named.name)
    shelves[kind] = shelves[kind] or Shelf.new(project, folders, kind)
    if not is_judged[key] then
      local code, values = shelves[kind]:judge(named)
      if code and values then
        values.id, values.kind, values.folder = named.name, kind, Assets.KINDS[kind].folder
        project.findings:add(code, named.place, values)
      end
    end
    is_judged[key] = true
  end
end
