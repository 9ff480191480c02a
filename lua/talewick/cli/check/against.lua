-- `talewick check NEW --against OLD`: what a patch would do to players' saves.
local common = require "talewick.cli.common"
local ignoring = require "talewick.check.ignoring"
local json = require "talewick.json"

local against = {}

---@param migration table<string, any>
---@return string yaml
local function spell_migration(migration)
  local lines = {}
  for key, value in pairs(migration) do
    if key ~= "from" then lines[#lines + 1] = ("    %s: %s\n"):format(key, json.encode(value)) end
  end
  table.sort(lines)
  local head = ("saveVersion: %d\nmigrations:\n  - from: %d\n"):format(migration.from + 1, migration.from)
  return head .. table.concat(lines)
end

---@param engine tw.Engine
---@param path string of the new version
---@return string where its migrations are written
local function home_of_migrations(engine, path)
  for _, file in ipairs(common.need(engine:index(path)).files) do
    if file.kind == "game" then return file.path end
  end
  local stem, extension = path:match "^(.*)%.(%w+)$"
  if extension == "yarnproject" then return (path:gsub("[^/]*$", "migrations.yaml", 1)) end
  if extension and engine:read_text(path) then return stem .. ".migrations.yaml" end
  return path:gsub("/+$", "") .. "/migrations.yaml"
end

---Of the usual findings, only those that keep the new version from loading are given, and then there is no review.
---@param engine tw.Engine
---@param options table
---@param usual tw.Diagnostic[]
---@return tw.Diagnostic[] diagnostics
---@return table? saves
function against.review(engine, options, usual)
  local faults = {}
  for _, diagnostic in ipairs(usual) do
    faults[#faults + 1] = diagnostic.code:find "^%u" and diagnostic or nil
  end
  if faults[1] then return faults end
  local review = common.need(engine:compare(options.path, options.against))
  local file = review.migration and home_of_migrations(engine, options.path)
  local saves = { things = review.things, migration = review.migration, migration_file = file }
  return ignoring.apply(review.findings, options.ignore), saves
end

---@param saves table as `review` gives it
---@return string text
function against.summary(saves)
  local things, text = saves.things, ""
  if things then
    text = ("For saves, %d things are unchanged, %d are followed through an edit, and %d are gone or in doubt.\n")
      :format(things.kept, things.followed, things.gone)
  end
  if not saves.migration then return text end
  local file = common.printable(saves.migration_file)
  return ("%sThe migration to write, in %s:\n\n%s\n"):format(text, file, spell_migration(saves.migration))
end

return against
