-- A whole Yarn program, from its files to what core/yarn builds instructions from.
local Program = require "talewick.yarn.declarations"
local check_types = require "talewick.yarn.types"
local lines = require "talewick.yarn.lines"
local lower = require "talewick.yarn.lowering"
local nodes = require "talewick.yarn.nodes"

---@class tw.yarn.Request
---@field files { path: string, text: string }[]
---@field version integer
---@field functions table<string, tw.yarn.Signature>
---@field variables table<string, string> the types of those that graph stories declare

---@param problems tw.yarn.Problem[]
---@return tw.yarn.Problem[]
local function in_order(problems)
  table.sort(problems, function(left, right)
    for _, key in ipairs { "file", "line", "column", "message" } do
      if left[key] ~= right[key] then return left[key] < right[key] end
    end
    return false
  end)
  return problems
end

---What seems undeclared may be declared in a node that could not be read, but a clash of types stands.
---@param program tw.yarn.Program
---@param functions table<string, tw.yarn.Signature>
local function check_clashes(program, functions)
  local problems = program.problems
  program.problems = {}
  check_types(program, functions)
  for _, problem in ipairs(program.problems) do
    local is_clash = problem.code == "TypeMismatch" and problem.message:find " must be .*, not "
    if is_clash then table.insert(problems, problem) end
  end
  program.problems = problems
end

---@param request tw.yarn.Request
---@return table result its `problems`, and unless one is an error, its `nodes`, `variables` and `first` title
return function(request)
  local fields = { paths = {}, version = request.version, nodes = {}, problems = {}, variables = {} }
  for file, source in ipairs(request.files) do
    local read = nodes.read(source.text, file, fields.problems)
    fields.paths[file] = source.path
    table.move(read, 1, #read, #fields.nodes + 1, fields.nodes)
  end
  for name, type in pairs(request.variables) do
    fields.variables[name] = { name = name, type = type, is_shared = true }
  end
  local unread = #fields.problems
  local program, result = Program.declare(fields), {}
  if not program.problems[1] then
    check_types(program, request.functions)
  elseif #program.problems == unread then
    check_clashes(program, request.functions)
  end
  lines.identify(program)
  if not program:has_errors() then result = lower(program) end
  result.problems = in_order(program.problems)
  return result
end
