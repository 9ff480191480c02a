-- Engines whose files are Lua strings, so that a spec shows its content beside what it expects.
local json = require "dkjson"
local tw = require "talewick"

local memory = {}

-- A file's content is text, or a table that is written as JSON.
function memory.reader(files)
  local function read(path)
    local content = files[path]
    return type(content) == "table" and json.encode(content, { indent = true }) or content
  end
  local function list(path)
    local names, seen = {}, {}
    for name in pairs(files) do
      local child = name:sub(1, #path + 1) == path .. "/" and name:sub(#path + 2):match "^[^/]+"
      if child and not seen[child] then
        names[#names + 1], seen[child] = child, true
      end
    end
    return #names > 0 and names or nil
  end
  return { read = read, list = list }
end

-- Loads every file under mods/ as a plugin. Returns nil and the error if one fails.
function memory.engine(files, options)
  local reader, settings = memory.reader(files), {}
  for key, value in pairs(options or {}) do
    settings[key] = value
  end
  settings.reader, settings.plugins = reader, reader.list "mods" and { "mods" } or nil
  return tw.new(settings)
end

-- An engine with `yaml` loaded as t.yaml, and `plugin` (the code after its `require`) if there is one.
function memory.tables(yaml, plugin, options)
  local files = { ["t.yaml"] = yaml, ["mods/mod.lua"] = plugin and 'local tw = require "talewick" ' .. plugin }
  local engine, err = memory.engine(files, options)
  if err then return nil, err end
  local loaded
  loaded, err = engine:load "t.yaml"
  return loaded and engine, err
end

-- Draws one template once. `lists` is the YAML under `lists:`, on one line or indented by two spaces.
function memory.render(template, lists, plugin)
  local yaml = ("generators:\n  g:\n    templates: %s\nlists:\n  %s\n"):format(json.encode(template), lists or "{}")
  local engine, err = memory.tables(yaml, plugin)
  if not engine then return nil, err end
  local drawn
  drawn, err = engine:draw("g", { seed = 1 })
  engine:close()
  return drawn and drawn.results[1], err
end

return memory
