-- A place in one line of a Yarn file. Nothing in the language continues past the end of a line.
local lpeg = require "lpeg"

---@class tw.yarn.Place
---@field file integer
---@field line integer
---@field column integer

---@class tw.yarn.Problem: tw.yarn.Place
---@field message string
---@field code string? none for a warning

---@class tw.yarn.Cursor
---@field text string
---@field file integer
---@field line integer
---@field at integer the next byte
---@field counted integer a byte whose column is known
---@field column integer that column
local Cursor = {}
Cursor.__index = Cursor

local P, R, S = lpeg.P, lpeg.R, lpeg.S
local byte, match, sub = string.byte, lpeg.match, string.sub

local BLANK, TAB = byte(" \t", 1, 2)

-- Most words that are tried for are not there, which their first byte shows.
local FIRST_BYTES = setmetatable({}, {
  __index = function(known, word)
    known[word] = byte(word)
    return known[word]
  end,
})

---@param first integer
---@param last integer
---@return any pattern of the characters from one to the other, whose UTF-8 must differ only in its last byte
local function between(first, last)
  local low, high = utf8.char(first), utf8.char(last)
  return low:sub(1, -2) * R(low:sub(-1) .. high:sub(-1))
end

local white = S " \t\v\f" + between(0x2000, 0x200A) + between(0x2028, 0x2029)
for _, code in ipairs { 0x85, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000 } do
  white = white + utf8.char(code)
end

-- What a word processor puts for a quote, a dash or a space would otherwise pass unseen as part of a name.
local punctuation = between(0x2010, 0x2027) + between(0x3001, 0x3003) + "«" + "»" + "¡" + "¿"
local letter = R("az", "AZ", "\128\255") - white - punctuation + "_"
local TRIMMED_END = lpeg.C((white ^ 0 * (1 - white) ^ 1) ^ 0)

Cursor.WHITE = white
Cursor.SPACE = S " \t" ^ 0
Cursor.NAME = letter * (letter + R "09") ^ 0
Cursor.KEYWORD = lpeg.C(R "az" ^ 1) * #(S " \t>" + P(-1))

local CAPTURED_NAME = lpeg.C(Cursor.NAME)

---@param text string
---@param file integer
---@param line integer
---@return tw.yarn.Cursor
function Cursor.new(text, file, line)
  return setmetatable({ text = text, file = file, line = line, at = 1, counted = 1, column = 1 }, Cursor)
end

---@param length integer
---@return tw.yarn.Cursor copy for which the line ends after that many more bytes
function Cursor:cut(length)
  local copy = self:place(Cursor.new(self.text:sub(1, self.at + length - 1), self.file, self.line))
  copy.at, copy.counted = self.at, self.at
  return copy
end

---@param text string
---@return string text without any of Unicode's white space at its end
function Cursor.trim_end(text) return TRIMMED_END:match(text) end

---@param text string
---@param first integer
---@param last integer
---@return integer count of the characters that begin in those bytes
local function characters_in(text, first, last)
  return last <= #text and utf8.len(text, first, last) or select(2, text:sub(first, last):gsub("[^\128-\191]", ""))
end

---@param fields table? to put the place in
---@return table
function Cursor:place(fields)
  if self.at < self.counted then
    self.counted, self.column = 1, 1
  end
  if self.at > self.counted then
    self.column, self.counted = self.column + characters_in(self.text, self.counted, self.at - 1), self.at
  end
  if not fields then return { file = self.file, line = self.line, column = self.column } end
  fields.file, fields.line, fields.column = self.file, self.line, self.column
  return fields
end

---@param place tw.yarn.Place
---@param code string?
---@param message string
---@param ... any
---@return tw.yarn.Problem
function Cursor.problem(place, code, message, ...)
  return { file = place.file, line = place.line, column = place.column, code = code, message = message:format(...) }
end

---@param message string
---@param ... any
---@return any nothing it always raises
function Cursor:fail(message, ...) error(Cursor.problem(self:place(), "InvalidDefinition", message, ...), 0) end

---@return tw.yarn.Cursor
function Cursor:skip_space()
  local first = byte(self.text, self.at)
  if first == BLANK or first == TAB then self.at = match(Cursor.SPACE, self.text, self.at) end
  return self
end

---@param word string
---@return boolean
function Cursor:sees(word) return sub(self.text, self.at, self.at + #word - 1) == word end

---Passes spaces and then `word`, if that is next.
---@param word string
---@return boolean
function Cursor:take(word)
  local first = byte(self.text, self.at)
  if first == BLANK or first == TAB then first = byte(self.text, self:skip_space().at) end
  if first ~= FIRST_BYTES[word] or not self:sees(word) then return false end
  self.at = self.at + #word
  return true
end

---@param pattern any an LPeg pattern whose one capture is all that it matches
---@return string?
function Cursor:match(pattern)
  local found = match(pattern, self.text, self.at)
  if found then self.at = self.at + #found end
  return found
end

---@return string?
function Cursor:name() return self:skip_space():match(CAPTURED_NAME) end

---Like `take`, for a word that must not be the start of a longer name.
---@param word string
---@return boolean
function Cursor:take_word(word)
  local start = self:skip_space().at
  if self:name() == word then return true end
  self.at = start
  return false
end

---Whether only spaces and a comment are left.
---@return boolean
function Cursor:is_spent() return self:skip_space().at > #self.text or self:sees "//" end

---@param wanted string
---@return any nothing it always raises
function Cursor:expected(wanted)
  local found = self.text:match("^[^ \t]+", self:skip_space().at)
  return self:fail("expected %s, %s", wanted, found and string.format('found "%s"', found) or "but the line ends")
end

---@param word string
function Cursor:expect(word)
  if not self:take(word) then self:expected('"' .. word .. '"') end
end

return Cursor
