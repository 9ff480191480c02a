-- The nodes and entries of seeded Yarn stories. What they test and change comes from a vocabulary, a table of:
--   test()        gives a condition
--   change()      gives statements, and perhaps a condition that must guard them
--   greeting()    gives the line with which a node begins
--   declarations  the text that declares its variables
--   nodes         the bodies of the nodes that its statements may detour to, by title
--   tracked       the title of the node whose visits it may ask for
--   once_in       one in this many options with no condition can be taken only once
-- Every loop passes a menu with an option to take, so no story can spin for ever.
local small_project = require "spec.prove.small_project"

local one_in, one_of = small_project.one_in, small_project.one_of

local small_yarn = {}

local LOOPS = { "<<jump Hall>>", "<<jump Cellar>>" }

local function both(one, other) return one and other and ("(%s) and (%s)"):format(one, other) or one or other end

local function option(vocabulary, title, number, condition, onward)
  local statements, guard = vocabulary.change()
  condition = both(guard, condition)
  local suffix = condition and " <<if " .. condition .. ">>" or number > 1 and one_in(vocabulary.once_in) and " <<once>>" or ""
  local body = (statements .. "\n" .. onward):gsub("[^\n]+", "    %0")
  return ("-> Way %d%s #line:%s%d\n%s"):format(number, suffix, title, number, body)
end

-- Each says whether the first option of a menu has a condition. If none holds, play runs off the end of the node.
local MENUS = { ["menu with a free option"] = false, ["menu of conditional options"] = true }

-- `ways` has what follows each option. One that ends the conversation always has a condition.
local function menu(project, vocabulary, title, ways)
  local options = {}
  for number, onward in ipairs(ways) do
    local is_conditional = onward == "<<stop>>" or number == 1 and project:pick(MENUS) or number > 1 and one_in(2)
    options[number] = option(vocabulary, title, number, is_conditional and vocabulary.test() or nil, onward)
  end
  return table.concat(options, "\n")
end

local function unconditional(statements, guard) return guard and ("<<if %s>>\n%s\n<<endif>>"):format(guard, statements) or statements end

-- Each takes the bodies of the nodes by title, to which it may add, and gives the entries if the prover must be told them.
local ENTRIES = {
  ["default entry"] = function() end,
  ["two default entries"] = function(bodies, vocabulary) bodies.Porch = unconditional(vocabulary.change()) end,
  ["given entries"] = function(bodies, vocabulary)
    bodies.Porch = unconditional(vocabulary.change())
    return { { node = one_of { "Start", "Porch" } }, { node = "Cellar" } }
  end,
}

local CHANNELS = {
  ["channel with lines"] = function(bodies, vocabulary)
    bodies.Bark = unconditional(vocabulary.change()) .. "\nWoof.\n" .. unconditional(vocabulary.change())
    return { { node = "Start" }, { node = "Bark", channel = "side" } }
  end,
  ["channel with a menu"] = function(bodies, vocabulary, project)
    bodies.Bark = menu(project, vocabulary, "Bark", { "", "" })
    return { { node = "Start" }, { node = "Bark", channel = "side" } }
  end,
}

small_yarn.ENTRIES, small_yarn.CHANNELS, small_yarn.MENUS = ENTRIES, CHANNELS, MENUS

local function is_led_to(title, bodies)
  for other, body in pairs(bodies) do
    if other ~= title and body:find(" " .. title .. ">>", 1, true) then return true end
  end
  return false
end

-- The nodes that nothing leads to. If one of them leads to itself, or any has a computed jump, the prover is told, rather than left to decide.
local function use_default_entries(project, bodies)
  for _, title in ipairs(small_project.names_in(bodies)) do
    project.names_entries = project.names_entries or bodies[title]:find("<<jump {", 1, true) ~= nil
    if not is_led_to(title, bodies) then
      table.insert(project.entries, { node = title })
      project.names_entries = project.names_entries or bodies[title]:find(" " .. title .. ">>", 1, true) ~= nil
    end
  end
end

local function add_called_nodes(bodies, nodes)
  for title, body in pairs(nodes) do
    if is_led_to(title, bodies) then bodies[title] = body end
  end
end

-- Visits are counted only where a vocabulary may ask for them, since each count multiplies the naive search's states.
local function text_of(project, vocabulary, bodies)
  local nodes = {}
  for index, title in ipairs(small_project.names_in(bodies)) do
    local header = "title: " .. title .. (title == vocabulary.tracked and "" or "\ntracking: never")
    local declarations = index == 1 and vocabulary.declarations or ""
    nodes[index] = ("%s\n---\n%s%s\n%s\n===\n"):format(header, declarations, vocabulary.greeting(), bodies[title])
    table.insert(project.parts, "node " .. title)
  end
  return table.concat(nodes)
end

-- Writes the story into the project. `entries` is ENTRIES or CHANNELS.
function small_yarn.write(project, vocabulary, entries)
  local bodies = {
    Start = (one_in(2) and unconditional(vocabulary.change()) .. "\n" or "") .. "<<jump Hall>>",
    Hall = menu(project, vocabulary, "Hall", { one_of(LOOPS), one_of(LOOPS), "<<jump Cellar>>" }),
    Cellar = menu(project, vocabulary, "Cellar", { one_of(LOOPS), one_of(LOOPS), "<<stop>>" }),
  }
  local given = project:make(entries, bodies, vocabulary, project)
  add_called_nodes(bodies, vocabulary.nodes)
  project.entries, project.names_entries = given or {}, given ~= nil
  if not given then use_default_entries(project, bodies) end
  if one_in(2) then project:make(small_project.CLAIMS, project, vocabulary.test) end
  project.files["stories/story.yarn"] = text_of(project, vocabulary, bodies)
end

return small_yarn
