local content = require "spec.support.content"
local memory = require "spec.support.memory"
local patched = require "spec.saves.patched"
local support = require "spec.conversations.support"
local yarn = require "spec.support.yarn"

local begin, node, take, talk = support.begin, yarn.node, support.take, support.talk

local PURSE = node("Earn", "<<declare $gold = 0>>\n<<declare $rich = $gold >= 10>>\n<<set $gold += 5>>\nPaid.\n<<set $gold += 5>>")

local function changes(game)
  local found = take(game, "variable")
  for index, event in ipairs(found) do
    found[index] = ("%s=%s"):format(event.name, event.value)
  end
  return found
end

describe("a host's reading of variables", function()
  it("gives stored and smart ones, with or without the $", function()
    local game <close> = support.story(PURSE)
    assert.same({ 0, false }, { game:variable "gold", game:variable "$rich" })
    talk(game, "Earn")
    assert.same({ 10, true }, { game:variable "$gold", game:variable "rich" })
  end)

  it("names the nearest for an unknown one, and refuses to set a smart one", function()
    local game <close> = support.story(PURSE)
    assert.refused("name-unknown", { meant = "gold" }, game:variable "glod")
    assert.refused("name-unknown", { meant = "rich" }, game:watch "rihc")
    assert.refused("smart-variable-set", { name = "rich" }, game:set_variable("rich", true))
  end)

  it("does not use up the game's chance", function()
    local source = node("Roll", "<<declare $luck = dice(1000)>>\n{$luck} {dice(1000)}")
    local read <close> = support.story(source)
    local unread <close> = support.story(source)
    assert(read:variable "luck" and read:watch "luck")
    assert.same(talk(unread, "Roll"), (talk(read, "Roll")))
  end)
end)

