-- Walk areas, links and depth. walk_paths_spec.lua tries the paths themselves on random ground.
local content = require "spec.support.content"
local json = require "dkjson"
local proofs = require "spec.prove.support"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local at, tick = stage.at, stage.tick

-- The way from the entry to the door goes over the table, in legs of 150, 60 and 150.
local ROOM = [=[
walk: { area: [[0, 200], [640, 200], [640, 400], [0, 400]], holes: [[[220, 210], [280, 210], [280, 400], [220, 400]]] }
entries: { default: [100, 300] }
hotspots: { door: { approach: [400, 300] } }
actors: { cat: { x: 100, y: 300 } }
]=]
local ROUND = { { 100, 300 }, { 220, 210 }, { 280, 210 }, { 400, 300 } }

-- The door is in a loft, up a ladder of 150.
local LOFT = [=[
scale: [[200, 0.5], [400, 1]]
walkZones:
  floor: { area: [[0, 300], [640, 300], [640, 400], [0, 400]] }
  loft: { area: [[0, 100], [640, 100], [640, 150], [0, 150]], scale: [[0, 0.25]] }
walkLinks:
  ladder: { from: { zone: floor, at: [250, 300] }, to: { zone: loft, at: [250, 150] }, mode: ladder }
entries: { default: [100, 300] }
hotspots: { door: { approach: [100, 150] } }
actors: { cat: { x: 100, y: 300 } }
]=]
local GATE = "stage: { links: { ladder: { if: lowered, locked: It is too high. } } }"
local ROUTE = "scripts: [{ id: r, route: { who: cat, from: cell, steps: [{ id: go, walk: %s, do: [{ set: there }] }] } }]"

local function start(layout, parts)
  parts = parts or {}
  parts["layout/cell.yaml"] = layout
  return stage.start(parts)
end

-- Starts a plain walk, and gives its event.
local function set_off(game, x, y)
  assert(game:walk(x, y))
  return stage.first("walk", stage.drain(game))
end

-- Plays a plain walk out, and gives its points and the lines that follow.
local function stroll(game, x, y)
  assert(game:walk(x, y))
  local lines, _, events = content.run(game)
  return stage.first("walk", events).args.points, lines
end

local function gait(position) return { position.x, position.y, position.facing, position.heading, position.link } end

