local distribution = require "spec.distribution.support"
local python = require "spec.ports.python"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"
local tw = require "talewick"

describe("the Python wheel #ports", function()
  local project, unpacked, run, program

  lazy_setup(function()
    run, program = python.install()
    project, unpacked = scratch.folder(), scratch.folder()
    support.run { "cp", "-R", "spec/ports/python/.", "examples/lighthouse", "examples/well", "spec/ports/content", project }
    support.run { "unzip", "-q", python.wheel(), "-d", unpacked }
  end)

  local function in_project(...) return run({ ... }, { cwd = project }) end

  it("lists each of its files with its hash, needs no other package, and holds the licences", function()
    assert.equal(tw.VERSION .. " None cjson libyaml lpeg lua musl talewick utf8proc zlib\n", in_project("contents.py", python.wheel()))
  end)

  it("exports its entry point alone, and needs only glibc 2.17", function()
    local module = unpacked .. "/talewick/_native.abi3.so"
    assert.equal("PyInit__native\n", support.run { "nm", "-D", "--defined-only", "--format=just-symbols", module })
    local about = support.run { "readelf", "--dynamic", "--version-info", module }
    assert.contains("[libc.so.6]", about)
    for library in about:gmatch "Shared library: %[([%w-]+)" do
      assert.message(library).truthy(("libc libm libpthread libdl"):find(library, 1, true) or library:find "^ld%-linux")
    end
    for minor in about:gmatch "GLIBC_2%.(%d+)" do
      assert.is_true(tonumber(minor) <= 17)
    end
  end)

  it("has the methods that Lua has", function() assert.equal(support.method_names(), in_project("host.py", "methods")) end)

  it("gives the command line's bytes for the walkthrough", function()
    assert.equal(distribution.lighthouse_events("7").out, in_project("host.py", "walkthrough"))
  end)

  it("gives them for a Lua plugin's mathematics", function()
    local draw = { "draw", "waves", "--from=content/numbers.yaml", "--plugins=content/plugins", "--seed=7", "--count=2000" }
    assert.equal(scratch.talewick(draw, { cwd = project }).out, in_project("host.py", "waves"))
  end)

  it("gives them for each shipped table, from its own dicts", function()
    local expected = {}
    for _, language in ipairs(tw.tables.LOCALES) do
      for _, name in ipairs(tw.tables.NAMES) do
        expected[#expected + 1] = scratch.talewick({ "draw", "table." .. name, "--lang", language, "--seed=7", "--count=30", "--format=jsonl" }).out
      end
    end
    assert.equal(table.concat(expected), in_project("host.py", "tour"))
  end)

  it("gives Lua's bytes for the town of examples/batch", function()
    local own, lua = scratch.folder(), scratch.folder()
    run({ require("lfs").currentdir() .. "/examples/batch/town.py", "fen", own }, { cwd = project })
    assert.equal(0, scratch.talewick({ "run", "examples/batch/town.lua", "fen", lua }).status)
    for _, name in ipairs { "/gazetteer.md", "/residents.csv" } do
      assert.equal(scratch.read(lua .. name), scratch.read(own .. name))
    end
  end)

  for _, module in ipairs { "test_draws", "test_handlers", "test_lifetimes" } do
    it("passes " .. module .. ".py", function() in_project("-m", "unittest", module) end)
  end

  it("runs the examples of its page, which have the right types", function()
    local examples = {}
    for example in scratch.read("docs/python.md"):gmatch "```python\n(.-)```" do
      examples[#examples + 1] = example
    end
    scratch.write(project .. "/example.py", table.concat(examples))
    local check = support.joined(python.SYSTEM, "-m", "mypy", "--strict", "--python-executable", program, "example.py", "typed.py")
    assert.contains("no issues found in 2 source files", support.run(check, { cwd = project }))
    assert.contains("Mind the step, Ada.", in_project "example.py")
  end)
end)
