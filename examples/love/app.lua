-- The running game, and what the player can do to it besides acting. The screens draw from this.
local notices = require "screens.notices"
local sentence = require "sentence"
local talewick = require "talewick.love"
local words = require "words"

local app = {
  session = nil, ---@type tw.love.Session
  content = nil, ---@type tw.Content in the language of the moment
  page = "menu", ---@type "menu"|"map"|"objectives"|nil
  has_begun = false,
  clock = 0, -- seconds, for what only decorates
  room_entered = 0,
}

local options

local function read_content()
  app.content = assert(app.session.game:content())
  words.choose(app.session.game:view().language, app.content.game.ui)
  love.window.setTitle(app.content.game.title)
end

local REACTIONS = {
  room = function() app.room_entered = app.clock end,
  objective = function(event) notices.add(event.title, "done") end,
  warning = function(event) notices.warn(event.error or event) end,
  present = function(event)
    if event.name == "toast" then notices.add(event.args.text, "toast") end
    if event.name == "sfx" and event.args.caption then notices.add(event.args.caption, "sound") end
  end,
  restored = function(event)
    read_content()
    sentence.clear()
    if event.cause == "reload" then notices.add(words.get "reloaded", "toast") end
  end,
}

---@param event tw.love.Event
local function react(event)
  if REACTIONS[event.kind] then REACTIONS[event.kind](event) end
end

---Shows the reason if a call was refused.
---@param succeeded any
---@param err tw.Error?
---@return any succeeded
function app.attempt(succeeded, err)
  if not succeeded then notices.warn(err) end
  return succeeded
end

---@param session tw.love.Session
local function adopt(session)
  if app.session then app.session.game:close() end
  app.session = session
  read_content()
  sentence.clear()
end

---@param settings { watch: boolean }
function app.open(settings)
  options = {
    engine = assert(talewick.new()),
    hold = { "phone", "ending" },
    autosave = "auto",
    watch = settings.watch,
    on_event = react,
  }
  adopt(assert(talewick.play("game", options)))
end

function app.new_game()
  options.lang = words.language()
  local session = app.attempt(talewick.play("game", options))
  if not session then return end
  adopt(session)
  app.page, app.has_begun = nil, true
end

---@param seconds number
function app.update(seconds)
  app.clock = app.clock + seconds
  notices.update(seconds)
  if not app.page then app.session:update(seconds) end
end

---@param slot string|integer
function app.save(slot)
  if app.has_begun and app.attempt(app.session:save(slot)) then notices.add(words.get "saved", "toast") end
end

---@param language string
function app.set_language(language)
  if app.attempt(app.session.game:set_language(language)) then read_content() end
end

---The player keeps the language that they are reading, whichever the save was made in.
---@param slot string|integer
function app.load(slot)
  local language = words.language()
  if not app.attempt(app.session:load(slot)) then return end
  if words.language() ~= language then app.set_language(language) end
  app.page, app.has_begun = nil, true
end

function app.escape()
  if app.page then
    app.page = not app.has_begun and "menu" or nil
  elseif not app.session.game:skip() then
    app.page = "menu"
  end
end

---@param id string?
---@return { color: string, height: number } looks as the game's definition gives them, with defaults for a mod's people
function app.looks_of(id, variant)
  local character = app.content.game.characters[id] or {}
  local changes = variant and character.variants[variant] or {}
  return { color = changes.color or character.color or "#cfd8e3", height = character.height or 80 }
end

---@param view tw.View
---@param id any
---@return tw.Prop|tw.Actor|nil thing the prop or the actor on show with that id
function app.find(view, id)
  for _, things in ipairs { view.actors, view.props } do
    for _, thing in ipairs(things) do
      if thing.id == id and thing.x then return thing end
    end
  end
end

return app
