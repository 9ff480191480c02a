-- The pictures of a room's `stage` that are no things: layers, and the parts of the backdrop that hide who is behind.
local given = require "talewick.love.ui.given"
local pairs = require "talewick.love.pairs"
local sprites = require "talewick.love.player.stage.sprites"

---@class tw.love.Drawing
---@field z number
---@field draw function

local DEPTHS = { backdrop = -math.huge, foreground = math.huge }
local BLENDS = { add = { "add" }, multiply = { "multiply", "premultiplied" } }

local layers = {}
local darkening ---@type love.Shader?

-- Multiplying takes no notice of opacity, so what is clear must first become white.
local DARKENING = [[
vec4 effect(vec4 color, Image image, vec2 at, vec2 pixel) {
  vec4 texel = Texel(image, at) * color;
  return vec4(mix(vec3(1.0), texel.rgb, texel.a), 1.0);
}]]

---Holds until the next `love.graphics.pop`.
---@param blend any "add", "multiply", or else the usual
function layers.set_blend(blend)
  if BLENDS[blend] then love.graphics.setBlendMode(BLENDS[blend][1], BLENDS[blend][2]) end
  if blend ~= "multiply" then return end
  darkening = darkening or love.graphics.newShader(DARKENING)
  love.graphics.setShader(darkening)
end

---@param player tw.love.Player
---@param kind "layers"|"lights"|"emitters"
---@return { fields: table, placing: table }[] visible those of the room's stage, each with its part of the layout
function layers.on_stage(player, kind)
  local visible = {}
  for _, entry in ipairs(given.table(player:room().stage, kind)) do
    local fields = given.table(entry)
    if fields.visible == nil or player:attempt(player.session.game:holds(fields.visible)) then
      visible[#visible + 1] = { fields = fields, placing = given.table(player:layout()[kind], fields.id) }
    end
  end
  return visible
end

---@param player tw.love.Player
---@param picture tw.love.Picture?
---@param placing table
---@return tw.love.Box box
---@return number? period the distance at which one that drifts is repeated
local function box_of(player, picture, placing)
  local room = player.stage:room_box()
  if not next(placing) then return room end
  local width, height = room[3], room[4]
  if placing.x or placing.y or placing.w or placing.h then
    width, height = sprites.size(player, picture, placing)
  end
  local x, drift = given.number(placing.x, 0), given.number(placing.drift, 0)
  local period = drift ~= 0 and math.max(room[3], width) or nil
  if period then x = (x + drift * player.stage.clock) % period end
  local lag = 1 - given.number(given.table(placing.parallax)[1], 1)
  return { x + player.stage.camera * lag, given.number(placing.y, 0), width, height }, period
end

---@param player tw.love.Player
---@param fields table
---@param placing table
---@return tw.love.Drawing
local function drawing_of_layer(player, fields, placing)
  local name = given.frame(fields.image, player.stage.clock, fields.fps)
  local picture = player.pictures:get(name)
  local box, period = box_of(player, picture, placing)
  local function draw()
    if not picture then
      return player.pictures:placeholder(tostring(name), { box[1], box[2], math.min(box[3], 90), math.min(box[4], 36) })
    end
    local angle = math.rad(given.number(placing.spin, 0) * player.stage.clock)
    love.graphics.push "all"
    layers.set_blend(fields.blend)
    love.graphics.setColor(1, 1, 1, given.number(fields.opacity, 1))
    love.graphics.translate(box[1] + box[3] / 2, box[2] + box[4] / 2)
    local across, down = box[3] / picture.width, box[4] / picture.height
    for _, x in ipairs { 0, period and -period } do
      love.graphics.draw(picture.image, x, 0, angle, across, down, picture.width / 2, picture.height / 2)
    end
    love.graphics.pop()
  end
  return { z = DEPTHS[fields.role] or given.number(placing.z, box[2] + box[4]), draw = draw }
end

---A fan of triangles covers what is inside a polygon an odd number of times, whatever its shape.
---@param player tw.love.Player
---@param corners number[] x and y by turns
local function redraw_backdrop(player, corners)
  love.graphics.stencil(function() love.graphics.polygon("fill", corners) end, "invert")
  love.graphics.setStencilTest("greater", 0)
  player.pictures:backdrop(player.view.decor, player.stage:room_box())
  love.graphics.setStencilTest()
end

---@param player tw.love.Player
---@return tw.love.Drawing[]
function layers.drawings(player)
  local drawings = {}
  for _, layer in ipairs(layers.on_stage(player, "layers")) do
    drawings[#drawings + 1] = drawing_of_layer(player, layer.fields, layer.placing)
  end
  for _, occluder in pairs(given.table(player:layout().occluders)) do
    local corners, bottom = {}, 0
    for _, point in ipairs(given.table(occluder, "polygon")) do
      local x, y = given.number(given.table(point)[1], 0), given.number(given.table(point)[2], 0)
      corners[#corners + 1], corners[#corners + 2], bottom = x, y, math.max(bottom, y)
    end
    local function draw() redraw_backdrop(player, corners) end
    if corners[6] then drawings[#drawings + 1] = { z = given.number(occluder.z, bottom), draw = draw } end
  end
  return drawings
end

return layers
