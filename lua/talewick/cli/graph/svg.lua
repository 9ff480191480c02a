-- Has Graphviz turn DOT into SVG.
local common = require "talewick.cli.common"
local writer = require "talewick.cli.writer"

---@param command string
---@return string? output nothing if it failed
---@return string ending such as "exit 1"
local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "a"
  local succeeded, how, status = pipe:close()
  return succeeded and output or nil, how .. " " .. status
end

---A pipe goes one way only, so the DOT waits in a file. The shell sees that file's name, and nothing of the user's.
---@param dot string
---@return string
return function(dot)
  local path = common.path(os.tmpname())
  local _ <close> = setmetatable({}, { __close = function() os.remove(path) end })
  writer.write_text(path, dot)
  local svg, ending = output_of("dot -Tsvg <" .. common.shell_word(path))
  if svg then return svg end
  if not output_of(common.IS_WINDOWS and "where dot 2>&1" or "command -v dot") then
    error(common.problem("Unsupported", "SVG needs Graphviz's `dot`; install Graphviz, or use --format dot"), 0)
  end
  error(common.problem("WriteFailed", "Graphviz's `dot` failed (" .. ending .. ")"), 0)
end
