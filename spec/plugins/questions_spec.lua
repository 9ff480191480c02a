-- game:ask and resume.
local causes = require "spec.plugins.causes"
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local mods = require "spec.support.mods"
local stage = require "spec.support.stage"

local answer = content.answer

local BET = [[
tw.action("bet", {
  args = { stake = "integer" },
  outcomes = { "Won", "Left" },
  results = { prize = "integer?" },
  writes = { flags = { "runs", "resumes" } },
  run = function(game, args)
    game:set("runs", (game:get "runs" or 0) + 1)
    game:say "Call it."
    return game:ask("coin", { round = 1, stake = args.stake }, { "heads", "leave" })
  end,
  resume = function(game, args, reply)
    game:set("resumes", (game:get "resumes" or 0) + 1)
    if reply.results.cheat and not game:get "allowed" then error "no cheating" end
    if reply.outcome == "leave" then return "Left" end
    game:say(reply.name .. " " .. reply.data.round)
    if reply.data.round == 1 then return game:ask("coin", { round = 2 }, { "heads", "leave" }) end
    return "Won", { prize = args.stake * 2 }
  end,
})]]

local integer = { kind = "integer" }

local CALLERS = {
  ["an adventure"] = { open = '{ custom: bet, args: { stake: 3 }, into: bet }, "{bet?Won=Won|*=Left} {bet.prize?6=6|*=0}"' },
  Yarn = { open = "{ story: Bet }", ["stories/a.yarn"] = 'title: Bet\n---\n<<bet 3>>\n{outcome()} {result("prize") + 0}\n===' },
  ["a graph"] = {
    open = "{ story: first }",
    ["stories/a.json"] = content.story({
      first = {
        kind = "command",
        commandRef = "c",
        arguments = { i = content.expression(3) },
        outcomes = { w = { continuation = content.to "won", resultBindings = { r = "prize" } }, l = { continuation = content.to "left" } },
      },
      won = content.say "Won {prize}",
      left = content.say "Left {prize}",
    }, { prize = 0 }, {
      c = {
        key = "bet",
        inputs = { { id = "i", name = "stake", valueType = integer } },
        outcomes = { { id = "w", name = "Won", results = { { id = "r", name = "prize", valueType = integer } } }, { id = "l", name = "Left" } },
      },
    }),
  },
}

local function counts(game) return { game:state().flags.runs, game:state().flags.resumes } end

for caller, parts in pairs(CALLERS) do
  describe("a handler that asks, called by " .. caller .. ",", function()
    it("commits, says what it queued, waits, and may ask again before it gives its outcome", function()
      local game = mods.start(parts, BET)
      local lines, question = stage.act(game, "open")
      local expected = { kind = "action", key = "coin", args = { round = 1, stake = 3 }, outcomes = { "heads", "leave" }, plugin = "mod", ticket = 2 }
      assert.same({ { "Call it." }, expected, { 1 }, true }, { lines, question, counts(game), game:view().busy })
      lines, question = answer(game, question, "heads")
      assert.same({ { "coin 1" }, { round = 2 } }, { lines, question.args })
      assert.same({ { "coin 2", "Won 6" }, { 1, 2 } }, { (answer(game, question, "heads")), counts(game) })
      assert.refused("ticket-closed", { ticket = question.ticket }, game:answer(question.ticket, "heads"))
    end)

    it("goes on from a save made at any moment, its keys in any order, and runs each step once", function()
      local game, said = mods.start(parts, BET), {}
      local function reload() game = assert(mods.open(parts, BET, { save = json.encode((json.decode(game:save()))) })) end
      assert(game:act("open", "door"))
      while game:view().busy do
        reload()
        local event = game:next()
        while event and not event.ticket do
          event = game:next()
        end
        said[#said + 1] = event and (event.text or event.key)
        reload()
        if event then assert(game:answer(event.ticket, event.outcomes and "heads")) end
      end
      assert.same({ { "Call it.", "coin", "coin 1", "coin", "coin 2", "Won 6" }, { 1, 2 } }, { said, counts(game) })
    end)

    it("is undone only as far as its question when resume fails, and retry repeats only that", function()
      local game = mods.start(parts, BET)
      local _, failure = answer(game, select(2, stage.act(game, "open")), "leave", { cheat = true })
      assert.same({ "mod", 14, { 1 } }, { failure.plugin, failure.line, counts(game) })
      local save = json.decode(game:save())
      save.flags.allowed = true
      game, _, failure = mods.start(parts, BET, { save = json.encode(save) })
      assert.same({ { "Left 0" }, { 1, 1 } }, { (answer(game, failure, "retry")), counts(game) })
    end)
  end)
end

describe("a question", function()
  local parts = CALLERS["an adventure"]

  it("refuses an outcome that it did not offer, and stays open", function()
    local game = mods.start(parts, BET)
    local _, question = stage.act(game, "open")
    assert.refused("answer-not-outcome", { outcomes = "heads, leave", found = '"tails"' }, game:answer(question.ticket, "tails"))
    assert.refused("answer-not-outcome", { found = "nothing" }, game:answer(question.ticket))
    assert.refused("game-busy", {}, game:act("open", "door"))
    assert.same({ "Left 0" }, (answer(game, question, "leave")))
  end)

  it("is a decision that undo takes back", function()
    local game = mods.start(parts, BET)
    answer(game, select(2, stage.act(game, "open")), "leave")
    assert(game:undo())
    local _, question = content.run(game)
    assert.same({ "coin", true, { 1 } }, { question.key, question.resumed, counts(game) })
  end)

  it("is still asked in a cutscene that is skipped", function()
    local game = mods.start({ open = "{ cutscene: [One., { custom: bet, args: { stake: 1 } }, Two.] }, Over." }, BET)
    stage.begin(game, "open")
    assert(game:skip())
    local lines, question = content.run(game)
    assert.same({ {}, { "Over." } }, { lines, (answer(game, question, "leave")) })
  end)

  for cause, definition in pairs {
    [{ "resume-missing" }] = 'run = function(game) game:ask("q", {}, { "a" }) end',
    [{ "asked-twice" }] = 'resume = type, run = function(game) game:ask("q", {}, { "a" }) game:ask("q", {}, { "a" }) end',
    [{ "argument-wrong", { method = "ask", number = 3 } }] = 'resume = type, run = function(game) game:ask("q", {}, {}) end',
  } do
    it("is the handler's fault when it is malformed: " .. causes.name(cause), function()
      local game = mods.start({ open = "{ custom: c }" }, 'tw.command("c", { ' .. definition .. " })")
      causes.expect(cause, (select(2, stage.act(game, "open"))))
    end)
  end

  it("fails, and can be cancelled, when the plugin has since lost its resume", function()
    local game = mods.start(parts, BET)
    local _, question = stage.act(game, "open")
    game = mods.start(parts, 'tw.action("bet", function() return "Left" end)', { save = game:save() })
    local _, failure = answer(game, question, "heads")
    assert.fault("resume-missing", { name = "bet" }, failure)
    answer(game, failure, "cancel")
    assert.is_false(game:view().busy)
  end)

  it("can be a host's own", function()
    local engine = assert(memory.engine(mods.files { open = "{ custom: name_dog }" }))
    assert(engine:command("name_dog", {
      run = function(game) return game:ask("name", nil, { "ok" }) end,
      resume = function(game, _, reply) game:say(reply.results.text .. "!") end,
    }))
    local game = assert(engine:play "p")
    content.run(game)
    assert.same({ "Rex!" }, (answer(game, select(2, stage.act(game, "open")), "ok", { text = "Rex" })))
  end)
end)
