-- Plays the clip of each voiced line for as long as the line is open. The board times the line by its `clip_ms`.
local Sounds = require "talewick.love.sound.sounds"
local pairs = require "talewick.love.pairs"

---@class tw.love.Voices
---@field private clips tw.love.Clips
---@field private sounds tw.love.Sounds
---@field private spoken table<tw.love.Event, tw.love.Playback> by open line
local Voices = {}
Voices.__index = Voices

---@param clips tw.love.Clips
---@return tw.love.Voices
function Voices.new(clips) return setmetatable({ clips = clips, sounds = Sounds.new(), spoken = {} }, Voices) end

---@param line tw.love.Event
function Voices:speak(line)
  local clip = self.clips:open("voices", line.voice)
  if clip then
    line.clip_ms, self.spoken[line] = clip.ms, self.sounds:play(line.voice, clip)
  end
end

---The lines that are still open go back to their reading time.
function Voices:stop()
  for line in pairs(self.spoken) do
    line.clip_ms = nil
  end
  self.spoken = {}
  self.sounds:stop()
end

---A line that ran its course keeps its clip, because the device is a moment behind the session's clock.
---@param lines tw.love.Event[] those that are open
function Voices:cut_closed(lines)
  local is_open = {}
  for _, line in ipairs(lines) do
    is_open[line] = true
  end
  for line, playback in pairs(self.spoken) do
    if not is_open[line] then
      if line.elapsed < line.clip_ms then playback:stop() end
      self.spoken[line] = nil
    end
  end
end

---@param volume number
---@param is_paused boolean
function Voices:update(volume, is_paused) self.sounds:update(volume, is_paused) end

---@return boolean
function Voices:is_speaking() return self.sounds:is_playing() end

return Voices
