-- Whatever is done to Yarn, it plays or is refused at a place. TALEWICK_DAMAGE sets how many tries there are.
local yarn = require "spec.support.yarn"

local TRIES = math.tointeger(os.getenv "TALEWICK_DAMAGE" or 100)

local WHOLE = [==[
#draft
title: Start
tags: quay
---
<<enum Tide>>
  <<case Low = "low">>
  <<case High = "high">>
<<endenum>>
<<declare $tide = Tide.Low>>
<<declare $coins = 2.5 as number>>
<<declare $poor = $coins < 3 and not visited("Inn")>>
Ivo: [b]Café 🦀[/b] \#1, [plural value={$coins} one="% coin" other="% coins"/] [p/] left. #line:hello #warm
-> Pay {format("{0,6:F1}", $coins % 2)} <<once if $poor>>
    <<set $coins -= dice(2) / 3>>
    => Thanks. #line:thanks
    => [nomarkup][x][/nomarkup] <<if $tide == .High>>
        <<set $tide to .Low>>
-> Leave // for now
    <<wave "both hands" {round_places($coins, 1)}>>
<<if has_any_content("Inn") xor false>>
  <<detour Inn>>
<<elseif bool("true")>>
  <<jump {"In" + "n"}>>
<<else>>
  <<stop>>
<<endif>>
===
title: Inn
when: once if $poor
subtitle: cheap
---
<<once>>
  Thanks. #shadow:thanks
<<else>>
  <<return>>
<<endonce>>
===
title: Inn
when: always
---
<<call random_range(1, 3)>>
[select value={$tide} low="Mud" high="Water"/]\: {-$coins * 2}
===
]==]

local function pieces_of(text, pattern)
  local pieces = {}
  for piece in text:gmatch(pattern) do
    pieces[#pieces + 1] = piece
  end
  return pieces
end

local DAMAGE = {
  cut = function(pieces, at) table.remove(pieces, at) end,
  duplicated = function(pieces, at, other) table.insert(pieces, at, pieces[other]) end,
  shuffled = function(pieces, at, other) pieces[at], pieces[other] = pieces[other], pieces[at] end,
}

-- Damage can make a loop, so only so many events are read.
local function play_a_while(game)
  for _ = 1, 60 do
    local event = game:next()
    if not event then break end
    local answer = event.kind == "choice" and math.random(0, #event.options) or event.kind == "error" and "cancel" or nil
    if event.ticket then assert(game:answer(event.ticket, answer)) end
  end
  assert.is_string(game:save())
end

local function assert_located(err, text)
  for _, problem in ipairs(err.problems) do
    assert.same({ "p/a.yarn", "number", "number" }, { problem.file, type(problem.line), type(problem.column) }, text)
    -- This is also how a fault of the compiler itself would come out.
    assert.not_equal("LimitExceeded", problem.code, problem.message .. "\n" .. text)
  end
end

describe("Yarn", function()
  it("that is whole plays to its end", function()
    local transcript = yarn.play(WHOLE, { 2, saliency = "first" })
    assert.same({ "Ivo: Café 🦀 #1, 2.5 coins left.", "-> Pay    0.0 | Leave", '<<wave "both hands" 2.5>>', "Thanks." }, transcript)
  end)

  for unit, pattern in pairs { bytes = ".", words = "%s*%S*", lines = "[^\n]*\n" } do
    for name, damage in pairs(DAMAGE) do
      it(("with %s %s is refused at a place, or plays"):format(unit, name), function()
        math.randomseed(1)
        local refused = 0
        for _ = 1, TRIES do
          local pieces = pieces_of(WHOLE, pattern)
          for _ = 1, math.random(2) do
            damage(pieces, math.random(#pieces), math.random(#pieces))
          end
          local text = table.concat(pieces)
          local game <close>, err = yarn.open { ["a.yarn"] = text }
          if game then play_a_while(game) else assert_located(err, text) end
          refused = refused + (err and 1 or 0)
        end
        assert.is_true(refused > 0 and refused < TRIES)
      end)
    end
  end
end)
