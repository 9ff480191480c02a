-- Places of things that the index knows only roughly.
local places = {}

---@param project tw.check.Project
---@param file string
---@param number integer of a line
---@param pattern string with two position captures
---@return tw.Placed? place of what lies between them, if the line matches
local function in_line(project, file, number, pattern)
  local line = project:line(file, number) or ""
  local first, after = line:match(pattern)
  if not first then return nil end
  local column, end_column = utf8.len(line, 1, first - 1) + 1, utf8.len(line, 1, after - 1) + 1
  return { file = file, line = number, column = column, end_line = number, end_column = end_column }
end

---@param project tw.check.Project
---@param from tw.Placed where the search begins, which is given back if it fails
---@param before string a pattern for what comes just before the word
---@param word string
---@return tw.Placed
function places.of_word(project, from, before, word)
  local pattern, number = before .. "()" .. word:gsub("%p", "%%%0") .. "()", from.line or 1
  while from.file and project:line(from.file, number) do
    local place = in_line(project, from.file, number, pattern)
    if place then return place end
    number = number + 1
  end
  return from
end

---A header may stand above its node's title, so the search begins after the node before.
---@param project tw.check.Project
---@param header tw.IndexEntry
---@return tw.Placed
function places.of_header(project, header)
  local file, first = header.file or "", header.line or 1
  while first > 1 and not (project:line(file, first - 1) or ""):find "^%s*===" do
    first = first - 1
  end
  return places.of_word(project, { file = file, line = first }, "^%s*" .. header.key .. "%s*:%s*", header.name)
end

return places
