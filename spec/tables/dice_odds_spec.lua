local tw = require "talewick"

local ROLLS = 20000

local function sample(formula)
  local text = ("generator: g\ntemplates: \"{{ roll('%s') }}\""):format(formula)
  local engine <close> = assert(tw.new { reader = { read = function() return text end, list = function() end } })
  assert(engine:load "g.yaml")
  return assert(engine:draw("g", { seed = formula, count = ROLLS })).results
end

describe("tw.dice_odds", function()
  it("counts the ways to roll each total", function()
    assert.same({ totals = { 3, 4, 5, 6, 7 }, ways = { 1, 2, 3, 2, 1 }, is_open = false }, tw.dice_odds "2d3+1")
    assert.same({ 1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21 }, tw.dice_odds("4d6kh3").ways)
    assert.same({ totals = { 1, 3, 5 }, ways = { 2, 1, 1 }, is_open = true }, tw.dice_odds("d2!", 4))
  end)

  local FORMULAS = [[d8+d12 4dF 3dF.1 d%/10 2d6-d4 3d6! 2d6!! 2d4!p d6!>4 2d6!(1) 5d10!c>=8 max(d6!,d8!)-1 d6!*2 d6!/2 d6!adv
    10d6kh3 4d6r1kh3 3d6ro<3 3d4uo 5d6dl1dh1 d20adv+5 2d6dis 10d10>=8f1 5d6o2 4d6g7 3d6min2max5 3d6t[>4:9] 4d6f[%2=0] 20d6
    2d6ro[total:<7] 3d6c[any:6] (1d3)d4 d(d6) [d6,d8]kh1 abs(d6-d6) d4^2%5 round(3d6/4) 2d[-2..2] d6*10+d6]]
  it("agrees with the rolls of every kind of formula", function()
    for formula in FORMULAS:gmatch "%S+" do
      local odds, counts, all = assert(tw.dice_odds(formula, 9)), {}, 0
      local last = odds.totals[#odds.totals]
      for _, result in ipairs(sample(formula)) do
        local total = odds.is_open and math.min(tonumber(result), last) or tonumber(result)
        counts[total] = (counts[total] or 0) + 1
      end
      for _, ways in ipairs(odds.ways) do
        all = all + ways
      end
      for index, total in ipairs(odds.totals) do
        local expected = ROLLS * (odds.ways[index] / all)
        assert.near(expected, counts[total] or 0, 4.5 * math.sqrt(expected) + 2, formula .. " giving " .. total)
        counts[total] = nil
      end
      assert.same({}, counts, formula)
    end
  end)

  it("refuses by name what it cannot work out exactly", function()
    for formula, cause in pairs {
      ["100d100"] = "too many ways",
      ["3d6u"] = "no end",
      ["4d6!kh3"] = "no end",
      ["10-d6!"] = "explode without end",
      ["(d2)d6!"] = "no end",
      ["6/(d2-1)"] = "division by zero",
      ["2d"] = "the number of sides",
    } do
      local odds, err = tw.dice_odds(formula, 20)
      assert.is_nil(odds)
      assert.contains('"' .. formula .. '"', err.message)
      assert.contains(cause, err.message)
    end
  end)
end)

describe("tw.is_dice", function()
  it("gives true for a formula, and the error in anything else", function()
    assert.is_true(tw.is_dice "100d100!")
    assert.equal("dice-count-wrong", select(2, tw.is_dice "101d6").reason)
  end)
end)
