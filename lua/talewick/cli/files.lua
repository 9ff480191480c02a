-- Reading and writing the command line's own files.
local common = require "talewick.cli.common"
local system = require "talewick.cli.system"

local files = {}

---The engine's own limit, in megabytes.
local LARGEST = 256

---@param path string
---@param verb string
---@param cause string?
local function fail(path, verb, cause)
  -- Lua puts the path before the reason.
  local reason = tostring(cause):match "([^:]*)$":gsub("^ ", "")
  local code = verb == "read" and "InvalidDefinition" or "WriteFailed"
  error(common.problem(code, "cannot " .. verb .. " this file: " .. reason, path), 0)
end

---@param path string
---@return string
function files.read(path)
  local file <close>, cause = io.open(path, "rb")
  local pieces = {}
  while file and #pieces <= LARGEST do
    local piece
    piece, cause = file:read(1 << 20)
    if not piece then break end
    pieces[#pieces + 1] = piece
  end
  if cause then fail(path, "read", cause) end
  if #pieces > LARGEST then
    error(common.problem("LimitExceeded", "the file is larger than " .. LARGEST .. " MB", path), 0)
  end
  return table.concat(pieces)
end

---@param file file*
---@param path string
---@param fill fun(file: file*)
---@param durable boolean
local function fill_and_close(file, path, fill, durable)
  local _ <close> = file
  fill(file)
  local written, cause = (durable and system.sync or file.flush)(file)
  if not written then fail(path, "write", cause) end
end

---Writes beside `path` and then renames, so that it holds the old content or the new, whole, whatever happens.
---@param path string
---@param fill fun(file: file*) raises if it fails
function files.write(path, fill)
  local kind, real = system.examine(path)
  -- A device or a pipe cannot be replaced.
  local partial = (kind == nil or kind == "file") and string.format("%s.%d.partial", real or path, system.process_id())
  local file, cause = io.open(partial or path, "wb")
  if not file then return fail(path, "write", cause) end
  system.remove_if_stopped(partial or nil)
  local filled, fault = pcall(fill_and_close, file, path, fill, partial ~= false)
  if filled and partial then
    filled, cause = os.rename(partial, real or path)
  end
  system.remove_if_stopped()
  if filled then return end
  if partial then os.remove(partial) end
  if fault then error(fault, 0) end
  fail(path, "write", cause)
end

---@param path string
---@param text string
function files.write_text(path, text)
  files.write(path, function(file)
    local written, cause = file:write(text)
    if not written then fail(path, "write", cause) end
  end)
end

---Lua cannot make a folder, so `mkdir` does.
---@param path string
---@param flags string
local function run_mkdir(path, flags)
  local pipe = assert(io.popen("mkdir " .. flags .. " " .. common.shell_word(path) .. " 2>&1"))
  local complaint = pipe:read "a"
  if pipe:close() then return end
  local reason = complaint:match "([^:]*)$":match "^%s*(.-)%s*$"
  error(common.problem("WriteFailed", "cannot make this folder: " .. reason, path), 0)
end

---It fails if anything has that name already.
---@param path string
function files.make_folder(path) run_mkdir(path, "--") end

---For a file that begins a part of a project.
---@param path string
function files.make_parents(path)
  local folder = path:match "^(.+)/[^/]+$"
  if folder and not system.examine(folder) then run_mkdir(folder, "-p --") end
end

local IS_TERMINAL = system.is_terminal(io.stdout)

---A file or a pipe gets data as it is, but a terminal would obey the controls in it. JSON can spell those that it has.
---@param text string
---@param is_json boolean?
---@return string
function files.fit_for_stdout(text, is_json)
  if not IS_TERMINAL then return text end
  if not is_json then return common.printable((text:gsub("\r\n", "\n"))) end
  return (text:gsub("\194([\128-\159])", function(byte) return ("\\u%04x"):format(byte:byte()) end))
end

---@param text string for stdout
function files.write_out(text)
  local written, cause = io.stdout:write(text)
  if not written then error(common.problem("WriteFailed", "the output could not be written: " .. cause), 0) end
end

return files
