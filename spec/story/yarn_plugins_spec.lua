-- Where Yarn meets plugins, graph stories and an adventure.
local content = require "spec.support.content"
local refused = require "spec.story.refused"
local stage = require "spec.support.stage"

local function node(body, title) return ("title: %s\n---\n%s\n===\n"):format(title or "Start", body) end
local function open(body, plugin) return content.open({ ["story.yarn"] = node(body) }, plugin) end
local function play(body, plugin) return content.start({ ["story.yarn"] = node(body) }, plugin) end
local function said(...) return (select(2, play(...))) end

local HAGGLE = [[
  tw.action("haggle", {
    args = { offer = "integer", who = "string", rude = "boolean?" },
    positional = { "who", "offer" },
    outcomes = { "Deal", "Refused" },
    writes = { variables = { "gold" } },
    run = function(game, args)
      game:set_variable("gold", game:variable "gold" - args.offer)
      if args.offer == 13 then error "unlucky" end
      game:say(args.who .. " thinks.")
      if args.rude then return "Refused" end
      return "Deal", { change = args.offer / 4 }
    end,
  })
]]

describe("a Yarn command", function()
  it("calls the shipped action of its name, whose outcome a condition can read", function()
    local game, lines = play 'None{outcome()}\n<<give_item key>>\n{outcome()} {has("key")}\n<<give_item key>>\n{outcome()}'
    assert.same({ { "None", "Received True", "Declined" }, { "key" } }, { lines, game:state().inventory })
  end)

  it("gives its words by position or by name, as the declared types, with quotes and values", function()
    local body = '<<declare $gold = 10>>\n<<haggle "Old Tom" {1 + 1}>>\n{outcome()} {result("change") + 0} {$gold}\n'
      .. '<<haggle rude=true offer=3 Ann>>\n{outcome()} {result("change") + 0} {$gold}'
    assert.same({ "Old Tom thinks.", "Deal 0.5 8", "Ann thinks.", "Refused 0 5" }, said(body, HAGGLE))
  end)

  it("gives a handler that declares no arguments a list, or a table once one is named", function()
    local plugin = [[tw.command("show", function(game, args) game:say(tostring(args[1] or args["1"]) .. type(args[2] or args.n)) end)]]
    assert.same({ "anumber", "truestring" }, said("<<show a 2>>\n<<show true n=x>>", plugin))
  end)

  it("is checked at load where it is written out, and else when it runs", function()
    local err = refused("TypeMismatch", "arguments-invalid", { name = "haggle" }, open("<<haggle Ann lots>>", HAGGLE))
    assert.same({ "p/story.yarn", 3, 1 }, { err.file, err.line, err.column })
    assert.contains('"offer"', err.args.cause)
    local _, _, failure = play('<<declare $gold = 1>>\n<<haggle Ann {"lots"}>>', HAGGLE)
    assert.same({ "error", "TypeMismatch", 4 }, { failure.kind, failure.code, failure.line })
  end)

  it("is undone when its handler fails, and becomes no outcome; retry fires again and cancel ends the story", function()
    local game, _, failure = play("<<declare $gold = 20>>\n<<haggle Ann 13>>\nNever.", HAGGLE)
    assert.same({ "mod", { gold = 20 } }, { failure.plugin, game:state().variables })
    assert(game:retry())
    assert.fault("handler-failed", { name = "haggle", cause = "unlucky" }, game:next())
    assert(game:cancel())
    assert.same({ kind = "end" }, game:next())
  end)

  it("is a failure when its action gives an outcome that it did not declare, or none", function()
    for words, body in pairs { Maybe = 'outcomes = { "Yes" }, run = function() return "Maybe" end', outcome = "run = function() end" } do
      local _, _, failure = play("<<ask>>\nNever.", 'tw.action("ask", { ' .. body .. " })")
      assert.fault("handler-failed", { name = "ask" }, failure)
      assert.contains(words, failure.args.cause)
    end
  end)

  it("fires once though the game is saved during what it said, and its outcome is saved", function()
    local files = { ["story.yarn"] = node "<<declare $gold = 10>>\n<<haggle Ann 4>>\n{outcome()} {$gold}" }
    local game = assert(content.open(files, HAGGLE))
    assert.equal("Ann thinks.", game:next().text)
    assert.same({ "Ann thinks.", "Deal 6" }, (select(2, content.start(files, HAGGLE, { save = game:save() }))))
  end)

  it("takes a plugin's command before a shipped action of its name", function()
    assert.same({ "Mine." }, said("<<start_quest a>>", 'tw.command("start_quest", function(game) game:say "Mine." end)'))
  end)

  it("reaches the host when no plugin has its name, and waits", function()
    local game = assert(open '<<fade out "very slowly" {1 / 2}>>\nDark.')
    local event = game:next()
    local args = { text = 'fade out "very slowly" 0.5', words = { "out", "very slowly", "0.5" } }
    assert.same({ kind = "present", name = "fade", args = args, ticket = 1 }, event)
    assert.is_nil(game:next())
    assert.same({ "Dark." }, (content.answer(game, event)))
  end)
end)

