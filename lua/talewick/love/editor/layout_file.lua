-- One room's layout in the game's source folder, kept in step with the session that plays it.
local Document = require "talewick.love.editor.document"
local data = require "talewick.love.editor.data"
local files = require "talewick.love.files"
local json = require "talewick.json"
local rewrite = require "talewick.love.editor.rewrite"

local EXTENSIONS = { json = true, yaml = true, yml = true }
local CHANGED = "it has been changed since it was read"

---@alias tw.editor.Step { before: string?, after: string? } a file's bytes; nothing where there is no file

---@class tw.editor.LayoutFile
---@field path string as love.filesystem names it; where it would be, if there is none
---@field private session tw.love.Session
---@field private project string
---@field private room string
---@field private bytes string? as last read or written
---@field private done tw.editor.Step[]
---@field private undone tw.editor.Step[]
local LayoutFile = {}
LayoutFile.__index = LayoutFile

---A file's name may spell an accent apart from its letter, which the engine's names never do.
---@param path string
---@param room string
---@return boolean
local function is_layout_of(path, room)
  local stem, extension = path:match "([^/]+)%.(%a+)$"
  if not stem or not EXTENSIONS[extension:lower()] then return false end
  local composed = stem:find "[\128-\255]" and Document.read(json.encode(stem), "json")
  return (composed and composed.tree.value or stem) == room
end

---@private
---@return string path
function LayoutFile:find()
  local prefix = (self.project .. "/"):gsub("^%./", ""):gsub("/+", "/")
  local folder = prefix .. "layout"
  for _, name in ipairs(files.list((prefix:gsub("/$", ""))) or {}) do
    if self.session.engine:part(name) == "layouts" then folder = prefix .. name end
  end
  for _, name in ipairs(files.list(folder) or {}) do
    if is_layout_of(name, self.room) then return folder .. "/" .. name end
  end
  return folder .. "/" .. self.room .. ".json"
end

---@param session tw.love.Session
---@param project string
---@param room string
---@return tw.editor.LayoutFile
function LayoutFile.new(session, project, room)
  local file = setmetatable({ session = session, project = project, room = room }, LayoutFile)
  file:catch_up()
  return file
end

---Takes the file as it now is. If something else has changed it, there is nothing left to undo.
---@return boolean has_changed
function LayoutFile:catch_up()
  local path = self:find()
  local bytes = files.read(path)
  if path == self.path and bytes == self.bytes then return false end
  self.path, self.bytes, self.done, self.undone = path, bytes, {}, {}
  return true
end

---@return table layout as the game plays it, with what mods add
function LayoutFile:played() return assert(self.session.game:content()).layouts[self.room] or {} end

