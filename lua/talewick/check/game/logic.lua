-- What conditions need, and why one can never hold: it needs a flag, an item or a place that nothing provides.
local model = require "talewick.check.game.model"

local logic = {}

---Works out a value from the bottom up. A part that has a fault of its own counts as one that gives nothing.
---@generic T
---@param step tw.game.Step a condition, or a part of one
---@param holds boolean whether it is wanted true
---@param of_test fun(test: tw.game.Step, name: string, holds: boolean): T?
---@param of_group fun(parts: (T|false)[], needs_all: boolean): T?
---@return T?
function logic.fold(step, holds, of_test, of_group)
  if step.condition or step.test == "not" then
    return step.parts[1] and logic.fold(step.parts[1], holds == (step.test ~= "not"), of_test, of_group)
  end
  if step.test ~= "all" and step.test ~= "any" then return step.uses[1] and of_test(step, step.uses[1].name, holds) end
  local parts = {}
  for index, part in ipairs(step.parts) do
    parts[index] = logic.fold(part, holds, of_test, of_group) or false
  end
  if step.has_faulty_part then table.insert(parts, false) end
  return of_group(parts, (step.test == "all") == holds)
end

---An `of_group` for parts that each give the reason why they fail.
---@generic T
---@param parts (T|false)[]
---@param needs_all boolean
---@return T?
function logic.failure_of(parts, needs_all)
  for _, part in ipairs(parts) do
    if needs_all == (part ~= false) then return part or nil end
  end
  return parts[1] or nil
end

---@param test tw.game.Step of a flag
---@param value any what the flag holds
---@return boolean
function logic.passes(test, value)
  if test.equals ~= nil then return value == test.equals end
  local bound = test.at_least or test.below
  if not bound then return value ~= nil and value ~= false and value ~= 0 and value ~= "" end
  return (type(value) == "number" and value >= bound) == (test.at_least ~= nil)
end

---@param parts (table<string, true>|false)[]
---@param needs_all boolean
---@return table<string, true>
local function join_needs(parts, needs_all)
  local counts, joined = {}, {}
  for _, part in ipairs(parts) do
    for key in pairs(part or {}) do
      counts[key] = (counts[key] or 0) + 1
      joined[key] = (needs_all or counts[key] == #parts) or nil
    end
  end
  return joined
end

---@param condition tw.game.Step
---@param wanted boolean
---@return table<string, true> needs "flag:NAME" and "item:NAME" for each without which it cannot come out so
function logic.needs(condition, wanted)
  return logic.fold(condition, wanted, function(test, name, holds)
    if test.test == "has" and holds then return { ["item:" .. name] = true } end
    return test.test == "flag" and logic.passes(test, nil) ~= holds and { ["flag:" .. name] = true } or nil
  end, join_needs) or {}
end

---What all the commands that set one flag may put in it.
---@class tw.check.Range
---@field values table<any, true>
---@field samples any[] enough of them to try every test but one of equality
---@field is_count boolean?
---@field is_open boolean?

---@param sites tw.check.Site[]
---@return tw.check.Range
local function range_of(sites)
  local range, highest, truthy = { values = {} }, nil, nil
  for _, site in ipairs(sites) do
    local value = site.value
    range.is_count, range.is_open = range.is_count or site.is_count, range.is_open or value == nil and not site.is_count
    if value ~= nil then range.values[value] = true end
    if type(value) == "number" then highest = math.max(highest or value, value) end
    if value and value ~= 0 and value ~= "" then truthy = value end
  end
  range.samples = { truthy or false, highest or false }
  return range
end

---@param range tw.check.Range
---@param test tw.game.Step that an unset flag does not satisfy
---@param holds boolean
---@return boolean
local function may_satisfy(range, test, holds)
  if range.is_open then return true end
  if test.equals ~= nil then
    return range.values[test.equals] or range.is_count and type(test.equals) == "number" or false
  end
  for _, value in ipairs(range.samples) do
    if logic.passes(test, value) == holds then return true end
  end
  return range.is_count == true
end

---@alias tw.check.Lack { place: tw.Placed, lack: string, remedy: string }

---@param usage tw.check.Usage
---@param game tw.game.Game
---@return fun(condition: tw.game.Step?): tw.check.Lack?
function logic.lack_finder(usage, game)
  local ranges = {}

  local function of_flag(test, name, holds)
    local sites = usage.sites.sets[name]
    if logic.passes(test, nil) == holds or usage.possible.sets:has(name) then return nil end
    if not sites then return 'the flag "%s", which nothing sets', "set that flag somewhere" end
    ranges[sites] = ranges[sites] or range_of(sites)
    if may_satisfy(ranges[sites], test, holds) then return nil end
    return 'a value that the flag "%s" is never given', "set it to such a value"
  end

  -- A name that is not declared has its own error.
  local function explain(test, name, holds)
    if test.test == "flag" then return of_flag(test, name, holds) end
    if holds and test.test == "has" and model.member(game, "item", name) and not usage:has("gains", name) then
      return 'the item "%s", which nothing gives', 'add a "gain" for that item'
    end
    if holds and test.test == "unlocked" and model.member(game, "place", name) and not usage:has("unlocks", name) then
      return 'the place "%s", which nothing unlocks', 'add an "unlock" for that place'
    end
    return nil
  end

  local function of_test(test, name, holds)
    local lack, remedy = explain(test, name, holds)
    return lack and { place = test, lack = lack:format(name), remedy = remedy }
  end

  return function(condition) return condition and logic.fold(condition, true, of_test, logic.failure_of) end
end

return logic
