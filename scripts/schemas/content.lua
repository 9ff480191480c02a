-- A plugin's content.json or content.yaml.
local forms = require "scripts.schemas.forms"

local of_game = forms.of_game

---@param name string
---@return table list in which everything has an id
local function with_ids(name) return { allOf = { of_game(name), { items = { required = { "id" } } } } } end

local ROOM = forms.closed {
  ["id!"] = forms.text "One of the game's rooms.",
  hotspots = of_game "hotspots",
  props = of_game "props",
  actors = of_game "actors",
  look = of_game "looks",
  on = with_ids "rules",
  talk = of_game "topics",
  events = with_ids "listeners",
  scripts = of_game "scripts",
}

local content = forms.closed({
  items = of_game "items",
  characters = of_game "characters",
  rules = forms.closed({ on = with_ids "rules", kinds = with_ids "kindRules" }, "Answers in any room."),
  events = with_ids "listeners",
  scripts = of_game "scripts",
  rooms = forms.list(ROOM, "What it adds to rooms that the game has."),
}, "What a plugin adds to a game. Whatever it adds to a list needs an id.")
content.title = "Talewick plugin content"

return content
