-- `talewick new plugin`: a folder with a working plugin, a story to try it in, a spec, and types for an editor.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local tw = require "talewick"
local writer = require "talewick.cli.writer"

-- In each file, NAME stands for the plugin's name.
local FILES = {}

FILES["plugin.json"] = [[
{ "name": "NAME", "version": "0.1.0", "api": 1 }
]]

FILES["init.lua"] = [[
local tw = require "talewick"

-- In Yarn: <<NAME_hello Ada>>
-- In an adventure: { custom: NAME_hello, args: { who: Ada } }
tw.command("NAME_hello", {
  args = { who = "string" },
  run = function(game, args)
    -- Storage is saved with the game; a Lua variable is not.
    game.storage.greetings = (game.storage.greetings or 0) + 1
    local greeting = game.storage.greetings == 1 and "Hello" or "Hello again"
    game:say(greeting .. ", " .. args.who .. "!")
  end,
})
]]

FILES["try.yarn"] = [[
title: Start
---
<<NAME_hello Ada>>
<<NAME_hello Ada>>
===
]]

FILES["spec/NAME_spec.lua"] = [[
require "talewick"
local testing = require "talewick.testing"

describe("NAME_hello", function()
  it("greets by name", function()
    local result = testing.start():run("NAME_hello", { who = "Ada" })
    assert.same({ "Hello, Ada!" }, result.lines)
  end)

  it("remembers across a save", function()
    local test = testing.start()
    test:run("NAME_hello", { who = "Ada" })
    test:save_and_load()
    assert.same({ "Hello again, Ada!" }, test:run("NAME_hello", { who = "Ada" }).lines)
  end)
end)
]]

FILES[".luarc.json"] = [[
{
  "runtime.version": "Lua 5.4",
  "workspace.library": [".types"],
  "workspace.checkThirdParty": false
}
]]

FILES[".types/busted.lua"] = [[
---@meta
-- What busted gives a spec.

---@type any
assert = nil

---@param name string
---@param body fun()
function describe(name, body) end

---@param name string
---@param body fun()
function it(name, body) end

---@param body fun()
function before_each(body) end

---@param body fun()
function after_each(body) end
]]

local ADVICE = [[
Wrote %s. Its code is in init.lua. Try:
  cd %s
  talewick play try.yarn --plugins .
  talewick test
]]

local TYPES = { "talewick.lua", "engine.lua", "game.lua", "tools.lua", "plugin.lua", "testing.lua" }

---@param engine tw.Engine
---@param name string
---@return table<string, string> texts by path
local function files_for(engine, name)
  local texts = {}
  for path, text in pairs(FILES) do
    texts[path:gsub("NAME", name)] = text:gsub("NAME", name)
  end
  -- The types are built in beside the shipped tables. In a hidden folder, the engine does not read them as modules.
  local shipped = common.need(tw.tables.directory "en"):gsub("tables/en$", "lua/types/")
  for _, file in ipairs(TYPES) do
    texts[".types/" .. file] = common.need(engine:read_text(shipped .. file))
  end
  return texts
end

---@param engine tw.Engine
---@param name string
local function warn_if_shipped(engine, name)
  for _, plugin in ipairs(common.need(engine:plugins())) do
    if plugin.shipped and plugin.name == name then
      common.warn(string.format("this plugin will replace the shipped %q wherever it is loaded", name))
    end
  end
end

---@param options table
return function(options)
  local name, folder = options.name, options.output or options.name
  if not name:find "^%a[%w_-]*$" then
    common.misused("a plugin's name begins with a letter, and has letters, digits, _ and -", "new")
  end
  if disk.examine(folder) then
    common.refuse(folder, "this already exists; choose another name, or remove it")
  end
  local engine = common.open_engine(options)
  local texts = files_for(engine, name)
  for _, within in ipairs { "", "/spec", "/.types" } do
    writer.make_folder(folder .. within)
  end
  for path, text in pairs(texts) do
    writer.write_text(folder .. "/" .. path, text)
  end
  warn_if_shipped(engine, name)
  io.stderr:write(common.printable(ADVICE:format(folder, common.shell_word(folder))))
end
