-- What every command that writes a file may replace, and what it leaves alone.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local GAME = "id: g\nhero: h\ncharacters: { h: { name: H } }\nstart: { room: r }\nrooms: [{ id: r, name: R, onEnter: [{ end: true }] }]\n"
local TABLE = "generators: { g: { templates: hello }, pair: { fields: { id: '7', text: hi, rooms: '2' } } }\n"

local FILES = {
  ["s.yarn"] = "title: Start\n---\nHello. #line:a\n-> On. #line:b\n===\n",
  ["other.yarn"] = "title: Other\n---\nHello.\n===\n",
  ["s.de.csv"] = "id,text\nline:a,Hallo.\n",
  ["sent.csv"] = "id;text\r\nline:a;Hola.\r\n",
  ["t.yaml"] = TABLE,
  ["t.txt"] = TABLE,
  ["broken.yaml"] = "lists:\n  a: [unclosed\n",
  ["wide.json"] = "\255\254" .. ('{"lists": {"a": ["b"]}}'):gsub(".", "%0\0"),
  ["loot.csv"] = "text\nrope\n",
  ["notes.txt"] = "notes",
  ["game/game.yaml"] = GAME,
  ["game/commands.json"] = "{}",
  ["game/layout/r.json"] = "{}",
  ["game/locales/fr.json"] = '{"room:r/name": "Pièce"}',
  ["game/tables/de/t.yaml"] = "# to do\n",
  ["game/plugins/p/plugin.json"] = '{"name": "p"}',
  ["game/plugins/p/init.lua"] = "",
  ["game/plugins/p/content.yaml"] = "items: {}\n",
  ["game/plugins/p/locales/fr.csv"] = "id,text\n",
}

-- Each writes to the file that is named by $1.
local COMMANDS = {
  draw = 'talewick draw g --from t.yaml --output "$1"',
  graph = 'talewick graph s.yarn --output "$1"',
  prove = 'talewick prove s.yarn --witness "$1"',
  import = 'talewick import csv loot.csv --force --output "$1"',
  strings = 'talewick strings export s.yarn --lang fr --output "$1"',
  save = 'echo "save $1" | talewick play s.yarn --seed 1 --script -',
}

local folder

local function shell(command, ...)
  return scratch.execute({ "bash", "-c", command, "bash", ... }, { cwd = folder, env = ("PATH='%s':\"$PATH\""):format(scratch.BUILD) })
end

local function succeed(command, ...)
  local ran = shell(command, ...)
  assert.equal(0, ran.status, ran.err)
  return ran.out
end

local function read(name) return scratch.read(folder .. "/" .. name) end

local function assert_refused(command, name, words)
  local before, ran = read(name), shell(command, name)
  assert.same({ 1, before }, { ran.status, read(name) }, name)
  assert.contains(name .. ": error: " .. (words or ""), ran.err)
end

