local json = require "dkjson"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local support = require "spec.check.support"
local validate = require "spec.check.validate"

local function found(...)
  local paths = {}
  for path in scratch.execute({ "find", "examples", "tables", "plugins", "-type", "f", ... }).out:gmatch "[^\n]+" do
    paths[#paths + 1] = path
  end
  return paths
end

local KINDS = {
  game = "/game%.%a+$",
  content = "/content%.%a+$",
  layout = "/layout/",
  translation = "/locales/",
  story = "/stories/",
  table = "tables/",
  plugin = "/plugin%.json$",
  commands = "/commands%.json$",
}

describe("the JSON Schemas", function()
  it("and the reference pages are what scripts/schemas writes from the tables of fields", function()
    local folder = scratch.folder()
    assert(lfs.mkdir(folder .. "/schemas") and lfs.mkdir(folder .. "/reference"))
    assert.same({ status = 0, out = "", err = "" }, scratch.talewick { "run", "scripts/schemas/write.lua", folder })
    for _, name in ipairs { "/schemas", "/reference" } do
      assert.equal("", scratch.execute({ "diff", "-r", folder .. name, "docs" .. name }).out, "run ./dev schemas")
    end
  end)

  it("accept every document of the examples, the shipped tables and the shipped plugins", function()
    local by_kind = {}
    for _, path in ipairs(found("(", "-name", "*.json", "-o", "-name", "*.y*ml", ")", "!", "-name", "*.ysls.json")) do
      local kind
      for name, pattern in pairs(KINDS) do
        kind = path:find(pattern) and name or kind
      end
      by_kind[assert(kind, path .. " has no schema")] = by_kind[kind] or {}
      table.insert(by_kind[kind], path)
    end
    for kind in pairs(KINDS) do
      assert.is_true(kind == "commands" or #by_kind[kind] > 0)
      assert.same({}, by_kind[kind] and validate(kind, by_kind[kind]) or {})
    end
  end)

  it("accept what `talewick new` makes", function()
    local folder = scratch.folder()
    for kind, path in pairs { game = "my_game.yaml", table = "my_table.yaml", plugin = "my_plugin/plugin.json" } do
      assert.equal(0, scratch.talewick({ "new", kind, "my_" .. kind }, { cwd = folder }).status)
      assert.same({}, validate(kind, { folder .. "/" .. path }))
    end
  end)

  it("describe every field, for an editor to show", function()
    local function is_described(field)
      return field.description or field["$ref"] or field.const or field.allOf and field.allOf[1]["$ref"]
    end
    local function walk(schema, path)
      for name, field in pairs(schema.properties or {}) do
        assert(is_described(field), path .. "/" .. name .. " has no description")
      end
      for key, part in pairs(schema) do
        if type(part) == "table" then walk(part, path .. "/" .. key) end
      end
    end
    for kind in pairs(KINDS) do
      walk(json.decode(scratch.read("docs/schemas/" .. kind .. ".schema.json")), kind)
    end
  end)
end)

local function in_list(commands) return support.list(commands, "items: { rope: {} }")["game.yaml"] end
local function in_room(fields) return support.hall(fields)["game.yaml"] end
local function in_game(fields) return support.game(fields)["game.yaml"] end
local function in_story(node)
  return "start: { entryRef: main }\nexecution: { entries: { main: { nodeRef: a } }, nodes: { a: " .. node .. " } }"
end
local function in_generator(fields) return "lists: { gem: [ruby] }\ngenerators: { find: { " .. fields .. " } }" end

local PATHS = {
  game = "game.yaml",
  story = "stories/tale.yaml",
  table = "tables/gems.yaml",
  plugin = "plugins/fish/plugin.json",
  content = "plugins/fish/content.yaml",
  commands = "commands.json",
  layout = "layout/hall.json",
  translation = "locales/fr.json",
}

-- Each is written as «wrong¦right».
local CASES = {
  game = {
    in_list "{ «gian¦gain»: rope }",
    in_list "{ gain: «3¦[rope]» }",
    in_list "{ say: [hero«¦, Hi.»] }",
    in_list '"«¦Hi.»"',
    in_list "{ if: lit«¦, then: []» }",
    in_list "{ if: { «hass¦has»: rope }, then: [] }",
    in_list "{ if: { all: [{ flag: a, gte: «many¦2» }] }, then: [] }",
    in_list "{ cutscene: [{ wait: «-1¦0» }] }",
    in_list "{ choice: [{ text: A.«¦, do: []» }] }",
    in_list "{ nth: [«A.¦[A.]»] }",
    in_list "{ goto: hall, at: [1«¦, 2»] }",
    in_list "{ end: «false¦true» }",
    in_list "{ spring: { target: door, damping: «2¦1» } }",
    in_list "{ launch: { target: door, to: [1, 2], ms: «0¦1» } }",
    in_list "{ camera: «zoom¦{ pan: 3 }» }",
    in_list "{ anim: [hero, wave], at: { «first¦0»: [A.] } }",
    in_room "exits: { out: { «name: arch¦to: hall» } }",
    in_room "on: [{ verb: use, «¦a: door, »do: [] }]",
    in_room "hints: [{ until: a, lines: [«¦A.»] }]",
    in_room "props: { box: { states: «[a]¦{ shut: a }» } }",
    in_game "schemaVersion: «4¦3»",
    in_game "rooms: «{ hall: {} }¦[{ id: hall }]»",
    in_game "start: { «inventory: []¦room: hall» }",
    in_game "saveVersion: 2\nmigrations: [{ from: 1, «dropFlags¦dropFlag»: [a] }]",
    in_game "rules: { kinds: [{ verb: use, «¦kind: exit, »say: No. }] }",
    in_game "scripts: [{ id: a«¦, do: [A.]» }]",
  },
  story = {
    in_story "{ kind: «stop¦end» }",
    in_story "{ kind: jump, target: { «nodeRef: a¦entryRef: main» } }",
    in_story "{ kind: set, assignments: []«¦, continuation: { kind: end }» }",
    in_story [[{ kind: condition, then: { kind: end }, else: { kind: end },
      condition: { kind: literal, value: { type: «bool¦boolean», value: true } } }]],
    "start: { entryRef: main }\nexecution: { entries: [{ «¦id: main, »nodeRef: a }], nodes: [{ id: a, kind: end }] }",
  },
  table = {
    "«lits¦lists»: { gem: [ruby] }",
    "lists: { «a gem¦a.gem»: [ruby] }",
    "lists: { gem: [{ text: ruby, weight: «0¦1» }] }",
    "lists: { gem: [{ «name¦text»: ruby, price: 2 }] }",
    "lists: { gem: { entries: [ruby], markov: { order: «7¦6» } } }",
    "list: gem\n«templates¦entries»: [ruby]",
    "generator: find\ntemplates: A.\n«fields: { a: A. }¦»",
    in_generator "«locale: en¦templates: A.»",
    in_generator "fields: { a: A. }, state: { day: { «¦start: a, »next: b } }",
    in_generator "templates: A., state: { cut: { start: a, values: [«¦a»] } }",
    in_generator "templates: A., state: { cut: { start: '1', values: [1]«, min: 1¦» } }",
    in_generator "templates: A., state: { day: { start: '1', min: «0.5¦0», max: 7 } }",
    in_generator "map: { layout: «hex¦graph», nodes: 3, cell: A. }",
  },
  plugin = {
    '{ "«title¦name»": "fish" }',
    '{ "name": "fish", "version": «1¦"1.0"» }',
    '{ "name": "fish", "api": «2¦1» }',
    '{ "name": "fish", "depends": «"quests"¦["quests"]» }',
  },
  content = {
    "«verbs: {}¦verbs: []»",
    "events: [{ «¦id: a, »on: bell, do: [A.] }]",
    "rooms: [{ id: hall, on: [{ id: a, verb: use, a: hero, do: [{ «sett¦set»: a }] }] }]",
  },
  commands = { '{ "ring": { "pure": «false¦true» } }', '{ "ring": { "effects": [{ "«sett¦set»": "a" }] } }' },
  layout = { '{ "entries": { "default": [1«¦, 2»] } }', '{ "width": «"wide"¦900» }' },
  translation = { '{ "_note": [1], "room:hall/name": «3¦"Salle"» }' },
}

local function project_with(kind, text)
  local files = kind == "story" and {} or support.game ""
  files["plugins/fish/init.lua"], files[PATHS[kind]] = "", text
  return files
end

local function loads(files)
  for _, diagnostic in ipairs((support.check(files))) do
    if diagnostic.code:find "^%u" then return false end
  end
  return true
end

for kind, cases in pairs(CASES) do
  describe("the schema for " .. kind, function()
    it("refuses what the loader refuses, and accepts the near miss as the loader does", function()
      local folder, paths = scratch.folder(), {}
      for index, case in ipairs(cases) do
        for choice = 1, 2 do
          local text = case:gsub("«(.-)¦(.-)»", "%" .. choice)
          assert.equal(choice == 2, loads(project_with(kind, text)), text)
          table.insert(paths, scratch.write(("%s/%d-%d/%s"):format(folder, index, choice, PATHS[kind]), text))
        end
      end
      local faults = validate(kind, paths)
      for index, path in ipairs(paths) do
        assert.equal(index % 2 == 1, faults[path] ~= nil, scratch.read(path))
      end
    end)

    it("can be named by a `$schema` key, which changes no finding", function()
      local plain = cases[1]:gsub("«(.-)¦(.-)»", "%2")
      local key = ('"$schema": "%s/docs/schemas/%s.schema.json"'):format(lfs.currentdir(), kind)
      local named = plain:find "^{" and plain:gsub("}$", function() return ", " .. key .. " }" end) or plain .. "\n" .. key
      assert.same(support.summary(support.check(project_with(kind, plain))), support.summary(support.check(project_with(kind, named))))
      assert.same({}, validate(kind, { scratch.write(scratch.folder() .. "/" .. PATHS[kind], named) }))
    end)
  end)
end