describe("a watched variable", function()
  it("sends each change, in its place among the lines", function()
    local game <close> = support.story(PURSE)
    assert(game:watch "gold" and game:watch "gold" and game:watch "rich")
    local events = select(2, talk(game, "Earn"))
    assert.same({ kind = "variable", name = "gold", value = 5 }, events[1])
    assert.same({ "Paid.", 10, "rich", true }, { events[2].text, events[3].value, events[4].name, events[4].value })
  end)

  it("sends changes that follow one another with no line between", function()
    local game <close> = support.story(node("Count", "<<declare $n = 0>>\n<<set $n = 1>>\n<<set $n = 1>>\n<<set $n = 2>>\n<<set $n = 0>>"))
    assert(game:watch "n" and game:start "Count")
    assert.same({ "n=1", "n=2", "n=0" }, changes(game))
  end)

  it("tells of the host's own writes, of undo, of a load and of a channel, until it is unwatched", function()
    local game <close> = support.story(PURSE)
    local poor = game:save()
    assert(game:watch "gold" and game:start("Earn", { channel = "boss" }))
    assert.same({ "gold=5" }, changes(game))
    assert(game:undo())
    assert.same({ "gold=0" }, changes(game))
    assert(game:set_variable("gold", 7))
    assert.same({ "gold=7" }, changes(game))
    assert(game:load(poor))
    assert.same({ "gold=0" }, changes(game))
    assert(game:unwatch "gold" and game:set_variable("gold", 9))
    assert.same({}, changes(game))
  end)

  it("follows the bag and the flags if it is smart", function()
    local game <close> = support.story(node("A", '<<declare $ready = has("key") and flag("awake")>>\nA.'))
    assert(game:watch "ready" and game:gain "key" and game:set("awake", true) and game:lose "key")
    assert.same({ "ready=true", "ready=false" }, changes(game))
  end)

  it("is still watched after a reload, and is no part of the save", function()
    local files = { ["p/a.yarn"] = PURSE }
    local engine <close> = assert(memory.engine(files))
    local game <close> = assert(engine:play("p", { idle = true }))
    local before = game:save()
    assert(game:watch "gold")
    assert.equal(before, game:save())
    files["p/a.yarn"] = node("First", '<<declare $name = "">>\nA.') .. PURSE
    assert(game:reload() and game:set_variable("gold", 3))
    assert.same({ "gold=3" }, changes(game))
  end)

  it("warns once, and lets the story go on, if it is smart and cannot be worked out", function()
    local game <close> = support.story(node("A", '<<declare $text = "1">>\n<<declare $n = number($text)>>\n<<set $text = "x">>\nOne.\nTwo.'))
    assert(game:watch "n")
    local said, events = talk(game, "A")
    assert.same({ { "One.", "Two." }, "warning", 4 }, { said, events[1].kind, #events })
  end)
end)

describe("a host's flags", function()
  it("are read by the story, kept in the save, and unset by nil", function()
    local source = node("A", '{flag("mood")} {flag("level") + 1}')
    local game <close> = support.story(source)
    assert(game:set("mood", "grim") and game:set("level", 2) and game:set("gone", true) and game:set("gone", nil))
    local loaded <close> = support.story(source, { save = game:save() })
    assert.same({ { "grim 3" }, "grim" }, { talk(loaded, "A"), loaded:get "mood" })
    assert.same({ mood = "grim", level = 2 }, loaded:state().flags)
  end)

  it("end an adventure's wait for them, and complete its objectives", function()
    local goal = { objectives = { wake = { title = "Wake up", done = "awake" } } }
    local game <close> = support.adventure(PURSE, nil, content.door({ { waitUntil = "awake" }, "Up." }, goal))
    content.act(game, "open", "door")
    assert(game:set("awake", true))
    local lines, _, events = content.run(game)
    assert.same({ { "Up." }, "objective" }, { lines, events[1].kind })
  end)
end)

describe("the bag of a story", function()
  local SHOP = node("Buy", '<<give_item potion 3>>\n<<give_item potion>>\n<<take_item potion 2>>\n{count("potion")}')

  it("stacks an item that the story gives a count", function()
    local game <close> = support.story(SHOP)
    assert.same({ "2" }, (talk(game, "Buy")))
    assert.same({ { potion = 2 }, { "potion" }, 2 }, { game:state().counts, game:state().inventory, game:view().bag[1].count })
  end)

  it("takes any item from the host, and stacks one that is given a count", function()
    local game <close> = support.story(SHOP)
    assert(game:gain "map" and game:gain "map" and game:gain("arrow", 20) and game:gain "arrow" and game:lose("arrow", 6))
    local loaded <close> = support.story(SHOP, { save = game:save() })
    assert.same({ 1, 15, 0, true, false }, { loaded:count "map", loaded:count "arrow", loaded:count "axe", loaded:has "map", loaded:has "axe" })
    assert(loaded:lose("arrow", 100))
    assert.same({ "map" }, loaded:state().inventory)
    assert.error_matches(function() loaded:gain("arrow", -2) end, "0 or more")
  end)

  it("lets take_item take nothing when there are too few", function()
    local game <close> = support.story(node("Pay", '<<give_item coin 2>>\n<<take_item coin 3>>\n{outcome()} {count("coin")}'))
    assert.same({ "Missing 2" }, (talk(game, "Pay")))
  end)

  it("goes back with undo", function()
    local game <close> = support.story(SHOP)
    assert(game:gain("potion", 1))
    talk(game, "Buy")
    assert(game:undo())
    assert.equal(1, game:count "potion")
  end)

  it("keeps its counts through a migration that renames the item", function()
    local source = {
      ["a.yarn"] = node("Start", "<<give_item ((potion|flask)) 3>>\n-> On"),
      ["migrations.yaml"] = "((|saveVersion: 2\nmigrations: [{ from: 1, renameItem: { potion: flask } }]))",
    }
    local game <close> = assert(patched.open(source, 2, patched.play_to(patched.open(source, 1), {}):save()))
    assert.same({ flask = 3 }, game:state().counts)
  end)
end)

describe("the bag of an adventure", function()
  it("takes only the game's own items from the host", function()
    local game <close> = support.adventure(PURSE)
    assert(game:gain "key" and game:lose "rope")
    assert.same({ { "key" }, 1 }, { game:state().inventory, game:count "key" })
    assert.refused("name-unknown", { meant = "key" }, game:gain "kye")
  end)
end)

describe("a host's handler", function()
  local function open(body, define)
    local engine <close> = assert(memory.engine { ["p/a.yarn"] = PURSE .. node("Test", body) })
    local held = {}
    define(engine, held)
    held.game = assert(engine:play("p", { idle = true }))
    return held.game
  end

  it("may read the game that calls it", function()
    local game <close> = open("<<set $gold = 12>>\n{report()}", function(engine, held)
      engine:func("report", function()
        local game = held.game
        local parts = {
          game:variable "gold",
          game:variable "rich",
          game:get "mood",
          game:count "coin",
          #game:nodes(),
          #game:history(),
          game:state().variables.gold,
        }
        return ("%s %s %s %s %s %s %s"):format(table.unpack(parts))
      end)
    end)
    assert(game:set("mood", "grim") and game:gain("coin", 4))
    assert.same({ "12 true grim 4 2 0 12" }, (talk(game, "Test")))
  end)

  it("gets a refused reading as an error that it may handle", function()
    local game <close> = open("{report()}", function(engine, held)
      engine:func("report", function() return select(2, held.game:variable "glod").reason end)
    end)
    assert.same({ "name-unknown" }, (talk(game, "Test")))
  end)

  it("may not drive the game, and its step then fails", function()
    local game <close> = open("{report()}", function(engine, held)
      engine:func("report", function() return held.game:start "Earn" end)
    end)
    assert.equal("error", begin(game, "Test").kind)
    assert.equal(0, game:variable "gold")
  end)

  it("fails, rather than going round for ever, if it reads a smart variable that calls it", function()
    local game <close> = open("<<declare $loop = again() + 1>>\n{$loop}", function(engine, held)
      engine:func("again", function() return assert(held.game:variable "loop") end)
    end)
    assert.equal("error", begin(game, "Test").kind)
  end)
end)
