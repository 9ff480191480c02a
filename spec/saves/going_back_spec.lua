-- When a save's place is gone, play goes back to the latest point that still exists, with the state as it was there.
local busy_game = require "spec.support.busy_game"
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local patched = require "spec.saves.patched"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"
local tablex = require "pl.tablex"
local yarn = require "spec.support.yarn"

local node, went_back = yarn.node, saves.went_back

local GOLD = "<<declare $gold = 0>>\n"
local PAY = "<<set $gold += 1>>\n"

describe("a story whose place is gone", function()
  it("goes back to the line before, and pays what follows that once", function()
    local text = GOLD .. PAY .. "One.\n" .. PAY .. "((Two.\n|))Purse {$gold}"
    assert.same({ { "One.", "Purse 2" }, went_back "yarn:Start" }, { patched.run(text, { at = "Two." }) })
  end)

  it("goes back to the menu when the option taken is gone, and names the host's commands since", function()
    local text = GOLD .. "<<music>>\n((-> Rob\n  " .. PAY .. "  <<achievement thief>>\n  <<wait 1>>\n  A.\n  B.\n  C.\n|))-> Leave\nPurse {$gold}"
    assert.same({ { "-> Leave", "Purse 0" }, went_back("yarn:Start", "achievement") }, { patched.run(text, { 1, at = "C." }, { 1 }) })
  end)

  it("goes back to the start of its node when all of that is rewritten", function()
    local text = node("Start", GOLD .. PAY .. "<<jump Hall>>") .. node("Hall", PAY .. "((A.\nB.\nC.\nD.|Purse {$gold}))")
    assert.same({ { "Purse 2" }, went_back "yarn:Hall" }, { patched.run(text, { at = "D." }) })
  end)

  local function chapters(count, first_removed)
    local text = node("Start", GOLD .. "<<jump N1>>")
    for number = 1, count do
      local sequel = number + 1 == first_removed and "((N" .. first_removed .. "|End))" or "N" .. number + 1
      local body = ("%sLine %d.\n<<jump %s>>"):format(PAY, number, sequel)
      text = text .. (number < first_removed and node("N" .. number, body) or "((" .. node("N" .. number, body) .. "|))")
    end
    return text .. node("End", "Purse {$gold}")
  end

  it("goes back past a whole chapter that is gone, and keeps the progress before that", function()
    local transcript, warnings = patched.run(chapters(100, 90), { at = "Line 100." })
    assert.same({ "Purse 89", "yarn:N100" }, { transcript[#transcript], warnings["save-went-back"].list })
    assert.is_true(#transcript < 33)
  end)

  it("begins again, with its seed, when nothing that it has passed is left", function()
    local text = node("((First|Other))", GOLD .. "((" .. PAY .. "Old.\nOlder.|{dice(1000)} {$gold}))")
    local transcript, warnings = patched.run(text, { at = "Older." })
    assert.same({ patched.go_on(patched.open(text, 2)), went_back "yarn:First" }, { transcript, warnings })
  end)

  it("ends a conversation that the host began at a node that is gone, with the state from before it", function()
    local text = node("Start", GOLD .. PAY) .. "((" .. node("Shop", PAY .. "Welcome.") .. "|))"
    local game = content.start(patched.files(text, 1))
    assert(game:start "Shop")
    game = assert(patched.open(text, 2, patched.play_to(game, {}, "Welcome."):save()))
    assert.same({ {}, went_back "yarn:Shop" }, { patched.go_on(game) })
    assert.same({ { gold = 1 }, true }, { game:state().variables, game:state().done })
  end)

  it("has the same way back after thousands of lines, loads and an earlier patch", function()
    local function version(opening, ending) return GOLD .. opening .. "-> Go\n" .. ending .. "-> Stay\nPurse {$gold}" end
    local long = "  " .. PAY .. ("  Step.\n"):rep(6000) .. "  Last.\n"
    local game = patched.play_to(assert(patched.open(version("", long), 1)), { 1 }, "Last.")
    assert(game:load(game:save()))
    game = assert(patched.open(version("New.\n", long), 1, game:save()))
    local ending = version("New.\n", ""):gsub("%-> Go\n", "")
    assert.same({ { "-> Stay", "Purse 0" }, went_back "yarn:Start" }, { patched.go_on(patched.open(ending, 1, game:save()), { 1 }) })
  end)

  it("withdraws what was open when a reload goes back, and never uses a ticket twice", function()
    local files = { ["a.yarn"] = yarn.file "One.\nTwo.\nThree." }
    local engine <close> = assert(memory.engine(files))
    local game <close> = patched.play_to(assert(engine:play "a.yarn"), {}, "Two.")
    files["a.yarn"] = yarn.file "One.\nThree."
    assert(game:reload())
    local events = stage.drain(game)
    assert.same({ "withdrawn", "warning", "One." }, stage.outline(events))
    assert.same({ 2, 3, true }, { events[1].closes, events[3].ticket, events[3].resumed })
  end)
end)

describe("an effect that a patch moves across the place", function()
  local PAID, UNPAID = "((" .. PAY .. "|))", "((|" .. PAY .. "))"
  local MENU, PURSE = "-> Yes\n-> No\n", "Purse {$gold}"
  local function options(body) return "-> Yes\n" .. body .. "  A.\n-> No\n" .. body .. "  B.\n" end

  for name, text in pairs {
    ["into the options"] = "Hi.\n" .. PAID .. options("((|  " .. PAY .. "))") .. PURSE,
    ["out of the options"] = "Hi.\n" .. UNPAID .. options("((  " .. PAY .. "|))") .. PURSE,
    ["with another amount"] = "Hi.\n((<<set $gold += 7>>\n|))" .. MENU .. UNPAID .. PURSE,
    ["with another condition"] = "Hi.\n((<<if true>>\n" .. PAY .. "<<endif>>\n|))" .. MENU
      .. "((|<<if $gold < 9>>\n" .. PAY .. "<<endif>>\n))" .. PURSE,
    ["out of the node before"] = "Hi.\n" .. PAID .. "<<jump Two>>\n===\ntitle: Two\n---\n" .. MENU .. UNPAID .. PURSE,
    ["into the node before"] = "Hi.\n" .. UNPAID .. "<<jump Two>>\n===\ntitle: Two\n---\n" .. MENU .. PAID .. PURSE,
    ["in a detour"] = "Hi.\n((<<detour Pay>>\n|))" .. MENU .. "((|<<detour Pay>>\n))" .. PURSE .. "\n===\ntitle: Pay\n---\nPaid.\n" .. PAY,
  } do
    it("happens once when it is moved " .. name, function()
      local transcript, warnings = patched.run(node("Start", GOLD .. text), {}, { 1 })
      assert.same({ "Hi.", "-> Yes | No", "Purse 1" }, { transcript[1], transcript[2], transcript[#transcript] })
      assert.is_table(warnings["save-went-back"])
    end)
  end

  local function lines(between)
    local text = GOLD
    for number = 1, 100 do
      text = text .. ("Line %d.\n"):format(number) .. between
    end
    return text
  end

  it("happens once, however far it is moved", function()
    local transcript = patched.run(PAID .. lines "" .. UNPAID .. PURSE, { at = "Line 50." })
    assert.equal("Purse 1", transcript[#transcript])
  end)

  it("happens once, however many other effects it is moved across", function()
    local others = lines "<<set $other += 1>>\n"
    for _, text in ipairs { PAID .. others .. UNPAID, UNPAID .. others .. PAID } do
      local transcript = patched.run("<<declare $other = 0>>\n" .. text .. PURSE, { at = "Line 50." })
      assert.equal("Purse 1", transcript[#transcript])
    end
  end)

  it("happens once when it is moved across many, and another of those is edited too", function()
    local text = "<<declare $other = 0>>\n" .. PAID .. lines "<<set $other += 1>>\n" .. UNPAID .. "<<set $other += ((1|2))>>\n" .. PURSE
    local transcript = patched.run(text, { at = "Line 50." })
    assert.equal("Purse 1", transcript[#transcript])
  end)

  it("is not suspected of a long node that is full of the same effect", function()
    local transcript, warnings = patched.run("((Hi|Hello)).\n" .. lines(PAY) .. PURSE, { at = "Line 50." })
    assert.same({ "Line 50.", "Purse 100", {} }, { transcript[1], transcript[#transcript], warnings })
  end)

  it("is named, if it is the host's", function()
    local _, warnings = patched.run("Hi.\n((<<charge 5>>\n|))-> Yes\n((|  <<charge 5>>\n))-> No", {}, { 1 })
    assert.same(went_back("yarn:Start", "charge"), warnings)
  end)

  it("costs a warning, and not the place, when the save has no earlier point", function()
    local text = GOLD .. PAID .. "Hi.\n" .. UNPAID .. "Bye."
    local save = json.decode(patched.play_to(assert(patched.open(text, 1)), {}, "Hi."):save())
    save.back = nil
    local transcript, warnings = patched.go_on(patched.open(text, 2, json.encode(save)))
    assert.same({ { "Hi.", "Bye." }, { "save-place-gone" } }, { transcript, tablex.keys(warnings) })
  end)
end)

describe("an adventure whose place is gone", function()
  local function reopen(parts, plugins, play)
    local files = stage.files(parts)
    local game = mods.start({ files = patched.files(files, 1) }, plugins)
    play(game)
    return assert(mods.open({ files = patched.files(files, 2) }, plugins, { save = game:save() }))
  end

  it("goes back to before the action, with its bag, its storage and its scripts as they were", function()
    local plugin = 'tw.command("note", function(game) game.storage.n = (game.storage.n or 0) + 1 game:present("flash", {}, { wait = false }) end)'
    local parts = {
      game = "scripts: [{ id: s, do: [{ wait: 500 }, { inc: ticks }] }]",
      push = "{ custom: note }",
      open = "{ lose: rope }, { gain: key }, { custom: note }, { wait: 400 }((, Gone.|))",
    }
    local before
    local game = reopen(parts, plugin, function(game)
      stage.act(game, "push")
      stage.tick(game, 200)
      before = json.decode(game:save())
      stage.act(game, "open")
      assert(game:tick(400))
      stage.drain(game)
    end)
    assert.same({ {}, went_back("rule:cell: open door #0", "flash") }, { saves.heard(game) })
    local after = json.decode(game:save())
    assert.same({ { "rope" }, { mod = { n = 1 } }, before.fibers }, { after.inventory, after.storage, after.fibers })
  end)

  local ROOMS = "start: { room: cell }\nitems: { key: { name: key } }\nrooms:\n"
    .. "  - { id: cell, hotspots: { door: { name: door } }, on: [{ verb: open, a: door, do: [{ inc: left }((, { goto: yard }|))] }] }\n"
    .. "((  - { id: yard, hotspots: { door: { name: door } }, on: [{ verb: open, a: door, do: [{ inc: dug }] }] }|))"

  it("goes back to the room before when its own is gone, however long ago that was", function()
    local game = content.start(patched.files({ ["game.yaml"] = ROOMS }, 1))
    for count = 1, 400 do
      stage.act(game, "open")
      if count % 150 == 0 then assert(game:load(game:save())) end
    end
    game = assert(patched.open({ ["game.yaml"] = ROOMS }, 2, game:save()))
    assert.same({ {}, went_back "yard" }, { saves.heard(game) })
    assert.same({ "cell", {} }, { game:state().room, game:state().flags })
  end)

  it("puts the player at the start, with all that they have, when there is no room to go back to", function()
    local files = { ["game.yaml"] = "start: { room: ((cell|hall)), flags: { rich: ((true|false)) } }\nrooms: [{ id: ((cell|hall)) }]" }
    local game = assert(patched.open(files, 2, content.start(patched.files(files, 1)):save()))
    assert.same({ {}, { ["save-names-dropped"] = { rooms = { "cell" } } } }, { saves.heard(game) })
    assert.same({ "hall", { rich = true } }, { game:state().room, game:state().flags })
  end)

  it("goes back from a branch of a parallel that is gone", function()
    local game = reopen({ open = "{ inc: n }, { parallel: [[{ wait: 50 }]((, [Gone.]|))] }" }, nil, function(game) stage.begin(game, "open") end)
    assert.same({ {}, went_back "start" }, { saves.heard(game) })
    assert.same({}, game:state().flags)
  end)
end)

describe("the points of a save", function()
  local function patch(value, change)
    if getmetatable(change).__jsontype == "array" then return change[1] end
    local made = {}
    for key, part in pairs(value or {}) do
      made[key] = part
    end
    for key, part in pairs(change) do
      key = getmetatable(value or change).__jsontype == "array" and tonumber(key) + 1 or key
      made[key] = patch(made[key], part)
    end
    return setmetatable(made, getmetatable(value or change))
  end

  -- All that a point holds.
  local function state_of(save)
    local state = patch(save, json.decode '{"back":[],"outline":[],"tickets":[],"outbox":[],"history":[],"linesSeen":[]}')
    for index, fiber in ipairs(state.fibers) do
      state.fibers[index] = patch(fiber, json.decode '{"ticket":[],"sent":[],"seen":[]}')
    end
    return state
  end

  local AT_NODE = 1 << 4

  for seed = 1, 3 do
    it("are each a state that the game was in, with seed " .. seed, function()
      -- `pick` is called just before each input.
      local function play(before_input)
        local game, open, saved = assert(content.open(busy_game.project(), busy_game.PLUGIN, { seed = seed })), {}, {}
        local function pick(most) return before_input(game) or math.random(most) end
        math.randomseed(seed)
        before_input(game)
        for count = 1, 400 do
          busy_game.move(game, open, pick)
          if count % 20 == 0 then saved[#saved + 1] = json.decode((game:save())) end
        end
        return saved
      end
      -- One game is saved before every input to learn the states. The other's points come from its journal.
      local states, checked = {}, 0
      local often = play(function(game) table.insert(states, state_of(json.decode((game:save())))) end)
      assert.same(often, play(function() end))
      for _, save in ipairs(often) do
        local state = state_of(save)
        local patches = json.decode(((save.back and save.back.patches or "[]"):gsub("['\"]", { ["'"] = '"', ['"'] = "'" })))
        for index, change in ipairs(patches) do
          state = patch(state, change)
          local was_there = tablex.find_if(states, tablex.deepcompare, state)
          assert.is_true(was_there ~= nil or save.back.kinds[index] & AT_NODE ~= 0)
          checked = checked + (was_there and 1 or 0)
        end
      end
      assert.is_true(checked > 15)
    end)
  end
end)

describe("a save", function()
  it("does not grow with content that the player has not met", function()
    local function size(count)
      local text = node("Start", ("Line.\n"):rep(30) .. "Here.\n" .. ("Line.\n<<fade>>\n"):rep(count))
      for number = 1, count do
        text = text .. node("N" .. number, "Hello " .. number .. ". <<once>>")
      end
      return #patched.play_to(assert(patched.open(text, 1)), {}, "Here."):save()
    end
    assert.is_true(size(3000) < size(30) + 10)
  end)
end)
