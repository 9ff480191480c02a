local yarn = require "spec.support.yarn"

describe("Yarn's function", function()
  yarn.values {
    { 'string(1 / 3) + string(true) + string("a")', "0.33333334Truea" }, { "format_invariant(1000000000)", "1E+09" },
    { "number(true)", "1" }, { "number(false)", "0" }, { "number(2.5)", "2.5" }, { 'number(" -2.50 ")', "-2.5" }, { 'number("+3")', "3" },
    { 'number("1e3")', "1000" }, { 'number(".5")', "0.5" }, { 'number("16777217")', "16777216" }, { "number(string(1 / 0))", "Infinity" },
    { "bool(0)", "False" }, { "bool(-0)", "False" }, { "bool(-0.1)", "True" }, { "bool(1 / 0)", "True" }, { "bool(0 / 0)", "True" },
    { "bool(true)", "True" }, { 'bool(" tRUE ")', "True" }, { 'bool("False")', "False" },
    { "min(2, -3)", "-3" }, { "min(-3, 2)", "-3" }, { "max(2, -3)", "2" }, { "max(-3, 2)", "2" },
    { "round(2.5)", "2" }, { "round(3.5)", "4" }, { "round(-2.5)", "-2" }, { "round(2.51)", "3" }, { "round(-0.2)", "0" },
    { "round_places(3.14159, 2)", "3.14" }, { "round_places(0.125, 2)", "0.12" }, { "round_places(0.375, 2)", "0.38" },
    { "round_places(2.5, 0)", "2" }, { "round_places(1.234, 1.5)", "1.23" }, { "round_places(0.1, 15)", "0.1" },
    { "floor(1.9)", "1" }, { "floor(-1.1)", "-2" }, { "ceil(1.1)", "2" }, { "ceil(-1.9)", "-1" }, { "ceil(-0.5)", "0" },
    { "int(1.9)", "1" }, { "int(-1.9)", "-1" },
    { "inc(1)", "2" }, { "inc(1.2)", "2" }, { "inc(-1.2)", "-1" }, { "dec(1)", "0" }, { "dec(1.2)", "1" }, { "dec(-1.2)", "-2" },
    { "decimal(4.25)", "0.25" }, { "decimal(-4.25)", "-0.25" }, { "decimal(4)", "0" },
    { 'format("{0:F2}", 1.5)', "1.50" }, { 'format("{0:F0}", 2.5)', "3" }, { 'format("{0:F2}", 0.125)', "0.13" },
    { 'format("{0:F20}", 0.5)', "0.50000000000000000000" }, { 'format("{0:F0}", 16777216 * 1073741824)', "18014398509481984" },
    { 'format("{0:N1}", -1234567)', "-1,234,567.0" }, { 'format("{0:D3}", 7)', "007" }, { 'format("{0:P0}", 0.25)', "25%" },
    { 'format("{0:E2}", 1250.5)', "1.25E+003" }, { 'format("{0:G3}", 3.14159)', "3.14" }, { 'format("{0:G2}", 1234)', "1.2E+03" },
    { 'format("{0:G}", 0.1)', "0.1" }, { 'format("{0:00.0#} kg", 1.5)', "01.5 kg" }, { 'format("{0:#,##0}", 1234)', "1,234" },
    { 'format("({0,3}|{0,-3})", "é")', "(  é|é  )" }, { 'format("{{{0}}}", true)', "{True}" },
  }

  for _, case in ipairs {
    { 'number("two")', "conversion-failed", { wanted = "number" } },
    { 'number("")', "conversion-failed", { wanted = "number" } },
    { 'number("1 2")', "conversion-failed", { wanted = "number" } },
    { 'number("+-1")', "conversion-failed", { wanted = "number" } },
    { 'bool("yes")', "conversion-failed", { wanted = "bool" } },
    { 'bool("1")', "conversion-failed", { wanted = "bool" } },
    { 'bool("NaN")', "conversion-failed", { wanted = "bool" } },
    { "round_places(1, -1)", "places-invalid", { most = 15 } },
    { "round_places(1, 16)", "places-invalid", { most = 15 } },
    { "dice(-1)", "range-invalid" },
    { "random_range(3, 1)", "range-invalid" },
    { 'format("{1}", 1)', "format-index-invalid" },
    { 'format("{0", 1)', "format-brace-unpaired" },
    { 'format("{0:Q}", 1)', "format-letter-unknown" },
  } do
    it(case[1] .. " fails as it runs", function()
      local err = yarn.events("error", "Hi.\n{" .. case[1] .. "}")[1]
      assert.fault(case[2], case[3] or {}, err)
      assert.equal(4, err.line)
    end)
  end

  yarn.transcripts {
    {
      "format alone follows the game's language",
      '{format("{0:F1} {0} {0:G2}", 1.5)} {string(1.5)} {format_invariant(1.5)} {number("1.5")}',
      { "1,5 1,5 1,5 1.5 1.5 1.5" },
      { lang = "fr" },
    },
  }

  local function set_of(list)
    local set = {}
    for _, item in ipairs(list) do
      set[item] = true
    end
    return set
  end

  local function draws(call, seed) return yarn.play(("{" .. call .. "}\n"):rep(200), { seed = seed }) end

  for _, case in ipairs {
    { "dice(3)", { "1", "2", "3" } },
    { "dice(2.5)", { "1", "2" } },
    { "random_range(-1, 1)", { "-1", "0", "1" } },
    { "random_range(1.5, 3.2)", { "1.5", "2.5", "3.5" } },
    { "random_range(4, 4)", { "4" } },
    { "floor(random() * 3)", { "0", "1", "2" } },
    { "floor(random_range_float(1, 2) * 2)", { "2", "3" } },
  } do
    it(case[1] .. " gives each of its values and no other", function()
      assert.same(set_of(case[2]), set_of(draws(case[1])))
    end)
  end

  it("random follows the seed", function()
    assert.same(draws("random()", 1), draws("random()", 1))
    assert.not_same(draws("random()", 1), draws("random()", 2))
  end)
end)

