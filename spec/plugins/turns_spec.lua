-- The limits on all the work that follows one input, or makes one result.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local OVER = { "budget-turn" }

-- It is charged 4,000,000 instructions, and takes much less time than those would.
local WORK = "local text = ('x'):rep(1e5) local function work() for _ = 1, 160 do tonumber(text) end end "

local function assert_blames(fault, cause)
  causes.expect(cause, fault)
  assert.same({ "PluginError", "mod", "p/plugins/mod.lua" }, { fault.code, fault.plugin, fault.file })
end

describe("the budget of a turn", function()
  for name, body in pairs {
    ["emits its own event"] = "game:emit 'e'",
    ["emits it twice"] = "game:emit 'e' game:emit 'e'",
    ["tells the host and emits it"] = "game:present('tick', {}, { wait = false }) game:emit 'e'",
    ["plays a list that emits it"] = "game:play { { emit = 'e' } }",
  } do
    it("stops a listener that works long and " .. name .. ", and the game goes on", function()
      local game = mods.start({ open = "{emit: e}, Done." }, WORK .. "tw.on('e', function(game) work() " .. body .. " end)")
      local _, fault = stage.act(game, "open")
      assert_blames(fault, OVER)
      assert.same({ "Done." }, (content.answer(game, fault, "cancel")))
    end)
  end

  it("stops a story's endless loop of long calls", function()
    local story = yarn.node("Start", "<<set $n = slow()>>\n<<jump Start>>")
    local plugin = mods.code(WORK .. "tw.func('slow', { returns = 'number', run = function() work() return 1 end })")
    assert_blames(select(3, content.start { ["a.yarn"] = story, ["plugins/mod.lua"] = plugin }), OVER)
  end)

  it("stops a story's endless loop of draws through a long filter", function()
    local files = {
      ["a.yarn"] = yarn.node("Start", '<<set $text = draw("g")>>\n<<jump Start>>'),
      ["tables/t.yaml"] = "generators: { g: { templates: '{{ 1|slow }}' } }",
      ["plugins/mod.lua"] = mods.code(WORK .. "tw.filter('slow', function(text) work() return text end)"),
    }
    assert_blames(select(3, content.start(files)), OVER)
  end)

  it("counts the bytes that calls allocate", function()
    local game = mods.start({ open = "{emit: e}" }, "tw.on('e', function(game) local _ = ('x'):rep(1e3):rep(3e4) game:emit 'e' end)")
    assert_blames(select(2, stage.act(game, "open")), OVER)
  end)

  it("starts afresh at each answer, each tick and each view", function()
    local parts = {
      open = ("{custom: slow}, Line."):rep(15, ","),
      game = "scripts: [{ id: s, loop: true, do: [{ custom: slow }, { wait: 1000 }] }]",
      cell = "hotspots: { door: { name: door, visible: { custom: slowly } } }",
    }
    local game = mods.start(parts, WORK .. "tw.command('slow', work) tw.condition('slowly', function() work() return true end)")
    assert.equal(15, #stage.said(game, "open"))
    for _ = 1, 15 do
      assert.is_nil((select(2, stage.tick(game, 1250))))
    end
    for _ = 1, 15 do
      assert.is_table(stage.seen(game, "targets", "door"))
    end
  end)

  it("is each plugin's own", function()
    local code = WORK .. "tw.on('e', work)"
    local game = mods.start({ open = ("{emit: e},"):rep(10) .. "Done." }, { ["mod.lua"] = code, ["other.lua"] = code })
    assert.same({ "Done." }, stage.said(game, "open"))
  end)

  it("bounds one result of a draw, and not a batch", function()
    local tables = [[generators:
      one: { templates: "{{ 1|slow }}" }
      many: { templates: "{% for i in [1,2,3,4] %}{% for j in [1,2,3,4] %}{{ j|slow }}{% endfor %}{% endfor %}" }]]
    local engine <close> = assert(memory.tables(tables, WORK .. "tw.filter('slow', function(text) work() return text end)"))
    assert.equal(16, #assert(engine:draw("one", { count = 16 })).results)
    causes.fail(OVER, engine:draw "many")
  end)
end)

describe("a chain of __call tables", function()
  for name, body in pairs {
    ["is one table"] = "local C = {} C.__call = C setmetatable(C, C) C()",
    ["is closed after setmetatable"] = "local C = {} setmetatable(C, C) C.__call = C C()",
    ["has two tables, under pcall"] = "local a, b = {}, {} setmetatable(a, { __call = b }) setmetatable(b, { __call = a }) assert(pcall(a))",
    ["is called on a large stack"] = "select('#', table.unpack({}, 1, 5e5)) local C = {} C.__call = C setmetatable(C, C) C(C)",
    ["is reached by an operator"] = "local C = {} C.__call, C.__add = C, C local _ = setmetatable(C, C) + 1",
  } do
    it("is stopped when it has no end and " .. name, function()
      local game = mods.start({ open = "{custom: c}" }, "tw.command('c', function() " .. body .. " end)")
      assert_blames(select(2, stage.act(game, "open")), "is a table its own '__call'?")
    end)
  end

  it("may have 100 tables, and no more", function()
    local game = mods.start({ open = "{custom: c}" }, [[tw.command("c", function(game)
      local called = function(...) return select("#", ...) end
      for _ = 1, 100 do called = setmetatable({}, { __call = called }) end
      game:say(called() .. " " .. tostring((pcall(setmetatable({}, { __call = called })))))
    end)]])
    assert.same({ "100 false" }, stage.said(game, "open"))
  end)

  it("is not seen in long lists of values", function()
    local game = mods.start({ open = "{custom: c}" }, [[tw.command("c", function(game)
      local function grow(times, ...)
        if times == 0 then return select("#", ...) end
        return grow(times - 1, table.unpack({}, 1, 2 * select("#", ...)))
      end
      game:say(select("#", ("B"):rep(6e4):unpack(("x"):rep(6e4))) .. " " .. grow(17, 1))
    end)]])
    assert.same({ "60001 131072" }, stage.said(game, "open"))
  end)
end)

describe("the limit on steps", function()
  it("stops an endless loop that copies a long text, after few turns", function()
    local game <close> = assert(yarn.open {
      ["a.yarn"] = yarn.node("Start", ('<<set $s = "%s">>\n<<set $n = 0>>\n<<jump Loop>>'):format(("x"):rep(2e5)))
        .. yarn.node("Loop", '<<set $t = $s + "y">>\n<<set $n += 1>>\n<<jump Loop>>'),
    })
    assert.fault("loop-endless", { most = 1000000 }, (select(2, content.run(game))))
    assert.is_true(game:state().variables.n < 2000)
  end)

  it("stops an endless loop of large draws, after few turns", function()
    local loop = "{% for i in [" .. ("1"):rep(100, ",") .. "] %}"
    local game <close> = assert(yarn.open {
      ["a.yarn"] = yarn.node("Start", '<<declare $n = 0>>\n<<set $t = draw("g")>>\n<<set $n += 1>>\n<<jump Start>>'),
      ["tables/t.yaml"] = "generators: { g: { templates: 'x" .. loop:rep(2) .. "{% endfor %}{% endfor %}' } }",
    })
    assert.fault("loop-endless", { most = 1000000 }, (select(2, content.run(game))))
    assert.is_true(game:state().variables.n < 4000)
  end)

  it("stops an endless loop of waits in a cutscene that is skipped", function()
    local game = stage.start { open = "{cutscene: [{story: Loop}]}", ["stories/a.yarn"] = yarn.node("Loop", "<<wait 1>>\n<<jump Loop>>") }
    stage.begin(game, "open")
    assert(game:skip())
    assert.fault("loop-endless", { most = 1000000 }, stage.first("error", stage.drain(game)))
  end)
end)
