-- The families of seeded projects that are small enough for naive.lua, by name. A family has:
--   generate(seed)  which gives a project, as small_project.lua describes it
--   features        lists of the names of what its projects are meant to hold between them
--   inputs          the kinds of input that they are meant to accept between them, as naive_inputs.lua names those
--   statuses        those that they are meant to have between them, if not all
local small_adventures = require "spec.prove.small_adventures"

return {
  adventures = small_adventures.adventures,
  scripts = small_adventures.scripts,
  stories = require "spec.prove.small_stories",
  numbers = require "spec.prove.small_numbers",
}
