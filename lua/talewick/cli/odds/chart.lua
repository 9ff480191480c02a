-- Prints a tally as bars.
local common = require "talewick.cli.common"
local rows = require "talewick.cli.odds.rows"

local chart = {}

local NUMBER_ROWS, TEXT_ROWS, LABEL_COLUMNS, BAR_COLUMNS = 40, 12, 48, 20
local EIGHTHS = { [0] = "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" }

-- The main blocks of characters that do not take one column: first, last, columns.
local WIDTHS = {
  { 0x0300, 0x036F, 0 },
  { 0x1100, 0x115F, 2 },
  { 0x1AB0, 0x1AFF, 0 },
  { 0x1DC0, 0x1DFF, 0 },
  { 0x200B, 0x200F, 0 },
  { 0x20D0, 0x20FF, 0 },
  { 0x2E80, 0xA4CF, 2 },
  { 0xAC00, 0xD7A3, 2 },
  { 0xF900, 0xFAFF, 2 },
  { 0xFE00, 0xFE0F, 0 },
  { 0xFF01, 0xFF60, 2 },
  { 0x1F300, 0x1FAFF, 2 },
  { 0x20000, 0x3FFFD, 2 },
}

---@param character integer
---@return integer
local function columns_of(character)
  for _, block in ipairs(WIDTHS) do
    if character >= block[1] and character <= block[2] then return block[3] end
  end
  return 1
end

---One line of at most LABEL_COLUMNS.
---@param text string
---@return string label
---@return integer columns
local function fit(text)
  local label, columns = text == "" and "(empty)" or common.printable((text:gsub("[\t\n]", " "))), 0
  local cut, cut_columns = 0, 0
  for offset, character in utf8.codes(label) do
    if columns < LABEL_COLUMNS then
      cut, cut_columns = offset - 1, columns
    end
    columns = columns + columns_of(character)
    if columns > LABEL_COLUMNS then return label:sub(1, cut) .. "…", cut_columns + 1 end
  end
  return label, columns
end

---Such as "10,000 rolls".
---@param count integer
---@param noun string
---@return string
function chart.counted(count, noun)
  local grouped = tostring(count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")
  return grouped .. " " .. noun .. (count == 1 and "" or "s")
end

---What was seen never reads as impossible, nor what once failed as certain.
---@param count integer
---@param total integer
---@return string
local function percentage(count, total)
  local text = string.format("%.1f%%", 100 * count / total)
  return text == "0.0%" and "<0.1%" or text == "100.0%" and count < total and ">99.9%" or text
end

---@param share number of the longest bar
---@return string
local function bar(share)
  local eighths = math.max(1, math.floor(share * BAR_COLUMNS * 8 + 0.5))
  return "  " .. ("█"):rep(eighths // 8) .. EIGHTHS[eighths % 8]
end

---@param shown tw.cli.Row[]
---@param tally tw.cli.Tally
local function print_rows(shown, tally)
  local widest, highest = 0, 0
  for _, row in ipairs(shown) do
    widest, highest = math.max(widest, (select(2, fit(row.label)))), math.max(highest, row.is_rest and 0 or row.count)
  end
  for _, row in ipairs(shown) do
    local label, columns = fit(row.label)
    local padding = (" "):rep(widest - columns)
    label = tally.numbers and padding .. label or label .. padding
    print(
      string.format(
        "  %s  %6s%s",
        label,
        percentage(row.count, tally.total),
        row.is_rest and "" or bar(row.count / highest)
      )
    )
  end
end

---@param tally tw.cli.Tally
---@param most_rows integer?
function chart.print(tally, most_rows)
  if tally.numbers then
    print_rows(rows.numeric(tally, most_rows or NUMBER_ROWS), tally)
    print(
      string.format(
        "  mean %.2f, lowest seen %s, highest seen %s",
        tally.sum / tally.total,
        tally.least,
        tally.greatest
      )
    )
    return
  end
  local shown, rest = rows.commonest(tally, most_rows or TEXT_ROWS)
  if rest > 0 then
    local others = (tally.overflowed and "over " or "") .. chart.counted(tally.distinct - #shown, "other")
    shown[#shown + 1] = { label = "(" .. others .. ")", count = rest, is_rest = true }
  end
  print_rows(shown, tally)
end

return chart
