-- What a careless host may do, run by spec/hosts/embedding_spec.lua in each Lua that can be a host.
-- `host_cases.lua NAME` runs one case and prints what it saw.
local tw = require "talewick"

local GAME = [[
id: cellar
hero: ada
characters: { ada: { name: Ada } }
verbs: [{ id: look, label: Look }, { id: use, label: Use }]
start: { room: cellar }
items: { bottle: { name: bottle } }
rooms:
  - id: cellar
    name: Cellar
    hotspots: { rack: { name: rack }, door: { name: door } }
    on:
      - { verb: use, a: rack, if: { custom: thirsty }, do: [{ custom: pour, args: { glasses: 2 } }, "{draw:toast}"] }
      - { verb: use, a: door, do: [{ custom: knock, into: reply }] }
]]
local FILES = { ["cellar/game.yaml"] = GAME, ["cellar/tables/toast.yaml"] = "generators: { toast: { templates: \"{{ 'cheers'|loud }}\" } }" }
local FOLDERS = { cellar = { "game.yaml", "tables" }, ["cellar/tables"] = { "toast.yaml" } }

local function nothing() end

-- An engine whose handlers all call `inside` first.
local function open(inside)
  local engine = assert(tw.new { reader = { read = function(path) return FILES[path] end, list = function(path) return FOLDERS[path] end } })
  local function handler(run)
    return function(...)
      (inside or nothing)(...)
      return run(...)
    end
  end
  assert(engine:filter("loud", string.upper))
  assert(engine:condition("thirsty", function(game) return not game:get "glasses" end))
  assert(engine:command("pour", { writes = { flags = { "glasses" } }, run = handler(function(game, args) game:set("glasses", args.glasses) end) }))
  assert(engine:action("knock", {
    outcomes = { "Opened", "Ignored" },
    run = handler(function(game) return game:ask("password", {}, { "right", "wrong" }) end),
    resume = function(_, _, reply) return reply.outcome == "right" and "Opened" or "Ignored" end,
  }))
  return engine, assert(engine:play("cellar", { seed = 1 }))
end

-- Reads every line, and gives the last event that was not an autosave.
local function run(game)
  local last
  local event = game:next()
  while event do
    if event.kind == "line" then game:answer(event.ticket) end
    if event.kind ~= "autosave" then last = event end
    event = game:next()
  end
  return last
end

local function act(game, target)
  run(game)
  assert(game:act("use", target))
  return run(game)
end

local function reason(ran, message) return ran and "no error" or (tostring(message):gsub("^.*:%d+: ", "")) end

-- Calls `finalize` whenever the collector ends a cycle, until it returns true.
local function on_every_collection(finalize)
  local function again()
    if not finalize() then on_every_collection(finalize) end
  end
  local newproxy = rawget(_G, "newproxy")
  if newproxy then
    getmetatable(newproxy(true)).__gc = again
  else
    setmetatable({}, { __gc = again })
  end
end

local cases = {}

function cases.handlers()
  local _, game = open()
  return act(game, "rack").text, game:state().flags.glasses, game:holds { custom = "thirsty" }
end

function cases.late_answer()
  local _, game = open()
  local question = act(game, "door")
  for _ = 1, 600 do
    assert(game:tick(16.7))
    assert(game:next() == nil and game:view().busy)
    collectgarbage "step"
  end
  assert(game:answer(question.ticket, "right"))
  run(game)
  return question.key, game:state().flags.reply, select(2, game:answer(question.ticket, "right")).code
end

function cases.errors()
  local seen = {}
  for index, raised in ipairs { "text", {}, false } do
    local _, game = open(function() error(raised, 0) end)
    seen[index] = act(game, "rack").message:match ": (.*)"
    assert(game:cancel())
  end
  return table.concat(seen, "|")
end

function cases.endless_recursion()
  local function deeper() return 1 + deeper() end
  local _, game = open(deeper)
  return act(game, "rack").message:match "stack overflow"
end

function cases.yielding()
  local _, game = open(function() coroutine.yield() end)
  local event = coroutine.wrap(act)(game, "rack")
  return event.kind, event.message:match "yield across", game:cancel()
end

function cases.reentry()
  local engine, game, other, seen
  engine, game = open(function()
    seen = {}
    for _, call in ipairs { { game.next, game }, { game.close, game }, { other.save, other }, { engine.list, engine }, { engine.close, engine } } do
      seen[reason(pcall(call[1], call[2]))] = true
      seen[reason(coroutine.resume(coroutine.create(function() call[1](call[2]) end)))] = true
    end
  end)
  other = assert(engine:play "cellar")
  local text = act(game, "rack").text
  return next(seen), next(seen, (next(seen))), text
end

function cases.reading()
  local _, game, seen
  _, game = open(function() seen = game:count "bottle" .. game:view().room end)
  assert(game:gain "bottle")
  local text = act(game, "rack").text
  return seen, text
end

function cases.kept_game()
  local kept
  local _, game = open(function(handle) kept = handle end)
  act(game, "rack")
  game:close()
  collectgarbage()
  return reason(pcall(kept.get, kept, "glasses"))
end

function cases.after_close()
  local engine, game = open()
  local seen = {}
  engine:close()
  game:close()
  for _, handle in ipairs { engine, game } do
    for name, method in pairs(debug.getmetatable(handle).__index) do
      assert(name == "close" or not pcall(method, handle, "cellar", nil), name)
    end
    seen[#seen + 1] = reason(pcall(handle.list or handle.next, handle))
  end
  return seen[1], seen[2]
end

function cases.several_engines()
  local _, inner = open()
  local heard
  local _, outer = open(function() heard = act(inner, "door").key end)
  for _ = 1, 20 do
    open()
  end
  collectgarbage()
  return act(outer, "rack").text, heard, inner:state().flags.glasses
end

function cases.finalizer_that_calls()
  local engine, game = open()
  local expected, calls, is_over = #engine:commands(), 0, false
  on_every_collection(function()
    calls = calls + 1
    for _ = 1, 3 do
      pcall(game.save, game)
    end
    return is_over
  end)
  while calls < 200 do
    local commands = engine:commands()
    assert(#commands == expected and type(commands[expected].summary) == "string")
  end
  is_over = true
  return "whole"
end

function cases.finalizer_that_closes()
  local engine = open()
  local wide, outcomes = { all = {} }, {}
  for index = 1, 2000 do
    wide.all[index] = { ["not"] = "flag" .. index }
  end
  for _ = 1, 20 do
    local game = assert(engine:play "cellar")
    on_every_collection(function() return pcall(game.close, game) end)
    local ran, message
    repeat
      ran, message = pcall(game.holds, game, wide)
    until not ran
    outcomes[reason(ran, message)] = true
  end
  return next(outcomes), next(outcomes, (next(outcomes)))
end

local function show(...)
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = tostring((select(index, ...)))
  end
  io.write(table.concat(words, ", "))
end

show(cases[arg[1]]())
