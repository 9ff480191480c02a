-- The generator being imported, and those beside it that its {import:name} asks for.
local Source = require "talewick.import.source"
local disk = require "talewick.disk"
local fault = require "talewick.fault"
local problem = require "talewick.import.perchance.problem"
local read_outline = require "talewick.import.perchance.outline"

---@class tw.perchance.File
---@field source tw.import.Source
---@field name string what an import calls it
---@field root tw.perchance.Node
---@field imports table<tw.perchance.File, true> those that it has been found to use
---@field assigned table<string, true>? the names that it may use as variables

---@class tw.perchance.Files
---@field main tw.perchance.File
---@field all tw.perchance.File[]
---@field private by_name table<string, tw.perchance.File>
---@field private folder string
---@field private extension string
---@field private read_text fun(path: string): string?, table?
local Files = {}
Files.__index = Files

---@param source tw.import.Source
---@param name string
---@return tw.perchance.File
function Files:add(source, name)
  local file = { source = source, name = name, imports = {} }
  file.root = read_outline(file)
  self.by_name[name], self.all[#self.all + 1] = file, file
  return file
end

---@param source tw.import.Source
---@param read_text fun(path: string): string?, table?
---@return tw.perchance.Files
function Files.new(source, read_text)
  local folder, base = source.path:match "^(.*[/\\])(.*)$"
  local name, extension = (base or source.path):match "^([^.]*)(.*)$"
  local files = { all = {}, by_name = {}, folder = folder or "", extension = extension, read_text = read_text }
  setmetatable(files, Files).main = files:add(source, name)
  return files
end

---@param name string
---@param refuse fun(...): any
---@return tw.perchance.File
function Files:open(name, refuse)
  if not name:find "^[%w_-]+$" then
    local message = "{name:%q} is not a generator's name, which has only letters, digits, _ and -"
    refuse("import-invalid", message, "put the file beside this one, and give its name alone", name)
  end
  for _, extension in ipairs { self.extension, ".txt", ".perchance", "" } do
    local path = self.folder .. name .. extension
    if disk.read_link(path) then
      refuse("import-invalid", "{path:%s} is a link, which an import does not follow", "copy the file there", path)
    end
    if disk.examine(path) == "file" then
      local text, err = self.read_text(path)
      local is_read, file = false, err
      if text then
        is_read, file = pcall(self.add, self, Source.new(path, text), name)
      end
      if is_read then return file --[[@as tw.perchance.File]] end
      if type(file) ~= "table" then error(file, 0) end
      local message = "{path:%s} cannot be imported, at its line {line:%d}: {cause:%s}"
      refuse("import-unreadable", message, nil, path, file.line or 1, file.message)
    end
  end
  local message = "the import of {name:%q} needs a file beside this one, and there is no {file:%s}"
  return refuse("import-missing", message, "save that generator's lists there", name, name .. ".txt")
end

---The names of the files on a way of imports from one file to another.
---@param from tw.perchance.File
---@param to tw.perchance.File
---@param seen table<tw.perchance.File, true>
---@return string?
function Files:way(from, to, seen)
  if from == to then return to.name end
  seen[from] = true
  for _, file in ipairs(self.all) do
    local rest = from.imports[file] and not seen[file] and self:way(file, to, seen)
    if rest then return from.name .. " > " .. rest end
  end
end

---@param importer tw.perchance.File
---@param name string
---@param at integer
---@return tw.perchance.File
function Files:import(importer, name, at)
  local function refuse(...) problem.raise(importer, at, ...) end
  local file = self.by_name[name] or self:open(name, refuse)
  local way = not importer.imports[file] and self:way(file, importer, {})
  if way then refuse("import-cycle", "the imports go in a circle: {way:%s}", "remove one", way .. " > " .. name) end
  importer.imports[file] = true
  return file
end

---Warns in the main file, and says so when the place is in another.
---@param file tw.perchance.File
---@param at integer
---@param reason string
---@param message string as for talewick.fault
function Files:warn(file, at, reason, message, ...)
  if file == self.main then return file.source:warn(at, reason, message, ...) end
  local cause, line = fault(reason, message, nil, ...).message, file.source:place(at)
  self.main.source:warn(1, reason, "{cause:%s}, at {path:%s}:{line:%d}", cause, file.source.path, line)
end

return Files
