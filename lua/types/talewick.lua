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
---@field state table<string, string|number|boolean>?
---@field resume tw.Drawn? an earlier draw to go on from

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

---@class tw.StateValue
---@field name string
---@field start string
---@field next string?
---@field values string[]? all that it may be
---@field min integer? with either bound, it must be a whole number
---@field max integer?

---@class tw.Generator
---@field name string
---@field kind "text"|"fields"|"square"|"hex"|"graph"
---@field state tw.StateValue[]
---@field fields string[]
---@field file string
---@field line integer

---@class tw.PlayOptions
---@field seed string|integer|nil
---@field lang string?
---@field save string?
---@field save_name string? what errors call the save
---@field checkpoint string?
---@field reduced_motion boolean?
---@field trace boolean?
---@field idle boolean? no node starts, and an adventure plays no intro
---@field history integer? how many entries `history` keeps: 100, and up to 10,000
---@field commands string[]? Yarn commands that the host handles, and that no shipped plugin may take

---@class tw.StartOptions
---@field channel string?

---@class tw.GameDrawOptions
---@field state table<string, boolean|number|string>?

---@class tw.StoryNode
---@field title string
---@field headers table<string, string>
---@field tags string[]

---@class tw.HistoryEntry
---@field kind "line"|"choice"
---@field text string
---@field speaker string?
---@field name string?
---@field channel string?
---@field [string] any

---@class tw.Event
---@field kind string
---@field ticket integer?
---@field resumed boolean?
---@field channel string?
---@field [string] any

---@class tw.Verb
---@field id string
---@field label string
---@field join string?

---@class tw.VerbArgument
---@field name string
---@field type string
---@field optional boolean
---@field many boolean
---@field completions (boolean|number|string)[]?

---@class tw.PluginVerb
---@field name string
---@field plugin string?
---@field help string?
---@field available boolean
---@field args tw.VerbArgument[] in the order that words fill them

---@class tw.Target
---@field id string
---@field name string
---@field character string?
---@field exit string? the room that it leads to
---@field prop boolean?
---@field rect number[]?
---@field poly number[][]?

---@class tw.Position
---@field x number?
---@field y number?
---@field angle number in degrees
---@field moving boolean
---@field room string?

---@class tw.Prop: tw.Position
---@field id string
---@field name string?
---@field state string?
---@field img any
---@field anim string?

---@class tw.Actor: tw.Position
---@field id string
---@field name string
---@field character string
---@field variant integer?
---@field pose string
---@field facing string
---@field controlled boolean

---@class tw.Place
---@field id string
---@field name string
---@field room string
---@field region string?
---@field news boolean
---@field here boolean

---@class tw.Objective
---@field id string
---@field title string
---@field done boolean
---@field optional boolean
---@field parent string?

---A project of stories alone has only `bag`, `targets`, `verbs`, `busy`, `skippable`, `wait` and `language`.
---@class tw.View
---@field room string?
---@field room_name string?
---@field decor any
---@field bag { id: string, name: string, icon: string?, count: integer?, locked: boolean }[]
---@field targets tw.Target[]
---@field props tw.Prop[]
---@field actors tw.Actor[]
---@field verbs tw.Verb[]
---@field player string?
---@field players { id: string, name: string, room: string }[]
---@field places tw.Place[]
---@field objectives tw.Objective[]
---@field camera { x: number, follow: boolean }?
---@field music string?
---@field guide { verb: string, target: string }?
---@field busy boolean
---@field skippable boolean
---@field wait number? milliseconds until the foreground's first wait ends
---@field background_wait number? milliseconds until a script next moves
---@field language string

---@class tw.Content
---@field game table the definition
---@field layouts table<string, table>
---@field languages string[]

---@class tw.SourceText
---@field id string
---@field text string
---@field file string
---@field line integer
---@field node string
---@field speaker string?
---@field written table<string, string> the translations in its own file, by language

---@class tw.TranslationRow
---@field id string that its text has now
---@field written_id string? the id in the file, if the text has moved in its list since
---@field source string? the text beside it in the file, if its id holds an index
---@field text string
---@field lock string?
---@field file string
---@field line integer
---@field used boolean

---@class tw.Strings
---@field language string
---@field texts tw.SourceText[]
---@field tables { language: string, file: string, rows: tw.TranslationRow[] }[]
---@field warnings tw.Event[]

---@class tw.CommandForm
---@field key string
---@field group string
---@field form string
---@field fields string[]
---@field shape string of its value
---@field parts { name: string, shape: string, optional: boolean, inner: boolean }[] `inner` ones are inside its value
---@field changes_state boolean
---@field summary string

---@class tw.PluginDefinition
---@field kind "filter"|"func"|"command"|"action"|"grammar"|"condition"|"on"|"before"|"verb"|"patch"|"data"|"migrate"
---@field name string
---@field file string
---@field line integer
---@field declaration table its keys, less `run`
---@field replaced_by string? who defines it now

---@class tw.PluginSetting
---@field name string
---@field type "boolean"|"integer"|"number"|"string"
---@field value boolean|number|string|nil
---@field default boolean|number|string
---@field min number?
---@field max number?
---@field choices (boolean|number|string)[]?
---@field description string?

