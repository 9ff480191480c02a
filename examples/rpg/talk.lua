-- Space talks and goes on, a digit chooses, and walking away ends the conversation.
local world = require "world"

local talk, prompts = {}, {}

function talk.load(session)
  for _, node in ipairs(session:nodes()) do
    prompts[node.title] = node.headers.prompt
  end
end

function talk.keypressed(session, key)
  local near, menu, number = world.within_reach(), session:question(), tonumber(key)
  if menu and number then session:answer(menu, number) end
  if key ~= "space" or session:advance() or session:is_running() then return end
  if near and prompts[near.name] then assert(session:start(near.name)) end
end

function talk.update(session)
  if not world.within_reach() then assert(session:stop()) end
end

function talk.draw(session)
  local line, menu, near, graphics = session:line(), session:question(), world.within_reach(), love.graphics
  if not line and not menu then
    if near and prompts[near.name] then graphics.print("Space: " .. prompts[near.name], 40, 560) end
    return
  end
  graphics.setColor(0, 0, 0, 0.8)
  graphics.rectangle("fill", 20, 440, 760, 140, 8)
  graphics.setColor(1, 1, 1)
  if line then graphics.printf((line.name and line.name .. ": " or "") .. line.shown, 40, 460, 720) end
  for number, option in ipairs(menu and menu.options or {}) do
    local shade = option.enabled and 1 or 0.45
    graphics.print({ { shade, shade, shade }, number .. ". " .. option.text }, 40, 430 + 30 * number)
  end
end

return talk
