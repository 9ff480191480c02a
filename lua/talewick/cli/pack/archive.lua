-- Zips files, so that the same files always give the same bytes, and knows its own archives again.
local common = require "talewick.cli.common"
local packing = require "talewick.cli.packing"

local archive = {}

local MARK = "Packed by Talewick"

---These are compressed already. LÖVE can also seek at once in music that is stored as it is.
local STORED = { jpeg = true, jpg = true, love = true, mp3 = true, ogg = true, ogv = true, png = true, zip = true }

---Both are within what a zip can hold without its 64-bit extension.
local MOST_BYTES, MOST_FILES = (1 << 31) - 1, 0xFFFE

---@param files tw.cli.Files
---@return string bytes
function archive.of(files)
  local entries, total = {}, 0
  for name, bytes in pairs(files) do
    local is_stored = bytes == "" or STORED[name:lower():match "%.(%w+)$"]
    entries[#entries + 1] = { name = name, bytes = bytes, is_stored = is_stored }
    total = total + #bytes
  end
  if total > MOST_BYTES or #entries > MOST_FILES then
    error(common.problem("LimitExceeded", "a packed game holds at most 2 GB, in at most " .. MOST_FILES .. " files"), 0)
  end
  table.sort(entries, function(one, other) return one.name < other.name end)
  return packing.zip(entries, MARK)
end

---@param path string of a file
---@return boolean whether it is an archive that `of` made, or a program that ends with one
function archive.is_ours(path)
  local file <close> = io.open(path, "rb")
  local ending = ("<s2"):pack(MARK)
  return file ~= nil and file:seek("end", -#ending) ~= nil and file:read "a" == ending
end

return archive
