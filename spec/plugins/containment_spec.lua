local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"

local LIMITS = { plugin_instructions = 300000, plugin_megabytes = 8, plugin_kept_megabytes = 2 }
local INSTRUCTIONS, BYTES = { "budget-instructions" }, { "budget-memory" }

local TABLES = ([[
generators:
  loops: { templates: "{%% for i in [%s] %%}{%% for j in [%s] %%}{%% endfor %%}{%% endfor %%}" }
  hoard: { templates: "{{ hoard() }}" }
]]):format(("1"):rep(100, ","), ("1"):rep(100, ","))

-- Opening the door runs `body`, which begins on line 2 of the plugin "mod". Closing it runs the plugin "other".
local function open_game(body, limits, save, more_files)
  local rules = {
    { verb = "open", a = "door", ["do"] = { { custom = "go" }, "Done." } },
    { verb = "close", a = "door", ["do"] = { { custom = "greet" } } },
  }
  local files = {
    ["p/game.json"] = content.game { on = rules },
    ["p/tables/t.yaml"] = TABLES,
    ["p/plugins/mod.lua"] = 'require("talewick").command("go", { writes = { flags = { "*" } }, run = function(game)\n' .. body .. "\nend })",
    ["p/plugins/other.lua"] = [[local tw, kept = require "talewick", {}
      tw.command("greet", function(game) game.storage.text = ("x"):rep(1e5) game:say "Hello." end)
      tw.func("hoard", function() kept[#kept + 1] = ("x"):rep(5e5) return "" end)]],
  }
  for name, file in pairs(more_files or {}) do
    files[name] = file or nil
  end
  local engine <close> = assert(memory.engine(files, { limits = limits or LIMITS }))
  local game = assert(engine:play("p", { seed = 1, save = save }))
  content.run(game)
  return game
end

-- Returns the error, once it is cancelled; nil if there was none.
local function run(game)
  local lines, fault = content.act(game, "open", "door")
  if not fault then return assert.equal("Done.", lines[#lines]) and nil end
  assert.equal("error", fault.kind)
  content.answer(game, fault, "cancel")
  return fault
end

local function assert_stopped(game, cause, line)
  local fault = assert(run(game), "it was not stopped")
  causes.expect(cause, fault)
  assert.same({ "PluginError", "mod", "p/plugins/mod.lua", line or 2 }, { fault.code, fault.plugin, fault.file, fault.line })
  assert.same({ "Hello." }, (content.act(game, "close", "door")))
end

local function stops(cause, bodies)
  for _, body in ipairs(bodies) do
    it(body, function() assert_stopped(open_game(body), cause) end)
  end
end

describe("the budget of instructions stops", function()
  stops(INSTRUCTIONS, {
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "xpcall(function() while true do end end, function() while true do end end)",
    "xpcall(error, function() while true do end end)",
    "pcall(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end)",
    "local s = ('a'):rep(40) s:find(('a*'):rep(12) .. 'b')",
    "string.match(('a'):rep(40), ('a-'):rep(12) .. 'b')",
    "for _ in ('a'):rep(40):gmatch(('a*'):rep(12) .. 'b') do end",
    "pcall(string.gsub, ('a'):rep(40), ('a*'):rep(12) .. 'b', '')",
    "local s = 'x' .. (' '):rep(1e4) .. 'x' s:match '^%s*(.-)%s*$'",
    "local s = ('a'):rep(1e6) s:find(('a'):rep(5e5) .. 'b', 1, true)",
    "local s = ('('):rep(1e5) s:find '%b()'",
    "local s = ('a'):rep(1e4) s:gsub('', ('%0'):rep(1e4))",
    "while true do string.rep('', 1 << 50) end",
    "table.move({}, 1, 1 << 50, 2)",
    "table.move({}, math.mininteger, math.maxinteger, 2)",
    "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 'x')",
    "table.remove(setmetatable({}, { __len = function() return 1 << 50 end }), 1)",
    "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 50)",
    "table.sort(setmetatable({}, { __len = function() return 1 << 40 end }))",
  })
end)

-- A thousand rounds are a few thousand instructions, so only a charge for the hidden work can stop them.
describe("hidden work is charged for", function()
  local TEXT, DIGITS = "local s = ('x'):rep(1e5)", "local s = ('0'):rep(1e5)"
  local function list(count, value) return ("local t = {} for i = 1, %d do t[i] = %s end"):format(count, value) end
  local LONG_KEYS = TEXT .. " local t = { [s .. 1] = 1, [s .. 2] = 2 }"
  for _, case in ipairs {
    { DIGITS, "tonumber(s)" },
    { DIGITS, "local _ = s + 1" },
    { DIGITS, "math.abs(s)" },
    { DIGITS, "math.random(s, 1)" },
    { DIGITS, "string.sub('a', s)" },
    { TEXT, "s:find 'y'" },
    { TEXT, "rawequal(s, s)" },
    { TEXT, "utf8.len(s)" },
    { TEXT, "utf8.offset(s, 9e4)" },
    { TEXT, "utf8.codepoint(s, 1, 5000)" },
    { TEXT, "s:byte(1, 5000)" },
    { TEXT, "string.format('%.1s', s)" },
    { TEXT, "pcall(string.unpack, 'z', s)" },
    { "local s = ('\\128'):rep(1e5) local step = utf8.codes 'a'", "pcall(step, s, 1)" },
    { "local s = (' '):rep(1e5)", "s:pack()" },
    { "local s = (' '):rep(1e5)", "s:packsize()" },
    { "local t = {}", "table.unpack(t, 1, 5000)" },
    { "local t = {}", "table.move(t, 1 << 62, (1 << 62) + 500, 1)" },
    { list(1000, "''"), "table.concat(t)" },
    { list(20, "1e300"), "table.concat(t)" },
    { TEXT .. " local t = { s, s }", "table.sort(t)" },
    { LONG_KEYS .. " t[1] = 1", "next(t)" },
    { TEXT, "game:get(s)" },
    { list(1000, "1") .. " t.z = type", "pcall(game.emit, game, 'e', t)" },
    { "", "game:roll '100d6+100d6'" },
    { "", "game:draw 'loops'" },
    { "local t = { all = {} } for i = 1, 100 do t.all[i] = { has = 'rope' } end", "game:holds(t)" },
    { "local t = {} for i = 1, 100 do t[i] = 'Hello.' end", "game:play(t)" },
    { "", "pcall(game.has, game, 'ropes')" },
    { "local s = 'e' .. ('\\u{301}\\u{316}'):rep(50)", "game:get(s)" },
    { list(100, "1"), "game.storage.list = t" },
    { TEXT, "local _ = game.storage[s]" },
  } do
    it(case[2] .. " after " .. case[1], function()
      assert.is_nil(run(open_game(("%s %s"):format(case[1], case[2]))))
      assert_stopped(open_game(("%s for _ = 1, 1000 do %s end"):format(case[1], case[2])), INSTRUCTIONS)
    end)
  end

  stops(INSTRUCTIONS, {
    "local function f(...) for _ = 1, 1000 do select('#', ...) end end f(table.unpack({}, 1, 2e4))",
    "local function pass(...) return ... end local function f(...) for _ = 1, 1000 do pass(...) end end f(table.unpack({}, 1, 2e4))",
    "local function f(n, ...) if n > 0 then return f(n - 1, n, ...) end end f(8000)",
    "local function f(n) if n > 0 then f(n - 1) else for _ = 1, 500 do pcall(error) end end end f(5000)",
  })
end)

describe("the budget of memory stops", function()
  stops(BYTES, {
    "local s = ('x'):rep(1e6) while true do local _ = s .. s end",
    "local t = {} while true do t[#t + 1] = ('x'):rep(1000) end",
    "while true do pcall(string.rep, 'x', 1 << 30) end",
    "local s = ('x'):rep(1e6) while true do pcall(function() error(s) end) end",
    "local t = { [('x'):rep(1e6)] = 1 } while true do pairs(t) end",
  })

  it("nothing for the garbage of earlier calls", function()
    local game = open_game "local _ = ('x'):rep(3e6)"
    for _ = 1, 20 do
      assert.is_nil(run(game))
    end
  end)
end)

describe("an error", function()
  stops("cannot have __gc or __mode", {
    "setmetatable({}, { __gc = false })",
    "setmetatable({}, { __mode = 'k' })",
    "local meta = {} setmetatable({}, meta) meta.__gc = type setmetatable({}, meta)",
  })
  stops("global 'coroutine'", { "coroutine.wrap(function() while true do end end)()" })
  stops("global 'lpeg'", { "lpeg.match('a', 'a')" })
  stops('can require only "talewick"', { "require 'lpeg'" })
  stops("it raised an error that is not a string", { "error(setmetatable({}, { __tostring = function() while true do end end }))" })
  stops("is not plain data", { "game:emit('e', { 1, 2, type })" })
  stops({ "number-not-finite" }, { "game.storage.n = 0 / 0" })

  it("that reads like a lack of memory is only the plugin's", function()
    assert_stopped(open_game "error('not enough memory', 0)", "not enough memory", 1)
  end)

  it("is cut short if it is vast", function()
    local fault = run(open_game "error(('x'):rep(1e6))")
    assert.contains(("x"):rep(4000), fault.message)
    assert.is_true(#fault.message < 4200)
  end)
end)

local KEPT = 'it keeps more than 2 MB between calls (limit "plugin_kept_megabytes")'

describe("what a plugin keeps between calls", function()
  local HOARD = "kept = { kept, ('x'):rep(6e5) } game:set('calls', (game:get 'calls' or 0) + 1)"

  it("is limited, and then the plugin is stopped while the others go on", function()
    local game = open_game(HOARD)
    for _ = 1, 3 do
      assert.is_nil(run(game))
    end
    for _ = 1, 3 do
      assert_stopped(game, { "budget-kept" }, 1)
    end
    assert.equal(3, game:state().flags.calls)
    assert(game:reload())
    content.run(game)
    assert.is_nil(run(game))
  end)

  it("does not count what it has let go, or the frames of a deep recursion", function()
    local limits = { plugin_kept_megabytes = 2 }
    local recursion = "local function f(n) return n == 0 and 0 or 1 + f(n - 1) end f(15e4)"
    for _, body in ipairs { "kept = ('x'):rep(15e5)", "local _ = ('x'):rep(5e6)", recursion } do
      local game = open_game(body, limits)
      for _ = 1, 4 do
        assert.is_nil(run(game))
      end
    end
  end)

  it("is counted for the plugin that keeps it, whoever called that", function()
    local body = "kept = ('x'):rep(1e6) for _ = 1, 6 do game:set('why', select(2, pcall(game.draw, game, 'hoard'))) end"
    local game = open_game(body, { plugin_kept_megabytes = 2 })
    assert.is_nil(run(game))
    assert.contains('of plugin "other": ' .. KEPT, game:state().flags.why)
    assert.is_nil(run(game))
  end)

  it("is limited as it loads", function()
    local files = { ["mods/a.lua"] = "kept = ('x'):rep(3e6)" }
    causes.fail(KEPT, memory.engine(files, { limits = LIMITS, strict = true }))
  end)
end)

describe("a plugin's storage", function()
  local FULL = { "budget-storage" }
  local GROW = "local s = game.storage s.deep = s.deep or { list = {} } pcall(table.insert, s.deep.list, { ('x'):rep(6e5) })"

  local function filled(limits, count)
    local game = open_game(GROW, limits)
    for _ = 1, count do
      assert.is_nil(run(game))
    end
    return game
  end

  it("is limited, whatever pcall does", function() assert_stopped(filled(LIMITS, 3), FULL) end)

  it("has its room back after an undo", function()
    local game = filled(LIMITS, 3)
    assert(game:undo())
    content.run(game)
    assert.is_nil(run(game))
    assert_stopped(game, FULL)
  end)

  it("has its room back after a handler fails", function()
    local game = open_game "game.storage[#game.storage + 1] = ('x'):rep(15e5) error 'late'"
    for _ = 1, 3 do
      assert_stopped(game, "late")
    end
  end)

  it("has its room back when a value is replaced or removed", function()
    local game = open_game "local s, big = game.storage, ('x'):rep(11e5) s.a = { b = { big } } s.a.b = { big } s.a = nil s.c = big s.c = 1"
    for _ = 1, 3 do
      assert.is_nil(run(game))
    end
  end)

  it("is as full after a load", function() assert_stopped(open_game(GROW, LIMITS, filled(LIMITS, 3):save()), FULL) end)

  it("loads from a save that is over the limit, and may then shrink but not grow", function()
    local save = filled({}, 6):save()
    assert_stopped(open_game(GROW, LIMITS, save), FULL)
    local game = open_game("local list = game.storage.deep.list list[#list] = nil list[1][1] = 'x' game:set('left', #list)", LIMITS, save)
    assert.is_nil(run(game))
    assert.equal(5, game:state().flags.left)
  end)

  it("is migrated though it is over the limit", function()
    local game = open_game("", LIMITS, filled({}, 6):save(), {
      ["p/plugins/mod.lua"] = false,
      ["p/plugins/mod/plugin.json"] = { name = "mod", version = "2" },
      ["p/plugins/mod/init.lua"] = [[local tw = require "talewick"
        tw.migrate("2", function(storage) storage.added = "Migrated." end)
        tw.command("go", function(game) game:say(game.storage.added) end)]],
    })
    assert.same({ "Migrated.", "Done." }, (content.act(game, "open", "door")))
  end)
end)