describe("a plugin's function in Yarn", function()
  local TWICE = 'tw.func("twice", { params = { "number" }, returns = "number", run = function(n) return n * 2 end })'

  it("is type-checked at load when it declares its types", function()
    assert.same({ "0.2" }, said("{twice(0.1)}", TWICE))
    local args = { subject = "argument 1 of twice", wanted = "a number", found = "a string" }
    refused("TypeMismatch", "type-mismatch", args, open('{twice("a")}', TWICE))
  end)

  it("is blamed when it gives another type than its use needs", function()
    local _, _, failure = play("<<if luck()>>\nA.\n<<endif>>", 'tw.func("luck", function() return 3 end)')
    assert.same({ "mod", "PluginError" }, { failure.plugin, failure.code })
  end)
end)

describe("Yarn in an adventure", function()
  local function game_with(body, parts)
    parts = parts or {}
    parts.open, parts["stories/chat.yarn"] = "{ set: [mood, calm] }, { story: Chat }, Back.", node(body, "Chat")
    return parts
  end

  it("is played by a story command, with the game's characters, bag and flags", function()
    local game = stage.start(game_with 'bob: You seem {flag("mood")}.\nCat: {has("rope")}\n<<give_item key>>\n<<stop>>\nNever.')
    local lines, _, events = stage.act(game, "open")
    local spoken = stage.only("line", events)
    assert.same({ "You seem calm.", "True", "Back." }, lines)
    assert.same({ { "bob", "cat", "ann" }, { "Bob", "Cat", "Ann" } }, { stage.each("speaker", spoken), stage.each("name", spoken) })
    assert.same({ "rope", "key" }, game:state().inventory)
  end)

  it(
    "cannot name an item that the game lacks",
    function()
      local args = { kind = "item", name = "kee", meant = "key" }
      local err = refused("UnknownName", "name-unknown", args, stage.open(game_with "<<give_item kee>>"))
      assert.same({ "chat.yarn", 3, 1 }, { err.file:match "[^/]*$", err.line, err.column })
    end
  )

  it("runs the effects of a command that the game declares", function()
    local game = stage.start(game_with("<<reward>>", { ["commands.json"] = { reward = { effects = { { gain = "coin" } } } } }))
    stage.act(game, "open")
    assert.same({ "rope", "coin" }, game:state().inventory)
  end)

  it("is started by the host only when the game is idle", function()
    local game = stage.start(game_with "Hello.")
    assert(game:start "Chat")
    refused("Refused", "game-busy", {}, game:start "Chat")
    assert.same({ { "Hello." }, false }, { (content.run(game)), game:state().done })
    refused("UnknownName", "name-unknown", { name = "Chad", meant = "Chat" }, game:start "Chad")
  end)

  it("shares a variable with a graph story", function()
    local game = stage.start(game_with("<<set $gold += 5>>", { ["stories/s.json"] = content.story({ first = content.say "{gold}" }, { gold = 1 }) }))
    stage.act(game, "open")
    assert(game:start "first")
    assert.same({ "6" }, (content.run(game)))
  end)
end)
