-- The bytes that a node takes up. The engine's tree says only where each begins, so its end is looked for here. A wrong
-- answer, as for an alias, is caught when the edited text is read again.
local spans = {}

---@param text string
---@param offset integer
---@return integer offset of the next thing that is neither space nor a comment
function spans.skip_blank(text, offset)
  offset = text:match("^%s*()", offset)
  local past_comment = text:match("^#[^\r\n]*()", offset)
  return past_comment and spans.skip_blank(text, past_comment) or offset
end

---@param text string
---@param offset integer
---@return integer offset of the line's ending, or of the text's
function spans.line_end(text, offset) return text:match("^[^\r\n\26]*()", offset) end

---@param document tw.editor.Document
---@param node tw.Node
---@return integer offset past any anchor and tag
function spans.start(document, node)
  local text, offset = document.text, document:offset(node.line, node.column)
  while text:find("^[&!]", offset) do
    offset = spans.skip_blank(text, text:match("^%S*()", offset))
  end
  return offset
end

---@param document tw.editor.Document
---@param node tw.Node
---@return boolean is_flow whether it is written between brackets or braces
function spans.is_flow(document, node) return document.text:find("^[%[{]", spans.start(document, node)) ~= nil end

---@param text string
---@param start integer of the opening quote
---@return integer stop
local function quoted_stop(text, start)
  local quote, offset = text:sub(start, start), start + 1
  local escape = quote == '"' and "^\\." or "^''"
  while offset <= #text do
    local is_escape = text:find(escape, offset)
    if not is_escape and text:sub(offset, offset) == quote then break end
    offset = offset + (is_escape and 2 or 1)
  end
  return offset + 1
end

---@param document tw.editor.Document
---@param node tw.Node
---@return integer offset just past its last byte
function spans.stop(document, node)
  local text, start = document.text, spans.start(document, node)
  if not node.children then
    if text:find("^[\"']", start) then return quoted_stop(text, start) end
    if type(node.value) ~= "string" then return text:match("^[%w_.+~-]*()", start) end
    local plain = text:match("^[^\r\n,%]}]*", start):gsub("%s+#.*", ""):gsub("%s+$", "")
    return start + #plain
  end
  local last = node.children[#node.children]
  local offset = last and spans.stop(document, last) or start + 1
  if not spans.is_flow(document, node) then return offset end
  offset = spans.skip_blank(text, offset)
  if text:find("^,", offset) then offset = spans.skip_blank(text, offset + 1) end
  return offset + 1
end

return spans
