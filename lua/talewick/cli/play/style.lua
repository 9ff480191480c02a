-- Colour and wrapping, for a stream that is a terminal. Any other gets the text as it is.
local common = require "talewick.cli.common"
local system = require "talewick.cli.system"
local words = require "talewick.cli.play.words"

---@class tw.cli.Style
---@field stream file*
---@field is_terminal boolean
---@field has_colour boolean
---@field language string? of the command line's own words; English if there is none
local Style = {}
Style.__index = Style

local CODES =
  { heading = "1;36", label = "1", faint = "2", number = "1;33", notice = "32", refusal = "33", shout = "1" }
local VOICES = { "1;35", "1;32", "1;34", "1;33", "1;31", "1;36" }
local WIDEST = 100

---@param stream file*
---@return tw.cli.Style
function Style.new(stream)
  local is_terminal = system.is_terminal(stream)
  local has_colour = is_terminal and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"
  return setmetatable({ stream = stream, is_terminal = is_terminal, has_colour = has_colour }, Style)
end

---@param english string
---@return string
function Style:word(english) return (words[(self.language or ""):lower():match "^%a*"] or {})[english] or english end

---@param english string
---@return string
function Style:note(english) return " (" .. self:word(english) .. ")" end

---Every piece of a game's text goes through here, so that only these escapes reach the terminal.
---@param role string? a key of CODES, or a speaker's id, which always gets the same colour
---@param text string
---@return string
function Style:paint(role, text)
  text = common.printable(text)
  if not role or not self.has_colour then return text end
  local sum = 0
  for index = 1, #role do
    sum = sum + role:byte(index) * index
  end
  return "\27[" .. (CODES[role] or VOICES[sum % #VOICES + 1]) .. "m" .. text .. "\27[0m"
end

---@param text string
---@return integer
local function width_of(text)
  text = text:gsub("\27%[[%d;]*m", "")
  return utf8.len(text) or #text
end

---@param line string
---@param columns integer
---@return string
local function wrapped(line, columns)
  local indent = (" "):rep(#line:match "^ *" + 2)
  local parts, used = {}, 0
  for space, word in line:gmatch "( *)([^ ]+)" do
    if used > #indent and used + #space + width_of(word) > columns then
      space, used = "\n" .. indent, #indent
    else
      used = used + #space
    end
    parts[#parts + 1], used = space .. word, used + width_of(word)
  end
  return table.concat(parts)
end

---@param text string already painted
function Style:write(text)
  local columns = self.is_terminal and system.columns(self.stream)
  if columns then text = text:gsub("[^\n]+", function(line) return wrapped(line, math.min(columns - 1, WIDEST)) end) end
  self.stream:write(text, "\n")
end

return Style
