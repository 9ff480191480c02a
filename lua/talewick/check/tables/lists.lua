-- Holds one list against the picks that can draw from it.
local tree = require "talewick.check.tree"

---@class tw.check.List
---@field name string
---@field place tw.check.Node
---@field file tw.check.File
---@field entries tw.check.Node[]
---@field is_markov boolean
---@field pools table<string, table<string, tw.check.Node[]>> the entries with each value of each tag
---@field tags table<tw.check.Node, table<string, table<string, true>>> by entry
---@field passes table<string, boolean> whether anything passes each distinct pick that has been tried
---@field drawn table<tw.check.Node, true>
---@field asked table<string, true> tags
---@field is_picked boolean?
---@field is_open boolean? some pick's `where` is not known
local List = {}
List.__index = List

---@param entry tw.check.Node
function List:index_tags(entry)
  self.tags[entry] = {}
  for _, tag in ipairs(tree.fields(entry, "tags")) do
    local pools, values = self.pools[tag.key] or {}, {}
    self.pools[tag.key], self.tags[entry][tag.key] = pools, values
    for _, node in ipairs(tag.children or { tag }) do
      -- As templates print them.
      local value = node.value == true and "1" or tostring(node.value or "")
      pools[value], values[value] = pools[value] or {}, true
      table.insert(pools[value], entry)
    end
  end
end

---@param name string
---@param node tw.check.Node
---@param place tw.check.Node
---@param file tw.check.File
---@return tw.check.List
function List.new(name, node, place, file)
  local list = { name = name, place = place, file = file, pools = {}, tags = {}, passes = {}, drawn = {}, asked = {} }
  list.entries, list.is_markov = tree.children(node, node.by_key and "entries" or nil), tree.get(node, "markov") ~= nil
  setmetatable(list, List)
  for _, entry in ipairs(list.entries) do
    list:index_tags(entry)
  end
  return list
end

---@param entry tw.check.Node
---@return string
local function text_of(entry) return tostring(tree.value(entry, entry.by_key and "text" or nil)) end

---@param entry tw.check.Node
---@param pick tw.check.Pick
---@return boolean
function List:lets_through(entry, pick)
  for tag, values in pairs(pick.where) do
    local own = self.tags[entry][tag]
    local has_one = own and not values
    for _, value in ipairs(own and values or {}) do
      has_one = has_one or own[value]
    end
    if not has_one then return false end
  end
  return self.is_markov or not pick.excluded[text_of(entry)]
end

---@param pick tw.check.Pick
---@return tw.check.Node[][] pools the fewest entries that hold all those which could pass
function List:candidates(pick)
  local fewest, least = { self.entries }, #self.entries
  for tag, values in pairs(pick.where) do
    local pools, count = {}, 0
    for index, value in ipairs(values or {}) do
      pools[index] = (self.pools[tag] or {})[value] or {}
      count = count + #pools[index]
    end
    if values and count < least then
      fewest, least = pools, count
    end
  end
  return fewest
end

---@param pick tw.check.Pick
---@return string
local function signature_of(pick)
  local parts = {}
  for tag, values in pairs(pick.where) do
    parts[#parts + 1] = tag .. (values and "=" .. table.concat(values, "\0") or "?")
  end
  for text in pairs(pick.excluded) do
    parts[#parts + 1] = "\0" .. text
  end
  table.sort(parts)
  return table.concat(parts, "\1")
end

---Notes what the pick can draw.
---@param pick tw.check.Pick
---@return boolean can_draw
function List:try(pick)
  self.is_picked, self.is_open = true, self.is_open or not pick.where
  local signature = pick.where and signature_of(pick)
  if not signature or self.passes[signature] ~= nil then return self.passes[signature] ~= false end
  self.passes[signature] = false
  for tag in pairs(pick.where) do
    self.asked[tag] = true
  end
  for _, pool in ipairs(self:candidates(pick)) do
    for _, entry in ipairs(pool) do
      if self:lets_through(entry, pick) then
        self.drawn[entry], self.passes[signature] = true, true
      end
    end
  end
  return self.passes[signature]
end

---@param findings tw.check.Findings
---@param may_read_tags boolean something other than a pick may look at them
function List:check(findings, may_read_tags)
  if not self.is_picked then return findings:add("list-unused", self.place, { id = self.name }) end
  local reported = {}
  for _, entry in ipairs(self.is_open and {} or self.entries) do
    if not self.drawn[entry] then
      findings:add("entry-never-drawn", entry, { id = self.name, text = text_of(entry) })
    end
    for _, tag in ipairs(may_read_tags and {} or tree.fields(entry, "tags")) do
      if not self.asked[tag.key] and not reported[tag.key] then
        findings:add("tag-unused", tree.at_key(tag), { id = self.name, tag = tag.key })
      end
      reported[tag.key] = true
    end
  end
end

return List
