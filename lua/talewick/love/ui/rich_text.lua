-- Lays out and draws a text with its markup. The words keep their places while they are revealed.
local Screen = require "talewick.love.ui.screen"
local characters = require "talewick.love.characters"
local colors = require "talewick.love.ui.colors"
local given = require "talewick.love.ui.given"

---@class tw.love.Piece a run of one style that is never broken, in pixels
---@field text string
---@field first integer its first byte in the whole text
---@field marks table<string, any>
---@field font love.Font
---@field x number
---@field y number

---@class tw.love.RichText
---@field width number in units
---@field height number
---@field size number
---@field private screen tw.love.Screen
---@field private pieces tw.love.Piece[]
local RichText = {}
RichText.__index = RichText

local SYNONYMS = { bold = "b", strong = "b", italic = "i", em = "i", colour = "color" }
local SMALLEST_TEXT = 6

---@param markup table[]
---@param byte integer
---@return table<string, any> marks the value of each range that covers that byte
---@return integer last byte that has the same marks
local function marks_at(markup, byte)
  local marks, last = {}, math.huge
  for _, range in ipairs(markup) do
    if range.first <= byte and byte <= range.last then
      marks[SYNONYMS[range.name] or range.name] = given.table(range.properties)[range.name] or true
      last = math.min(last, range.last)
    elseif range.first > byte then
      last = math.min(last, range.first - 1)
    end
  end
  return marks, last
end

---@param marks table<string, any>
---@return tw.love.Face
local function face_of(marks) return marks.b and "bold_font" or marks.i and "italic_font" or "font" end

---@param text string
---@return { text: string, first: integer }[] words each with the spaces after it; a line break is a word of its own
local function words_of(text)
  local words, first = {}, 1
  while first <= #text do
    local word = text:match("^\n", first) or text:match("^[^ \n]* *", first)
    -- French sets a space before these signs and after an opening guillemet, and a row must not end there.
    local previous = words[#words]
    local is_tied = previous and (word:find "^[!?:;]" or word:find "^»" or previous.text:find "« $")
    if is_tied and previous.text ~= "\n" and word ~= "\n" then
      previous.text = previous.text .. word
    else
      words[#words + 1] = { text = word, first = first }
    end
    first = first + #word
  end
  return words
end

---Cuts a word where its style changes, and into characters if they move or if it is too long for any row.
---@param screen tw.love.Screen
---@param word { text: string, first: integer }
---@param markup table[]
---@param size number
---@param is_too_long boolean
---@return tw.love.Piece[]
local function pieces_of(screen, word, markup, size, is_too_long)
  local pieces, first = {}, word.first
  while first < word.first + #word.text do
    local marks, last = marks_at(markup, first)
    local run = word.text:sub(first - word.first + 1, math.min(last - word.first + 1, #word.text))
    for _, text in ipairs((is_too_long or marks.wave or marks.shake) and characters(run) or { run }) do
      pieces[#pieces + 1] = { text = text, first = first, marks = marks, font = screen:font(size, face_of(marks)) }
      first = first + #text
    end
  end
  return pieces
end

---@param pieces tw.love.Piece[]
---@return number pixels without the spaces at their end
local function width_of(pieces)
  local width = 0
  for index, piece in ipairs(pieces) do
    local text = index < #pieces and piece.text or piece.text:gsub(" +$", "")
    width = width + piece.font:getWidth(Screen.printable(text))
  end
  return width
end

---@param screen tw.love.Screen
---@param source { text: string, markup: table[]? }
---@param size number
---@param limit number the width at which it wraps
---@return tw.love.RichText
local function lay_out(screen, source, size, limit)
  local font, most, markup = screen:font(size), limit * screen.scale, source.markup or {}
  local placed, x, y, widest = {}, 0, 0, 0
  local function place(pieces)
    local width = width_of(pieces)
    if x > 0 and x + width > most then
      x, y = 0, y + font:getHeight()
    end
    widest = math.max(widest, x + width)
    for _, piece in ipairs(pieces) do
      placed[#placed + 1], piece.x, piece.y = piece, x, y
      x = x + piece.font:getWidth(Screen.printable(piece.text))
    end
  end
  for _, word in ipairs(words_of(source.text)) do
    if word.text == "\n" then
      x, y = 0, y + font:getHeight()
    elseif font:getWidth(word.text) <= most then
      place(pieces_of(screen, word, markup, size, false))
    else
      for _, piece in ipairs(pieces_of(screen, word, markup, size, true)) do
        place { piece }
      end
    end
  end
  local width, height = widest / screen.scale, (y + font:getHeight()) / screen.scale
  return setmetatable({ screen = screen, pieces = placed, size = size, width = width, height = height }, RichText)
end

---@type table<table, table<string, tw.love.RichText>>
local laid_out = setmetatable({}, { __mode = "k" })

---@param screen tw.love.Screen
---@param source { text: string, markup: table[]? } such as a line or an option
---@param size number
---@param width number
---@param height number? which the text is made small enough to fit
---@return tw.love.RichText
function RichText.of(screen, source, size, width, height)
  local key, known =
    table.concat({ size, width, tostring(screen:font(size)), screen.scale }, " "), laid_out[source] or {}
  known[key], laid_out[source] = known[key] or lay_out(screen, source, size, width), known
  if known[key].height <= (height or math.huge) or size <= SMALLEST_TEXT then return known[key] end
  return RichText.of(screen, source, size - 1, width, height)
end

---@param piece tw.love.Piece
---@param clock number
---@return number across in heights of a row
---@return number down
local function motion_of(piece, clock)
  if piece.marks.wave then return 0, math.sin(clock * 7 - piece.first * 0.6) * 0.12 end
  if not piece.marks.shake then return 0, 0 end
  return math.sin(clock * 53 + piece.first * 7) * 0.05, math.cos(clock * 47 + piece.first * 3) * 0.05
end

---A theme with no bold or italic font gets them by doubling and slanting.
---@param piece tw.love.Piece
---@param text string
---@param theme tw.love.Theme
---@param clock number
local function draw_piece(piece, text, theme, clock)
  local marks, height = piece.marks, piece.font:getHeight()
  local across, down = motion_of(piece, clock)
  local slant = marks.i and (marks.b or not theme:has_face "italic_font") and -0.2 or 0
  local x, y, stroke = piece.x + across * height - slant * height * 0.7, piece.y + down * height, math.ceil(height / 24)
  for shift = 0, marks.b and not theme:has_face "bold_font" and stroke or 0 do
    love.graphics.print(text, piece.font, x + shift, y, 0, 1, 1, 0, 0, slant, 0)
  end
  if not marks.u and not marks.s then return end
  love.graphics.rectangle("fill", piece.x, y + height * (marks.u and 0.9 or 0.55), piece.font:getWidth(text), stroke)
end

---@param x number
---@param y number
---@param color tw.love.Color
---@param clock number which moves what waves or shakes
---@param bytes integer? how much of it is revealed
function RichText:draw(x, y, color, clock, bytes)
  local scale = self.screen.scale
  love.graphics.push()
  love.graphics.scale(1 / scale)
  love.graphics.translate(math.floor(x * scale + 0.5), math.floor(y * scale + 0.5))
  for _, piece in ipairs(self.pieces) do
    if bytes and piece.first > bytes then break end
    love.graphics.setColor(colors.parse(piece.marks.color) or color)
    local shown = piece.text:sub(1, bytes and bytes - piece.first + 1 or -1)
    draw_piece(piece, Screen.printable(shown), self.screen.theme, clock)
  end
  love.graphics.pop()
end

return RichText
