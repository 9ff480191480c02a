-- Whole runs that load a long story and show its first line, at two sizes.
local measure = require "bench.measure"

local SMALL, LARGE = 10000, 100000

-- Ten times the story may cost this many times as much, and still count as linear: the larger one fits in no cache.
local MOST_GROWTH = 13

local YARN_NODE = [[
title: Stall$THIS
---
Trader: This is stall $THIS, and you have {$gold} coins.
-> Buy <<if $gold >= 3>>
    <<set $gold = $gold - 3>>
-> Walk on
<<jump Stall$NEXT>>
===
]]

-- A stall of the graph is four nodes.
local GRAPH_NODES = [[
"line$THIS": {"kind": "dialogue", "flowRef": "market", "text": {"textRef": "stall$THIS"},
  "continuation": {"kind": "node", "nodeRef": "offer$THIS"}},
"offer$THIS": {"kind": "choice", "flowRef": "market", "options": [
  {"id": "buy$THIS", "text": {"textRef": "buy"}, "continuation": {"kind": "node", "nodeRef": "pay$THIS"}},
  {"id": "leave$THIS", "text": {"textRef": "leave"}, "continuation": {"kind": "node", "nodeRef": "line$NEXT"}}]},
"pay$THIS": {"kind": "set", "flowRef": "market", "assignments": [{"variableRef": "gold", "value": {
  "kind": "operation", "operator": "-", "operands": [{"kind": "variable", "variableRef": "gold"},
  {"kind": "literal", "value": {"type": "integer", "value": 3}}]}}],
  "continuation": {"kind": "node", "nodeRef": "thanks$THIS"}},
"thanks$THIS": {"kind": "dialogue", "flowRef": "market", "text": {"textRef": "thanks"},
  "continuation": {"kind": "node", "nodeRef": "line$NEXT"}}]]

local GRAPH_TEXT = '"%s": {"messages": {"en": {"segments": [{"kind": "text", "text": "%s"}]}}}'

local GRAPH = [[
{"start": {"flowRef": "market", "entryRef": "begin"}, "language": "en",
"execution": {"entries": {"begin": {"flowRef": "market", "nodeRef": "line1", "name": "Begin"}},
"variables": {"gold": {"name": "gold", "valueType": {"kind": "integer"},
  "initialValue": {"type": "integer", "value": 10}}},
"nodes": {%s}},
"content": {"texts": {%s}}}
]]

---@param template string
---@param count integer
---@param separator string
---@return string ring of that many copies, each of which leads to the next
local function repeated(template, count, separator)
  local copies = {}
  for number = 1, count do
    copies[number] = template:gsub("%$(%u+)", { THIS = number, NEXT = number % count + 1 })
  end
  return table.concat(copies, separator)
end

---@param nodes integer
---@return string
local function yarn_story(nodes)
  return repeated(YARN_NODE, nodes, "") .. "title: Purse\n---\n<<declare $gold = 10>>\n<<stop>>\n===\n"
end

---@param nodes integer
---@return string
local function graph_story(nodes)
  local texts = {
    repeated(GRAPH_TEXT:format("stall$THIS", "This is stall $THIS."), nodes // 4, ",\n"),
    GRAPH_TEXT:format("buy", "Buy"),
    GRAPH_TEXT:format("leave", "Walk on"),
    GRAPH_TEXT:format("thanks", "Thank you."),
  }
  return GRAPH:format(repeated(GRAPH_NODES, nodes // 4, ",\n"), table.concat(texts, ",\n"))
end

---@param path string
---@return number seconds of processor time, number bytes at the peak
local function load_once(path)
  local command = "/usr/bin/time -f 'took %%U %%S %%M' %s play %s --script /dev/null 2>&1"
  local output = measure.output_of(command:format(measure.TALEWICK, path))
  local user, system, kilobytes = output:match "This is stall 1.*took (%S+) (%S+) (%d+)"
  if not user then error(path .. " did not play:\n" .. output, 0) end
  return tonumber(user) + tonumber(system), tonumber(kilobytes) * 1024
end

---@param label string
---@param extension string
---@param write fun(nodes: integer): string
local function measure_format(label, extension, write)
  local sizes = {}
  for index, nodes in ipairs { SMALL, LARGE } do
    sizes[index] =
      { nodes = nodes, path = measure.file(("stalls-%d.%s"):format(nodes, extension), write(nodes)), times = {} }
  end
  for run = 1, measure.RUNS do
    for _, size in ipairs(sizes) do
      size.times[run], size.bytes = load_once(size.path)
    end
  end
  for _, size in ipairs(sizes) do
    size.seconds = measure.median(size.times)
    measure.row(
      ("%s, %s nodes"):format(label, measure.grouped(size.nodes)),
      ("%11.2f s %6.0f MB"):format(size.seconds, size.bytes / 1e6)
    )
  end
  local time, memory = sizes[2].seconds / sizes[1].seconds, sizes[2].bytes / sizes[1].bytes
  measure.row(
    label .. ", ten times the nodes",
    ("%11.1fx  %6.1fx"):format(time, memory)
      .. measure.verdict(time <= MOST_GROWTH and memory <= MOST_GROWTH, ("linear (at most %dx)"):format(MOST_GROWTH))
  )
end

return function()
  measure_format("Yarn", "yarn", yarn_story)
  measure_format("a graph", "json", graph_story)
end
