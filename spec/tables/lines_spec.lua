-- Generators that keep their line breaks and spacing.
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"

local TABLES = [[
lists:
  wide: ["a  b"]
generators:
  block:
    lines: true
    templates: |
      # {{ pick('wide') }}

      {% for n in [1, 2] %}
        - {{ n }}   {{ generate('plain') }}
      {% endfor %}
      end
  plain: { templates: "  x \n y " }
  edges: { lines: true, templates: " a " }
  blank: { lines: true, templates: "" }
  twice: { lines: true, templates: "a\n\n" }
  caller: { templates: "one   {{ generate('edges') }}{{ generate('edges') }}" }
  trimmed: { templates: "one {{ generate('blank') }}" }
  shouted: { templates: "{{ generate('twice')|upper ~ 'b' }}   c" }
  joined: { templates: "{{ [generate('twice'), 'b']|join }}" }
  applied: { filters: [upper], templates: "{{ generate('twice') }}b" }
  beside: { templates: "{{ generate('twice') }}{{ pick('wide') }}" }
  looped: { templates: "{% for text in [generate('edges'), ' a '] %}<{{ text|lower }}>{% endfor %}" }
  sheet: { fields: { name: Wolf, stats: { generate: block }, again: "{{ stats }}" } }
  own: { lines: true, vars: { gap: "  " }, fields: { text: "a{{ gap }}\nb" } }
  control: { lines: true, templates: "a\tb\r\nc\rd\e" }
]]

local BLOCK = "# a  b\n\n  - 1   x y\n  - 2   x y\nend"

describe("a generator with lines", function()
  local engine = assert(memory.tables(TABLES))
  for name, expected in pairs {
    block = BLOCK,
    edges = " a ",
    twice = "a\n",
    caller = "one  a  a ",
    trimmed = "one",
    shouted = "A\nb c",
    joined = "a\nb",
    applied = "A\nB",
    beside = "a\na b",
    looped = "< a >< a >",
    sheet = { name = "Wolf", stats = BLOCK, again = BLOCK },
    own = { text = "a  \nb" },
  } do
    it("gives the spacing of " .. name .. ", alone and in a long draw", function()
      assert.same(expected, engine:draw(name).results[1])
      assert.same(expected, engine:draw(name, { count = 40 }).results[40])
    end)
  end

  local function written(name, options)
    local parts = {}
    assert(engine:write(name, options, { write = function(_, bytes) return table.insert(parts, bytes) or true end }))
    return table.concat(parts)
  end

  it("is written as text with an empty line between results, and in slices that join up", function()
    assert.equal(BLOCK .. "\n\n" .. BLOCK .. "\n", written("block", { count = 2 }))
    assert.equal(written("block", { count = 2 }), written("block", {}) .. written("block", { start = 1 }))
    assert.equal(" a \n a \n", written("edges", { count = 2 }))
  end)

  it("is indented in an outline, and quoted in CSV", function()
    assert.equal("text:\n  a  \n  b\n", written("own", {}))
    assert.equal('text\n"a  \nb"\n', written("own", { format = "csv" }))
  end)

  it("still cannot drive the terminal", function() assert.equal("a\tb\r\nc\u{FFFD}d\u{FFFD}\n", written("control", {})) end)

  it("gives the same from a file with Windows line ends", function()
    local folder = scratch.folder { ["t.yaml"] = TABLES:gsub("\n", "\r\n") }
    local other <close> = assert(require("talewick").new())
    assert(other:load(folder))
    assert.equal(BLOCK, other:draw("block").results[1])
  end)
end)
