-- A project of stories alone has no rooms. Its scene is set by the headers of the node that spoke last.
local Stage = require "talewick.love.player.stage.stage"
local conversation = require "talewick.love.dialogue.conversation"
local given = require "talewick.love.ui.given"

local story = {}

---@param session tw.love.Session
---@param node string? the latest in the history, if it is left out
---@return table<string, string> headers
function story.scene(session, node)
  for _, entry in ipairs(not node and session:history() or {}) do
    node = not entry.channel and entry.node or node
  end
  return given.table(node and session:nodes(node), 1, "headers")
end

---@param player tw.love.Player
function story.draw_scene(player) player.pictures:backdrop(player.scene.backdrop, Stage.SCREEN) end

---@param player tw.love.Player
function story.draw_lines(player)
  local line = player.session:line()
  if line then conversation.line(player, line) end
end

return story
