-- A whole host, for Lua 5.4 or LuaJIT. From the root of the checkout:
--   LUA_CPATH='build/release/lua/5.1/?.so' luajit examples/hosts/tour.lua
local tw = require "talewick"

local engine = assert(tw.new())
assert(engine:load(tw.tables.directory "en"))
local drawn = assert(engine:draw("table.oracle", { seed = 7, state = { odds = "likely", chaos = 6 } }))
print("Is the harbour office still open? " .. drawn.results[1].answer .. ".")

local game = assert(engine:play("examples/harbour", { seed = 7 }))
local event = game:next()
while event do
  if event.kind == "line" then
    print(event.name and event.name .. ": " .. event.text or event.text)
    game:answer(event.ticket)
  elseif event.kind == "choice" then
    print("> " .. event.options[1].text)
    game:answer(event.ticket, 1)
  end
  event = game:next()
end