---@class tw.ContentChange: tw.Placed
---@field path string such as "items.rope.name"
---@field plugin string
---@field removes boolean
---@field replaced_by tw.ContentChange? another plugin's later change, which wins

---@class tw.Plugin
---@field name string
---@field version string?
---@field path string
---@field shipped boolean
---@field description string?
---@field status "loaded"|"stale"|"failed"|"ignored"
---@field depends string[]
---@field conflicts string[]
---@field settings tw.PluginSetting[]
---@field changes tw.ContentChange[] what it replaces or removes in the project
---@field warnings tw.Event[]
---@field definitions tw.PluginDefinition[]
---@field content string[] paths within it
---@field tables string[] paths for `engine:load`
---@field problems tw.Error[]

---@class tw.Game
local Game = {}

---@param format "json"?
---@return tw.Event? event
---@return string|tw.Error|nil json_or_error
function Game:next(format) end

---@param ticket integer
---@param answer integer|string|nil
---@param results table?
---@return true?, tw.Error?
function Game:answer(ticket, answer, results) end

---@param verb string
---@param first string? which only a plugin's verb can do without
---@param second string?
---@return true?, tw.Error?
function Game:act(verb, first, second) end

---The verbs that plugins add.
---@return tw.PluginVerb[]?, tw.Error?
function Game:verbs() end

---@param name string
---@param arguments table? by name, or a list of words as a player would type them
---@return true?, tw.Error?
function Game:verb(name, arguments) end

---Runs Lua among a plugin's globals, and gives its results as text.
---@param code string
---@param plugin string? by default, the one that loaded last
---@return string?, tw.Error?
function Game:evaluate(code, plugin) end

---@return true?, tw.Error?
function Game:hint() end

---@param place string
---@return true?, tw.Error?
function Game:travel(place) end

---@param player string
---@return true?, tw.Error?
function Game:switch(player) end

---@param x number
---@param y number
---@return true?, tw.Error?
function Game:walk(x, y) end

---@return true?, tw.Error?
function Game:skip() end

---@param id string
---@return true?, tw.Error?
function Game:signal(id) end

---@param script string
---@return true?, tw.Error?
function Game:step(script) end

---Ends the foreground's first wait. With a script, it gives that script alone the time until it next moves.
---@param script string?
---@return true?, tw.Error?
function Game:hurry(script) end

---@return true?, tw.Error?
function Game:mark() end

---@return { verb: string, a: string, b: string? }[]?, tw.Error?
function Game:actions() end

---@param target string
---@param item string?
---@return string?, tw.Error?
function Game:default_verb(target, item) end

---@param verb string
---@param first string?
---@param second string?
---@return string?, tw.Error?
function Game:sentence(verb, first, second) end

---@param id string
---@param milliseconds number?
---@return tw.Position?, tw.Error?
function Game:position(id, milliseconds) end

---@param condition string|table|nil
---@return boolean?, tw.Error?
function Game:holds(condition) end

---@return tw.Content?, tw.Error?
function Game:content() end

---@param commands any[] a list of an adventure's commands
---@return true?, tw.Error?
function Game:play(commands) end

---@return true?, tw.Error?
function Game:reload() end

---@class tw.LoadOptions
---@field lang string? in place of the save's
---@field save_name string? what errors call the save

---Goes on from a save, in place, and compiles nothing. If it fails, the game is as it was.
---@param save string
---@param options tw.LoadOptions?
---@return true?, tw.Error?
function Game:load(save, options) end

---@param entry string
---@param options tw.StartOptions?
---@return true?, tw.Error?
function Game:start(entry, options) end

---Drops the main conversation, or that of a channel.
---@param channel string?
---@return true?, tw.Error?
function Game:stop(channel) end

---@param channel string?
---@return boolean?, tw.Error?
function Game:is_running(channel) end

---Every Yarn node and story entry, or those of one title.
---@param title string?
---@return tw.StoryNode[]?, tw.Error?
function Game:nodes(title) end

---The nodes of that title which could play now.
---@param title string
---@return tw.StoryNode[]?, tw.Error?
function Game:available(title) end

---The latest lines and choices, oldest first.
---@return tw.HistoryEntry[]?, tw.Error?
function Game:history() end

---@param flag string
---@return boolean|number|string|nil, tw.Error?
function Game:get(flag) end

---@param flag string
---@param value boolean|number|string|nil
---@return true?, tw.Error?
function Game:set(flag, value) end

---@param item string
---@param count integer?
---@return true?, tw.Error?
function Game:gain(item, count) end

---@param item string
---@param count integer?
---@return true?, tw.Error?
function Game:lose(item, count) end

---@param item string
---@return integer?, tw.Error?
function Game:count(item) end

---@param item string
---@return boolean?, tw.Error?
function Game:has(item) end

---One result of a generator that the game has, by the game's own chance.
---@param generator string
---@param options tw.GameDrawOptions?
---@return any, tw.Error?
function Game:draw(generator, options) end

