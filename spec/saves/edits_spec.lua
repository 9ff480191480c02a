local content = require "spec.support.content"
local json = require "dkjson"
local saves = require "spec.saves.support"

local heard, refused, went_back = saves.heard, saves.refused, saves.went_back

local call, door, option, say, start, story =
  content.call, content.door, content.option, content.say, content.start, content.story

-- A save made while the line `text` is on show.
local function saved_at(text, files)
  local game = assert(content.open(files))
  if files.rooms then
    content.run(game)
    assert(game:act("open", "door"))
  end
  for event in
    function()
      return (game:next())
    end
  do
    if event.text == text then return game:save() end
    assert(game:answer(event.ticket, event.kind == "choice" and #event.options or nil))
  end
  error("never said: " .. text)
end

local function rest_of(save, files)
  return (select(2, start(files, nil, { save = save })))
end

local function load(save, files)
  return content.open(files, nil, { save = save, save_name = "slot.json" })
end

describe("a save inside an edited list", function()
  it("stays on its command when others are added, removed or moved around it", function()
    local save = saved_at("b", door { "a", { inc = "n" }, "b", "c" })
    local game, lines = start(door { "new", "newer", { inc = "n" }, "b", "d" }, nil, { save = save })
    assert.same({ { "b", "d" }, { n = 1 } }, { lines, game:state().flags })
  end)

  it("follows a line's id when its text changes", function()
    local save = saved_at("typo", door { { say = { "bob", "typo" }, id = "l" } })
    assert.same({ "mended", "z" }, rest_of(save, door { "a", { say = { "bob", "mended" }, id = "l" }, "z" }))
  end)

  it("finds its way down through edited blocks and shifted branches", function()
    local save = saved_at("x", door { { ["if"] = "!f", ["then"] = { { nth = { { "x", "y" }, { "z" } }, id = "n" } } } })
    local edited = {
      "a",
      {
        ["if"] = "!f",
        ["then"] = { "b", { nth = { { "w" }, { "v", "x", "y2" } }, id = "n" }, "c" },
        ["else"] = { "e" },
      },
      "d",
    }
    assert.same({ "x", "y2", "c", "d" }, rest_of(save, door(edited)))
  end)

  it("stays in its option when one is put above it", function()
    local function choice(...)
      return { choice = { ... } }
    end
    local taken = { id = "t", text = "Take", ["do"] = { "inside", "rest" } }
    local save = saved_at("inside", door { choice(taken) })
    assert.same(
      { "inside", "rest" },
      rest_of(save, door { choice({ id = "n", text = "New", ["do"] = { "inside", "wrong" } }, taken) })
    )
  end)

  it("stays in a rule with no id when another is put above it", function()
    local rule = { verb = "open", a = "door", ["do"] = { "same", "right" } }
    local save = saved_at("same", content.game { on = { rule } })
    assert.same(
      { "same", "right" },
      rest_of(save, content.game { on = { { verb = "push", a = "door", ["do"] = { "same", "wrong" } }, rule } })
    )
  end)

  it("follows a line that is reworded, or that gains or loses a twin", function()
    assert.same({ { "B" }, {} }, { heard(load(saved_at("b", door { "a", "b" }), door { "a", "B" })) })
    assert.same({ { "b" }, {} }, { heard(load(saved_at("b", door { "a", "b" }), door { "b", "a", "b" })) })
  end)

  it("goes back to before the action when its line is gone, and only the twin of that is left", function()
    local game = assert(load(saved_at("b", door { { inc = "n" }, "b", "a", "b" }), door { { inc = "n" }, "a", "b" }))
    assert.same({ {}, went_back "rule:open-door" }, { heard(game) })
    assert.same({ {}, false }, { game:state().flags, game:view().busy })
  end)

  it("keeps a count under its block's id", function()
    local game = start(door { { once = { "once" }, id = "o" } })
    content.act(game, "open", "door")
    game = start(door { "new", { once = { "once" }, id = "o" } }, nil, { save = game:save() })
    assert.same({ "new" }, (content.act(game, "open", "door")))
  end)

  it("drops an item that is gone, with a warning, and visits no room anew", function()
    local save = start(content.game()):save()
    local game, _, _, events = start(content.game(nil, { items = {}, start = { room = "cell" } }), nil, { save = save })
    assert.same({ kind = "room", room = "cell", name = "The cell", resumed = true }, events[1])
    assert.same({ "save-names-dropped", { items = { "rope" } } }, { events[2].reason, events[2].args })
    assert.same({ cell = 1 }, json.decode(game:save()).visits)
  end)
end)

describe("a save of an edited story", function()
  local function menu(...)
    return { kind = "choice", options = { ... } }
  end

  it("keeps its place and its once marks when an option and a variable are added", function()
    local a, b = option("a", "first", { once = true }), option("b", nil, { once = true })
    local game, _, choice = start(story({ first = menu(a, b) }, { old = 1 }))
    content.answer(game, choice, 1)
    local edited = story({ first = menu(option("new", nil, { text = "new {added}" }), a, b) }, { old = 2, added = 7 })
    game, _, choice = start(edited, nil, { save = game:save() })
    assert.same({ { "new 7", "b" }, true }, { content.texts_of(choice), choice.resumed })
    assert.same({ old = 1, added = 7 }, game:state().variables)
  end)

  it("shows a line's new words with the values it had captured", function()
    local save = json.decode(saved_at("have 5", story({ first = say "have {gold}" }, { gold = 5 })))
    save.variables["story:story/gold"] = 6
    local edited = story({ first = say("own {gold}", "more"), more = say "now {gold}" }, { gold = 0 })
    assert.same({ "own 5", "now 6" }, rest_of(json.encode(save), edited))
  end)

  it("goes back when its node is gone, or one that a call returns to", function()
    local nodes = {
      first = call("middle", "last"),
      middle = call("deep", "back"),
      deep = say("deep", "back"),
      back = { kind = "return" },
      last = say "last",
    }
    local save = saved_at("deep", story(nodes))
    assert.same({ "deep", "last" }, rest_of(save, story(nodes)))
    local without_deep = story { first = nodes.first, middle = call("back", "back"), back = nodes.back, last = nodes.last }
    assert.same({ { "last" }, went_back "story:story/deep" }, { heard(load(save, without_deep)) })
    local without_middle = story { first = call("deep", "last"), deep = nodes.deep, back = nodes.back, last = nodes.last }
    assert.same({ { "deep", "last" }, went_back "story:story/first" }, { heard(load(save, without_middle)) })
  end)

  it("names a variable that has changed type, and starts it afresh", function()
    local game = load(saved_at("x", story({ first = say "x" }, { n = 5 })), story({ first = say "x" }, { n = "" }))
    assert.same({ { "x" }, { ["save-names-dropped"] = { ["values of variables"] = { "n" } } } }, { heard(game) })
    assert.same({ n = "" }, game:state().variables)
  end)

  it("passes nothing to an unrelated story that has the same ids", function()
    local save = saved_at("x", story({ first = content.set("n", 6, "shown"), shown = say "x" }, { n = 5 }))
    local other = story({ first = say("y", "shown"), shown = say "z" }, { n = 5 })
    other.execution.variables.n.name = "lives"
    local game = load(save, { ["stories/other.json"] = other })
    assert.same({ "y", "z" }, (heard(game)))
    assert.same({ lives = 5 }, game:state().variables)
  end)

  it("follows its file to a new name", function()
    local written = story(
      { first = content.set("n", 6, "shown"), shown = say("x", "last"), last = say "{n}" },
      { n = 5 }
    )
    assert.same({ "x", "6" }, rest_of(saved_at("x", written), { ["stories/renamed.json"] = written }))
  end)
end)

describe("a save that does not belong", function()
  local definition = door { { parallel = { { "a" }, { { wait = 5 } } } } }
  local save = saved_at("a", definition)

  it("is refused with its name and the reason", function()
    local err = refused("save-unrecognised", {}, load("{}", definition))
    assert.same({ "slot.json", 1, 1 }, { err.file, err.line, err.column })
    err = refused("json-invalid", {}, load(save:match '^.*"flags":', definition))
    assert.same({ "slot.json", 1 }, { err.file, err.line })
    refused("save-too-new", {}, load(save:gsub('"version":2', '"version":99'), definition))
    refused("save-foreign", { game = "test" }, load(save, content.game(nil, { id = "other" })))
    refused("save-foreign", { game = "test" }, load(save, story { first = say "x" }))
    refused("migration-missing", { saved = 1, current = 2 }, load(save, content.game(nil, { saveVersion = 2 })))
  end)

  it("is told from one whose whole numbers merely gained a decimal point", function()
    assert.equal(save, assert(load(save:gsub('":(%d+)([,}])', '":%1.0%2'), definition)):save())
  end)

  it("is refused or plays on, whichever of its values is damaged", function()
    local refusals, loaded = 0, 0
    local function try(damaged)
      local game, err = load(json.encode(damaged), definition)
      if not game then
        refusals = refusals + 1
        return assert.equal("InvalidSave", err.code)
      end
      content.run(game)
      assert(game:tick(10))
      content.run(game)
      loaded = loaded + (assert(game:save()) and 1)
    end
    local function damage(whole, part)
      for key, value in pairs(part) do
        for _, wrong in ipairs { json.null, -1, 1, 1e9, "story", true, {} } do
          part[key] = wrong
          try(whole)
        end
        part[key] = value
        if type(value) == "table" then damage(whole, value) end
      end
    end
    local whole = json.decode(save)
    damage(whole, whole)
    assert.is_true(refusals > 200 and loaded > 20)
  end)
end)
