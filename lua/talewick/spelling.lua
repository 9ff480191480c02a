-- Comparing what was typed with what there is.
local spelling = {}

---Case is ignored for A to Z and for the accented letters of Latin-1, and both kinds of apostrophe are one.
---@param text string
---@return string
function spelling.folded(text)
  local lowered = text
    :lower()
    :gsub("\195([\128-\158])", function(byte) return "\195" .. string.char(byte:byte() + 32) end)
  return (lowered:gsub("\u{A0}", " "):gsub("\u{2019}", "'"):gsub("[ \t\r\n]+", " "))
end

---@param text string
---@return string[]
local function letters_of(text)
  local letters = {}
  for letter in spelling.folded(text):gmatch(utf8.charpattern) do
    letters[#letters + 1] = letter
  end
  return letters
end

---Edits from one to the other, where swapping two neighbours is one.
---@param left string[]
---@param right string[]
---@param limit integer
---@return integer edits or `limit`, once it is plain that there are no fewer
local function distance(left, right, limit)
  local shared = 0
  while left[shared + 1] and left[shared + 1] == right[shared + 1] do
    shared = shared + 1
  end
  local rows = {}
  for row = shared, #left do
    local cells, best = { [shared] = row - shared }, row - shared
    for column = shared + 1, #right do
      local least = column - shared
      if row > shared then
        local change = rows[row - 1][column - 1] + (left[row] == right[column] and 0 or 1)
        least = math.min(change, rows[row - 1][column] + 1, cells[column - 1] + 1)
      end
      local is_swap = left[row] == right[column - 1] and left[row - 1] == right[column]
      if is_swap and row > shared + 1 and column > shared + 1 then
        least = math.min(least, rows[row - 2][column - 2] + 1)
      end
      cells[column], best = least, least < best and least or best
    end
    if best >= limit then return limit end
    rows[row] = cells
  end
  return rows[#left][#right]
end

---@param typed string
---@param candidates string[]
---@return string? nearest nothing unless one is close
function spelling.nearest(typed, candidates)
  local letters = letters_of(typed)
  local nearest, least = nil, math.max(1, #letters // 3) + 1
  for _, candidate in ipairs(candidates) do
    local other = letters_of(candidate)
    local edits = math.abs(#other - #letters) < least and distance(letters, other, least) or least
    if edits < least then
      nearest, least = candidate, edits
    end
  end
  return nearest
end

---The one with that id, or else that name.
---@param things { id: string, name: string }[]
---@param words string
---@return string? id
function spelling.find(things, words)
  for _, key in ipairs { "id", "name" } do
    for _, thing in ipairs(things) do
      if thing[key] == words then return thing.id end
    end
    for _, thing in ipairs(things) do
      if spelling.folded(thing[key]) == spelling.folded(words) then return thing.id end
    end
  end
  return nil
end

---@param things { id: string, name: string }[]
---@return string[] spellings their names, then their ids
function spelling.all_of(things)
  local spellings = {}
  for index, thing in ipairs(things) do
    spellings[index], spellings[index + #things] = thing.name, thing.id
  end
  return spellings
end

---In two steps, since one pattern would take quadratic time on a run of spaces.
---@param text string
---@return string
function spelling.trimmed(text) return (text:match "%S.*" or ""):match "^.*%S" or "" end

return spelling
