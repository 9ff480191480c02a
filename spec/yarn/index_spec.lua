local memory = require "spec.support.memory"
local yarn = require "spec.support.yarn"

local node = yarn.node

local function index_of(text)
  local engine <close> = assert(memory.engine { ["a.yarn"] = text })
  return assert(engine:index "a.yarn")
end

-- Each entry as "kind name role: the text of its span".
local function listed(text, entries)
  local lines, found = {}, {}
  for line in text:gmatch "([^\n]*)\n?" do
    lines[#lines + 1] = line
  end
  for index, entry in ipairs(entries) do
    if entry.file ~= "a.yarn" then break end
    local line = lines[entry.line]
    local spanned = line:sub(utf8.offset(line, entry.column), utf8.offset(line, entry.end_column) - 1)
    found[index] = ("%s %s%s: %s"):format(entry.kind, entry.name or "?", entry.role and " " .. entry.role or "", spanned)
  end
  return found
end

describe("the index of Yarn", function()
  it("has each definition and use, with the span of its name", function()
    local text = node("Start", '<<declare $é = 1>>\nNévé {$é} <<if visited("Quay")>>\n<<set $new to Tide.Low>>\n<<detour Quay>>')
      .. node("Quay", '<<enum Tide>>\n<<case Low>>\n<<endenum>>\n<<wave {flag("lit")}>>\n<<jump {"Qu" + "ay"}>>')
    local index = index_of(text)
    assert.same({
      "node Start: Start",
      "node Quay: Quay",
      "enum Tide: Tide",
      "case Low: Low",
      "variable new: $new",
      "variable é: $é",
    }, listed(text, index.definitions))
    assert.same({
      "function visited calls: visited",
      'node Quay names: "Quay"',
      "variable é reads: $é",
      "variable new sets: $new",
      "case Low names: Tide.Low",
      "node Quay detours: Quay",
      'command wave calls: <<wave {flag("lit")}>>',
      "function flag calls: flag",
      'flag lit reads: "lit"',
      "node ? jumps: +",
    }, listed(text, index.uses))
    assert.same({ 1, 2 }, { index.uses[1].within, index.uses[#index.uses].within })
  end)

  it("has what surrounds a syntax error, in the same node too", function()
    local text = node("Start", "<<declare $d = 1>><<set $a = 1>>\n{$b +}\n<<if $c>>\n<<jump Quay>>") .. "title: Quay\ntitle: Pier\n---\nHi.\n===\n"
    local index = index_of(text)
    assert.same({ "node Start: Start", "variable d: $d", "node Pier: Pier", "node Quay: Quay" }, listed(text, index.definitions))
    assert.same({
      "variable a sets: $a",
      "unparsed {$b +} names: {$b +}",
      "variable c reads: $c",
      "node Quay jumps: Quay",
      "unparsed title: Pier names: title: Pier",
    }, listed(text, index.uses))
    assert.same({ 2, {} }, { #index.problems, index.warnings })
  end)

  it("tells which option a jump is under, and which jumps cannot be reached", function()
    local body = "-> Go\n  <<jump A>>\n<<if true>>\n<<jump B>>\n<<else>>\n<<stop>>\n<<endif>>\n<<jump C>>"
    local found = {}
    for _, use in ipairs(index_of(node("Start", body)).uses) do
      found[use.name] = { use.option, use.is_dead }
    end
    assert.same({ A = { "Go" }, B = {}, C = { nil, true } }, found)
  end)

  it("has the steps that can come before a node's first line", function()
    local steps = index_of(node("Start", "<<set $n = 1>>\n<<jump Start>>") .. node("Talk", "Hi.\n<<jump Talk>>")).steps
    local set = steps[steps[1].onward[1]]
    local jump = steps[set.onward[1]]
    assert.same({ "Start", true, true, { 1 } }, { steps[1].name, set.changes, jump.forgets, jump.onward })
  end)
end)
