-- Lists that are dealt without replacement: in draws, in games, and in proofs.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local TABLES = [[
lists:
  cards: { deck: true, entries: [A, B, { text: C, weight: 2, tags: { suit: red } }, { text: D, tags: { suit: red } }] }
  bag: { deck: { refill: true }, entries: [x, y, z] }
  plain: [p]
generators:
  hand: { templates: "{{ pick('cards', 2)|join }}" }
  red: { templates: "{{ pick('cards', where: {suit: 'red'}, not: 'D') }}" }
  computed: { templates: "{{ generate('by' ~ 'name') }}" }
  byname: { templates: "{{ pick('car' ~ 'ds') }}" }
  gather: { templates: "{{ remaining('cards') }}{{ reshuffle('cards') }}{{ remaining('cards') }}" }
  distinct: { templates: "{{ generate('byname', 9)|length }} {{ remaining('cards') }}" }
]]

local function sorted(list)
  table.sort(list)
  return table.concat(list)
end

describe("a deck in a draw", function()
  local engine = assert(memory.tables(TABLES))

  it("deals every card once, in any order, and then says that it is empty", function()
    local orders, count = {}, 0
    for seed = 1, 600 do
      local results = engine:draw("cards", { seed = seed, count = 5 }).results
      local order = table.concat(results)
      count, orders[order] = count + (orders[order] and 0 or 1), true
      assert.equal("ABCCD", sorted(results))
    end
    assert.equal(60, count)
    local _, err = engine:draw("cards", { count = 6 })
    assert.same({ "ExhaustedList", "deck-empty", 2 }, { err.code, err.reason, err.line })
  end)

  it("is shared by hands, narrowed picks and computed names", function()
    local hands = engine:draw("hand", { count = 4 }).results
    assert.same({ 2, 2, 1, 0 }, { #hands[1], #hands[2], #hands[3], #hands[4] })
    assert.same({ "C", "C" }, engine:draw("red", { count = 2 }).results)
    assert.equal("deck-empty", select(2, engine:draw("red", { count = 3 })).reason)
    assert.equal("ABCCD", sorted(engine:draw("computed", { count = 5 }).results))
  end)

  it("gives the same cards in one draw, in slices, through JSON and one by one", function()
    for _, name in ipairs { "cards", "computed", "bag" } do
      local whole, drawn, iterated = engine:draw(name, { seed = 3, count = 5 }).results, nil, {}
      for index = 1, 5 do
        drawn = assert(engine:draw(name, drawn and { resume = json.decode(json.encode(drawn)) } or { seed = 3 }))
        assert.same({ whole[index], whole[index] }, { drawn.results[1], engine:draw(name, { seed = 3, start = index - 1 }).results[1] })
      end
      for card in engine:each(name, { seed = 3, count = 5 }) do
        table.insert(iterated, card)
      end
      assert.same(whole, iterated)
    end
  end)

  it("is reshuffled on request", function()
    local drawn = engine:draw("cards", { count = 4 })
    assert.equal("ABCCD", sorted(engine:draw("cards", { resume = drawn, count = 5, reshuffle = true }).results))
    local gathered = engine:draw("gather", { resume = drawn })
    assert.same({ { "15" } }, { gathered.results, gathered.decks })
  end)

  it("refills when it says so, on any number of threads", function()
    local function written(jobs)
      local parts = {}
      local file = { write = function(_, bytes) return table.insert(parts, bytes) or true end }
      assert(engine:write("bag", { seed = 1, count = 900000, jobs = jobs }, file))
      return table.concat(parts)
    end
    local all = written(4)
    assert.is_true(all == written(1))
    for one, two, three in all:sub(-600):gmatch "(.)\n(.)\n(.)\n" do
      assert.equal("xyz", sorted { one, two, three })
    end
  end)

  it("gets back the cards of a repeat that is thrown away", function()
    assert.equal("4 1", engine:draw("distinct").results[1])
    local drawn = engine:draw("cards", { count = 4, unique = true })
    assert.same({ "ABCD", { "C" } }, { sorted(drawn.results), engine:draw("cards", { resume = drawn }).results })
  end)

  it("lets a unique draw leave out the cards of a whole chain, also one that has been reshuffled", function()
    for seed = 1, 20 do
      local first = engine:draw("cards", { seed = seed })
      local second = engine:draw("cards", { resume = first })
      local rest = engine:draw("cards", { resume = second, unique = true, count = first.results[1] == second.results[1] and 3 or 2 })
      assert.equal("ABCD", (sorted { first.results[1], second.results[1], table.unpack(rest.results) }:gsub("CC", "C")))
      assert.is_nil(sorted(rest.results):find(first.results[1]))
      local again = engine:draw("cards", { resume = engine:draw("cards", { seed = seed, count = 5 }), reshuffle = true })
      rest = engine:draw("cards", { resume = again, unique = true, count = 3 })
      assert.equal("ABCD", sorted { again.results[1], table.unpack(rest.results) })
    end
  end)

  it("follows its cards through an edit", function()
    local function left_after(entries)
      local dealt = { { text = "A", place = 0, copies = 1 }, { text = "C", place = 2, copies = 1 } }
      local earlier = { seed = "s", next_start = 2, decks = { cards = { size = 3, dealt = dealt } } }
      local edited <close> = assert(memory.tables(([[
lists: { cards: { deck: true, entries: %s } }
generators: { rest: { fields: { all: "{{ pick('cards', 9)|join }}" } } }]]):format(entries)))
      local letters = {}
      edited:draw("rest", { resume = earlier }).results[1].all:gsub(".", function(letter) table.insert(letters, letter) end)
      return sorted(letters)
    end
    assert.equal("B", left_after "[A, B, C]")
    assert.equal("BN", left_after "[N, C, B, A]")
    assert.equal("B", left_after "[B, C]")
    assert.equal("b", left_after "[a, b, c]")
    assert.equal("BC", left_after "[A, B, { text: C, weight: 2 }]")
  end)

  it("refuses a damaged record, a list that is no deck, and a Markov deck", function()
    for _, decks in ipairs { "x", { cards = 1 }, { cards = { size = 4, dealt = { { text = "A", place = -1, copies = 1 } } } } } do
      assert.equal("resume-invalid", select(2, engine:draw("cards", { resume = { seed = "s", next_start = 1, decks = decks } })).reason)
    end
    local _, err = memory.tables(TABLES .. "  wrong: { templates: \"{{ reshuffle('plain') }}\" }")
    assert.same({ "deck-expected", 12 }, { err.reason, err.line })
    assert.equal("fields-wrong", select(2, memory.tables "{ list: a, deck: true, markov: true, entries: [abc] }").reason)
  end)
end)

describe("a deck in a game", function()
  local function project(commands, more)
    local files = { ["game.json"] = json.encode(content.door(commands)), ["tables/t.yaml"] = TABLES }
    for path, text in pairs(more or {}) do
      files[path] = text
    end
    return scratch.folder(files)
  end

  it("is dealt across draws and saves, until the host reshuffles it", function()
    local engine <close> = assert(tw.new())
    local path, cards = project {}, {}
    local game = assert(engine:play(path, { seed = 5 }))
    for index = 1, 5 do
      cards[index] = assert(game:draw(index % 2 == 0 and "computed" or "cards"))
      game = assert(engine:play(path, { save = game:save() }))
    end
    assert.equal("ABCCD", sorted(cards))
    assert.equal("deck-empty", select(2, game:draw "cards").reason)
    assert(game:reshuffle "cards")
    assert.equal("55", game:draw "gather")
    assert.equal("deck-expected", select(2, game:reshuffle "plain").reason)
  end)

  it("gets its card back with an undo, and keeps it out in another language", function()
    local engine <close> = assert(tw.new())
    local french = "{ list: bag, deck: true, entries: [un, deux, trois] }"
    local path = project({ { draw = "bag", into = "card" } }, { ["tables/fr/t.yaml"] = french })
    local game = assert(engine:play(path, { seed = 5 }))
    local function deal()
      content.run(game)
      content.act(game, "open", "door")
      return game:get "card"
    end
    local first, second = deal(), deal()
    assert(game:undo())
    assert.equal(second, deal())
    local third = ("xyz"):gsub(first, ""):gsub(second, "")
    assert(game:set_language "fr")
    assert.equal(({ x = "un", y = "deux", z = "trois" })[third], deal())
  end)

  it("is reshuffled by a plugin, which also sees the faces of its dice", function()
    local plugin = [[require("talewick").command("gather", { writes = { flags = { "sum" } }, run = function(game)
      game:reshuffle "cards"
      local roll = game:dice "2d6"
      game:set("sum", roll.total - roll.faces[1] - roll.faces[2])
    end })]]
    local engine <close> = assert(tw.new())
    local game = assert(engine:play(project({ { custom = "gather" } }, { ["plugins/mod.lua"] = plugin })))
    assert(game:draw "hand")
    content.run(game)
    content.act(game, "open", "door")
    assert.same({ 0, "55" }, { game:get "sum", (game:draw "gather") })
  end)

  it("counts by its size, so that an endless loop of deals is soon stopped", function()
    local story = "title: Start\n---\n<<set $card = draw(\"big\")>>\n<<set $turns += 1>>\n<<jump Start>>\n===\n"
    local engine <close> = assert(tw.new())
    local deck = "{ list: big, deck: { refill: true }, entries: [" .. ("a, "):rep(50000) .. "b] }"
    local path = scratch.folder { ["a.yarn"] = story, ["tables/t.yaml"] = deck }
    local game = assert(engine:play(path))
    local event = game:next()
    while event.kind ~= "error" do
      event = game:next()
    end
    assert.equal("LimitExceeded", event.code)
  end)

  it("cannot be dealt from inside a text, which is said when the game loads", function()
    local engine <close> = assert(tw.new())
    local _, err = engine:play(project { "It is {draw:hand}." })
    assert.equal("deck-in-wording", err.reason)
    assert.matches("game.json$", err.file)
  end)

  it("is proved in full when only some results deal from it", function()
    local game = content.door { { ["end"] = true } }
    game.start.intro = { { draw = "maybe", into = "one" } }
    local tables = TABLES .. [[  maybe: { templates: ["{{ pick('bag') }}", none] }]]
    local engine <close> = assert(tw.new())
    for _, yaml in ipairs { tables, (tables:gsub('%[(".-"), none%]', "[none, %1]")) } do
      assert.equal("solved", engine:prove(scratch.folder { ["game.json"] = json.encode(game), ["tables/t.yaml"] = yaml }).status)
    end
  end)

  it("is followed by a proof", function()
    local function verdict(list)
      local twice = { all = { { flag = "one", eq = "x" }, { flag = "two", eq = "x" } } }
      local game = content.game { on = { { id = "r", verb = "open", a = "door", ["if"] = { ["not"] = twice }, ["do"] = { { ["end"] = true } } } } }
      game.start.intro = { { draw = "unread", into = "one" }, { draw = "cards", into = "two" } }
      local unread = "generators: { unread: { fields: { a: \"{{ stack('s')|last ?: pick('cards') }}\", b: \"{{ push('s', 1) }}\" } } }"
      local engine <close> = assert(tw.new())
      local tables = "lists: { cards: " .. list .. " }\n" .. unread
      return assert(engine:prove(scratch.folder { ["game.json"] = json.encode(game), ["tables/t.yaml"] = tables })).status
    end
    assert.equal("solved", verdict "{ deck: true, entries: [x, y, z] }")
    assert.equal("softlocks", verdict "{ deck: true, entries: [{ text: x, weight: 2 }, y, z] }")
  end)
end)
