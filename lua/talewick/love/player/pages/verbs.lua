-- The verbs that mods add. Each argument that one needs is picked from its completions, or else typed.
local given = require "talewick.love.ui.given"
local page = require "talewick.love.player.pages.page"

local verbs = {}

---Asks for the next argument, or starts the verb once it has them all.
---@param player tw.love.Player
---@param verb tw.PluginVerb
---@param words string[] so far
local function go_on(player, verb, words)
  local argument = verb.args[#words + 1]
  local function done(word)
    local longer = given.merged(words)
    longer[#words + 1] = tostring(word)
    go_on(player, verb, longer)
  end
  if not argument or argument.optional then
    player:resume()
    player:attempt(player.session.game:verb(verb.name, words))
  elseif argument.completions and argument.completions[1] ~= nil then
    player:open("argument", { title = verb.name .. ": " .. argument.name, argument = argument, done = done })
  else
    player:open("prompt", { title = verb.name .. ": " .. argument.name, text = "", done = done })
  end
end

---@param player tw.love.Player
---@param asked { title: string, argument: tw.VerbArgument, done: fun(word: any) }
function verbs.argument(player, asked)
  local rows = {}
  for index, value in ipairs(asked.argument.completions) do
    local item = asked.argument.type == "item" and given.table(player.content.game.items, value).name
    local button =
      { id = "value " .. tostring(value), label = item or tostring(value), click = function() asked.done(value) end }
    rows[index] = page.button_row(player, button)
  end
  page.of_rows(player, asked.title, 300, rows)
end

---@param player tw.love.Player
---@param list tw.PluginVerb[]
function verbs.more(player, list)
  local rows = {}
  for index, verb in ipairs(list) do
    local label, click = verb.name .. (verb.help and ": " .. verb.help or ""), function() go_on(player, verb, {}) end
    rows[index] =
      page.button_row(player, { id = "verb " .. verb.name, label = label, click = verb.available and click })
  end
  page.of_rows(player, player:word "more", 380, rows)
end

return verbs
