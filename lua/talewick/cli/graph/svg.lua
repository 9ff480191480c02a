-- Has Graphviz turn DOT into SVG.
local common = require "talewick.cli.common"
local writer = require "talewick.cli.writer"

local COMMAND_NOT_FOUND = 127

---A pipe goes one way only, so the DOT waits in a file. The shell sees that file's name, and nothing of the user's.
---@param dot string
---@return string
return function(dot)
  local path = os.tmpname()
  local _ <close> = setmetatable({}, { __close = function() os.remove(path) end })
  writer.write_text(path, dot)
  local command = "command -v dot >/dev/null || exit %d; exec dot -Tsvg <'%s'"
  local pipe = assert(io.popen(command:format(COMMAND_NOT_FOUND, (path:gsub("'", "'\\''")))))
  local svg = pipe:read "a"
  local succeeded, how, status = pipe:close()
  if succeeded then return svg end
  if status == COMMAND_NOT_FOUND then
    error(common.problem("Unsupported", "SVG needs Graphviz's `dot`; install Graphviz, or use --format dot"), 0)
  end
  error(common.problem("WriteFailed", string.format("Graphviz's `dot` failed (%s %d)", how, status)), 0)
end
