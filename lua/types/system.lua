---@meta talewick.cli.system
-- bindings/system/system.c, which only the command line can require.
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

---@return string? path of the engine's library; nothing where the engine is a part of the executable
function system.engine_file() end

return system
