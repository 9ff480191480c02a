-- Short Yarn stories whose proofs turn on numbers. Each can always be finished.
local counting_stories = {}

---A number with no bound, which is both raised and lowered.
counting_stories["earn-and-spend"] = [[
title: Start
---
<<declare $shells = 0>>
-> Comb the beach
    <<set $shells += 1>>
-> Trade for a bun <<if $shells >= 1>>
    <<set $shells -= 1>>
-> Hire the punt <<if $shells >= 6>>
    <<stop>>
<<jump Start>>
===
]]

---A number with no bound, of which only the remainder matters.
counting_stories.weekday = [[
title: Start
---
<<declare $night = 0>>
<<set $night += 1>>
-> Keep watch
-> Join the market caravan <<if $night % 7 == 3>>
    <<stop>>
<<jump Start>>
===
]]

---A number with no bound, which is only printed.
counting_stories["shown-count"] = [[
title: Start
---
<<declare $knocks = 0>>
<<set $knocks = visited_count("Start")>>
You have knocked {$knocks} times.
-> Knock once more
    <<jump Start>>
-> Go home
===
]]

---Four numbers and dice: one is capped at 999, one has no bound, and one can end the story.
counting_stories.wolves = [[
title: Start
---
<<declare $pearls = 10>>
<<declare $breath = 20>>
<<declare $dives = 0>>
<<declare $flares = 0>>
<<declare $harpoon = false>>
<<jump Jetty>>
===
title: Jetty
---
{$pearls} pearls in the pouch, and breath for {$breath} strokes.
-> Dive among the sharks
    <<set $breath -= dice(6)>>
    <<if $breath <= 0>>
        The sea keeps you.
        <<stop>>
    <<endif>>
    <<set $pearls to min(999, $pearls + dice(6))>>
    <<set $dives += 1>>
-> Hire a hammock <<if $pearls >= 2>>
    <<set $pearls -= 2>>
    <<set $breath to 20>>
-> Trade for a flare <<if $pearls >= 5 and $flares < 3>>
    <<set $pearls -= 5>>
    <<set $flares += 1>>
-> Trade for the harpoon <<if $pearls >= 30 and not $harpoon>>
    <<set $pearls -= 30>>
    <<set $harpoon to true>>
-> Face the kraken <<if $harpoon and $dives >= 5>>
    The bay is safe.
    <<stop>>
<<jump Jetty>>
===
]]

local ERRAND = [[
-> Order parcel NUMBER <<if $wages >= PRICE and not $ordered_NUMBER>>
    <<set $wages -= PRICE>>
    <<set $ordered_NUMBER = true>>
-> Carry parcel NUMBER <<if $ordered_NUMBER and not $carried_NUMBER>>
    <<set $carried_NUMBER = true>>
    <<set $renown += 1>>
    <<set $wages += TIP>>
]]

local DEPOT = [[
title: Start
---
<<declare $wages = 5>>
<<declare $shift = 1>>
<<declare $renown = 0>>
%s<<jump Depot>>
===
title: Depot
---
Shift {$shift} begins, with {$wages} in hand.
-> Sort letters <<if $wages < 100>>
    <<set $wages += dice(6)>>
    <<set $shift += 1>>
%s-> Retire <<if $renown >= %d>>
    <<stop>>
<<jump Depot>>
===
]]

---@param count integer
---@return string
local function errands(count)
  local declarations, options = {}, {}
  for number = 1, count do
    declarations[number] = ("<<declare $ordered_%d = false>>\n<<declare $carried_%d = false>>\n"):format(number, number)
    options[number] = ERRAND:gsub("%u%u+", { NUMBER = number, PRICE = 2 + 3 * number, TIP = 1 + number })
  end
  return DEPOT:format(table.concat(declarations), table.concat(options), count - 1)
end

---Errands in any order, which are all paid for from one purse.
counting_stories["ten-errands"] = errands(10)

return counting_stories
