-- Shows a line a few whole characters at a time.
local characters = require "talewick.love.characters"

---@class tw.love.Reveal
---@field private line tw.love.Event
---@field private characters string[]
---@field private count number how many are due, with the fraction of the next
local Reveal = {}
Reveal.__index = Reveal

---@param line tw.love.Event whose `shown` and `hidden` it keeps up to date
---@return tw.love.Reveal
function Reveal.new(line)
  line.shown, line.hidden = "", line.text
  return setmetatable({ line = line, characters = characters(line.text), count = 0 }, Reveal)
end

---@param count number characters, of which a fraction is kept for the next call
function Reveal:add(count)
  self.count = math.min(self.count + count, #self.characters)
  -- Sums of frame times fall just short of whole numbers.
  self.line.shown = table.concat(self.characters, "", 1, math.floor(self.count + 1e-9))
  self.line.hidden = self.line.text:sub(#self.line.shown + 1)
end

return Reveal
