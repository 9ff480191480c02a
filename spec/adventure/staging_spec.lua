-- Layouts, walks, poses, animations and the camera.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, args, at, begin, first = stage.act, stage.args, stage.at, stage.begin, stage.first
local seen, tick = stage.seen, stage.tick

local function start(layout, parts, options)
  parts = parts or {}
  parts["layout/cell.yaml"] = "{ entries: { default: [320, 360], side: [10, 350] }, " .. layout .. " }"
  return stage.start(parts, options)
end

local CAT = "actors: { cat: { x: 100, y: 350 } }"

describe("the player walks up to", function()
  local THINGS = "hotspots: { door: {} }\nprops: { box: { name: box, states: { shut: a, open: b } } }"
  for _, case in ipairs {
    { "a hotspot's approach, however far", "door", "hotspots: { door: { rect: [0, 0, 9, 9], approach: [600, 390] } }", { 600, 390 } },
    { "below a rectangle", "door", "hotspots: { door: { rect: [100, 200, 40, 100] } }", { 120, 312 } },
    { "below a polygon", "door", "hotspots: { door: { poly: [[100, 100], [110, 300], [200, 120]] } }", { 150, 312 } },
    { "the floor, and no lower", "door", "hotspots: { door: { rect: [100, 300, 40, 99] } }", { 120, 395 } },
    { "the layout's own floor", "box", "floor: 305, props: { box: { x: 50, y: 300 } }", { 50, 305 } },
    { "a prop's approach at 150", "box", "props: { box: { x: 50, y: 200, approach: [140, 320] } }", { 140, 320 } },
    { "below a prop whose approach is further", "box", "props: { box: { x: 50, y: 200, approach: [141, 320] } }", { 50, 212 } },
    { "a prop as its state places it", "box", "props: { box: { x: 50, y: 200, states: { shut: { x: 500 } } } }", { 500, 212 } },
    { "an actor's approach", "cat", "actors: { cat: { x: 100, y: 350, approach: [90, 380] } }", { 90, 380 } },
    { "the right of an actor on the left", "cat", "actors: { cat: { x: 320, y: 350 } }", { 364, 350 } },
    { "the left of an actor on the right", "cat", "actors: { cat: { x: 321, y: 350, approach: [10, 10] } }", { 277, 350 } },
  } do
    it(case[1], function()
      local game = start(case[3], { cell = THINGS })
      assert.same({ case[4], case[4] }, { first("walk", stage.events(game, "look", case[2])).args.to, at(game, "hero") })
    end)
  end

  it("an actor where it now stands, at the game's gap", function()
    local game = start("actors: { cat: { x: 100, y: 350, approach: [90, 380] } }", { game = "actorGap: 20", open = "{ place: [cat, [500, 300]] }" })
    act(game, "open")
    act(game, "look", "cat")
    assert.same({ 480, 300 }, at(game, "hero"))
  end)

  it("the second of two things, and never an item of the bag", function()
    local game = start("hotspots: { door: { approach: [9, 9] }, rope: { approach: [1, 1] } }", { cell = "hotspots: { door: {}, rope: {} }" })
    assert.same({}, args("walk", stage.events(game, "look", "rope")))
    assert.same({ 9, 9 }, first("walk", stage.events(game, "use", "rope", "door")).args.to)
  end)

  it("a character, and both turn to face each other", function()
    local game = start("actors: { cat: { x: 400, y: 350, approach: [500, 350] } }", { cell = "actors: { cat: { char: cat, facing: left } }" })
    act(game, "look", "cat")
    assert.same({ "left", "right" }, { seen(game, "actors", "ann").facing, seen(game, "actors", "cat").facing })
  end)
end)