---@param node tw.Node
---@param file string? that of its parent
---@param path tw.editor.Path
---@param depth integer which key of the path comes next
---@param own string the layout's own file
---@return string? file another that the value at the path, or any part of it, was written in
local function foreign_file(node, file, path, depth, own)
  file = node.file or file
  if not path[depth] and not node.children then return file and file:sub(-#own) ~= own and file or nil end
  for index, child in ipairs(node.children or {}) do
    local is_on_path = not path[depth] or path[depth] == (child.key or index)
    local found = is_on_path and foreign_file(child, file, path, depth + 1, own)
    if found then return found end
  end
  return nil
end

---@private
---@param path tw.editor.Path at which the game plays something that the file does not say
---@return string fault
function LayoutFile:blame(path)
  local inspection, name = assert(self.session.engine:inspect(self.project)), table.concat(path, ".")
  local problem = inspection.problems[1]
  for _, file in ipairs(inspection.files) do
    local is_this_room = file.kind == "layout" and is_layout_of(file.path, self.room)
    local source = is_this_room and foreign_file(file.tree, nil, path, 1, self.path)
    if source then return name .. " comes from a mod, in " .. source end
  end
  if problem then return "the game does not load: " .. tostring(problem) end
  return name .. " is not played as this file has it, so a mod may be changing it"
end

---@private
---@param bytes string? nothing to remove the file
---@return string? fault
function LayoutFile:write(bytes)
  local function objection()
    local is_same = self:find() == self.path and files.read(self.path) == self.bytes
    return not is_same and CHANGED or nil
  end
  local fault = files.replace_in_source(self.path, bytes, objection)
  if not fault then self.bytes = bytes end
  return fault
end

---Writes the file and reloads the game. The old bytes are put back unless the game then plays what was meant.
---@private
---@param bytes string?
---@param changes tw.editor.Change[]
---@return string? fault
function LayoutFile:play(bytes, changes)
  local before = self.bytes
  local fault = self:write(bytes)
  if fault then return fault end
  local is_loaded, err = self.session:reload()
  if not is_loaded then fault = "the game would not load: " .. tostring(err) end
  local played = self:played()
  for _, change in ipairs(changes) do
    if not fault and not data.same(data.get(played, change.path), change.value) then fault = self:blame(change.path) end
  end
  if not fault then return nil end
  local stuck = self:write(before)
  if is_loaded then self.session:reload() end
  return stuck and ("%s; and the old text could not be put back: %s"):format(fault, stuck) or fault
end

---A key may be added only to a thing that is the file's own, and a value changed only if the game plays the file's.
---@private
---@param own table the file's data
---@param changes tw.editor.Change[]
---@return string? fault
function LayoutFile:check_owner(own, changes)
  local played = self:played()
  for _, change in ipairs(changes) do
    local thing = { change.path[1], change.path[2] }
    local is_foreign = data.get(played, thing) ~= nil and data.get(own, thing) == nil
    if is_foreign then return self:blame(thing) end
    if not data.same(data.get(own, change.path), data.get(played, change.path)) then return self:blame(change.path) end
  end
  return nil
end

---@private
---@return string? fault if the room is not the game's own, and so should not get a file in the game's folder
function LayoutFile:check_room()
  local inspection, own = assert(self.session.engine:index(self.project)), nil
  for _, file in ipairs(inspection.files) do
    if file.kind == "game" then own = file.path end
  end
  for _, entry in ipairs(inspection.definitions) do
    local is_foreign = entry.kind == "room" and entry.name == self.room and entry.file ~= own
    if is_foreign then return "this room comes from a mod, in " .. entry.file end
  end
  return nil
end

---@private
---@param changes tw.editor.Change[]
---@return string? bytes
---@return string? fault
function LayoutFile:edited(changes)
  if files.read(self.path) ~= self.bytes then return nil, CHANGED end
  local document, fault = Document.read(self.bytes or "{}", self.path:match "%a+$")
  if not document then return nil, fault end
  fault = self:check_owner(data.of_tree(document.tree), changes) or not self.bytes and self:check_room() or nil
  if fault then return nil, fault end
  local bytes, refusal = rewrite(document, changes)
  if self.bytes or not bytes then return bytes, refusal end
  -- In a new file, each key gets a line. Later ones follow the first.
  return (bytes:gsub("^{ (.*) }$", "{\n  %1\n}\n"))
end

---@private
---@param fault string?
---@return string? notice
function LayoutFile:notice(fault)
  return fault and ("Not saved to %s: %s."):format(self.path, (fault:gsub("%.$", "")))
end

---@param changes tw.editor.Change[]
---@return string? notice why nothing was changed
function LayoutFile:change(changes)
  local before, bytes, fault = self.bytes, self:edited(changes)
  fault = fault or self:play(bytes, changes)
  if not fault then
    self.done[#self.done + 1], self.undone = { before = before, after = bytes }, {}
  end
  return self:notice(fault)
end

---@private
---@param from tw.editor.Step[]
---@param to tw.editor.Step[]
---@param side "before"|"after"
---@return string? notice
function LayoutFile:travel(from, to, side)
  local fault = self:play(from[#from][side], {})
  if not fault then to[#to + 1] = table.remove(from) end
  return self:notice(fault)
end

---@return string? notice why nothing was changed
function LayoutFile:undo()
  if not self.done[1] then return "There is nothing to undo in this room." end
  return self:travel(self.done, self.undone, "before")
end

---@return string? notice why nothing was changed
function LayoutFile:redo()
  if not self.undone[1] then return "There is nothing to redo in this room." end
  return self:travel(self.undone, self.done, "after")
end

return LayoutFile
