-- Traps in the libraries that the engine is built on. More are held where their guards are tested:
--   Lua's memory and time       spec/plugins/containment_spec.lua
--   Lua's isolation and replay  spec/plugins/isolation_spec.lua and sandbox_spec.lua
--   what cJSON and libyaml pass spec/document/reading_spec.lua
--   their size, depth and speed spec/trust/limits_spec.lua
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

local function read(name, bytes)
  local engine <close> = assert(memory.engine { [name] = bytes })
  return engine:read(name)
end

local function load_json(text)
  local engine <close> = assert(memory.engine { ["t.json"] = text })
  return engine:load "t.json"
end

---Also checks where the fault is, as "file:line:column".
local function assert_refused_at(place, reason, args, result, err)
  assert.refused(reason, args, result, err)
  assert.equal(place, ("%s:%d:%d"):format(err.file:match "[^/]*$", err.line, err.column))
end

local function weighing(weight) return ('{"lists": {"l": [\n{"text": "a",\n "weight": %s}]}}'):format(weight) end

-- What `get` says after `set` has run and the game has been saved and loaded.
local function after_a_save(set, get)
  local files = content.door { { custom = "go" } }
  local plugin = 'tw.command("go", function(game) local s = game.storage if s.is_set then game:say(%s) else s.is_set = true %s end end)'
  local game = content.start(files, plugin:format(get, set))
  content.act(game, "open", "door")
  local lines, fault = content.act(content.start(files, plugin:format(get, set), { save = game:save() }), "open", "door")
  return fault and fault.message or lines[1]
end

local function import(format, text) return scratch.talewick({ "import", format, "source" }, { cwd = scratch.folder { source = text } }) end

describe("Lua", function()
  it("unwinds over the bindings with nothing leaked or left half done", function()
    local engine <close> = assert(memory.tables "generators: {g: {state: {s: a}, templates: '{{ state.s }}'}}")
    for _ = 1, 100 do
      assert.has_error(function() engine:draw("g", { state = { s = ("x"):rep(1000), z = print } }) end)
      assert.has_error(function() engine:draw("g", { seed = "s", count = "many" }) end)
    end
    assert.same({ "b" }, engine:draw("g", { state = { s = "b" } }).results)
  end)

  it("prints 10/2 as 5.0 and floats to 14 digits, but neither reaches a text or a save", function()
    assert.equal("5", memory.render("{{ half() }}", nil, 'tw.func("half", function() return 10 / 2 end)'))
    assert.equal("true", after_a_save("s.n = 0.1 + 0.2", "tostring(s.n == 0.1 + 0.2 and s.n ~= 0.3)"))
  end)
end)

describe("cJSON", function()
  it("ignores the case of a key, but the engine does not", function()
    assert.same({ hp = 1, HP = 2 }, read("f.json", '{"HP": 2, "hp": 1}'))
    assert.refused("key-unknown", { key = "LISTS" }, load_json '{"lists": {}, "LISTS": {}}')
  end)

  it("truncates and saturates integers, but the engine refuses what is not whole or in range", function()
    assert(load_json(weighing "4294967297"))
    for _, weight in ipairs { "1.5", "2.0", "1e30", "99999999999999999999" } do
      assert.refused("type-wrong", { key = "weight", expected = "an integer" }, load_json(weighing(weight)))
    end
    assert.refused("number-too-small", { least = 1, found = -4294967295 }, load_json(weighing "-4294967295"))
  end)

  it("prints numbers with lost digits, but a save keeps them all", function()
    local set = "s.a, s.b, s.c = 5000000000000001, math.maxinteger, 0.30000000000000004"
    assert.equal("5000000000000001 9223372036854775807 0.30000000000000004", after_a_save(set, '("%d %d %.17g"):format(s.a, s.b, s.c)'))
  end)

  it(
    "skips a byte-order mark, which takes no column",
    function() assert_refused_at("f.json:1:4", "json-invalid", {}, read("f.json", "\u{FEFF}[1 2]")) end
  )

  it("keeps one error for the whole process, but each engine has its own", function()
    local files = { ["a.json"] = "[1,\n]", ["b.json"] = "\n\n[1 2]" }
    local inner = assert(memory.engine(files))
    local reader = memory.reader(files)
    local read_file, inner_error = reader.read, nil
    function reader.read(path)
      inner_error = select(2, inner:read "b.json")
      return read_file(path)
    end
    assert_refused_at("a.json:1:3", "comma-trailing", {}, require("talewick").new({ reader = reader }):read "a.json")
    assert_refused_at("b.json:3:4", "json-invalid", {}, nil, inner_error)
  end)

  it(
    "keeps no lines, but a fault of shape has its place",
    function() assert_refused_at("t.json:3:12", "type-wrong", { key = "weight", expected = "an integer" }, load_json(weighing '"heavy"')) end
  )

  it("cannot read 1.5 where the decimal point has two bytes, but the engine can", function()
    local folder = scratch.folder { ["f.json"] = "[1.5]", ["f.yaml"] = "[1.5]" }
    scratch.write(
      folder .. "/host.lua",
      [[
      assert(os.setlocale("ps_AF.ISO-8859-6", "numeric") and ("%.1f"):format(1.5) == "1\u{66B}5")
      local engine = assert(require("talewick").new())
      print(assert(engine:read "f.json")[1] == 3 / 2, assert(engine:read "f.yaml")[1] == 3 / 2)]]
    )
    -- Only the numbers of Pashto are compiled, since the whole locale takes seconds.
    scratch.write(folder .. "/numbers", 'LC_NUMERIC\ndecimal_point "<U066B>"\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n')
    scratch.write(
      folder .. "/letters",
      "<code_set_name> ISO-8859-6\n<escape_char> /\n<mb_cur_max> 2\n<mb_cur_min> 1\nCHARMAP\n<U066B> /xd9/xab\nEND CHARMAP\n"
    )
    scratch.execute({ "localedef", "-c", "-i", "./numbers", "-f", "./letters", "./ps_AF.ISO-8859-6" }, { cwd = folder })
    -- The C library keeps what it allocates for LOCPATH.
    local ran = scratch.talewick({ "run", "host.lua" }, { cwd = folder, env = "LSAN_OPTIONS=detect_leaks=0 LOCPATH=" .. folder })
    assert.equal("true\ttrue\n", ran.out, ran.err)
  end)
end)

