-- public_names.txt lists the functions, methods, commands, options and shipped names that the docs show. Users may rely
-- on those, so one leaves the list only with an upgrade step in CHANGELOG.md. Any other name may change freely.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local function add_c_names(add)
  local header = scratch.read("core/include/talewick.h"):gsub("/%*.-%*/", "")
  for name in header:gmatch "%f[%w_][tT][wW]_[%w_]+" do
    add("c " .. name)
  end
  for name, body in header:gmatch "struct (tw_[%w_]+) (%b{})" do
    local fields = body:gsub("%(%*([%w_]+)%)%b()", "%1")
    for field in fields:gmatch "([%w_]+)[,;]" do
      add("c " .. name .. "." .. field)
    end
  end
end

local function add_keys(add, prefix, holder)
  for name in pairs(holder) do
    if not name:find "^_" then add("lua " .. prefix .. name) end
  end
end

local function add_lua_names(add)
  local engine <close> = assert(tw.new())
  add_keys(add, "tw.", tw)
  add_keys(add, "tw.tables.", tw.tables)
  add_keys(add, "engine:", debug.getmetatable(engine).__index)
  add_keys(add, "game:", debug.getmetatable(assert(engine:play "examples/well")).__index)
  for _, name in ipairs(engine:methods()) do
    add("plugin game:" .. name)
  end
  for _, plugin in ipairs(engine:plugins()) do
    for _, definition in ipairs(plugin.definitions) do
      add(("shipped %s %s"):format(definition.kind, definition.name))
    end
  end
  assert(engine:load(tw.tables.directory()))
  for _, generator in ipairs(engine:list()) do
    add("shipped generator " .. generator.name)
  end
  for _, command in ipairs(engine:commands()) do
    add("command " .. command.key)
  end
end

-- The layer runs only in LÖVE, so its names are those that its source defines and its page tells of.
local function add_module_names(add)
  local page = scratch.read "docs/love.md"
  for name in (scratch.read "lua/talewick/love.lua" .. scratch.read "lua/talewick/love/session.lua"):gmatch "\nfunction ([%w_.:]+)" do
    if page:find(name:match "[.:].*" .. "(", 1, true) then add("talewick.love " .. name) end
  end
  for name in scratch.read("lua/types/testing.lua"):gmatch "\nfunction ([%w_.:]+)" do
    add("talewick.testing " .. name)
  end
end

local function add_plugin_names(add)
  local folder =
    scratch.folder { ["m.lua"] = 'local names = "" for name in pairs(require "talewick") do names = names .. " @" .. name end error(names)' }
  for name in select(2, tw.new { plugins = { folder } }).message:gmatch "@(%S+)" do
    add("plugin tw." .. name)
  end
end

local function add_command_line(add)
  for command in scratch.talewick({ "--help" }).out:match("Commands:(.*)"):gmatch "\n   (%l+)" do
    add("cli " .. command)
    for option in scratch.talewick({ command, "--help" }).out:gmatch "\n +[%-%l, ]-(%-%-[%l-]+)" do
      add("cli " .. command .. " " .. option)
    end
  end
end

local function read_manual()
  local pages = { scratch.read "README.md" }
  for name in lfs.dir "docs" do
    if name:find "%.md$" then pages[#pages + 1] = scratch.read("docs/" .. name) end
  end
  return table.concat(pages)
end

-- The header is the manual of the C API, but for what it says is the engine's own.
local ENGINES_OWN = { ["c TW_API"] = true, ["c TW_BUILDING_LIBRARY"] = true, ["c tw_value.hints"] = true, ["c tw_value.internal"] = true }

-- A method or a field must be shown with its colon or its dot.
local function is_shown(name, manual)
  if name:find "^c " then return not ENGINES_OWN[name] end
  local word = not name:find "^shipped " and name:match "[.:][%w_]+$" or name:match "%S+$"
  return manual:find((word:find "^%w" and "%f[%w]" or "") .. word:gsub("%p", "%%%0") .. "%f[^%w_-]") ~= nil
end

describe("the public names", function()
  local present, shown, promised = {}, {}, {}

  setup(function()
    local manual = read_manual()
    for _, gather in ipairs { add_c_names, add_lua_names, add_module_names, add_plugin_names, add_command_line } do
      gather(function(name) present[name], shown[name] = true, is_shown(name, manual) or nil end)
    end
    for name in io.lines "spec/trust/public_names.txt" do
      promised[name] = true
    end
  end)

  local function only_in(one, other)
    local names = {}
    for name in pairs(one) do
      if not other[name] then names[#names + 1] = name end
    end
    table.sort(names)
    return table.concat(names, "\n")
  end

  it("that were promised are all still there", function() assert.equal("", only_in(promised, present)) end)

  it("that the docs show have all been promised", function() assert.equal("", only_in(shown, promised)) end)

  it("that were promised are all shown by the docs", function() assert.equal("", only_in(promised, shown)) end)
end)
