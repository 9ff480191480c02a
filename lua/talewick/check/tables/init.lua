-- Lints on random tables: what no draw can give.
local List = require "talewick.check.tables.lists"
local find_picks = require "talewick.check.tables.picks"
local graphs = require "talewick.check.graphs"
local tree = require "talewick.check.tree"

---@class tw.check.Catalog
---@field project tw.check.Project
---@field lists tw.check.List[]
---@field by_name table<string, tw.check.List[]>
---@field generators table<string, true> the names of the project's own, and then of the shipped ones
---@field picks table<tw.check.File, tw.check.Pick[]>
---@field tried table<string, true> the computed names that have been held against every list
---@field has_own_generator boolean?
---@field may_read_tags boolean?

-- Every shipped name begins so.
local SHIPPED_START = "table."

---@param file tw.check.File
---@return boolean
local function is_shipped(file) return file.path:find "^talewick:/" ~= nil end

---@param root tw.check.Node
---@param kind "list"|"generator"
---@return { name: string, node: tw.check.Node, place: tw.check.Node }[]
local function definitions_in(root, kind)
  local name, found = tree.get(root, kind), {}
  if name then return { { name = tostring(name.value), node = root, place = name } } end
  for index, node in ipairs(tree.fields(root, kind .. "s")) do
    found[index] = { name = node.key, node = node, place = tree.at_key(node) }
  end
  return found
end

---@param catalog tw.check.Catalog
---@param file tw.check.File the shipped ones come last
---@param meets_shipped boolean whether a list of the project's has a name that a shipped generator could pick
local function add_file(catalog, file, meets_shipped)
  for _, list in ipairs(definitions_in(file.tree, "list")) do
    if not (is_shipped(file) and catalog.by_name[list.name]) then
      table.insert(catalog.lists, List.new(list.name, list.node, list.place, file))
      graphs.link(catalog.by_name, list.name, catalog.lists[#catalog.lists])
    end
  end
  catalog.picks[file] = {}
  for _, generator in ipairs(definitions_in(file.tree, "generator")) do
    if not is_shipped(file) or meets_shipped and not catalog.generators[generator.name] then
      catalog.may_read_tags = find_picks(generator.node, catalog.picks[file]) or catalog.may_read_tags
    end
    catalog.generators[generator.name] = true
    catalog.has_own_generator = catalog.has_own_generator or not is_shipped(file)
  end
end

---@param project tw.check.Project
---@return tw.check.Catalog
local function survey(project)
  local catalog, meets_shipped =
    { project = project, lists = {}, by_name = {}, generators = {}, picks = {}, tried = {} }, false
  for _, file in ipairs(project.files.table) do
    local first = #catalog.lists + 1
    add_file(catalog, file, meets_shipped)
    for index = first, is_shipped(file) and 0 or #catalog.lists do
      meets_shipped = meets_shipped or catalog.lists[index].name:sub(1, #SHIPPED_START) == SHIPPED_START
    end
  end
  for _, filter in pairs(project.handlers.filter) do
    catalog.may_read_tags = catalog.may_read_tags or filter.declaration.entry and not filter.plugin.shipped
  end
  return catalog
end

---"fr-CA" sees the tables of "fr".
---@param one tw.check.File
---@param other tw.check.File
---@return boolean
local function meet(one, other)
  return not one.language
    or not other.language
    or one.language:match "^%a*":lower() == other.language:match "^%a*":lower()
end

---@param catalog tw.check.Catalog
---@param file tw.check.File
---@param pick tw.check.Pick whose list's name is computed
local function try_computed(catalog, file, pick)
  local start, ending = is_shipped(file) and pick.start == "" and SHIPPED_START or pick.start, pick.ending or ""
  local key = table.concat({ file.language or "", start, ending }, "\0")
  for _, list in ipairs(catalog.tried[key] and {} or catalog.lists) do
    local fits = list.name:sub(1, #start) == start and list.name:sub(#list.name - #ending + 1) == ending
    if fits and meet(file, list.file) then
      list.is_picked, list.is_open = true, true
    end
  end
  catalog.tried[key] = true
end

---@param lists tw.check.List[]
---@param tag string
---@return table<string, any> values
local function values_of(lists, tag)
  if not lists[2] then return lists[1].pools[tag] or {} end
  local values = {}
  for _, list in ipairs(lists) do
    for value in pairs(list.pools[tag] or {}) do
      values[value] = true
    end
  end
  return values
end

---A tag that the list lacks altogether is the loader's error.
---@param project tw.check.Project
---@param pick tw.check.Pick
---@param lists tw.check.List[] those of its name that it may see
---@param fails boolean
local function check_pick(project, pick, lists, fails)
  local findings, advice = project.findings, ""
  local function place() return project:place_within(pick.template, pick.template.value, pick.offset) end
  for tag, wanted in pairs(pick.where or {}) do
    local values = values_of(lists, tag)
    if not next(values) then return end
    for _, value in ipairs(wanted or {}) do
      local nearest = not values[value] and findings:advice(value, values)
      advice = nearest and nearest > advice and nearest or advice
      if nearest and not fails then
        findings:add("tag-never-drawn", place(), { id = pick.start, tag = tag, value = value, advice = nearest })
      end
    end
  end
  if fails then findings:add("pick-empty", place(), { id = pick.start, advice = advice }) end
end

---@param catalog tw.check.Catalog
---@param file tw.check.File
---@param pick tw.check.Pick whose list is named in full
local function try_named(catalog, file, pick)
  local seen, can_draw = {}, false
  for _, list in ipairs(catalog.by_name[pick.start] or {}) do
    if meet(file, list.file) then
      seen[#seen + 1], can_draw = list, list:try(pick) or can_draw or not list.entries[1]
    end
  end
  if seen[1] and not is_shipped(file) then check_pick(catalog.project, pick, seen, pick.is_single and not can_draw) end
end

---The loader looks for these only once the tables have no fault.
---@param catalog tw.check.Catalog
local function check_draws(catalog)
  local project, reported = catalog.project, {}
  for _, problem in ipairs(project.inspection.problems) do
    if problem.code == "UnknownGenerator" then reported[problem.message:match '"(.-)"' or ""] = true end
  end
  if not project.files.table[1] then return end
  for _, draw in ipairs(project.inspection.draws) do
    if not catalog.generators[draw.name] and not reported[draw.name] then
      local message =
        string.format('unknown generator "%s"%s', draw.name, project.findings:advice(draw.name, catalog.generators))
      local problem =
        { code = "UnknownGenerator", message = message, file = draw.file, line = draw.line, column = draw.column }
      table.insert(project.inspection.problems, problem)
    end
  end
end

---Lists with no generator beside them are a library for others, and a file that cannot be read may pick anything.
---@param project tw.check.Project
return function(project)
  local catalog, is_whole = survey(project), true
  for _, file in ipairs(project.files.table) do
    for _, pick in ipairs(catalog.picks[file]) do
      (pick.ending and try_computed or try_named)(catalog, file, pick)
    end
  end
  for _, file in ipairs(project.files.unread) do
    is_whole = is_whole and not project:is_table(file)
  end
  if not is_whole then return end
  check_draws(catalog)
  for _, list in ipairs(catalog.has_own_generator and catalog.lists or {}) do
    if not is_shipped(list.file) then list:check(project.findings, catalog.may_read_tags == true) end
  end
end
