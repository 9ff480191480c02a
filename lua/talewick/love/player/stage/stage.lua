-- Draws the room, with its things in order of depth, and remembers where each of them was.
local atmosphere = require "talewick.love.player.stage.atmosphere"
local colors = require "talewick.love.ui.colors"
local effects = require "talewick.love.player.stage.effects"
local given = require "talewick.love.ui.given"
local layers = require "talewick.love.player.stage.layers"
local paint = require "talewick.love.ui.paint"
local pairs = require "talewick.love.pairs"
local sprites = require "talewick.love.player.stage.sprites"

---@class tw.love.Stage
---@field boxes table<string, tw.love.Box> of the props and actors on show, in the room
---@field camera number the left edge
---@field clock number seconds for what moves by itself, which stand still under reduced motion
---@field private player tw.love.Player
---@field private seconds number since the room was entered
---@field private poses table<string, { name: string, since: number }>
---@field private last_seen table<string, tw.love.Sprite> for a thing that has left the view but is still fading
local Stage = {}
Stage.__index = Stage

Stage.SCREEN = { 0, 0, 640, 400 }

local FADE_SECONDS = 0.3

---@param player tw.love.Player
---@return tw.love.Stage
function Stage.new(player)
  return setmetatable(
    { player = player, boxes = {}, camera = 0, clock = 0, seconds = 0, poses = {}, last_seen = {} },
    Stage
  )
end

function Stage:enter()
  self.seconds, self.poses, self.last_seen = 0, {}, {}
end

---@param seconds number
function Stage:update(seconds)
  self.seconds = self.seconds + seconds
  if not self.player.settings:get "reduceMotion" then self.clock = self.clock + seconds end
end

---@return tw.love.Box
function Stage:room_box() return { 0, 0, math.max(given.number(self.player:layout().width, 640), 640), 400 } end

---@private
---@param actor tw.Actor
---@return number seconds so that each pose plays from its first frame
function Stage:time_in_pose(actor)
  local pose = self.poses[actor.id]
  if not pose or pose.name ~= actor.pose then
    pose = { name = actor.pose, since = self.seconds }
    self.poses[actor.id] = pose
  end
  return self.seconds - pose.since
end

---@private
---@return tw.love.Sprite[]
function Stage:sprites()
  local player, list = self.player, {}
  for _, prop in ipairs(player.view.props) do
    if prop.x then list[#list + 1] = sprites.of_prop(player, prop) end
  end
  sprites.settle(list)
  for _, actor in ipairs(player.view.actors) do
    local is_drawn = actor.x and not (actor.controlled and player:room().hero == false)
    if is_drawn then list[#list + 1] = sprites.of_actor(player, actor, self:time_in_pose(actor)) end
  end
  return list
end

---@private
---@return tw.love.Drawing[] drawings the farthest first
function Stage:drawings()
  local player, list, opacities = self.player, self:sprites(), effects.opacities(self.player)
  self.boxes = {}
  for _, sprite in ipairs(list) do
    self.boxes[sprite.id], self.last_seen[sprite.id] = sprites.box(sprite), sprite
  end
  for id in pairs(opacities) do
    if not self.boxes[id] then list[#list + 1] = self.last_seen[id] end
  end
  local drawings, order = layers.drawings(player), {}
  for _, sprite in ipairs(list) do
    local function draw() sprites.draw(player, sprite, opacities[sprite.id] or 1) end
    drawings[#drawings + 1] = { z = sprite.z, draw = draw }
  end
  for index, drawing in ipairs(drawings) do
    order[drawing] = index
  end
  table.sort(
    drawings,
    function(one, other) return one.z < other.z or one.z == other.z and order[one] < order[other] end
  )
  return drawings
end

---@param camera number
function Stage:draw(camera)
  local player = self.player
  self.camera = camera
  love.graphics.push "all"
  player.screen:clip(Stage.SCREEN)
  love.graphics.translate(effects.shake(player) - camera, 0)
  player.pictures:backdrop(player.view.decor, self:room_box())
  for _, drawing in ipairs(self:drawings()) do
    drawing.draw()
  end
  atmosphere.draw(player)
  effects.draw_sparkles(player, self.boxes)
  love.graphics.pop()
  local darkness = not player.page and not player.is_editing and 1 - self.seconds / FADE_SECONDS or 0
  if darkness > 0 then paint.box(colors.faded(player.screen.colors.background, darkness), Stage.SCREEN) end
end

return Stage
