-- The file being imported, and how a place in it is reported.
local common = require "talewick.cli.common"
local fault = require "talewick.fault"

---@class tw.import.Source
---@field path string
---@field text string UTF-8, with "\n" line ends
---@field warnings { at: integer, fault: tw.Fault }[]
local Source = {}
Source.__index = Source

local MOST_WARNINGS = 20

---@param path string
---@param text string
---@return tw.import.Source
function Source.new(path, text) return setmetatable({ path = path, text = text, warnings = {} }, Source) end

---@param at integer a byte, from 1
---@return integer line
---@return integer column in characters
function Source:place(at)
  local line, start = 1, 1
  for after in self.text:sub(1, at - 1):gmatch "\n()" do
    line, start = line + 1, after --[[@as integer]]
  end
  return line, select(2, self.text:sub(start, at - 1):gsub("[^\128-\191]", "")) + 1
end

---The command line prints only an error's message, so the fix is added to that too.
---@param at integer
---@param ... any as for talewick.fault: the reason, the message, the fix and the arguments
function Source:refuse(at, ...)
  local problem = fault(...) --[[@as table]]
  problem.code, problem.file = "InvalidDefinition", self.path
  problem.message = problem.fix and problem.message .. "; " .. problem.fix or problem.message
  problem.line, problem.column = self:place(at)
  error(problem, 0)
end

---@param at integer
---@param reason string
---@param message string as for talewick.fault
function Source:warn(at, reason, message, ...)
  table.insert(self.warnings, { at = at, fault = fault(reason, message, nil, ...) })
end

function Source:print_warnings()
  for index, warning in ipairs(self.warnings) do
    if index > MOST_WARNINGS then return common.warn(("and %d more"):format(#self.warnings - MOST_WARNINGS)) end
    local line, column = self:place(warning.at)
    common.warn(warning.fault.message, { kind = "warning", file = self.path, line = line, column = column })
  end
end

return Source
