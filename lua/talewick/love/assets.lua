-- Finds the file behind the name of a picture, a sound or a font. The player and `talewick check` both ask here, so
-- it uses nothing of LÖVE.

---@alias tw.love.AssetKind "picture"|"sound"|"font"

---@class tw.love.Assets
---@field language string? whose own folder, such as art/fr, is tried first
---@field roots string[] the folders of the mods and of the project, in the order that they are tried
---@field private is_file fun(path: string): boolean
local Assets = {}
Assets.__index = Assets

---@type table<tw.love.AssetKind, { folder: string, extensions: string[] }>
Assets.KINDS = {
  picture = { folder = "art", extensions = { "png", "jpg", "jpeg" } },
  sound = { folder = "audio", extensions = { "ogg", "mp3", "wav", "flac" } },
  font = { folder = "fonts", extensions = { "ttf", "otf" } },
}

---@param project string? its folder; nothing for mods alone
---@param plugins { path: string?, status: string, shipped: boolean? }[] as `engine:plugins` lists them, in load order
---@param is_file fun(path: string): boolean
---@return tw.love.Assets assets in which a later mod's file replaces an earlier one's, and the game's
function Assets.new(project, plugins, is_file)
  local roots = { project }
  for _, plugin in ipairs(plugins) do
    local is_folder = plugin.path and not plugin.path:lower():find "%.lua$"
    local is_in_play = plugin.status == "loaded" or plugin.status == "stale"
    if is_in_play and is_folder and not plugin.shipped then table.insert(roots, 1, plugin.path) end
  end
  return setmetatable({ roots = roots, is_file = is_file }, Assets)
end

---@private
---@param stem string a path, with or without its extension
---@param extensions string[]
---@return string? path
function Assets:complete(stem, extensions)
  if self.is_file(stem) then return stem end
  for _, extension in ipairs(extensions) do
    if self.is_file(stem .. "." .. extension) then return stem .. "." .. extension end
  end
  return nil
end

---@param name string
---@return boolean whether a part of it is ".."
function Assets.leaves_folder(name) return ("/" .. name .. "/"):find "[/\\]%.%.[/\\]" ~= nil end

---@param kind tw.love.AssetKind
---@return string[] folders in the order in which they are tried, each with a slash at its end
function Assets:folders(kind)
  local folders = {}
  for _, root in ipairs(self.roots) do
    local folder = (root == "" and "" or root:gsub("[/\\]+$", "") .. "/") .. Assets.KINDS[kind].folder .. "/"
    if self.language then table.insert(folders, folder .. self.language .. "/") end
    table.insert(folders, folder)
  end
  return folders
end

---@param kind tw.love.AssetKind
---@param name any
---@return string? path
function Assets:find(kind, name)
  if type(name) ~= "string" or Assets.leaves_folder(name) then return nil end
  for _, folder in ipairs(self:folders(kind)) do
    local path = self:complete(folder .. name, Assets.KINDS[kind].extensions)
    if path then return path end
  end
  return nil
end

return Assets
