-- A journal of quests. Its commands are actions, because a graph story can call nothing else.
local tw = require "talewick"

---@class quests.Quest
---@field quest string its id
---@field title string
---@field status "active"|"done"|"failed"
---@field step integer how often it has advanced
---@field note string? the latest

local STATUSES = { unknown = true, active = true, done = true, failed = true }


---@param game tw.plugin.Game
---@param id string
---@return quests.Quest?
local function find(game, id)
  for _, quest in ipairs(game.storage.journal or {}) do
    if quest.quest == id then return quest end
  end
  return nil
end

---@param game tw.plugin.Game
---@param id string
---@return string
local function status_of(game, id) return (find(game, id) or { status = "unknown" }).status end

---Tells the player, and then whoever listens.
---@param game tw.plugin.Game
---@param news "started"|"advanced"|"finished"|"failed"
---@param quest quests.Quest
---@return string outcome
local function announce(game, news, quest)
  game:present("toast", { text = game:text(news, { title = quest.title }) }, { wait = false })
  game:emit("quest:" .. news, { quest = quest.quest, title = quest.title, step = quest.step, note = quest.note })
  return "Noted"
end

---@param name string
---@param args table<string, string>
---@param positional string[]
---@param run fun(game: tw.plugin.Game, args: table): string
local function journal_action(name, args, positional, run)
  local outcomes = { "Noted", "Ignored" }
  tw.action(name, { args = args, positional = positional, outcomes = outcomes, steps_aside = true, run = run })
end

local START = { quest = "string", title = "string?", note = "string?" }
journal_action("start_quest", START, { "quest", "title", "note" }, function(game, args)
  if find(game, args.quest) then return "Ignored" end
  local quest = { quest = args.quest, title = args.title or args.quest, status = "active", step = 0, note = args.note }
  if not game.storage.journal then game.storage.journal = {} end
  table.insert(game.storage.journal, quest)
  return announce(game, "started", quest)
end)

journal_action("advance_quest", { quest = "string", note = "string?" }, { "quest", "note" }, function(game, args)
  local quest = find(game, args.quest)
  if not quest or quest.status ~= "active" then return "Ignored" end
  quest.step, quest.note = quest.step + 1, args.note or quest.note
  return announce(game, "advanced", quest)
end)

journal_action("finish_quest", { quest = "string", failed = "boolean?" }, { "quest" }, function(game, args)
  local quest = find(game, args.quest)
  if not quest or quest.status ~= "active" then return "Ignored" end
  quest.status = args.failed and "failed" or "done"
  return announce(game, args.failed and "failed" or "finished", quest)
end)

tw.action("show_quests", {
  args = {},
  outcomes = { "Shown" },
  pure = true,
  steps_aside = true,
  ---@param game tw.plugin.Game
  run = function(game)
    local journal = game.storage.journal or {}
    if #journal == 0 then game:say(game:text "empty") end
    for _, quest in ipairs(journal) do
      local form = quest.status == "active" and quest.note and "noted" or "is_" .. quest.status
      game:say(game:text(form, { title = quest.title, note = quest.note }))
    end
    return "Shown"
  end,
})

tw.condition("quest_is", {
  args = { quest = "string", status = "string" },
  positional = { "quest", "status" },
  ---@param game tw.plugin.Game
  ---@param args { quest: string, status: string }
  run = function(game, args)
    if not STATUSES[args.status] then error("a quest is unknown, active, done or failed, not " .. args.status) end
    return status_of(game, args.quest) == args.status
  end,
})

tw.func("quest_status", { game = true, params = { "string" }, returns = "string", run = status_of })

tw.func("quest_step", {
  game = true,
  params = { "string" },
  returns = "number",
  ---@param game tw.plugin.Game
  ---@param id string
  run = function(game, id) return (find(game, id) or { step = 0 }).step end,
})
