---@meta
-- What a plugin declares, and the `game` that its handlers get. docs/plugins.md explains it.

---@alias tw.plugin.Scalar boolean|number|string

---@class tw.plugin.Writes
---@field inventory boolean?
---@field world boolean?
---@field flags string[]? names, which may end in `*`
---@field variables string[]? names, which may end in `*`

---@class tw.plugin.Entry
---@field text string
---@field fields table<string, any>
---@field tags table<string, string[]>
---@field gender string?
---@field number string?
---@field locale string the generator's

---The host's answer to `game:ask`.
---@class tw.plugin.Reply
---@field name string
---@field data any as it was asked
---@field outcome string
---@field results table<string, any> the host's, so check them

---@class tw.plugin.Definition
---@field override boolean? replace another plugin's definition, or a built-in name

---@class tw.plugin.FilterDefinition: tw.plugin.Definition
---@field run fun(subject: any, ...: any): any
---@field entry boolean? get a `tw.plugin.Entry` in place of the text

---@class tw.plugin.FunctionDefinition: tw.plugin.Definition
---@field run fun(...: any): any
---@field params string[]? for stories to check: "number", "string", "boolean" or "any"; the last may end in "[]"
---@field returns string?
---@field game boolean? get `game` first; only stories can then call it

---@class tw.plugin.CalledDefinition: tw.plugin.Definition
---@field args table<string, string>? boolean, integer, number, string, item, room or any; then `[]`; then `?`
---@field positional string[]? the order in which Yarn's words, or a story's arguments, fill `args`

---@class tw.plugin.Transaction
---@field writes tw.plugin.Writes?
---@field pure boolean? it writes nothing

---@class tw.plugin.CommandDefinition: tw.plugin.CalledDefinition, tw.plugin.Transaction
---@field run fun(game: tw.plugin.Game, args: any)?
---@field resume fun(game: tw.plugin.Game, args: any, reply: tw.plugin.Reply)?
---@field effects any[]? adventure commands that run before `run`

---@class tw.plugin.ActionDefinition: tw.plugin.CalledDefinition, tw.plugin.Transaction
---@field run fun(game: tw.plugin.Game, args: any): string?, table?
---@field resume (fun(game: tw.plugin.Game, args: any, reply: tw.plugin.Reply): string?, table?)?
---@field outcomes string[]?
---@field results table<string, string>? types by name, as for `args`
---@field steps_aside boolean? leave to the host a story's action of this name whose signature differs

---@class tw.plugin.ConditionDefinition: tw.plugin.CalledDefinition
---@field run fun(game: tw.plugin.Game, args: any): any

---@class tw.plugin.ListenerDefinition: tw.plugin.Transaction
---@field run fun(game: tw.plugin.Game, data: any)
---@field resume fun(game: tw.plugin.Game, data: any, reply: tw.plugin.Reply)?

---What hooks and listeners get for the engine's own events. docs/hooks.md says which fields each has.
---@class tw.plugin.EventData
---@field verb string?
---@field a any
---@field b any
---@field item string?
---@field count integer?
---@field player string?
---@field room string?
---@field node string?
---@field id string?
---@field text string?

---@alias tw.plugin.Hooked "action"|"item:gain"|"item:lose"|"room:leave"|"room:enter"|"story:start"|"choice"

---@class tw.plugin.HookDefinition: tw.plugin.Transaction
---@field run fun(game: tw.plugin.Game, data: tw.plugin.EventData): boolean|table|nil

---@alias tw.plugin.Completion fun(game: tw.plugin.Game, argument: string): any[]?

---@class tw.plugin.VerbDefinition: tw.plugin.CalledDefinition, tw.plugin.Transaction
---@field run fun(game: tw.plugin.Game, args: any)
---@field resume fun(game: tw.plugin.Game, args: any, reply: tw.plugin.Reply)?
---@field when (fun(game: tw.plugin.Game): any)|string|table|nil a function, or a condition as a game writes it
---@field completion tw.plugin.Completion|table<string, any[]|tw.plugin.Completion>|nil
---@field help string? the id of one of the plugin's texts, or the text itself

---@class tw.plugin.DataDeclaration
---@field fields table<string, string>? types by name, as for `args`

