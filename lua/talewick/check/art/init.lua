-- Lints on pictures, sounds and fonts, and on the fields that only the stock player reads. Another host may give those
-- fields its own meaning, so none of these findings is an error, and most are given only where there is art.
local Folders = require "talewick.check.art.folders"
local check_fields = require "talewick.check.art.fields"
local check_files = require "talewick.check.art.files"
local check_poses = require "talewick.check.art.poses"
local named_in = require "talewick.check.art.named"

---The index's uses of the kind "art", by role.
---@alias tw.check.ArtUses table<string, tw.IndexEntry[]?>

---@param project tw.check.Project
return function(project)
  local folders, uses = Folders.new(project), {}
  for _, use in ipairs(project.inspection.uses) do
    if use.kind == "art" then
      uses[use.role] = uses[use.role] or {}
      table.insert(uses[use.role], use)
    end
  end
  check_files(project, folders, named_in(project, uses))
  check_fields(project, folders, uses)
  check_poses(project, folders, uses)
end
