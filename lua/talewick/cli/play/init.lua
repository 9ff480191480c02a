local Session = require "talewick.cli.play.session"
local common = require "talewick.cli.common"
local completion = require "talewick.cli.play.completion"
local editor = require "talewick.cli.editor"
local files = require "talewick.cli.files"
local inputs = require "talewick.cli.play.inputs"
local piped_lines = require "talewick.cli.play.piped_lines"
local spelling = require "talewick.spelling"
local system = require "talewick.cli.system"

local play = {}

---@param command any
function play.declare(command)
  command:argument("path", "A project folder, a game definition, a story, or Yarn.")
  command:option("--script", "Take the inputs from a file, one on each line; - is the standard input."):argname "FILE"
  command:option("--format", "How to write the events.", "text"):choices { "text", "jsonl" }
  command:option("--seed", "Any text; the same seed and inputs give the same game."):argname "S"
  command:option("--lang", "The language to play in."):argname "LANG"
  command:mutex(
    command:option("--load", "Go on from a save."):argname "FILE",
    command:option("--checkpoint", "Begin at one of the game's checkpoints."):argname "NAME",
    command:option("--entry", "Begin a story at this entry, or Yarn node."):argname "NAME"
  )
  command:option("--saliency", "How Yarn picks from a group."):choices { "random", "least_seen", "best", "first" }
  command:flag("--reduced-motion", "Have every motion jump to its end.")
  command:flag("--trace", "Name each rule, topic, listener, script, hook and handler as it runs.")
  common.declare_limits(command)
end

---A script is read like content, so that its encoding and line ends do not matter.
---@param engine tw.Engine
---@param script string?
---@return fun(): string?, tw.Error?
local function lines_of(engine, script)
  if script and script ~= "-" then return common.need(engine:read_text(script)):gmatch "([^\n]*)\n?" end
  return piped_lines()
end

---@param session tw.cli.Session
---@return fun(): string?
local function lines_typed(session)
  local terminal = editor.open()
  local function complete(typed) return completion.complete(session, typed) end
  return function()
    io.stdout:flush()
    local line = terminal:read(session:prompt(), complete)
    if not line then io.stderr:write "\n" end
    return line and system.compose(line)
  end
end

---@param session tw.cli.Session
---@param line string
---@return tw.Error? refusal
local function try_input(session, line)
  local ran, fault = pcall(function()
    inputs.run(session, line)
    session:advance()
  end)
  if ran then return nil end
  if type(fault) ~= "table" then error(fault, 0) end
  return fault
end

---@param options table
---@return integer
function play.run(options)
  options.reports_plugins = true
  local engine = common.open_engine(options)
  local interactive = not options.script and system.is_terminal(io.stdin)
  local session = Session.new(engine, options, interactive)
  local next_line = interactive and lines_typed(session) or lines_of(engine, options.script)
  session:open { save_name = options.load, save = options.load and files.read(options.load) }
  if interactive then session:tell(session.aside:paint("faint", "Type help for what you can do. Tab completes.")) end
  session:advance()
  local script_name, line_number = options.script ~= "-" and options.script or "stdin", 0
  -- A script may go on after the end, to ask for the state, to undo or to start another conversation.
  while not session.has_quit and not (interactive and session.is_over and not session.is_hosting) do
    local line, fault = next_line()
    if not line then break end
    line_number = line_number + 1
    local refusal = fault or try_input(session, spelling.trimmed((line:gsub("\u{A0}", " "))))
    if refusal and interactive then
      session:explain(refusal)
    elseif refusal then
      common.report(refusal.file and refusal or common.problem(refusal.code, refusal.message, script_name, line_number))
      if options.script then return 1 end
    end
  end
  return session:failure() and 1 or 0
end

return play
