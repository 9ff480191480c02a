-- Games with several characters to control.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, said, seen, start, targets = stage.act, stage.said, stage.seen, stage.start, stage.targets

local TOGETHER = "players: { ids: [ann, bob] }\n"
local APART = "players: { ids: [ann, bob], start: { bob: { room: yard, inventory: [key] } } }\n"
local SHARED = "players: { ids: [ann, bob], sharedInventory: true }\n"

local function switch(game, player)
  assert(game:switch(player))
  return content.run(game)
end

local function bag(game) return { game:state().inventory, game:state().used } end

describe("each player", function()
  it("starts in the start's room with nothing, unless told otherwise", function()
    for players, expected in pairs { [TOGETHER] = { "cell", {} }, [APART] = { "yard", { "key" } } } do
      local game = start { game = players }
      switch(game, "bob")
      assert.same(expected, { game:view().room, game:state().inventory })
    end
  end)

  it("is listed in the view with their room", function()
    local view = start({ game = APART }):view()
    assert.same({ { id = "ann", name = "Ann", room = "cell" }, { id = "bob", name = "Bob", room = "yard" } }, view.players)
  end)

  it("has their own bag and used marks", function()
    local game = start { game = TOGETHER, open = "{ used: rope }", push = "{ gain: rope }" }
    act(game, "open")
    switch(game, "bob")
    assert.is_false(game:holds { has = "rope" })
    act(game, "push")
    assert.same({ { "rope" }, {} }, bag(game))
    switch(game, "ann")
    assert.same({ { "rope" }, { "rope" } }, bag(game))
  end)

  it("keeps the one bag when it is shared", function()
    local game = start { game = SHARED, open = "{ used: rope }, { transfer: [rope, bob] }, { switchPlayer: bob }, { gain: key }" }
    act(game, "open")
    assert.same({ { "rope", "key" }, { "rope" } }, bag(game))
    switch(game, "ann")
    assert.same({ { "rope", "key" }, { "rope" } }, bag(game))
  end)

  it("stands where they were left", function()
    local game = start { game = TOGETHER, open = "{ place: [hero, [100, 300]] }", push = "{ place: [hero, [500, 310]] }" }
    act(game, "open")
    switch(game, "bob")
    act(game, "push")
    assert.same({ { 100, 300 }, { 500, 310 } }, { stage.at(game, "ann"), stage.at(game, "hero") })
    switch(game, "ann")
    assert.same({ { 100, 300 }, { 500, 310 } }, { stage.at(game, "hero"), stage.at(game, "bob") })
  end)
end)

describe("transfer", function()
  it("moves an item with its used mark, at any distance", function()
    local game = start { game = APART, open = "{ used: rope }, { transfer: [rope, bob] }" }
    act(game, "open")
    assert.same({ {}, {} }, bag(game))
    switch(game, "bob")
    assert.same({ { "key", "rope" }, { "rope" } }, bag(game))
  end)

  it("does nothing with an item that is not held, or to oneself", function()
    local game = start { game = APART, open = "{ gain: key }, { transfer: [coin, bob] }, { transfer: [rope, ann] }" }
    act(game, "open")
    assert.same({ "rope", "key" }, game:state().inventory)
    switch(game, "bob")
    assert.same({ "key" }, game:state().inventory)
  end)

  it("never puts an item in a bag twice", function()
    local game = start { game = APART, open = "{ gain: key }, { transfer: [key, bob] }, { switchPlayer: bob }" }
    act(game, "open")
    assert.same({ "key" }, game:state().inventory)
  end)

  it("brings a fresh item fresh to one who had used it and lost it", function()
    local open = "{ switchPlayer: bob }, { used: rope }, { switchPlayer: ann }, { transfer: [rope, bob] }, { switchPlayer: bob }"
    local game = start { game = TOGETHER, open = open }
    act(game, "open")
    assert.same({ { "rope" }, {} }, bag(game))
  end)
end)

