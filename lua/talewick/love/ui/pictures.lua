-- Loads pictures by name, and draws them, or a labelled placeholder for one that is missing.
local colors = require "talewick.love.ui.colors"
local decoding = require "talewick.love.decoding"
local paint = require "talewick.love.ui.paint"
local pairs = require "talewick.love.pairs"

---@class tw.love.Picture
---@field image love.Image
---@field width integer in pixels
---@field height integer
---@field solid tw.love.Box the bounds of its opaque pixels, in fractions of its size

---@class tw.love.Pictures
---@field private assets tw.love.Assets
---@field private screen tw.love.Screen
---@field private warn fun(problem: { message: string, file: string? })
---@field private known table<string, { picture: tw.love.Picture?, stamp: string, is_used: boolean }>
local Pictures = {}
Pictures.__index = Pictures

-- The opaque part is found on a grid of at most this many pixels a side, which is exact enough to click.
local SAMPLES = 48
local PLACEHOLDER = { 0.62, 0.5, 0.78, 1 }

---@param assets tw.love.Assets
---@param screen tw.love.Screen
---@param warn fun(problem: { message: string, file: string? })
---@return tw.love.Pictures
function Pictures.new(assets, screen, warn)
  return setmetatable({ assets = assets, screen = screen, warn = warn, known = {} }, Pictures)
end

---@param pixels love.ImageData
---@return tw.love.Box
local function solid_part(pixels)
  local width, height = pixels:getDimensions()
  local across, down = math.ceil(width / SAMPLES), math.ceil(height / SAMPLES)
  local left, top, right, bottom = width, height, 0, 0
  for y = 0, height - 1, down do
    for x = 0, width - 1, across do
      if select(4, pixels:getPixel(x, y)) > 0.5 then
        left, top = math.min(left, x), math.min(top, y)
        right, bottom = math.max(right, math.min(x + across, width)), math.min(y + down, height)
      end
    end
  end
  if right == 0 then return { 0, 0, 1, 1 } end
  return { left / width, top / height, (right - left) / width, (bottom - top) / height }
end

---@param path string
---@param is_smooth boolean
---@return tw.love.Picture
local function load(path, is_smooth)
  local pixels = love.image.newImageData(path)
  -- WebGL 1 has mipmaps only for sizes that are powers of two.
  local image = love.graphics.newImage(pixels, { mipmaps = is_smooth and love.graphics.getSupported().fullnpot })
  local picture = { image = image, width = pixels:getWidth(), height = pixels:getHeight(), solid = solid_part(pixels) }
  image:setFilter(is_smooth and "linear" or "nearest")
  pixels:release()
  return picture
end

---@param path string?
---@return string stamp which differs once the file does
local function stamp_of(path)
  local info = path and love.filesystem.getInfo(path)
  return info and table.concat({ path, tostring(info.size), tostring(info.modtime) }, " ") or ""
end

---@private
---@param path string
---@return tw.love.Picture?
function Pictures:open(path)
  local picture, cause = decoding(load, path, self.screen.theme.is_smooth)
  if not picture then self.warn { file = path, message = "this picture cannot be shown: " .. cause } end
  return picture
end

---@param name any
---@return tw.love.Picture?
function Pictures:get(name)
  if type(name) ~= "string" then return nil end
  local entry = self.known[name]
  if not entry then
    local path = self.assets:find("picture", name)
    entry = { picture = path and self:open(path), stamp = stamp_of(path), is_used = true }
    self.known[name] = entry
  end
  entry.is_used = true
  return entry.picture
end

---Frees what has not been drawn since the last call, so that a long game does not keep every room.
function Pictures:sweep()
  for name, entry in pairs(self.known) do
    if not entry.is_used and entry.picture then
      entry.picture.image:release()
      self.known[name] = nil
    end
    entry.is_used = false
  end
end

function Pictures:forget_changed()
  for name, entry in pairs(self.known) do
    if stamp_of(self.assets:find("picture", name)) ~= entry.stamp then self.known[name] = nil end
  end
end

---@param label string
---@param box tw.love.Box
---@param color tw.love.Color?
---@param opacity number?
function Pictures:placeholder(label, box, color, opacity)
  color = colors.faded(color or PLACEHOLDER, opacity or 1)
  paint.plate(box, colors.faded(colors.between(color, colors.BLACK, 0.55), 0.85 * color[4]), color)
  local width = math.max(box[3] - 2, math.min(self.screen:measure(label, 6, 90), 90))
  local style = { size = 9, color = colors.faded(colors.WHITE, color[4]) }
  self.screen:text(label, { box[1] + (box[3] - width) / 2, box[2], width, box[4] }, style)
end

---Draws a picture as large as fits in a box, keeping its shape.
---@param name any
---@param box tw.love.Box
---@param choose (fun(across: number, down: number): number)? `math.max` to cover the box instead
---@return tw.love.Box drawn
function Pictures:fit(name, box, choose)
  local picture = self:get(name)
  if not picture then
    self:placeholder(tostring(name), box)
    return box
  end
  local scale = (choose or math.min)(box[3] / picture.width, box[4] / picture.height)
  local width, height = picture.width * scale, picture.height * scale
  local x, y = box[1] + (box[3] - width) / 2, box[2] + (box[4] - height) / 2
  love.graphics.setColor(colors.WHITE)
  love.graphics.draw(picture.image, x, y, 0, scale)
  return { x, y, width, height }
end

---Covers a box with a backdrop. With none, it is a plain wall and floor, which bear the name of one that is missing.
---@param name any
---@param box tw.love.Box
function Pictures:backdrop(name, box)
  if self:get(name) then
    self:fit(name, box, math.max)
    return
  end
  local theme = self.screen.colors
  paint.box(theme.button, box)
  paint.box(colors.between(theme.button, theme.panel, 0.5), { box[1], box[2] + box[4] * 0.7, box[3], box[4] * 0.3 })
  if name ~= nil then
    self:placeholder(tostring(name), { box[1] + math.min(box[3], 640) / 2 - 90, box[2] + 8, 180, 20 })
  end
end

return Pictures
