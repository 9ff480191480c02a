-- Turning what people type into names that a table file accepts.
local lpeg = require "lpeg"

local words = {}

local blank = lpeg.S " \t\n\r\v\f" + "\u{A0}" + "\u{202F}" + "\u{200B}" + "\u{FEFF}"
local trimmed = blank ^ 0 * lpeg.C((blank ^ 0 * (1 - blank) ^ 1) ^ 0)

local BARE, SMALL = { ["œ"] = "oe", ["Œ"] = "OE", ["æ"] = "ae", ["Æ"] = "AE", ["ß"] = "ss" }, { ["Œ"] = "œ" }
for bare, accented in pairs {
  a = "àáâãäå",
  c = "ç",
  e = "èéêë",
  i = "ìíîï",
  n = "ñ",
  o = "òóôõöø",
  u = "ùúûü",
  y = "ý",
} do
  for _, code in utf8.codes(accented) do
    local small, capital = utf8.char(code), utf8.char(code - 32)
    BARE[small], BARE[capital], SMALL[capital] = bare, bare:upper(), small
  end
end

local NOT_ASCII = "[\194-\244][\128-\191]*"

---@param text string
---@return string
function words.trim(text) return trimmed:match(text) end

---@param text string
---@return string
function words.lower(text) return (text:lower():gsub(NOT_ASCII, SMALL)) end

---@param list string words, parted by spaces
---@return table<string, true>
function words.set(list)
  local set = {}
  for word in list:gmatch "[^ ]+" do
    set[word] = true
  end
  return set
end

---Drops accents, and puts `joiner` for each run of anything else that a name cannot hold.
---@param text string
---@param joiner string
---@return string
function words.slug(text, joiner)
  local pieces = {}
  for piece in text:gsub(NOT_ASCII, BARE):gmatch(joiner == "-" and "[%w_-]+" or "[%w_]+") do
    pieces[#pieces + 1] = piece
  end
  return table.concat(pieces, joiner)
end

---Gives each text a slug of its own, and the same one each time.
---@param joiner string
---@return fun(text: string): string
function words.namer(joiner)
  local given, uses = {}, {}
  return function(text)
    if given[text] then return given[text] end
    local slug = words.slug(text, joiner):gsub("^$", "unnamed")
    local name = slug
    while uses[name] do
      uses[slug] = uses[slug] + 1
      name = slug .. joiner .. uses[slug]
    end
    given[text], uses[name] = name, 1
    return name
  end
end

return words
