-- The view as text: the room, the bag, the map, the objectives.
local summary = {}

---@param style tw.cli.Style
---@param label string
---@param things { name: string, count: integer?, locked: boolean? }[]
---@return string?
local function listing(style, label, things)
  local names = {}
  for index, thing in ipairs(things) do
    local name = thing.name .. ((thing.count or 1) > 1 and " ×" .. thing.count or "")
    names[index] = thing.locked and style:paint("faint", name .. style:note "used") or style:paint(nil, name)
  end
  return #names > 0 and style:paint("label", style:word(label)) .. " " .. table.concat(names, ", ") or nil
end

---@param style tw.cli.Style
---@param entries string[] already painted
---@return string
function summary.menu(style, entries)
  local lines = {}
  for number, entry in ipairs(entries) do
    lines[number] = "  " .. style:paint("number", number .. ".") .. " " .. entry
  end
  return table.concat(lines, "\n")
end

---@param style tw.cli.Style
---@param view tw.View
---@return string
function summary.bag(style, view) return listing(style, "You carry:", view.bag) or style:word "You carry nothing." end

---@param style tw.cli.Style
---@param view tw.View
---@return string
function summary.room(style, view)
  local things, people, exits = {}, {}, {}
  for _, target in ipairs(view.targets) do
    local group = target.exit and exits or target.character and people or things
    if target.character ~= view.player then group[#group + 1] = target end
  end
  local lines = { style:paint("heading", "== " .. view.room_name .. " ==") }
  for _, player in ipairs(#view.players > 1 and view.players or {}) do
    if player.id == view.player then lines[2] = listing(style, "You are:", { { name = player.name } }) end
  end
  lines[#lines + 1] = listing(style, "You see:", things)
  lines[#lines + 1] = listing(style, "Here:", people)
  lines[#lines + 1] = listing(style, "Exits:", exits)
  lines[#lines + 1] = listing(style, "You carry:", view.bag)
  return table.concat(lines, "\n")
end

---@param style tw.cli.Style
---@param places tw.Place[]
---@param last string? makes it a menu, with this as its last entry
---@return string
function summary.places(style, places, last)
  local entries = {}
  for index, place in ipairs(places) do
    local note = place.here and style:paint("faint", style:note "here")
    note = note or place.news and style:paint("notice", style:note "news")
    entries[index] = style:paint(nil, place.name) .. (note or "")
  end
  entries[#entries + 1] = last and style:word(last)
  if last then return style:paint("label", style:word "Where to?") .. "\n" .. summary.menu(style, entries) end
  return #entries > 0 and style:paint("label", style:word "You can travel to:") .. " " .. table.concat(entries, ", ")
    or style:word "There is nowhere to travel to."
end

---@param style tw.cli.Style
---@param objectives tw.Objective[]
---@return string
function summary.objectives(style, objectives)
  local lines = {}
  local function add_below(parent, indent)
    for _, objective in ipairs(objectives) do
      if objective.parent == parent then
        local text = (objective.done and "[x] " or "[ ] ") .. objective.title
        text = text .. (objective.optional and style:note "optional" or "")
        lines[#lines + 1] = indent .. style:paint(objective.done and "faint" or nil, text)
        add_below(objective.id, indent .. "  ")
      end
    end
  end
  add_below(nil, "")
  return #lines > 0 and table.concat(lines, "\n") or style:word "This game lists no objectives."
end

return summary
