-- A host that takes events without answering them, as a game does between two key presses.
local content = require "spec.support.content"
local yarn = require "spec.support.yarn"

local support = {}

-- Gives every event that is waiting, or those of one kind.
function support.take(game, kind)
  local events = {}
  for event in function() return (game:next()) end do
    events[#events + 1] = (not kind or event.kind == kind) and event or nil
  end
  return events
end

-- Each event as "channel/kind text", with the parts that it has.
function support.told(game)
  local told = {}
  for index, event in ipairs(support.take(game)) do
    told[index] = (event.channel and event.channel .. "/" or "") .. event.kind .. (event.text and " " .. event.text or "")
  end
  return told
end

-- Starts a node, and gives its first event that needs an answer.
function support.begin(game, title, channel)
  assert(game:start(title, { channel = channel }))
  for _, event in ipairs(support.take(game)) do
    if event.ticket then return event end
  end
end

-- Plays a node through, and gives its transcript and its events.
function support.talk(game, title, picks, channel)
  assert(game:start(title, { channel = channel }))
  return yarn.run(game, picks)
end

-- An idle game of Yarn alone.
function support.story(source, options)
  options = options or {}
  options.idle = true
  return assert(yarn.open(source, options))
end

-- The same Yarn in an adventure, which has entered its first room. `game` replaces the usual definition.
function support.adventure(source, options, game)
  options = options or {}
  options.idle, options.seed = true, 1
  local opened = assert(content.open({ ["game.json"] = game or content.game(), ["stories/a.yarn"] = source }, nil, options))
  if not options.save then support.take(opened) end
  return opened
end

return support
