-- Types, and the solving of what a program says about them. A type is "number", "string", "bool", an enum, or an
-- unknown, which is a table that gains a `link` once something is learnt of it.

---@class tw.yarn.Unifier
---@field program tw.yarn.Program
---@field conversions { place: tw.yarn.Place, from: any, to: any, what: string }[]
local Unifier = {}
Unifier.__index = Unifier

---@param program tw.yarn.Program
---@return tw.yarn.Unifier
function Unifier.new(program) return setmetatable({ program = program, conversions = {} }, Unifier) end

---@param result_of string? the function whose result it is
---@return table
function Unifier.unknown(result_of) return { is_unknown = true, result_of = result_of } end

---@param start any
---@return any
local function resolve(start)
  local found = start
  while type(found) == "table" and found.link do
    found = found.link
  end
  while start ~= found do
    start.link, start = found, start.link
  end
  return found
end

---@param found any
---@return any type nothing while it is unknown
function Unifier.known(found)
  found = resolve(found)
  return (type(found) == "string" or not found.is_unknown) and found or nil
end

local known = Unifier.known

---@param found any
---@return string
function Unifier.describe(found) return type(found) == "string" and "a " .. found or "enum " .. found.name end

---@param place tw.yarn.Place
---@param found any
---@param wanted any
---@param what string begins the message, which goes on "must be ..."
function Unifier:same(place, found, wanted, what)
  local called = type(found) == "table" and found.result_of or type(wanted) == "table" and wanted.result_of
  found, wanted = resolve(found), resolve(wanted)
  if found == wanted then return end
  if not known(found) then
    found.link = wanted
  elseif not known(wanted) then
    wanted.link = found
  else
    local message = string.format("%s must be %s, not %s", what, Unifier.describe(wanted), Unifier.describe(found))
    local why = called and "; " .. called .. " is used with two result types, but can have only one" or ""
    self.program:report(place, "TypeMismatch", "%s%s", message, why)
  end
end

---Like `same`, but an enum also passes for its raw type. That can be judged only when all else has been learnt.
---@param place tw.yarn.Place
---@param from any
---@param to any
---@param what string
function Unifier:converts(place, from, to, what)
  table.insert(self.conversions, { place = place, from = from, to = to, what = what })
end

---Lower ranks are settled first, so that the order of statements does not matter. What is known flows forwards before
---it flows back from a use. A raw type is given before an enum is, since it can hold both; an enum is asked for before
---a raw type is, since it passes for both.
---@param conversion table
---@return integer? rank nothing while neither end is known
local function rank_of(conversion)
  local from, to = known(conversion.from), known(conversion.to)
  if from then return type(from) == "string" and 1 or 2 end
  return to and (type(to) == "table" and 3 or 4)
end

---@param conversion table
---@return table? learnt the unknown that now has a type
function Unifier:settle(conversion)
  local from, to = known(conversion.from), known(conversion.to)
  local learnt = not from and resolve(conversion.from) or not to and resolve(conversion.to) or nil
  conversion.is_settled = true
  if not (to and type(from) == "table" and from.raw == to) then
    self:same(conversion.place, conversion.from, conversion.to, conversion.what)
  end
  return learnt
end

function Unifier:solve()
  local queues, waiting = { { done = 0 }, { done = 0 }, { done = 0 }, { done = 0 } }, {}
  local function enqueue(conversions)
    for _, conversion in ipairs(conversions) do
      local queue = queues[rank_of(conversion)]
      if queue then queue[#queue + 1] = conversion end
    end
  end
  for _, conversion in ipairs(self.conversions) do
    for _, side in ipairs { resolve(conversion.from), resolve(conversion.to) } do
      waiting[side] = waiting[side] or {}
      table.insert(waiting[side], conversion)
    end
  end
  enqueue(self.conversions)
  local rank = 1
  while queues[rank] do
    local queue = queues[rank]
    local conversion = queue[queue.done + 1]
    if conversion then queue.done = queue.done + 1 end
    if conversion and not conversion.is_settled then enqueue(waiting[self:settle(conversion)] or {}) end
    rank = conversion and 1 or rank + 1
  end
end

return Unifier
