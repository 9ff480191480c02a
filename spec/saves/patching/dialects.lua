-- The model's content written as Yarn, as an adventure and as a graph story. Each dialect says what it `can` express, gives
-- the `text` of its file, can `begin` a unit, and reads the uid of a line or an option from its event.
local function append(list, item) list[#list + 1] = item end

-- ---- Yarn ----

local yarn = { name = "Yarn", path = "a.yarn", can = { once_line = true, once_block = true, storylet = true, call = true } }

local function yarn_guard(thing)
  local test = thing.condition and "if $gold > " .. thing.condition
  return thing.once and (test and "once " .. test or "once") or test
end

local function yarn_text(thing)
  local guard = yarn_guard(thing)
  return ("%s%s #u%d%s"):format(thing.text, guard and " <<" .. guard .. ">>" or "", thing.uid, thing.id and " #line:" .. thing.id or "")
end

local function write_yarn(out, body, indent, by_uid)
  for _, thing in ipairs(body) do
    if thing.kind == "line" then append(out, indent .. yarn_text(thing)) end
    if thing.kind == "effect" then append(out, indent .. "<<set $gold += " .. thing.amount .. ">>") end
    if thing.kind == "call" then append(out, indent .. "<<detour " .. by_uid[thing.target].text .. ">>") end
    if thing.kind == "option" then append(out, indent .. "-> " .. yarn_text(thing)) end
    if thing.kind == "once" or thing.kind == "if" then append(out, indent .. "<<" .. yarn_guard(thing) .. ">>") end
    write_yarn(out, thing.body or {}, thing.kind == "option" and indent .. "  " or indent, by_uid)
    if thing.kind == "once" or thing.kind == "if" then append(out, indent .. "<<end" .. thing.kind .. ">>") end
    -- This parts the menu from one that may follow it.
    if thing.kind == "menu" then append(out, indent .. "<<declare $after" .. thing.uid .. " = 1 + 1>>") end
  end
end

function yarn.text(survey)
  local out, visits = {}, {}
  for _, unit in ipairs(survey.content.body) do
    append(out, unit.is_storylet and "title: Storylets\nwhen: " .. yarn_guard(unit) or "title: " .. unit.text)
    if unit.is_storylet and unit.id then append(out, "subtitle: " .. unit.id) end
    if not unit.is_storylet then append(visits, ('%d={visited_count("%s")}'):format(unit.uid, unit.text)) end
    append(out, "---")
    write_yarn(out, unit.body, "", survey.by_uid)
    append(out, "===")
  end
  append(out, "title: Start\n---\n<<declare $gold = 0>>\nVisits " .. table.concat(visits, " ") .. "\n===\n")
  return table.concat(out, "\n")
end

function yarn.begin(game, unit) assert(game:start(unit.is_storylet and "Storylets" or unit.text)) end

function yarn.uid_of(shown) return shown.tags and tonumber(shown.tags[1]:match "^u(%d+)") end

function yarn.gold(game) return game:state().variables.gold end

function yarn.visits(game)
  local counts, event = {}
  assert(game:start "Start")
  repeat
    event = game:next()
  until event.kind == "line"
  for uid, count in event.text:gmatch "(%d+)=(%d+)" do
    counts[tonumber(uid)] = tonumber(count)
  end
  return counts
end

-- ---- Adventures ----

local adventure = { name = "adventures", path = "game.json", can = { once_block = true, unit_condition = true } }

local function test_of(thing) return thing.condition and ('"if":"!never%d",'):format(thing.condition) or "" end

local function id_of(thing) return thing.id and ('"id":"%s",'):format(thing.id) or "" end

local function commands_of(body)
  local out = {}
  for index, thing in ipairs(body) do
    local inner = thing.body and commands_of(thing.body)
    out[index] = thing.kind == "line" and ('{%s"say":["ann","%s"],"voice":"%d"}'):format(id_of(thing), thing.text, thing.uid)
      or thing.kind == "effect" and ('{"inc":"gold","by":%d}'):format(thing.amount)
      or thing.kind == "once" and ('{%s"once":%s}'):format(id_of(thing), inner)
      or thing.kind == "if" and ('{%s"then":%s}'):format(test_of(thing), inner)
      or thing.kind == "menu" and ('{"choice":%s}'):format(inner)
      or ('{%s%s"text":"%s","img":"%d","once":%s,"do":%s}'):format(id_of(thing), test_of(thing), thing.text, thing.uid, thing.once, inner)
  end
  return "[" .. table.concat(out, ",") .. "]"
end

function adventure.text(survey)
  local hotspots, rules = {}, {}
  for index, unit in ipairs(survey.content.body) do
    hotspots[index] = ('"%s":{"name":"thing"}'):format(unit.text)
    rules[index] = ('{%s%s"verb":"open","a":"%s","do":%s}'):format(id_of(unit), test_of(unit), unit.text, commands_of(unit.body))
  end
  local game = '{"hero":"ann","characters":{"ann":{}},"start":{"room":"r"},"rooms":[{"id":"r","hotspots":{%s},"on":[\n%s]}]}'
  return game:format(table.concat(hotspots, ","), table.concat(rules, ",\n"))
end

function adventure.begin(game, unit) assert(game:act("open", unit.text)) end

function adventure.uid_of(shown) return tonumber(shown.voice or shown.img) end

function adventure.gold(game) return game:state().flags.gold or 0 end

-- ---- Graph stories. Every node has an id, so here a thing that is "given an id" has its node renamed. ----

local graph = { name = "graph stories", path = "story.json", can = {} }

local GOLD = '{"kind":"variable","variableRef":"gold"}'

local function operation(operator, amount)
  return ('{"kind":"operation","operator":"%s","operands":[%s,{"kind":"literal","value":{"type":"integer","value":%d}}]}')
    :format(operator, GOLD, amount)
end

local function text_of(thing) return ('{"textRef":"t%d"}'):format(thing.uid) end

local function name_of(thing) return (thing.id and "m" or "n") .. thing.uid end

-- Gives the continuation that leads to the first of `body`.
local function write_graph(nodes, body, after)
  for index = #body, 1, -1 do
    local thing, fields = body[index]
    if thing.kind == "line" then
      fields = ('"kind":"dialogue","text":%s,"continuation":%s'):format(text_of(thing), after)
    elseif thing.kind == "effect" then
      fields = ('"kind":"set","assignments":[{"variableRef":"gold","value":%s}],"continuation":%s'):format(operation("+", thing.amount), after)
    elseif thing.kind == "if" then
      local inside = write_graph(nodes, thing.body, after)
      fields = ('"kind":"condition","condition":%s,"then":%s,"else":%s'):format(operation(">", thing.condition), inside, after)
    else
      local options = {}
      for place, option in ipairs(thing.body) do
        local test = option.condition and '"condition":' .. operation(">", option.condition) .. "," or ""
        local inside = write_graph(nodes, option.body, after)
        options[place] = ('{"id":"o%d","text":%s,"once":%s,%s"continuation":%s}'):format(option.uid, text_of(option), option.once, test, inside)
      end
      fields = ('"kind":"choice","options":[%s],"fallback":%s'):format(table.concat(options, ","), after)
    end
    table.insert(nodes, 1, ('"%s":{%s}'):format(name_of(thing), fields))
    after = ('{"kind":"node","nodeRef":"%s"}'):format(name_of(thing))
  end
  return after
end

function graph.text(survey)
  local nodes, entries = { '"over":{"kind":"end"}' }, { '"start":{"nodeRef":"over"}' }
  for _, unit in ipairs(survey.content.body) do
    write_graph(nodes, unit.body, '{"kind":"end"}')
    append(entries, ('"%s":{"nodeRef":"%s"}'):format(unit.text, name_of(unit.body[1])))
  end
  local texts = {}
  for _, thing in ipairs(survey.all) do
    if thing.text then append(texts, ('"t%d":{"messages":{"en":{"segments":[{"kind":"text","text":"%s"}]}}}'):format(thing.uid, thing.text)) end
  end
  local story = '{"start":{"entryRef":"start"},"content":{"texts":{%s}},\n'
    .. '"execution":{"variables":{"gold":{"valueType":{"kind":"integer"}}},"entries":{%s},"nodes":{\n%s}}}'
  return story:format(table.concat(texts, ","), table.concat(entries, ","), table.concat(nodes, ",\n"))
end

function graph.begin(game, unit) assert(game:start(unit.text)) end

function graph.uid_of(shown) return tonumber(shown.id:sub(2)) end

graph.gold = yarn.gold

return { yarn, adventure, graph }
