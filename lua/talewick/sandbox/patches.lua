-- The handler of one tw.patch. Each part of the content is fetched when the patch first reads it, so a patch pays only
-- for what it looks at.

---@type tw.sandbox.Natives, fun(content: table)
local natives, patch = ...

---@param fetch fun(key: string): any
---@return table
local function fetching(fetch)
  return setmetatable({}, {
    __index = function(parts, key)
      rawset(parts, key, fetch(key))
      return rawget(parts, key)
    end,
  })
end

---@return table content the parts that it read, as it left them
return function()
  local content = fetching(function(part)
    if part ~= "tables" then return natives.content_part(part) end
    return fetching(function(language) return natives.content_part(part, language) end)
  end)
  patch(content)
  return content
end
