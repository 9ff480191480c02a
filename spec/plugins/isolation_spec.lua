local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"

local STRICT = { strict = true }
local YAML = "generators: {g: {templates: '{{ f() }}'}}"

-- `body` begins on line 2.
local function run(body)
  local engine <close> = assert(memory.tables(YAML, 'tw.func("f", function()\n' .. body .. " end)"))
  local drawn, err = engine:draw("g", { seed = 1 })
  return drawn and drawn.results[1], err
end

local function assert_refused(cause, body)
  local result, err = run(body)
  causes.fail(cause, result, err)
  assert.same({ "mod", "mods/mod.lua", 2 }, { err.plugin, err.file, err.line })
end

local function said(body)
  local game = content.start(content.door { { custom = "go" } }, 'tw.command("go", function(game) ' .. body .. " end)")
  local lines, fault = content.act(game, "open", "door")
  return fault and fault.message or lines[1]
end

describe("a plugin cannot reach", function()
  it("bytecode, or the true globals", function()
    for _, files in ipairs { { ["mods/a.lua"] = "\27LuaT" }, { ["mods/a/init.lua"] = "require 'b'", ["mods/a/b.lua"] = "\27LuaT" } } do
      causes.fail("attempt to load a binary chunk", memory.engine(files, STRICT))
    end
    assert_refused("global 'load'", "load('return io')()")
    assert_refused("field 'dump'", "string.dump(type)")
  end)

  it("any name but these", function()
    assert.equal(
      "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset require select "
        .. "setmetatable string table tonumber tostring type utf8 xpcall",
      run "local names = {} for name in pairs(_G) do names[#names + 1] = name end return table.concat(names, ' ')"
    )
  end)

  it("the metatable of strings, of game or of storage", function()
    assert.equal("string game storage", said "game:say(getmetatable '' .. ' ' .. getmetatable(game) .. ' ' .. getmetatable(game.storage))")
    assert_refused("table expected, got string", "setmetatable('', {})")
    assert_refused("table expected, got string", "rawset('', 'upper', type)")
    assert.contains("table expected", said "setmetatable(game, {})")
    assert.contains("protected metatable", said "setmetatable(game.storage, {})")
    assert.contains("game's fields cannot be set", said "game.say = type")
  end)

  local NAMES = "../b/secret ..b.secret b.secret mods/b/secret /mods/b/secret secret own\\0 own.lua\\0 talewick.sandbox.library"
  for name in NAMES:gmatch "%S+" do
    it("the module " .. name, function()
      local files = { ["mods/a/own.lua"] = "return 1", ["mods/b/init.lua"] = "require 'secret'", ["mods/b/secret.lua"] = "return 1" }
      files["mods/a/init.lua"] = ("require 'own'\nrequire '%s'"):format(name)
      local engine, err = memory.engine(files, STRICT)
      causes.fail(name == "b.secret" and 'name "b" under "depends"' or 'can require only "talewick" and its own files', engine, err)
      assert.same({ "a", "mods/a/init.lua", 2 }, { err.plugin, err.file, err.line })
    end)
  end
end)

describe("a plugin cannot change", function()
  it("another, though it empties and rewires every table that it can reach", function()
    local vandal = [[
      local pairs, type, rawset, getmetatable, setmetatable, pcall, error = pairs, type, rawset, getmetatable, setmetatable, pcall, error
      local seen = {}
      local function wreck(subject)
        if type(subject) ~= "table" or seen[subject] then return end
        seen[subject] = true
        wreck(getmetatable(subject))
        for key, value in pairs(subject) do wreck(value) rawset(subject, key, error) end
        setmetatable(subject, { __index = error, __newindex = error })
      end
      wreck { require "talewick", require "shared", getmetatable "", ("").__index, select(2, pcall(require, "none")), _G }]]
    local witness = [[require("talewick").func("f", function()
      local list = { "b", "a" } table.sort(list) table.insert(list, ("%d"):format(math.floor(1.5)))
      return table.concat(list):upper():gsub("B", require("shared").word) .. tostring(missing) .. utf8.char(33) end)]]
    local files = { ["t.yaml"] = YAML }
    for name, code in pairs { a = vandal, b = witness, c = vandal } do
      files["mods/" .. name .. "/init.lua"], files["mods/" .. name .. "/shared.lua"] = code, ("return { word = '%s' }"):format(name)
    end
    local engine = assert(memory.engine(files, STRICT))
    assert(engine:load "t.yaml")
    assert.equal("Ab1nil!", assert(engine:draw "g").results[1])
  end)

  it("another, through an error or a result", function()
    local files = {
      ["p/game.json"] = content.door { { custom = "go" } },
      ["p/tables/t.yaml"] = "generators: {fails: {templates: '{{ fails() }}'}, gives: {templates: '{{ gives().word }}'}}",
      ["p/plugins/a.lua"] = [[local tw, own = require "talewick", { word = "mine" }
        tw.func("fails", function() error(own) end) tw.func("gives", function() return own end)]],
      ["p/plugins/b.lua"] = [[require("talewick").command("go", function(game)
        game:say(type(select(2, pcall(game.draw, game, "fails"))) .. " " .. type(game:draw "gives")) end)]],
    }
    local game = assert(assert(memory.engine(files)):play "p")
    content.run(game)
    assert.same({ "string string" }, (content.act(game, "open", "door")))
  end)

  it("what the core reads, by a metamethod", function()
    local trap = "setmetatable({ 'a' }, { __index = error, __len = error, __pairs = error })"
    assert.equal("1 a", said("game.storage.t = " .. trap .. " game:say(#game.storage.t .. ' ' .. game.storage.t[1])"))
  end)
end)

