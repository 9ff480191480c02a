-- Reads the indentation of a Perchance generator into a tree. The text of a line is parsed only when it is needed.
local lpeg = require "lpeg"
local words = require "talewick.import.words"

local P, R, S, C, Cp = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cp

---A line with those indented under it: a list, an entry, a property or a function.
---@class tw.perchance.Node
---@field file tw.perchance.File
---@field parent tw.perchance.Node? nothing for the root of a file
---@field top tw.perchance.Node the unindented line that it is under, or is
---@field keeps_spacing boolean? of a `top`: whether any text read from it has spacing that a draw would tidy away
---@field escaped_mark integer? of a `top`: where it has text that looks like {a} or {s}
---@field at integer
---@field key string the name by which a dotted path finds it
---@field text string? an entry's line, or a property's value
---@field text_at integer?
---@field is_property boolean?
---@field is_function boolean?
---@field items tw.perchance.Node[] the entries under it
---@field children tw.perchance.Node[] all that is under it
---@field members table<string, tw.perchance.Node> its children, by key
---@field misindented integer? where a line under it is indented by one space
---@field [string] any what talewick.import.perchance.nodes has found out about it

local DEEPEST, TAB = 100, "  "

local blank = S " \t" + "\u{A0}"
local line_pieces = C(blank ^ 0) * Cp() * (#P "//" * C "" + C(("\\" * P(1) + (1 - blank * "//")) ^ 0))
local letter = R("az", "AZ", "09", "\128\255") + S "_$" - blank
local equals = "=" * -P "=" * blank ^ 0 * Cp()
local property = C(letter * (letter + blank + "-") ^ 0) * equals
local top_level_property = C((1 - S "=[{\\") ^ 1) * equals
local arrow = ")" * blank ^ 0 * "=>"
local function_heading = ("async" * blank ^ 1) ^ -1 * C(letter ^ 1) * "(" * (1 - arrow) ^ 0 * arrow

---The lines to read: those in Markdown fences labelled for Perchance if there are any, and else all.
---@param text string
---@return { text: string, at: integer }[]
local function chosen_lines(text)
  local all, fenced, has_fence, open, is_ours = {}, {}, false, nil, false
  for at, line in text:gmatch "()([^\n]*)" do
    local fence, label = line:match "^ ? ? ?([`~][`~][`~]+)%s*(%S*)"
    all[#all + 1] = { text = line, at = at }
    if fence and not open then
      open, is_ours = fence, label:lower() == "perchance" or label:lower() == "perhaps"
      has_fence = has_fence or is_ours
    elseif fence and label == "" and fence:sub(1, #open) == open then
      open, is_ours = nil, false
    elseif is_ours then
      fenced[#fenced + 1] = all[#all]
    end
  end
  return has_fence and fenced or all
end

---@param text string
---@return string
local function without_odds(text)
  if not text:find("^", 1, true) then return text end
  local before = text:match "^(.*)%^ *[%d./]+$" or text:sub(-1) == "]" and text:match "^(.*)%^ *%["
  return words.trim(before or text)
end

---@param parent tw.perchance.Node
---@param text string
---@param at integer
---@return tw.perchance.Node
local function read_line(parent, text, at)
  local node = { file = parent.file, parent = parent, at = at, items = {}, children = {}, members = {} }
  node.top = parent.top or node
  local name, value_offset = (parent.parent and property or top_level_property):match(text)
  local function_name = function_heading:match(text)
  if function_name then
    node.key, node.is_function = function_name, true
  elseif name then
    node.key, node.is_property = words.trim(name), true
    node.text, node.text_at = text:sub(value_offset), at + value_offset - 1
  else
    node.key, node.text, node.text_at = without_odds(text), text, at
    node.is_property = not parent.parent or text == "$output" or text == "$meta"
    if node.is_property then node.text = nil end
  end
  return node
end

---@param parent tw.perchance.Node
---@param node tw.perchance.Node
local function attach(parent, node)
  local earlier = parent.members[node.key]
  local is_entry = not (node.is_property or node.is_function)
  if earlier and earlier.is_property and node.is_property then node.replaces = earlier end
  if not (is_entry and earlier and earlier.is_property) then parent.members[node.key] = node end
  if is_entry then table.insert(parent.items, node) end
  table.insert(parent.children, node)
end

---@param file tw.perchance.File
---@return tw.perchance.Node root
return function(file)
  local source, root = file.source, { file = file, at = 1, key = file.name, items = {}, children = {}, members = {} }
  root.rule = {}
  local open = { { node = root, level = -1 } }
  for _, line in ipairs(chosen_lines(source.text)) do
    local indent, offset, text = line_pieces:match(line.text)
    local at, width = line.at + offset - 1, #indent:gsub("\u{A0}", " "):gsub("\t", TAB)
    local level = (width == 1 and #TAB or width) // #TAB
    text = words.trim(text)
    if text ~= "" then
      if level > 0 and #open == 1 then
        local message = "this entry comes before any list"
        source:refuse(at, "section-missing", message, "write a list's name above it, not indented")
      end
      while open[#open].level >= level do
        open[#open] = nil
      end
      local parent = open[#open].node
      if #open > DEEPEST then
        source:refuse(at, "nesting-too-deep", "lists can be nested at most {most:%d} deep", "indent it less", DEEPEST)
      end
      if width == 1 then parent.misindented = parent.misindented or at end
      if not parent.is_function then
        open[#open + 1] = { node = read_line(parent, text, at), level = level }
        attach(parent, open[#open].node)
      end
    end
  end
  return root
end
