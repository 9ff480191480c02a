-- Every input that the naive search tries at one moment. The engine refuses those that are not valid then.
-- An input is a method of the game and its arguments. Its name says what kind it is, and in what circumstances it came.
local MINIGAME_RESULTS = { "won", "passed", "skipped", "failed", "disabled" }

local function add(inputs, name, method, ...) inputs[#inputs + 1] = { name = name, method = method, ... } end

local function add_options(inputs, choice)
  local before = #inputs
  for number, option in ipairs(choice.options) do
    if option.enabled then add(inputs, choice.channel and "option on a channel" or "option", "answer", choice.ticket, number) end
  end
  if #inputs == before then add(inputs, "pass a menu with no option", "answer", choice.ticket) end
end

local function add_outcomes(inputs, action)
  if action.key == "minigame" then add(inputs, "outcome", "answer", action.ticket) end
  for _, outcome in ipairs(action.key == "minigame" and MINIGAME_RESULTS or action.outcomes) do
    add(inputs, "outcome", "answer", action.ticket, outcome)
  end
end

local function add_answers(inputs, event)
  if event.kind == "choice" then return add_options(inputs, event) end
  if event.kind == "action" then return add_outcomes(inputs, event) end
  local place = event.background and "background " or event.channel and "channel " or "foreground "
  add(inputs, place .. event.kind, "answer", event.ticket)
end

-- Gives every list of words that takes one completion for each of a verb's arguments.
local function fillings_of(args)
  local fillings = { {} }
  for position, argument in ipairs(args) do
    local longer = {}
    for _, filling in ipairs(fillings) do
      if argument.optional then longer[#longer + 1] = filling end
      for _, value in ipairs(#filling == position - 1 and argument.completions or {}) do
        longer[#longer + 1] = { table.unpack(filling) }
        longer[#longer][position] = tostring(value)
      end
    end
    fillings = longer
  end
  return fillings
end

local function add_verbs(inputs, game, circumstance)
  for _, verb in ipairs(game:verbs()) do
    for _, words in ipairs(fillings_of(verb.args)) do
      add(inputs, "verb" .. circumstance, "verb", verb.name, words)
    end
  end
end

local function add_player_inputs(inputs, search, view, circumstance)
  for _, action in ipairs(search.game:actions()) do
    add(inputs, "act" .. circumstance, "act", action.verb, action.a, action.b)
  end
  local signals = search.definition.reality and search.definition.reality.signals
  for _, kind in ipairs { { "travel", view.places }, { "switch", view.players }, { "signal", signals } } do
    for _, listed in ipairs(kind[2] or {}) do
      add(inputs, kind[1], kind[1], listed.id)
    end
  end
  add(inputs, "hint", "hint")
end

-- The engine would also let a start replace a running conversation, but a proof takes it that the host does not do that.
local function add_starts(inputs, search, moment)
  local may_start = moment.is_idle or search.definition and not moment.view.busy
  for _, entry in ipairs(search.project.entries) do
    if entry.channel and not search.game:is_running(entry.channel) then
      add(inputs, "start on a channel", "start", entry.node, { channel = entry.channel })
    elseif not entry.channel and may_start then
      add(inputs, "start", "start", entry.node)
    end
  end
end

local function add_time(inputs, view)
  if view.skippable then add(inputs, "skip", "skip") end
  if view.wait then add(inputs, "hurry", "hurry") end
  if view.background_wait then add(inputs, view.busy and "tick while busy" or "tick", "tick", view.background_wait) end
end

return function(search, moment)
  local inputs, oldest = {}, moment.open[1]
  local circumstance = oldest and " at an open " .. oldest.kind or ""
  for _, event in ipairs(moment.open) do
    add_answers(inputs, event)
  end
  if search.definition then add_player_inputs(inputs, search, moment.view, circumstance) end
  add_verbs(inputs, search.game, circumstance)
  add_starts(inputs, search, moment)
  add_time(inputs, moment.view)
  return inputs
end
