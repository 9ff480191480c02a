local support = require "spec.check.support"

local finds, spares, game, hall, list, plugin = support.finds, support.spares, support.game, support.hall, support.list, support.plugin

local ROPE = "items: { rope: { look: Hemp. }, coin: { look: Gold. } }"

local function command(declaration, body)
  return { ["plugins/mod.lua"] = plugin(('tw.command("act", { %s run = function(game, args) %s end })'):format(declaration, body)) }
end

describe("check counts what a plugin may do", function()
  local function needing(condition, files, args)
    local fields = "onEnter: [{ custom: act, args: { %s } }],\n on: [{ verb: use, a: door, if: %s, do: [A.] }]"
    return hall(fields:format(args or "", condition), ROPE, files)
  end
  finds("cond-never-true", { lack = 'the flag "tide.high", which nothing sets' },
    needing("‸tide.high", command('writes = { flags = { "«wind¦tide».*" } },', "")))
  finds("cond-never-true", { lack = 'the item "rope", which nothing gives' },
    needing("{ has: ‸rope }", command("writes = { inventory = true },", 'game:gain "«coin¦rope»"')))
  finds(
    "cond-never-true",
    { lack = 'the item "rope", which nothing gives' },
    needing("{ has: ‸rope }", command("writes = { inventory = true },", "game:gain(args.prize)"), "prize: «coin¦rope»")
  )
  finds("cond-never-true", { lack = 'the flag "lit", which nothing sets' }, needing("‸lit", command("", 'game:play { { set = "«dark¦lit»" } }')))
  finds("cond-never-true", { lack = 'the flag "oiled", which nothing sets' },
    needing("‸oiled", command('effects = { { set = "«rusty¦oiled»" } },', "")))
  for why, body in pairs {
    ["when it works the item out"] = 'game:gain(args.start .. "pe")',
    ["when it plays a list that it works out"] = 'game:play { { gain = game:draw "loot" } }',
    ["when it picks the method by name"] = "game[args.how](game, args.start)",
  } do
    spares("cond-never-true", why, needing("{ has: rope }", command("writes = { inventory = true },", body)))
  end
  finds("flag-never-read", { id = "fish.eel" }, list("{ set: ‸fish.eel }", "", command("", 'game:get("«bird¦fish»." .. args.kind)')))
  finds("flag-never-read", { id = "lit" }, list("{ set: ‸lit }", "", command("", 'game:holds { all = { "!«dark¦lit»" } }')))
  finds("item-red-herring", { id = "rope" }, list("{ gain: rope }", "items: { ‸rope: {} }", command("", "print(«#¦»game:inventory())")))
  finds("event-never-heard", { id = "bell" }, list("{ emit: ‸bell }", "", { ["plugins/mod.lua"] = plugin 'tw.on("«gong¦bell»", function() end)' }))
  finds(
    "event-never-emitted",
    { id = "quest:started" },
    list("«¦{ custom: start_quest, args: { quest: a } }»", 'events: [{ on: ‸"quest:started", do: [A.] }]')
  )
  finds("room-unreachable", { id = "cave" }, game("rooms: [{ id: hall }, ‸{ id: cave }]", command("", 'game:go "«hall¦cave»"')))
  finds(
    "cond-never-true",
    { lack = 'a value that the flag "luck" is never given' },
    hall [[onEnter: [{ custom: skill_check, args: { difficulty: 5 }, into: luck }],
      on: [{ verb: use, a: door, if: { flag: ‸luck, eq: «Won¦Passed» }, do: [A.] }] ]]
  )
  finds("item-never-gained", { id = "rope" }, list("{ if: { has: ‸rope }, then: [A.] }", ROPE, {
    ["commands.json"] = '{ "find": { "effects": [{ "gain": "«coin¦rope»" }] } }',
  }))
  finds("look-missing", { id = "rod" }, game("", {
    ["plugins/fish/plugin.json"] = '{ "name": "fish" }',
    ["plugins/fish/content.yaml"] = "items:\n  ‸rod: {«¦ look: Bent. »}",
  }))

  it("runs no handler", function()
    local fails = 'error "it ran"'
    local files = list("{ custom: act }", "invariants: [{ custom: holds }]", command("", fails))
    files["plugins/more.lua"] = plugin(('tw.on("game:start", function() %s end)\ntw.condition("holds", function() %s end)'):format(fails, fails))
    assert.same({}, (support.check(files)))
  end)
end)

