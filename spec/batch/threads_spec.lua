local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

-- Long enough that a few thousand results keep several threads busy.
local PADDING = ("long "):rep(150) .. "end"

-- Returns the bytes, and the summary or the error.
local function written(engine, generator, options)
  local parts = {}
  options.seed = options.seed or "s"
  local drawn, err = engine:write(generator, options, { write = function(_, bytes) parts[#parts + 1] = bytes end })
  return table.concat(parts), drawn or err
end

local function assert_same_for_any_jobs(open, generator, options)
  options.jobs = 1
  local expected, summary = written(open(), generator, options)
  assert.is_true(#expected > 1500000)
  for _, jobs in ipairs { 2, 5 } do
    options.jobs = jobs
    local bytes, other = written(open(), generator, options)
    assert.is_true(expected == bytes, "the bytes differ with " .. jobs .. " jobs")
    assert.same(summary, other)
  end
  return expected, summary
end

local function tables(template, more, plugin)
  local yaml = ('generators:\n  g:\n    templates: "%s %s"\n%s'):format(template, PADDING, more or "")
  return function() return assert(memory.tables(yaml, plugin)) end
end

describe("a batch has the same bytes for any number of jobs", function()
  local function shipped()
    local engine = assert(tw.new())
    assert(engine:load(tw.tables.file "shop"))
    return engine
  end

  for _, format in ipairs { "text", "json", "jsonl", "csv" } do
    it("as " .. format, function() assert_same_for_any_jobs(shipped, "table.shop.priced", { count = 6000, start = 7, format = format }) end)
  end

  it("with a Lua filter that uses chance", function()
    local plugin = 'tw.filter("shuffle", function(text) return text:rep(math.random(3), "-") end)'
    assert.matches("b%-b%-b", (assert_same_for_any_jobs(tables("{{ 'b'|shuffle }}", nil, plugin), "g", { count = 3000 })))
  end)

  it("with a plugin's grammar", function()
    local plugin = 'tw.grammar("xx", { plural = function(word) return word .. "zz" end })'
    local open = tables("{{ pick('w')|plural }}", "    locale: xx\nlists: { w: [a, b] }", plugin)
    assert.matches("bzz", (assert_same_for_any_jobs(open, "g", { count = 3000 })))
  end)

  for name, plugin in pairs {
    ["from the first result"] = 'local n = 0 tw.filter("f", function() n = n + 1 return tostring(n) end)',
    ["only now and then"] = [[seen = { n = 0 }
      tw.filter("f", function() if math.random(900) == 1 then seen.n = seen.n + 1 end return tostring(seen.n) end)]],
    ["in an iterator"] = [[local words = ("a b c "):rep(9):gmatch "%a"
      tw.filter("f", function() return math.random(900) == 1 and words() or "" end)]],
  } do
    it("with a filter that keeps state " .. name, function() assert_same_for_any_jobs(tables("{{ 'b'|f }}", nil, plugin), "g", { count = 4000 }) end)
  end

  it("with a filter of the host's, which stays on its thread", function()
    local function open()
      local engine, count = assert(memory.engine { ["t.yaml"] = ('generators: { g: { templates: "{{ 1|count }} %s" } }'):format(PADDING) }), 0
      assert(engine:filter("count", function()
        count = count + 1
        return tostring(count)
      end))
      assert(engine:load "t.yaml")
      return engine
    end
    assert.matches("\n3000 long", (assert_same_for_any_jobs(open, "g", { count = 3000 })))
  end)

  it("with a state that is set once, with a memory, and without repeats", function()
    local once = "    state: { n: { start: '{{ between(1, 1000000) }}' } }"
    assert_same_for_any_jobs(tables("{{ state.n }} {{ between(1, 9) }}", once), "g", { count = 3000 })
    assert_same_for_any_jobs(tables("{{ state.n }}", "    state: { n: { start: '0', next: '{{ state.n + 1 }}' } }"), "g", { count = 3000 })
    assert_same_for_any_jobs(tables "{{ between(1, 4000) }}", "g", { count = 3000, unique = true })
  end)

  it("with credits, in the order of their first use", function()
    local entries = { "{ text: usual, weight: 4000 }" }
    for index = 1, 9 do
      entries[#entries + 1] = ("{ text: rare, source: book %d }"):format(index)
    end
    local open = tables("{{ pick('w') }}", "lists: { w: [" .. table.concat(entries, ", ") .. "] }")
    assert.is_true(#select(2, assert_same_for_any_jobs(open, "g", { count = 6000 })).attributions > 3)
  end)

  it("up to a result that fails, which gives the same error", function()
    local bytes, err = assert_same_for_any_jobs(tables "{{ 1 // between(0, 5000) }}", "g", { count = 100000, seed = "late" })
    assert.same({ "GenerationFailed", 3, "\n" }, { err.code, err.line, bytes:sub(-1) })
  end)
end)

describe("a batch on several threads", function()
  local function engine() return tables "{{ between(1, 9) }}"() end

  it("stops when the file refuses, and the engine can draw again", function()
    local open, writes = engine(), 0
    local file = {
      write = function()
        writes = writes + 1
        return writes < 4 or nil, "no room"
      end,
    }
    local _, err = open:write("g", { count = 1000000, jobs = 3 }, file)
    assert.same({ "WriteFailed", 4 }, { err.code, writes })
    assert.contains("no room", err.message)
    assert.equal(1, #open:draw("g").results)
  end)

  it("tells of its progress, which can call it off", function()
    local counts = {}
    written(engine(), "g", { count = 5000, jobs = 2, progress = function(made) counts[#counts + 1] = made end })
    assert.is_true(#counts > 4 and counts[1] < counts[2] and counts[#counts] == 5000)
    local bytes, err = written(engine(), "g", { count = 1000000, jobs = 2, progress = function(made) return made < 1000 end })
    assert.same({ "Refused", true }, { err.code, #bytes < 2000000 })
  end)

  it("can have any allocation fail: it goes on alone or stops, with the same bytes and no leak", function()
    local ran = scratch.execute { scratch.c_host "spec/batch/failing_threads.c" }
    assert.matches("^[1-9]%d* whole, [1-9]%d* refused\n$", ran.out .. ran.err)
  end)

  it("refuses a number of jobs that makes no sense", function()
    assert.fault("number-too-small", { key = "jobs", least = 1 }, select(2, written(engine(), "g", { jobs = 0 })))
    assert.fault("jobs-too-many", { most = 1024 }, select(2, written(engine(), "g", { jobs = 1 << 40 })))
  end)
end)
