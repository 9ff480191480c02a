-- Every code that `lint.ignore` may name: those of `check`, `check --against` and `prove`, and one that needs
-- walk areas.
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
  ["save-follows"] = true,
  ["save-goes-back"] = true,
  ["save-script-resumes"] = true,
  ["save-mark-kept"] = true,
  ["save-mark-lost"] = true,
  ["save-name-changed"] = true,
  ["save-name-gone"] = true,
  ["save-value-lost"] = true,
}
for code in pairs(codes) do
  ignorable[code] = true
end

return ignorable
