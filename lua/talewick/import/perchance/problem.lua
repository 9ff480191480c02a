-- Something that cannot be imported. It refuses the import only if the output reaches it, so it is raised as a value.

---@class tw.perchance.Problem
---@field file tw.perchance.File
---@field at integer
---@field fault { n: integer, [integer]: any } the arguments of talewick.fault

local problem = {}

local Problem = {}

---@param file tw.perchance.File
---@param at integer
---@param ... any as for talewick.fault
---@return tw.perchance.Problem
function problem.new(file, at, ...) return setmetatable({ file = file, at = at, fault = table.pack(...) }, Problem) end

---@param ... any as for `new`
function problem.raise(...) error(problem.new(...), 0) end

---@param file tw.perchance.File
---@param at integer
---@param feature string
function problem.unsupported(file, at, feature)
  local fix = "take it out, and write a template for it afterwards"
  problem.raise(file, at, "expression-unsupported", "{feature:%s} cannot be imported", fix, feature)
end

---Runs a function. Any error that is not a problem goes on.
---@param run function
---@param ... any
---@return tw.perchance.Problem?
---@return any result
function problem.catch(run, ...)
  local succeeded, result = pcall(run, ...)
  if succeeded then return nil, result end
  if getmetatable(result) ~= Problem then error(result, 0) end
  return result
end

return problem
