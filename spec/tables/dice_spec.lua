local content = require "spec.support.content"
local memory = require "spec.support.memory"
local refused = require("spec.tables.faults").refused

local engine = assert(memory.tables [[
generators:
  roll: { state: { formula: "1" }, templates: "{{ roll(state.formula) }}" }
  literal: { templates: "{{ roll('4d6r1!kh3 + 2') }}" }
  faces: { templates: "{% for n in [1, 2, 3, 4, 5, 6, 7, 8] %}{{ between(1, 6) }}{% endfor %}" }
]])

local function roll(formula, count)
  local drawn, err = engine:draw("roll", { seed = "dice", count = count, state = { formula = formula } })
  return drawn and drawn.results, err
end

local function gives(cases)
  for formula, total in pairs(cases) do
    it(formula .. " is " .. total, function()
      assert.equal(tostring(total), assert(roll(formula))[1])
    end)
  end
end

local function refuses(cases)
  for formula, fault in pairs(cases) do
    it("refuses " .. formula:sub(1, 40), function()
      refused("GenerationFailed", fault, roll(formula))
    end)
  end
end

describe("dice", function()
  gives { ["7"] = 7, ["3d1"] = 3, ["D1"] = 1, [" 2 d 1 + 3 "] = 5, ["3d[4..4]"] = 12, ["2d[-3..-3]"] = -6 }
  gives { ["(1+2)d(3-2)"] = 3, ["(2d1)d1"] = 2, ["[2,5,9]"] = 16, ["[3d1, 2*4, -1]"] = 10, ["100d1"] = 100 }

  it("are forced one at a time, from the left", function()
    local story = content.story({
      first = content.set("n", { "roll", "d20 * 100 + d1", call = true }, "second"),
      second = content.say "{n}",
    }, { n = 0 })
    local game = assert(content.open(story))
    assert(game:chance(17))
    assert.same({ "1701" }, (content.run(game)))
  end)
end)

describe("dice arithmetic", function()
  gives { ["1+2*3"] = 7, ["(1+2)*3"] = 9, ["10-3-2"] = 5, ["2^3^2"] = 512, ["-2^2"] = -4, ["(-2)^3"] = -8 }
  gives { ["+3"] = 3, ["2--3"] = 5, ["0^0"] = 1, ["2*3%4"] = 2, ["(-2)^63"] = math.mininteger, ["(-2)^63%-1"] = 0 }
  gives { ["7/2"] = 3, ["-7/2"] = -4, ["7/-2"] = -4, ["-7%3"] = 2, ["7%-3"] = -2, ["-7%-3"] = -1, ["6%-3"] = 0 }
  gives { ["ceil(7/2)"] = 4, ["ceil(-7/2)"] = -3, ["ceil(6/2)"] = 3, ["ceil(floor(7/2)+1/2)+1/2"] = 4 }
  gives { ["round(5/2)"] = 3, ["round(-5/2)"] = -3, ["round(7/3)"] = 2, ["ROUND(8/3)"] = 3 }
  gives { ["abs(2-9)"] = 7, ["abs(4)"] = 4, ["min(4,2,8)"] = 2, ["max(4, 9d1, 8)"] = 9, ["max(1,2)d1"] = 2 }
  for _, formula in ipairs { "2^63", "2^62+2^62", "(-2)^63-1", "(-2)^63/-1", "abs((-2)^63)", "-(-2)^63", "[2^62,2^62]" } do
    refuses { [formula] = { "number-too-large" } }
  end
  refuses { ["1/(d1-1)"] =
    { "division-by-zero", character = 2 }, ["1%0"] = { "division-by-zero" }, ["2^-1"] = { "exponent-negative", character = 2 } }
end)

