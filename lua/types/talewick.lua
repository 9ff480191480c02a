---@meta talewick
-- What `require "talewick"` gives a host, and (as `tw.plugin.Api`) a plugin. docs/hosts.md explains it.

---@class tw.Error
---@field reason string? stable and finer than `code`, such as "key-unknown"
---@field args table<string, any>? the names and numbers in the message
---@field fix string? what to do about it
---@field end_line integer?
---@field end_column integer? just past the last character to blame
---@field code string
---@field message string
---@field file string?
---@field line integer?
---@field column integer?
---@field plugin string?
---@field traceback string?
---@field problems tw.Error[]? every problem found, this one first

---A host has the fields declared here, and a plugin only those of `tw.plugin.Api`.
---@class talewick: tw.plugin.Api
---@field VERSION string
local tw = {}

---@param options tw.EngineOptions?
---@return tw.Engine?, tw.Error?
function tw.new(options) end

---@class tw.Tables
---@field NAMES string[]
---@field LOCALES string[]
tw.tables = {}

---@param language string?
---@return string?, tw.Error?
function tw.tables.directory(language) end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tw.tables.file(name, language) end

---@param name string
---@param language string?
---@return string?, tw.Error?
function tw.tables.source(name, language) end

---Splits text into what a reader sees as characters: an accent stays with its letter, and a joined emoji is one.
---@param text string
---@return string[]
function tw.characters(text) end

---@param bytes string a file, or its beginning
---@return boolean is_save
---@return boolean is_cut_short it is too short to tell, but begins as a save does, or holds only NULs
function tw.is_save(bytes) end

---@param formula string
---@return true? is_dice
---@return tw.Error? err why it cannot be rolled
function tw.is_dice(formula) end

---The exact odds of a formula. With `is_open`, the last total is above `ceiling` and stands for all higher ones too.
---@param formula string
---@param ceiling integer? default 0
---@return { totals: integer[], ways: integer[], is_open: boolean }? odds with the totals rising
---@return tw.Error?
function tw.dice_odds(formula, ceiling) end

return tw
