local memory = require "spec.support.memory"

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
  for template, words in pairs {
    ["{% set name = 1 %}{{ nmae }}"] = 'variable "nmae" is not defined; did you mean "name"?',
    ["{{ pick('l').cots }}"] = 'entry "amber" has no field "cots"; did you mean "cost"?',
    ["{{ pick('l')['weight'] }}"] = 'no field "weight"',
    ["{{ [1][-1] }}"] = 'no item "-1"',
    ["{{ 'abc'.0 }}"] = "text has no field",
    ["{{ {1e308: 1}|length }}"] = "1.0E+308 is too large for an integer",
    ["{{ {a: 1}[pick('l')] }}"] = "an entry cannot be a key",
    ["{{ pick('l') + 1 }}"] = "an entry is not a number",
    ["{{ 'oars' * 2 }}"] = '"oars" is not a number',
    ["{{ [1] }}"] = "a list cannot be used as text",
    ["{{ 1 / 0 }}"] = "division by zero",
    ["{{ 1 % 0.5 }}"] = "division by zero",
    ["{{ [null]|join }}"] = "join needs text",
    ["{{ null|upper_first }}"] = "upper_first needs text",
    ["{{ {}[x]|default(1) }}"] = 'variable "x"',
    ["{{ x|upper|default(1) }}"] = 'variable "x"',
    ["{{ between(3, 1) }}"] = "wrong way round",
    ["{{ roll('2x6') }}"] = "2x6",
    ["{{ generate('g', with: {loop: 1}) }}"] = 'cannot pass "loop"',
  } do
    it(template, function()
      assert.fails("GenerationFailed", words, render(template, "l: [{text: amber, cost: 3}]"))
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
    assert.fails(
      "GenerationFailed",
      't.yaml:7:11: error: variable "oops" is not defined (in g:field:note)',
      engine:draw "g"
    )
  end)
end)

describe("a fault at load", function()
  for template, words in pairs {
    ["{{ 1 + }}"] = 'expected a value, found "}}"',
    ["{{ 1 "] = 'this "{{" is not closed',
    ["{{ 'a }}"] = "this string is not closed",
    ["{# a"] = "this comment is not closed",
    ["{{ (1] }}"] = 'unexpected "]", before ")"',
    ["{{ pick(‘l’) }}"] = "straight quotes",
    ["{% if 1 %}"] = '"if" has no "endif"',
    ["{% endfor %}"] = '"endfor" does not belong here',
    ["{% include 'x' %}"] = 'unknown tag "include"',
    ["{{ 1|uper }}"] = 'unknown filter "uper"; did you mean "upper"?',
    ["{{ pik('l') }}"] = 'unknown function "pik"; did you mean "pick"?',
    ["{{ 1 is prime }}"] = 'unknown test "prime"',
    ["{{ 1..3 }}"] = 'the operator ".." is not supported',
    ["{{ 'a' matches '/a/' }}"] = 'the operator "matches" is not supported',
    ["{{ 1 b-and 2 }}"] = 'the operator "b-and" is not supported',
    ["{{ pick('lst') }}"] = 'unknown list "lst"; did you mean "list"?',
    ["{{ pick('g') }}"] = "it is a generator",
    ["{{ generate('list') }}"] = "it is a list",
    ["{{ pick('list', where: {se: x}) }}"] = 'has the tag "se"; did you mean "sea"?',
    ["{{ pick('list', wher: 1) }}"] = 'no argument "wher"; did you mean "where"?',
    ["{{ pick('list', list: 1) }}"] = 'given "list" twice',
    ["{{ between(1) }}"] = 'needs the argument "max"',
    ["{{ 1|upper(2) }}"] = "too many arguments",
    ["{{ '\\xff' }}"] = "do not make UTF-8",
    ["{{ pick('\\xff') }}"] = "do not make UTF-8",
    ["{{ " .. ("("):rep(5000) .. "1" .. (")"):rep(5000) .. " }}"] = "nests more than 200 deep",
    ["{{ 1" .. (" + 1"):rep(5000) .. " }}"] = "nests more than 200 deep",
    [("{% if 1 %}"):rep(5000)] = "nests more than 200 deep",
  } do
    it(template:sub(1, 40), function()
      assert.fails("InvalidCatalog", words, render(template, "list: [{text: a, tags: {sea: n}}]"))
    end)
  end
end)
