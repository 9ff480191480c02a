-- A spreadsheet runs a cell that looks like a formula, and rewrites one that looks like a number, a date or a truth
-- value. An apostrophe before such a cell keeps it as it is. Some drop that apostrophe, so a text that begins with one
-- gets a second. Tables hold these, so the rule can never change.
local guard = {}

local TRUTHS = {}
for word in ("true false vrai faux wahr falsch verdadero falso vero verdadeiro"):gmatch "%S+" do
  TRUTHS[word] = true
end

local LETTERS = "[%a\128-\255]+"

---Digits alone, or beside one word that may be a month, a currency or "PM".
---@param text string
---@return boolean
local function may_be_quantity(text)
  if not text:find "%d" or text:find "[{_]" then return false end
  if text:find "^[%d., ]+[eE][-+]?%d+ *$" or text:find "^[%d: ]+[aApP][mM] *$" then return true end
  local rest, words = text:gsub(LETTERS, "")
  return words == 0 or (words == 1 and not rest:find "^:" and not text:find "%a%d" and not text:find "%d%a")
end

---@param text string
---@return boolean
local function is_at_risk(text)
  text = text:match "^'*(.*)"
  return text:find "^ *[-=+@#\t]" ~= nil or TRUTHS[text:lower()] or may_be_quantity(text)
end

---@param text string
---@return string
function guard.add(text) return (text:find "^'" or is_at_risk(text)) and "'" .. text or text end

---@param cell string
---@return string
function guard.remove(cell) return (cell:find "^''" or cell:find "^'" and is_at_risk(cell)) and cell:sub(2) or cell end

return guard
