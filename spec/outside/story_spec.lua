-- The node fragments that the VNLE editor's manual prints, read from beside the folder that TALEWICK_OUTSIDE names.
local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

describe("the published story fragments #outside", function()
  it("play as they are printed, once what they refer to is put around them", function()
    local page = scratch.read(assert(os.getenv "TALEWICK_OUTSIDE") .. "/../seeds/004_953d240714a771dc.txt")
    local printed, as = {}, {}
    for fragment in page:gmatch "\n(%b{})" do
      local node = json.decode(fragment)
      printed[node.kind or "definition"], as[node.kind or "definition"] = fragment, node
    end
    local received, declined = table.unpack(as.definition.outcomes)
    local placeholder, binding = next(as.dialogue.text.bindings)
    local story = content.story({
      explain = content.say("Locked.", as["return"].id),
      [as.call.continuation.nodeRef] = content.say("Here.", as.command.id),
      [as.command.outcomes[received.id].continuation.nodeRef] = content.say("Got it.", as.dialogue.id),
      [as.command.outcomes[declined.id].continuation.nodeRef] = content.say "Declined.",
      inside = content.say "Inside.",
    }, { [binding.variableRef] = 5 }, { [as.definition.id] = "<definition>" })
    for kind, node in pairs(as) do
      story.execution.nodes[node.id] = node.kind and "<" .. kind .. ">"
    end
    story.execution.entries = {
      first = { nodeRef = as.call.id },
      [as.call.target.entryRef] = { nodeRef = "explain" },
      [as.jump.target.entryRef] = { nodeRef = "inside" },
    }
    story.content.characters = { [as.dialogue.speakerRef] = { name = "Keeper" } }
    story.content.items = { [select(2, next(as.command.arguments)).value.value] = { key = "key" } }
    story.content.texts[as.dialogue.text.textRef] = {
      placeholders = { { id = placeholder, valueType = { kind = "integer" } } },
      messages = { en = { segments = { { kind = "placeholder", placeholderRef = placeholder } } } },
    }
    local text, count = json.encode(story):gsub('"<(%a+)>"', printed)
    local game, lines = content.start { ["stories/story.json"] = text }
    assert.same({ 6, { "Locked.", "Here.", "Got it.", "5", "Inside." }, { "key" } }, { count, lines, game:state().inventory })
  end)
end)
