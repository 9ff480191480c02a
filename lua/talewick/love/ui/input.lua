-- Turns the mouse, a finger and the keys into clicks on a screen's regions.

---@class tw.love.Input
---@field private screen tw.love.Screen
---@field private held number? for how many seconds a finger has been down
local Input = {}
Input.__index = Input

-- A finger that stays down for this long does what the right button does.
local LONG_PRESS_SECONDS = 0.5
-- The regions that a key stands for, in the order that they are looked for.
local ONWARD = { "line", "go on", "pick up", "resume", "continue", "new game" }
local SHORTCUTS = { pageup = { "scroll up" }, pagedown = { "scroll down" }, space = ONWARD, ["return"] = ONWARD }

---@param screen tw.love.Screen
---@return tw.love.Input
function Input.new(screen) return setmetatable({ screen = screen }, Input) end

---@param seconds number
function Input:update(seconds) self.held = self.held and self.held + seconds end

---@param x number in the window
---@param y number
function Input:move(x, y) self.screen.regions:point(self.screen:from_window(x, y)) end

---A finger acts when it is lifted, so that it can first slide about and read the sentence line.
---@param x number
---@param y number
---@param button integer
---@param is_touch boolean?
---@return boolean is_taken
function Input:press(x, y, button, is_touch)
  local regions = self.screen.regions
  self:move(x, y)
  self.held = is_touch and 0 or nil
  local region = regions:at(regions.x, regions.y)
  if is_touch or button > 2 then return region ~= nil end
  return regions:activate(region, button == 2)
end

---@param x number
---@param y number
---@return boolean is_taken
function Input:release(x, y)
  local regions, held = self.screen.regions, self.held
  if not held then return false end
  local region = regions:at(self.screen:from_window(x, y))
  self.held = nil
  self:move(x, y)
  local is_taken = regions:activate(region, region and region.right_click and held >= LONG_PRESS_SECONDS)
  regions:point()
  return is_taken
end

---@param ids string[]
---@return boolean is_taken by the first of them that is on show
function Input:click(ids)
  for _, id in ipairs(ids) do
    local region = self.screen.regions:find(id)
    if region then return self.screen.regions:activate(region) end
  end
  return false
end

---@param up number
---@return boolean is_taken
function Input:wheel(up) return up ~= 0 and self:click { up > 0 and "scroll up" or "scroll down" } end

---@param key string
---@return boolean is_taken
function Input:key(key)
  local regions, digit = self.screen.regions, key:match "^k?p?(%d)$"
  local focused = regions:find(regions.focus)
  key = key == "kpenter" and "return" or key
  if key == "tab" then regions:cycle(love.keyboard.isDown("lshift", "rshift") and -1 or 1) end
  if key == "tab" or regions:steer(key) then return true end
  if digit then return self:click { "option " .. digit } end
  if key == "backspace" then return regions:activate(focused, true) end
  if (key == "return" or key == "space") and focused and focused.click and not regions:find "line" then
    return regions:activate(focused)
  end
  return self:click(SHORTCUTS[key] or {})
end

return Input
