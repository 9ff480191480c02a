local support = require "spec.check.support"

local finds, spares, list = support.finds, support.spares, support.list

local function to(node) return "{ kind: node, nodeRef: " .. node .. " }" end
local function say(continuation) return "{ kind: dialogue, text: { textRef: hi }, continuation: " .. continuation .. " }" end
local END, COUNT = "{ kind: end }", "{ kind: variable, variableRef: count }"
local ONE = "{ kind: literal, value: { type: integer, value: 1 } }"
local IS_LOW = '{ kind: operation, operator: "<", operands: [' .. COUNT .. ", " .. ONE .. "] }"

local function story_text(nodes, more)
  return ([[
start: { entryRef: main }
execution:
  variables: { count: { valueType: { kind: integer } } }
  entries: { main: { nodeRef: a }%s }
  commands:
    give:
      key: %s
      inputs: [{ id: Item, defaultValue: { type: reference, entityType: item, value: %s } }]
      outcomes: [%s]
  nodes:
    %s
content:
  texts: { hi: { messages: { en: { segments: [{ kind: text, text: Hi. }] } } } }
]]):format(more.entries or "", more.key or "give_item", more.item or "rope", more.outcomes or "{ id: Received }", table.concat(nodes, "\n    "))
end

local function story(nodes, more) return { ["stories/tale.yaml"] = story_text(nodes, more or {}) } end

describe("check, on a graph story", function()
  local SUB = { entries = ", sub: { nodeRef: b }" }
  finds("UnknownName", { "name-unknown", kind = "node", name = "z" }, story { "a: " .. say(to "‸«z¦a»") })
  finds("UnknownName", { "name-unknown", kind = "entry", name = "lost" },
    story({ "a: { kind: jump, target: { entryRef: ‸«lost¦sub» } }", "b: " .. END }, SUB))
  finds("UnknownName", { "name-unknown", kind = "text", name = "bye" },
    story { "a: { kind: dialogue, text: { textRef: ‸«bye¦hi» }, continuation: { kind: end } }" })
  finds(
    "TypeMismatch",
    { "type-mismatch", expected = "a boolean" },
    story { ("a: { kind: condition, then: %s, else: %s,\n      condition: ‸«%s¦%s» }"):format(END, END, ONE, IS_LOW) }
  )
  finds("node-unreachable", { id = "b" }, story { "a: " .. say("«" .. END .. "¦" .. to "b" .. "»"), "‸b: " .. say(END) })
  spares("node-unreachable", "for one that an entry begins at", story({ "a: " .. END, "b: " .. END }, SUB))
  finds(
    "entry-unused",
    { id = "sub" },
    story({ "a: «" .. END .. "¦{ kind: jump, target: { entryRef: sub } }»", "b: " .. END }, { entries = ", ‸sub: { nodeRef: b }" })
  )
  finds(
    "return-without-call",
    { id = "c" },
    story({ "a: { kind: «jump¦call», target: { entryRef: sub }, continuation: { kind: end } }", "b: " .. say(to "c"), "‸c: { kind: return }" }, SUB)
  )
  finds(
    "return-without-call",
    { id = "c" },
    story({
      "a: { kind: call, target: { entryRef: sub }, continuation: " .. to "c" .. " }",
      "b: { kind: «return¦end» }",
      "‸c: { kind: return }",
    }, SUB)
  )
  finds("loop-endless", {}, story {
    "‸a: { kind: set, assignments: [], continuation: " .. to "b" .. " }",
    "b: «{ kind: jump, target: { entryRef: main } }¦" .. say(to "a") .. "»",
  })
  finds(
    "loop-endless",
    {},
    story({
      "‸a: { kind: call, target: { entryRef: sub }, continuation: " .. to "a" .. " }",
      "b: «{ kind: return }¦" .. say(to "c") .. "»",
      "c: { kind: return }",
    }, SUB)
  )
  finds("loop-unchanging", { id = "a" }, story {
    ("‸a: { kind: condition, then: %s, else: %s,\n      condition: %s }"):format(to "b", END, IS_LOW),
    "b: «{ kind: jump, target: { entryRef: main } }¦{ kind: set, assignments: [{ variableRef: count, value: "
      .. ONE .. " }], continuation: " .. to "a" .. " }»",
  })

  local function giving(handled, more) return story({ "a: { kind: command, commandRef: give,\n      " .. handled .. " }" }, more) end
  local GOES_ON = ": { continuation: " .. END .. " }"
  local BOTH = "{ id: Received }, { id: Declined }"
  finds("outcome-unhandled", { id = "Declined", remedy = 'add "Declined" to these outcomes, with a continuation' },
    giving("‸outcomes: { Received" .. GOES_ON .. "«¦, Declined" .. GOES_ON .. "» }", { outcomes = BOTH }))
  finds("outcome-unhandled", { action = "give_item" }, giving("‸outcomes: { Received" .. GOES_ON .. " }", { key = "«give_item¦hand_over»" }))
  finds("outcome-unhandled", { action = "ring" }, giving("‸outcomes: {«¦ Received" .. GOES_ON .. " »}", { key = "ring" }))
  finds(
    "outcome-undeclared",
    { id = "Recieved", meant = "Received" },
    giving("outcomes: { a" .. GOES_ON .. " }", { outcomes = "{ id: a, name: ‸«Recieved¦Received» }" })
  )
  spares("outcome-undeclared", "for a handler that steps aside", giving("outcomes: { Received" .. GOES_ON .. " }", { key = "open_shop" }))

  local GIVES = story({ "a: { kind: command, commandRef: give, outcomes: {} }" }, { item = "«coin¦rope»" })
  finds("item-never-gained", { id = "rope" }, list("{ story: main }, { if: { has: ‸rope }, then: [A.] }", "items: { rope: {}, coin: {} }", GIVES))
  local READS = "{ kind: function, name: flag, arguments: [{ kind: literal, value: { type: string, value: «dark¦lit» } }] }"
  finds(
    "flag-never-read",
    { id = "lit" },
    list("{ set: ‸lit }", "", story { ("a: { kind: condition, then: %s, else: %s, condition: %s }"):format(END, END, READS) })
  )
end)

