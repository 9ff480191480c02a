-- locales/LANG.json.
local forms = require "scripts.schemas.forms"

return {
  title = "Talewick translation",
  description = "The text for each id, in one language.",
  type = "object",
  properties = {},
  patternProperties = { ["^_"] = forms.anything "A note, which is ignored." },
  additionalProperties = { type = { "string", "null" }, description = "The translation; empty while there is none." },
}
