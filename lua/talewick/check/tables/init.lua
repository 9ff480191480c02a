-- Lints on random tables: what no draw can give.
local List = require "talewick.check.tables.lists"
local graphs = require "talewick.check.graphs"

---@class tw.check.Catalog
---@field project tw.check.Project
---@field languages table<string, string> of the files that are for one language, by path; "fr-CA" counts as "fr"
---@field lists tw.check.List[]
---@field by_name table<string, tw.check.List[]>
---@field generators table<string, true> their names
---@field tried table<string, true> the computed names that have been held against every list
---@field has_own_generator boolean?
---@field has_unread_file boolean?
---@field may_read_tags boolean?

-- Every shipped name begins so.
local SHIPPED_PREFIX = "table."

---@param catalog tw.check.Catalog
local function add_definitions(catalog)
  local by_number = {}
  for number, definition in ipairs(catalog.project.inspection.definitions) do
    local kind, name, list = definition.kind, definition.name or "", by_number[definition.within]
    if kind == "list" then
      list = List.new(definition)
      by_number[number] = list
      table.insert(catalog.lists, list)
      -- The project's own lists come first, and hide the shipped ones.
      if not (definition.shipped and catalog.by_name[name]) then graphs.link(catalog.by_name, name, list) end
    elseif kind == "generator" then
      catalog.generators[name] = true
      catalog.has_own_generator = catalog.has_own_generator or not definition.shipped
      catalog.has_unread_file = catalog.has_unread_file or not definition.line
      catalog.may_read_tags = catalog.may_read_tags or definition.reads_tags
    elseif list and kind == "list_entry" then
      list:add_entry(definition)
    elseif list and kind == "tag" then
      table.insert(list.tags, definition)
    end
  end
end

---@param project tw.check.Project
---@return tw.check.Catalog
local function survey(project)
  local catalog = { project = project, languages = {}, lists = {}, by_name = {}, generators = {}, tried = {} }
  for _, file in ipairs(project.inspection.files) do
    catalog.languages[file.path] = file.language and file.language:match "^%a*":lower()
  end
  add_definitions(catalog)
  for _, filter in pairs(project.handlers.filter) do
    catalog.may_read_tags = catalog.may_read_tags or filter.declaration.entry and not filter.plugin.shipped
  end
  return catalog
end

---@param catalog tw.check.Catalog
---@param generator tw.check.TableEntry
---@param list tw.check.List
---@return boolean
local function sees(catalog, generator, list)
  local one, other = catalog.languages[generator.file], catalog.languages[list.definition.file]
  return not one or not other or one == other
end

