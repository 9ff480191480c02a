-- Changes a layout's text as little as it can: numbers in their places, and members added beside their fellows.
local data = require "talewick.love.editor.data"
local json = require "talewick.json"
local spans = require "talewick.love.editor.spans"

---@alias tw.editor.Splice { start: integer, stop: integer, text: string } `text` replaces from `start` up to `stop`

---@class tw.editor.Rewriter
---@field document tw.editor.Document
---@field splices tw.editor.Splice[]
---@field space string what follows a comma or a colon: nothing in a JSON file that is written without spaces
---@field adds_first boolean whether a new key goes before the others of its map, and not after them
---@field fault string? why the change cannot be made
local Rewriter = {}
Rewriter.__index = Rewriter

local SHARED = "the value is shared through a YAML alias; write it out in full where it should differ"
local IN_DOUBT = "the change cannot be made without touching something else; make it in a text editor"

---@param start integer
---@param stop integer
---@param text string
function Rewriter:splice(start, stop, text)
  self.splices[#self.splices + 1] = { start = start, stop = stop, text = text }
end

---@param key string
---@param value any
---@return string
function Rewriter:pair(key, value)
  local is_plain = not self.document.is_json and key:find "^[A-Za-z_][A-Za-z0-9_]*$"
  return (is_plain and key or json.encode(key)) .. ":" .. self.space .. self:inline(value)
end

---@param value any
---@return string text on one line
function Rewriter:inline(value)
  if type(value) ~= "table" then return json.encode(value) end
  local parts, is_list = {}, value[1] ~= nil
  for index, key in ipairs(data.keys(value)) do
    parts[index] = is_list and self:inline(value[key]) or self:pair(key, value[key])
  end
  local inside = table.concat(parts, "," .. self.space)
  return is_list and "[" .. inside .. "]" or "{" .. self.space .. inside .. self.space .. "}"
end

---@param node tw.Node a member of a map or a list
---@return integer offset of its key, or else of itself
function Rewriter:member_start(node)
  return self.document:offset(node.key_line or node.line, node.key_column or node.column)
end

---@param offset integer
---@return string? indent nothing unless only spaces come before it on its line
function Rewriter:indent_at(offset) return self.document:before(offset):match "^[ \t]*$" end

---@param parent tw.Node written as a block
---@return string margin spaces up to its keys, or to its dashes
function Rewriter:margin(parent) return (" "):rep(#self.document:before(spans.start(self.document, parent))) end

---@param parent tw.Node
---@param member string
function Rewriter:add_first(parent, member)
  local document = self.document
  local start = spans.start(document, parent)
  if not spans.is_flow(document, parent) then
    return self:splice(start, start, member .. document.newline .. self:margin(parent))
  end
  self:splice(start + 1, start + 1, self.space .. member .. (parent.children[1] and "," or self.space))
end

---A member that has a line to itself gets a neighbour on a new line, below any comment that ends its own.
---@param parent tw.Node
---@param sibling tw.Node
---@param member string
function Rewriter:add_after(parent, sibling, member)
  local document, text = self.document, self.document.text
  local stop = spans.stop(document, sibling)
  local line_end = spans.line_end(text, stop)
  if not spans.is_flow(document, parent) then
    local dash = parent.type == "sequence" and "- " or ""
    return self:splice(line_end, line_end, document.newline .. self:margin(parent) .. dash .. member)
  end
  local indent = self:indent_at(self:member_start(sibling))
  local separator = indent and document.newline .. indent or self.space
  local comma = indent and text:match("^[ \t]*(,?)[ \t]+#", stop)
  if not comma then return self:splice(stop, stop, "," .. separator .. member) end
  local rest = (comma == "" and "," or "") .. text:sub(stop, line_end - 1)
  self:splice(stop, line_end, rest .. separator .. member .. comma)
end

---@param map tw.Node
---@param wanted table
function Rewriter:add_keys(map, wanted)
  local members, last = {}, map.children[#map.children]
  for _, key in ipairs(data.keys(wanted)) do
    if not data.child(map, key) then members[#members + 1] = self:pair(key, wanted[key]) end
  end
  if not members[1] then return end
  local is_flow = spans.is_flow(self.document, map)
  local text = table.concat(members, is_flow and "," .. self.space or self.document.newline .. self:margin(map))
  if last and not self.adds_first then return self:add_after(map, last, text) end
  self:add_first(map, text)
end

---@param value any
---@param sibling tw.Node
---@return string text laid out like the sibling if both are points, and otherwise on one line
function Rewriter:like(value, sibling)
  local document = self.document
  local model = document.text:sub(spans.start(document, sibling), spans.stop(document, sibling) - 1)
  local opening, middle, closing = model:match "^([%[-]%s*)%-?[%d.]+([%s,][%s,-]-%s*)%-?[%d.]+(%s*%]?)$"
  if not opening or type(value[1]) ~= "number" or opening:find "^-" and self:indent_at(self:member_start(sibling)) then
    return self:inline(value)
  end
  return opening .. json.encode(value[1]) .. middle .. json.encode(value[2]) .. closing
end

---@param list tw.Node
---@param index integer
---@param value table
function Rewriter:insert_item(list, index, value)
  local sibling = list.children[index - 1]
  if sibling then return self:add_after(list, sibling, self:like(value, sibling)) end
  self:add_first(list, (spans.is_flow(self.document, list) and "" or "- ") .. self:inline(value))
end

---Takes a line with it if that leaves the line blank. A comment at the end of the line stays.
---@param start integer
---@param stop integer
function Rewriter:cut(start, stop)
  local text, indent = self.document.text, self:indent_at(start)
  if text:sub(start, stop - 1):find "#" then self.fault = "a comment is written inside this corner" end
  local after = text:match("^[ \t]*()", stop)
  if not indent or spans.line_end(text, after) > after then return self:splice(start, indent and after or stop, "") end
  local line_start = start - #indent
  local ending = text:sub(math.max(1, line_start - 3), line_start - 1):match "\r?\r?\n$" or "\r"
  self:splice(line_start - #ending, after, "")
end

---@param list tw.Node of two items or more
---@param index integer
function Rewriter:remove_item(list, index)
  local document, text, item = self.document, self.document.text, list.children[index]
  local start, stop = self:member_start(item), spans.stop(document, item)
  local previous_stop = index > 1 and spans.stop(document, list.children[index - 1])
  if not spans.is_flow(document, list) then
    return self:cut(previous_stop and spans.skip_blank(text, previous_stop) or spans.start(document, list), stop)
  end
  local past_comma = text:match("^[ \t]*,()", stop)
  if past_comma and (index == 1 or self:indent_at(start)) then
    return self:cut(start, text:match("^[ \t]*()[^ \t#]", past_comma) or past_comma)
  end
  local comma = spans.skip_blank(text, previous_stop or stop)
  if comma < start and text:sub(comma + 1, start - 1):find "^[ \t]*$" then return self:cut(comma, stop) end
  self:splice(comma, comma + 1, "")
  self:cut(start, stop)
end

---@param list tw.Node
---@param wanted any[] with one item more or fewer
function Rewriter:resize(list, wanted)
  local index = 1
  while list.children[index] and data.same(data.of_tree(list.children[index]), wanted[index]) do
    index = index + 1
  end
  if #wanted > #list.children then return self:insert_item(list, index, wanted[index]) end
  self:remove_item(list, index)
end

---@param node tw.Node
---@param wanted any
function Rewriter:make(node, wanted)
  if data.same(data.of_tree(node), wanted) then return end
  local document = self.document
  if not node.children then
    local start, stop = spans.start(document, node), spans.stop(document, node)
    return self:splice(start, stop, (start == stop and " " or "") .. self:inline(wanted))
  end
  if node.type == "sequence" and #wanted ~= #node.children then return self:resize(node, wanted) end
  for index, child in ipairs(node.children) do
    self:make(child, wanted[child.key or index])
  end
  if node.type == "map" then self:add_keys(node, wanted) end
end

---@return string text with the splices made
function Rewriter:result()
  table.sort(self.splices, function(left, right) return left.start < right.start end)
  local text, parts, offset = self.document.text, {}, 1
  for _, splice in ipairs(self.splices) do
    parts[#parts + 1] = text:sub(offset, splice.start - 1) .. splice.text
    offset = splice.stop
  end
  return table.concat(parts) .. text:sub(offset)
end

---An alias has the place of its anchor, so a place that comes twice in a tree is shared.
---@param node tw.Node
---@param counts table<string, integer> added to
---@return table<string, integer> counts of the scalars at each place
local function count_places(node, counts)
  local place = node.line .. ":" .. node.column
  if not node.children then counts[place] = (counts[place] or 0) + 1 end
  for _, child in ipairs(node.children or {}) do
    count_places(child, counts)
  end
  return counts
end

---@param tree tw.Node
---@param changes tw.editor.Change[]
---@return boolean
local function touches_alias(tree, changes)
  local counts = count_places(tree, {})
  for _, change in ipairs(changes) do
    local node = tree
    for _, key in ipairs(change.path) do
      local child = data.child(node, key)
      if not child then break end
      node = child
    end
    for _, place in ipairs(data.keys(count_places(node, {}))) do
      if counts[place] > 1 then return true end
    end
  end
  return false
end

---The new text is read by the engine, and is given only if it holds exactly the old data with these changes.
---@param document tw.editor.Document
---@param changes tw.editor.Change[] each sets numbers, adds keys, or gives a list one item more or fewer
---@return string? bytes
---@return string? fault
return function(document, changes)
  local wanted = document.tree.type == "map" and data.changed(data.of_tree(document.tree), changes)
  if not wanted then return nil, IN_DOUBT end
  local is_compact = document.is_json and document.text:find '":%S' and not document.text:find '":%s'
  -- The end of a map is hard to find if its last value is an alias or a long text, but its start is always known.
  for _, adds_first in ipairs { false, true } do
    local fields = { document = document, splices = {}, space = is_compact and "" or " ", adds_first = adds_first }
    local rewriter = setmetatable(fields, Rewriter)
    rewriter:make(document.tree, wanted)
    if rewriter.fault then return nil, rewriter.fault end
    local bytes, edited = document:with_text(rewriter:result())
    if edited and data.same(data.of_tree(edited.tree), wanted) then return bytes end
  end
  return nil, touches_alias(document.tree, changes) and SHARED or IN_DOUBT
end
