-- Each kind of file, in each form that editors and spreadsheets save, through the command line.
local samples = require "spec.trust.samples"
local scratch = require "spec.support.scratch"

local FILES, PLAYED = samples.FILES, samples.PLAYED
local run, decomposed = samples.run, samples.decomposed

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