---For a pick whose list is known only by how its name begins and ends.
---@param catalog tw.check.Catalog
---@param generator tw.check.TableEntry
---@param prefix string
---@param suffix string
local function try_computed(catalog, generator, prefix, suffix)
  if generator.shipped and prefix == "" then prefix = SHIPPED_PREFIX end
  local key = table.concat({ catalog.languages[generator.file] or "", prefix, suffix }, "\0")
  for _, list in ipairs(catalog.tried[key] and {} or catalog.lists) do
    local name = list.definition.name or ""
    local fits = name:sub(1, #prefix) == prefix and name:sub(#name - #suffix + 1) == suffix
    if fits and sees(catalog, generator, list) then
      list.is_picked, list.is_open = true, true
    end
  end
  catalog.tried[key] = true
end

---@param lists tw.check.List[]
---@param tag string
---@param value string? nothing for any
---@return boolean
local function is_tagged(lists, tag, value)
  for _, list in ipairs(lists) do
    local pools = list.pools[tag] or {}
    if pools[value or next(pools)] then return true end
  end
  return false
end

---A tag that the list lacks altogether is the loader's error.
---@param project tw.check.Project
---@param pick tw.check.TableEntry
---@param lists tw.check.List[] those of its name that it may see
---@param fails boolean
local function check_pick(project, pick, lists, fails)
  local findings, best = project.findings, nil
  local call = project.inspection.uses[pick.call] --[[@as tw.Placed]]
  for tag, wanted in pairs(pick.where or {}) do
    if not is_tagged(lists, tag) then return end
    for _, value in ipairs(wanted or {}) do
      if not is_tagged(lists, tag, value) then
        local meant = pick.meant and pick.meant[value]
        if meant and meant > (best or "") then best = meant end
        if not fails then
          findings:add("tag-never-drawn", call, { id = pick.name, tag = tag, value = value, meant = meant })
        end
      end
    end
  end
  if fails then findings:add("pick-empty", call, { id = pick.name, meant = best }) end
end

---@param catalog tw.check.Catalog
---@param generator tw.check.TableEntry
---@param pick tw.check.TableEntry
local function try_named(catalog, generator, pick)
  local seen, may_draw, are_complete = {}, false, true
  for _, list in ipairs(catalog.by_name[pick.name] or {}) do
    if sees(catalog, generator, list) then
      seen[#seen + 1], may_draw = list, list:try(pick) or may_draw
      are_complete = are_complete and list.definition.complete
    end
  end
  if seen[1] and are_complete and not generator.shipped then
    check_pick(catalog.project, pick, seen, pick.single and not may_draw)
  end
end

---@param catalog tw.check.Catalog
local function try_picks(catalog)
  local inspection = catalog.project.inspection
  for _, use in ipairs(inspection.uses) do
    local generator = use.kind == "list" and inspection.definitions[use.within]
    if generator and use.name then try_named(catalog, generator, use) end
    if generator and not use.name then try_computed(catalog, generator, use.prefix or "", use.suffix or "") end
  end
  -- A game may draw a list by its own name, and a cast may be made of one.
  for _, use in ipairs(inspection.uses) do
    local is_list = use.kind == "generator" and not catalog.generators[use.name]
    for _, list in ipairs(is_list and catalog.by_name[use.name] or {}) do
      list:try {}
    end
  end
  -- A generator that did not compile in full may pick anything.
  for _, definition in ipairs(inspection.definitions) do
    local is_own = definition.kind == "generator" and not definition.shipped
    if is_own and not definition.complete then try_computed(catalog, definition, "", "") end
  end
end

---The loader looks for the generators that a game draws only once the tables have no fault.
---@param catalog tw.check.Catalog
local function check_draws(catalog)
  local project, reported = catalog.project, {}
  local function key_of(place) return string.format("%s:%s:%s", place.file, place.line, place.column) end
  for _, problem in ipairs(project.inspection.problems) do
    if problem.code == "UnknownGenerator" then reported[key_of(problem)] = true end
  end
  for _, draw in ipairs(next(catalog.generators) and project.inspection.draws or {}) do
    if not catalog.generators[draw.name] and not catalog.by_name[draw.name] and not reported[key_of(draw)] then
      local meant = project.findings:nearest(draw.name, catalog.generators)
      table.insert(project.inspection.problems, {
        code = "UnknownGenerator",
        reason = "name-unknown",
        args = { kind = "generator", name = draw.name, meant = meant },
        message = string.format('unknown generator "%s"%s', draw.name, project.findings.advice(meant)),
        fix = meant and ('write "%s"'):format(meant) or "define that generator, or name one that exists",
        file = draw.file,
        line = draw.line,
        column = draw.column,
      })
    end
  end
end

---Lists with no generator beside them are a library for others, and a file that cannot be read may define anything.
---@param project tw.check.Project
return function(project)
  local catalog = survey(project)
  try_picks(catalog)
  if catalog.has_unread_file then return end
  check_draws(catalog)
  for _, list in ipairs(catalog.has_own_generator and catalog.lists or {}) do
    if not list.definition.shipped then list:check(project.findings, catalog.may_read_tags == true) end
  end
end
