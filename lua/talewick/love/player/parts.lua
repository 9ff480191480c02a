-- The parts that a frame is made of, by the names under which a host can replace them, and the order that they come in.
local backlog = require "talewick.love.dialogue.backlog"
local bubbles = require "talewick.love.player.bubbles"
local ending = require "talewick.love.player.questions.ending"
local map = require "talewick.love.player.pages.map"
local menus = require "talewick.love.player.pages.menus"
local minigame = require "talewick.love.player.questions.minigame"
local notices = require "talewick.love.player.notices"
local page = require "talewick.love.player.pages.page"
local panel = require "talewick.love.player.panel"
local plain = require "talewick.love.player.questions.plain"
local saves = require "talewick.love.player.pages.saves"
local settings = require "talewick.love.player.pages.settings"
local shop = require "talewick.love.player.questions.shop"
local story = require "talewick.love.player.story"
local targets = require "talewick.love.player.stage.targets"
local verbs = require "talewick.love.player.pages.verbs"

---@alias tw.love.Drawer fun(player: tw.love.Player, subject: any)

local parts = {}

---@param of_adventure tw.love.Drawer
---@param of_story tw.love.Drawer
---@return tw.love.Drawer
local function either(of_adventure, of_story)
  return function(player, subject) (player.view.room and of_adventure or of_story)(player, subject) end
end

---@param player tw.love.Player
---@param view tw.View
local function draw_room(player, view)
  player.stage:draw(assert(view.camera).x)
  targets(player)
end

---@type table<string, tw.love.Drawer>
parts.STOCK = {
  room = either(draw_room, story.draw_scene),
  lines = either(bubbles, story.draw_lines),
  panel = either(panel.draw, panel.pages),
  sentence = panel.sentence,
  verbs = panel.verbs,
  bag = panel.bag,
  players = panel.players,
  notices = notices.draw,
  choice = plain.choice,
  phone = plain.phone,
  ending = ending.card,
  presentation = plain.presentation,
  minigame = minigame,
  shop = shop,
  action = plain.action,
  error = plain.error,
  credits = ending.credits,
  map = map,
  title = menus.title,
  menu = menus.menu,
  objectives = menus.objectives,
  saves = saves,
  settings = settings.settings,
  mods = settings.mods,
  backlog = function(player, history)
    backlog(player, history, page.close(player).click --[[@as function]])
  end,
  more = verbs.more,
  argument = verbs.argument,
  confirm = page.confirm,
  prompt = page.prompt,
}

-- What each page shows, which is read once as it opens.
---@type table<string, fun(player: tw.love.Player): any>
parts.SUBJECTS = {
  backlog = function(player) return player.session:history() end,
  mods = function(player) return player.plugins end,
  more = function(player) return player.session.game:verbs() end,
  objectives = function(player) return player.view.objectives end,
  map = function(player)
    local function go(place)
      player:close()
      player:attempt(player.session.game:travel(place))
    end
    return { places = player.view.places, go = go, close = page.close(player).click }
  end,
}

---A story may have an action of its own under one of the stock keys, so each is known by its arguments too.
---@param player tw.love.Player
---@param question tw.love.Event
local function draw_question(player, question)
  local args = type(question.args) == "table" and question.args or {}
  if question.key == "map" and args.places then
    local function go(place) player:answering(question, place)() end
    return player:part("map", { places = args.places, go = go, close = player:answering(question, "cancel") })
  end
  local name = question.kind == "present" and "presentation" or question.kind
  if question.kind == "present" and (question.name == "phone" or question.name == "ending") then
    name = question.name
  end
  if question.key == "minigame" and args.id then name = "minigame" end
  if question.key == "open_shop" and args.stock and args.answers then name = "shop" end
  player:part(name, question)
end

---@param player tw.love.Player
local function draw_play(player)
  local session, question = player.session, player.session:question()
  player:part("room", player.view)
  if not player.page then player:part("lines", session.lines) end
  player:part("panel", player.view)
  if player.page then return end
  if player.view.skippable then
    local function skip() player:attempt(session.game:skip()) end
    player.screen:button("skip", player:word "skip" .. " »", { 562, 371, 70, 21 }, skip)
  end
  if session.ended then return player:part("credits", session.ended) end
  question = question or session.questions[1]
  if question then draw_question(player, question) end
end

---@param player tw.love.Player
function parts.draw_frame(player)
  local first, top = player.pages[1], player.pages[#player.pages]
  if first and first.name == "title" then
    player:part "title"
  else
    draw_play(player)
  end
  if top and top.name ~= "title" then player:part(top.name, top.subject) end
  player:part("notices", player.notices)
end

return parts
