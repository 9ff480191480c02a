-- A table, a room, a story and a whole adventure through `require "talewick"`, printed as the command line prints them.
-- Usage: LUA tour.lua FOLDER, where the folder holds tables.yaml and mod.lua.
local tw = require "talewick"

local folder = arg[1]

local function play(engine, path, moves)
  local game = assert(engine:play(path, { seed = 7 }))
  local choice
  for index = 0, #moves do
    local move = moves[index]
    if type(move) == "number" then assert(game:answer(choice.ticket, move)) end
    if type(move) == "table" then assert(game:act(move[1], move[2], move[3])) end
    if move == "wait" then assert(game:tick(20000)) end
    -- Going through a save at every prompt must make no difference.
    game = assert(engine:play(path, { save = game:save() }))
    local function next_event()
      local event, text = game:next "json"
      if not event and game:hurry() then return next_event() end
      return event, text
    end
    for event, text in next_event do
      if not event.resumed then print(text) end
      if event.kind == "line" or (event.kind == "present" and event.ticket) then assert(game:answer(event.ticket)) end
      if event.kind == "choice" then choice = event end
    end
  end
  print(select(2, game:state "json"))
end

for _, language in ipairs { "en", "fr" } do
  local engine = assert(tw.new { lang = language })
  assert(engine:load(tw.tables.directory(language)))
  assert(
    engine:write(
      "table.oracle",
      { seed = 7, count = 30, format = "json", state = { odds = "likely", chaos = 6 } },
      io.stdout
    )
  )
end

local engine = assert(tw.new { plugins = { folder .. "/mod.lua" } })
assert(engine:load(folder .. "/tables.yaml"))
print(table.concat(assert(engine:draw("g", { seed = 7, count = 5 })).results, "\n"))
play(engine, "examples/well", { { "open", "hook" }, { "use", "rope", "hook" }, { "pull", "line" } })
play(engine, "examples/harbour", { 2, 1, 2, 1 })
play(engine, "examples/lighthouse", { { "talk", "radio" }, { "pull", "calendar" }, { "go", "door" }, "wait" })
