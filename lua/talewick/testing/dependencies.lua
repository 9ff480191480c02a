-- Finds the plugins that the one under test depends on: those beside it, and those of the game that it plays in.
local tw = require "talewick"

---@param paths string[]
---@param reader tw.Reader
---@return tw.Plugin[]
local function listing(paths, reader)
  local engine = tw.new { plugins = paths, reader = reader }
  local listed = engine and engine:plugins() or {}
  if engine then engine:close() end
  return listed
end

---@param paths string[]
---@param reader tw.Reader
---@return string[] names that those plugins need, and that are not among them
local function missing_from(paths, reader)
  local names = {}
  for _, plugin in ipairs(listing(paths, reader)) do
    for _, problem in ipairs(plugin.problems) do
      if problem.reason == "dependency-missing" then names[#names + 1] = (problem.args or {}).needed end
    end
  end
  return names
end

---@param path string
---@return string
local function folder_above(path)
  path = path:gsub("/+$", "")
  return path:find "[^/.]$" and (path:match "^(.*)/" or ".") or path .. "/.."
end

---@param paths string[]
---@param game any the option
---@param reader tw.Reader
---@return table<string, string> paths by name
local function nearby(paths, game, reader)
  local folders, found = {}, {}
  if type(game) == "string" then folders[1] = (reader.list(game) and game or folder_above(game)) .. "/plugins" end
  for _, path in ipairs(paths) do
    folders[#folders + 1] = folder_above(path)
  end
  for _, folder in ipairs(folders) do
    for _, plugin in ipairs(reader.list(folder) and listing({ folder }, reader) or {}) do
      local is_new = not plugin.shipped and plugin.status ~= "ignored" and not found[plugin.name]
      if is_new then found[plugin.name] = plugin.path end
    end
  end
  return found
end

---@param given string[]
---@param game any the option
---@param reader tw.Reader
---@return string[] paths those given, and whatever they need that can be found
return function(given, game, reader)
  local paths, found = {}, nil
  for index, path in ipairs(given) do
    paths[index] = path
  end
  repeat
    local count = #paths
    for _, name in ipairs(missing_from(paths, reader)) do
      found = found or nearby(given, game, reader)
      paths[#paths + 1], found[name] = found[name], nil
    end
  until #paths == count
  return paths
end
