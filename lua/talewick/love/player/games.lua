-- The player's methods that open, save and load its game, and that apply the settings to it.
local given = require "talewick.love.ui.given"
local reactions = require "talewick.love.player.reactions"

---@class tw.love.Player
local Games = {}

local TEXT_SPEEDS = { 15, 28, 45, 90, math.huge }
local TEXT_SIZE_STEP = 0.2

---@private
---@param settings table? of the mods
---@return tw.Engine?, tw.Error?
function Games:open_engine(settings)
  local engine, err = self.layer.new { plugins = self.options.plugins, settings = settings }
  if engine and self.options.on_engine then self.options.on_engine(engine) end
  return engine, err
end

---@private
---@param engine tw.Engine
---@param save string?
---@return tw.love.Session?, tw.Error?
function Games:open_session(engine, save)
  local hold = given.merged(self.options.hold)
  hold[#hold + 1], hold[#hold + 2] = "phone", "ending"
  return self.layer.play(self.path, {
    engine = engine,
    save = save,
    seed = not save and self.options.seed or nil,
    checkpoint = not save and self.options.checkpoint or nil,
    lang = self.language,
    reduced_motion = self.settings:get "reduceMotion",
    watch = self.options.watch,
    hold = hold,
    autosave = "auto",
    on_event = function(event) reactions(self, event) end,
  })
end

---Opens the game anew, with an engine that has the mods' settings as they now are.
---@param save string? to go on from
---@return true?, tw.Error?
function Games:reopen(save)
  local engine, err = self:open_engine()
  local settings = engine and self.settings:of_mods(engine:plugins(self.path) or {})
  if engine and settings and next(settings) then
    engine:close()
    engine, err = self:open_engine(settings)
  end
  if not engine then return nil, err end
  local session, refusal = self:open_session(engine, save)
  if not session then
    engine:close()
    return nil, refusal
  end
  if self.session then self.session.engine:close() end
  self.session, self.editor, self.scene = session, nil, {}
  self:refresh()
  reactions(self, { kind = "restored", cause = "load", elapsed = 0 })
  self:apply_settings()
  return true
end

function Games:apply_settings()
  local settings = self.settings
  self.session.text_speed, self.session.auto_advance = TEXT_SPEEDS[settings:get "textSpeed"], settings:get "autoAdvance"
  self.text_size = 1 + (settings:get "textSize" - 1) * TEXT_SIZE_STEP
  local music, sounds, voices = settings:get "volumeMusic", settings:get "volumeSfx", settings:get "volumeVoice"
  self.mixer:set_volumes { music = music / 10, sounds = sounds / 10, voices = voices / 10 }
end

---Changes a setting, and keeps it. One that the game refuses stays as it was.
---@param name string of a stock setting, or "PLUGIN.SETTING"
---@param value boolean|number|string
function Games:set(name, value)
  local before = self.settings.values[name]
  self.settings:set(name, value)
  if name:find(".", 1, true) or name == "reduceMotion" then
    local save = self.has_begun and self:attempt(self.session:save()) or nil
    if self.has_begun and not save or not self:attempt(self:reopen(save)) then
      return self.settings:set(name, before)
    end
    for _, page in ipairs(self.pages) do
      if page.name == "mods" then page.subject = self.plugins end
    end
  end
  if name == "fullscreen" then love.window.setFullscreen(value == true) end
  self:apply_settings()
  self:attempt(self.settings:write())
end

---@param language string
---@return boolean is_spoken whether the game is now in that language
function Games:speak(language)
  if language ~= self.language and self:attempt(self.session.game:set_language(language)) then self:refresh() end
  return language == self.language
end

---@param language string which is kept for the next run too
function Games:set_language(language)
  if self:speak(language) then self:set("language", language) end
end

function Games:new_game()
  self.notices, self.warned = {}, {}
  if not self:attempt(self:reopen()) then return end
  self.mixer:stop()
  self.has_begun = true
  self:resume()
end

function Games:read_slots()
  self.slots = {}
  for index, slot in ipairs(self.session:slots()) do
    self.slots[index] = { id = slot.name, time = slot.time }
  end
end

---@return string? slot
function Games:latest_slot()
  local latest
  for _, slot in ipairs(self.slots) do
    if not latest or (slot.time or 0) > (latest.time or 0) then latest = slot end
  end
  return latest and latest.id
end

---@param slot string|integer
function Games:save(slot)
  if self.has_begun and self:attempt(self.session:save(slot)) then self:tell(self:word "saved", "toast") end
  self:read_slots()
end

---The player keeps the language that they are reading, whichever the save was made in.
---@param slot string|integer
function Games:load(slot)
  local language = self.language
  if not self:attempt(self.session:load(slot)) then return end
  self:speak(language)
  -- A game that has no music of its own must not keep the title's.
  if not self.has_begun then self.mixer:stop() end
  self.has_begun = true
  self:resume()
end

---An ending with `keepPlaying` goes on from a save of itself.
function Games:keep_playing()
  local save = self:attempt(self.session:save())
  if save then self:attempt(self.session:load(save)) end
end

---Closing the window loses nothing.
function Games:quit()
  if self.has_begun and not self.session.ended then self:attempt(self.session:save "auto") end
end

return Games
