local scratch = require "spec.support.scratch"
local support = require "spec.distribution.support"

describe("the C example #distribution", function()
  local program

  lazy_setup(function()
    local prefix = scratch.folder()
    support.run { "./dev", "install", prefix }
    program = support.build_c_host(prefix)
  end)

  local function replay(path, seed, inputs) return scratch.execute({ program, path, seed }, { input = inputs }) end

  it("gives the command line's bytes for the whole of the lighthouse, seed by seed", function()
    local inputs, seen = scratch.read "examples/lighthouse/walkthrough.txt", {}
    for _, seed in ipairs { "7", "8", "marée haute" } do
      local ran = replay("examples/lighthouse", seed, inputs)
      assert.same(support.lighthouse_events(seed), ran)
      assert.is_nil(seen[ran.out])
      seen[ran.out] = true
    end
  end)

  for path, inputs in pairs {
    ["examples/harbour"] = "2\n1\n2\n1\nstate\n",
    ["examples/ferry"] = "2\r\n\r\n  # a comment\r\nstate",
    ["examples/well"] = "hint\nopen hook\nuse rope with hook\nwait\npull line\nstate\n",
  } do
    it("gives them for " .. path, function()
      local expected = scratch.talewick({ "play", path, "--script=-", "--format=jsonl", "--seed=7" }, { input = inputs })
      assert.contains('{"kind":"state"', expected.out)
      assert.same(expected, replay(path, "7", inputs))
    end)
  end

  it("stops at an input that is refused, with the cause and the line", function()
    for input, cause in pairs {
      ["eat hook"] = 'unknown verb "eat" [Refused]',
      ["3"] = "no choice or action is open",
      ["outcome Opened"] = "no choice or action is open",
      ["wait soon"] = "a whole number of milliseconds",
      ["use rope with hook now"] = "an action is VERB A",
    } do
      local ran = replay("examples/well", "7", "open hook\n" .. input .. "\nstate\n")
      assert.equal(1, ran.status)
      assert.contains(cause, ran.err)
      assert.contains("line 2", ran.err)
      assert.not_contains('"kind":"state"', ran.out)
    end
  end)

  it("reports content that does not load, with its place", function()
    local path = scratch.folder { ["game.json"] = '{\n"rooms": ]' }
    local ran = replay(path, "7", "")
    assert.same({ 1, "" }, { ran.status, ran.out })
    assert.contains(path .. "/game.json:2:10: error: ", ran.err)
  end)
end)
