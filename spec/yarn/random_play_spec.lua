-- A story that runs alone takes short cuts. Asking for a trace turns them off.
local json = require "dkjson"
local memory = require "spec.support.memory"
local random_yarn = require "spec.support.random_yarn"
local yarn = require "spec.support.yarn"

local function open(source, traces)
  local engine <close> = assert(memory.engine { ["p/a.yarn"] = source })
  return assert(engine:play("p", { seed = 1, trace = traces }))
end

local function next_event(game)
  local event, text = game:next "json"
  while event and not event.ticket and event.kind ~= "end" do
    event, text = game:next "json"
  end
  return assert(event, text), text
end

-- Each event, and a save on both sides of its answer. A fault is followed by a new start.
local function play(source, traces, seed)
  local game <close>, record = open(source, traces), {}
  math.randomseed(seed)
  for index = 1, 60 do
    local event, text = next_event(game)
    local waiting = game:save()
    if event.kind == "error" then
      assert(game:start "Start")
    else
      assert(game:answer(event.ticket, event.options and math.random(0, #event.options)))
    end
    record[index] = { text, waiting, (game:save()) }
  end
  return record
end

describe("a random Yarn story", function()
  for seed = 1, 25 do
    it("gives the same events and saves with and without a trace, with seed " .. seed, function()
      math.randomseed(seed)
      local source = random_yarn()
      assert.same(play(source, true, seed), play(source, false, seed))
    end)
  end
end)

describe("arithmetic on a variable and a constant", function()
  local NUMBERS = { "0", "1", "3", "0.5", "16777215", "16777216", "16777218" }
  for _, operator in ipairs { "+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=" } do
    it("gives what it does with the constant in a variable, for " .. operator, function()
      local function results(right)
        local lines = { "<<declare $x = 0>>\n<<declare $y = 0>>" }
        for _, first in ipairs(NUMBERS) do
          for _, second in ipairs(NUMBERS) do
            local sum = ("$x %s %s"):format(operator, right or second)
            local shape = "<<set $x = %s>>\n<<set $y = %s>>\n<<set $z = %s>>\n{$z} {%s}\n<<set $x = -$x>>\n{%s}"
            lines[#lines + 1] = shape:format(first, second, sum, sum, sum)
          end
        end
        return yarn.play(table.concat(lines, "\n"))
      end
      assert.equal(2 * #NUMBERS * #NUMBERS, #results())
      assert.same(results "$y", results())
    end)
  end
end)

describe("undo in a long story", function()
  local SOURCE = yarn.file [[
<<declare $turn = 0>>
<<declare $word = "">>
-> Count
    <<set $turn = $turn + 1>>
-> Rename {$word}
    <<set $word = "turn " + string($turn)>>
{$word} of {$turn}.
<<jump Start>>]]

  local function state_of(game)
    local save = json.decode(game:save())
    save.tickets, save.outbox, save.fibers[1].ticket = nil, nil, nil
    return save
  end

  for seed = 1, 3 do
    it("goes back at least 64 choices and at most 128, however play and undo take turns, with seed " .. seed, function()
      local game <close>, earlier, sure = open(SOURCE), {}, 0
      math.randomseed(seed)
      for _ = 1, 8 do
        for _ = 1, math.random(200) do
          local choice = next_event(game)
          earlier[#earlier + 1], sure = state_of(game), math.min(sure + 1, 64)
          assert(game:answer(choice.ticket, math.random(2)))
          assert(game:answer(next_event(game).ticket))
        end
        for count = 1, math.random(130) do
          if not game:undo() then
            assert.equal(0, sure)
            break
          end
          assert.is_true(count <= 128)
          assert.same(table.remove(earlier), state_of(game))
          sure = math.max(sure - 1, 0)
        end
      end
    end)
  end
end)
