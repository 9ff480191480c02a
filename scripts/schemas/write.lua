-- Usage: talewick run scripts/schemas/write.lua FOLDER, from the checkout's root.
-- Writes FOLDER/schemas and FOLDER/reference from the tables of core/format. Both folders must exist.
local json = require "talewick.json"
local tw = require "talewick"

package.path = "./?.lua;" .. package.path
local page = require "scripts.schemas.page"
local schema = require "scripts.schemas.schema"

---@alias tw.format.Type table<string, any> the members of a tw_type_spec that tables.c prints
---@alias tw.format.Field table<string, any> those of a tw_field_spec

---@class tw.format.Format
---@field name string
---@field title string
---@field file string where such a document is kept
---@field guide string the page of docs/ that explains it
---@field root? tw.format.Type
---@field definitions? tw.format.Type[] the named types that no earlier format has

---@type tw.format.Format[]
local FORMATS = {
  { name = "game", title = "game", file = "`game.json` or `game.yaml`", guide = "adventures" },
  {
    name = "content",
    title = "plugin content",
    file = "a plugin's `content.json` or `content.yaml`",
    guide = "changing",
  },
  { name = "commands", title = "custom commands", file = "`commands.json`", guide = "adventures" },
  { name = "layout", title = "layout", file = "`layout/ROOM.json`", guide = "staging" },
  { name = "translation", title = "translation", file = "`locales/LANG.json`", guide = "translations" },
  { name = "story", title = "story", file = "a JSON or YAML file in `stories/`", guide = "stories" },
  { name = "table", title = "tables", file = "a file in `tables/`", guide = "tables" },
  { name = "migrations", title = "migrations file", file = "`migrations.yaml` or `migrations.json`", guide = "saves" },
  { name = "prove", title = "prove file", file = "`prove.yaml` or `prove.json`", guide = "prove" },
  { name = "plugin", title = "plugin manifest", file = "a plugin's `plugin.json`", guide = "plugins" },
}

---@return table<string, tw.format.Type>
local function read_tables()
  local program, types = os.tmpname(), {}
  local build = "cc -std=c11 -Icore -Icore/include scripts/schemas/tables.c core/format/*_format.c -o '%s' && '%s'"
  local pipe = assert(io.popen(build:format(program, program)))
  local chunk = pipe:read "a"
  local has_run = pipe:close()
  os.remove(program)
  assert(has_run, "cannot build and run scripts/schemas/tables.c")
  local function type_at(index)
    types[index] = types[index] or {}
    return types[index]
  end
  return assert(load(chunk))(type_at, function(index, members)
    for key, member in pairs(members) do
      type_at(index)[key] = member
    end
  end)
end

---What each command does is in the table of commands.
---@param cases tw.format.Field[]
local function describe_commands(cases)
  local engine <close> = assert(tw.new())
  local forms = assert(engine:commands())
  assert(#forms == #cases, "command_table.c and command_format.c must list the same commands")
  for index, form in ipairs(forms) do
    assert(form.key == cases[index].key, form.key .. " must have one place in command_table.c and command_format.c")
    cases[index].about = form.summary
  end
end

---Gives each type that `part` leads to a `home`: the first format that uses it.
---@param format tw.format.Format
---@param part table a type, a field or a list of them
local function claim(format, part)
  if part.home then return end
  if part.kind then part.home = format.name end
  if part.name then table.insert(format.definitions, part) end
  for _, key in ipairs { "type", "fields", "cases", "with", "item", "choices", "otherwise" } do
    if part[key] then claim(format, part[key]) end
  end
  for _, member in ipairs(part) do
    claim(format, member)
  end
end

---@param path string
---@param text string
local function write(path, text)
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(text, "\n"))
end

local folder, roots = assert(..., "give the folder to write to"), read_tables()
describe_commands(roots.command.cases)
for _, format in ipairs(FORMATS) do
  format.root, format.definitions = roots[format.name], {}
  claim(format, format.root)
  table.sort(format.definitions, function(left, right) return left.name < right.name end)
  write(("%s/schemas/%s.schema.json"):format(folder, format.name), json.encode(schema(format), ""))
  write(("%s/reference/%s.md"):format(folder, format.name), page(format))
end
