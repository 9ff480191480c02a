-- Saves, undo and reload in Yarn.
local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
local tw = require "talewick"
local saves = require "spec.saves.support"

local function file(body) return { ["story.yarn"] = body:find "^title" and body or "title: Start\n---\n" .. body .. "\n===\n" } end

-- `body` holds ((old|new)) for an edit. The save is made on the line `text`, after taking the first option of each menu.
local function reopen(body, text)
  local game = assert(content.open(file((body:gsub("%(%((.-)|(.-)%)%)", "%1")))))
  for event in function() return (game:next()) end do
    if event.text == text then return content.open(file((body:gsub("%(%((.-)|(.-)%)%)", "%2"))), nil, { save = game:save() }) end
    if event.ticket then assert(game:answer(event.ticket, event.options and 1)) end
  end
  error("no line " .. text)
end

local function rest(body, text) return (content.run(assert(reopen(body, text)))) end

describe("a save with a count at its limit", function()
  local files = file 'A {dice(6)} {visited_count("Start")}\n<<jump Start>>'

  for _, count in ipairs { '"tickets"', '"decisions"', '{"yarn:Start"' } do
    it("loads, and is not followed by one that would not: " .. count, function()
      local game = assert(content.open(files))
      assert(game:answer(game:next().ticket))
      game:next()
      local save, changes = game:save():gsub("(" .. count .. ":)%d+", "%19007199254740992")
      assert.equal(1, changes)
      local loaded = assert(content.open(files, nil, { save = save }))
      assert(loaded:answer(loaded:next().ticket))
      loaded:next()
      assert.refused("count-too-large", {}, loaded:save())
    end)
  end
end)

describe("a save of edited Yarn", function()
  it("stays on its line when others come and go around it", function() assert.same({ "B", "D" }, rest("((A|X\nY))\nB\n((C|D))", "B")) end)

  it("follows a reworded line by its id, or else by the line before it", function()
    assert.same({ "New" }, rest("((A|X))\n((Old|New)) #line:b", "Old"))
    assert.same({ "New", "C" }, rest("((|X\n))A\n((Old|New))\nC", "Old"))
  end)

  it("keeps the values that a line had shown, by their expressions", function()
    local body = "<<declare $a = 1>>\n(({$a} and {dice(1)}|{$a + 5}, {dice(1)}, {$a})) #line:x"
    assert.same({ "6, 1, 1" }, rest(body, "1 and 1"))
  end)

  it("stays on the second of two equal lines", function()
    assert.same({ "Knock.", "End." }, rest("((|New.\n))Knock.\n<<if false>>\n<<endif>>\nEnd.", "Knock."))
    local game = assert(content.open(file "Knock.\nKnock.\nEnd."))
    assert(game:answer(game:next().ticket))
    game:next()
    assert.same({ "Knock.", "End." }, (select(2, content.start(file "New.\nKnock.\nKnock.\nEnd.", nil, { save = game:save() }))))
  end)

  it("stays in its option, its clause and its once block when others are put above them", function()
    assert.same({ "In", "Out" }, rest("((|-> New\n  Other\n))-> Go\n  In\nOut", "In"))
    assert.same({ "In", "Out" }, rest("<<if ((|false>>\nNew\n<<elseif ))true>>\nIn\n<<endif>>\nOut", "In"))
    assert.same({ "In", "Out" }, rest("((|<<once>>\nNew\n<<endonce>>\n))<<once>>\nIn\n<<endonce>>\nOut", "In"))
  end)

  it("keeps visits and spent lines when nodes and lines move", function()
    local body = 'title: Start\n---\n<<detour Hall>>\nHere\n<<detour Hall>>\n{visited_count("Hall")}\n===\n'
      .. "((|title: New\n---\nX\n===\n))title: Hall\n---\n((|Dust\n))First <<once>>\n===\n"
    assert.same({ "Here", "Dust", "2" }, rest(body, "Here"))
  end)

  it("goes back, naming the node, when its line and the one before it have both changed", function()
    assert.same({ { "X", "Y" }, saves.went_back "yarn:Start" }, { saves.heard(reopen("((A\nB|X\nY))", "B")) })
  end)

  it("stays in its block when an equal one is put just above", function()
    assert.same({ "In" }, rest("((|<<if true>>\nNew\n<<endif>>\n))<<if true>>\nIn\n<<endif>>", "In"))
  end)

  it("names a variable that has changed type, and starts it afresh", function()
    local game = reopen('<<declare $n = ((1|"a"))>>\n<<set $n = ((2|"b"))>>\nA\n{$n}', "A")
    assert.same({ { "A", "a" }, { ["save-names-dropped"] = { ["values of variables"] = { "n" } } } }, { saves.heard(game) })
  end)

  it(
    "holds what JSON has no number for",
    function() assert.same({ "A", "Infinity NaN -0" }, rest("<<set $a = 1 / 0>>\n<<set $b = $a - $a>>\n<<set $c = -0>>\nA\n{$a} {$b} {$c}", "A")) end
  )
end)

