local check = require "talewick.cli.strings.check"
local common = require "talewick.cli.common"
local export = require "talewick.cli.strings.export"

local strings = {}

---@param command any
function strings.declare(command)
  command:argument("action", "export writes a table; check lists what it lacks."):choices { "export", "check" }
  command:argument("path", "A story, a game definition or a project folder.")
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
  local engine <close> = common.open_engine(options)
  local texts = common.need(engine:strings(options.path))
  if options.action == "check" then return check(texts, options) end
  return export(engine, texts, options)
end

return strings
