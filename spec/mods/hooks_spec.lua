-- The engine's events, and the hooks that stop or change them.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local SPY = [[
  for event in ("action item:gain item:lose room:leave room:enter story:start story:end choice objective"):gmatch "%S+" do
    tw.on(event, function(game, data)
      local fields = {}
      for key, value in pairs(data) do fields[#fields + 1] = key .. "=" .. value end
      game:say(event .. " " .. table.concat(fields, " "))
    end)
  end]]
local NO_KEY = 'tw.before("item:gain", function(game, data) if data.item == "key" then game:say "No." return false end end)'
local TALE = { ["stories/a.yarn"] = yarn.node("A", "One.\n-> Left #line:left\n  L.\n-> Right #line:right\n  R.") .. "\n" .. yarn.node("B", "Two.") }

local function with(parts, more)
  for key, value in pairs(more) do
    parts[key] = value
  end
  return parts
end

describe("a listener", function()
  it("hears an action, and what it does to the bag and the room", function()
    local game = mods.start({ open = "{ gain: key }, { lose: rope }, { goto: yard }, Done." }, SPY)
    assert.same({
      "action a=door verb=open",
      "item:gain count=1 item=key player=ann",
      "item:lose count=1 item=rope player=ann",
      "room:leave room=cell",
      "room:enter room=yard",
      "Done.",
    }, stage.said(game, "open"))
  end)

  it("hears nothing of a gain or a loss that changes nothing", function()
    assert.same({ "action a=door verb=open" }, stage.said(mods.start({ open = "{ gain: rope }, { lose: key }" }, SPY), "open"))
  end)

  it("hears a story begin, its choice, and its end", function()
    local game = mods.start(with({ open = "{ story: A }" }, TALE), SPY)
    local lines, choice = stage.act(game, "open")
    assert.same({ "story:start node=A", "One." }, { lines[2], lines[3] })
    assert.same({ "choice id=line:right text=Right", "R.", "story:end node=A" }, (content.answer(game, choice, 2)))
  end)

  it("hears an objective", function()
    local game = mods.start({ open = "{ set: out }", game = "objectives: { leave: { title: Leave, done: out } }" }, SPY)
    assert.equal("objective id=leave title=Leave", stage.said(game, "open")[2])
  end)

  it("hears plugin:init once for each game that it joins, an old save included, and game:load at each load", function()
    local code = [[tw.on("plugin:init", function(game) game.storage.inits = (game.storage.inits or 0) + 1 end)
      tw.on("game:load", function(game) game.storage.loads = (game.storage.loads or 0) + 1 end)]]
    local function storage(game) return game:state().storage.mod end
    local fresh = mods.start({}, code)
    assert.same({ inits = 1 }, storage(fresh))
    assert.same({ inits = 1, loads = 1 }, storage(mods.start({}, code, { save = fresh:save() })))
    local joined = mods.start({}, code, { save = mods.start({}):save() })
    assert.same({ inits = 1, loads = 1 }, storage(joined))
    assert(joined:load(joined:save()))
    assert.same({ inits = 1, loads = 2 }, storage(joined))
  end)
end)

