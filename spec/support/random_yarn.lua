-- Endless Yarn stories made by math.random, with the values and the faults that each way through the interpreter meets.
local yarn = require "spec.support.yarn"

local NODES = 4
local DECLARATIONS = [[
<<declare $a = 1>>
<<declare $b = 16777214>>
<<declare $name = "Io">>
<<declare $flag = false>>
]]

local function one_of(...) return (select(math.random(select("#", ...)), ...)) end

local function number(depth)
  local leaf = one_of("$a", "$a", "$b", "0", "3", "0.5", "999", "dice(6)", 'visited_count("N1")')
  if depth == 0 or math.random(3) == 1 then return leaf end
  return ("(%s %s %s)"):format(leaf, one_of("+", "+", "-", "-", "*", "/", "%"), number(depth - 1))
end

local function condition()
  local comparison = ("%s %s %s"):format(number(1), one_of("<", "<=", ">", ">=", "==", "!="), number(0))
  return one_of(comparison, comparison, "$flag", "not $flag", '$name == "Io"', "$flag or " .. comparison)
end

local function text()
  local parts = { one_of("Rain", "Io: Wind", "[b]Fog[/b]", "Névé") }
  for _ = 1, one_of(0, 0, 1, 1, 2, 9) do
    parts[#parts + 1] = "{" .. one_of("$a", "$b", number(1), "$name", "$flag") .. "}"
  end
  return table.concat(parts, " ")
end

local function assignment()
  local name = "$name = " .. one_of('"Io"', '"Sea {$a}"', "string($b)", '"' .. ("o"):rep(math.random(0, 70)) .. '"')
  return "<<set " .. one_of("$a = " .. number(2), "$a = $a + 1", "$b = $b + 1", "$flag = " .. condition(), name) .. ">>"
end

local statements

local function options(depth, node)
  local lines = {}
  for index = 1, one_of(1, 2, 2, 3, 9) do
    local body = statements(depth, node):gsub("[^\n]+", "    %0")
    lines[index] = ("-> %s%s\n%s"):format(text(), one_of("", "", " <<once>>", " <<if " .. condition() .. ">>"), body)
  end
  return table.concat(lines, "\n")
end

local function statement(depth, node)
  local kind = math.random(depth > 0 and 10 or 6)
  if kind <= 3 then return text() end
  if kind <= 5 then return assignment() end
  if kind == 6 then return node < NODES and ("<<detour N%d>>"):format(math.random(node + 1, NODES)) or "<<wave>>" end
  if kind == 7 then return ("=> %s\n=> %s <<if %s>>"):format(text(), text(), condition()) end
  if kind == 8 then return options(depth - 1, node) end
  local choice = "<<if %s>>\n%s\n<<else>>\n%s\n<<endif>>"
  return choice:format(condition(), statements(depth - 1, node), statements(depth - 1, node))
end

function statements(depth, node)
  local lines = {}
  for index = 1, math.random(3) do
    lines[index] = statement(depth, node)
  end
  return table.concat(lines, "\n")
end

return function()
  local nodes = { yarn.node("Start", ("%s%s\n<<detour N1>>\n<<jump Start>>"):format(DECLARATIONS, options(1, 0))) }
  for node = 1, NODES do
    nodes[node + 1] = yarn.node("N" .. node, statements(2, node))
  end
  return table.concat(nodes)
end
