local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local json = require "dkjson"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"

-- Opening the door runs `body`, with `storage` at hand, and says what it returns. `before` runs when the plugin loads.
local function start(body, before, engine_options)
  local code = ([[%s
    local function body(game, storage) %s end
    tw.command("go", function(game)
      local words = table.pack(body(game, game.storage))
      for index = 1, words.n do words[index] = tostring(words[index]) end
      game:say("=" .. table.concat(words, " "))
    end)]]):format(before or "", body)
  return (mods.start({ open = "{custom: go}" }, code, nil, engine_options))
end

local function run(game)
  local lines, fault = stage.act(game, "open")
  return fault and fault.message or lines[1]:sub(2)
end

-- What the first call says, and then the second.
local function twice(...)
  local game <close> = start(...)
  return { run(game), run(game) }
end

describe("a table that is assigned to storage", function()
  for name, case in pairs {
    ["takes later writes"] = { "local t = storage.t or {} storage.t = t t.n = (t.n or 0) + 1 return storage.t.n", "1", "2" },
    ["takes writes to the tables inside it"] = {
      "local t = storage.t or { seen = {} } storage.t = t table.insert(t.seen, 'x') return #storage.t.seen",
      "1",
      "2",
    },
    ["takes writes to a table that is put in it later"] = {
      "local t = storage.t or {} storage.t = t local u = t.u or {} t.u = u u[#u + 1] = 1 return #storage.t.u",
      "1",
      "2",
    },
    ["shows what is written through storage"] = {
      "local t = storage.t or { n = 0 } storage.t = t storage.t.n = storage.t.n + 1 t.n = t.n * 10 return t.n, storage.t.n",
      "10 10",
      "110 110",
    },
    ["equals what is read back"] = { "local t = storage.t or {} storage.t = t return storage.t == t, t == {}", "true false", "true false" },
    ["is followed when the list that holds it moves"] = {
      [[storage.list = storage.list or { { n = 5 } }
        local t = { n = 9 } table.insert(storage.list, t) table.insert(storage.list, 1, { n = 7 })
        table.sort(storage.list, function(a, b) return a.n > b.n end) table.remove(storage.list)
        t.n = 100 return storage.list[1].n, #storage.list]],
      "100 2",
      "100 3",
    },
    ["is written in each place that it was put"] = {
      "local t = {} storage.a, storage.b = t, { t } t.n = 1 return storage.a.n, storage.b[1].n",
      "1 1",
      "1 1",
    },
    ["is an ordinary table once it has left storage"] = {
      "local t = { 1 } storage.t = t storage.t = nil t.f = type return #t, t.f == type, storage.t",
      "1 true nil",
      "1 true nil",
    },
    ["keeps what was written through storage when it is taken out"] = {
      "local t = { { n = 1 } } storage.t = t storage.t[1].n = 5 local first = table.remove(t) first.m = 6 return first.n, first.m, #t",
      "5 6 0",
      "5 6 0",
    },
    ["is seen by the raw functions"] = {
      "local t = storage.t or { 'a' } storage.t = t rawset(t, rawlen(t) + 1, 'b') return rawget(t, 2), next(t), #storage.t",
      "b 1 2",
      "b 1 3",
    },
    ["can be assigned in a loop over itself"] = {
      "local t, keys = { a = 1, b = 2 }, '' for key in pairs(t) do storage.t = t keys = keys .. key end return keys",
      "ab",
      "ab",
    },
    ["can be assigned again and again"] = {
      "local t = {} for n = 1, 5000 do t.n = n storage.a = t storage.b = t end return storage.a.n",
      "5000",
      "5000",
    },
    ["is copied into itself"] = { "local t = { n = 1 } storage.t = t t.old = t t.n = 2 return t.n, storage.t.old.n", "2 1", "2 1" },
  } do
    it(name, function() assert.same({ case[2], case[3] }, twice(case[1])) end)
  end

  it("keeps its methods, and may be given others", function()
    local class = [[local Hero = { __tostring = function(hero) return "hero of " .. hero.hp end }
      Hero.__index = Hero
      function Hero:hurt() self.hp = self.hp - 1 end]]
    local body = [[local hero, other = setmetatable({ hp = 3 }, Hero), { hp = 8 }
      storage.hero, storage.other = hero, other
      hero:hurt() setmetatable(other, Hero):hurt()
      return hero, getmetatable(hero) == Hero, storage.hero.hp, storage.other.hp]]
    assert.equal("hero of 2 true 2 7", twice(body, class)[1])
  end)

  it("reaches the engine with what it holds", function()
    local game = start "local t = {} storage.t = t t.a = 1 storage.t.b = 2 game:present('show', t)"
    assert.same({ { a = 1, b = 2 } }, stage.args("show", stage.events(game, "open")))
  end)

  it("refuses what is not plain data, at the line of the write", function()
    local game = start "local t = {} storage.t = t\n t.f = type"
    local _, fault = stage.act(game, "open")
    causes.expect("a function is not plain data", fault)
    assert.equal(4, fault.line)
  end)

  it("is rolled back with a call that fails, and taken back by undo", function()
    local game = start "local t = storage.t or {} storage.t = t t.n = (t.n or 0) + 1 assert(t.n < 2) return t.n"
    assert.equal("1", run(game))
    assert.contains("assertion failed", run(game))
    assert.contains('{"t":{"n":1}}', game:save())
    assert(game:undo())
    assert(game:undo())
    stage.drain(game)
    assert.equal("1", run(game))
  end)
end)

describe("a table of defaults", function()
  local DEFAULTS = "local DEFAULTS = { hp = 10, bag = {} }"
  local BODY = [[for _, name in ipairs { "ann", "bob", "bob" } do
      storage[name] = DEFAULTS
      storage[name].hp = storage[name].hp - 1 table.insert(storage[name].bag, name)
    end
    return storage.ann.hp, storage.bob.hp, #storage.ann.bag, #storage.bob.bag]]

  it("starts each copy alike, in one call and in the next", function() assert.same({ "9 9 1 1", "9 9 1 1" }, twice(BODY, DEFAULTS)) end)

  it("passes an audit", function() assert.same({ "9 9 1 1", "9 9 1 1" }, twice(BODY, DEFAULTS, { audit = true })) end)

  it("fails an audit if the plugin itself writes to it", function()
    assert.contains("it changed `DEFAULTS.hp`", run(start("storage.t = DEFAULTS DEFAULTS.hp = 1", DEFAULTS, { audit = true })))
  end)

  it("is whole again after a call that failed", function()
    local body = "if storage.t then return DEFAULTS.hp, #DEFAULTS.bag end storage.t = DEFAULTS storage.t.hp = 0"
    local code = [[local DEFAULTS = { hp = 10, bag = {} }
      tw.command("fail", function(game) game.storage.t = DEFAULTS game.storage.t.hp = 1 while true do end end)
      tw.command("go", function(game) local storage = game.storage game:say(table.concat({ (function() %s end)() }, " ") .. ".") end)]]
    local game = mods.start({ open = "{custom: go}, {custom: go}", close = "{custom: fail}" }, code:format(body))
    content.answer(game, select(2, stage.act(game, "close")), "cancel")
    assert.same({ ".", "10 0." }, stage.said(game, "open"))
  end)
end)

describe("any writes that keep each table in one place", function()
  -- Each step takes a table that is in hand, and changes it or takes one of the tables inside it in hand.
  local STEPS = [[
    local function play(root, state)
      local function random(count) state = (state * 1103515245 + 12345) % 2147483648 return state // 65536 % count + 1 end
      local own = {}
      root.list = own
      local held = { own, root.list }
      for step = 1, 40 do
        local list, kind = held[random(#held)], random(6)
        if kind <= 2 then
          local made = { step, { step } }
          table.insert(list, random(#list + 1), made)
          held[#held + 1] = kind == 1 and made or made[2]
        elseif kind == 3 then
          list[#list + 1] = step
        elseif kind == 4 and #list > 1 then
          list[1], list[#list] = list[#list], list[1]
        elseif kind == 5 and type(list[1]) == "table" then
          held[#held + 1] = list[1]
        end
      end
      return root.list
    end]]

  it("give what they give in a plain table", function()
    local game = start("for seed = 1, 60 do game:present('pair', { play({}, seed), (play(storage, seed)) }) end", STEPS)
    local _, fault, events = stage.act(game, "open")
    assert.is_nil(fault)
    local results = stage.args("pair", events)
    assert.equal(60, #results)
    for _, pair in ipairs(results) do
      assert.equal(json.encode(pair[1]), json.encode(pair[2]))
    end
  end)
end)
