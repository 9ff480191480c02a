-- A fight in rounds. The hit points travel in the question, so a save in mid-fight holds them.
local tw = require "talewick"

local PLAYER_HP = 3

---@param game tw.plugin.Game
---@param foe string
---@param hp { mine: integer, theirs: integer }
local function ask_for_move(game, foe, hp)
  local answers = { strike = { text = game:text "strike" }, flee = { text = game:text "flee" } }
  local text = game:text("standing", { foe = game:name(foe), mine = hp.mine, theirs = hp.theirs })
  return game:ask("fight", { text = text, answers = answers, mine = hp.mine, theirs = hp.theirs }, { "strike", "flee" })
end

tw.action("fight", {
  args = { foe = "string", hp = "integer" },
  outcomes = { "Won", "Lost", "Fled" },
  pure = true,
  run = function(game, args) return ask_for_move(game, args.foe, { mine = PLAYER_HP, theirs = args.hp }) end,
  resume = function(game, args, reply)
    if reply.outcome == "flee" then return "Fled" end
    local hp = { mine = reply.data.mine, theirs = reply.data.theirs }
    local damage = tw.has_plugin "cove" and game:has "club" and 2 or 1
    if game:call("skill_check", { difficulty = 3, dice = "1d6", quiet = true }) == "Passed" then
      hp.theirs = hp.theirs - damage
      game:say(game:text("hit", { count = damage }))
    else
      hp.mine = hp.mine - 1
      game:say(game:text "hurt")
    end
    if hp.theirs <= 0 then return "Won" end
    if hp.mine <= 0 then return "Lost" end
    return ask_for_move(game, args.foe, hp)
  end,
})
