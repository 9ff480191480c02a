local scratch = require "spec.support.scratch"

local STRAY = "error 'a stray module was loaded'"

local FILES = {
  ["s.yarn"] = "title: Start\n---\nHello. #line:a\n===\n",
  ["s.fr.csv"] = "id,text\nline:a,Salut.\n",
  ["loot.csv"] = "text\nrope\n",
  ["rules.json"] = '{"origin": ["#a#"], "a": ["b"]}',
  ["spec/a_spec.lua"] = 'it("runs", function() assert.is_string(require("talewick").VERSION) end)',
  ["lpeg.lua"] = STRAY,
  ["argparse.lua"] = STRAY,
  ["talewick.lua"] = STRAY,
  ["talewick/csv.lua"] = STRAY,
  ["talewick/cli/common.lua"] = STRAY,
}

local COMMANDS = {
  { "draw", "table.rumour", "--seed=1" },
  { "list" },
  { "odds", "2d6" },
  { "graph", "s.yarn" },
  { "import", "csv", "loot.csv" },
  { "import", "tracery", "rules.json" },
  { "import", "yarn", "s.yarn" },
  { "new", "story", "s", "--output=/dev/stdout" },
  { "play", "s.yarn", "--lang=fr" },
  { "check", "s.yarn" },
  { "prove", "s.yarn" },
  { "strings", "export", "s.yarn" },
  { "commands" },
  { "plugins" },
  { "test", "--output=TAP" },
  { "completions", "bash" },
}

describe("the command line, among stray modules,", function()
  for _, env in ipairs {
    "LUA_PATH='./?.lua' LUA_CPATH='build/release/lua/5.4/?.so' LUA_INIT='os.exit(9)'",
    "LUA_PATH_5_4='' LUA_CPATH_5_4='' LUA_INIT_5_4='os.exit(9)'",
  } do
    it("runs every command with " .. env, function()
      local folder = scratch.folder(FILES)
      for _, words in ipairs(COMMANDS) do
        local ran = scratch.talewick(words, { cwd = folder, env = env })
        assert.equal(0, ran.status, words[1] .. ": " .. ran.err)
        assert.not_equal("", ran.out)
      end
    end)
  end
end)

describe("a script under talewick run", function()
  local function run(files, env)
    files["main.lua"] = 'print(require "mine", type(require "lpeg"), type(require "argparse"))'
    return scratch.talewick({ "run", "main.lua" }, { cwd = scratch.folder(files), env = env })
  end

  it("finds the user's own modules, even under the name of a built-in one", function()
    local files = { ["lib/mine.lua"] = "return 'mine'", ["lib/lpeg.lua"] = "return 1", ["lib/argparse.lua"] = "return 2" }
    assert.same({ status = 0, out = "mine\tnumber\tnumber\n", err = "" }, run(files, "LUA_PATH_5_4='lib/?.lua'"))
  end)

  it("gets the built-in LPeg and argparse where it has none", function()
    local ran = run({ ["mine.lua"] = "return 'mine'" }, "LUA_PATH_5_4='./?.lua' LUA_CPATH_5_4=''")
    assert.same({ status = 0, out = "mine\ttable\ttable\n", err = "" }, ran)
  end)
end)
