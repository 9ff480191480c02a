local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local scratch = require "spec.support.scratch"
require "talewick"
local testing = require "talewick.testing"

local function start(options)
  options = options or {}
  options.plugins = {}
  return testing.start(options)
end

local function yarn(body) return start { game = false, files = { ["a.yarn"] = "title: Start\n---\n" .. body .. "\n===\n" } } end

local function toasts(result)
  local texts = {}
  for _, event in ipairs(result.events) do
    if event.name == "toast" then texts[#texts + 1] = event.args.text end
  end
  return texts
end

-- A story of one action, which then says its outcome and {got}, to which `result` of the first outcome is bound.
local function graph(key, inputs, outcomes, result)
  local node = { kind = "command", commandRef = "c", outcomes = {} }
  local nodes, signature = { first = node }, { key = key, inputs = {}, outcomes = {} }
  for name, value in pairs(inputs) do
    local is_item = name == "Item"
    local given = is_item and { type = "reference", entityType = "item", value = value } or content.value(value)
    table.insert(signature.inputs, { id = name, name = name, defaultValue = given })
  end
  for index, name in ipairs(outcomes) do
    local binds = index == 1 and result or nil
    signature.outcomes[index] = { id = name, name = name, results = binds and { { id = "r", name = result, valueType = { kind = "integer" } } } }
    node.outcomes[name] = { continuation = content.to(name), resultBindings = binds and { r = "got" } }
    nodes[name] = content.say(name .. " {got}")
  end
  local story = content.story(nodes, { got = 0 }, { c = signature })
  story.content.items = { key = { name = "key" } }
  return start { game = false, files = { ["stories/s.json"] = require("dkjson").encode(story) } }
end

describe("give_item", function()
  local function give(options)
    options.items = { "key" }
    local result = start(options):run("give_item", { Item = "key" })
    return { result.outcome, table.concat(result.state.inventory, " ") }
  end

  it("gives an item that is not held, with no limit unless one is set", function()
    assert.same({ "Received", "a b c key" }, give { inventory = { "a", "b", "c" } })
    assert.same({ "Declined", "key" }, give { inventory = { "key" } })
  end)

  it("declines when the bag is full, by the flag or else the variable", function()
    assert.same({ "Declined", "a" }, give { inventory = { "a" }, flags = { bag_capacity = 1 } })
    assert.same({ "Declined", "" }, give { flags = { bag_capacity = 0 } })
    assert.same({ "Declined", "a" }, give { inventory = { "a" }, variables = { bag_capacity = 1 } })
    assert.same({ "Received", "a key" }, give { inventory = { "a" }, flags = { bag_capacity = 2 }, variables = { bag_capacity = 1 } })
  end)

  it("takes the capacity from Yarn, and has room again after take_item", function()
    local body = "<<declare $bag_capacity = 1>>\n<<give_item a>>\n<<give_item b>>\n{outcome()}\n<<take_item a>>\n<<give_item b>>\n{outcome()}"
    assert.same({ "Declined", "Received" }, yarn(body).opening.lines)
  end)
end)

describe("take_item", function()
  it("takes an item that is held, once", function()
    local test = start { inventory = { "key", "rope" } }
    local first, second = test:run("take_item", { Item = "key" }), test:run("take_item", { Item = "key" })
    assert.same({ "Taken", "Missing", { "rope" } }, { first.outcome, second.outcome, second.state.inventory })
  end)
end)

describe("open_shop", function()
  local STALL = [[
lists: { wares: [a] }
generators:
  stall: { fields: { stock: { generate: stall.ware, count: 1 } } }
  stall.ware: { fields: { name: eel, price: "7" } }
  empty: { templates: nothing }
]]

  it("offers the stock of the shipped table, and gives the price and name of the ware named", function()
    local test = start()
    local question = test:run("open_shop").question
    assert.same({ "open_shop", { "purchased", "cancelled" }, 5 }, { question.key, question.outcomes, #question.args.stock })
    local ware, result = question.args.stock[3], test:answer("purchased", { ware = 3 })
    assert.contains(ware.name, scratch.read "tables/en/shop.yaml")
    assert.same({ "purchased", { price = ware.price, name = ware.name } }, { result.outcome, result.results })
    assert.equal("integer", math.type(result.results.price))
  end)

  it("takes the first ware when none is named, and nothing when cancelled", function()
    local test = start()
    local first = test:run("open_shop").question.args.stock[1]
    assert.equal(first.name, test:answer("purchased").results.name)
    test:run "open_shop"
    local left = test:answer("cancelled", { ware = 2 })
    assert.same({ "cancelled", { price = 0, name = "" } }, { left.outcome, left.results })
  end)

  it("offers the same shop again after a bad answer", function()
    local test = start()
    local shop = test:run("open_shop").question.args
    for _, results in ipairs { { ware = 0 }, { ware = 6 }, { ware = 1.5 }, { ware = "x" }, { ware = false }, { ware = { 1 } }, { wear = 2 } } do
      local again = test:answer("purchased", results)
      assert.same({ { "That is not for sale here." }, shop }, { again.lines, again.question.args })
    end
    assert.equal("Refused", test:answer("stolen").error.code)
    assert.equal(shop.stock[5].name, test:answer("purchased", { ware = 5 }).results.name)
  end)

  it("sells only what the purse can pay for, from a table of the game's", function()
    local test = start { files = { ["tables/t.yaml"] = STALL } }
    test:run("open_shop", { purse = 6, generator = "stall" })
    assert.same({ "That costs more than is in the purse." }, test:answer("purchased").lines)
    test:answer "cancelled"
    test:run("open_shop", { purse = 7, generator = "stall" })
    assert.same({ name = "eel", price = 7 }, test:answer("purchased").results)
    causes.expect("empty must give a list called stock", test:run("open_shop", { generator = "empty" }).error)
  end)

  it("is the same shop after a save in the middle", function()
    local test = yarn '<<open_shop 9999>>\n{outcome()} {result("name")} {result("price")}'
    local shop, loaded = test.opening.question.args, test:save_and_load().question
    assert.same({ shop, true }, { loaded.args, loaded.resumed })
    assert.same({ ("purchased %s %d"):format(shop.stock[2].name, shop.stock[2].price) }, test:answer("purchased", { ware = 2 }).lines)
  end)

  it("speaks French", function()
    local test = start { lang = "fr" }
    local shop = test:run("open_shop", { purse = 0 }).question.args
    assert.same({ "Que voulez-vous acheter\u{A0}?", "Partir" }, { shop.text, shop.answers.cancelled.text })
    assert.contains(shop.stock[1].name, scratch.read "tables/fr/shop.yaml")
    assert.same({ "Il n'y a pas assez dans la bourse." }, test:answer("purchased").lines)
  end)

  it("binds its price in a graph story", function()
    local test = graph("open_shop", {}, { "purchased", "cancelled" }, "price")
    assert.same({ "purchased " .. test.opening.question.args.stock[1].price }, test:answer("purchased").lines)
  end)

  it("plays as its page shows", function()
    local sample = scratch.read("docs/shipped-plugins.md"):match "```yarn\n<<declare %$silver = %d+>>\n(<<open_shop.-)```"
    local test = yarn("<<declare $silver = 9999>>\n" .. sample)
    local ware, result = test.opening.question.args.stock[1], test:answer "purchased"
    assert.same({ { "You leave with " .. ware.name .. "." }, 9999 - ware.price }, { result.lines, result.state.variables.silver })
  end)
end)

describe("a host with a shop of its own", function()
  it("may answer open_shop with only what was paid", function()
    local test = start {}
    test:run "open_shop"
    assert.same({ price = 7, name = "rope" }, test:answer("purchased", { price = 7, name = "rope" }).results)
  end)
end)

describe("skill_check", function()
  it("passes when the dice and the bonus reach the difficulty", function()
    local test = start()
    local passed = test:run("skill_check", { difficulty = 5, dice = "3d1", bonus = 2 })
    assert.same({ "Passed", { total = 5, margin = 0 }, { "Success: 5 against 5" } }, { passed.outcome, passed.results, toasts(passed) })
    local failed = test:run("skill_check", { difficulty = 4, dice = "3d1", quiet = true })
    assert.same({ "Failed", { total = 3, margin = -1 }, {} }, { failed.outcome, failed.results, toasts(failed) })
  end)

  it("rolls a d20 by default, and speaks French", function()
    local test = start { lang = "fr" }
    assert(test.game:chance(20))
    assert.same({ "Échec\u{A0}: 20 contre 21" }, toasts(test:run("skill_check", { difficulty = 21 })))
  end)

  it("is called by Yarn and by a graph story", function()
    assert.same({ "Passed 1" }, yarn('<<skill_check 3 2d1 2>>\n{outcome()} {result("margin")}').opening.lines)
    assert.same({ "Passed 4" }, graph("skill_check", { difficulty = 3, dice = "4d1" }, { "Passed", "Failed" }, "total").opening.lines)
  end)
end)

describe("the quest journal", function()
  local KEY = { quest = "key", title = "The key", note = "Ask." }

  it("follows a quest from start to finish, across a save, and ignores what comes out of turn", function()
    local test, outcomes = start(), {}
    for index, name in ipairs { "advance", "finish", "start", "start", "advance", "finish", "advance", "finish", "start" } do
      outcomes[index] = test:run(name .. "_quest", { quest = "key" }).outcome:sub(1, 1)
      test:save_and_load()
    end
    assert.equal("IININNIII", table.concat(outcomes))
    assert.same({ { quest = "key", title = "key", status = "done", step = 1 } }, test:look().storage.quests.journal)
  end)

  it("tells other plugins", function()
    local listener = [[for _, news in ipairs { "started", "advanced", "finished", "failed" } do
      require("talewick").on("quest:" .. news, function(game, data) game:say(table.concat({ news, data.quest, data.step, data.note }, " ")) end)
    end]]
    local test = start { files = { ["plugins/ear.lua"] = listener } }
    assert.same({ "started key 0 Ask." }, test:run("start_quest", KEY).lines)
    assert.same({ "advanced key 1 Dig." }, test:run("advance_quest", { quest = "key", note = "Dig." }).lines)
    assert.same({ "finished key 1 Dig." }, test:run("finish_quest", { quest = "key" }).lines)
    test:run("start_quest", { quest = "cat" })
    assert.same({ "failed cat 0" }, test:run("finish_quest", { quest = "cat", failed = true }).lines)
  end)

  for language, texts in pairs {
    en = { "The journal is empty.", "New quest: The key", "The key (in progress): Ask.", "cat (failed)", "dog (in progress)" },
    fr = { "Le journal est vide.", "Nouvelle quête\u{A0}: The key", "The key (en cours)\u{A0}: Ask.", "cat (échec)", "dog (en cours)" },
  } do
    it("is shown in " .. language, function()
      local test = start { lang = language }
      local empty, notice = test:run("show_quests").lines[1], toasts(test:run("start_quest", KEY))[1]
      test:run("start_quest", { quest = "cat" })
      test:run("start_quest", { quest = "dog" })
      test:run("finish_quest", { quest = "cat", failed = true })
      assert.same(texts, { empty, notice, table.unpack(test:run("show_quests").lines) })
    end)
  end

  it("answers an adventure's condition, and refuses a status that there is not", function()
    local test = start()
    assert.is_true(test:holds("quest_is", { quest = "key", status = "unknown" }))
    test:run("start_quest", KEY)
    assert.is_true(test:holds("quest_is", { quest = "key", status = "active" }))
    assert.is_false(test:holds("quest_is", { quest = "key", status = "done" }))
    causes.expect("not finished", (select(2, test:holds("quest_is", { quest = "key", status = "finished" }))))
  end)

  it("is kept by Yarn and by a graph story", function()
    local ask = '\n{quest_status("key")} {quest_step("key")} {quest_is("key", "active")}\n'
    local body = ask .. '<<start_quest key "The key">>\n<<advance_quest key>>' .. ask .. "<<finish_quest key failed=true>>" .. ask
    assert.same({ "unknown 0 False", "active 1 True", "failed 1 False" }, yarn(body).opening.lines)
    assert.equal("The key", graph("start_quest", KEY, { "Noted", "Ignored" }).opening.storage.quests.journal[1].title)
  end)
end)

describe("a graph story's own action of a shipped name", function()
  for _, key in ipairs { "take_item", "open_shop", "skill_check", "start_quest", "advance_quest", "finish_quest", "show_quests" } do
    it("goes to the host: " .. key, function()
      local test = graph(key, { mine = 1 }, { "Mine" })
      assert.same({ kind = "action", ticket = 1, key = key, args = { mine = 1 }, outcomes = { "Mine" } }, test.opening.question)
      assert.same({ "Mine 0" }, test:answer("Mine").lines)
    end)
  end

  it("goes to the plugin only when its outcomes are the same", function()
    assert.same({ "Missing 0" }, graph("take_item", { Item = "key" }, { "Taken", "Missing" }).opening.lines)
    assert.same({ "Gone", "Kept" }, graph("take_item", { Item = "key" }, { "Gone", "Kept" }).opening.question.outcomes)
  end)
end)

describe("sparkle", function()
  it("presents its arguments, with a default time", function()
    local event = start():run("sparkle", { target = "chest" }).events[1]
    assert.same({ "sparkle", { target = "chest", ms = 1200 } }, { event.name, event.args })
  end)
end)

describe("the filters for numbers", function()
  local english, french = start(), start { lang = "fr" }

  local function each(test, filter, numbers)
    local texts = {}
    for index, number in ipairs(numbers) do
      texts[index] = assert(test:filter(filter, number))
    end
    return table.concat(texts, "; ")
  end

  it("give what their page shows", function()
    local rows = 0
    for template, in_english, in_french in scratch.read("docs/shipped-plugins.md"):gmatch "\n| `(%d+\\|[^`]*)` | (.-) | (.-) |" do
      template, rows = "{{ " .. template:gsub("\\", "") .. " }}", rows + 1
      assert.same({ in_english, in_french }, { english:render(template), (french:render(template)) })
    end
    assert.equal(7, rows)
  end)

  it("write ordinals and Roman numerals", function()
    assert.equal("0th; 1st; 2nd; 3rd; 4th; 11th; 12th; 13th; 22nd; 111th", each(english, "ordinal", { 0, 1, 2, 3, 4, 11, 12, 13, 22, 111 }))
    assert.equal("1er; 2e; 101e", each(french, "ordinal", { 1, 2, 101 }))
    assert.equal("I; IV; IX; XLVIII; CD; MMMCMXCIX", each(english, "roman", { 1, 4, 9, 48, 400, 3999 }))
  end)

  it("write English words", function()
    assert.equal("zero; minus thirteen; forty; one hundred; one thousand and one", each(english, "in_words", { 0, -13, 40, 100, 1001 }))
    assert.equal("two billion three hundred and five thousand one hundred", each(english, "in_words", { 2000305100 }))
  end)

  it("write French words, with their hyphens and plurals", function()
    assert.equal("zéro; trente et un; soixante-dix; soixante-dix-sept; quatre-vingts", each(french, "in_words", { 0, 31, 70, 77, 80 }))
    assert.equal("quatre-vingt-un; quatre-vingt-onze; cent un; deux cents; deux cent un", each(french, "in_words", { 81, 91, 101, 200, 201 }))
    assert.equal("mille; quatre-vingt mille; deux cent mille; un million", each(french, "in_words", { 1000, 80000, 200000, 1000000 }))
    assert.equal("deux cents millions; deux milliards un", each(french, "in_words", { 200000000, 2000000001 }))
    assert.equal("un million une", french:filter("in_words", 1000001, "f"))
  end)

  it("count coins", function()
    assert.equal("0 copper; 1 silver; 12 gold, 3 silver and 4 copper", each(english, "coins", { 0, 10, 1234 }))
    assert.equal("0 pièce d'or", french:filter("coins", 0, "gold"))
  end)

  it("follow the generator's locale, and an entry's gender", function()
    local yaml = "lists: { n: [{ text: '1', gender: f }] }\ngenerators: { g: { locale: fr, templates: \"{{ pick('n')|ordinal }}\" } }"
    assert.same({ "1re" }, require("spec.support.memory").tables(yaml):draw("g").results)
  end)

  it("refuse what they cannot write", function()
    causes.fail('from 1 to 3999, not "0"', english:filter("roman", 0))
    causes.fail('not "1.5"', english:filter("in_words", 1.5))
    causes.fail('not "many"', english:filter("ordinal", "many"))
    causes.fail('not "-1"', english:filter("coins", -1))
    causes.fail("a metal is", english:filter("coins", 1, "tin"))
    causes.fail("a gender is", french:filter("ordinal", 1, "feminine"))
  end)
end)
