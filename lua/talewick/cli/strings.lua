local check = require "talewick.cli.strings.check"
local common = require "talewick.cli.common"
local export = require "talewick.cli.strings.export"
local mods = require "talewick.cli.strings.mods"
local subject = require "talewick.cli.check.subject"


local strings = {}

---@param command any
function strings.declare(command)
  command:argument("action", "export writes a table; check lists what it lacks."):choices { "export", "check" }
  command:argument("path", "A story, a game definition, a project folder, or a plugin.")
  command:option("--in", "For a plugin: the game that its content is for."):argname("GAME"):target "game"
  command:option("--lang", "The language. Without it, export gives the source's, and check takes all."):argname "LANG"
  command:option("--output", "For export: write to this file, keeping the work that it holds."):argname "FILE"
  command:option("--delimiter", "For export: what goes between cells; a comma, a semicolon or tab."):argname "C"
  command:option("--layout", "For export: the columns, if not those that the table has."):choices { "full", "unity" }
end

---@param options table
---@return integer?
function strings.run(options)
  options.delimiter = common.delimiter(options.delimiter)
  if options.action == "check" and (options.output or options.delimiter or options.layout) then
    common.misused("--output, --delimiter and --layout are only for export", "strings")
  elseif options.delimiter and not options.delimiter:find "^[,;\t]$" then
    common.misused("--delimiter takes a comma, a semicolon or tab", "strings")
  end
  local is_plugin = subject.is_plugin(options.path)
  if options.game and not is_plugin then common.misused("--in is only for a plugin", "strings") end
  if is_plugin then table.insert(options.plugins, options.path) end
  local engine = common.open_engine(options)
  local project = not is_plugin and options.path or options.game
  local texts = common.need(engine:strings(project, is_plugin and mods.name_at(engine, options.path) or nil))
  if options.plugins[1] and not is_plugin then mods.add_to(engine, project, texts) end
  if options.action == "check" then return check(texts, options) end
  return export(engine, texts, options)
end

return strings
