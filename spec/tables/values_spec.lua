-- Typed fields, stacks, dice faces, and lists that are drawn by name.
local memory = require "spec.support.memory"

local PUT = [[put: { templates: "{{ push('s', 'in') }}" }]]

local function draw(generator, options)
  local engine <close>, fault = memory.tables("generators:\n  it: " .. generator .. "\n  " .. PUT)
  if not engine then return nil, fault end
  local drawn, err = engine:draw("it", options)
  return drawn and (options and options.count and drawn.results or drawn.results[1]), err
end

local function text(template, options) return draw(("{ templates: %q }"):format(template), options) end

describe("a field with a type", function()
  local function typed(template, kind)
    local result, err = draw(("{ fields: { first: x, value: { template: %q, type: %s } } }"):format(template, kind))
    return result and result.value, err
  end

  it("is a number", function()
    assert.equal("integer", math.type((typed("{{ 6 * 7 }}", "number"))))
    assert.equal("integer", math.type((typed("2.0", "number"))))
    assert.same({ 42, -2.5, 9007199254740993 }, { typed("42", "number"), typed(" {{ -5 / 2 }} ", "number"), (typed("9007199254740993", "number")) })
    assert.same({ first = "x" }, draw "{ fields: { first: x, value: { template: '', type: number } } }")
  end)

  it("is a boolean", function()
    for template, expected in pairs { ["{{ 2 > 1 }}"] = true, ["{{ 1 > 2 }}"] = false, Yes = true, ["FALSE"] = false, ["0"] = false } do
      assert.equal(expected, (typed(template, "boolean")), template)
    end
  end)

  it("refuses text of another kind, at its template", function()
    for template, kind in pairs { ["12 gp"] = "number", ["1e999"] = "number", maybe = "boolean" } do
      local _, err = typed(template, kind)
      assert.same({ "field-type-wrong", 2, template }, { err.reason, err.line, err.args.found })
    end
    assert.matches("number", select(2, typed("1", "numbr")).message)
    assert.matches('"type"', select(2, draw "{ fields: { a: { template: '1' } } }").message)
  end)

  it("leaves the other fields as text, and is read by later ones", function()
    assert.same({ a = 4, b = "4", c = "1" }, draw "{ fields: { a: { template: '4', type: number }, b: '{{ a }}', c: '{{ a is same as(4) }}' } }")
  end)

  it("is written in every format", function()
    local engine <close> = assert(memory.tables [[
generator: it
fields: { n: { template: "-1.5", type: number }, b: { template: "", type: boolean }, z: { template: "", type: number } }]])
    for format, expected in pairs { text = "n: -1.5\nb: false\nz:\n", csv = "n,b,z\n-1.5,false,\n", jsonl = '{"n":-1.5,"b":false,"z":null}\n' } do
      local parts = {}
      assert(engine:write("it", { format = format }, { write = function(_, bytes) return table.insert(parts, bytes) or true end }))
      assert.equal(expected, table.concat(parts))
    end
  end)
end)

describe("a stack", function()
  it("is shared with the generators of its result, and with no other result", function()
    assert.same({ "out,in", "out,in" }, text("{{ push('s', 'out') }}{{ generate('put') }}{{ stack('s')|join(',') }}", { count = 2 }))
  end)

  it("leaves a list that was read from it as it was", function()
    local template = "{{ push('s', 1) }}{{ push('s', 2) }}{% set old = stack('s') %}{{ pop('s') }}{{ push('s', 3) }}"
    assert.equal("12 13", text(template .. "{{ old|join }} {{ stack('s')|join }}"))
    assert.equal("0", text "{{ pop('s') }}{{ stack('s')|length }}")
  end)

  it("keeps nothing of a repeat that a count throws away", function()
    assert.equal("1 1", text "{{ generate('put', 3)|length }} {{ stack('s')|length }}")
  end)

  it("lets a plugin keep a function of the same name", function()
    local engine <close> = assert(memory.engine { ["t.yaml"] = "generator: it\ntemplates: \"{{ random() }}{{ dice() }}\"" })
    assert(engine:func("random", function() return "mine" end))
    assert(engine:func("dice", function() return "!" end))
    assert(engine:load "t.yaml")
    assert.equal("mine!", engine:draw("it").results[1])
  end)
end)

describe("random", function()
  it("gives each item, and refuses what is no list", function()
    local seen = {}
    for _, result in ipairs(text("{{ random(['a', 'b', 'c']) }}", { seed = 1, count = 60 })) do
      seen[result] = true
    end
    assert.same({ a = true, b = true, c = true }, seen)
    assert.equal("type-wrong", select(2, text "{{ random([]) }}").reason)
    assert.equal("type-wrong", select(2, text "{{ random('colours') }}").reason)
  end)
end)

describe("dice", function()
  local function rolls(formula)
    local shown, all = "{%% set r = dice('%s') %%}{{ r.total }};{{ r.faces|join(' ') }};{{ r.kept|join(' ') }}", {}
    local totals = text(("{{ roll('%s') }}"):format(formula), { seed = formula, count = 100 })
    for index, result in ipairs(text(shown:format(formula), { seed = formula, count = 100 })) do
      local total, faces, kept = result:match "^(.-);(.-);(.*)$"
      assert.equal(totals[index], total)
      all[index] = { total = tonumber(total), faces = {}, kept = {} }
      for key, list in pairs { faces = faces, kept = kept } do
        for face in list:gmatch "%S+" do
          table.insert(all[index][key], tonumber(face))
        end
      end
    end
    return ipairs(all)
  end

  local function sum(list) return #list == 0 and 0 or list[1] + sum { table.unpack(list, 2) } end

  it("gives the faces that make the total that roll gives", function()
    for _, roll in rolls "2d6+d4+1" do
      assert.same({ 3, roll.faces, roll.total }, { #roll.faces, roll.kept, sum(roll.faces) + 1 })
    end
    for _, roll in rolls "4d6kh3" do
      table.sort(roll.faces)
      assert.same({ { table.unpack(roll.faces, 2) }, roll.total }, { roll.kept, sum(roll.kept) })
    end
    for _, roll in rolls "d20 dis" do
      assert.same({ 2, { math.min(table.unpack(roll.faces)) } }, { #roll.faces, roll.kept })
    end
    for _, roll in rolls "d4!" do
      assert.same({ roll.total // 4 + 1, roll.total }, { #roll.faces, sum(roll.faces) })
    end
    for _, roll in rolls "(1d3)d6" do
      assert.same({ roll.faces[1], roll.total }, { #roll.kept, sum(roll.kept) })
    end
  end)
end)

describe("a list that is drawn by its name", function()
  local engine = assert(memory.tables [[
lists:
  colour: [red, { text: blue, weight: 3, source: a book }, green]
  verse: ["one\n  two"]
  word: { markov: true, entries: [Dorin, Moral, Karal, Dalin, Borik] }
  both: [list]
generators:
  both: { templates: generator }
  pick.colour: { templates: "{{ pick('colour') }}" }
  pick.word: { templates: "{{ pick('word') }}" }
]])

  it("gives what a pick from it gives, with its credits", function()
    for _, name in ipairs { "colour", "word" } do
      local own, picked = engine:draw(name, { seed = 1, count = 30 }), engine:draw("pick." .. name, { seed = 1, count = 30 })
      assert.same({ name, picked.results, picked.attributions }, { own.generator, own.results, own.attributions })
    end
  end)

  it("keeps an entry as typed, and yields to a generator", function()
    assert.equal("one\n  two", engine:draw("verse").results[1])
    assert.equal("generator", engine:draw("both").results[1])
  end)
end)
