local memory = require "spec.support.memory"

local function read(name, bytes)
  local engine <close> = assert(memory.engine { [name] = bytes })
  return engine:read(name)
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

    it("is refused in Windows-1252, in UTF-16 with no mark, and cut short", function()
      assert.fails("InvalidDefinition", "byte 0xE9 is not UTF-8", read(name, (text:gsub("é", "\xE9"))))
      assert.fails("InvalidDefinition", "no byte-order mark", read(name, utf16("a: 1", "<"):sub(3)))
      assert.fails("InvalidDefinition", "UTF-16 text is broken", read(name, utf16(text, "<"):sub(1, -2)))
    end)
  end)
end

describe("JSON", function()
  it("keeps every digit of an integer, and reads escapes", function()
    assert.same(
      { 9007199254740993, -0.55, 1e21, "é🦉\n/" },
      read("f.json", '[9007199254740993, -0.55, 1E21, "\\u00e9\\ud83e\\udd89\\n\\/"]')
    )
  end)

  for text, words in pairs {
    [" \n"] = "1:1: error: the file is empty",
    ['{"é": 1,\n}'] = "1:8: error: invalid JSON: a trailing comma",
    ["[1, // two\n2]"] = "1:5: error: invalid JSON: JSON has no comments",
    ['{"a": 1,\n "a": 2}'] = '2:2: error: duplicate key "a"; the first is on line 1',
    ["{'a': 1}"] = "straight double quotes",
    ["{a: 1}"] = "expected a key in double quotes",
    ["[1 2]"] = '1:4: error: invalid JSON: expected "," or "]", found "2"',
    ["[1] x"] = "expected the end of the file",
    ["[01]"] = "cannot begin with 0",
    ["[1.]"] = "expected a digit",
    ["[1e999]"] = "too large",
    ["[True]"] = "expected a value",
    ['["a\nb"]'] = "1:2: error: invalid JSON: this string is not closed",
    ['["a\\u0000b"]'] = "cannot hold \\u0000",
    ['["\\uZZZZ"]'] = "four hexadecimal digits",
    ['["\\ud83e"]'] = "half of a surrogate pair",
    ['["C:\\games"]'] = "unknown escape",
  } do
    it("refuses " .. text, function()
      assert.fails("InvalidDefinition", words, read("f.json", text))
    end)
  end

  it("limits nesting", function()
    assert.fails("LimitExceeded", "128 deep", read("f.json", ("["):rep(100000)))
  end)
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

  for text, words in pairs {
    ["# nothing"] = "the file is empty",
    ["a:\n\tb: 1"] = "indent with spaces, not tabs",
    ["a: 1\nb: {{ pick('x') }}"] = "2:4: error: a value that begins with {{ must be in quotes",
    ["a: {% if x %}"] = "begins with {% in quotes",
    ["a:\u{A0}b\nc: d"] = "a no-break space follows",
    ["```yaml\na: 1\n```"] = "remove the Markdown fence",
    ["a: b: c"] = 'put text that holds ": " in quotes',
    ["a: 1\na: 2"] = '2:1: error: duplicate key "a"',
    ["a: 1\n---\nb: 2"] = "2:1: error: a second YAML document",
    ["a: !thing 1"] = "custom YAML tags",
    ["? [a]\n: 1"] = "a key must be text",
    ['a: "x\\0y"'] = "NUL",
    ["a: &a [*a]"] = "inside the very thing it names",
    ["a: *b"] = "names no anchor",
    ["a: \1"] = "1:4: error: invalid YAML: control characters",
  } do
    it("refuses " .. text, function()
      assert.fails("InvalidDefinition", words, read("f.yaml", text))
    end)
  end

  it("limits nesting, and what aliases add to size and depth", function()
    assert.fails("LimitExceeded", "128 deep", read("f.yaml", ("["):rep(100000)))
    local wide, deep = { "a0: &a0 [x]" }, { "a0: &a0 [x]" }
    for level = 1, 200 do
      wide[level + 1] = ("a%d: &a%d [*a%d, *a%d]"):format(level, level, level - 1, level - 1)
      deep[level + 1] = ("a%d: &a%d [*a%d]"):format(level, level, level - 1)
    end
    assert.fails("LimitExceeded", "aliases add more than", read("f.yaml", table.concat(wide, "\n")))
    assert.fails("LimitExceeded", "128 deep", read("f.yaml", table.concat(deep, "\n")))
  end)
end)
