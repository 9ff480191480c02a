-- Items that stack.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local ITEMS = "items: { rope: {}, key: { stack: 3 }, coin: { name: coin, stack: true } }\nplayers: { ids: [ann, bob] }"

local function start(parts, options)
  parts.game = ITEMS
  return (stage.start(parts, options))
end

describe("an item that stacks", function()
  it("is gained, lost, tested and shown by count", function()
    local game = start {
      open = '{ gain: coin, count: 5 }, { gain: coin }, { lose: coin, count: 2 }, { set: [n, 7] }, "{count:coin} {count:key} {flag:n}"',
      push = "{ if: { has: coin, count: 4 }, then: [Four.] }, { if: { has: coin, count: 5 }, then: [Five.] }",
    }
    assert.same({ { "4 0 7" }, { "Four." } }, { stage.said(game, "open"), stage.said(game, "push") })
    assert.same({ { coin = 4 }, 4 }, { game:state().counts, stage.seen(game, "bag", "coin").count })
    assert.is_nil(stage.seen(game, "bag", "rope").count)
  end)

  it("is counted in each player's bag, across a save", function()
    local parts = { open = "{ gain: coin, count: 5 }, { transfer: [coin, bob], count: 2 }" }
    local game = start(parts)
    stage.act(game, "open")
    game = start(parts, { save = game:save() })
    assert.same({ { coin = 3 }, { coin = 2 } }, { game:state().counts, game:state().players.bob.counts })
    assert(game:switch "bob")
    content.run(game)
    assert.equal(2, game:count "coin")
  end)

  it("follows a plain model under random gains, losses, transfers and loads", function()
    math.randomseed(19)
    local game, held = start {}, { ann = { key = 0, coin = 0, rope = 1 }, bob = { key = 0, coin = 0, rope = 0 } }
    local limits, me, other = { key = 3, coin = math.huge, rope = 1 }, "ann", "bob"
    for _ = 1, 400 do
      local item, move = ({ "key", "coin", "rope" })[math.random(3)], math.random(5)
      local count, mine = item == "rope" and 1 or math.random(3), held[me]
      if move == 1 then
        assert(game:play { { gain = item, count = count } })
        mine[item] = math.min(mine[item] + count, limits[item])
      elseif move == 2 then
        assert(game:lose(item, count))
        mine[item] = math.max(mine[item] - count, 0)
      elseif move == 3 and item ~= "rope" then
        assert(game:play { { transfer = { item, other }, count = count } })
        count = math.min(count, mine[item], limits[item] - held[other][item])
        mine[item], held[other][item] = mine[item] - count, held[other][item] + count
      elseif move == 4 then
        assert(game:switch(other))
        me, other = other, me
      else
        assert(game:load(game:save()))
      end
      content.run(game)
      assert.same(held[me], { key = game:count "key", coin = game:count "coin", rope = game:count "rope" })
    end
  end)

  it("is given and taken by Yarn, all or none", function()
    local steps = { "give_item key 2", "give_item key 2", "take_item key 3", "take_item key 1" }
    local body = "<<" .. table.concat(steps, '>>\n{outcome()} {count("key")}\n<<') .. '>>\n{outcome()} {count("key")}'
    local game = start { open = "{ story: A }", ["stories/a.yarn"] = yarn.node("A", body) }
    assert.same({ "Received 2", "Declined 2", "Missing 2", "Taken 1" }, stage.said(game, "open"))
  end)

  it("is bought several at a time", function()
    local game = start {
      open = "{ custom: open_shop, args: { purse: 10, generator: stall }, into: sale }",
      ["tables/t.yaml"] = "generators:\n  stall: { fields: { stock: { count: 1, generate: ware } } }\n"
        .. "  ware: { fields: { name: Key, item: key, price: '4', count: '3' } }",
    }
    local _, question = stage.act(game, "open")
    for count, line in pairs { [4] = "There are not that many for sale.", [3] = "That costs more than is in the purse." } do
      local lines
      lines, question = content.answer(game, question, "purchased", { ware = 1, count = count })
      assert.same({ line }, lines)
    end
    content.answer(game, question, "purchased", { ware = 1, count = 2 })
    assert.same({ 8, 2, "key" }, { game:get "sale.price", game:get "sale.count", (game:get "sale.item") })
  end)

  it("is counted in a proof", function()
    for needed, status in pairs { [3] = "solved", [4] = "unsolved" } do
      local parts = { game = ITEMS, take = "{ gain: key }", open = ("{ if: { has: key, count: %d }, then: [{ end: true }] }"):format(needed) }
      local proof = assert(assert(memory.engine(mods.files(parts))):prove "p")
      assert.same({ status, true }, { proof.status, proof.exhaustive })
    end
  end)

  it("keeps its count while its mod is away", function()
    local files = { ["m/content.yaml"] = "items: { gem: { stack: true } }" }
    local game = mods.start({}, files)
    assert(game:gain("gem", 4))
    local away = mods.start({}, {}, { save = game:save() })
    assert.equal(4, mods.start({}, files, { save = away:save() }):count "gem")
  end)
end)

describe("any other item", function()
  it("is held once, and a count that cannot be reached is warned of", function()
    local game, _, _, events = stage.start { open = "{ gain: key, count: 2 }" }
    stage.act(game, "open")
    assert.same({ 1, "count-unreachable" }, { game:count "key", stage.first("warning", events).reason })
  end)
end)
