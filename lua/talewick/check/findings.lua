-- Gathers diagnostics, words them from the table of codes, and puts them in order.
local codes = require "talewick.check.codes"
local spelling = require "talewick.spelling"

---@class tw.check.Findings
---@field list tw.Diagnostic[]
---@field seen table<string, true>
---@field comparisons_left integer
local Findings = {}
Findings.__index = Findings

-- Looking for a near name compares it with every other, so one run gets only so many comparisons.
local MOST_COMPARISONS = 100000

---@return tw.check.Findings
function Findings.new() return setmetatable({ list = {}, seen = {}, comparisons_left = MOST_COMPARISONS }, Findings) end

---The same fault shows once in each language of the tables, and wherever a YAML alias repeats it.
---@param place tw.Placed|tw.Error|tw.Event
---@param diagnostic tw.Diagnostic to which the place is added
function Findings:keep(place, diagnostic)
  diagnostic.file, diagnostic.line, diagnostic.column = place.file, place.line, place.column
  diagnostic.end_line, diagnostic.end_column, diagnostic.path = place.end_line, place.end_column, place.path
  local key = string.format("%s:%s:%s:%s", place.file, place.line, place.column, diagnostic.message)
  if not self.seen[key] then table.insert(self.list, diagnostic) end
  self.seen[key] = true
end

---@param code string
---@param place tw.Placed
---@param args table<string, any>? for its message. `lint.ignore` knows it by `id`, and `meant` is the nearest name.
function Findings:add(code, place, args)
  local form, values = codes[code], args or {}
  local function fill(text)
    return (text:gsub("{(%l+)}", function(name) return tostring(values[name] or "") end))
  end
  self:keep(place, {
    severity = form[1],
    code = code,
    reason = code,
    args = next(values) and values,
    message = fill(form[2]) .. Findings.advice(values.meant),
    fix = values.meant and string.format('write "%s"', values.meant) or fill(form.fix),
    id = values.id and tostring(values.id),
  })
end

---@param meant string?
---@return string advice to end a message with, or nothing
function Findings.advice(meant) return meant and string.format('; did you mean "%s"?', meant) or "" end

---@param name string
---@param known table<string, any>
---@return string? nearest of its keys
function Findings:nearest(name, known)
  local candidates = {}
  for candidate in pairs(self.comparisons_left > 0 and known or {}) do
    if candidate ~= name then candidates[#candidates + 1] = candidate end
  end
  self.comparisons_left = self.comparisons_left - #candidates
  table.sort(candidates)
  return #name > 2 and #name <= 64 and spelling.nearest(name, candidates) or nil
end

---How a message about one place names another.
---@param place tw.Placed
---@param from tw.Placed
---@return string
function Findings.where(place, from) return (place.file == from.file and "line " or place.file .. ":") .. place.line end

---@param left tw.Placed|tw.Diagnostic
---@param right tw.Placed|tw.Diagnostic
---@return boolean
function Findings.is_before(left, right)
  if left.file ~= right.file then return (left.file or "") < (right.file or "") end
  if left.line ~= right.line then return (left.line or 0) < (right.line or 0) end
  return (left.column or 0) < (right.column or 0)
end

---@return tw.Diagnostic[]
function Findings:in_order()
  table.sort(self.list, function(left, right)
    local is_apart = left.file ~= right.file or left.line ~= right.line or left.column ~= right.column
    if is_apart then return Findings.is_before(left, right) end
    return left.code .. left.message < right.code .. right.message
  end)
  return self.list
end

return Findings
