-- Faults that users of other story engines have reported, each held against a graph and against Yarn.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local refused = require "spec.story.refused"
local scratch = require "spec.support.scratch"

local answer, call, option, say, start, to = content.answer, content.call, content.option, content.say, content.start, content.to

local function yarn(body, ...)
  local text = "title: Start\n---\n" .. body .. "\n===\n"
  for index = 1, select("#", ...), 2 do
    text = text .. ("title: %s\n---\n%s\n===\n"):format(select(index, ...))
  end
  return { ["story.yarn"] = text }
end

local function graph(...) return { ["stories/story.json"] = content.story(...) } end

-- A line, the action `ring`, and a line.
local BELL = {
  graph = graph(
    {
      first = say("Before.", "ring"),
      ring = { kind = "command", commandRef = "c", outcomes = { o = { continuation = to "last" } } },
      last = say "After.",
    },
    nil,
    { c = { key = "ring", outcomes = { { id = "o", name = "Rung" } } } }
  ),
  Yarn = yarn "Before.\n<<ring>>\nAfter.",
}

local function on_disk(files)
  local texts = {}
  for name, file in pairs(files) do
    texts[name] = type(file) == "table" and json.encode(file) or file
  end
  return scratch.folder(texts)
end

local function engine_over(files)
  local project = {}
  for name, file in pairs(files) do
    project["p/" .. name] = file
  end
  return assert(memory.engine(project))
end

