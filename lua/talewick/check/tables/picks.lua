-- Finds the calls of `pick` in templates, and as much of their arguments as is written out.
local parse = require "talewick.template.parser"
local tree = require "talewick.check.tree"

---@class tw.check.Pick
---@field start string how the list's name begins
---@field ending string? how it ends; nothing if `start` is the whole name
---@field where table<string, string[]|false>? the values of each tag, or false for computed ones; nothing if unknown
---@field excluded table<string, true>
---@field is_single boolean it gives one entry, and so fails if there is none
---@field template tw.check.Node
---@field offset integer in the template, from 0

local PARAMETERS = { "list", "count", "where", "not" }

---@param term table?
---@return string? text
local function literal(term)
  if not term or term[1] ~= "constant" and term[1] ~= "number" then return nil end
  return (type(term[3]) == "string" and (term[1] == "constant" or term[3]:find "^[1-9]%d*$")) and term[3] or nil
end

---@param term table
---@return string start what its text is sure to begin with
---@return string? ending and to end with; nothing if the start is all of it
local function edges_of(term)
  if literal(term) then return term[3], nil end
  if term[1] ~= "operator" or term[3] ~= "~" then return "", "" end
  local left_start, left_ending = edges_of(term[4])
  local right_start, right_ending = edges_of(term[5])
  if not left_ending then return left_start .. right_start, right_ending end
  return left_start, right_ending or left_ending .. right_start
end

---@param term table|false
---@param found table[] to add to
---@return table[] found the terms that it may give
local function alternatives(term, found)
  if term and term[1] == "conditional" then return alternatives(term[5], alternatives(term[4] or term[3], found)) end
  found[#found + 1] = term or nil
  return found
end

---@param term table
---@return string[]|false texts of a literal, or of a list of them
local function literals(term)
  local texts = {}
  for index, item in ipairs(term[1] == "sequence" and { table.unpack(term, 3) } or { term }) do
    texts[index] = literal(item)
    if not texts[index] then return false end
  end
  return texts
end

---@param term table?
---@return table<string, string[]|false>?
local function read_where(term)
  if term and term[1] ~= "hash" then return nil end
  local where = {}
  for index = 3, term and #term or 0, 2 do
    local tag = term and literal(term[index] or nil)
    if not term or not tag then return nil end
    where[tag] = literals(term[index + 1])
  end
  return where
end

---@param call table
---@param template tw.check.Node
---@param picks tw.check.Pick[] to add to
local function read_call(call, template, picks)
  local arguments, excluded = {}, {}
  for index = 4, #call do
    local is_named = call[index][1] == "named"
    arguments[is_named and call[index][3] or PARAMETERS[index - 3] or ""] = is_named and call[index][4] or call[index]
  end
  for _, text in ipairs(arguments["not"] and literals(arguments["not"]) or {}) do
    excluded[text] = true
  end
  for _, name in ipairs(alternatives(arguments.list, {})) do
    local pick = { where = read_where(arguments.where), excluded = excluded, is_single = not arguments.count }
    pick.template, pick.offset, pick.start, pick.ending = template, call[2], edges_of(name)
    table.insert(picks, pick)
  end
end

---@param term any
---@param template tw.check.Node
---@param picks tw.check.Pick[] to add to
local function search(term, template, picks)
  if type(term) ~= "table" then return end
  if term[1] == "call" and term[3] == "pick" then read_call(term, template, picks) end
  -- What a template that does not parse picks from is anybody's guess.
  if term[1] == "error" then table.insert(picks, { start = "", ending = "", excluded = {} }) end
  for index = 3, #term do
    search(term[index], template, picks)
  end
end

---@param generator tw.check.Node
---@param picks tw.check.Pick[] to add to
---@return boolean reads_tags whether any of its templates may look at an entry's tags
return function(generator, picks)
  local reads_tags = false
  tree.walk(generator, function(node)
    local text = tree.text(node) or ""
    if text:find("pick", 1, true) and text:find "{[{%%]" then search(parse(text), node, picks) end
    reads_tags = reads_tags or text:find "%f[%w_]tags%f[^%w_]" ~= nil
  end)
  return reads_tags
end
