local content = require "spec.support.content"
local patched = require "spec.saves.patched"
local support = require "spec.conversations.support"
local yarn = require "spec.support.yarn"

local begin, node, take, talk, told = support.begin, yarn.node, support.take, support.talk, support.told

local TOWN = node("Smith", '<<declare $barks = 0>>\nHello.\n{$barks} {visited("Bark")} {has("key")}\n-> Buy\n-> Leave')
  .. node("Bark", "Halt.\n<<set $barks += 1>>\n<<give_item key>>\nMove on.")
  .. node("Ask", "-> Yes\n    Good.\n-> No")
  .. node("Broken", "{missing()}")

local function only(events, pattern)
  local found = {}
  for _, event in ipairs(events) do
    found[#found + 1] = event:find(pattern) and event or nil
  end
  return found
end

for kind, open in pairs { ["a story"] = support.story, ["an adventure"] = support.adventure } do
  describe("a channel of " .. kind, function()
    it("runs beside the main conversation, and shares its variables, visits and bag", function()
      local game <close> = open(TOWN)
      local hello = begin(game, "Smith")
      local said, events = talk(game, "Bark", nil, "guard")
      assert.same({ "Halt.", "Move on." }, only(said, "%.$"))
      assert.same({ kind = "end", channel = "guard" }, events[#events])
      assert.same({ true, false, false }, { game:is_running(), game:is_running "guard", game:state().done })
      assert(game:answer(hello.ticket))
      assert.same({ "line 1 True True" }, told(game))
    end)

    it("does not make the game busy, and outlives the main conversation", function()
      local game <close> = open(TOWN)
      local halt = begin(game, "Bark", "guard")
      assert.same({ "guard", false, false }, { halt.channel, game:view().busy, game:is_running() })
      talk(game, "Ask", { 2 })
      assert(game:answer(halt.ticket))
      assert.same({ "Move on." }, (content.run(game)))
    end)

    it("is stopped alone, and gives way to the next that is started on it", function()
      local game <close> = open(TOWN)
      begin(game, "Smith")
      local halt, menu = begin(game, "Bark", "guard"), begin(game, "Ask", "cat")
      assert(game:stop "guard")
      assert.same({ { kind = "withdrawn", closes = halt.ticket, channel = "guard" } }, take(game, "withdrawn"))
      assert.same({ true, true, "cat" }, { game:is_running(), game:is_running "cat", menu.channel })
      assert(game:start("Bark", { channel = "cat" }))
      assert.same({ "cat/withdrawn", "cat/line Halt." }, told(game))
    end)

    it("is in the save, with its open event", function()
      local game <close> = open(TOWN)
      begin(game, "Smith")
      begin(game, "Bark", "garde à vous")
      local menu = begin(game, "Ask", "cat")
      local loaded <close> = open(TOWN, { save = game:save() })
      assert.same({ "line Hello.", "garde à vous/line Halt.", "cat/choice" }, only(told(loaded), "[lc][ih][no]"))
      assert(loaded:answer(menu.ticket, 1))
      assert.same({ "cat/line Good." }, told(loaded))
    end)

    it("is in undo", function()
      local game <close> = open(TOWN)
      local halt, menu = begin(game, "Bark", "guard"), begin(game, "Ask")
      assert(game:answer(menu.ticket, 2))
      assert(game:answer(halt.ticket))
      content.run(game)
      assert(game:undo())
      assert.same({ "guard/line Halt." }, only(told(game), "line"))
      assert.same({ 0, false }, { game:variable "barks", game:has "key" })
    end)

    it("fails alone", function()
      local game <close> = open(TOWN)
      local hello, failure = begin(game, "Smith"), begin(game, "Broken", "ghost")
      assert.same({ "error", "ghost" }, { failure.kind, failure.channel })
      assert(game:answer(hello.ticket))
      assert.same({ "line 0 False False" }, told(game))
      assert(game:answer(failure.ticket, "cancel"))
      take(game)
      assert.same({ true, false }, { game:is_running(), game:is_running "ghost" })
    end)

    it("has an outcome() of its own", function()
      local game <close> = open(node("Give", "<<give_item key>>\nWait.\n{outcome()}") .. node("Take", "<<take_item key>>\nWait.\n{outcome()}"))
      local function to_wait(title, channel)
        local event = begin(game, title, channel)
        while event.kind ~= "line" do
          assert(game:answer(event.ticket))
          event = take(game, "line")[1]
        end
        return event
      end
      local giving, taking = to_wait "Give", to_wait("Take", "thief")
      assert(game:answer(giving.ticket))
      assert(game:answer(taking.ticket))
      assert.same({ "line Received", "thief/line Taken" }, told(game))
    end)

    it("needs a name", function()
      local game <close> = open(TOWN)
      assert.refused("channel-unnamed", {}, game:start("Bark", { channel = "" }))
    end)

    it("goes on the same after a save at any moment of seeded play", function()
      local source = TOWN .. node("Luck", "{dice(100)}\n=> a\n=> b\n<<detour Ask>>\n{dice(100)} {$barks}")
      local titles, channels = { "Smith", "Bark", "Ask", "Luck" }, { "a", "b", "c" }
      -- With `is_reloaded`, the game is loaded from its own save before each input.
      local function play(seed, is_reloaded)
        local game <close> = open(source)
        local waiting, record = {}, {}
        math.randomseed(seed)
        take(game)
        for _ = 1, 60 do
          if is_reloaded then take(game:load(game:save()) and game) end
          local move, channel = math.random(6), channels[math.random(4)]
          local event = move > 2 and waiting[channel or ""]
          local is_taken = move == 1 and game:stop(channel) or event and game:answer(event.ticket, event.options and math.random(2))
          record[#record + 1] = is_taken or game:start(titles[math.random(#titles)], { channel = channel }) or false
          for _, sent in ipairs(take(game)) do
            record[#record + 1] = sent
            if sent.ticket then waiting[sent.channel or ""] = sent end
          end
        end
        return record, game:history(), game:state()
      end
      for seed = 1, 10 do
        assert.same({ play(seed, false) }, { play(seed, true) })
      end
    end)
  end)
end

describe("a channel", function()
  it("lets the player of an adventure act, and ends with the game", function()
    local game <close> = support.adventure(TOWN, nil, content.door { "Out.", { ["end"] = true } })
    begin(game, "Bark", "guard")
    assert.same({ "Out." }, (content.act(game, "open", "door")))
    assert.is_false(game:is_running "guard")
    assert.refused("game-over", {}, game:start("Bark", { channel = "guard" }))
  end)

  it("plays a graph story", function()
    local story = content.story { first = content.say("One.", "second"), second = content.say "Two." }
    local game <close> = assert(content.open(story, nil, { idle = true }))
    begin(game, "first")
    assert.same({ "One.", "Two." }, (talk(game, "first", nil, "echo")))
    assert.is_true(game:is_running())
  end)

  local function after_patch(source)
    local game <close> = support.story(patched.files(source, 1))
    begin(game, "Talk")
    begin(game, "Bark", "guard")
    local loaded <close> = assert(patched.open(source, 2, game:save()))
    local lines, warnings = patched.go_on(loaded)
    table.sort(lines)
    return lines, warnings
  end

  it("keeps its place through a patch", function()
    local source = node("Talk", "Hello.") .. node("Bark", "((|New.\n))Halt((.|!)) #line:halt\nOn.")
    assert.same({ { "Halt!", "Hello.", "On." }, {} }, { after_patch(source) })
  end)

  it("is dropped with a warning when a patch removes its node, and the main conversation stays", function()
    local lines, warnings = after_patch(node("Talk", "Hello.") .. "((" .. node("Bark", "Halt.") .. "|))")
    assert.same({ "Hello." }, lines)
    assert.same({ "guard" }, warnings["save-names-dropped"]["places in the channels"])
    assert.is_nil(warnings["save-went-back"])
  end)
end)
