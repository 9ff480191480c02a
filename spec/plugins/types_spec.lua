-- Holds the LuaCATS definitions and the reference against the API that really runs.
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tw = require "talewick"
local testing = require "talewick.testing"

local function types_in(name) return scratch.read("lua/types/" .. name .. ".lua") end

local PLUGIN, TESTING = types_in "plugin", types_in "testing"
local HOST = table.concat({ types_in "talewick", types_in "engine", types_in "game", types_in "tools", "" }, "\n")
local REFERENCE = scratch.read "docs/plugins.md"

local function set_of(names, set)
  set = set or {}
  for _, name in ipairs(names) do
    set[name] = true
  end
  return set
end

local function matches(text, pattern, set)
  set = set or {}
  for name in text:gmatch(pattern) do
    set[name] = true
  end
  return set
end

local function keys_of(fields)
  local set = {}
  for key in pairs(fields) do
    if not key:find "^__" then set[key] = true end
  end
  return set
end

-- With those that it inherits.
local function fields_of(types, class, set)
  local parents, body = types:match("%-%-%-@class " .. class:gsub("%.", "%%.") .. "%f[:\n]([^\n]*)(.-\n)\n")
  set = matches(assert(body, class), "@field ([%a_]+)", set)
  for parent in parents:gmatch "[%w.]+" do
    if types:find("@class " .. parent, 1, true) then fields_of(types, parent, set) end
  end
  return set
end

