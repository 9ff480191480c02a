-- A project's commands.json.
local forms = require "scripts.schemas.forms"

local command = forms.closed {
  effects = forms.of_game("commands", "What it does to the state, before it reaches the host."),
  pure = forms.boolean "Whether it changes nothing.",
}
command.oneOf = { { required = { "effects" } }, { required = { "pure" }, properties = { pure = { const = true } } } }

local commands = forms.map(command, "Custom commands that no plugin defines, by name.")
commands.title, commands.properties = "Talewick custom commands", {}

return commands
