-- A patch to a graph story may move an effect any distance across the player's place, and it still happens once.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local patched = require "spec.saves.patched"

local random = math.random

-- ---- Stories from lists of steps ----
--
-- A step is a line, an `amount` of gold, a `menu` of lists that join again, a `call` of a list, that call `again`, a
-- host's action with `outcomes`, or a `hub`, whose lists can each be chosen once and lead back to it.

local GOLD = { kind = "variable", variableRef = "gold" }

local function to(name) return { kind = "node", nodeRef = name } end

local write_steps

local function options_of(story, step, lists, after)
  local options = {}
  for index, list in ipairs(lists) do
    local continuation = write_steps(story, list, after)
    options[index] = { id = step.name .. index, text = { textRef = "t" }, once = step.hub ~= nil, continuation = continuation }
  end
  return options
end

local function node_of(story, step, after)
  if step.amount then
    local amount = { kind = "literal", value = { type = "integer", value = step.amount } }
    local sum = { kind = "operation", operator = "+", operands = { GOLD, amount } }
    return { kind = "set", assignments = { { variableRef = "gold", value = sum } }, continuation = after }
  elseif step.menu then
    return { kind = "choice", options = options_of(story, step, step.menu, after) }
  elseif step.hub then
    return { kind = "choice", options = options_of(story, step, step.hub, to(step.name)), fallback = after }
  elseif step.call then
    story.entries[step.name] = { nodeRef = write_steps(story, step.call, to "back").nodeRef }
    return { kind = "call", target = { entryRef = step.name }, continuation = after }
  elseif step.outcomes then
    local outcomes = { Done = { continuation = after }, Failed = { continuation = step.outcomes == "differ" and to "over" or after } }
    return { kind = "command", commandRef = "pay", outcomes = outcomes }
  elseif step.again then
    return { kind = "call", target = { entryRef = step.again }, continuation = after }
  end
  return { kind = "dialogue", text = { textRef = "t" }, continuation = after }
end

-- Gives the continuation that leads to the first of them.
function write_steps(story, steps, after)
  for index = #steps, 1, -1 do
    story.nodes[steps[index].name] = node_of(story, steps[index], after)
    after = to(steps[index].name)
  end
  return after
end