describe("a player who is not controlled", function()
  it("is a target in their own room, and can be looked at", function()
    local game = start { game = TOGETHER, cell = "look: { bob: Tall, ann: Short }", open = "{ goto: yard }" }
    assert.same({ { "door", "cat", "bob" }, { "Tall" } }, { targets(game), said(game, "look", "bob") })
    switch(game, "bob")
    assert.same({ { "door", "cat", "ann" }, { "Short" } }, { targets(game), said(game, "look", "ann") })
    act(game, "open")
    assert.same({ "gate" }, targets(game))
  end)

  it("gives way to an actor of theirs, which is there wherever they are", function()
    for _, players in ipairs { TOGETHER, APART } do
      assert.same({ "door", "robert" }, targets(start { game = players, cell = "actors: { robert: { char: bob } }" }))
    end
  end)

  it("has not visited the room where they start", function()
    local game = start { game = APART }
    assert.is_false(game:holds { visited = "yard" })
    switch(game, "bob")
    switch(game, "ann")
    assert.is_true(game:holds { visited = "yard" })
  end)
end)

describe("switching", function()
  it("enters the other's room with its music and without its onEnter", function()
    local game = start { game = APART, yard = "onEnter: [Air]\nmusic: birds" }
    local lines, _, events = switch(game, "bob")
    assert.same({ {}, { kind = "room", room = "yard", name = "The yard", player = "bob" } }, { lines, events[1] })
    assert.same({ "birds", true, false }, { game:view().music, game:holds { player = "bob" }, game:holds { player = "ann" } })
  end)

  it("to the one controlled does nothing", function()
    assert.same({ "On" }, stage.outline(stage.events(start { game = APART, open = "{ switchPlayer: ann }, On" }, "open")))
  end)

  it("is refused for a character who is no player, and while busy", function()
    local game = start { game = APART, open = "Wait" }
    assert.refused("name-unknown", { kind = "player", name = "cat" }, game:switch "cat")
    stage.begin(game, "open")
    assert.refused("game-busy", {}, game:switch "bob")
  end)

  it("changes who hero is in the middle of a list, but not the list's room", function()
    local open = "'I am {hero}', { switchPlayer: bob }, 'I am {hero}', { say: [hero, Me] }, { say: [ann, Her] }, { emit: e }"
    local game = start { game = APART, open = open, cell = "events: [{ on: e, do: [Cell] }]", yard = "events: [{ on: e, do: [Yard] }]" }
    local lines, _, events = act(game, "open")
    assert.same({ "I am Ann", "I am Bob", "Me", "Her", "Cell" }, lines)
    assert.same({ "ann", "bob", "bob", "ann", "bob" }, stage.each("speaker", stage.only("line", events)))
  end)

  it("takes the id literally when a character is called hero", function()
    local game = start {
      game = "hero: hero\ncharacters: { hero: { name: Hal }, bob: { name: Bob }, cat: {} }\nplayers: { ids: [hero, bob] }",
      open = "{ gain: key }, { say: [hero, Me] }, { transfer: [key, hero] }, { if: { player: hero }, then: [Wrong] }, { switchPlayer: hero }",
    }
    switch(game, "bob")
    assert.same({ "Bob" }, stage.each("name", stage.only("line", stage.events(game, "open"))))
    assert.same({ "hero", { "rope", "key" } }, { game:view().player, game:state().inventory })
  end)
end)

describe("a character's variants", function()
  local CAST = [[
    characters:
      ann: { name: Ann, variants: [{ if: queen, name: Queen Ann }, { if: wet, name: Wet Ann }] }
      cat: { name: Cat, variants: [{ if: queen }, { if: wet, name: Wet cat }] }
  ]]

  it("give the name of the first that holds, wherever the name is shown", function()
    local game = start { game = CAST, open = "{ set: wet }, '{hero}'", push = "{ set: queen }, '{hero}'" }
    local line = stage.first("line", stage.events(game, "open"))
    assert.same({ "Wet Ann", "Wet Ann", "Wet cat" }, { line.text, line.name, seen(game, "targets", "cat").name })
    assert.same({ { "Queen Ann" }, "Cat" }, { said(game, "push"), seen(game, "targets", "cat").name })
  end)

  it("are told to the host only while one holds", function()
    local game = start { game = CAST, open = "{ set: wet }" }
    assert.is_nil(seen(game, "actors", "cat").variant)
    act(game, "open")
    assert.is_not_nil(seen(game, "actors", "cat").variant)
  end)
end)
