local scratch = require "spec.support.scratch"
local support = require "spec.prove.support"

local each, prove, replay = support.each, support.prove, support.replay

local function lighthouse_with(old, new)
  local path = scratch.folder() .. "/lighthouse"
  assert.equal(0, scratch.execute({ "cp", "-r", "examples/lighthouse", path }).status)
  local text = scratch.read(path .. "/game.yaml")
  local first, last = assert(text:find(old, 1, true))
  scratch.write(path .. "/game.yaml", text:sub(1, first - 1) .. new .. text:sub(last + 1))
  return path
end

describe("the examples", function()
  for _, name in ipairs { "well", "harbour", "ferry", "lighthouse" } do
    it(name .. " can always be finished, and all of it is reached" .. (name == "lighthouse" and " #slow" or ""), function()
      local report = prove("examples/" .. name)
      assert.same({ "solved", {} }, { report.status, report.diagnostics })
      assert.is_true(replay("examples/" .. name, report.witness.script).done)
    end)
  end
end)

describe("a fault planted in the lighthouse is found: #slow", function()
  it("the goat eats the towel", function()
    local rule = "    - { id: eat-towel, verb: give, a: towel, b: goat, do: [{ lose: towel }] }\n"
    local report = prove(lighthouse_with("    - id: grab-key\n", rule .. "    - id: grab-key\n"))
    assert.same({ "softlocks", { "give towel to goat" } }, { report.status, each("action", report.softlocks) })
  end)

  it("Bram fits up the stairs", function()
    local path = lighthouse_with("if: { all: [hatch_open, { player: nell }] }", "if: hatch_open")
    local report = prove(path)
    assert.same({ "broken", { 1 } }, { report.status, each("invariant", report.broken) })
    local state = replay(path, report.broken[1].script)
    assert.same({ "bram", "lamp" }, { state.player, state.room })
  end)

  it("the wick is never made", function()
    local report = prove(lighthouse_with("        - gain: wick\n", ""))
    assert.same({ "unsolved", { "solved", "solved", "unsolved" } }, { report.status, each("status", report.chapters) })
  end)

  it("a mod's magpie steals the biscuit when the bell rings", function()
    local mod = scratch.folder {
      ["magpie.lua"] = [[
        local tw = require "talewick"
        tw.on("dinner", { writes = { inventory = true }, run = function(game)
          if game:has "biscuit" and game:roll "1d20" == 13 then game:lose "biscuit" end
        end })
      ]],
    }
    local report = prove("examples/lighthouse", "--plugins", mod)
    assert.same({ "softlocks", { "pull bell" } }, { report.status, each("action", report.softlocks) })
    assert.matches("chance 13\npull bell\n$", report.softlocks[1].script)
  end)
end)
