-- Holds the importer against npm's tracery-grammar. TALEWICK_TRACERY_SEEDS sets how many grammars are tried.
local json = require "dkjson"
local memory = require "spec.support.memory"
local random_tracery = require "spec.support.random_tracery"
local scratch = require "spec.support.scratch"
local support = require "spec.import.support"

local SEEDS = tonumber(os.getenv "TALEWICK_TRACERY_SEEDS") or 100
-- There are enough draws for the rarest result to be expected this often, so that none is missed by chance.
local EXPECTED_OF_RAREST, MOST_DRAWS = 25, 50000
local ORDER = { keyorder = { "origin", "start", "a", "A", "b c", "é", "9", "regular" } }

local function peer_outcomes(grammars)
  local ran = scratch.execute({ "node", "spec/import/tracery_outcomes.mjs" }, { input = "[" .. table.concat(grammars, ",") .. "]" })
  assert(ran.status == 0, ran.err)
  return (json.decode(ran.out))
end

local function draws_needed(outcomes)
  local rarest = 1
  for _, outcome in ipairs(outcomes) do
    rarest = math.min(rarest, outcome[2])
  end
  return math.ceil(EXPECTED_OF_RAREST / rarest)
end

local function assert_same_outcomes(outcomes, yaml, context)
  local engine <close> = assert(memory.tables(yaml))
  local draws, counts, found, expected = draws_needed(outcomes), {}, {}, {}
  for _, result in ipairs(assert(engine:draw("origin", { seed = 1, count = draws })).results) do
    counts[result], found[result] = (counts[result] or 0) + 1, true
  end
  for _, outcome in ipairs(outcomes) do
    expected[outcome[1]] = true
  end
  assert.same(expected, found, context)
  for _, outcome in ipairs(outcomes) do
    local mean = outcome[2] * draws
    assert.near(mean, counts[outcome[1]], 6 * math.sqrt(mean), context)
  end
end

describe("an imported Tracery grammar #slow", function()
  it("gives the results of tracery-grammar, with the same odds", function()
    local grammars, compared = {}, 0
    for seed = 1, SEEDS do
      grammars[seed] = json.encode(random_tracery(seed), ORDER)
    end
    for seed, outcomes in ipairs(peer_outcomes(grammars)) do
      local context, run = ("seed %d: %s"):format(seed, grammars[seed]), support.import("tracery", grammars[seed])
      assert.equal(0, run.status, context .. run.err)
      -- Stored text that Tracery would misread is kept as it is, and a warning says so.
      if outcomes and draws_needed(outcomes) <= MOST_DRAWS and not run.err:find "would misread" then
        assert_same_outcomes(outcomes, run.yaml, context)
        compared = compared + 1
      end
      scratch.clean()
    end
    assert.is_true(compared >= 0.6 * SEEDS, "only " .. compared .. " grammars could be compared")
  end)
end)
