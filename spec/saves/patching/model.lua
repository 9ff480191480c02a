-- Random content in which every thing has a true identity, `uid`, and random edits to it. The engine never sees a uid
-- except where it takes no notice of one, as in a tag.
--
-- Content is a list of units: nodes or rules. A unit's `body` holds lines, effects, once and if blocks, menus and calls,
-- and a menu's holds options.
local random = math.random

local model = {}

local COMMON_TEXTS = { "Yes", "No", "Any news?", "Goodbye" }

local function chance(share) return random() < share end
local function pick(list) return list[random(#list)] end

-- `maker` has the count of uids so far, the share of things that get an id, and what the dialect `can` say.
local function new(maker, kind, fields)
  maker.count = maker.count + 1
  fields.kind, fields.uid = kind, maker.count
  if kind ~= "effect" and kind ~= "call" and chance(maker.id_share) then fields.id = "i" .. maker.count end
  return fields
end

local function new_text(maker)
  maker.count = maker.count + 1
  return chance(0.2) and pick(COMMON_TEXTS) or "Text " .. maker.count
end

-- Every condition holds, so that every thing can be reached.
local function new_condition() return -random(3) end

local function plain_line(maker) return new(maker, "line", { text = new_text(maker) }) end

local new_body

local function new_option(maker, depth)
  local body = chance(0.8) and new_body(maker, depth + 1) or {}
  return new(maker, "option", { text = new_text(maker), once = chance(0.5), condition = chance(0.15) and new_condition() or nil, body = body })
end

local function new_statement(maker, depth)
  local roll = depth > 2 and random() * 0.6 or random()
  if roll < 0.35 then return plain_line(maker) end
  if roll < 0.45 then
    local line = plain_line(maker)
    line.once, line.condition = maker.can.once_line, maker.can.once_line and chance(0.2) and new_condition() or nil
    return line
  end
  if roll < 0.6 then return new(maker, "effect", { amount = random(40) }) end
  if roll < 0.75 and maker.can.once_block then return new(maker, "once", { once = true, body = new_body(maker, depth + 1) }) end
  if roll < 0.82 then return new(maker, "if", { condition = new_condition(), body = new_body(maker, depth + 1) }) end
  local menu = new(maker, "menu", { body = {} })
  for index = 1, random(2, 3) do
    menu.body[index] = new_option(maker, depth)
  end
  return menu
end

function new_body(maker, depth)
  local body = {}
  for index = 1, depth == 1 and random(2, 5) or random(0, 2) do
    body[index] = new_statement(maker, depth)
  end
  table.insert(body, random(#body + 1), plain_line(maker))
  return body
end

local function new_unit(maker)
  local is_storylet = maker.can.storylet and chance(0.3)
  local unit = new(maker, "unit", { body = new_body(maker, is_storylet and 2 or 1), once = is_storylet, is_storylet = is_storylet })
  unit.text = "N" .. unit.uid
  return unit
end

function model.generate(can)
  local maker = { count = 0, id_share = pick { 0, 0, 0.5, 1 }, can = can }
  local content = { kind = "content", uid = 0, body = {}, maker = maker }
  for index = 1, random(3, 5) do
    content.body[index] = new_unit(maker)
  end
  -- Each unit is called from at most one earlier unit, so nothing is shown twice in one conversation.
  for index = 2, can.call and #content.body or 0 do
    local caller, unit = content.body[random(index - 1)], content.body[index]
    if not (unit.is_storylet or caller.is_storylet) and chance(0.5) then
      table.insert(caller.body, random(#caller.body + 1), new(maker, "call", { target = unit.uid }))
    end
  end
  return content
end

-- Gives each thing by its uid, the things in order, and the parent of each.
function model.survey(content)
  local by_uid, all, parents = { [0] = content }, {}, {}
  local function visit(parent)
    for _, thing in ipairs(parent.body or {}) do
      by_uid[thing.uid], all[#all + 1], parents[thing] = thing, thing, parent
      visit(thing)
    end
  end
  visit(content)
  return { by_uid = by_uid, all = all, parents = parents, content = content }
end

local function copy(thing)
  local made = {}
  for key, value in pairs(thing) do
    made[key] = value
  end
  if thing.body then made.body = {} end
  for index, child in ipairs(thing.body or {}) do
    made.body[index] = copy(child)
  end
  return made
end

-- ---- Edits. Each gives the things that it has touched, or nothing if it does not apply to the thing that it was given. ----

local function index_of(list, thing)
  for index, each in ipairs(list) do
    if each == thing then return index end
  end
end

local function is_within(survey, thing, ancestor)
  while thing and thing ~= ancestor do
    thing = survey.parents[thing]
  end
  return thing ~= nil
end

local function holds_call(thing)
  for _, child in ipairs(thing.body or {}) do
    if holds_call(child) then return true end
  end
  return thing.kind == "call"
end

local function take_out(survey, thing)
  local list = survey.parents[thing].body
  table.remove(list, index_of(list, thing))
end

local EDITS = {}

function EDITS.reword(maker, _, thing)
  if thing.kind == "effect" then
    thing.amount = thing.amount + 40
  elseif thing.kind == "unit" then
    thing.text = thing.text .. "x"
  elseif thing.text then
    thing.text = new_text(maker)
  else
    return
  end
  return thing
end

function EDITS.condition(maker, _, thing)
  local can_have = { option = true, ["if"] = true, unit = maker.can.unit_condition or thing.is_storylet, line = maker.can.once_line }
  if not can_have[thing.kind] then return end
  thing.condition = (thing.kind == "if" or not thing.condition or chance(0.5)) and (thing.condition or 0) + new_condition() or nil
  return thing
end

function EDITS.give_id(_, _, thing)
  if thing.id or thing.kind == "effect" or thing.kind == "call" then return end
  thing.id = "i" .. thing.uid
  return thing
end

function EDITS.insert(maker, survey, thing)
  local list = survey.parents[thing].body
  local made = thing.kind == "unit" and new_unit(maker) or thing.kind == "option" and new_option(maker, 2) or new_statement(maker, 2)
  table.insert(list, index_of(list, thing) + random(0, 1), made)
  return made
end

function EDITS.delete(_, survey, thing)
  take_out(survey, thing)
  for _, call in ipairs(survey.all) do
    if call.target == thing.uid then take_out(survey, call) end
  end
  return thing
end

function EDITS.rewrite_body(maker, _, thing)
  if not thing.body or thing.kind == "menu" or thing.kind == "unit" then return end
  local old = thing.body
  thing.body = new_body(maker, 3)
  return thing, table.unpack(table.move(thing.body, 1, #thing.body, #old + 1, old))
end

-- Mostly within its own list.
function EDITS.move(_, survey, thing)
  local target = survey.parents[thing]
  if thing.kind ~= "unit" and not holds_call(thing) and chance(0.4) then target = pick(survey.all) end
  local holds_options = target.kind == "menu"
  if not target.body or holds_options ~= (thing.kind == "option") or is_within(survey, target, thing) then return end
  take_out(survey, thing)
  table.insert(target.body, random(#target.body + 1), thing)
  return thing
end

local KINDS = { "reword", "condition", "give_id", "insert", "delete", "rewrite_body", "move" }

-- A spent block is told from a fresh one by a plain line of its own, so each must keep one.
local function is_sound(content)
  for _, thing in ipairs(model.survey(content).all) do
    local has_line = not (thing.kind == "once" or thing.kind == "unit")
    for _, child in ipairs(thing.body or {}) do
      has_line = has_line or (child.kind == "line" and not child.once)
    end
    if not has_line or (thing.kind == "menu" and #thing.body == 0) then return false end
  end
  return #content.body > 0
end

-- Gives a copy with one to three edits, the uids that they touched, and their names.
function model.edit(content)
  local touched, names = {}, {}
  for _ = 1, random(3) do
    local kind = pick(KINDS)
    for _ = 1, 50 do
      local edited = copy(content)
      local survey = model.survey(edited)
      local things = { EDITS[kind](content.maker, survey, pick(survey.all)) }
      if things[1] and is_sound(edited) then
        content, names[#names + 1] = edited, kind .. " " .. things[1].uid
        for _, thing in ipairs(things) do
          touched[thing.uid] = kind
        end
        break
      end
    end
  end
  return content, touched, names
end

return model
