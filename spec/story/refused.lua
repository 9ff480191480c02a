local assert = require "luassert"

---Asserts that a call gave nil and an error with this code, this reason and at least these arguments.
---@return table err
return function(code, reason, args, result, err)
  assert.refused(reason, args, result, err)
  assert.equal(code, err.code)
  return err
end
