-- What both kinds of story note of their dealings with the game.
local state = {}

local READERS = { has = "needs", flag = "reads" }

---@param usage tw.check.Usage
---@param call tw.check.Call of a function, which may be the engine's own
---@param place tw.Placed
function state.note_function(usage, call, place)
  local use, name = READERS[call.name], call.words[1]
  if not use then return table.insert(usage.calls, call) end
  if call.is_computed or not name then return usage.possible[use]:add_start "" end
  usage:note(use, { name = name, place = place })
  -- What a story reads may decide anything in it.
  usage.possible[use]:add(name)
end

---@param handler tw.check.Handler
---@return string
function state.name_of(handler) return string.format('"%s" of plugin "%s"', handler.name, handler.plugin.name) end

return state
