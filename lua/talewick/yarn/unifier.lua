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

---@return table
function Unifier.unknown() return { is_unknown = true } end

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
  found, wanted = resolve(found), resolve(wanted)
  if found == wanted then return end
  if not known(found) then
    found.link = wanted
  elseif not known(wanted) then
    wanted.link = found
  else
    local message = "%s must be %s, not %s"
    self.program:report(place, "TypeMismatch", message, what, Unifier.describe(wanted), Unifier.describe(found))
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

---What is known flows forwards first, so that a variable which is given an enum stays that enum. Only then does it
---flow back, from where a value is used.
function Unifier:solve()
  local open, backwards = self.conversions, false
  while open[1] do
    local left = {}
    for _, conversion in ipairs(open) do
      local from, to = known(conversion.from), known(conversion.to)
      if not from and not (backwards and to) then
        left[#left + 1] = conversion
      elseif not (to and type(from) == "table" and from.raw == to) then
        self:same(conversion.place, conversion.from, conversion.to, conversion.what)
      end
    end
    if #left == #open and backwards then return end
    backwards = #left == #open
    -- Turned round each time, so that a chain written in either order is solved in a few passes.
    open = {}
    for index = #left, 1, -1 do
      open[#open + 1] = left[index]
    end
  end
end

return Unifier
