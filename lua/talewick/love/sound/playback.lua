-- One playing of a clip. It begins at its first `update`, so what is cut in the frame that began it is never heard.

---@class tw.love.Playback
---@field id string
---@field path string
---@field loops boolean
---@field gain number from 0 to 1, for fades
---@field private source love.Source
---@field private state "waiting"|"playing"|"paused"|"over"
local Playback = {}
Playback.__index = Playback

---@param id string
---@param clip tw.love.Clip
---@param loops boolean?
---@return tw.love.Playback
function Playback.new(id, clip, loops)
  local playback = { id = id, path = clip.path, source = clip.source, loops = loops == true, gain = 1 }
  playback.state = "waiting"
  clip.source:setLooping(playback.loops)
  return setmetatable(playback, Playback)
end

function Playback:stop()
  if self.state == "over" then return end
  self.state = "over"
  self.source:stop()
  -- Lua's collector does not know how much a source holds.
  self.source:release()
end

---@return boolean
function Playback:is_over() return self.state == "over" end

---When LÖVE has no source to spare, a loop waits for one, and anything else is dropped, as it would come late.
---@private
function Playback:play()
  if self.source:play() then
    self.state = "playing"
  elseif not self.loops then
    self:stop()
  end
end

---@param volume number
---@param is_paused boolean?
function Playback:update(volume, is_paused)
  if self.state == "playing" and not self.loops and not self.source:isPlaying() then self:stop() end
  if self.state == "over" then return end
  self.source:setVolume(volume * self.gain)
  if is_paused and self.state == "playing" then
    self.source:pause()
    self.state = "paused"
  elseif not is_paused and self.state ~= "playing" then
    self:play()
  end
end

return Playback
