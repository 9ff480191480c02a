-- game:load
local busy_game = require "spec.support.busy_game"
local content = require "spec.support.content"
local counting = require "spec.hosts.counting"
local mods = require "spec.support.mods"
local tw = require "talewick"

local STORY = [[
title: Start
---
<<declare $gold = 0>>
One. #line:one
<<set $gold += 1>>
-> Stay
-> Go
<<jump Start>>
===
]]

local function events_of(game)
  local events = {}
  for event in function() return (game:next()) end do
    events[#events + 1] = event
  end
  return events
end

local function note(open, event)
  local answers = event.outcomes or event.options or event.kind == "error" and { "cancel" }
  if event.ticket then table.insert(open, { ticket = event.ticket, answers = answers }) end
end

-- Makes one call, by the number `pick`, and gives what came of it.
local function move(game, open, pick)
  local event, text = game:next "json"
  if event then
    note(open, event)
    return text
  end
  if #open > 0 and pick % 5 > 0 then
    local asked = table.remove(open, 1 + pick % #open)
    local number = asked.answers and 1 + pick % #asked.answers
    local answer = number and (type(asked.answers[number]) == "string" and asked.answers[number] or number) or nil
    if not game:answer(asked.ticket, answer) then open[#open + 1] = asked end
    return "answer"
  end
  local actions = game:actions()
  local action = pick % 4 > 0 and actions[1 + pick % math.max(#actions, 1)]
  if action then return tostring(game:act(action.verb, action.a, action.b)) end
  return tostring(pick % 7 == 0 and game:undo() or game:tick(pick % 900))
end

local function play(game, seed, moves, told)
  local open, transcript = {}, {}
  for _, event in ipairs(told or {}) do
    note(open, event)
  end
  math.randomseed(seed)
  for index = 1, moves do
    transcript[index] = move(game, open, math.random(1000000))
  end
  return transcript
end

local function busy_files()
  local files = { ["p/plugins/mod.lua"] = mods.code(busy_game.PLUGIN) }
  for name, file in pairs(busy_game.project()) do
    files["p/" .. name] = file
  end
  return files
end

describe("a game that loads a save", function()
  local projects = "examples/lighthouse examples/harbour examples/ferry spec/fixtures/mill spec/fixtures/pond spec/fixtures/attic.yarn p"
  for path in projects:gmatch "%S+" do
    it("goes on exactly as one that is opened with it, whatever it was doing: " .. path, function()
      local function new_engine() return path == "p" and counting(busy_files()) or assert(tw.new()) end
      local engine <close> = new_engine()
      local other <close> = new_engine()
      local game <close> = assert(engine:play(path, { seed = "old", trace = true }))
      for seed = 1, 12 do
        local source <close> = assert(other:play(path, { seed = seed }))
        play(source, seed, seed * 13 - 13)
        local save = source:save()
        local opened <close> = assert(other:play(path, { save = save, trace = true }))
        play(game, -seed, seed * 5 % 17)
        assert(game:load(save))
        assert.equal(opened:save(), game:save())
        local expected, found = events_of(opened), events_of(game)
        while #found > #expected do
          local kind = table.remove(found, 1).kind
          assert.is_true(kind == "withdrawn" or kind == "finish")
        end
        assert.same(expected, found)
        assert.same(play(opened, seed, 60, expected), play(game, seed, 60, found))
        assert.equal(opened:save(), game:save())
      end
    end)
  end

  it("reads and lists nothing, and runs no plugin's file again", function()
    local files = busy_files()
    files["p/plugins/count.lua"] = mods.code "local calls = 0 tw.func('calls', function() calls = calls + 1 return calls end)"
    files["p/stories/count.yarn"] = "title: Count\n---\n{calls()}\n===\n"
    local engine <close>, asked = counting(files)
    local game = assert(engine:play "p")
    content.run(game)
    local save = game:save()
    asked()
    for _, expected in ipairs { "1", "2" } do
      assert(game:load(save))
      content.run(game)
      assert(game:start "Count")
      assert.equal(expected, content.run(game)[1])
    end
    assert.same({ {}, 0 }, { asked() })
  end)

  it("first withdraws what was open, once however often it has loaded, and has nothing to undo", function()
    local game, _, first = content.start { ["a.yarn"] = STORY }
    local save = game:save()
    local _, second = content.answer(game, first, 1)
    assert(game:load(save))
    assert(game:load(save))
    assert.refused("undo-unavailable", {}, game:undo())
    local _, again, events = content.run(game)
    assert.same({ { kind = "withdrawn", closes = second.ticket }, again }, events)
    assert.same({ first.ticket, true, 1 }, { again.ticket, again.resumed, game:state().variables.gold })
  end)

  it("is as it was, its undo too, if the save is refused", function()
    local game, _, first = content.start { ["a.yarn"] = STORY }
    local _, second = content.answer(game, first, 1)
    local save = game:save()
    assert.refused("save-unrecognised", {}, game:load "{}")
    assert.refused("save-foreign", { game = "test" }, game:load(content.start(content.game()):save()))
    for _, damaged in ipairs { "", save:sub(1, -9), (save:gsub('"outbox":%b[]', '"outbox":[1]')) } do
      local loaded, err = game:load(damaged, { save_name = "slot 1" })
      assert.same({ nil, "InvalidSave", "slot 1" }, { loaded, err.code, err.file })
    end
    assert.same({ save }, { game:save(), game:next() })
    content.answer(game, second, 1)
    assert(game:undo() and game:undo())
    assert.equal(1, game:state().variables.gold)
  end)

  it("takes the save's language unless it is given one", function()
    local game = assert(content.open { ["a.yarn"] = STORY, ["locales/fr.csv"] = "id,text\nline:one,Un.\n" })
    local save = game:save()
    assert(game:load(save, { lang = "fr" }))
    assert.equal("Un.", content.run(game)[1])
    assert(game:load(save))
    assert.equal("One.", content.run(game)[1])
  end)

  it("keeps the host's handlers and its saliency", function()
    local engine <close> = counting { ["a.yarn"] = "title: Start\n---\n=> {name()} 1\n=> Two\n=> Three\n=> Four\n===\n" }
    assert(engine:func("name", function() return "Ann" end))
    local game = assert(engine:play "a.yarn")
    assert(game:set_saliency "first")
    for seed = 1, 8 do
      assert(game:load(assert(engine:play("a.yarn", { seed = seed })):save()))
      assert.same({ "Ann 1" }, (content.run(game)))
    end
  end)

  it("raises for what is no string, and for an unknown option", function()
    local game = assert(content.open { ["a.yarn"] = STORY })
    assert.has_error(function() game:load() end)
    assert.has_error(function() game:load(game:save(), { seed = 1 }) end)
  end)
end)
