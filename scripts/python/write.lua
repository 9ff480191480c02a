-- Usage: lua5.4 scripts/python/write.lua FOLDER
-- Writes the files of the Python package that come from lua/types: types.py, and the public methods with their stubs.
-- A method calls the library, unless the class in bindings/python has one of the same name with "_" before it.
local luacats = require "scripts.luacats"
local types = require "scripts.python.types"

local each_written = luacats.each_written

local CLASSES = {
  { name = "tw.Engine", source = "_engine.py", call = "self._handle.call" },
  { name = "tw.Game", source = "_game.py", call = "self._handle.call" },
  { name = "tw.plugin.Game", source = "_handlers.py", call = "self._invoke" },
}

local CODE_HEADER = [[
"""The public methods. This file is generated from lua/types."""

from ._options import MISSING, merged
]]

local STUB_HEADER = [[
"""The public methods. This file is generated from lua/types."""

import builtins
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar, overload

from ._game import Game
from ._handlers import HandlerGame
from .types import *

_Function = TypeVar("_Function", bound=Callable[..., object])
]]

local CONSTRUCTOR = [[
---@class tw.Engine
local Engine = {}

---@param options tw.EngineOptions?
function Engine:__init__(options) end
]]

---The signatures that differ from Lua's in more than their spelling.
local OWN_SIGNATURES = {
  ["Game.next"] = { "(self, format: None = None) -> Event | None", '(self, format: Literal["json"]) -> str | None' },
  ["Game.state"] = { "(self, format: None = None) -> Event", '(self, format: Literal["json"]) -> str' },
}
local OWN_RESULTS = {
  ["Engine.each"] = "Iterator[Any]",
  ["HandlerGame.call"] = "tuple[str | None, dict[str, Any] | None]",
}

---@param parameter tw.luacats.Member
---@return tw.luacats.Definition? class whose fields may be given as keyword arguments
local function options_of(parameter)
  local class = types.by_name[parameter.type.choices[1].text]
  return class and (class.name:find "Options$" or class.name == "tw.plugin.Grammar") and class or nil
end

---Only the last parameters can be left out.
---@param parameters tw.luacats.Member[]
---@return integer
local function count_required(parameters)
  local count = #parameters
  while count > 0 and (parameters[count].type.is_optional or options_of(parameters[count])) do
    count = count - 1
  end
  return count
end

