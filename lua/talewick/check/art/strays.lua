-- Keys that the stock player would look for in vain: a misspelt word of `ui`, and a place in a layout for something
-- that its room's `stage` does not have.
local given = require "talewick.love.ui.given"
local places = require "talewick.check.art.places"
local spelling = require "talewick.spelling"
local words = require "talewick.love.ui.words"

---@param project tw.check.Project
---@param path string
---@param map string
---@param key string
---@param fault string
---@param meant string?
local function report(project, path, map, key, fault, meant)
  local start = places.of_word(project, { file = path, line = 1, column = 1 }, "%f[%w]", map)
  local remedy = meant and ('did you mean "%s"?'):format(meant) or "remove it"
  project.findings:add(
    "field-invalid",
    places.of_word(project, start, "%f[%w]", key),
    { fault = fault, remedy = remedy }
  )
end

---A host's parts may have words of their own, so only a key that is spelt nearly like a stock one is doubted.
---@param project tw.check.Project
---@param path string
---@param ui table
local function check_words(project, path, ui)
  for key in pairs(ui) do
    local meant = type(key) == "string" and #key > 5 and spelling.nearest(key, words.keys())
    if meant and meant ~= key and math.abs(#meant - #key) <= 1 and not ui[meant] then
      report(project, path, "ui", key, ('the stock player has no word "%s"'):format(key), meant)
    end
  end
end

---@param project tw.check.Project
---@param path string of a layout
---@param stage table of its room
local function check_placings(project, path, stage)
  local layout = project.engine:read(path)
  for _, kind in ipairs { "layers", "lights", "emitters" } do
    local ids = {}
    for index, entry in ipairs(given.table(stage, kind)) do
      ids[index] = tostring(given.table(entry).id)
    end
    for id in pairs(given.table(layout, kind)) do
      local meant = spelling.nearest(tostring(id), ids)
      local fault = ('the room has no "%s" among its stage.%s'):format(id, kind)
      if meant ~= id then report(project, path, kind, tostring(id), fault, meant) end
    end
  end
end

---@param project tw.check.Project
---@param folders tw.check.Folders
return function(project, folders)
  local file = project.files.game[1]
  local game = file and folders:is_drawn(file.path) and project.engine:read(file.path)
  if type(game) ~= "table" then return end
  check_words(project, file.path, given.table(game.ui))
  for _, layout in ipairs(project.files.layout) do
    local id = layout.path:match "([^/]*)%.%a+$"
    for _, room in ipairs(not layout.plugin and given.table(game.rooms) or {}) do
      if given.table(room).id == id then check_placings(project, layout.path, given.table(room.stage)) end
    end
  end
end
