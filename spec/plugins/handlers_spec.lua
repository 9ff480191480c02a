local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"

local ALL = 'writes = { inventory = true, flags = { "*" } }'

-- The handler's body begins on line 2 of the plugin.
local function game_with(body, declaration, changes)
  local plugin = ('tw.command("do_it", { %s, run = function(game, args)\n%s\nend })'):format(declaration or ALL, body)
  return content.start(content.door({ { custom = "do_it" }, "After." }, changes), plugin), plugin
end

local function open_door(game)
  return content.act(game, "open", "door")
end

describe("a custom command", function()
  it("reaches the bag, the flags, names, tables and dice", function()
    local game = game_with [[
      game:gain "key" game:lose "rope"
      game:set("n", (game:get "n" or 0) + game:roll "2d1") game:set("half", 10 / 4) game:set("whole", 10 / 2)
      game:set("names", game:name "key" .. "/" .. game:name "door" .. "/" .. game:name "bob" .. "/" .. game:name "cell")
      game:set("held", game:has "key" and not game:has "rope")
      game:set("drawn", type(game:draw("table.oracle", { state = { odds = "likely" } }).answer))]]
    open_door(game)
    assert.same({ "key" }, game:state().inventory)
    assert.same(
      { n = 2, half = 2.5, whole = 5, names = "iron key/oak door/Bob/The cell", held = true, drawn = "string" },
      game:state().flags
    )
    assert.equal("integer", math.type(game:state().flags.whole))
  end)

  it("has what it says, shows and emits run in order after it returns, as plain text", function()
    local game = game_with(
      [[
      game:say "{draw:x} {hero}" game:present("glow", { ms = 5 }) game:emit "bell" game:emit "unheard"
      game:present("ping", nil, { wait = false }) game:say("bob", "Hm.")]],
      ALL,
      { events = { { on = "bell", ["do"] = { "Dong." } } } }
    )
    local lines, _, events = open_door(game)
    assert.same({ "{draw:x} {hero}", "Dong.", "Hm.", "After." }, lines)
    assert.same({ kind = "present", name = "glow", args = { ms = 5 }, ticket = 2 }, events[2])
    assert.same({ { kind = "present", name = "ping", args = {} }, "bob" }, { events[4], events[5].speaker })
  end)

  for cause, case in pairs {
    ["attempt to index a nil value"] = { "return args.no.thing" },
    ["it raised an error that is not a string"] = {
      "error(setmetatable({}, { __tostring = function() while true do end end }))",
    },
    [{ "name-unknown", { kind = "item", name = "kye", meant = "key" } }] = { 'game:gain "kye"' },
    [{ "method-unknown", { name = "gian", meant = "gain" } }] = { 'game:gian "key"' },
    ["with a colon"] = { 'game.gain "key"' },
    [{ "argument-wrong", { method = "set", number = 2 } }] = { 'game:set("a", {})' },
    [{ "number-not-finite" }] = { 'game:set("a", 0 / 0)' },
    [{ "encoding-invalid" }] = { 'game:say "\\xff"' },
    ["a function is not plain data"] = { "game.storage.f = print or type" },
    ["holds itself"] = { "local t = {} t.t = t game.storage.t = t" },
    ["can be called only while the plugin loads"] = { 'tw.filter("late", type)' },
    [{ "write-undeclared", { what = 'the flag "hq"' } }] = {
      'game:set("hq", 1)',
      'writes = { inventory = true, flags = { "a", "hp*" } }',
    },
  } do
    it("leaves the state as it found it when it fails: " .. causes.name(cause), function()
      local game = game_with(
        'game:gain "key" game:set("a", 1) game.storage.n = game:roll "1d6" game:say "never"\n' .. case[1],
        case[2]
      )
      local before = require("dkjson").decode(game:save())
      local lines, failure = open_door(game)
      causes.expect(cause, failure)
      assert.same({ {}, "mod", "p/plugins/mod.lua", 3 }, { lines, failure.plugin, failure.file, failure.line })
      assert(game:cancel())
      assert.same({}, (content.run(game)))
      before.tickets = failure.ticket
      assert.same(before, require("dkjson").decode(game:save()))
    end)
  end

  it("cannot save an undeclared write by catching the error", function()
    local game = game_with('game.storage.n = 1 pcall(game.gain, game, "key")', "pure = true")
    causes.expect({ "write-undeclared", { what = "the inventory" } }, (select(2, open_door(game))))
    assert.same({ "rope" }, game:state().inventory)
  end)

  it("cannot use the game or the storage of an earlier call", function()
    for _, use in ipairs { 'kept_game:gain "key"', "kept_storage.n = 1", "return kept_game.storage" } do
      local game = game_with("if kept_game then " .. use .. " end kept_game, kept_storage = game, game.storage")
      open_door(game)
      causes.expect("belongs to another call", (select(2, open_door(game))))
    end
  end)

  it("has its arguments checked when the game loads", function()
    local plugin = 'tw.command("c", { args = { amount = "integer", items = "item[]?" }, run = function() end })'
    local function open(args)
      return content.open(content.door { { custom = "c", args = args } }, plugin)
    end
    assert.truthy(open { amount = 3, items = { "key" } })
    assert.fails("InvalidDefinition", 'argument "amount" must be an integer, not "3"', open { amount = "3" })
    assert.fails("InvalidDefinition", 'argument "amount" must be an integer, not nothing', open())
    assert.fails("InvalidDefinition", 'no argument "amuont"; did you mean "amount"?', open { amuont = 3 })
    assert.fails("InvalidDefinition", "each item an item", open { amount = 3, items = { "lamp" } })
  end)

  it("runs its effects before its handler", function()
    local game = game_with('game:say(tostring(game:has "key"))', 'effects = { { gain = "key" }, "Effect." }')
    assert.same({ "Effect.", "true", "After." }, (open_door(game)))
  end)

  it("is shown by the host when only commands.json declares it", function()
    local _, _, events = open_door(content.start {
      ["game.json"] = content.door { { custom = "glow", args = { ms = 9 } } },
      ["commands.json"] = { glow = { effects = { "Effect." } } },
    })
    assert.same(
      { "Effect.", { kind = "present", name = "glow", args = { ms = 9 }, ticket = 2 } },
      { events[1].text, events[2] }
    )
  end)
end)