describe("a walk area", function()
  it("takes an action, a command and a plain walk round a hole", function()
    local walk = stage.begin(start(ROOM), "open")[1].args
    assert.same({ ROUND, ROUND[1], ROUND[4], 2400 }, { walk.points, walk.from, walk.to, walk.ms })
    assert.same(ROUND, stage.args("walk", stage.events(start(ROOM, { open = "{ walk: [400, 300], who: cat }" }), "open"))[2].points)
    assert.same(ROUND, (stroll(start(ROOM), 400, 300)))
  end)

  it("has the view and game:position follow each leg", function()
    local game = start(ROOM)
    set_off(game, 400, 300)
    assert.same({ 160, 255, "right", "right" }, gait(game:position("hero", 500)))
    assert(game:tick(1200))
    assert.same({ 250, 210, "right", "right" }, gait(stage.seen(game, "actors", "ann")))
    assert.same({ 400, 300, "right" }, gait(game:position("hero", 2400)))
  end)

  it("turns the walker at each leg, and leaves them facing as they were when stopped", function()
    local area = "[[0, 0], [400, 0], [400, 400], [0, 400], [0, 240], [120, 240], [120, 90], [0, 90]]"
    local game = start("entries: { default: [0, 0] }\nwalk: { area: " .. area .. " }")
    assert.equal("right", set_off(game, 0, 330).args.facing)
    assert.same({ 120, 165, "right", "front" }, gait(game:position("hero", 1500)))
    assert.same({ 60, 285, "left", "left" }, gait(game:position("hero", 2500)))
    assert(game:tick(1500))
    assert.equal("right", set_off(game, 120, 100).args.facing)
    assert.equal("back", game:position("hero").heading)
  end)

  it("ends a plain walk at the nearest point of the ground", function()
    assert.same({ { 100, 300 }, { 150, 200 } }, (stroll(start(ROOM), 150, 20)))
    assert.same({ { 100, 300 }, { 220, 300 } }, (stroll(start(ROOM), 240, 300)))
  end)

  it("lets a walk begin and end off the ground, for an entry, an approach or a command", function()
    local game = start(ROOM:gsub("%[100, 300%]", "[100, 50]"):gsub("%[400, 300%]", "[700, 300]"), { open = "{ walk: [720, 380] }" })
    local walks = stage.args("walk", stage.events(game, "open"))
    assert.same({ { 100, 50 }, { 100, 200 }, { 280, 210 }, { 640, 300 }, { 700, 300 } }, walks[1].points)
    assert.same({ { 700, 300 }, { 720, 380 } }, walks[2].points)
  end)

  it("has no gap between holes that touch, and no wall between zones that do", function()
    local holes = "[[[200, 0], [300, 0], [300, 300], [200, 300]], [[200, 300], [200, 400], [300, 400], [300, 300]]]"
    local walled = start(("walk: { area: [[0, 0], [640, 0], [640, 400], [0, 400]], holes: %s }"):format(holes))
    assert.same({ { 320, 360 }, { 300, 300 } }, (stroll(walled, 100, 300)))
    local joined = start "walkZones: { a: { area: [[0, 0], [300, 0], [300, 400], [0, 400]] }, b: { area: [[300, 0], [640, 400], [300, 400]] } }"
    assert.same({ { 320, 360 }, { 100, 300 } }, (stroll(joined, 100, 300)))
  end)

  it("takes a route along the same path, at the same pace", function()
    local game, _, _, events = start(ROOM, { game = ROUTE:format "[400, 300]" })
    assert.same(ROUND, stage.first("walk", events).args.points)
    tick(game, 1225)
    local cat = game:position "cat"
    assert.near(253.75, cat.x, 1e-6)
    assert.same({ 210, "right", "right" }, { cat.y, cat.facing, cat.heading })
    tick(game, 1125)
    assert.is_nil(game:get "there")
    tick(game, 100)
    assert.same({ { 400, 300 }, true }, { at(game, "cat"), (game:get "there") })
  end)
end)

