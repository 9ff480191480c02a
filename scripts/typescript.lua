-- Usage: lua5.4 scripts/typescript.lua > types.d.ts
-- Writes the npm package's types: bindings/web/own_types.d.ts, and then all that it leaves to lua/types.

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local OWN = read "bindings/web/own_types.d.ts"
local BASIC = { integer = "number", table = "Record<string, any>", ["nil"] = "null", ["tw.Error"] = "Problem" }

---@param name string
---@return string
local function name_of(name) return BASIC[name] or (name:gsub("^tw%.plugin%.", "Handler"):gsub("^tw%.", "")) end

---Takes the start of a LuaCATS type, and what follows it.
---@class tw.TypeText
---@field rest string
local Text = {}
Text.__index = Text

---@param pattern string
---@return string?
function Text:take(pattern)
  local found, rest = self.rest:match("^(" .. pattern .. ")(.*)$")
  self.rest = rest or self.rest
  return found
end

---@param name string
---@param text tw.TypeText at the type
---@return string member a parameter or a field
local function member(name, text)
  local written, is_optional = text:union()
  if name == "..." then return ("...values: (%s)[]"):format(written) end
  if name == "[string]" then return "[key: string]: " .. written end
  return ("%s%s: %s"):format(name, is_optional and "?" or "", written)
end

---@param closer string
---@return string
function Text:members(closer)
  local members = {}
  while not self:take("%s*%" .. closer) do
    local name = assert(self:take ",?%s*[%w_.]+", self.rest):match "[%w_.]+"
    members[#members + 1] = self:take ": " and member(name, self) or "...values: any[]"
  end
  return table.concat(members, ", ")
end

---A function that gives two values in Lua gives an array of them in JavaScript.
---@return string
function Text:signature()
  local parameters = self:members ")"
  if not self:take ": " then return ("((%s) => void)"):format(parameters) end
  local result, is_optional = self:union()
  if self:take ", " then result = ("%s | [%s, %s]"):format(result, result, (self:union())) end
  return ("((%s) => %s%s)"):format(parameters, result, is_optional and " | void" or "")
end

---@return string
function Text:simple()
  if self:take "fun%(" then return self:signature() end
  if self:take "{" then return "{ " .. self:members "}" .. " }" end
  local opening = self:take "%(" or self:take "table<"
  if not opening then return self:take '"[^"]*"' or name_of(assert(self:take "[%w_.]+%*?", self.rest)) end
  local inside = self:union()
  if self:take ", " then inside = inside .. ", " .. self:union() end
  assert(self:take "[)>]", self.rest)
  return opening == "(" and "(" .. inside .. ")" or "Record<" .. inside .. ">"
end

---@return string written
---@return boolean is_optional
function Text:union()
  local choices, is_optional = {}, false
  repeat
    local choice = self:simple()
    while self:take "%[%]" do
      choice = choice .. "[]"
    end
    is_optional = self:take "%?" ~= nil or choice == "null" or is_optional
    if choice ~= "null" then choices[#choices + 1] = choice end
  until not self:take "|"
  return choices[1] and table.concat(choices, " | ") or "void", is_optional
end

---@param rest string
---@return tw.TypeText
local function text_of(rest) return setmetatable({ rest = rest }, Text) end

---@param words string
---@return string
local function comment(words) return words:find "%S" and "  /** " .. words:match "^%s*(.-)%s*$" .. " */\n" or "" end

---A method that can fail throws, so its result is missing only if it has no error.
---@param name string
---@param block string its annotations
---@return string
local function method(name, block)
  local parameters = {}
  for parameter, rest in block:gmatch "@param (%S+) ([^\n]*)" do
    parameters[#parameters + 1] = member(parameter, text_of(rest))
  end
  -- Only the last parameters can be left out.
  for index = #parameters - 1, 1, -1 do
    local is_last = parameters[index + 1]:find "^[%w_]+%?"
    if not is_last then parameters[index] = parameters[index]:gsub("^([%w_]+)%?:", "%1: null |") end
  end
  local result, is_optional = text_of(block:match "@return ([^\n]*)" or "nil"):union()
  if is_optional and result ~= "void" and not block:find "tw.Error%?" then result = result .. " | null" end
  local words = comment(block:match "^%-%-%-([^@][^\n]*)" or "")
  local short = block:match "@overload fun%(self: [%w.]+, ([^\n]*)"
  local overload = short and ("\n  %s(%s): %s;"):format(name, text_of(short):members ")", result) or ""
  return ("%s  %s(%s): %s;%s"):format(words, name, table.concat(parameters, ", "), result, overload)
end

---@param interface string
---@param name string
---@return boolean
local function is_own(interface, name)
  local body = OWN:match("interface " .. interface .. " (%b{})")
  return body ~= nil and body:find("\n  " .. name:gsub("%p", "%%%0") .. "%??[(:]") ~= nil
end

---@param source string
---@param class string
---@param header string the rest of its line
---@param body string
---@return string
local function interface(source, class, header, body)
  local name, lines, parents = name_of(class), {}, {}
  for parent in header:gmatch "[%w.]+" do
    parents[#parents + 1] = name_of(parent)
  end
  for field, rest in body:gmatch "@field (%S+) ([^\n]*)" do
    local text = text_of(rest)
    local written = not is_own(name, field) and member(field, text)
    lines[#lines + 1] = written and comment(text.rest) .. "  " .. written .. ";" or nil
  end
  local variable = body:match "\nlocal (%a+) = {}"
  for block, called in source:gsub("\n\n", "\n\0"):gmatch("%z([^%z]-)function " .. (variable or "%z") .. ":([%w_]+)") do
    lines[#lines + 1] = not is_own(name, called) and method(called, block) or nil
  end
  local heritage = parents[1] and " extends " .. table.concat(parents, ", ") or ""
  return ("export interface %s%s {\n%s\n}\n"):format(name, heritage, table.concat(lines, "\n"))
end

print(OWN)
for _, name in ipairs { "talewick", "engine", "game", "tools", "plugin" } do
  local source = read("lua/types/" .. name .. ".lua") .. "\n"
  for class, header, body in source:gmatch "@class (tw%.[%w.]+)([^\n]*)(.-\n)\n" do
    if class ~= "tw.plugin.Api" and class ~= "tw.Tables" then print(interface(source, class, header, body)) end
  end
  for alias, rest in source:gmatch "@alias (%S+) ([^\n]*)" do
    print(("export type %s = %s;"):format(name_of(alias), (text_of(rest):union())))
  end
end
