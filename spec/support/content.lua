-- Short ways to write games and stories, and to play them.
local json = require "dkjson"
local memory = require "spec.support.memory"

local content = {}

-- A game of one room, "cell", with a door, a rope in the bag and a key that is not. `changes` replaces fields of the
-- definition; `room` those of the room.
function content.game(room, changes)
  local cell = { id = "cell", name = "The cell", hotspots = { door = { name = "oak door" } } }
  local game = {
    id = "test",
    hero = "ann",
    characters = { ann = { name = "Ann" }, bob = { name = "Bob" } },
    items = { rope = { name = "long rope" }, key = { name = "iron key" } },
    start = { room = "cell", inventory = { "rope" } },
    rooms = { cell },
  }
  for target, fields in pairs { [cell] = room or {}, [game] = changes or {} } do
    for key, value in pairs(fields) do
      target[key] = value
    end
  end
  return game
end

-- The same game, in which opening the door runs `commands`.
function content.door(commands, changes)
  return content.game({ on = { { id = "open-door", verb = "open", a = "door", ["do"] = commands } } }, changes)
end

function content.to(node) return node and { kind = "node", nodeRef = node } or { kind = "end" } end

local TYPES = { boolean = "boolean", string = "string", integer = "integer", float = "number" }

function content.value(value) return { type = TYPES[math.type(value) or type(value)], value = value } end

-- A string that begins with "$" is a variable, a list an operation, and anything else a literal.
function content.expression(form)
  if type(form) == "string" and form:find "^%$" then return { kind = "variable", variableRef = form:sub(2) } end
  if type(form) ~= "table" then return { kind = "literal", value = content.value(form) } end
  if form.kind then return form end
  local operands = {}
  for index = 2, #form do
    operands[index - 1] = content.expression(form[index])
  end
  if form.call then return { kind = "function", name = form[1], arguments = operands } end
  return { kind = "operation", operator = form[1], operands = operands }
end

-- `text` may hold {name} for a variable.
function content.say(text, after) return { kind = "dialogue", text = text, continuation = content.to(after) } end

function content.set(name, form, after)
  local assignments = { { variableRef = name, value = content.expression(form) } }
  return { kind = "set", assignments = assignments, continuation = content.to(after) }
end

function content.option(id, after, fields)
  local option = fields or {}
  option.id, option.text, option.continuation = id, option.text or id, content.to(after)
  return option
end

function content.call(entry, after)
  return { kind = "call", target = { entryRef = entry }, continuation = content.to(after) }
end

local function declare_text(story, id, holder)
  if type(holder.text) ~= "string" then return end
  local segments, placeholders, bindings = {}, {}, {}
  for text, name in holder.text:gmatch "([^{]*){?(%w*)}?" do
    segments[#segments + 1] = { kind = "text", text = text }
    if name ~= "" then
      segments[#segments + 1] = { kind = "placeholder", placeholderRef = name }
      placeholders[name] = { valueType = story.execution.variables[name].valueType }
      bindings[name] = content.expression("$" .. name)
    end
  end
  story.content.texts[id] = { placeholders = placeholders, messages = { en = { segments = segments } } }
  holder.text = { textRef = id, bindings = bindings }
end

-- A story that starts at the node "first". Every node is also an entry, under its own id.
function content.story(nodes, variables, commands)
  nodes = json.decode(json.encode(nodes))
  local execution = { nodes = nodes, entries = {}, variables = {}, commands = commands }
  local story = { start = { entryRef = "first" }, execution = execution, content = { texts = {} } }
  for name, value in pairs(variables or {}) do
    local initial = content.value(value)
    execution.variables[name] = { name = name, valueType = { kind = initial.type }, initialValue = initial }
  end
  for id, node in pairs(nodes) do
    execution.entries[id] = { nodeRef = id }
    declare_text(story, id, node)
    for _, option in ipairs(node.options or {}) do
      declare_text(story, id .. "." .. option.id, option)
    end
  end
  return story
end

-- `files` is a game, a story, or a project as a table of files. `plugin` is the code after its `require`.
function content.open(files, plugin, options)
  if files.rooms then files = { ["game.json"] = files } end
  if files.execution then files = { ["stories/story.json"] = files } end
  local project = { ["p/plugins/mod.lua"] = plugin and 'local tw = require "talewick" ' .. plugin }
  for name, file in pairs(files) do
    project["p/" .. name] = file
  end
  local engine <close> = assert(memory.engine(project))
  return engine:play("p", options or { seed = 1 })
end

-- Runs until the player is needed, reading every line. Returns the lines' texts, the event left open, and all events.
function content.run(game)
  local lines, events, open = {}, {}, nil
  for event in function() return (game:next()) end do
    events[#events + 1] = event
    if event.kind == "line" then lines[#lines + 1] = event.text end
    if event.kind == "line" or (event.kind == "present" and event.ticket) then
      assert(game:answer(event.ticket))
    elseif event.ticket then
      open = event
    end
  end
  return lines, open, events
end

-- A game that has run its opening.
function content.start(files, plugin, options)
  local game = assert(content.open(files, plugin, options))
  return game, content.run(game)
end

function content.act(game, ...)
  assert(game:act(...))
  return content.run(game)
end

function content.answer(game, event, ...)
  assert(game:answer(event.ticket, ...))
  return content.run(game)
end

function content.texts_of(choice)
  local texts = {}
  for index, option in ipairs(choice.options) do
    texts[index] = option.text
  end
  return texts
end

return content