describe("a walk", function()
  local DOOR = "hotspots: { door: { approach: [20, 360] } }"

  it("goes straight at 150 units a second, and the action waits for it", function()
    local game = start(DOOR, { open = "Opened" })
    local events = begin(game, "open")
    local walk = { who = "ann", room = "cell", target = "door", from = { 320, 360 }, to = { 20, 360 }, facing = "left", ms = 2000 }
    walk.points = { walk.from, walk.to }
    assert.same({ 1, walk }, { #events, events[1].args })
    assert(game:tick(500))
    assert.same({ {}, { 245, 360 }, true }, { stage.drain(game), at(game, "hero"), game:position("hero").moving })
    assert.same({ { "Opened" }, { 20, 360 } }, { content.answer(game, events[1]), at(game, "hero") })
  end)

  it("that is interrupted cancels its action, and the next starts from there", function()
    local game = start(DOOR, { open = "{ set: opened }" })
    local walk = begin(game, "open")[1]
    tick(game, 1000)
    assert(game:walk(170, 60))
    local _, _, events = content.run(game)
    assert.same({ walk.ticket, { 170, 360 }, 2000 }, { events[1].closes, first("walk", events).args.from, first("walk", events).args.ms })
    assert.same({ {}, false, { 170, 60 } }, { game:state().flags, game:view().busy, at(game, "hero") })
  end)

  it("of the player's own gives way to an action", function()
    local game = start(DOOR, { open = "Opened" })
    assert(game:walk(620, 360))
    local walk = stage.drain(game)[1]
    tick(game, 1000)
    assert.is_false(game:view().busy)
    local lines, _, events = act(game, "open")
    assert.same({ { "Opened" }, walk.ticket, { 470, 360 } }, { lines, events[1].closes, first("walk", events).args.from })
  end)

  it("of the player's own does not follow them into another room", function()
    local game = start(CAT, { game = "scripts: [{ id: s, do: [{ wait: 100 }, { goto: yard, at: [5, 5] }] }]" })
    assert(game:walk(620, 360))
    local walk = stage.drain(game)[1]
    tick(game, 100)
    game:answer(walk.ticket)
    content.run(game)
    assert.same({ "yard", { 5, 5 } }, { game:view().room, at(game, "hero") })
  end)

  it("in a list cannot be interrupted", function()
    local game = start(CAT, { open = "{ walk: [20, 360] }" })
    begin(game, "open")
    assert.refused("game-busy", {}, game:walk(1, 1))
  end)

  it("moves an actor for good", function()
    local game = start(CAT, { open = "{ walk: [190, 230], who: cat }, { goto: yard }, { goto: cell }" })
    assert.same({ 1000, { 190, 230 } }, { first("walk", stage.events(game, "open")).args.ms, at(game, "cat") })
  end)

  it("by someone who is not there gives a warning, and the list goes on", function()
    local game = start(CAT, { open = "{ walk: [1, 1], who: bob }, On" })
    assert.same({ "warning", "On" }, stage.outline(stage.events(game, "open")))
  end)

  it("does not wait in a room that is not on show", function()
    local game = start(CAT, { open = "{ goto: yard }, { walk: [9, 9], who: cat }, On" })
    assert.same({ "On" }, stage.each("text", stage.only("line", begin(game, "open"))))
  end)
end)

describe("entering a room", function()
  it("puts the player at the entry or the point, else where they last stood", function()
    for arrival, expected in pairs { [", at: side"] = { 10, 350 }, [", at: [7, 8]"] = { 7, 8 }, [""] = { 50, 60 } } do
      local game = start(CAT, { open = "{ walk: [50, 60] }, { goto: yard }, { goto: cell" .. arrival .. " }" })
      act(game, "open")
      assert.same(expected, at(game, "hero"))
    end
  end)

  it("does not draw the player where the room says so", function()
    assert.same({ "cat" }, stage.each("id", start(CAT, { cell = "hero: false" }):view().actors))
  end)
end)

describe("a character", function()
  it("is placed, and then turned", function()
    local game = start(CAT, { open = "{ face: left, place: [cat, [400, 300]] }" })
    assert.same({ "place", "face" }, stage.outline(stage.events(game, "open")))
    assert.same({ { 400, 300 }, "left" }, { at(game, "cat"), seen(game, "actors", "cat").facing })
  end)

  it("faces left only when the thing's centre is to the left", function()
    local game = start(CAT .. ", hotspots: { wall: { rect: [300, 0, 40, 9] } }", {
      cell = "hotspots: { door: {}, wall: {} }",
      open = "{ face: cat }, { face: wall }, { face: left, who: cat }, { face: hero, who: cat }",
    })
    assert.same({ "left", "right", "left", "right" }, stage.each("facing", args("face", stage.events(game, "open"))))
  end)

  it("keeps a pose, and comes back to it after an anim", function()
    local game = start(CAT, { open = "{ pose: [cat, sleep] }, { anim: [cat, yawn] }" })
    local anim = first("anim", begin(game, "open"))
    assert.same({ { who = "cat", room = "cell", pose = "yawn", ms = 800 }, "yawn" }, { anim.args, seen(game, "actors", "cat").pose })
    content.answer(game, anim)
    assert.equal("sleep", seen(game, "actors", "cat").pose)
  end)

  it("runs every frame's list of an anim in order, at its own rate, even past the end", function()
    local game = start(CAT, {
      game = "characters: { ann: {}, cat: { fps: 10 } }",
      open = "{ anim: [cat, yawn], ms: 300, at: { 10: [Ten], 2: [Two], 0: [Zero] } }, After",
    })
    assert.same({ { "Zero" }, {}, { "Two" } }, { stage.said(game, "open"), tick(game, 199), (tick(game, 1)) })
    assert.same({ {}, { "Ten", "After" } }, { tick(game, 799), (tick(game, 1)) })
  end)
end)

describe("a prop's animation", function()
  local LAMP = [[
    props:
      lamp:
        img: still
        anims:
          swing: { frames: [a, b, c], at: { 1: [{ set: hit }] } }
          glow: { frames: [p, q], fps: 10, loop: true, at: { 1: [{ sfx: buzz }] } }
  ]]

  local function image(game, milliseconds)
    tick(game, milliseconds)
    return seen(game, "props", "lamp").img
  end

  it("shows each frame in turn and runs its list, while the caller waits", function()
    local game = stage.start { cell = LAMP, open = "{ play: [lamp, swing] }, After" }
    act(game, "open")
    assert.same({ "a", false, "b", true }, { image(game, 124), game:holds "hit", image(game, 1), game:holds "hit" })
    assert.same({ "c", { "After" }, "still" }, { image(game, 249), tick(game, 1), image(game, 0) })
  end)

  it("that loops lets the list go on, and plays its sounds until it is stopped", function()
    local game = stage.start { cell = LAMP, open = "{ play: [lamp, glow] }, After", close = "{ stopAnim: lamp }" }
    assert.same({ { "After" }, false }, { stage.said(game, "open"), game:view().busy })
    assert.same({ "p", "q", "p" }, { image(game, 99), image(game, 1), image(game, 100) })
    assert.same({ "sfx", "sfx" }, stage.outline(select(3, tick(game, 400))))
    act(game, "close")
    assert.same({ {}, "still" }, { select(3, tick(game, 400)), image(game, 0) })
  end)

  it("that loops is not doubled by a second play, nor heard from another room", function()
    local game = stage.start { cell = LAMP, open = "{ play: [lamp, glow] }, { play: [lamp, glow] }", push = "{ goto: yard }" }
    act(game, "open")
    assert.same({ "sfx" }, stage.outline(select(3, tick(game, 200))))
    act(game, "push")
    assert.same({}, stage.outline(select(3, tick(game, 1000))))
  end)
end)

describe("the camera", function()
  local WIDE = "width: 1600, actors: { cat: { x: 900, y: 350 } }"

  for command, x in pairs { ["{ pan: 300 }"] = 300, ["{ pan: -5 }"] = 0, ["{ pan: 5000 }"] = 960, ["{ to: cat }"] = 580 } do
    it("ends at " .. x .. " after " .. command, function()
      local game = start(WIDE, { open = "{ camera: " .. command .. " }" })
      local pan = first("camera", stage.events(game, "open"))
      assert.same({ x, 600, { x = x, follow = false } }, { pan.args.x, pan.args.ms, game:view().camera })
    end)
  end

  it("stays at 0 in a room narrower than the screen", function()
    local game = start("width: 400", { open = "{ camera: { pan: 100 } }" })
    act(game, "open")
    assert.equal(0, game:view().camera.x)
  end)

  it("follows the player again when told to, in another room, or at a given entry", function()
    for command, follow in pairs {
      ["{ camera: follow }"] = true,
      ["{ camera: reset }"] = true,
      ["{ goto: yard }"] = true,
      ["{ goto: cell, at: side }"] = true,
      ["{ goto: cell }"] = false,
    } do
      local game = start(WIDE, { open = "{ camera: { pan: 300 } }, " .. command })
      act(game, "open")
      assert.equal(follow, game:view().camera.follow, command)
    end
  end)

  it("is not moved by a list that began in another room", function()
    local game = start(WIDE, { open = "{ goto: yard }, { camera: { pan: 900 } }" })
    act(game, "open")
    assert.equal(0, game:view().camera.x)
  end)
end)
