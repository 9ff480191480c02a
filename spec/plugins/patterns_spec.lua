local causes = require "spec.plugins.causes"
local memory = require "spec.support.memory"

-- The same code runs in the host's Lua and in a plugin. It makes cases from a seed, and describes how each ends.
local TRIALS = [==[
local ITEMS = {
  "a", "a", "b", "c", ".", ".", " ", "1", "\0", "\200", "%a", "%A", "%c", "%d", "%D", "%g", "%l", "%p", "%s", "%S", "%u", "%w", "%W",
  "%x", "%z", "%.", "%%", "%y", "[ab]", "[^a]", "[a-c]", "[%d_]", "[]]", "[^]]", "[a-]", "[%a-z]", "[a-%%]", "[%]]", "[\0-a]",
  "(", ")", "()", "(a)", "(.)", "(.-)", "(%w+)", "(a*)", "((a)b?)", "%1", "%2", "%b()", "%baa", "%f[%w]", "%f[^a]", "%f[%z]", "$", "^",
}
local SUFFIXES = { "", "", "", "", "*", "+", "-", "?" }
local SCRAPS = { "[", "]", "^", "%", "-", "(", ")", "b", "f", "a", "0", "1", "$", "*", "?", "\0" }
local LETTERS = { "a", "a", "a", "b", "b", "c", "A", " ", "1", "(", ")", "]", "-", "%", "^", "$", ".", "\0", "\n", "\200" }
local PIECES = { "x", "x", "%0", "%1", "%1", "%2", "%%", "%", "%a", "\0" }
local REPLACERS = {
  { a = "A", b = false, c = 1.5, [1] = "one", [2] = 2, ["("] = {}, [""] = "_" },
  function(...) return select("#", ...) .. table.concat({ ... }, "/") end,
  function(first) return first == "a" and 7 or first == "c" end,
  function() end,
  12,
}

local state
local function below(bound)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % bound
end
local function one_of(list) return list[below(#list) + 1] end
local function several(most, list, suffixes)
  local text = ""
  for _ = 1, below(most + 1) do text = text .. one_of(list) .. (suffixes and one_of(suffixes) or "") end
  return text
end

local function show(...)
  local shown = table.pack(...)
  for index = 1, shown.n do
    local value = shown[index]
    shown[index] = type(value) == "string" and "'" .. table.concat({ value:byte(1, -1) }, ".") or tostring(value)
  end
  return table.concat(shown, " ")
end
local function outcome(succeeded, ...)
  if succeeded then return show(...) end
  local _, place_end = (...):find(": ", 1, true)
  return "error " .. (...):sub(place_end + 1)
end
local function all_matches(...)
  local found, step = {}, string.gmatch(...)
  repeat found[#found + 1] = show(step()) until found[#found] == ""
  return table.concat(found, ";")
end
local function all_ways(subject, pattern, init, replacement, most)
  return table.concat({
    show(subject, pattern, init, most),
    outcome(pcall(function() return "find", string.find(subject, pattern, init) end)),
    outcome(pcall(function() return "plain", string.find(subject, pattern, init, true) end)),
    outcome(pcall(function() return "match", string.match(subject, pattern, init) end)),
    outcome(pcall(all_matches, subject, pattern, init)),
    outcome(pcall(function() return "gsub", string.gsub(subject, pattern, replacement, most) end)),
  }, " | ")
end

local function random_case(seed)
  state = seed
  below(1)
  local pattern = below(5) == 0 and several(6, SCRAPS) or (below(6) == 0 and "^" or "") .. several(4, ITEMS, SUFFIXES)
  local init, most = below(2) == 0 and below(25) - 12 or nil, below(3) == 0 and below(5) - 1 or nil
  return all_ways(several(10, LETTERS), pattern, init, below(2) == 0 and several(3, PIECES) or one_of(REPLACERS), most)
end

local EDGES = {
  { 12345, 34 }, { "abc", "b", math.mininteger }, { "abc", "", math.maxinteger }, { "abc", "", 4 }, { "abc", "b", "2" },
  { "abc", "b", 1.5 }, { "abc" }, { true, "a" }, { "abc", "b", nil, true }, { "abc", "b", nil, "x", true },
  { ("ab"):rep(40) .. "c", ("ab"):rep(33) .. "c" }, { ("a"):rep(70) .. "b" .. ("a"):rep(70), "^(a+)b%1$" },
}
for count = 31, 33 do EDGES[#EDGES + 1] = { ("a"):rep(33), ("(a)"):rep(count) } end
for count = 196, 201 do
  for _, item in ipairs { "a?b", "a*b", "a+b", "a-b", "x*ab", "ab?b" } do
    EDGES[#EDGES + 1] = { ("ab"):rep(count), "^" .. item:rep(count) }
    EDGES[#EDGES + 1] = { ("ab"):rep(count), "^(" .. item:rep(count) .. ")" }
  end
end
local function edge_case(index)
  local case = EDGES[index]
  return case and all_ways(case[1], case[2], case[3], case[4] or "x", case[5]) or "done"
end
]==]

local YAML = "generators: {g: {templates: '{{ f() }}'}}"

local function engine_with(plugin, options) return assert(memory.tables(YAML, plugin, options)) end

-- Returns a function for each Lua, which gives the next case each time.
local function both(name)
  local counter = ("local count = 0 local function f() count = count + 1 return %s(count) end "):format(name)
  local engine = engine_with(TRIALS .. counter .. "tw.func('f', f)")
  local host = assert(load(TRIALS .. counter .. "return f", "=host"))()
  return host, function() return assert(engine:draw "g").results[1] end
end

describe("string patterns in a plugin", function()
  it("give what Lua's own do, for random patterns and subjects", function()
    local host, plugin = both "random_case"
    local errors = {}
    for _ = 1, tonumber(os.getenv "PATTERN_CASES") or 4000 do
      local expected = host()
      assert.equal(expected, plugin())
      for message in expected:gmatch "error ([^|]*[^| ])" do errors[message] = true end
    end
    for _, message in ipairs {
      "malformed pattern (ends with '%')",
      "malformed pattern (missing ']')",
      "malformed pattern (missing arguments to '%b')",
      "missing '[' after '%f' in pattern",
      "invalid capture index %1",
      "invalid capture index %2",
      "invalid pattern capture",
      "unfinished capture",
      "invalid use of '%' in replacement string",
      "invalid replacement value (a boolean)",
    } do
      assert.is_true(errors[message], message)
    end
  end)

  it("give what Lua's own do at the limits of depth, captures and arguments", function()
    local host, plugin = both "edge_case"
    local all = {}
    repeat
      all[#all + 1] = host()
      assert.equal(all[#all], plugin())
    until all[#all] == "done"
    assert.contains("pattern too complex", table.concat(all))
    assert.contains("too many captures", table.concat(all))
  end)

  it("name the plugin's line in an error", function()
    local engine = engine_with "tw.func('f', function()\nlocal found = ('a'):find '[a' return found end)"
    local err = causes.fail("malformed pattern (missing ']')", engine:draw "g")
    assert.same({ "mods/mod.lua", 2 }, { err.file, err.line })
  end)

  it("take under a tenth of the budget to trim, split and rewrite 50 KB", function()
    local plugin = [[tw.func("f", function()
      local text, words = ("The quick, brown fox ran."):rep(2000, " "), 0
      for _ in text:gmatch "%a+" do words = words + 1 end
      return words .. " " .. #text:match "^%s*(.-)%s*$" .. " " .. select(2, text:gsub("[%p]", "<%0>")) .. " " .. tostring(text:find "dog")
    end)]]
    local engine = engine_with(plugin, { limits = { plugin_instructions = 1000000 } })
    assert.equal("10000 51999 4000 nil", assert(engine:draw "g").results[1])
  end)
end)
