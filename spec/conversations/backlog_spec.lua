local content = require "spec.support.content"
local patched = require "spec.saves.patched"
local support = require "spec.conversations.support"
local yarn = require "spec.support.yarn"

local begin, node, take, talk = support.begin, yarn.node, support.take, support.talk

local TOWN = node("Smith", "<<declare $n = 0>>\n<<set $n += 1>>\nHilde: Visit [b]{$n}[/b]. #line:visit\n-> Buy {$n}\n    Sold.\n-> Leave")
  .. node("Bark", "Halt.")

local function texts(game)
  local history = game:history()
  for index, entry in ipairs(history) do
    history[index] = (entry.channel and entry.channel .. "/" or "") .. (entry.kind == "choice" and "-> " or "") .. entry.text
  end
  return history
end

local function seen_in(_, events)
  local seen = {}
  for _, event in ipairs(events) do
    if event.kind == "line" then seen[#seen + 1] = event.seen or false end
  end
  return seen
end

for kind, open in pairs { ["a story"] = support.story, ["an adventure"] = support.adventure } do
  describe("the history of " .. kind, function()
    it("holds lines and choices as they were shown, oldest first, and is in the save", function()
      local game <close> = open(TOWN)
      talk(game, "Smith", { 1 })
      talk(game, "Bark", nil, "guard")
      talk(game, "Smith", { 2 })
      assert.same({ "Visit 1.", "-> Buy 1", "Sold.", "guard/Halt.", "Visit 2.", "-> Leave" }, texts(game))
      local first = game:history()[1]
      assert.same({ "Hilde", "line:visit", "Smith", "b" }, { first.speaker, first.id, first.node, first.markup[1].name })
      assert.same(game:history(), open(TOWN, { save = game:save() }):history())
    end)

    it("is bounded, and barks do not push the talk out of it", function()
      local game <close> = open(TOWN, { history = 2 })
      talk(game, "Smith", { 1 })
      for _ = 1, 5 do
        talk(game, "Bark", nil, "guard")
      end
      assert.same({ "-> Buy 1", "Sold.", "guard/Halt.", "guard/Halt." }, texts(game))
    end)

    it("goes back with undo, and does not repeat a line that is sent again", function()
      local game <close> = open(TOWN)
      talk(game, "Smith", { 1 })
      assert(game:undo())
      take(game)
      assert.same({ "Visit 1." }, texts(game))
      begin(game, "Bark", "guard")
      assert(game:load(game:save()))
      take(game)
      assert.same({ "Visit 1.", "guard/Halt." }, texts(game))
    end)
  end)

  describe("a line of " .. kind, function()
    it("is seen from its second showing on, whatever its values, and after a load", function()
      local game <close> = open(TOWN)
      assert.same({ false }, seen_in(talk(game, "Smith", { 2 })))
      assert.same({ true, false }, seen_in(talk(game, "Smith", { 1 })))
      assert.same({ true, true }, seen_in(talk(open(TOWN, { save = game:save() }), "Smith", { 1 })))
    end)

    it("is not seen when it is only sent again", function()
      local game <close> = open(TOWN)
      begin(game, "Smith")
      assert.is_nil(take(open(TOWN, { save = game:save() }), "line")[1].seen)
    end)
  end)
end

describe("the history", function()
  it("keeps 100 entries unless the host asks for more, or for none", function()
    for wanted, kept in pairs { [false] = 100, [0] = 0, [120] = 120 } do
      local game <close> = support.story(node("Long", ("Line.\n"):rep(150)), { history = wanted or nil })
      talk(game, "Long")
      assert.equal(kept, #game:history())
    end
    assert.refused("history-too-long", { most = 10000 }, yarn.open(TOWN, { history = 10001 }))
  end)

  it("holds an adventure's own lines and choices", function()
    local game <close> = content.start(content.door { { say = { "bob", "Who is it?" } }, { choice = { { text = "Me.", ["do"] = { "In I go." } } } } })
    content.answer(game, select(2, content.act(game, "open", "door")), 1)
    assert.same({ "Who is it?", "-> Me.", "Me.", "In I go." }, texts(game))
    assert.equal("Bob", game:history()[1].name)
  end)

  it("keeps the language in which a line was shown", function()
    local game <close> = support.story { ["a.yarn"] = TOWN, ["locales/fr.csv"] = "id,text\nline:visit,Hilde: Visite {0}.\n" }
    talk(game, "Smith", { 2 })
    assert(game:set_language "fr")
    begin(game, "Smith")
    assert.same({ "Visit 1.", "-> Leave", "Visite 2." }, texts(game))
  end)

  it("outlives a patch, in which a new line is not seen and the others are", function()
    local source = node("Talk", "((Old.\n|))Kept.\n((|New.\n))Tagged((.|!)) #line:t")
    local game <close> = support.story(patched.files(source, 1))
    talk(game, "Talk")
    local loaded <close> = assert(patched.open(source, 2, game:save()))
    assert.same({ "Old.", "Kept.", "Tagged." }, texts(loaded))
    assert.same({ true, false, true }, seen_in(talk(loaded, "Talk")))
  end)
end)

describe("a line's voice", function()
  local FILES = {
    ["a.yarn"] = node("Start", "A. #line:a\nB. #line:b\nC. #line:c #voice:shout_2\nD. #line:d"),
    ["g.yarnproject"] = {
      baseLanguage = "en",
      localisation = { en = { assets = "voices/en" }, fr = { assets = "./voices/fr/", strings = "fr.csv" } },
    },
    ["fr.csv"] = "id,text\nline:a,Ah.\n",
    ["voices/en/a.ogg"] = "",
    ["voices/en/act1/line:b.WAV"] = "",
    ["voices/en/c.ogg"] = "",
    ["voices/en/d.ogg.import"] = "",
    ["voices/fr/a.mp3"] = "",
  }

  local function voices(lang)
    local lines = yarn.events("line", FILES, { lang = lang })
    return { lines[1].voice, lines[2].voice, lines[3].voice, lines[4].voice }
  end

  it(
    "is its tag, or else the recording that is named after its id",
    function() assert.same({ "p/voices/en/a.ogg", "p/voices/en/act1/line:b.WAV", "shout_2" }, voices "en") end
  )

  it(
    "is that of the game's language, or else of the base language",
    function() assert.same({ "p/voices/fr/a.mp3", "p/voices/en/act1/line:b.WAV", "shout_2" }, voices "fr-CA") end
  )
end)
