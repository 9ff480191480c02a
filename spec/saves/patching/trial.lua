-- One trial: generate content, play it, save, edit it, load, and hold what the engine then shows against the truth.
local memory = require "spec.support.memory"
local model = require "spec.saves.patching.model"

local random = math.random

-- ---- Playing ----

-- The next line or choice, or nil when the conversation is over. Warnings go in `warnings`, by reason.
local function next_shown(game, warnings)
  for event in function() return (game:next()) end do
    assert(event.kind ~= "error", event.message)
    if event.kind == "warning" and warnings then warnings[event.reason] = event end
    if event.ticket then return event end
    if event.kind == "end" then return nil end
  end
end

-- The line or the menu that an event shows. An adventure's hero repeats the option taken, and that line is no thing.
local function thing_of(dialect, survey, event)
  local thing = survey.by_uid[dialect.uid_of(event.options and event.options[1] or event)]
  return event.options and survey.parents[thing] or thing
end

local function copy_truth(truth)
  local made = { spent = {}, gold = truth.gold, option = truth.option }
  for uid in pairs(truth.spent) do
    made.spent[uid] = true
  end
  return made
end

local function open_options(event)
  local numbers = {}
  for number, option in ipairs(event.options) do
    numbers[#numbers + 1] = option.enabled and number or nil
  end
  return numbers
end

local function answer_at_random(game, event)
  local numbers = event.options and open_options(event)
  local number = numbers and numbers[1] and numbers[random(#numbers)]
  assert(game:answer(event.ticket, number or (numbers and 0)))
  return number
end

-- Plays a unit, for at most `most` events. Gives the thing that it stopped at, and the truth at each thing and at the start.
local function converse(dialect, survey, game, truth, most)
  local moments = { start = copy_truth(truth), echoes = {} }
  dialect.begin(game, survey.content.body[random(#survey.content.body)])
  for event in function() return next_shown(game) end do
    local thing = thing_of(dialect, survey, event)
    local around = thing
    while around do
      truth.spent[around.uid] = around.once or nil
      around = survey.parents[around]
    end
    if thing then
      truth.gold, most = dialect.gold(game), most - 1
      moments[thing.uid] = copy_truth(truth)
      if most == 0 then return thing, moments end
    else
      truth.gold = dialect.gold(game)
      table.insert(moments.echoes, copy_truth(truth))
    end
    local number = answer_at_random(game, event)
    local option = number and survey.by_uid[dialect.uid_of(event.options[number])]
    if option then truth.spent[option.uid], truth.option = option.once or nil, option.uid end
  end
  truth.gold = dialect.gold(game)
end

-- Plays some conversations, and stops in the middle of the last.
local function play(dialect, survey, game)
  local truth = { spent = {}, gold = 0 }
  next_shown(game)
  for _ = 1, random(2, 8) do
    converse(dialect, survey, game, truth, -1)
  end
  for _ = 1, 20 do
    local thing, moments = converse(dialect, survey, game, truth, random(6))
    if thing then return thing, moments end
  end
end

-- ---- Finding out what is spent ----

local function path_to(survey, thing)
  local on_path, unit = {}, thing
  while survey.parents[unit] ~= survey.content do
    unit = survey.parents[unit]
    on_path[unit] = true
  end
  return on_path, unit
end

local function plain_line_of(thing)
  for _, child in ipairs(thing.body) do
    if child.kind == "line" and not child.once then return child end
  end
end

-- Plays towards a thing. Gives whether it was shown or offered, and whether what holds it was entered.
local function look_for(dialect, survey, game, target)
  local on_path, unit = path_to(survey, target)
  local parent, is_entered = survey.parents[target], false
  dialect.begin(game, unit)
  for event in function() return next_shown(game) end do
    local thing, number = thing_of(dialect, survey, event), nil
    is_entered = is_entered or survey.parents[thing] == parent or thing == parent
    for each, shown in ipairs(event.options or {}) do
      local option = survey.by_uid[dialect.uid_of(shown)]
      if option == target and shown.enabled then return true, true end
      number = shown.enabled and on_path[option] and each or number
    end
    if thing == target then return true, true end
    if number then assert(game:answer(event.ticket, number)) else answer_at_random(game, event) end
    is_entered = is_entered or (number and survey.by_uid[dialect.uid_of(event.options[number])] == parent)
  end
  return false, is_entered
end

-- True if it is spent, false if it is fresh, and nil if it lies in something that is spent.
local function is_spent(dialect, survey, game, thing)
  local sign = (thing.kind == "once" or thing.kind == "unit") and plain_line_of(thing) or thing
  local _, unit = path_to(survey, thing)
  -- Storylets come in turn.
  for _ = 1, unit.is_storylet and #survey.content.body or 1 do
    local is_shown, is_entered = look_for(dialect, survey, game, sign)
    if is_shown then return false end
    if is_entered then return true end
  end
  if thing == unit then return true end
end

-- A once block that does not show itself is spent only if what holds it can be reached.
local function probe(dialect, survey, game, rested, thing)
  assert(game:load(rested))
  local spent = is_spent(dialect, survey, game, thing)
  if spent ~= nil or thing.kind == "line" then return spent end
  local holder = survey.parents[thing]
  while holder.kind == "menu" or not plain_line_of(holder) do
    if holder.once then return nil end
    holder = survey.parents[holder]
  end
  assert(game:load(rested))
  return is_spent(dialect, survey, game, plain_line_of(holder)) == false or nil
end

-- ---- Edits that no one could tell from others ----

local function spelling(thing)
  local parts = { thing.kind, thing.kind ~= "unit" and thing.text or "", thing.amount or "", thing.target or "" }
  local condition, body = tostring(thing.once or false) .. (thing.condition or ""), {}
  for index, child in ipairs(thing.body or {}) do
    body[index] = table.concat({ spelling(child) }, ",")
  end
  return table.concat(parts, " "), condition, "(" .. table.concat(body, ";") .. ")"
end

local function count_differences(one, other)
  local first, second, count = { spelling(one) }, { spelling(other) }, 0
  for aspect = 1, 3 do
    count = count + (first[aspect] == second[aspect] and 0 or 1)
  end
  return count
end

local function is_touched(survey, touched, thing)
  while thing and not touched[thing.uid] do
    thing = survey.parents[thing]
  end
  return thing ~= nil
end

-- The uids of its parent and of the nearest untouched sibling before it that is not just like it.
local function gap_of(survey, touched, thing)
  local parent, before = survey.parents[thing], 0
  for _, sibling in ipairs(parent.body) do
    if sibling == thing then break end
    if not touched[sibling.uid] and count_differences(sibling, thing) > 0 then before = sibling.uid end
  end
  return parent.uid .. " " .. before
end

-- Whether the same two texts would come of `old` having become `new`: it is identical, and has only moved, or it has taken the
-- very place of `old` and differs in one aspect.
local function is_indistinguishable(case, old, new)
  if old.kind ~= new.kind or (old.id and new.id and old.id ~= new.id and old.kind ~= "menu" and case.dialect.can.once_block) then return false end
  local differences = count_differences(old, new)
  local has_same_place = gap_of(case.old, case.touched, old) == gap_of(case.new, case.touched, new)
  local are_touched = is_touched(case.old, case.touched, old) and is_touched(case.new, case.touched, new)
  return differences == 0 and (are_touched or has_same_place) or (differences == 1 and are_touched and has_same_place)
end

-- ---- Judging ----

local function tally(case, what, detail)
  case.counts[what] = (case.counts[what] or 0) + 1
  if detail then case.notes[#case.notes + 1] = what .. ": " .. detail end
end

-- The truth at the moment that the game has gone back to: a thing, the echo of an option, or else the start.
local function moment_of(case, moments, event, thing)
  if not (event and event.resumed) then return moments.start end
  for index = thing and 0 or #moments.echoes, 1, -1 do
    local option = case.new.by_uid[moments.echoes[index].option]
    if option and option.text == event.text then return moments.echoes[index] end
  end
  return thing and moments[thing.uid]
end

local function has_nothing_to_offer(menu, truth)
  for _, option in ipairs(menu and menu.kind == "menu" and menu.body or { {} }) do
    if not truth.spent[option.uid] then return false end
  end
  return true
end

-- Gives the truth at the moment that the game has gone on from, or nil if that is not known.
local function judge_place(case, game, place, moments)
  local warnings, gold = {}, case.dialect.gold(game)
  local event = next_shown(game, warnings)
  local thing = event and event.resumed and thing_of(case.dialect, case.new, event)
  local has_gone_back = warnings["save-went-back"] or warnings["save-place-gone"]
  local truth = has_gone_back and moment_of(case, moments, event, thing) or thing and thing.uid == place.uid and moments[place.uid]
  if truth and truth.gold == gold then
    local verdict = not case.new.by_uid[place.uid] and "places gone" or has_gone_back and "places missed" or "places found"
    tally(case, verdict, verdict == "places missed" and place.uid or nil)
    return truth
  end
  for uid, moment in pairs(moments) do
    local old = (has_gone_back or uid == place.uid) and case.old.by_uid[uid]
    if old and thing and is_indistinguishable(case, old, thing) then return tally(case, "indistinguishable") end
    -- Play goes on past such a menu at once, so there is no telling where it was.
    if old and not thing and has_nothing_to_offer(case.new.by_uid[uid], moment) then return tally(case, "passed over") end
  end
  tally(case, "wrong", ("the place %d became %s"):format(place.uid, thing and thing.uid))
end

local function judge_mark(case, truth, thing, spent)
  if truth.spent[thing.uid] then return tally(case, spent and "marks found" or "marks missed", not spent and thing.uid or nil) end
  if not spent then return tally(case, "fresh") end
  for uid in pairs(truth.spent) do
    if is_indistinguishable(case, case.old.by_uid[uid], thing) then return tally(case, "indistinguishable") end
  end
  tally(case, "wrong", ("a mark passed to %d"):format(thing.uid))
end

local function judge_visits(case, before, after)
  for uid, count in pairs(after) do
    if count ~= (before[uid] or 0) then
      tally(case, count == 0 and "marks missed" or "wrong", "the visits of " .. uid)
    elseif count > 0 then
      tally(case, "marks found")
    end
  end
end

-- A save of the game as it was loaded, with nothing under way. Only an adventure has to be played to get there, so for that the
-- running list is taken out of the save.
local function at_rest(saved) return (saved:gsub('"fibers":%b[]', '"fibers":[]', 1)) end

local files = {}
local engine = assert(memory.engine(files))

local function open(dialect, survey, options)
  files[dialect.path] = dialect.text(survey)
  return engine:play(dialect.path, options)
end

-- Gives the counts of what happened, and for each miss or wrong match a note.
return function(dialect, seed)
  math.randomseed(seed)
  local case = { dialect = dialect, old = model.survey(model.generate(dialect.can)), counts = {}, notes = {} }
  local first <close> = assert(open(dialect, case.old, { seed = seed }))
  local place, moments = play(dialect, case.old, first)
  if not place then return case end
  local saved = assert(first:save())
  local edited
  edited, case.touched, case.edits = model.edit(case.old.content)
  case.new = model.survey(edited)
  local game <close>, err = open(dialect, case.new, { save = saved })
  if not game then return case, tally(case, "refused", tostring(err)) end
  local rested = at_rest(assert(game:save()))
  local truth = judge_place(case, game, place, moments)
  for _, thing in ipairs(truth and case.new.all or {}) do
    local spent = thing.once and probe(dialect, case.new, game, rested, thing)
    if thing.once and spent ~= nil then judge_mark(case, truth, thing, spent) end
  end
  if dialect.visits and truth == moments[place.uid] then
    assert(game:load(rested))
    judge_visits(case, dialect.visits(first), dialect.visits(game))
  end
  return case
end
