-- Lints on the fields that only the stock player reads: those that it cannot use, and those that it does not draw.
local Findings = require "talewick.check.findings"
local places = require "talewick.check.art.places"
local strays = require "talewick.check.art.strays"

-- What a layout may hold that is not drawn: a field, by the map whose members have it.
local UNDRAWN_IN_LAYOUT = { walkZones = "zoom", occluders = "layer" }

---@param project tw.check.Project
---@param use tw.IndexEntry of a colour, or of a colour that was left blank
---@return string? written nothing if it is right, or if its type has a finding already
local function wrong_colour(project, use)
  if use.role == "blank" then
    return (project:line(use.file or "", use.line or 0) or ""):match(use.key .. ":%s+(#%x%x%x+)")
  end
  local digits = use.name and use.name:match "^#(%x+)$" or ""
  return #digits ~= 6 and #digits ~= 8 and use.name or nil
end

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param uses tw.check.ArtUses
local function check_values(project, folders, uses)
  for _, use in ipairs(uses.fault or {}) do
    if folders:is_drawn(use.file) then
      project.findings:add("field-invalid", use, { fault = use.name, remedy = use.fix or "correct it" })
    end
  end
  for _, role in ipairs { "colour", "blank" } do
    for _, use in ipairs(uses[role] or {}) do
      local written = folders:is_drawn(use.file) and wrong_colour(project, use)
      if written then project.findings:add("color-invalid", use, { id = written }) end
    end
  end
end

---@param members any
---@param field string
---@return boolean
local function has_member_with(members, field)
  for _, member in pairs(type(members) == "table" and members or {}) do
    if type(member) == "table" and member[field] ~= nil then return true end
  end
  return false
end

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param uses tw.check.ArtUses
local function check_undrawn(project, folders, uses)
  local first = {}
  local function note(field, place)
    if not first[field] or Findings.is_before(place, first[field]) then first[field] = place end
  end
  for _, use in ipairs(uses.undrawn or {}) do
    if folders:is_drawn(use.file) then note(use.key, use) end
  end
  for _, file in ipairs(project.files.layout) do
    local layout = folders:is_drawn(file.path) and project.engine:read(file.path)
    for map, field in pairs(type(layout) == "table" and UNDRAWN_IN_LAYOUT or {}) do
      if has_member_with(layout[map], field) then
        local start = places.of_word(project, { file = file.path, line = 1, column = 1 }, "", map)
        note(field, places.of_word(project, start, "%f[%w]", field))
      end
    end
  end
  for field, place in pairs(first) do
    project.findings:add("field-undrawn", place, { id = field })
  end
end

---@param project tw.check.Project
---@param folders tw.check.Folders
---@param uses tw.check.ArtUses
return function(project, folders, uses)
  check_values(project, folders, uses)
  check_undrawn(project, folders, uses)
  strays(project, folders)
end
