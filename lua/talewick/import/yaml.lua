-- Writes an imported document as a table file.
local yaml = {}

---@alias tw.import.Pairs { [1]: string, [2]: any }[] a map, in order

---@class tw.import.Entry
---@field text string an entry's text, or a template
---@field weight integer?
---@field tags tw.import.Pairs? each value is a list of strings
---@field fields tw.import.Pairs?
---@field at integer? where it comes from in the source, if that is known better than for its table

---@class tw.import.Table
---@field name string
---@field entries tw.import.Entry[]
---@field at integer where it comes from in the source
---@field fields tw.import.Pairs? for a generator: a template for each field, in place of `entries`
---@field lines boolean? for a generator: whether its text keeps its line breaks and spacing

---@class tw.import.Document
---@field start string the generator to draw
---@field lists tw.import.Table[]
---@field generators tw.import.Table[]
---@field locale string?

-- YAML needs a "?" before any longer one.
local LONGEST_BARE_KEY = 1024

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }
-- Controls, and what YAML takes for a line end or a byte-order mark.
local UNPRINTABLE = { "[\0-\31\127]", "\194[\128-\159]", "\226\128[\168\169]", "\239\187\191", "\239\191[\190\191]" }
-- Some of these are text to the engine, but not to other readers of YAML.
local TYPED = {}
for word in ("~ null true false yes no on off .inf -.inf .nan << ="):gmatch "%S+" do
  TYPED[word] = true
end

---@param text string
---@param in_flow boolean?
---@return boolean
local function needs_quotes(text, in_flow)
  if text == "" or TYPED[text:lower()] or text:find "^[ %-?:,%[%]{}#&*!|>'\"%%@`]" then return true end
  if text:find "[ :]$" or text:find ": " or text:find " #" or (in_flow and text:find "[,:?%[%]{}]") then return true end
  if text:find "^[%d+.][%d_.eE+-]*$" or text:find "^0_*[xo][%x_]*$" then return true end
  for _, pattern in ipairs(UNPRINTABLE) do
    if text:find(pattern) then return true end
  end
  return false
end

---@param character string
---@return string
local function escape(character) return ESCAPES[character] or ("\\u%04X"):format(utf8.codepoint(character)) end

---@param value string|integer
---@param in_flow boolean?
---@return string
local function scalar(value, in_flow)
  if type(value) ~= "string" or not needs_quotes(value, in_flow) then return tostring(value) end
  local text = value:gsub('["\\]', ESCAPES)
  for _, pattern in ipairs(UNPRINTABLE) do
    text = text:gsub(pattern, escape)
  end
  return '"' .. text .. '"'
end

---@param name string
---@return string
local function flow_key(name)
  local written = scalar(name, true)
  return #written > LONGEST_BARE_KEY and "? " .. written or written
end

---@param values string[]
---@return string
local function flow_list(values)
  local written = {}
  for index, value in ipairs(values) do
    written[index] = scalar(value, true)
  end
  return "[" .. table.concat(written, ", ") .. "]"
end

---@param tags tw.import.Pairs
---@return string
local function tag_map(tags)
  local written = {}
  for index, tag in ipairs(tags) do
    written[index] = flow_key(tag[1]) .. ": " .. flow_list(tag[2])
  end
  return "{ " .. table.concat(written, ", ") .. " }"
end

---@param entry tw.import.Entry
---@param text_key string
---@return string
local function entry_line(entry, text_key)
  local written = { "" }
  if (entry.weight or 1) ~= 1 then written[2] = "weight: " .. entry.weight end
  if entry.tags and #entry.tags > 0 then written[#written + 1] = "tags: " .. tag_map(entry.tags) end
  for _, field in ipairs(entry.fields or {}) do
    local value = type(field[2]) == "table" and flow_list(field[2]) or scalar(field[2], true)
    written[#written + 1] = flow_key(field[1]) .. ": " .. value
  end
  if #written == 1 then return scalar(entry.text) end
  written[1] = text_key .. ": " .. scalar(entry.text, true)
  return "{ " .. table.concat(written, ", ") .. " }"
end

---@param document tw.import.Document
---@param comment string
---@param credits tw.import.Pairs
---@return string text
---@return integer[] origins for each line, the place in the source that it comes from
function yaml.write(document, comment, credits)
  local lines, origins = { "# " .. comment }, { 1 }
  local function add(line, at)
    lines[#lines + 1], origins[#lines + 1] = line, at
  end
  local function add_table(made, settings, entries_key, text_key)
    local is_bare = #settings == 0 and entries_key == "entries"
    local name = scalar(made.name)
    if #name > LONGEST_BARE_KEY then add("  ? " .. name, made.at) end
    add(#name > LONGEST_BARE_KEY and "  :" or "  " .. name .. ":", made.at)
    for _, setting in ipairs(settings) do
      add(("    %s: %s"):format(setting[1], scalar(setting[2])), made.at)
    end
    if made.lines then add("    lines: true", made.at) end
    if not is_bare then add("    " .. entries_key .. ":", made.at) end
    for _, field in ipairs(made.fields or {}) do
      add(("      %s: %s"):format(scalar(field[1]), scalar(field[2])), made.at)
    end
    for _, entry in ipairs(made.entries) do
      add((is_bare and "    - " or "      - ") .. entry_line(entry, text_key), entry.at or made.at)
    end
  end
  local settings = document.locale and { { "locale", document.locale }, table.unpack(credits) } or credits
  add("generators:", 1)
  for _, generator in ipairs(document.generators) do
    add_table(generator, settings, generator.fields and "fields" or "templates", "template")
  end
  if #document.lists > 0 then add("lists:", 1) end
  for _, list in ipairs(document.lists) do
    add_table(list, credits, "entries", "text")
  end
  return table.concat(lines, "\n") .. "\n", origins
end

return yaml