describe("check, on plugins", function()
  local function manifest(name, fields) return ('{ "name": "%s", "version": "1.0.0"%s }'):format(name, fields) end
  local FILTER = plugin '‸tw.filter("«loud¦louder»", string.upper)'
  finds("PluginError", { "dependency-missing", needed = "weather" }, {
    ["plugin.json"] = manifest("fish", ',\n  "«depends¦optional»": { "weather": ‸"*" }'),
    ["init.lua"] = "",
  })
  finds("PluginError", { "dependency-mismatch", version = "1.0.0" }, {
    ["fish/plugin.json"] = manifest("fish", ',\n  "depends": { "weather": ‸"^«2¦1»" }'),
    ["fish/init.lua"] = "",
    ["weather/plugin.json"] = manifest("weather", ""),
    ["weather/init.lua"] = "",
  })
  finds("PluginError", { "name-duplicate", name = "loud" }, { ["a.lua"] = plugin 'tw.filter("loud", string.upper)', ["b.lua"] = FILTER })
  finds("PluginError", { "plugin-failed", cause = "snapped" }, { ["mod.lua"] = 'if «true¦false» then\n  ‸error "snapped"\nend' }, "mod.lua")
  local OVERRIDE = 'tw.filter("upper", { override = true, run = string.upper })'
  finds("plugin-conflict", { id = "a", kind = "filter", name = "upper", other = "b" }, {
    ["a.lua"] = plugin(OVERRIDE),
    ["b/init.lua"] = plugin("‸" .. OVERRIDE),
    ["b/plugin.json"] = manifest("b", '«¦, "optional": ["a"]»'),
  })
  finds("field-ignored", { meant = "depends" }, { ["plugin.json"] = manifest("fish", ', ‸"«depend¦homepage»": []'), ["init.lua"] = "" })
  finds("ignore-invalid", { fault = 'there is no lint "all"' },
    { ["plugin.json"] = manifest("fish", ', "lint": { "ignore": [‸"«all¦rule-empty»"] }'), ["init.lua"] = "" })
  finds("InvalidDefinition", { "name-duplicate", name = "rope" }, game(ROPE, {
    ["plugins/fish/plugin.json"] = manifest("fish", ""),
    ["plugins/fish/content.yaml"] = "items: { ‸«rope¦rod»: {} }",
  }))
  finds("InvalidDefinition", { "key-unknown", key = "item" }, { ["plugin.json"] = manifest("fish", ""), ["content.yaml"] = "‸«item¦items»: {}" })

  it("does not hold the names of a game against a plugin alone", function()
    local files = {
      ["init.lua"] = plugin 'tw.command("cast", { effects = { { set = "wet" } } })',
      ["stories/pond.yarn"] = 'title: Pond\n---\n<<cast>>\nIt is {draw("pond.fish")}.\n<<jump Shore>>\n===\n',
      ["stories/ask.yaml"] = [[
execution:
  entries: { ask: { nodeRef: a } }
  nodes:
    a:
      kind: condition
      condition: { kind: function, name: has, arguments: [{ kind: literal, value: { type: string, value: rod } }] }
      then: { kind: end }
      else: { kind: end }]],
    }
    assert.same({}, (support.check(files)))
  end)

  it("takes the plugins of --plugins with a game, and reports a broken one once", function()
    local files = { ["g.yaml"] = list("{ custom: act }")["game.yaml"], ["mod.lua"] = command("", "")["plugins/mod.lua"], ["bad.lua"] = "(" }
    assert.same({}, (support.check(files, "g.yaml", "--plugins", "mod.lua")))
    assert.same({ "bad.lua:1 PluginError" }, support.summary(support.check(files, "g.yaml", "--plugins", "mod.lua", "--plugins", "bad.lua")))
  end)
end)
