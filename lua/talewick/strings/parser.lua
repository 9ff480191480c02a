-- A translation table, as the core takes it when it loads a project.
local sheet = require "talewick.strings.sheet"

---@param text string
---@return table result `{ "rows", { id, text, lock?, source?, line }... }`, or `{ "error", offset, message, fault }`
return function(text)
  local read, fault = sheet.read(text)
  if fault then return { "error", fault.at - 1, fault.message, fault } end
  ---@cast read -?
  local result = { "rows" } ---@type any[]
  for index, row in ipairs(read.rows) do
    local cells = row.cells
    local words, is_stale = sheet.without_stale_marks(cells.text or "")
    local lock = is_stale and sheet.STALE or cells.lock ~= "" and cells.lock or nil
    result[index + 1] = { id = cells.id, text = words:find "%S" and words or "", lock = lock, line = row.line }
    result[index + 1].source = cells.id:find("[", 1, true) and cells.source or nil
  end
  return result
end
