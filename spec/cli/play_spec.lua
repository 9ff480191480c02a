local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

local function play(path, script, ...)
  return scratch.talewick({ "play", path, "--script", "-", "--seed", "1", ... }, { input = script })
end

describe("talewick play", function()
  it("plays a room, with things by id or by shown name", function()
    local ran = play(
      "examples/well",
      "# a comment\n\nLook at  HOOK\r\nuse\u{A0}rope with hook\ninventory\nchance 1\npull hanging rope\n"
    )
    assert.same({
      status = 0,
      err = "",
      out = [[
== The well ==
You see: hook
You carry: rope
Wanderer: A well with no bucket rope. How lucky that I travel with one.
Wanderer: An iron hook on the crossbeam, polished by some earlier rope.
Wanderer: That knot will hold. Down it goes.
You carry: rope (used)
Wanderer: 1 of 7 yards. My arms have opinions.
]],
    }, ran)
  end)

  it("takes a game's own verbs and joining words, and names that hold one", function()
    local room = {
      hotspots = { door = { name = "Étagère avec vue" } },
      on = { { verb = "use", a = "rope", b = "door", ["do"] = { { wait = 900 }, "Noué." } } },
    }
    local game = content.game(room, { verbs = { { id = "use", label = "Utiliser", join = "avec" } } })
    local folder = scratch.folder { ["game.json"] = json.encode(game) }
    assert.contains(
      "Ann: Noué.\nAnn: Noué.\n",
      play(folder .. "/game.json", "utiliser long rope avec étagère avec vue\nuse rope with door").out
    )
  end)

  it("goes on the same way in a new process from a save at any prompt", function()
    local inputs, save = { "2", "1", "2", "1", "state" }, scratch.folder() .. "/slot one.json"
    local whole = play("examples/harbour", table.concat(inputs, "\n"), "--format=jsonl").out
    for cut = 0, #inputs - 1 do
      local before = play("examples/harbour", table.concat(inputs, "\n", 1, cut) .. "\nsave " .. save, "--format=jsonl")
      local after = play("examples/harbour", table.concat(inputs, "\n", cut + 1), "--format=jsonl", "--load", save)
      local resent, rest = after.out:match "^([^\n]*)\n(.*)$"
      assert.equal(before.out:match "([^\n]*)}\n$" .. ',"resumed":true}', resent)
      assert.equal(whole, before.out .. rest)
    end
  end)

  it("loads and undoes within a run, and answers an action that no plugin handles", function()
    local save = scratch.folder() .. "/s.json"
    local script = ("1\nsave %s\noutcome Received\nundo\noutcome Declined\nstate\nload %s\noutcome Received\nstate"):format(
      save,
      save
    )
    local ran = play("examples/harbour", script, "--without", "give_item")
    assert.contains("[give_item(Item=warehouse_key) awaits: outcome Received | Declined]", ran.out)
    assert.matches("gold=12.*gold=7", ran.out)
  end)

  it("ends a script at a refused input, with its line", function()
    local folder = scratch.folder { ["s.txt"] = "\u{FEFF}look\r\nuse rope with hok\r\nlook" }
    local ran = scratch.talewick(
      { "play", require("lfs").currentdir() .. "/examples/well", "--script", "s.txt" },
      { cwd = folder }
    )
    assert.same(
      { 1, 's.txt:2:1: error: there is no "hok" here; did you mean "hook"? [Refused]\n' },
      { ran.status, ran.err }
    )
    assert.contains("a number from 1 to 3, not 4", play("examples/harbour", "4").err)
    assert.contains("awaits the number of an option", play("examples/harbour", "open door").err)
    assert.contains("cannot write this file", play("examples/harbour", "save " .. folder .. "/no/such.json").err)
  end)

  it("goes on after a refused input when there is no script", function()
    local ran = scratch.talewick({ "play", "examples/harbour" }, { input = "4\n3\n" })
    assert.equal(0, ran.status)
    assert.contains("stdin:1:1: error: a choice is open", ran.err)
    assert.contains("The end.", ran.out)
  end)

  it("reports a plugin's error at its line, and fails unless the error is dealt with", function()
    local mod = scratch.folder {
      ["bad.lua"] = 'require("talewick").action("give_item", function()\n  error "jammed"\nend)',
    } .. "/bad.lua"
    local ran = play("examples/harbour", "1", "--plugins", mod)
    assert.same(
      { 1, mod .. ':2:1: error: action "give_item" of plugin "bad": jammed [PluginError]\n' },
      { ran.status, ran.err }
    )
    assert.equal(1, play("examples/harbour", "1\nretry", "--plugins", mod).status)
    assert.equal(0, play("examples/harbour", "1\nretry\ncancel", "--plugins", mod).status)
  end)

  it("reports a malformed file, and one that is neither game nor story", function()
    local folder = scratch.folder { ["game.json"] = '{\n  "rooms": [],\n}', ["t.yaml"] = "lists: {}" }
    assert.same({
      status = 1,
      out = "",
      err = folder .. "/game.json:2:14: error: invalid JSON: a trailing comma; remove it [InvalidDefinition]\n",
    }, play(folder, ""))
    assert.contains("t.yaml:1:1: error: this is neither a game", play(folder .. "/t.yaml", "").err)
    assert.contains("a project needs", play(scratch.folder(), "").err)
  end)

  it("lets no control sequence from content reach the terminal", function()
    local folder = scratch.folder { ["game.json"] = json.encode(content.door { "a\27[2Jb\u{9B}c" }) }
    assert.contains("a\u{FFFD}[2Jb\u{FFFD}c", play(folder, "open door").out)
  end)
end)

