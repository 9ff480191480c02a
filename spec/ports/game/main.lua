-- One game for every system. It prints what it sees, saves twice to a slot, and at its next start goes on from there.
local replay = require "replay"
local talewick = require "talewick.love"

local function digest(text)
  local sum = 0
  for index = 1, #text do
    sum = (sum * 31 + text:byte(index)) % 1000000007
  end
  return #text .. " bytes, sum " .. sum
end

local function open_engine()
  local engine = assert(talewick.new())
  local other = assert(talewick.new())
  assert(other:load(talewick.library().tables.file("rumour", "fr")))
  assert(engine:filter("shout", function(text) return text:upper() .. "!" end))
  assert(engine:func("gossip", function(seed) return assert(other:draw("table.rumour", { seed = seed })).results[1].rumour end))
  assert(engine:command("tally", {
    args = { by = "integer" },
    writes = { flags = { "tally" } },
    run = function(game, args)
      game:set("tally", (game:get "tally" or 0) + args.by)
      game:say(("%d in the %s, with a roll of %d"):format(game:get "tally", game:room(), game:roll "1d100"))
    end,
  }))
  assert(engine:command("fumble", function() error("dropped it", 0) end))
  assert(engine:command("meddle", function() engine:list() end))
  return engine
end

local function draw(engine)
  assert(love.filesystem.write("own.yaml", "generators: { g: { templates: \"{{ 'été'|shout }} {{ gossip(roll('1d99')) }}\" } }"))
  assert(engine:load "own.yaml")
  local pieces = {}
  assert(engine:write("g", { seed = 7, count = 40, format = "csv" }, { write = function(_, text) pieces[#pieces + 1] = text end }))
  print(assert(engine:draw("g", { seed = "日本" })).results[1], digest(table.concat(pieces)))
  print(select(2, engine:draw "nothing"), (select(2, pcall(engine.draw, engine, "g", { sed = 1 })):match "unknown.*"))
  print(table.concat(talewick.characters "e\204\129🇫🇷!", "|"))
end

local function show(event, session)
  if event.kind == "line" then print(event.text) end
  if event.kind == "warning" then print("warning", event.message) end
  if event.kind ~= "error" then return end
  print("error", (event.args.cause:gsub("^.-:%d+: ", "")))
  assert(session:answer(event, "cancel"))
end

local function run(session, commands)
  if commands then assert(session.game:play(commands)) end
  repeat
    session:update(0.25)
    local question = session.questions[1]
    if question then assert(session:answer(question, #question.options)) end
  until not session:advance() and not session.game:view().busy
end

local function play(engine)
  local options = { engine = engine, seed = 7, on_event = show, text_speed = math.huge }
  local session = assert(talewick.play("game", options))
  print("slots", #session:slots(), "mod", engine:plugins()[#engine:plugins()].name)
  local has_save = session:slots()[1]
  if has_save then assert(session:load "quick") end
  run(session)
  if not has_save then assert(session.game:act("talk", "radio")) end
  run(session)
  for by = 1, 2 do
    run(session, { { custom = "tally", args = { by = by } } })
    assert(session:save "quick")
  end
  run(session, { { custom = "fumble" } })
  run(session, { { custom = "meddle" } })
  run(session, { { custom = "show_off", args = { flag = "tally" } } })
  print("save", digest(love.filesystem.read "saves/quick.json"))
end

function love.load()
  local engine = open_engine()
  draw(engine)
  local unmodded = assert(assert(talewick.new { plugins = {} }):play("game", { seed = 7 }))
  print("walkthrough", digest(replay.run(unmodded, (love.filesystem.read "game/walkthrough.txt"))))
  play(engine)
  collectgarbage()
  print "done"
  -- A page stays open, as a player's would.
  if rawget(_G, "jit") then love.event.quit() end
end

function love.errorhandler(message)
  print(debug.traceback(tostring(message)))
  print "done"
end
