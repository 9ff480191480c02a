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

---A Yarn command has only its words.
function REACTIONS.present(player, event)
  local args = given.table(event.args)
  local words = args.words and table.concat(given.table(args.words), " ")
  if event.name == "toast" then
    player:tell(words or tostring(args.text), "toast")
  elseif event.name == "sfx" then
    local caption = given.text(args.caption or given.table(args.words)[2])
    if caption and player.settings:get "captions" then player:tell(caption, "caption") end
  elseif words and not args.ms and not player.options.on_event and not player.options.hold then
    player:advise(("the player does nothing for <<%s>>; a host takes it with on_event"):format(event.name))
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
  local letters = player.screen.printable(event.text):gsub("%c", "")
  if player.has_told_of_font or letters == "" or player.screen:font(12):hasGlyphs(letters) then return end
  player.has_told_of_font = true
  player:advise(('the font lacks a letter of "%s"; set theme.font'):format(event.text))
end

---Stories send no `autosave`, and a choice is where a reader would want to come back to.
function REACTIONS.choice(player)
  if not player.view.room then player:attempt(player.session:save "auto") end
end

function REACTIONS.restored(player, event)
  -- What was wrong may now be mended, and if not it is told of again.
  if event.cause == "reload" then
    player.notices, player.warned = {}, {}
  end
  -- A load or an undo changes neither the content nor the art, unless it changes the language.
  if event.cause == "reload" or assert(player.session.game:view()).language ~= player.language then player:refresh() end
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
