-- The `talewick` command. Each subcommand is a module with `declare` and `run`.
local argparse = require "argparse"
local common = require "talewick.cli.common"
local tw = require "talewick"

---@class tw.cli.Command
---@field declare fun(command: any) adds its arguments to an argparse command
---@field run fun(options: table): integer? returns the exit status, or nothing for success
---@field shield (fun(words: string[]): string[])? keeps argparse from the words that are another program's

local COMMANDS = {
  { "draw", "Draw results from a random table." },
  { "list", "Show the generators that can be drawn, with their state values and fields." },
  { "odds", "Chart how often a generator or a dice formula gives each result." },
  { "graph", "Draw the flows of a story or the rooms of a game, as DOT or SVG." },
  { "import", "Turn a Tracery grammar, a Perchance generator or a spreadsheet into a table file." },
  { "new", "Start a plugin, a table, a story, a game or a LÖVE game of your own." },
  { "play", "Play an adventure or a story." },
  { "check", "Find the mistakes in a game, a story, tables or a plugin, without playing." },
  { "prove", "Prove that a game can be finished, whatever the player does." },
  { "pack", "Check a game, and pack it for Linux, Windows and macOS, or for the web." },
  { "strings", "Write or check the translation tables of a story or an adventure." },
  { "commands", "Print the reference of the commands that an adventure can use." },
  { "plugins", "List the plugins that load, and what each defines." },
  { "test", "Run a plugin's specs with busted." },
  { "run", 'Run a trusted Lua 5.4 script, which can require "talewick".' },
  { "completions", "Print the script that completes these commands in bash, zsh or fish." },
}

---@param name string
---@return tw.cli.Command
local function command_named(name) return (require("talewick.cli." .. name)) end

---Only the chosen command's module is loaded, so that a draw does not wait for the others. Completions need all.
---@param chosen string?
---@return any
local function make_parser(chosen)
  local parser = argparse("talewick", "Draws random tables, and plays adventures and stories."):command_target "command"
  parser:flag("--version", "Show the version and exit."):action(function()
    print("talewick " .. tw.VERSION)
    os.exit(0, true)
  end)
  for _, command in ipairs(COMMANDS) do
    local declared = parser:command(command[1], command[2])
    if command[1] == chosen or chosen == "completions" then command_named(command[1]).declare(declared) end
    declared:option("--plugins", "A plugin's .lua file, folder or zip; or a folder of those."):count "*":argname "PATH"
    declared:option("--without", "Leave out a shipped plugin."):count "*":argname "NAME"
    declared
      :option("--set", "Give a plugin's setting a value.")
      :count "*"
      :argname "PLUGIN.SETTING=VALUE"
      :convert(common.setting)
  end
  return parser
end

local PATH_OPTIONS = {
  "against", "file", "from", "game", "libraries", "load", "love_js", "love_windows", "output", "path", "plugins",
  "project", "resume", "script", "witness",
}

---@param options table
local function convert_paths(options)
  for _, name in ipairs(PATH_OPTIONS) do
    local given = options[name]
    if type(given) == "string" then options[name] = common.path(given) end
    for index, path in ipairs(type(given) == "table" and given or {}) do
      given[index] = common.path(path)
    end
  end
end

---@param words string[]
---@return integer?
local function run(words)
  local parser = make_parser(words[1])
  local passes_words_on = words[1] == "run" or words[1] == "test"
  local parsed, options = parser:pparse(passes_words_on and command_named(words[1]).shield(words) or words)
  if not parsed then common.misused(options, words[1]) end
  convert_paths(options)
  options.executable, options.parser = words[0], parser
  local status = command_named(options.command).run(options)
  return (status or 0) == 0 and options.lacks_plugin and 1 or status
end

---@param words string[] the command line, with the executable at index 0
---@return integer status
return function(words)
  local ran, result = xpcall(
    run,
    function(fault) return type(fault) == "table" and fault or debug.traceback(tostring(fault), 2) end,
    words
  )
  common.show_logs()
  local flushed, cause = io.stdout:flush()
  if not ran then return common.report(result) end
  if not flushed then
    return common.report(common.problem("WriteFailed", "the output could not be written: " .. cause))
  end
  return result or 0
end
