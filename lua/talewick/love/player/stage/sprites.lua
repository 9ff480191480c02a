-- Turns each prop and actor of the view into a sprite: which picture, where, how large and how deep.
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local paint = require "talewick.love.ui.paint"

---@class tw.love.Sprite
---@field id string
---@field label string for its placeholder
---@field color tw.love.Color? of its placeholder
---@field picture tw.love.Picture?
---@field x number of its foot
---@field y number
---@field z number
---@field angle number in degrees
---@field width number
---@field height number
---@field origin number[] where its foot is, in fractions of its size
---@field is_flipped boolean?
---@field is_on boolean? whether it stands on another prop

local FOOT, WHOLE = { 0.5, 1 }, { 0, 0, 1, 1 }
local PLACEHOLDER_SIZE, USUAL_HEIGHT = 36, 100
local SECONDS_BETWEEN_BLINKS, BLINK_SECONDS = 4, 0.15

local sprites = {}

---@param player tw.love.Player
---@param picture tw.love.Picture?
---@param placing table from the layout
---@return number width
---@return number height
function sprites.size(player, picture, placing)
  local width, height = given.number(placing.w, nil), given.number(placing.h, nil)
  if not picture then return width or height or PLACEHOLDER_SIZE, height or width or PLACEHOLDER_SIZE end
  local scale = height and height / picture.height or width and width / picture.width or 1 / player.screen.theme.density
  return picture.width * scale, picture.height * scale
end

---@param thing tw.Prop|tw.Actor
---@param placing table
---@param name string? of its picture
---@return tw.love.Sprite sprite which lacks its size
local function new_sprite(thing, placing, name)
  return {
    id = thing.id,
    label = name or thing.name or thing.id,
    x = thing.x,
    y = thing.y,
    z = given.number(placing.z, thing.y),
    angle = thing.angle,
    width = 0,
    height = 0,
    origin = given.numbers(placing.origin, 2) or FOOT,
    is_flipped = placing.flip == true,
  }
end

---@param player tw.love.Player
---@param prop tw.Prop
---@return tw.love.Sprite
function sprites.of_prop(player, prop)
  local placed = given.table(player:layout().props, prop.id)
  local placing = given.merged(placed, given.table(placed.states, prop.state))
  local sprite = new_sprite(prop, placing, given.text(prop.img))
  sprite.picture, sprite.is_on = player.pictures:get(prop.img), placing.on == true and placing.z == nil
  sprite.width, sprite.height = sprites.size(player, sprite.picture, placing)
  return sprite
end

---@param player tw.love.Player
---@param actor tw.Actor
---@return boolean
local function is_speaking(player, actor)
  for _, line in ipairs(player.session.lines) do
    local is_under_way = line.hidden ~= "" or line.voice and line.elapsed < line.ms
    if line.speaker == actor.character and is_under_way then return true end
  end
  return false
end

---@param player tw.love.Player
---@param actor tw.Actor
---@param character table
---@param seconds number that it has held its pose for
---@return any frames
local function frames_of(player, actor, character, seconds)
  local poses, mouth = given.table(character.sprites), given.table(character.mouths, actor.pose)
  if actor.heading then
    local walking = poses[actor.link or false] or poses["walk_" .. actor.heading] or poses.walk
    if walking then return walking end
  elseif is_speaking(player, actor) then
    local talking = mouth.open or poses[actor.pose .. "_talk"] or not poses[actor.pose] and poses.talk
    talking = talking or actor.pose == "idle" and poses.talk
    if talking then return talking end
  elseif mouth.blink and seconds % SECONDS_BETWEEN_BLINKS > SECONDS_BETWEEN_BLINKS - BLINK_SECONDS then
    return mouth.blink
  end
  return poses[actor.pose] or mouth.closed or poses.idle
end

---@param player tw.love.Player
---@param actor tw.Actor
---@param character table
---@return number
local function height_of(player, actor, character)
  local heights = given.table(player.content.game.skin, "heights")
  local usual =
    given.number(actor.character == player.content.game.hero and heights.hero or heights.actor, USUAL_HEIGHT)
  local placed = given.number(given.table(player:layout().actors, actor.id).h, nil)
  return (placed or given.number(character.height, usual)) * (actor.scale or 1)
end

---@param player tw.love.Player
---@param actor tw.Actor
---@param seconds number that it has held its pose for
---@return tw.love.Sprite
function sprites.of_actor(player, actor, seconds)
  local character, placing = player:character(actor.character), given.table(player:layout().actors, actor.id)
  local name = given.frame(frames_of(player, actor, character, seconds), seconds, character.fps)
  -- The layout's depth and mirror are for where it has placed the actor.
  local is_in_place = actor.x == placing.x and actor.y == placing.y
  local sprite = new_sprite(actor, { z = is_in_place and placing.z, origin = character.origin }, name)
  local picture, height = player.pictures:get(name), height_of(player, actor, character)
  local idle = player.pictures:get(given.frame(given.table(character.sprites).idle, 0)) or picture
  sprite.picture, sprite.color = picture, colors.parse(character.color)
  sprite.is_flipped = actor.facing == "left" or is_in_place and placing.flip == true
  sprite.width, sprite.height = math.max(height * 0.4, 24), height
  if picture and idle then
    sprite.width, sprite.height = picture.width * height / idle.height, picture.height * height / idle.height
  end
  return sprite
end

---@param sprite tw.love.Sprite
---@return tw.love.Box bounds of what is opaque, in the room
function sprites.box(sprite)
  local solid = sprite.picture and sprite.picture.solid or WHOLE
  local left, width = (solid[1] - sprite.origin[1]) * sprite.width, solid[3] * sprite.width
  local top = sprite.y + (solid[2] - sprite.origin[2]) * sprite.height
  return { sprite.x + (sprite.is_flipped and -left - width or left), top, width, solid[4] * sprite.height }
end

---Puts each sprite that stands on a prop just before that prop.
---@param list tw.love.Sprite[] of props
function sprites.settle(list)
  for _, sprite in ipairs(list) do
    for _, under in ipairs(sprite.is_on and list or {}) do
      local is_under = not under.is_on and paint.holds(paint.inset(sprites.box(under), -4), sprite.x, sprite.y)
      if is_under then sprite.z = math.max(sprite.z, under.z + 0.01) end
    end
  end
end

---@param player tw.love.Player
---@param sprite tw.love.Sprite
---@param opacity number
function sprites.draw(player, sprite, opacity)
  local picture = sprite.picture
  if not picture then return player.pictures:placeholder(sprite.label, sprites.box(sprite), sprite.color, opacity) end
  local across, down = sprite.width / picture.width * (sprite.is_flipped and -1 or 1), sprite.height / picture.height
  local foot_x, foot_y = sprite.origin[1] * picture.width, sprite.origin[2] * picture.height
  love.graphics.setColor(1, 1, 1, opacity)
  love.graphics.draw(picture.image, sprite.x, sprite.y, math.rad(sprite.angle), across, down, foot_x, foot_y)
end

return sprites
