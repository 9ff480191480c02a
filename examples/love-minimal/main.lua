-- A whole story in LÖVE: examples/love/run --minimal
-- To pack it: talewick pack examples/love-minimal --project examples/harbour --output harbour.love
local talewick = require "talewick.love"

local session = assert(talewick.play("game", { watch = true }))

function love.load() love.graphics.setFont(love.graphics.newFont(22)) end

function love.update(seconds) session:update(seconds) end

function love.draw()
  local line, question = session:line(), session:question()
  love.graphics.clear(0.09, 0.12, 0.2)
  if line then love.graphics.printf((line.name and line.name .. ": " or "") .. line.shown, 60, 80, 680) end
  for number, option in ipairs(question and question.options or {}) do
    local shade = option.enabled and 1 or 0.4
    love.graphics.printf({ { shade, shade, shade }, number .. ". " .. option.text }, 60, 220 + 40 * number, 680)
  end
  if session.ended then love.graphics.print("The end.", 60, 80) end
  love.graphics.print("Space: go on     1-9: choose     F5: save     F9: load", 60, 540, 0, 0.7)
end

function love.keypressed(key)
  local question, number = session:question(), tonumber(key:match "%d$")
  local _, err
  if key == "space" then session:advance() end
  if question and number and key:sub(1, 1) ~= "f" then
    _, err = session:answer(question, number)
  end
  if key == "f5" then
    _, err = session:save "quick"
  end
  if key == "f9" then
    _, err = session:load "quick"
  end
  if err then print(err) end
end
