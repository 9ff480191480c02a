-- Turns what the author names into a LÖVE game: finds its project and mods, checks them, and gathers its files.
local Assets = require "talewick.love.assets"
local Contents = require "talewick.cli.pack.contents"
local check = require "talewick.cli.check"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local reader = require "talewick.cli.reader"
local subject = require "talewick.cli.check.subject"
local system = require "talewick.cli.system"
local templates = require "talewick.cli.love.templates"
local writer = require "talewick.cli.writer"

---@class tw.cli.Game
---@field folder string? the LÖVE game; nothing for a bare project
---@field project string
---@field given_plugins string[] those of --plugins that are not the game's own mods
---@field inspection tw.Inspection
---@field names tw.cli.Names
local Game = {}
Game.__index = Game

local refuse = common.refuse

---@param options table
---@return string? folder
---@return string project
local function locate(options)
  local path = options.path:gsub("(.)/+$", "%1")
  if disk.examine(path .. "/main.lua") ~= "file" then
    if options.project then common.misused("--project goes with a folder that has a main.lua", "pack") end
    return nil, path
  end
  if not options.project and not disk.examine(path .. "/game") then
    refuse(path, "this LÖVE game has no folder game; name its project or story with --project")
  end
  return path, options.project or path .. "/game"
end

---@param engine tw.Engine
---@param project string
---@param inspection tw.Inspection
---@return tw.cli.Names
local function names_of(engine, project, inspection)
  local kind, real = disk.examine(project)
  local above, name = tostring(real):match "([^/]*)/([^/]*)$"
  if kind == "file" then name = name:gsub("%.[^.]*$", "") end
  -- Many projects are called "game", and those must not share a save folder.
  if name == "game" then name = above end
  local definition = {}
  for _, file in ipairs(inspection.files) do
    if file.kind == "game" and not file.plugin then definition = common.need(engine:read(file.path)) end
  end
  name = system.compose(name)
  local title = type(definition.title) == "string" and definition.title or name
  return { TITLE = title, IDENTITY = templates.file_name(tostring(definition.id or name)) }
end

---Raises unless the project and its mods pass `talewick check`, whose findings it prints.
---@param options table
---@return tw.cli.Game
function Game.open(options)
  local folder, project = locate(options)
  local mods, given = folder and disk.examine(folder .. "/mods") == "folder" and folder .. "/mods", {}
  for _, path in ipairs(options.plugins) do
    if not (mods and disk.examine(path) and Contents.lies_in(path, mods)) then table.insert(given, path) end
  end
  local plugins = mods and { mods, table.unpack(given) } or given
  local settings = { path = project, plugins = plugins, format = "text", ignore = {}, reports_plugins = true }
  setmetatable(settings, { __index = options })
  local engine = common.open_engine(settings)
  local kind = subject.kind_of(engine, project)
  if kind ~= "project" then refuse(project, ("this holds %s, and no game or story to play"):format(kind)) end
  if check.run(settings) ~= 0 then refuse(options.path, "nothing was packed; mend the errors above first") end
  local inspection = common.need(engine:inspect(project))
  local game = { folder = folder, project = project, given_plugins = given, inspection = inspection }
  game.names = names_of(engine, project, inspection)
  return setmetatable(game, Game)
end

---A story or a definition that stands alone takes along what the engine has read for it, and the art beside it.
---@private
---@param contents tw.cli.Contents
---@return string place
function Game:add_lone_file(contents)
  local folder, own = self.project:match "^(.-)([^/]*)$"
  for _, name in ipairs(disk.list(folder .. ".") or {}) do
    local status = disk.examine(folder .. name) == "file" and disk.status(folder .. name)
    if status and reader.has_read(status) then contents:add(folder .. name, "game/" .. name) end
  end
  for _, kind in pairs(Assets.KINDS) do
    if disk.examine(folder .. kind.folder) then contents:add(folder .. kind.folder, "game/" .. kind.folder) end
  end
  return system.compose("game/" .. own)
end

---@private
---@param contents tw.cli.Contents
---@return string? place in the archive; nothing if the game's folder holds it already
function Game:add_project(contents)
  local is_linked = self.folder and writer.is_same_file(self.project, self.folder .. "/game")
  if is_linked or self.folder and Contents.lies_in(self.project, self.folder) then return nil end
  if disk.examine(self.project) == "file" then return self:add_lone_file(contents) end
  contents:add(self.project, "game")
  return "game"
end

---Each plugin that came from --plugins becomes one of the game's mods.
---@private
---@param contents tw.cli.Contents
function Game:add_given_plugins(contents)
  for _, given in ipairs(self.given_plugins) do
    local path = given:gsub("(.)/+$", "%1")
    if subject.is_plugin(path) then
      contents:add(path, "mods/" .. select(2, disk.examine(path)):match "[^/]*$")
    else
      contents:add_within(path, "mods/")
    end
  end
end

---@param contents tw.cli.Contents to add to
---@return tw.cli.Files files all but the folder `talewick`
function Game:gather(contents)
  if self.folder then contents:add_within(self.folder, "", { talewick = true }) end
  self.names.PROJECT = self:add_project(contents) or "game"
  self:add_given_plugins(contents)
  for _, file in ipairs(self.inspection.files) do
    if file.kind ~= "unread" and contents:lacks(file.path) then
      refuse(file.path, "the game needs this file, but it lies outside the game, or has a name that is left out")
    end
  end
  if not self.folder then
    local stock = templates.fill("love", self.names)
    contents.files["main.lua"], contents.files["conf.lua"] = stock["main.lua"], stock["conf.lua"]
  end
  if contents.left_out[1] then
    io.stderr:write(common.printable("Left out: " .. table.concat(contents.left_out, ", ")), "\n")
  end
  return contents.files
end

return Game
