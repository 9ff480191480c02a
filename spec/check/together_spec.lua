-- One run reports every fault. Here each name that begins with "zz" is one, and must have an error on its own line.
local support = require "spec.check.support"

local function reports_all(files)
  local diagnostics, count = support.check(files), 0
  for path, text in pairs(files) do
    local number = 0
    for line in text:gmatch "([^\n]*)\n?" do
      number = number + 1
      for name in line:gmatch "zz%w+" do
        local is_found = false
        for _, found in ipairs(diagnostics) do
          is_found = is_found or found.severity == "error" and found.file == path and found.line == number and found.message:find(name)
        end
        assert(is_found, name .. " is not reported")
        count = count + 1
      end
    end
  end
  assert.is_true(count > 0)
  return support.summary(diagnostics), diagnostics
end

local function has(summary, entry) assert.contains("\n" .. entry .. "\n", "\n" .. table.concat(summary, "\n") .. "\n") end

describe("one run of check", function()
  it("reports the faults of a game, its stories, its tables and its plugins", function()
    reports_all {
      ["game.yaml"] = [[
hintItem: zzradio
hintVoice: zzvoice
characters: { hero: {}, cook: { room: zzhome } }
start: { room: zzstart, inventory: [zzone, zztwo], unlocked: [zzbay, zzcape], intro: [{ zzcommand: a }, { goto: zzmoon }] }
map: { places: { town: { room: zztown, news: { has: zznews } } } }
checkpoints:
  one: { room: zzcell, props: { zzbox: open, zzjar: shut }, where: { zzwho: hall }, players: { zzann: {}, zztom: {} } }
rooms:
  - id: hall
    exits: { out: { to: zzyard, if: { has: zzkey } } }
    on:
      - { verb: zzkick, a: zzgate, if: { all: [{ has: zzleft }, { has: zzright }] }, do: [{ gain: [zzfirst, zzsecond] }] }
    onEnter:
      - { if: { room: zzattic }, then: [{ lose: zzthen }], else: [{ lose: zzelse }] }
      - { choice: [{ text: A., if: { visited: zzcave }, do: [{ lose: zzinside }] }, {}, { text: B., do: [{ lose: zzlater }] }] }
      - { phone: [zzcaller, zzother], do: [{ story: zzentry }, { draw: zzdrawn, into: a }, { custom: zzcustom }] }
objectives: { win: { done: { has: zzprize } } }]],
      ["stories/a.yarn"] = "title: Start\n---\nHi.\n<<jump zzdock>>\n===\n",
      ["stories/b.yaml"] = [[
execution:
  nodes:
    a: { kind: dialogue, text: { textRef: zztext }, continuation: { kind: node, nodeRef: zznode } }
    b: { kind: zzkind }]],
      ["tables/t.yaml"] = [[
generators:
  find: { templates: "{{ pick('zzgem') }} {{ pick('zzore')|zzfilter }}" }
  more: { fields: { a: { generate: zzgenerator } } }]],
      ["plugins/fish/plugin.json"] = '{ "name": "fish", "depends": { "zzweather": "*", "zztide": "*" } }',
      ["plugins/fish/init.lua"] = "",
      ["plugins/rod/init.lua"] = "",
      ["plugins/rod/content.yaml"] = "rooms: [{ id: zzpier }, { id: hall, look: { zzwater: Wet. } }]",
      ["plugins/broken.lua"] = 'error "zzsnapped"',
    }
  end)

  for _, field in ipairs {
    "id: [a]",
    "saveVersion: two",
    "schemaVersion: 4",
    "lang: french!",
    "map: [a]",
    "rules: { fallbacks: [No.] }",
    "rules: { on: use, kinds: use }",
    "checkpoints: [a]",
    "objectives: [a]",
  } do
    it("goes on past " .. field, function()
      local summary = reports_all(support.game(field .. "\nevents: [{ on: a, do: [{ gain: zzrope }] }]"))
      has(summary, "game.yaml:1 InvalidDefinition")
    end)
  end

  for _, field in ipairs { "name: [a]", "look: [a]", "talk: [a]", "on: use", "events: bell", "props: [a]", "onEnter: Hi." } do
    it("goes on past a room's " .. field, function()
      local text = ("rooms:\n  - id: hall\n    %s\n    scripts: [{ id: a, do: [{ gain: zzrope }] }]"):format(field)
      has(reports_all(support.game(text)), "game.yaml:3 InvalidDefinition")
    end)
  end

  it("reports each wrong part of a layout", function()
    local layout = '{ "entries": { "default": [1],\n"west": "a" },\n"hotspots": { "door": { "rect": [1] } } }'
    assert.same(
      { "layout/hall.json:1 InvalidDefinition", "layout/hall.json:2 InvalidDefinition", "layout/hall.json:3 InvalidDefinition" },
      support.summary(support.check(support.hall("name: Hall", "", { ["layout/hall.json"] = layout })))
    )
  end)

  it("reports a clash of types in Yarn beside a node that does not parse, but not what that node may declare", function()
    local text = [[
title: Start
---
<<declare $coins = 1>>
<<set $coins = "many">>
{$name} has {Food.Apple}.
<<jump Shop>>
===
title: Shop
---
<<declare $name = "Ann">>
<<enum Food>>
<<case Apple>>
<<endenum>>
<<if >>
===]]
    assert.same({ "a.yarn:4 TypeMismatch", "a.yarn:14 InvalidDefinition" }, support.summary(support.check { ["a.yarn"] = text }))
  end)

  it("does not take one variable of one letter for a misspelling of another", function()
    local found = support.check { ["a.yarn"] = "title: Start\n---\n<<declare $a = 1>>\n<<set $b = $a>>\nHi.\n===\n" }
    assert.same({ "$b is not declared", "add a <<declare>> for it" }, { found[1].message, found[1].fix })
  end)
end)