local function yarn_text(nodes)
  local parts = {}
  for index = 1, #nodes, 2 do
    parts[#parts + 1] = ("title: %s\n---\n%s\n===\n"):format(nodes[index], nodes[index + 1])
  end
  return table.concat(parts)
end

local function yarn(...) return { ["stories/tale.yarn"] = yarn_text { ... } } end

describe("check, on Yarn", function()
  finds("node-unknown", { meant = "Dock" }, yarn("Start", "Hi.\n‸<<jump «Dokc¦Dock»>>", "Dock", "Bye."))
  finds("node-unknown", { id = "Pier" }, yarn("Start", 'Hi. {visited(‸"«Pier¦Start»")}'))
  finds("TypeMismatch", { "type-mismatch", wanted = "a number" }, yarn("Start", '<<declare $a = 1>>\n<<set $a = ‸«"one"¦2»>>'))
  finds("node-unreachable", { id = "Dock" }, list("{ story: Start }", "", yarn("Start", "Hi.\n«<<stop>>¦»\n<<detour Dock>>", "‸Dock", "Bye.")))
  finds("entry-unused", { id = "Dock" }, yarn("Start", "-> Go.\n    «Gone.¦<<jump Dock>>»", "‸Dock", "Bye."))
  spares("entry-unused", "beside a computed jump", yarn("Start", '<<declare $to = "Dock">>\n<<jump {$to}>>', "Dock", "Bye."))
  spares("node-unreachable", "for a node that a plugin starts", list("A.", "", {
    ["stories/tale.yarn"] = yarn_text { "Dock", "Bye." },
    ["plugins/mod.lua"] = support.plugin 'tw.on("bell", function(game) game:story "Dock" end)',
  }))
  spares("return-without-call", "in Yarn, where it ends the story", yarn("Start", "Hi.\n<<return>>"))
  finds("loop-endless", {}, yarn("‸Start", "<<jump Dock>>", "Dock", "«¦Hi.»\n<<jump Start>>"))
  finds("loop-endless", {}, yarn("‸Start", "<<detour Dock>>\n<<jump Start>>", "Dock", "<<declare $a = 1>>\n<<«return¦stop»>>"))
  spares("loop-endless", "when a detour jumps away", yarn("Start", "<<detour A>>\n<<jump Start>>", "A", "<<jump B>>", "B", "<<return>>"))
  finds("loop-unchanging", { id = "Start" }, yarn("‸Start", "<<declare $a = 0>>\n<<if $a < 3>>\n«¦<<set $a += 1>>»\n<<jump Start>>\n<<endif>>"))
  spares("loop-unchanging", "on dice", yarn("Start", "<<if dice(6) < 3>>\n<<jump Start>>\n<<endif>>"))
  finds("outcome-undeclared", { id = "Recieved" }, yarn("Start", '<<give_item rope>>\nThanks. <<if outcome() == ‸"«Recieved¦Received»">>'))
  finds("function-unknown", { id = "luck" }, yarn("Start", "<<if ‸«luck¦random»() > 1>>\nHi.\n<<endif>>"))
  finds("variable-undeclared", { id = "coins" }, yarn("Start", "«¦<<declare $coins = 0>>»\n<<set ‸$coins = 1>>"))
  finds("markup-invalid", { cause = "[/i] closes nothing" }, yarn("Start", "‸[b]Hi.[/«i¦b»]"))
  finds("node-empty", { id = "Dock" }, yarn("Start", "Hi.", "‸Dock", "«¦Bye.»"))
  finds("statement-misread", {}, yarn("Start", "<<declare $a = 0>>\n‸«set $a = 1¦<<set $a = 1>>»"))

  local function in_game(body) return list("{ story: Start }, { if: { has: ‸rope }, then: [A.] }", "items: { rope: {} }", yarn("Start", body)) end
  finds("item-never-gained", { id = "rope" }, in_game "<<«take_item¦give_item» rope>>")
  finds("item-never-gained", { id = "rope" }, in_game '<<declare $a = "rope">>\n<<«take_item¦give_item» {$a}>>')
  finds("flag-never-set", { id = "lit" }, list("{ story: Start }«¦, { set: lit }»", "", yarn("Start", 'Hi. <<if ‸flag("lit")>>')))
end)

describe("check, on translations", function()
  local function translated(rows) return { ["a.yarn"] = yarn_text { "Start", "Hi. #line:hi\n" .. rows[1] }, ["locales/fr.csv"] = rows[2] } end
  finds("translation-missing", { id = "line:bye", language = "fr" },
    translated { "‸Bye. #line:bye", "id,text\nline:hi,Salut.\n«¦line:bye,Adieu.»\n" })
  finds("translation-outdated", { id = "line:hi" }, translated { "", "id,text,lock\n‸line:hi,Salut.,«00000000¦»\n" })
  finds("translation-unused", { id = "line:gone" }, translated { "", "id,text\nline:hi,Salut.\n«‸line:gone,Parti.¦»\n" })
  finds("translation-invalid", { id = "line:hi", language = "fr" }, translated { "", "id,text\n‸line:hi,«#NAME?¦Salut.»\n" })
  finds("translation-invalid", { number = 0 }, translated { "", "id,text\n‸line:hi,Salut«{0}¦».\n" })
  finds("translation-missing", { id = "title" }, support.game("id: a\ntitle: ‸The Well\nverbs: [{ id: look }]", {
    ["locales/fr.json"] = '{ «¦"title": "Le Puits", »"rules/fallbacks.look": "Non.", "room:hall/name": "Salle", "verb:look/label": "Voir" }',
  }))
  finds("translation-missing", { language = "fr" }, {
    ["stories/tale.yaml"] = story_text({
      "a: " .. say(to "b"),
      "b: { kind: dialogue, text: { textRef: bye }, continuation: { kind: end } }",
    }, {}):gsub(
      "texts: .*",
      [[texts:
    hi: { messages: { en: &words { segments: [{ kind: text, text: Hi. }] }, fr: *words } }
    ‸bye: { messages: { en: *words«¦, fr: *words» } }]]
    ),
  })
  spares("translation-missing", "for a language that only a plugin has", support.game("", {
    ["plugins/fish/content.yaml"] = "items: { rod: { name: rod } }",
    ["plugins/fish/init.lua"] = "",
    ["plugins/fish/locales/fr.json"] = '{ "item:rod/name": "canne" }',
  }))
end)
