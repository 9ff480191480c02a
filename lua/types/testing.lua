---@meta talewick.testing
-- The helper for a plugin's specs. docs/testing.md explains it.

---@class tw.testing.Options
---@field plugins string[]? by default, the plugin whose folder holds the spec
---@field without string[]? shipped plugins to leave out
---@field game string|table|false|nil a project's path, a definition, or false for the stories of `files` alone
---@field settings table<string, table<string, tw.plugin.Scalar>>? by plugin and name
---@field checkpoint string? of the game, to begin at
---@field idle boolean? play no intro, and start no node
---@field files table<string, string|table>? more files of the project, by path; a table is written as JSON
---@field items table? of the bare game: ids, or definitions by id
---@field characters table? the same
---@field inventory table? ids, or counts by id
---@field flags table<string, tw.plugin.Scalar>?
---@field variables table<string, tw.plugin.Scalar>?
---@field storage table<string, table>? by plugin
---@field versions table<string, string>? by plugin: the version that wrote its `storage`
---@field seed string|integer|nil
---@field lang string?
---@field limits tw.Limits?

---@class tw.testing.Result
---@field events tw.Event[]
---@field lines string[] the texts that were said
---@field logs string[] what plugins printed
---@field outcome string? of the action that `run` began, once it has ended
---@field results table<string, any>?
---@field question tw.Event? the `action` or `choice` event that waits for `answer`
---@field error tw.Error? a handler's failure, or why the input was refused
---@field state tw.Event the `state` event
---@field storage table<string, table> by plugin

---@class tw.testing.Test
---@field engine tw.Engine
---@field game tw.Game another one after `save_and_load`
---@field opening tw.testing.Result what happened as the game began
local Test = {}

---Runs a command or an action.
---@param name string
---@param args table?
---@return tw.testing.Result
function Test:run(name, args) end

---Runs an event's listeners.
---@param event string
---@param data table?
---@return tw.testing.Result
function Test:emit(event, data) end

---Runs a list of an adventure's commands.
---@param commands any[]
---@return tw.testing.Result
function Test:play(commands) end

---Does what a player would.
---@param verb string
---@param first string
---@param second string?
---@return tw.testing.Result
function Test:act(verb, first, second) end

---Types a plugin's verb.
---@param name string
---@param args table? by name, or a list of words
---@return tw.testing.Result
function Test:verb(name, args) end

---Plays a story's entry, or a Yarn node.
---@param entry string
---@return tw.testing.Result
function Test:story(entry) end

---Answers with an outcome, an option's number, or after an error "retry" or "cancel".
---@param answer string|integer
---@param results table?
---@return tw.testing.Result
function Test:answer(answer, results) end

---Goes on in a new game, loaded from a save of this one.
---@return tw.testing.Result
function Test:save_and_load() end

---Gives no input.
---@return tw.testing.Result
function Test:look() end

---Asks a plugin's condition.
---@param name string
---@param args table?
---@return boolean?, tw.Error?
function Test:holds(name, args) end

---Applies a filter to a text or a number, with the filter's arguments.
---@param name string
---@param ... tw.plugin.Scalar
---@return string?, tw.Error?
function Test:filter(name, ...) end

---Renders a template.
---@param template string
---@return string?, tw.Error?
function Test:render(template) end

---Frees the game now, rather than when it is collected.
function Test:close() end

---@class talewick.testing
local testing = {}

---Opens a game in the given state. It raises if a plugin is broken.
---@param options tw.testing.Options?
---@return tw.testing.Test
function testing.start(options) end

return testing
