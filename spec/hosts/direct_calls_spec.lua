local scratch = require "spec.support.scratch"

local STORY = [[
title: Start
---
<<declare $round = 0>>
<<set $round += 1>>
Round {$round}.
Mae: Déjà vu.
{""}
Mae: [b]Bold[/b] #loud
-> One
-> Two <<if false>>
Between.
-> One #first
-> Mae: Two
Between.
]] .. ("-> Another\n"):rep(9) .. [[
<<jump Start>>
===
]]

describe("next and answer under LuaJIT", function()
  local folder = scratch.folder { ["a.yarn"] = STORY, ["b.yarn"] = "title: Start\n---\n{twice(21)}\n===\n" }
  local function run(host, case)
    local ran = scratch.host(host)("spec/support/direct_cases.lua", case, folder .. "/a.yarn", folder .. "/b.yarn")
    assert.same({ 0, "" }, { ran.status, ran.err })
    return ran.out
  end

  it("give the events that Lua 5.4 gives, of every shape", function()
    local expected = run("lua5.4", "events")
    assert.contains("Round 300.", expected)
    assert.equal(expected, run("luajit", "events"))
  end)

  it("refuse what Lua 5.4 refuses, in the same way", function()
    local expected = run("lua5.4", "misuse")
    assert.contains("StaleTicket", expected)
    assert.contains("this game is closed", expected)
    assert.equal(expected, run("luajit", "misuse"))
  end)

  it("give whole events while finalizers call the engine", function() assert.equal("whole\n", run("luajit", "finalizers")) end)

  it("still reach the host's own functions", function() assert.equal("42\n", run("luajit", "callback")) end)
end)
