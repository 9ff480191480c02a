local content = require "spec.support.content"
local mods = require "spec.support.mods"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local COUNT = "local n = (game.storage.n or 0) + 1 game.storage.n = n "

local function command(body) return "tw.command('c', function(game) " .. COUNT .. body .. " end)" end

describe("memory stays flat while a script", function()
  local program
  lazy_setup(function() program = scratch.c_host "spec/hosts/steady_memory.c" end)

  for name, case in pairs {
    ["plays a changing toast"] = { 4000, "game:play { { toast = 'Score: ' .. n } }" },
    ["plays changing lines, events and branches"] = {
      2000,
      "game:play { 'Line ' .. n, { emit = 'e' }, { parallel = { { { set = { 'f', n } } }, { { ['if'] = 'f', ['then'] = { 'So ' .. n } } } } } }",
    },
    ["plays a long list"] = { 300, "game:play { { toast = ('x'):rep(1e3):rep(20) .. n } }" },
    ["replaces a long text in storage"] = { 100, "game.storage.text = ('x'):rep(1e3):rep(100) .. n game:say 'Stored.'" },
    ["replaces and changes a long list in storage"] = {
      200,
      "game.storage.list = { ('x'):rep(1000):byte(1, -1) } table.insert(game.storage.list, 1000, n) game:say 'Stored.'",
    },
  } do
    it(name, function()
      local parts = { open = "Opened.", game = "scripts: [{ id: s, loop: true, do: [{ custom: c }] }]" }
      local ran = scratch.execute { program, scratch.folder(mods.files(parts, command(case[2]))) .. "/p", tostring(case[1]) }
      assert.same({ 0, "" }, { ran.status, ran.err })
      local events, first, second = ran.out:match "^(%d+) (%d+) (%d+)"
      assert.is_true(tonumber(events) >= 2 * case[1])
      assert.message(ran.out).is_true(tonumber(second) < tonumber(first) * 1.1)
    end)
  end
end)

describe("a list that a plugin plays", function()
  local PARTS = { open = "{custom: c}", close = "{custom: churn}", ["commands.json"] = '{"ring": {"effects": ["Ding."]}}' }
  local CODE = command [[game:play {
    "Visit " .. n, { once = { "First." }, id = "greeting" }, { set = { "flag" .. n, n } }, { emit = "event" .. n },
    { choice = { { text = "Ring " .. n, ["do"] = { { custom = "ring" } } }, { text = "Leave", ["do"] = { { gain = "key" } } } } },
    { ["if"] = "flag" .. n, ["then"] = { "Bye " .. n } } }]] .. [[
    tw.command("churn", function(game) for n = 1, 300 do game:play { { toast = "Filler " .. n } } end end)]]

  it("runs whole, and what it names outlasts it", function()
    local game = mods.start(PARTS, CODE)
    for visit, opening in ipairs { { "Visit 1", "First." }, { "Visit 2" }, { "Visit 3" } } do
      local lines, choice = stage.act(game, "open")
      assert.same(opening, lines)
      assert.same({ "Ring " .. visit, "Ding.", "Bye " .. visit }, (content.answer(game, choice, 1)))
      stage.act(game, "close")
    end
    assert.same({ flag1 = 1, flag2 = 2, flag3 = 3 }, game:state().flags)
  end)

  it("can be gone back into by undo, after many others", function()
    local game = mods.start(PARTS, CODE)
    content.answer(game, select(2, stage.act(game, "open")), 1)
    stage.act(game, "close")
    assert(game:undo())
    assert(game:undo())
    assert.same({ "Leave", "Bye 1" }, (content.answer(game, select(2, content.run(game)), 2)))
  end)

  it("goes on from a save", function()
    local game = mods.start(PARTS, CODE)
    stage.act(game, "open")
    local loaded, _, choice = mods.start(PARTS, CODE, { save = game:save() })
    assert.same({ "Ring 1", "Ding.", "Bye 1" }, (content.answer(loaded, choice, 1)))
  end)

  it("gives one warning for a misspelt field", function()
    local game = mods.start({ open = "{custom: c}, {custom: c}" }, command "game:play { { sfx = 'bell', captoin = 'Ring ' .. n } }")
    local warnings = stage.only("warning", stage.events(game, "open"))
    assert.equal(1, #warnings)
    assert.fault("field-ignored", { beside = "sfx", id = "captoin", meant = "caption" }, warnings[1])
  end)
end)
