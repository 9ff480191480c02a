---@meta
-- What a plugin declares, and the `game` that its handlers get. docs/plugins.md explains it.

---@alias tw.plugin.Scalar boolean|number|string

---@class tw.plugin.Writes
---@field inventory boolean?
---@field world boolean?
---@field flags string[]? names, which may end in `*`
---@field variables string[]? names, which may end in `*`

---@class tw.plugin.Definition
---@field run function?
---@field override boolean?

---@class tw.plugin.FilterDefinition: tw.plugin.Definition
---@field entry boolean? get `{ text, fields, tags, gender, number, locale }` in place of the text

---@class tw.plugin.FunctionDefinition: tw.plugin.Definition
---@field params string[]? types for Yarn's checker: "number", "string", "boolean" or "any"; the last may end in "[]"
---@field returns string?

---@class tw.plugin.HandlerDefinition: tw.plugin.Definition
---@field args table<string, string>?
---@field positional string[]? the order in which a Yarn command's words fill `args`
---@field writes tw.plugin.Writes?
---@field pure boolean?

---@class tw.plugin.CommandDefinition: tw.plugin.HandlerDefinition
---@field effects any[]?
---@field run fun(game: tw.plugin.Game, args: any)?

---@class tw.plugin.ActionDefinition: tw.plugin.HandlerDefinition
---@field outcomes string[]?
---@field results table<string, string>?
---@field run fun(game: tw.plugin.Game, args: any): string, table?

---@class tw.plugin.ArticleRequest
---@field kind "definite"|"indefinite"|"partitive"|"demonstrative"
---@field gender "m"|"f"|"n"
---@field plural boolean

---A rule that returns nil leaves the case to the language that this one extends. docs/grammar.md explains it.
---@class tw.plugin.Grammar
---@field extends string? a built-in locale
---@field override boolean?
---@field blockers string[]? more words that French does not elide before
---@field plural (fun(text: string): string?)?
---@field feminine (fun(text: string): string?)?
---@field article (fun(text: string, request: tw.plugin.ArticleRequest): string?)?
---@field elide (fun(text: string): string?)?
---@field is_singular (fun(count: number): boolean?)?

---@alias tw.plugin.Filter tw.plugin.FilterDefinition|fun(text: string, ...): any
---@alias tw.plugin.Function tw.plugin.FunctionDefinition|fun(...): any
---@alias tw.plugin.Command tw.plugin.CommandDefinition|fun(game: tw.plugin.Game, args: any)
---@alias tw.plugin.Action tw.plugin.ActionDefinition|fun(game: tw.plugin.Game, args: any): string, table?

---@class tw.plugin.Game
---@field storage table the plugin's own saved data
local Game = {}

---@param item string
---@return boolean
function Game:has(item) end

---@param item string
function Game:gain(item) end

---@param item string
function Game:lose(item) end

---@param id string
---@return string
function Game:name(id) end

---@param flag string
---@return tw.plugin.Scalar?
function Game:get(flag) end

---@param flag string
---@param value tw.plugin.Scalar?
function Game:set(flag, value) end

---@param name string
---@return tw.plugin.Scalar
function Game:variable(name) end

---@param name string
---@param value tw.plugin.Scalar
function Game:set_variable(name, value) end

---@param generator string
---@param options { state: table? }?
---@return any
function Game:draw(generator, options) end

---@param formula string
---@return integer
function Game:roll(formula) end

---@param speaker string
---@param text string
---@overload fun(self: tw.plugin.Game, text: string)
function Game:say(speaker, text) end

---@param event string
function Game:emit(event) end

---@param name string
---@param args table?
---@param options { wait: boolean? }?
function Game:present(name, args, options) end
