-- What the player does about each event, besides showing those that stay open.
local given = require "talewick.love.ui.given"
local story = require "talewick.love.player.story"

---@type table<string, fun(player: tw.love.Player, event: tw.love.Event)>
local REACTIONS = {}

function REACTIONS.room(player)
  player.stage:enter()
  player.sentence:clear()
  player.pictures:sweep()
end

function REACTIONS.objective(player, event) player:tell(event.title, "objective") end

function REACTIONS.warning(player, event) player:warn(event.error or event) end

function REACTIONS.present(player, event)
  local args = given.table(event.args)
  local text = event.name == "toast" and given.text(args.text or args[1])
  local caption = event.name == "sfx" and player.settings:get "captions" and given.text(args.caption)
  if text or caption then
    player:tell(text or caption --[[@as string]], text and "toast" or "caption")
  end
end

---@param player tw.love.Player
---@param node string?
local function set_scene(player, node)
  if player.view.room then return end
  local before = player.scene
  player.scene = story.scene(player.session, node)
  if before.backdrop ~= player.scene.backdrop then player.pictures:sweep() end
end

function REACTIONS.line(player, event)
  if not event.channel then set_scene(player, event.node) end
  if player.has_told_of_font or player.screen:font(12):hasGlyphs((event.text:gsub("%c", ""))) then return end
  player.has_told_of_font = true
  player:warn { message = ('the font lacks a letter of "%s"; name one that has it as theme.font'):format(event.text) }
end

---Stories send no `autosave`, and a choice is where a reader would want to come back to.
function REACTIONS.choice(player)
  if not player.view.room then player:attempt(player.session:save "auto") end
end

function REACTIONS.restored(player, event)
  player:refresh()
  player.sentence:clear()
  set_scene(player)
  if event.cause == "reload" and not player.is_editing then player:tell(player:word "reloaded", "toast") end
end

---@param player tw.love.Player
---@param event tw.love.Event
return function(player, event)
  if REACTIONS[event.kind] then REACTIONS[event.kind](player, event) end
  player.mixer:on_event(event)
  if player.options.on_event then player.options.on_event(event, player.session) end
end
