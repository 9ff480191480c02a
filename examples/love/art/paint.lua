-- Simple shapes, in colours written "#rrggbb" or "#rrggbbaa".
local graphics = love.graphics

local paint = {}
local parsed, opacity, is_grey = {}, 1, false
local square, disc

---@param color string
---@return number[]
local function parse(color)
  if not parsed[color] then
    local function channel(start) return (tonumber(color:sub(start, start + 1), 16) or 255) / 255 end
    parsed[color] = { channel(2), channel(4), channel(6), channel(8) }
  end
  return parsed[color]
end

---@param color string
---@return number[] rgba under the fade and the greying in force
function paint.rgba(color)
  local red, green, blue, alpha = unpack(parse(color))
  if not is_grey then return { red, green, blue, alpha * opacity } end
  local grey = 0.17 + (red + green + blue) * 0.1
  return { grey, grey + 0.01, grey + 0.04, alpha * opacity }
end

---@param color string
function paint.color(color) graphics.setColor(paint.rgba(color)) end

---@param color string
---@param factor number below 1 to darken
---@return string
function paint.shade(color, factor)
  local red, green, blue = unpack(parse(color))
  local function byte(channel) return math.min(255, math.floor(channel * factor * 255)) end
  return ("#%02x%02x%02x"):format(byte(red), byte(green), byte(blue))
end

---@param share number from 0 to 1
---@param draw function
function paint.faded(share, draw)
  local before = opacity
  opacity = opacity * share
  draw()
  opacity = before
end

---@param draw function
function paint.greyed(draw)
  is_grey = true
  draw()
  is_grey = false
end

---Draws with the origin moved to x, y.
---@param scale number
---@param draw fun(): any
---@param angle number? in radians
---@return any result of `draw`
function paint.at(x, y, scale, draw, angle)
  graphics.push()
  graphics.translate(x, y)
  graphics.rotate(angle or 0)
  graphics.scale(scale)
  local result = draw()
  graphics.pop()
  return result
end

---@param color string
---@param radius number? of the corners
function paint.box(color, x, y, width, height, radius)
  paint.color(color)
  graphics.rectangle("fill", x, y, width, height, radius or 0, radius or 0, radius and 24)
end

---@param color string
---@param across number the radius
---@param down number? the other radius
function paint.oval(color, x, y, across, down)
  paint.color(color)
  graphics.ellipse("fill", x, y, across, down or across, across > 12 and 48 or 20)
end

---@param color string
---@param ... number the corners of a polygon, which may be concave
function paint.shape(color, ...)
  paint.color(color)
  if love.math.isConvex(...) then return graphics.polygon("fill", ...) end
  for _, triangle in ipairs(love.math.triangulate(...)) do
    graphics.polygon("fill", triangle)
  end
end

---@param color string
---@param width number
---@param ... number points
function paint.line(color, width, ...)
  paint.color(color)
  graphics.setLineWidth(width)
  graphics.line(...)
end

---A line with round ends.
---@param color string
---@param width number
function paint.limb(color, width, from_x, from_y, to_x, to_y)
  paint.line(color, width, from_x, from_y, to_x, to_y)
  paint.oval(color, from_x, from_y, width / 2)
  paint.oval(color, to_x, to_y, width / 2)
end

---@param color string
---@param width number
---@param first number the angle, clockwise from the right; with `last` left out, a whole ring
function paint.arc(color, width, x, y, radius, first, last)
  paint.color(color)
  graphics.setLineWidth(width)
  if not last then return graphics.circle("line", x, y, radius, 32) end
  graphics.arc("line", "open", x, y, radius, first, last, 16)
end

---@param color string
function paint.dome(color, x, y, radius)
  paint.color(color)
  graphics.arc("fill", x, y, radius, math.pi, 2 * math.pi, 20)
end

---@param color string
function paint.star(color, x, y, radius)
  local waist = radius / 4
  paint.color(color)
  graphics.polygon("fill", x, y - radius, x + waist, y, x, y + radius, x - waist, y)
  graphics.polygon("fill", x - radius, y, x, y - waist, x + radius, y, x, y + waist)
end

---@param color string
function paint.tick(color, x, y) paint.line(color, 2, x - 4, y, x - 1, y + 3, x + 4, y - 4) end

---@param corners { [1]: number, [2]: number, [3]: string }[] four of them, each with its colour
function paint.blend(corners)
  square = square or graphics.newMesh(4, "fan", "stream")
  for index, corner in ipairs(corners) do
    square:setVertex(index, corner[1], corner[2], 0, 0, unpack(paint.rgba(corner[3])))
  end
  graphics.setColor(1, 1, 1)
  graphics.draw(square)
end

---@param top string
---@param bottom string
function paint.gradient(top, bottom, x, y, width, height)
  paint.blend { { x, y, top }, { x + width, y, top }, { x + width, y + height, bottom }, { x, y + height, bottom } }
end

---@return love.Image disc white, and fading to nothing at its edge
local function make_disc()
  local pixels = love.image.newImageData(128, 128)
  pixels:mapPixel(function(x, y) return 1, 1, 1, math.max(0, 1 - ((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 63 ^ 2) ^ 3 end)
  return graphics.newImage(pixels)
end

---A soft patch, as of fog.
---@param color string
function paint.haze(color, x, y, across, down)
  disc = disc or make_disc()
  paint.color(color)
  graphics.draw(disc, x, y, 0, across / 64, down / 64, 64, 64)
end

---Light, added to what is there.
---@param color string
---@param strength number from 0 to 1
function paint.glow(color, x, y, radius, strength)
  graphics.setBlendMode "add"
  paint.faded(strength, function() paint.haze(color, x, y, radius, radius) end)
  graphics.setBlendMode "alpha"
end

---Darkens the edges of a picture.
function paint.vignette(width, height)
  local dark, clear = "#070b1460", "#070b1400"
  paint.gradient(dark, clear, 0, 0, width, 60)
  paint.gradient(clear, dark, 0, height - 50, width, 50)
  paint.blend { { 0, 0, dark }, { 60, 0, clear }, { 60, height, clear }, { 0, height, dark } }
  paint.blend { { width, 0, dark }, { width - 60, 0, clear }, { width - 60, height, clear }, { width, height, dark } }
end

---@param index number
---@return number scattered from 0 to 1, and always the same for one index
function paint.scatter(index) return math.sin(index * 127.1) * 43758.5453 % 1 end

return paint
