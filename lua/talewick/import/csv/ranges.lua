-- Reads the rolls that a cell names, such as "7", "01-15", "1, 2" or "6 or less".
local lpeg = require "lpeg"
local words = require "talewick.import.words"

local P, R, S, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.Ct

-- The bounds of a range with an open end. They leave room for adding or taking away 1.
local ranges = { LEAST = -(1 << 62), MOST = 1 << 62 }

---@class tw.import.Span
---@field low integer
---@field high integer
---@field last string? the last number as it is written, which tells "00" from "0"
---@field at integer?

---@param list string phrases, parted by commas
local function any_of(list)
  local pattern = P(false)
  for phrase in list:gmatch "[^,]+" do
    pattern = pattern + phrase
  end
  return pattern
end

local digit, gap = R "09", (S " \n" + "\u{A0}" + "\u{202F}") ^ 0
local dash = P "-" + "\226\128" * R "\144\149" + "\u{2212}"
local written = lpeg.Cs((dash / "-" + P "+" / "") ^ -1 * digit * digit ^ -8) * gap
local number = written / tonumber
local through = (dash + any_of "...,..,…,~,to,through,thru,à") * gap
local joined = any_of "or,and,&,ou,et" * gap
local downwards = dash + joined * any_of "less,lower,fewer,under,below,moins,-"
local upwards = P "+" + joined * any_of "more,higher,greater,over,above,up,better,plus,+"

local function closed(low, last) return { low = tonumber(low), high = tonumber(last or low), last = last or low } end
local function up_to(high) return { low = ranges.LEAST, high = high } end
local function from(low) return { low = low, high = ranges.MOST } end

local span = any_of "<=,=<,≤,up to,jusqu'à,jusqu’à" * gap * number / up_to
  + any_of ">=,=>,≥" * gap * number / from
  + any_of "<,under,below,less than,moins de" * gap * number / function(bound) return up_to(bound - 1) end
  + any_of ">,over,above,more than,plus de" * gap * number / function(bound) return from(bound + 1) end
  + (P "de " + "from ") ^ -1 * written * through * written / closed
  + number * downwards * gap * -digit / up_to
  + number * upwards * gap * -digit / from
  + written / closed
local list = Ct(span * ((S ",;" * gap * joined ^ -1 + joined) * span) ^ 0) * S ".)" ^ -1
-- Both '1-5 and ="1-5" are ways to keep a spreadsheet from making a date.
local cell = ('="' * list * '"' + P "'" ^ -1 * list) * -1

local month = any_of "jan,feb,fév,mar,apr,avr,may,mai,jun,jui,jul,aug,aoû,sep,oct,nov,dec,déc"
  * R("az", "\128\255") ^ 0
  * P "." ^ -1
local day = digit ^ 1
local date = (day * S "-/" * month + month * S "-/" * day + day * S "-/." * day * S "-/." * day) * -1

---Whether a text is what a spreadsheet makes of a range such as 1-15.
---@param text string
---@return boolean
function ranges.is_date(text) return date:match(text:lower()) ~= nil end

---@param text string
---@return tw.import.Span[]? spans nothing if the text is not a roll
function ranges.read(text) return text:find "%d" and cell:match(words.lower(words.trim(text))) or nil end

---Whether every text is a roll, and each span begins above the one before.
---@param texts string[]
---@return boolean
function ranges.are_rising(texts)
  local reached = ranges.LEAST - 1
  for _, text in ipairs(texts) do
    local spans = ranges.read(text)
    if not spans then return false end
    for _, each in ipairs(spans) do
      -- Percentile dice show 100 as 00.
      local high = each.last == "00" and reached > 0 and 100 or each.high
      if (each.low == each.high and high or each.low) <= reached then return false end
      reached = high
    end
  end
  return true
end

---Joins the cells of two columns such as Min and Max into one range.
---@param low string
---@param high string
---@return string
function ranges.join(low, high)
  if low == "" or high == "" then return low .. high end
  if high == "+" or high:find "^%d+%+$" then return low .. "+" end
  return low .. " to " .. high
end

return ranges
