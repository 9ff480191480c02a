local assert = require "luassert"

local saves = {}

-- A load gave nil and an InvalidSave that is this fault. Returns the error.
function saves.refused(reason, args, game, err)
  assert.refused(reason, args, game, err)
  assert.equal("InvalidSave", err.code)
  return err
end

return saves