describe("a save at a choice, after an option is put above and a variable is added,", function()
  local function menu(...) return { kind = "choice", options = { ... } } end
  local ask, leave = option("Ask", "first", { once = true }), option("Leave", nil, { once = true })
  local options = "-> Ask <<once>>\n  <<jump Start>>\n-> Leave <<once>>"
  for kind, versions in pairs {
    graph = { graph { first = menu(ask, leave) }, graph({ first = menu(option("new", nil, { text = "Pay {fee}" }), ask, leave) }, { fee = 7 }) },
    Yarn = { yarn(options), yarn("<<declare $fee = 7>>\n-> Pay {$fee}\n" .. options) },
  } do
    it("has the same place and once marks, and the variable's default: " .. kind, function()
      local game, _, choice = start(versions[1])
      answer(game, choice, 1)
      game, _, choice = start(versions[2], nil, { save = game:save() })
      local enabled = {}
      for _, offered in ipairs(choice.options) do
        enabled[#enabled + 1] = offered.enabled and offered.text or nil
      end
      assert.same({ { "Pay 7", "Leave" }, true, { fee = 7 } }, { enabled, choice.resumed, game:state().variables })
    end)
  end
end)

describe("a save two calls deep", function()
  local deep, back = { kind = "choice", options = { option("Up", "back") } }, { kind = "return" }
  local first, last = call("middle", "last"), say "Out."
  for kind, versions in pairs {
    graph = {
      whole = graph { first = first, middle = call("deep", "back"), deep = deep, back = back, last = last },
      deep = graph { first = first, middle = call("back", "back"), back = back, last = last },
      middle = graph { first = call("deep", "last"), deep = deep, back = back, last = last },
    },
    Yarn = {
      whole = yarn("<<detour middle>>\nOut.", "middle", "<<detour deep>>", "deep", "-> Up"),
      deep = yarn("<<detour middle>>\nOut.", "middle", "<<detour deep>>"),
      middle = yarn("<<detour middle>>\nOut.", "deep", "-> Up"),
    },
  } do
    for _, gone in ipairs { "deep", "middle" } do
      it(("goes back without its node %s, and the running game is untouched: %s"):format(gone, kind), function()
        local game, _, choice = start(versions.whole)
        local save = game:save()
        local warning = assert(content.open(versions[gone], nil, { save = save })):next()
        assert.equal("save-went-back", warning.reason)
        assert.equal(save, game:save())
        assert.same({ "Out." }, (answer(game, choice, 1)))
      end)
    end
  end
end)

describe("saving, and loading in a new process, at every step", function()
  local function luck(node) return content.set("luck", { "roll", "1d1000", call = true }, node) end
  local choice = { kind = "choice", options = { option("again", "first", { text = "Again? {luck}" }) } }
  for kind, files in pairs {
    graph = graph({ first = luck "shown", shown = say("Luck {luck}.", "more"), more = luck "menu", menu = choice }, { luck = 0 }),
    Yarn = yarn "=> Heads {dice(1000)}.\n=> Tails {random()}.\n=> Edge.\n-> Again? {dice(1000)}\n<<jump Start>>",
  } do
    it("gives the transcript of one run, with the values and the random text already shown: " .. kind, function()
      local path, save = on_disk(files), scratch.folder() .. "/save.json"
      local function play(input, ...)
        local ran = scratch.talewick({ "play", path, "--script", "-", ... }, { input = input })
        assert.equal(0, ran.status, ran.err)
        return ran.out
      end
      local pieced = play("save " .. save, "--seed", "5")
      for _ = 1, 5 do
        local menu, more = play("1\nsave " .. save, "--load", save):match "^([^\n]*\n)(.*)$"
        assert.equal(pieced:match "[^\n]*\n$", menu)
        pieced = pieced .. more
      end
      assert.equal(play(("1\n"):rep(5), "--seed", "5"), pieced)
    end)
  end
end)

for kind, files in pairs(BELL) do
  describe("an action between two lines, in " .. kind .. ",", function()
    it("is open across frames and a save, is told as resumed, and takes effect once", function()
      local game, _, action = start(files)
      assert(game:tick(500))
      assert.is_nil(game:next())
      if kind == "Yarn" then
        game = assert(content.open(files))
        assert(game:answer(game:next().ticket))
        action = game:next()
      end
      game = assert(content.open(files, nil, { save = game:save() }))
      local again = game:next()
      assert.same({ action.ticket, true, "ring" }, { again.ticket, again.resumed, again.key or again.name })
      assert.is_nil(game:next())
      assert.same({ "After." }, (answer(game, again, again.outcomes and "Rung")))
      refused("StaleTicket", "ticket-closed", {}, game:answer(again.ticket, again.outcomes and "Rung"))
    end)

    it("calls its handler once, after the first line, and never for a load or a check", function()
      local engine, calls = engine_over(files), 0
      assert(engine:action("ring", function()
        calls = calls + 1
        return "Rung"
      end))
      assert(engine:strings "p")
      local game = assert(engine:play "p")
      local line = game:next()
      assert.is_nil(game:next())
      game = assert(engine:play("p", { save = game:save() }))
      assert.same({ line.ticket, 0 }, { game:next().ticket, calls })
      assert(game:answer(line.ticket))
      assert.equal("After.", game:next().text)
      assert.same({ "After." }, (content.run(assert(engine:play("p", { save = game:save() })))))
      assert.equal(1, calls)
    end)

    it("refuses the ticket of a conversation that was given up", function()
      local game = assert(content.open(files))
      local line = game:next()
      assert(game:start(kind == "Yarn" and "Start" or "first"))
      assert.same({ kind = "withdrawn", closes = line.ticket }, game:next())
      refused("StaleTicket", "ticket-closed", {}, game:answer(line.ticket))
    end)

    it("is refused a conversation from inside its handler, and goes on unharmed", function()
      local engine, game, is_first = engine_over(files), nil, true
      assert(engine:action("ring", function()
        if is_first then game:start(kind == "Yarn" and "Start" or "first") end
        return "Rung"
      end))
      game = assert(engine:play "p")
      local _, failure = content.run(game)
      assert.fault("handler-failed", { name = "ring" }, failure)
      assert.contains("cannot call back into its engine", failure.args.cause)
      is_first = false
      assert.same({ "After." }, (answer(game, failure, "retry")))
    end)
  end)
end

describe("a host whose C locale is German", function()
  local HOST = [[
    assert(os.setlocale "de_DE.ISO-8859-1" and ("%.1f"):format(0.5) == "0,5")
    local engine, seen = assert(require("talewick").new()), {}
    assert(engine:func("pass", { params = { "number" }, returns = "number", run = function(number)
      seen[#seen + 1] = number
      return number
    end }))
    local game = assert(engine:play(arg[1]))
    local text, save = game:next().text, game:save()
    local odds = assert(engine:play(arg[1], { save = save })):state().variables.odds
    print(text, save:match '[/$]odds":([^,}]*)', odds == 55 / 100 and seen[1] == odds)
  ]]
  for kind, files in pairs {
    graph = graph({ first = content.set("odds", { "pass", 0.55, call = true }, "shown"), shown = say "{odds}" }, { odds = 0.5 }),
    Yarn = yarn "<<declare $odds = 0.5>>\n<<set $odds = pass(0.55)>>\n{$odds}",
  } do
    it("loads, passes, prints and saves 0.55: " .. kind, function()
      local folder = scratch.folder { ["host.lua"] = HOST }
      assert.equal(0, scratch.execute({ "localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder .. "/de_DE.ISO-8859-1" }).status)
      -- The C library keeps what it allocates for LOCPATH.
      local ran = scratch.talewick({ "run", folder .. "/host.lua", on_disk(files) }, { env = "LSAN_OPTIONS=detect_leaks=0 LOCPATH=" .. folder })
      assert.equal("0.55\t0.55\ttrue\n", ran.out, ran.err)
    end)
  end
end)

describe("a line translated with its placeholders swapped", function()
  for kind, case in pairs {
    graph = {
      graph({ first = say("{who} owes {sum}.", "next"), next = say("Pay up.", "last"), last = say "Good night." }, { who = "Ann", sum = 3 }),
      { "story:story/first", "{sum} sous dus par {who}.", "story:story/next", "story:story/last" },
    },
    Yarn = {
      yarn '<<declare $who = "Ann">>\n<<declare $sum = 3>>\n{$who} owes {$sum}. #line:a\nPay up. #line:b\nGood night. #line:c',
      { "line:a", "{1} sous dus par {0}.", "line:b", "line:c" },
    },
  } do
    local files, ids = case[1], case[2]
    files["locales/fr.csv"] = ("id,text,lock\n%s,%s,\n%s,Payez.,0a1b2c3d\n"):format(table.unpack(ids))

    it("keeps its place and its values when the language changes in mid-line: " .. kind, function()
      local game = assert(content.open(files))
      local line = game:next()
      assert(game:set_variable("sum", 99))
      assert(game:set_language "fr")
      local again = game:next()
      assert.same({ "Ann owes 3.", "3 sous dus par Ann.", line.ticket }, { line.text, again.text, again.ticket })
      assert.same({ "Payez.", "Good night." }, (answer(game, again)))
    end)

    it("has its missing and outdated neighbours listed: " .. kind, function()
      local ran = scratch.talewick { "strings", "check", on_disk(files) }
      assert.same({ 1, "fr: 3 texts, 1 missing, 1 outdated, 0 invalid; 0 unused\n" }, { ran.status, ran.out })
      assert.contains("fr.csv:3:1: error: the source of " .. ids[3] .. " has changed", ran.err)
      assert.contains(ids[4] .. ' has no "fr" translation: Good night.', ran.err)
    end)
  end
end)
