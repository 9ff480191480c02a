-- Reads files for the command line and its engines, and remembers which, so that the writer can leave them alone.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"

local reader = { list = disk.list }

---The engine's own limit, in megabytes.
local LARGEST = 256

---@type table<string, true>
local identities_read = {}

---@param path string
---@return string? bytes
---@return string? reason
---@return boolean? is_too_large
function reader.read(path)
  local file <close>, cause = io.open(path, "rb")
  local pieces, status = {}, disk.status(path)
  if status then identities_read[status.identity] = true end
  while file and #pieces <= LARGEST do
    local piece
    piece, cause = file:read(1 << 20)
    if not piece then break end
    pieces[#pieces + 1] = piece
  end
  if cause then return nil, common.reason_in(cause) end
  if #pieces > LARGEST then return nil, "the file is larger than " .. LARGEST .. " MB", true end
  return table.concat(pieces)
end

---@param status tw.FileStatus
---@return boolean is_read under any of its names
function reader.has_read(status) return identities_read[status.identity] == true end

return reader
