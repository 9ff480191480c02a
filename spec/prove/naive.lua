-- A search that shares nothing with the prover, and drives only the public API. Every moment at which the engine waits
-- for the host is a state, even an open line. It keeps a whole save for each, and tries every input in it.
--
-- A project is a table of:
--   files          its texts, by path
--   entries        each { node, channel? } that the host may start
--   goals, nevers  Yarn expressions
local identity = require "spec.prove.naive_identity"
local inputs_at = require "spec.prove.naive_inputs"
local scratch = require "spec.support.scratch"
local tw = require "talewick"
local verdict = require "spec.prove.naive_verdict"

local naive = {}

-- No die or `random` of a project may have more outcomes than this.
local MOST_OUTCOMES = 3

-- The API works out a Yarn expression only as a smart variable, so the search plays a copy that declares one for each.
local function files_with_claims(project)
  local lines = { "title: Claims", "---" }
  for _, kind in ipairs { "goals", "nevers" } do
    for number, claim in ipairs(project[kind]) do
      lines[#lines + 1] = ("<<declare $%s%d = (%s) and true>>"):format(kind, number, claim)
    end
  end
  local files = { ["stories/claims.yarn"] = table.concat(lines, "\n") .. "\n===\n" }
  for path, text in pairs(project.files) do
    files[path] = text
  end
  return files
end

local function note_reached(search, event)
  if event.kind == "ran" then search.reached[event.source .. " " .. event.id] = true end
  if event.kind == "room" then search.reached["room " .. event.room] = true end
  if event.node then search.reached["node " .. event.node] = true end
  for _, option in ipairs(event.options or {}) do
    if option.id then search.offered[option.id] = true end
  end
end

-- A true warning's code is its reason. One with another code tells of an error that play went on after.
local function is_fault(event) return event.kind == "error" or event.kind == "warning" and event.code ~= event.reason end

-- Takes events until the engine waits for the host. Gives the first fault, if there was one.
local function drain(search)
  while true do
    local event, err = search.game:next()
    if not event then return err end
    if is_fault(event) then return event end
    note_reached(search, event)
    search.has_conversation_ended = search.has_conversation_ended or event.kind == "end"
    if event.kind == "withdrawn" then search.open[event.closes] = nil end
    if event.ticket then search.open[event.ticket] = event end
  end
end

local function restore(search, state)
  if search.loaded == state then return end
  assert(search.game:load(state.save))
  search.open, search.loaded = {}, state
  assert(not drain(search))
end

local function add_state(search, save, source)
  local key = identity(save)
  if not search.by_identity[key] then
    search.by_identity[key] = { save = save, sources = {} }
    table.insert(search.states, search.by_identity[key])
  end
  if source then search.by_identity[key].sources[source] = true end
end

local function decisions_in(save) return tonumber(save:match '"decisions":(%d+)') end

local function is_impossible_outcome(fault) return fault.reason == "forced-impossible" or (fault.args or {}).cause_reason == "forced-impossible" end

-- Plays an input with its first decisions of chance forced to `outcomes`. If it takes more decisions than that, it is
-- played again for each outcome of the next one. Gives whether the engine accepted the input.
local function play(search, state, input, outcomes)
  local game = search.game
  restore(search, state)
  if outcomes[1] then assert(game:chance(outcomes)) end
  if not game[input.method](game, table.unpack(input, 1, 3)) then return false end
  search.loaded = nil
  local fault = drain(search)
  local save = game:save()
  if decisions_in(save) > decisions_in(state.save) + #outcomes and not (fault and is_impossible_outcome(fault)) then
    for outcome = 1, MOST_OUTCOMES do
      local longer = { table.unpack(outcomes) }
      longer[#longer + 1] = outcome
      play(search, state, input, longer)
    end
  elseif not fault then
    add_state(search, save, state)
  elseif not is_impossible_outcome(fault) then
    search.fault = fault
  end
  return true
end

local function is_any_channel_running(search)
  for _, entry in ipairs(search.project.entries) do
    if entry.channel and search.game:is_running(entry.channel) then return true end
  end
  return false
end

-- What is going on in the loaded state.
local function moment_of(search)
  local moment = { view = search.game:view(), open = {}, is_over = search.definition and search.game:state().done }
  for _, event in pairs(search.open) do
    table.insert(moment.open, event)
    moment.awaits_decision = moment.awaits_decision or event.kind == "choice" or event.kind == "action"
  end
  table.sort(moment.open, function(one, other) return one.ticket < other.ticket end)
  moment.is_idle = not moment.view.busy and not is_any_channel_running(search)
  return moment
end

local function test_claims(search, state)
  local function holds(name)
    local value, err = search.game:variable(name)
    assert(value ~= nil, err)
    return value
  end
  for number in ipairs(search.project.goals) do
    state["meets goal " .. number] = holds("goals" .. number)
  end
  for number in ipairs(search.project.nevers) do
    if holds("nevers" .. number) then search.broken["never " .. number] = true end
  end
  for number, invariant in ipairs(search.definition and search.definition.invariants or {}) do
    if search.game:holds(invariant) then search.broken["invariant " .. number] = true end
  end
end

local function expand(search, state)
  restore(search, state)
  local moment = moment_of(search)
  state.is_idle, state.is_over = moment.is_idle, moment.is_over
  if moment.awaits_decision or moment.is_idle or moment.is_over then test_claims(search, state) end
  for _, input in ipairs(moment.is_over and {} or inputs_at(search, moment)) do
    if play(search, state, input, {}) then search.accepted[input.name] = true end
  end
end

-- The opening is played once, so it must not depend on chance.
local function begin(search, engine)
  local is_story = not (search.project.files["game.json"] or search.project.files["game.yaml"])
  local path = scratch.folder(files_with_claims(search.project))
  -- A listener hears only of the options that no hook has refused.
  engine:on("choice", function(_, option) search.reached["option " .. tostring(option.id)] = true end)
  search.game = assert(engine:play(path, { seed = 1, trace = true, history = 0, idle = is_story }))
  search.definition = not is_story and search.game:content().game or nil
  search.fault = drain(search)
  local save = search.game:save()
  assert(decisions_in(save) == 0, "the opening depends on chance")
  if not search.fault then add_state(search, save) end
end

-- Gives nil for a project with more than `most` states, and otherwise a table of:
--   status    as in the prover's report
--   states    how many there are
--   broken    a set of such as "invariant 1" and "never 2"
--   reached   a set of such as "rule ID", "listener ID", "room ID", "option ID", and "node TITLE" if it showed a line
--   offered   a set of the ids of the options that a menu listed
--   accepted  a set of the kinds of input that the engine accepted, as naive_inputs.lua names them
function naive.search(project, most)
  local search = { project = project, states = {}, by_identity = {}, open = {}, broken = {}, reached = {}, offered = {}, accepted = {} }
  local engine <close> = assert(tw.new {})
  begin(search, engine)
  local _ <close> = search.game
  for _, state in ipairs(search.states) do
    if #search.states > most then return nil end
    expand(search, state)
  end
  return {
    status = verdict(search),
    states = #search.states,
    broken = search.broken,
    reached = search.reached,
    offered = search.offered,
    accepted = search.accepted,
  }
end

return naive
