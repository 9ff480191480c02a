-- Gathers diagnostics, words them from the table of codes, and puts them in order.
local codes = require "talewick.check.codes"
local spelling = require "talewick.spelling"
local tree = require "talewick.check.tree"

---@class tw.check.Findings
---@field list tw.Diagnostic[]
---@field seen table<string, true>
---@field advice_left integer
local Findings = {}
Findings.__index = Findings

-- Looking for a near name compares it with every other, so one run gets only so many comparisons.
local ADVICE_BUDGET = 100000

---@return tw.check.Findings
function Findings.new() return setmetatable({ list = {}, seen = {}, advice_left = ADVICE_BUDGET }, Findings) end

---"cellar/on[2].if" within a room, and "game/rules.on[0]" elsewhere.
---@param node tw.check.Node
---@return string
local function path_of(node)
  local parent = node.parent
  if not parent then return "game/" end
  if parent.key == "rooms" and not parent.parent.parent then return (tree.text(node, "id") or "") .. "/" end
  local above = path_of(parent)
  if not node.key then return string.format("%s[%d]", above, node.index - 1) end
  return above .. (above:find "/$" and "" or ".") .. node.key
end

---The same fault shows once in each language of the tables, and wherever a YAML alias repeats it.
---@param diagnostic tw.Diagnostic
function Findings:keep(diagnostic)
  local key = string.format("%s:%s:%s:%s", diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.message)
  if not self.seen[key] then table.insert(self.list, diagnostic) end
  self.seen[key] = true
end

---@param code string
---@param place tw.check.Place|tw.check.Node
---@param values table<string, any>? for its message; `id` is also what `lint.ignore` knows it by
function Findings:add(code, place, values)
  values = values or {}
  local function fill(form)
    return (form:gsub("{(%l+)}", function(name) return tostring(values[name] or "") end))
  end
  local form, meant = codes[code], (values.advice or ""):match '"(.*)"'
  self:keep {
    file = place.file,
    line = place.line,
    column = place.column,
    end_line = place.end_line,
    end_column = place.end_column,
    severity = form[1],
    code = code,
    message = fill(form[2]),
    fix = meant and string.format('write "%s"', meant) or fill(form.fix),
    id = values.id and tostring(values.id),
    path = place.path or place.parent and (
        path_of(place --[[@as tw.check.Node]]):gsub("/$", "")
      ),
  }
end

---@param name string
---@param known table<string, any>
---@return string advice to end a message with, or nothing
function Findings:advice(name, known)
  local candidates = {}
  for candidate in pairs(self.advice_left > 0 and known or {}) do
    if candidate ~= name then candidates[#candidates + 1] = candidate end
  end
  self.advice_left = self.advice_left - #candidates
  table.sort(candidates)
  local nearest = #name > 2 and #name <= 64 and spelling.nearest(name, candidates)
  return nearest and string.format('; did you mean "%s"?', nearest) or ""
end

---How a message about one place names another.
---@param place tw.check.Place
---@param from tw.check.Place
---@return string
function Findings.where(place, from) return (place.file == from.file and "line " or place.file .. ":") .. place.line end

---@return tw.Diagnostic[]
function Findings:in_order()
  table.sort(self.list, function(left, right)
    if left.file ~= right.file then return (left.file or "") < (right.file or "") end
    if left.line ~= right.line then return (left.line or 0) < (right.line or 0) end
    if left.column ~= right.column then return (left.column or 0) < (right.column or 0) end
    return left.code .. left.message < right.code .. right.message
  end)
  return self.list
end

return Findings
