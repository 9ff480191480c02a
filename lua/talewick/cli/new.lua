local common = require "talewick.cli.common"
local tw = require "talewick"
local writer = require "talewick.cli.writer"

local new = {}

-- A table like the shipped ones, in which `table.blank` stands for the new name.
local BLANK = [[
# A list holds things to pick from; a generator builds results from lists.
lists:
  table.blank.thing:
    - lantern
    - { text: old map, weight: 2 }
    - iron key
  table.blank.place: [cellar, orchard, chapel]
generators:
  table.blank:
    locale: en
    templates: >-
      {{ pick('table.blank.thing')|article('indefinite')|upper_first }}
      lies in the {{ pick('table.blank.place') }}.
]]

local GAME = [=[
# Two rooms and a locked door. docs/reference/game.md in Talewick's manual has every field.
id: NAME
saveVersion: 1
characters:
  hero: { name: You }
items:
  key: { name: small key, look: It is still warm from the stove. }
start: { room: kitchen }
rooms:
  - id: kitchen
    name: The kitchen
    hotspots:
      stove: { name: stove }
    exits:
      door: { name: back door, to: garden, if: unlocked, locked: It is locked. }
    look:
      stove: Something glints behind its door.
    on:
      - { verb: open, a: stove, if: { not: { has: key } }, do: [A key!, { gain: key }] }
      - { verb: use, a: key, b: door, if: "!unlocked", do: [It turns., { set: unlocked }, { used: key }] }
    hints:
      - { until: unlocked, lines: [Open the stove., Use the key with the door.] }
  - id: garden
    name: The garden
    onEnter: [Fresh air at last., { end: true }]
rules:
  fallbacks:
    look: ["Nothing more to do with the {name}."]
]=]

local STORY = [=[
title: Start
---
<<declare $knocks = 0>>
A door stands alone in a field. #line:door
<<jump Door>>
===

title: Door
---
-> Knock. #line:knock
    <<set $knocks += 1>>
    That makes [plural value={$knocks} one="one knock" other="% knocks"/]. #line:count
    <<jump Door>>
-> Try the handle. <<if $knocks > 1>> #line:handle
    Voice: Since you ask so nicely. #line:voice
-> Walk round it. #line:round
    It is the same field. #line:field
===
]=]

---@param command any
function new.declare(command)
  command:argument("kind", "What to make."):choices { "plugin", "table", "story", "game", "love" }
  command:argument("name", "The plugin's or the generator's name, the game's id, or the LÖVE game's title.")
  command:option("--from", "Copy this shipped table, such as shop, instead of starting small."):argname "TABLE"
  command:option("--lang", "The language of the table to copy."):argname "LANG"
  command:option("--output", "Write to this file, or this folder, and not to one named NAME."):argname "FILE"
end

---Renames the lists and generators, which all begin with `table.` and the table's own name.
---@param source string
---@param old string
---@param name string
---@return string
local function renamed(source, old, name)
  return (source:gsub("%f[%w_]table%." .. old:gsub("%-", "%%-") .. "%f[^%w_-]", name))
end

---@param options table
---@return string
local function table_text(options)
  if not options.from then
    if options.lang then common.misused("--lang goes with --from", "new") end
    return renamed(BLANK, "blank", options.name)
  end
  local old = options.from:gsub("^table%.", "")
  return renamed(common.need(tw.tables.source(old, options.lang)), old, options.name)
end

---@param options table
---@return string
local function playable_text(options)
  return options.kind == "story" and STORY or (GAME:gsub("NAME", string.format("%q", options.name)))
end

---@param options table
function new.run(options)
  local name, is_table = options.name, options.kind == "table"
  if not is_table and (options.from or options.lang) then common.misused("--from and --lang go with a table", "new") end
  if options.kind == "plugin" or options.kind == "love" then
    return require("talewick.cli.new." .. options.kind)(options)
  end
  -- Bare in YAML, a name such as `null` or `1.5` would be read as something else.
  if not common.is_dotted_name(name) or not name:find "^%a" or name:lower():find "^null$" then
    common.misused("a name begins with a letter, and has letters, digits, _ and - in parts joined by dots", "new")
  end
  local text = (is_table and table_text or playable_text)(options)
  local path = options.output or name .. (options.kind == "story" and ".yarn" or ".yaml")
  writer.write_text(path, text, { only_new = "choose another name, or remove it", makes_folders = true })
  local trial = is_table and string.format("draw %s --from %s", name, path) or "play " .. path
  io.stderr:write(common.printable(string.format("Wrote %s. Try: talewick %s\n", path, trial)))
end

return new
