-- Every file that the command line writes goes through here. A file is replaced whole or not at all, and keeps its
-- mode. A file that the command has read, or that holds a user's content or saved game, is not replaced.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local reader = require "talewick.cli.reader"
local system = require "talewick.cli.system"

local writer = {}

---@class tw.cli.WriteRules
---@field kind tw.cli.ContentKind? what is being written, if it is content; it may then replace content of that kind
---@field only_its_kind boolean? it replaces no other file, unless that is empty
---@field only_new string? it replaces nothing; this tells the user what to do if the file exists
---@field updates string? a file that the command reads in order to write it again
---@field makes_folders boolean? it makes the folders of its path

---@class tw.cli.Target where a path leads
---@field path string with the links of its last part followed
---@field descriptor integer? for a name of a file that is open already, such as /dev/stdout
---@field is_stream boolean it is written in place, since a device, a pipe or an open file cannot be replaced

local MOST_LINKS = 40
local STANDARD_STREAMS = { io.stdout, io.stderr }

---@param path string
---@param cause string?
local function fail(path, cause)
  error(common.problem("WriteFailed", "cannot write this file: " .. common.reason_in(cause), path), 0)
end

---A link stays a link, even if the file that it names has yet to be made.
---@param path string
---@return tw.cli.Target
local function target_of(path)
  local followed, kind = path, disk.examine(path)
  if kind == "folder" then fail(path, "Is a directory") end
  for _ = 1, MOST_LINKS do
    local folder, name = followed:match "^(.-)([^/]*)$"
    local real_folder, link = select(2, disk.examine(folder .. ".")) or "", disk.read_link(followed)
    if real_folder == "/dev/fd" or real_folder:find "^/proc/.*/fd$" then
      return { path = followed, descriptor = math.tointeger(tonumber(name)), is_stream = true }
    end
    if not link then return { path = followed, is_stream = kind == "other" } end
    followed = common.is_absolute(link) and link or folder .. link
  end
  error(common.problem("WriteFailed", "cannot write this file: its links form a loop", path), 0)
end

---@param one string?
---@param other string?
---@return boolean is_same whether both exist and are one file, by whatever links and spellings
function writer.is_same_file(one, other)
  local first, second = disk.status(one or ""), disk.status(other or "")
  return first ~= nil and second ~= nil and first.identity == second.identity
end

---@param path string
---@param target tw.cli.Target
---@param rules tw.cli.WriteRules
---@return string? objection why the file that is there must stay
local function objection_to(path, target, rules)
  local status = disk.examine(path) == "file" and disk.status(path)
  -- The shell has just made or emptied the file behind `--output /dev/stdout > FILE`.
  if not status or (target.is_stream and status.size == 0) then return nil end
  if reader.has_read(status) and not writer.is_same_file(path, rules.updates) then
    return "this command reads this file, so it is left as it is; choose another name"
  end
  if rules.only_new and not target.is_stream then return "this file already exists; " .. rules.only_new end
  local kind = require "talewick.cli.writer.content_kind"(path)
  if kind and kind ~= rules.kind then
    return ("this file is %s, and is left as it is; choose another name"):format(kind)
  end
  if target.is_stream then return nil end
  if rules.only_its_kind and not kind and status.size > 0 then
    return ("this file is not %s, and is left as it is; choose another name"):format(rules.kind)
  end
  return not status.is_writable and "this file is read-only, and is left as it is" or nil
end

---@param path string
---@param rules tw.cli.WriteRules
---@return tw.cli.Target
local function allowed_target(path, rules)
  local target = target_of(path)
  local objection = objection_to(path, target, rules)
  if objection then common.refuse(path, objection) end
  return target
end

---@param target tw.cli.Target
---@return string
local function partial_of(target) return string.format("%s.%d.partial", target.path, system.process_id()) end

---@param path string
---@return boolean is_replaced whether writing there would replace a file, and not make one or add to a stream
function writer.would_replace(path) return disk.examine(path) == "file" and not target_of(path).is_stream end

---Raises if `write` would refuse or could not begin. A command calls it once it has read its input, before long work.
---@param path string
---@param rules tw.cli.WriteRules?
function writer.check(path, rules)
  rules = rules or {}
  local target = allowed_target(path, rules)
  if target.is_stream or rules.makes_folders then return end
  local trial, cause = io.open(partial_of(target), "wb")
  if not trial then return fail(path, cause) end
  trial:close()
  os.remove(partial_of(target))
end

---It appends, so that `--output /dev/fd/3 3>> FILE` keeps what the file holds.
---@param path string
---@param target tw.cli.Target
---@param fill fun(file: file*)
local function write_in_place(path, target, fill)
  local file, cause = STANDARD_STREAMS[target.descriptor], nil
  if not file then
    file, cause = io.open(path, "ab")
  end
  if not file then return fail(path, cause) end
  local _ <close> = not STANDARD_STREAMS[target.descriptor] and file or nil
  fill(file)
  local written, reason = file:flush()
  if not written then fail(path, reason) end
end

---@param path string
---@param partial string
---@param fill fun(file: file*)
local function write_partial(path, partial, fill)
  local file <close>, cause = io.open(partial, "wb")
  if not file then return fail(path, cause) end
  if disk.status(path) then
    local copied, reason = disk.copy_mode(path, partial)
    if not copied then fail(path, reason) end
  end
  fill(file)
  local written, reason = system.sync(file)
  if not written then fail(path, reason) end
end

---Writes beside the file and then renames, so that it holds the old content or the new, whole, whatever happens.
---@param path string
---@param target tw.cli.Target
---@param fill fun(file: file*)
local function replace(path, target, fill)
  local partial = partial_of(target)
  system.remove_if_stopped(partial)
  local is_done, fault = pcall(function()
    write_partial(path, partial, fill)
    local renamed, cause = disk.replace(partial, target.path)
    if not renamed then fail(path, cause) end
  end)
  if not is_done then os.remove(partial) end
  system.remove_if_stopped()
  if not is_done then error(fault, 0) end
end

---It fails if anything has that name already.
---@param path string
function writer.make_folder(path)
  local is_made, cause = disk.make_folder(path)
  if not is_made then error(common.problem("WriteFailed", "cannot make this folder: " .. cause, path), 0) end
end

---@param path string whose folder is made if it is not there, with those above it
local function make_folders_of(path)
  local folder = path:match "^(.+)/[^/]+/*$"
  if not folder or disk.examine(folder .. "/") then return end
  make_folders_of(folder)
  if not disk.examine(folder .. "/") then writer.make_folder(folder) end
end

---@param path string
---@param fill fun(file: file*) raises if it fails
---@param rules tw.cli.WriteRules?
function writer.write(path, fill, rules)
  rules = rules or {}
  if rules.makes_folders then make_folders_of(path) end
  local target = allowed_target(path, rules)
  if target.is_stream then return write_in_place(path, target, fill) end
  replace(path, target, fill)
end

---@param path string
---@param text string
---@param rules tw.cli.WriteRules?
function writer.write_text(path, text, rules)
  writer.write(path, function(file)
    local written, cause = file:write(text)
    if not written then fail(path, cause) end
  end, rules)
end

return writer
