local content = require "spec.support.content"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

describe("a compiled program", function()
  it("is not written to by play, played lists, saves or loads", function()
    local files = mods.files { open = "Opened.", ["commands.json"] = '{"ring": {"effects": ["Ding.", {"set": "rung"}]}}' }
    files["p/locales/fr.json"] = '{"commands/ring.effects[0]": "Dong."}'
    files["lists.yaml"] = [=[
      - [Hello., { once: [First.] }, { set: [fresh, 1] }, { inc: count }, { emit: unheard }, { gain: key }]
      - [{ custom: ring }, { music: waltz }, { sfx: bell, captoin: Misspelt }]
      - [{ choice: [{ text: Ring, once: true, do: [{ custom: ring }, Rung.] }, { text: Leave, do: [Left.] }] }]
      - [{ if: fresh, then: [{ cycle: [[One.], [Two.]] }] }, { parallel: [[Left.], [Right.]] }]
    ]=]
    local folder = scratch.folder(files)
    local ran = scratch.execute { scratch.c_host "spec/saves/unwritten_program.c", folder .. "/p", folder .. "/lists.yaml" }
    assert.same({ 0, "" }, { ran.status, ran.err })
    local events, bytes, written = ran.out:match "^(%d+) (%d+) (%d+)"
    assert.is_true(tonumber(events) >= 10 and tonumber(bytes) >= 8192)
    assert.equal("0", written)
  end)

  it("keeps apart what the played lists of two games add to it", function()
    local engine <close> = assert(memory.engine(mods.files { open = "Opened." }))
    local games = { assert(engine:play("p", { seed = 1 })), assert(engine:play("p", { seed = 1 })) }
    for index, game in ipairs(games) do
      content.run(game)
      assert(game:play { { set = { "flag" .. index, index } }, { sfx = "bell", captoin = "Ring" } })
      assert.equal(1, #stage.only("warning", stage.drain(game)))
    end
    assert.same({ { flag1 = 1 }, { flag2 = 2 } }, { games[1]:state().flags, games[2]:state().flags })
    assert.same({}, stage.only("warning", stage.drain(assert(engine:play "p"))))
  end)
end)
