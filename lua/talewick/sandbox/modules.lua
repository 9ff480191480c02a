-- `require` for plugins. It reaches "talewick", the plugin's own files, and those of the plugins that it depends on.

---@type tw.sandbox.Natives, table
local natives, library = ...

---@class tw.sandbox.Plugin
---@field name string
---@field code lightuserdata
---@field is_folder boolean
---@field environment table its globals
---@field modules table<string, any> by name. That of "" is what its main file returned.

local LOADING = {}

---A module runs once, with the globals of the plugin that has it, whoever asks for it first.
---@param plugin tw.sandbox.Plugin
---@param name string
---@return any module nil if the plugin has none of that name
local function module_of(plugin, name)
  local modules = plugin.modules
  if modules[name] == LOADING then error('"' .. name .. '" is required while it loads, or after it failed to', 3) end
  if modules[name] ~= nil or not plugin.is_folder then return modules[name] end
  local path = name:gsub("%.", "/")
  local chunk = natives.load_file(plugin.code, plugin.environment, path .. ".lua")
    or natives.load_file(plugin.code, plugin.environment, path .. "/init.lua")
  if not chunk then return nil end
  modules[name] = LOADING
  local module = chunk(name)
  modules[name] = module == nil or module
  return modules[name]
end

---@param plugin tw.sandbox.Plugin
---@param name string
---@param owner string
---@param standing string? the owner's, as natives.find_dependency gives it
---@return string
local function explain_absence(plugin, name, owner, standing)
  if standing == "loaded" then return string.format('the plugin "%s" has no module for "%s"', owner, name) end
  if standing == "waiting" then
    return string.format('"%s" loads after this plugin, since each names the other; require it in a handler', owner)
  end
  if standing == "absent" then return string.format('"%s" is not loaded; ask tw.has_plugin first', owner) end
  if natives.has_plugin(plugin.code, owner) then
    return string.format('to require "%s", name "%s" under "depends" in plugin.json', name, owner)
  end
  if not plugin.is_folder then return 'a plugin of one file can require only "talewick", not "' .. name .. '"' end
  local rule = 'a plugin can require only "talewick" and its own files, or those of a plugin that it depends on; '
  return rule .. "it has no " .. name:gsub("%.", "/") .. ".lua"
end

---@param plugin tw.sandbox.Plugin
---@param plugins table<string, tw.sandbox.Plugin> those that have run, by name
---@return fun(name: any): any
return function(plugin, plugins)
  return function(name)
    name = library.tostring(name)
    local module = nil
    if name ~= "" then module = module_of(plugin, name) end
    if module ~= nil then return module end
    local owner, rest = name:match "^([^.]*)%.?(.*)$"
    local standing = natives.find_dependency(plugin.code, owner)
    if standing == "loaded" and plugins[owner] then module = module_of(plugins[owner], rest) end
    if module == nil then error(explain_absence(plugin, name, owner, standing), 2) end
    return module
  end
end
