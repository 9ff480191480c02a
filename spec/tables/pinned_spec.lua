-- The same seed and content give the same results in every release. Never regenerate these.
local tw = require "talewick"

local PINNED = {
  plain = "fbd | dfd | aec | fcb",
  several = "fbdegcsprq | dfbecgsrpq | ecdbfgsrpq | fcbgdesrpq",
  where = "pp | pr | pr | pp",
  choice = "z | y | x | z",
  numbers = "13/-5/20504822178 | 14/-3/74177427448 | 11/-5/25834757793 | 12/3/8088974142",
  distinct = "zx | yz | xy | zy",
  markov = "Dorin | Doral | Morin | Doral",
  walk = "8b | 8f | 7e | 8c",
  graph = "b 01 02 03 04 13 25 45 | f 01 02 03 14 23 24 | e 01 02 03 12 13 | c 01 03 05 12 14 15 35",
}

describe("a fixed seed", function()
  local engine = assert(tw.new())
  assert(engine:load "spec/fixtures/pinned.yaml")
  for name, expected in pairs(PINNED) do
    it("gives what it always has from " .. name, function()
      assert.equal(expected, table.concat(engine:draw(name, { seed = "pinned", count = 4 }).results, " | "))
    end)
  end
end)