describe("a hook on item:gain", function()
  it("stops a rule's gain, and the rule goes on", function()
    local game = mods.start({ open = "{ gain: [key, coin] }, After." }, NO_KEY)
    assert.same({ { "No.", "After." }, { "rope", "coin" } }, { stage.said(game, "open"), game:state().inventory })
  end)

  it("makes give_item Declined", function()
    local game = mods.start({ open = "{ story: A }", ["stories/a.yarn"] = yarn.node("A", "<<give_item key>>\n{outcome()}") }, NO_KEY)
    assert.same({ "No.", "Declined" }, stage.said(game, "open"))
  end)

  it("stops another plugin, which is told so", function()
    local giver = 'tw.command("give", { writes = { inventory = true }, run = function(game) game:say(tostring(game:gain "key")) end })'
    assert.same({ "No.", "false" }, stage.said(mods.start({ open = "{ custom: give }" }, { ["a.lua"] = NO_KEY, ["b.lua"] = giver }), "open"))
  end)

  it("stops the host", function()
    local game = mods.start({}, NO_KEY)
    assert(game:gain "key")
    assert.same({ { "No." }, false }, { content.run(game), (game:has "key") })
  end)

  it("leaves with its giver what another player may not have", function()
    local game = mods.start({ open = "{ transfer: [rope, bob] }", game = "players: { ids: [ann, bob] }" }, (NO_KEY:gsub("key", "rope")))
    assert.same({ { "No." }, true }, { stage.said(game, "open"), (game:has "rope") })
  end)

  it("changes the item and the count, each hook seeing what the last left", function()
    local game = mods.start({ open = "{ gain: key }", game = "items: { rope: {}, key: {}, coin: { stack: true } }" }, {
      ["a.lua"] = 'tw.before("item:gain", function(_, data) data.item = "coin" end)',
      ["b.lua"] = 'tw.before("item:gain", function(_, data) return { count = data.item == "coin" and 7 or 1 } end)',
    })
    stage.act(game, "open")
    assert.same({ { "rope", "coin" }, { coin = 7 } }, { game:state().inventory, game:state().counts })
  end)

  for body, cause in pairs {
    ['error "broken"'] = "broken",
    ['data.item = "nothing"'] = { "hook-change-invalid" },
    ["data.cuont = 2"] = { "hook-field-unknown", { key = "cuont" } },
    ["return 3"] = { "result-mismatch" },
  } do
    it("that fails changes nothing, and is blamed: " .. body, function()
      local game = mods.start({ open = "{ gain: key }" }, ('tw.before("item:gain", function(game, data) game.storage.x = 1 %s end)'):format(body))
      local _, fault = stage.act(game, "open")
      causes.expect(cause, fault)
      assert.same({ "mod", { "rope" } }, { fault.plugin, game:state().inventory })
      assert.is_nil(game:state().storage)
    end)
  end

  it("that gains for ever is stopped", function()
    local code = 'tw.before("item:gain", { writes = { inventory = true }, run = function(game) game:gain "key" end })'
    assert.equal("error", select(2, stage.act(mods.start({ open = "{ gain: key }" }, code), "open")).kind)
  end)
end)

describe("a hook", function()
  it("keeps an item in the bag, and take_item is then Missing", function()
    local parts = { open = "{ custom: take_item, args: { Item: rope }, into: took }" }
    local game = mods.start(parts, 'tw.before("item:lose", function() return false end)')
    stage.act(game, "open")
    assert.same({ "Missing", true }, { game:get "took", (game:has "rope") })
  end)

  it("stops an action, or makes it another", function()
    local game = mods.start({ open = "Opened.", push = "Pushed.", pull = "Pulled." }, [[tw.before("action", function(game, data)
      if data.verb == "pull" then game:say "Stuck." return false end
      if data.verb == "open" then data.verb = "push" end end)]])
    assert.same({ { "Stuck." }, { "Pushed." } }, { stage.said(game, "pull"), stage.said(game, "open") })
  end)

  for _, event in ipairs { "room:leave", "room:enter" } do
    it("on " .. event .. " keeps the player in the room", function()
      local parts = { open = "{ goto: yard }", cell = "exits: { out: { name: way out, to: yard } }" }
      local game = mods.start(parts, ("tw.before(%q, function() return false end)"):format(event))
      stage.act(game, "open")
      stage.act(game, "use", "out")
      assert.same({ "cell", false }, { game:state().room, game:view().busy })
    end)
  end

  it("sends the player to another room", function()
    local game = mods.start({ open = "{ goto: cell }" }, 'tw.before("room:enter", function() return { room = "yard" } end)')
    stage.act(game, "open")
    assert.equal("yard", game:state().room)
  end)

  it("stops a story or starts another, for a rule and for the host", function()
    for verdict, lines in pairs { ["false"] = {}, ['{ node = "B" }'] = { "Two." } } do
      local game = mods.start(with({ open = "{ story: A }" }, TALE), ('tw.before("story:start", function() return %s end)'):format(verdict))
      assert.same(lines, stage.said(game, "open"))
      assert(game:start "A")
      assert.same(lines, (content.run(game)))
    end
  end)

  it("has a choice put again, or takes another option", function()
    local game = mods.start(with({ open = "{ story: A }" }, TALE), [[tw.before("choice", function(game, data)
      if data.text == "Left" then game:say "Not that." return false end
      data.id = "line:left" end)]])
    local lines, choice = content.answer(game, select(2, stage.act(game, "open")), 1)
    assert.same({ { "Not that." }, { "Left", "Right" } }, { lines, content.texts_of(choice) })
    assert.same({ "L." }, (content.answer(game, choice, 2)))
  end)

  it("on an event that cannot be stopped is refused as it loads", function()
    assert.equal("hook-unknown", select(2, mods.open({}, 'tw.before("item:gian", print)', nil, { strict = true })).reason)
  end)

  it("can be the host's", function()
    local engine <close> = assert(require("spec.support.memory").engine(mods.files { open = "{ gain: key }" }))
    assert(engine:before("item:gain", function() return false end))
    local game = assert(engine:play "p")
    content.run(game)
    stage.act(game, "open")
    assert.is_false(game:has "key")
  end)
end)

