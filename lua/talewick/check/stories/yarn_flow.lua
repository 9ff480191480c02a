-- Turns Yarn's statements into the steps of a flow. A list is built from its end, since each step names the next.
local Flow = require "talewick.check.stories.flow"

---@class tw.check.YarnFlow
---@field flow tw.check.Flow
---@field titles table<string, tw.check.Step>
---@field varies fun(expression: tw.yarn.Expression?): boolean whether it can change with no `set`
---@field place_of fun(place: tw.yarn.Place): tw.check.Place
---@field has_computed_target boolean?
local Builder = {}
Builder.__index = Builder

---@type table<string, fun(builder: tw.check.YarnFlow, statement: tw.yarn.Statement, after: tw.check.Step): table>
local forms = {}

function forms.line(builder, line, after)
  if not line.condition then return { waits = true, onward = { after } } end
  local shown = builder.flow:add { waits = true, onward = { after } }
  return { onward = { shown, after }, changes = line.condition.once or builder.varies(line.condition.test) }
end

function forms.options(builder, group, after)
  local step = { waits = true, onward = { after } }
  for _, arrow in ipairs(group.arrows) do
    table.insert(step.onward, builder:list(arrow.body, after))
  end
  return step
end
forms.items = forms.options

forms["if"] = function(builder, block, after)
  local step = { onward = { builder:list(block.otherwise or {}, after) } }
  for _, clause in ipairs(block.clauses) do
    table.insert(step.onward, builder:list(clause.body, after))
    step.changes = step.changes or builder.varies(clause.test)
  end
  return step
end

function forms.once(builder, block, after)
  return { changes = true, onward = { builder:list(block.body, after), builder:list(block.otherwise or {}, after) } }
end

function forms.jump(builder, jump, after)
  local title = jump.target or jump.value.op == "literal" and jump.value.value
  local target = builder.titles[title]
  builder.has_computed_target = builder.has_computed_target or not title
  if jump.kind == "detour" then return { callee = target, waits = not target, onward = { after } } end
  return { forgets = true, ends = not target, onward = { target } }
end
forms.detour = forms.jump

function forms.command(_, _, after) return { waits = true, onward = { after } } end
function forms.set(_, _, after) return { changes = true, onward = { after } } end
forms.call = forms.set
function forms.stop() return { ends = true } end
forms["return"] = function() return { returns = true } end

---@param statements tw.yarn.Statement[]
---@param after tw.check.Step
---@return tw.check.Step first
function Builder:list(statements, after)
  for index = #statements, 1, -1 do
    local statement = statements[index]
    if forms[statement.kind] then
      after = self.flow:add(forms[statement.kind](self, statement, after))
      after.place = self.place_of(statement)
    end
  end
  return after
end

---@param nodes tw.yarn.Node[]
---@param varies fun(expression: tw.yarn.Expression?): boolean
---@param place_of fun(place: tw.yarn.Place): tw.check.Place
---@return tw.check.YarnFlow
return function(nodes, varies, place_of)
  local builder = setmetatable({ flow = Flow.new(), titles = {}, varies = varies, place_of = place_of }, Builder)
  local flow, titles = builder.flow, builder.titles
  for _, node in ipairs(nodes) do
    titles[node.title] = titles[node.title] or flow:add { place = place_of(node), name = node.title }
  end
  local ending = flow:add { returns = true }
  for _, node in ipairs(nodes) do
    local title = titles[node.title]
    table.insert(title.onward, builder:list(node.body, ending))
    -- A group may pick another member each time, or none.
    if node.whens[1] then
      title.changes, title.returns = true, true
    end
  end
  return builder
end