---All that a patch can change. docs/changing.md explains it.
---@class tw.plugin.Content
---@field game table the definition; with none, it has only `items`
---@field data table<string, table<string, any>> by kind and id
---@field layouts table<string, table> by room
---@field stories table<string, table> graph stories
---@field yarn table<string, string> the text of each node, by title
---@field translations table<string, table<string, string>> by language and id
---@field tables table<string, { lists: table, generators: table }> by language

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
---@alias tw.plugin.Action tw.plugin.ActionDefinition|fun(game: tw.plugin.Game, args: any): string?, table?
---@alias tw.plugin.Condition tw.plugin.ConditionDefinition|fun(game: tw.plugin.Game, args: any): any
---@alias tw.plugin.Listener tw.plugin.ListenerDefinition|fun(game: tw.plugin.Game, data: any)
---@alias tw.plugin.Hook tw.plugin.HookDefinition|fun(game: tw.plugin.Game, data: tw.plugin.EventData): any
---@alias tw.plugin.Verb tw.plugin.VerbDefinition|fun(game: tw.plugin.Game, args: any)

---What `require "talewick"` gives a plugin.
---@class tw.plugin.Api
---@field settings table<string, any> the values of the manifest's settings
local Api = {}

---A filter for templates: `{{ x|NAME }}`.
---@param name string
---@param definition tw.plugin.Filter
function Api.filter(name, definition) end

---A function for templates and stories.
---@param name string
---@param definition tw.plugin.Function
function Api.func(name, definition) end

---`{custom: NAME}` in an adventure's list, and `<<NAME>>` in Yarn.
---@param name string
---@param definition tw.plugin.Command
function Api.command(name, definition) end

---A command that returns an outcome and its results. A graph story can call it too.
---@param name string
---@param definition tw.plugin.Action
function Api.action(name, definition) end

---`{custom: NAME}` as an adventure's condition, and `NAME(...)` in a story.
---@param name string
---@param definition tw.plugin.Condition
function Api.condition(name, definition) end

---Listens for an event, such as `game:start` or `room:enter`.
---@param event string
---@param definition tw.plugin.Listener
function Api.on(event, definition) end

---Runs before one of the engine's events. Returning false stops it, and changing `data` changes it.
---@param event tw.plugin.Hooked
---@param definition tw.plugin.Hook
function Api.before(event, definition) end

---A command that the player types.
---@param name string
---@param definition tw.plugin.Verb
function Api.verb(name, definition) end

---Changes the content as it loads, once that of all plugins has been merged.
---@param patch fun(content: tw.plugin.Content)
function Api.patch(patch) end

---Declares a key that any plugin's content can fill with entries, by id.
---@param kind string
---@param declaration tw.plugin.DataDeclaration?
function Api.data(kind, declaration) end

---Whether that plugin is loaded.
---@param name string
---@return boolean
function Api.has_plugin(name) end

---A text of the plugin's locales/, for code that has no `game`, such as a filter.
---@param id string
---@param values table<string, tw.plugin.Scalar>?
---@param language string?
---@return string
function Api.text(id, values, language) end

---Adds a language.
---@param locale string
---@param definition tw.plugin.Grammar
function Api.grammar(locale, definition) end

---Brings the storage of an earlier save up to this version.
---@param version string
---@param migration fun(storage: table, game: tw.plugin.Game)
function Api.migrate(version, migration) end

---@class tw.plugin.Game
---@field storage table the plugin's own saved data
local Game = {}

---Whether the bag holds it.
---@param item string
---@return boolean
function Game:has(item) end

---Whether it is marked as used.
---@param item string
---@return boolean
function Game:is_used(item) end

---The ids in the bag, in order.
---@return string[]
function Game:inventory() end

---A flag, or nil if it is unset.
---@param flag string
---@return any
function Game:get(flag) end

---How many of it are in the bag: 0 or 1, unless it stacks.
---@param item string
---@return integer
function Game:count(item) end

---The most of it that a bag can hold; nil if it does not stack.
---@param item string
---@return integer?
function Game:stack_limit(item) end

