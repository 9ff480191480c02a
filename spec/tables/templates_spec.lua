local memory = require "spec.support.memory"
local refused = require("spec.tables.faults").refused

local render = memory.render

local function cases(title, list, lists)
  describe(title, function()
    for _, case in ipairs(list) do
      it(case[1], function()
        assert.same({ case[2] }, { render(case[1], lists) })
      end)
    end
  end)
end

cases("text", {
  { "  a \n\t b  ", "a b" },
  { "a\u{A0}b\u{202F}! c\u{2003}d", "a\u{A0}b\u{202F}! c d" },
  { "a {{ '' }} b {{ ' c ' }} d", "a b c d" },
  { "{{\u{A0}true\u{202F}? 'a'\u{A0}: x\u{A0}}}", "a" },
  { "a{# gone #}b", "ab" },
  { "a {{- 'b' -}} c", "abc" },
  { "a \n {{~ 'b' ~}} c", "a bc" },
  { "{% if true %}\na{% endif %}\nb{{ 'c' }}\nd", "abc d" },
  { "{% verbatim %}{{ x }}{% endverbatim %}", "{{ x }}" },
  { "{ a } {{ {a: {b: 1}}.a.b }}", "{ a } 1" },
  { [[{{ 'it\'s' }} {{ "a#{1 + 1}b#{"c"}" }} {{ "\#{x}" }} {{ '#{x}' }} {{ '\x41\101' }}]], "it's a2bc #{x} #{x} AA" },
})

cases("values as text", {
  { "[{{ true }}][{{ false }}][{{ null }}][{{ NONE }}]", "[1][][][]" },
  { "{{ 6 / 2 }} {{ 7 / 2 }} {{ 1 / 3 }}", "3 3.5 0.33333333333333" },
  { "{{ 100000000000000.0 }} {{ 0.00001 }} {{ 0.0001 }} {{ 1_000 }}", "1.0E+14 1.0E-5 0.0001 1000" },
  { "{{ 9223372036854775807 + 1 }} {{ 4611686018427387904 * 2 }}", "9.2233720368548E+18 9.2233720368548E+18" },
  { "{{ 3037000499 * 3037000499 }} {{ -4611686018427387904 * 2 }}", "9223372030926249001 -9223372036854775808" },
})

cases("operators", {
  { "{{ 1 + 2 * 3 }} {{ (1 + 2) * 3 }} {{ 2 ** 3 ** 2 }} {{ 2 ** -1 }} {{ 10 - 2 - 3 }}", "7 9 512 0.5 5" },
  { "{{ -7 // 2 }} {{ 7 // 2 }} {{ -7 % 3 }} {{ 7.9 % 3.9 }}", "-4 3 -1 1" },
  { "{{ 1 + 2 ~ 3 }} {{ 2 * 3 ~ 4 }} {{ -3|abs }} {{ 'a' ~ 'b'|upper }}", "24 64 -3 aB" },
  { "{{ '3' + ' 4.5 ' }} {{ '3 oars' * 2 }} {{ null + true }} {{ '1e2' + 0 }}", "7.5 6 1 100" },
  {
    "{{ '10' > '9' }}|{{ '1' == '01' }}|{{ 'abc' < 'abd' }}|{{ 0 == 'a' }}|{{ null == '' }}|{{ null == '0' }}",
    "1|1|1||1|",
  },
  { "{{ true == 'x' }}|{{ [1, 2] == ['1', 2] }}|{{ {a: 1, b: 2} == {b: 2, a: 1} }}|{{ 2 <=> 3 }}", "1|1|1|-1" },
  { "{{ not 1 == 2 }}|{{ not (1 == 2) }}|{{ true xor true }}|{{ false and x }}|{{ true or x }}", "|1|||1" },
  { "{{ 2 in [1, '2'] }}|{{ 'ell' in 'hello' }}|{{ 3 not in {a: 3} }}|{{ 1 in 21 }}", "1|1||" },
  { "{{ 'ab' starts with 'a' }}|{{ 'ab' ends with 'a' }}|{{ 1 === '1' }}|{{ 1 !== 1.0 }}", "1|||1" },
  { "{{ '0' ? 'y' : 'n' }}{{ '0.0' ? 'y' : 'n' }}{{ [] ? 'y' }}{{ '' ?: 'e' }}{{ 'k' ?: x }}", "nyek" },
  { "{{ false ? 1 : false ? 2 : 3 }} {{ x ?? y.z ?? 'd' }} {{ 0 ?? 1 }} {{ null ?? 1 + 1 }}", "3 d 0 2" },
  { "{{ [1, ...[2, 3], 4,]|join }} {{ {a: 1, ...{a: 2, b: 3}}|join }}", "1234 23" },
})

