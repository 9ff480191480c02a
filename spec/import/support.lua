-- Imports through the command line, and draws from what it wrote.
local assert = require "luassert"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

local support = {}

-- Imports `text`, saved as things.txt, into out.yaml. Returns the run, with its `folder`.
function support.import(format, text, ...)
  local folder = scratch.folder { ["things.txt"] = text, ["out.yaml"] = "earlier" }
  local run = scratch.talewick({ "import", format, "things.txt", "--output", "out.yaml", "--force", ... }, { cwd = folder })
  run.folder, run.yaml = folder, scratch.read(folder .. "/out.yaml")
  return run
end

function support.draw(run, name, count)
  assert(run.status == 0, run.err)
  local words = { "draw", name, "--from=out.yaml", "--seed=1", "--format=json", "--count=" .. count }
  local drawn = scratch.talewick(words, { cwd = run.folder })
  assert(drawn.status == 0, drawn.err)
  return (json.decode(drawn.out))
end

-- Every distinct result of many draws, sorted.
function support.results(run, name)
  local found, seen = {}, {}
  for _, result in ipairs(support.draw(run, name, 500).results) do
    found[#found + 1], seen[result] = not seen[result] and result or nil, true
  end
  table.sort(found)
  return found
end

function support.assert_shares(expected, run, name)
  local counts = {}
  for _, result in ipairs(support.draw(run, name, 20000).results) do
    assert(expected[result], "did not expect " .. result)
    counts[result] = (counts[result] or 0) + 1
  end
  for result, share in pairs(expected) do
    assert.near(share, (counts[result] or 0) / 20000, 0.012)
  end
end

function support.assert_refused(format, text, place, words)
  local run = support.import(format, text)
  assert.matches("^things.txt:" .. place .. ": error: [^\n]* %[InvalidDefinition%]\n$", run.err)
  assert.contains(words, run.err)
  assert.same({ 1, "earlier" }, { run.status, run.yaml })
end

return support
