local chart = require "talewick.cli.odds.chart"
local common = require "talewick.cli.common"
local survey = require "talewick.cli.odds.survey"
local tw = require "talewick"

local odds = {}

-- About how many values are held at once. Results differ too much in size for a fixed count of them to do.
local VALUES_PER_BATCH = 5000

-- The formula goes in as state, so that it never needs quoting.
local ROLLER = 'generators: { dice: { state: { formula: "1" }, templates: "{{ roll(state.formula) }}" } }'

---@class tw.cli.Subject what is drawn
---@field engine tw.Engine
---@field generator tw.Generator
---@field state table<string, string>
---@field unit string
---@field explain fun(err: tw.Error): tw.Error

---@param command any
function odds.declare(command)
  command:argument("name", 'A generator, or a dice formula such as 2d6 or "d20 adv".')
  common.declare_tables(command)
  command:option("--count", "The size of the sample.", "100000"):argname "N":convert(common.whole_number(1))
  command:option("--seed", "Any text; another seed gives another sample.", "odds"):argname "S"
  common.declare_state(command)
  command:option("--field", "Chart only this field, such as merchant.mood."):argname "NAME"
  command
    :option("--rows", "The most rows in one chart (default: 40 for numbers, 12 for texts).")
    :argname "N"
    :convert(common.whole_number(4))
end

---A word that is no generator was more likely meant for one than for dice.
---@param name string
---@return boolean
local function looks_like_name(name) return name:find "^[%a_][%w_.-]*$" ~= nil and not name:find "^[dD]%d" end

---@param name string
---@param unknown tw.Error the engine's complaint about the name, which suggests the nearest one
---@return tw.cli.Subject
local function formula_subject(name, unknown)
  local engine = common.need(tw.new { reader = { read = function() return ROLLER end, list = function() end } })
  common.need(engine:load "dice.yaml")
  local function explain(err)
    if looks_like_name(name) then return unknown end
    local args = err.args or {}
    local message = args.formula and args.unplaced_message or "this is too long to be a dice formula"
    if unknown.args and unknown.args.meant then message = unknown.message .. " As dice: " .. message end
    return common.problem(err.code, message)
  end
  local generator = common.need(engine:list())[1]
  return { engine = engine, generator = generator, state = { formula = name }, unit = "roll", explain = explain }
end

---@param options table
---@return table<string, string>
local function given_state(options)
  local state = {}
  for _, pair in ipairs(options.state) do
    state[pair[1]] = pair[2]
  end
  return state
end

---@param engine tw.Engine
---@param generator tw.Generator
---@param options table
---@return tw.cli.Subject
local function table_subject(engine, generator, options)
  local function explain(err) return err end
  return { engine = engine, generator = generator, state = given_state(options), unit = "draw", explain = explain }
end

---@param options table
---@return tw.cli.Subject
local function find_subject(options)
  local engine = common.open_tables(options)
  for _, generator in ipairs(common.need(engine:list())) do
    if generator.name == options.name then return table_subject(engine, generator, options) end
  end
  local _, unknown = engine:draw(options.name)
  if not unknown or unknown.code ~= "UnknownGenerator" then
    local list = { name = options.name, kind = "text", fields = {}, state = {}, file = "", line = 0 }
    return table_subject(engine, list, options)
  end
  for _, pair in ipairs(options.state) do
    common.warn(string.format("%s has no state value %q", options.name, pair[1]))
  end
  return formula_subject(options.name, unknown)
end

---@param subject tw.cli.Subject
---@param options table
---@return tw.cli.Survey
local function take_sample(subject, options)
  local sample = survey.new(subject.generator.fields, options.field)
  local plan, left = { seed = options.seed, state = subject.state, count = 1 }, options.count
  while left > 0 do
    local drawn, err = subject.engine:draw(subject.generator.name, plan)
    if not drawn then error(subject.explain(assert(err)), 0) end
    for _, result in ipairs(drawn.results) do
      sample:add(result)
    end
    left = left - plan.count
    local fitting = VALUES_PER_BATCH * (options.count - left) // math.max(sample.values, 1)
    plan = { resume = drawn, count = math.max(1, math.min(left, fitting, plan.count * 2, VALUES_PER_BATCH)) }
    -- The odds of a deck are those of a whole one.
    if drawn.decks then plan.count, plan.reshuffle = 1, true end
  end
  return sample
end

---@param subject tw.cli.Subject
---@param options table
local function print_heading(subject, options)
  local size = chart.counted(options.count, subject.unit)
  print(
    common.printable(string.format("%s: estimated from a sample of %s (seed %s)", options.name, size, options.seed))
  )
  -- Two standard errors of a share of one half, which is the least certain.
  local remark =
    string.format("A share of the sample is usually within %.2f points of the true odds.", 100 / options.count ^ 0.5)
  for _, value in ipairs(subject.generator.state) do
    if value.next then
      remark = "Each draw goes on from the state of the one before, so these are shares of one long run."
    end
    if value.start:find "{[{%%]" and not value.next and not subject.state[value.name] then
      common.warn(string.format("the state value %q is drawn once, and kept for the whole sample", value.name))
    end
  end
  print(remark)
end

---@param options table
function odds.run(options)
  local subject = find_subject(options)
  local sample = take_sample(subject, options)
  local paths = sample:charted_paths()
  if options.field and #paths == 0 then
    local known = table.concat(sample:paths(), ", ")
    local advice = known == "" and "its results have no fields" or "there are " .. known
    error(
      common.problem("UnknownName", string.format("%s has no field %q; %s", options.name, options.field, advice)),
      0
    )
  end
  print_heading(subject, options)
  for _, path in ipairs(paths) do
    local tally = sample.tallies[path] --[[@as tw.cli.Tally]]
    print()
    if path ~= "" then
      print(
        common.printable(path)
          .. (tally.total == options.count and "" or " (" .. chart.counted(tally.total, "value") .. ")")
      )
    end
    chart.print(tally, options.rows)
  end
end

return odds
