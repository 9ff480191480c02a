---@meta talewick.disk
-- bindings/system/disk.c, for the command line and the LÖVE layer. It can be required once "talewick" has been.
local disk = {}

---@param path string
---@return "file"|"folder"|"other"|nil kind
---@return string? real_path
function disk.examine(path) end

---@class tw.FileStatus
---@field identity string the same under every name of one file
---@field size integer
---@field is_writable boolean

---@param path string
---@return tw.FileStatus? status nothing if there is no such thing
function disk.status(path) end

---@param path string
---@return string? target nothing if it is not a symbolic link
function disk.read_link(path) end

---Gives a file the mode of another, and its owner and group as far as that is allowed.
---@param model string
---@param path string
---@return boolean, string?
function disk.copy_mode(model, path) end

---@param path string
---@return boolean, string?
function disk.make_folder(path) end

---Renames a file over any that has the new name, in one step.
---@param from string
---@param to string
---@return boolean, string?
function disk.replace(from, to) end

---@param path string
---@return string[]? names in no order, with "." and ".."; nothing if it is not a folder that can be read
function disk.list(path) end

return disk