describe("a question in talewick play", function()
  local function asking(data, script)
    local plugin = ([[require("talewick").command("ask", {
      run = function(game) return game:ask("quiz", %s, { "guess", "give_up" }) end,
      resume = function(game, _, reply) game:say(reply.outcome .. " " .. tostring(reply.results.word)) end,
    })]]):format(data)
    return play(scratch.folder { ["a.yarn"] = "title: Start\n---\n<<ask>>\n===\n", ["plugins/quiz.lua"] = plugin }, script)
  end

  it("shows nested data as an outline, records in columns, and the outcomes as a menu", function()
    local data = [[{ text = "Who?", tries = 2, clues = { "tall", { "wet", "cold" } }, answers = { 4 },
      inn = { guests = { { name = "Zoé", room = 12 }, { name = "Bartholomew", late = true } } } }]]
    local shown = [[
[quiz] Who?
  tries: 2
  answers:
    - 4
  clues:
    - tall
    -
      - wet
      - cold
  inn:
    guests:
      late  name         room
            Zoé          12
      true  Bartholomew
  1. guess
  2. give_up
give_up nil
The end.
]]
    assert.same({ status = 0, out = shown, err = "" }, asking(data, "2"))
  end)

  it("takes results after the number, and a bare value where the question names its result", function()
    local data = '{ answers = { guess = { text = "Try", result = "word" } } }'
    assert.equal("[quiz]\n  1. Try (type 1 WORD)\n  2. give_up\nguess old map\nThe end.\n", asking(data, "1 old map").out)
    assert.contains("guess key\n", asking(data, "1 word=key").out)
    assert.contains("from 1 to 2; for word 3, type 1 3", asking(data, "3").err)
    assert.contains("expected RESULT=VALUE", asking("nil", "1 key").err)
    assert.contains("a number from 1 to 2 [Refused]", asking("nil", "0").err)
  end)

  it("takes a number for an action that no plugin handles", function()
    assert.contains("gold=12", play("examples/harbour", "1\n2\nstate", "--without", "give_item").out)
  end)

  it("sells the shop's third ware", function()
    local ran = play(scratch.folder { ["a.yarn"] = 'title: Start\n---\n<<open_shop>>\n{result("name")} for {result("price")}\n===\n' }, "1 3")
    local name, price = ran.out:match "\n    3 +(.-)  +(%d+)\n"
    assert.contains(("  1. Buy (type 1 WARE)\n  2. Leave\n%s for %s\n"):format(name, price), ran.out)
  end)
end)