cases("tests", {
  { "{{ x is defined }}|{{ x.y is not defined }}|{{ {a: null}.a is defined }}", "|1|1" },
  { "{{ '' is empty }}|{{ 0 is empty }}|{{ '0' is empty }}|{{ false is empty }}|{{ [] is empty }}", "1|||1|1" },
  { "{{ 1 + 2 is even }}|{{ -3 is odd }}|{{ 9 is divisible by(3) }}|{{ 9 is divisible by 2 }}", "2|1|1|" },
  { "{{ 1 is same as(1) }}|{{ 1 is same as('1') }}|{{ null is none }}|{{ 'a' is iterable }}", "1||1|" },
})

cases("access", {
  { "{{ [[1, 2], [3, 4]].1.0 }} {{ ['a', 'b']['1'] }} {{ {1: 'x'}['1'] }} {{ {'a b': 2}['a b'] }}", "3 b x 2" },
  { "{% set k = 'v' %}{{ {k: k}.k }} {{ {(k): 1}.v }} {{ {k}.k }} {{ {even: 2, not: 3}.not }}", "v 1 v 3" },
  { "{{ 'héllo'[1:3] }} {{ [1, 2, 3][1:]|join }} {{ 'abc'[:2] }}", "éll 23 ab" },
})

cases("tags", {
  { "{% set a, b = 1, 2 %}{% set a, b = b, a %}{{ a }}{{ b }}", "21" },
  { "{% set a %} x  y {% endset %}{{ a|length }}[{{ a }}]", "6[ x y ]" },
  { "{% if 0 %}a{% elseif 0 %}b{% elseif 1 %}c{% else %}d{% endif %}", "c" },
  { "{% for k, v in {a: 1, 7: 2} %}{{ k }}={{ v }}{{ k is same as(7) }} {% endfor %}", "a=1 7=21" },
  { "{% for v in 'text' %}a{% else %}none{% endfor %}", "none" },
  {
    "{% for v in [5, 6] %}{{ loop.index }}{{ loop.index0 }}{{ loop.revindex }}{{ loop.revindex0 }}"
      .. "{{ loop.first }}-{{ loop.last }}{{ loop.length }} {% endfor %}",
    "10211-2 2110-12",
  },
  {
    "{% for a in [1, 2] %}{% for b in [1] %}{{ loop.parent.loop.index }}{% endfor %}{{ loop.index }}{% endfor %}",
    "1122",
  },
  {
    "{% set n, v = 0, 'o' %}{% for v in [1, 2] %}{% set n, m = n + v, 1 %}{% endfor %}{{ n }}{{ v }}{{ m ?? '-' }}",
    "3o-",
  },
  { "{% apply upper|replace({B: 'x'}) %}a {{ 'b' }}{% endapply %}c", "A xc" },
})

