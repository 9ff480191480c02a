-- The stock player: shows any adventure or story from its data and art. docs/player.md is the manual.
local Controls = require "talewick.love.player.controls"
local Games = require "talewick.love.player.games"
local Mixer = require "talewick.love.sound.mixer"
local Presenter = require "talewick.love.ui.presenter"
local Sentence = require "talewick.love.player.sentence"
local Settings = require "talewick.love.player.settings"
local Stage = require "talewick.love.player.stage.stage"
local given = require "talewick.love.ui.given"
local notices = require "talewick.love.player.notices"
local paint = require "talewick.love.ui.paint"
local parts = require "talewick.love.player.parts"
local shape_for = require "talewick.love.player.shapes"

---@class tw.love.PlayerOptions
---@field theme table?
---@field ui table<string, string>? words that replace the stock ones
---@field title string? for a project of stories alone
---@field parts table<string, fun(player: tw.love.Player, subject: any, stock: tw.love.Drawer)>?
---@field on_event fun(event: tw.love.Event, session: tw.love.Session)?
---@field on_engine fun(engine: tw.Engine)? where the host defines its handlers
---@field hold string[]?
---@field plugins string[]?
---@field seed string|integer|nil
---@field lang string?
---@field checkpoint string?
---@field watch boolean?

---@class tw.love.Player: tw.love.Presenter
---@field options tw.love.PlayerOptions
---@field layer { new: function, play: function }
---@field path string
---@field view tw.View of this frame
---@field shape tw.love.Shape
---@field scene table<string, string> of a story: the headers of the node that spoke last
---@field page string? the one on top; the game is paused while there is any
---@field pages { name: string, subject: any }[]
---@field has_begun boolean?
---@field has_more_verbs boolean
---@field has_told_of_font boolean?
---@field is_editing boolean?
---@field editor any
---@field settings tw.love.Settings
---@field slots { id: string, time: integer? }[]
---@field notices tw.love.Notice[]
---@field sentence tw.love.Sentence
---@field stage tw.love.Stage
---@field mixer tw.love.Mixer
---@field warned table<string, number> when each warning was last given
---@field private ring string? the sound of the phone, while it rings
local Player = given.merged(Presenter, Controls, Games)
Player.__index = Player

local SECONDS_BETWEEN_WARNINGS = 10

---@param layer { new: function, play: function } talewick.love
---@param path string
---@param options tw.love.PlayerOptions
---@return tw.love.Player?, tw.Error?
function Player.new(layer, path, options)
  local self = setmetatable(Presenter.fields(options), Player)
  local reader = layer.new { plugins = {} }
  local settings, fault = Settings.read(reader)
  if reader then reader:close() end
  self.layer, self.path, self.settings = layer, path, settings
  self.pages, self.notices, self.warned, self.language = {}, {}, {}, options.lang
  self.sentence, self.stage = Sentence.new(self), Stage.new(self)
  self.mixer = Mixer.new(function(problem) self:advise(problem.message) end)
  local is_open, err = self:reopen()
  if not is_open then return nil, err end
  for _, language in ipairs(self.content.languages) do
    if language == self.settings:get "language" then self:speak(language) end
  end
  if self.settings:get "fullscreen" then love.window.setFullscreen(true) end
  if fault then self:warn(fault) end
  self.shape = shape_for(self)
  self:open "title"
  return self
end

function Player:refresh()
  Presenter.refresh(self)
  self.view, self.has_more_verbs = assert(self.session.game:view()), assert(self.session.game:verbs())[1] ~= nil
  self.mixer:configure(self.assets, self.content.game.audio)
  if given.text(self.content.game.title) or self.options.title then love.window.setTitle(self:title()) end
end

---@return string
function Player:title()
  local game = self.content.game
  return given.text(game.title) or self.options.title or given.text(game.id) or love.window.getTitle()
end

---@return table room the definition of the one on show
function Player:room() return given.with_id(given.table(self.content.game.rooms), self.view.room) or {} end

---@return table layout of the room on show
function Player:layout() return given.table(self.content.layouts, self.view.room) end

---@return boolean
function Player:can_act() return not self.view.busy and not self.session.ended and not self.page end

---@param text string
---@param kind tw.love.NoticeKind?
function Player:tell(text, kind) notices.add(self.notices, text, kind or "toast") end

---A fault that is met in every frame is told of only now and then.
---@param problem { message: string, file: string?, line: integer? }
function Player:warn(problem)
  local text = Presenter.describe(problem)
  if self.clock - (self.warned[text] or -math.huge) < SECONDS_BETWEEN_WARNINGS then return end
  self.warned[text] = self.clock
  io.stderr:write(text, "\n")
  self:tell(text, "warning")
end

---What only the author can mend goes to the console, and to the screen only under `watch`.
---@param message string
function Player:advise(message)
  if self.options.watch then return self:warn { message = message } end
  if not self.warned[message] then io.stderr:write(message, "\n") end
  self.warned[message] = self.clock
