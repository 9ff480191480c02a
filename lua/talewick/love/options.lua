-- Checks options. A misspelt one raises, as it does in the engine: it must not pass for a default.
local pairs = require "talewick.love.pairs"
local slots = require "talewick.love.slots"

---@class tw.love.Options
---@field engine tw.Engine? from the layer's `new`
---@field seed string|integer|nil
---@field lang string?
---@field checkpoint string?
---@field idle boolean?
---@field save string? what a session's `save` gave
---@field history integer?
---@field reduced_motion boolean?
---@field trace boolean?
---@field on_event fun(event: tw.love.Event, session: tw.love.Session)?
---@field hold string[]? the presentations that the host answers itself
---@field text_speed number? characters a second
---@field auto_advance boolean?
---@field saves string? the folder of the slots
---@field autosave string|integer|nil a slot
---@field watch boolean?

local SESSION_OPTIONS = {
  engine = "userdata",
  seed = "string or number",
  lang = "string",
  checkpoint = "string",
  idle = "boolean",
  save = "string",
  history = "number",
  reduced_motion = "boolean",
  trace = "boolean",
  on_event = "function",
  hold = "table",
  text_speed = "number",
  auto_advance = "boolean",
  saves = "string",
  autosave = "string or number",
  watch = "boolean",
}

local DIALOGUE_OPTIONS = { theme = "table", ui = "table", channel = "string" }

local PLAYER_OPTIONS = {
  theme = "table",
  ui = "table",
  title = "string",
  parts = "table",
  on_event = "function",
  on_engine = "function",
  hold = "table",
  plugins = "table",
  seed = "string or number",
  lang = "string",
  checkpoint = "string",
  watch = "boolean",
}

local options_of = {}

---@param options any
---@return table
local function copy(options)
  if options ~= nil and type(options) ~= "table" then error("options must be a table, not a " .. type(options), 4) end
  local settings = {}
  for name, value in pairs(options or {}) do
    settings[name] = value
  end
  return settings
end

---@param settings table
---@param types table<string, string>
local function check_types(settings, types)
  for name, value in pairs(settings) do
    local wanted = types[name]
    if not wanted then error(string.format("unknown option %q", tostring(name)), 4) end
    if not wanted:find(type(value), 1, true) then error(string.format("option %q must be a %s", name, wanted), 4) end
  end
end

---@param options any
---@return tw.EngineOptions settings a copy, which `tw.new` checks further
function options_of.engine(options)
  local settings = copy(options)
  if settings.reader then error('option "reader" is not for talewick.love, which reads through love.filesystem', 3) end
  return settings
end

---@param options any
---@return tw.love.Options settings a copy
function options_of.session(options)
  local settings = copy(options)
  check_types(settings, SESSION_OPTIONS)
  local is_moving = (settings.text_speed or 1) > 0
  if not is_moving then error('option "text_speed" must be above 0', 3) end
  for key, name in pairs(settings.hold or {}) do
    if type(key) ~= "number" or type(name) ~= "string" then error('option "hold" must be a list of names', 3) end
  end
  if settings.autosave then
    local _, err = slots.path("", settings.autosave)
    if err then error('option "autosave": ' .. err.message, 3) end
  end
  return settings
end

---@param options any
---@return tw.love.DialogueOptions settings a copy
function options_of.dialogue(options)
  local settings = copy(options)
  check_types(settings, DIALOGUE_OPTIONS)
  return settings
end

---@param options any
---@param stock table<string, function> the parts that there are
---@return tw.love.PlayerOptions settings a copy
function options_of.player(options, stock)
  local settings = copy(options)
  check_types(settings, PLAYER_OPTIONS)
  for name, part in pairs(settings.parts or {}) do
    if not stock[name] then error(string.format("the player has no part %q", tostring(name)), 3) end
    if type(part) ~= "function" then error(string.format("part %q must be a function", name), 3) end
  end
  return settings
end

return options_of
