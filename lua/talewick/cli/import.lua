local Source = require "talewick.import.source"
local Workbook = require "talewick.import.csv.workbook"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local files = require "talewick.cli.files"
local system = require "talewick.cli.system"
local tw = require "talewick"
local writer = require "talewick.cli.writer"
local yaml = require "talewick.import.yaml"

local import = {}

---@class tw.import.Settings
---@field prefix string empty, or ending in a dot
---@field start string?
---@field name string?
---@field delimiter string?
---@field read_text (fun(path: string): string?, table?)? reads another file as the imported one was read

local FORMATS, LONGEST_CREDIT = { tracery = true, perchance = true, csv = true, yarn = true }, 1024

---@param command any
function import.declare(command)
  command:argument("format", "tracery, perchance, csv (also for TSV) or yarn.")
  command:argument("file", "The file to import; for csv, also a folder of them.")
  command:option("--output", "Write to this file, which must not exist yet."):argname "FILE"
  command:flag("--force", "Let --output replace an existing file.")
  command:option("--prefix", "Put this and a dot before every name."):argname "NAME"
  command:option("--start", "The symbol or section to draw."):argname "NAME"
  command:option("--lang", "The language of the text."):argname "LANG"
  command:option("--source", "Credit: where the text comes from."):argname "TEXT"
  command:option("--licence", "Credit: its licence."):argname "TEXT"
  command:option("--attribution", "Credit: whom to name."):argname "TEXT"
  command:option("--name", "For csv: the table's name, in place of the file's."):argname "NAME"
  command:option("--delimiter", "For csv: what goes between cells; one character, or tab."):argname "C"
end

---@param message string
local function misused(message) common.misused(message, "import") end

---@param options table
local function check_format(options)
  local format = options.format
  if not FORMATS[format] then
    misused(("unknown format '%s'; the formats are tracery, perchance, csv and yarn"):format(format))
  end
  for name in (format == "yarn" and "prefix start source licence attribution" or ""):gmatch "%S+" do
    if options[name] then misused("--" .. name .. " is only for tables") end
  end
  if format == "csv" and options.start then misused "--start is not for csv; --name names the table" end
  if format ~= "csv" and (options.name or options.delimiter) then misused "--name and --delimiter are only for csv" end
end

---@param options table
---@return tw.import.Settings
local function read_settings(options)
  local prefix = options.prefix and options.prefix:gsub("%.$", "")
  for option, name in pairs { prefix = prefix, name = options.name } do
    if not common.is_dotted_name(name) then
      misused(("--%s takes letters, digits, _ and -, in parts joined by dots"):format(option))
    end
  end
  if options.name and disk.examine(options.file) == "folder" then
    misused "--name is for one sheet; the sheets of a folder are named after their files, and take a --prefix"
  end
  local delimiter = common.delimiter(options.delimiter)
  if delimiter and not delimiter:find '^[^"\n\128-\255]$' then
    misused "--delimiter takes one ASCII character, or tab"
  end
  local start = options.start and system.compose(options.start)
  return { prefix = prefix and prefix .. "." or "", start = start, name = options.name, delimiter = delimiter }
end

---@param options table
---@return tw.import.Pairs
local function read_credits(options)
  local credits = {}
  for _, key in ipairs { "source", "licence", "attribution" } do
    local text = options[key]
    if text and not (text:find "%S" and (utf8.len(text) or math.huge) <= LONGEST_CREDIT) then
      misused(("--%s takes 1 to %d characters of UTF-8"):format(key, LONGEST_CREDIT))
    end
    credits[#credits + 1] = text and { key, system.compose(text) }
  end
  return credits
end

---@param word string
---@return string
local function shell_word(word)
  local shown = utf8.len(word) and word or word:gsub("[\128-\255]", "?")
  return common.shell_word((common.printable(shown):gsub("\n", "?")))
end

---@param source tw.import.Source|tw.import.Workbook
---@param text string
---@param origins integer[]
---@param options table
local function check_that_it_loads(source, text, origins, options)
  local function read(path) return path == "import.yaml" and text or nil end
  local engine <close> = common.need(tw.new { lang = options.lang, reader = { read = read, list = function() end } })
  local _, err = engine:load "import.yaml"
  local problem = err and (err.problems or { err })[1]
  if problem then
    local message = "this gives a table that does not load: {cause:%s}"
    source:refuse(origins[problem.line] or 1, "import-unloadable", message, nil, problem.message)
  end
end

---@param options table
---@return tw.cli.WriteRules
local function rules_for(options)
  local kind = options.format == "yarn" and "a story" or "a table"
  return { kind = kind, only_new = not options.force and "give --force to replace it" or nil }
end

---@param options table
---@param path string
local function protect_input(options, path)
  if options.output and disk.examine(path) == "file" and writer.is_same_file(options.output, path) then
    misused "--output would replace the file being imported"
  end
end

---@param options table
local function check_output(options)
  protect_input(options, options.file)
  writer.check(options.output, rules_for(options))
end

---@param options table
local function import_story(options)
  common.open_engine(options):close()
  local text, origin = require "talewick.import.yarn"(options)
  local function read(path) return path == "story.json" and text or files.read(path) end
  local reader = { read = read, list = disk.list }
  local checker <close> = common.need(tw.new { plugins = options.plugins, without = options.without, reader = reader })
  local game <close>, err = checker:play "story.json"
  if not game and err then
    local message = "this gives a story that does not load: " .. err.message
    error(common.problem("Unsupported", message, options.file, origin(err.line or 1).line), 0)
  end
  if options.output then return writer.write_text(options.output, text, rules_for(options)) end
  files.write_out(text)
end

---@param options table
function import.run(options)
  check_format(options)
  if options.force and not options.output then misused "--force goes with --output" end
  if options.output then check_output(options) end
  if options.format == "yarn" then return import_story(options) end
  local settings, credits = read_settings(options), read_credits(options)
  local engine <close> = common.open_engine(options)
  local function read(path)
    protect_input(options, path)
    return common.need(engine:read_text(path))
  end
  local source = options.format == "csv" and Workbook.open(options.file, read)
    or Source.new(options.file, read(options.file))
  function settings.read_text(path)
    protect_input(options, path)
    return engine:read_text(path)
  end
  local document = require("talewick.import." .. options.format)(source, settings)
  document.locale = options.lang or document.locale
  local advice = ("Draw with: talewick draw %s --from %s"):format(document.start, shell_word(options.output or "FILE"))
  local text, origins = yaml.write(document, advice, credits)
  check_that_it_loads(source, text, origins, options)
  if options.output then
    writer.write_text(options.output, text, rules_for(options))
  else
    io.stdout:write(text)
  end
  source:print_warnings()
  io.stderr:write(advice, "\n")
end

return import
