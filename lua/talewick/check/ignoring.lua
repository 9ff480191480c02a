-- Applies a game's `lint.ignore`, whose entries are `code`, `code:id` and `code:room/path`.
local ignoring = {}

---A path also stands for all that is below it.
---@param diagnostic tw.Diagnostic
---@param ignored table<string, true>
---@return boolean
local function is_ignored(diagnostic, ignored)
  local code, path = diagnostic.code, diagnostic.path or ""
  if ignored[code] or ignored[code .. ":" .. path] or diagnostic.id and ignored[code .. ":" .. diagnostic.id] then
    return true
  end
  for ending in path:gmatch "()[/.[]" do
    if ignored[code .. ":" .. path:sub(1, ending - 1)] then return true end
  end
  return false
end

---Errors that keep content from loading, whose codes begin with a capital, cannot be ignored.
---@param diagnostics tw.Diagnostic[]
---@param entries any `lint.ignore` as written; whatever is not a list of texts ignores nothing
---@param folder string? with its last slash, to ignore only what is in it
---@return tw.Diagnostic[] kept
function ignoring.apply(diagnostics, entries, folder)
  local ignored, kept = {}, {}
  for _, entry in ipairs(type(entries) == "table" and entries or {}) do
    ignored[entry] = true
  end
  for _, diagnostic in ipairs(diagnostics) do
    local is_inside = not folder or (diagnostic.file or ""):sub(1, #folder) == folder
    local is_in_reach = is_inside and not diagnostic.code:find "^%u"
    if not (is_in_reach and is_ignored(diagnostic, ignored)) then kept[#kept + 1] = diagnostic end
  end
  return kept
end

return ignoring
