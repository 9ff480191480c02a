local yarn = require "spec.support.yarn"

-- The line's speaker, name and text, with "-" for a field that it lacks.
local function shown(source, translation)
  local files = { ["a.yarn"] = yarn.file(source .. " #line:a") }
  files["locales/fr.csv"] = translation and 'id,text\nline:a,"' .. translation:gsub('"', '""') .. '"\n'
  local line = yarn.events("line", files, { lang = translation and "fr" })[1]
  return table.concat({ line.speaker or "-", line.name or "-", line.text }, "|")
end

describe("who speaks a Yarn line", function()
  for _, case in ipairs {
    { "Smith : Bye.", "Smith|Smith|Bye." },
    { "Smith\u{202F}: [b]Bye[/b].", "Smith|Smith|Bye." },
    { 'It is {"9:15"} already.', "-|-|It is 9:15 already." },
    { '{"Dr: No"}: Sit down.', "Dr: No|Dr: No|Sit down." },
    { '{"a:b"} waves.', "-|-|a:b waves." },
    { '[select value="{"a:b"}" x="y"/]', '-|-|[select value="a:b" x="y"/]' },
    { '{"9:15"}', "-|-|9:15" },
    { 'You read {"Notice: keep out"}.', "-|-|You read Notice: keep out." },
    { '{"Guard: Halt!"}', "Guard|Guard|Halt!" },
  } do
    it("is decided by what is written: " .. case[1], function() assert.equal(case[2], shown(case[1])) end)
  end

  for _, case in ipairs {
    { "You find gold.", "Tu trouves ceci : de l’or.", "-|-|Tu trouves ceci : de l’or." },
    { "You find [b]gold[/b].", "Tu trouves ceci : de l’or.", "-|-|Tu trouves ceci : de l’or." },
    { "You find {3}.", "Total : [b]{0}[/b].", "-|-|Total : 3." },
    { "Note\\: gold.", "Note : de l’or.", "-|-|Note : de l’or." },
    { "Smith: Bye.", "Forgeron : Salut.", "Smith|Forgeron|Salut." },
    { "Smith: Bye.", "Forgeron\u{A0}: Voici : salut.", "Smith|Forgeron|Voici : salut." },
    { "Smith: Bye.", "Forgeron\u{202F}: [b]Salut[/b].", "Smith|Forgeron|Salut." },
    { "Smith: At nine.", "铁匠：9:00见。", "Smith|铁匠|9:00见。" },
    { "Smith: Bye.", "Salut.", "Smith|Smith|Salut." },
    { 'Smith: At {"9:15"}.', "À {0}.", "Smith|Smith|À 9:15." },
    { "[b]Smith[/b]: Bye.", "Forgeron : Salut.", "Smith|Forgeron|Salut." },
    { '{"Mae"}: Bye.', "La petite {0} : Salut.", "Mae|La petite Mae|Salut." },
    { '{"Guard: Halt!"}', "{0}", "Guard|Guard|Halt!" },
  } do
    it(("is decided by the source, %s, in its translation, %s"):format(case[1], case[2]), function()
      assert.equal(case[3], shown(case[1], case[2]))
    end)
  end

  it("is nobody in a translated option whose source has no speaker", function()
    local files = { ["a.yarn"] = yarn.file "-> Pay 3. #line:a", ["locales/fr.csv"] = "id,text\nline:a,Prix : [b]3[/b].\n" }
    local option = yarn.events("choice", files, { lang = "fr" })[1].options[1]
    assert.same({ "Prix : 3.", 1, "b" }, { option.text, #option.markup, option.markup[1].name })
  end)
end)