describe("a command that writes a file:", function()
  before_each(function() folder = scratch.folder(FILES) end)

  for name, command in pairs(COMMANDS) do
    it(name .. " replaces its earlier output, through a link, and keeps the mode", function()
      assert(lfs.link("out", folder .. "/link", true))
      succeed(command, "link")
      local first, inode = read "out", lfs.attributes(folder .. "/out", "ino")
      succeed "chmod 640 out"
      succeed(command, "link")
      assert.same({ first, "out" }, { read "out", lfs.symlinkattributes(folder .. "/link", "target") })
      assert.not_equal(inode, lfs.attributes(folder .. "/out", "ino"))
      assert.equal("rw-r-----", lfs.attributes(folder .. "/out", "permissions"))
      succeed "chmod 444 out"
      assert_refused(command, "out", "this file is read-only")
    end)

    it(name .. " leaves Yarn, a game and a plugin alone", function()
      for _, file in ipairs { "s.yarn", "other.yarn", "game/game.yaml", "game/plugins/p/init.lua" } do
        assert_refused(command, file)
      end
    end)

    it(name .. " writes to a pipe, and adds to a file that the shell has opened", function()
      succeed(command, "out")
      -- An import's first line names its output.
      local written = read("out"):gsub("^# Draw with[^\n]*", "")
      assert.contains(written, succeed("set -o pipefail; " .. command .. " | cat", "/dev/stdout"))
      succeed("echo earlier | tee one > three; " .. command .. " >> one", "/dev/stdout")
      succeed(command .. " 3>> three", "/dev/fd/3")
      for _, file in ipairs { "one", "three" } do
        assert.matches("^earlier\n", read(file))
        assert.contains(written, read(file))
      end
    end)

    it(name .. " keeps the old file, and leaves no other, when the write fails", function()
      succeed(command, "out")
      local before, listing = read "out", succeed "ls"
      assert.contains("File too large", succeed("(ulimit -f 0; " .. command .. ") 2>&1 | cat", "out"))
      assert.same({ before, listing }, { read "out", succeed "ls" })
    end)
  end

  it("knows a file that it reads under any name", function()
    succeed "ln t.txt hard; ln -s t.txt soft; ln -s . here"
    for _, name in ipairs { "t.txt", "./game/../t.txt", folder .. "/t.txt", "hard", "soft", "here/t.txt" } do
      local ran = shell('talewick draw g --from t.txt --output "$1"', name)
      assert.same({ 1, TABLE }, { ran.status, read "t.txt" })
      assert.contains(name .. ": error: this command reads this file", ran.err)
    end
    assert.equal(1, shell("talewick draw g --from t.txt --output /dev/stdout >> t.txt").status)
  end)

  it("knows a file that a project reads through a link", function()
    succeed "mv game/commands.json kept && ln -s ../kept game/commands.json"
    assert_refused('talewick graph game --output "$1"', "kept", "this command reads this file")
    assert_refused('talewick prove game --witness "$1"', "kept", "this command reads this file")
  end)

  it("knows content that it does not read, by what it holds or where it lies", function()
    succeed(COMMANDS.save, "slot")
    succeed "ln -s game/layout/r.json link"
    for name, kind in pairs {
      ["t.yaml"] = "a table",
      ["broken.yaml"] = "a table",
      ["wide.json"] = "a table",
      ["game/tables/de/t.yaml"] = "a table",
      ["s.de.csv"] = "a translation",
      ["sent.csv"] = "a translation",
      ["game/locales/fr.json"] = "a translation",
      ["game/plugins/p/locales/fr.csv"] = "a translation",
      ["game/commands.json"] = "a part of a project",
      ["game/plugins/p/plugin.json"] = "a part of a project",
      ["game/plugins/p/content.yaml"] = "a part of a project",
      link = "a part of a project",
      slot = "a save",
    } do
      assert_refused('talewick draw table.rumour --output "$1"', name, "this file is " .. kind)
    end
  end)

  it("does not take its own output for content, even inside a project", function()
    for name, format in pairs { ["out.json"] = "json", ["lines.json"] = "jsonl", ["out.csv"] = "csv", ["out.yaml"] = "text" } do
      succeed('for count in 1 2 3; do talewick draw pair --from t.yaml --count $count --format $1 --output "game/$2" || exit; done', format, name)
    end
    succeed "talewick graph game --output game/map.dot && talewick graph game --output game/map.dot"
  end)

  it("refuses before a proof, which here would run out of time", function()
    local endless = "title: Start\n---\n<<declare $n = 0>>\n-> More\n    <<set $n += 1>>\n-> Less <<if $n < 0>>\n    <<stop>>\n<<jump Start>>\n===\n"
    scratch.write(folder .. "/endless.yarn", endless)
    local command = 'timeout 20 talewick prove endless.yarn --max-states 1000000000 --witness "$1"'
    assert_refused(command, "endless.yarn", "this command reads this file")
    assert.contains("no/such: error: cannot write this file: No such file", shell(command, "no/such").err)
    assert.contains("game: error: cannot write this file: Is a directory", shell(command, "game").err)
  end)

  it("goes on from a draw in place only as JSON, which keeps the seed and the position", function()
    succeed "talewick draw g --from t.yaml --seed s --format json --output a.json"
    succeed "talewick draw g --from t.yaml --resume a.json --format json --output a.json"
    assert.matches('"next_start": ?2', read "a.json")
    assert_refused('talewick draw g --from t.yaml --resume a.json --output "$1"', "a.json", "this command reads this file")
  end)

  it("saves over the save that it loaded, a damaged one or an empty file, and nothing else", function()
    assert_refused(COMMANDS.save, "notes.txt", "this file is not a save")
    succeed("touch a.json; " .. COMMANDS.save, "a.json")
    local first = read "a.json"
    succeed [[printf '1\nsave a.json\n' | talewick play s.yarn --load a.json --script -]]
    assert.not_equal(first, read "a.json")
    scratch.write(folder .. "/a.json", first:sub(1, 40))
    succeed(COMMANDS.save, "a.json")
    assert.equal(first, read "a.json")
  end)

  it("imports over a file only with --force, and then over a table but never its source", function()
    assert_refused('talewick import csv loot.csv --output "$1"', "notes.txt", "this file already exists; give --force")
    assert_refused('talewick import yarn s.yarn --output "$1"', "notes.txt", "this file already exists; give --force")
    assert_refused('talewick import yarn s.yarn --force --output "$1"', "t.yaml", "this file is a table")
    succeed(COMMANDS.import, "game/tables/de/t.yaml")
    assert.contains("rope", read "game/tables/de/t.yaml")
    succeed "ln loot.csv hard"
    assert.same({ 2, FILES["loot.csv"] }, { shell(COMMANDS.import, "hard").status, read "hard" })
  end)

  it("does not export a game's texts into the table of one of its plugins", function()
    assert_refused('talewick strings export game --lang fr --output "$1"', "game/plugins/p/locales/fr.csv")
  end)
end)
