-- Run by a stock Lua, with a case's name and a story's path. Under LuaJIT, `next` and `answer` are direct calls.
local tw = require "talewick"

-- The module above offers this one.
local json = require "talewick.json"

local engine = assert(tw.new())
local game = assert(engine:play(arg[2], { seed = 1 }))

local function take(event) assert(game:answer(event.ticket, event.kind == "choice" and 1 or nil)) end

local cases = {}

function cases.events()
  for _ = 1, 3000 do
    local event = assert(game:next())
    print(json.encode(event))
    take(event)
  end
end

function cases.misuse()
  local ticket = game:next().ticket
  local function try(method, ...)
    local function show(ran, result, err, ...)
      print(ran, ran and tostring(result) or result:match "%b()$" or result:match "this game is closed", err and err.code, ...)
    end
    show(pcall(method, ...))
  end
  print(select("#", game:next()))
  try(game.answer, game, ticket + 1)
  try(game.answer, game, ticket, 1)
  try(game.answer, game, ticket + 0.5)
  try(game.answer, game, ticket, false)
  try(game.answer, game, "1")
  print((pcall(game.next, engine)), (pcall(game.next, io.stdout)), (pcall(game.answer, "game", 1)))
  try(game.answer, game, ticket)
  game:close()
  try(game.next, game)
  try(game.answer, game, ticket)
end

function cases.finalizers()
  local calls, first = 0, nil
  local function arm()
    local function finalize()
      calls = calls + 1
      for _ = 1, 3 do
        pcall(game.save, game)
      end
      if calls < 300 then arm() end
    end
    local newproxy = rawget(_G, "newproxy")
    getmetatable(newproxy and newproxy(true) or setmetatable({}, { __gc = finalize })).__gc = finalize
  end
  arm()
  while calls < 300 do
    local event = assert(game:next())
    first = first or event
    if event.id == first.id then assert(event.text:find "^Round %d+%.$") end
    take(event)
  end
  print "whole"
end

function cases.callback()
  assert(engine:func("twice", function(number) return 2 * number end))
  game = assert(engine:play(arg[3]))
  print(game:next().text)
end

cases[arg[1]]()
