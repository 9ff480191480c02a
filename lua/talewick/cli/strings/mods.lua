-- The texts of the plugins that the command line names.
local common = require "talewick.cli.common"
local comparison = require "talewick.cli.strings.comparison"

local mods = {}

---@param engine tw.Engine
---@param path string
---@return string name of the plugin that the path is
function mods.name_at(engine, path)
  for _, plugin in ipairs(common.need(engine:plugins())) do
    if (plugin.path .. "/"):find(path:gsub("/+$", "") .. "/", 1, true) == 1 then return plugin.name end
  end
  error(common.problem("UnknownName", "there is no plugin here", path), 0)
end

---A game's table names a text of a plugin's Lua in full. What the plugin has translated is as if written beside it.
---@param texts tw.Strings
---@param name string
---@param own tw.Strings
local function add_texts(texts, name, own)
  local by_id = {}
  for _, source in ipairs(own.texts) do
    by_id[source.id] = source
    if comparison.is_for_code(source) then source.id = string.format("plugin:%s/%s", name, source.id) end
    table.insert(texts.texts, source)
  end
  for _, found in ipairs(own.tables) do
    for _, row in ipairs(found.rows) do
      if by_id[row.id] and row.text ~= "" then by_id[row.id].written[found.language] = row.text end
    end
  end
end

---@param engine tw.Engine
---@param project string
---@param texts tw.Strings the project's, to add to
function mods.add_to(engine, project, texts)
  local is_given = {}
  for _, plugin in ipairs(common.need(engine:plugins())) do
    is_given[plugin.name] = not plugin.shipped
  end
  for _, plugin in ipairs(common.need(engine:plugins(project))) do
    if is_given[plugin.name] and plugin.status == "loaded" then
      add_texts(texts, plugin.name, common.need(engine:strings(project, plugin.name)))
    end
  end
end

return mods
