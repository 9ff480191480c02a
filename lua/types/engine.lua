---@meta _
-- The engine, which loads content, draws from tables and opens games. docs/hosts.md explains it.

---@class tw.Reader
---@field read fun(path: string): string?, string? the file's bytes, or nil and the reason
---@field list fun(path: string): string[]? the names in a folder, or nil if it is none
---@field stamp (fun(path: string): string?)? a text that changes whenever the file does, or nil if that is in doubt

---@class tw.Limits
---@field depth integer?
---@field picks integer?
---@field steps integer?
---@field bytes integer?
---@field megabytes integer?
---@field cells integer?
---@field attempts integer?
---@field plugin_instructions integer?
---@field plugin_megabytes integer?
---@field plugin_kept_megabytes integer?

---@class tw.EngineOptions
---@field lang string?
---@field plugins string[]?
---@field without string[]?
---@field settings table<string, table<string, boolean|number|string>>? by plugin and name
---@field reader tw.Reader?
---@field limits tw.Limits?
---@field strict boolean? a broken plugin fails `tw.new` or `engine:play`
---@field audit boolean? a handler fails if it changes a global or an upvalue

---@class tw.DrawOptions
---@field seed string|integer|nil
---@field count integer?
---@field start integer?
---@field unique boolean? leave out repeats, also of the draws that this one resumes
---@field unique_by string? like `unique`, but no two results share this field, such as "merchant.name"
---@field state table<string, string|number|boolean>?
---@field resume tw.Drawn? an earlier draw to go on from
---@field reshuffle boolean? with `resume`, first put back all that has been dealt

---@class tw.WriteOptions: tw.DrawOptions
---@field format "text"|"json"|"jsonl"|"csv"|nil
---@field delimiter string?
---@field jobs integer? how many threads draw; default: one for each core
---@field total integer? the size of the batch that this is a slice of
---@field progress (fun(made: integer): boolean?)? called after each write; false calls the draw off

---@class tw.Drawn
---@field generator string
---@field results any[] absent after `write`
---@field requested integer
---@field short boolean
---@field state table<string, string>?
---@field attributions { source: string?, licence: string?, attribution: string? }[]?
---@field seed string
---@field next_start integer
---@field dealt string? what a chain of unique draws has dealt, for the draw that resumes this one
---@field unique_by string?
---@field decks table<string, tw.Deck>? those from which cards have been dealt

---@class tw.Deck
---@field size integer how many entries it has
---@field dealt { text: string, place: integer, copies: integer }[]

---@class tw.StateValue
---@field name string
---@field start string
---@field next string?
---@field values string[]? all that it may be
---@field min integer? with either bound, it must be a whole number
---@field max integer?

---@class tw.Generator
---@field name string
---@field kind "text"|"fields"|"square"|"hex"|"graph"|"cast"
---@field state tw.StateValue[]
---@field fields string[]
---@field file string
---@field line integer

---@class tw.Engine
local Engine = {}

---@param ... string|string[]
---@return true?, tw.Error?
function Engine:load(...) end

---@return tw.Generator[]?, tw.Error?
function Engine:list() end

---@return tw.CommandForm[]?, tw.Error?
function Engine:commands() end

---@param path string? a project, whose own plugins are listed too
---@return tw.Plugin[]?, tw.Error?
function Engine:plugins(path) end

---@return string[]? names of the methods of a handler's `game`
---@return tw.Error?
function Engine:methods() end

---@param path string? a project
---@param plugin string? the plugin whose texts to give, in place of the project's
---@return tw.Strings?, tw.Error?
function Engine:strings(path, plugin) end

---What plugins have printed and no game has told of, as `log` events.
---@return tw.Event[]?, tw.Error?
function Engine:log() end

---Loads content as far as each file allows, and runs no handler. With no argument, it takes the engine's plugins.
---@param project string?
---@param tables string? a file or a folder of tables, in place of the project's
---@return tw.Inspection?, tw.Error?
function Engine:inspect(project, tables) end

---The same as `inspect`, but quicker: it leaves out the trees, and the texts of a project that has no translation.
---@param project string?
---@param tables string?
---@return tw.Inspection?, tw.Error?
function Engine:index(project, tables) end

---What the project at `path` would do to saves that were made with the one at `old_path`.
---@param path string
---@param old_path string
---@return tw.Review?, tw.Error?
function Engine:compare(path, old_path) end

---@param name string of a file or a folder
---@return string? part what it is at the top of a project or a plugin, such as "game" or "stories"
function Engine:part(name) end

---Plays a project every way that it can be played. What it finds is in the proof, and is no error.
---@param path string
---@param options tw.ProveOptions?
---@return tw.Proof?, tw.Error?
function Engine:prove(path, options) end

---@param generator string
---@param options tw.DrawOptions?
---@return tw.Drawn?, tw.Error?
function Engine:draw(generator, options) end

---@param generator string
---@param options tw.WriteOptions?
---@param file file*|{ write: fun(self: any, bytes: string): any, string? }
---@return tw.Drawn?, tw.Error?
function Engine:write(generator, options, file) end

---The results one at a time, without end unless there is a `count`. A failure raises its tw.Error.
---@param generator string
---@param options tw.DrawOptions?
---@return fun(): any
function Engine:each(generator, options) end

---@param path string
---@param options tw.PlayOptions?
---@return tw.Game?, tw.Error?
function Engine:play(path, options) end

---@param path string
---@return any, tw.Error?
function Engine:read(path) end

---@param path string
---@return string?, tw.Error?
function Engine:read_text(path) end

---@param name string
---@param definition tw.plugin.Filter
---@return true?, tw.Error?
function Engine:filter(name, definition) end

---@param name string
---@param definition tw.plugin.Function
---@return true?, tw.Error?
function Engine:func(name, definition) end

---@param name string
---@param definition tw.plugin.Command
---@return true?, tw.Error?
function Engine:command(name, definition) end

---@param name string
---@param definition tw.plugin.Action
---@return true?, tw.Error?
function Engine:action(name, definition) end

---@param name string
---@param definition tw.plugin.Condition
---@return true?, tw.Error?
function Engine:condition(name, definition) end

---@param event string
---@param definition tw.plugin.Listener
---@return true?, tw.Error?
function Engine:on(event, definition) end

---@param event tw.plugin.Hooked
---@param definition tw.plugin.Hook
---@return true?, tw.Error?
function Engine:before(event, definition) end

---@param name string
---@param definition tw.plugin.Verb
---@return true?, tw.Error?
function Engine:verb(name, definition) end

---@param locale string
---@param definition tw.plugin.Grammar
---@return true?, tw.Error?
function Engine:grammar(locale, definition) end

function Engine:close() end
