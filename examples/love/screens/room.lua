-- The room: its scenery, its things in order of depth, and the clicks on them.
local app = require "app"
local decors = require "art.decors"
local effects = require "screens.effects"
local figures = require "art.figures"
local geometry = require "geometry"
local paint = require "art.paint"
local props = require "art.props"
local sentence = require "sentence"
local ui = require "ui"

local room = {}

-- What hangs in the air is not as deep as its y says.
local DEPTHS = { moth = 999, rope = 340, beam = 241, tower = 0, drain = 0 }
local FADE_SECONDS = 0.3

-- A thing leaves the view as soon as it is hidden, but is drawn as it last was until its fade is over.
local last_seen = {}

---@param view tw.View
---@return table
local function layout_of(view) return app.content.layouts[view.room] or {} end

---@param view tw.View
---@param id string
---@return number[]? box in the room
function room.box_of(view, id)
  local thing = app.find(view, id)
  if thing and thing.character then
    local width, height = figures.size(thing, app.looks_of(thing.character))
    return { thing.x - width / 2, thing.y - height, width, height }
  elseif thing then
    local size = (layout_of(view).props or {})[id] or {}
    local width, height = size.w or 30, size.h or 30
    return { thing.x - width / 2, thing.y - height, width, height }
  end
  for _, target in ipairs(view.targets) do
    if target.id == id then return target.rect or target.poly and geometry.bounds(target.poly) end
  end
end

---@param view tw.View
---@return (tw.Prop|tw.Actor)[]
local function by_depth(view)
  local things = {}
  for _, list in ipairs { view.props, view.actors } do
    for _, thing in ipairs(list) do
      if thing.x then
        things[#things + 1], last_seen[thing.id] = thing, thing
      end
    end
  end
  for id, thing in pairs(last_seen) do
    if effects.opacity(id) < 1 and not app.find(view, id) then things[#things + 1] = thing end
  end
  table.sort(things, function(one, other)
    local first, second = DEPTHS[one.id] or one.y, DEPTHS[other.id] or other.y
    return first < second or first == second and one.id < other.id
  end)
  return things
end

---@param character string
---@return boolean
local function is_talking(character)
  for _, line in ipairs(app.session.lines) do
    if line.speaker == character and line.hidden ~= "" then return true end
  end
  return false
end

---@param thing tw.Prop|tw.Actor
local function draw_thing(thing)
  love.graphics.push()
  love.graphics.translate(thing.x, thing.y)
  love.graphics.rotate(math.rad(thing.angle))
  paint.faded(effects.opacity(thing.id), function()
    if not thing.character then return props.draw(thing, app.clock) end
    figures.draw(thing, app.looks_of(thing.character, thing.variant), app.clock, is_talking(thing.character))
  end)
  love.graphics.pop()
end

---@param view tw.View
---@param target string
---@param box number[] on the screen
---@return boolean is_hovered
function room.offer(view, target, box)
  if view.guide and view.guide.target == target then ui.beckon(box, app.clock) end
  return ui.region {
    id = "thing " .. target,
    target = target,
    box = box,
    click = function() app.attempt(sentence.click(app.session.game, view, target)) end,
    right_click = function() app.attempt(sentence.right_click(app.session.game, target)) end,
  }
end

---@param view tw.View
local function offer_floor(view)
  ui.region {
    id = "floor",
    box = { 0, 0, ui.WIDTH, ui.ROOM_HEIGHT },
    click = function(x, y)
      local area = (layout_of(view).walk or {}).area
      sentence.clear()
      if area and not view.guide then
        app.attempt(app.session.game:walk(geometry.nearest(area, x + view.camera.x, y)))
      end
    end,
    right_click = sentence.clear,
  }
end

---A mod can add a thing, but no place for it in the layout. It gets a label to click instead.
---@param view tw.View
---@param unplaced tw.Target[]
local function offer_labels(view, unplaced)
  for index, target in ipairs(unplaced) do
    local box = { 8, 10 + index * 24, ui.measure(target.name, 10, 300) + 20, 20 }
    ui.plate(box, ui.SLATE, room.offer(view, target.id, box) and ui.GOLD or ui.EDGE)
    ui.text(target.name, box, { size = 10 })
  end
end

---Smaller things are offered last, so that nothing is out of reach behind Bram.
---@param view tw.View
local function offer_targets(view)
  local placed, unplaced = {}, {}
  for _, target in ipairs(view.targets) do
    local box = room.box_of(view, target.id)
    if not box then
      unplaced[#unplaced + 1] = target
    elseif target.id ~= view.player then
      placed[#placed + 1] = { id = target.id, box = { box[1] - view.camera.x, box[2], box[3], box[4] } }
    end
  end
  table.sort(placed, function(one, other) return one.box[3] * one.box[4] > other.box[3] * other.box[4] end)
  for _, target in ipairs(placed) do
    room.offer(view, target.id, target.box)
  end
  offer_labels(view, unplaced)
end

---@param view tw.View
local function draw_world(view)
  local decor = decors[view.decor]
  local scene =
    { clock = app.clock, camera = view.camera.x, holds = function(flag) return app.session.game:holds(flag) end }
  love.graphics.push()
  love.graphics.translate(effects.shake() - view.camera.x, 0)
  if decor then decor.behind(scene) end
  for _, thing in ipairs(by_depth(view)) do
    draw_thing(thing)
  end
  if decor and decor.before then decor.before(scene) end
  effects.draw_sparkles(function(id) return room.box_of(view, id) or room.box_of(view, view.player) end)
  love.graphics.pop()
end

---@param view tw.View
function room.draw(view)
  draw_world(view)
  paint.vignette(ui.WIDTH, ui.ROOM_HEIGHT)
  local name = { 8, 8, ui.measure(view.room_name, 10, 300) + 18, 20 }
  paint.box("#121a2bb0", name[1], name[2], name[3], name[4], 10)
  ui.text(view.room_name, name, { size = 10 })
  local darkness = app.has_begun and 1 - (app.clock - app.room_entered) / FADE_SECONDS or 0
  if darkness > 0 then paint.faded(darkness, function() paint.box("#070b14", 0, 0, ui.WIDTH, ui.ROOM_HEIGHT) end) end
  if view.busy then return end
  offer_floor(view)
  offer_targets(view)
end

return room
