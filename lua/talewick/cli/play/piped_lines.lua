-- The standard input, cleaned as a file would be, but read as it comes, so that a program can answer what it sees.
local common = require "talewick.cli.common"
local tw = require "talewick"

---The engine cleans only what it reads, so this one reads from memory. Plain words do not need it.
---@return fun(bytes: string): string?, tw.Error?
local function make_cleaner()
  local engine, offered
  return function(bytes)
    if bytes:find "^[%w _.=-]*\n?$" then return bytes end
    engine = engine or common.need(tw.new { reader = { read = function() return offered end, list = function() end } })
    offered = bytes
    return engine:read_text "stdin"
  end
end

---UTF-16 cannot be cut at a byte that looks like a line's end, so it is read whole.
---@return string?
local function read_some()
  io.stdout:flush()
  local bytes = io.stdin:read "L"
  local is_wide = bytes and (bytes:find "^\255\254" or bytes:find "^\254\255")
  return is_wide and bytes .. io.stdin:read "a" or bytes
end

---@return fun(): string?, tw.Error? next_line which gives an empty one with the fault, for one that is not text
return function()
  local clean, count = make_cleaner(), 0
  local next_pending = function() end ---@type fun(): string?
  return function()
    count = count + 1
    local line = next_pending()
    if line then return line end
    local bytes = read_some()
    if not bytes then return nil end
    local text, fault = clean(bytes)
    if fault then
      local at = count + (fault.line or 1) - 1
      return "", { code = fault.code, message = fault.message, file = "stdin", line = at, column = fault.column }
    end
    next_pending = (text or ""):gmatch "([^\n]*)\n?"
    return next_pending()
  end
end
