-- Has Graphviz turn DOT into SVG.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local writer = require "talewick.cli.writer"

---@return boolean
local function has_graphviz()
  for folder in (os.getenv "PATH" or ""):gmatch(common.IS_WINDOWS and '[^;"]+' or "[^:]+") do
    if disk.examine(folder .. (common.IS_WINDOWS and "/dot.exe" or "/dot")) then return true end
  end
  return false
end

---A pipe goes one way only, so the DOT waits in a file. The shell sees that file's name, and nothing of the user's.
---@param dot string
---@return string
return function(dot)
  if not has_graphviz() then
    error(common.problem("Unsupported", "SVG needs Graphviz's `dot`; install Graphviz, or use --format dot"), 0)
  end
  local path = common.path(os.tmpname())
  local _ <close> = setmetatable({}, { __close = function() os.remove(path) end })
  writer.write_text(path, dot)
  local pipe = assert(io.popen("dot -Tsvg <" .. common.shell_word(path)))
  local svg = pipe:read "a"
  local succeeded, how, status = pipe:close()
  if succeeded then return svg end
  error(common.problem("WriteFailed", string.format("Graphviz's `dot` failed (%s %d)", how, status)), 0)
end
