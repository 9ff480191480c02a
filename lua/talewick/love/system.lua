-- What differs between the systems that LÖVE runs on. Paths here are the operating system's.

---@class tw.love.System
---@field name string of its folder in talewick/lib, such as "linux-x86_64"
---@field module string? the module's file within that; nothing where no library can be loaded
---@field load fun(folder: string): function?, string? gives the module's entry point
---@field rename fun(from: string, to: string): boolean?, string? replaces any file that has the new name
---@field keep fun() asks that the save folder outlast the program
---@field late_fault (fun(): string?)? where `keep` returns before it is done: gives, once, why it has failed since
---@field can_name fun(name: string): boolean whether a file may have this name before its extension

-- love.js has no LuaJIT. A game may leave love.system out.
local compiler = rawget(_G, "jit")
local name = not compiler and "web" or compiler.os == "Windows" and "windows" or "posix"

---@type tw.love.System
return require("talewick.love.systems." .. name)
