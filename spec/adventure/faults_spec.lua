-- Mistakes in a definition: each is reported with its file, its line and its cause.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

-- The number of the first line of a file that holds these words.
local function line_of(file, words) return select(2, file:sub(1, (assert(file:find(words, 1, true)))):gsub("\n", "")) + 1 end

-- `where` is "game", "cell", "do" for one command, or the name of a file. The fault is on the first line of `yaml`.
local function files_with(where, yaml, more)
  local parts = more or {}
  if where == "do" then
    parts.cell = "props: { lamp: { states: { lit: a }, anims: { swing: { frames: [a] } } } }\nonEnter:\n  - " .. yaml
  else
    parts[where] = yaml .. "\n" .. (parts[where] or "")
  end
  local files, name = stage.files(parts), where:find "%." and where or "game.yaml"
  return files, "p/" .. name, line_of(files[name], yaml)
end

local function refused(where, yaml, words, more)
  it(yaml, function()
    local files, file, line = files_with(where, yaml, more)
    local game, err = content.open(files)
    assert.is_nil(game, "it loads")
    assert.contains(words, err.message)
    assert.same({ file, line, 1 }, { err.file, err.line, #err.problems }, tostring(err))
  end)
end

local function warned(where, yaml, words, more)
  it(yaml, function()
    local files, file, line = files_with(where, yaml, more)
    local warning = stage.first("warning", select(4, content.start(files)))
    assert.contains(words, warning.message)
    assert.same({ file, line }, { warning.file, warning.line })
  end)
end

describe("a command is refused:", function()
  for _, case in ipairs {
    { "{ goto: yrad }", '"yard"' },
    { "{ say: [bobb, Hi] }", '"bob"' },
    { "{ say: Hi }", "say" },
    { "{ prop: [lmap, lit] }", '"lamp"' },
    { "{ prop: [lamp, lot] }", '"lit"' },
    { "{ prop: [yard.lamp, lit] }", "lamp" },
    { "{ play: [lamp, swign] }", '"swing"' },
    { "{ hide: dor }", '"door"' },
    { "{ unlock: moon }", "moon" },
    { "{ startScript: nope }", "nope" },
    { "{ switchPlayer: cat }", "cat" },
    { "{ transfer: [rope, cat] }", "cat" },
    { "{ moveActor: [bob, yard] }", "bob" },
    { "{ talk: cat }", "topics" },
    { "{ ending: true }", "ending" },
    { "{ guide: { verb: puhs, target: door, say: X } }", '"push"' },
    { "{ guide: { verb: push, target: dor, say: X } }", '"door"' },
    { "{ phone: [bob, nobody], do: [X] }", "nobody" },
    { "{ choice: [] }", "choice" },
    { "{ cycle: [] }", "cycle" },
    { "{ set: [a, [1]] }", "flag" },
    { "{ wait: soon }", "wait" },
    { "{ wait: -1 }", "wait" },
    { "{ walk: [1] }", "[x, y]" },
    { "{ launch: { target: lamp, to: [1, 1], ms: 0 } }", "ms" },
    { "{ spring: { target: lamp, damping: 2 } }", "damping" },
    { "{ spring: { target: lamp, axis: z } }", "axis" },
    { "{ path: { target: lamp, points: [[1, 1]] } }", "two" },
    { "{ follow: { target: lamp, leader: hero } }", "ms" },
    { "{ anim: [cat, hiss], at: { soon: [X] } }", "frame" },
    { "{ camera: folow }", "follow" },
    { "{ music: { psuh: a } }", "push" },
    { "{ if: { has: rop }, then: [X] }", '"rope"' },
    { "{ if: { hsa: rope }, then: [X] }", "hsa" },
    { "{ if: { actorIn: [bob, cell] }, then: [X] }", "bob" },
    { "{ if: { visited: yrad }, then: [X] }", '"yard"' },
    { "{ if: { flag: n, gte: many }, then: [X] }", "gte" },
  } do
    refused("do", case[1], case[2])
  end
end)

describe("a room is refused:", function()
  for _, case in ipairs {
    { "exits: { out: { to: yrad } }", '"yard"' },
    { "exits: { door: { to: yard } }", "door" },
    { "exits: { out: { to: yard, verbs: [fly] } }", "fly" },
    { "actors: { cat: { char: cat }, tom: { char: tomm } }", "tomm" },
    { "props: { a.b: { img: x } }", "a.b" },
    { "props: { p: { states: { lit: a }, initial: lot } }", '"lit"' },
    { "props: { p: { img: p, anims: { a: { frames: [a], at: { 1: [X] } } } } }", "frame" },
    { "props: { p: { img: p, anims: { a: { frames: [a], loop: true, at: { 0: [{ set: x }] } } } } }", "sfx" },
    { "props: { p: { img: p, anims: { a: { frames: [a], fps: 0 } } } }", "fps" },
    { "hotspots: { door: { defaultVerb: opne } }", '"open"' },
    { "look: { dor: X }", '"door"' },
    { "look: { door: [] }", "line" },
    { "talk: { door: [{ topic: X, do: [X] }] }", "door" },
    { "hints: [{ lines: [X] }]", "until" },
    { "scripts: [{ id: s, do: [X] }, { id: s, do: [X] }]", '"s"' },
    { "scripts: [{ id: s, stepIds: [a], do: [X, Y] }]", "stepIds" },
    { "onEnter: [{ say: [cat, X], id: l }, { toast: Y, id: l }]", '"l"' },
  } do
    refused("cell", case[1], case[2])
  end
end)

describe("a game is refused:", function()
  local function route(steps, fields) return ("{ id: r, %sroute: { who: cat, from: cell, steps: [%s] } }"):format(fields or "", steps) end
  local function flap() return { cell = "exits: { flap: { to: yard } }", ["layout/cell.yaml"] = "points: { bowl: [1, 1] }" } end
  for _, case in ipairs {
    { "hero: anne", '"ann"' },
    { "players: { ids: [bob] }", "hero" },
    { "players: { ids: [ann, bob], start: { bob: { room: yrad } } }", '"yard"' },
    { "hintItem: rop", '"rope"' },
    { "hintVoice: bbo", '"bob"' },
    { "schemaVersion: 9", "schemaVersion" },
    { "rules: { kinds: [{ verb: push, say: X }] }", "kind" },
    { "events: [{ on: e, do: [{ prop: [lamp, lit] }] }]", "lamp" },
    { "map: { places: { p: { room: yrad } } }", '"yard"' },
    { "objectives: { o: { done: x } }", "title" },
    { "objectives: { o: { title: T, done: x, parent: p } }", '"p"' },
    { "objectives: { o: { title: T, done: x, parent: o } }", '"o"' },
    { "checkpoints: { c: { room: cell, inventory: [rop] } }", '"rope"' },
    { "checkpoints: { c: { room: cell, active: cat } }", "cat" },
    { "scripts: [{ id: r, route: { who: bob, from: cell, steps: [{ id: a, wait: 50 }] } }]", "bob" },
    { "scripts: [" .. route "{ id: a, walk: bwol }" .. "]", '"bowl"', flap() },
    { "scripts: [" .. route "{ id: a, exit: flop }" .. "]", '"flap"', flap() },
    { "scripts: [" .. route("{ id: a, exit: flap }", "loop: true, ") .. "]", "cell", flap() },
    { "scripts: [" .. route "{ id: a, wait: 50 }" .. ", " .. route("{ id: b, wait: 50 }"):gsub("id: r", "id: q") .. "]", "manual" },
  } do
    refused("game", case[1], case[2], case[3])
  end
end)

describe("another file is refused:", function()
  refused("layout/cell.yaml", "entries: { default: [1] }", "[x, y]")
  refused("layout/cell.yaml", "hotspots: { door: { rect: [1, 2, 3] } }", "rect")
  refused("layout/cell.yaml", "width: wide", "width")
  refused("locales/fr.yaml", "item:rope/name: [corde]", "item:rope/name")
  refused("commands.json", '{ "glow": {} }', "pure")
  refused("commands.json", '{ "glow": { "effects": [{ "gain": "rop" }] } }', '"rope"', { open = "{ custom: glow }" })
end)

describe("a warning is given for", function()
  warned("do", "{ say: [cat, Hi], shuot: true }", '"shout"')
  warned("do", "{ spring: { target: lamp, amplitdue: 3 } }", '"amplitude"')
  warned("do", "{ gain: key, lose: rope }", '"lose"')
  warned("do", "{ if: { has: rope, room: yard }, then: [X] }", '"all"')
  warned("do", "{ goto: yard, at: tpo }", '"top"', { ["layout/yard.yaml"] = "entries: { default: [1, 1], top: [2, 2] }" })
  warned("do", "{ waitEvent: e }", "waitEvent")
  warned("layout/celll.yaml", "width: 700", "celll")
  warned("layout/cell.yaml", "hotspots: { dor: { rect: [1, 2, 3, 4] } }", "dor")
  warned("locales/fr.yaml", "item:rope/nmae: corde", "item:rope/nmae")
  warned("locales/fr.yaml", "map/places.home.room: cour", "map/places.home.room", { game = "map: { places: { home: { room: cell } } }" })
  warned("cell", "onEntr: [Hi]", '"onEntr" is ignored; did you mean "onEnter"?')
  warned("cell", "talk: { cat: [{ topic: Hi, iff: x, do: [] }] }", 'did you mean "if"?')
  warned("game", "rules: { on: [{ verb: open, a: door, iff: x, do: [] }] }", 'did you mean "if"?')
  warned("game", "rules: { fallbacks: { psuh: [No] } }", 'did you mean "push"?')

  it("nothing in a sound game", function() assert.same({}, stage.only("warning", select(4, stage.start { open = "Hi" }))) end)
end)

describe("a walk to a thing that the layout does not place", function()
  it("fails at its command, and can be cancelled", function()
    local files, file, line = files_with("do", "{ walk: door }", { ["layout/cell.yaml"] = "width: 640" })
    local game, _, failure = content.start(files)
    assert.contains('"door"', failure.message)
    assert.same({ "error", file, line }, { failure.kind, failure.file, failure.line })
    assert(game:cancel())
    content.run(game)
    assert.is_false(game:view().busy)
  end)
end)
