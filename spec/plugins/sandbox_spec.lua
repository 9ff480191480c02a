local causes = require "spec.plugins.causes"
local memory = require "spec.support.memory"

local YAML = "generators: {g: {templates: '{{ f() }}'}, fine: {templates: '{{ fine() }}'}}"

local function engine_with(body)
  local plugin = 'tw.func("fine", function() return "fine" end) tw.func("f", function()\n' .. body .. " end)"
  return assert(memory.tables(YAML, plugin, { limits = { plugin_instructions = 1000000, plugin_megabytes = 16 } }))
end

local function run(body)
  local drawn, err = engine_with(body):draw("g", { seed = 1 })
  return drawn and drawn.results[1], err
end

describe("the sandbox", function()
  it("has nothing that reaches outside", function()
    local names =
      "io os debug package load loadfile dofile collectgarbage coroutine lpeg string.dump math.randomseed"
    for name in names:gmatch "%S+" do
      assert.equal("nil", run("return type(" .. name .. ")"))
    end
    assert.equal("nil string", run 'return type(("").dump) .. " " .. getmetatable ""')
  end)

  it("gives each plugin its own globals and libraries", function()
    local engine = assert(memory.engine {
      ["mods/a.lua"] = 'shared = 1 string.upper = nil table.concat = nil require("talewick").func = nil',
      ["mods/b.lua"] = 'require("talewick").func("f", function() return table.concat { type(shared), ("x"):upper(), string.upper "y" } end)',
      ["t.yaml"] = "generators: {g: {templates: '{{ f() }}'}}",
    })
    assert(engine:load "t.yaml")
    assert.equal("nilXY", engine:draw("g").results[1])
  end)

  for _, body in ipairs {
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "pcall(function() while true do end end) return 'escaped'",
    "xpcall(function() while true do end end, function() while true do end end)",
    "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
    "local s = ('x'):rep(4e6) while true do local t = s .. s end",
    "local t = {} while true do t[#t + 1] = {} end",
    "pcall(string.rep, 'x', 1 << 30) return 'escaped'",
    "table.move({}, 1, 1 << 50, 2)",
    "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 'x')",
    "table.remove(setmetatable({}, { __len = function() return 1 << 50 end }), 1)",
    "table.concat(setmetatable({}, { __index = type }), '', 1, 1 << 50)",
    "table.sort(setmetatable({}, { __len = function() return 1 << 40 end }))",
  } do
    it("stops " .. body .. ", and works again after", function()
      local engine = engine_with(body)
      local _, err = engine:draw "g"
      assert.fault("handler-failed", { kind = "func", name = "f" }, err)
      assert.same({ "mod", "budget" }, { err.plugin, err.args.cause_reason:match "^%l+" })
      assert.equal("fine", engine:draw("fine").results[1])
    end)
  end

  it("stops endless recursion, and a small table that is vast when laid out", function()
    local err = causes.fail({ "budget-memory" }, run "local function f() return 1 + f() end return f()")
    assert.same({ "mods/mod.lua", 2 }, { err.file, err.line })
    causes.fail({ "budget-memory" }, run "local t = {} for _ = 1, 60 do t = { t, t } end return t")
    assert.equal("", run "return string.rep('', 1 << 50)")
  end)

  it("gives each call a whole budget", function()
    assert.equal(50, #engine_with("for _ = 1, 200000 do end return #('x'):rep(4e6)"):draw("g", { count = 50 }).results)
  end)

  it("refuses finalizers and weak tables", function()
    causes.fail("cannot have __gc or __mode", run "setmetatable({}, { __gc = false })")
    causes.fail("cannot have __gc or __mode", run "setmetatable({}, { __mode = 'k' })")
  end)

  it("visits keys in order, with pairs and with next", function()
    local subject = "local t, keys = { 5, b = 1, a = false, B = 1, [2.5] = 1, [true] = 1 }, {} "
    local report = " do keys[#keys + 1] = tostring(key) end return table.concat(keys, ' ')"
    assert.equal("1 2.5 B a b true", run(subject .. "for key in pairs(t)" .. report))
    assert.equal("1 2.5 B a b true", run(subject .. "for key in next, t" .. report))
    causes.fail("no fixed order", run "for _ in pairs { [{}] = 1 } do end")
  end)

  it("lets a large table be visited within the budget, and emptied on the way", function()
    local fill = "local t, count = {}, 0 for index = 1, %d do t['k' .. index] = index end "
    local empty = " do t[key], count = nil, count + 1 end return count .. ' ' .. tostring(next(t))"
    assert.equal("10000 nil", run(fill:format(10000) .. "for key in pairs(t)" .. empty))
    assert.equal("1000 nil", run(fill:format(1000) .. "for key in next, t" .. empty))
  end)

  it("sorts stably", function()
    assert.equal(
      "true",
      run [[
      local list = {}
      for index = 1, 500 do list[index] = { rank = index * 7 % 5, index = index } end
      table.sort(list, function(left, right) return left.rank < right.rank end)
      for index = 2, #list do
        local left, right = list[index - 1], list[index]
        if left.rank > right.rank or (left.rank == right.rank and left.index > right.index) then return "false" end
      end
      return tostring(#list == 500)]]
    )
  end)

  it("shows no address", function()
    assert.equal("table function table", run "return tostring {} .. ' ' .. ('%s %s'):format(type, {})")
    causes.fail("%p would print an address", run "return string.format('%p', {})")
  end)

  it("draws math.random from the seed", function()
    local body = "return math.random(1000000) .. ' ' .. math.random(-2, -2) .. ' ' .. math.floor(math.random())"
    assert.matches("^%d+ %-2 0$", run(body))
    assert.equal(run(body), run(body))
    assert.not_equal(run(body), engine_with(body):draw("g", { seed = 2 }).results[1])
  end)
end)
