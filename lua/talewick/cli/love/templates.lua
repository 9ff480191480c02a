-- The files that `new love` and `pack` put in a game. They are built into the executable, from templates/ and from the
-- LÖVE layer's own sources.
local json = require "talewick.json"
local packing = require "talewick.cli.packing"

---@alias tw.cli.Files table<string, string> bytes by path; the path of an empty folder ends in "/"

---@class tw.cli.Names what the templates leave open
---@field TITLE string
---@field IDENTITY string? names the save folder
---@field PROJECT string? where the project lies in the game

local templates = {}

local BUILT_IN = packing.built_in_files()
local DEVICES = { con = true, prn = true, aux = true, nul = true }
local HTML_ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---@param text string
---@return string
local function as_json(text) return json.encode(text) end

---How each kind of file marks a gap, and how it spells the text that fills one.
---@type table<string, { gap: string, spell: fun(text: string): string }>
local LANGUAGES = {
  lua = { gap = '"@(%u+)@"', spell = function(text) return ("%q"):format(text) end },
  json = { gap = '"@(%u+)@"', spell = as_json },
  yaml = { gap = '"@(%u+)@"', spell = as_json },
  html = { gap = "@(%u+)@", spell = function(text) return (text:gsub('[&<>"]', HTML_ENTITIES)) end },
}

---@param prefix string
---@return tw.cli.Files files by their paths after it
local function built_in_below(prefix)
  local files = {}
  for path, bytes in pairs(BUILT_IN) do
    if path:sub(1, #prefix) == prefix then files[path:sub(#prefix + 1)] = bytes end
  end
  return files
end

---@return tw.cli.Files layer as it lies in a game's folder `talewick`
function templates.layer() return built_in_below "lua/talewick/" end

---@param name "love"|"web"
---@param names tw.cli.Names
---@return tw.cli.Files
function templates.fill(name, names)
  local files = built_in_below("templates/" .. name .. "/")
  for path, bytes in pairs(files) do
    local language = LANGUAGES[path:match "%.(%w+)$"]
    if language then files[path] = bytes:gsub(language.gap, function(gap) return language.spell(names[gap]) end) end
  end
  return files
end

---Every system must be able to give a folder this name.
---@param text string
---@return string name
function templates.file_name(text)
  local name = text:gsub('[%c<>:"/\\|?*]+', "-"):gsub("^[ .]+", ""):gsub("[ .]+$", "")
  local stem = name:lower():match "^[^.]*"
  local is_device = DEVICES[stem] or stem:find "^com%d$" or stem:find "^lpt%d$"
  return name == "" and "game" or is_device and "game-" .. name or name
end

---@param files tw.cli.Files to add to
---@param folder string "" or a path that ends in "/"
---@param added tw.cli.Files
---@return tw.cli.Files files
function templates.place(files, folder, added)
  for path, bytes in pairs(added) do
    files[folder .. path] = bytes
  end
  return files
end

return templates
