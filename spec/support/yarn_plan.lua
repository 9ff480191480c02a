-- Holds a Yarn file against the test plan beside it. Usage: talewick run spec/support/yarn_plan.lua FILE.yarn
-- Exits with 0 when FILE.testplan is met. A file that does not compile, or fails its plan, prints why and exits with 1.
-- One that compiles but has no plan exits with 2, so that it is not taken for one that was refused.
local lpeg = require "lpeg"
local tw = require "talewick"

local C, Cc, Ct, P, R, S = lpeg.C, lpeg.Cc, lpeg.Ct, lpeg.P, lpeg.R, lpeg.S

local STRATEGIES = { first = "first", best = "best", best_least_recently_seen = "least_seen" }

local function plan_grammar()
  local gap = (S " \t\r\n" + "#" * (1 - P "\n") ^ 0) ^ 0
  local text, name, integer = "`" * C((1 - P "`") ^ 0) * "`", C((R("az", "AZ", "09") + "_") ^ 1), R "09" ^ 1 / tonumber
  local function step(word, rest) return Ct(C(word) * gap * (rest and ":" * gap * rest or true)) * gap end
  local value = P "true" * Cc(true) + P "false" * Cc(false) + integer
  local any_step = step("line", text + "*")
    + step("option", text * gap * C "[disabled]" ^ -1)
    + step("select", integer)
    + step("command", text)
    + step "stop"
    + step("set", "$" * name * gap * "=" * gap * value)
    + step("node", name)
    + step("saliency", name)
  return gap * Ct(Ct(any_step ^ 0) * ("---" * gap * Ct(any_step ^ 0)) ^ 0) * lpeg.Cp()
end

local function exit(status, message, ...)
  io.stderr:write(message:format(...), "\n")
  os.exit(status, true)
end

local function fail(...) exit(1, ...) end

local function need(result, err)
  if result == nil then fail("%s", tostring(err)) end
  return result
end

-- As Yarn rounds for a parameter that is an integer: halves go to the even side.
local function whole(number) return number % 1 == 0.5 and 2 * math.floor(number / 2 + 0.5) or math.floor(number + 0.5) end

local function open_engine()
  -- Every command of a plan is the host's.
  local shipped = {}
  for index, plugin in ipairs(need(need(tw.new()):plugins())) do
    shipped[index] = plugin.name
  end
  local engine = need(tw.new { without = shipped })
  local function define(name, params, returns, run)
    need(engine:func(name, { params = params, returns = returns, override = true, run = run }))
  end
  define("assert", { "boolean" }, "boolean", function(holds) return holds or error("an assertion failed", 0) end)
  define("add_three_operands", { "number", "number", "number" }, "number", function(a, b, c)
    return whole(a) + whole(b) + whole(c)
  end)
  define("set_objective_complete", { "string" }, "boolean", function() return true end)
  define("is_objective_active", { "string" }, "boolean", function() return true end)
  define("get_quest_status", { "string" }, "string", function() return "InProgress" end)
  for name, value in pairs { dummy_bool = true, dummy_number = 1, dummy_string = "string" } do
    define(name, nil, nil, function() return value end)
  end
  return engine
end

local SHOWN = { line = true, choice = true, present = true, ["end"] = true }

local function advance(game, kind)
  while true do
    local event = need(game:next())
    if event.kind == "error" then fail("%s:%s: %s", event.file, event.line, event.message) end
    if SHOWN[event.kind] and event.kind ~= kind then
      fail("expected a %s, but got a %s %s", kind, event.kind, event.text or "")
    end
    if SHOWN[event.kind] then return event end
  end
end

local function expect(what, wanted, found)
  if wanted ~= found then fail("expected the %s `%s`, but got `%s`", what, tostring(wanted), tostring(found)) end
end

local steps = {}

function steps.line(game, _, text)
  local line = advance(game, "line")
  if text then expect("line", text, (line.prefix or "") .. line.text) end
  need(game:answer(line.ticket))
end

function steps.command(game, _, text)
  local command = advance(game, "present")
  expect("command", text, command.args.text)
  need(game:answer(command.ticket))
end

function steps.option(_, queued, text, disabled) queued[#queued + 1] = { text = text, enabled = not disabled } end

function steps.select(game, queued, number)
  local choice, any_enabled = advance(game, "choice"), false
  expect("number of options", #queued, #choice.options)
  for index, option in ipairs(choice.options) do
    expect("option", queued[index].text, option.text)
    expect("availability of " .. option.text, queued[index].enabled, option.enabled)
    queued[index], any_enabled = nil, any_enabled or option.enabled
  end
  expect("menu to have an option to take", number > 0, any_enabled)
  need(game:answer(choice.ticket, number))
end

function steps.stop(game) advance(game, "end") end
function steps.set(game, _, name, value) need(game:set_variable(name, value)) end
function steps.node(game, _, name) need(game:start(name)) end
function steps.saliency(game, _, name) need(game:set_saliency(STRATEGIES[name] or fail("unknown strategy %s", name))) end

local path = arg[1] or fail "usage: talewick run spec/support/yarn_plan.lua FILE.yarn"
local engine = open_engine()
local game = need(engine:play(path, { seed = 1 }))
local plan_path = path:gsub("%.[^./]*$", "") .. ".testplan"
local plan = engine:read_text(plan_path) or exit(2, "%s compiles, but has no plan; a file with no %s must be refused", path, plan_path)
local runs, parsed_to = plan_grammar():match(plan)
if parsed_to <= #plan then fail("%s: cannot read the plan from `%s`", plan_path, plan:match("[^\n]*", parsed_to)) end
need(game:set_saliency "least_seen")
for _, run in ipairs(runs) do
  local started, err = game:start "Start"
  -- With no node Start, it need only compile.
  if err and err.code == "UnknownName" then break end
  need(started, err)
  local queued = {}
  for _, step in ipairs(run) do
    steps[step[1]](game, queued, table.unpack(step, 2))
    if step[1] == "stop" then break end
  end
end
