-- `./dev bench [SECTION]...` measures those sections, or all. docs/performance.md has the method.
local SECTIONS =
  { "draws", "table_loading", "proofs", "stories", "story_loading", "novels", "adventure_loading", "web", "python" }

for _, name in ipairs(arg[1] and arg or SECTIONS) do
  print(name)
  require("bench." .. name)()
end