cases("filters", {
  {
    "{{ 'élan straße'|upper }} {{ 'ÉTÉ ΟΔΟΣ'|lower }} {{ 'œUF dur'|capitalize }}",
    "ÉLAN STRASSE été οδος Œuf dur",
  },
  { "{{ 'à Paris'|upper_first }} {{ \"the o'ER-long 2nd act\"|title }}", "À Paris The O'er-Long 2Nd Act" },
  { "[{{ ' a '|trim }}] {{ 'xxaxx'|trim('x', 'left') }} {{ 'éaé'|trim('é', side: 'right') }}", "[a] axx éa" },
  { "{{ 'abab'|replace({a: 'b', ab: 'a', '': 'z'}) }} {{ 'ab'|replace({a: null}) }}", "aa b" },
  { "{{ 'héllo'|slice(-4, 2) }} {{ [1, 2, 3]|slice(0, -1)|join }} {{ 'ab'|slice(5) }}.", "él 12 ." },
  { "{{ 'éa'|first }}{{ [1, 2]|last }}{{ {a: 7}|first }}[{{ []|first }}]", "é27[]" },
  { "{{ 'été'|length }} {{ [1, 2]|length }} {{ 120|length }} {{ null|length }}", "3 2 3 0" },
  { "{{ [1, 2, 3]|join(', ', ' and ') }}; {{ [1]|join('-', and: '+') }}; {{ 5|join }}", "1, 2 and 3; 1; 5" },
  {
    "{{ x|default('a') }}{{ ''|default('b') }}{{ 0|default('c') }}{{ {}.k.j|default('d') }}{{ 1|default(y) }}",
    "ab0d1",
  },
  { "{{ 2.5|round }} {{ (-2.5)|round }} {{ 1.005|round(2) }} {{ 1234|round(-2) }}", "3 -3 1.01 1200" },
  { "{{ 1.99|round(1, 'floor') }} {{ 1.01|round(method = 'ceil') }} {{ '-4'|abs }}", "1.9 2 4" },
})

cases("entries", {
  {
    "{% set e = pick('l') %}{{ e }} {{ e.text }} {{ e.cost + 1 }} {{ e['cost'] }} {{ e.weight }}",
    "amber amber 4 3 2",
  },
  { "{{ pick('l').tags.sea|join('/') }} {{ pick('l').sizes.1 }} {{ pick('l')|length }}", "north/3 b 5" },
  {
    "{{ pick('l') == 'amber' }}|{{ pick('l') == pick('l') }}|{{ pick('l') in ['amber'] }}|{{ pick('l') in 'amber' }}",
    "1|1|1|",
  },
}, "l: [{text: amber, weight: 2, cost: 3, sizes: [a, b], tags: {sea: [north, 3]}}]")

describe("a fault while drawing", function()
  for template, fault in pairs {
    ["{% set name = 1 %}{{ nmae }}"] = { "variable-undefined", meant = "name", name = "nmae" },
    ["{{ pick('l').cots }}"] = { "field-unknown", entry = "amber", field = "cots", meant = "cost" },
    ["{{ pick('l')['weight'] }}"] = { "field-unknown", entry = "amber", field = "weight" },
    ["{{ [1][-1] }}"] = { "item-absent", item = "-1", length = 1 },
    ["{{ 'abc'.0 }}"] = { "field-of-text", field = "0" },
    ["{{ {1e308: 1}|length }}"] = { "number-too-large", found = "1.0E+308" },
    ["{{ {a: 1}[pick('l')] }}"] = { "not-key", found = "an entry" },
    ["{{ pick('l') + 1 }}"] = { "not-number", found = "an entry" },
    ["{{ 'oars' * 2 }}"] = { "not-number", text = "oars" },
    ["{{ [1] }}"] = { "not-text", found = "a list" },
    ["{{ 1 / 0 }}"] = { "division-by-zero" },
    ["{{ 1 % 0.5 }}"] = { "division-by-zero" },
    ["{{ [null]|join }}"] = { "not-text", found = "null", user = "join" },
    ["{{ null|upper_first }}"] = { "not-text", found = "null", user = "upper_first" },
    ["{{ {}[x]|default(1) }}"] = { "variable-undefined", name = "x" },
    ["{{ x|upper|default(1) }}"] = { "variable-undefined", name = "x" },
    ["{{ between(3, 1) }}"] = { "range-reversed", high = 1, low = 3 },
    ["{{ roll('2x6') }}"] = { "token-unexpected", expected = "an operator or the end", formula = "2x6", found = "x" },
    ["{{ generate('g', with: {loop: 1}) }}"] = { "name-invalid", name = "loop" },
  } do
    it(template, function()
      refused("GenerationFailed", fault, render(template, "l: [{text: amber, cost: 3}]"))
    end)
  end

  it("points inside a folded template, and names it", function()
    local engine = assert(memory.tables [[
generators:
  g:
    fields:
      note: >-
        été {{ 1 }}
        and {{ 2 +
          oops }}
]])
    refused(
      "GenerationFailed",
      { "variable-undefined", "t.yaml:7:11", name = "oops", template = "g:field:note" },
      engine:draw "g"
    )
  end)
end)

