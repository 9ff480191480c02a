-- Events as text.
local common = require "talewick.cli.common"
local json = require "talewick.json"
local question = require "talewick.cli.play.question"
local summary = require "talewick.cli.play.summary"

local display = {}

---@param value any
---@return string
local function describe(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts, is_list = {}, json.is_list(value)
  for key, item in pairs(value) do
    local text = type(item) == "table" and "(" .. describe(item) .. ")" or tostring(item)
    parts[is_list and key or #parts + 1] = is_list and text or tostring(key) .. "=" .. text
  end
  if not is_list then table.sort(parts) end
  return table.concat(parts, ", ")
end

---@alias tw.cli.Teller fun(event: tw.Event, style: tw.cli.Style, session: tw.cli.Session): string?

---@type table<string, tw.cli.Teller>
local texts = {}

function texts.line(event, style)
  local text = style:paint(event.shout and "shout" or nil, event.text)
  return event.name and style:paint("@" .. (event.speaker or ""), event.name .. ":") .. " " .. text or text
end

function texts.choice(event, style)
  local options = {}
  for number, option in ipairs(event.options) do
    local note = option.seen and style:note "asked" or not option.enabled and style:note "unavailable"
    options[number] = style:paint(note and "faint" or nil, option.text .. (note or ""))
  end
  return summary.menu(style, options)
end

function texts.action(event, style, session)
  if session.is_map(event) then return summary.places(style, event.args.places, "Stay here") end
  if event.plugin then return question.text(style, event) end
  if not session.is_minigame(event) then
    local outcomes = table.concat(event.outcomes, " | ")
    return style:paint(nil, string.format("[%s(%s) awaits: outcome %s]", event.key, describe(event.args), outcomes))
  end
  local title = style:paint("notice", "[minigame: " .. event.args.id .. "]")
  if not session:pauses_for(event) then return title end
  local prompt = style:word "A terminal cannot play it. How did it go?"
  return title .. " " .. prompt .. "\n" .. summary.menu(style, event.outcomes)
end

---What only moves the picture has no words.
local STAGING = {}
for name in
  ("walk face pose place anim play frame stopAnim prop show hide camera launch spring path follow"):gmatch "%S+"
do
  STAGING[name] = true
end

---@param game tw.Game
---@param move table the arguments of a moveActor
---@return string? format for the character's name
local function coming_or_going(game, move)
  local room = common.need(game:view()).room
  if move.room == move.left or (room ~= move.room and room ~= move.left) then return nil end
  return room == move.room and "%s comes in." or "%s leaves."
end

---@type table<string, fun(arguments: table): string?>
local notices = {
  toast = function(arguments) return arguments.text end,
  sfx = function(arguments) return arguments.caption or arguments.id end,
  phone = function(arguments) return type(arguments.names) == "table" and describe(arguments.names) or nil end,
  music = function(arguments) return arguments.id or arguments.action end,
  ending = function() return "" end,
}

function texts.present(event, style, session)
  local name, arguments = event.name, type(event.args) == "table" and event.args or {}
  if (STAGING[name] and (arguments.room or arguments.mode)) or (name == "music" and event.resumed) then return nil end
  if name == "moveActor" and arguments.left then
    local news = coming_or_going(session.game, arguments)
    return news and style:paint("faint", style:word(news):format(arguments.name))
  end
  if arguments.words and arguments.text then return style:paint("faint", "<<" .. tostring(arguments.text) .. ">>") end
  local text = tostring(notices[name] and notices[name](arguments) or describe(event.args))
  if name == "sfx" and text:find "^%[.*%]$" then return style:paint("faint", text) end
  text = string.format("[%s%s%s]", name, text == "" and "" or ": ", text)
  return style:paint((name == "toast" or name == "phone") and "notice" or "faint", text)
end

function texts.room(_, style, session)
  return (session.interactive and "\n" or "") .. summary.room(style, common.need(session.game:view()))
end

-- Where a picture would have the verb blink and the target glow.
function texts.begin(event, style, session)
  local sentence = event.name == "guide" and event.verb and session.game:sentence(event.verb, event.target)
  return sentence and style:paint("faint", "[" .. style:word "next" .. ": " .. sentence .. "]") or nil
end

function texts.objective(event, style)
  return style:paint("notice", "[" .. style:word "done" .. ": " .. event.title .. "]")
end

function texts.ran(event, style)
  local owner = event.plugin and " in " .. event.plugin or ""
  return style:paint("faint", "(" .. event.source .. ":" .. event.id .. owner .. ")")
end

texts["end"] = function(event, style)
  return not event.channel and style:paint("heading", style:word "The end.") or nil
end

function texts.state(event, style)
  local lines = {}
  local keys = "room player inventory counts used flags variables players props where unlocked scripts done storage"
  for key in keys:gmatch "%S+" do
    if event[key] ~= nil then lines[#lines + 1] = (key .. ": " .. describe(event[key])):gsub(" $", "") end
  end
  return style:paint(nil, table.concat(lines, "\n"))
end

---@param event tw.Event
---@param session tw.cli.Session
function display.event(event, session)
  local text = texts[event.kind] and texts[event.kind](event, session.style, session)
  if text and event.channel and (event.kind == "choice" or event.kind == "action") then
    text = session.style:paint("faint", "[on " .. event.channel .. "]") .. "\n" .. text
  end
  if text then session.style:write(text) end
end

return display