describe("a host's function in Yarn", function()
  local functions = {
    sum = { params = { "number[]" }, returns = "number", run = function(a, b, c) return (a or 0) + (b or 0) + (c or 0) end },
    kind = { params = { "any" }, returns = "string", run = function(value) return type(value) end },
    above = { params = { "number", "number" }, returns = "boolean", run = function(a, b) return a > b end },
    same = { run = function(value) return value end },
    third = { returns = "number", run = function() return 1 / 3 end },
  }
  local options = { functions = functions }

  yarn.transcripts {
    { "may be variadic", "{sum()} {sum(1)} {sum(1, 2, 3)}", { "0 1 6" }, options },
    { "gets each type as itself", '{kind(1)} {kind("1")} {kind(true)} {kind("NaN")}', { "number string boolean string" }, options },
    { "gets the odd numbers as numbers", "{kind(0 / 0)} {above(1 / 0, 1)} {above(0 * -1, -1)}", { "number True True" }, options },
    { "has its result rounded to 32 bits", "{third()} {third() == 1 / 3}", { "0.33333334 True" }, options },
    { "has its result inferred when it declares none", "{same(2) + 1}", { "3" }, options },
    { "fails only when it is called, if nobody supplies it", "a\n<<call ring(1)>>", { "a", "error: function-unknown" } },
  }

  it("is blamed for a result of another type than its use needs", function()
    assert.fault("handler-failed", { name = "same", cause_reason = "result-mismatch" }, yarn.events("error", '{same("a") + 1}', options)[1])
  end)

  it("cannot be added to another when neither declares its result", function()
    assert.equal("p/a.yarn:3:10: sum-ambiguous", select(2, yarn.refusal("{same(1) + same(2)}", options)))
  end)

  it("says how many arguments it needs at least", function()
    local join = { params = { "string", "string[]" }, returns = "string", run = function(first) return first end }
    assert.fault("arity-mismatch", { name = "glue", wanted = 1, found = 0 }, yarn.refusal("{glue()}", { functions = { glue = join } }))
  end)
end)
