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
