-- Lints on props. A game with no art may have props that are only names.
local tree = require "talewick.check.tree"

---@param project tw.check.Project
---@param game tw.check.Node
return function(project, game)
  local blank, has_art = {}, false
  for _, room in ipairs(tree.children(game, "rooms")) do
    for _, prop in ipairs(tree.fields(room, "props")) do
      local is_drawn = tree.get(prop, "img") ~= nil or tree.children(prop, "states")[1] ~= nil
      has_art = has_art or is_drawn
      if prop.by_key and not is_drawn then table.insert(blank, prop) end
    end
  end
  for _, prop in ipairs(blank) do
    -- A plugin's may be meant for games with no art.
    if has_art and prop.file == game.file or not tree.get(prop, "name") then
      project.findings:add("prop-blank", tree.at_key(prop), { id = prop.key })
    end
  end
end
