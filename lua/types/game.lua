---@meta _
-- A game as its host sees it: its methods, its events and its view. docs/hosts.md explains it.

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
---@field facing string? of a character; during a walk, it follows the leg
---@field scale number? of a character: how large it is drawn at its depth
---@field heading "left"|"right"|"front"|"back"|nil the main direction of the leg that a character is walking
---@field link string? the mode of the link that a character is crossing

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
---@field scale number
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

---Puts back every card that the game has been dealt from a deck.
---@param deck string
---@return true?, tw.Error?
function Game:reshuffle(deck) end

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
