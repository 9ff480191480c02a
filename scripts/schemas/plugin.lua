-- A plugin's plugin.json.
local forms = require "scripts.schemas.forms"

local text = forms.text

---@param description string
---@return table
local function requirements(description)
  return forms.either({
    forms.map(text 'A range of versions: "*", or versions after >=, >, <=, <, = or ^, as in ">=1.2 <3".'),
    forms.list(text 'A name, and perhaps a range, as in "quests >= 1.0".'),
  }, description)
end

local manifest = forms.record({
  ["name!"] = text "What other plugins and saves know it by.",
  version = text 'Its version, such as "1.2.0".',
  api = forms.one_of({ 1 }, "The plugin API that it is written for."),
  depends = requirements "The plugins that it needs, which load before it.",
  optional = requirements "Plugins that may be absent, but load before it if they are there.",
  lint = require "scripts.schemas.lint",
}, "The name and needs of a plugin that is a folder.")
manifest.title = "Talewick plugin manifest"

return manifest
