local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local function yarn(body) return "title: Start\n---\n" .. body .. "\n===\n" end

local STORY = yarn "Ann: Hello, {1 + 1}. #line:a\n-> abc #line:b"

local function strings(folder, action, ...) return scratch.talewick({ "strings", action, ".", ... }, { cwd = folder }) end

local function update(folder, ...)
  local ran = strings(folder, "export", "--lang", "fr", "--output", "locales/fr.csv", ...)
  assert.same({ 0, "" }, { ran.status, ran.err })
  return scratch.read(folder .. "/locales/fr.csv")
end

local function project(csv, story) return scratch.folder { ["story.yarn"] = story or STORY, ["locales/fr.csv"] = csv or "" } end

local function french(folder)
  local texts, err = assert(tw.new()):strings(folder)
  if not texts then return nil, err end
  local by_id = {}
  for _, row in ipairs(texts.tables[1].rows) do
    by_id[row.id] = row.text
  end
  return by_id
end

describe("talewick strings export", function()
  it("writes Yarn's columns, with a byte-order mark, CRLF, and SHA-256 locks", function()
    local lines = {}
    for line in strings(project(), "export").out:gmatch "(.-)\r\n" do
      lines[#lines + 1] = line
    end
    assert.equal("\u{FEFF}language,id,text,source,status,file,node,lineNumber,lock,comment,speaker", lines[1])
    assert.contains('en,line:a,"Ann: Hello, {0}.","Ann: Hello, {0}.",,story.yarn,Start,3,42af8ba9,,Ann', lines[2])
    assert.equal("en,line:b,abc,abc,,story.yarn,Start,4,ba7816bf,,", lines[3])
  end)

  it("keeps translations, old locks, notes, added columns, unused rows and the delimiter, and then changes nothing", function()
    local folder = project "Checked;ID;Text;lock;comment\nyes;line:b;a b c;0a0a0a0a;tricky\n;line:gone;Adieu.;;\n"
    local written = update(folder)
    assert.contains("lock;comment;speaker;Checked\r\nfr;line:a;;", written)
    assert.contains("fr;line:b;a b c;abc;outdated;story.yarn;Start;4;0a0a0a0a;tricky;;yes\r\nfr;line:gone;Adieu.;;unused;", written)
    assert.equal(written, update(folder))
  end)

  it("locks a revised row afresh once its lock is emptied", function()
    assert.contains("fr,line:b,a b c,abc,,story.yarn,Start,4,ba7816bf,", update(project "id,text,lock\nline:b,a b c,\n"))
  end)

  it("keeps the work in an output file that is not part of the project", function()
    local folder = project "id,text\nline:a,Un.\nline:b,Ancien.\n"
    scratch.write(folder .. "/sent.csv", "language,id,text\nfr,line:b,Deux.\n")
    local ran = strings(folder, "export", "--lang", "fr", "--output", "sent.csv")
    assert.contains("put this one in its place", ran.err)
    assert.matches("line:a,Un%..*line:b,Deux%.", scratch.read(folder .. "/sent.csv"))
  end)

  it("leaves alone a file in another language, or one that is no table", function()
    for text, options in pairs {
      ["language,id,text\nde,line:b,A B C\n"] = { "--lang", "fr" },
      ["language,id,text\nen,line:b,a b c\n"] = {},
      ["Dear diary\n"] = { "--lang", "fr" },
    } do
      local folder = project()
      scratch.write(folder .. "/other.csv", text)
      local ran = strings(folder, "export", "--output", "other.csv", table.unpack(options))
      assert.same({ 1, text }, { ran.status, scratch.read(folder .. "/other.csv") })
      assert.contains("left as it is", ran.err)
    end
  end)

  local GERMAN = "id,text\nline:a,Hallo.\n"

  for _, case in ipairs {
    { "locales/de.csv", GERMAN, 'this file is for "de", not "fr"' },
    { "locales/de.csv", "id,text\nline:a,\n", 'this file is for "de", not "fr"' },
    { "locales/fr-CA.csv", GERMAN, 'this file is for "fr-CA", not "fr"' },
    { "sent/story.de.csv", GERMAN, 'this file is for "de", not "fr"' },
    { "german.csv", GERMAN, "german.csv:2:1: error: nothing says which language this file holds" },
    { "german.csv", "language,id,text,source\nen,line:b,A B C,abc\n", "nothing says which language" },
    { "locales/fr.csv", "language,id,text\nde,line:a,Hallo.\n", 'fr.csv:2:1: error: this row\'s language is "de"' },
    { "locales/fr.json", '{"line:a": "Salut."}', "an export is CSV" },
  } do
    it("does not write French over " .. case[1] .. ": " .. case[3], function()
      local folder = scratch.folder { ["story.yarn"] = STORY, ["locales/es.csv"] = "id,text\nline:b,B\n", [case[1]] = case[2] }
      local ran = strings(folder, "export", "--lang", "fr", "--output", case[1])
      assert.same({ 1, case[2] }, { ran.status, scratch.read(folder .. "/" .. case[1]) })
      assert.contains(case[3], ran.err)
    end)
  end

  it("knows a table's language through a link, and from a Yarn project", function()
    local manifest = '{"localisation": {"de": {"strings": "texts/fr.csv"}}}'
    local folder = scratch.folder { ["story.yarn"] = STORY, ["p.yarnproject"] = manifest, ["texts/fr.csv"] = GERMAN }
    assert(lfs.link("texts/fr.csv", folder .. "/fr.csv", true))
    for _, name in ipairs { "texts/fr.csv", "fr.csv" } do
      assert.contains('this file is for "de"', strings(folder, "export", "--lang", "fr", "--output", name).err)
    end
    assert.equal(0, strings(folder, "export", "--lang", "de", "--output", "texts/fr.csv").status)
    assert.contains("de,line:a,Hallo.,", scratch.read(folder .. "/texts/fr.csv"))
  end)

  it("does not begin French under the name of German, nor fill an untranslated German table with the source", function()
    local folder = scratch.folder { ["story.yarn"] = STORY, ["locales/es.csv"] = "id,text\nline:a,\n" }
    assert.equal(1, strings(folder, "export", "--lang", "fr", "--output", "locales/de.csv").status)
    assert.is_nil(lfs.attributes(folder .. "/locales/de.csv"))
    assert.contains('this file is for "es", not "en"', strings(folder, "export", "--output", "locales/es.csv").err)
  end)

  it("updates a table outside the project whose name gives its language", function()
    for _, name in ipairs { "sent/fr.csv", "sent/story.FR.csv" } do
      local folder = scratch.folder { ["story.yarn"] = STORY, [name] = "id,text\nline:b,Deux.\n" }
      assert.equal(0, strings(folder, "export", "--lang", "fr", "--output", name).status)
      assert.contains("fr,line:b,Deux.,abc,", scratch.read(folder .. "/" .. name))
    end
  end)

  it("lets a translation begin as an export of the source, and does not call the untouched rows French", function()
    local folder = scratch.folder { ["story.yarn"] = STORY }
    for _ = 1, 2 do
      assert.equal(0, strings(folder, "export", "--output", "locales/fr.csv").status)
    end
    local path = folder .. "/locales/fr.csv"
    scratch.write(path, (scratch.read(path):gsub("line:b,abc", "line:b,a b c")))
    assert.matches('fr,line:a,,"Ann: Hello, {0}.",missing,.*fr,line:b,a b c,abc,,', update(folder))
  end)

  it("keeps a title, a row with no id, a note on an unused row, and a translator's own status", function()
    local folder = project "Our game\nid,text,status,comment\nline:b,B,approved,short\nline:gone,,,ask Ann\n,,,Use tu.\n"
    local written = update(folder)
    assert.matches("^\u{FEFF}Our game\r\nlanguage,id,", written)
    assert.contains(',ba7816bf,"short; approved",\r\nfr,line:gone,,,unused,,,,,ask Ann,\r\n,,,,,,,,,Use tu.,\r\n', written)
    assert.equal(written, update(folder))
  end)

  it("writes a table that it can read again, from one whose delimiter was declared", function()
    local folder = project "sep=|\nid|text\nline:b|a, b\n"
    update(folder)
    assert.equal("a, b", french(folder)["line:b"])
  end)

  it("turns an adventure's JSON table, and its story's own French, into one that plays the same", function()
    local folder = scratch.folder() .. "/lighthouse"
    assert.equal(0, scratch.execute({ "cp", "-r", "examples/lighthouse", folder }).status)
    local function play() return scratch.talewick({ "play", ".", "--lang=fr", "--seed=1", "--script=walkthrough.txt" }, { cwd = folder }) end
    local before = play()
    assert.equal(0, strings(folder, "export", "--lang", "fr", "--output", "locales/fr.csv").status)
    assert.contains("keep only one", play().err)
    os.remove(folder .. "/locales/fr.json")
    assert.same({ 0, before }, { before.status, play() })
    assert.contains(" 0 missing, 0 outdated, 0 invalid; 0 unused", strings(folder, "check").out)
  end)

  it("refuses options that make no sense", function()
    assert.equal(2, strings(project(), "export", "--delimiter", "x").status)
    assert.equal(2, strings(project(), "check", "--output", "x").status)
    assert.equal(2, strings(project(), "import").status)
  end)
end)

describe("a table that a spreadsheet has opened and saved", function()
  local AWKWARD = {
    "=1+1", "- Bonjour", "+33 1 23", "@home", "007", "1/2", "3:15", "12e3", "1,50", "50%", "March 3", "TRUE", "#1",
    "'=x", "''7", "'Tis so", 'Il dit "non", puis; rien', "deux\nlignes", " marges ", "œuf 🥚",
  }

  it("has every text as it was", function()
    local body, rows, expected = {}, { "id,text" }, {}
    for index, text in ipairs(AWKWARD) do
      body[index], expected["line:" .. index] = ("Line %d. #line:%d"):format(index, index), text
      rows[index + 1] = ('line:%d,"%s"'):format(index, (text:gsub("^'[=']", "'%0"):gsub('"', '""')))
    end
    local folder = project(table.concat(rows, "\n"), yarn(table.concat(body, "\n")))
    update(folder)
    assert.same(expected, french(folder))
    local written = scratch.read(folder .. "/locales/fr.csv")
    for _, text in ipairs { "=1+1", "- Bonjour", "+33 1 23", "@home", "007", "1/2", "3:15", "12e3", "50%", "March 3", "TRUE" } do
      assert.contains(",'" .. text .. ",", written)
    end
    assert.contains(",''Tis so,", written)
  end)

  for form, text in pairs {
    semicolons = "id;text;;\nline:b;a, b;;\n;;;\n",
    ["a title above"] = "Our game;\n;\nid;text\nline:b;a, b",
    ["a space after each delimiter"] = "id; text\nline:b; a, b",
    tabs = "text\tid\r\na, b\tline:b\r\n",
    ["a sep line"] = 'sep=|\nid|text\nline:b|"a, b"',
    ["UTF-16"] = "\255\254" .. ('"ID","Translation"\r\nline:b,"a, b"\r\n'):gsub(".", "%0\0"),
  } do
    it("is read with " .. form, function() assert.same({ ["line:b"] = "a, b" }, french(project(text))) end)
  end

  for reason, case in pairs {
    ["header-missing"] = { "line:a,Un.\n", 1, 1 },
    ["column-duplicate"] = { "id,text,text\n", 1, 9, args = { name = "text" } },
    ["name-duplicate"] = { 'id,text\nline:a,"Un\net"\nline:a,Deux\n', 4, 1, args = { name = "line:a", first_line = 2 } },
    ["not-closed"] = { 'id,text\nline:a,"Un\n', 2, 8 },
    ["cell-stray"] = { "id,text,comment\nline:a,Un, e,\nline:b,Deux,\n", 2, 14 },
    ["id-missing"] = { "id,text\n,Un\n", 2, 1 },
  } do
    it("is refused: " .. reason, function()
      local rows, err = french(project(case[1]))
      assert.refused(reason, case.args or {}, rows, err)
      assert.same({ "InvalidDefinition", "fr.csv", case[2], case[3] }, { err.code, err.file:match "[^/]*$", err.line, err.column })
    end)
  end
end)

describe("talewick strings check", function()
  it("passes a whole table, and only warns of a row that is no longer used", function()
    local ran = strings(project "id,text,lock\nline:a,{0} !,\nline:b,a b c,BA7816BF\nline:z,Z,\n", "check")
    assert.same({ 0, "fr: 2 texts, 0 missing, 0 outdated, 0 invalid; 1 unused\n" }, { ran.status, ran.out })
    assert.contains("fr.csv:4:1: warning: the project has no text line:z", ran.err)
  end)

  for words, text in pairs {
    ["its line has no value {1}"] = "{1} !",
    ["[b] is never closed"] = "[b]Salut",
    ["took the text of line:a for a formula"] = "#NOM?",
  } do
    it("fails a translation at its row: " .. words, function()
      local ran = strings(project("id,text\nline:b,B\nline:a," .. text), "check")
      assert.same({ 1, "fr: 2 texts, 0 missing, 0 outdated, 1 invalid; 0 unused\n" }, { ran.status, ran.out })
      assert.contains("fr.csv:3:1: error: ", ran.err)
      assert.contains(words, ran.err)
    end)
  end

  it("takes a language that has no table yet, and finds one beside a single file", function()
    local folder = scratch.folder { ["story.yarn"] = STORY, ["story.de.csv"] = "id,text\nline:a,A\nline:b,B\n" }
    assert.contains("es: 2 texts, 2 missing", strings(folder, "check", "--lang", "es").out)
    assert.contains("de: 2 texts, 0 missing", scratch.talewick({ "strings", "check", folder .. "/story.yarn" }).out)
  end)

  it("reads plurals in a graph story's table, and names a placeholder that the text lacks", function()
    local folder = scratch.folder { ["stories/harbour.json"] = scratch.read "examples/harbour/stories/harbour.json" }
    local function table_of(text) scratch.write(folder .. "/locales/pl.csv", ('id,text\nstory:harbour/buy,"%s"\n'):format(text)) end
    table_of "{gold} {gold, plural, one {moneta} few {monety} many {monet} other {monety}} \\{!\\}"
    assert.contains("1. 12 monet {!}", scratch.talewick({ "play", folder, "--lang=pl", "--script=-" }).out)
    table_of "{gld}"
    assert.contains('no placeholder "gld"; did you mean "gold"?', strings(folder, "check", "--lang", "pl").err)
  end)
end)

describe("a table of Yarn Spinner for Unity", function()
  local HEADER = "language,id,text,file,node,lineNumber,lock,comment"

  it("keeps its columns at an export, and gets no apostrophe before what looks like a formula", function()
    local written = update(project(HEADER .. "\nfr,line:b,=abc,,,,ba7816bf,\n"))
    assert.contains(HEADER .. ",speaker\r\n", written)
    assert.contains("fr,line:b,=abc,story.yarn,Start,4,ba7816bf,,\r\n", written)
  end)

  it("holds an apostrophe as text", function()
    local folder = project(HEADER .. "\nfr,line:b,'42,,,,ba7816bf,\n")
    assert.equal("'42", french(folder)["line:b"])
    assert.contains("fr,line:b,'42,", update(folder))
  end)

  it("is what a new table is beside a project's .meta file, or when it is asked for", function()
    local folder = scratch.folder { ["a.yarn"] = yarn "-1 gold", ["g.yarnproject"] = "{}" }
    assert.contains(",'-1 gold,", strings(folder, "export").out)
    assert.contains(",-1 gold,", strings(folder, "export", "--layout", "unity").out)
    scratch.write(folder .. "/g.yarnproject.meta", "guid: 1\n")
    assert.contains(",-1 gold,", strings(folder, "export").out)
    assert.contains(",'-1 gold,", strings(folder, "export", "--layout", "full").out)
  end)

  it("has a stale row where it says (NEEDS UPDATE), which no player reads and an export keeps", function()
    local folder = project(HEADER .. "\nfr,line:a,Ann: Salut {0}.,,,,42af8ba9,\nfr,line:b,(NEEDS UPDATE) a b c,,,,ba7816bf,\n")
    assert.equal("a b c", french(folder)["line:b"])
    for _ = 1, 2 do
      local checked = strings(folder, "check")
      assert.equal(1, checked.status)
      assert.contains("OutdatedTranslation", checked.out .. checked.err)
      assert.contains(",(NEEDS UPDATE) a b c,", update(folder))
    end
  end)
end)

describe("the speaker column", function()
  it("names who says an adventure's line", function()
    assert.contains(",fenn\r\n", scratch.talewick({ "strings", "export", "examples/lighthouse" }).out)
  end)

  it("moves what a translator wrote there to the comment", function()
    assert.contains(",the old man,\r\n", update(project "id,text,speaker\nline:b,B,the old man\n"))
  end)
end)
