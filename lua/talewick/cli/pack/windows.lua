-- Fuses a game with LÖVE for Windows. A love.exe that ends with a .love runs that game.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"

local windows = {}

local NEEDED = { "love.exe", "love.dll", "lua51.dll", "sdl2.dll", "license.txt" }
local HOW_TO_GET = "download the 64-bit zip of LÖVE 11.4 or 11.5 from love2d.org, unpack it, and name its folder"

---@param program string its bytes
---@return boolean
local function is_for_64_bits(program)
  local HEADER_OFFSET_AT, SIGNATURE_AND_MACHINE = 61, "PE\0\0\x64\x86"
  local header = #program >= 64 and ("<I4"):unpack(program, HEADER_OFFSET_AT) or 0
  return program:sub(1, 2) == "MZ" and program:sub(header + 1, header + 6) == SIGNATURE_AND_MACHINE
end

---@class tw.cli.WindowsLove
---@field program string the bytes of love.exe
---@field beside tw.cli.Files its DLLs and its licence

---@param folder string LÖVE's own
---@return tw.cli.WindowsLove
function windows.read_love(folder)
  local names, beside = {}, {}
  for _, name in ipairs(disk.list(folder) or {}) do
    names[name:lower()] = name
  end
  local function refuse(lack) common.refuse(folder, lack .. "; " .. HOW_TO_GET) end
  for _, needed in ipairs(NEEDED) do
    if not names[needed] then refuse("this is not LÖVE's folder for Windows, since it has no " .. needed) end
  end
  local program = files.read(folder .. "/" .. names["love.exe"])
  if not is_for_64_bits(program) then refuse "this love.exe is not for 64-bit Windows, and Talewick's library is" end
  for lower, name in pairs(names) do
    if lower:find "%.dll$" or lower == "license.txt" then beside[name] = files.read(folder .. "/" .. name) end
  end
  return { program = program, beside = beside }
end

---@param love tw.cli.WindowsLove
---@param game string the bytes of a .love
---@param name string of the program, and of its folder
---@return tw.cli.Files
function windows.fuse(love, game, name)
  local fused = { [("%s/%s.exe"):format(name, name)] = love.program .. game }
  for path, bytes in pairs(love.beside) do
    fused[name .. "/" .. path] = bytes
  end
  return fused
end

return windows
