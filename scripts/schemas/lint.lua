-- The `lint` field of a game, a story or a manifest.
local forms = require "scripts.schemas.forms"
local ignorable = require "talewick.check.ignorable"

local names = {}
for code in pairs(ignorable) do
  names[#names + 1] = code
end
table.sort(names)

local entry = { type = "string", examples = names }
return forms.record(
  { ["ignore!"] = forms.list(entry, 'Findings to leave out: "code", "code:id" or "code:room/path".') },
  "Settings for talewick check."
)
