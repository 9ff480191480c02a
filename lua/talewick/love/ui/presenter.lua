-- What the player and the dialogue box have in common: a session, its art and words, a screen, and the input to it.
local Input = require "talewick.love.ui.input"
local Pictures = require "talewick.love.ui.pictures"
local Screen = require "talewick.love.ui.screen"
local Theme = require "talewick.love.ui.theme"
local colors = require "talewick.love.ui.colors"
local folders = require "talewick.love.ui.folders"
local given = require "talewick.love.ui.given"
local words = require "talewick.love.ui.words"

---@class tw.love.Presenter
---@field session tw.love.Session
---@field screen tw.love.Screen
---@field input tw.love.Input
---@field assets tw.love.Assets
---@field pictures tw.love.Pictures
---@field plugins tw.Plugin[]
---@field content tw.Content in the language of the moment; a story's has an empty `game`
---@field language string
---@field options { theme: table?, ui: table<string, string>? }
---@field clock number seconds, for what only decorates
---@field text_size number a factor
---@field warn fun(self: self, problem: { message: string, file: string?, line: integer? })
local Presenter = {}

---@param options table
---@return table fields for a class that extends this one
function Presenter.fields(options)
  local screen = Screen.new()
  return { options = options, screen = screen, input = Input.new(screen), clock = 0, text_size = 1 }
end

---@param problem { message: string, file: string?, line: integer? }
---@return string
function Presenter.describe(problem)
  local place = problem.file and problem.file .. (problem.line and ":" .. problem.line or "") .. ": " or ""
  return place .. problem.message
end

---@param session tw.love.Session
---@return tw.Content
local function content_of_stories(session)
  local strings = session.engine:strings(session.path)
  local languages, is_listed = { strings and strings.language }, {}
  for _, translation in ipairs(strings and strings.tables or {}) do
    local language = translation.language
    if language ~= languages[1] and not is_listed[language] then languages[#languages + 1] = language end
    is_listed[language] = true
  end
  return { game = {}, layouts = {}, languages = languages }
end

---Reads the content, the theme and the art again, as is needed after a reload or a change of language.
function Presenter:refresh()
  local session = self.session
  local function warn(problem) self:warn(problem) end
  self.language = assert(session.game:view()).language
  self.content = session.game:content() or content_of_stories(session)
  self.plugins = session.engine:plugins(session.path) or {}
  self.assets = folders(session.path, self.plugins)
  self.assets.language = self.language
  self.screen:set_theme(Theme.new(self.content.game.theme, self.options.theme, self.assets, warn))
  self.pictures = Pictures.new(self.assets, self.screen, warn)
end

---@param key string
---@param values table<string, any>?
---@return string
function Presenter:word(key, values)
  local own = given.text(given.table(self.content.game.ui)[key] or given.table(self.options.ui)[key])
  return words.fill(own or words.stock(key, self.language), values)
end

---Shows the reason if a call was refused.
---@param succeeded any
---@param err tw.Error?
---@return any succeeded
function Presenter:attempt(succeeded, err)
  if not succeeded and err then self:warn(err) end
  return succeeded
end

---@param question tw.love.Event
---@param answer integer|string|nil
---@param results table?
---@return function click
function Presenter:answering(question, answer, results)
  return function() self:attempt(self.session:answer(question, answer, results)) end
end

---@param id string?
---@return table character its definition, with the variant that holds now
function Presenter:character(id)
  local character = given.table(self.content.game.characters, id)
  for _, variant in ipairs(given.table(character.variants)) do
    if variant["if"] == nil or self.session.game:holds(variant["if"]) then return given.merged(character, variant) end
  end
  return character
end

---@param speaker string?
---@return tw.love.Color
function Presenter:color_of(speaker) return colors.parse(self:character(speaker).color) or self.screen.colors.accent end

---@param speaker string?
---@return string? picture the one that the character names, or else art/portraits/SPEAKER, as written or in lower case
function Presenter:portrait_of(speaker)
  local named = given.text(self:character(speaker).portrait)
  for _, usual in ipairs(speaker and not named and { speaker, speaker:lower() } or {}) do
    if self.pictures:get("portraits/" .. usual) then return "portraits/" .. usual end
  end
  return named
end

return Presenter
