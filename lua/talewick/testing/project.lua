-- The project that a test plays in, kept in memory, and a reader that sees it as well as the disk.
local json = require "talewick.json"

local project = { PATH = "(test)" }

---@param things table? ids, or definitions by id
---@param into table
---@return table into
local function definitions_of(things, into)
  for key, thing in pairs(things or {}) do
    into[type(key) == "number" and thing or key] = type(key) == "number" and { name = thing } or thing
  end
  return json.object(into)
end

---@param options tw.testing.Options
---@param more_items table definitions by id
---@return table
local function bare_game(options, more_items)
  return {
    id = "test",
    hero = "hero",
    characters = definitions_of(options.characters, { hero = { name = "Hero" } }),
    items = definitions_of(options.items, definitions_of(more_items, {})),
    start = { room = "room" },
    rooms = { { id = "room", name = "Room" } },
  }
end

---@param value boolean|number|string
---@return string
local function type_of(value)
  return type(value) == "number" and not tostring(value):find "[.e]" and "integer" or type(value)
end

---Only a story can declare a variable.
---@param variables table<string, boolean|number|string>
---@return table
local function story_declaring(variables)
  local declared = json.object {}
  for name, value in pairs(variables) do
    local kind = type_of(value)
    declared[name] = { name = name, valueType = { kind = kind }, initialValue = { type = kind, value = value } }
  end
  return { execution = { variables = declared, nodes = json.object {}, entries = json.object {} } }
end

---@param options tw.testing.Options
---@param more_items table for the bare game to declare
---@return table<string, string> texts by path
function project.files(options, more_items)
  local contents, files = {}, {}
  if options.game == nil then
    contents["game.json"] = bare_game(options, more_items)
    contents["stories/variables.json"] = options.variables and story_declaring(options.variables)
  elseif type(options.game) == "table" then
    contents["game.json"] = options.game
  end
  for _, source in ipairs { contents, options.files or {} } do
    for path, content in pairs(source) do
      files[project.PATH .. "/" .. path] = type(content) == "table" and json.encode(content) or content
    end
  end
  return files
end

---@param path string
---@return string?, string?
function project.read_from_disk(path)
  local file, cause = io.open(path, "rb")
  local bytes
  if file then
    bytes, cause = file:read "*a"
    file:close()
  end
  return bytes, cause and cause:match "([^:]*)$":gsub("^ ", "")
end

---@param files table<string, string>
---@return tw.Reader
function project.reader(files)
  local function read(path)
    if files[path] then return files[path] end
    return project.read_from_disk(path)
  end
  local function list(path)
    local names, seen = {}, {}
    for name in pairs(files) do
      local child = name:sub(1, #path + 1) == path .. "/" and name:sub(#path + 2):match "^[^/]+"
      if child and not seen[child] then
        names[#names + 1], seen[child] = child, true
      end
    end
    return names[1] and names or require("talewick.disk").list(path)
  end
  return { read = read, list = list }
end

return project
