local json = require "dkjson"
local scratch = require "spec.support.scratch"
local support = require "spec.check.support"

local game, list = support.game, support.list

local function run(files, ...) return scratch.talewick({ "check", ... }, { cwd = scratch.folder(files) }) end

local function codes_of(files, ...)
  local codes = {}
  for index, diagnostic in ipairs((support.check(files, ...))) do
    codes[index] = diagnostic.code
  end
  return codes
end

local function utf16(text, format)
  local units = { format:pack(0xFEFF) }
  for _, code in utf8.codes(text) do
    units[#units + 1] = format:pack(code)
  end
  return table.concat(units)
end

local GAME = [[
{
	"rules": { "fallbacks": { "look": "Non." } }, "start": { "room": "hall" },
	"rooms": [{ "id": "hall",	"onEnter": ["Déjà 日本", { "goto": "hal" }] }]
}
]]
local REPORT = [[
g.json:3:61: error: unknown room "hal"; did you mean "hall"? [UnknownName]
    3 | 	"rooms": [{ "id": "hall",	"onEnter": ["Déjà 日本", { "goto": "hal" }] }]
      | 	                         	                                   ^
  fix: write "hall"
]]

describe("talewick check", function()
  for form, text in pairs {
    ["UTF-8"] = GAME,
    ["UTF-8 with a mark"] = "\u{FEFF}" .. GAME,
    ["CRLF"] = GAME:gsub("\n", "\r\n"),
    ["UTF-16LE"] = utf16(GAME:gsub("\n", "\r\n"), "<I2"),
    ["UTF-16BE"] = utf16(GAME, ">I2"),
  } do
    it("shows the place, the source, a caret and a fix, in " .. form, function()
      assert.same({ status = 1, out = "g.json: 1 error, 0 warnings, 0 notes\n", err = REPORT }, run({ ["g.json"] = text }, "g.json"))
    end)
  end

  it("writes JSON for editors", function()
    local ran = run(list "{ set: lit }", "game.yaml", "--format", "json")
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.same({
      counts = { error = 0, warning = 1, info = 0 },
      diagnostics = {
        {
          file = "game.yaml",
          line = 3,
          column = 46,
          severity = "warning",
          code = "flag-never-read",
          end_line = 3,
          end_column = 49,
          reason = "flag-never-read",
          args = { id = "lit" },
          message = 'flag "lit" is set, but nothing reads it',
          fix = 'test it or remove it; if the host reads it, add "flag-never-read:lit" to lint.ignore',
          id = "lit",
          path = "hall/on[0].do[0].set",
          source = "      on: [{ verb: use, a: door, do: [{ set: lit }] }] }",
          source_column = 1,
        },
      },
    }, (json.decode(ran.out)))
  end)

  it("shows only a part of a very long line", function()
    local minified = GAME:gsub("\n", ""):gsub("Non%.", ("é"):rep(100)):gsub("}$", (" "):rep(200) .. "}")
    local found = support.check({ ["g.json"] = minified }, "g.json")[1]
    assert.equal(160, utf8.len(found.source))
    assert.equal('"hal"', found.source:sub(utf8.offset(found.source, found.column - found.source_column + 1)):sub(1, 5))
  end)

  it("lets no content or file name drive the terminal, or forge a finding", function()
    local name = "g\27[2J.json"
    local files = { [name] = GAME:gsub('"hal"', '"\\u001b]0;x\\u0007\u{9B}2J\u{202E}\\nforged:1:1: error"') }
    for _, format in ipairs { "text", "json" } do
      local ran = run(files, name, "--format", format)
      assert.contains("unknown room", ran.out .. ran.err)
      for _, control in ipairs { "\27", "\7", "\u{9B}", "\nforged", format == "text" and "\u{202E}" or nil } do
        assert.is_nil((ran.out .. ran.err):find(control, 1, true))
      end
    end
  end)

  it("fails for a path that is not there, and calls a wrong option misuse", function()
    local missing = run({}, "nowhere")
    assert.equal(1, missing.status)
    assert.contains("nowhere: error: cannot read", missing.err)
    assert.equal(2, run({}).status)
    local misspelt = run(game "", ".", "--ignore", "rule-emtpy")
    assert.equal(2, misspelt.status)
    assert.contains('did you mean "rule-empty"?', misspelt.err)
  end)
end)

describe("lint.ignore", function()
  local function left_by(entries) return #codes_of(list("{ set: a }, { set: b }", "lint: { ignore: [" .. entries .. "] }")) end

  it("leaves out a code, one id, or all below a path", function()
    assert.equal(2, left_by "rule-empty")
    assert.equal(0, left_by "flag-never-read")
    assert.equal(1, left_by "flag-never-read:a")
    assert.equal(1, left_by '"flag-never-read:hall/on[0].do[1]"')
    assert.equal(0, left_by "flag-never-read:hall/on")
    assert.equal(2, left_by "flag-never-read:hall/o")
  end)

  it("has an option of the same form", function()
    assert.same({ "flag-never-read" }, codes_of(list "{ set: a }, { set: b }", ".", "--ignore", "flag-never-read:b"))
  end)

  it("takes the codes of prove", function()
    assert.same({}, codes_of(game [[
lint: { ignore: [rule-never-run, room-never-reached:hall, rule-no-effect, fallback-unplayed, listener-never-run,
  talk-never-opened, option-never-taken, node-never-reached, checkpoint_mismatch] }]]))
  end)

  it("in a plugin's manifest, reaches only that plugin's files", function()
    local files = list("{ set: a }", "", {
      ["plugins/fish/plugin.json"] = '{ "name": "fish", "lint": { "ignore": ["flag-never-read"] } }',
      ["plugins/fish/content.yaml"] = 'events: [{ id: cast, on: "game:start", do: [{ set: b }] }]',
      ["plugins/fishing/init.lua"] = "",
      ["plugins/fishing/content.yaml"] = 'events: [{ id: reel, on: "game:start", do: [{ set: c }] }]',
    })
    assert.same({ "game.yaml:3 flag-never-read", "plugins/fishing/content.yaml:1 flag-never-read" }, support.summary(support.check(files)))
  end)

  it("cannot hide what keeps a game from loading", function()
    assert.same({ "UnknownName", "ignore-invalid" }, codes_of(list("{ goto: moon }", "lint: { ignore: [UnknownName] }")))
  end)
end)

describe("docs/check.md", function()
  it("lists each code with its severity, and no other", function()
    local listed, severities = {}, {}
    for codes, severity in scratch.read("docs/check.md"):gmatch "\n| (`%l[^|]*) | (%l+) |" do
      for code in codes:gmatch "`(.-)`" do
        listed[code] = severity
      end
    end
    for code, form in pairs(dofile "lua/talewick/check/codes.lua") do
      severities[code] = form[1]
    end
    assert.same(severities, listed)
  end)
end)