describe("a link", function()
  it("is crossed either way, and named while it is", function()
    local game = start(LOFT)
    local walk = set_off(game, 100, 150)
    assert.same({ { 100, 300 }, { 250, 300 }, { 250, 150 }, { 100, 150 } }, walk.args.points)
    assert.same({ 3000, { { leg = 2, id = "ladder", mode = "ladder" } } }, { walk.args.ms, walk.args.links })
    assert.same({ 250, 225, "right", "back", "ladder" }, gait(game:position("hero", 1500)))
    assert.same({ 175, 150, "left", "left" }, gait(game:position("hero", 2500)))
    assert(game:answer(walk.ticket))
    stage.drain(game)
    assert.same({ { 100, 150 }, { 250, 150 }, { 250, 300 }, { 300, 350 } }, (stroll(game, 300, 350)))
  end)

  it("turns the walker the way that it says", function()
    local game = start((LOFT:gsub("mode: ladder", "facing: left")))
    set_off(game, 400, 150)
    assert.same({ 250, 225, "left", "back", "walk" }, gait(game:position("hero", 1500)))
  end)

  it("is the only way between its zones, even where they overlap", function()
    local game = start((LOFT:gsub("%[640, 150%]", "[640, 350]"):gsub("%[640, 100%], ", "[640, 100], [640, 110], ")))
    assert.same({ { 100, 300 }, { 250, 300 }, { 250, 150 }, { 600, 200 } }, (stroll(game, 600, 200)))
  end)

  it("lets someone who stops on it get off at either end, even once it has closed", function()
    for y, points in pairs { [120] = { { 250, 225 }, { 250, 150 }, { 250, 120 } }, [350] = { { 250, 225 }, { 250, 300 }, { 250, 350 } } } do
      local game = start(LOFT, { cell = GATE })
      assert(game:set("lowered", true))
      set_off(game, 100, 150)
      assert(game:tick(1500) and game:set("lowered", false))
      assert.same({ points, {} }, { stroll(game, 250, y) })
    end
  end)

  it("stops a plain walk when it is closed, and the player says why", function()
    local game = start(LOFT, { cell = GATE, ["locales/fr.json"] = '{ "room:cell/stage.links.ladder.locked": "Trop haut." }' })
    assert.same({ { { 100, 300 }, { 250, 300 } }, { "It is too high." } }, { stroll(game, 100, 120) })
    assert(game:set_language "fr")
    assert.same({ { { 250, 300 }, { 250, 300 } }, { "Trop haut." } }, { stroll(game, 100, 120) })
    assert.same({ { { 250, 300 }, { 100, 300 } }, {} }, { stroll(game, 100, 20) })
    assert(game:set("lowered", true))
    assert.same({ 100, 120 }, stroll(game, 100, 120)[4])
  end)

  it("keeps its line through a save, and withdraws it for the next input", function()
    local game = start(LOFT, { cell = GATE })
    set_off(game, 100, 120)
    assert(game:load(game:save()))
    assert(game:answer(stage.first("walk", stage.drain(game)).ticket))
    local line = stage.first("line", stage.drain(game))
    assert(game:load(game:save()))
    assert.equal("It is too high.", stage.first("line", stage.drain(game)).text)
    assert(game:walk(0, 350))
    assert.equal(line.ticket, stage.first("withdrawn", stage.drain(game)).closes)
  end)

  it("is passed over for an open one, however far", function()
    local stairs = "walkLinks:\n  stairs: { from: { zone: floor, at: [600, 300] }, to: { zone: loft, at: [600, 150] } }"
    local game = start(LOFT:gsub("walkLinks:", stairs), { cell = GATE })
    assert.same({ { { 100, 300 }, { 600, 300 }, { 600, 150 }, { 100, 120 } }, {} }, { stroll(game, 100, 120) })
  end)

  it("stops the walk of an action or a route, but neither of those", function()
    local game = start(LOFT, { cell = GATE, open = "Opened.", game = ROUTE:format "[100, 120]" })
    assert.same({ { "Opened." }, { 250, 300 } }, { stage.said(game, "open"), at(game, "hero") })
    assert.same({}, stage.only("walk", stage.events(game, "open")))
    tick(game, 1100)
    assert.same({ { 250, 300 }, true }, { at(game, "cat"), (game:get "there") })
  end)

  it("is closed, with a warning, when a plugin's condition for it fails", function()
    local files = stage.files { cell = "stage: { links: { ladder: { if: { custom: sturdy } } } }", open = "Opened.", ["layout/cell.yaml"] = LOFT }
    local game = assert(content.open(files, 'tw.condition("sturdy", function() error "rotten" end)'))
    content.run(game)
    local lines, _, events = stage.act(game, "open")
    assert.same({ { "Opened." }, { 250, 300 } }, { lines, at(game, "hero") })
    assert.matches("rotten", stage.first("warning", events).message)
  end)

  it("leaves a proof as it is", function()
    local function report(layout)
      local files = stage.files { cell = GATE, open = "{ end: true }", pull = "{ set: lowered }", ["layout/cell.yaml"] = layout }
      local proof = proofs.prove(scratch.folder(files))
      return { proof.status, proof.states, proof.witness.script, stage.each("kind", proof.unreached), stage.each("id", proof.unreached) }
    end
    local plain = report "entries: { default: [100, 300] }\nhotspots: { door: { approach: [100, 150] } }"
    assert.same({ "solved", plain }, { plain[1], report(LOFT) })
  end)

  it("carries a route up, stride by stride", function()
    local game = start(LOFT, { game = ROUTE:format "[100, 150]" })
    tick(game, 1500)
    assert.same({ 250, 225, "right", "back", "ladder" }, gait(game:position "cat"))
    tick(game, 1550)
    assert.same({ 100, 150, "left" }, gait(game:position "cat"))
  end)

  it("is no way out of a zone that has none, though a command still arrives", function()
    local game = start(LOFT:gsub("walkLinks:\n[^\n]*", ""), { open = "" })
    assert.same({ { 100, 300 }, { 300, 300 } }, (stroll(game, 300, 120)))
    assert.same({ { 300, 300 }, { 100, 300 }, { 100, 150 } }, stage.args("walk", stage.events(game, "open"))[1].points)
  end)
end)

