-- Saves open in every later release, and a seed gives the same game in each. Never regenerate these fixtures: a new
-- save format gets a save of its own beside this one.
local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local function stored(name, format) return scratch.read(("spec/fixtures/" .. name):format(format)) end

local function open(options, path)
  return assert(assert(tw.new()):play(path or "spec/fixtures/vault", options))
end

-- From where the save was made: a choice inside a story's call, a handler's line, and a wait part way through.
local function play_on(game, line, choice)
  local said = {}
  local function hear(lines)
    table.move(lines, 1, #lines, #said + 1, said)
  end
  hear(content.answer(game, line))
  hear(content.answer(game, choice, 1))
  for _, verb in ipairs { "push", "pull", "open", "push" } do
    assert(game:tick(100))
    hear(content.run(game))
    hear(content.act(game, verb, "safe"))
  end
  return table.concat(said, " | "), game:state().flags, game:state().inventory
end

local function open_events(game)
  local by_kind = {}
  for event in
    function()
      return (game:next())
    end
  do
    by_kind[event.kind] = event
  end
  return by_kind.line, by_kind.choice
end

local EXPECTED = {
  "A bell rings. | It is round 2, post 37. | Up. | Not that. | No. | "
    .. "Dialled 20, 104 | It is round 3, post 7. | Down. | Not that.",
  { guard = "round 2, post 78", noise = 0.5 },
  { "pick", "gem" },
}

for format = 1, 2 do
  describe("a save of format " .. format, function()
    local SAVE = stored("vault-format-%d.json", format)

    it("goes on as it always has", function()
      local game = open { save = SAVE }
      assert.same(EXPECTED, { play_on(game, open_events(game)) })
    end)

    it("agrees with a new game from its seed", function()
      local game = open { seed = "stored" }
      content.run(game)
      assert(game:act("open", "safe"))
      local line, choice = open_events(game)
      assert.same(EXPECTED, { play_on(game, line, choice) })
    end)

    it("still finds its place after an edit", function()
      local edited = scratch.folder() .. "/vault"
      assert.equal(0, scratch.execute({ "cp", "-r", "spec/fixtures/vault", edited }).status)
      local text = scratch.read(edited .. "/game.yaml")
      scratch.write(
        edited .. "/game.yaml",
        (text:gsub("%- used: pick", "- unset: x\n          %0"):gsub("%[{ custom", "[{ unset: y }, { custom"))
      )
      local game = open({ save = SAVE }, edited)
      assert.same(EXPECTED, { play_on(game, open_events(game)) })
    end)
  end)
end

for format = 1, 2 do
  describe("the saves of a whole adventure, one from each moment that it waits, in format " .. format, function()
    local mill = require "spec.support.mill"

    local ENDED = {
      kind = "state",
      room = "loft",
      inventory = {},
      used = {},
      flags = { ground = true, ["minigame.sieve"] = "passed" },
      variables = {},
      player = "ida",
      players = { otto = { room = "loft", inventory = { "sack" }, used = {} } },
      props = { ["floor.wheel"] = "turning" },
      where = { cat = "loft" },
      unlocked = { "floor", "loft" },
      scripts = { creak = "on", prowl = "on" },
      done = true,
    }

    local function play_each(path)
      local count = 0
      for save in stored("mill-format-%d.jsonl", format):gmatch "[^\n]+" do
        assert.same(ENDED, mill.play_out(open({ save = save }, path)))
        count = count + 1
      end
      assert.is_true(count > 20)
    end

    it("all go on to the end that a new game from their seed has", function()
      assert.same(ENDED, mill.play_out(open({ seed = "stored" }, "spec/fixtures/mill")))
      play_each "spec/fixtures/mill"
    end)

    it("all find their place after an edit", function()
      local edited = scratch.folder() .. "/mill"
      assert.equal(0, scratch.execute({ "cp", "-r", "spec/fixtures/mill", edited }).status)
      local text = scratch.read(edited .. "/game.yaml"):gsub("( +)%- guide", "%1- unset: x\n%0"):gsub("( +)%- music", "%1- unset: y\n%0")
      scratch.write(edited .. "/game.yaml", (text:gsub("%[{ walk", "[{ unset: z }, { walk")))
      play_each(edited)
    end)
  end)
end

for format = 1, 2 do
  describe("the saves of a Yarn story, one from each moment that it waits, in format " .. format, function()
    local LINES = { "A shawl, worth 250.", "Dust.", "Leave with 1.5.", "lamp", "Out, after 2, Received." }

    local function rest_of(game)
      local texts = {}
      for event in function() return (game:next()) end do
        texts[#texts + 1] = event.ticket and (event.text or event.name or event.options[1].text)
        if event.ticket then assert(game:answer(event.ticket, event.options and 1)) end
      end
      return texts
    end

    it("all go on as a new game from their seed does, also after an edit", function()
      local path = "spec/fixtures/attic.yarn"
      local edited = scratch.write(scratch.folder() .. "/attic.yarn", (scratch.read(path):gsub("%-%-%-\n", "%0<<call min(1, 2)>>\n")))
      assert.same(LINES, rest_of(open({ seed = "stored" }, path)))
      local count = 0
      for save in stored("attic-format-%d.jsonl", format):gmatch "[^\n]+" do
        count = count + 1
        assert.same({ table.unpack(LINES, count) }, rest_of(open({ save = save }, path)))
        assert.same({ table.unpack(LINES, count) }, rest_of(open({ save = save }, edited)))
      end
      assert.equal(#LINES, count)
    end)
  end)
end

describe("the saves of a game with a plugin, one from each moment of its listener,", function()
  local json = require "dkjson"
  local path, saves = "spec/fixtures/pond", {}
  for save in scratch.read("spec/fixtures/pond-format-1.jsonl"):gmatch "[^\n]+" do
    saves[#saves + 1] = save
  end

  local function play_out(game)
    local lines, open_event = content.run(game)
    if open_event and open_event.kind == "action" and game:answer(open_event.ticket, "reel") then lines = content.run(game) end
    return lines[#lines], game:state()
  end

  it("all go on to the same end, with the plugin or without it", function()
    local alone = scratch.write(scratch.folder() .. "/game.yaml", scratch.read(path .. "/game.yaml"))
    assert.equal(6, #saves)
    for _, save in ipairs(saves) do
      local last, state = play_out(open({ save = save }, path))
      assert.same({ "Quiet again.", { fish = 2 }, { "rod" }, true }, { last, state.flags, state.inventory, state.done })
      last, state = play_out(open({ save = save }, alone))
      assert.same({ "Quiet again.", {}, true }, { last, state.inventory, state.done })
    end
  end)

  it("are refused or play on, whichever value of their running lists is damaged", function()
    local engine, verdicts = assert(require("talewick").new()), { refused = 0, loaded = 0 }
    local function damage(whole, part)
      for key, value in pairs(part) do
        for _, wrong in ipairs { json.null, 1, "ask", {} } do
          part[key] = wrong
          local game <close>, err = engine:play(path, { save = json.encode(whole) })
          if game then play_out(game) else assert.equal("InvalidSave", err.code) end
          verdicts[game and "loaded" or "refused"] = verdicts[game and "loaded" or "refused"] + 1
        end
        part[key] = value
        if type(value) == "table" then damage(whole, value) end
      end
    end
    for index = 1, 3 do
      local whole = json.decode(saves[index])
      local frames = whole.fibers[1].frames
      damage(whole, frames[index == 3 and #frames - 2 or #frames])
      damage(whole, whole.plugins)
    end
    -- Most damage only ends what the plugin was doing.
    assert.is_true(verdicts.refused > 5 and verdicts.loaded > 55)
  end)
end)

describe("the saves of format 2", function()
  local heard, json = require("spec.saves.support").heard, require "dkjson"

  it("of a game with a plugin all go on to the same end", function()
    local count = 0
    for save in stored("pond-format-%d.jsonl", 2):gmatch "[^\n]+" do
      local game = open({ save = save }, "spec/fixtures/pond")
      local _, question = content.run(game)
      if question then content.answer(game, question, "reel") end
      assert.same({ { fish = 2 }, { "rod" }, true }, { game:state().flags, game:state().inventory, game:state().done })
      count = count + 1
    end
    assert.equal(5, count)
  end)

  -- Only traits can find these, since every title, every generated key and every neighbour has changed.
  it("of a Yarn story keep their marks by the traits that they hold", function()
    local text = scratch.read("spec/fixtures/attic.yarn"):gsub("Trunk", "Chest"):gsub("\n<<once>>", "\n<<once>>\nNew.\n<<endonce>>%0")
    local path = scratch.write(scratch.folder() .. "/attic.yarn", text .. "title: Chest\nwhen: once\n---\nNewer.\n===\n")
    for save in stored("attic-format-%d.jsonl", 2):gmatch "[^\n]+" do
      local game = open({ save = save }, path)
      local before, after = json.decode(save), json.decode(game:save())
      local size = require("pl.tablex").size
      assert.same({ size(before.seen), size(before.counters), {} }, { size(after.seen), size(after.counters), (select(2, heard(game))) })
    end
  end)

  it("of a Yarn story go back by the points that they hold", function()
    local edited = scratch.read("spec/fixtures/attic.yarn"):gsub("%-> Leave.-#line:out", "Gone {$finds}.")
    local path = scratch.write(scratch.folder() .. "/attic.yarn", edited)
    local lines, warnings = heard(open({ save = stored("attic-format-%d.jsonl", 2):match "([^\n]+)\n$" }, path))
    assert.same({ { "Dust.", "Gone 1.5." }, { ["save-went-back"] = { list = "yarn:Start", actions = { "lamp" } } } }, { lines, warnings })
  end)
end)

describe("a save of format 1 whose content has changed", function()
  local saves = require "spec.saves.support"
  local FIRST, AT_MENU = stored("attic-format-%d.jsonl", 1):match "^([^\n]+)\n[^\n]+\n([^\n]+)"

  local function edited(pattern, replacement)
    return scratch.write(scratch.folder() .. "/attic.yarn", (scratch.read("spec/fixtures/attic.yarn"):gsub(pattern, replacement)))
  end

  it("goes on from before its menu, with a warning, when its menu has given way to another", function()
    local game = open({ save = AT_MENU }, edited("%-> Leave.-#line:out", "-> Stay"))
    assert.same({ ["save-place-gone"] = { list = "yarn:Start" } }, select(2, saves.heard(game)))
    assert.same({ finds = 1.5 }, game:state().variables)
  end)

  -- It was saved at the menu, with the ten coins paid and the one to come.
  for name, case in pairs {
    ["one that it has had is moved after its place"] = { "(<<set $gold %+= 10>>\n)(.-Purse[^\n]*\n)", "%2%1" },
    ["one that is due is moved before its place"] = { "(Will you.-No\n)(<<set $gold %+= 1>>\n)", "%2%1" },
    ["the two change places"] = { "(<<set $gold %+= 10>>\n)(.-)(<<set $gold %+= 1>>\n)", "%3%2%1" },
    ["its menu and its question are rewritten"] = { "Will you.-No", "Well?\n-> Fine\n-> Never", "save-place-gone" },
  } do
    it("has each effect once when " .. name, function()
      local text = scratch.read("spec/fixtures/toll.yarn"):gsub(case[1], case[2])
      local game = open({ save = stored("toll-format-%d.json", 1) }, scratch.write(scratch.folder() .. "/toll.yarn", text))
      local _, warnings = require("spec.saves.patched").go_on(game, { 1 })
      assert.same({ { gold = 11 }, case[3] }, { game:state().variables, (next(warnings)) })
    end)
  end

  it("has each effect of a script once when two change places across its wait", function()
    local text = scratch.read("spec/fixtures/drip.yaml"):gsub("{ inc: a }(.-){ inc: b }", "{ inc: b }%1{ inc: a }")
    local game = open({ save = stored("drip-format-%d.json", 1) }, scratch.write(scratch.folder() .. "/game.yaml", text))
    assert(game:tick(5000))
    assert.same({ {}, { a = 1, b = 1 } }, { select(2, saves.heard(game)), game:state().flags })
  end)

  it("is migrated, and names a variable that is gone", function()
    local path = edited("%$finds", "$loot")
    assert.same({ variables = { "$finds" } }, select(2, saves.heard(open({ save = FIRST }, path)))["save-names-dropped"])
    scratch.write(path:gsub("yarn$", "migrations.yaml"), "saveVersion: 2\nmigrations: [{ from: 1, renameVariable: { finds: loot } }]")
    assert.same({ loot = 1.5 }, open({ save = AT_MENU }, path):state().variables)
  end)

  it("marks each of the options that shared one mark", function()
    local option = { choice = { { text = "Ask", once = true, ["do"] = { "Told." } } } }
    local save = '{"format":"talewick-save","version":1,"game":"test","saveVersion":1,"stories":[],"language":"en","seed":"1","decisions":0,'
      .. '"wordings":0,"room":"cell","inventory":[],"flags":{},"variables":{},"counters":{},"seen":{"choice.cell.Ask":true},"visits":{},'
      .. '"tables":{},"storage":{},"tickets":0,"fibers":[],"outbox":[]}'
    local game = content.start(content.door { option, option, "Over." }, nil, { save = save })
    assert.same({ "Over." }, (content.act(game, "open", "door")))
  end)
end)
