-- Seeded random table files, rich in what a long draw remembers: loops, sums, tags, spacing and captures.
local json = require "dkjson"

local LISTS = {
  ware = {
    { text = "axe", price = 7, tags = { kind = "iron" } },
    { text = "axe", note = "again", price = 9, tags = { kind = "iron" } },
    { text = "a very long name, which does not fit in two blocks of a copy at all", price = 0, tags = { kind = "wood" } },
    { text = ' "odd"  one ', price = -4, weight = 3, tags = { kind = { "iron", "wood" } } },
    { text = "", price = "12", tags = { kind = "wood" } },
    { text = "pail", price = 2147483648, tags = { kind = "a longer kind" } },
    { text = "peg", price = 1.5, tags = { kind = "wood" }, source = "A book" },
  },
  kind = { "iron", "wood", { text = "a longer kind", weight = 2 } },
  size = { "0", "007", "12", "-3", "999999999", "1234567890", "2.5" },
  word = { markov = true, entries = { "alder", "aldous", "derwent", "wendle", "older", "dale" } },
}

local NUMBERS = { "w.price", "n", "p", "loop.index", "loop.revindex0", "loop.length", "3", "0", "(w|length)", "(0 - n)" }
local OPERATORS = { "+", "-", "*", "+", "*", "//", "%" }
local TEXTS = { "", " ", "  ", ", ", " x ", "\n" }
local TESTS = { "loop.last", "loop.first", "loop.index is even", "w.note is defined", "k == 'iron'", "q is defined", "n" }
local COLLECTIONS = {
  "pick('ware', 3, where: {kind: k})",
  "pick('ware', 9, where: {kind: [k, 'wood']})",
  "pick('ware', 2)",
  "pick('ware', n|length, where: {kind: k}, not: 'axe')",
}

local function one_of(list) return list[math.random(#list)] end

local function number(depth)
  if depth == 0 then return one_of(NUMBERS) end
  local operator = one_of(OPERATORS)
  local right = (operator == "//" or operator == "%") and one_of { "7", "-2", "loop.index" } or number(depth - 1)
  return ("(%s %s %s)"):format(number(math.random(0, depth - 1)), operator, right)
end

local function statements(depth)
  local forms = {
    function() return one_of { "{{ w }}", "{{ p }}", "{{ k }}", "{{ w|upper }}", "{{ q ?? '-' }}", "{{ w.note|default }}" } end,
    function() return "{{ " .. number(2) .. " }}" end,
    function() return "{% set p = " .. number(1) .. " %}" end,
    function() return ("{{ %s ? %s : ' no ' }}"):format(one_of(TESTS), one_of { "''", "w", "'yes'" }) end,
    function() return one_of { "{% set q = w %}", "{% set p = 4 %}", "{{ pick('kind') }}", "{{ generate('inner') }}" } end,
    function() return ("{%% if %s %%}%s{%% endif %%}"):format(one_of(TESTS), statements(depth - 1)) end,
    function() return "{% apply upper %}" .. statements(depth - 1) .. "{% endapply %}" end,
  }
  local parts = { one_of(TEXTS) }
  for _ = 1, math.random(3) do
    parts[#parts + 1] = forms[math.random(depth > 0 and #forms or #forms - 2)]() .. one_of(TEXTS)
  end
  return table.concat(parts)
end

local function loop()
  local before, first = one_of { "{% set p = 1 %}", "" }, "{% set p = w.price %}"
  local body = ((before == "" or math.random(2) == 1) and first or "") .. statements(1)
  return ("%s%s{%% for w in %s %%}%s{%% endfor %%}{{ p ?? '.' }}"):format(before, one_of(TEXTS), one_of(COLLECTIONS), body)
end

-- The text of a file whose generator is `g`.
return function(seed)
  math.randomseed(seed)
  local vars = { k = one_of { "{{ pick('kind') }}", "{{ pick('kind') }} " }, n = "{{ pick('size') }}" }
  local fields = {
    a = loop(),
    ["b c"] = "{% set kept %}" .. loop() .. "{% endset %}{{ kept|length }}{{ kept }}",
    d = "{% for w in pick('word', 2) %}{{ w|upper }}{% endfor %} {{ pick('ware', where: {kind: k}) }}",
  }
  local generators = { g = { vars = vars, fields = fields }, inner = { templates = " {{ pick('size') }} " } }
  local order = { "generators", "g", "vars", "k", "n", "a", "b c", "d", "price", "note" }
  return json.encode({ lists = LISTS, generators = generators }, { keyorder = order })
end