describe("libyaml", function()
  it(
    "types nothing, and the engine types only what has no quotes",
    function()
      assert.same(
        { list = { "no", "010", "1:30", 1, "1", "true", "~" }, ["<<"] = { a = 1 } },
        read("f.yaml", "list: [no, 010, 1:30, 1, '1', \"true\", '~']\nnone: ~\n'<<': { a: 1 }")
      )
    end
  )

  it("counts from 0, and gives only an offset for a bad character, but errors have lines and columns from 1", function()
    assert_refused_at("f.yaml:1:1", "yaml-invalid", {}, read("f.yaml", "@"))
    assert_refused_at("f.yaml:3:6", "yaml-invalid", { problem = "control characters are not allowed" }, read("f.yaml", "a: é\nb: é\nété: \1"))
  end)
end)

describe("LPeg", function()
  it("has a stack of 400, but no list is bound by it", function()
    assert.equal("5000", memory.render("{{ [" .. ("1"):rep(5000, ", ") .. "]|length }}"))
    assert.equal(("ab"):rep(1000), memory.render('{{ "' .. ("a#{'b'}"):rep(50) .. '" }}' .. ("a{{ 'b' }}"):rep(950)))
    assert.same({ ("a1["):rep(1000) }, yarn.play(("a{1}\\["):rep(1000)))
    for format, text in pairs {
      tracery = '{"b": "b", "origin": ["' .. ("a#b#"):rep(1000) .. '"' .. (', "c"'):rep(1000) .. "]}",
      perchance = "output\n  {" .. ("a"):rep(1000, "|") .. "}" .. ("[b]"):rep(1000) .. "\nb\n  b",
      csv = 'text,weight\n"' .. ('a""'):rep(1000) .. '",1',
    } do
      local ran = import(format, text)
      assert.equal(0, ran.status, ran.err)
    end
  end)

  it("nests captures 200 deep, but a lower limit speaks first", function()
    assert.equal("1", memory.render("{{ " .. ("("):rep(50) .. "1" .. (")"):rep(50) .. " }}"))
    assert.refused("nesting-too-deep", { most = 200 }, memory.render("{{ " .. ("("):rep(500) .. "1" .. (")"):rep(500) .. " }}"))
    assert.refused("nesting-too-deep", { most = 100 }, yarn.open("{" .. ("("):rep(500) .. "1" .. (")"):rep(500) .. "}"))
    assert.contains("10 deep", import("perchance", "output\n  " .. ("{a|"):rep(500) .. ("}"):rep(500)).err)
  end)

  it("overflows Lua's stack with a million loose captures, but a text may have that many escapes", function()
    local ran = import("csv", 'text,weight\n"' .. ('""'):rep(1100000) .. '",1')
    assert.equal(0, ran.status, ran.err)
    assert.is_true(ran.out:find(('\\"'):rep(1100000), 1, true) ~= nil)
  end)

  it("remembers nothing, but a fault after a long shared prefix is found in one pass", function()
    assert.refused("bracket-unmatched", { expected = "]" }, memory.render("{{ " .. ("(["):rep(30) .. "1 1 }}"))
    assert.refused("syntax-expected", {}, yarn.open("{" .. ("f(("):rep(30) .. "1 1}"))
    assert.contains("this # is never closed", import("tracery", '{"origin": "#' .. ("[#"):rep(60) .. '"}').err)
  end)

  it("takes a prefix for a match, and fails with no place, but the parsers read to the end and point", function()
    assert_refused_at("t.yaml:3:24", "token-unexpected", {}, memory.render "{{ 'é' 2 }}")
    assert_refused_at("a.yarn:3:6", "syntax-expected", {}, yarn.open '{"é" 2}')
  end)

  it("runs captures on branches that fail, but parsing rolls nothing and calls nothing", function()
    local plugin = 'local calls = 0 tw.func("count", function() calls = calls + 1 return calls end)'
    assert.equal("1 2", memory.render("{{ false ? count() : (count()) }} {{ [count()]|join }}", nil, plugin))
    local game <close> = assert(yarn.open "Hi.\n{dice(6)} {(dice(6))}")
    assert.contains('"decisions":0,', game:save())
  end)

  it("keeps the first choice that matches, but a name may begin with a keyword", function()
    local names = "{% set notch = 1 %}{% set order = 2 %}{% set android = 3 %}{% set inn = 4 %}{% set trueness = 5 %}"
    assert.equal("15", memory.render(names .. "{{ notch + order + android + inn + trueness }}"))
    assert.same({ "<<setter a>>", "<<iffy>>", "<<jumper>>" }, yarn.play "<<setter a>>\n<<iffy>>\n<<jumper>>")
  end)

  it("matches bytes, but a message shows whole characters", function()
    assert.refused("token-unexpected", { found = '"🦉"' }, memory.render "{{ 1 🦉 }}")
  end)
end)
