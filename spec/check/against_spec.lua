-- talewick check NEW --against OLD. A text holds ((old|new)) for each edit.
local json = require "dkjson"
local patched = require "spec.saves.patched"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local yarn = require "spec.support.yarn"

local function folder_of(source)
  local files = {}
  for which, version in ipairs { "old/", "new/" } do
    for name, text in pairs(patched.files(source, which)) do
      files[version .. name] = text
    end
  end
  return scratch.folder(files)
end

local function run(folder, ...) return scratch.talewick({ "check", "new", "--against", "old", ... }, { cwd = folder }) end

-- Gives the status, each finding as "severity code file:line", and the rest of the report.
local function review(source)
  local ran = run(folder_of(source), "--format", "json")
  local report, findings = json.decode(ran.out), {}
  for index, finding in ipairs(report.diagnostics) do
    findings[index] = ("%s %s %s:%s"):format(finding.severity, finding.code, finding.file, finding.line or "")
  end
  return ran.status, findings, report.saves
end

describe("check --against", function()
  it("says nothing of content that has not changed, whatever its lints", function()
    local status, findings, saves = review(stage.files { open = "{ once: [{ set: unread }] }" })
    assert.same({ 0, {}, 0, 0 }, { status, findings, saves.things.followed, saves.things.gone })
  end)

  it("tells what is followed and what goes back, and passes", function()
    local status, findings, saves = review "((Hello.|Good day.))\n-> Stay((| #line:s))\n((-> Go\n  Away.\n|))End."
    assert.same({ "info save-follows new/a.yarn:3", "info save-follows new/a.yarn:4", "warning save-goes-back old/a.yarn:5" }, findings)
    assert.same({ 0, { kept = 3, followed = 2, gone = 2 } }, { status, saves.things })
  end)

  it("tells of the places that an effect has moved across", function()
    local pay = "<<set $gold += 1>>\n"
    local status, findings = review("<<declare $gold = 0>>\nOne.\n((" .. pay .. "|))Two.\n-> Three\n((|" .. pay .. "))Four.")
    assert.same({ 0, { "warning save-goes-back old/a.yarn:6", "warning save-goes-back old/a.yarn:7" } }, { status, findings })
  end)

  it("fails on a variable that looks renamed, and passes once the migration that it prints is written", function()
    local folder = folder_of "<<declare $((gold|coins)) = 0>>\n((|<<declare $luck = 0>>\n))Hello.\n<<set $((gold|coins)) += 5>>"
    local ran = run(folder)
    local file, migration = ran.out:match "The migration to write, in (%S+):\n\n(.-\n)\n"
    assert.same({ 1, "new/migrations.yaml" }, { ran.status, file })
    assert.contains('add renameVariable: {"$gold":"$coins"} to a migration', ran.err)
    scratch.write(folder .. "/" .. file, migration)
    ran = run(folder)
    assert.same({ 0, "" }, { ran.status, ran.err })
  end)

  it("tells two renamed variables apart by where they are set", function()
    local _, _, saves = review "<<declare $((a|x)) = 0>>\n<<declare $((b|y)) = 0>>\n<<set $((b|y)) to 1>>\n<<set $((a|x)) to 2>>"
    assert.same({ from = 1, renameVariable = { ["$a"] = "$x", ["$b"] = "$y" } }, saves.migration)
  end)

  it("advises neither a rename nor a drop when it cannot tell whether a new variable is the old one", function()
    local status, findings, saves = review "<<declare $((gold|murders)) = 0>>\nHello."
    assert.same({ 1, { "error save-name-gone old/a.yarn:3" } }, { status, findings, saves.migration })
  end)

  it("advises renames of objectives and hotspots", function()
    local game = "start: { room: cell }\nobjectives: { ((find|seek)): { title: T, done: f } }\n"
      .. "rooms: [{ id: cell, hotspots: { ((coin|penny)): { name: c } }, onEnter: [{ hide: ((coin|penny)) }, { set: f }] }]\n"
    local _, _, saves = review { ["game.yaml"] = "id: g\nhero: me\ncharacters: { me: { name: Me } }\n" .. game }
    assert.same({ from = 1, renameObjective = { find = "seek" }, renameActor = { ["cell.coin"] = "cell.penny" } }, saves.migration)
  end)

  it("fails on a mark that would be found fresh, and passes with its migration", function()
    local text = "Hello.\n-> Ask <<once((| if true))>>((| #line:ask))\n  ((One.|Two.))\n-> Go"
    local folder = folder_of(text)
    local ran = run(folder)
    assert.same({ 1, "save-mark-lost" }, { ran.status, ran.err:match "error: [^\n]*%[([%w-]+)%]" })
    scratch.write(folder .. "/new/migrations.yaml", ran.out:match ":\n\n(.-\n)\n")
    assert.equal(0, run(folder).status)
    local game = assert(patched.open(text, 1))
    patched.go_on(game, { 1 })
    assert(game:start "Start")
    local files = { ["a.yarn"] = yarn.file(text), ["migrations.yaml"] = scratch.read(folder .. "/new/migrations.yaml") }
    assert.same({ "Hello.", "-> (Ask) | Go" }, (patched.go_on(patched.open(files, 2, game:save()), { 2 })))
  end)

  it("fails on a line that is reworded and moved, and names each that it may be", function()
    local status, findings, saves = review "((|=> Hail <<once>>\n=> Sun! <<once>>\n))=> Rain <<once>>\n((=> Sun <<once>>\n|))=> Fog"
    assert.same({ "error save-mark-lost new/a.yarn:3", "error save-mark-lost new/a.yarn:4" }, { findings[1], findings[2] })
    assert.same({ 1 }, { status, saves.migration })
  end)

  it("advises the rename of a node that is rewritten too, by what leads to it", function()
    local status, _, saves = review(yarn.node("Start", "Hello.\n<<detour ((Inn|Pub))>>") .. yarn.node("((Inn|Pub))", "((A fire.|Cold ash.))"))
    assert.same({ 1, { from = 1, renameNode = { Inn = "Pub" } } }, { status, saves.migration })
  end)

  it("warns of a block that stays spent though all of it is new, and gives the drop that makes it fresh", function()
    local text = "<<once>>\n((A coin.|A dragon.))\n<<endonce>>\n-> Again\n  <<jump Start>>"
    local ran = run(folder_of(text))
    assert.same({ 0, "save-mark-kept" }, { ran.status, ran.err:match "warning: [^\n]*%[([%w-]+)%]" })
    local migrations = ("((|saveVersion: 2\nmigrations: [{ from: 1, %s }]))"):format(ran.err:match "dropSeen: %b[]")
    local files = { ["a.yarn"] = yarn.file(text), ["migrations.yaml"] = migrations }
    assert.same({ { "-> Again", "A dragon.", "-> Again" }, {} }, { patched.run(files, {}, { 1 }) })
    assert.is_nil(run(folder_of(files)).err:match "save%-mark%-kept")
  end)

  it("asks for an id where a mark's new key is one that old saves use, and then advises a rename to that", function()
    local function split(id)
      local rule = "{ verb: open, a: door, %sdo: [{ %sonce: [{ inc: gold }] }] }"
      return stage.files { cell = ("on: [%s((|, %s))]"):format(rule:format("((|if: x, ))", id), rule:format("if: '!x', ", "")) }
    end
    local ran = run(folder_of(split ""))
    assert.same({ 1 }, { ran.status, ran.out:match "The migration to write" })
    assert.contains("without an id of its own", ran.err)
    assert.same({ ["cell:on0.0"] = "coin" }, select(3, review(split "((|id: coin, ))")).migration.renameCounter)
  end)

  it("fails on an enum's case that is gone, and on a variable of another type", function()
    local status, findings, saves =
      review '<<enum J>>\n<<case A>>\n<<case ((B|C))>>\n<<endenum>>\n<<declare $j = J.A>>\n<<declare $n = ((1|"a"))>>\nHello.'
    assert.same({ 1, { "error save-name-changed new/a.yarn:7", "error save-value-lost new/a.yarn:8" } }, { status, findings })
    assert.same({ from = 1, renameCase = { ["J.B"] = "J.C" }, dropVariable = { "$n" } }, saves.migration)
  end)

  it("gives an adventure's renames as one migration for its definition", function()
    local game = "start: { room: ((cell|jail)) }\nitems: { ((rope|cord)): { name: r } }\nscripts: [{ id: ((drip|drop)), do: [{ wait: 5 }] }]\n"
      .. "rooms: [{ id: ((cell|jail)), onEnter: [{ if: ((lit|alight)), then: [] }] }]\n"
    local status, _, saves = review { ["game.yaml"] = game }
    local migration = {
      from = 1,
      renameRoom = { cell = "jail" },
      renameItem = { rope = "cord" },
      renameFlag = { lit = "alight" },
      renameScript = { drip = "drop" },
    }
    assert.same({ 1, migration, "new/game.yaml" }, { status, saves.migration, saves.migration_file })
    local mended, findings = review { ["game.yaml"] = game .. ("((|saveVersion: 2\nmigrations: [%s]))"):format(json.encode(migration)) }
    assert.same({ 0, {} }, { mended, findings })
  end)

  it("advises the rename of a prop's state, and passes with it", function()
    local parts = { cell = "props: { box: { name: box, states: { shut: a, ((open|ajar)): b } } }" }
    local status, _, saves = review(stage.files(parts))
    assert.same({ 1, { from = 1, renamePropState = { ["cell.box"] = { open = "ajar" } } } }, { status, saves.migration })
    parts.game = ("((|saveVersion: 2\nmigrations: [%s]))"):format(json.encode(saves.migration))
    assert.equal(0, (review(stage.files(parts))))
  end)

  it("advises both renames for a prop that is renamed with its state", function()
    local _, _, saves = review(stage.files { cell = "props: { ((box|crate)): { name: box, states: { shut: a, ((open|ajar)): b } } }" })
    assert.same({ ["cell.crate"] = { open = "ajar" } }, saves.migration.renamePropState)
  end)

  it("fails when two like lists of a plugin are both reworded", function()
    local list = 'local _ = { { once = { "%s((.|!))", { inc = "gold" } } } }\n'
    local status, findings = review(stage.files { ["plugins/p.lua"] = list:format "Gold" .. list:format "Silver" })
    assert.same({ 1, "error save-mark-lost new/plugins/p.lua:1" }, { status, findings[1] })
  end)

  it("fails when saves would be refused", function()
    for _, edit in ipairs { "saveVersion: ((1|2))", "id: ((one|two))" } do
      assert.same({ 1, { "error save-cut-off new:" }, {} }, { review(stage.files { game = edit }) })
    end
  end)

  it("passes when a mod is taken out, since saves keep what is its own", function()
    local files = stage.files {
      ["plugins/m/plugin.json"] = '(({"name":"m"}|))',
      ["plugins/m/content.yaml"] = "((items: { rod: { name: rod } }|))",
      ["plugins/m/stories/m.yarn"] = "((" .. yarn.node("M", "<<declare $m = 1>>\nHi. <<once>>") .. "|))",
    }
    assert.same({ 0, {} }, { table.unpack({ review(files) }, 1, 2) })
  end)

  it("gives the faults of a version that does not load", function()
    assert.same({ 1, { "error InvalidDefinition new/a.yarn:3" } }, { review "((Hello.|<<if true>>))" })
    local ran = run(folder_of "((<<if true>>|Hello.))")
    assert.equal(1, ran.status)
    assert.contains("old/a.yarn:3", ran.err)
  end)
end)
