-- All the sound of the stock player: it follows a session's events with music, sounds and voices.
local Clips = require "talewick.love.sound.clips"
local Music = require "talewick.love.sound.music"
local Sounds = require "talewick.love.sound.sounds"
local Voices = require "talewick.love.sound.voices"
local pairs = require "talewick.love.pairs"

---@class tw.love.Volumes
---@field music number?
---@field sounds number?
---@field voices number?

---@class tw.love.Mixer
---@field private clips tw.love.Clips
---@field private music tw.love.Music
---@field private sounds tw.love.Sounds
---@field private voices tw.love.Voices
---@field private volumes table<string, number>
---@field private is_paused boolean
local Mixer = {}
Mixer.__index = Mixer

---@param on_problem fun(problem: { message: string }) called once for each file that is missing or cannot be decoded
---@return tw.love.Mixer
function Mixer.new(on_problem)
  local clips = Clips.new(on_problem)
  return setmetatable({
    clips = clips,
    music = Music.new(clips),
    sounds = Sounds.new(),
    voices = Voices.new(clips),
    volumes = { music = 1, sounds = 1, voices = 1 },
    is_paused = false,
  }, Mixer)
end

---Call it again after a reload or a change of language, so that files are found and read anew.
---@param assets tw.love.Assets
---@param audio any the game's field
function Mixer:configure(assets, audio)
  self.clips:configure(assets, audio)
  self.music:find_files_again()
end

---@param volumes tw.love.Volumes each from 0 to 1; one that is left out stays as it is
function Mixer:set_volumes(volumes)
  for name, volume in pairs(self.volumes) do
    self.volumes[name] = math.max(0, math.min(1, volumes[name] or volume))
  end
  if self.volumes.voices == 0 then self.voices:stop() end
end

---@param is_paused boolean whether voices and sounds wait; the music goes on
function Mixer:set_paused(is_paused) self.is_paused = is_paused end

---Cross-fades to a track, or to silence. The track that is playing goes on undisturbed.
---@param id string?
function Mixer:play_music(id) self.music:play(id) end

---@param id string
---@param options { loop: boolean? }? a sound that already loops goes on undisturbed
function Mixer:play_sound(id, options)
  local loops = options and options.loop
  local clip = not (loops and self.sounds:is_looping(id)) and self.clips:open("sfx", id)
  if clip then self.sounds:play(id, clip, loops) end
end

---@param id string
function Mixer:stop_sound(id)
  self.sounds:stop(function(playback) return playback.id == id end)
end

function Mixer:stop()
  self.music:stop()
  self.sounds:stop()
  self.voices:stop()
end

---An adventure's `sfx` has an id, and Yarn's has the command's words.
---@private
---@param name string
---@param args table
function Mixer:present(name, args)
  if name == "music" then self.music:change(args.action, args.id) end
  local id = args.id or type(args.words) == "table" and args.words[1]
  if name == "sfx" and id then self:play_sound(id) end
end

---@param event tw.love.Event any of a session's
function Mixer:on_event(event)
  if event.kind == "line" and self.volumes.voices > 0 then
    self.voices:speak(event)
  elseif event.kind == "present" and type(event.args) == "table" then
    self:present(event.name, event.args)
  elseif event.kind == "finish" and event.skipped then
    self.music:stop_pieces()
    self.sounds:stop(function(playback) return not playback.loops end)
  elseif event.kind == "restored" then
    -- The track is left playing, since the engine now names the one that is right, which is often the same.
    if event.cause == "load" then self.music:forget_pushed() end
    self.music:stop_pieces()
    self.sounds:stop()
    self.voices:stop()
  end
end

---Call it each frame, after the session's `update`. What was asked for since the last one begins here.
---@param seconds number
---@param session tw.love.Session?
function Mixer:update(seconds, session)
  self.voices:cut_closed(session and session.lines or {})
  self.voices:update(self.volumes.voices, self.is_paused)
  self.sounds:update(self.volumes.sounds, self.is_paused)
  self.music:update(seconds, self.volumes.music, self.voices:is_speaking() and not self.is_paused)
end

return Mixer
