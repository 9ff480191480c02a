---@meta talewick.cli.editor
-- bindings/system/line_editor_*.c, which only the command line can require.
local editor = {}

---@class tw.cli.Editor
local Editor = {}

---@param prompt string
---@param complete fun(typed: string): string?, string? gives what replaces the text, and a list to show
---@return string? line nothing at the end of the input
function Editor:read(prompt, complete) end

---@return tw.cli.Editor
function editor.open() end

return editor
