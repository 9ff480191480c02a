local yarn = require "spec.support.yarn"

describe("a Yarn line without markup", function()
  -- A marker that stands for nothing has the line read as it is shown, and leaves no trace.
  local NOTHING = '[select value=a a=""/]'

  for _, text in ipairs {
    "Plain words that take longer than the least time to read",
    "Mae: Déjà vu, encore et toujours, dit-elle à 日本 sans s’arrêter",
    "Zoë:\u{3000} one: two, and enough besides to count for the time",
    "Mae:",
    ": nobody",
    'Mae: {" spaced"} out',
    '{"Mae"}: by a value',
    'A {"b: c"} d',
    'Mae: a {"[b]bold[/b]"} value',
    'Mae: {"déjà vu, déjà vu, déjà vu, déjà vu"} and {-12} and {1.5}',
    '{"e"}\u{301} joined',
    'e{""}\u{301} joined',
    'e{"\u{301}"} joined',
  } do
    it("is shown as one that has to be read: " .. text, function()
      local function shown(source)
        local line = yarn.events("line", source .. " #line:a")[1]
        local options = yarn.events("choice", "-> " .. source .. " #line:a")[1].options
        return { line, options[1] }
      end
      local plain = shown(text)
      assert.is_string(plain[1].text)
      assert.same(shown(text .. NOTHING), plain)
    end)
  end

  yarn.transcripts {
    {
      "prints whole numbers on both sides of the last exact one",
      "{0} {-7} {16777216} {-16777216} {16777217} {123456792} {1000000000}",
      { "0 -7 16777216 -16777216 16777216 123456790 1E+09" },
    },
  }
end)

describe("a Yarn program long enough for a parser of its own", function()
  local nodes = { yarn.node("Start", "<<jump Room2000>>") }
  for number = 1, 2000 do
    nodes[#nodes + 1] = yarn.node("Room" .. number, ("Guide: This is room {%d + 1}."):format(number))
  end
  local source = table.concat(nodes)

  it("plays", function() assert.equal("This is room 2001.", yarn.events("line", source)[1].text) end)

  it(
    "is refused at the place of its fault",
    function() assert.equal("p/a.yarn:8007:6: syntax-expected", select(2, yarn.refusal(source .. yarn.node("Last", "é {1+}")))) end
  )
end)
