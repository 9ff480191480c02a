-- Prints the engine's table of commands as Markdown. docs/commands.md is this output.
local common = require "talewick.cli.common"

local commands = {}

local HEAD = [[
# Commands

A list runs in order, and each command finishes before the next. `?` marks an optional field. *State* marks a command
that can change what conditions and saves depend on; the others only show something, or run other commands.
[Adventures](adventures.md) explains the rest of a game, and [Staging](staging.md) the events that these commands send.

`talewick commands` prints this page from the table that validates them.]]

function commands.declare() end

---@param options table
function commands.run(options)
  local groups, rows = {}, {}
  for _, form in ipairs(common.need(common.open_engine(options):commands())) do
    if not rows[form.group] then
      groups[#groups + 1], rows[form.group] = form.group, {}
    end
    local row = string.format("| `%s` | %s | %s |", form.form, form.changes_state and "yes" or "", form.summary)
    table.insert(rows[form.group], row)
  end
  print(HEAD)
  for _, group in ipairs(groups) do
    print(string.format("\n## %s\n\n| Command | State | Does |\n|---|---|---|", group))
    print(table.concat(rows[group], "\n"))
  end
end

return commands
