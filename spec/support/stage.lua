-- A small adventure in YAML for a spec to add to, and ways to watch it play.
local content = require "spec.support.content"
local text = require "pl.text"

local stage = {}

local GAME = [[
<<:
  id: test
  hero: ann
  characters: { ann: { name: Ann }, bob: { name: Bob }, cat: { name: Cat, room: cell } }
  items: { rope: { name: long rope }, key: { name: iron key }, coin: { name: old coin } }
  start: { room: cell, inventory: [rope] }
%s
rooms:
  - <<: { id: cell, name: The cell, hotspots: { door: { name: oak door } }, actors: { cat: { char: cat } }, on: [%s] }
%s
  - <<: { id: yard, name: The yard, hotspots: { gate: { name: iron gate } }, actors: { cat: { char: cat } } }
%s
]]

local function block(yaml, indent) return yaml and text.indent(text.dedent(yaml), indent) or "" end

-- Ann is in the cell with a rope, a door and a cat; the yard has a gate. In `parts`, `game`, `cell` and `yard` are YAML
-- that replaces fields; `open`, `close`, `push`, `pull` and `take` are the commands of that verb on the door; and a key
-- with a dot is another file.
function stage.files(parts)
  local files, rules = {}, {}
  for _, verb in ipairs { "open", "close", "push", "pull", "take" } do
    if parts[verb] then rules[#rules + 1] = ("{ verb: %s, a: door, do: [%s] }"):format(verb, (parts[verb]:gsub("\n", " "))) end
  end
  for name, file in pairs(parts) do
    if name:find "%." then files[name] = file end
  end
  files["game.yaml"] = GAME:format(block(parts.game, 0), table.concat(rules, ", "), block(parts.cell, 4), block(parts.yard, 4))
  return files
end

function stage.open(parts, options) return content.open(stage.files(parts), nil, options) end

-- Returns the game, then what `content.run` does for its opening.
function stage.start(parts, options)
  local game, err = stage.open(parts, options)
  assert(game, tostring(err))
  return game, content.run(game)
end

-- Plays an action, on the door unless it names a thing. Returns the lines, the event left open, and all events.
function stage.act(game, verb, a, b) return content.act(game, verb, a or "door", b) end

function stage.said(...) return (stage.act(...)) end

function stage.events(...) return (select(3, stage.act(...))) end

function stage.tick(game, milliseconds)
  assert(game:tick(milliseconds))
  return content.run(game)
end

-- The events that are ready, none of them answered.
function stage.drain(game)
  local events = {}
  for event in function() return (game:next()) end do
    events[#events + 1] = event
  end
  return events
end

-- Starts an action and answers nothing.
function stage.begin(game, verb, a, b)
  assert(game:act(verb, a or "door", b))
  return stage.drain(game)
end

local function label(event) return event.kind == "present" and event.name or event.kind end

-- The events of one kind, or the presentations of one name.
function stage.only(name, events)
  local found = {}
  for _, event in ipairs(events) do
    if label(event) == name then found[#found + 1] = event end
  end
  return found
end

function stage.first(name, events) return assert(stage.only(name, events)[1], "no event " .. name) end

-- One field of each element of a list.
function stage.each(field, list)
  local values = {}
  for index, element in ipairs(list) do
    values[index] = element[field] or false
  end
  return values
end

function stage.args(name, events) return stage.each("args", stage.only(name, events)) end

-- A line as its text, a presentation as its name, and any other event as its kind; autosaves are left out.
function stage.outline(events)
  local words = {}
  for _, event in ipairs(events) do
    if event.kind ~= "autosave" then words[#words + 1] = event.text or label(event) end
  end
  return words
end

-- The element with this id in one of the view's lists.
function stage.seen(game, list, id)
  for _, thing in ipairs(game:view()[list]) do
    if thing.id == id then return thing end
  end
end

function stage.targets(game) return stage.each("id", game:view().targets) end

function stage.at(game, id, milliseconds)
  local position = assert(game:position(id, milliseconds))
  return { position.x, position.y }
end

return stage
