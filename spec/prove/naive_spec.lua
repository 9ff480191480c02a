local naive = require "spec.prove.naive"
local scratch = require "spec.support.scratch"
local small_games = require "spec.prove.small_games"
local support = require "spec.prove.support"
local tw = require "talewick"

local SEEDS = tonumber(os.getenv "TALEWICK_SEEDS") or 24
local MOST_STATES = tonumber(os.getenv "TALEWICK_STATES") or 80

local function compare(seed, make, statuses)
  local files, definition = make(seed)
  local path = scratch.folder(files)
  local engine <close> = assert(tw.new {})
  local expected = naive.search(engine, path, definition, MOST_STATES)
  if not expected then return end
  local proof, context = support.prove(path), "seed " .. seed
  assert.equal(expected.status, proof.status, context)
  assert.same({}, proof.limits, context)
  local broken, unreached = {}, {}
  for _, finding in ipairs(proof.broken) do
    broken[finding.invariant] = true
  end
  assert.equal(expected.broken[1] or nil, broken[1], context)
  for _, part in ipairs(proof.unreached) do
    unreached[part.id] = true
  end
  for _, rule in ipairs(definition.rules and definition.rules.on or {}) do
    assert.equal(expected.ran[rule.id] == nil, unreached[rule.id] == true, context .. ", " .. rule.id)
  end
  statuses[proof.status] = true
end

describe("the prover and a search with no reductions #slow", function()
  for name, make in pairs { adventures = small_games.adventure, stories = small_games.story } do
    it("agree on random " .. name, function()
      local statuses = {}
      for seed = 1, SEEDS do
        compare(seed, make, statuses)
      end
      assert.is_true(statuses.solved and statuses.softlocks and statuses.unsolved)
    end)
  end
end)
