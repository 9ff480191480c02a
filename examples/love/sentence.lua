-- The action that the player is putting together: a verb, perhaps an item in hand, and then a target.
local sentence = {
  verb = nil, ---@type tw.Verb?
  item = nil, ---@type string?
}

function sentence.clear()
  sentence.verb, sentence.item = nil, nil
end

---@param verb tw.Verb choosing it twice lets go of it
function sentence.choose(verb)
  local is_again = sentence.verb and sentence.verb.id == verb.id
  sentence.verb, sentence.item = not is_again and verb or nil, nil
end

---@param list { id: string }[]
---@param id string
---@return table?
local function find(list, id)
  for _, element in ipairs(list) do
    if element.id == id then return element end
  end
end

---@param game tw.Game
---@param view tw.View
---@param target string
---@return string? verb what a click on the target would do
local function verb_for(game, view, target)
  if sentence.verb then return sentence.verb.id end
  if view.guide and view.guide.target == target then return view.guide.verb end
  if (find(view.targets, target) or {}).exit and not sentence.item then return "go" end
  return game:default_verb(target, sentence.item)
end

---@param game tw.Game
---@param view tw.View
---@param target string
---@return string? verb
---@return string first
---@return string? second
local function action_on(game, view, target)
  if sentence.item == target then return sentence.verb and sentence.verb.id or "use", target end
  local verb = verb_for(game, view, target)
  if sentence.item then return verb, sentence.item, target end
  return verb, target
end

---@param game tw.Game
---@param view tw.View
---@param target string? what is under the pointer
---@return string
function sentence.text(game, view, target)
  if target then
    local verb, first, second = action_on(game, view, target)
    return verb and game:sentence(verb, first, second) or ""
  end
  local verb = sentence.verb and sentence.verb.id or sentence.item and "use"
  return verb and game:sentence(verb, sentence.item) or ""
end

---Takes an item in hand, if the verb wants two things, or else acts. The item in hand, clicked again, is used alone.
---@param game tw.Game
---@param view tw.View
---@param target string
---@return true?, tw.Error?
function sentence.click(game, view, target)
  local verb, first, second = action_on(game, view, target)
  local item, takes_two = find(view.bag, target), (find(view.verbs, verb) or {}).join
  if item and not item.locked and takes_two and not sentence.item then
    sentence.item = target
    return true
  end
  sentence.clear()
  return game:act(verb or "look", first, second)
end

---The right button lets go of what is chosen, or else looks.
---@param game tw.Game
---@param target string?
---@return true?, tw.Error?
function sentence.right_click(game, target)
  if target and not sentence.verb and not sentence.item then return game:act("look", target) end
  sentence.clear()
  return true
end

return sentence
