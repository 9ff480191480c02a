-- A host that makes one call at a time, at random, and is as slow to answer as it likes.
local random_player = {}

local function one_of(list)
  return list[math.random(#list)]
end

local function remove(open, ticket)
  for index = #open, 1, -1 do
    if open[index].ticket == ticket then table.remove(open, index) end
  end
end

-- The next event as JSON, if there is one. `open` holds the events that await an answer.
function random_player.hear(game, open)
  local event, text = game:next "json"
  while event and event.resumed do
    event, text = game:next "json"
  end
  assert(event or not text, text)
  if event and event.ticket then open[#open + 1] = event end
  if event and event.closes then remove(open, event.closes) end
  return text
end

local function answer(game, event)
  local given = event.options and math.random(#event.options) or event.outcomes and one_of(event.outcomes)
  assert(game:answer(event.ticket, given or event.kind == "error" and "cancel" or nil))
  return "answer " .. event.ticket, event.kind == "choice" or (event.kind == "action" and event.key ~= "minigame")
end

-- Rules are few among the valid actions, so half of the picks go to those that `favour` prefers.
local function act(game, view, favour)
  local actions, preferred = game:actions(), {}
  for _, action in ipairs(actions) do
    local guided = view.guide and action.verb == view.guide.verb and (action.b or action.a) == view.guide.target
    if guided or (not view.guide and favour(action)) then preferred[#preferred + 1] = action end
  end
  local action = one_of(preferred[1] and math.random(4) > 1 and preferred or actions)
  assert(game:act(action.verb, action.a, action.b))
  return table.concat({ action.verb, action.a, action.b }, " "), true
end

local function take_turn(game, view, favour)
  local roll = math.random(12)
  if roll == 1 and not view.guide and view.places[1] then return assert(game:travel(one_of(view.places).id)) and "travel", true end
  if roll == 2 and not view.guide then return assert(game:switch(one_of(view.players).id)) and "switch", true end
  if roll == 3 then return assert(game:walk(math.random(600), 350)) and "walk", true end
  return act(game, view, favour)
end

-- Makes one call. Returns what it did, and whether undo can take that back.
function random_player.respond(game, open, favour)
  local view = game:view()
  if view.skippable and math.random(6) == 1 then return assert(game:skip()) and "skip" end
  if open[1] and math.random(4) > 1 then return answer(game, table.remove(open, math.random(#open))) end
  if not view.busy and not game:state().done and math.random(3) > 1 then return take_turn(game, view, favour) end
  local is_stuck = view.busy and not open[1] and not view.wait
  assert(game:tick(is_stuck and 25e6 or math.random(700) / 2))
  return is_stuck and "outwait a condition" or "tick"
end

function random_player.move(game, open, favour)
  return random_player.hear(game, open) or random_player.respond(game, open, favour)
end

return random_player