describe("dice modifiers", function()
  gives { ["9d2r1"] = 18, ["9d2r"] = 18, ["9d3r<3"] = 27, ["9d3r!=2"] = 18, ["9dFr>=0"] = -9, ["d1ro"] = 1 }
  gives { ["4d4u"] = 10, ["3dFu"] = 0, ["3d1uo"] = 3, ["2d2r[any:1]"] = 4, ["2d2r[total:>2]"] = 2 }
  gives { ["2d1!(3)"] = 8, ["2d1!(3)kh1"] = 1, ["2d1!!(3)kh1"] = 4, ["d[5..5]!p(2)"] = 13, ["d[5..5]!!p(2)k"] = 13 }
  gives { ["3d1a1"] = 6, ["3d1a1>=2"] = 3, ["3d1!5"] = 3, ["3d1![total:3](2)"] = 9, ["d1!(100)"] = 101 }
  gives { ["[1,3,6]min2"] = 11, ["[1,3,6]max5"] = 9, ["[1,5,6]t[>4:9]"] = 19, ["[1,1,6]f[!=1]"] = 6 }
  gives { ["[2,9,5]kh2"] = 14, ["[2,9,5]k2"] = 14, ["[2,9,5]kl2"] = 7, ["[2,9,5]k"] = 9, ["[2,9,5]k7"] = 16 }
  gives { ["[2,9,5]dl1"] = 14, ["[2,9,5]d1"] = 14, ["[2,9,5]dh1"] = 7, ["[2,9,5]dldh"] = 5, ["[2,9,5]d7"] = 0 }
  gives { ["[1,6,8]>=6"] = 2, ["[1,6,8]>6"] = 1, ["[1,6,8]<6"] = 1, ["[1,6,8]=6+10"] = 11, ["[1,1,8]>=6f1"] = -1 }
  gives { ["[1,1,2,2,2,3]o"] = 2, ["[1,1,2,2,2,3]o3"] = 1, ["[4,4,4,4]o"] = 1, ["[5,4,3,3,3,2]g10"] = 2 }
  gives { ["[9,8,1,4,4]g9"] = 2, ["[9,-5,0,8,1]g9"] = 2, ["[1,2]f[>5]g1"] = 0, ["[1,2]f[>5]kh1"] = 0 }

  describe("with tests in brackets", function()
    local cases = { ["3"] = 1, ["2..4"] = 3, ["%2=0"] = 3, ["<>3"] = 5, ["<=2|6"] = 3, ["1|>2&<5"] = 3 }
    for test, count in pairs(cases) do
      gives { ["[1,2,3,4,5,6]c[" .. test .. "]"] = count }
    end
    gives { ["[1,2,3]c[<3^>1|1]"] = 1, ["[-3,-2]c[%2=1]"] = 1, ["[1,6]c[die:6]"] = 1, ["[4,6]c[all:>3]"] = 1 }
    gives { ["[3,6]c[all:>3]"] = 0, ["[6,6]c[any:6]"] = 1, ["[3,6]c[total:9]"] = 1, ["[3,6]f[any:6]"] = 9 }
    gives { ["[3,6]f[all:6]"] = 0, ["[3,6]t[total:>8:1]"] = 2 }
  end)

  describe("that leave the total alone", function()
    gives { ["3d1s"] = 3, ["3d1sa"] = 3, ["3d1sd"] = 3, ["3d1sd1"] = 2, ["3d1sdl"] = 2, ["3d1cs>5cf"] = 3 }
    gives { ["3d1look[red]"] = 3, ["2d1[feu é]+1[bonus]"] = 3, ["d1!(1)[fire]"] = 2, ["4 # a, b"] = 4, ["4//2"] = 4 }
  end)

  describe("in a fixed order", function()
    gives { ["[1,2,6]>=3kh2f[<9]t[6:9]min3"] = 2, ["[1,2,6]min3t[6:9]f[<9]kh2>=3"] = 2, ["[1,9]max3min5"] = 6 }
    it("however they are written", function()
      assert.same(assert(roll("4d6r1!kh3", 99)), roll("4d6kh3!r1", 99))
    end)
  end)
end)

