local support = require "spec.check.support"
local yarn = require "spec.support.yarn"

local finds, spares = support.finds, support.spares

local function story(body, definitions)
  return { ["a.yarn"] = yarn.node("Start", body) .. yarn.node("Inn", "Warm."), ["g.ysls.json"] = definitions }
end

local FADE = '{ "commands": [{ "yarnName": "fade", "parameters": [{ "type": "string" }, { "type": "number", "defaultValue": "1" }] }] }'

describe("check, on Yarn's commands, finds", function()
  finds("command-unknown", { meant = "jump" }, story "‸<<«jmup¦jump» Inn>>")
  finds("command-unknown", { meant = "give_item" }, story "‸<<«give_itme¦give_item» rope>>")
  finds("command-unknown", { meant = "set" }, story "<<declare $a = 0>>\n‸<<«ste¦set» $a to 1>>")
  finds("command-unknown", { meant = "fade" }, story("‸<<«faed¦fade» in>>", FADE))
  finds("command-unknown", { id = "shake" }, story("‸<<«shake¦fade» in>>", FADE))
  finds("command-arity", { wanted = 1, found = 0 }, story("‸<<fade«¦ in»>>", FADE))
  finds("command-arity", { wanted = 2, found = 3 }, story("‸<<fade in 2« now¦»>>", FADE))
  finds("command-left-to-host", { id = "give_item" }, story "‸<<give_item rope «three¦3»>>")
  spares("command-unknown", "a game's own commands, when none is declared", story "<<give_xp 5>>\n<<jumps high>>\n<<sit>>\n<<shake>>")
  spares("command-arity", "words that are computed", story('<<fade {"in"}>>', FADE))
end)

describe("check, on Yarn's lines, finds", function()
  finds("statement-misread", {}, story "‸-« ¦»> Option")
  finds("statement-misread", {}, story "‸«[[Go in|Inn]]¦<<jump Inn>>»")
  finds("statement-misread", {}, story "One.\n«¦===\n»‸title: Next\n---\nTwo.")

  for _, slip in ipairs { "<<if $a = 1>>\n<<endif>>", "-> Go <<if ($a = 1)>>", "{$a = 1}" } do
    it("the = in " .. slip:match "[^\n]*", function()
      local found = support.check(story("<<declare $a = 0>>\n" .. slip))[1]
      assert.same({ "error", 4 }, { found.severity, found.line })
      assert.contains("==", found.message .. found.fix)
    end)
  end
end)
