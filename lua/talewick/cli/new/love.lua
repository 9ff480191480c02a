-- `talewick new love`: a folder that LÖVE runs, with a small adventure, its art, a mod, and its own copy of Talewick.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local libraries = require "talewick.cli.love.libraries"
local system = require "talewick.cli.system"
local templates = require "talewick.cli.love.templates"
local writer = require "talewick.cli.writer"

local ADVICE = [[
Made %s. Try:
  love %s --watch
  talewick check %s --plugins %s
  talewick pack %s --output %s
]]

---@param options table
return function(options)
  local title = options.output and options.name or common.path(options.name):match "([^/]*)/*$"
  if not utf8.len(title) or common.printable(title) ~= title or title:find "[\t\n]" or not title:find "[^ .]" then
    common.misused("a game's name is one line of UTF-8 text", "new")
  end
  local folder = (options.output or common.path(options.name)):gsub("(.)/+$", "%1")
  if disk.examine(folder) or disk.read_link(folder) then
    common.refuse(folder, "this already exists; choose another name, or remove it")
  end
  title = system.compose(title)
  local identity = templates.file_name(title)
  local files = templates.fill("love", { TITLE = title, IDENTITY = identity, PROJECT = "game" })
  templates.place(files, "talewick/", templates.layer())
  templates.place(files, "talewick/", libraries.running())
  for path, bytes in pairs(files) do
    writer.write_text(folder .. "/" .. path, bytes, { only_new = "choose another name", makes_folders = true })
  end
  local word = common.shell_word
  local game, mods, packed = word(folder .. "/game"), word(folder .. "/mods"), word(identity .. ".love")
  io.stderr:write(common.printable(ADVICE:format(folder, word(folder), game, mods, word(folder), packed)))
end
