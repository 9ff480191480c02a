-- Splits a Yarn file into nodes, and reads their headers. A fault costs only its own node.
local Cursor = require "talewick.yarn.cursor"
local blocks = require "talewick.yarn.blocks"
local expressions = require "talewick.yarn.expressions"
local lpeg = require "lpeg"

---@class tw.yarn.Node: tw.yarn.Place
---@field title string
---@field subtitle string?
---@field tracking string?
---@field whens (tw.yarn.Condition|{ source: string })[]
---@field body tw.yarn.Statement[]
---@field name string its title, or its own name within a group

local nodes = {}

local P, S = lpeg.P, lpeg.S

local QUOTED = '"' * ("\\" * P(1) + (1 - P '"')) ^ 0 * '"'
local BRACKETED = "<<" * (QUOTED + "\\" * S '"\\' + (1 - P ">>")) ^ 0 * ">>"
-- "===" counts wherever a statement could begin, which is also after one in brackets.
local BEFORE_ENDING = lpeg.C((Cursor.SPACE * BRACKETED) ^ 0 * Cursor.SPACE) * "==="
local BAD_SUBTITLE = lpeg.R "09" + (1 - (Cursor.WHITE + S ".[]<>{}|:#$")) ^ 0 * 1

---@param cursor tw.yarn.Cursor
---@return string
local function read_value(cursor)
  local rest = cursor.text:sub(cursor:skip_space().at):gsub("//.*", "")
  return Cursor.trim_end(rest)
end

---@type table<string, fun(cursor: tw.yarn.Cursor, node: tw.yarn.Node)>
local headers = {}

function headers.title(cursor, node)
  if node.title then cursor:fail('this node already has the title "%s"; is a "---" missing?', node.title) end
  cursor:skip_space():place(node)
  local start, title = cursor.at, cursor:name()
  if not title or not cursor:is_spent() then
    cursor.at = start
    cursor:fail "a title is letters, digits and _, and does not begin with a digit"
  end
  node.title = title --[[@as string]]
end

function headers.subtitle(cursor, node)
  node.subtitle = read_value(cursor)
  if BAD_SUBTITLE:match(node.subtitle) then
    cursor:fail "a subtitle cannot begin with a digit, or hold a space or any of . [ ] < > { } | : # $"
  end
  if node.subtitle == "" then node.subtitle = nil end
end

function headers.tracking(cursor, node) node.tracking = read_value(cursor) end

function headers.when(cursor, node)
  local when = cursor:skip_space():place()
  local source = read_value(cursor)
  if cursor:is_spent() then cursor:expected '"always", "once" or a condition' end
  if cursor:take_word "once" then
    for _, earlier in ipairs(node.whens) do
      if earlier.once then cursor:fail "a node can be `once` only once" end
    end
    when = expressions.read_once(cursor)
  elseif not cursor:take_word "always" then
    when.test = expressions.read(cursor)
  end
  if not cursor:is_spent() then cursor:expected "the end of the line" end
  when.source = source
  table.insert(node.whens, when)
end

---@param head tw.yarn.Cursor[]
---@param body tw.yarn.Cursor[]? nothing if no "---" came
---@param ending tw.yarn.Place? nothing if no "===" came
---@return tw.yarn.Node
local function read_node(head, body, ending)
  local node = head[1]:place { whens = {} }
  for _, cursor in ipairs(head) do
    local start = cursor.at
    local key = not cursor:sees "---" and cursor:name()
    if key and cursor:take ":" then
      if headers[key] then headers[key](cursor, node) end
    elseif not cursor:sees "---" then
      cursor.at = start
      cursor:expected 'a header such as "title: Start", or the "---" that begins the body'
    end
  end
  local function fail(message) error(Cursor.problem(node, "InvalidDefinition", message), 0) end
  if not node.title then fail 'this node has no "title:" header' end
  if not body then fail 'this node has no "---" to begin its body' end
  if not ending then fail 'this node has no "===" to end it' end
  node.body = blocks.read(body --[[@as table]], ending --[[@as table]])
  return node
end

-- Text copied from a web page is indented with no-break spaces. A line of nothing else is text, and stays.
local PLAIN_INDENT = lpeg.Cs(((lpeg.S " \t" + lpeg.P "\u{A0}" / " ") ^ 0 * #lpeg.P(1)) ^ -1 * lpeg.P(1) ^ 0)

---@param text string with "\n" line ends
---@param file integer what places call it
---@param problems tw.yarn.Problem[] to add to
---@return tw.yarn.Node[]
function nodes.read(text, file, problems)
  local found, head, body, line, seen_any = {}, {}, nil, 0, false
  local function finish(ending)
    local ran, result = pcall(read_node, head, body, ending)
    if not ran and type(result) ~= "table" then error(result, 0) end
    table.insert(ran and found or problems, result)
    head, body, seen_any = {}, nil, true
  end
  ---Gives true if it has passed a "---" or a "===", since more can follow those on their line.
  local function take(cursor)
    local before = head[1] and BEFORE_ENDING:match(cursor.text, cursor.at)
    if before then
      if body and before ~= "" then body[#body + 1] = cursor:cut(#before) end
      cursor.at = cursor.at + #before
      finish(cursor:place())
    elseif body then
      body[#body + 1] = cursor
      return false
    elseif cursor:sees "---" then
      head[1], body = head[1] or cursor:cut(3), {}
    else
      if seen_any or head[1] or not cursor:sees "#" then head[#head + 1] = cursor end
      return false
    end
    return cursor:take(body and "---" or "===")
  end
  for content in text:gmatch "([^\n]*)\n?" do
    line = line + 1
    local cursor = Cursor.new(PLAIN_INDENT:match(content), file, line):skip_space()
    local has_more = body or not cursor:is_spent()
    while has_more do
      has_more = take(cursor) and not cursor:is_spent()
    end
  end
  if head[1] then finish(nil) end
  local start = { file = file, line = 1, column = 1 }
  if not seen_any then problems[#problems + 1] = Cursor.problem(start, "InvalidDefinition", "this file has no node") end
  return found
end

return nodes