---A text of the plugin's locales/, in the language of the moment, with each `{name}` filled in.
---@param id string
---@param values table<string, tw.plugin.Scalar>?
---@return string
function Game:text(id, values) end

---The entries of a kind of data by id, or the one with that id.
---@param kind string
---@param id string?
---@return any
function Game:data(kind, id) end

---Runs another definition now, in this transaction. In an override, its own name is what it replaced.
---@param name string
---@param args table?
---@param reply tw.plugin.Reply? to pass on the answer to a question that the callee asked
---@return string? outcome
---@return table? results
function Game:call(name, args, reply) end

---A story's variable, smart or not; an error if none declares it.
---@param name string
---@return any
function Game:variable(name) end

---The shown name of an item, a thing in the room, a character or a room.
---@param id string
---@return string
function Game:name(id) end

---The language of the moment.
---@return string
function Game:language() end

---The controlled player's room; nil in a story alone.
---@return string?
function Game:room() end

---Who is controlled; nil in a story alone.
---@return string?
function Game:player() end

---How often the room was entered.
---@param room string
---@return integer
function Game:visits(room) end

---The room of a player, or of a character who moves about.
---@param character string
---@return string?
function Game:where(character) end

---A prop's state. `room.prop` reaches another room.
---@param id string
---@return string?
function Game:prop(id) end

---Whether a thing of this room shows.
---@param id string
---@return boolean
function Game:is_visible(id) end

---Whether an adventure's condition holds.
---@param condition string|table
---@return boolean
function Game:holds(condition) end

---The total of dice such as `2d6+1`, from the game's seed.
---@param formula string
---@return integer
function Game:roll(formula) end

---The same roll with its dice: every face in the order thrown, and those that count.
---@param formula string
---@return { total: integer, faces: integer[], kept: integer[] }
function Game:dice(formula) end

---Puts back every card that the game has been dealt from a deck.
---@param deck string
function Game:reshuffle(deck) end

---One result of a table, from the game's seed.
---@param generator string
---@param options { state: table? }?
---@return any
function Game:draw(generator, options) end

---Puts it in the bag. Needs `writes.inventory`.
---@param item string
---@param count integer? with no game definition, it makes the item stack
---@return boolean is_gained false if a hook refused, or there was no room
function Game:gain(item, count) end

---Takes it out of the bag. Needs `writes.inventory`.
---@param item string
---@param count integer? one, if it is left out
---@return boolean is_lost false if a hook refused, or there was none
function Game:lose(item, count) end

---Marks it as used. Needs `writes.inventory`.
---@param item string
function Game:mark_used(item) end

---Sets a flag, or with nil unsets it. Needs `writes.flags`.
---@param flag string
---@param value tw.plugin.Scalar?
function Game:set(flag, value) end

---Sets a story's variable. Needs `writes.variables`.
---@param name string
---@param value tw.plugin.Scalar
function Game:set_variable(name, value) end

---Sets a prop's state. Needs `writes.world`.
---@param id string
---@param state string
function Game:set_prop(id, state) end

---Shows a thing of this room. Needs `writes.world`.
---@param id string
function Game:show(id) end

---Hides a thing of this room. Needs `writes.world`.
---@param id string
function Game:hide(id) end

---Puts a place on the map. Needs `writes.world`.
---@param place string
function Game:unlock(place) end

---Queues a line.
---@param speaker string
---@param text string
---@overload fun(self: tw.plugin.Game, text: string)
function Game:say(speaker, text) end

---Queues a `present` event, which waits for the host unless told not to.
---@param name string
---@param args table?
---@param options { wait: boolean? }?
function Game:present(name, args, options) end

---Queues the event's listeners. Those of plugins get `data`.
---@param event string
---@param data table?
function Game:emit(event, data) end

---Queues a story's entry, or a Yarn node.
---@param entry string
function Game:story(entry) end

---Queues going to a room, at an entry or a point.
---@param room string
---@param at string|number[]|nil
function Game:go(room, at) end

---Queues a list of an adventure's commands.
---@param commands any[]
function Game:play(commands) end

---Commits, and waits for the player. The answer goes to the definition's `resume`.
---@param name string
---@param data table?
---@param outcomes string[]
---@return nil
function Game:ask(name, data, outcomes) end