describe("the odds of", function()
  local SAMPLE = 20000

  -- The exact distribution of `score` over every throw of `count` dice.
  local function enumerate(count, sides, score)
    local chances, throws = {}, math.tointeger(sides ^ count)
    for throw = 0, throws - 1 do
      local dice, rest = {}, throw
      for index = 1, count do
        dice[index], rest = rest % sides + 1, rest // sides
      end
      local total = score(table.unpack(dice))
      chances[total] = (chances[total] or 0) + 1 / throws
    end
    return chances
  end

  local function exploded(first, second, third, penalty)
    return first + (first == 4 and second - penalty + (second == 4 and third - penalty or 0) or 0)
  end

  local EXACT = {
    ["2d6"] = enumerate(2, 6, function(a, b)
      return a + b
    end),
    ["d%"] = enumerate(1, 100, function(a)
      return a
    end),
    ["2dF"] = enumerate(2, 3, function(a, b)
      return a + b - 4
    end),
    ["dF.1"] = { [-1] = 1 / 6, [0] = 4 / 6, [1] = 1 / 6 },
    ["2d[0..4]"] = enumerate(2, 5, function(a, b)
      return a + b - 2
    end),
    ["(d2)d2"] = enumerate(3, 2, function(count, a, b)
      return a + (count - 1) * b
    end),
    ["4d6kh3"] = enumerate(4, 6, function(a, b, c, d)
      return a + b + c + d - math.min(a, b, c, d)
    end),
    ["d20 adv"] = enumerate(2, 20, math.max),
    ["2d4 dis"] = enumerate(4, 4, function(a, b, c, d)
      return math.min(a + b, c + d)
    end),
    ["d6r<3"] = enumerate(1, 4, function(a)
      return a + 2
    end),
    ["d6ro<3"] = enumerate(2, 6, function(a, b)
      return a < 3 and b or a
    end),
    ["2d3uo"] = enumerate(3, 3, function(a, b, c)
      return a + (a == b and c or b)
    end),
    ["d4!(2)"] = enumerate(3, 4, function(a, b, c)
      return exploded(a, b, c, 0)
    end),
    ["d4!p(2)"] = enumerate(3, 4, function(a, b, c)
      return exploded(a, b, c, 1)
    end),
    ["d10a8"] = enumerate(2, 10, function(a, b)
      return a == 8 and a + b or a
    end),
    ["min(d2!, 6)"] = { [1] = 1 / 2, [3] = 1 / 4, [5] = 1 / 8, [6] = 1 / 8 },
    ["min(2d2t, 6)"] = { [3] = 1 / 2, [5] = 1 / 8, [6] = 3 / 8 },
    ["2d6>=5f1"] = enumerate(2, 6, function(a, b)
      return (a + 1) // 3 + (b + 1) // 3 - 2
    end),
  }

  for formula, chances in pairs(EXACT) do
    it(formula .. " match the exact ones", function()
      local counts = {}
      for _, result in ipairs(assert(roll(formula, SAMPLE))) do
        local total = math.tointeger(result)
        counts[total] = (counts[total] or 0) + 1
      end
      for total, chance in pairs(chances) do
        assert.near(chance * SAMPLE, counts[total] or 0, 4.5 * math.sqrt(SAMPLE * chance * (1 - chance)))
        counts[total] = nil
      end
      assert.same({}, counts)
    end)
  end
end)

describe("a formula that cannot be rolled", function()
  refuses {
    ["2x6"] = { "token-unexpected", character = 2, expected = "an operator or the end", formula = "2x6", found = "x" },
    ["1[é]+é"] = { "token-unexpected", character = 6, expected = "a number or dice such as 2d6", found = "é" },
    [""] = { "token-unexpected", character = 1, expected = "a number or dice such as 2d6" },
    ["2d"] = { "token-unexpected", character = 3, expected = "the number of sides" },
    ["(1+2"] = { "token-unexpected", expected = '")"' },
    ["d6[fire"] = { "not-closed", character = 3 },
    ["min(1)"] = { "argument-missing", character = 1 },
    ["d20+5 adv"] = { "modifier-misplaced", character = 7 },
    ["4d6kh3kl1"] = { "modifier-duplicate", character = 7, modifier = "a keep" },
    ["4d6f1"] = { "successes-missing", character = 4 },
    ["[1,2]!"] = { "modifier-misplaced", character = 6 },
    ["d[4..0]"] = { "range-reversed" },
    ["d6c[4..2]"] = { "range-reversed" },
    ["d6c[%0=1]"] = { "division-by-zero" },
    ["dF.3"] = { "dice-faces-wrong", character = 2 },
    ["d6g0"] = { "number-too-small", character = 3 },
    ["d{fate}"] = { "dice-unsupported", feature = "named dice" },
  }
  for formula in ([[d6,d6 d6;d6 $1 @ @1 {d6,d8}kh1 d6i[>3]{1}{2} d6S[>3]{1} repeat(d6,2) 1L[a,b] "hi"]]):gmatch "%S+" do
    refuses { [formula] = { "dice-unsupported" } }
  end
  for formula in ("d4r<5 d1r d1! d6!>0 d6!![1..6] 7d6u 4dF.1u d6t 2d1t 2d6r[total:>1] d(d1)! (3d1)d2u"):gmatch "%S+" do
    refuses { [formula] = { "dice-endless" } }
  end
end)

