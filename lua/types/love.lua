---@meta _
-- The part of LÖVE that talewick.love uses.
love = { filesystem = {}, data = {} }

---@param path string
---@param kind "file"|"directory"|"symlink"|"other"|nil
---@return { type: string, size: integer?, modtime: integer? }?
function love.filesystem.getInfo(path, kind) end

---@param path string
---@return string[]
function love.filesystem.getDirectoryItems(path) end

---@param path string
---@return string folder or archive that holds it
function love.filesystem.getRealDirectory(path) end

---@return string
function love.filesystem.getSaveDirectory() end

---@param path string
---@return boolean
function love.filesystem.createDirectory(path) end

---@param path string
---@param most_bytes integer?
---@return string? bytes
---@return integer|string size_or_reason
function love.filesystem.read(path, most_bytes) end

---@param path string
---@param bytes string
---@return boolean?, string?
function love.filesystem.write(path, bytes) end

---@param path string
---@return boolean
function love.filesystem.remove(path) end

---@return string folder or archive of the game
function love.filesystem.getSource() end

---@param bytes string
---@param name string
---@return userdata
function love.filesystem.newFileData(bytes, name) end

---@param archive userdata
---@param point string
---@return boolean
function love.filesystem.mount(archive, point) end

---@return integer major
function love.getVersion() end

---@overload fun(container: "string", algorithm: "sha256", bytes: string): string
---@param algorithm "sha256"
---@param bytes string
---@return string
function love.data.hash(algorithm, bytes) end

---@param container "string"
---@param format "hex"|"base64"
---@param bytes string
---@return string
function love.data.encode(container, format, bytes) end
