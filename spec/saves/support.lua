local assert = require "luassert"
local content = require "spec.support.content"

local saves = {}

-- A load gave nil and an InvalidSave that is this fault. Returns the error.
function saves.refused(reason, args, game, err)
  assert.refused(reason, args, game, err)
  assert.equal("InvalidSave", err.code)
  return err
end

-- Runs a game that has just been loaded. Gives its lines, and the arguments of each warning by its reason.
function saves.heard(game, err)
  local lines, _, events = content.run(assert(game, tostring(err)))
  local warnings = {}
  for _, event in ipairs(events) do
    if event.kind == "warning" then warnings[event.reason] = event.args or {} end
  end
  return lines, warnings
end

-- The warnings of a game that has gone back from a place in `list`.
function saves.went_back(list, ...) return { ["save-went-back"] = { list = list, actions = { ... } } } end

return saves
