-- Loading and the JSON Schemas come from the same tables by different roads. These specs damage a sound project at
-- random, and hold what loading says of each copy against what Python's jsonschema says. TALEWICK_DAMAGE sets how many
-- copies there are.
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local tw = require "talewick"
local validate = require "spec.check.validate"

local TRIES = math.tointeger(os.getenv "TALEWICK_DAMAGE" or 160)

-- The file of each format, and its share of the tries, in hundredths.
local FORMATS = {
  { "game", "game.yaml", 30 },
  { "content", "plugins/fish/content.yaml", 8 },
  { "commands", "commands.json", 5 },
  { "layout", "layout/hall.json", 8 },
  { "translation", "locales/fr.json", 4 },
  { "story", "stories/tale.yaml", 20 },
  { "table", "tables/gems.yaml", 20 },
  { "plugin", "plugins/fish/plugin.json", 5 },
}

local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

local OF_SHAPE = set_of [[type-wrong key-missing key-unknown word-unknown number-too-small number-too-large true-needed
  tuple-wrong list-too-short fields-wrong value-missing time-out-of-range text-empty id-missing command-malformed
  condition-malformed condition-empty entry-without-text]]

-- Keys whose faults only a compiler can see, since they depend on the fields beside them.
local DEPENDENT = set_of "ids x y key max"

-- Where a schema is knowingly stricter than loading, by the path of the damage.
local STRICTER = {
  game = { "/title =\"\"$" },
  table = { "/gems/%a+ misspelt$", "/templates/2/%a+ misspelt$", "/map/[%a_]+ misspelt$" },
}

local VALUES = { "word", "", 0, -1, 7, 2.5, 1e16, true, false, { "word" }, { 1, 2 }, { { 1 } }, { stray = 1 } }

local function sorted_keys(collection)
  local keys = {}
  for key in pairs(collection) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function places_in(collection, path, places)
  for _, key in ipairs(sorted_keys(collection)) do
    places[#places + 1] = { holder = collection, key = key, path = path .. "/" .. key }
    if type(collection[key]) == "table" then places_in(collection[key], path .. "/" .. key, places) end
  end
  return places
end

-- Changes one place of the document, and says how.
local function damage(document)
  local places = places_in(document, "", {})
  local place, how = places[math.random(#places)], math.random(4)
  local holder, key = place.holder, place.key
  if how > 2 then
    holder[key] = VALUES[math.random(#VALUES)]
    return place.path .. " =" .. json.encode(holder[key])
  end
  if type(key) == "number" then
    table.remove(holder, key)
  elseif how == 1 then
    holder[key] = nil
  else
    holder[key], holder[key .. "z"] = nil, holder[key]
    return place.path .. " misspelt"
  end
  return place.path .. " removed"
end

local function errors_of(files)
  local engine <close> = assert(memory.engine(files))
  local index = assert(engine:index "p")
  local errors = { table.unpack(index.problems) }
  for _, plugin in ipairs(index.plugins) do
    table.move(plugin.problems, 1, #plugin.problems, #errors + 1, errors)
  end
  return errors
end

local function is_stricter(kind, change)
  for _, pattern in ipairs(STRICTER[kind] or {}) do
    if change:find(pattern) then return true end
  end
  return false
end

-- What is wrong with loading's verdict on a copy, given the schema's faults.
local function disagreement(kind, copy, faults)
  if faults then return not copy.errors[1] and not is_stricter(kind, copy.change) and "only the schema says " .. faults[1] end
  for _, found in ipairs(copy.errors) do
    if OF_SHAPE[found.reason] and not DEPENDENT[(found.args or {}).key] then return "only loading says " .. found.message end
  end
end

describe("loading and the JSON Schemas", function()
  local sound = {}
  local function project_with(path, text)
    local files = {}
    for _, format in ipairs(FORMATS) do
      files["p/" .. format[2]] = format[2] == path and text or sound[format[2]]
    end
    return files
  end

  setup(function()
    local engine <close> = assert(tw.new())
    for _, format in ipairs(FORMATS) do
      local document = assert(engine:read("spec/format/sound/" .. format[2]))
      sound[format[2]] = require("talewick.json").encode(document)
    end
  end)

  it("find nothing wrong with the sound project", function()
    assert.same({}, errors_of(project_with()))
    for _, format in ipairs(FORMATS) do
      assert.same({}, validate(format[1], { "spec/format/sound/" .. format[2] }))
    end
  end)

  for _, format in ipairs(FORMATS) do
    local kind, path, count = format[1], format[2], TRIES * format[3] // 100
    it("agree on damaged copies of " .. path, function()
      math.randomseed(15)
      local folder, copies, paths = scratch.folder(), {}, {}
      for index = 1, count do
        local document = json.decode(sound[path])
        local change = damage(document)
        local text = json.encode(document)
        copies[index] = { change = change, errors = errors_of(project_with(path, text)) }
        paths[index] = scratch.write(("%s/%d.json"):format(folder, index), text)
      end
      local faults, disagreements, refused = validate(kind, paths), {}, 0
      for index, copy in ipairs(copies) do
        local wrong = disagreement(kind, copy, faults[paths[index]])
        if wrong then table.insert(disagreements, copy.change .. ": " .. wrong) end
        refused = refused + (faults[paths[index]] and 1 or 0)
      end
      assert.equal("", table.concat(disagreements, "\n"))
      assert.is_true(refused > 0, "some of the damage should break the schema")
    end)
  end
end)
