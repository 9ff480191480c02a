-- What the input `hold` leaves open: lines, presentations and waits that a session would otherwise complete by itself.

---@class tw.cli.Holds
---@field wanted table<integer, true> the numbers that `hold` has named for the next input
---@field met integer? how many things that input has come to; nothing while none are being counted
---@field events tw.Event[] those that are held, in the order of their tickets
---@field has_wait boolean a wait is held, so none is hurried
local Holds = {}
Holds.__index = Holds

---@return tw.cli.Holds
function Holds.new() return setmetatable({ wanted = {}, events = {}, has_wait = false }, Holds) end

---@param numbers integer[]
function Holds:want(numbers)
  for _, number in ipairs(numbers) do
    self.wanted[number] = true
  end
end

---@param is_counted boolean whether the input is one that `hold` applies to
function Holds:begin_input(is_counted) self.met = is_counted and next(self.wanted) and 0 or nil end

---@return string? warning if a number was never reached
function Holds:end_input()
  if not self.met then return nil end
  local met, last = self.met, 0
  for number in pairs(self.wanted) do
    last = math.max(last, number)
  end
  self.wanted, self.met = {}, nil
  if last <= met then return nil end
  return string.format("hold %d held nothing, since the count of lines, presentations and waits ended at %d", last, met)
end

---@return boolean
function Holds:wants_next() return self.met ~= nil and self.wanted[self.met + 1] == true end

function Holds:count() self.met = self.met and self.met + 1 end

---@param ticket integer
---@return boolean was_held
function Holds:forget(ticket)
  for index, event in ipairs(self.events) do
    if event.ticket == ticket then
      table.remove(self.events, index)
      return true
    end
  end
  return false
end

---@param event tw.Event
function Holds:keep(event)
  table.insert(self.events, event)
  table.sort(self.events, function(left, right) return left.ticket < right.ticket end)
end

---For a game that has been replaced. What is wanted stays, so that `hold` can come before `restart`.
function Holds:forget_all()
  self.events, self.has_wait = {}, false
end

return Holds
