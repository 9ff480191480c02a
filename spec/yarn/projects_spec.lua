local yarn = require "spec.support.yarn"

local node = yarn.node

describe("a .yarnproject", function()
  local PATHS = { A = "a.yarn", B = "act1/b.yarn", C = "act1/drafts/c.yarn", D = "act2/d.yarn" }

  -- The titles of the nodes that the project takes in.
  local function taken(project)
    local files, titles = { ["game.yarnproject"] = project }, ""
    for title, path in pairs(PATHS) do
      files[path] = node(title, "Hi.")
    end
    local game <close> = assert(yarn.open(files))
    for title in ("ABCD"):gmatch "." do
      titles = titles .. (game:start(title) and title or "")
    end
    return titles
  end

  for _, case in ipairs {
    { { "**/*.yarn" }, nil, "ABCD" },
    { { "*.yarn" }, nil, "A" },
    { { "./a.yarn", "act2/d.yarn", "*.yarn" }, nil, "AD" },
    { { "act1/*.yarn" }, nil, "B" },
    { { "act1/**" }, nil, "BC" },
    { { "act?/*.YARN" }, nil, "BD" },
    { { "**/*.yarn" }, { "**/drafts/*" }, "ABD" },
    { nil, { "act1/**/*.yarn" }, "AD" },
    { nil, { "act1" }, "AD" },
    { nil, { "act1/" }, "AD" },
    { nil, { "act1/*" }, "AD" },
    { nil, { "**/drafts" }, "ABD" },
    { nil, { "ACT1\\Drafts" }, "ABD" },
    { nil, { "./act*/*", "nowhere" }, "A" },
    { nil, { "act", "drafts" }, "ABCD" },
    { { "act1/" }, nil, "BC" },
    { { "act2/../act1/./b.yarn", "act1\\..\\act2" }, nil, "BD" },
  } do
    it(("takes %s without %s"):format(table.concat(case[1] or { "everything" }, " "), table.concat(case[2] or { "exceptions" })), function()
      assert.equal(case[3], taken { projectFileVersion = 3, sourceFiles = case[1], excludeFiles = case[2] })
    end)
  end

  local function with(project, body) return { ["a.yarn"] = yarn.file(body or "Hi."), ["game.yarnproject"] = project } end

  yarn.transcripts {
    { "can be played by its own path", with { projectFileVersion = 3 }, { "Hi." }, { path = "p/game.yarnproject" } },
    { "may have keys for other tools", with { projectFileVersion = 3, definitions = "x.json", compilerOptions = { a = 1 } }, { "Hi." } },
    { "allows everything when it has no version", with("{}", "=> a <<once>>"), { "a" } },
    { "of version 2 plays what Yarn 2 had", with({ projectFileVersion = 2 }, "<<declare $n = -1>>\n-> a <<if $n < 0>>"), { "-> a" } },
  }

  it("gives the game its language", function()
    local game <close> = assert(yarn.open(with({ baseLanguage = "fr" }, '[plural value=0 one="% clef" other="% clefs"/]')))
    assert.equal("fr", game:view().language)
    assert.same({ "0 clef" }, (yarn.run(game)))
  end)

  for _, case in ipairs {
    { '{"sourceFiles": ["b/*.yarn"]}', "1:17: yarn-missing" },
    { '{"sourceFiles": ["../*.yarn"]}', "1:17: yarn-missing" },
    { '{"sourceFiles": [1]}', "1:18: " },
    { '{"sourceFiles": ["a.yarn",, ]}', "1:" },
    { '{"projectFileVersion": 1}', "1:24: " },
    { '{"baseLanguage": "not a language"}', "1:18: " },
  } do
    it("is refused for " .. case[1], function() assert.contains("p/game.yarnproject:" .. case[2], select(2, yarn.refusal(with(case[1])))) end)
  end
end)