describe("a fault at load", function()
  for template, fault in pairs {
    ["{{ 1 + }}"] = { "token-unexpected", expected = "a value", found = '"}}"' },
    ["{{ 1 "] = { "not-closed", what = '"{{"' },
    ["{{ 'a }}"] = { "not-closed", what = "string" },
    ["{# a"] = { "not-closed", what = "comment" },
    ["{{ (1] }}"] = { "bracket-unmatched", expected = ")", found = "]" },
    ["{{ pick(‘l’) }}"] = { "quotes-typographic" },
    ["{% if 1 %}"] = { "not-closed", closing = "endif", opening = "if" },
    ["{% endfor %}"] = { "tag-misplaced", tag = "endfor" },
    ["{% include 'x' %}"] = { "template-tag-unknown", tag = "include" },
    ["{{ 1|uper }}"] = { "name-unknown", kind = "filter", meant = "upper", name = "uper" },
    ["{{ pik('l') }}"] = { "name-unknown", kind = "function", meant = "pick", name = "pik" },
    ["{{ 1 is prime }}"] = { "name-unknown", kind = "test", name = "prime" },
    ["{{ 1..3 }}"] = { "operator-unsupported", operator = ".." },
    ["{{ 'a' matches '/a/' }}"] = { "operator-unsupported", operator = "matches" },
    ["{{ 1 b-and 2 }}"] = { "operator-unsupported", operator = "b-and" },
    ["{{ pick('lst') }}"] = { "name-unknown", kind = "list", meant = "list", name = "lst" },
    ["{{ pick('g') }}"] = { "name-unknown", actual_kind = "generator", kind = "list", name = "g" },
    ["{{ generate('list') }}"] = { "name-unknown", actual_kind = "list", kind = "generator", name = "list" },
    ["{{ pick('list', where: {se: x}) }}"] = { "tag-unknown", list = "list", meant = "sea", tag = "se" },
    ["{{ pick('list', wher: 1) }}"] = { "argument-unknown", argument = "wher", meant = "where", name = "pick" },
    ["{{ pick('list', list: 1) }}"] = { "argument-duplicate", argument = "list", name = "pick" },
    ["{{ between(1) }}"] = { "argument-missing", argument = "max", name = "between" },
    ["{{ 1|upper(2) }}"] = { "arguments-too-many", name = "upper" },
    ["{{ '\\xff' }}"] = { "escape-invalid" },
    ["{{ pick('\\xff') }}"] = { "escape-invalid" },
    ["{{ " .. ("("):rep(5000) .. "1" .. (")"):rep(5000) .. " }}"] = { "nesting-too-deep", most = 200 },
    ["{{ 1" .. (" + 1"):rep(5000) .. " }}"] = { "nesting-too-deep", most = 200 },
    [("{% if 1 %}"):rep(5000)] = { "nesting-too-deep", most = 200 },
  } do
    it(template:sub(1, 40), function()
      refused("InvalidCatalog", fault, render(template, "list: [{text: a, tags: {sea: n}}]"))
    end)
  end
end)
