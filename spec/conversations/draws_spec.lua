local support = require "spec.conversations.support"
local yarn = require "spec.support.yarn"

local begin, node, take, talk = support.begin, yarn.node, support.take, support.talk

local TABLE = [[
generators:
  number: { templates: "{{ roll('9d1000') }}" }
  greeting: { state: { who: you }, templates: "Hail, {{ state.who }}." }
  chest:
    fields:
      gold: "{{ roll('9d1000') }}"
      lid: oak
  hoard:
    fields:
      chests: { generate: chest, count: 2 }
      numbers: { generate: number, count: 2 }
]]

local function open(body, options) return support.story({ ["a.yarn"] = node("Test", body), ["tables/t.yaml"] = TABLE }, options) end

describe("a host's draw from a game's tables", function()
  it("follows the game's seed and its save", function()
    local game <close> = open "A."
    local first, saved = game:draw "number", game:save()
    local second = game:draw "number"
    assert.not_equal(first, second)
    assert.equal(first, open("A."):draw "number")
    assert.equal(second, open("A.", { save = saved }):draw "number")
  end)

  it("takes a state, and gives a structured result whole", function()
    local game <close> = open "A."
    assert.equal("Hail, Ada.", game:draw("greeting", { state = { who = "Ada" } }))
    assert.equal("oak", game:draw("chest").lid)
    assert.equal("UnknownGenerator", select(2, game:draw "chets").code)
  end)

  it("is what drawn() reads, also after a load", function()
    local game <close> = open '{drawn("chest", "gold")}'
    local loot = game:draw "chest"
    assert.same({ loot.gold }, (talk(open('{drawn("chest", "gold")}', { save = game:save() }), "Test")))
  end)
end)

describe("a draw in Yarn", function()
  it("gives a field, and drawn() the others of the same result", function()
    local said = talk(open '{draw("chest", "gold")}\n{drawn("chest", "gold")}\n{drawn("chest", "gold") - 0}\n{drawn("chest", "lid")}', "Test")
    assert.same({ said[1], said[1], said[1], "oak" }, said)
  end)

  it("reaches into lists, which count from 1 and are empty past their end", function()
    local body = '<<call draw("hoard")>>\n'
    for _, path in ipairs { "chests.count", "chests.2.gold", "chests.3.gold", "numbers" } do
      body = body .. ('({drawn("hoard", "%s")})\n'):format(path)
    end
    local hoard = open(body):draw "hoard"
    local expected = { "(2)", "(" .. hoard.chests[2].gold .. ")", "()", "(" .. table.concat(hoard.numbers, ", ") .. ")" }
    assert.same(expected, (talk(open(body), "Test")))
  end)

  it("is not replaced by a channel's draw of the same table", function()
    local game <close> = open '{draw("chest", "gold")}\n{drawn("chest", "gold")}'
    local own, other = begin(game, "Test"), begin(game, "Test", "thief")
    assert(game:answer(own.ticket) and game:answer(other.ticket))
    local lines = take(game, "line")
    assert.not_equal(own.text, other.text)
    assert.same({ own.text, other.text }, { lines[1].text, lines[2].text })
  end)

  it("fails with the nearest field for one that the result lacks, and when nothing was drawn", function()
    assert.fault("field-unknown", { meant = "gold" }, begin(open '{draw("chest", "glod")}', "Test"))
    assert.fault("nothing-drawn", { name = "chest" }, begin(open '{drawn("chest", "gold")}', "Test"))
  end)
end)
