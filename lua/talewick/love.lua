-- Talewick in LÖVE. This file and its folder are plain Lua, because they must load before the native library can.
-- docs/love.md is the manual.
local Reader = require "talewick.love.reader"
local Session = require "talewick.love.session"
local characters = require "talewick.love.characters"
local files = require "talewick.love.files"
local library = require "talewick.love.library"
local options_of = require "talewick.love.options"

local MODS = "mods"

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

return layer