local function differences(real, written)
  local found = {}
  for name in pairs(real) do
    if not written[name] then found[#found + 1] = name .. " is missing" end
  end
  for name in pairs(written) do
    if not real[name] then found[#found + 1] = name .. " is not real" end
  end
  table.sort(found)
  return found
end

local function agree(real, written)
  assert.is_not_nil(next(real))
  assert.same({}, differences(real, written))
end

local function game_methods() return set_of(tw.new():methods()) end

local function plugin_api()
  local plugin = 'tw.func("names", function() local all = {} for name in pairs(tw) do all[#all + 1] = name end return all end)'
  return matches(assert(memory.render("{{ names()|join(' ') }}", nil, plugin)), "%S+")
end

local function host_methods(object) return keys_of(debug.getmetatable(object).__index) end

-- The engine lists no keys, so they are read from the table that it checks them against.
local function declaration_keys(kind)
  local keys = assert(scratch.read("core/project/definitions.c"):match("%[" .. kind .. "%] = (%b{})"), kind)
  return matches(keys, '"([%a_]+)"', { run = kind ~= "TW_GRAMMAR" or nil })
end

local DEFINITIONS = {
  TW_FILTER = "FilterDefinition",
  TW_FUNCTION = "FunctionDefinition",
  TW_COMMAND = "CommandDefinition",
  TW_ACTION = "ActionDefinition",
  TW_CONDITION = "ConditionDefinition",
  TW_LISTENER = "ListenerDefinition",
  TW_GRAMMAR = "Grammar",
}

local function upvalue(holder, wanted)
  for index = 1, math.huge do
    local name, value = debug.getupvalue(holder, index)
    if assert(name, wanted) == wanted then return value end
  end
end

describe("the types of a plugin", function()
  it("have the functions and the fields of tw", function()
    agree(plugin_api(), matches(PLUGIN, "function Api%.([%a_]+)", fields_of(PLUGIN, "tw.plugin.Api")))
  end)

  it("have the methods of game", function() agree(game_methods(), matches(PLUGIN, "function Game:([%a_]+)")) end)

  for kind, class in pairs(DEFINITIONS) do
    it("have the keys of " .. class, function() agree(declaration_keys(kind), fields_of(PLUGIN, "tw.plugin." .. class)) end)
  end

  it("have the fields of a filter's entry", function()
    local plugin = [[tw.filter("keys", { entry = true, run = function(entry)
      local all = {} for key in pairs(entry) do all[#all + 1] = key end return table.concat(all, " ") end })]]
    local keys = assert(memory.render("{{ pick('l')|keys }}", "l: [{ text: a, gender: f, number: plural }]", plugin))
    agree(matches(keys, "%S+"), fields_of(PLUGIN, "tw.plugin.Entry"))
  end)

  it("are found out when they lack a name, or have one too many", function()
    local wrong = PLUGIN:gsub("function Game:roll", "function Game:toss")
    assert.same({ "roll is missing", "toss is not real" }, differences(game_methods(), matches(wrong, "function Game:([%a_]+)")))
    wrong = PLUGIN:gsub("@field steps_aside", "@field gives_way")
    local found = differences(declaration_keys "TW_ACTION", fields_of(wrong, "tw.plugin.ActionDefinition"))
    assert.same({ "gives_way is not real", "steps_aside is missing" }, found)
  end)
end)

describe("the types of a host", function()
  local engine = assert(tw.new())

  it("have the module's fields", function()
    agree(keys_of(tw), matches(HOST, "\n[function ]*tw%.([%a_]+)", fields_of(HOST, "talewick")))
    agree(keys_of(tw.tables), matches(HOST, "function tw%.tables%.([%a_]+)", fields_of(HOST, "tw.Tables")))
  end)

  it("have the methods of an engine and of a game", function()
    agree(host_methods(engine), matches(HOST, "function Engine:([%a_]+)"))
    agree(host_methods(assert(engine:play "examples/well")), matches(HOST, "function Game:([%a_]+)"))
  end)

  it("have the options and the limits", function()
    local source = scratch.read "core/engine/option_methods.c"
    local draws = source:match "#define DRAW_OPTIONS(.-)clang"
    -- The binding itself takes those that are not plain data.
    local function known(name, others)
      return matches(source:match(name .. "_options%[%] = (%b{})"):gsub("DRAW_OPTIONS", draws), '"([%a_]+)"', others)
    end
    agree(known("engine", { reader = true }), fields_of(HOST, "tw.EngineOptions"))
    agree(matches(source:match "#define LIMITS%(ROW%)(.-)#", "ROW%(([%a_]+)"), fields_of(HOST, "tw.Limits"))
    agree(known("play", { save = true }), fields_of(HOST, "tw.PlayOptions"))
    agree(known "draw", fields_of(HOST, "tw.DrawOptions"))
    agree(known("write", { progress = true }), fields_of(HOST, "tw.WriteOptions"))
    agree(known("prove", { progress = true }), fields_of(HOST, "tw.ProveOptions"))
    agree(known "load", fields_of(HOST, "tw.LoadOptions"))
  end)

  it("have the fields of an error, a listed plugin and its definitions", function()
    local _, err = memory.render("{{ 1|bad }}", nil, 'tw.filter("bad", function() error "no" end)')
    agree(keys_of(err), fields_of(HOST, "tw.Error"))
    local manifest = { name = "m", version = "1", description = "A mod." }
    local files = { ["mods/m/init.lua"] = 'require("talewick").action("give_item", function() end)', ["mods/m/plugin.json"] = manifest }
    local listed = memory.engine(files):plugins()
    agree(keys_of(listed[#listed]), fields_of(HOST, "tw.Plugin"))
    agree(keys_of(listed[1].definitions[1]), fields_of(HOST, "tw.PluginDefinition"))
  end)
end)

describe("the test helper", function()
  it("has its methods and options in its types and on its page", function()
    local methods, page = host_methods(testing.start { plugins = {} }), scratch.read "docs/testing.md"
    agree(methods, matches(TESTING, "function Test:([%a_]+)"))
    agree(methods, matches(page, "`test:([%a_]+)%("))
    agree(upvalue(testing.start, "OPTIONS"), fields_of(TESTING, "tw.testing.Options"))
  end)
end)

describe("docs/plugins.md", function()
  it("has the functions of tw", function() agree(plugin_api(), matches(REFERENCE, "\n| `tw%.([%a_]+)[(`]")) end)

  it("has the methods of game in its tables", function()
    local written = {}
    for cell in REFERENCE:gmatch "\n| (`game:[^|]*)" do
      matches(cell, "`game:([%a_]+)%(", written)
    end
    agree(game_methods(), written)
  end)

  it("has the keys of definitions", function()
    local real, written = {}, { run = true }
    for kind in pairs(DEFINITIONS) do
      for key in pairs(kind ~= "TW_GRAMMAR" and declaration_keys(kind) or {}) do
        real[key] = true
      end
    end
    for cell in REFERENCE:match("\n| Key |(.-)\n\n"):gmatch "\n|([^|]*)" do
      matches(cell, "`([%a_]+)`", written)
    end
    agree(real, written)
  end)
end)

describe("the definitions of types", function()
  it("give each class a name of its own, since two of one name would be merged", function()
    local seen = {}
    for class in (HOST .. PLUGIN .. TESTING):gmatch "@class ([%w.]+)" do
      assert.is_nil(seen[class], class)
      seen[class] = true
    end
    assert.is_true(seen["tw.StoryNode"])
  end)
end)
