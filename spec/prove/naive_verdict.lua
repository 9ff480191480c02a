-- The status of a finished naive search. Each state has the set of its `sources`, and a mark for each thing true of it.

-- Counts the states from which one that has the mark can be reached.
local function count_hopeful(states, mark)
  local is_hopeful, queue = {}, {}
  local function add(state)
    if is_hopeful[state] then return end
    is_hopeful[state], queue[#queue + 1] = true, state
  end
  for _, state in ipairs(states) do
    if state[mark] then add(state) end
  end
  for _, state in ipairs(queue) do
    for source in pairs(state.sources) do
      add(source)
    end
  end
  return #queue
end

-- The marks that must each stay within reach of every state.
local function aims_of(search)
  local aims = {}
  for number in ipairs(search.project.goals) do
    aims[number] = "meets goal " .. number
  end
  if search.definition then aims[#aims + 1] = "is_over" end
  return aims[1] and aims or { "is_idle" }
end

return function(search)
  if search.fault then return "error" end
  if next(search.broken) then return "broken" end
  local aims, fewest = aims_of(search), #search.states
  for _, aim in ipairs(aims) do
    fewest = math.min(fewest, count_hopeful(search.states, aim))
  end
  -- A story is idle before anything has started, which is no achievement.
  if fewest == 0 or aims[1] == "is_idle" and not search.has_conversation_ended then return "unsolved" end
  return fewest < #search.states and "softlocks" or "solved"
end
