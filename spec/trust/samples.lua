-- A sample of each kind of file, full of accents, and a way to run the command line on them.
local scratch = require "spec.support.scratch"
local split = require("pl.stringx").split

local TABLE = [[
lists:
  drink:
    - text: thé glacé
      tags: { region: forêt }
    - text: café noir
      tags: { region: côte }
generators:
  order:
    state: { region: côte }
    templates: "Un {{ pick('drink', where: {region: state.region}) }}."
]]

local GAME = [[
id: cellar
hero: zoé
characters:
  zoé: { name: Zoé }
items:
  clé: { name: clé rouillée }
start: { room: entrée, inventory: [clé] }
checkpoints:
  départ: { room: entrée, inventory: [clé] }
rooms:
  - id: entrée
    name: Entrée
    hotspots:
      door: { name: porte fermée }
    on:
      - verb: use
        a: clé
        b: door
        do:
          - >-
            La clé
            tourne.
]]

local STORY = [[
{"start": {"entryRef": "début"},
 "execution": {"entries": {"début": {"nodeRef": "a"}},
  "nodes": {"a": {"kind": "dialogue", "text": {"textRef": "a"}, "continuation": {"kind": "end"}}}},
 "content": {"texts": {"a": {"messages": {"en": {"segments": [{"kind": "text", "text": "Un été."}]}}}}}}
]]

local YARN = [[
title: Start
---
Zoé: Alors? #line:ask
-> Payer #line:pay
    Voilà. #line:paid
    <<jump Été>>
-> Rêver #line:dream
    Déjà? #line:dreamt
===
title: Été
---
Arrivée. #line:there
===
]]

local FILES = {
  ["table.yaml"] = TABLE,
  ["game.yaml"] = GAME,
  ["story.json"] = STORY,
  ["tale.yarn"] = YARN,
  ["tale.es.csv"] = 'id,text\nline:ask,Zoé: ¿Qué?\nline:pay,"Pagar, sí"\n',
  ["loot.csv"] = 'text,weight\ncafé noir,3\n"thé, glacé",1\n',
  ["rules.json"] = '{\n"origin": ["Un #été#."],\n"été": ["été"]\n}\n',
  ["inn.txt"] = "output\n  Un [été].\nété\n  été\n",
  ["moves.txt"] = "look door\nuse clé rouillée with porte fermée\n",
  ["first.txt"] = "1\n",
  ["echo.yaml"] = "generators: { g: { templates: '{{ echo() }}' } }\n",
  ["echo/plugin.json"] = '{\n"name": "écho",\n"version": "1.2.0"\n}\n',
  ["echo/init.lua"] = 'local tw = require "talewick"\ntw.func("echo", function() return #[[é\n]] .. " bytes" end)\n',
}

local function run(folder, command, input) return scratch.talewick(split(command), { cwd = folder, input = input }) end

local PLAYED = "Zoé: Alors?\n  1. Payer\n  2. Rêver\nVoilà.\nArrivée.\nThe end.\n"

local DECOMPOSED = { ["é"] = "e\u{301}", ["É"] = "E\u{301}", ["ê"] = "e\u{302}", ["ô"] = "o\u{302}", ["à"] = "a\u{300}" }

local function decomposed(text) return (text:gsub(utf8.charpattern, DECOMPOSED)) end

return {
  TABLE = TABLE,
  GAME = GAME,
  STORY = STORY,
  YARN = YARN,
  FILES = FILES,
  PLAYED = PLAYED,
  run = run,
  decomposed = decomposed,
}
