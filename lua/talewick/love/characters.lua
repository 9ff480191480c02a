-- Splits text into what a reader sees as characters, which are Unicode's grapheme clusters.
local library = require "talewick.love.library"
local utf8 = require "utf8"

---@param text string
---@return string[] characters each with its accents, modifiers and whatever is joined to it
return function(text)
  if type(text) ~= "string" then error("the text must be a string, not a " .. type(text), 2) end
  local length, fault = utf8.len(text)
  if not length then error("the text is not UTF-8, at byte " .. fault, 2) end
  local tw, err = library()
  if not tw then error(tostring(err), 0) end
  return tw.characters(text)
end
