local scratch = require "spec.support.scratch"
local shells = require "spec.support.shells"

-- What a page of help lists under a heading, sorted.
local function listed_in_help(arguments, heading, pattern)
  local names = {}
  for name in scratch.talewick(arguments).out:match("\n" .. heading .. ":(.*)"):gmatch(pattern) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

local function script_for(shell)
  local written = scratch.talewick { "completions", shell }
  assert.same({ 0, "" }, { written.status, written.err })
  return scratch.folder { _talewick = written.out } .. "/_talewick"
end

for _, shell in ipairs { "bash", "zsh", "fish" } do
  describe("completion in " .. shell, function()
    local script
    lazy_setup(function() script = script_for(shell) end)

    local function offers(line, options) return shells.offers(shell, script, line, options) end

    it("offers every command that the help lists", function()
      local commands = listed_in_help({ "--help" }, "Commands", "\n   (%l+)")
      assert.contains("draw", table.concat(commands, " "))
      assert.same(commands, offers "talewick ")
    end)

    it("offers the options of the command that was typed", function()
      assert.same({ "--saliency", "--script", "--seed", "--set" }, offers "talewick play --s")
      assert.same({ "--seed", "--set", "--start", "--state" }, offers "talewick draw --s")
      assert.same({ "--love-js", "--love-windows" }, offers "talewick pack x --lo")
      assert.same({ "--plugins" }, offers "talewick list --pl")
      assert.same({ "--goal" }, offers "talewick prove x --goal y --go")
    end)

    it("offers the choices of an option and of an argument", function()
      assert.same({ "json", "jsonl" }, offers "talewick draw x --format j")
      assert.same({ "game", "love", "plugin", "story", "table" }, offers "talewick new ")
      assert.same({ "love", "web" }, offers "talewick pack x --for ")
      assert.same({}, offers("talewick new game pl", { cwd = scratch.folder() }))
    end)

    it("keeps a path with a space whole", function()
      -- Offering nothing is what makes bash complete a path by itself.
      local expected = shell == "bash" and {} or { "my inputs.txt" }
      assert.same(expected, offers("talewick play x --script my", { cwd = scratch.folder { ["my inputs.txt"] = "" } }))
    end)
  end)
end

describe("talewick completions", function()
  it("names the shells that it knows", function()
    local ran = scratch.talewick { "completions", "csh" }
    assert.same({ 2, "" }, { ran.status, ran.out })
    assert.contains("'bash', 'zsh', 'fish'", ran.err)
  end)
end)
