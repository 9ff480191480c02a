-- The inputs of `talewick play` that only an adventure has, from a script and at a terminal.
local scratch = require "spec.support.scratch"

local GAME = [[
hero: ann
players: { ids: [ann, tom], start: { tom: { room: barn } } }
characters: { ann: { name: Ann }, tom: { name: Old Tom }, goat: { name: Goat, room: barn } }
items: { key: { name: clé rouillée } }
start: { room: yard, inventory: [key], unlocked: [home, far] }
checkpoints: { late: { room: barn, flags: { late: true } } }
map: { places: { home: { name: Home, room: yard }, far: { name: The far barn, room: barn, news: "!late" }, moon: { room: barn } } }
objectives: { all: { title: Everything, done: never }, ring: { title: Ring, done: rung, parent: all, optional: true } }
reality: { signals: [{ id: post }] }
events: [{ on: post, do: [A letter.] }]
scripts: [{ id: clock, loop: true, do: [{ wait: 900 }, { inc: ticks }] }]
rooms:
  - id: yard
    name: The yard
    hotspots: { bell: { name: brass bell }, sign: { name: brass sign } }
    actors: { goat: { char: goat } }
    exits: { gate: { name: gate, to: barn } }
    look: { bell: Shiny. }
    on:
      - { id: ring, verb: pull, a: bell, do: [{ wait: 5000 }, { set: rung }, { moveActor: [goat, yard] }] }
      - { verb: push, a: bell, do: [{ cutscene: [One., Two., { choice: [{ text: Go on, do: [] }] }, Three.] }, Over.] }
      - { verb: open, a: bell, do: [{ minigame: cups, then: ["{minigame.cups?*=none|won=won|failed=failed}"] }] }
      - { verb: use, a: sign, do: [{ map: true }, Back.] }
      - { verb: use, a: key, b: bell, do: [Clink.] }
  - { id: barn, name: The barn, actors: { goat: { char: goat } } }
]]

local function project(game)
  return scratch.folder { ["game.yaml"] = game or GAME, ["locales/fr.json"] = '{"room:yard/look.bell": "Ça brille."}' }
end

local OPENING = "== The yard ==\nYou are: Ann\nYou see: brass bell, brass sign\nExits: gate\nYou carry: clé rouillée\n"

