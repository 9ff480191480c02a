-- Checks many words against one filter.
local assert = require "luassert"
local json = require "dkjson"
local memory = require "spec.support.memory"

local grammar = {}

-- Draws one template in `locale`. `lists` is the YAML under `lists:`, on one line.
function grammar.render(locale, template, lists, plugin)
  local form = "generators:\n  g:\n    locale: %s\n    templates: %s\nlists: %s\n"
  local engine <close>, err = memory.tables(form:format(locale, json.encode(template), lists or "{}"), plugin)
  if not engine then return nil, err end
  local drawn, failure = engine:draw("g", { seed = 1 })
  return drawn and drawn.results[1], failure
end

-- `cases` is "given > expected", with a semicolon or a new line between cases. A case with no ">" must not change.
function grammar.check(locale, filter, cases, plugin)
  local wrong = {}
  for case in cases:gmatch "[^;%s][^;\n]*" do
    local given, expected = case:match "^(.-) > (.*)$"
    given, expected = given or case, expected or case
    local got, err = grammar.render(locale, ('{{ "%s"|%s }}'):format(given, filter), nil, plugin)
    if got ~= expected then wrong[#wrong + 1] = ("%s, but got %s"):format(case, tostring(got or err)) end
  end
  assert.same({}, wrong)
end

return grammar
