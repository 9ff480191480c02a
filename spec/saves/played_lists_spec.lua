-- The marks of the lists that a plugin plays, through a patch of its code. A text holds ((old|new)) for each edit.
local content = require "spec.support.content"
local patched = require "spec.saves.patched"
local saves = require "spec.saves.support"
local stage = require "spec.support.stage"

local function project(body, outside)
  local code = 'local tw = require "talewick"\n%s\ntw.command("gift", { run = function(game, args)\n%s\nend })'
  return stage.files {
    open = "{ custom: gift, args: { who: Ida } }",
    push = "{ custom: gift, args: { who: Otto } }",
    ["plugins/gifts.lua"] = code:format(outside or "", body),
  }
end

-- Opens the door before the patch and after it, or else does `verb`. Gives the flags then, and the warnings of the load.
local function twice(files, verb)
  local game = content.start(patched.files(files, 1))
  stage.act(game, "open")
  game = assert(patched.open(files, 2, game:save()))
  local _, warnings = saves.heard(game)
  stage.act(game, verb or "open")
  return game:state().flags, warnings
end

describe("a once in a list that a plugin spells out", function()
  for name, case in pairs {
    ["it is reworded"] = { 'game:play { { once = { "((Coin|A coin))", { inc = "gold" } } } }' },
    ["a command is put before it"] = { 'game:play({ ((|"Hm.", )){ once = { "Coin", { inc = "gold" } } } })' },
    ["it is given an id"] = { 'game:play { { ((|id = "g", ))once = { { inc = "gold" } } } }' },
    ["the list has a name"] = { "game:play(GIFT)", 'local GIFT = { { once = { "((Coin|A coin))", { inc = "gold" } } } }' },
    ["the list is one of a table"] = {
      "game:play(SCENES[args.who])",
      'local SCENES = { Ida = { { once = { "((Coin|A coin))", { inc = "gold" } } } }, Otto = { { once = { "No." } } } }',
    },
    ["there are braces in comments and strings"] = {
      'game:play { -- }\n --[==[ } ]] ]==] { once = { [[((Coin|A coin))]], "\\"" .. \'!\', { ["inc"] = "gold", by = 1.0 } } } }',
      'local _ = "{" .. [[{]] -- {',
    },
  } do
    it("stays spent when " .. name, function() assert.same({ { gold = 1 }, {} }, { twice(project(case[1], case[2])) }) end)
  end

  it("stays spent in a module that a handler requires", function()
    local files = stage.files {
      open = "{ custom: gift }",
      ["plugins/gifts/init.lua"] = 'require("talewick").command("gift", function(game) game:play(require "list") end)',
      ["plugins/gifts/list.lua"] = 'return { { once = { "((Coin|A coin))", { inc = "gold" } } } }',
      ["plugins/gifts/draft.lua"] = 'return { { once = { "unfinished --[==[',
    }
    assert.same({ { gold = 1 }, {} }, { twice(files) })
  end)

  it("does not pass to another list of the same handler", function()
    local body = 'if args.who == "Ida" then game:play { { once = { "((Coin|A coin))", { inc = "gold" } } } }\n'
      .. 'else game:play { { once = { "Ring", { inc = "gold" } } } } end'
    assert.same({ { gold = 2 }, {} }, { twice(project(body), "push") })
  end)

  it("is named when it is gone", function()
    local _, warnings = twice(project '((game:play { { once = { "Coin" } } }|))')
    assert.equal(1, #warnings["save-names-dropped"].marks)
  end)

  it("pays once when the save was made in the list, before it", function()
    local files = project 'game:play { "Well.", { once = { "((Coin|A coin))", { inc = "gold" } } } }'
    local game = content.start(patched.files(files, 1))
    assert(game:act("open", "door"))
    repeat
    until game:next().kind == "line"
    game = assert(patched.open(files, 2, game:save()))
    assert.truthy(select(2, saves.heard(game))["save-went-back"])
    stage.act(game, "open")
    stage.act(game, "open")
    assert.same({ gold = 1 }, game:state().flags)
  end)

  it("stays spent while its plugin is away, and when that comes back reworded", function()
    local function version(text)
      local code = 'require("talewick").on("rung", function(game) game:play { { once = { "%s", { inc = "gold" } } } } end)'
      return stage.files { open = "{ emit: rung }", ["plugins/gifts.lua"] = text and code:format(text) }
    end
    local game
    for _, text in ipairs { "Coin", false, "A coin" } do
      game = content.start(version(text or nil), nil, { save = game and game:save() })
      stage.act(game, "open")
    end
    assert.same({ gold = 1 }, game:state().flags)
  end)

  it("does not keep the game from loading or saving when the list is faulty", function()
    local faulty = 'local function _() return { { once = { { gain = "nothing" } } } }, { once = true }, { { once = -"a" } } end'
    local game = content.start(project("", faulty))
    assert.truthy(game:load(assert(game:save())))
  end)
end)

describe("a once in a list that a plugin computes", function()
  it("counts for each list that reads differently, through a patch too", function()
    local files = project 'game:play { { once = { "Hello, " .. args.who, { inc = "gold" } } } } ((|-- edited))'
    assert.same({ { gold = 1 }, { gold = 2 } }, { (twice(files)), (twice(files, "push")) })
  end)
end)
