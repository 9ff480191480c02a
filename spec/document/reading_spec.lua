local memory = require "spec.support.memory"

local function read(name, bytes)
  local engine <close> = assert(memory.engine { [name] = bytes })
  return engine:read(name)
end

local function assert_refused(reason, args, place, result, err)
  assert.refused(reason, args, result, err)
  assert.same({ "InvalidDefinition", place }, { err.code, err.line .. ":" .. err.column })
end

local function assert_too_much(reason, args, result, err)
  assert.refused(reason, args, result, err)
  assert.equal("LimitExceeded", err.code)
end

local function utf16(text, order)
  local units = { string.pack(order .. "I2", 0xFEFF) }
  for _, code in utf8.codes(text) do
    local pair = code > 0xFFFF and { 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF) } or { code }
    units[#units + 1] = string.pack(order .. ("I2"):rep(#pair), table.unpack(pair))
  end
  return table.concat(units)
end

for name, text in pairs { ["f.json"] = '{\n"été": ["🦉", 2]\n}\n', ["f.yaml"] = "été:\n  - 🦉\n  - 2\n" } do
  describe(name .. " as editors save it", function()
    for how, bytes in pairs {
      ["with a byte-order mark"] = "\u{FEFF}" .. text,
      ["with CRLF"] = text:gsub("\n", "\r\n"),
      ["with CR"] = text:gsub("\n", "\r"),
      ["in UTF-16LE"] = utf16(text, "<"),
      ["in UTF-16BE"] = utf16(text, ">"),
      ["with decomposed accents"] = text:gsub("é", "e\u{301}"),
    } do
      it("reads the same " .. how, function()
        assert.same({ ["été"] = { "🦉", 2 } }, read(name, bytes))
      end)
    end

    it("is refused in Windows-1252, in UTF-16 with no mark, cut short, and with half a character", function()
      assert_refused("encoding-invalid", {}, name == "f.json" and "2:2" or "1:1", read(name, (text:gsub("é", "\xE9"))))
      assert_refused("encoding-invalid", {}, "1:2", read(name, utf16("a: 1", "<"):sub(3)))
      assert_refused("encoding-invalid", {}, "1:4", read(name, utf16("a: 1", "<"):sub(1, -2)))
      assert_refused("encoding-invalid", {}, "1:4", read(name, utf16("a: ", "<") .. "\x3E\xD8a\0"))
      assert_refused("encoding-invalid", {}, "1:4", read(name, utf16("a: ", "<") .. "\x89\xDD"))
    end)
  end)
end

describe("a file's text", function()
  local function read_text(bytes)
    local engine <close> = assert(memory.engine { ["f.txt"] = bytes })
    return engine:read_text "f.txt"
  end

  it("is composed wherever its accents fall, in any script", function()
    local written = "“e\u{301}” и\u{306} \u{1100}\u{1161} 가\u{11A8} か\u{3099} \u{212B} \u{2000}a\u{302}\u{323} مرحبا"
    local composed = "“é” й 가 각 が Å \u{2002}ậ مرحبا"
    for margin = 0, 9 do
      assert.equal(("x"):rep(margin) .. composed, read_text(("x"):rep(margin) .. written))
    end
    assert.equal(composed:rep(5000), read_text(written:rep(5000)))
  end)

  it("is refused at a NUL or a stray byte, wherever that falls", function()
    for column = 1, 18 do
      for _, byte in ipairs { "\0", "\x80", "\xE9" } do
        assert_refused("encoding-invalid", {}, "1:" .. column, read_text(("x"):rep(column - 1) .. byte .. "some more text"))
      end
    end
  end)
end)

describe("the span of a value or a key", function()
  local function spans_in(name, text)
    local engine <close> = assert(memory.engine { [name] = text })
    local spans = {}
    for _, problem in ipairs(select(2, engine:load(name)).problems) do
      spans[#spans + 1] = ("%d:%d-%d:%d"):format(problem.line, problem.column, problem.end_line, problem.end_column)
    end
    return spans
  end

  for _, case in ipairs {
    { "t.json", '{"lists": {"l": [{"text": "é", "weight": "🦉\\n"}]}}', "1:42-1:47" },
    { "t.json", '{"lists": {"l": [{"text": "a", "weight": [\n  1\n ] }]}}', "1:42-3:3" },
    { "t.json", '{"lists": {}, "été" : 1}', "1:15-1:20" },
    { "t.yaml", "lists: { l: [{ text: é, weight: très lourd }] }", "1:33-1:43" },
    { "t.yaml", "lists:\n  l:\n    - text: a\n      weight:\n        - 1\n        - 22\n\n# A comment.\n    - b\n", "5:9-6:13" },
    { "t.yaml", "lists: {}\n'été': 1", "2:1-2:6" },
    { "t.yaml", "generators:\n  g:\n    templates: \"\\u00e9 {{ 1|\n      no_such }}\"", "4:7-4:14" },
  } do
    it("is " .. case[3] .. " in " .. case[2], function() assert.same({ case[3] }, spans_in(case[1], case[2])) end)
  end
end)

describe("JSON", function()
  it("keeps every digit of an integer, and reads escapes", function()
    assert.same(
      { 9007199254740993, -0.55, 1e21, "é🦉\n/" },
      read("f.json", '[9007199254740993, -0.55, 1E21, "\\u00e9\\ud83e\\udd89\\n\\/"]')
    )
  end)

  for text, fault in pairs {
    [" \n"] = { "1:1", "file-empty" },
    ['{"é": 1,\n}'] = { "1:8", "comma-trailing" },
    ["[1, // two\n2]"] = { "1:5", "json-comment" },
    ['{"a": 1,\n "a": 2}'] = { "2:2", "key-duplicate", { key = "a", first_line = 1 } },
    ["{'a': 1}"] = { "1:2", "quotes-wrong" },
    ["{a: 1}"] = { "1:2", "json-invalid", { expected = "a key in double quotes" } },
    ["[1 2]"] = { "1:4", "json-invalid", { expected = '"," or "]"', found = '"2"' } },
    ["[1] x"] = { "1:5", "json-invalid", { expected = "the end of the file" } },
    ["[01]"] = { "1:2", "number-leading-zero" },
    ["[1.]"] = { "1:4", "json-invalid", { expected = "a digit" } },
    ["[1e999]"] = { "1:2", "number-not-finite" },
    ["[True]"] = { "1:2", "json-invalid", { expected = "a value" } },
    ['["a\nb"]'] = { "1:2", "string-unclosed" },
    ['["a\tb"]'] = { "1:4", "control-unescaped" },
    ['["a\\u0000b"]'] = { "1:4", "text-nul" },
    ['["\\uZZZZ"]'] = { "1:3", "escape-incomplete" },
    ['["\\ud83e"]'] = { "1:3", "surrogate-unpaired" },
    ['["C:\\games"]'] = { "1:5", "escape-unknown" },
  } do
    it("refuses " .. text, function() assert_refused(fault[2], fault[3] or {}, fault[1], read("f.json", text)) end)
  end

  it("limits nesting", function() assert_too_much("nesting-too-deep", { most = 128 }, read("f.json", ("["):rep(100000))) end)
end)

describe("YAML", function()
  it("types only what is plainly a number, a boolean or null", function()
    assert.same(
      {
        "no",
        "n",
        "2d6",
        "12:30",
        "007",
        "2031-05-04",
        "99999999999999999999",
        "1",
        "2",
        true,
        1000,
        31,
        15,
        -5,
        0.5,
      },
      read(
        "f.yaml",
        '[no, n, 2d6, "12:30", 007, 2031-05-04, 99999999999999999999, "1", !!str 2, True, 1_000, 0x1F, 0o17, -5, .5]'
      )
    )
  end)

  it("follows aliases and merges, a map's own keys winning", function()
    assert.same(
      { a = { x = 1, y = 2 }, b = { x = 3, y = 2, z = 4 }, c = { x = 1, y = 2 } },
      read("f.yaml", "---\na: &a {x: 1, y: 2}\nb: {x: 3, <<: [*a, {z: 4, y: 5}]}\nc: *a")
    )
  end)

  for text, fault in pairs {
    ["# nothing"] = { "1:1", "file-empty" },
    ["a:\n\tb: 1"] = { "2:1", "indent-tab" },
    ["a: 1\nb: {{ pick('x') }}"] = { "2:4", "template-unquoted" },
    ["a: {% if x %}"] = { "1:5", "template-unquoted" },
    ["a:\u{A0}b\nc: d"] = { "2:2", "space-no-break" },
    ["a:\n \u{A0}- b"] = { "2:1", "space-no-break" },
    ["```yaml\na: 1\n```"] = { "1:1", "markdown-fence" },
    ["a: b: c"] = { "1:5", "colon-unquoted" },
    ["a: 1\na: 2"] = { "2:1", "key-duplicate", { key = "a", first_line = 1 } },
    ["a: 1\n---\nb: 2"] = { "2:1", "document-extra" },
    ["a: !thing 1"] = { "1:4", "tag-unsupported" },
    ["? [a]\n: 1"] = { "1:3", "key-not-text" },
    ['a: "x\\0y"'] = { "1:4", "text-nul" },
    ["a: &a [*a]"] = { "1:8", "alias-cycle" },
    ["a: *b"] = { "1:4", "anchor-unknown" },
    ["a: {<<: 1}"] = { "1:9", "merge-invalid" },
    ["a: \1"] = { "1:4", "yaml-invalid", { problem = "control characters are not allowed" } },
  } do
    it("refuses " .. text, function() assert_refused(fault[2], fault[3] or {}, fault[1], read("f.yaml", text)) end)
  end

  it("limits nesting, and what aliases add to size and depth", function()
    assert_too_much("nesting-too-deep", { most = 128 }, read("f.yaml", ("["):rep(100000)))
    local wide, deep = { "a0: &a0 [x]" }, { "a0: &a0 [x]" }
    for level = 1, 200 do
      wide[level + 1] = ("a%d: &a%d [*a%d, *a%d]"):format(level, level, level - 1, level - 1)
      deep[level + 1] = ("a%d: &a%d [*a%d]"):format(level, level, level - 1)
    end
    assert_too_much("aliases-too-large", {}, read("f.yaml", table.concat(wide, "\n")))
    assert_too_much("nesting-too-deep", { most = 128 }, read("f.yaml", table.concat(deep, "\n")))
  end)
end)
