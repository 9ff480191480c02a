-- What can be clicked. Whatever draws a thing also says what a click on it does, so a click always goes to what the
-- player saw. Of two regions, the later is on top. The keyboard moves a focus among the same regions.
local paint = require "talewick.love.ui.paint"

---@class tw.love.Region
---@field id string
---@field box tw.love.Box
---@field holds (fun(x: number, y: number): boolean)? which points of the box are part of it
---@field click fun(x: number, y: number)?
---@field right_click function?
---@field is_ground boolean? a large area behind others, which the focus passes over
---@field target string? the thing of the game that it stands for

---@class tw.love.Regions
---@field list tw.love.Region[]
---@field x number of the pointer
---@field y number
---@field lit tw.love.Region? the one that has the focus, or else is under the pointer
---@field focus string? an id
local Regions = {}
Regions.__index = Regions

local FAR_AWAY = -1e6
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@return tw.love.Regions
function Regions.new() return setmetatable({ list = {}, x = FAR_AWAY, y = FAR_AWAY }, Regions) end

---@param x number
---@param y number
---@return tw.love.Region?
function Regions:at(x, y)
  for index = #self.list, 1, -1 do
    local region = self.list[index]
    if paint.holds(region.box, x, y) and (not region.holds or region.holds(x, y)) then return region end
  end
  return nil
end

---@param id string?
---@return tw.love.Region?
function Regions:find(id)
  for _, region in ipairs(self.list) do
    if region.id == id then return region end
  end
  return nil
end

---Nothing that was added before can be reached any more, as under a card.
function Regions:clear() self.list = {} end

function Regions:begin_frame()
  -- After a click the list is empty until it is drawn again, and what was lit stays so.
  if self.list[1] then
    self.lit = self.focus and self:find(self.focus) or not self.focus and self:at(self.x, self.y) or nil
  end
  self:clear()
end

---@param region tw.love.Region
---@return boolean is_lit
function Regions:add(region)
  self.list[#self.list + 1] = region
  return self.lit ~= nil and self.lit.id == region.id
end

---@param x number? nothing when a finger is lifted
---@param y number?
function Regions:point(x, y)
  self.x, self.y, self.focus = x or FAR_AWAY, y or FAR_AWAY, nil
end

---@param region tw.love.Region?
---@param is_right boolean?
---@return boolean is_taken
function Regions:activate(region, is_right)
  local handler = region and region[is_right and "right_click" or "click"]
  if not handler then return region ~= nil end
  -- What was drawn is now out of date, so a second click in the same frame has nothing to hit.
  self:clear()
  handler(self.x, self.y)
  return true
end

---@private
---@return tw.love.Region[] stops that the focus can have
---@return integer? current
function Regions:stops()
  local stops, current = {}, nil
  for _, region in ipairs(self.list) do
    if region.click and not region.is_ground then stops[#stops + 1] = region end
    if region.id == self.focus and stops[#stops] == region then current = #stops end
  end
  return stops, current
end

---@param step 1|-1
function Regions:cycle(step)
  local stops, current = self:stops()
  if stops[1] then self.focus = stops[((current or (step > 0 and 0 or 1)) + step - 1) % #stops + 1].id end
end

---@param from tw.love.Box
---@param to tw.love.Box
---@param direction number[]
---@return number cost of that move, in which a step aside counts for more than a step ahead
local function cost_of(from, to, direction)
  local across = to[1] + to[3] / 2 - from[1] - from[3] / 2
  local down = to[2] + to[4] / 2 - from[2] - from[4] / 2
  local ahead, aside = across * direction[1] + down * direction[2], across * direction[2] + down * direction[1]
  return ahead > 1 and ahead + 3 * math.abs(aside) or math.huge
end

---@param key string
---@return boolean is_arrow
function Regions:steer(key)
  if not DIRECTIONS[key] then return false end
  local stops, current = self:stops()
  if not current then self:cycle(1) end
  local least = math.huge
  for _, region in ipairs(current and stops or {}) do
    local cost = cost_of(stops[current].box, region.box, DIRECTIONS[key])
    if cost < least then
      least, self.focus = cost, region.id
    end
  end
  return true
end

return Regions
