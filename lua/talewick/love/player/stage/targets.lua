-- The clicks on a room: on its things, and on its floor.
local Stage = require "talewick.love.player.stage.stage"
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"

-- A finger must be able to hit even the smallest thing.
local SMALLEST = 18

---@param polygon number[][]
---@return tw.love.Box
local function bounds_of(polygon)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(polygon) do
    left, right = math.min(left, point[1]), math.max(right, point[1])
    top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
  end
  return { left, top, right - left, bottom - top }
end

---@param polygon number[][]
---@param x number
---@param y number
---@return boolean
local function is_inside(polygon, x, y)
  local crossings = 0
  for index, from in ipairs(polygon) do
    local to = polygon[index % #polygon + 1]
    if (from[2] > y) ~= (to[2] > y) and x < from[1] + (y - from[2]) / (to[2] - from[2]) * (to[1] - from[1]) then
      crossings = crossings + 1
    end
  end
  return crossings % 2 == 1
end

---@param player tw.love.Player
---@param target tw.Target
---@return { id: string, box: tw.love.Box, polygon: number[][]? }? shape with its box on the screen
local function shape_of(player, target)
  local prop = target.prop and given.with_id(player.view.props, target.id)
  local placed = prop and given.table(player:layout().props, target.id)
  local outline = prop and given.merged(placed, given.table(placed, "states", prop.state)) or target
  local box = outline.poly and bounds_of(outline.poly) or outline.rect or player.stage.boxes[target.id]
  if not box then return nil end
  local width, height = math.max(box[3], SMALLEST), math.max(box[4], SMALLEST)
  box = { box[1] + (box[3] - width) / 2 - player.stage.camera, box[2] + (box[4] - height) / 2, width, height }
  return { id = target.id, box = box, polygon = outline.poly and outline.poly[3] and outline.poly or nil }
end

---With no walk area there is no telling floor from wall, so the player keeps their depth.
---@param player tw.love.Player
local function offer_floor(player)
  local game, layout = player.session.game, player:layout()
  local function walk(x, y)
    player.sentence:clear()
    if player.view.guide or player:room().hero == false then return end
    local depth = (layout.walk or layout.walkZones) and y or assert(game:position "hero").y
    player:attempt(game:walk(x + player.stage.camera, depth or y))
  end
  local function let_go() player.sentence:clear() end
  player.screen.regions:add { id = "floor", box = Stage.SCREEN, click = walk, right_click = let_go, is_ground = true }
end

---A thing that has no place in the layout gets a label to click instead.
---@param player tw.love.Player
---@param unplaced tw.Target[]
local function offer_labels(player, unplaced)
  local screen = player.screen
  local function draw(index, row)
    local target = unplaced[index]
    local box = { row[1], row[2], math.min(screen:measure(target.name, 10, 300) + 20, row[3]), 21 }
    local is_lit = player.sentence:offer(target.id, box)
    paint.plate(box, screen.colors.panel, is_lit and screen.colors.accent or screen.colors.edge)
    screen:text(target.name, box, { size = 10 })
  end
  list(screen, { id = "labels", box = { 8, 36, 190, 336 }, count = #unplaced, height = 24, draw = draw })
end

---@param player tw.love.Player
---@param shape { id: string, box: tw.love.Box, polygon: number[][]? }
local function offer_shape(player, shape)
  local screen, camera = player.screen, player.stage.camera
  local function holds(x, y)
    return paint.holds(Stage.SCREEN, x, y) and (not shape.polygon or is_inside(shape.polygon, x + camera, y))
  end
  love.graphics.push "all"
  screen:clip(Stage.SCREEN)
  local is_focused = player.sentence:offer(shape.id, shape.box, holds) and screen.regions.focus
  -- A hotspot is part of the backdrop, so with none there is nothing of it to see.
  if not player.stage.boxes[shape.id] and not player.pictures:get(player.view.decor) then
    paint.outline(screen.colors.edge, shape.box, 1, 5)
    screen:text(given.with_id(player.view.targets, shape.id).name, shape.box, { size = 9, color = screen.colors.muted })
  end
  if is_focused then paint.outline(screen.colors.accent, shape.box, 1.5, 5) end
  love.graphics.pop()
end

---Smaller things are offered last, so that nothing is out of reach behind a large one.
---@param player tw.love.Player
return function(player)
  local screen, view, shapes, unplaced = player.screen, player.view, {}, {}
  local name = { 8, 8, screen:measure(view.room_name or "", 10, 300) + 18, 20 }
  paint.box(colors.faded(screen.colors.panel, 0.7), name, 10)
  screen:text(view.room_name or "", name, { size = 10 })
  if not player:can_act() then return end
  offer_floor(player)
  for _, target in ipairs(view.targets) do
    local shape = shape_of(player, target)
    if target.id ~= view.player then table.insert(shape and shapes or unplaced, shape or target) end
  end
  table.sort(shapes, function(one, other)
    local first, second = one.box[3] * one.box[4], other.box[3] * other.box[4]
    return first > second or first == second and one.id < other.id
  end)
  for _, shape in ipairs(shapes) do
    offer_shape(player, shape)
  end
  offer_labels(player, unplaced)
end
