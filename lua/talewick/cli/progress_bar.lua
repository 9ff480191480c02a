-- A bar on stderr, which is a terminal. It is drawn only for work that takes a while, and is wiped when it is closed.
local system = require "talewick.cli.system"

local SECONDS_BETWEEN_FRAMES, WIDEST_BAR = 0.1, 40

---@param seconds number
---@return string
local function clock(seconds)
  local whole = math.ceil(seconds)
  return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
end

---@param share number
---@param seconds number so far
---@return string
local function line(share, seconds)
  local figures = (" %3d%%, %s left"):format(math.floor(share * 100), clock(seconds * (1 - share) / share))
  local width = math.min(WIDEST_BAR, (system.columns(io.stderr) or 80) - #figures - 3)
  local filled = math.floor(width * share)
  return (width > 0 and "[" .. ("#"):rep(filled) .. ("-"):rep(width - filled) .. "]" or "") .. figures
end

---@param total integer
---@return { show: fun(done: number) } bar a value to be closed
return function(total)
  local start = system.seconds()
  local latest = start
  local function show(done)
    local now = system.seconds()
    if now - latest < SECONDS_BETWEEN_FRAMES or done == 0 then return end
    latest = now
    io.stderr:write("\r", line(done / total, now - start), "\27[K")
  end
  return setmetatable({ show = show }, {
    __close = function()
      if latest ~= start then io.stderr:write "\r\27[K" end
    end,
  })
end
