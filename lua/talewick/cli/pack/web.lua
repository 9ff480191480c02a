-- Lays a game out as a static page, on love.js's compatibility build, which needs no special headers.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local libraries = require "talewick.cli.love.libraries"
local templates = require "talewick.cli.love.templates"

local web = {}

---The engine calls back through the layout of this release's Lua.
local VERSION = "11.4.1"

---The files of the site that come from npm's package.
local PARTS = {
  ["love.js"] = "src/compat/love.js",
  ["love.wasm"] = "src/compat/love.wasm",
  ["love.js-licence.txt"] = "LICENSE",
}

local HOW_TO_GET = [[
love.js %s is needed, but %s.
Run `npm install love.js@%s` in the current folder, or name its folder node_modules/love.js with --love-js.]]

---@param folder string
---@return string? lack why it will not do
local function lack_of(folder)
  if not disk.examine(folder) then return "is not there" end
  for _, part in ipairs { "package.json", PARTS["love.js"], PARTS["love.wasm"], PARTS["love.js-licence.txt"] } do
    if disk.examine(folder .. "/" .. part) ~= "file" then return "lacks " .. part end
  end
  local version = files.read(folder .. "/package.json"):match '"version"%s*:%s*"([^"]*)"'
  return version ~= VERSION and "is version " .. (version or "unknown") or nil
end

---@param named string? what --love-js names, which is then the only place to look
---@param game_folder string?
---@return string folder of npm's package
function web.find_love_js(named, game_folder)
  local places, lacks = { named or "node_modules/love.js" }, {}
  if not named then
    local build = libraries.checkout_build()
    places[#places + 1] = game_folder and game_folder .. "/node_modules/love.js"
    places[#places + 1] = build and build .. "/tools/javascript/node_modules/love.js"
  end
  for _, folder in ipairs(places) do
    local lack = lack_of(folder)
    if not lack then return folder end
    lacks[#lacks + 1] = folder .. " " .. lack
  end
  error(common.problem("Unsupported", HOW_TO_GET:format(VERSION, table.concat(lacks, "; "), VERSION)), 0)
end

---@param game string the bytes of a .love
---@param names tw.cli.Names
---@param love_js string its folder
---@param package_folder string
---@return tw.cli.Files site
function web.site(game, names, love_js, package_folder)
  local site = templates.fill("web", names)
  site["game.love"] = game
  for name, part in pairs(PARTS) do
    site[name] = files.read(love_js .. "/" .. part)
  end
  return templates.place(site, "talewick/", libraries.of_system(package_folder, "web"))
end

return web
