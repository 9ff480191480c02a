-- Reads the LuaCATS annotations of lua/types, for the scripts that write the same types in other languages.
local luacats = {}

---@class tw.luacats.Union
---@field choices tw.luacats.Type[] all but `nil`
---@field is_optional boolean it has a `?` or a `nil`
---@field names_nil boolean

---@class tw.luacats.Type
---@field kind "name"|"literal"|"array"|"map"|"record"|"group"|"function"
---@field text string? of a name or a literal
---@field item tw.luacats.Type? of an array
---@field key tw.luacats.Union? of a map
---@field value tw.luacats.Union? of a map, or what a group's parentheses hold
---@field members tw.luacats.Member[]? a record's fields, or a function's parameters
---@field results tw.luacats.Union[]? of a function

---A field or a parameter.
---@class tw.luacats.Member
---@field name string which may be "..." or "[string]"
---@field type tw.luacats.Union
---@field words string

---@class tw.luacats.Method
---@field name string
---@field words string
---@field parameters tw.luacats.Member[]
---@field overload tw.luacats.Member[]? other parameters that it takes
---@field result tw.luacats.Union the first
---@field can_fail boolean its last result is an error

---A class, or an alias.
---@class tw.luacats.Definition
---@field name string
---@field alias tw.luacats.Union?
---@field parents string[]
---@field fields tw.luacats.Member[]
---@field methods tw.luacats.Method[]

---Takes the start of a LuaCATS type, and what follows it.
---@class tw.TypeText
---@field rest string
local Text = {}
Text.__index = Text

---@param rest string
---@return tw.TypeText
local function text_of(rest) return setmetatable({ rest = rest }, Text) end

---@param pattern string
---@return string?
function Text:take(pattern)
  local found, rest = self.rest:match("^(" .. pattern .. ")(.*)$")
  self.rest = rest or self.rest
  return found
end

---@param closer string
---@return tw.luacats.Member[]
function Text:members(closer)
  local members = {}
  while not self:take("%s*%" .. closer) do
    local name = assert(self:take ",?%s*[%w_.]+", self.rest):match "[%w_.]+"
    members[#members + 1] = { name = name, type = (self:take ": " and self or text_of "any"):union(), words = "" }
  end
  return members
end

---@return tw.luacats.Type
function Text:signature()
  local members, results = self:members ")", {}
  if self:take ": " then results[1] = self:union() end
  if results[1] and self:take ", " then results[2] = self:union() end
  return { kind = "function", members = members, results = results }
end

---@return tw.luacats.Type
function Text:simple()
  if self:take "fun%(" then return self:signature() end
  if self:take "{" then return { kind = "record", members = self:members "}" } end
  local literal = self:take '"[^"]*"'
  if literal then return { kind = "literal", text = literal } end
  if not (self:take "%(" or self:take "table<") then
    return { kind = "name", text = assert(self:take "[%w_.]+%*?", self.rest) }
  end
  local first = self:union()
  local second = self:take ", " and self:union()
  assert(self:take "[)>]", self.rest)
  return second and { kind = "map", key = first, value = second } or { kind = "group", value = first }
end

---@return tw.luacats.Union
function Text:union()
  local union = { choices = {}, is_optional = false, names_nil = false }
  repeat
    local choice = self:simple()
    while self:take "%[%]" do
      choice = { kind = "array", item = choice }
    end
    if choice.text == "nil" then
      union.names_nil = true
    else
      table.insert(union.choices, choice)
    end
    union.is_optional = self:take "%?" ~= nil or union.names_nil or union.is_optional
  until not self:take "|"
  return union
end

---@param block string
---@param tag string "field" or "param"
---@return tw.luacats.Member[]
local function members_of(block, tag)
  local members = {}
  for name, rest in block:gmatch("@" .. tag .. " (%S+) ([^\n]*)") do
    local text = text_of(rest)
    members[#members + 1] = { name = name, type = text:union(), words = text.rest:match "^%s*(.-)%s*$" }
  end
  return members
end

---@param source string
---@param variable string that holds the class's table
---@return tw.luacats.Method[]
local function methods_of(source, variable)
  local methods = {}
  for block, name in source:gsub("\n\n", "\n\0"):gmatch("%z([^%z]-)function " .. variable .. ":([%w_]+)") do
    local overload = block:match "@overload fun%(self: [%w.]+, ([^\n]*)"
    methods[#methods + 1] = {
      name = name,
      words = block:match "^%-%-%-([^@][^\n]*)" or "",
      parameters = members_of(block, "param"),
      overload = overload and text_of(overload):members ")",
      result = text_of(block:match "@return ([^\n]*)" or "nil"):union(),
      can_fail = block:find "tw.Error%?" ~= nil,
    }
  end
  return methods
end

---@param source string
---@return tw.luacats.Definition[] definitions its classes, and then its aliases
function luacats.parse(source)
  local definitions = {}
  source = source .. "\n"
  for name, header, body in source:gmatch "@class (tw%.[%w.]+)([^\n]*)(.-\n)\n" do
    local parents, variable = {}, body:match "\nlocal (%a+) = {}"
    for parent in header:gmatch "[%w.]+" do
      parents[#parents + 1] = parent
    end
    local methods = variable and methods_of(source, variable) or {}
    table.insert(definitions, { name = name, parents = parents, fields = members_of(body, "field"), methods = methods })
  end
  for name, rest in source:gmatch "@alias (%S+) ([^\n]*)" do
    table.insert(definitions, { name = name, alias = text_of(rest):union(), parents = {}, fields = {}, methods = {} })
  end
  return definitions
end

---@param path string
---@return string
function luacats.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

---All that a host sees, but for the functions of the module itself.
---@return tw.luacats.Definition[]
function luacats.host_api()
  local definitions = {}
  for _, file in ipairs { "talewick", "engine", "game", "tools", "plugin" } do
    for _, definition in ipairs(luacats.parse(luacats.read("lua/types/" .. file .. ".lua"))) do
      local is_wanted = definition.name ~= "tw.plugin.Api" and definition.name ~= "tw.Tables"
      definitions[#definitions + 1] = is_wanted and definition or nil
    end
  end
  return definitions
end

---@param name string of a class or an alias, such as "tw.plugin.Game"
---@return string name in a language that has no dots in its names, such as "HandlerGame"
function luacats.flat_name(name)
  return name == "tw.Error" and "Problem" or (name:gsub("^tw%.plugin%.", "Handler"):gsub("^tw%.", ""))
end

---@generic T
---@param items T[]
---@param write fun(item: T): string?
---@return string[] written less those for which `write` gave nothing
function luacats.each_written(items, write)
  local written = {}
  for _, item in ipairs(items) do
    written[#written + 1] = write(item)
  end
  return written
end

return luacats
