-- The stack of tracks, of which the top one is heard, and the short pieces that interrupt it or play over it.
local Playback = require "talewick.love.sound.playback"
local Sounds = require "talewick.love.sound.sounds"
local pairs = require "talewick.love.pairs"

local FADE_SECONDS, QUICK_FADE_SECONDS = 1, 0.25
local DUCKED_GAIN = 0.35

---@class tw.love.Music
---@field private clips tw.love.Clips
---@field private stack (string|false)[] ids, the top one last; false is silence
---@field private tracks table<string, tw.love.Playback> by id: those in the stack, and those that are fading out
---@field private once tw.love.Sounds the piece for which the track pauses
---@field private stingers tw.love.Sounds
---@field private ducking number from `DUCKED_GAIN` to 1
local Music = {}
Music.__index = Music

---@param clips tw.love.Clips
---@return tw.love.Music
function Music.new(clips)
  local music = { clips = clips, stack = { false }, tracks = {}, once = Sounds.new(), stingers = Sounds.new() }
  music.ducking = 1
  return setmetatable(music, Music)
end

---Replaces the top of the stack. A track that is still there, paused or fading, goes on from where it is.
---@param id any anything but a string is silence
function Music:play(id)
  self.stack[#self.stack] = type(id) == "string" and id
  local clip = not self.tracks[id] and self.clips:open("music", id)
  if not clip then return end
  self.tracks[id] = Playback.new(id, clip, true)
  self.tracks[id].gain = 0
end

---@private
---@param sounds tw.love.Sounds
---@param list tw.love.SoundList
---@param id string
function Music:play_piece(sounds, list, id)
  local clip = self.clips:open(list, id)
  if clip then sounds:play(id, clip) end
end

---The engine names the track that a change leaves on top, so a pop is right even when a load has emptied this stack.
---@param action any
---@param id any
function Music:change(action, id)
  if action == "push" then self.stack[#self.stack + 1] = false end
  if action == "pop" and self.stack[2] then self.stack[#self.stack] = nil end
  if action == "stop" or action == "once" then self.once:stop() end
  if action == "play" or action == "push" or action == "pop" or action == "stop" then
    self:play(id)
  elseif action == "once" and type(id) == "string" then
    self:play_piece(self.once, "music", id)
  elseif action == "stinger" and type(id) == "string" then
    local is_sound = not self.clips:find("music", id) and self.clips:find("sfx", id)
    self:play_piece(self.stingers, is_sound and "sfx" or "music", id)
  end
end

---Begins again each track whose id now stands for another file.
function Music:find_files_again()
  for id, track in pairs(self.tracks) do
    if self.clips:find("music", id) ~= track.path then
      track:stop()
      self.tracks[id] = nil
    end
  end
  self:play(self.stack[#self.stack])
end

function Music:forget_pushed() self.stack = { self.stack[#self.stack] } end

function Music:stop_pieces()
  self.once:stop()
  self.stingers:stop()
end

function Music:stop()
  self:stop_pieces()
  for _, track in pairs(self.tracks) do
    track:stop()
  end
  self.stack, self.tracks, self.ducking = { false }, {}, 1
end

---@param value number
---@param target number
---@param step number
---@return number
local function approach(value, target, step) return math.max(value - step, math.min(value + step, target)) end

---@private
---@param id string
---@return boolean
function Music:is_stacked(id)
  for _, stacked in ipairs(self.stack) do
    if stacked == id then return true end
  end
  return false
end

---@param seconds number
---@param volume number
---@param is_under_voice boolean
function Music:update(seconds, volume, is_under_voice)
  local is_interrupted, is_ducked = self.once:is_playing(), is_under_voice or self.stingers:is_playing()
  self.ducking = approach(self.ducking, is_ducked and DUCKED_GAIN or 1, seconds / QUICK_FADE_SECONDS)
  self.once:update(volume * self.ducking)
  self.stingers:update(volume)
  local step = seconds / (is_interrupted and QUICK_FADE_SECONDS or FADE_SECONDS)
  for id, track in pairs(self.tracks) do
    local is_wanted = id == self.stack[#self.stack] and not is_interrupted
    track.gain = approach(track.gain, is_wanted and 1 or 0, step)
    local has_faded = not is_wanted and track.gain == 0
    track:update(volume * self.ducking, has_faded)
    if has_faded and not self:is_stacked(id) then
      track:stop()
      self.tracks[id] = nil
    end
  end
end

return Music
