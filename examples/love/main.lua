-- examples/lighthouse in a window. examples/love/run starts it, and examples/love/pack makes a .love of it.
local app = require "app"
local dialogs = require "screens.dialogs"
local menu = require "screens.menu"
local notices = require "screens.notices"
local panel = require "screens.panel"
local room = require "screens.room"
local speech = require "screens.speech"
local ui = require "ui"

function love.load(arguments) app.open { watch = arguments[1] == "--watch" } end

function love.update(seconds) app.update(seconds) end

function love.draw()
  ui.begin_frame()
  local view = app.session.game:view()
  room.draw(view)
  panel.draw(view)
  if app.page ~= "menu" then
    speech.draw(view)
    dialogs.draw(view)
  else
    menu.draw()
  end
  notices.draw()
  ui.end_frame()
end

function love.mousemoved(x, y) ui.move(x, y) end

function love.mousepressed(x, y, button) ui.press(x, y, button) end

local KEYS = {
  escape = app.escape,
  space = function() return app.page or app.session:advance() end,
  f5 = function() app.save(1) end,
  f9 = function() app.load(1) end,
}

function love.keypressed(key)
  if KEYS[key] then KEYS[key]() end
end
