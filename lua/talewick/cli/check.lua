-- `talewick check`: every mistake that can be found without playing.
local Findings = require "talewick.check.findings"
local against = require "talewick.cli.check.against"
local check_all = require "talewick.check"
local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
local ignorable = require "talewick.check.ignorable"
local ignoring = require "talewick.check.ignoring"
local json = require "talewick.json"
local kind_of = require("talewick.cli.check.subject").kind_of
local printing = require "talewick.check.printing"

local check = {}

---An argparse converter.
---@param entry string
---@return string? entry
---@return string? fault
local function known_lint(entry)
  local code = entry:match "^[^:]*"
  if ignorable[code] then return entry end
  return nil, string.format('there is no lint "%s"%s', code, Findings.advice(Findings.new():nearest(code, ignorable)))
end

---@param command any
function check.declare(command)
  command:argument("path", "A project, a game, a story, a file or folder of tables, a plugin, or a folder of plugins.")
  command:option("--against", "Say instead what this version would do to saves of that one."):argname "OLD"
  command:option("--format", "How to write the findings.", "text"):choices { "text", "json" }
  command:option("--ignore", "Leave out a lint, as in lint.ignore."):count("*"):convert(known_lint):argname "CODE[:ID]"
  command:option("--lang", "For tables alone: the language of generators that name none."):argname "LANG"
end

---@param options table
---@return tw.Engine engine
---@return table subject
local function open(options)
  -- A broken plugin is a finding like any other.
  options.reports_plugins = true
  local engine = common.open_engine(options)
  local kind = kind_of(engine, options.path)
  if kind ~= "plugins" then return engine, { [kind] = options.path } end
  engine:close()
  table.insert(options.plugins, options.path)
  return common.open_engine(options), {}
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun) return string.format("%d %s%s", count, noun, count == 1 and "" or "s") end

---@param options table
---@return integer status
function check.run(options)
  local engine, subject = open(options)
  local diagnostics = ignoring.apply(common.need(check_all(engine, subject)), options.ignore)
  local saves
  if options.against then
    diagnostics, saves = against.review(engine, options, diagnostics)
  end
  local counts = { error = 0, warning = 0, info = 0 }
  for _, diagnostic in ipairs(diagnostics) do
    counts[diagnostic.severity] = counts[diagnostic.severity] + 1
  end
  if options.format == "json" then
    printing.add_sources(engine, diagnostics)
    files.write_out(json.encode({ diagnostics = diagnostics, counts = counts, saves = saves }, "") .. "\n")
  else
    io.stderr:write(printing.text(engine, diagnostics))
    if saves then files.write_out(against.summary(saves)) end
    local parts = { counted(counts.error, "error"), counted(counts.warning, "warning"), counted(counts.info, "note") }
    files.write_out(
      common.printable(options.path) .. ": " .. (diagnostics[1] and table.concat(parts, ", ") or "no problems") .. "\n"
    )
  end
  return counts.error > 0 and 1 or 0
end

return check
