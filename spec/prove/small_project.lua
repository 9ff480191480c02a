-- A seeded project while it is being written, and the random picks that write it. Besides what naive.lua needs, it has:
--   features      the set of the names of everything that was picked for it
--   parts         a list of such as "rule ID" and "node TITLE": what the prover must list if play never reaches it
--   names_entries whether the prover must be told the entries, which are otherwise its default ones
local Project = {}
Project.__index = Project

local small_project = {}

function small_project.one_of(list) return list[math.random(#list)] end

function small_project.one_in(times) return math.random(times) == 1 end

-- The keys of all the tables, in order, so that a seed gives the same project in every run.
function small_project.names_in(...)
  local names = {}
  for _, named in ipairs { ... } do
    for name in pairs(named) do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

-- Gives a table with `count` of the entries. A project uses only a few kinds of things, so that they meet one another
-- often and its states stay few.
function small_project.some_of(named, count)
  local names, picked = small_project.names_in(named), {}
  for _ = 1, count do
    local name = table.remove(names, math.random(#names))
    picked[name] = named[name]
  end
  return picked
end

function small_project.new(seed)
  math.randomseed(seed)
  return setmetatable({ seed = seed, files = {}, entries = {}, goals = {}, nevers = {}, features = {}, parts = {} }, Project)
end

-- Gives one value of a table, and notes its key as a feature.
function Project:pick(named)
  local name = small_project.one_of(small_project.names_in(named))
  self.features[name] = true
  return named[name]
end

-- As `pick`, but only for one seed in `period`, and it takes the values in turn, so that few seeds cover them all.
function Project:pick_in_turn(named, period)
  if self.seed % period ~= 0 then return nil end
  local names = small_project.names_in(named)
  local name = names[self.seed // period % #names + 1]
  self.features[name] = true
  return named[name]
end

-- Picks one of a table of functions, and calls it.
function Project:make(makers, ...) return self:pick(makers)(...) end

-- Each takes a project, and a function that gives a Yarn expression.
small_project.CLAIMS = {
  ["a goal"] = function(project, test) project.goals = { test() } end,
  ["two goals"] = function(project, test) project.goals = { test(), test() } end,
  ["a never"] = function(project, test) project.nevers = { ("(%s) and (%s)"):format(test(), test()) } end,
  ["two nevers and a goal"] = function(project, test)
    for number = 1, 2 do
      project.nevers[number] = ("(%s) and (%s) and (%s)"):format(test(), test(), test())
    end
    project.goals = { test() }
  end,
}

return small_project
