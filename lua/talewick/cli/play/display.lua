-- Events and views as text.
local common = require "talewick.cli.common"

local display = {}

---@param value any
---@return string
local function describe(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do
    local text = type(item) == "table" and "(" .. describe(item) .. ")" or tostring(item)
    parts[type(key) == "number" and key or #parts + 1] = type(key) == "number" and text or key .. "=" .. text
  end
  if value[1] == nil then table.sort(parts) end
  return table.concat(parts, ", ")
end

---@param things { name: string, locked: boolean? }[]
---@return string
local function names_of(things)
  local names = {}
  for index, thing in ipairs(things) do
    names[index] = thing.locked and thing.name .. " (used)" or thing.name
  end
  return table.concat(names, ", ")
end

---@param view tw.View
---@return string
function display.bag(view) return #view.bag > 0 and "You carry: " .. names_of(view.bag) or "You carry nothing." end

---@param view tw.View
---@return string
function display.room(view)
  local lines = { "== " .. view.room_name .. " ==" }
  if #view.targets > 0 then lines[#lines + 1] = "You see: " .. names_of(view.targets) end
  if #view.bag > 0 then lines[#lines + 1] = display.bag(view) end
  return table.concat(lines, "\n")
end

---@type table<string, fun(event: tw.Event, game: tw.Game): string>
local texts = {}

function texts.line(event) return event.name and event.name .. ": " .. event.text or event.text end

function texts.choice(event)
  local lines = {}
  for number, option in ipairs(event.options) do
    lines[number] = string.format("  %d. %s", number, option.text)
  end
  return table.concat(lines, "\n")
end

function texts.action(event)
  local outcomes = table.concat(event.outcomes, " | ")
  return string.format("[%s(%s) awaits: outcome %s]", event.key, describe(event.args), outcomes)
end

function texts.present(event)
  local arguments = event.name == "toast" and type(event.args) == "table" and event.args.text or describe(event.args)
  return string.format("[%s%s%s]", event.name, arguments == "" and "" or ": ", arguments)
end

function texts.room(_, game) return display.room(common.need(game:view())) end

texts["end"] = function() return "The end." end

function texts.state(event)
  local lines = {}
  for _, key in ipairs { "room", "inventory", "used", "flags", "variables", "done" } do
    if event[key] ~= nil then lines[#lines + 1] = (key .. ": " .. describe(event[key])):gsub(" $", "") end
  end
  return table.concat(lines, "\n")
end

---@param event tw.Event
---@param game tw.Game
function display.event(event, game)
  if texts[event.kind] then print(common.printable(texts[event.kind](event, game))) end
end

return display
