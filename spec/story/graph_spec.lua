local content = require "spec.support.content"
local refused = require "spec.story.refused"
local tw = require "talewick"

local answer, call, option, say, set = content.answer, content.call, content.option, content.say, content.set
local start, story, texts_of = content.start, content.story, content.texts_of

describe("examples/harbour", function()
  it("explains, sells the key, refunds a second one, and leads to the warehouse", function()
    local game = assert(assert(tw.new()):play "examples/harbour")
    local lines, choice = content.run(game)
    assert.equal(3, #lines)
    assert.contains("five gold", lines[3])
    choice = select(2, answer(game, choice, 1))
    assert.same({ { "warehouse_key" }, { gold = 7 } }, { game:state().inventory, game:state().variables })
    assert.equal("spare", choice.options[2].id)
    lines, choice = answer(game, choice, 2)
    assert.same({ "One to a customer, I said. Take your five back: you have 7 again." }, lines)
    lines = answer(game, choice, 1)
    assert.contains("warehouse door", lines[1])
    assert.same(
      { { "warehouse_key" }, { gold = 7 }, true },
      { game:state().inventory, game:state().variables, game:state().done }
    )
  end)

  it("changes language in the middle of a choice, keeping its ticket", function()
    local game = assert(assert(tw.new()):play "examples/harbour")
    local _, english = content.run(game)
    assert(game:set_language "fr-CA")
    local french = game:next()
    assert.same({ english.ticket, true }, { french.ticket, french.resumed })
    assert.equal("Acheter une clé. (5 de vos 12 pièces d'or)", french.options[1].text)
  end)
end)

describe("a story", function()
  it("returns from nested calls to their continuations; a jump keeps the stack", function()
    local _, lines, _, events = start(story {
      first = call("outer", "last"),
      outer = call("inner", "back"),
      inner = { kind = "jump", target = { entryRef = "far" } },
      far = say("far", "done"),
      back = say("back", "done"),
      done = { kind = "return" },
      last = say "last",
    })
    assert.same({ { "far", "back", "last" }, { kind = "end" } }, { lines, events[#events] })
  end)

  it("ends whole at an end inside a call", function()
    local game, lines = start(story { first = call("inner", "never"), inner = { kind = "end" }, never = say "never" })
    assert.same({ {}, true }, { lines, game:state().done })
  end)

  for reason, case in pairs {
    ["return-without-call"] = { { kind = "return" }, {} },
    ["calls-too-deep"] = { call "first", { most = 32 } },
    ["choice-empty"] = { { kind = "choice", options = {} }, {} },
    ["loop-endless"] = { set("n", 0, "first"), {} },
    ["division-by-zero"] = { set("n", { "//", 1, "$n" }), {} },
    ["variable-type-wrong"] = { set("n", { "flag", "x", call = true }), { name = "n", expected = "an integer", found = "false" } },
  } do
    it("stays on the node with an error: " .. reason, function()
      local game, _, failure = start(story({ first = case[1] }, { n = 0 }))
      assert.same({ "error", "p/stories/story.json", "number" }, { failure.kind, failure.file, type(failure.line) })
      assert.fault(reason, case[2], failure)
      assert(game:cancel())
      assert.same({ kind = "end" }, game:next())
    end)
  end

  it("offers options that hold and once options that are unspent, then falls back", function()
    local options = {
      option("a", "spend", { once = true }),
      option("b", "first", { once = true, condition = content.expression { ">", "$n", 0 }, text = "b{n}" }),
    }
    local game, _, choice = start(story({
      first = { kind = "choice", options = options, fallback = content.to "none" },
      spend = set("n", 5, "first"),
      none = say "none",
    }, { n = 0 }))
    assert.same({ "a" }, texts_of(choice))
    refused("Refused", "answer-not-option", { most = 1, found = "2" }, game:answer(choice.ticket, 2))
    refused("Refused", "answer-not-option", { found = "nothing" }, game:answer(choice.ticket))
    _, choice = answer(game, choice, 1)
    assert.same({ "b5" }, texts_of(choice))
    assert.same({ "none" }, (answer(game, choice, 1)))
    refused("StaleTicket", "ticket-closed", {}, game:answer(choice.ticket, 1))
    refused("StaleTicket", "ticket-unknown", { ticket = 99 }, game:answer(99))
  end)

  for _, case in ipairs {
    { { "-", 10, 3, 2 }, 5 },
    { { "-", 4 }, -4 },
    { { "*", 2, 3 }, 6 },
    { { "//", -7, 2 }, -4 },
    { { "%", -7, 3 }, 2 },
    { { "/", 7, 2 }, 3.5 },
    { { "+", "a", "b" }, "ab" },
    { { "==", 1, { "/", 2, 2 } }, true },
    { { "!=", "a", "a" }, false },
    { { "<", 1, 1.5 }, true },
    { { "<=", 2, 1 }, false },
    { { "or", false, { "not", false } }, true },
    { { "and", false, { "==", { "//", 1, 0 }, 1 } }, false },
  } do
    it("works out " .. require("dkjson").encode(case[1]), function()
      local blank = { boolean = not case[2], string = "", number = math.type(case[2]) == "float" and 0.5 or 0 }
      local game = start(story({ first = set("v", case[1]) }, { v = blank[type(case[2])] }))
      assert.equal(case[2], game:state().variables.v)
    end)
  end

  it("prints values by type and language, with plural forms, and falls back on its own language", function()
    local written = story(
      { first = say("{n} {x} {b}", "second"), second = say "untranslated {x}" },
      { n = 0, x = 0.55, b = true }
    )
    local function words(text)
      return { { kind = "text", text = text } }
    end
    local messages = written.content.texts.first.messages
    table.insert(
      messages.en.segments,
      { kind = "plural", placeholderRef = "n", forms = { one = words " one", other = words " other" } }
    )
    messages.fr = messages.en
    assert.same({ "0 0.55 yes other", "untranslated 0.55" }, (select(2, start(written))))
    assert.same({ "0 0,55 oui one", "untranslated 0.55" }, (select(2, start(written, nil, { lang = "fr" }))))
  end)

  it("reads collections written as arrays, and prints a reference by its name", function()
    local thing = { kind = "literal", value = { type = "reference", entityType = "item", value = "i1" } }
    local _, _, _, events = start {
      start = { flowRef = "f", entryRef = "e" },
      execution = {
        entries = { { id = "e", nodeRef = "n" } },
        nodes = {
          {
            id = "n",
            kind = "dialogue",
            speakerRef = "p",
            text = { textRef = "t", bindings = { h = thing } },
            continuation = content.to(),
          },
        },
      },
      content = {
        characters = { { id = "p", name = "Ann" } },
        items = { { id = "i1", key = "lamp", name = "Storm lamp" } },
        texts = {
          {
            id = "t",
            placeholders = { { id = "h", valueType = { kind = "reference", entityType = "item" } } },
            messages = { en = { segments = { { kind = "placeholder", placeholderRef = "h" } } } },
          },
        },
      },
    }
    assert.same(
      { kind = "line", text = "Storm lamp", speaker = "p", name = "Ann", id = "n", node = "n", ms = 2200, ticket = 1 },
      events[1]
    )
  end)

  for _, case in ipairs {
    { "UnknownName", "name-unknown", { kind = "node", name = "frist", meant = "first" }, say("x", "frist") },
    { "UnknownName", "name-unknown", { kind = "entry", name = "nowhere" }, call "nowhere" },
    { "UnknownName", "name-unknown", { kind = "variable", name = "m" }, set("m", 1) },
    { "UnknownName", "name-unknown", { kind = "function", name = "rol", meant = "roll" }, set("n", { "rol", "1d6", call = true }) },
    { "UnknownName", "name-unknown", { kind = "item", name = "lamp" }, set("n", { "has", "lamp", call = true }) },
    { "InvalidDefinition", "word-unknown", { kind = "node kind", word = "dialog", meant = "dialogue" }, { kind = "dialog" } },
    { "InvalidDefinition", "key-missing", { key = "continuation" }, { kind = "set", assignments = {} } },
    { "InvalidDefinition", "arity-mismatch", { name = "<", expected = 2, found = 3 }, set("n", { "<", 1, 2, 3 }) },
    { "TypeMismatch", "type-mismatch", { found = "a string", expected = "an integer" }, set("n", "five") },
    { "TypeMismatch", "type-mismatch", { found = "a number", expected = "an integer" }, set("n", { "/", 4, 2 }) },
    { "TypeMismatch", "type-mismatch", { found = "a boolean", expected = "a number" }, set("n", { "+", 1, true }) },
    { "GenerationFailed", "token-unexpected", { formula = "2x6" }, set("n", { "roll", "2x6", call = true }) },
  } do
    it(("is refused at load: %s, %s"):format(case[2], case[3].name or case[3].found or case[3].key or case[3].word or case[3].formula), function()
      local err = refused(case[1], case[2], case[3], content.open(story({ first = case[4] }, { n = 0 })))
      assert.matches("^p/stories/story.json:%d+:%d+: ", tostring(err))
      assert.same({ 1, "string" }, { #err.problems, type(err.fix) })
    end)
  end

  it("may be unfinished wherever nothing reads it", function()
    local written = story { first = say "Hello." }
    written.execution.nodes.first.text.bindings = { stale = { kind = "removed" } }
    written.content.texts.draft = { messages = 5 }
    written.content.commandDefinitions = { draft = { outcomes = "to do" } }
    written.content.places = 5
    assert.same({ "Hello." }, (select(2, start(written))))
  end)
end)
