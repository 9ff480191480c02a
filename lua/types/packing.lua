---@meta talewick.cli.packing
-- bindings/system/packing.c, which only the command line can require.
local packing = {}

---@return table<string, string> files the templates and the LÖVE layer, by their paths in the checkout
function packing.built_in_files() end

---@param entries { name: string, bytes: string, is_stored: boolean? }[] the name of a folder ends in "/"
---@param comment string
---@return string archive
function packing.zip(entries, comment) end

return packing
