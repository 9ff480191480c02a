-- Prints a shell's completion script. argparse writes it from the command line's own parser; this mends what it lacks.
local completions = {}

-- With nothing offered, bash completes a path itself, and unlike `compgen -f` it knows of folders and spaces.
local BASH_PATHS = 'COMPREPLY=%(%$%(compgen %-f %-%- "%$cur"%)%)'

local BASH_FIRST_ARGUMENTS = [[
_talewick_with_arguments() {
    _talewick
    [ "$COMP_CWORD" = 2 ] || return 0
    case "${COMP_WORDS[1]}" in
%s
    esac
}

complete -F _talewick_with_arguments -o bashdefault -o default talewick
]]
local BASH_FIRST_ARGUMENT = '        %s) COMPREPLY+=($(compgen -W "%s" -- "${COMP_WORDS[2]}")) ;;'
local FISH_FIRST_ARGUMENT =
  "complete -c talewick -n '__fish_talewick_using_command %s; and __fish_is_nth_token 2' -xa '%s'"

---argparse offers the choices of an argument, such as those of `new`, in zsh alone.
---@param parser any
---@param pattern string takes a command's name and the choices of its first argument
---@return string lines
local function first_arguments(parser, pattern)
  local lines = {}
  for _, command in ipairs(parser._commands) do
    local choices = command._arguments[1] and command._arguments[1]._choices
    if choices then lines[#lines + 1] = pattern:format(command._name, table.concat(choices, " ")) end
  end
  return table.concat(lines, "\n")
end

---@type table<string, fun(parser: any): string>
local WRITERS = {}

function WRITERS.bash(parser)
  local script = parser:get_bash_complete():gsub(BASH_PATHS, "COMPREPLY=()")
  return script .. "\n" .. BASH_FIRST_ARGUMENTS:format(first_arguments(parser, BASH_FIRST_ARGUMENT))
end

function WRITERS.zsh(parser) return parser:get_zsh_complete() end

function WRITERS.fish(parser)
  local script = parser:get_fish_complete()
  return script .. first_arguments(parser, FISH_FIRST_ARGUMENT) .. "\n"
end

---@param command any
function completions.declare(command)
  command:argument("shell", "The shell that will read it."):choices { "bash", "zsh", "fish" }
end

---@param options table
function completions.run(options) io.write(WRITERS[options.shell](options.parser)) end

return completions
