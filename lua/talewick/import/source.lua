-- The file being imported, and how a place in it is reported.
local common = require "talewick.cli.common"

---@class tw.import.Source
---@field path string
---@field text string UTF-8, with "\n" line ends
---@field warnings { at: integer, message: string }[]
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

---@param at integer
---@param message string a format for the other arguments
function Source:refuse(at, message, ...)
  local problem = common.problem("InvalidDefinition", message:format(...), self.path)
  problem.line, problem.column = self:place(at)
  error(problem, 0)
end

---@param at integer
---@param message string a format for the other arguments
function Source:warn(at, message, ...) table.insert(self.warnings, { at = at, message = message:format(...) }) end

function Source:print_warnings()
  for index, warning in ipairs(self.warnings) do
    if index > MOST_WARNINGS then return common.warn(("and %d more"):format(#self.warnings - MOST_WARNINGS)) end
    local line, column = self:place(warning.at)
    io.stderr:write(common.printable(("%s:%d:%d: warning: %s\n"):format(self.path, line, column, warning.message)))
  end
end

return Source