describe("the scale of a character", function()
  local function scale_at(layout, y) return start(("%s\nentries: { default: [9, %d] }"):format(layout, y)):position("hero").scale end

  it("is 1, or goes from mark to mark in any order and stays beyond the last", function()
    local marks = "scale: [[400, 2], [200, 0.5], [300, 1]]"
    assert.same({ 1, 0.5, 0.75, 1.5, 2 }, { scale_at("", 9), scale_at(marks, 9), scale_at(marks, 250), scale_at(marks, 350), scale_at(marks, 500) })
  end)

  it("is the zone's own, and changes evenly over a link", function()
    local game = start(LOFT)
    set_off(game, 100, 150)
    local function after(milliseconds) return game:position("hero", milliseconds).scale end
    assert.same({ 0.75, 0.5, 0.25, 0.75 }, { after(0), after(1500), after(3000), stage.seen(game, "actors", "cat").scale })
  end)
end)

describe("a motion that is resumed", function()
  for name, resume in pairs {
    load = function(game) assert(game:load(game:save())) end,
    reload = function(game) assert(game:reload()) end,
    undo = function(game) assert(game:mark() and game:tick(300) and game:undo()) end,
  } do
    it("is what is left of a walk, after " .. name, function()
      local game = start(LOFT)
      set_off(game, 100, 150)
      assert(game:tick(1500))
      resume(game)
      local walk = stage.first("walk", stage.drain(game))
      assert.same({ true, 1500, { 250, 225 }, { 100, 150 } }, { walk.resumed, walk.args.ms, walk.args.from, walk.args.to })
      assert.same({ { { 250, 225 }, { 250, 150 }, { 100, 150 } }, 1 }, { walk.args.points, walk.args.links[1].leg })
      assert.same({ { 250, 225 }, { 175, 150 } }, { at(game, "hero"), at(game, "hero", 1000) })
      assert(game:tick(1000))
      resume(game)
      walk = stage.first("walk", stage.drain(game))
      assert.same({ 500, { { 175, 150 }, { 100, 150 } }, "left" }, { walk.args.ms, walk.args.points, walk.args.facing, walk.args.links })
      assert(game:answer(walk.ticket))
      stage.drain(game)
      set_off(game, 250, 150)
      assert.same({ 175, 150 }, at(game, "hero", 500))
    end)
  end

  for name, command in pairs {
    launch = "launch: { target: cat, to: [0, 0], ms: 1000 }",
    spring = "spring: { target: cat, axis: x, ms: 1000 }",
    path = "path: { target: cat, points: [[0, 0], [90, 9], [9, 90]], ms: 1000 }",
    follow = "follow: { target: cat, leader: ann, ms: 1000 }",
    camera = "camera: { pan: 9, ms: 1000 }",
    anim = "anim: [cat, purr], ms: 1000",
    hide = "hide: cat, fade: 1000",
  } do
    it("has the time that is left of " .. name, function()
      local game = stage.start { open = "{ " .. command .. " }" }
      stage.begin(game, "open")
      local later = at(game, "cat", 700)
      assert(game:tick(400) and game:load(game:save()))
      local args = stage.first(name, stage.drain(game)).args
      assert.same({ 600, 400, later }, { args.ms, args.elapsed, at(game, "cat", 300) })
    end)
  end

  it("goes straight if its save has no points, and survives any that it has", function()
    local game = start(ROOM)
    set_off(game, 400, 300)
    assert(game:tick(1200))
    local save = game:save()
    assert(game:load((save:gsub('"points"', '"notes"'))))
    assert.same({ { 250, 300 }, { 400, 300 } }, stage.first("walk", stage.drain(game)).args.points)
    for _, damage in ipairs { '[1,"a",[]]', "7", '[[1,1],[1,1]],"links":[{"leg":9},{"leg":1,"mode":[],"facing":3},4]' } do
      assert(game:load((save:gsub('"points":%b[]', '"points":' .. damage))))
      assert.equal(1200, stage.first("walk", stage.drain(game)).args.ms)
      assert.is_string(stage.seen(game, "actors", "ann").facing)
    end
  end)
end)

