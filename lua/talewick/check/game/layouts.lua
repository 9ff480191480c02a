-- Lints on layouts. A game of pure logic has none, and is not asked for any.
local system = require "talewick.cli.system"
local tree = require "talewick.check.tree"

local PLACED_AS = { hotspots = "hotspots", exits = "hotspots", props = "props", actors = "actors" }

---@param findings tw.check.Findings
---@param room tw.check.Node
---@param layout tw.check.Node
local function check_layout(findings, room, layout)
  if not tree.get(layout, "entries", "default") then
    findings:add(
      "layout-no-default",
      tree.at_key(tree.get(layout, "entries") or layout),
      { id = tree.text(room, "id") }
    )
  end
  for group, placed in pairs(PLACED_AS) do
    for _, thing in ipairs(tree.fields(room, group)) do
      -- A plugin has no way to place what it adds.
      if thing.file == room.file and not tree.get(layout, placed, thing.key) then
        findings:add("layout-incomplete", tree.at_key(thing), { id = thing.key, group = placed, file = layout.file })
      end
    end
  end
end

---@param path string
---@return string?
local function room_of(path) return system.compose(path:match "[^/]*$"):match "(.*)%.%a+$" end

---@param project tw.check.Project
---@param _ tw.check.Node
---@param outline tw.check.Outline
return function(project, _, outline)
  local layouts = {}
  for _, file in ipairs(project.files.unread) do
    layouts[room_of(file.path) or ""] = false
  end
  for _, file in ipairs(project.files.layout) do
    layouts[room_of(file.path) or ""] = file.tree.by_key and file.tree or false
  end
  for id, room in pairs(project.files.layout[1] and outline.rooms or {}) do
    if layouts[id] then check_layout(project.findings, room, layouts[id]) end
    if layouts[id] == nil then project.findings:add("layout-missing", room, { id = id }) end
  end
end
