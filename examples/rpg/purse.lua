-- The line at the top of the screen.
local purse = {}
local gold

function purse.load(session)
  assert(session:watch "gold")
  gold = session:variable "gold"
end

function purse.event(_, event)
  if event.kind == "variable" and event.name == "gold" then gold = event.value end
end

function purse.draw(session)
  local words = { "Gold: " .. gold }
  for _, item in ipairs(session.game:view().bag) do
    words[#words + 1] = item.count and item.name .. " x" .. item.count or item.name
  end
  love.graphics.print(table.concat(words, "    "), 20, 15)
end

return purse
