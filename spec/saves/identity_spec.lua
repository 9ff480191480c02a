-- A mark, a count or a place stays with its own thing through an edit, and passes to no other.
local content = require "spec.support.content"
local json = require "dkjson"
local patched = require "spec.saves.patched"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local node = yarn.node

local function cases(list)
  for _, case in ipairs(list) do
    it(case[1], function() assert.same({ case[5], case[6] or {} }, { patched.run(case[2], case[3], case[4]) }) end)
  end
end

-- The player goes round once, is saved at the menu, and goes round again.
local function round(body) return "<<declare $gold = 0>>\n" .. body .. "\nPurse {$gold}\n-> Again\n  <<jump Start>>" end

local function after_round(...)
  local transcript = { "-> Again", ... }
  transcript[#transcript + 1] = "-> Again"
  return transcript
end

local function marks_gone(...) return { ["save-names-dropped"] = { marks = { ... } } } end

describe("a spent mark in Yarn", function()
  for name, body in pairs {
    ["a line is put at the top of its block"] = "<<once>>\n((|She nods.\n))Take it.\n<<set $gold += 9>>\n<<endonce>>",
    ["all of its block is reworded"] = "<<once>>\n((Take it.|Have it.))\n<<set $gold += ((9|90))>>\n<<endonce>>",
    ["its block gets a condition"] = "<<once((| if $gold > -1))>>\nTake it.\n<<set $gold += 9>>\n<<endonce>>",
    ["its lines get ids"] = "<<once>>\nTake it.((| #line:t))\n<<set $gold += 9>>\n<<endonce>>",
    ["its block is put inside another"] = "((|<<if true>>\n))<<once>>\nTake it.\n<<set $gold += 9>>\n<<endonce>>((|\n<<endif>>))",
    ["its line is reworded"] = "<<set $gold to 9>>\n((Hello.|Good day.)) <<once>>",
    ["its line becomes a block"] = "<<set $gold to 9>>\n((Hello. <<once>>|<<once>>\nHello.\nCome in.\n<<endonce>>))",
    ["its block becomes a line"] = "<<set $gold to 9>>\n((<<once>>\nHello.\nCome in.\n<<endonce>>|Hello. <<once>>))",
    ["its line has an id, and becomes a block"] = "<<set $gold to 9>>\n((Hello. <<once>> #line:h|<<once>>\nHi. #line:h\n<<endonce>>))",
    ["its line gets an id"] = "<<set $gold to 9>>\nHello. <<once>>((| #line:h))",
  } do
    it("stays spent when " .. name, function() assert.same({ after_round "Purse 9", {} }, { patched.run(round(body), {}, { 1 }) }) end)
  end

  it("follows its block to another node", function()
    local gift = "<<once>>\nTake it.\n<<set $gold += 9>>\n<<endonce>>"
    local text = node("Start", round("((" .. gift .. "|<<detour Gift>>))")) .. "((|" .. node("Gift", gift) .. "))"
    assert.same({ after_round "Purse 9", {} }, { patched.run(text, {}, { 1 }) })
  end)

  it("does not pass to a block that takes its place and acts on something else", function()
    local text = round "<<declare $ring = 0>>\n<<once>>\n((Take it.\n<<set $gold += 9>>|Wear this.\n<<set $ring to 1>>))\n<<endonce>>"
    local transcript, warnings = patched.run(text, {}, { 1 })
    assert.same({ after_round("Wear this.", "Purse 9"), 1 }, { transcript, #warnings["save-names-dropped"].marks })
  end)

  it("comes back with its block in a later patch, but passes to no other that is put there", function()
    local function version(block) return round("Hall\n" .. block) end
    local save = patched.play_to(assert(patched.open(version "Take it. <<once>>", 1)), {}):save()
    local without = patched.play_to(assert(patched.open(version "", 1, save)), {}):save()
    assert.same({ after_round("Hall", "Purse 0"), {} }, { patched.go_on(patched.open(version "Take it. <<once>>", 1, without), { 1 }) })
    assert.same(after_round("Hall", "Other.", "Purse 0"), (patched.go_on(patched.open(version "Other. <<once>>", 1, without), { 1 })))
  end)

  local function asked(who) return ("-> %s\n  -> Well? <<once>>\n    %s speaks.\n  -> Later\n"):format(who, who) end
  local storylet = node("Bard", "An old song.", "when: once((| if true))")

  cases {
    {
      "stays with its own speaker when two who are asked the same change places",
      "((" .. asked "Ida" .. asked "Otto" .. "|" .. asked "Otto" .. asked "Ida" .. "))<<jump Start>>",
      { 1, 1 },
      { 1, 2, 2 },
      { "-> Otto | Ida", "-> Well? | Later", "-> Otto | Ida", "-> (Well?) | Later" },
    },
    {
      "stays with its storylet when another is put first and its own condition changes",
      node("Start", round "<<detour Bard>>") .. "((|" .. node("Bard", "A new song.", "when: once") .. "))" .. storylet,
      {},
      { 1, 1 },
      { "-> Again", "A new song.", "Purse 0", "-> Again", "Purse 0", "-> Again" },
    },
    {
      "passes from an option to a block around the reward in it",
      "<<declare $gold = 0>>\n-> Ask(( <<once>>|))\n  Here.\n((|  <<once>>\n))  <<set $gold += 9>>\n"
        .. "((|  <<endonce>>\n))-> Go\nPurse {$gold}\n<<jump Start>>",
      { 1 },
      { 1 },
      { "-> Ask | Go", "Here.", "Purse 9", "-> Ask | Go" },
    },
    {
      "leaves the block fresh for a player who is in the option, on the way to it",
      "<<declare $gold = 0>>\n-> Ask(( <<once>>|))\n  Here.\n((|  <<once>>\n))  <<set $gold += 9>>\n((|  <<endonce>>\n))Purse {$gold}",
      { 1, at = "Here." },
      {},
      { "Here.", "Purse 9" },
    },
    {
      "is spent by a player who is in an option when that becomes the once",
      "-> Ask((| <<once>>))\n  Here.\n((  <<once>>\n|))  Gold.\n((  <<endonce>>\n|))-> Go\n<<jump Start>>",
      { 1, at = "Here." },
      {},
      { "Here.", "Gold.", "-> (Ask) | Go" },
    },
    {
      "does not pass from an option to a new block in it",
      "-> Ask(( <<once>>|))\n  Here.\n((|  <<once>>\n  News.\n  <<endonce>>\n))-> Go\n<<jump Start>>",
      { 1 },
      { 1 },
      { "-> Ask | Go", "Here.", "News.", "-> Ask | Go" },
    },
    {
      "passes from a block to the option that held it",
      "-> Ask((| <<once>>))\n((  <<once>>\n|))  Here.\n((  <<endonce>>\n|))-> Go\n<<jump Start>>",
      { 1 },
      {},
      { "-> (Ask) | Go" },
    },
    {
      "does not pass from a line to a block elsewhere that says the same",
      round '((Hello. <<once>>\n|))A\nB\nC\n<<once if visited("Start")>>\nHello.\n<<endonce>>\nD',
      {},
      { 1 },
      after_round("A", "B", "C", "Hello.", "D", "Purse 0"),
      marks_gone "yarn:line:6771e3a0",
    },
    {
      "does not pass to a line with another id",
      round "Hello. <<once>> #line:((a|b))",
      {},
      { 1 },
      after_round("Hello.", "Purse 0"),
      marks_gone "yarn:line:a",
    },
  }
end)

describe("a place in Yarn", function()
  local function offer(thing, price) return ("Buy the %s?\n-> Yes\n  <<set $gold -= %d>>\n-> No\n"):format(thing, price) end

  cases {
    { "stays on its menu when that gets ids", "-> Left((| #line:l))\n-> Right((| #line:r))", {}, {}, { "-> Left | Right" } },
    {
      "stays on its menu when another is put above, and it gains an option",
      "((|-> Up\n-> Down\nThen\n-> Back\n))-> Left\n-> Right",
      {},
      {},
      { "-> Back | Left | Right" },
    },
    { "stays on a line that gets a condition", "One.((| <<if true>>))\nTwo.", { at = "One." }, {}, { "One.", "Two." } },
    { "stays on a line that loses its condition", "One.(( <<if true>>|))\nTwo.", { at = "One." }, {}, { "One.", "Two." } },
    {
      "follows its line into a node that is split off",
      node("Start", "One.\n((|<<jump Rest>>\n===\ntitle: Rest\n---\n))Two.\nThree."),
      { at = "Two." },
      {},
      { "Two.", "Three." },
    },
    {
      "is not kept at a menu that now answers another question",
      "<<declare $gold = 0>>\nHello.\n((" .. offer("hat", 1) .. "|" .. offer("ship", 900) .. "))",
      {},
      {},
      { "Buy the ship?", "-> Yes | No" },
      saves.went_back "yarn:Start",
    },
    {
      "is not kept when a reward that was paid has moved after it",
      "<<declare $gold = 0>>\nOne.\n((<<set $gold += 9>>\nTwo.|Two.\n<<set $gold += 9>>))\nPurse {$gold}",
      { at = "Two." },
      {},
      { "One.", "Two.", "Purse 9" },
      saves.went_back "yarn:Start",
    },
    {
      "is not kept when a reward that was due has moved before it",
      "<<declare $gold = 0>>\nOne.\n((Two.\n<<set $gold += 9>>|<<set $gold += 9>>\nTwo.))\nPurse {$gold}",
      { at = "Two." },
      {},
      { "One.", "Two.", "Purse 9" },
      saves.went_back "yarn:Start",
    },
    {
      "is not kept in a node that its detour no longer leads to",
      node("Start", "One.\n<<detour ((Hall|Shed))>>") .. node("Hall", "Dust.") .. node("Shed", "Tools."),
      { at = "Dust." },
      {},
      { "One.", "Tools." },
      saves.went_back "yarn:Start",
    },
    { "offers an option by its new condition", "-> Left <<if ((false|true))>>\n-> Right", {}, {}, { "-> Left | Right" } },
  }

  it("goes on with what was put just after a line that had been read", function()
    local game = assert(patched.open("One.\n((|New.\n))Two.", 1))
    assert(game:answer(game:next().ticket))
    assert.same({ { "New.", "Two." }, {} }, { patched.go_on(patched.open("One.\n((|New.\n))Two.", 2, game:save())) })
  end)
end)

describe("a node that is renamed", function()
  cases {
    {
      "keeps its visits, its marks and the place in it",
      node("Start", "<<detour ((Hall|Foyer))>>\n<<detour ((Hall|Foyer))>>\n<<detour ((Hall|Foyer))>>")
        .. node("((Hall|Foyer))", 'Dust. <<once>>\nA clock.\n-> Wait\n{visited_count("((Hall|Foyer))")}'),
      { 1 },
      { 1 },
      { "-> Wait", "1", "A clock.", "-> Wait" },
    },
    {
      "is followed though every line in it asks about itself",
      node("Start", "<<jump ((Hall|Foyer))>>")
        .. node("((Hall|Foyer))", 'Visit {visited_count("((Hall|Foyer))")}.\n-> Again <<if !visited("((Hall|Foyer))")>>\n  <<jump ((Hall|Foyer))>>'),
      { 1 },
      { 1 },
      { "-> (Again)", "Visit 2.", "-> (Again)" },
    },
    {
      "leaves nothing to a new node that takes its title",
      node("Start", '<<detour Hall>>\n-> Count\n{visited_count("Hall")}((| {visited_count("Foyer")}))')
        .. node("((Hall|Foyer))", "Dust.\nA clock.")
        .. "((|"
        .. node("Hall", "Marble.\nA throne.")
        .. "))",
      {},
      { 1 },
      { "-> Count", "0 1" },
    },
  }
end)

describe("an enum", function()
  local function story(cases_)
    return "<<enum Job>>\n<<case Cook>>\n" .. cases_
      .. "\n<<endenum>>\n<<declare $job = Job.Cook>>\n<<set $job to Job.((Spy|%s))>>\n-> Go\n{$job == Job.%s}"
  end

  it("is saved by the name of its case", function()
    local text = story("((|<<case Monk>>\n))<<case Spy>>"):format("Spy", "Spy")
    assert.same({ { "-> Go", "True" }, {} }, { patched.run(text, {}, { 1 }) })
    assert.same({ case = "Job.Spy" }, json.decode(patched.play_to(assert(patched.open(text, 1)), {}):save()).variables["yarn:$job"])
  end)

  it("starts afresh, with a warning, when its case is gone, unless a migration renames that", function()
    local text = story("<<case ((Spy|Agent))>>"):format("Agent", "((Spy|Agent))")
    local warning = { ["save-names-dropped"] = { ["values of variables"] = { "job" } } }
    assert.same({ { "-> Go", "False" }, warning }, { patched.run(text, {}, { 1 }) })
    local migrations = "((|saveVersion: 2\nmigrations: [{ from: 1, renameCase: { Job.Spy: Job.Agent } }]))"
    assert.same({ { "-> Go", "True" }, {} }, { patched.run({ ["a.yarn"] = yarn.file(text), ["migrations.yaml"] = migrations }, {}, { 1 }) })
  end)
end)

describe("a mark in an adventure", function()
  -- Plays `play` before the edit and after it. Gives the flags then, and the warnings of the load.
  local function twice(parts, play)
    local files = stage.files(parts)
    local game = content.start(patched.files(files, 1))
    play(game)
    game = assert(patched.open(files, 2, game:save()))
    local _, warnings = saves.heard(game)
    play(game)
    return game:state().flags, warnings
  end

  local function open_door(game) stage.act(game, "open") end

  for name, parts in pairs {
    ["it is given an id"] = { open = "{ ((|id: o, ))once: [{ inc: gold }] }" },
    ["a command is put before it"] = { open = "((|Hm., )){ once: [{ inc: gold }] }" },
    ["its rule gets a condition and an id"] = { cell = "on: [{ ((|id: r, if: '!x', ))verb: open, a: door, do: [{ once: [{ inc: gold }] }] }]" },
    ["a copy of its rule is put above"] = {
      cell = "on: [((|{ verb: push, a: door, do: [{ once: [{ inc: gold }] }] }, )){ verb: open, a: door, do: [{ once: [{ inc: gold }] }] }]",
    },
    ["it is a listener's, and another listener is put above"] = {
      open = "{ emit: rung }",
      game = "events: [((|{ on: other, once: true, do: [Hm.] }, )){ on: rung, once: true, do: [{ inc: gold }] }]",
    },
  } do
    it("stays spent when " .. name, function() assert.same({ { gold = 1 }, {} }, { twice(parts, open_door) }) end)
  end

  it("passes between an option and a block in it", function()
    local forms = { "once: true, do: [{ inc: gold }]", "do: [{ once: [{ inc: gold }] }]" }
    for _, edit in ipairs { forms[1] .. "|" .. forms[2], forms[2] .. "|" .. forms[1] } do
      local parts = { open = "{ choice: [{ text: Ask, ((" .. edit .. ")) }, { text: Go, do: [] }] }" }
      assert.same({ { gold = 1 }, {} }, { twice(parts, function(game) content.answer(game, select(2, stage.act(game, "open")), 1) end) })
    end
  end)

  it("stays with its block when most of the body moves into another", function()
    local moved = "A., B., C., D., E., F., G., H., "
    local parts = { open = "{ once: [((" .. moved .. "|)){ inc: a }] }, { if: a, then: [X., Y., Z., { if: late, then: [{ once: [((|" .. moved
      .. ")){ inc: b }] }] }] }, { set: late }" }
    assert.same({ { a = 1, b = 1, late = true }, {} }, { twice(parts, open_door) })
  end)

  it("keeps the count of an nth that has moved", function()
    local parts = { open = "((|{ nth: [[{ inc: new }], []] }, )){ nth: [[{ inc: first }], [{ inc: second }]] }" }
    assert.same({ { new = 1, first = 1, second = 1 }, {} }, { twice(parts, open_door) })
  end)

  for name, case in pairs {
    ["one that it has had is removed"] = { "nth: [(([{ inc: a }], |))[{ inc: b }], [{ inc: c }], [{ inc: d }], []]", "a b c d" },
    ["one is put before those that it has had"] = { "nth: [((|[{ inc: z }], ))[{ inc: a }], [{ inc: b }], [{ inc: c }], []]", "a b c" },
    ["one is put before its last"] = { "nth: [[{ inc: a }], ((|[{ inc: z }], ))[Hm.]]", "a z" },
    ["one is put after its last"] = { "nth: [[{ inc: a }], [Hm.]((|, [{ inc: y }], [{ inc: z }], []))]", "a y z" },
    ["it is a cycle"] = { "id: c, cycle: [((|[{ inc: z }], ))[{ inc: a }], [{ inc: b }], [{ inc: c }]]", "a b c z" },
  } do
    it("goes on from the same entry of a list when " .. name, function()
      local expected = {}
      for flag in case[2]:gmatch "%a" do
        expected[flag] = 1
      end
      local function open_twice(game) return open_door(game), open_door(game) end
      assert.same({ expected, {} }, { twice({ open = "{ " .. case[1] .. " }" }, open_twice) })
    end)
  end

  it("keeps a random block from taking the same entry twice running", function()
    local files = stage.files { open = "{ random: (([[A.], [B.]]|[[B.], [A.]])) }" }
    for seed = 1, 6 do
      local game = content.start(patched.files(files, 1), nil, { seed = seed })
      local first = stage.said(game, "open")
      assert.are_not.same(first, stage.said(content.start(patched.files(files, 2), nil, { save = game:save() }), "open"))
    end
  end)

  it("goes on from the same one of a thing's looks", function()
    local files = stage.files { cell = "look: { door: [((|Zero., ))One., Two., Three.] }" }
    local game = content.start(patched.files(files, 1))
    stage.act(game, "look", "door")
    game = content.start(patched.files(files, 2), nil, { save = game:save() })
    assert.contains("Two.", table.concat(stage.act(game, "look", "door"), " "))
  end)

  it("keeps a topic seen when another is put above it", function()
    local files = stage.files { cell = "talk: { cat: [((|{ topic: New, do: [] }, )){ topic: Old, do: [] }] }" }
    local game = content.start(patched.files(files, 1))
    content.answer(game, select(2, stage.act(game, "talk", "cat")), 1)
    local _, _, menu = content.start(patched.files(files, 2), nil, { save = game:save() })
    assert.same({ false, true }, { menu.options[1].seen, menu.options[2].seen })
  end)

  it("is one option's own, though another in the room reads the same", function()
    local option = "{ choice: [{ text: Ask, once: true, do: [{ inc: %s }] }] }"
    local game = stage.start { open = option:format "first", push = option:format "second" }
    for _, verb in ipairs { "open", "push" } do
      content.answer(game, select(2, stage.act(game, verb)), 1)
    end
    assert.same({ first = 1, second = 1 }, game:state().flags)
  end)

  it("names a flag that is gone from all but a translation", function()
    local parts = {
      open = "{ if: '!((lit|alight))', then: [{ set: ((lit|alight)) }] }",
      cell = 'look: { door: "{((lit|alight))?true=Bright.}" }',
      ["locales/fr.json"] = '{ "room:cell/look.door": "{lit?true=Clair.}" }',
    }
    assert.same({ flags = { "lit" } }, select(2, twice(parts, open_door))["save-names-dropped"])
  end)

  it("names a tested flag that is gone", function()
    local parts = { open = "{ if: '!((lit|alight))', then: [{ set: ((lit|alight)) }] }" }
    assert.same({ ["save-names-dropped"] = { flags = { "lit" } } }, select(2, twice(parts, open_door)))
  end)
end)
