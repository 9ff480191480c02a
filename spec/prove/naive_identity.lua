-- What tells two states of the naive search apart: a save, less whatever has no bearing on where play can go.
--
-- Counts and times have no bounds, so they are folded. The projects that are searched must not be able to notice:
--   - They compare the flag or variable `n`, visits and other counts with nothing above 2, and never lower them by a step.
--   - They only print the variable `shown`.
--   - A `cycle` has two lists and a `random` has any number, and the id of each begins with that word.
--   - A group has two lines, whose views therefore differ by at most 1.
--   - Only one background wait matters at a time, and no number of those adds up to a foreground wait.

-- These say how play came here, or where things stand on the screen.
local HISTORY = { '"back":%b{}', '"called":%b{}', '"stage":%b{}', '"outline":"[^"]*"', '"linesSeen":"[^"]*"', '"seen":true' }

local function nothing() return "" end
local function at_most_two(count) return math.min(tonumber(count), 2) end
local function sign(time) return tonumber(time) > 0 and "+" or "-" end

local FOLDS = {
  decisions = nothing,
  wordings = nothing,
  tickets = nothing,
  ticket = nothing,
  elapsed = nothing,
  time = sign,
  n = at_most_two,
  ["yarn:$n"] = at_most_two,
}

local function folded_number(name, number)
  local fold = FOLDS[name] or name:find("$shown", 1, true) and nothing
  return fold and name .. fold(number)
end

local function folded_counter(name, count)
  if name:find "fallback" then return "" end
  if name:find "/views$" then return count % 3 == 0 and "" or name .. count % 3 end
  if name:find "cycle" then return count % 2 == 0 and "" or name end
  return name .. (name:find "random" and count or at_most_two(count))
end

-- A hint, or an action that nothing answers, only shows a fallback line. All those are alike, except that an action on
-- the cat holds its route.
local function without_fallbacks(save)
  local has_route = save:find('"onRoute"', 1, true)
  local function folded(fiber)
    if not fiber:find '^{"frames":%[[^%]]*"list":"fallback' then return nil end
    return has_route and fiber:find '"cat"' and "fallback on the cat" or "fallback"
  end
  return (save:gsub('"fibers":(%b[])', function(fibers) return (fibers:gsub("%b{}", folded)) end))
end

return function(save)
  for _, pattern in ipairs(HISTORY) do
    save = save:gsub(pattern, "")
  end
  save = save:gsub('"counters":(%b{})', function(map) return (map:gsub('"([^"]*)":(%d+)', folded_counter)) end)
  save = save:gsub('"visits":%b{}', function(map) return (map:gsub("%d", "")) end)
  save = without_fallbacks(save):gsub('"([^"]*)":(%-?%d[%d.]*)', folded_number)
  return (save:gsub(",", ""))
end
