-- Colours, as content writes them and as LÖVE takes them.

---@alias tw.love.Color number[] red, green, blue and opacity, from 0 to 1

local colors = {}

local NAMED = {
  black = "#000000",
  blue = "#4a90e2",
  cyan = "#2bb8c9",
  gray = "#8a8f98",
  green = "#3fae5a",
  grey = "#8a8f98",
  magenta = "#d052b5",
  orange = "#ec8a2e",
  pink = "#ef7fa8",
  purple = "#9a67d8",
  red = "#e0483c",
  white = "#ffffff",
  yellow = "#e3b920",
}

---@param text any "#rgb", "#rrggbb", "#rrggbbaa", or a plain name such as "red"
---@return tw.love.Color?
function colors.parse(text)
  local digits = type(text) == "string" and (NAMED[text] or text):match "^#(%x+)$" or ""
  if #digits == 3 then digits = digits:gsub(".", "%0%0") end
  if #digits ~= 6 and #digits ~= 8 then return nil end
  local function channel(start) return (tonumber(digits:sub(start, start + 1), 16) or 255) / 255 end
  return { channel(1), channel(3), channel(5), channel(7) }
end

---@param color tw.love.Color
---@param opacity number
---@return tw.love.Color
function colors.faded(color, opacity) return { color[1], color[2], color[3], color[4] * opacity } end

---@param from tw.love.Color
---@param to tw.love.Color
---@param share number of the way
---@return tw.love.Color
function colors.between(from, to, share)
  local color = {}
  for index = 1, 4 do
    color[index] = from[index] + (to[index] - from[index]) * share
  end
  return color
end

---@param color tw.love.Color
---@return boolean
function colors.is_light(color) return 0.3 * color[1] + 0.59 * color[2] + 0.11 * color[3] > 0.55 end

colors.WHITE, colors.BLACK = { 1, 1, 1, 1 }, { 0, 0, 0, 1 }

return colors
