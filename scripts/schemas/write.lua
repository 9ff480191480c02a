-- Usage: talewick run scripts/schemas/write.lua FOLDER, from the checkout's root. Writes every JSON Schema there.
local json = require "talewick.json"

package.path = "./?.lua;" .. package.path

local folder = assert(..., "give the folder to write to")
for _, name in ipairs { "game", "content", "commands", "layout", "translation", "story", "table", "plugin" } do
  local schema = require("scripts.schemas." .. name)
  schema["$schema"] = "http://json-schema.org/draft-07/schema#"
  schema.properties["$schema"] = { type = "string", description = "The schema that an editor holds this file to." }
  local file <close> = assert(io.open(string.format("%s/%s.schema.json", folder, name), "w"))
  assert(file:write(json.encode(schema, ""), "\n"))
end
