-- A name in public_names.txt has been promised. Lines may be added there, and never changed or taken out.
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

describe("the public names", function()
  local present, promised = {}, {}

  setup(function()
    for _, gather in ipairs { add_c_names, add_lua_names, add_module_names, add_plugin_names, add_command_line } do
      gather(function(name) present[name] = true end)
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

  it("that are there have all been promised", function() assert.equal("", only_in(present, promised)) end)
end)
