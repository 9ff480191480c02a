-- Why a condition can never hold: it needs a flag, an item or a place that nothing provides.
local conditions = require "talewick.check.game.conditions"
local tree = require "talewick.check.tree"

---@class tw.check.Lack
---@field place tw.check.Node
---@field lack string
---@field remedy string

---What all the commands that set one flag may put in it.
---@class tw.check.Range
---@field values table<any, true>
---@field samples any[] enough of them to try every test but `eq`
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
---@param test tw.check.Test that an unset flag does not satisfy
---@return boolean
local function may_satisfy(range, test)
  local equal = tree.get(test.node, "eq")
  if range.is_open then return true end
  if equal then
    return equal.value == nil or range.values[equal.value] or range.is_count and type(equal.value) == "number" or false
  end
  for _, value in ipairs(range.samples) do
    if conditions.passes(test, value) == test.holds then return true end
  end
  return range.is_count == true
end

---@param parts (tw.check.Lack|false)[]
---@param needs_all boolean
---@return tw.check.Lack?
local function of_group(parts, needs_all)
  for _, part in ipairs(parts) do
    if needs_all == (part ~= false) then return part or nil end
  end
  return parts[1] or nil
end

---@param test tw.check.Test
---@param lack string
---@param remedy string
---@return tw.check.Lack
local function lacking(test, lack, remedy)
  local named = lack:format(test.name)
  return { place = test.value, lack = named, remedy = remedy }
end

---@param project tw.check.Project
---@return fun(condition: tw.check.Node?): tw.check.Lack?
return function(project)
  local usage, ranges = project.usage, {}

  local function of_flag(test)
    local sites = usage.sites.sets[test.name]
    if conditions.passes(test, nil) == test.holds or usage.possible.sets:has(test.name) then return nil end
    if not sites then return lacking(test, 'the flag "%s", which nothing sets', "set that flag somewhere") end
    ranges[sites] = ranges[sites] or range_of(sites)
    if may_satisfy(ranges[sites], test) then return nil end
    return lacking(test, 'a value that the flag "%s" is never given', "set it to such a value")
  end

  -- A name that is not declared has its own error.
  local function of_test(test)
    if test.form == "flag" then return of_flag(test) end
    local item = test.form == "has" and tree.get(project.game, "items", test.name)
    local place = test.form == "unlocked" and tree.get(project.game, "map", "places", test.name)
    if test.holds and item and not usage:has("gains", test.name) then
      return lacking(test, 'the item "%s", which nothing gives', 'add a "gain" for that item')
    elseif test.holds and place and not usage:has("unlocks", test.name) then
      return lacking(test, 'the place "%s", which nothing unlocks', 'add an "unlock" for that place')
    end
    return nil
  end

  return function(condition) return condition and conditions.fold(condition, true, of_test, of_group) end
end