-- With `begins`, a new game starts at the steps. Otherwise the host starts them as "main".
local function text_of(steps)
  local story = { nodes = { over = { kind = "end" }, back = { kind = "return" } }, entries = { start = { nodeRef = "over" } } }
  story.entries.main = { nodeRef = write_steps(story, steps, to "over").nodeRef }
  if steps.begins then story.entries.start = story.entries.main end
  story.commands = { pay = { key = "pay", outcomes = { { id = "Done", name = "Done" }, { id = "Failed", name = "Failed" } } } }
  story.variables = { gold = { valueType = { kind = "integer" } } }
  local texts = { t = { messages = { en = { segments = { { kind = "text", text = "Well." } } } } } }
  local keyorder = {}
  for name in pairs(story.nodes) do
    keyorder[#keyorder + 1] = name
  end
  table.sort(keyorder)
  return json.encode({ start = { entryRef = "start" }, content = { texts = texts }, execution = story }, { keyorder = keyorder })
end

local function open(steps, save) return assert(content.open({ ["stories/s.json"] = text_of(steps) }, nil, { seed = 1, save = save })) end

-- Takes the first option of each menu. It stops when `stop` is open, which is a line's name or a number of events. Gives
-- the reasons of the warnings, and "asked" for each of the host's actions.
local function play(game, stop)
  local count, warnings = 0, {}
  for event in function() return (game:next()) end do
    assert(event.kind ~= "error", event.message)
    warnings[#warnings + 1] = event.kind == "warning" and event.reason or nil
    warnings[#warnings + 1] = event.kind == "action" and "asked" or nil
    count = count + (event.ticket and 1 or 0)
    if event.ticket and stop and (count == stop or event.id == stop) then break end
    if event.ticket then assert(game:answer(event.ticket, event.options and 1 or event.outcomes and "Done")) end
  end
  return warnings
end

local function save_at(steps, stop)
  local game <close> = open(steps)
  if not steps.begins then
    patched.go_on(game)
    assert(game:start "main")
  end
  play(game, stop)
  return assert(game:save())
end

-- Gives the gold at the end, and the reasons of the warnings. Play may have gone back to before the conversation.
local function finish(steps, save)
  local game <close> = open(steps, save)
  local is_idle = #json.decode(assert(game:save())).fibers == 0
  local warnings = play(game)
  if is_idle and warnings[1] then
    assert(game:start "main")
    play(game)
  end
  return game:state().variables.gold, warnings
end

local function joined(...)
  local all = {}
  for _, part in ipairs { ... } do
    table.move(part.name and { part } or part, 1, part.name and 1 or #part, #all + 1, all)
  end
  return all
end

local function lines(prefix, count)
  local steps = {}
  for number = 1, count do
    steps[number] = { name = prefix .. number }
  end
  return steps
end

local REWARD, HERE = { name = "reward", amount = 5 }, { name = "here" }
local WENT_BACK = { "save-went-back" }

describe("a reward in a graph story", function()
  for _, distance in ipairs { 0, 5, 8, 200 } do
    it(("happens once when it is moved across %d lines on each side of the place, either way"):format(distance), function()
      local before, after = lines("b", distance), lines("a", distance)
      local early, late = joined({ name = "hello" }, REWARD, before, HERE, after), joined({ name = "hello" }, before, HERE, after, REWARD)
      assert.same({ 5, WENT_BACK }, { finish(late, save_at(early, "here")) })
      assert.same({ 5, WENT_BACK }, { finish(early, save_at(late, "here")) })
    end)
  end

  it("happens once when it is renamed or changed as it is moved, beside another like it", function()
    local twin = { name = "twin", amount = 5 }
    local save = save_at(joined({ name = "hello" }, twin, REWARD, lines("b", 9), HERE), "here")
    assert.equal(10, (finish(joined({ name = "hello" }, twin, lines("b", 9), HERE, { name = "prize", amount = 5 }), save)))
    assert.equal(12, (finish(joined({ name = "hello" }, twin, lines("b", 9), HERE, { name = "reward", amount = 7 }), save)))
  end)

  it("happens once when it is moved from before a loop that the place is in to after it", function()
    local hub = { name = "hub", hub = { joined(lines("b", 9), HERE), lines("c", 9) } }
    assert.same({ 5, WENT_BACK }, { finish({ { name = "hello" }, hub, REWARD }, save_at({ { name = "hello" }, REWARD, hub }, "here")) })
  end)

  it("happens once when it is moved out of a call that has returned", function()
    local save = save_at({ { name = "talk", call = joined(lines("b", 2), REWARD, lines("c", 9)) }, HERE }, "here")
    assert.same({ 5, WENT_BACK }, { finish({ { name = "talk", call = joined(lines("b", 2), lines("c", 9)) }, HERE, REWARD }, save) })
  end)

  it("happens once in each call when it is moved within a part that is called three times", function()
    local function story(steps) return { { name = "one", call = steps }, { name = "two", again = "one" }, { name = "three", again = "one" } } end
    local save = save_at(story { { name = "a" }, REWARD, { name = "b" }, { name = "c" } }, 5)
    assert.same({ 15, WENT_BACK }, { finish(story { { name = "a" }, { name = "b" }, { name = "c" }, REWARD }, save) })
  end)

  it("happens once in a story that an adventure plays beside other commands", function()
    local definition = [[{"hero": "ann", "characters": {"ann": {}}, "start": {"room": "r"},
      "rooms": [{"id": "r", "hotspots": {"box": {"name": "box"}},
      "on": [{"verb": "open", "a": "box", "do": [{"parallel": [[{"story": "main"}], [{"set": "opened"}] ]}]}]}]}]]
    local function open_adventure(steps, save)
      return assert(content.open({ ["game.json"] = definition, ["stories/s.json"] = text_of(steps) }, nil, { seed = 1, save = save }))
    end
    local game = open_adventure(joined(REWARD, lines("b", 9), HERE))
    play(game)
    assert(game:act("open", "box"))
    play(game, "here")
    game = open_adventure(joined(lines("b", 9), HERE, REWARD), game:save())
    assert.same({ WENT_BACK, 0 }, { play(game), game:state().variables.gold })
  end)

  it("leaves the place alone when effects are only added, changed and removed on both sides of it", function()
    local function side(prefix, first, last, base)
      local steps = {}
      for number = first, last do
        steps[#steps + 1] = { name = prefix .. number, amount = base + number * (last - first) }
      end
      return steps
    end
    local save = save_at(joined(side("b", 1, 40, 0), HERE, side("a", 1, 40, 9000)), "here")
    assert.same({}, select(2, finish(joined(side("b", 9, 60, 0), HERE, side("a", 9, 60, 9000)), save)))
  end)

  it("is found by a review, for each line that it has crossed", function()
    local files = { ["old.json"] = text_of(joined(lines("x", 70), REWARD, lines("b", 70), lines("y", 70))) }
    files["new.json"] = text_of(joined(lines("x", 70), lines("b", 70), REWARD, lines("y", 70)))
    local count = 0
    for _, finding in ipairs(assert(assert(memory.engine(files)):compare("new.json", "old.json")).findings) do
      count = count + (finding.code == "save-goes-back" and 1 or 0)
    end
    assert.equal(70, count)
  end)
end)

describe("a game that is one graph story, when an effect is moved across every point", function()
  local function story(first, last)
    local steps = joined({ name = "hello" }, first, lines("b", 80), HERE, lines("a", 9), last)
    steps.begins = true
    return steps
  end

  it("keeps its place, and passes over the effect", function()
    local save = save_at(story(REWARD, {}), "here")
    assert.same({ 5, { "save-place-gone" } }, { finish(story({}, REWARD), save) })
    local call = { name = "talk", call = { { name = "c" }, REWARD } }
    assert.same({ 5, { "save-place-gone" } }, { finish(story({}, call), save_at(story(call, {}), "here")) })
  end)

  it("runs an effect that is now behind it, also in a call or as a call, and keeps its place", function()
    local call = { name = "talk", call = { { name = "c" }, REWARD } }
    for _, moved in ipairs { REWARD, call } do
      assert.same({ 5, { "save-place-gone" } }, { finish(story(moved, {}), save_at(story({}, moved), "here")) })
    end
    local empty = { name = "talk", call = { { name = "c" } } }
    assert.same({ 5, { "save-place-gone" } }, { finish(story(call, {}), save_at(story(empty, REWARD), "here")) })
  end)

  it("asks the host once for an action that is now behind it, whenever it is saved again", function()
    local action = { name = "action", outcomes = "differ" }
    local patch = story(action, REWARD)
    local game = open(patch, save_at(story({}, { action, REWARD }), "here"))
    assert.same({ 5, { "save-place-gone", "asked" } }, { finish(patch, game:save()) })
    play(game, 2)
    assert.same({ 5, { "asked" } }, { finish(patch, game:save()) })
  end)

  it("passes over it after going back, when the place is gone as well", function()
    local patch = joined({ name = "hello" }, lines("b", 80), lines("a", 9), REWARD)
    patch.begins = true
    assert.same({ 5, WENT_BACK }, { finish(patch, save_at(story(REWARD, {}), "here")) })
  end)

  it("does not run one that is now in an option which the player may not have taken", function()
    local function menu(steps) return { name = "menu", menu = { { { name = "c" } }, joined({ name = "d" }, steps) } } end
    assert.equal(0, (finish(story(menu(REWARD), {}), save_at(story(menu {}, REWARD), "here"))))
  end)

  it("asks the host for an action again only if the story depends on its outcome", function()
    for outcomes, heard in pairs { alike = { "save-place-gone" }, differ = { "save-place-gone", "asked" } } do
      local action = { name = "action", outcomes = outcomes }
      assert.same(heard, select(2, finish(story({}, { action, { name = "bye" } }), save_at(story(action, {}), "here"))))
    end
  end)

  it("is refused if its save names a node that it has not got", function()
    local save = open(story({}, REWARD), save_at(story(REWARD, {}), "here")):save():gsub('"had":%["[^"]*', '"had":["finish', 1)
    assert.equal("save-damaged", select(2, open(story({}, REWARD)):load(save)).reason)
  end)

  it("still passes over it after more saves and patches", function()
    local game = open(story({}, REWARD), save_at(story(REWARD, {}), "here"))
    play(game, "a3")
    local save = assert(game:save())
    assert.same({ 5, {} }, { finish(story({}, REWARD), save) })
    assert.same({ 5, {} }, { finish(story({}, { { name = "prize", amount = 5 }, { name = "bye" } }), save) })
  end)
end)

describe("a line of a graph story", function()
  local INSIDE = { { name = "talk", call = { { name = "hello" }, HERE } }, { name = "bye" }, REWARD }
  local OUTSIDE = { { name = "talk", call = { { name = "hello" } } }, HERE, { name = "bye" }, REWARD }

  it("is gone back from when it is moved out of a call, or into one", function()
    assert.same({ 5, WENT_BACK }, { finish(OUTSIDE, save_at(INSIDE, "here")) })
    assert.same({ 5, WENT_BACK }, { finish(INSIDE, save_at(OUTSIDE, "here")) })
  end)
end)

describe("a random graph story", function()
  -- `made` gathers the lists that play is sure to go through once, and the gold in them.
  local function new_steps(made, depth, is_sure)
    local steps = {}
    made.lists[#made.lists + 1] = is_sure and steps or nil
    for index = 1, random(2, depth == 1 and 30 or 9) do
      made.count = made.count + 1
      local step, roll = { name = "n" .. made.count }, index == 1 and 1 or depth > 2 and random(4, 20) or random(20)
      if index > 1 and roll == 1 then step.menu = { new_steps(made, depth + 1, is_sure), new_steps(made, depth + 1, false) } end
      if roll == 2 then step.call = new_steps(made, depth + 1, is_sure) end
      if roll == 3 and depth == 1 then step.hub = { new_steps(made, depth + 1, is_sure) } end
      if roll > 14 then step.amount = random(9) end
      made.gold = made.gold + (is_sure and step.amount or 0)
      steps[index] = step
    end
    return steps
  end

  -- The first line of each list stays, so that none is empty.
  local function move_a_line_or_effect(lists)
    local from, into = lists[random(#lists)], lists[random(#lists)]
    local index = random(#from)
    if index == 1 or from[index].menu or from[index].call or from[index].hub then return end
    local effect = table.remove(from, index)
    table.insert(into, random(2, #into + 1), effect)
  end

  it("pays each reward once, wherever lines and rewards are moved to", function()
    local trials, gone_back = tonumber(os.getenv "TALEWICK_TRIALS") or 300, 0
    for seed = 1, trials do
      math.randomseed(seed)
      local made = { lists = {}, count = 0, gold = 0 }
      local steps = new_steps(made, 1, true)
      local save = save_at(steps, random(made.count // 2 + 1))
      for _ = 1, random(4) do
        move_a_line_or_effect(made.lists)
      end
      local gold, warnings = finish(steps, save)
      assert.equal(made.gold, gold, "seed " .. seed)
      gone_back = gone_back + #warnings
    end
    assert.is_true(gone_back > trials / 20 and gone_back < trials / 3)
  end)

  it("keeps its place when lines, rewards and calls are added anywhere", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local made = { lists = {}, count = 0, gold = 0 }
      local steps = new_steps(made, 1, true)
      local save = save_at(steps, random(made.count // 2 + 1))
      for number = 1, 12 do
        local list, kind = made.lists[random(#made.lists)], random(3)
        local call = kind == 3 and { { name = "called" .. number, amount = 1 } } or nil
        table.insert(list, random(2, #list + 1), { name = "new" .. number, amount = kind == 2 and random(9) or nil, call = call })
      end
      assert.same({}, select(2, finish(steps, save)), "seed " .. seed)
    end
  end)
end)
