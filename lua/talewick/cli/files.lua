-- The command line's own input files, and its standard output. talewick.cli.writer writes files.
local common = require "talewick.cli.common"
local reader = require "talewick.cli.reader"
local system = require "talewick.cli.system"

local files = {}

---@param path string
---@return string
function files.read(path)
  local bytes, reason, is_too_large = reader.read(path)
  if reason and is_too_large then error(common.problem("LimitExceeded", reason, path), 0) end
  if not bytes then error(common.problem("InvalidDefinition", "cannot read this file: " .. reason, path), 0) end
  return bytes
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
