local content = require "spec.support.content"
local stage = require "spec.support.stage"

describe("a refused input has its reason and arguments", function()
  local game
  before_each(function()
    game = stage.start { take = "{ gain: key }", push = "{ used: rope }", pull = "{ choice: [{ text: Tug, do: [] }] }", close = "{ end: true }" }
  end)

  it("for a name that is not at hand", function()
    assert.refused("name-unknown", { kind = "verb", name = "opne", meant = "open" }, game:act("opne", "door"))
    assert.refused("thing-absent", { name = "dor", meant = "door" }, game:act("open", "dor"))
    assert.refused("thing-absent", { name = "gate" }, game:default_verb "gate")
    assert.refused("item-not-at-hand", { name = "key" }, game:act("use", "key", "door"))
    assert.refused("name-unknown", { kind = "place", name = "moon" }, game:travel "moon")
    assert.refused("name-unknown", { kind = "script", name = "clock" }, game:step "clock")
  end)

  it("for things that do not go together", function()
    stage.act(game, "take")
    assert.refused("verb-takes-one", {}, game:act("open", "rope", "door"))
    assert.refused("item-not-held", { shown = "oak door" }, game:act("use", "door", "rope"))
    assert.refused("item-not-held", { shown = "oak door" }, game:default_verb("cat", "door"))
    assert.refused("things-same", {}, game:act("use", "rope", "rope"))
    assert.refused("gift-to-item", {}, game:act("give", "rope", "key"))
    stage.act(game, "push")
    assert.refused("item-spent", { shown = "long rope" }, game:act("use", "rope", "door"))
    assert.refused("item-spent", { shown = "long rope" }, game:act("use", "key", "rope"))
  end)

  it("for a wrong answer, or a wrong moment", function()
    assert.refused("no-error-open", {}, game:retry())
    assert.refused("nothing-to-skip", {}, game:skip())
    local _, choice = stage.act(game, "pull")
    assert.refused("game-busy", {}, game:act("open", "door"))
    assert.refused("answer-not-option", { most = 1, found = "2" }, game:answer(choice.ticket, 2))
    assert.refused("ticket-unknown", { ticket = 99 }, game:answer(99))
    content.answer(game, choice, 1)
    assert.refused("ticket-closed", { ticket = choice.ticket }, game:answer(choice.ticket, 1))
    stage.act(game, "close")
    assert.refused("game-over", {}, game:act("open", "door"))
  end)
end)
