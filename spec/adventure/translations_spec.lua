-- Translation tables: the path of every text, and changing language in play.
local content = require "spec.support.content"
local stage = require "spec.support.stage"

local act, said, seen, tick = stage.act, stage.said, stage.seen, stage.tick

local function french(parts, table_of_texts, options)
  parts["locales/fr.json"] = table_of_texts
  return stage.start(parts, options or { lang = "fr" })
end

local function holds_text(value, wanted)
  if type(value) ~= "table" then return value == wanted end
  for _, inner in pairs(value) do
    if holds_text(inner, wanted) then return true end
  end
  return false
end

-- Everything a host is given over an opening, an action and three answers: events, the view and the content.
local function shown(parts, path, action)
  local game, _, _, events = french(parts, { [path] = "Traduit" })
  local all, open = { events }
  for _, warning in ipairs(stage.only("warning", events)) do
    assert.are_not.equal(path, warning.args.id)
  end
  if action then
    _, open, all[2] = act(game, table.unpack(action))
    for _ = 1, 3 do
      if open then _, open, all[#all + 1] = content.answer(game, open, open.options and math.min(action.pick or 1, #open.options)) end
    end
  end
  all[#all + 1] = select(3, tick(game, 1000))
  all[#all + 1] = game:view()
  return all, game
end

local function translates(path, parts, action)
  it(path, function() assert.is_true(holds_text(shown(parts, path, action), "Traduit")) end)
end

local OPEN, LOOK, TALK = { "open" }, { "look" }, { "talk", "cat" }

describe("a room's text is found at", function()
  local function room(path, cell, action, open) translates("room:cell/" .. path, { cell = cell, open = open }, action) end
  room "name"
  room "hotspots.door.name"
  room("props.box.name", "props: { box: { name: X, img: b } }")
  room("actors.cat.name", "actors: { cat: { char: cat, name: X } }")
  room("exits.out.name", "exits: { out: { name: X, to: yard } }")
  room("exits.out.locked", "exits: { out: { to: yard, if: free, locked: X } }", { "use", "out" })
  room("look.door", "look: { door: X }", LOOK)
  room("look.door[0]", "look: { door: [X] }", LOOK)
  room("look.door.l.1", "look: { door: [{ id: l.1, text: X }] }", LOOK)
  room("hints[1].lines[0]", "hints: [{ until: '!a', lines: [Y] }, { until: a, lines: [X] }]", OPEN, "{ hint: true }")
  room("hints.h.lines.l", "hints: [{ id: h, until: a, lines: [{ id: l, text: X }] }]", OPEN, "{ hint: true }")
  room("talk.cat[0].topic", "talk: { cat: [{ topic: X, do: [Y] }] }", TALK)
  room("talk.cat.t.topic", "talk: { cat: [{ id: t, topic: X, do: [Y] }] }", TALK)
  room("talk.cat.t.do[0]", "talk: { cat: [{ id: t, topic: Y, do: [X] }] }", TALK)
  room("on.cell.open.do[1]", "on: [{ id: cell.open, verb: open, a: door, do: [Y, X] }]", OPEN)
  room("onEnter[0]", "onEnter: [X]")
  room("events[0].do[0]", "events: [{ on: e, do: [X] }]", OPEN, "{ emit: e }")
  room("events.l.do[0]", "events: [{ id: l, on: e, do: [X] }]", OPEN, "{ emit: e }")
  room("scripts.s.do[0]", "scripts: [{ id: s, do: [X] }]")
  room("props.p.anims.a.at[1][0]", "props: { p: { img: p, anims: { a: { frames: [a, b], at: { 1: [X] } } } } }", OPEN, "{ play: [p, a] }")
end)

describe("a command's text is found at", function()
  for path, command in pairs {
    ["[0].say"] = "{ say: [cat, X] }",
    [".l.say"] = "Y, { say: [cat, X], id: l }",
    ["[0].toast"] = "{ toast: X }",
    [".t.toast"] = "{ toast: X, id: t }",
    ["[0].guide"] = "{ guide: { verb: push, target: door, say: X } }",
    [".g.guide"] = "{ guide: { verb: push, target: door, say: X }, id: g }",
    ["[0].caption"] = "{ sfx: a, caption: X }",
    ["[0].choice[0].text"] = "{ choice: [{ text: X, do: [Y] }] }",
    ["[0].choice.c.text"] = "{ choice: [{ id: c, text: X, do: [Y] }] }",
    ["[0].choice.c.do[0]"] = "{ choice: [{ id: c, text: Y, do: [X] }] }",
    ["[0].params.intro"] = "{ minigame: m, params: { intro: X } }",
    ["[0].then[0]"] = "{ if: '!a', then: [X] }",
    ["[1].then[0]"] = "Y, { minigame: m, then: [X] }",
    ["[0].else[0]"] = "{ if: a, then: [Y], else: [X] }",
    ["[0].once[0]"] = "{ once: [X], id: block }",
    ["[0].cutscene.l.say"] = "{ cutscene: [{ say: [cat, X], id: l }] }",
    ["[0].do[0]"] = "{ phone: bob, do: [X] }",
    ["[0].after[0]"] = "{ ending: true, after: [X] }",
    ["[0].nth[0][1]"] = "{ nth: [[Y, X]] }",
    ["[0].cycle[0][0]"] = "{ cycle: [[X], [Y]] }",
    ["[0].random[0][0]"] = "{ random: [[X]] }",
    ["[0].parallel[1][0]"] = "{ parallel: [[Y], [X]] }",
    ["[0].at[3][0]"] = "{ anim: [cat, hiss], at: { 3: [X] } }",
  } do
    translates("room:cell/on[0].do" .. path, { open = command, game = "ending: { file: f }" }, OPEN)
  end
end)

describe("the game's text is found at", function()
  local function game(path, yaml, action, more)
    more = more or {}
    more.game = yaml
    translates(path, more, action)
  end
  local function menu() return { cell = "talk: { cat: [{ topic: Y, do: [Y] }] }" } end
  local GLOBAL, SECOND = "globalTalk: { hug: X, bye: X, byeLine: X }", { "talk", "cat", pick = 2 }
  game("start/intro[0]", "start: { room: cell, intro: [X] }")
  game("rules/on[0].do[0]", "rules: { on: [{ verb: look, a: rope, do: [X] }] }", { "look", "rope" })
  game("rules/on.r.do[0]", "rules: { on: [{ id: r, verb: look, a: rope, do: [X] }] }", { "look", "rope" })
  game("events.l.do[0]", "events: [{ id: l, on: e, do: [X] }]", OPEN, { open = "{ emit: e }" })
  game("scripts.s.do[0]", "scripts: [{ id: s, do: [X] }]")
  game("scripts.s.route.steps[0].do[0]", "scripts: [{ id: s, route: { who: cat, from: cell, steps: [{ id: w, wait: 50, do: [X] }] } }]")
  game("commands/c.effects[0]", nil, OPEN, { open = "{ custom: c }", ["commands.json"] = '{ "c": { "effects": ["X"] } }' })
  game("verb:use/label", "verbs: [{ id: use, label: X }]")
  game("verb:use/join", "verbs: [{ id: use, label: Y, join: X }]")
  game "item:rope/name"
  game("item:rope/look", "items: { rope: { look: X } }", { "look", "rope" })
  game("item:rope/look[0]", "items: { rope: { look: [X] } }", { "look", "rope" })
  game("item:rope/look.l", "items: { rope: { look: [{ id: l, text: X }] } }", { "look", "rope" })
  game "char:cat/name"
  game("char:cat/refuse", "characters: { ann: {}, cat: { refuse: X } }", { "give", "rope", "cat" })
  game("char:cat/hug", GLOBAL .. "\ncharacters: { ann: {}, cat: { hug: X } }", SECOND, menu())
  game("char:cat/variants[0].name", "characters: { ann: {}, cat: { variants: [{ if: '!a', name: X }] } }")
  game("rules/fallbacks.look[0]", "rules: { fallbacks: { look: [X] } }", LOOK)
  game("rules/fallbacks.use2.f", "rules: { fallbacks: { use2: [{ id: f, text: X }] } }", { "use", "rope", "door" })
  game("rules/kinds[0].say", "rules: { kinds: [{ verb: look, target: door, say: X }] }", LOOK)
  game("rules/kinds.k.say", "rules: { kinds: [{ id: k, verb: look, target: door, say: X }] }", LOOK)
  game("globalTalk/hug", GLOBAL, TALK, menu())
  game("globalTalk/bye", GLOBAL, TALK, menu())
  game("globalTalk/byeLine", GLOBAL, { "talk", "cat", pick = 3 }, menu())
  game("players/give", "players: { ids: [ann, bob], give: X }", { "give", "rope", "bob" })
  game("objectives/o.title", "objectives: { o: { title: X, done: a } }")
  game("map/places.p.name", "map: { places: { p: { name: X, room: yard } } }\nstart: { room: cell, unlocked: [p] }")
  game("ending/guess.right", "ending: { file: f, guess: { flag: g, right: X } }", OPEN, { open = "{ ending: true }" })
end)

describe("the host's text is found at", function()
  for path, yaml in pairs {
    title = "title: X",
    ["verb:use/key"] = "verbs: [{ id: use, key: X }]",
    ["map/regions.r.name"] = "map: { regions: { r: { name: X } }, places: {} }",
    ["ui/skip"] = "ui: { skip: X }",
    ["credits[1]"] = "credits: [Y, X]",
    ["titleScreen/footer"] = "titleScreen: { footer: X }",
    ["ending/guess.labels.red"] = "ending: { guess: { flag: g, labels: { red: X } } }",
    ["ending/password.prompt"] = "ending: { password: { prompt: X } }",
    ["room:cell/stage.links.l.locked"] = "",
  } do
    it(path, function()
      local _, game = shown({ game = yaml, cell = "stage: { links: { l: { locked: Y } } }" }, path)
      assert.same({ true, false }, { holds_text(game:content().game, "Traduit"), holds_text(game:content().game, "X") })
    end)
  end
end)

describe("a translation", function()
  local LINE = "room:cell/on[0].do"

  it("keeps the source for a missing or empty entry, and warns of an unknown path but not of notes", function()
    local game, _, _, events = french({ open = "One, Two" }, { [LINE .. "[0]"] = "", _note = "x", ["item:rop/name"] = "corde" })
    local warnings = stage.only("warning", events)
    assert.same({ { "One", "Two" }, 1, "p/locales/fr.json" }, { said(game, "open"), #warnings, warnings[1].file })
    assert.fault("translation-unused", { id = "item:rop/name" }, warnings[1])
  end)

  it("has its own braces, filled with translated names", function()
    local game = french({ game = "rules: { fallbacks: { use2: [No] } }" }, {
      ["rules/fallbacks.use2[0]"] = "{hero} : {objet}, {cible}{x?a= !|*= ?}",
      ["item:rope/name"] = "corde",
      ["room:cell/hotspots.door.name"] = "porte",
      ["char:ann/name"] = "Anne",
    }, { lang = "fr-CA" })
    assert.same({ "Anne : corde, porte ?" }, said(game, "use", "rope", "door"))
  end)

  it("sends an open line again, with the values that it had and its new length", function()
    local parts = { open = "{ parallel: [['{x?true=yes|*=no}'], [{ set: x }]] }, Two" }
    local long = ("é"):rep(40)
    local game = french(parts, { [LINE .. "[0].parallel[0][0]"] = "{x?true=oui|*=" .. long .. "}", [LINE .. "[1]"] = "Deux" }, {})
    assert.equal("no", stage.begin(game, "open")[1].text)
    assert(game:set_language "fr")
    local line = stage.first("line", stage.drain(game))
    assert.same({ long, 2800, { "Deux" } }, { line.text, line.ms, (content.answer(game, line)) })
  end)

  it("sends an open menu again, and can be left for the source", function()
    local game = french({ cell = "talk: { cat: [{ topic: Hello, do: [Mew] }] }" }, { ["room:cell/talk.cat[0].topic"] = "Salut" })
    assert.equal("Salut", select(2, act(game, "talk", "cat")).options[1].text)
    assert(game:set_language "en")
    local menu = stage.first("choice", stage.drain(game))
    assert.same({ "Hello", { "Hello", "Mew" }, "en" }, { menu.options[1].text, content.answer(game, menu, 1), game:view().language })
  end)

  it("does not bring back a spent option that has no id", function()
    local game = french({ open = "{ choice: [{ text: Why, once: true, do: [A] }] }" }, { [LINE .. "[0].choice[0].text"] = "Pourquoi" })
    content.answer(game, select(2, act(game, "open")), 1)
    assert(game:set_language "en")
    assert.same({ "long rope" }, { seen(game, "bag", "rope").name, (select(2, act(game, "open"))) })
  end)
end)

describe("a line's voice", function()
  it("is its own, else the clip for its switches, else that of its id", function()
    local game = stage.start {
      game = "audio: { voices: { a: a.mp3, own: o.mp3, b: b.mp3, b~m=2~z=true: b2.mp3, c: c.mp3 } }",
      open = [[{ set: z }, { set: [m, 2] }, { say: [cat, A], id: a, voice: own }, { say: [cat, '{z?true=Z} {m?1=One|2=Two}'], id: b },
        { say: [cat, '{z?true=Z}'], id: c }, { say: [cat, D], id: d }]],
    }
    assert.same({ "own", "b~m=2~z=true", "c", false }, stage.each("voice", stage.only("line", stage.events(game, "open"))))
  end)

  it("is found for a look, a fallback and a kind rule", function()
    local game = stage.start {
      game = [[
        audio: { voices: { l: l.mp3, f: f.mp3, k: k.mp3 } }
        rules: { fallbacks: { push: [{ id: f, text: F }] }, kinds: [{ id: k, verb: pull, target: door, say: K }] }
      ]],
      cell = "look: { door: [{ id: l, text: L }] }",
    }
    for verb, voice in pairs { look = "l", push = "f", pull = "k" } do
      assert.equal(voice, stage.first("line", stage.events(game, verb)).voice)
    end
  end)
end)

describe("a translated game whose rooms are malformed", function()
  for _, rooms in ipairs { "[" .. ("text "):rep(20000) .. "]", ("text "):rep(20000) } do
    it("is refused at their line: " .. rooms:sub(1, 5), function()
      local game = "id: g\nstart: { room: a }\nrooms: " .. rooms
      local _, err = content.open { ["game.yaml"] = game, ["locales/fr.csv"] = "id,text\ntitle,Titre\n" }
      assert.fault("type-wrong", { found = "a string" }, err)
      assert.same({ "p/game.yaml", 3 }, { err.file, err.line })
    end)
  end
end)