describe("a field that `game` does not have", function()
  it("is nil", function()
    local game = game_with "game:say(tostring(game.log) .. ' ' .. tostring(game[1]) .. ' ' .. type(game.say))"
    assert.equal("nil nil function", open_door(game)[1])
  end)

  for body, cause in pairs {
    ["game:gian 'key'"] = { "method-unknown", { name = "gian", meant = "gain" } },
    ["game.storge.n = 1"] = { "method-unknown", { name = "storge", meant = "storage" } },
    ["local _ = game.log; local t = {} t.other()"] = "attempt to call a nil value (field 'other')",
  } do
    it("is named by the error of " .. body, function()
      local _, fault = open_door((game_with(body)))
      causes.expect(cause, fault)
      assert.equal(2, fault.line)
    end)
  end

  it("is nil in a host's handler too, and named when it is called", function()
    local engine <close> = memory.engine { ["p/game.json"] = content.door { { custom = "do_it" } } }
    assert(engine:command("do_it", function(game) return game.log or game.storage or game:sya "Hello." end))
    local game = assert(engine:play "p")
    content.run(game)
    causes.expect({ "method-unknown", { name = "sya", meant = "say" } }, (select(2, open_door(game))))
  end)
end)

describe("storage", function()
  it("works like a table, nested, with the table library", function()
    local game = game_with [[
      local storage = game.storage
      storage.list = storage.list or {}
      local list = storage.list
      storage.list = list
      for _, name in ipairs { "c", "a", "b" } do table.insert(list, { name = name }) end
      table.sort(list, function(left, right) return left.name < right.name end)
      local removed = table.remove(list, 1)
      storage.z, storage[2], storage.gone = false, "two", 1
      storage.gone = nil
      local keys = {}
      for key in pairs(storage) do keys[#keys + 1] = key end
      game:say(table.concat({ type(list), #list, removed.name, list[1].name, list[2].name, table.concat(keys, ",") }, " "))]]
    assert.equal("table 2 a b c 2,list,z", open_door(game)[1])
  end)

  it("comes back from a save with its keys and types", function()
    local game, plugin = game_with [[
      local kept = game.storage.kept
      if kept then game:say(table.concat({ kept[1], kept["1"], kept[-3], kept["$pairs"][2], kept.big, kept.real, #kept.none }, " ")) end
      game.storage.kept = { "int", ["1"] = "text", [-3] = "minus", ["$pairs"] = { 1, 2 }, big = math.maxinteger, real = 0.1 + 0.2, none = {} }]]
    open_door(game)
    local save = game:save()
    assert.contains("0.30000000000000004", save)
    game = content.start(content.door { { custom = "do_it" } }, plugin, { save = save })
    assert.same({ "int text minus 2 9223372036854775807 0.3 0" }, (open_door(game)))
  end)

  it("is kept through a save made without its plugin", function()
    local game, plugin = game_with "game.storage.n = (game.storage.n or 0) + 1 game:say(tostring(game.storage.n))"
    open_door(game)
    local without = content.start(content.door {}, nil, { save = game:save() })
    game = content.start(content.door { { custom = "do_it" } }, plugin, { save = without:save() })
    assert.same({ "2" }, (open_door(game)))
  end)
end)

describe("a filter or a function", function()
  local LISTS = "l: [{text: owl, cost: 3, tags: {gender: f}}]"

  it("gets the text and the template's arguments", function()
    local plugin = 'tw.filter("wrap", function(text, with) return with[1] .. text .. with[2] end)'
    assert.equal("(owl) <7>", memory.render("{{ pick('l')|wrap(['(', ')']) }} {{ 7|wrap(['<', '>']) }}", LISTS, plugin))
  end)

  it("gets the whole entry if it asks", function()
    local plugin = [[tw.filter("about", { entry = true, run = function(entry)
      return table.concat({ entry.text, entry.fields.cost, entry.tags.gender[1], entry.gender, entry.locale }, " ") end })]]
    assert.equal("owl 3 f f en", memory.render("{{ pick('l')|about }}", LISTS, plugin))
  end)

  it("may return any plain value, which is never run as a template", function()
    local plugin =
      'tw.func("thing", function(n) return { list = { n + 1, "{{ x }}" } } end) tw.filter("cut", function(t) return t:gsub("w", "") end)'
    assert.equal("2 {{ x }} ol", memory.render("{{ thing(1).list|join(' ') }} {{ pick('l')|cut }}", LISTS, plugin))
  end)

  it("is blamed at its own line, with the template that called it", function()
    assert.fails(
      "PluginError",
      'mods/mod.lua:2:1: error: filter "bad" of plugin "mod": no owls (in g:template:0, t.yaml:3)',
      memory.render("{{ pick('l')|bad }}", LISTS, 'tw.filter("bad", function()\n error "no owls" end)')
    )
    causes.fail("it returned nothing", memory.render("{{ 1|bad }}", LISTS, 'tw.filter("bad", function() end)'))
  end)

  it("serves stories too", function()
    local story = content.story({ first = content.set("n", { "double", 21, call = true }) }, { n = 0 })
    assert.same({ n = 42 }, content.start(story, 'tw.func("double", function(n) return n * 2 end)'):state().variables)
  end)
end)
