-- Writes the types of lua/types as Python's.
local luacats = require "scripts.luacats"

local each_written = luacats.each_written

local types = {}

local HEADER = [[
"""The shapes of the dicts that Talewick takes and gives. This file is generated from lua/types."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    from ._handlers import HandlerGame

StrPath: TypeAlias = "str | os.PathLike[str]"


class Reader(Protocol):
    """Takes the place of the disk. It may also have `stamp(path)`."""

    def read(self, path: str, /) -> str | bytes | None:
        """The file's contents. If there are none, it gives None or raises an OSError."""

    def list(self, path: str, /) -> Iterable[str] | None:
        """The names in a folder, or None if the path is no folder."""


class Writable(Protocol):
    """A binary or a text file."""

    def write(self, piece: Any, /) -> object: ...
]]

local DIAGNOSTIC = '---@class tw.Diagnostic: tw.Error\n---@field severity "error"|"warning"\n'

local BASIC = {
  string = "str",
  integer = "int",
  number = "float",
  boolean = "bool",
  ["true"] = "bool",
  ["false"] = "bool",
  any = "Any",
}

---What a string may also be, where the host gives one under this name.
local WIDER_STRINGS = { save = "str | bytes" }
for name in ("path old_path project tables plugins paths"):gmatch "%S+" do
  WIDER_STRINGS[name] = "StrPath"
end

---@type tw.luacats.Definition[], table<string, tw.luacats.Definition>
local definitions, by_name = luacats.host_api(), {}
table.insert(definitions, luacats.parse(DIAGNOSTIC)[1])
for _, definition in ipairs(definitions) do
  by_name[definition.name] = definition
end
types.by_name = by_name

---Where a type is written.
---@class tw.python.Place
---@field owner string the class or the method that has it
---@field name string of the field or the parameter
---@field is_input boolean the host gives it, so any sequence or mapping will do

---The records that have no name in Lua, as classes.
---@type tw.luacats.Definition[]
local records = {}

---@param node tw.luacats.Type
---@param place tw.python.Place
---@return string name
local function name_record(node, place)
  local name = (place.owner .. "_" .. place.name):gsub("^%l", string.upper):gsub("_(%l?)", string.upper)
  if not by_name[name] then
    by_name[name] = { name = name, parents = {}, fields = node.members, methods = {} }
    table.insert(records, by_name[name])
  end
  return name
end

---A function that gives two values in Lua gives a tuple of them in Python.
---@param node tw.luacats.Type
---@param place tw.python.Place
---@return string
local function write_function(node, place)
  local passed = { owner = place.owner, name = "", is_input = false }
  local parameters = each_written(node.members, function(member) return types.write(member.type, passed) end)
  local last, first, second = node.members[#node.members], table.unpack(node.results)
  local result = first and types.write(first, place, first.is_optional) or "object"
  if second then result = ("%s | tuple[%s, %s]"):format(result, result, types.write(second, place, true)) end
  local taken = last and last.name == "..." and "..." or "[" .. table.concat(parameters, ", ") .. "]"
  return ("Callable[%s, %s]"):format(taken, result)
end

---@param name string
---@param place tw.python.Place
---@return string
local function write_name(name, place)
  if name == "table" then return place.is_input and "Mapping[str, Any] | Sequence[Any]" or "dict[str, Any]" end
  if name == "tw.Reader" then return "Reader | Mapping[str, Callable[[str], Any]]" end
  return name == "string" and place.is_input and WIDER_STRINGS[place.name] or BASIC[name] or luacats.flat_name(name)
end

---@param node tw.luacats.Type
---@param place tw.python.Place
---@return string
local function write_type(node, place)
  if node.kind == "name" then return write_name(node.text, place) end
  if node.kind == "literal" then return "Literal[" .. node.text .. "]" end
  if node.kind == "function" then return write_function(node, place) end
  if node.kind == "record" then return name_record(node, place) end
  if node.kind == "group" then return types.write(node.value, place) end
  local list, dict = place.is_input and "Sequence" or "list", place.is_input and "Mapping" or "dict"
  if node.kind == "array" then return ("%s[%s]"):format(list, write_type(node.item, place)) end
  return ("%s[%s, %s]"):format(dict, types.write(node.key, place), types.write(node.value, place))
end

---@param union tw.luacats.Union
---@param place tw.python.Place
---@param may_be_none boolean?
---@return string
function types.write(union, place, may_be_none)
  local choices = each_written(union.choices, function(choice) return write_type(choice, place) end)
  if may_be_none or not choices[1] then table.insert(choices, "None") end
  return (table.concat(choices, " | "):gsub('"%] | Literal%["', '", "'))
end

---@param class tw.luacats.Definition
---@return tw.luacats.Member[] fields its own, and those that it inherits and does not replace
function types.fields_of(class)
  local fields, places = {}, {}
  local function add(field)
    places[field.name] = places[field.name] or #fields + 1
    fields[places[field.name]] = field
  end
  for _, parent in ipairs(class.parents) do
    each_written(types.fields_of(by_name[parent]), add)
  end
  each_written(class.fields, add)
  return fields
end

---@param name string
---@return boolean
local function is_input(name)
  local is_declaration = name:find "^Handler.*Definition$" or name == "HandlerWrites" or name == "HandlerGrammar"
  return is_declaration and true or name:find "Options$" ~= nil
end

---A key that may be missing needs a class of its own, before Python 3.11.
---@param class tw.luacats.Definition
---@return string
local function write_class(class)
  local name, required, optional = luacats.flat_name(class.name), {}, {}
  for _, field in ipairs(types.fields_of(class)) do
    if field.name == "[string]" then return ("%s: TypeAlias = dict[str, Any]\n"):format(name) end
    local place = { owner = name, name = field.name, is_input = is_input(name) }
    local written = types.write(field.type, place, place.is_input and field.type.is_optional)
    local words = field.words ~= "" and ('    """%s """\n'):format(field.words) or ""
    table.insert(field.type.is_optional and optional or required, ("    %s: %s\n%s"):format(field.name, written, words))
  end
  if not optional[1] then return ("class %s(TypedDict):\n%s"):format(name, table.concat(required)) end
  local base = required[1] and ("class _%s(TypedDict):\n%s\n\n"):format(name, table.concat(required))
  local header = ("class %s(%s, total=False):\n"):format(name, base and "_" .. name or "TypedDict")
  return (base or "") .. header .. table.concat(optional)
end

---@param definition tw.luacats.Definition
---@return string?
local function write_definition(definition)
  if definition.methods[1] or definition.name == "tw.Reader" then return nil end
  if not definition.alias then return write_class(definition) end
  local name = luacats.flat_name(definition.name)
  local written = types.write(definition.alias, { owner = name, name = "", is_input = true })
  return ("%s: TypeAlias = '%s'\n"):format(name, written)
end

---Call it last, since it also holds the records that `write` has named until then.
---@return string source of talewick/types.py
function types.module()
  local named = table.concat(each_written(definitions, write_definition), "\n\n")
  return table.concat({ HEADER, named, table.concat(each_written(records, write_class), "\n\n") }, "\n\n")
end

return types
