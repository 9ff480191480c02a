-- Turns the id of a track, a sound or a voice into something to play, and reports each file that cannot be played.
local Assets = require "talewick.love.assets"
local decoding = require "talewick.love.decoding"
local pairs = require "talewick.love.pairs"

---@alias tw.love.SoundList "music"|"sfx"|"voices"

---@class tw.love.Clip
---@field path string
---@field source love.Source its own, so that it can overlap another of the same file
---@field ms number its length

---@class tw.love.Clips
---@field private on_problem fun(problem: { message: string })
---@field private reported table<string, true>
---@field private assets tw.love.Assets?
---@field private lists table<tw.love.SoundList, table> of the game's `audio`
---@field private expects_files boolean
---@field private decoded table<string, tw.love.Clip|false> by path: a sound that is held whole, or false if it is bad
local Clips = {}
Clips.__index = Clips

local NOUNS = { music = "track", sfx = "sound", voices = "voice" }
-- For each extension, the patterns with which such a file may begin. Those of Vorbis and WAV take only one or two
-- channels, and WAV's only samples that are not compressed.
local VORBIS = { "^OggS.-\1vorbis....[\1\2]" }
local SIGNATURES = {
  ogg = VORBIS,
  oga = VORBIS,
  mp3 = { "^ID3", "^%z*\255[\224-\255]", "^RIFF....WAVE" },
  wav = { "^RIFF....WAVE.-fmt ....[\1\3\254].[\1\2]" },
  flac = { "^fLaC", "^ID3" },
}
local SIGNATURE_BYTES = 16384

---@param on_problem fun(problem: { message: string })
---@return tw.love.Clips
function Clips.new(on_problem)
  local clips = setmetatable({ on_problem = on_problem, reported = {} }, Clips)
  clips:configure(nil, nil)
  return clips
end

---@param assets tw.love.Assets?
---@return boolean
local function has_audio_folder(assets)
  local project = assets and assets.roots[#assets.roots]
  if not project then return false end
  return love.filesystem.getInfo((project == "" and "" or project .. "/") .. Assets.KINDS.sound.folder) ~= nil
end

---@param assets tw.love.Assets?
---@param audio any the game's field
function Clips:configure(assets, audio)
  self.assets, self.lists, self.decoded, self.expects_files = assets, {}, {}, has_audio_folder(assets)
  for list in pairs(NOUNS) do
    self.lists[list] = {}
    for id, name in pairs(type(audio) == "table" and type(audio[list]) == "table" and audio[list] or {}) do
      -- A plain list of ids names no files.
      if type(id) == "string" and type(name) == "string" and name ~= "" then
        self.lists[list][id], self.expects_files = name, true
      end
    end
  end
end

---@private
---@param message string
function Clips:report(message)
  if self.reported[message] then return end
  self.reported[message] = true
  self.on_problem { message = message }
end

---@param list tw.love.SoundList
---@param id string
---@return string? path
function Clips:find(list, id)
  local path = self.assets and self.assets:find("sound", self.lists[list][id] or id)
  -- The recording of a .yarnproject comes as a path in the game.
  local is_recording = not path and list == "voices" and id:find "/" and love.filesystem.getInfo(id)
  return is_recording and id or path
end

---A decoder's own message does not say what is wrong with a file of another kind, or with too many channels.
---@param path string
---@return boolean
local function has_signature(path)
  local start = love.filesystem.read(path, SIGNATURE_BYTES) or ""
  for _, signature in ipairs(SIGNATURES[path:lower():match "%.(%w+)$"] or {}) do
    if start:find(signature) then return true end
  end
  return false
end

---A sound is decoded whole. Tracks and voices are long, so they are decoded as they play.
---@param path string
---@param is_whole boolean
---@return tw.love.Clip
local function decode(path, is_whole)
  if not has_signature(path) then error("it must be mono or stereo Ogg Vorbis, MP3, WAV or FLAC, and named so", 0) end
  -- With no sound device a source has no length, but a decoder has.
  local decoder = love.sound.newDecoder(path)
  local seconds = decoder:getDuration()
  if seconds <= 0 then seconds = love.sound.newSoundData(path):getDuration() end
  if seconds <= 0 then error("it holds no sound", 0) end
  return { path = path, source = love.audio.newSource(decoder, is_whole and "static" or "stream"), ms = seconds * 1000 }
end

---@private
---@param path string
---@param is_whole boolean
---@return tw.love.Clip?
function Clips:read(path, is_whole)
  local clip = self.decoded[path]
  if clip == false then return nil end
  if not clip then
    local result, cause = decoding(decode, path, is_whole)
    if not result then
      self.decoded[path] = false
      return self:report(("%s: cannot play this file: %s"):format(path, cause))
    end
    if not is_whole then return result end
    clip, self.decoded[path] = result, result
  end
  return { path = path, source = clip.source:clone(), ms = clip.ms }
end

---@param list tw.love.SoundList
---@param id any
---@return tw.love.Clip? clip nothing if it cannot be played, or if LÖVE's audio is off
function Clips:open(list, id)
  if type(id) ~= "string" or not (love.audio and love.sound) then return nil end
  local path = self:find(list, id)
  if path then return self:read(path, list == "sfx") end
  if not self.expects_files then return nil end
  local wanted = Assets.KINDS.sound.folder .. "/" .. (self.lists[list][id] or id)
  return self:report(('there is no file %s for the %s "%s"'):format(wanted, NOUNS[list], id))
end

return Clips
