-- Fields of a graph story that the engine does not read.
local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

local function warnings_of(story)
  local warnings = {}
  for _, event in ipairs(select(4, content.start(story))) do
    warnings[#warnings + 1] = event.kind == "warning" and event.line and { event.code, event.args } or nil
  end
  return warnings
end

local function small_story()
  return content.story({
    first = content.say("{n}", "ask"),
    ask = { kind = "choice", options = { content.option "Go" } },
  }, { n = 1 })
end

describe("a graph story's stray field", function()
  for args, change in pairs {
    [{ id = "conditon", meant = "condition" }] = function(nodes) nodes.ask.options[1].conditon = true end,
    [{ id = "if", meant = "condition" }] = function(nodes) nodes.ask.options[1]["if"] = true end,
    [{ id = "Once", meant = "once" }] = function(nodes) nodes.ask.options[1].Once = true end,
    [{ id = "speaker", meant = "speakerRef" }] = function(nodes) nodes.first.speaker = "ann" end,
    [{ id = "condition", kind = "dialogue" }] = function(nodes) nodes.first.condition = true end,
    [{ id = "once", kind = "choice" }] = function(nodes) nodes.ask.once = true end,
    [{ id = "nodeRef", kind = "end" }] = function(nodes) nodes.ask.options[1].continuation.nodeRef = "ask" end,
  } do
    it("is warned of: " .. args.id, function()
      local story = small_story()
      change(story.execution.nodes)
      assert.same({ { "field-ignored", args } }, warnings_of(story))
    end)
  end

  it("is left alone when it is an editor's own", function()
    local story = small_story()
    local nodes = story.execution.nodes
    story.version, story.execution.flows, story.execution.notes, story.content.locations = 2, {}, "x", {}
    nodes.first.position, nodes.first.flowRef, nodes.first.name, nodes.first.uid = { x = 1 }, "f", "First", 3
    assert.same({}, warnings_of(story))
  end)

  it("gives an error or a warning for a slip in any field of the example story", function()
    local path = "examples/harbour/stories/harbour.json"
    local story, fields, tried = json.decode(scratch.read(path)), {}, 0
    for name in scratch.read("docs/schemas/story.schema.json"):gmatch '"(%a%a%a+)": {' do
      fields[name] = true
    end
    local function slip_in(map, place)
      for _, key in ipairs(require("pl.tablex").keys(map)) do
        local here = place .. "." .. (fields[key] and key or "*")
        if fields[key] and not fields[here] then
          local value = map[key]
          fields[here], tried = true, tried + 1
          map[key], map[key .. "x"] = nil, value
          assert(not content.open(story) or warnings_of(story)[1], here)
          map[key], map[key .. "x"] = value, nil
        end
        if type(map[key]) == "table" then slip_in(map[key], here) end
      end
    end
    assert.same({}, warnings_of(story))
    slip_in(story, "")
    assert.is_true(tried > 50)
  end)
end)
