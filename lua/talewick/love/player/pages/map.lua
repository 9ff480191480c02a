-- The map: the places of one region at a time, over its picture. Those with no position are listed at its side.
local given = require "talewick.love.ui.given"
local list = require "talewick.love.ui.list"
local paint = require "talewick.love.ui.paint"

local PIN_WIDTH, PIN_HEIGHT, LIST_WIDTH = 108, 22, 150

---@param player tw.love.Player
---@param place tw.Place
---@param box tw.love.Box
---@param go fun(place: string)
local function draw_place(player, place, box, go)
  player.screen:button("place " .. place.id, place.name, box, function() go(place.id) end, place.here)
  if place.news then paint.disc(player.screen.colors.bad, box[1] + box[3] - 2, box[2] + 2, 5) end
end

---Every portrait is drawn before any name, so that none hides one.
---@param player tw.love.Player
---@param places tw.Place[]
---@param chart tw.love.Box
---@param go fun(place: string)
local function draw_pins(player, places, chart, go)
  local boxes = {}
  for _, place in ipairs(places) do
    local fields = given.table(player.content.game.map, "places", place.id)
    local x, y = chart[1] + chart[3] * fields.pos[1] / 100, chart[2] + chart[4] * fields.pos[2] / 100
    local left = math.max(chart[1], math.min(x - PIN_WIDTH / 2, chart[1] + chart[3] - PIN_WIDTH))
    local top = math.min(y + 4, chart[2] + chart[4] - PIN_HEIGHT)
    if fields.portrait then player.pictures:fit(fields.portrait, { x - 15, y - 28, 30, 30 }) end
    paint.place_apart({ left, top, PIN_WIDTH, PIN_HEIGHT }, boxes, 2)
  end
  for index, place in ipairs(places) do
    draw_place(player, place, boxes[index], go)
  end
end

---@param player tw.love.Player
---@param places tw.Place[]
---@return string[] regions that have a place, with that of the player first
local function regions_of(player, places)
  local regions, is_listed, start = {}, {}, given.table(player.content.game.map).start
  for _, place in ipairs(places) do
    start = place.here and (place.region or "") or start
  end
  for _, place in ipairs(places) do
    local region = place.region or ""
    if not is_listed[region] then table.insert(regions, region == start and 1 or #regions + 1, region) end
    is_listed[region] = true
  end
  return regions
end

---@param player tw.love.Player
---@param places tw.Place[]
---@param region string?
---@return tw.Place[] pinned
---@return tw.Place[] listed
local function sort_places(player, places, region)
  local map, pinned, listed = given.table(player.content.game.map), {}, {}
  for _, place in ipairs(places) do
    local has_pin = given.table(map.regions, region).image and given.numbers(given.table(map.places, place.id).pos, 2)
    if (place.region or "") == region then table.insert(has_pin and pinned or listed, place) end
  end
  return pinned, listed
end

---@param player tw.love.Player
---@param map { places: tw.Place[], go: fun(place: string), close: function }
return function(player, map)
  local screen, regions = player.screen, regions_of(player, map.places)
  local turns, all = screen.scrolled.region or 0, given.table(player.content.game.map, "regions")
  local region, following = regions[turns % math.max(#regions, 1) + 1], regions[(turns + 1) % math.max(#regions, 1) + 1]
  local pinned, listed = sort_places(player, map.places, region)
  local chart_width, title = pinned[1] and 420 or 0, regions[2] and given.text(given.table(all, region).name)
  local list_width = not pinned[1] and 260 or listed[1] and LIST_WIDTH or 0
  local card = screen:card(title or player:word "map", chart_width + list_width, pinned[1] and 250 or #listed * 28)
  if pinned[1] then
    draw_pins(
      player,
      pinned,
      player.pictures:fit(all[region].image, { card[1], card[2], chart_width, card[4] }),
      map.go
    )
  end
  local function draw(index, row) draw_place(player, listed[index], paint.inset(row, 2), map.go) end
  local box = { card[1] + chart_width, card[2], list_width, card[4] }
  list(screen, { id = "places", box = box, count = #listed, height = 28, draw = draw })
  local label = (given.text(given.table(all, following).name) or following or "") .. " »"
  local turn = { id = "region", label = label, click = function() screen.scrolled.region = turns + 1 end }
  screen:footer(card, { { id = "close", label = player:word "close", click = map.close }, regions[2] and turn or nil })
end
