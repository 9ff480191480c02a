-- Every code that `lint.ignore` may name: those of `check` and `prove`, and one that needs walk areas.
local codes = require "talewick.check.codes"

local ignorable = {
  ["rule-never-run"] = true,
  ["room-never-reached"] = true,
  ["listener-never-run"] = true,
  ["talk-never-opened"] = true,
  ["option-never-taken"] = true,
  ["node-never-reached"] = true,
  ["rule-no-effect"] = true,
  ["fallback-unplayed"] = true,
  ["checkpoint_mismatch"] = true,
  ["walk-link-gate"] = true,
}
for code in pairs(codes) do
  ignorable[code] = true
end

return ignorable
