-- Reads a spreadsheet's column of weights as whole weights.
local lpeg = require "lpeg"
local templates = require "talewick.import.templates"
local words = require "talewick.import.words"

local P, R, S, C = lpeg.P, lpeg.R, lpeg.S, lpeg.C

local weights = {}

local MOST_DECIMALS, HEAVIEST = 9, 1e9

local digit, gap = R "09", P " " + "\u{A0}" + "\u{202F}"
local thousands = lpeg.Cs((digit + gap / "" * #(digit * digit * digit)) ^ 0)
local decimal_part = C(S ".,") * C(digit ^ 1) + lpeg.Cc("", "")
local exponent = S "eE" * C(S "+-" ^ -1 * digit * digit ^ -1) + lpeg.Cc "0"
local number = thousands * decimal_part * exponent * gap ^ 0 * P "%" ^ -1 * -1

---@param source tw.import.Source
---@param cell tw.import.Cell
---@param delimiter string
---@return number weight
---@return integer decimals
local function read_weight(source, cell, delimiter)
  local text = words.trim(cell.text)
  if text == "" then return 1, 0 end
  local whole, mark, fraction, power = number:match(text)
  local weight = whole and tonumber(("%s.%se%s"):format(whole, fraction, power)) or math.huge
  if weight > HEAVIEST then
    local fix = "write a number from 0 to 1000000000, such as 3 or 0.5"
    source:refuse(cell.at, "weight-invalid", "{found:%q} is not a weight", fix, text)
  end
  if #fraction == 3 and not text:find "[eE]" and whole:find "^[1-9]%d?%d?$" and (mark == "," or delimiter == ";") then
    source:refuse(
      cell.at,
      "weight-ambiguous",
      "the weight {found:%q} could be {whole:%s}{fraction:%s} or a fraction",
      "drop the separator, or for a fraction write {found}0",
      text,
      whole,
      fraction
    )
  end
  return weight, math.min(math.max(#fraction - tonumber(power), 0), MOST_DECIMALS) --[[@as integer]]
end

---Gives each entry the weight in its cell, scaled so that all are whole. A weight may be 0.
---@param source tw.import.Source
---@param entries tw.import.Entry[]
---@param cells tw.import.Cell[]
---@param delimiter string
function weights.apply(source, entries, cells, delimiter)
  local found, most_decimals, has_percent = {}, 0, false
  for index, cell in ipairs(cells) do
    local weight, decimals = read_weight(source, cell, delimiter)
    found[index], most_decimals = weight, math.max(most_decimals, weight > 0 and decimals or 0)
    has_percent = has_percent or cell.text:find "%%" ~= nil
  end
  for index, weight in ipairs(found) do
    if has_percent and weight > 0 and not cells[index].text:find "%%" then
      local message = "the other weights are percentages, so this must be one too"
      source:refuse(cells[index].at, "weight-not-percent", message, "add %")
    end
    entries[index].weight = weight > 0 and math.max(1, math.floor(weight * 10 ^ most_decimals + 0.5)) or 0
  end
  if most_decimals > 0 then templates.reduce_weights(entries) end
end

return weights