---@param method tw.luacats.Method
---@return boolean
local function defines_handler(method)
  local last = method.parameters[#method.parameters]
  return last ~= nil and last.name == "definition" and not options_of(last)
end

---@param method tw.luacats.Method
---@return boolean is_nothing it has no result, or only `true` to say that it did not fail
local function gives_nothing(method) return (method.result.choices[1] or { text = "true" }).text == "true" end

---@param method tw.luacats.Method
---@return string
local function docstring(method) return method.words ~= "" and ('        """%s """\n'):format(method.words) or "" end

-- The code.

---@param method tw.luacats.Method
---@return string parameters after `self`
---@return string arguments that it passes on
---@return string first_lines of its body
local function code_parts(method)
  local parameters, arguments, options, first_lines = {}, {}, nil, ""
  for index, parameter in ipairs(method.parameters) do
    local name, is_options = parameter.name == "..." and "*paths" or parameter.name, options_of(parameter)
    local has_default = index > count_required(method.overload or method.parameters) or is_options or options
    parameters[index] = name .. (has_default and "=None" or "")
    arguments[index] = is_options and ("merged(%s, keywords)"):format(name) or name
    -- What comes after the options takes their place if they are left out.
    local shift = "        if %s is None:\n            %s, %s = None, %s\n"
    if options then first_lines = shift:format(name, options, name, options) end
    options = is_options and name or options
  end
  if options then table.insert(parameters, "**keywords") end
  return table.concat(parameters, ", "), table.concat(arguments, ", "), first_lines
end

---@param method tw.luacats.Method
---@param class table one of CLASSES
---@return string
local function write_code(method, class)
  local name, template = method.name, "    def %s(self, %s):\n%s        %s\n"
  if defines_handler(method) then
    local first = method.parameters[1].name
    local body = ('return self._define("%s", %s, definition, keywords)'):format(name, first)
    return template:format(name, first .. ", definition=MISSING, **keywords", docstring(method), body)
  end
  local parameters, arguments, first_lines = code_parts(method)
  local own = name == "__init__" and "_open" or "_" .. name
  local has_own = luacats.read("bindings/python/talewick/" .. class.source):find("    def " .. own .. "%(")
  local opening = has_own and ("self.%s("):format(own) or ('%s("%s", '):format(class.call, name)
  local body = (gives_nothing(method) and "" or "return ") .. opening .. arguments .. ")"
  return (template:format(name, parameters, docstring(method) .. first_lines, body):gsub(", %)", ")"))
end

-- The stubs.

---@param member tw.luacats.Member
---@param owner string
---@param may_be_left_out boolean?
---@return string
local function write_parameter(member, owner, may_be_left_out)
  if member.name == "file" then return "file: Writable" end
  local name = member.name == "..." and "paths" or member.name
  local may_be_none = member.type.is_optional or may_be_left_out
  local written = types.write(member.type, { owner = owner, name = name, is_input = true }, may_be_none)
  return ("%s%s: %s%s"):format(member.name == "..." and "*" or "", name, written, may_be_left_out and " = None" or "")
end

---@param members tw.luacats.Member[]
---@param owner string
---@param options tw.luacats.Definition?
---@return string parameters after `self`
local function write_parameters(members, owner, options)
  local written = {}
  for index, member in ipairs(members) do
    written[index] = write_parameter(member, owner, index > count_required(members))
  end
  if options then table.insert(written, "*") end
  for _, field in ipairs(options and types.fields_of(options) or {}) do
    table.insert(written, write_parameter(field, owner, true))
  end
  return table.concat(written, ", ")
end

---@param method tw.luacats.Method
---@param owner string
---@return string[] lists one list of parameters for each way to call it
local function parameter_lists(method, owner)
  local options, others = nil, {}
  for _, parameter in ipairs(method.parameters) do
    options = options_of(parameter) or options
    others[#others + 1] = not options_of(parameter) and parameter or nil
  end
  local lists = { write_parameters(method.parameters, owner, options) }
  if options and not options_of(method.parameters[#method.parameters]) then
    table.insert(lists, 1, write_parameters(others, owner, options))
  end
  if method.overload then table.insert(lists, write_parameters(method.overload, owner) .. ", /") end
  return lists
end

---The keys of a definition may be keyword arguments. With no function, the method gives a decorator.
---@param method tw.luacats.Method
---@param owner string
---@return string[]
local function handler_signatures(method, owner)
  local name, definition = table.unpack(method.parameters)
  local class = types.by_name[types.by_name[definition.type.choices[1].text].alias.choices[1].text]
  local keywords, run = {}, nil
  for _, field in ipairs(types.fields_of(class)) do
    if field.name == "run" then run = write_parameter(field, owner) end
    if field.name ~= "run" then table.insert(keywords, write_parameter(field, owner, true)) end
  end
  local first, rest = write_parameter(name, owner), table.concat(keywords, ", ")
  return {
    ("(self, %s, %s, *, %s) -> None"):format(first, write_parameter(definition, owner), rest),
    ("(self, %s, *, %s, %s) -> None"):format(first, run, rest),
    ("(self, %s, *, %s) -> Callable[[_Function], _Function]"):format(first, rest),
  }
end

---A method that can fail raises, so its result is None only if it has no error, or if it says so.
---@param method tw.luacats.Method
---@param class_name string
---@return string[]
local function signatures_of(method, class_name)
  local key, result = class_name .. "." .. method.name, method.result
  if OWN_SIGNATURES[key] then return OWN_SIGNATURES[key] end
  if defines_handler(method) then return handler_signatures(method, class_name) end
  local may_be_none = result.names_nil or result.is_optional and not method.can_fail
  local place = { owner = class_name, name = method.name, is_input = false }
  local given = OWN_RESULTS[key] or gives_nothing(method) and "None" or types.write(result, place, may_be_none)
  local lists = parameter_lists(method, class_name .. "_" .. method.name)
  return each_written(lists, function(list) return ("(self, %s) -> %s"):format(list, given) end)
end

---@param method tw.luacats.Method
---@param class table one of CLASSES
---@return string
local function write_stub(method, class)
  local signatures = signatures_of(method, luacats.flat_name(class.name))
  local template = (signatures[2] and "    @overload\n" or "") .. "    def %s%s:\n%s        ...\n"
  -- Engine.list hides the built-in type of that name.
  return table.concat(each_written(signatures, function(signature)
    return template:format(method.name, signature:gsub("list%[", "builtins.list["):gsub(", %)", ")"), docstring(method))
  end))
end

-- The files.

---@param header string
---@param write fun(method: tw.luacats.Method, class: table): string
---@return string
local function write_classes(header, write)
  local parts = { header }
  for _, class in ipairs(CLASSES) do
    local methods = each_written(
      types.by_name[class.name].methods,
      function(method) return method.name ~= "close" and write(method, class) or nil end
    )
    table.insert(parts, ("class %sMethods:\n%s"):format(luacats.flat_name(class.name), table.concat(methods, "\n")))
  end
  return table.concat(parts, "\n\n")
end

---@param name string
---@param text string
local function save(name, text)
  local file <close> = assert(io.open(arg[1] .. "/" .. name, "wb"))
  assert(file:write(text))
end

table.insert(types.by_name["tw.Engine"].methods, 1, luacats.parse(CONSTRUCTOR)[1].methods[1])
save("_methods.py", write_classes(CODE_HEADER, write_code))
save("_methods.pyi", write_classes(STUB_HEADER, write_stub))
save("types.py", types.module())
