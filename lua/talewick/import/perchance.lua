-- Imports a Perchance generator: all that its output reaches, or nothing; and then each other list that can be.
local Files = require "talewick.import.perchance.files"
local Program = require "talewick.import.perchance.program"
local fault = require "talewick.fault"
local nodes = require "talewick.import.perchance.nodes"
local problem = require "talewick.import.perchance.problem"
local words = require "talewick.import.words"

local PAGE_SETTINGS = words.set "title subtitle description fontSize pageTitle pageSubtitle buttonText numItems footer"

---@param found tw.perchance.Problem
local function refuse(found) found.file.source:refuse(found.at, table.unpack(found.fault, 1, found.fault.n)) end

---@param file tw.perchance.File
---@param wanted string?
---@return tw.perchance.Node
local function find_start(file, wanted)
  local source, members = file.source, file.root.members
  if wanted and not members[wanted] then
    source:refuse(1, "start-unknown", "there is no list {name:%q} to start at", "name one with --start", wanted)
  end
  local start = members[wanted or "$output"] or members.output
  if start then return start end
  for _, node in ipairs(file.root.children) do
    local is_list = #node.items > 0 or node.members["$output"]
    if is_list and members[node.key] == node and not (PAGE_SETTINGS[node.key] or node.key:find "^%$") then
      local message = "there is no $output or output, so the first list, {name:%q}, is drawn; --start names another"
      source:warn(node.at, "start-assumed", message, node.key)
      return node
    end
  end
  local message = "there is no $output, no output and no other list"
  return source:refuse(1, "file-empty", message, "name what to draw with --start") --[[@as any]]
end

---Translates the start, and the other lists that have no problem.
---@param files tw.perchance.Files
---@param start tw.perchance.Node
---@param others tw.perchance.Node[]
---@param left_out table<tw.perchance.Node, tw.perchance.Problem> which gains the rest
---@return tw.perchance.Program
---@return table<tw.perchance.Node, tw.perchance.Unit>
local function translate_what_can_be(files, start, others, left_out)
  local program, roots = Program.translate(files, start, others)
  local problems, setters, kept = program:inherited "problem", program:inherited "sets_variables", {}
  local of_start, has_own_problem = problems[roots[start]], false
  for _, node in ipairs(others) do
    has_own_problem = has_own_problem or problems[roots[node]] and problems[roots[node]] ~= of_start
  end
  for _, node in ipairs(others) do
    -- The start has no problem alone, so one that it has now comes from what the others put in its variables.
    local spoils_start = not has_own_problem and setters[roots[node]] and of_start
    local own = problems[roots[node]]
    left_out[node] = own ~= of_start and own or spoils_start or nil
    kept[#kept + 1] = not left_out[node] and node or nil
  end
  if #kept < #others then return translate_what_can_be(files, start, kept, left_out) end
  if of_start then refuse(of_start) end
  return program, roots
end

---Warns of each line that is used, and that Perchance reads in a way that its author may not expect.
---@param files tw.perchance.Files
---@param node tw.perchance.Node
---@param used table<tw.perchance.Node, true>
local function warn_of_surprises(files, node, used)
  for _, child in ipairs(node.children) do
    if child.replaces then
      files:warn(child.file, child.at, "name-repeated", "this {name:%q} replaces an earlier one", child.key)
    elseif node.parent and child.is_property and child.key:find "%s" then
      local message = "{name:%q} is a property and not an entry; for an entry, write \\="
      files:warn(child.file, child.at, "property-assumed", message, child.key)
    end
    if used[child] then warn_of_surprises(files, child, used) end
  end
end

---The units that some need, at any distance, in the order of the source.
---@param program tw.perchance.Program
---@param roots table<tw.perchance.Node, tw.perchance.Unit>
---@return tw.perchance.Unit[]
local function needed_units(program, roots)
  local units, seen, file_order = {}, {}, {}
  local function add(unit)
    units[#units + 1], seen[unit] = not seen[unit] and unit or nil, true
  end
  for _, unit in pairs(roots) do
    add(unit)
  end
  for _, unit in ipairs(units) do
    for _, needed in ipairs(unit.needs) do
      add(needed)
    end
  end
  for index, file in ipairs(program.files.all) do
    file_order[file] = index
  end
  table.sort(units, function(one, other)
    if one.node.file ~= other.node.file then return file_order[one.node.file] < file_order[other.node.file] end
    if one.node.at ~= other.node.at then return one.node.at < other.node.at end
    return one.name < other.name
  end)
  return units
end

---@param program tw.perchance.Program
---@param roots table<tw.perchance.Node, tw.perchance.Unit>
---@return tw.import.Document
local function write_document(program, roots)
  local start, marked, keeps_spacing = roots[program.start], program:inherited "has_marks", false
  for _, file in ipairs(program.files.all) do
    for _, top in ipairs(file.root.children) do
      keeps_spacing = keeps_spacing or program.used[top] and top.keeps_spacing or false
      if program.used[top] and top.escaped_mark and marked[start] then
        local feature = "an escaped {a} or {s} beside real ones"
        refuse((assert(problem.catch(problem.unsupported, file, top.escaped_mark, feature))))
      end
    end
  end
  local document = { start = start.name, lists = {}, generators = {} }
  for _, unit in ipairs(needed_units(program, roots)) do
    local is_generator, at = unit.kind == "generator", unit.node.file == program.files.main and unit.node.at or 1
    for _, entry in ipairs(marked[unit] and unit.entries or {}) do
      local filter = unit == start and "inflect(final: true)" or "inflect(final: depth() == 1)"
      if entry.text:find "{" then entry.text = ("{%% apply %s %%}%s{%% endapply %%}"):format(filter, entry.text) end
    end
    local made = { name = unit.name, entries = unit.entries, at = at, lines = is_generator and keeps_spacing }
    table.insert(is_generator and document.generators or document.lists, made)
  end
  return document
end

---@param source tw.import.Source
---@param settings tw.import.Settings
---@return tw.import.Document
return function(source, settings)
  local files = Files.new(source, settings.read_text)
  local root, others, left_out = files.main.root, {}, {}
  local start = find_start(files.main, settings.start)
  root.prefix = settings.prefix
  nodes.name(start)
  for _, node in ipairs(root.children) do
    if root.members[node.key] == node and node ~= start then
      nodes.name(node)
      others[#others + 1] = node
    end
  end
  local reached = translate_what_can_be(files, start, {}, left_out).used
  local program, roots = translate_what_can_be(files, start, others, left_out)
  for _, node in ipairs(others) do
    local found = not reached[node] and left_out[node]
    if found then
      local cause = fault(table.unpack(found.fault, 1, found.fault.n)).message
      local message = "{name:%q} is left out, and the output does not need it: {cause:%s}"
      files:warn(found.file, found.at, "list-left-out", message, node.key, cause)
    end
  end
  for _, file in ipairs(files.all) do
    warn_of_surprises(files, file.root, program.used)
  end
  return write_document(program, roots)
end