describe("no run differs from another", function()
  local CHURN = " for _ = 1, 20000 do local _ = ('x'):rep(1000) end "

  it("by a __mode that is added later", function()
    local weak = "local meta = {} local t = setmetatable({}, meta) meta.__mode = 'kv' t[1] = {}"
    assert.equal("table kv", run(weak .. CHURN .. "return type(t[1]) .. ' ' .. meta.__mode"))
  end)

  it("by a __gc that is added later", function()
    local doomed = "local meta, ran = {}, false setmetatable({}, meta) meta.__gc = function() ran = true end"
    assert.equal("false", run(doomed .. CHURN .. "return tostring(ran)"))
  end)

  it("by an address", function()
    local masked = "local t = setmetatable({}, { __name = 'Thing', __metatable = { __tostring = type } }) "
    assert.equal("table table", run(masked .. "return tostring(t) .. ('%6s'):format(t)"))
    assert.equal("userdata table function", said "game:say(('%s %s %s'):format(game, game.storage, game.say))")
    assert_refused("%p would print an address", "local _ = ('%%%-5p'):format ''")
  end)

  it("by Lua's own order of keys", function()
    local masked = "local t = setmetatable({ e = 1, d = 1, c = 1, b = 1, a = 1, f = 1 }, { __metatable = { __pairs = type } }) "
    assert.equal("abcdef", run(masked .. "local keys = '' for key in pairs(t) do keys = keys .. key end return keys"))
    assert_refused("no fixed order", "for _ in pairs { [type] = 1 } do end")
    assert.contains("keys must be strings or integers", said "game.storage.t = { [{}] = 1 }")
  end)

  it("by which of a value's faults is told", function()
    for _ = 1, 10 do
      assert.contains("a function is not plain data", said "local t = { a = type } t.b, t.c, t.d = t, t, t game.storage.t = t")
    end
  end)

  it("by the order of ties in a long sort", function()
    assert.equal("true", run [[
      local list = {}
      for index = 1, 2000 do list[index] = { rank = index % 500 == 0 and 1 or 2, index = index } end
      table.sort(list, function(left, right) return left.rank < right.rank end)
      for index = 6, 2000 do if list[index - 1].index > list[index].index then return "false" end end
      return tostring(list[4].index == 2000)]])
  end)

  it("by chance, which goes on after a load as it would have", function()
    local files, plugin = content.door { { custom = "go" } }, 'tw.command("go", function(game) game:say("" .. math.random(1 << 40)) end)'
    local game = content.start(files, plugin)
    local first = content.act(game, "open", "door")
    local loaded = content.start(files, plugin, { save = game:save() })
    local second = content.act(game, "open", "door")
    assert.same(second, (content.act(loaded, "open", "door")))
    assert.not_same(first, second)
    assert_refused("field 'randomseed'", "math.randomseed(1)")
  end)

  it("by the host's locale", function()
    local folder = scratch.folder { ["t.yaml"] = YAML }
    scratch.write(folder .. "/mod.lua", [[require("talewick").func("f", function()
      return tostring("a" < "B") .. " " .. 1.5 .. " " .. tostring(("\228"):find "%a") end)]])
    scratch.write(folder .. "/host.lua", [[
      assert(os.setlocale "de_DE.ISO-8859-1")
      local engine = assert(require("talewick").new { plugins = { "mod.lua" } })
      assert(engine:load "t.yaml")
      print(assert(engine:draw "g").results[1], "a" < "B", 1.5)]])
    assert.equal(0, scratch.execute({ "localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder .. "/de_DE.ISO-8859-1" }).status)
    -- The C library keeps what it allocates for LOCPATH.
    local ran = scratch.talewick({ "run", "host.lua" }, { cwd = folder, env = "LSAN_OPTIONS=detect_leaks=0 LOCPATH=" .. folder })
    assert.equal("false 1.5 nil\ttrue\t1,5\n", ran.out, ran.err)
  end)

  it("by how a stored number or list was made", function()
    assert.equal("5 1", said "local s = game.storage s.n, s.list = 10 / 2, { 1, nil, 3 } game:say(s.n .. ' ' .. #s.list)")
  end)
end)
