-- Dice against a difficulty: <<skill_check 12 2d6 bonus={$agility}>>
local tw = require "talewick"

tw.action("skill_check", {
  args = { difficulty = "integer", dice = "string?", bonus = "integer?", quiet = "boolean?" },
  positional = { "difficulty", "dice", "bonus" },
  outcomes = { "Passed", "Failed" },
  results = { total = "integer", margin = "integer" },
  pure = true,
  steps_aside = true,
  ---@param game tw.plugin.Game
  ---@param args { difficulty: integer, dice: string?, bonus: integer?, quiet: boolean? }
  run = function(game, args)
    local total = game:roll(args.dice or "1d20") + (args.bonus or 0)
    local outcome = total >= args.difficulty and "Passed" or "Failed"
    if not args.quiet then
      local text = game:text(outcome, { total = total, difficulty = args.difficulty })
      game:present("toast", { text = text }, { wait = false })
    end
    return outcome, { total = total, margin = total - args.difficulty }
  end,
})
