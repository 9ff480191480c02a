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

local function command_line_tour(folder)
  local parts = {}
  local function add(arguments, input) parts[#parts + 1] = scratch.talewick(arguments, { input = input }).out end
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
  add({ "play", "examples/well", "--seed=7", "--format=jsonl", "--script=-" }, "open hook\nuse rope with hook\npull line\nstate")
  add({ "play", "examples/harbour", "--seed=7", "--format=jsonl", "--script=-" }, "2\n1\n2\n1\nstate")
  add({ "play", "examples/lighthouse", "--seed=7", "--format=jsonl", "--script=-" }, "talk radio\npull calendar\ngo door\nwait 20000\nstate")
  return table.concat(parts)
end

local REPLAY = [[
local game = assert(require("talewick").new():play("examples/lighthouse", { seed = 7 }))
io.write(dofile("examples/hosts/replay.lua").run(game, io.open(%q):read "*a"))]]

for _, host in ipairs { "lua5.4", "luajit" } do
  describe(host, function()
    local run = scratch.host(host)
    local folder = scratch.folder { ["mod.lua"] = MOD, ["tables.yaml"] = TABLES }

    it("gives the bytes that the command line gives, for a table, a story and two adventures", function()
      local expected = command_line_tour(folder)
      assert.contains("amz3 3.0 ", expected)
      assert.contains('"inventory":["warehouse_key"]', expected)
      assert.same({ status = 0, out = expected, err = "" }, run("spec/support/tour.lua", folder))
    end)

    it("gives those bytes for the whole of the lighthouse, from one script", function()
      local script = "examples/lighthouse/walkthrough.txt"
      local expected = scratch.talewick { "play", "examples/lighthouse", "--seed=7", "--format=jsonl", "--script", script }
      assert.contains('{"kind":"end"', expected.out)
      assert.same(expected, run("-e", REPLAY:format(script)))
    end)

    it("outlives a mod's endless loop and an error in its own handler", function()
      local script = [[
        local engine = assert(require("talewick").new { plugins = { %q } })
        assert(engine:filter("odd", function() error("mine", 0) end))
        assert(engine:load(%q))
        print(select(2, engine:draw "endless").plugin, select(2, engine:draw "g").message)]]
      local ran = run("-e", script:format(folder .. "/mod.lua", folder .. "/tables.yaml"))
      assert.same({ status = 0, out = 'mod\tfilter "odd" of the host: mine (in g:template:0)\n', err = "" }, ran)
    end)

    it("runs the example host", function()
      local ran = run "examples/hosts/tour.lua"
      assert.equal(0, ran.status)
      assert.contains("Something inside it is ticking.", ran.out)
    end)
  end)
end
