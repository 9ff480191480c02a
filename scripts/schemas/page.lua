-- The reference page of a format.

local INTRODUCTION = [[
<!-- Written by `./dev schemas` from core/format. Edit the tables there. -->
# Reference: %s

These are the fields of %s.
[%s.md](../%s.md) explains how to use them, and [%s.schema.json](../schemas/%s.schema.json) gives them to an editor.
A field that is null counts as absent. A scalar is text, a number or a boolean.]]

local PLAIN = { any = "anything", boolean = "boolean", ["true"] = "`true`", scalar = "scalar" }
local LARGE = { [1e15] = "10^15", [2 ^ 53] = "2^53", [-2 ^ 53] = "-2^53", [2 ^ 31 - 1] = "2^31 - 1" }

---@param words string[]
---@return string
local function listed(words) return ("`" .. table.concat(words, "`, `") .. "`"):gsub(", (`[^`]*`)$", " or %1") .. "" end

---@param type tw.format.Type
---@return string
local function range_of(type)
  local least, most = LARGE[type.least] or type.least, LARGE[type.most] or type.most
  if type.excludes_least then return (" above %s, up to %s"):format(least, most) end
  if least and most then return (" from %s to %s"):format(least, most) end
  return least and " from " .. least or most and " up to " .. most or ""
end

---A few words for a type, with links to the named types inside it.
---@param type tw.format.Type
---@param format tw.format.Format
---@param in_full boolean? even if it has a name
---@return string
local function spell(type, format, in_full)
  if type.name and not in_full then
    return ("[%s](%s#%s)"):format(type.name, type.home == format.name and "" or type.home .. ".md", type.name:lower())
  end
  local parts = {}
  for index, part in ipairs(type.choices or type.kind == "tuple" and type.fields or {}) do
    parts[index] = part.key or spell(part, format)
  end
  local item = type.item and spell(type.item, format)
  if type.kind == "lenient" then return item end
  if type.kind == "either" then return table.concat(parts, ", or ") end
  if type.kind == "tuple" then return "`[" .. table.concat(parts, ", ") .. "]`" end
  if type.words then return listed(type.words) end
  if type.kind == "text" then return type.names and type.names .. " name" or "text" end
  if type.kind == "integer" or type.kind == "number" then return type.kind .. range_of(type) end
  if item and item:gsub("%b()", ""):find ", or " then item = "(" .. item .. ")" end
  if type.kind == "list" then
    local count = type.least and type.least .. " or more " or ""
    return "list of " .. count .. item .. (type.needs_ids and " with ids" or "")
  end
  if type.kind ~= "map" then return PLAIN[type.kind] end
  if not item or item == PLAIN.any then return "map" end
  return "map from " .. (type.names and type.names .. " name" or "key") .. " to " .. item
end

---Adds a row for each field, and for the fields of the unnamed maps inside it.
---@param rows string[]
---@param type tw.format.Type?
---@param format tw.format.Format
---@param path string of the map that has them
---@param case string? the one that they go with
local function add_rows(rows, type, format, path, case)
  if not type then return end
  local function add_inside(inner, inner_path)
    if not inner.name then add_rows(rows, inner, format, inner_path) end
  end
  local function add(field, note)
    local about = field.about .. (field.excludes and " It cannot be beside " .. listed(field.excludes) .. "." or "")
    local notes = (note and " " .. note or "") .. (field.is_required and " (required)" or "")
    rows[#rows + 1] = ("| `%s%s`%s | %s | %s |"):format(path, field.key, notes, spell(field.type, format), about)
    add_inside(field.type, path .. field.key .. ".")
  end
  for _, field in ipairs(type.kind == "map" and type.fields or {}) do
    if field.key ~= "$schema" then add(field, case) end
  end
  if type.tag then
    local words = {}
    for index, each in ipairs(type.cases) do
      words[index] = each.key
    end
    add { key = type.tag, type = { kind = "text", words = words }, about = "What it is.", is_required = true }
  end
  add_rows(rows, type.otherwise, format, path)
  for _, each in ipairs(type.cases or {}) do
    if not type.tag then add(each) end
    if each.with and each.with.name then
      rows[#rows] = rows[#rows]:sub(1, -2) .. "The fields of " .. spell(each.with, format) .. " go beside it. |"
    else
      add_rows(rows, each.with, format, path, (type.tag and "in `%s`" or "beside `%s`"):format(each.key))
    end
  end
  local step = type.kind == "list" and path:gsub("%.$", "[].") or type.kind == "map" and path .. "*." or path
  for _, inner in ipairs(type.choices or { type.item }) do
    add_inside(inner, step)
  end
end

---@param parts string[] to add paragraphs to
---@param type tw.format.Type
---@param format tw.format.Format
local function add_section(parts, type, format)
  local sentences, rows = { type.about }, {}
  add_rows(rows, type, format, "")
  if type.kind ~= "map" then
    table.insert(sentences, ("Form: %s."):format(spell(type, format, true)))
  elseif type.item then
    table.insert(sentences, ("Form of each %svalue: %s."):format(rows[1] and "other " or "", spell(type.item, format)))
  end
  if type.needs then
    local need = type.needs_only_one and "It needs exactly one of %s." or "It needs %s."
    table.insert(sentences, need:format(listed(type.needs)))
  end
  if type.note_prefix then
    table.insert(sentences, ("Keys that begin with `%s` are notes."):format(type.note_prefix))
  end
  if type.is_closed then table.insert(sentences, "It has no other fields.") end
  table.insert(parts, table.concat(sentences, " "))
  if rows[1] then table.insert(parts, "| Field | Form | Meaning |\n|---|---|---|\n" .. table.concat(rows, "\n")) end
end

---@param format tw.format.Format
---@return string
return function(format)
  local parts = { INTRODUCTION:format(format.title, format.file, format.guide, format.guide, format.name, format.name) }
  table.insert(parts, "## The file")
  add_section(parts, format.root, format)
  for _, type in ipairs(format.definitions) do
    table.insert(parts, "## " .. type.name)
    add_section(parts, type, format)
  end
  return table.concat(parts, "\n\n")
end
