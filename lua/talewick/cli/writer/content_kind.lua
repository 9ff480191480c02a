-- Tells whether a file is somebody's work: a part of a project or a plugin, or a saved game. It looks at the file
-- itself and at where it lies, so the answer does not depend on what the running command has loaded.
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local tw = require "talewick"

---@alias tw.cli.ContentKind
---| "a game definition"
---| "a story"
---| "a table"
---| "a translation"
---| "a save"
---| "Yarn"
---| "a Yarn project"
---| "Lua code"
---| "a part of a project"

---A larger document is not parsed, and is told by its first lines.
local LARGEST_PARSED, HEAD_LENGTH = 16 << 20, 64 << 10

local BY_EXTENSION = { yarn = "Yarn", yarnproject = "a Yarn project", lua = "Lua code" }
local DOCUMENT_EXTENSIONS = { json = true, yaml = true, yml = true }
local OTHER_PART = "a part of a project"
---By the parts that `engine:part` names. A folder that has one of the markers is a project or a plugin.
local BY_PART = { game = "a game definition", stories = "a story", tables = "a table" }
local MARKERS = { game = true, stories = true, manifest = true, code = true, yarn_project = true }

local engine ---@type tw.Engine?

---@return tw.Engine
local function own_engine()
  engine = engine or common.need(tw.new())
  return engine
end

---@param path string
---@return string
local function extension_of(path) return path:lower():match "%.([^./]+)$" or "" end

---Dropping NULs makes the ASCII in UTF-16 readable, and the patterns here need no more.
---@param path string
---@return string
local function head_of(path)
  local file <close> = io.open(path, "rb")
  return ((file and file:read(HEAD_LENGTH) or ""):gsub("\0", ""):gsub("\r", "\n"))
end

---A draw may have columns `id` and `text` too, but a translation's ids are paths, such as `line:a` or `ui/skip`.
---@param head string
---@return boolean
local function is_translation_sheet(head)
  local cells = ("\n" .. head:lower():gsub("[\128-\255]", "") .. "\n"):gsub('[ "]*[,;\t|\n][ "]*', ",")
  local has_columns = cells:find ",id," and (cells:find ",text," or cells:find ",translation,")
  return (has_columns and cells:find ",%l+[:/][%w_]") ~= nil
end

---@param path string
---@return table? document nothing if it does not parse
local function parsed(path)
  if disk.status(path).size > LARGEST_PARSED then return nil end
  local document = own_engine():read(path)
  return type(document) == "table" and document or nil
end

---A document with a mistake in it is told by the keys that begin its lines.
---@param path string
---@param head string
---@return tw.cli.ContentKind?
local function kind_of_document(path, head)
  local document = parsed(path)
  local line_start = extension_of(path) == "json" and '\n%s*"KEY"%s*:' or "\nKEY:"
  local function has(key)
    if document then return type(document[key]) == "table" end
    return ("\n" .. head):find((line_start:gsub("KEY", key))) ~= nil
  end
  if has "rooms" and has "start" then return "a game definition" end
  if has "execution" then return "a story" end
  return (has "lists" or has "generators" or has "list" or has "generator") and "a table" or nil
end

---@param folder string
---@param ignored string? a name in it that is no evidence
---@return boolean
local function is_project_or_plugin(folder, ignored)
  for _, stored in ipairs(disk.list(folder .. "/") or {}) do
    local is_marker = MARKERS[own_engine():part(stored)] or extension_of(stored) == "yarn"
    if is_marker and stored ~= ignored then return true end
  end
  return false
end

---@param folder string
---@param name string in lower case
---@return boolean is_translation whether this is NAME.LANG.csv beside what it translates
local function is_beside_its_source(folder, name)
  local owner = name:match "^(.+)%.%a%a%.csv$" or name:match "^(.+)%.%a%a[-_][%w_-]+%.csv$"
  for _, other in ipairs(owner and disk.list(folder .. "/") or {}) do
    local stem, extension = other:lower():match "^(.+)%.([^.]+)$"
    if stem == owner and (extension == "yarn" or DOCUMENT_EXTENSIONS[extension]) then return true end
  end
  return false
end

---Where a project or a plugin would look for it.
---@param path string absolute
---@return tw.cli.ContentKind?
local function kind_by_place(path)
  local folder, name = path:match "^(.*)/(.*)$"
  local extension, part = extension_of(name), own_engine():part(name)
  local is_table = extension == "csv" or DOCUMENT_EXTENSIONS[extension]
  local is_in_locales = is_table and own_engine():part(folder) == "locales"
  if is_in_locales or is_beside_its_source(folder, name:lower()) then return "a translation" end
  if not DOCUMENT_EXTENSIONS[extension] then return nil end
  if part and is_project_or_plugin(folder) then return BY_PART[part] or OTHER_PART end
  while folder ~= "" do
    folder, name = folder:match "^(.*)/(.*)$"
    part = own_engine():part(name)
    if part and is_project_or_plugin(folder, name) then return BY_PART[part] or OTHER_PART end
  end
  return nil
end

---@param path string
---@param head string
---@return tw.cli.ContentKind?
local function kind_under_name(path, head)
  local extension = extension_of(path)
  if BY_EXTENSION[extension] then return BY_EXTENSION[extension] end
  if extension == "csv" and is_translation_sheet(head) then return "a translation" end
  return DOCUMENT_EXTENSIONS[extension] and kind_of_document(path, head) or kind_by_place(path)
end

---@param path string of a file that exists
---@return tw.cli.ContentKind? kind nothing for any other file, such as an earlier output
return function(path)
  local head, real = head_of(path), select(2, disk.examine(path)) --[[@as string]]
  -- The JSON of a draw is only output, whatever its name.
  if head:find '^[^%w{]*{%s*"generator"%s*:%s*"' then return nil end
  if tw.is_save(head) then return "a save" end
  -- A project may hold a link to a file that is kept elsewhere, and a link may lead into a project.
  local folder, name = path:match "^(.-)([^/]*)$"
  local as_named = (select(2, disk.examine(folder .. ".")) .. "/" .. name):gsub("^//", "/")
  return kind_under_name(real, head) or as_named ~= real and kind_under_name(as_named, head) or nil
end
