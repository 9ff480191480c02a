local scratch = require "spec.support.scratch"

-- Integer division, the order of pairs and math.random all differ between Lua 5.4 and LuaJIT.
local MOD = [[
require("talewick").filter("odd", function(text)
  local keys = {}
  for key in pairs { z = 1, a = 1, m = 1 } do keys[#keys + 1] = key end
  return table.concat { text, table.concat(keys), 7 // 2, " ", 6 / 2, " ", math.random(1000), " ", math.maxinteger }
end)
require("talewick").filter("spin", function() while true do end end)]]

local TABLES = [[
generators:
  g: { templates: "{{ (between(1, 99) / 7)|odd }}" }
  endless: { templates: "{{ 1|spin }}" }]]

-- A sanitized module does not load into a stock Lua, so these always use the release build.
local HOSTS = { ["lua5.4"] = "build/release/lua/5.4/?.so", luajit = "build/release/lua/5.1/?.so" }

local function run_in(host, ...)
  return scratch.execute(
    { host, ... },
    { env = ("LUA_PATH='' LUA_CPATH_5_4='%s' LUA_CPATH='%s'"):format(HOSTS[host], HOSTS[host]) }
  )
end

local function command_line_tour(folder)
  local parts = {}
  local function add(arguments, input)
    parts[#parts + 1] = scratch.talewick(arguments, { input = input }).out
  end
  for _, language in ipairs { "en", "fr" } do
    add {
      "draw",
      "table.oracle",
      "--lang",
      language,
      "--seed=7",
      "--count=30",
      "--format=json",
      "--state=odds=likely",
      "--state=chaos=6",
    }
  end
  add { "draw", "g", "--from", folder .. "/tables.yaml", "--plugins", folder .. "/mod.lua", "--seed=7", "--count=5" }
  add(
    { "play", "examples/well", "--seed=7", "--format=jsonl", "--script=-" },
    "open hook\nuse rope with hook\npull line\nstate"
  )
  add({ "play", "examples/harbour", "--seed=7", "--format=jsonl", "--script=-" }, "2\n1\n2\n1\nstate")
  add(
    { "play", "examples/lighthouse", "--seed=7", "--format=jsonl", "--script=-" },
    "talk radio\npull calendar\ngo door\nwait 20000\nstate"
  )
  return table.concat(parts)
end

for host in pairs(HOSTS) do
  describe(host, function()
    local folder = scratch.folder { ["mod.lua"] = MOD, ["tables.yaml"] = TABLES }

    it("gives the bytes that the command line gives, for a table, a story and two adventures", function()
      local expected = command_line_tour(folder)
      assert.contains("amz3 3.0 ", expected)
      assert.contains('"inventory":["warehouse_key"]', expected)
      assert.same({ status = 0, out = expected, err = "" }, run_in(host, "spec/support/tour.lua", folder))
    end)

    it("outlives a mod's endless loop and an error in its own handler", function()
      local script = [[
        local engine = assert(require("talewick").new { plugins = { %q } })
        assert(engine:filter("odd", function() error("mine", 0) end))
        assert(engine:load(%q))
        print(select(2, engine:draw "endless").plugin, select(2, engine:draw "g").message)]]
      local ran = run_in(host, "-e", script:format(folder .. "/mod.lua", folder .. "/tables.yaml"))
      assert.same({ status = 0, out = 'mod\tfilter "odd" of the host: mine (in g:template:0)\n', err = "" }, ran)
    end)

    it("runs the example host", function()
      local ran = run_in(host, "examples/hosts/tour.lua")
      assert.equal(0, ran.status)
      assert.contains("Something inside it is ticking.", ran.out)
    end)
  end)
end
