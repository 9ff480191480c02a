-- Makes DOT strings of text from content. Whatever the text holds, it is only ever shown.
local labels = {}

local LONGEST, WIDTH, MOST_LINES, REPLACEMENT = 80, 30, 12, 0xFFFD
local FULL_LINE = ("[^ \128-\191][\128-\191]*"):rep(WIDTH)
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---Controls drive terminals, direction marks reorder what surrounds them, and XML forbids the last two.
local UNSAFE = { { 0, 0x1F }, { 0x7F, 0x9F }, { 0x2028, 0x202E }, { 0x2066, 0x2069 }, { 0xFFFE, 0xFFFF } }

---@param code integer
---@return string
local function safe_character(code)
  for _, range in ipairs(UNSAFE) do
    if code >= range[1] and code <= range[2] then return utf8.char(REPLACEMENT) end
  end
  return utf8.char(code)
end

---One line of at most LONGEST characters.
---@param text string
---@return string
local function excerpt(text)
  local characters = {}
  for _, code in utf8.codes((text:gsub("%s+", " "):gsub("^ ", ""))) do
    if #characters == LONGEST then return table.concat(characters, "", 1, LONGEST - 1):gsub(" $", "") .. "…" end
    characters[#characters + 1] = safe_character(code)
  end
  return table.concat(characters)
end

---@param text string
---@param lines string[] to add to
local function wrap(text, lines)
  local line = nil
  -- Some languages have no spaces to break at.
  local breakable = text:gsub(FULL_LINE, "%0 ")
  for word in breakable:gmatch "[^ ]+" do
    if line and utf8.len(line .. word) < WIDTH then
      line = line .. " " .. word
    else
      lines[#lines + 1], line = line, word
    end
  end
  lines[#lines + 1] = line
end

---@param paragraphs string[] each begins a line, and is cut short if long; an empty one is left out
---@return string[]
local function escaped_lines(paragraphs)
  local lines = {}
  for _, paragraph in ipairs(paragraphs) do
    wrap(excerpt(paragraph), lines)
  end
  local escaped = {}
  for index = 1, math.min(#lines, MOST_LINES) do
    escaped[index] = lines[index]:gsub('["\\&<>]', ESCAPES)
  end
  if #lines > MOST_LINES then escaped[MOST_LINES] = "…" end
  return escaped
end

---@param paragraphs string[]
---@return string
function labels.centred(paragraphs) return '"' .. table.concat(escaped_lines(paragraphs), "\\n") .. '"' end

---For an edge: flush left and padded, since Graphviz sets a label hard against its line.
---@param paragraphs string[]
---@return string? label unless there is nothing to say
function labels.beside(paragraphs)
  local lines = escaped_lines(paragraphs)
  return lines[1] and '"  ' .. table.concat(lines, "  \\l  ") .. '  \\l"'
end

return labels
