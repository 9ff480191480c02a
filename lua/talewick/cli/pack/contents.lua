-- Gathers the author's files for a packed game, and keeps a note of what it leaves out.
local archive = require "talewick.cli.pack.archive"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local system = require "talewick.cli.system"
local writer = require "talewick.cli.writer"

---@class tw.cli.Contents
---@field files tw.cli.Files
---@field left_out string[] paths on the disk
---@field private is_for_web boolean
---@field private outputs string[]
---@field private taken table<string, true> the identities of the files
---@field private sources table<string, string> the path on the disk of each name
---@field private open_folders table<string, true> the identities of those that are being gathered
local Contents = {}
Contents.__index = Contents

---Patterns for a name in lower case: hidden files, editors' backups, what systems and tools leave, and packed games.
local LITTER = {
  "^%.", "~$", "^#.*#$", "%.bak$", "%.orig$", "%.rej$", "%.sw[op]$", "%.tmp$", "%.%d+%.partial$",
  "^thumbs%.db$", "^desktop%.ini$", "^__macosx$", "^node_modules$", "%.love$",
}
local NATIVE_LIBRARIES = { "%.so$", "%.so%.[%d.]+$", "%.dll$", "%.dylib$" }

---A folder with one of these is a copy of LÖVE, love.js or Talewick's libraries, or an earlier output, unpacked.
local RUNTIME_FILES = { "love.dll", "love.wasm", "src/compat/love.wasm", "love/library.lua" }

---@param name string
---@param patterns string[]
---@return boolean
local function matches(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:lower():find(pattern) then return true end
  end
  return false
end

---@param folder string
---@return boolean
local function is_runtime(folder)
  for _, name in ipairs(RUNTIME_FILES) do
    if disk.examine(folder .. "/" .. name) then return true end
  end
  return false
end

local refuse = common.refuse

---@param path string of something that exists
---@return string
local function real_path(path) return select(2, disk.examine(path)) end

---@param path string
---@param folder string
---@return boolean whether it is that folder or lies in it, by whatever links and spellings
function Contents.lies_in(path, folder)
  local outer = real_path(folder) and real_path(folder):gsub("/?$", "/", 1)
  return outer ~= nil and (real_path(path) .. "/"):sub(1, #outer) == outer
end

---@param is_for_web boolean
---@param outputs string[] the paths that are about to be written
---@return tw.cli.Contents
function Contents.new(is_for_web, outputs)
  local fields = { files = {}, left_out = {}, taken = {}, sources = {}, open_folders = {} }
  fields.is_for_web, fields.outputs = is_for_web, outputs
  return setmetatable(fields, Contents)
end

---@private
---@param path string
---@param name string its last part
---@return boolean
function Contents:is_left_out(path, name)
  if matches(name, LITTER) then return true end
  for _, output in ipairs(self.outputs) do
    if writer.is_same_file(path, output) then return true end
  end
  local kind = disk.examine(path)
  if kind == "folder" then return is_runtime(path) end
  return kind == "file" and (archive.is_ours(path) or self.is_for_web and matches(name, NATIVE_LIBRARIES))
end

---@private
---@param folder string
---@param prefix string "" or a name in the archive that ends in "/"
---@param root string the folder that the author named
---@param passed_over table<string, true>? names to skip with no note
function Contents:add_children(folder, prefix, root, passed_over)
  local identity, names = disk.status(folder).identity, disk.list(folder)
  if not names then return refuse(folder, "this folder cannot be read") end
  if self.open_folders[identity] then refuse(folder, "this link leads back to a folder that holds it; remove it") end
  self.open_folders[identity] = true
  table.sort(names)
  local is_empty = prefix ~= ""
  for _, name in ipairs(names) do
    local path = folder .. "/" .. name
    local is_passed_over = name == "." or name == ".." or passed_over and passed_over[name]
    if not is_passed_over and self:is_left_out(path, name) then
      table.insert(self.left_out, path)
    elseif not is_passed_over then
      self:add(path, prefix .. name, root)
      is_empty = false
    end
  end
  self.open_folders[identity] = nil
  if is_empty then self.files[prefix] = "" end
end

---The engine keeps text in NFC, and so asks for files by such names. macOS may list them in another form.
---@private
---@param path string
---@param name string
---@return string name as the archive has it
function Contents:claim(path, name)
  if not utf8.len(name) or name:find "[%c\\:]" then
    refuse(path, "LÖVE cannot read a name that is not UTF-8, or that has a colon, a backslash or a control; rename it")
  end
  name = system.compose(name)
  local rival = self.sources[name]
  if rival then refuse(path, ("this and %s would both be packed as %s"):format(rival, name)) end
  self.sources[name] = path
  return name
end

---Adds a file, or a folder with all that belongs in a game.
---@param path string
---@param name string in the archive
---@param root string? the folder that the author named, if this was found inside one
function Contents:add(path, name, root)
  local kind = disk.examine(path)
  if not kind then refuse(path, disk.read_link(path) and "this link leads to no file" or "this cannot be read") end
  if kind == "other" then refuse(path, "this is neither a file nor a folder, and cannot be packed") end
  if root and disk.read_link(path) and not Contents.lies_in(path, root) then
    common.warn(("this link leads out of the game, so %s is packed too"):format(real_path(path)), { file = path })
  end
  name = self:claim(path, name)
  if kind == "folder" then return self:add_children(path, name .. "/", root or path) end
  self.files[name], self.taken[disk.status(path).identity] = files.read(path), true
end

---Adds what a folder holds, beside whatever has that prefix already.
---@param folder string
---@param prefix string "" or a name in the archive that ends in "/"
---@param passed_over table<string, true>? names to skip with no note
function Contents:add_within(folder, prefix, passed_over) self:add_children(folder, prefix, folder, passed_over) end

---@param path string
---@return boolean is_missing whether it is a file on the disk that has not been added
function Contents:lacks(path) return disk.examine(path) == "file" and not self.taken[disk.status(path).identity] end

return Contents
