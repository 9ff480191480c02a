-- The names of files and folders, as each system and tool leaves them, through the command line.
local lfs = require "lfs"
local samples = require "spec.trust.samples"
local scratch = require "spec.support.scratch"

local TABLE, GAME, STORY, YARN, FILES, PLAYED = samples.TABLE, samples.GAME, samples.STORY, samples.YARN, samples.FILES, samples.PLAYED
local split = require("pl.stringx").split
local run, decomposed = samples.run, samples.decomposed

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
      local words = split(command)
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
