-- Picks the screen for whatever the game is asking, or the page that the player has opened.
local app = require "app"
local endings = require "screens.endings"
local map = require "screens.map"
local objectives = require "screens.objectives"
local polish = require "screens.polish"
local questions = require "screens.questions"
local shop = require "screens.shop"

local dialogs = {}

---@param question tw.love.Event
---@return fun(question: tw.love.Event)
local function screen_for(question)
  if question.kind == "choice" then return questions.choice end
  if question.kind == "error" then return questions.fault end
  if question.kind == "present" then return question.name == "phone" and questions.phone or endings.parcel end
  if question.key == "map" then return map.ask end
  if question.key == "open_shop" then return shop.draw end
  if question.key == "minigame" and question.args.id == "polish" then return polish.draw end
  return questions.outcomes
end

---@param view tw.View
function dialogs.draw(view)
  local question = app.session.questions[1]
  if app.page == "map" then return map.browse(view) end
  if app.page == "objectives" then return objectives.draw(view) end
  if app.session.ended then return endings.credits() end
  if question then screen_for(question)(question) end
end

return dialogs
