-- The inputs that each fuzz target starts from, taken from the project's examples, tables, fixtures, docs and specs.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local read = scratch.read

local function paths_under(folder, pattern, found)
  found = found or {}
  for name in lfs.dir(folder) do
    local path = folder .. "/" .. name
    if lfs.attributes(path, "mode") == "directory" then
      if not name:find "^%." then paths_under(path, pattern, found) end
    elseif path:find(pattern) then
      found[#found + 1] = path
    end
  end
  table.sort(found)
  return found
end

-- The files of a project as one input, in the form that add_project reads.
local function project(folder, prefix)
  local parts = {}
  for _, path in ipairs(paths_under(folder, "")) do
    parts[#parts + 1] = ("-- %s --\n%s"):format((prefix or "") .. path:sub(#folder + 2), (read(path):gsub("[^\n]$", "%0\n")))
  end
  return table.concat(parts)
end

local function add_files(add, folder, pattern)
  for _, path in ipairs(paths_under(folder, pattern)) do
    add(read(path))
  end
end

local function add_matches(add, path, pattern)
  for match in read(path):gmatch(pattern) do
    add(match)
  end
end

-- The long strings of a spec, less the indentation of their first line.
local function add_long_strings(add, path)
  for _, text in read(path):gmatch "%[(=*)%[\n?(.-)%]%1%]" do
    add((("\n" .. text):gsub("\n" .. text:match "^ *", "\n"):sub(2)))
  end
end

local function add_quoted(add, path)
  add_matches(function(text) add((text:gsub("\\n", "\n"):gsub("\\t", "\t"))) end, path, '"([^"\n]+)"')
  add_matches(add, path, "'([^'\n]+)'")
  add_long_strings(add, path)
end

local function only(pattern, add)
  return function(text) return text:find(pattern) and add(text) end
end

local gather = {}

function gather.documents(add)
  add_files(add, "spec/fixtures", "%.json$")
  add_files(add, "spec/fixtures", "%.yaml$")
  add_files(add, "examples/lighthouse/layout", "")
  add_quoted(only("[:%[{]", add), "spec/document/reading_spec.lua")
  add("\255\254" .. ("a: [1, b]\r\n"):gsub(".", "%0\0"))
end

function gather.tables(add)
  add(read "spec/fixtures/pinned.yaml")
  add_files(add, "examples", "tables/.*%.yaml$")
  add_files(add, "tables", "/oracle%.yaml$")
  add_files(add, "tables", "/rumour%.yaml$")
  add_matches(add, "docs/tables.md", "```yaml\n(.-)```")
  add_long_strings(only("generators:", add), "spec/tables/draws_spec.lua")
end

function gather.templates(add)
  local function add_template(text) add((text:gsub("pick%('[^']*'", "pick('things'"):gsub("generate%('[^']*'", "generate('tree'"))) end
  for _, path in ipairs { "spec/tables/templates_spec.lua", "spec/tables/grammar_spec.lua", "tables/fr/loot.yaml" } do
    add_quoted(only("{[{%%]", add_template), path)
  end
  add_matches(function(code) add_template("{{ " .. code:gsub("\\|", "|") .. " }}") end, "docs/templates.md", "`([^`\n]+)`")
end

function gather.dice(add)
  add_matches(add, "docs/dice.md", "`([^`\n]+)`")
  add_quoted(only("d[%d%%F%[(]", add), "spec/tables/dice_spec.lua")
end

local CHANGES = [[
-- plugins/m/content.yaml --
override: true
title: Changed
items: { rope: { override: true, name: cable, stack: 3 }, gem: { stack: true } }
rooms: [{ id: pit, name: Pit, on: [{ id: dig, verb: use, a: gem, do: [{ gain: gem, count: 2 }, { id: a, say: [hero, "{count:gem}"] }] }] }]
lines: { a: { remove: true } }
-- plugins/m/tables/t.yaml --
lists: { table.loot.gem: { extend: true, entries: [opal, { text: agate, weight: 2 }, { text: beryl, remove: true }] } }
]]

local function zip_of(folder)
  local path = scratch.folder() .. "/m.zip"
  assert(scratch.execute({ "python3", "-m", "zipfile", "-c", path, folder }).status == 0)
  return read(path)
end

function gather.games(add)
  add(project "examples/well" .. CHANGES)
  add(project "examples/well" .. "-- plugins/m.zip --\n" .. zip_of "examples/mods/crafting")
  add(project "examples/lighthouse" .. project("examples/mods", "plugins/"))
  for _, folder in ipairs { "examples/well", "examples/lighthouse", "spec/fixtures/mill", "spec/fixtures/pond", "spec/fixtures/vault" } do
    add(project(folder))
  end
end

function gather.stories(add)
  add((read("examples/harbour/stories/harbour.json"):gsub("\n +", "\n")))
  add(read "examples/lighthouse/stories/tall-tale.yaml")
  add(project "spec/fixtures/vault")
  add_matches(add, "docs/stories.md", "```yaml\n(.-)```")
end

local YARN_PROJECT = [[
{ // Every kind of path.
  "sourceFiles": ["**/*.yarn", "./stories/../stories/"], "excludeFiles": ["**/*~/*", "drafts"], "definitions": "*.json",
  "localisation": { "fr": { "strings": "unity:01", "assets": "res://stories" } }, }
]]

function gather.yarn(add)
  local function add_story(text) add(text:find "title:" and text or "title: Start\n---\n" .. text .. "\n===\n") end
  add(read "examples/ferry/ferry.yarn")
  add(read "spec/fixtures/attic.yarn")
  add(read "examples/rpg/game/stories/village.yarn" .. "-- village.ysls.json --\n" .. read "examples/rpg/game/village.ysls.json")
  add(read "examples/ferry/ferry.yarn" .. "-- game.yarnproject --\n" .. YARN_PROJECT)
  add_matches(add_story, "docs/yarn.md", "```yarn\n(.-)```")
  for name in ("expressions flow functions lines markup options saliency types visits"):gmatch "%S+" do
    add_long_strings(add_story, "spec/yarn/" .. name .. "_spec.lua")
  end
end

function gather.translations(add)
  add(project "examples/ferry")
  add(project "spec/fixtures/pond")
  add('id;text;lock\nroom:floor/name;"Le ""rez""";\n' .. project "spec/fixtures/mill")
  local story = read("docs/stories.md"):match "```yaml\n(.-)```"
  add('id,text\nstory:story/t1,"{sum} {sum, plural, one {sou} other {sous}}"\n-- stories/story.yaml --\n' .. story)
end

function gather.saves(add)
  local function add_saves(path, files)
    add_matches(function(save) add(save .. "\n" .. files) end, "spec/fixtures/" .. path, "[^\n]+")
  end
  -- With another hash of its content, a save of format 2 is matched as after a patch.
  local function add_patched(path, files)
    add_matches(function(save) add(save:gsub('"content":"', "%0x") .. "\n" .. files) end, "spec/fixtures/" .. path, "[^\n]+")
  end
  for name, files in pairs {
    ["vault-format-%d.json"] = project "spec/fixtures/vault",
    ["mill-format-%d.jsonl"] = project "spec/fixtures/mill",
    ["pond-format-%d.jsonl"] = project "spec/fixtures/pond",
    ["attic-format-%d.jsonl"] = "-- stories/attic.yarn --\n" .. read "spec/fixtures/attic.yarn",
  } do
    add_saves(name:format(1), files)
    add_saves(name:format(2), files)
    add_patched(name:format(2), files)
  end
  add_saves("village-format-2.jsonl", project "examples/rpg/game")
  add_patched("village-format-2.jsonl", project "examples/rpg/game")
end

function gather.importers(add)
  local function as(format)
    return function(text) add(format .. "\n" .. text) end
  end
  add_quoted(only("^%s*{", as "tracery"), "spec/import/tracery_spec.lua")
  add_quoted(only("\n", as "perchance"), "spec/import/perchance_spec.lua")
  add_quoted(only("\n", as "csv"), "spec/import/csv_spec.lua")
  add_long_strings(only("title:", as "yarn"), "spec/import/yarn_spec.lua")
  gather.yarn(as "yarn")
end

local seeds = { TARGETS = {} }

for target in pairs(gather) do
  table.insert(seeds.TARGETS, target)
end
table.sort(seeds.TARGETS)

-- Writes a target's seeds into `folder`, and returns their paths.
function seeds.write(target, folder)
  local paths, seen = {}, {}
  gather[target](function(text)
    if not seen[text] then paths[#paths + 1] = scratch.write(("%s/seed-%d"):format(folder, #paths + 1), text) end
    seen[text] = true
  end)
  return paths
end

return seeds