describe("the ferry", function()
  local engine = assert(tw.new())

  -- Makes one move, and gives the event that it answered as JSON; nothing at the end.
  local function move(game, between)
    local event, text = game:next "json"
    game = between(game)
    if event.kind == "end" then return nil, game end
    local enabled = {}
    for number, option in ipairs(event.options or {}) do
      enabled[#enabled + 1] = option.enabled and not option.text:find "^Walk" and number or nil
    end
    assert(game:answer(event.ticket, enabled[1] and enabled[math.random(#enabled)]))
    return text, game
  end

  local function play(seed, between)
    local game, transcript = assert(engine:play("examples/ferry", { seed = seed })), {}
    math.randomseed(seed)
    repeat
      local count = #transcript
      transcript[count + 1], game = move(game, between)
    until #transcript == count
    return transcript, game:state()
  end

  for seed = 1, 8 do
    it("plays the same when it is saved and loaded at every event, with seed " .. seed, function()
      local straight = { play(seed, function(game) return game end) }
      assert.contains("one lamp at a time", straight[1][#straight[1]])
      assert.same(straight, {
        play(seed, function(game)
          local loaded = assert(engine:play("examples/ferry", { save = game:save() }))
          assert.is_true(loaded:next().resumed)
          return loaded
        end),
      })
    end)
  end

  it("undoes a choice with all that followed it: the bag, once marks, visits and chance", function()
    local game = assert(engine:play("examples/ferry", { seed = 1 }))
    local _, menu = content.run(game)
    for _ = 1, 2 do
      local before, lines = game:state(), content.answer(game, menu, 2)
      assert(game:undo())
      _, menu = content.run(game)
      assert.same(before, game:state())
      local again
      again, menu = content.answer(game, menu, 2)
      assert.same(lines, again)
    end
  end)

  it("is whole in French", function()
    local ran = scratch.talewick { "strings", "check", "examples/ferry" }
    assert.same({ 0, "" }, { ran.status, ran.err })
    ran = scratch.talewick({ "play", "examples/ferry", "--lang", "fr", "--script", "-" }, { input = "2\n4\n" })
    assert.contains("Vous avez 2 sous.", ran.out)
    assert.contains("Odile: C'est le sifflet de mon père.", ran.out)
  end)
end)

describe("talewick play, in Yarn,", function()
  local function play(path, input, ...) return scratch.talewick({ "play", path, "--script", "-", ... }, { input = input }) end

  it("reloads a file that was edited during play, and goes on from the same menu", function()
    local folder = scratch.folder { ["a.yarn"] = file("-> Go\n  Old.")["story.yarn"], ["next"] = file("-> Stay\n-> Go\n  New.")["story.yarn"] }
    -- The save is written once the game is at its menu, and the edit waits for it.
    local script = '{ echo save s; until [ -f s ]; do sleep 0.05; done; cp next a.yarn; echo reload; echo 2; } | "$0" play a.yarn --script -'
    local ran = scratch.execute({ "timeout", "60", "sh", "-c", script, scratch.BUILD .. "/talewick" }, { cwd = folder })
    assert.equal("  1. Go\n  1. Stay\n  2. Go\nNew.\nThe end.\n", ran.out, ran.err)
  end)

  it("numbers an unavailable option but refuses it, and falls through a menu that has no other", function()
    local path = scratch.folder(file "-> No <<if false>>\nOn.\n-> No <<if false>>\n-> Yes\n  Done.")
    assert.contains("option 1 is not available", play(path, "1").err)
    assert.contains("On.\n  1. No (unavailable)\n  2. Yes\nDone.\n", play(path, "2").out)
  end)

  it("begins at --entry, and picks by --saliency", function()
    local path = scratch.folder(file "title: Start\n---\nNo.\n===\ntitle: Side\n---\n=> Plain\n=> Special <<if true>>\n===\n")
    assert.equal("Special\nThe end.\n", play(path, "", "--entry", "Side").out)
    assert.equal("Plain\nThe end.\n", play(path, "", "--entry", "Side", "--saliency", "first").out)
  end)
end)
