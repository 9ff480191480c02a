local json = require "dkjson"
local scratch = require "spec.support.scratch"

local project = scratch.folder

local function graph(path, ...) return scratch.talewick { "graph", path, ... } end

local function dot_of(path)
  local ran = graph(path)
  assert.same({ 0, "" }, { ran.status, ran.err })
  return ran.out
end

local function words_of(attributes)
  local label = attributes:match '^label="(.*)", ' or ""
  return (label:gsub('", %a+=.*', ""):gsub("\\[nl]", " "):gsub(" +", " "):match "^ ?(.-) ?$")
end

-- Each edge as "from -> to (stroke) label", by the labels of its ends, and sorted.
local function edges_of(dot)
  local names, edges = {}, {}
  for id, attributes in dot:gmatch "\n *(n%d+) %[([^\n]*)%]" do
    names[id] = words_of(attributes)
  end
  for from, to, attributes in dot:gmatch "(n%d+) %-> (n%d+) %[([^\n]*)%]" do
    local stroke = attributes:match "dir=(both)" or attributes:match "style=(%a+)" or "solid"
    edges[#edges + 1] = ("%s -> %s (%s) %s"):format(names[from], names[to], stroke, words_of(attributes)):gsub(" $", "")
  end
  table.sort(edges)
  return edges
end

local function assert_edges(expected, path)
  table.sort(expected)
  assert.same(expected, edges_of(dot_of(path)))
end

local function game_file(rooms, rest)
  local head = "id: g\nsaveVersion: 1\ncharacters: { hero: { name: You }, cat: { name: Cat } }\n"
  return head .. (rest or "start: { room: hall }\n") .. "rooms:\n" .. rooms
end

local function game(rooms, rest) return project { ["g.yaml"] = game_file(rooms, rest) } .. "/g.yaml" end

-- A story of one line, in which `text` is everything that can be shown.
local function story_saying(text)
  return json.encode {
    start = { entryRef = "in" },
    execution = {
      entries = { ["in"] = { nodeRef = text, name = text } },
      nodes = {
        { id = text, kind = "dialogue", flowRef = text, text = { textRef = "t" }, continuation = { kind = "node", nodeRef = "ask" } },
        { id = "ask", kind = "choice", options = { { id = "o", text = { textRef = "t" }, continuation = { kind = "end" } } } },
      },
    },
    content = { texts = { t = { messages = { en = { segments = { { kind = "text", text = text } } } } } } },
  }
end

local function story(text) return project { ["s.json"] = story_saying(text) } .. "/s.json" end

describe("talewick graph", function()
  it("writes the same bytes each time, to stdout or to a file", function()
    local path, dot = scratch.folder() .. "/out.dot", dot_of "examples/lighthouse"
    assert.same({ status = 0, out = "", err = "" }, graph("examples/lighthouse/", "--output", path))
    assert.equal(dot, scratch.read(path))
    assert.equal(dot_of "examples/harbour", dot_of "examples/harbour/stories/harbour.json")
  end)

  it("reports a fault as play does, and writes nothing", function()
    for _, path in ipairs { game "- { id: hall, name: Hall, exits: { door: { name: door, to: hal } } }", "no/such.json", project {} } do
      assert.same({ status = 1, out = "", err = scratch.talewick({ "play", path }).err }, graph(path))
    end
    assert.equal(2, graph("examples/harbour", "--format", "png").status)
  end)

  it("draws the stories that the engine loads, and no other file", function()
    local dot = dot_of(project {
      ["Stories/deep/one.JSON"] = story_saying "first",
      ["Stories/two.json"] = story_saying "second",
      ["Stories/.hidden.json"] = story_saying "hidden",
      ["draft.json"] = story_saying "draft",
    })
    assert.contains('label="one.JSON"', dot)
    assert.contains('label="two.json"', dot)
    assert.is_nil(dot:find "hidden" or dot:find "draft")
    assert.equal(1, select(2, dot:gsub('fillcolor="#2f7d46"', "")), "only the first story starts")
  end)

  describe("of a game", function()
    it("merges a pair of open exits, and dashes those with a condition", function()
      local path = game [[
- id: hall
  name: Hall
  exits:
    out: { name: front door, to: yard }
    down: { name: trap, to: cellar, if: { all: ["!dark", { any: [a, { flag: n, gte: 2 }] }] }, locked: No. }
- { id: yard, name: Yard, exits: { in: { name: porch, to: hall }, gap: { name: gap, to: cellar, visible: { visited: cellar } } } }
- { id: cellar, name: Cellar, exits: { up: { name: ladder, to: hall }, loop: { name: tunnel, to: cellar } } }
]]
      assert_edges({
        "start -> Hall (solid)",
        "Hall -> Yard (both) front door / porch",
        "Hall -> Cellar (dashed) trap [if not dark and (a or n ≥ 2)]",
        "Yard -> Cellar (dashed) gap [visible if visited cellar]",
        "Cellar -> Hall (solid) ladder",
        "Cellar -> Cellar (solid) tunnel",
      }, path)
    end)

    it("dots each goto, however deep, and takes no data for one", function()
      local rooms = [=[
- id: hall
  name: Hall
  actors: { cat: { char: cat } }
  props: { clock: { name: clock, anims: { chime: { frames: [a], at: { 0: [{ goto: yard }] } } } } }
  on:
    - { verb: [push, pull], a: clock, do: [{ choice: [{ text: Go, do: [{ random: [[{ goto: yard }], [{ goto: yard }]] }] }] }] }
    - { verb: open, a: clock, do: [{ minigame: m, params: { goto: yard } }, { goto: hall }] }
    - { verb: use, a: clock, do: [{ anim: [hero, fall], at: { 1: [{ goto: yard }] } }] }
  talk: { cat: [{ topic: Out?, do: [{ if: a, then: [], else: [{ goto: yard }] }] }] }
  scripts: [{ id: doze, do: [{ wait: 9 }, { goto: yard }] }]
- { id: yard, name: Yard, onEnter: [{ once: [{ goto: hall }] }] }
]=]
      local rest = "start: { room: hall, intro: [{ goto: yard }] }\nevents: [{ on: bell, do: [{ goto: hall }] }]\n"
      assert_edges({
        "start -> Hall (solid)",
        "start -> Yard (dotted) intro",
        "Hall -> Yard (dotted) push/pull clock",
        "Hall -> Yard (dotted) use clock",
        "Hall -> Yard (dotted) play clock chime",
        "Hall -> Yard (dotted) cat: Out?",
        "Hall -> Yard (dotted) script doze",
        "Yard -> Hall (dotted) on entering",
        "any room -> Hall (dotted) on bell",
      }, game(rooms, rest))
    end)

    it("shows where another player begins", function()
      local rest = "start: { room: hall }\nhero: hero\nplayers: { ids: [hero, cat], start: { cat: { room: yard } } }\n"
      local path = game("- { id: hall, name: Hall }\n- { id: yard, name: Yard }", rest)
      assert_edges({ "start -> Hall (solid)", "start -> Yard (solid) Cat" }, path)
    end)

    it("shows the map, and the story that a room starts", function()
      local edges = table.concat(edges_of(dot_of "examples/lighthouse"), "\n")
      assert.contains("Map -> The yard (solid) The lighthouse", edges)
      assert.contains("Map -> The jetty (dashed) The jetty", edges)
      assert.contains("The jetty -> tall-tale (solid) fenn: Could you spare some lamp oil?", edges)
    end)
  end)

  describe("of a graph story", function()
    it("clusters flows, labels options and outcomes, and tells calls from jumps", function()
      local dot, flows = dot_of "examples/harbour", {}
      for flow in dot:gmatch 'graph %[label="(%a+)"' do
        flows[#flows + 1] = flow
      end
      assert.same({ "quay", "rules", "warehouse" }, flows)
      local edges = table.concat(edges_of(dot), "\n")
      assert.contains("call -> Why it is locked (dashed)\ncall -> choice (solid) on return", edges)
      assert.contains("jump -> Warehouse (bold)", edges)
      assert.contains("gold = gold - 5 (solid) Buy a key. (5 of your {gold} gold) [if gold &gt;= 5 and not has(key)]", edges)
      assert.contains("choice -> Odile: I could do it for six. (solid) Ask for a better price. [once]", edges)
      assert.contains("give_item(key) -> gold = gold + 5 (solid) Declined", edges)
    end)

    it("reads lists, conditions, fallbacks and plurals, in the story's language", function()
      local path = project { ["s.yaml"] = [[
start: { entryRef: in }
language: fr
execution:
  entries: [{ id: in, nodeRef: test }]
  variables: [{ id: v, name: eggs, valueType: { kind: integer } }]
  nodes:
    - id: test
      kind: condition
      condition:
        kind: operation
        operator: "=="
        operands:
          - &v { kind: variable, variableRef: v }
          - { kind: operation, operator: "*", operands: [*v, { kind: operation, operator: "+", operands: [*v, *v] }] }
      then: { kind: node, nodeRef: count }
      else: { kind: end }
    - { id: count, kind: dialogue, text: { textRef: t, bindings: { n: *v } }, continuation: { kind: end } }
    - { id: stray, kind: choice, options: [], fallback: { kind: end } }
content:
  texts:
    - id: t
      placeholders: [{ id: n, valueType: { kind: integer } }]
      messages:
        en: { segments: [{ kind: text, text: Eggs }] }
        fr: { segments: [{ kind: plural, placeholderRef: n, forms: { other: [{ kind: text, text: Des œufs }] } }] }
]] } .. "/s.yaml"
      assert_edges({
        "in -> eggs == eggs * (eggs + eggs) (solid)",
        "eggs == eggs * (eggs + eggs) -> Des œufs (solid) then",
        "eggs == eggs * (eggs + eggs) -> end (solid) else",
        "Des œufs -> end (solid)",
        "choice -> end (solid) [nothing to offer]",
      }, path)
    end)
  end)

  describe("of Yarn", function()
    local function node(head, body) return "title: " .. head .. "\n---\n" .. body .. "\n===\n" end

    it("labels jumps with their option, dashes detours, and marks targets that it cannot follow", function()
      local start = '<<declare $to = "Bank">>\n-> Pay\n  <<detour Bank>>\n  -> Twice\n    <<jump {$to}>>\n-> Swim\n  <<jump Sea>>\n<<jump Bank>>'
      assert_edges({
        "start -> Start (solid)",
        "Start -> Bank “Dry land.” (dashed) Pay",
        "Start -> [computed] {$to} (solid) Twice",
        "Start -> Sea [unknown] (solid) Swim",
        "Start -> Bank “Dry land.” (solid)",
      }, project { ["a.yarn"] = node("Bank", "Dry land.") .. node("Start", start) } .. "/a.yarn")
    end)

    it("gathers a group from the files of a folder", function()
      local folder = project {
        ["a.yarn"] = node("Start", "<<jump Chat>>") .. node("Chat\nwhen: always", "Hi."),
        ["b.yarn"] = node("Chat\nsubtitle: first\nwhen: once", "<<jump Start>>"),
      }
      assert_edges({
        "start -> Start (solid)",
        "Start -> Chat (solid)",
        "Chat -> [when always] “Hi.” (dotted)",
        "Chat -> first [when once] (dotted)",
        "first [when once] -> Start (solid)",
      }, folder)
    end)

    it("leaves out what a .yarnproject excludes", function()
      local folder = project {
        ["p.yarnproject"] = '{ "projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["old.yarn"], "baseLanguage": "en" }',
        ["deep/a.yarn"] = node("Start", "New."),
        ["old.yarn"] = node("Start", "Old."),
      }
      assert_edges({ "start -> Start “New.” (solid)" }, folder)
    end)

    it("joins a room to the title that it starts", function()
      local folder = project {
        ["game.yaml"] = game_file "- { id: hall, name: Hall, onEnter: [{ story: Chat }] }",
        ["stories/a.yarn"] = node("Chat", "Hi."),
      }
      assert_edges({ "start -> Hall (solid)", "Hall -> Chat “Hi.” (solid) on entering" }, folder)
    end)
  end)

  describe("with hostile text", function()
    local function shown_in_svg(path)
      local ran, texts = graph(path, "--format", "svg"), {}
      assert.same({ 0, "" }, { ran.status, ran.err })
      for text in ran.out:gmatch "<text [^>]*>([^<]*)</text>" do
        text = text:gsub("&(#?%w+);", { quot = '"', lt = "<", gt = ">", amp = "&", ["#45"] = "-", ["#160"] = " " })
        texts[#texts + 1] = text:match "^ *(.-) *$"
      end
      table.sort(texts)
      return texts
    end

    for _, text in ipairs { '"]; x [URL="y', "ends in \\", "\\N \\G \\l \\n", "<script>a</script>", "&lt;b&gt; &#27; &x;", "]]>-->" } do
      it("shows " .. text .. " as written", function()
        local expected = { text, text, text, text, "choice", "end" }
        table.sort(expected)
        assert.same(expected, shown_in_svg(story(text)))
      end)
    end

    it("replaces controls, in a file's name too", function()
      local folder = project { ["stories/a\27.json"] = story_saying "a\nb\27[2J\u{9B}\u{202E}\u{FFFF}", ["stories/b.json"] = story_saying "b" }
      local dot = dot_of(folder)
      assert.contains('label="a b\u{FFFD}[2J\u{FFFD}\u{FFFD}\u{FFFD}"', dot)
      assert.contains('label="a\u{FFFD}.json"', dot)
      assert.is_nil(dot:find "[\0-\9\11-\31]")
    end)

    it("cuts and wraps between characters", function()
      assert.contains(('label="%s\\n%s\\n%s…"'):format(("語"):rep(30), ("語"):rep(30), ("語"):rep(19)), dot_of(story(("語"):rep(81))))
      assert.not_contains("…", dot_of(story(("語"):rep(80))))
    end)

    it("gives no path to a shell", function()
      local name = "'$(touch ran)`touch ran`.json"
      local folder = project { [name] = story_saying "$(touch ran)" }
      local ran = scratch.talewick({ "graph", name, "--format=svg", "--output", name .. ".svg" }, { cwd = folder })
      assert.equal(0, ran.status)
      assert.contains("$(touch ran)</text>", scratch.read(folder .. "/" .. name .. ".svg"))
      assert.is_nil((io.open(folder .. "/ran")))
    end)
  end)

  describe("as SVG", function()
    local function with_programs(folder)
      return scratch.talewick({ "graph", "examples/harbour", "--format=svg" }, { env = "PATH=" .. folder })
    end

    it("says that it needs Graphviz", function()
      local ran = with_programs(scratch.folder())
      assert.same({ 1, "" }, { ran.status, ran.out })
      assert.contains("install Graphviz, or use --format dot", ran.err)
    end)

    it("writes nothing when Graphviz fails", function()
      local folder = scratch.folder { dot = "#!/bin/sh\necho '<svg'\nexit 3\n" }
      scratch.execute { "chmod", "+x", folder .. "/dot" }
      local ran = with_programs(folder)
      assert.same({ 1, "" }, { ran.status, ran.out })
      assert.contains("`dot` failed (exit 3)", ran.err)
    end)
  end)
end)
