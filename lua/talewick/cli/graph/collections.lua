-- Goes through the collections of a document in an order that does not depend on Lua's tables.
local collections = {}

---The members of a list as written, or of a map by key.
---@param collection table?
---@return fun(): string?, any iterator over each id and member; in a list, the id is the member's own
function collections.each(collection)
  local members, keys, index = collection or {}, {}, 0
  for key in pairs(members) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return function()
    index = index + 1
    local key = keys[index]
    local member = members[key]
    if type(key) == "number" then return type(member) == "table" and member.id or tostring(key), member end
    return key, member
  end
end

---@param collection table?
---@return table<string, any>
function collections.by_id(collection)
  local members = {}
  for id, member in collections.each(collection) do
    members[id] = member
  end
  return members
end

return collections
