-- The fonts and colours of the player and of the dialogue box.
local colors = require "talewick.love.ui.colors"
local decoding = require "talewick.love.decoding"
local given = require "talewick.love.ui.given"
local pairs = require "talewick.love.pairs"

---@alias tw.love.Face "font"|"bold_font"|"italic_font"|"title_font"

---@class tw.love.Theme
---@field colors table<string, tw.love.Color>
---@field density number the pixels of a picture that make one unit, where the layout gives no size
---@field is_smooth boolean
---@field private files table<tw.love.Face, string>
---@field private fonts table<string, love.Font>
local Theme = {}
Theme.__index = Theme

local COLORS = {
  background = "#070b14",
  panel = "#121a2b",
  button = "#223050",
  edge = "#3a4d78",
  text = "#f6eedb",
  muted = "#8c9bbd",
  accent = "#f5c451",
  paper = "#f6eedb",
  ink = "#1d2538",
  good = "#9fe0a5",
  bad = "#ffa799",
}
local FACES = { "font", "bold_font", "italic_font", "title_font" }

---@param fields table
---@param assets tw.love.Assets
---@param warn fun(problem: { message: string })
---@return table<tw.love.Face, string>
local function font_files(fields, assets, warn)
  local found = {}
  for _, face in ipairs(FACES) do
    local path = assets:find("font", fields[face])
    if path and decoding(love.graphics.newFont, path, 12) then
      found[face] = path
    elseif fields[face] ~= nil then
      warn { message = ('the font "%s" %s'):format(tostring(fields[face]), path and "is unreadable" or "is missing") }
    end
  end
  return found
end

---@param written table<string, tw.love.Color>
---@return table<string, tw.love.Color> colors in which those that were left out suit the panel and the text
local function completed(written)
  local all = {}
  for name, default in pairs(COLORS) do
    all[name] = colors.parse(default)
  end
  if written.panel or written.text then
    local is_light = written.panel and colors.is_light(written.panel)
      or not written.panel and not colors.is_light(written.text)
    local panel, text =
      written.panel or is_light and all.paper or all.panel, written.text or is_light and all.ink or all.text
    all.panel, all.text, all.background = panel, text, colors.between(panel, colors.BLACK, is_light and 0.1 or 0.5)
    for name, share in pairs { button = 0.1, edge = 0.28, muted = 0.62 } do
      all[name] = colors.between(panel, text, share)
    end
    for _, name in ipairs(is_light and { "accent", "good", "bad" } or {}) do
      all[name] = colors.between(all[name], colors.BLACK, 0.5)
    end
  end
  return given.merged(all, written)
end

---@param of_game any the definition's `theme`
---@param of_host table? which wins
---@param assets tw.love.Assets
---@param warn fun(problem: { message: string })
---@return tw.love.Theme
function Theme.new(of_game, of_host, assets, warn)
  local fields, parsed = given.merged(of_game, of_host), {}
  for name, text in pairs(given.merged(given.table(of_game, "colors"), given.table(of_host, "colors"))) do
    local color = COLORS[name] and colors.parse(text)
    if not color then warn { message = ('the theme has no use for "%s: %s"'):format(name, tostring(text)) } end
    parsed[name] = color
  end
  return setmetatable({
    colors = completed(parsed),
    density = math.max(given.number(fields.density, 1), 0.01),
    is_smooth = fields.smooth ~= false,
    files = font_files(fields, assets, warn),
    fonts = {},
  }, Theme)
end

---@param face tw.love.Face
---@return boolean
function Theme:has_face(face) return self.files[face] ~= nil end

---@param pixels number
---@param face tw.love.Face?
---@return love.Font
function Theme:font(pixels, face)
  local file, size = self.files[face or "font"] or self.files.font, math.max(1, math.floor(pixels + 0.5))
  local key = size .. (file or "")
  if not self.fonts[key] then
    local hinting = self.is_smooth and "light" or "mono"
    self.fonts[key] = file and love.graphics.newFont(file, size, hinting) or love.graphics.newFont(size, "light")
  end
  return self.fonts[key]
end

---Fonts are made at the window's own size, to stay sharp, so those of another size are of no more use.
function Theme:forget_fonts() self.fonts = {} end

return Theme
