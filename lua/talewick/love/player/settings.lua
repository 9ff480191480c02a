-- What the person at the keyboard has chosen, kept in the save folder.
local files = require "talewick.love.files"
local pairs = require "talewick.love.pairs"

local FILE = "settings.txt"
local LARGEST = 2 ^ 53

---@class tw.love.Settings
---@field values table<string, any> a mod's is under "PLUGIN.SETTING"
local Settings = {}
Settings.__index = Settings

-- The stock settings, in the order shown. Each has the form of a mod's, and its name is that of its word.
---@type table[]
Settings.STOCK = {
  { name = "volumeMusic", type = "integer", default = 7, min = 0, max = 10 },
  { name = "volumeSfx", type = "integer", default = 8, min = 0, max = 10 },
  { name = "volumeVoice", type = "integer", default = 10, min = 0, max = 10 },
  { name = "textSpeed", type = "integer", default = 3, min = 1, max = 5 },
  { name = "textSize", type = "integer", default = 1, min = 1, max = 4 },
  { name = "autoAdvance", type = "boolean", default = false },
  { name = "captions", type = "boolean", default = true },
  { name = "reduceMotion", type = "boolean", default = false },
  { name = "fullscreen", type = "boolean", default = false },
}

---@param engine tw.Engine? which reads the file, however it was saved
---@return tw.love.Settings
---@return tw.Error? err why the file could not be read
function Settings.read(engine)
  local values, whole, err = {}, nil, nil
  if engine and love.filesystem.getInfo(FILE) then
    whole, err = engine:read_text(FILE)
  end
  for name, text in (whole or ""):gmatch "([%w_.-]+)[ \t]*=[ \t]*([^\n]*)" do
    values[name] = text
  end
  return setmetatable({ values = values }, Settings), err
end

---@param setting table
---@param value any
---@return boolean
local function fits(setting, value)
  for _, choice in ipairs(setting.choices or {}) do
    if choice == value then return true end
  end
  if setting.choices or value == nil then return false end
  if type(value) ~= "number" then return true end
  local is_within = value >= (setting.min or -LARGEST) and value <= (setting.max or LARGEST)
  return is_within and (setting.type ~= "integer" or value % 1 == 0)
end

---@param setting table with a `type`, and perhaps `min`, `max` and `choices`
---@param text string?
---@return any value or nothing if the text does not fit, as after an update of its mod
function Settings.parse(setting, text)
  local value = text ---@type any
  if setting.type == "boolean" then value = ({ ["true"] = true, ["false"] = false })[(text or ""):match "%S+"] end
  if setting.type == "integer" or setting.type == "number" then value = tonumber(text) end
  if fits(setting, value) then return value end
  return nil
end

---@param name string of a stock setting
---@return any
function Settings:get(name)
  for _, setting in ipairs(Settings.STOCK) do
    if setting.name == name then
      local value = Settings.parse(setting, self.values[name])
      return value == nil and setting.default or value or false
    end
  end
  return self.values[name]
end

---@param plugins tw.Plugin[]
---@return table<string, table<string, any>> settings for `tw.new`
function Settings:of_mods(plugins)
  local chosen = {}
  for _, plugin in ipairs(plugins) do
    for _, setting in ipairs(plugin.settings) do
      local value = Settings.parse(setting, self.values[plugin.name .. "." .. setting.name])
      if value ~= nil then
        chosen[plugin.name] = chosen[plugin.name] or {}
        chosen[plugin.name][setting.name] = value
      end
    end
  end
  return chosen
end

---@param name string
---@param value any
function Settings:set(name, value) self.values[name] = value ~= nil and tostring(value) or nil end

---@return true?, tw.Error?
function Settings:write()
  local lines = {}
  for name, text in pairs(self.values) do
    lines[#lines + 1] = name .. " = " .. text .. "\n"
  end
  table.sort(lines)
  return files.replace(FILE, table.concat(lines))
end

return Settings
