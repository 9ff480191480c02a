-- Plural categories and decimal marks, held against the Unicode CLDR as Node has it.
local content = require "spec.support.content"
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

-- The engine follows this release. Debian 12's Node has release 42, which says otherwise of these locales.
local CLDR = 48
local CHANGED = { plural = "scn", ordinal = "scn", mark = "km rm" }

local NUMBERS = {}
for number = 0, 123 do
  NUMBERS[#NUMBERS + 1] = tostring(number)
end
for number in ([[
  200 211 300 800 801 899 900 1000 1001 1011 2000 20000 21000 40000 100000 200000 1000000 1000001 1100000 2000000
  1000000000 4294967297 1000000000000 900719925474022 -1 -2 -11 -1.5
  0.1 0.2 0.4 0.5 0.01 0.02 0.03 0.11 0.12 0.21 0.011 0.111 0.101 0.00001 1.1 1.2 1.5 1.11 2.1 2.11 2.5 3.4 5.6 6.9
  10.1 11.1 11.19 21.3 100.1 101.25 1000000.5]]):gmatch "%S+" do
  NUMBERS[#NUMBERS + 1] = number
end

describe("every language of the CLDR", function()
  local intl

  setup(function()
    local ran = scratch.execute { "node", "spec/story/cldr.js", table.unpack(NUMBERS) }
    intl = assert(json.decode(ran.out), ran.err)
  end)

  local function is_comparable(kind, locale)
    return intl.cldr >= CLDR or not (" " .. CHANGED[kind] .. " "):find(" " .. locale .. " ", 1, true)
  end

  -- One engine serves every locale, and `line()` hands it the markers, since compiling them each time would be slow.
  local files, line = { ["y/a.yarn"] = yarn.file "{line()}" }, ""
  local engine = assert(memory.engine(files))
  assert(engine:func("line", { params = {}, returns = "string", run = function() return line end }))

  local function first_line(path)
    local game <close> = assert(engine:play(path))
    return content.run(game)[1]
  end

  for _, kind in ipairs { "plural", "ordinal" } do
    it("has its " .. kind .. " categories", function()
      local marker = "[" .. kind .. ' value=%0 zero=z one=o two=t few=f many=m other="-"/]'
      line = table.concat(NUMBERS, " "):gsub("%S+", marker):gsub("%] %[", "][")
      local wrong, count = {}, 0
      for locale, rows in pairs(intl.plurals) do
        files["y/a.yarnproject"] = { baseLanguage = locale }
        local ours = first_line "y"
        for index, number in ipairs(is_comparable(kind, locale) and NUMBERS or {}) do
          if ours:sub(index, index) ~= rows[kind]:sub(index, index) then wrong[locale] = wrong[locale] or number end
        end
        count = count + 1
      end
      assert.same({}, wrong)
      assert.is_true(count > 200)
    end)
  end

  it("has its decimal mark, in each region", function()
    local story = content.story({ first = content.say "{x}" }, { x = 1.5 })
    local messages, wrong, count = story.content.texts.first.messages, {}, 0
    local message = messages.en
    for locale, mark in pairs(intl.marks) do
      story.language, story.content.texts.first.messages = locale, { [locale] = message }
      files["story.json"] = story
      local ours = first_line "story.json"
      if ours ~= "1" .. mark .. "5" and is_comparable("mark", locale) then wrong[locale] = ours end
      count = count + 1
    end
    assert.same({}, wrong)
    assert.is_true(count > 400)
  end)
end)

describe("a value in a line", function()
  local function shown(locale, value)
    local story = content.story({ first = content.say "{x} " }, { x = value })
    local text, forms = story.content.texts.first, {}
    for _, category in ipairs { "one", "few", "many", "other" } do
      forms[category] = { { kind = "text", text = category } }
    end
    if type(value) == "number" then table.insert(text.messages.en.segments, { kind = "plural", placeholderRef = "x", forms = forms }) end
    story.language, text.messages = locale, { [locale] = text.messages.en }
    return select(2, content.start(story))[1]
  end

  it("takes the plural of the digits that are shown", function()
    assert.equal("1 one", shown("en", 1.000000000000004))
    assert.equal("0,3 few", shown("hr", 0.300000000000001))
  end)

  it("finds its region in any spelling of the locale", function()
    assert.equal("0,5 other", shown("PT_pt", 0.5))
    assert.equal("0,5 other", shown("pt-Latn-PT", 0.5))
    assert.equal("0,5 one", shown("pt-x-pt", 0.5))
    assert.equal("0.5 other", shown("es_mx", 0.5))
  end)

  it("says yes and no in its language", function()
    assert.same({ "да ", "nee ", "sí " }, { shown("ru", true), shown("nl-BE", false), shown("es-MX", true) })
  end)
end)
