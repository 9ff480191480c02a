-- Fails a handler that changes an upvalue or a global: no save would hold that, and no rollback undo it.

---@type tw.sandbox.Natives
local natives = ...

---Through the sandbox's own functions, only these lead on to a plugin's.
local WRAPPED = { run = true, resume = true, when = true, completion = true, migration = true, rules = true }

---@class tw.sandbox.Seen what one table or function held
---@field name string
---@field parts table? nothing until it is visited

---@param subject table|function
---@return table parts a table's fields, or a function's upvalues by name
local function parts_of(subject)
  local parts = {}
  if type(subject) == "table" then
    for key, value in next, natives.own_fields(subject) do
      parts[key] = value
    end
    return parts
  end
  for index = 1, math.maxinteger do
    local name, value, belongs = natives.upvalue(subject, index)
    if not name then break end
    if belongs or WRAPPED[name] then parts[name] = value end
  end
  return parts
end

---@param owner table|function
---@param name string the owner's
---@param key any
---@return string
local function name_of(owner, name, key)
  local shown = (type(key) == "string" or type(key) == "number") and tostring(key) or "?"
  return (type(owner) == "function" or name == "_ENV") and shown or name .. "." .. shown
end

---@param handler function
---@return table<any, tw.sandbox.Seen>
local function survey(handler)
  local seen, waiting, next_up = { [handler] = { name = "run" } }, { handler }, 1 ---@type table, any[]
  while waiting[next_up] do
    local subject = waiting[next_up]
    seen[subject].parts, next_up = parts_of(subject), next_up + 1
    for key, value in next, seen[subject].parts do
      if (type(value) == "table" or type(value) == "function") and not seen[value] then
        seen[value], waiting[#waiting + 1] = { name = name_of(subject, seen[subject].name, key) }, value
      end
    end
  end
  return seen
end

---@param left any
---@param right any
---@return boolean
local function differ(left, right) return not rawequal(left, right) and (left == left or right == right) end

---@param seen table<any, tw.sandbox.Seen>
---@return string? name of what changed; the least, so that it does not depend on the order of `next`
local function first_change(seen)
  local least
  for subject, before in next, seen do
    local after = parts_of(subject)
    for _, parts in ipairs { before.parts or {}, after } do
      for key in next, parts do
        local name = differ(before.parts[key], after[key]) and name_of(subject, before.name, key)
        if name and (not least or name < least) then least = name end
      end
    end
  end
  return least
end

---@class tw.sandbox.Audit all that one handler could reach when it was last surveyed
---@field seen table<any, tw.sandbox.Seen>
---@field subjects (table|function)[] those of them that can change
---@field fingerprint integer

---A proof calls a handler many thousands of times, so a survey serves for as long as its fingerprint stays the same.
---@type table<function, tw.sandbox.Audit>
local audits = setmetatable({}, { __mode = "v" })

---@param handler function
---@return tw.sandbox.Audit
local function audit_of(handler)
  local audit = audits[handler]
  if audit and natives.fingerprint(audit.subjects) == audit.fingerprint then return audit end
  local seen, subjects = survey(handler), {}
  for subject in next, seen do
    if type(subject) == "table" or natives.upvalue(subject, 1) then subjects[#subjects + 1] = subject end
    if natives.is_storage(subject) then subjects[#subjects + 1] = natives.own_fields(subject) end
  end
  audit = { seen = seen, subjects = subjects, fingerprint = natives.fingerprint(subjects) }
  audits[handler] = audit
  return audit
end

---@type tw.sandbox.Define
return function(kind, name, declaration, run)
  natives.define(kind, name, declaration, run and function(...)
    local audit = audit_of(run)
    local results = table.pack(run(...))
    local changed = natives.fingerprint(audit.subjects) ~= audit.fingerprint and first_change(audit.seen)
    if changed then error("it changed `" .. changed .. "`, which is not saved; keep that in game.storage", 0) end
    return table.unpack(results, 1, results.n)
  end)
end
