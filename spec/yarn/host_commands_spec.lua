-- A game's own commands and functions, beside those that Talewick ships.
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local yarn = require "spec.support.yarn"

local function declaring(body, definitions) return { ["a.yarn"] = yarn.file(body), ["g.ysls.json"] = definitions } end

describe("a command with the name of a shipped plugin's", function()
  yarn.transcripts {
    {
      "goes to the host if its words do not fit",
      '<<open_shop "Baker">>\n<<give_item Mae sword 2 fast>>',
      { '<<open_shop "Baker">>', "<<give_item Mae sword 2 fast>>" },
    },
    { "goes to the host if its computed words do not fit", '<<give_item sword {"to"} Mae>>', { "<<give_item sword to Mae>>" } },
    { "goes to the plugin if they do", '<<give_item sword>>\n{has("sword")}', { "True" } },
    {
      "goes to the host if the game declares it",
      declaring('<<give_item sword>>\n{has("sword")}', { commands = { { YarnName = "give_item" } } }),
      { "<<give_item sword>>", "False" },
    },
    { "goes to the host if that says it handles it", "<<give_item sword>>", { "<<give_item sword>>" }, { commands = { "give_item" } } },
  }

  it("goes to the host's own handler, whatever its words", function()
    local engine <close> = assert(memory.engine { ["p/a.yarn"] = yarn.file '<<open_shop "Baker" 2>>' })
    local given
    assert(engine:command("open_shop", function(_, args) given = args end))
    yarn.run(assert(engine:play "p"))
    assert.same({ "Baker", 2 }, given)
  end)
end)

describe("a function with the name of one of Talewick's", function()
  it("is the game's own if it takes other arguments, or is declared", function()
    assert.same({ "3:2: function-unknown" }, yarn.warnings '{has("Mae", "sword")}')
    assert.same({ "3:2: function-unknown" }, yarn.warnings(declaring('{count("a")}', { functions = { { yarnName = "count" } } })))
  end)
end)

describe("a function that only the host has", function()
  local STORY = "You have {gold()}.\n<<if gold() > 20 and is_day()>>\n    Rich.\n<<endif>>"
  local DEFINITIONS =
    { functions = { { yarnName = "gold", parameters = {}, returnType = "number" }, { yarnName = "is_day", ["return"] = { type = "bool" } } } }

  for _, tool in ipairs { { "check" }, { "graph" }, { "strings", "export" }, { "prove" } } do
    it("does not stop " .. tool[1], function()
      local ran = scratch.talewick({ tool[1], tool[2] or ".", tool[2] and "." }, { cwd = scratch.folder { ["a.yarn"] = yarn.file(STORY) } })
      -- A proof can only sample the function's results.
      assert.equal(tool[1] == "prove" and 3 or 0, ran.status, ran.out .. ran.err)
    end)
  end

  it("is a warning for check until it is declared", function()
    assert.contains("0 errors, 3 warnings", scratch.talewick({ "check", scratch.folder { ["a.yarn"] = yarn.file(STORY) } }).out)
    assert.equal(
      0,
      #json.decode(scratch.talewick({ "check", "--format=json", scratch.folder(declaring(STORY, json.encode(DEFINITIONS))) }).out).diagnostics
    )
  end)

  it("gives a variable its type only if it is declared", function()
    local SETTING = "<<set $purse = gold()>>\n{$purse}"
    assert.fault("variable-type-unknown", { name = "purse" }, (yarn.refusal(SETTING)))
    local game <close> = assert(yarn.open(declaring(SETTING, DEFINITIONS)))
    assert.equal(0, game:variable "purse")
  end)

  it(
    "fails in play if the host has not defined it, declared or not",
    function() assert.same({ "error: function-unknown" }, yarn.play(declaring(STORY, DEFINITIONS))) end
  )

  it("is tried by a proof on both sides of a comparison, and the proof says that it sampled", function()
    local engine <close> = assert(memory.engine { ["p/a.yarn"] = yarn.file '<<if gold() == 37>>\n    {number("x")}\n<<endif>>' })
    local report = json.encode(assert(engine:prove "p"))
    assert.contains("the host's function gold was tried with only a few results", report)
    assert.contains('"line":4', report)
  end)

  it("takes the cases of several enums that have one raw type", function()
    local enums = '<<enum A>>\n<<case X = "x">>\n<<endenum>>\n<<enum B>>\n<<case Y = "y">>\n<<endenum>>\n'
    assert.same({ "xy" }, yarn.play(enums .. "{show(A.X)}{show(B.Y)}", { functions = { show = tostring } }))
    assert(yarn.open(enums .. "{show(A.X)}{show(B.Y)}"))
  end)

  it("has its declared types checked", function()
    local definitions =
      { functions = { { yarnName = "price", parameters = { { type = "string" }, { type = "number", defaultValue = "1" } }, returnType = "number" } } }
    assert(yarn.open(declaring('{price("a") + price("a", 2)}', definitions)))
    for _, wrong in ipairs { "{price(1)}", "{price()}", '{price("a", 1, 2)}', '{price("a") and true}' } do
      assert.contains("p/a.yarn:3:", select(2, yarn.refusal(declaring(wrong, definitions))))
    end
  end)

  it("is declared in the files that a .yarnproject lists", function()
    local files = { ["a.yarn"] = yarn.file "{price(1)}", ["g.yarnproject"] = { definitions = { "defs/*.json" } } }
    files["defs/shop.json"] = '{ // generated\n "Functions": [{ "YarnName": "price", "Parameters": [{ "Type": "string" }], }] }'
    assert.equal("TypeMismatch", yarn.refusal(files).code)
  end)

  it(
    "is refused with the place of a definition that has no name",
    function() assert.contains("p/g.ysls.json:2:", select(2, yarn.refusal(declaring("A.", '{ "functions": [\n{ "parameters": [] }] }')))) end
  )
end)
