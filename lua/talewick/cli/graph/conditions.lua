-- Puts a condition of a game into words.
local each = require("talewick.cli.graph.collections").each

local COMPARISONS = { { "eq", " = " }, { "gte", " ≥ " }, { "lt", " < " } }

local describe

---@param condition any
---@return string
local function operand(condition)
  local parts = type(condition) == "table" and (condition.all or condition.any)
  return parts and parts[2] and "(" .. describe(condition) .. ")" or describe(condition)
end

---@param conditions table
---@param word string
---@return string
local function joined(conditions, word)
  local parts = {}
  for index, condition in ipairs(conditions) do
    parts[index] = operand(condition)
  end
  return table.concat(parts, word)
end

---@param condition table
---@return string
local function comparison(condition)
  for _, pair in ipairs(COMPARISONS) do
    if condition[pair[1]] ~= nil then return condition.flag .. pair[2] .. tostring(condition[pair[1]]) end
  end
  return condition.flag
end

---@param condition any
---@return string
function describe(condition)
  if type(condition) ~= "table" then return (tostring(condition):gsub("^!", "not ")) end
  if condition.all then return joined(condition.all, " and ") end
  if condition.any then return joined(condition.any, " or ") end
  if condition["not"] then return "not " .. operand(condition["not"]) end
  if condition.flag then return comparison(condition) end
  local words = {}
  for key, value in each(condition) do
    words[#words + 1] = key .. " " .. (type(value) == "table" and joined(value, " ") or tostring(value))
  end
  return table.concat(words, " ")
end

return describe
