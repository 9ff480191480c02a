-- Each kind of file, in each form that editors and spreadsheets save, through the command line.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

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

local function words_of(command)
  local words = {}
  for word in command:gmatch "%S+" do
    words[#words + 1] = word
  end
  return words
end

local function run(folder, command, input) return scratch.talewick(words_of(command), { cwd = folder, input = input }) end

local PLAYED = "Zoé: Alors?\n  1. Payer\n  2. Rêver\nVoilà.\nArrivée.\nThe end.\n"

-- `shows` is part of what the clean file gives. A kind that is `piped` comes on the standard input.
local KINDS = {
  { "a table", "table.yaml", "draw order --from table.yaml --seed 1", shows = "Un café noir.\n" },
  { "a game", "game.yaml", "play game.yaml --seed 1 --script moves.txt", shows = "Zoé: La clé tourne.\n" },
  { "a story", "story.json", "play story.json", shows = "Un été.\n" },
  { "Yarn", "tale.yarn", "play tale.yarn --script first.txt", shows = PLAYED },
  { "a translation", "tale.es.csv", "play tale.yarn --lang es", shows = "Zoé: ¿Qué?\n  1. Pagar, sí\n" },
  { "a CSV import", "loot.csv", "import csv loot.csv", shows = "{ text: café noir, weight: 3 }" },
  { "a Tracery import", "rules.json", "import tracery rules.json --start été", shows = "draw ete" },
  { "a Perchance import", "inn.txt", "import perchance inn.txt", shows = "- été\n" },
  { "a play script", "moves.txt", "play game.yaml --seed 1 --script moves.txt", shows = "La clé tourne." },
  { "a piped script", "moves.txt", "play game.yaml --seed 1 --script -", shows = "La clé tourne.", piped = true },
  { "a manifest", "echo/plugin.json", "plugins echo", shows = "écho 1.2.0 (echo)\n" },
  { "a plugin's code", "echo/init.lua", "draw g --from echo.yaml --plugins echo", shows = "3 bytes\n" },
  { "a save", "save.json", "play game.yaml --load save.json --script moves.txt", shows = "La clé tourne." },
}

local DECOMPOSED = { ["é"] = "e\u{301}", ["É"] = "E\u{301}", ["ê"] = "e\u{302}", ["ô"] = "o\u{302}", ["à"] = "a\u{300}" }

local function decomposed(text) return (text:gsub(utf8.charpattern, DECOMPOSED)) end

local function encoded(unit, mark)
  return function(text)
    return ((mark .. text):gsub(utf8.charpattern, function(character) return unit:pack(utf8.codepoint(character)) end))
  end
end

local function replacing(pattern, replacement, most)
  return function(text) return (text:gsub(pattern, replacement, most)) end
end

local BOM, crlf = "\u{FEFF}", replacing("\n", "\r\n")

local ORDINARY = {
  { "a byte-order mark", replacing("^", BOM) },
  { "a mark where two files were joined", replacing("\n", "\n" .. BOM, 1) },
  { "CRLF", crlf },
  { "CRLF that was converted twice", replacing("\n", "\r\r\n") },
  { "CR alone", replacing("\n", "\r") },
  { "mixed line ends", replacing("\n", "\r\n", 1) },
  { "UTF-16LE and CRLF", function(text) return encoded("<I2", BOM)(crlf(text)) end },
  { "UTF-16BE", encoded(">I2", BOM) },
  { "decomposed accents", decomposed },
  { "blank lines around it", function(text) return "\n\n" .. text .. "\n \n" end },
  { "no last line end", replacing("\n$", "") },
  { "a last Ctrl-Z", function(text) return crlf(text) .. "\26" end },
}

local function first_line() return 1 end
local function last_line(text) return select(2, text:gsub("\n", "")) + 1 end
local function line_of_accent(text) return last_line(text:match "^(.-)é") end

-- The form, and the line that is blamed.
local REFUSED = {
  { "Windows-1252", replacing("é", "\xE9"), line_of_accent },
  { "UTF-16LE with no mark", encoded("<I2", ""), first_line },
  { "UTF-16BE with no mark", encoded(">I2", ""), first_line },
  { "UTF-32LE", encoded("<I4", BOM), first_line },
  { "UTF-32BE", encoded(">I4", BOM), first_line },
  { "NULs at its end", function(text) return text .. ("\0"):rep(64) end, last_line },
  { "a workbook or a Word file", replacing("^", "PK\3\4\20\0"), first_line },
  { "an old workbook", replacing("^", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0"), first_line },
  { "rich text", replacing("^", "{\\rtf1\\ansi "), first_line },
}
local NOT_TEXT = "this is not plain UTF-8 text"

describe("files as people save them:", function()
  local folder

  lazy_setup(function()
    folder = scratch.folder(FILES)
    assert.equal(0, run(folder, "play game.yaml --seed 1", "save save.json\n").status)
    FILES["save.json"] = scratch.read(folder .. "/save.json")
  end)

  local function run_with(kind, bytes)
    local path = folder .. "/" .. kind[2]
    scratch.write(path, bytes)
    local ran = run(folder, kind[3], kind.piped and bytes)
    scratch.write(path, FILES[kind[2]])
    return ran
  end

  local function assert_same(kind, change)
    local text = FILES[kind[2]]
    kind.clean = kind.clean or run_with(kind, text)
    assert.equal(0, kind.clean.status, kind.clean.err)
    assert.contains(kind.shows, kind.clean.out)
    assert.not_equal(text, change(text))
    assert.same(kind.clean, run_with(kind, change(text)))
  end

  local function assert_refused(kind, change, words, line)
    local ran = run_with(kind, change(FILES[kind[2]]))
    assert.equal(1, ran.status, ran.out .. ran.err)
    assert.contains(("%s:%d:"):format(kind.piped and "stdin" or kind[2], line), ran.err .. ran.out)
    assert.contains(words, ran.err .. ran.out)
  end

  local kind_named = {}
  for _, kind in ipairs(KINDS) do
    kind_named[kind[1]] = kind
    for _, form in ipairs(ORDINARY) do
      -- A save gives back the very text that a game has joined, so it is not composed.
      if kind[1] ~= "a save" or form[2] ~= decomposed then
        it(kind[1] .. " is the same with " .. form[1], function() assert_same(kind, form[2]) end)
      end
    end
    for _, form in ipairs(REFUSED) do
      it(kind[1] .. " is refused as " .. form[1], function() assert_refused(kind, form[2], NOT_TEXT, form[3](FILES[kind[2]])) end)
    end
  end

  local function semicolons(text) return (text:gsub(",(%S)", ";%1")) end
  local no_break_indents = replacing("\n +", function(indent) return (indent:gsub(" ", "\u{A0}")) end)

  for _, case in ipairs {
    { "a story", "decomposed accents as escapes", replacing("é", "e\\u0301") },
    { "a story", "tabs for indentation", replacing("\n +", "\n\t") },
    { "a table", "decomposed accents as escapes", replacing("region: côte }", 'region: "co\\u0302te" }', 1) },
    { "a table", "spaces at the ends of lines", replacing("\n", "  \n") },
    { "a table", "the marks of a document", function(text) return "%YAML 1.2\n---\n" .. text .. "...\n" end },
    { "a Tracery import", "decomposed accents as escapes", replacing('"été"', '"e\\u0301te\\u0301"') },
    { "Yarn", "tabs for indentation", replacing("\n +", "\n\t") },
    { "Yarn", "no-break spaces for indentation", no_break_indents },
    { "Yarn", "spaces at the ends of lines", replacing("\n", " \n") },
    { "a Perchance import", "no-break spaces for indentation", no_break_indents },
    { "a play script", "no-break spaces", replacing(" ", "\u{A0}") },
    { "a play script", "capitals and padding", replacing("use", "\t Use") },
    { "a CSV import", "semicolons", semicolons },
    { "a CSV import", "sep=;", function(text) return BOM .. "sep=;\r\n" .. semicolons(text) end },
    { "a CSV import", "tabs, in UTF-16", function(text) return encoded("<I2", BOM)((text:gsub(",(%S)", "\t%1"))) end },
    { "a CSV import", "empty rows and columns", replacing("\n", ",,\n,,,\n") },
    { "a translation", "semicolons", semicolons },
    { "a translation", "sep=;", function(text) return BOM .. "sep=;\r\n" .. semicolons(text) end },
    { "a translation", "tabs, in UTF-16", function(text) return encoded("<I2", BOM)((text:gsub(",(%S)", "\t%1"))) end },
    { "a translation", "empty rows and columns", replacing("\n", ",,\n,,,\n") },
    { "a translation", "a title, and capitals in its header", replacing("^id,text", "My tale\nID,Text") },
  } do
    it(case[1] .. " is the same with " .. case[2], function() assert_same(kind_named[case[1]], case[3]) end)
  end

  for _, case in ipairs {
    { "a story", replacing("\n", " // why\n", 1), "JSON has no comments", 1 },
    { "a story", replacing('"a"}},', '"a"},},'), "a trailing comma", 2 },
    { "a story", replacing('"execution"', '"start"'), 'duplicate key "start"', 2 },
    { "a story", replacing('"execution"', "“execution”"), "straight double quotes", 2 },
    { "a story", no_break_indents, "a no-break space", 2 },
    { "a story", replacing("^", "```json\n"), "Markdown fence", 1 },
    { "a manifest", replacing('0"', '0",'), "a trailing comma", 3 },
    { "a save", replacing("^(.-language).*", "%1"), "not closed", 1 },
    { "a table", replacing("\n  drink", "\n\tdrink"), "indent with spaces, not tabs", 2 },
    { "a table", no_break_indents, "a no-break space", 2 },
    { "a table", replacing("generators", "lists"), 'duplicate key "lists"', 7 },
    { "a table", replacing('"Un (.-)%."', "{{ pick('drink') }}"), "begins with {{ must be in quotes", 10 },
    { "a table", replacing('"Un (.-)%."', "{{ pick('drink') }} again"), "begins with {{", 10 },
    { "a table", replacing("'drink'", "‘drink’"), "straight quotes", 10 },
    { "a game", replacing("\n    on:.*", "\n\u{A0}\u{A0}\u{A0}\u{A0}on: []\n"), "a no-break space", 15 },
    { "a game", replacing("%- >.*", "- Oui.\n           \u{A0}- Non.\n"), "a no-break space", 21 },
    { "a game", replacing("hero: ", "hero:\u{A0}"), "no-break space", 3 },
    { "Yarn", replacing("<<jump Été>>", "<<set $name = “Zoé”>>"), "straight", 6 },
    { "a CSV import", replacing('glacé"', "glacé"), "quote is not closed", 3 },
    { "a CSV import", replacing('"(.-)"', "“%1”"), "more cells than the header", 3 },
    { "a translation", replacing('"(.-)"', "“%1”"), "must be in quotes", 3 },
    { "a translation", replacing("line:pay", "line:ask"), "is already on line 2", 3 },
    { "a plugin's code", replacing('"echo"', "“echo”"), "straight quotes", 2 },
    { "a plugin's code", replacing("\ntw", "\n\u{A0}tw"), "a no-break space", 2 },
  } do
    it(("%s is refused at line %d: %s"):format(case[1], case[4], case[3]), function() assert_refused(kind_named[case[1]], table.unpack(case, 2)) end)
  end

  for _, command in ipairs {
    "draw order --from table.yaml --state region=forêt",
    "draw order --from table.yaml --seed été --format json",
    "play game.yaml --seed été --checkpoint départ --script moves.txt --format jsonl",
    "play tale.yarn --entry Été",
    "play story.json --entry début",
    "import tracery rules.json --start été --source Zoé",
    "import perchance inn.txt --start été",
  } do
    it("decomposed accents can be typed in " .. command, function()
      local clean = run(folder, command)
      assert.equal(0, clean.status, clean.err)
      assert.same(clean, run(folder, decomposed(command)))
    end)
  end
end)

local PROJECT = {
  ["game.yaml"] = GAME
    .. "          - { story: début }\n          - { story: Pêche }\n          - { custom: greet }\n"
    .. '          - { gain: épée }\n          - "{draw:order} {draw:bait}"\n',
  ["layout/entrée.json"] = "{}",
  ["stories/été.json"] = STORY,
  ["tables/en/table.yaml"] = TABLE,
  ["locales/es.csv"] = "id,text\nstory:été/a,Un verano.\n",
  ["plugins/pêche/init.lua"] = 'require("talewick").command("greet", function(game) game:say(require "mots.été") end)',
  ["plugins/pêche/mots/été.lua"] = 'return "Salut."',
  ["plugins/pêche/content.yaml"] = "items: { épée: { name: épée } }",
  ["plugins/pêche/stories/cast.yarn"] = "title: Pêche\n---\nRien. #line:none\n===\n",
  ["plugins/pêche/locales/es.csv"] = "id,text\nline:none,Nada.\n",
  ["plugins/pêche/tables/en/bait.yaml"] = "generators: { bait: { templates: Un ver. } }",
  ["plugins/suite/plugin.json"] = '{ "name": "suite", "depends": ["pêche"] }',
  ["plugins/suite/init.lua"] = "",
}

local function renamed(rename)
  local files = {}
  for name, text in pairs(PROJECT) do
    files[rename(name)] = text
  end
  return files
end

-- Names that content refers to keep their case.
local function shouted(name)
  return (name:gsub("[^/.]+", function(part) return (part:find "[\128-\255]" or part == "mots") and part or part:upper() end))
end

local function littered(name_for, text)
  local files = renamed(tostring)
  for name in pairs(PROJECT) do
    files[name_for(name:match "^(.-)([^/]*)$")] = text
  end
  return files
end

describe("a whole project", function()
  local function outcome(files, name)
    local parent, results = scratch.folder(), {}
    for path, text in pairs(files) do
      scratch.write(("%s/%s/%s"):format(parent, name, path), text)
    end
    for _, command in ipairs { "play --seed 1 --lang es", "check", "graph", "strings check" } do
      local words = words_of(command)
      words[#words + 1] = name
      local ran = scratch.talewick(words, { cwd = parent, input = "use clé with door\nlook\n" })
      local shows_paths = command:find "check"
      results[command] = shows_paths and { ran.status, select(2, (ran.out .. ran.err):gsub("\n", "")) }
        or { ran.status, ran.err, (ran.out:gsub("JSON", "json"):gsub("e\u{301}", "é")) }
    end
    return results
  end

  local clean
  lazy_setup(function() clean = outcome(PROJECT, "p") end)

  it("plays every one of its files", function()
    local status, err, out = table.unpack(clean["play --seed 1 --lang es"])
    assert.same({ 0, "" }, { status, err })
    for _, words in ipairs { "La clé tourne.", "Un verano.", "Nada.", "Salut.", "You carry: clé rouillée, épée", "Un café noir. Un ver." } do
      assert.contains(words, out)
    end
  end)

  local APPLE_DOUBLE = "\0\5\22\7\0\2\0\0Mac OS X"
  for _, case in ipairs {
    { "spaces, accents and a last slash in its path", PROJECT, decomposed "Mon été (copie) 100%/" },
    { "upper-case names", renamed(shouted) },
    { "decomposed names", renamed(decomposed) },
    { "macOS's ._ files", littered(function(folder, name) return folder .. "._" .. name end, APPLE_DOUBLE) },
    { "an unpacked __MACOSX", littered(function(folder, name) return "__MACOSX/" .. folder .. "._" .. name end, APPLE_DOUBLE) },
    { "backups that end in ~", littered(function(folder, name) return folder .. name .. "~" end, "{") },
    { "backups that end in .bak", littered(function(folder, name) return folder .. name .. ".bak" end, "\xFF") },
    { "Emacs's autosaves", littered(function(folder, name) return folder .. "#" .. name .. "#" end, "{") },
    { "Office's lock files", littered(function(folder, name) return folder .. "~$" .. name end, "\3Ann\0\0") },
    { "Windows's Thumbs.db", littered(function(folder) return folder .. "Thumbs.db" end, "\xD0\xCF\0") },
  } do
    it("is the same with " .. case[1], function() assert.same(clean, outcome(case[2], case[3] or "p")) end)
  end

  for _, name in ipairs { "stories/\xE9t\xE9.json", "plugins/pêche/stories/\xE9t\xE9.json" } do
    it("names a file whose name must be text and is not UTF-8: " .. name:gsub("\xE9", "?"), function()
      local files = renamed(tostring)
      files[name] = STORY:gsub("début", "suite")
      local err = run(scratch.folder(files), "play .").err
      assert.contains("./" .. name:match "^.*/", err)
      assert.contains("this file's name is not UTF-8", err)
    end)
  end

  it("keeps a plugin's storage, however the plugin's name is stored on disk or in an earlier save", function()
    local code = [[require("talewick").command("greet", function(game)
      game.storage.count = (game.storage.count or 0) + 1 game:say("Count " .. game.storage.count) end)]]
    local function play(name, command, input)
      local files = { ["game.yaml"] = GAME .. "          - { custom: greet }", ["plugins/" .. name .. ".lua"] = code }
      return run(scratch.folder(files), command, "use clé with door\n" .. input)
    end
    local save = scratch.folder() .. "/save.json"
    for _, name in ipairs { "été", decomposed "été", "\xE9t\xE9" } do
      assert.contains("Count 1", play(name, "play .", "save " .. save).out)
      local text = scratch.read(save)
      for _, form in ipairs { text, (text:gsub("été", decomposed)) } do
        local ran = play("été", "play . --load " .. scratch.write(save, form), "")
        assert.equal("", ran.err)
        assert.contains("Count 2", ran.out)
      end
    end
  end)

  for name, words in pairs {
    ["locales/es.xlsx"] = "locales/es.xlsx: warning: this file is not read; save it as es.csv",
    ["locales/es.txt"] = "locales/es.txt: warning: this file is not read; save it as es.csv",
    ["locales/es.csv.txt"] = "locales/es.csv.txt: warning: this file is not read; save it as es.csv",
    ["locales/es (1).csv"] = 'locales/es (1).csv:1:1: error: "es (1)" is not a language code',
  } do
    it("says why " .. name .. " translates nothing", function()
      local files = renamed(function(path) return path == "locales/es.csv" and name or path end)
      files["plugins/pêche/locales/es.csv"] = nil
      assert.contains(words, run(scratch.folder(files), "play .").err)
    end)
  end

  it("says nothing of the workbook from which a translation was saved", function()
    local files = renamed(tostring)
    files["locales/es.xlsx"] = "PK\3\4"
    assert.equal("", run(scratch.folder(files), "play .").err)
  end)

  it("gives JSON and saves that are UTF-8, from a folder whose name is not", function()
    local parent = scratch.folder {
      ["caf\xE9/game.yaml"] = GAME .. "          - { custom: fail }",
      ["caf\xE9/plugins/fail.lua"] = 'require("talewick").command("fail", function() error "no" end)',
      ["caf\xE9/locales/es.csv"] = "id,text\nunknown,Nada.\n",
    }
    for _, command in ipairs { "play --format jsonl", "check --format json" } do
      local out = run(parent, command .. " caf\xE9", "use clé with door\nsave save.json\n").out
      assert.contains('"caf\u{FFFD}/locales/es.csv"', out)
      assert.is_number((utf8.len(out)))
    end
    assert.equal(0, run(parent, "play caf\xE9 --load save.json --script -", "cancel\n").status)
  end)

  it(
    "points at a definition to which Notepad has added .txt",
    function() assert.contains("rename game.yaml.txt", run(scratch.folder { ["game.yaml.txt"] = GAME }, "play .").err) end
  )
end)

describe("a file that is played alone", function()
  for story, translation in pairs {
    ["TALE.YARN"] = "TALE.ES.CSV",
    ["Tale.yarn"] = "tale.es.csv",
    [decomposed "été.yarn"] = "été.es.csv",
    ["l'été.yarn"] = decomposed "l'été.es.csv",
  } do
    it("finds " .. translation .. " beside " .. story, function()
      local folder = scratch.folder { [story] = YARN, [translation] = FILES["tale.es.csv"] }
      assert.contains("Zoé: ¿Qué?\n", run(folder, "play --lang es " .. story).out)
    end)
  end

  it("keeps to its own translation beside one whose name differs in case", function()
    local files = { ["tale.yarn"] = YARN, ["tale.es.csv"] = FILES["tale.es.csv"], ["Tale.es.csv"] = "id,text\nline:ask,No.\n" }
    assert.contains("Zoé: ¿Qué?\n", run(scratch.folder(files), "play tale.yarn --lang es").out)
  end)

  it("is found by a Yarn project, however its accents are stored", function()
    local project = '{"sourceFiles": ["été.yarn"], "localisation": {"es": {"strings": "Textes/été.csv"}}}'
    local files = { ["p.yarnproject"] = project, [decomposed "été.yarn"] = YARN }
    files[decomposed "Textes/été.csv"] = FILES["tale.es.csv"]
    assert.contains("Zoé: ¿Qué?\n", run(scratch.folder(files), "play p.yarnproject --lang es").out)
  end)

  it("may be a link", function()
    local folder = scratch.folder { ["tale.yarn"] = YARN }
    assert(lfs.link("tale.yarn", folder .. "/link.yarn", true))
    assert.equal(PLAYED, run(folder, "play link.yarn", "1\n").out)
  end)
end)