end

---Draws a part, or what the host has put in its place.
---@param name string
---@param subject any
function Player:part(name, subject)
  local own = given.table(self.options.parts)[name]
  love.graphics.push "all"
  if own then
    own(self, subject, parts.STOCK[name])
  else
    parts.STOCK[name](self, subject)
  end
  love.graphics.pop()
end

---@private
function Player:turn_page()
  local was_typing = self.page == "prompt"
  self.page = self.pages[1] and self.pages[#self.pages].name
  self.screen.scrolled = { bag = self.screen.scrolled.bag }
  self.screen.regions:clear()
  self:read_slots()
  -- A touch screen shows its keyboard for as long as this is on.
  if was_typing or self.page == "prompt" then love.keyboard.setTextInput(self.page == "prompt") end
end

---@param name string of a page
---@param subject any what it shows, where it does not read that itself
function Player:open(name, subject)
  if name == "title" then
    self.pages, self.has_begun = {}, false
  end
  subject = subject or parts.SUBJECTS[name] and parts.SUBJECTS[name](self)
  self.pages[#self.pages + 1] = { name = name, subject = subject }
  self:turn_page()
end

---@param name string
---@param subject any
---@return function click which opens that page
function Player:opening(name, subject)
  return function() self:open(name, subject) end
end

---Closes the page on top, unless that is the title.
function Player:close()
  if self.page ~= "title" then table.remove(self.pages) end
  self:turn_page()
end

---Closes every page.
function Player:resume()
  self.pages = {}
  self:turn_page()
end

function Player:toggle_editor()
  if not self.options.watch or not self.view.room or self.page then return end
  local function label(text, x, y, color)
    self.screen:text(text, { x, y, 640, 12 }, { size = 9, color = color, align = "left" })
  end
  local context = { session = self.session, path = self.path, label = label }
  function context.tell(text, kind) self:tell(text, kind) end
  self.editor = self.editor or require("talewick.love.editor.overlay").new(context)
  self.is_editing, self.editor.camera = not self.is_editing, nil
end

---The engine says nothing of the music of the title, the credits and a story, nor of the phone's ring.
---@private
---@param seconds number
function Player:update_sound(seconds)
  local game, mixer, question = self.content.game, self.mixer, self.has_begun and self.session:question()
  local credits = self.session.ended and given.text(given.table(game.creditsScreen).music)
  local ring = question and question.name == "phone" and given.text(given.table(game.skin, "sounds").phone) or nil
  if not self.has_begun then
    mixer:play_music(given.text(given.table(game.titleScreen).music))
  elseif credits or not self.view.room then
    mixer:play_music(credits or self.scene.music)
  end
  if self.ring and self.ring ~= ring then mixer:stop_sound(self.ring) end
  if ring then mixer:play_sound(ring, { loop = true }) end
  self.ring = ring
  mixer:set_paused(self.page ~= nil or self.is_editing == true)
  mixer:update(seconds, self.has_begun and self.session or nil)
end

---@param seconds number
function Player:update(seconds)
  if self.options.watch and math.floor(self.clock + seconds) > math.floor(self.clock) then
    self.pictures:forget_changed()
  end
  self.clock = self.clock + seconds
  self.input:update(seconds)
  notices.update(self.notices, seconds)
  if self.options.watch and (self.page or self.is_editing) then self.session:watch_files(seconds) end
  if self.is_editing then
    self.session:update(0)
  elseif not self.page then
    self.stage:update(seconds)
    -- A proof takes it that nothing moves during a minigame.
    self.session:update((self.session:question() or {}).key == "minigame" and 0 or seconds)
  end
  self:update_sound(seconds)
end

---@private
function Player:draw_editor()
  self.stage:draw(self.editor.camera or assert(self.view.camera).x)
  paint.box(self.screen.colors.panel, assert(self.shape.panel))
  self.editor:draw(self.view)
  self:part("notices", self.notices)
end

function Player:draw()
  self.view = assert(self.session.game:view())
  self.shape = shape_for(self)
  love.graphics.clear(self.screen.colors.background)
  local draw = self.is_editing and self.draw_editor or parts.draw_frame
  self.screen:frame(self.shape.width, self.shape.height, function() draw(self) end)
end

---What could be clicked in the last frame, for a test that plays by the mouse.
---@return { id: string, x: number, y: number, width: number, height: number, enabled: boolean }[] regions in the window
function Player:regions()
  local regions, scale = {}, self.screen.scale
  for index, region in ipairs(self.screen.regions.list) do
    local x, y = self.screen:to_window(region.box[1], region.box[2])
    local width, height = region.box[3] * scale, region.box[4] * scale
    regions[index] = { id = region.id, x = x, y = y, width = width, height = height, enabled = region.click ~= nil }
  end
  return regions
end

return Player
