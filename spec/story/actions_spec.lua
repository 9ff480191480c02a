local content = require "spec.support.content"
local refused = require "spec.story.refused"

local answer, say, start, to = content.answer, content.say, content.start, content.to

local integer = { kind = "integer" }

local function shop()
  local nodes = {
    first = say("before", "ask"),
    ask = {
      kind = "command",
      commandRef = "c",
      arguments = { i1 = content.expression "$gold" },
      outcomes = {
        o1 = { continuation = to "bought", resultBindings = { r1 = "gold" } },
        o2 = { continuation = to "left" },
      },
    },
    bought = say "bought, {gold} left",
    left = say "left",
  }
  local signature = {
    key = "open_shop",
    inputs = {
      { id = "i1", name = "Purse", valueType = integer },
      { id = "i2", name = "Kind", defaultValue = content.value "rope" },
    },
    outcomes = {
      { id = "o1", name = "purchased", results = { { id = "r1", name = "change", valueType = integer } } },
      { id = "o2", name = "cancelled" },
    },
  }
  return content.story(nodes, { gold = 10 }, { c = signature })
end

local function handler(body)
  return 'tw.action("open_shop", { writes = { flags = { "*" } }, run = function(game, args)\n' .. body .. " end })"
end

describe("a game action", function()
  it("goes to the host when no plugin handles it, with defaults filled in, and binds its results", function()
    local game, _, action = start(shop())
    assert.same({
      kind = "action",
      ticket = 2,
      key = "open_shop",
      args = { Purse = 10, Kind = "rope" },
      outcomes = { "purchased", "cancelled" },
    }, action)
    assert.is_nil(game:next())
    refused("Refused", "answer-not-outcome", {}, game:answer(action.ticket))
    assert.same({ "bought, 4 left" }, (answer(game, action, "purchased", { change = 4 })))
    refused("StaleTicket", "ticket-closed", { ticket = action.ticket }, game:answer(action.ticket, "cancelled"))
  end)

  it("does not fire while the line before it is on show, and fires once after", function()
    local game =
      assert(content.open(shop(), handler 'game:set("calls", (game:get "calls" or 0) + 1) return "cancelled"'))
    local line = game:next()
    assert.is_nil(game:next())
    assert.same({}, game:state().flags)
    assert.same({ "left" }, (answer(game, line)))
    assert.same({ calls = 1 }, game:state().flags)
  end)

  it("says what its handler queued before the story goes on", function()
    local _, lines = start(shop(), handler 'game:say("Paid.") return "purchased", { change = args.Purse - 3 }')
    assert.same({ "before", "Paid.", "bought, 7 left" }, lines)
  end)

  for words, given in pairs {
    ['"stolen" is not an outcome'] = { "stolen" },
    ['result "change" must be an integer, not "4"'] = { "purchased", { change = "4" } },
    ['result "change" must be an integer, not nothing'] = { "purchased" },
  } do
    it("is never given an author's outcome for a host's mistake: " .. words, function()
      local game, _, action = start(shop())
      local _, failure = answer(game, action, table.unpack(given))
      assert.fault("answer-invalid", { name = "open_shop" }, failure)
      assert.contains(words, failure.args.cause)
      assert(game:retry())
      local _, again = content.run(game)
      assert.same({ "action", failure.ticket + 1, { gold = 10 } }, { again.kind, again.ticket, game:state().variables })
    end)
  end

  for words, body in pairs { ["no stock"] = 'error "no stock"', ['"stolen" is not an outcome'] = 'return "stolen"' } do
    it("undoes a handler that fails, and offers retry and cancel: " .. words, function()
      local game, _, failure = start(shop(), handler('game:set("x", 1) game:say("never") ' .. body))
      assert.fault("handler-failed", { kind = "action", name = "open_shop" }, failure)
      assert.contains(words, failure.args.cause)
      assert.same({ "mod", "p/plugins/mod.lua", {} }, { failure.plugin, failure.file, game:state().flags })
      assert(game:retry())
      assert.equal(failure.message, game:next().message)
      assert(game:cancel())
      assert.same({ kind = "end" }, game:next())
      refused("Refused", "no-error-open", {}, game:retry())
    end)
  end

  for reason, case in pairs {
    ["argument-unknown"] = { 'Purse = "integer", Kinds = "string"', { name = "Kind", meant = "Kinds" } },
    ["argument-wrong"] = { 'Purse = "string", Kind = "string"', { name = "Purse", expected = "a string", found = "an integer" } },
    ["argument-missing"] = { 'Purse = "integer", Kind = "string", Shop = "string"', { name = "Shop" } },
  } do
    it("is refused at load if its inputs do not suit its handler: " .. reason, function()
      local plugin = 'tw.action("open_shop", { args = { ' .. case[1] .. " }, run = function() end })"
      assert.equal("open_shop", refused("TypeMismatch", reason, case[2], content.open(shop(), plugin)).args.action)
    end)
  end

  it("goes to the host when the shipped plugin is left out", function()
    local engine = assert(require("talewick").new { without = { "give_item" } })
    local game = assert(engine:play "examples/harbour")
    local _, action = answer(game, select(2, content.run(game)), 1)
    assert.same({ "give_item", { Item = "warehouse_key" } }, { action.key, action.args })
    answer(game, action, "Declined")
    assert.same({ {}, { gold = 12 } }, { game:state().inventory, game:state().variables })
  end)
end)
