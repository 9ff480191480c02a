-- Shows a line a few whole characters at a time, and rests at each [pause].
local characters = require "talewick.love.characters"

-- A voiced line is all there by this part of its clip, so that its last words can be read too.
local PART_OF_CLIP = 0.8

---@class tw.love.Reveal
---@field rests number milliseconds, of all its pauses together
---@field private line tw.love.Event
---@field private characters string[]
---@field private count number how many are due, with the fraction of the next
---@field private pauses { after: integer, left: number }[] those to come: after how many characters, and for how long
local Reveal = {}
Reveal.__index = Reveal

---@param line tw.love.Event whose `shown` and `hidden` it keeps up to date
---@return tw.love.Reveal
function Reveal.new(line)
  line.shown, line.hidden = "", line.text
  local reveal = { line = line, characters = characters(line.text), count = 0, pauses = {}, rests = 0 }
  for _, range in ipairs(line.markup or {}) do
    if range.name == "pause" then
      reveal.pauses[#reveal.pauses + 1] = { after = #characters(line.text:sub(1, range.first - 1)), left = range.ms }
      reveal.rests = reveal.rests + range.ms
    end
  end
  return setmetatable(reveal, Reveal)
end

---@private
---@param count number
function Reveal:show(count)
  self.count = math.min(count, #self.characters)
  -- Sums of frame times fall just short of whole numbers.
  self.line.shown = table.concat(self.characters, "", 1, math.floor(self.count + 1e-9))
  self.line.hidden = self.line.text:sub(#self.line.shown + 1)
end

function Reveal:finish()
  self.pauses = {}
  self:show(math.huge)
end

---@private
---@param speed number characters a second
---@return number milliseconds that the rest of the text takes, with its pauses
function Reveal:time_needed(speed)
  local milliseconds = (#self.characters - self.count) * 1000 / speed
  for _, pause in ipairs(self.pauses) do
    milliseconds = milliseconds + pause.left
  end
  return milliseconds
end

---Time runs faster for a text that would fall behind its voice.
---@param milliseconds number which the line's `elapsed` already counts
---@param speed number characters a second
function Reveal:tick(milliseconds, speed)
  local time_left = (self.line.clip_ms or math.huge) * PART_OF_CLIP - self.line.elapsed
  if speed == math.huge or time_left <= 0 then return self:finish() end
  milliseconds = milliseconds * math.max(1, self:time_needed(speed) / (time_left + milliseconds))
  local count = self.count
  while self.pauses[1] and count + speed * milliseconds / 1000 >= self.pauses[1].after do
    local pause = self.pauses[1]
    count, milliseconds = pause.after, milliseconds - (pause.after - count) * 1000 / speed
    pause.left, milliseconds = pause.left - milliseconds, math.max(milliseconds - pause.left, 0)
    if pause.left > 0 then break end
    table.remove(self.pauses, 1)
  end
  self:show(count + speed * milliseconds / 1000)
end

return Reveal
