-- The hooks, listeners and verbs of seeded projects. Each works on the item `key` and on `a`, which is a flag in an
-- adventure and a variable in a story.
local ANYWHERE = {
  ["hook that refuses a gain"] = [[
tw.before("item:gain", function(game) if IS_A then game:say "Too heavy." return false end end)]],
  ["hook that changes a gain"] = [[
tw.before("item:gain", function(game, data) if IS_A then data.item, data.count = "key", 1 end end)]],
  ["hook that refuses a choice"] = [[
tw.before("choice", function(game, data) if IS_A and data.text:find "2" then return false end end)]],
  ["hook that writes at a choice"] = [[
tw.before("choice", { writes = WRITES, run = function(game, data) if data.text:find "1" then SET_A(not IS_A) end end })]],
  ["hook that refuses an action"] = [[
tw.before("action", function(game, data) if IS_A and (data.a == "door" or data.verb == "wave") then return false end end)
tw.verb("wave", { writes = WRITES, run = function(game) SET_A(not IS_A) end })]],
  ["listener of the bag"] = [[
tw.on("item:gain", { writes = WRITES, run = function(game) game:say "Got it." SET_A(true) end })
tw.on("item:lose", { writes = WRITES, run = function(game) SET_A(false) end })]],
  ["listener of choices"] = [[
tw.on("choice", { writes = WRITES, run = function(game)
  game.storage.is_odd = not game.storage.is_odd or nil
  if not game.storage.is_odd then SET_A(true) end
end })]],
  ["verb with no argument"] = [[
tw.verb("hum", { writes = WRITES, when = function(game) return not IS_A end, run = function(game) SET_A(true) end })]],
  ["verb with a line"] = [[
tw.verb("dig", { writes = { inventory = true }, when = function(game) return IS_A end, run = function(game)
  game:gain "key"
  game:say "Dug."
end })]],
  ["verb with a truth value"] = [[
tw.verb("turn", { args = { on = "boolean" }, writes = WRITES, run = function(game, args)
  if game:has "key" or not args.on then SET_A(args.on) end
end })]],
  ["verb with an item"] = [[
tw.verb("drop", { args = { item = "item" }, writes = { inventory = true }, run = function(game, args) game:lose(args.item) end })]],
  ["verb with completions"] = [[
tw.verb("chant", { args = { word = "string?" }, completion = { word = { "up", "down" } }, writes = WRITES, run = function(game, args)
  if args.word == "down" then SET_A(false) elseif not args.word and game:has "key" then SET_A(true) end
end })]],
}

local ONLY_IN_ADVENTURES = {
  ["hook that changes an action"] = [[
tw.before("action", function(game, data) if IS_A and data.a == "gate" then game:say "This way." data.a = "door" end end)]],
  ["listener of actions"] = [[
tw.on("action", { writes = WRITES, run = function(game, data) if data.a == "cat" then SET_A(not IS_A) end end })]],
  ["listener of rooms"] = [[
tw.on("room:enter", { writes = WRITES, run = function(game, data) SET_A(data.room == "west") end })]],
}

-- Gives the plugins of all the tables by name, with their words in capitals replaced.
local function written(words, ...)
  local plugins = {}
  for _, pieces in ipairs { ... } do
    for name, piece in pairs(pieces) do
      plugins[name] = 'local tw = require "talewick"\n' .. piece:gsub("%u[%u_]+%(?", words) .. "\n"
    end
  end
  return plugins
end

local ON_FLAG = { IS_A = '(game:get "a" == true)', ["SET_A("] = 'game:set("a", ', WRITES = '{ flags = { "a" } }' }
local ON_VARIABLE = { IS_A = 'game:variable "a"', ["SET_A("] = 'game:set_variable("a", ', WRITES = '{ variables = { "a" } }' }

return { for_adventures = written(ON_FLAG, ANYWHERE, ONLY_IN_ADVENTURES), for_stories = written(ON_VARIABLE, ANYWHERE) }
