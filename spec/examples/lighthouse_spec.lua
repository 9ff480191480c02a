local json = require "dkjson"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local GAME = "examples/lighthouse"
local POLISH = "room:lamp/on.lamp.polish.do[0].params"
local WALKTHROUGH = scratch.read(GAME .. "/walkthrough.txt")

-- The walkthrough as far as the light, and its part from a comment on.
local TO_THE_LIGHT = assert(WALKTHROUGH:match "^(.*\npull lever\n)")
local function from(comment) return WALKTHROUGH:sub((assert(WALKTHROUGH:find("# " .. comment, 1, true)))) end

local ENDINGS = {
  jetty = { script = WALKTHROUGH, last = "Meh. (She thinks it looks delicious.)" },
  kettle = { script = TO_THE_LIGHT .. "switch bram\nuse kettle\n1\n", last = "A keeper's cap! I'm wearing it to bed." },
  logbook = {
    script = TO_THE_LIGHT .. "use logbook\n1\n",
    last = "Then the watch is yours, Keeper. I'll send your parcel up in the basket, with cocoa.",
  },
}

local engine = assert(tw.new())
local definition = assert(engine:read(GAME .. "/game.yaml"))

-- Plays a script through the API. Gives the `game`, its `lines`, the number of cutscenes `skipped`, and whether it `ended`.
local function play(script, options, skipping)
  local game = assert(engine:play(GAME, options or { seed = "1" }))
  local run, question = { game = game, lines = {}, skipped = 0 }, nil
  local function settle()
    repeat
      local event = game:next()
      local kind = event and event.kind
      assert(kind ~= "error" and kind ~= "warning", event and event.message)
      if kind == "line" then run.lines[#run.lines + 1] = event.text end
      if kind == "finish" and event.skipped then run.skipped = run.skipped + 1 end
      if kind == "end" then run.ended = true end
      if kind == "begin" and event.name == "cutscene" and skipping then
        assert(game:skip())
      elseif kind == "choice" then
        question = event.ticket
      elseif event and event.ticket then
        assert(game:answer(event.ticket))
      end
    until not event and not game:hurry()
  end
  settle()
  for input in script:gsub("#[^\n]*", ""):gmatch "[^\n]+" do
    local verb, a, b = input:match "^(%S+) ?(%S*) ?%S* ?(%S*)$"
    if tonumber(verb) then
      assert(game:answer(question, tonumber(verb)))
    elseif verb == "wait" then
      assert(game:tick(tonumber(a) or 5000))
    elseif verb == "switch" or verb == "travel" then
      assert(game[verb](game, a))
    else
      assert(game:act(verb, a, b ~= "" and b or nil))
    end
    settle()
  end
  return run
end

-- Every text of the definition by its path, as docs/translations.md gives them, and every command in it.
local function survey()
  local texts, commands = {}, {}
  local function at(element, index) return element.id and "." .. element.id or ("[%d]"):format(index - 1) end
  local function each(path, elements, visit)
    for index, element in ipairs(elements or {}) do
      visit(path .. at(element, index), element)
    end
  end
  local function fields(path, holder, ...)
    for _, field in ipairs { ... } do
      texts[path .. field] = holder[field]
    end
  end
  local function lines(path, value)
    if type(value) == "table" then return each(path, value, lines) end
    texts[path] = value
  end
  local function strings(path, value, separator)
    if type(value) == "string" then texts[path] = value end
    for key, inner in pairs(type(value) == "table" and value or {}) do
      strings(path .. (type(key) == "number" and ("[%d]"):format(key - 1) or (separator or ".") .. key), inner)
    end
  end

  local list
  local function body(path, holder)
    fields(path .. ".", holder, "text", "topic")
    list(path .. ".do", holder["do"])
  end
  local function frames(path, holder)
    for frame, inner in pairs(type(holder.at) == "table" and holder.at or {}) do
      list(("%s.at[%s]"):format(path, frame), inner)
    end
  end
  local function command(path, it)
    commands[#commands + 1] = it
    texts[path .. ".say"], texts[path .. ".guide"] = it.say and it.say[2], it.guide and it.guide.say
    fields(path .. ".", it, "toast", "caption")
    strings(path .. ".params", it.params)
    each(path .. ".choice", it.choice, body)
    if it.anim then frames(path, it) end
    for _, key in ipairs { "then", "else", "once", "cutscene", "do", "after" } do
      list(path .. "." .. key, it[key])
    end
    for _, key in ipairs { "nth", "cycle", "random", "parallel" } do
      each(path .. "." .. key, it[key], list)
    end
  end
  function list(path, elements)
    for index, it in ipairs(elements or {}) do
      local named = it.say or it.toast or it.guide
      local visit = type(it) == "string" and lines or command
      visit(path .. at(named and it or {}, index), it)
    end
  end

  for _, room in ipairs(definition.rooms) do
    local path = "room:" .. room.id .. "/"
    fields(path, room, "name")
    for _, group in ipairs { "hotspots", "props", "actors", "exits" } do
      for id, thing in pairs(room[group] or {}) do
        fields(path .. group .. "." .. id .. ".", thing, "name", "locked")
        for name, animation in pairs(thing.anims or {}) do
          frames(path .. "props." .. id .. ".anims." .. name, animation)
        end
      end
    end
    for id, look in pairs(room.look) do
      lines(path .. "look." .. id, look)
    end
    for actor, topics in pairs(room.talk or {}) do
      each(path .. "talk." .. actor, topics, body)
    end
    for _, group in ipairs { "on", "events", "scripts" } do
      each(path .. group, room[group], body)
    end
    each(path .. "hints", room.hints, function(here, hint) lines(here .. ".lines", hint.lines) end)
    list(path .. "onEnter", room.onEnter)
  end
  for id, item in pairs(definition.items) do
    fields("item:" .. id .. "/", item, "name")
    lines("item:" .. id .. "/look", item.look)
  end
  for id, character in pairs(definition.characters) do
    fields("char:" .. id .. "/", character, "name", "refuse", "hug")
    each("char:" .. id .. "/variants", character.variants, function(path, variant) fields(path .. ".", variant, "name") end)
  end
  for _, verb in ipairs(definition.verbs) do
    fields("verb:" .. verb.id .. "/", verb, "label", "join")
  end
  for verb, fallbacks in pairs(definition.rules.fallbacks) do
    lines("rules/fallbacks." .. verb, fallbacks)
  end
  for id, place in pairs(definition.map.places) do
    fields("map/places." .. id .. ".", place, "name")
  end
  for id, objective in pairs(definition.objectives) do
    fields("objectives/" .. id .. ".", objective, "title")
  end
  list("start/intro", definition.start.intro)
  each("rules/on", definition.rules.on, body)
  each("rules/kinds", definition.rules.kinds, function(path, rule) fields(path .. ".", rule, "say") end)
  each("events", definition.events, body)
  each("scripts", definition.scripts, function(path, script)
    body(path, script)
    for index, step in ipairs(script.route and script.route.steps or {}) do
      body(("%s.route.steps[%d]"):format(path, index - 1), step)
    end
  end)
  fields("players/", definition.players, "give")
  for _, key in ipairs { "title", "globalTalk", "ui", "credits", "ending" } do
    strings(key, definition[key], "/")
  end
  -- These name a flag, its value and pictures.
  for _, path in ipairs { "ending/guess.flag", "ending/guess.answer", "ending/image", POLISH .. ".img", POLISH .. ".cover" } do
    texts[path] = nil
  end
  return texts, commands
end

describe("the lighthouse example", function()
  local texts, commands = survey()

  teardown(function() engine:close() end)

  it("is finished by its walkthrough in English and in French, whatever the seed", function()
    for seed = 1, 3 do
      for lang, words in pairs { en = "I bought it for you to grow into.", fr = "Je l'avais prise pour quand tu serais grande." } do
        local ran = scratch.talewick { "play", GAME, "--script", GAME .. "/walkthrough.txt", "--lang", lang, "--seed", tostring(seed) }
        assert.same({ 0, "" }, { ran.status, ran.err })
        assert.contains(words, ran.out)
        assert.matches("\nThe end%.\n$", ran.out)
      end
    end
  end)

  it("ends in the same state in both languages, apart from the drawn saying", function()
    local english = play(WALKTHROUGH, { seed = "1", lang = "en" }).game:state()
    local french = play(WALKTHROUGH, { seed = "1", lang = "fr" }).game:state()
    assert.matches("^When ", english.flags.saying)
    assert.matches("^Quand ", french.flags.saying)
    english.flags.saying, french.flags.saying = nil, nil
    assert.is_true(english.done)
    assert.same(english, french)
  end)

  it("uses every command", function()
    local unused = {}
    for _, known in ipairs(engine:commands()) do
      unused[known.key] = true
    end
    assert.is_true(unused.reveal)
    for _, command in ipairs(commands) do
      for key in pairs(command) do
        if not (key == "face" and command.place) then unused[key] = nil end
      end
    end
    assert.same({}, unused)
  end)

  it("has a French translation of every text, and of nothing else", function()
    local french, missing = json.decode(scratch.read(GAME .. "/locales/fr.json")), {}
    for path, text in pairs(texts) do
      if (french[path] or "") == "" then missing[path] = text end
      french[path] = nil
    end
    assert.same({}, missing)
    assert.same({}, french)
  end)

  it("has every message of its story in both languages", function()
    local story = assert(engine:read(GAME .. "/stories/tall-tale.yaml"))
    assert.truthy(next(story.content.texts))
    for id, text in pairs(story.content.texts) do
      assert.truthy(text.messages.en and text.messages.fr, id)
    end
  end)

  for name, ending in pairs(ENDINGS) do
    it("can end at the " .. name, function()
      local run = play(ending.script)
      assert.truthy(run.ended)
      assert.equal(ending.last, run.lines[#run.lines])
    end)

    it("reaches the same state at the " .. name .. " with every cutscene skipped", function()
      local watched, skipped = play(ending.script), play(ending.script, nil, true)
      assert.equal(name == "logbook" and 3 or 4, skipped.skipped)
      assert.is_true(#skipped.lines < #watched.lines)
      assert.same(watched.game:state(), skipped.game:state())
    end)
  end

  local ONWARDS = { wound = "go door\ntake washing\ngo shed\n" .. from "The jetty.", supplied = from "The lamp room.":gsub("switch nell\n", "") }

  for name, checkpoint in pairs(definition.checkpoints) do
    it("meets the goals of the checkpoint " .. name .. ", and can be finished from it", function()
      local options = { seed = "1", checkpoint = name }
      local game = play("", options).game
      for _, goal in ipairs(checkpoint.goals) do
        assert.is_true(game:holds(goal))
      end
      assert.truthy(play(ONWARDS[name], options).ended)
    end)
  end

  it("loads a save of version 1, in which the biscuit was a cracker", function()
    local old = play("talk radio\nopen tin\n").game:save():gsub('"biscuit', '"cracker'):gsub('"saveVersion":2', '"saveVersion":1')
    assert.contains('"cracker"', old)
    local state = play("", { save = old }).game:state()
    assert.same({ "radio", "biscuit" }, state.inventory)
    assert.is_true(state.flags.biscuit_taken)
  end)
end)
