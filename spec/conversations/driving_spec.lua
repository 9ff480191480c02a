local content = require "spec.support.content"
local support = require "spec.conversations.support"
local yarn = require "spec.support.yarn"

local begin, node, take, talk, told = support.begin, yarn.node, support.take, support.talk, support.told

local TOWN = node("Smith", '<<declare $gold = 0>>\nSmith: Visit {visited_count("Smith")}.\n<<set $gold += 1>>\n-> Buy\n-> Leave')
  .. node("Start", "Dawn.")
  .. node("Outer", "<<detour Smith>>\nAfter.")

describe("a game that is opened idle", function()
  it("starts no node, not even Start, and has not ended", function()
    local game <close> = support.story(TOWN)
    assert.same({}, told(game))
    assert.same({ false, false }, { game:is_running(), game:state().done })
  end)

  it("is still idle when its save is loaded", function()
    local game <close> = support.story(TOWN)
    local loaded <close> = assert(yarn.open(TOWN, { save = game:save() }))
    assert.same({}, told(loaded))
  end)

  it("enters an adventure's room without its intro, and may start a node before its first event", function()
    local definition = content.game(nil, { start = { room = "cell", intro = { "Once upon a time." } } })
    local game <close> = assert(content.open({ ["game.json"] = definition, ["stories/a.yarn"] = TOWN }, nil, { idle = true }))
    assert.same({ "Dawn." }, (talk(game, "Start")))
    assert.same({ "cell", false }, { game:view().room, game:view().busy })
  end)

  it("runs the listeners of game:start once, even if a node is started at once", function()
    local plugin = [[
      local function count(game) game:set("starts", (game:get "starts" or 0) + 1) end
      tw.on("game:start", { writes = { flags = { "starts" } }, run = count })]]
    local game <close> = assert(content.open({ ["a.yarn"] = TOWN }, plugin, { idle = true }))
    talk(game, "Start")
    talk(game, "Start")
    assert.equal(1, game:get "starts")
  end)

  it("needs no start in a graph story, which is refused otherwise", function()
    local story = content.story { first = content.say "Hello." }
    story.start = nil
    local game <close> = assert(content.open(story, nil, { idle = true }))
    assert.same({ "Hello." }, (talk(game, "first")))
    assert.refused("start-missing", {}, content.open(story))
  end)
end)

for kind, open in pairs { ["a story"] = support.story, ["an adventure"] = support.adventure } do
  describe("the main conversation of " .. kind, function()
    it("starts again and again", function()
      local game <close> = open(TOWN)
      for visit = 0, 2 do
        assert.same({ ("Smith: Visit %d."):format(visit), "-> Buy | Leave" }, (talk(game, "Smith", { 2 })))
        assert.same({ false, visit + 1 }, { game:is_running(), game:variable "gold" })
      end
    end)

    it("is stopped with its callers: the open event is withdrawn, and nothing more runs", function()
      local game <close> = open(TOWN)
      local line = begin(game, "Outer")
      assert.is_true(game:is_running())
      assert(game:stop())
      assert.same({ { kind = "withdrawn", closes = line.ticket } }, take(game, "withdrawn"))
      assert.equal("StaleTicket", select(2, game:answer(line.ticket)).code)
      assert.same({ false, false, 0 }, { game:is_running(), game:view().busy, game:variable "gold" })
      assert.same({ "Dawn." }, (talk(game, "Start")))
    end)

    it("may be stopped when there is none, and before its first event", function()
      local game <close> = open(TOWN)
      assert(game:stop())
      assert(game:start "Smith")
      assert(game:stop())
      assert.same({}, take(game, "line"))
    end)

    it("comes back when its stop is undone, and goes when its start is", function()
      local game <close> = open(TOWN)
      begin(game, "Smith")
      assert(game:stop())
      take(game)
      assert(game:undo())
      assert.equal("Visit 0.", take(game, "line")[1].text)
      assert(game:undo())
      assert.same({ {}, false }, { take(game, "line"), game:is_running() })
    end)

    it("names the nearest node for one that does not exist, and goes on", function()
      local game <close> = open(TOWN)
      local line = begin(game, "Smith")
      assert.refused("name-unknown", { meant = "Smith" }, game:start "Smiht")
      assert(game:answer(line.ticket))
    end)
  end)
end

describe("stopping in an adventure", function()
  it("lets the rule that called the story go on", function()
    local game <close> = support.adventure(TOWN, nil, content.door { { story = "Smith" }, "The door shuts." })
    assert(game:act("open", "door"))
    take(game)
    assert(game:stop())
    assert.same({ "The door shuts." }, (content.run(game)))
  end)

  it("is refused while a rule that is no story runs", function()
    local game <close> = support.adventure(TOWN, nil, content.door { "Stuck." })
    assert(game:act("open", "door"))
    assert.refused("game-busy", {}, game:stop())
    assert.same({ "Stuck." }, (content.run(game)))
  end)
end)

describe("a game's nodes", function()
  local LETS = node("Inn", "<<declare $day = 1>>\nQuiet.", "when: always\nsubtitle: quiet")
    .. node("Inn", "A feast.", "when: $day > 1\nsubtitle: feast\ntags: loud  night")
    .. node("Inn", "Welcome.", "when: once\nsubtitle: welcome")
    .. node("Road", "Dust.", "colour: pale green\nposition: 10,-20")

  local function subtitles(nodes)
    for index, found in ipairs(nodes) do
      nodes[index] = found.headers.subtitle
    end
    return nodes
  end

  it("come in the order written, with their headers and tags", function()
    local game <close> = support.story(LETS)
    local nodes = game:nodes()
    assert.same({ 4, "Inn", { "loud", "night" }, "$day > 1" }, { #nodes, nodes[2].title, nodes[2].tags, nodes[2].headers.when })
    assert.same({ "pale green", "10,-20", {} }, { nodes[4].headers.colour, nodes[4].headers.position, nodes[4].tags })
    assert.same({ nodes[4] }, game:nodes "Road")
    assert.refused("name-unknown", { meant = "Road" }, game:nodes "Raod")
  end)

  it("tell which of a group could play now, and asking changes nothing", function()
    local game <close> = support.story(LETS, { saliency = "best" })
    local before = game:save()
    assert.same({ "quiet", "welcome" }, subtitles(game:available "Inn"))
    assert.equal(before, game:save())
    assert.same({ "Welcome." }, (talk(game, "Inn")))
    assert(game:set_variable("day", 2))
    assert.same({ "quiet", "feast" }, subtitles(game:available "Inn"))
    assert.equal(1, #game:available "Road")
  end)

  it("include the entries of a graph story", function()
    local game <close> = assert(content.open(content.story { first = content.say "Hello." }))
    assert.same({ { title = "first", headers = {}, tags = {} } }, game:nodes())
    assert.equal("first", take(game, "line")[1].node)
  end)

  it("are named by their lines, through a detour and in a group", function()
    local game <close> = support.story(LETS .. node("Trip", "Off.\n<<detour Road>>\n<<jump Inn>>"))
    local names = {}
    for _, event in ipairs(select(2, talk(game, "Trip"))) do
      names[#names + 1] = event.kind == "line" and event.node or nil
    end
    assert.same({ "Trip", "Road", "Inn" }, names)
  end)
end)
