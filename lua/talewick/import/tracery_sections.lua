-- Divides Tracery text into plain text, tags and actions, where tracery-grammar 2.8.4 divides it.
local sections = {}

---@class tw.import.Section
---@field kind "text"|"tag"|"action"
---@field raw string what is inside it, with the backslashes that Tracery leaves there
---@field offset integer where `raw` begins
---@field lost_backslash integer? the offset of an escaped backslash that is no longer escaped in `raw`

---@class tw.import.Stray a character that has nothing to pair with
---@field character string
---@field offset integer

---Tracery drops the backslash of each escape in a section, except the last.
---@param kind string
---@param text string
---@param first integer
---@param last integer
---@return tw.import.Section
local function cut(kind, text, first, last)
  local section = { kind = kind, raw = text:sub(first, last), offset = first }
  if not section.raw:find("\\", 1, true) then return section end
  local _, count = section.raw:gsub("\\.", "")
  section.raw = section.raw:gsub("()\\(.)", function(offset, character)
    if character == "\\" then section.lost_backslash = section.lost_backslash or first + offset - 1 end
    return character
  end, math.max(count - 1, 0))
  return section
end

---Whatever is left open at the end is text, without the character that opened it. After a "]" that closes nothing,
---a "#" is text too.
---@param text string
---@return tw.import.Section[]
---@return tw.import.Stray? stray
function sections.split(text)
  local found, start, depth, in_tag, stray = {}, 1, 0, false, nil
  local function finish(kind, offset)
    if kind ~= "text" or start < offset then found[#found + 1] = cut(kind, text, start, offset - 1) end
    start = offset + 1
  end
  local offset, _, character = text:find "([%[%]#\\])"
  while offset do
    if character == "\\" then
      if offset == #text then return found, { character = character, offset = offset } end
      offset = offset + 1
    elseif character == "[" then
      if depth == 0 and not in_tag then finish("text", offset) end
      depth = depth + 1
    elseif character == "]" then
      depth = depth - 1
      if depth == 0 and not in_tag then finish("action", offset) end
      if depth < 0 then stray = stray or { character = character, offset = offset } end
    elseif depth == 0 then
      finish(in_tag and "tag" or "text", offset)
      in_tag = not in_tag
    end
    offset, _, character = text:find("([%[%]#\\])", offset + 1)
  end
  if in_tag or depth > 0 then stray = stray or { character = in_tag and "#" or "[", offset = start - 1 } end
  finish("text", #text + 1)
  return found, stray
end

---What raw text prints as: two backslashes give one, and a single one gives nothing.
---@param raw string
---@return string
function sections.unescape(raw) return (raw:gsub("\\(\\?)", "%1")) end

---Whether raw text would print the same if it were read as a rule once more.
---@param raw string
---@return boolean
function sections.survives_rereading(raw)
  if not raw:find "[%[%]#\\]" then return true end
  local found = sections.split(raw)
  return #found == 1 and found[1].kind == "text" and sections.unescape(found[1].raw) == sections.unescape(raw)
end

return sections
