-- `talewick prove`: whether a game can be finished, whatever the player does.
local common = require "talewick.cli.common"
local diagnose = require "talewick.cli.prove.diagnostics"
local files = require "talewick.cli.files"
local json = require "talewick.json"
local printing = require "talewick.check.printing"
local replay = require "talewick.cli.prove.replay"
local system = require "talewick.cli.system"
local wording = require "talewick.cli.prove.wording"
local writer = require "talewick.cli.writer"

local prove = {}

local EXIT = { solved = 0, truncated = 3, sampled = 3, bounded = 3 }

---The options that may be given several times, by their names in `engine:prove`.
local LISTS = { entries = "--entry", goals = "--goal", never = "--never" }

---@param command any
function prove.declare(command)
  command:argument("path", "A project folder, a game definition, a story, or Yarn.")
  command
    :option("--entry", 'A node that the host may start, or "NODE on CHANNEL".')
    :target "entries"
    :argname "NODE"
    :count "*"
  command:option("--goal", "A Yarn expression that must stay reachable."):target("goals"):argname("EXPR"):count "*"
  command:option("--never", "A Yarn expression that must never hold."):argname("EXPR"):count "*"
  command:option("--format", "How to write the report.", "text"):choices { "text", "json" }
  command
    :option("--max-states", "Stop at this many states, however long that takes.")
    :argname "N"
    :convert(common.whole_number(1))
  command
    :option("--witness", "Write the inputs that finish the game, for `play --script`.")
    :target "output"
    :argname "FILE"
  command:option("--lang", "The language whose tables are drawn from."):argname "LANG"
  common.declare_limits(command)
end

---The engine places a fault in an option in a file such as "goals[2]". This names the option as it was typed.
---@param fault tw.Error
---@param options table
local function blame_options(fault, options)
  for _, problem in ipairs(fault.problems or { fault }) do
    local key, number = (problem.file or ""):match "^(%l+)%[(%d+)%]$"
    local typed = LISTS[key] and options[key][tonumber(number)]
    if typed then
      local place = string.format("%s %s, column %d", LISTS[key], common.shell_word(typed), problem.column)
      problem.message, problem.file, problem.line = place .. ": " .. problem.message, nil, nil
    end
  end
end

---@param list string[]
---@return string[]? list nothing if it is empty, so that the project's own list stands
local function if_given(list) return list[1] and list or nil end

---@param engine tw.Engine
---@param options table
---@return tw.Proof
local function search(engine, options)
  local is_shown = false
  local function progress(states)
    io.stderr:write("\rproving: ", wording.counted(states, "state"), "\27[K")
    is_shown = true
  end
  local proof, err = engine:prove(options.path, {
    max_states = options.max_states,
    entries = if_given(options.entries),
    goals = if_given(options.goals),
    never = if_given(options.never),
    progress = system.is_terminal(io.stderr) and progress or nil,
  })
  if is_shown then io.stderr:write "\r\27[K" end
  if err then blame_options(err, options) end
  return common.need(proof, err)
end

---A proof may take long, so a file that cannot be written is refused first.
---@param engine tw.Engine
---@param options table
local function check_witness_file(engine, options)
  -- This reads the project's files and runs nothing. The proof reports any fault in them.
  engine:strings(options.path)
  writer.check(options.output)
end

---@param options table
---@return integer status
function prove.run(options)
  -- What a plugin keeps outside its storage is hidden from a proof, so keeping it there is an error.
  options.audit, options.reports_plugins = true, true
  local engine = common.open_engine(options)
  if options.output then check_witness_file(engine, options) end
  local proof = search(engine, options)
  replay.confirm(engine, options, proof)
  local diagnostics = diagnose(engine, options.path, proof)
  if options.output and proof.witness then writer.write_text(options.output, proof.witness.script) end
  if options.output and not proof.witness then common.warn("no ending was reached, so no witness is written") end
  if options.format == "json" then
    printing.add_sources(engine, diagnostics)
    local report = proof --[[@as table]]
    report.diagnostics = diagnostics
    files.write_out(json.encode(report, "") .. "\n")
  else
    files.write_out(wording.report(engine, options.path, proof, diagnostics))
  end
  return EXIT[proof.status] or 1
end

return prove
