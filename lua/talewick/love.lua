-- Talewick in LÖVE. This file and its folder are plain Lua, because they must load before the native library can.
-- docs/love.md is the manual.
local Reader = require "talewick.love.reader"
local Session = require "talewick.love.session"
local characters = require "talewick.love.characters"
local files = require "talewick.love.files"
local library = require "talewick.love.library"
local options_of = require "talewick.love.options"

local MODS = "mods"
local CALLBACKS = "update draw keypressed textinput mousemoved mousepressed mousereleased wheelmoved quit"

---@type table<tw.Engine, tw.love.Reader>
local readers = setmetatable({}, { __mode = "k" })

local layer = { library = library, characters = characters }

---The folder is made so that players find it, and so that a mod added while the game runs is seen.
---@return string[]
local function mod_folders()
  files.make_folder(MODS)
  return love.filesystem.getInfo(MODS) and { MODS } or {}
end

---Opens an engine that reads through love.filesystem.
---@param options tw.EngineOptions? `plugins` is the folder `mods` unless given
---@return tw.Engine? engine
---@return tw.Error? err why there is none; or beside one, the faults of broken mods
function layer.new(options)
  local settings = options_of.engine(options)
  local tw, err = library()
  if not tw then return nil, err end
  local reader = Reader.new()
  settings.reader, settings.plugins = reader:for_engine(), settings.plugins or mod_folders()
  local engine, faults = tw.new(settings)
  if engine then readers[engine] = reader end
  return engine, faults
end

---Opens a game. Nothing runs until its first `update`.
---@param path string a project or a story, as love.filesystem names it
---@param options tw.love.Options?
---@return tw.love.Session?, tw.Error?
function layer.play(path, options)
  if type(path) ~= "string" then error("the path must be a string, not a " .. type(path), 2) end
  local settings = options_of.session(options)
  local engine, err = settings.engine, nil
  if not engine then
    engine, err = layer.new()
  end
  if not engine then return nil, err end
  if not readers[engine] then error('option "engine" must come from the `new` of talewick.love', 2) end
  return Session.open(engine, readers[engine], path, settings)
end

-- What draws is required only when it is asked for, so that a host with no window pays nothing for it.

---Opens the stock player at its title screen. The host passes LÖVE's callbacks on to it.
---@param path string
---@param options tw.love.PlayerOptions?
---@return tw.love.Player?, tw.Error?
function layer.player(path, options)
  if type(path) ~= "string" then error("the path must be a string, not a " .. type(path), 2) end
  local settings = options_of.player(options, require("talewick.love.player.parts").STOCK)
  return require("talewick.love.player.player").new(layer, path, settings)
end

---Makes the stock player the whole of a LÖVE game. `love GAME --watch` turns `watch` on.
---@param path string
---@param options tw.love.PlayerOptions?
---@return tw.love.Player
function layer.run(path, options)
  local settings = options_of.player(options, require("talewick.love.player.parts").STOCK)
  for _, word in ipairs(arg or {}) do
    settings.watch = settings.watch or word == "--watch"
  end
  local function open() return layer.player(path, settings) end
  local player, err = (settings.watch and require "talewick.love.player.waiting" or open)(open)
  if not player then error(tostring(err), 0) end
  for name in CALLBACKS:gmatch "%S+" do
    rawset(love, name, function(...) player[name](player, ...) end)
  end
  return player
end

---Opens the dialogue box alone, over a session of the host's.
---@param session tw.love.Session
---@param options tw.love.DialogueOptions?
---@return tw.love.Dialogue
function layer.dialogue(session, options)
  if type(session) ~= "table" or not session.game then error("dialogue takes a session from `play`", 2) end
  return require("talewick.love.dialogue.box").new(session, (options_of.dialogue(options)))
end

return layer
