-- Clips that overlap, each until it ends or is stopped.
local Playback = require "talewick.love.sound.playback"

-- LÖVE plays 64 sources at once, and the music and the voices need some of them.
local MOST_AT_ONCE = 24

---@class tw.love.Sounds
---@field private playbacks tw.love.Playback[] oldest first
local Sounds = {}
Sounds.__index = Sounds

---@return tw.love.Sounds
function Sounds.new() return setmetatable({ playbacks = {} }, Sounds) end

---@param is_gone (fun(playback: tw.love.Playback): boolean)? all of them, if it is left out
function Sounds:stop(is_gone)
  for index = #self.playbacks, 1, -1 do
    if not is_gone or is_gone(self.playbacks[index]) then table.remove(self.playbacks, index):stop() end
  end
end

---@private
---@return integer index of the oldest that does not loop, or else of the oldest
function Sounds:least_missed()
  for index, playback in ipairs(self.playbacks) do
    if not playback.loops then return index end
  end
  return 1
end

---@param id string
---@param clip tw.love.Clip
---@param loops boolean?
---@return tw.love.Playback
function Sounds:play(id, clip, loops)
  if #self.playbacks >= MOST_AT_ONCE then table.remove(self.playbacks, self:least_missed()):stop() end
  self.playbacks[#self.playbacks + 1] = Playback.new(id, clip, loops)
  return self.playbacks[#self.playbacks]
end

---@param id string
---@return boolean
function Sounds:is_looping(id)
  for _, playback in ipairs(self.playbacks) do
    if playback.loops and playback.id == id then return true end
  end
  return false
end

---@return boolean
function Sounds:is_playing() return self.playbacks[1] ~= nil end

---@param volume number
---@param is_paused boolean?
function Sounds:update(volume, is_paused)
  for _, playback in ipairs(self.playbacks) do
    playback:update(volume, is_paused)
  end
  self:stop(Playback.is_over)
end

return Sounds