local function play(script, ...)
  local ran = scratch.talewick({ "play", project(), "--script", "-", ... }, { input = script })
  ran.out = ran.out:sub(1, #OPENING) == OPENING and ran.out:sub(#OPENING + 1) or ran.out
  return ran
end

describe("talewick play, in an adventure,", function()
  it("tells of objectives and of who comes in, and lists places", function()
    assert.same({
      status = 0,
      err = "",
      out = "[done: Ring]\nGoat comes in.\n[ ] Everything\n  [x] Ring (optional)\nYou can travel to: Home (here), The far barn (news)\n",
    }, play "pull bell\nobjectives\nmap")
  end)

  it("gives scripts time only from wait and step, and can undo each", function()
    local out = play("pull bell\nstate\nwait 2100\nstate\nstep clock\nstate\nundo\nstate\nundo\nstate").out
    local flags = {}
    for line in out:gmatch "flags: ([^\n]*)" do
      flags[#flags + 1] = line
    end
    assert.same({ "rung=true", "rung=true, ticks=2", "rung=true, ticks=3", "rung=true, ticks=2", "rung=true" }, flags)
  end)

  it("travels and switches by id or by name, and refuses a locked place", function()
    assert.matches("The barn.*The yard.*You are: Old Tom", play("travel the far barn\ntravel home\nswitch old tom").out)
    assert.contains('"moon" is still locked', play("travel moon").err)
    assert.contains('did you mean "Old Tom"?', play("switch old tim").err)
  end)

  it("answers the map by number, by travel or by cancel", function()
    local menu = "Where to?\n  1. Home (here)\n  2. The far barn (news)\n  3. Stay here\n"
    assert.equal((menu .. "Ann: Back.\n"):rep(2), play("use sign\n3\nuse sign\ncancel").out)
    assert.equal(play("use sign\n2").out, play("use sign\ntravel far").out)
    assert.matches("The barn.*Ann: Back.", play("use sign\n2").out)
    assert.contains("awaits travel PLACE or cancel", play("use sign\nlook bell").err)
  end)

  it("completes a minigame with no result, or with the one forced, and undo goes back past it", function()
    local function lines(script)
      return (play(script).out:gsub("%[minigame: cups%]\n", ""))
    end
    assert.equal("Ann: none\nAnn: failed\n", lines "open bell\nminigame failed\nopen bell")
    assert.contains("flags:\n", lines "minigame won\nopen bell\nundo\nstate")
    assert.contains("takes one of won", play("minigame lost").err)
  end)

  it("skips the rest of a cutscene that has stopped on a choice", function()
    assert.equal("Ann: One.\nAnn: Two.\n  1. Go on\nAnn: Over.\n", play("push bell\nskip\n1").out)
    assert.contains("no cutscene to skip", play("skip").err)
  end)

  it("restarts in the language that the player chose", function() assert.contains("Ça brille.", play("language fr\nrestart\nlook bell").out) end)

  it("changes language, takes signals, begins at a checkpoint and traces what runs", function()
    assert.equal("Ann: Ça brille.\nAnn: A letter.\n", play("language fr\nlook bell\nsignal post\nsignal post").out)
    assert.matches("^== The barn ==.*flags: late=true", play("state", "--checkpoint", "late").out)
    assert.contains('unknown checkpoint "lat"; did you mean "late"?', play("", "--checkpoint", "lat").err)
    assert.contains('{"kind":"ran","source":"rule","id":"ring"}', play("pull bell", "--trace", "--format=jsonl").out)
  end)

  it("keeps a game's own verb that is spelt like one of its inputs", function()
    local game = GAME:gsub("^", "verbs: [{ id: switch }, { id: pull }, { id: push }, { id: open }, { id: use }]\n"):gsub("verb: pull", "verb: switch")
    local ran = scratch.talewick({ "play", project(game), "--script", "-" }, { input = "switch bell\nswitch tom" })
    assert.matches("%[done: Ring%].*You are: Old Tom", ran.out)
  end)

  it("answers a slip with what was meant", function()
    for typed, advice in pairs {
      ["lok bell"] = 'unknown verb "lok"; did you mean "look"?',
      ["invetory"] = 'did you mean "inventory"?',
      ["look bras bel"] = 'did you mean "brass bell"?',
      ["look brass"] = 'did you mean "brass bell" or "brass sign"?',
      ["use la rouilée with bell"] = 'did you mean "clé rouillée"?',
      ["xyzzy"] = "help lists them",
      ["pull"] = 'say what, as in "pull THING"',
    } do
      assert.contains(advice, play(typed).err)
    end
  end)

  it("travels from an open map while a script's error is open, and plays on", function()
    local path = scratch.folder {
      ["game.yaml"] = GAME:gsub("scripts: %[", "%0{ id: bad, do: [{ custom: boom }] }, ")
        :gsub("\n    on:\n", "%0      - { verb: take, a: sign, do: [{ map: true }] }\n", 1),
      ["plugins/boom.lua"] = 'require("talewick").command("boom", { pure = true, run = function() error "boom" end })',
    }
    local ran = scratch.talewick({ "play", path, "--script", "-" }, { input = "take sign\ntravel far\ncancel\nlook goat\nstate\n" })
    assert.equal(0, ran.status, ran.err)
    assert.contains("barn", ran.out:match "room: [^\n]*")
  end)

  it("prints the reference of commands that the docs hold", function()
    assert.equal(scratch.read "docs/commands.md", scratch.talewick({ "commands" }).out)
  end)
end)

describe("talewick play at a terminal", function()
  local socket

  local function tmux(...)
    return scratch.execute({ "tmux", "-u", "-f", "/dev/null", "-S", socket, ... }, { env = "LC_ALL=C.UTF-8" }).out
  end

  -- The screen, once it ends as `pattern` says.
  local function await(pattern, ...)
    local screen
    for _ = 1, 600 do
      screen = tmux("capture-pane", "-p", ...):gsub("%s+$", "")
      if screen:find(pattern .. "$") then return screen end
      os.execute "sleep 0.05"
    end
    error("the screen never ended with " .. pattern .. ":\n" .. screen)
  end

  local function types(keys, pattern)
    tmux("send-keys", table.unpack(keys))
    return await(pattern)
  end

  local function open(environment, columns)
    socket = scratch.folder() .. "/socket"
    local command = ("env %s '%s/talewick' play '%s'"):format(environment, scratch.BUILD, project())
    tmux("new-session", "-d", "-x", columns or "80", "-y", "60", command)
    return await "\n>"
  end

  after_each(function()
    tmux "kill-server"
  end)

  it("completes names, accents included, and recalls the history", function()
    open "LC_ALL=C"
    types({ "us", "Tab", "cl", "Tab", " ", "Tab", "br", "Tab", "Tab" }, "brass bell, brass sign\n> use clé rouillée with brass")
    types({ "b", "Tab", "Enter" }, "Ann: Clink.\n>")
    types({ "Up", "Enter" }, "Clink.\n> use clé rouillée with brass bell\nAnn: Clink.\n>")
  end)

  it("takes a part of a name, or a name alone, goes on after a slip, and gives scripts a second for each action", function()
    open ""
    types({ "use the rouillée on bell", "Enter" }, "Ann: Clink.\n>")
    types({ "lok", "Enter" }, 'did you mean "look"%?\n>')
    types({ "bell", "Enter" }, "Ann: Shiny.\n>")
    types({ "state", "Enter" }, "flags: ticks=1\n.*>")
  end)

  it("stops on each line of a cutscene, and on a minigame", function()
    open ""
    types({ "push bell", "Enter" }, "Ann: One.\n%(Enter, or skip%) >")
    types({ "skip", "Enter" }, "> skip\n  1. Go on\n>")
    types({ "1", "Enter", "open bell", "Enter" }, "5. disabled\n%(a number, or Enter%) >")
    types({ "lok", "Enter" }, 'did you mean "look"%?\n%(a number, or Enter%) >')
    types({ "1", "Enter" }, "Ann: won\n>")
  end)

  it("narrates in the game's language", function()
    open ""
    types({ "language fr", "Enter", "i", "Enter" }, "Vous portez\u{A0}: clé rouillée\n>")
  end)

  it("has colour unless NO_COLOR is set, and wraps at words", function()
    open "-u NO_COLOR"
    assert.matches("36m[^\n]*== The yard", await(">", "-e"))
    tmux "kill-server"
    assert.contains("You see: brass bell,\n  brass sign", open("NO_COLOR=1", "24"))
    assert.not_contains("\27", await(">", "-e"))
  end)
end)
