-- Plays a game with a mixer, on a clock of its own, and tells what LÖVE's real sources are doing.
local Assets = require "talewick.love.assets"
local Mixer = require "talewick.love.sound.mixer"
local talewick = require "talewick.love"

local listener = { problems = {} }
local FRAME_SECONDS = 1 / 8
local names = {}

-- Notes the file behind every source.
local function follow_sources()
  local new_decoder, new_source = love.sound.newDecoder, love.audio.newSource
  local latest
  function love.sound.newDecoder(path)
    latest = path:gsub("^game/audio/", ""):gsub("%.%w+$", "")
    return new_decoder(path)
  end
  function love.audio.newSource(...)
    local source = new_source(...)
    local methods = getmetatable(source)
    if not next(names) then
      local clone = methods.clone
      function methods.clone(original)
        local copy = clone(original)
        names[copy] = names[original]
        return copy
      end
    end
    names[source] = latest
    return source
  end
end

-- `driver` is OpenAL's: "null" plays to nowhere, and one that does not exist leaves LÖVE with no device.
function listener.turn_on(driver, settings)
  local ffi = require "ffi"
  ffi.cdef "int setenv(const char *name, const char *value, int replaces);"
  ffi.C.setenv("ALSOFT_DRIVERS", driver, 1)
  if settings then ffi.C.setenv("ALSOFT_CONF", settings, 1) end
  require "love.sound"
  -- With no device LÖVE prints a complaint, and the harness reads all that is printed as Lua.
  io.stdout:write "--[["
  io.stdout:flush()
  require "love.audio"
  io.stdout:write "]]"
  follow_sources()
end

function listener.configure(language)
  local assets = Assets.new("game", {}, function(path) return love.filesystem.getInfo(path, "file") ~= nil end)
  assets.language = language
  listener.mixer:configure(assets, listener.audio)
end

function listener.play(options, audio)
  local mixer = Mixer.new(function(problem) table.insert(listener.problems, problem.message) end)
  options = options or {}
  function options.on_event(event) mixer:on_event(event) end
  listener.mixer, listener.audio, listener.session = mixer, audio, assert(talewick.play("game", options))
  listener.configure()
  return listener.session, mixer
end

function listener.source(name)
  for source, its_name in pairs(names) do
    local is_alive, is_playing = pcall(source.isPlaying, source)
    if its_name == name and is_alive and is_playing then return source end
  end
end

-- Lets time pass, and gives each source that plays, with its volume: "hall 100, step 50".
function listener.after(seconds)
  for _ = 1, math.max(seconds / FRAME_SECONDS, 1) do
    listener.session:update(FRAME_SECONDS)
    listener.mixer:update(FRAME_SECONDS, listener.session)
  end
  local heard = {}
  for source, name in pairs(names) do
    local is_alive, is_playing = pcall(source.isPlaying, source)
    if is_alive and is_playing then heard[#heard + 1] = ("%s %.0f"):format(name, source:getVolume() * 100) end
  end
  table.sort(heard)
  return table.concat(heard, ", ")
end

-- Dismisses the open line.
function listener.next(seconds)
  assert(listener.session:answer(listener.session:line()))
  return listener.after(seconds or 0)
end

-- Brings a source to its end, and waits for the device to get there.
function listener.run_out(name)
  local source = assert(listener.source(name), name)
  source:seek(source:getDuration() - 0.01)
  while source:isPlaying() do
    love.timer.sleep(0.005)
  end
end

return listener
