-- Pieces of template, and weights, as every importer writes them.
local templates = {}

---Text that prints as it is, whatever comes after it.
---@param text string
---@return string
function templates.text(text)
  -- A tag swallows a line end that follows it.
  local one_line = text:gsub("[\r\n]", " ")
  return (one_line:gsub("{()", function(after) return one_line:sub(after, after):find "^[{%%#]?$" and "{{ '{' }}" end))
end

---@param text string
---@return string expression
function templates.string(text) return "'" .. text:gsub("['\\]", "\\%0") .. "'" end

---@param expression string
---@return string
function templates.print(expression) return "{{ " .. expression .. " }}" end

---Divides whole weights by their greatest common divisor.
---@param entries { weight: integer? }[]
function templates.reduce_weights(entries)
  local divisor = 0
  for _, entry in ipairs(entries) do
    local other = entry.weight or 1
    while other > 0 do
      divisor, other = other, divisor % other
    end
  end
  for _, entry in ipairs(entries) do
    entry.weight = (entry.weight or 1) // divisor
  end
end

---The text of a rule that holds nothing else.
---@param parts any[]
---@return string?
function templates.plain_text(parts)
  for _, part in ipairs(parts) do
    if type(part) ~= "string" then return nil end
  end
  return table.concat(parts)
end

---The entries of a list, if every rule is plain text.
---@param rules table[] each a list of parts, perhaps with a `weight`
---@return tw.import.Entry[]?
function templates.plain_entries(rules)
  local entries = {}
  for index, rule in ipairs(rules) do
    local text = templates.plain_text(rule)
    if not text then return nil end
    entries[index] = { text = text, weight = rule.weight }
  end
  return entries
end

return templates
