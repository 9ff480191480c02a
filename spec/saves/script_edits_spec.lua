-- A background script through a patch: each of its effects happens once. A text holds ((old|new)) for each edit.
local content = require "spec.support.content"
local json = require "dkjson"
local patched = require "spec.saves.patched"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"

local function run_for(game, milliseconds)
  for _ = 1, milliseconds // 250 do
    stage.tick(game, 250)
  end
  return game
end

local function script(steps) return { game = "scripts: [{ id: s, do: [" .. steps .. "] }]", open = "{ emit: bell }" } end

local function start(parts) return (content.start(patched.files(stage.files(parts), 1))) end

-- Gives the game after the patch, and the warnings of the load.
local function patch(parts, game)
  game = assert(patched.open(stage.files(parts), 2, game:save()))
  return game, (select(2, saves.heard(game)))
end

describe("a script whose steps are reordered", function()
  for name, steps in pairs {
    ["one that was due is put first"] = "(({ inc: a }, { wait: 5000 }, { inc: b }|{ inc: b }, { inc: a }, { wait: 5000 }))",
    ["one that has run is put last"] = "(({ inc: a }, { wait: 5000 }, { inc: b }|{ wait: 5000 }, { inc: b }, { inc: a }))",
    ["the two change places"] = "{ inc: ((a|b)) }, { wait: 5000 }, { inc: ((b|a)) }",
    ["one that has run leaves a block"] = "{ if: '!x', then: [Hm.((, { inc: a }|))] }, { wait: 5000 }, ((|{ inc: a }, )){ inc: b }",
    ["all are put in a block"] = "((|{ if: '!x', then: [)){ inc: a }, { wait: 5000 }, { inc: b }((|] }))",
    ["all are taken out of a block"] = "(({ if: '!x', then: [|)){ inc: a }, { wait: 5000 }, { inc: b }((] }|))",
    ["they are within one step"] = "{ if: '!x', then: [{ inc: ((a|b)) }, { wait: 5000 }, { inc: ((b|a)) }] }",
  } do
    it("runs each effect once when " .. name, function()
      local game, warnings = patch(script(steps), run_for(start(script(steps)), 1000))
      assert.same({ { a = 1, b = 1 } }, { run_for(game, 12000):state().flags, warnings["save-went-back"] })
    end)
  end

  it("does not wait again for an event that has come", function()
    local parts = script "(({ waitEvent: bell }, { wait: 3000 }|{ wait: 3000 }, { waitEvent: bell })), { inc: a }"
    local game = start(parts)
    stage.act(game, "open")
    assert.same({ a = 1 }, run_for(patch(parts, run_for(game, 1000)), 3000):state().flags)
  end)

  it("still waits for an event that has not", function()
    local parts = script "(({ wait: 3000 }, { waitEvent: bell }|{ waitEvent: bell }, { wait: 3000 })), { inc: a }"
    local game = run_for(patch(parts, run_for(start(parts), 1000)), 9000)
    assert.same({}, game:state().flags)
    stage.act(game, "open")
    assert.same({ a = 1 }, run_for(game, 4000):state().flags)
  end)

  it("runs all of them once it is started again", function()
    local parts = script "(({ inc: a }, { wait: 5000 }|{ wait: 5000 }, { inc: a }))"
    parts.push = "{ startScript: s }"
    local game = patch(parts, run_for(start(parts), 1000))
    stage.act(game, "push")
    assert.same({ a = 2 }, run_for(game, 6000):state().flags)
  end)

  -- Puts some runs of the commands in blocks, to any depth.
  local function nest(commands, first, last)
    local parts = {}
    while first <= last do
      local stop = math.random(4) == 1 and math.random(first, last)
      parts[#parts + 1] = stop and ("{ if: '!x', then: [%s] }"):format(nest(commands, first, stop)) or commands[first]
      first = (stop or first) + 1
    end
    return table.concat(parts, ", ")
  end

  it("runs each effect once through any series of shuffles and nestings, saved at any moment", function()
    for seed = 1, tonumber(os.getenv "TALEWICK_TRIALS") or 300 do
      math.randomseed(seed)
      local commands, expected, game = {}, {}, nil
      for _ = 1, math.random(2, 5) do
        local flag = "f" .. math.random(4)
        commands[#commands + 1], expected[flag] = ("{ inc: %s }"):format(flag), (expected[flag] or 0) + 1
        commands[#commands + 1] = ("{ wait: %d }"):format(500 + math.random(4))
      end
      for _ = 1, 4 do
        table.insert(commands, math.random(#commands), table.remove(commands, math.random(#commands)))
        local files, save = stage.files(script(nest(commands, 1, #commands))), game and game:save()
        local _ <close> = game
        game = run_for(content.start(files, nil, { save = save }), 250 * math.random(0, 3))
      end
      assert.same({ seed, expected }, { seed, run_for(game, 5000):state().flags })
      game:close()
    end
  end)

  it("is refused if the save says that a step which it lacks has run", function()
    local parts = script "{ wait: 5000 }, { inc: a }"
    local save = json.decode(run_for(start(parts), 250):save())
    save.fibers[1].frames[1].done = { 2 }
    local game, err = patched.open(stage.files(parts), 1, json.encode(save))
    assert.same({ nil, "InvalidSave" }, { game, err.code })
  end)
end)

describe("a route that no longer goes through the room where its character is", function()
  local function route(push)
    return {
      game = "scripts: [{ id: r, route: { who: cat, from: cell, steps: [{ id: nap, wait: 500, do: [{ inc: a }] }, (({ id: out, exit: hatch },"
        .. " { id: sun, wait: 9000, do: [{ inc: b }] }|{ id: doze, wait: 500, do: [{ inc: b }] }))] } }]",
      cell = "exits: { hatch: { name: hatch, to: yard } }",
      push = push,
    }
  end

  it("takes the character along, and skips no effect", function()
    local game = run_for(start(route()), 6000)
    assert.same({ cat = "yard" }, game:state().where)
    local state = run_for(patch(route(), game), 2000):state()
    assert.same({ { cat = "cell" }, { a = 1, b = 1 }, { r = "done" } }, { state.where, state.flags, state.scripts })
  end)

  it("leaves one alone whom the game had moved off it", function()
    local parts = route "{ moveActor: [cat, yard] }"
    local game = start(parts)
    stage.act(game, "push")
    assert.same({ cat = "yard" }, patch(parts, game):state().where)
  end)
end)

describe("a route whose steps are edited", function()
  local function route(steps)
    return {
      game = "scripts: [{ id: r, route: { who: cat, from: cell, steps: [" .. steps .. "] } }]",
      cell = "exits: { hatch: { name: hatch, to: yard } }",
      yard = "exits: { flap: { name: flap, to: cell } }",
    }
  end
  local function stop(id, flags) return ("{ id: %s, wait: 9000, do: [%s] }"):format(id, (flags:gsub("%a", "{ inc: %0 }"))) end
  local out = ", { id: out, exit: hatch }, " .. stop("sun", "b") .. ", { id: back, exit: flap }, "

  for name, steps in pairs {
    ["two of its stops change places"] = ("((%s|%s))"):format(stop("p", "a") .. out .. stop("q", "c"), stop("q", "c") .. out .. stop("p", "a")),
    ["an effect moves to a later stop"] = ("((%s|%s))"):format(stop("p", "a") .. out .. stop("q", "c"), stop("p", "") .. out .. stop("q", "c, a")),
  } do
    it("ends, with each effect once, when " .. name, function()
      local game = run_for(start(route(steps)), 16000)
      assert.same({ { cat = "yard" }, { a = 1 } }, { game:state().where, game:state().flags })
      local state = run_for(patch(route(steps), game), 60000):state()
      assert.same({ { cat = "cell" }, { a = 1, b = 1, c = 1 }, { r = "done" } }, { state.where, state.flags, state.scripts })
    end)
  end
end)