describe("the limits of dice", function()
  local function nested(depth)
    return ("("):rep(depth) .. "1" .. (")"):rep(depth)
  end
  gives { ["d1000>0"] = 1, ["1000000000"] = 1000000000, [nested(32)] = 1 }
  it("count characters, not bytes", function()
    assert.same({ "1" }, roll("1#" .. ("é"):rep(254)))
  end)
  refuses {
    ["1#" .. ("x"):rep(255)] = { "formula-too-long", most = 256 },
    [nested(33)] = { "nesting-too-deep", character = 34, most = 32 },
    ["1000000001"] = { "number-too-large", character = 1, most = 1000000000 },
    ["0d6"] = { "dice-count-wrong", found = 0, most = 100 },
    ["101d6"] = { "dice-count-wrong", found = 101, most = 100 },
    ["(100d1+1)d6"] = { "dice-count-wrong", found = 101, most = 100 },
    ["d0"] = { "dice-sides-wrong", found = 0, most = 1000 },
    ["d1001"] = { "dice-sides-wrong", found = 1001, most = 1000 },
    ["d[0..1000]"] = { "dice-sides-wrong", found = 1001, most = 1000 },
    ["d((-2)^63)"] = { "dice-sides-wrong", found = math.mininteger, most = 1000 },
    ["d6!(101)"] = { "dice-cap-wrong", most = 100 },
    ["9d1000!>1"] = { "dice-repeats-too-many", most = 100, repeats = "explosions" },
    ["9d1000r>1"] = { "dice-repeats-too-many", most = 100, repeats = "rerolls" },
  }
end)

describe("junk", function()
  it("gives a whole number or a GenerationFailed", function()
    local pieces, rolled = {}, 0
    local text = "d d6 3d6 2dF d% 0 1 2 63 100 999999999 ( ) [ ] .. , + - * / % ^ ! !! !p r ro u t t[ : a k dl dh f c "
      .. "o g s adv min max ceil( abs( < >= = & | any: total: [1,2] # é {"
    for piece in text:gmatch "%S+" do
      pieces[#pieces + 1] = piece
    end
    math.randomseed(6)
    for _ = 1, 10000 do
      local formula = math.random(3) > 1 and "4d6" or ""
      for _ = 1, math.random(6) do
        formula = formula .. pieces[math.random(#pieces)]
      end
      local results, err = roll(formula)
      if results and results[1]:find "^%-?%d+$" then
        rolled = rolled + 1
      elseif not (err and err.code == "GenerationFailed" and err.args.formula == formula) then
        error(formula .. " gave " .. tostring(err or results[1]))
      end
    end
    assert.is_true(rolled > 500)
  end)
end)

-- Never regenerate these: a seed gives the same results in every release.
describe("a fixed seed", function()
  local PINNED = {
    ["4d6r1!kh3 + 2"] = "12 19 20 16 19 19 13 14",
    ["(1d3)d(2*4)!!p * 100 + 4dF.1 + 4dF"] = "800 801 2402 803 999 2000 699 597",
    ["5d6u!>4min2dl1 - d% dis"] = "7 1 14 -59 -13 -69 4 -2",
    ["2d3t * 1000 + 3d6ro[total:<10]![any:6](2)"] = "3010 5019 5040 3039 5022 10033 4005 4008",
    ["8d10!g15 * 100 + 8d6o * 10 + 6d10a10>=7f1"] = "220 325 432 421 321 321 229 213",
  }
  for formula, expected in pairs(PINNED) do
    it("gives what it always has from " .. formula, function()
      assert.equal(expected, table.concat(assert(roll(formula, 8)), " "))
    end)
  end

  it("gives the same from a formula read at load", function()
    assert.same(assert(roll("4d6r1!kh3 + 2", 50)), engine:draw("literal", { seed = "dice", count = 50 }).results)
  end)

  it("spends one decision on each die", function()
    local faces = engine:draw("faces", { seed = "dice" }).results[1]
    local formula = "d6*10^7 + d6k*10^6 + d6*10^5 + d6max6*10^4 + d[1..6]*1000 + d(6)*100 + [d6]*10 + d6"
    assert.same({ faces }, roll(formula))
  end)
end)
