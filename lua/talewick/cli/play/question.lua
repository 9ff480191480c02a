-- A plugin's question as text: its data as an outline, and its outcomes as a menu.
local summary = require "talewick.cli.play.summary"

local question = {}

local INDENT = "  "

---What `args.answers` says of an outcome. A plugin may keep anything under that name, so nothing is taken on trust.
---@param event tw.Event
---@param outcome string
---@return { text: string?, result: string? }
function question.answer_for(event, outcome)
  local answer = type(event.args.answers) == "table" and event.args.answers[outcome]
  if type(answer) ~= "table" or type(answer.text) ~= "string" then return {} end
  return { text = answer.text, result = type(answer.result) == "string" and answer.result or nil }
end

---@param fields table
---@param first string? a key to put before the others
---@return any[] keys those of plain values, and then those of tables
local function keys_of(fields, first)
  local keys = {}
  for key in pairs(fields) do
    keys[#keys + 1] = key
  end
  local function rank(key) return key == first and 0 or type(fields[key]) == "table" and fields[1] == nil and 2 or 1 end
  table.sort(keys, function(left, right)
    if rank(left) ~= rank(right) then return rank(left) < rank(right) end
    return left < right
  end)
  return keys
end

---@param value any
---@return boolean
local function is_flat(value)
  for _, item in pairs(type(value) == "table" and value or {}) do
    if type(item) == "table" then return false end
  end
  return type(value) == "table"
end

---@param list table
---@return table<string, true>? columns if it is a list of records that hold no tables
local function columns_of(list)
  local columns = {}
  for _, record in ipairs(list) do
    if not is_flat(record) or record[1] ~= nil then return nil end
    for key in pairs(record) do
      columns[key] = true
    end
  end
  return next(columns) and columns or nil
end

---@param text string
---@return integer
local function length_of(text) return utf8.len(text) or #text end

---@param records table[]
---@param columns string[]
---@return string[] rows under a heading
local function aligned(records, columns)
  local rows = {}
  for _, column in ipairs(columns) do
    local cells, width = { column }, length_of(column)
    for index, record in ipairs(records) do
      cells[index + 1] = record[column] == nil and "" or tostring(record[column])
      width = math.max(width, length_of(cells[index + 1]))
    end
    for index, cell in ipairs(cells) do
      rows[index] = (rows[index] or "") .. cell .. (" "):rep(width + 2 - length_of(cell))
    end
  end
  return rows
end

---@param lines string[]
---@param fields table
---@param indent string
---@param first_column string?
local function add_outline(lines, fields, indent, first_column)
  local columns = columns_of(fields)
  for _, row in ipairs(columns and aligned(fields, keys_of(columns, first_column)) or {}) do
    lines[#lines + 1] = indent .. row:gsub(" +$", "")
  end
  for _, key in ipairs(columns and {} or keys_of(fields)) do
    local value, label = fields[key], indent .. (type(key) == "number" and "-" or key .. ":")
    lines[#lines + 1] = type(value) == "table" and label or label .. " " .. tostring(value)
    if type(value) == "table" then add_outline(lines, value, indent .. INDENT, first_column) end
  end
end

---@param style tw.cli.Style
---@param event tw.Event
---@return string
function question.text(style, event)
  local data, entries, result = {}, {}, nil
  for key, value in pairs(event.args) do
    data[key] = value
  end
  for number, outcome in ipairs(event.outcomes) do
    local answer = question.answer_for(event, outcome)
    local how = answer.result and string.format(" (%s %d %s)", style:word "type", number, answer.result:upper())
    entries[number] = style:paint(nil, answer.text or outcome) .. (how and style:paint("faint", how) or "")
    result = result or answer.result
    if answer.text then data.answers = nil end
  end
  local lines = { style:paint("notice", "[" .. event.key .. "]") }
  if type(data.text) == "string" then
    lines[1], data.text = lines[1] .. " " .. style:paint(nil, data.text), nil
  end
  local outline = {}
  add_outline(outline, data, INDENT, result)
  lines[#lines + 1] = outline[1] and style:paint(nil, table.concat(outline, "\n"))
  lines[#lines + 1] = summary.menu(style, entries)
  return table.concat(lines, "\n")
end

return question
