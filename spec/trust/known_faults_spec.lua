-- Faults that users of similar tools have reported. More are held beside their features:
--   saves, tickets, handlers, locales, translations  spec/story/known_faults_spec.lua
--   the first pick of consecutive seeds              spec/tables/draws_spec.lua
--   reloading a mod                                  spec/plugins/packaging_spec.lua
--   a zipped game, started from another folder       spec/love/example_spec.lua
local content = require "spec.love.content"
local grammar = require "spec.support.grammar"
local harness = require "spec.love.harness"

describe("English", function()
  it("gives an indefinite article by sound, and takes the empty string", function()
    grammar.check("en", "article('indefinite')", "useful tool > a useful tool;unicorn > a unicorn;hour > an hour;8-sided die > an 8-sided die")
    assert.equal("<>", grammar.render("en", "<{{ ''|article('indefinite') }}>"))
  end)

  it(
    "has irregular plurals, and finds the head of a phrase",
    function() grammar.check("en", "plural", "wolf > wolves;knife > knives;sheep;potion of healing > potions of healing") end
  )
end)

describe("under LÖVE", function()
  it("a mod's endless loop is a budget error that names the mod, and the game goes on", function()
    local files = content.adventure "[{ custom: spin }]"
    files["mods/spinner.lua"] = 'require("talewick").command("spin", function() while true do end end)'
    local code = [[
      local session = assert(talewick.play("game", { auto_advance = true }))
      pass(session, 1)
      local fault = session.questions[1]
      assert(session:answer(fault, "cancel"))
      pass(session, 1)
      assert(session.game:act("look", "rug"))
      pass(session, 5)
      return { fault.plugin, fault.message, session.game:state().inventory }]]
    local plugin, message, inventory = table.unpack(harness.run(code, files))
    assert.same({ "spinner", { "coin" } }, { plugin, inventory })
    assert.contains("it went over its budget of 10000000 instructions", message)
  end)

  it("a line is revealed letter by letter, never cut inside one", function()
    local code = [[
      local session, steps = assert(talewick.play("game", { text_speed = 5 })), {}
      for frame = 1, 6 do
        session:update(0.1)
        steps[frame] = session.lines[1].shown
      end
      return steps]]
    local story = content.story "title: Start\n---\néœ🦉\n===\n"
    assert.same({ "", "é", "é", "éœ", "éœ", "éœ🦉" }, harness.run(code, story))
  end)
end)
