-- The lints on an adventure.
local tree = require "talewick.check.tree"
local uses = require "talewick.check.game.uses"

local LINTS = { "tests", "supplies", "liveness", "rules", "words", "rooms", "props", "layouts", "routes", "migrations" }

---Notes what the game uses.
---@param project tw.check.Project
---@return { check: fun() }? survey whose `check` runs the lints, once all other content has been surveyed too
return function(project)
  local game = tree.children(project.game, "rooms")[1] and project.game
  if not game then return nil end
  local outline = uses.survey(project, game)
  local function check()
    for _, name in ipairs(LINTS) do
      require("talewick.check.game." .. name)(project, game, outline)
    end
  end
  return { check = check }
end
