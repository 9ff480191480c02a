-- A search that shares nothing with the prover: it keeps a whole save for each state, and tries every valid input in it.
-- Its games say "roll" before each decision of chance, which it then takes from several places in the seed's stream.
local naive = {}

local ROLLS = 10
local MINIGAME_RESULTS = { false, "won", "passed", "skipped", "failed", "disabled" }

-- Counts grow without end, so they are folded in ways that small_games.lua cannot notice: it compares none with more
-- than 2, has cycles of two lists, and groups of two lines whose views differ by at most 1.
local function folded(name, count)
  if name:find "fallback" or name:find "/views$" and count % 3 == 0 then return "" end
  return name .. (name:find "cycle" and count % 2 or name:find "/views$" and count % 3 or math.min(tonumber(count), 2))
end

local function identity(save)
  -- These say how play came here, which has no bearing on where it can go.
  save = save:gsub('"back":%b{}', ""):gsub('"called":%b{}', ""):gsub('"outline":"[^"]*"', "")
  save = save:gsub('"linesSeen":"[^"]*"', ""):gsub('"seen":true', "")
  for _, key in ipairs { "decisions", "wordings", "tickets", "ticket" } do
    save = save:gsub('"' .. key .. '":%d+', "")
  end
  for _, key in ipairs { "counters", "flags", "variables" } do
    save = save:gsub('"' .. key .. '":(%b{})', function(map) return (map:gsub('"([^"]*)":(%d+)', folded)) end)
  end
  save = save:gsub('"stage":%b{}', ""):gsub('"visits":%b{}', function(map) return (map:gsub("%d", "")) end)
  return (save:gsub(",", ""))
end

-- Plays on to a roll or to the next input. Returns the event left open, or false after a fault.
local function settle(game, found)
  local open
  repeat
    local event = game:next()
    if event and event.kind == "error" then
      found.has_error = true
      return false
    elseif event and event.kind == "ran" then
      found.ran[event.id] = true
    elseif event and event.kind == "line" and event.text == "roll" then
      return event
    elseif event and (event.kind == "choice" or event.kind == "action") then
      open = event
    elseif event and event.ticket then
      assert(game:answer(event.ticket))
    end
  until not event and not game:hurry()
  return open
end

local function answers_to(open)
  local moves = {}
  for number, option in ipairs(open.options or {}) do
    if option.enabled then moves[#moves + 1] = { "answer", number } end
  end
  for _, outcome in ipairs(open.key == "minigame" and MINIGAME_RESULTS or open.outcomes or {}) do
    moves[#moves + 1] = { "answer", outcome or nil }
  end
  return moves[1] and moves or { { "answer" } }
end

local function inputs_to(game, scripts)
  local moves, view = {}, game:view()
  for _, action in ipairs(game:actions()) do
    moves[#moves + 1] = { "act", action.verb, action.a, action.b }
  end
  for call, listed in pairs { travel = view.places, switch = view.players, step = scripts } do
    for _, entry in ipairs(listed) do
      moves[#moves + 1] = { call, entry.id }
    end
  end
  return moves
end

local function visit(search, game, from)
  local open = settle(game, search)
  if open == false then return end
  local save = game:save()
  local key = identity(save)
  if not search.states[key] then
    search.states[key] = { save = save, sources = {}, is_over = game:state().done, is_roll = open and open.kind == "line" }
    table.insert(search.states, search.states[key])
  end
  if from then search.states[key].sources[from] = true end
end

local function roll(search, state)
  for decisions = 1, ROLLS do
    local game <close> = assert(search.open(state.save:gsub('"decisions":%d+', '"decisions":' .. decisions)))
    assert(game:answer(settle(game, search).ticket))
    visit(search, game, state)
  end
end

local function expand(search, state)
  local game <close> = assert(search.open(state.save))
  local open = settle(game, search)
  for number, invariant in ipairs(search.definition.invariants or {}) do
    search.broken[number] = search.broken[number] or game:holds(invariant)
  end
  for _, move in ipairs(state.is_over and {} or open and answers_to(open) or inputs_to(game, search.definition.scripts or {})) do
    assert(game:mark())
    if open and assert(game:answer(open.ticket, move[2])) or game[move[1]](game, table.unpack(move, 2, 4)) then
      visit(search, game, state)
      assert(game:undo())
      open = settle(game, search)
    end
  end
end

local function count_hopeful(states)
  local hopeful, queue = {}, {}
  for _, state in ipairs(states) do
    if state.is_over then
      hopeful[state], queue[#queue + 1] = true, state
    end
  end
  for _, state in ipairs(queue) do
    for source in pairs(state.sources) do
      if not hopeful[source] then
        hopeful[source], queue[#queue + 1] = true, source
      end
    end
  end
  return #queue
end

local function status_of(search)
  local hopeful = count_hopeful(search.states)
  for _, is_broken in ipairs(search.broken) do
    if is_broken and not search.has_error then return "broken" end
  end
  return search.has_error and "error" or hopeful == 0 and "unsolved" or hopeful < #search.states and "softlocks" or "solved"
end

-- Returns { status, broken, ran }, or nil for a project with more than `most` states.
function naive.search(engine, path, definition, most)
  local search = { states = {}, ran = {}, broken = {}, definition = definition }
  function search.open(save) return engine:play(path, { save = save, seed = not save and 1 or nil, trace = true, history = 0 }) end
  do
    local game <close> = assert(search.open())
    visit(search, game)
  end
  for number, state in ipairs(search.states) do
    if number > most then return nil end
    (state.is_roll and roll or expand)(search, state)
  end
  return { status = status_of(search), broken = search.broken, ran = search.ran, states = #search.states }
end

return naive