describe("a game with hooks and listeners", function()
  it("can be saved and loaded at every event, with the same outcome", function()
    local parts = with({ open = "{ gain: [key, coin] }, { story: A }, { goto: yard }, Done." }, TALE)
    local plugins = { ["a.lua"] = SPY, ["b.lua"] = NO_KEY }
    local function play(reloads)
      local game, lines = mods.start(parts, plugins), {}
      assert(game:act("open", "door"))
      for _ = 1, 100 do
        local event = game:next()
        if not event then break end
        if reloads and event.ticket and not event.resumed then
          game = assert(mods.open(parts, plugins, { save = game:save() }))
        elseif event.ticket then
          lines[#lines + 1] = event.text or event.kind
          assert(game:answer(event.ticket, event.kind == "choice" and 1 or nil))
        end
      end
      return lines
    end
    assert.equal("Done.", table.remove(play(false)))
    assert.same(play(false), play(true))
  end)
end)

describe("an override", function()
  it("of a built-in command runs in its place, and can call it", function()
    local game = mods.start({ open = "{ gain: key }, After." }, [[tw.command("gain", { override = true, run = function(game, command)
      game:say("Gaining " .. command.gain) game:call("gain", command) end })]])
    assert.same({ { "Gaining key", "After." }, true }, { stage.said(game, "open"), (game:has "key") })
  end)

  it("of a shipped action calls what it replaced, and so does the next", function()
    local code = [[tw.action("skill_check", { override = true, outcomes = { "Passed", "Failed" }, run = function(game, args)
      args.bonus = (args.bonus or 0) + 10 return game:call("skill_check", args) end })]]
    local parts = { open = "{ custom: skill_check, args: { difficulty: 21, dice: 1d1 }, into: r }" }
    local game = mods.start(parts, { ["a.lua"] = code, ["b.lua"] = code })
    stage.act(game, "open")
    assert.same({ "Passed", 21 }, { game:get "r", (game:get "r.total") })
  end)

  it("of a game's own plugin needs no `depends`", function()
    local files = mods.files({ open = "{ custom: greet }" }, 'tw.command("greet", function(game) game:say "Own." end)')
    files["mods/a.lua"] = mods.code 'tw.command("greet", { override = true, run = function(game) game:say "Mod." game:call "greet" end })'
    local game = assert(assert(require("spec.support.memory").engine(files)):play "p")
    assert.equal("", mods.warnings(select(3, content.run(game))))
    assert.same({ "Mod.", "Own." }, stage.said(game, "open"))
  end)
end)
