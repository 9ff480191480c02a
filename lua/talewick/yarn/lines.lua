-- Gives every line, option and item its id and the text that translators see, and ties shadows to their sources.
local blocks = require "talewick.yarn.blocks"

local lines = {}

local byte = string.byte

local PRIME = 0x01000193
local SPOKEN = { line = true, option = true, item = true }

---FNV-1a. Saves and translation tables hold these, so it can never change.
---@param text string
---@return string
function lines.hash(text)
  local hash, whole = 0x811c9dc5, #text - #text % 4
  -- Four bytes to a call, since the calls cost more than the sums. The low 32 bits do not depend on the others.
  for index = 1, whole, 4 do
    local first, second, third, fourth = byte(text, index, index + 3)
    hash = ((((hash ~ first) * PRIME ~ second) * PRIME ~ third) * PRIME ~ fourth) * PRIME
  end
  for index = whole + 1, #text do
    hash = (hash ~ byte(text, index)) * PRIME
  end
  return string.format("%08x", hash & 0xffffffff)
end

---@param parts (string|integer)[]
---@return string
local function table_text(parts)
  local pieces = {}
  for index, part in ipairs(parts) do
    pieces[index] = type(part) == "string" and part:gsub("{%d+}", "\\%0") or "{" .. part .. "}"
  end
  return table.concat(pieces)
end

---@param program tw.yarn.Program
---@param line tw.yarn.Statement
---@param by_id table<string, tw.yarn.Statement>
local function read_id(program, line, by_id)
  local others, count = {}, 0
  for _, tag in ipairs(line.tags) do
    local shadowed = tag:match "^shadow:(.*)"
    if shadowed or tag:find "^line:" then
      count, line.shadows, line.id = count + 1, shadowed and "line:" .. shadowed, not shadowed and tag or nil
    else
      others[#others + 1] = tag
    end
  end
  line.tags, line.text, line.has_own_id = others, table_text(line.parts), line.id ~= nil
  if count > 1 then program:report(line, "InvalidDefinition", "a line can have only one #line: or #shadow: tag") end
  if by_id[line.id] then
    local first = program:where(by_id[line.id])
    program:report(line, "InvalidDefinition", 'the id "%s" is already used at %s', line.id, first)
  end
  if line.id then by_id[line.id] = line end
end

---@param program tw.yarn.Program
---@param shadow tw.yarn.Statement
---@param source tw.yarn.Statement?
local function check_shadow(program, shadow, source)
  local fault
  if not source then
    fault = "there is no line with the id #%s"
  elseif source.values[1] or shadow.values[1] then
    fault = "neither a shadow nor its source, #%s, can hold an {expression}"
  elseif source.text ~= shadow.text then
    fault = "a shadow must have the same text as its source, #%s"
  end
  if fault then program:report(shadow, "InvalidDefinition", fault, shadow.shadows) end
end

---A line with no id of its own goes by its node and its words, which outlast edits to the lines around it.
---@param program tw.yarn.Program
function lines.identify(program)
  local by_id, repeats = {}, {}
  program:walk(function(line)
    if SPOKEN[line.kind] then read_id(program, line, by_id) end
  end)
  for _, node in ipairs(program.nodes) do
    blocks.walk(node.body, function(line)
      if line.shadows then check_shadow(program, line, by_id[line.shadows]) end
      local words = SPOKEN[line.kind] and node.title .. "\n" .. line.text
      while words and not line.id do
        repeats[words] = (repeats[words] or 0) + 1
        local id = "line:" .. lines.hash(words .. "\n" .. repeats[words])
        if not by_id[id] then
          line.id, by_id[id] = id, line
        end
      end
    end)
  end
end

return lines
