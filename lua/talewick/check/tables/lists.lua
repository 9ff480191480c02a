-- Holds one list against the picks that can draw from it.

---A definition or a use in the tables, as the index gives it. docs/index.md has the fields of each kind.
---@alias tw.check.TableEntry table<string, any>

---@class tw.check.List
---@field definition tw.check.TableEntry
---@field entries tw.check.TableEntry[] the index has them only if some pick chooses among them
---@field tags tw.check.TableEntry[]
---@field pools table<string, table<string, tw.check.TableEntry[]>> the entries with each value of each tag
---@field passes table<string, boolean> whether anything passes each distinct pick that has been tried
---@field drawn table<tw.check.TableEntry, true>
---@field asked table<string, true> tags
---@field is_picked boolean?
---@field is_open boolean? some pick's `where` is not known
local List = {}
List.__index = List

---@param definition tw.check.TableEntry
---@return tw.check.List
function List.new(definition)
  local list = { definition = definition, entries = {}, tags = {}, pools = {}, passes = {}, drawn = {}, asked = {} }
  return setmetatable(list, List)
end

---@param entry tw.check.TableEntry
function List:add_entry(entry)
  table.insert(self.entries, entry)
  for tag, values in pairs(entry.tags or {}) do
    local pools = self.pools[tag] or {}
    self.pools[tag] = pools
    for _, value in ipairs(values) do
      pools[value] = pools[value] or {}
      table.insert(pools[value], entry)
    end
  end
end

---@param texts string[]
---@param wanted string[]
---@return boolean
local function has_any(texts, wanted)
  for _, text in ipairs(texts) do
    for _, other in ipairs(wanted) do
      if text == other then return true end
    end
  end
  return false
end

---@param entry tw.check.TableEntry
---@param pick tw.check.TableEntry
---@return boolean
function List:lets_through(entry, pick)
  for tag, wanted in pairs(pick.where or {}) do
    local own = entry.tags and entry.tags[tag]
    if not own or wanted and not has_any(own, wanted) then return false end
  end
  return self.definition.markov or not (pick.excluded and has_any(pick.excluded, { entry.name or "" }))
end

---@param pick tw.check.TableEntry
---@return tw.check.TableEntry[][] pools the fewest entries that hold all those which could pass
function List:candidates(pick)
  local fewest, least = { self.entries }, #self.entries
  for tag, values in pairs(pick.where or {}) do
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

---@param pick tw.check.TableEntry
---@return string
local function signature_of(pick)
  local parts = { "\0" .. table.concat(pick.excluded or {}, "\0") }
  for tag, values in pairs(pick.where or {}) do
    parts[#parts + 1] = tag .. (values and "=" .. table.concat(values, "\0") or "?")
  end
  table.sort(parts)
  return table.concat(parts, "\1")
end

---Notes what the pick can draw.
---@param pick tw.check.TableEntry
---@return boolean may_draw
function List:try(pick)
  self.is_picked, self.is_open = true, self.is_open or pick.where == false
  if pick.where == false then return true end
  local signature = signature_of(pick)
  if self.passes[signature] ~= nil then return self.passes[signature] end
  self.passes[signature] = not self.definition.narrowed
  for tag in pairs(pick.where or {}) do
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
  local id = self.definition.name
  if not self.is_picked then return findings:add("list-unused", self.definition, { id = id }) end
  if self.is_open then return end
  for _, entry in ipairs(self.entries) do
    if not self.drawn[entry] then findings:add("entry-never-drawn", entry, { id = id, text = entry.name }) end
  end
  for _, tag in ipairs(may_read_tags and {} or self.tags) do
    if not self.asked[tag.name or ""] then findings:add("tag-unused", tag, { id = id, tag = tag.name }) end
  end
end

return List
