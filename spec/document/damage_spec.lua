-- Whatever is done to a file, it plays or is refused at a file and line. TALEWICK_DAMAGE sets how many tries there are.
local busy_game = require "spec.support.busy_game"
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local random_game = require "spec.support.random_game"
local random_player = require "spec.support.random_player"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local TRIES = math.tointeger(os.getenv "TALEWICK_DAMAGE" or 150)

local function places_in(value, places)
  for _, key in ipairs(require("pl.tablex").keys(value)) do
    places[#places + 1] = { holder = value, key = key, path = places.prefix .. "/" .. key }
    if type(value[key]) == "table" then
      local prefix = places.prefix
      places.prefix = prefix .. "/" .. key
      places_in(value[key], places)
      places.prefix = prefix
    end
  end
  return places
end

-- Replaces one or two values with junk, or with a copy of some other part of the document.
local function damaged_document(text)
  local document = json.decode(text)
  local places = places_in(document, { prefix = "" })
  table.sort(places, function(left, right)
    return left.path < right.path
  end)
  for _ = 1, math.random(2) do
    local place, other = places[math.random(#places)], places[math.random(#places)]
    local copy = json.decode(json.encode(other.holder[other.key]))
    local junk = { json.null, 0, -1, 1e300, "", "x", true, {}, { {} }, copy, copy, copy }
    place.holder[place.key] = junk[math.random(#junk)]
  end
  return json.encode(document)
end

-- Cuts out a few bytes, or puts in a few from elsewhere.
local function damaged_text(text)
  local at, from = math.random(#text), math.random(#text)
  return text:sub(1, at) .. text:sub(from, from + math.random(-3, 6)) .. text:sub(at + math.random(3))
end

local function assert_located(err)
  for _, problem in ipairs(err.problems) do
    assert.same({ "string", "number" }, { type(problem.file), type(problem.line) }, tostring(err))
  end
end

local function play_a_while(game)
  local verbs = { "open", "push", "pull", "close", "look" }
  for _ = 1, 40 do
    local event = game:next()
    if not event then
      game:tick(50)
      game:act(verbs[math.random(#verbs)], "door")
    elseif event.ticket then
      local answers = { choice = 1, action = "Received", error = "cancel" }
      assert(game:answer(event.ticket, answers[event.kind]))
    end
  end
  return assert(game:save())
end

local function at_the_door(action)
  return action.a == "door"
end

-- A damaged game may refuse any input, but must go on answering.
local function stumble_on(game, moves)
  local open = {}
  for _ = 1, moves do
    local went, fault = pcall(random_player.move, game, open, at_the_door)
    if not went then assert.matches("%[Refused%]$", tostring(fault)) end
  end
  return assert(game:save())
end

describe("damage", function()
  for _, name in ipairs { "game.json", "layout/east.json", "save" } do
    it("to the " .. name .. " of a whole adventure is refused at a line, or gives a game whose saves load", function()
      local refused = 0
      for try = 1, TRIES // 3 do
        local files, options = random_game.project(try), { seed = try }
        if name == "save" then
          local whole <close> = assert(content.open(files, nil, options))
          options = { save = damaged_document(stumble_on(whole, math.random(80))) }
        else
          files[name] = damaged_document(type(files[name]) == "table" and json.encode(files[name]) or files[name])
        end
        local game <close>, err = content.open(files, nil, options)
        if game then assert(content.open(files, nil, { save = stumble_on(game, 60) })):close() end
        if err then assert_located(err) end
        refused = refused + (err and 1 or 0)
      end
      assert.is_true(refused > 0 and refused < TRIES // 3)
    end)
  end

  for _, name in ipairs { "game.json", "stories/harbour.json" } do
    it("to " .. name .. " is refused at a line, or gives a game whose saves load", function()
      math.randomseed(1)
      local refused = 0
      for _ = 1, TRIES do
        local files = busy_game.project()
        files[name] = damaged_document(files[name])
        local game <close>, err = content.open(files, busy_game.PLUGIN)
        if game then assert(content.open(files, busy_game.PLUGIN, { save = play_a_while(game) })):close() end
        if err then assert_located(err) end
        refused = refused + (err and 1 or 0)
      end
      assert.is_true(refused > 0 and refused < TRIES)
    end)
  end

  for _, text in ipairs { scratch.read "spec/fixtures/pinned.yaml", (tw.tables.source "oracle") } do
    it("to a table file is refused at a line, at load or when it is drawn", function()
      math.randomseed(1)
      local drawn = 0
      for _ = 1, TRIES do
        local engine <close>, err = memory.tables(damaged_text(damaged_text(text)))
        if err then assert_located(err) end
        for _, generator in ipairs(engine and engine:list() or {}) do
          local result, fault = engine:draw(generator.name, { seed = 1, count = 3 })
          if fault then assert_located(fault) end
          drawn = drawn + (result and 1 or 0)
        end
      end
      assert.is_true(drawn > 0)
    end)
  end
end)
