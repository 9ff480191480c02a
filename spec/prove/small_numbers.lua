-- Seeded Yarn stories about two or three numbers. Clamps and guards keep those in a range small enough for naive.lua.
local small_project = require "spec.prove.small_project"
local small_yarn = require "spec.prove.small_yarn"

local one_in, one_of = small_project.one_in, small_project.one_of

local COMPARISONS, MOODS = { "<", "<=", ">", ">=", ">=", "==", "!=" }, { "calm", "cross", "glad" }

-- Fills a pattern. X and Y are two different variables, K is a small step, C a constant in the range from LOW to HIGH,
-- M a modulus, OP a comparison, and MOOD a text. Each keeps one value throughout the pattern.
local function filled(pattern, range)
  local first = math.random(#range.names)
  local words = {
    X = range.names[first],
    Y = range.names[(first + math.random(#range.names - 1) - 1) % #range.names + 1],
    K = math.random(3),
    C = math.random(range.low, range.high),
    M = math.random(2, 3),
    OP = one_of(COMPARISONS),
    MOOD = one_of(MOODS),
    LOW = range.low,
    HIGH = range.high,
  }
  return (pattern:gsub("%u+", words))
end

local TESTS = {
  ["compared with a constant"] = "X OP C",
  ["constant on the left"] = "C OP X",
  ["compared with another"] = "X OP Y",
  ["compared with a variable that is never set"] = "X OP $limit",
  ["sum compared"] = "X + Y OP C",
  remainder = "X % M == 1",
  ["joined by and"] = "X OP C and Y >= K",
  ["joined by or"] = "X OP C or Y == K",
  ["text compared"] = '$mood == "MOOD"',
  ["text and number compared"] = '$mood != "MOOD" and X OP C',
}

-- A condition after the bar must guard the statement.
local RAISES = {
  ["raised under a guard"] = "<<set X += K>>|X < HIGH",
  ["raised under an if"] = "<<if X + K <= HIGH>>\n<<set X to X + K>>\n<<endif>>",
  ["raised to a cap"] = "<<set X to min(HIGH, X + K)>>",
  ["raised by a die under a guard"] = "<<set X += dice(M)>>|X < $limit",
  ["raised by a die to a cap"] = "<<set X to min(X + dice(M), HIGH)>>",
}

local OTHER_CHANGES = {
  ["lowered under a guard"] = "<<set X -= K>>|X >= K",
  ["lowered to a floor"] = "<<set X to max(LOW, X - K)>>",
  ["lowered by a die"] = "<<set X -= dice(M)>>\n<<if X < LOW>>\n<<set X to LOW>>\n<<endif>>",
  traded = "<<set X -= K>>\n<<set Y to min(HIGH, Y + 1)>>|X >= K",
  wrapped = "<<set X to (X + K) % HIGH>>",
  copied = "<<set X to Y>>",
  reset = "<<set X to C>>",
  ["only printed"] = "<<set $shown += X + 1>>",
  ["text set"] = '<<set $mood to "MOOD">>',
}

local function declarations_of(range)
  local lines = { filled('<<declare $limit = C>>\n<<declare $shown = 0>>\n<<declare $mood = "calm">>\n', range) }
  for _, name in ipairs(range.names) do
    lines[#lines + 1] = ("<<declare %s = %d>>\n"):format(name, math.random(0, 2))
  end
  return table.concat(lines)
end

local function vocabulary_of(project, range)
  local function change()
    local statement, guard = filled(project:pick(one_in(2) and RAISES or OTHER_CHANGES), range):match "([^|]*)|?(.*)"
    return statement, guard ~= "" and guard or nil
  end
  return {
    test = function() return filled(project:pick(TESTS), range) end,
    change = change,
    greeting = function() return filled(one_of { "You have {X}.", "The tally is {$shown}.", "You feel {$mood}." }, range) end,
    declarations = declarations_of(range),
    nodes = {},
    once_in = 8,
  }
end

local RANGES = {
  ["two numbers"] = function() return { names = { "$x", "$y" }, low = 0, high = math.random(4, 9) } end,
  ["negative numbers"] = function() return { names = { "$x", "$y" }, low = -2, high = math.random(3, 5) } end,
  ["three numbers"] = function() return { names = { "$x", "$y", "$z" }, low = 0, high = 3 } end,
}

local function generate(seed)
  local project = small_project.new(seed)
  small_yarn.write(project, vocabulary_of(project, project:make(RANGES)), small_yarn.ENTRIES)
  return project
end

return {
  generate = generate,
  features = { small_project.names_in(TESTS, RAISES, OTHER_CHANGES, RANGES, small_yarn.ENTRIES, small_yarn.MENUS, small_project.CLAIMS) },
  inputs = { "option", "pass a menu with no option" },
  statuses = { "broken", "unsolved", "softlocks", "solved" },
}
