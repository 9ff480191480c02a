local talewick = require "talewick.love"
local world = require "world"

local parts, session = {}, nil

---Calls the function of that name in each part that has one.
---@param name string
---@param ... any
local function tell(name, ...)
  for _, part in ipairs(parts) do
    if part[name] then part[name](...) end
  end
end

---@param event tw.love.Event
local function on_event(event)
  if event.kind == "warning" or event.kind == "error" then print(event.file, event.line, event.message) end
  tell("event", session, event)
end

function love.load()
  love.graphics.setFont(love.graphics.newFont(18))
  local engine = assert(talewick.new())
  tell("define", engine)
  session = assert(talewick.play("game", { engine = engine, idle = true, on_event = on_event }))
  tell("load", session)
end

function love.update(seconds)
  world.update(seconds)
  tell("update", session, seconds)
  session:update(seconds)
end

function love.draw()
  world.draw()
  tell("draw", session)
end

function love.keypressed(key) tell("keypressed", session, key) end
table.insert(parts, (require "talk"))
table.insert(parts, (require "purse"))
table.insert(parts, (require "barks"))
table.insert(parts, (require "chest"))
table.insert(parts, (require "gate"))
table.insert(parts, (require "saves"))