describe("a fault in where one may walk", function()
  local SQUARE = "[[0, 0], [400, 0], [400, 400], [0, 400]]"
  local LINKED = "walkZones: { a: { area: " .. SQUARE .. " } }\nwalkLinks: { up: { from: { zone: a, at: [1, 1] }, to: %s } }"

  for _, case in ipairs {
    { "\nwalk: { area: [[0, 0], [9, 9]] }", "a polygon needs at least three points" },
    { "\nwalk: { area: [[0, 0], [9, 9], [1]] }", "a point is [x, y]" },
    { "\nwalk: mask.png", '"walk" must be a map, not ' },
    { "\nwalk: { aera: " .. SQUARE .. " }", '"area" is missing, but there is "aera"' },
    { "\nwalk: { area: [[0, 0], [5, 5], [9, 9]] }", "this area leaves no room to walk" },
    { "\nwalk: { area: " .. SQUARE .. ", holes: [[1, 2], [3, 4], [5, 9]] }", "a polygon needs at least three points" },
    { "\nscale: [[1, big]]", "must be a number" },
    { "\nwalk: { area: " .. SQUARE .. " }\nwalkZones: { a: { area: " .. SQUARE .. " } }", '"walk" is not used' },
    { LINKED:format "{ zone: attic, at: [1, 1] }", 'unknown zone "attic"' },
    { LINKED:format "{ zone: a, at: [500, 1] }", 'this end of link "up" is outside zone "a"' },
    { LINKED:format "{ zone: a }", '"at" is missing' },
  } do
    it("is a warning at its line: " .. case[2], function()
      local game, _, _, events = start(case[1])
      local warning = table.remove(stage.only("warning", events))
      assert.same({ "layout-fault", "p/layout/cell.yaml", 2 }, { warning.code, warning.file, warning.line })
      assert.matches(case[2], warning.message, 1, true)
      assert.same({ { 320, 360 }, { 20, 30 } }, (stroll(game, 20, 30)))
    end)
  end

  it("is a warning in a room's links too", function()
    for gate, message in pairs { ["lader: { if: a }"] = 'no link "lader"', ["ladder: { if: { has: sword } }"] = 'unknown item "sword"' } do
      local events = select(4, start(LOFT, { cell = "stage: { links: { " .. gate .. " } }" }))
      assert.matches(message, stage.first("warning", events).message, 1, true)
    end
  end)

  it("is an error past 1,000 points, crossings included", function()
    local function open(count, turn)
      local area = {}
      for index = 1, count do
        area[index] = { 320 + 200 * math.cos(index * turn), 200 + 200 * math.sin(index * turn) }
      end
      return stage.open { ["layout/cell.json"] = json.encode { walk = { area = area } } }
    end
    assert(open(1000, 0.006))
    for _, err in ipairs { select(2, open(1001, 0.006)), (select(2, open(100, 3))) } do
      assert.same({ "LimitExceeded", "walk-too-detailed", "p/layout/cell.json" }, { err.code, err.reason, err.file })
    end
  end)
end)
