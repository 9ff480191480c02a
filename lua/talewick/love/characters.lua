-- Splits text into what a reader sees as characters (Unicode's grapheme clusters), with the engine's own utf8proc.
local ffi = require "ffi"
local library = require "talewick.love.library"
local utf8 = require "utf8"

ffi.cdef "bool utf8proc_grapheme_break_stateful(int32_t before, int32_t after, int32_t *state);"

---@type any
local unicode

---Asking for the loaded engine by name reaches the libraries that it was linked with, wherever they are.
---@return any
local function open_unicode()
  local _, err = library()
  if err then error(tostring(err), 0) end
  return ffi.load "talewick"
end

---@param text string
---@return string[] characters each with its accents, modifiers and whatever is joined to it
return function(text)
  if type(text) ~= "string" then error("the text must be a string, not a " .. type(text), 2) end
  local length, fault = utf8.len(text)
  if not length then error("the text is not UTF-8, at byte " .. fault, 2) end
  unicode = unicode or open_unicode()
  local characters, start, state, before = {}, 1, ffi.new "int32_t[1]", nil
  for position, code in utf8.codes(text) do
    if before and unicode.utf8proc_grapheme_break_stateful(before, code, state) then
      characters[#characters + 1], start = text:sub(start, position - 1), position
    end
    before = code
  end
  if before then characters[#characters + 1] = text:sub(start) end
  return characters
end