---@param name string
---@return boolean|number|string|nil, tw.Error?
function Game:variable(name) end

---Each change then sends a `variable` event.
---@param name string
---@return true?, tw.Error?
function Game:watch(name) end

---@param name string
---@return true?, tw.Error?
function Game:unwatch(name) end

---@param name string
---@param value boolean|number|string
---@return true?, tw.Error?
function Game:set_variable(name, value) end

---@param strategy "random"|"least_seen"|"best"|"first"
---@return true?, tw.Error?
function Game:set_saliency(strategy) end

---@param outcome integer|integer[] for the next decision of chance, or the next few
---@return true?, tw.Error?
function Game:chance(outcome) end

---@param milliseconds number
---@return true?, tw.Error?
function Game:tick(milliseconds) end

---@return true?, tw.Error?
function Game:retry() end

---@return true?, tw.Error?
function Game:cancel() end

---@return true?, tw.Error?
function Game:undo() end

---@param language string
---@return true?, tw.Error?
function Game:set_language(language) end

---@return string?, tw.Error?
function Game:save() end

---@return tw.View?, tw.Error?
function Game:view() end

---@param format "json"?
---@return tw.Event? state
---@return string|tw.Error|nil json_or_error
function Game:state(format) end

function Game:close() end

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

---A part of a JSON or YAML document, and where it was written.
---@class tw.Node
---@field type "map"|"sequence"|nil nothing for a scalar
---@field value any a scalar's; nothing for null
---@field key string? within a map
---@field file string? on a root, and wherever it is not the parent's
---@field line integer
---@field column integer
---@field key_line integer?
---@field key_column integer?
---@field children tw.Node[]? in the order written

---@class tw.InspectedFile
---@field kind "game"|"layout"|"commands"|"story"|"yarn"|"table"|"manifest"|"code"|"unread"
---@field path string
---@field plugin string?
---@field language string? of a table in a language's folder
---@field tree tw.Node? of a JSON or YAML document. A game's holds what its plugins add.

---@class tw.IndexEntry: tw.Placed
---@field kind string
---@field name string
---@field role string? of a use
---@field [string] any

---@class tw.Inspection
---@field problems (tw.Error|{ language: string? })[]
---@field files tw.InspectedFile[]
---@field plugins tw.Plugin[]
---@field warnings tw.Event[]
---@field language string
---@field strings tw.Strings
---@field draws { name: string, file: string?, line: integer?, column: integer? }[]
---@field definitions tw.IndexEntry[]
---@field uses tw.IndexEntry[]
---@field steps tw.IndexEntry[]
---@field lacks_game boolean whether stories were compiled without the game that they belong to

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

---@class tw.Review
---@field findings tw.Diagnostic[] an error for each thing that players would lose
---@field things { kept: integer, followed: integer, gone: integer }? absent if every save would be refused
---@field migration table<string, any>? the one to write

---What the project at `path` would do to saves that were made with the one at `old_path`.
---@param path string
---@param old_path string
---@return tw.Review?, tw.Error?
function Engine:compare(path, old_path) end

---@param name string of a file or a folder
---@return string? part what it is at the top of a project or a plugin, such as "game" or "stories"
function Engine:part(name) end

---@class tw.ProveOptions
---@field max_states integer? in place of the usual budget
---@field progress (fun(states: number): false?)? called now and then; false calls the proof off

---@class tw.Placed
---@field file string?
---@field line integer?
---@field column integer?
---@field end_line integer?
---@field end_column integer?
---@field path string? where it is in a game or a story, such as "cellar/on[2].if"

---@class tw.Finding: tw.Placed
---@field script string inputs for `talewick play --script`
---@field state tw.Event? the `state` event after them, unless they end in an error
---@field endless true? the last input never comes to rest
---@field code string? of an error
---@field message string?
---@field invariant integer? which, from 1
---@field condition any
---@field input string? of a softlock: the losing line of the script
---@field action string? the same, or the text of the option that it takes
---@field room string?

---@class tw.Chapter: tw.Placed
---@field checkpoint string? nothing for the last, which goes on to the end
---@field status "solved"|"softlocks"|"unsolved"|"truncated"
---@field reached boolean
---@field states number
---@field lost_states number
---@field checkpoint_mismatch true?

---@class tw.Unreached: tw.Placed
---@field kind "room"|"rule"|"listener"|"talk"|"topic"|"option"|"node"|"fallback"
---@field id string

---@class tw.Caveat: tw.Placed
---@field reason string

---@class tw.Proof
---@field status "solved"|"softlocks"|"unsolved"|"truncated"|"broken"|"error"
---@field states number
---@field exhaustive boolean nothing was sampled, cut short or hidden behind an error
---@field witness tw.Finding?
---@field farthest tw.Finding? when no ending can be reached
---@field errors tw.Finding[]
---@field broken tw.Finding[]
---@field softlocks tw.Finding[]
---@field more_softlocks true?
---@field lost_states number
---@field chapters tw.Chapter[]
---@field unreached tw.Unreached[]
---@field no_effect tw.Unreached[]
---@field sampled tw.Caveat[]
---@field limits tw.Caveat[]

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

return tw
