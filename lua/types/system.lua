---@meta talewick.cli.system
-- bindings/system_posix.c, which only the command line can require.
local system = {}

---What `package.path` and `package.cpath` are when no environment variable sets them.
system.DEFAULT_PATH, system.DEFAULT_CPATH = "", ""

---@param file file*
---@return boolean
function system.is_terminal(file) end

---@param file file*
---@return integer? columns of the terminal
function system.columns(file) end

---@param file file*
---@return true?, string?
function system.sync(file) end

---@param path string
---@return "file"|"folder"|"other"|nil kind
---@return string? real_path
function system.examine(path) end

---@class tw.cli.FileStatus
---@field identity string the same under every name of one file
---@field size integer
---@field is_writable boolean

---@param path string
---@return tw.cli.FileStatus? status nothing if there is no such thing
function system.status(path) end

---@param path string
---@return string? target nothing if it is not a symbolic link
function system.read_link(path) end

---Gives an open file the mode of another, and its owner and group as far as that is allowed.
---@param file file*
---@param path string
---@return true?, string?
function system.copy_mode(file, path) end

---@param path string
---@return string[]? names in no order, with "." and ".."; nothing if it is not a folder that can be read
function system.list(path) end

---@return integer
function system.process_id() end

---@return number seconds from some fixed moment
function system.seconds() end

---Until it is called with nothing, a signal that ends the process removes that file first.
---@param path string?
function system.remove_if_stopped(path) end

---@param text string
---@return integer cells that it takes on a terminal
function system.width(text) end

---@param text string
---@return string composed in NFC, as the engine keeps text
function system.compose(text) end

---@param text string
---@return string digest in lower-case hexadecimal
function system.sha256(text) end

return system
