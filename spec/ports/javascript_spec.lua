local distribution = require "spec.distribution.support"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

describe("the npm package #ports", function()
  local project

  lazy_setup(function()
    project = scratch.folder { ["package.json"] = '{ "type": "module" }' }
    support.run({ "npm", "install", "--offline", "--no-audit", support.NPM }, { cwd = project })
    support.run { "cp", "-R", "spec/ports/node/.", "examples/lighthouse", "examples/well", "spec/ports/content", project }
  end)

  local function node(...) return support.run({ "node", ... }, { cwd = project }) end

  it("is under 1.2 MB gzipped", function() assert.is_true(#scratch.read(support.NPM) < 1.2e6) end)

  it("has the methods that Lua has", function() assert.equal(support.method_names(), node("host.mjs", "methods")) end)

  it("gives the command line's bytes for the walkthrough", function()
    assert.equal(distribution.lighthouse_events("7").out, node("host.mjs", "walkthrough"))
  end)

  it("gives them for a Lua plugin's mathematics", function()
    local draw = { "draw", "waves", "--from=content/numbers.yaml", "--plugins=content/plugins", "--seed=7", "--count=2000" }
    assert.equal(scratch.talewick(draw, { cwd = project }).out, node("host.mjs", "waves"))
  end)

  it("behaves as its page says", function() assert.contains("# fail 0", node("--test-reporter=tap", "api.mjs")) end)

  it("runs the example of its page, which has the right types", function()
    local example = scratch.read("docs/javascript.md"):match "```js\n(.-)```"
    scratch.write(project .. "/example.ts", example)
    local check = { support.TOOLS .. "/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "example.ts", "typed.ts" }
    assert.equal("", support.run(check, { cwd = project }))
    assert.contains("Mind the step", node "example.js")
  end)

  it("plays in Chromium, from files that it fetches", function()
    local lines = "An iron hook on the crossbeam, polished by some earlier rope.\nfile-unreadable lost/game.yaml\ndone\n"
    assert.equal(lines, support.run { "node", "spec/ports/browser.mjs", project, "1" })
  end)
end)
