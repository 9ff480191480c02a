local common = require "talewick.cli.common"
local files = require "talewick.cli.files"
local system = require "talewick.cli.system"
local writer = require "talewick.cli.writer"

local draw = {}

---@param command any
function draw.declare(command)
  command:argument("name", "The generator, as `talewick list` shows them, or a list.")
  common.declare_tables(command)
  command:option("--count", "How many results."):argname "N":convert(common.whole_number(1))
  command
    :option("--start", "Begin at this result of the seed's sequence, from 0.")
    :argname "I"
    :convert(common.whole_number(0))
  command
    :option("--total", "The size of the batch that this is a slice of, so that slices of CSV join up.")
    :argname "N"
    :convert(common.whole_number(1))
  command
    :option("--jobs", "How many threads; by default, one for each core.")
    :argname "N"
    :convert(common.whole_number(1))
  command:flag("--unique", "Leave out repeated results, also those of the draws that --resume goes on from.")
  command:option("--unique-by", "Like --unique, but no two results share this field."):argname "FIELD"
  command:flag("--reshuffle", "With --resume, first put back all that has been dealt.")
  command:option("--seed", "Any text; the same seed gives the same results."):argname "S"
  common.declare_state(command)
  command:option("--format", "How to write the results.", "text"):choices { "text", "json", "jsonl", "csv" }
  command:option("--output", "Write to a file, which is replaced only once it is whole."):argname "FILE"
  command:option("--resume", "Go on from the json output of an earlier draw."):argname "FILE"
  command:option("--delimiter", "What goes between CSV cells: one character, or tab."):argname "C"
  command:flag("--bom", "Begin with a byte-order mark, for spreadsheets that need one.")
end

---@param engine tw.Engine
---@param options table
---@return table?
local function read_earlier_draw(engine, options)
  if options.reshuffle and not options.resume then common.misused("--reshuffle goes with --resume", "draw") end
  if not options.resume then return nil end
  if options.seed or options.start then common.misused("--resume brings its own seed and start", "draw") end
  local earlier = common.need(engine:read(options.resume))
  local fault = (type(earlier) ~= "table" or not earlier.next_start) and "this is not the json output of a draw"
    or earlier.generator ~= options.name and string.format("this draw was of %q", tostring(earlier.generator))
  if fault then error(common.problem("InvalidDefinition", fault, options.resume, 1), 0) end
  return earlier
end

---The engine does not know what came from the file of --resume, so its errors about that get their place here.
---@param engine tw.Engine
---@param plan table
---@param path string
---@param err tw.Error
---@return tw.Error
local function located(engine, plan, path, err)
  local args = err.args or {}
  local name, field = args.state, args.resume_field
  if err.file or not field and (not name or plan.state[name]) then return err end
  local key = name and '^.*"state"%s*:%s*{.-()"' .. name:gsub("%p", "%%%0") or '^.*()"' .. field
  local text = common.need(engine:read_text(path))
  local before = text:sub(1, (text:match(key .. '"%s*:') or 1) - 1)
  local problem = common.problem(err.code, err.message, path, select(2, before:gsub("\n", "")) + 1)
  problem.column = utf8.len(before:match "^.*\n(.*)" or before) + 1
  return problem
end

---@param options table
---@param drawn tw.Drawn
local function remark_on(options, drawn)
  if drawn.short then common.warn(string.format("fewer than %d distinct results were found", drawn.requested)) end
  if not options.seed and not options.resume and options.format ~= "json" and system.is_terminal(io.stderr) then
    io.stdout:flush()
    io.stderr:write("(seed ", drawn.seed, ")\n")
  end
end

---Results that go to the terminal show their own progress.
---@param options table
---@return boolean
local function shows_progress(options)
  return (options.count or 1) > 1
    and system.is_terminal(io.stderr)
    and (options.output or not system.is_terminal(io.stdout))
end

---@param options table
function draw.run(options)
  local delimiter = common.delimiter(options.delimiter)
  if delimiter and #delimiter ~= 1 then common.misused("--delimiter takes one ASCII character, or tab", "draw") end
  local engine = common.open_tables(options, options.name)
  local plan =
    { seed = options.seed, count = options.count, start = options.start, unique = options.unique, state = {} }
  plan.format, plan.delimiter, plan.resume = options.format, delimiter, read_earlier_draw(engine, options)
  for _, pair in ipairs(options.state) do
    plan.state[pair[1]] = pair[2]
  end
  plan.jobs, plan.total = options.jobs, options.total
  plan.unique_by, plan.reshuffle = options.unique_by, options.reshuffle
  local drawn
  local function write_to(file)
    local bar <close> = shows_progress(options) and require "talewick.cli.progress_bar"(options.count) or nil
    plan.progress = bar and bar.show
    if options.bom and not (options.total and (options.start or 0) > 0) then file:write "\u{FEFF}" end
    local written, err = engine:write(options.name, plan, file)
    if err and options.resume then err = located(engine, plan, options.resume, err) end
    drawn = common.need(written, err)
  end
  if options.output then
    -- Only JSON holds the seed and the state, so only JSON may take the place of the draw that it goes on from.
    writer.write(options.output, write_to, { updates = options.format == "json" and options.resume or nil })
  elseif not system.is_terminal(io.stdout) then
    write_to(io.stdout)
  else
    local is_json = options.format:find "^json" ~= nil
    write_to { write = function(_, bytes) return io.stdout:write(files.fit_for_stdout(bytes, is_json)) end }
  end
  remark_on(options, drawn)
end

return draw
