---@meta _
-- What the engine tells tools of a project: its texts, plugins, index, reviews and proofs.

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
---@field art string[] the folders art/, audio/ and fonts/ of the project and its plugins, and the files in them
---@field plugins tw.Plugin[]
---@field warnings tw.Event[]
---@field language string
---@field strings tw.Strings
---@field draws { name: string, file: string?, line: integer?, column: integer? }[]
---@field definitions tw.IndexEntry[]
---@field uses tw.IndexEntry[]
---@field steps tw.IndexEntry[]
---@field lacks_game boolean whether stories were compiled without the game that they belong to

---@class tw.Review
---@field findings tw.Diagnostic[] an error for each thing that players would lose
---@field things { kept: integer, followed: integer, gone: integer }? absent if every save would be refused
---@field migration table<string, any>? the one to write

---@class tw.ProveOptions
---@field max_states integer? in place of the usual budget
---@field entries string[]? where the host may start: "NODE", or "NODE on CHANNEL"
---@field goals string[]? Yarn expressions that must stay reachable
---@field never string[]? Yarn expressions that must never hold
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
---@field reason string?
---@field message string?
---@field invariant integer? which, from 1
---@field never integer? which of the expressions that must never hold, from 1
---@field condition any an invariant as it was written, or the text of a Yarn expression
---@field goal string|integer|nil of a softlock: the text of the goal that is lost. Of a goal's witness: which, from 1.
---@field is_doubtful boolean? of a softlock: there may be a way out that the proof did not try
---@field input string? of a softlock: the losing line of the script
---@field action string? the same, or the text of the option that it takes
---@field room string?

---@class tw.Chapter: tw.Placed
---@field checkpoint string? nothing for the last, which goes on to the end
---@field status "solved"|"sampled"|"bounded"|"softlocks"|"unsolved"|"truncated"
---@field reached boolean
---@field states number
---@field lost_states number
---@field checkpoint_mismatch true?

---@class tw.Unreached: tw.Placed
---@field kind "room"|"rule"|"listener"|"talk"|"topic"|"option"|"node"|"fallback"
---@field id string

---@class tw.Caveat: tw.Placed
---@field reason string

---@class tw.Bound: tw.Caveat
---@field is_proved boolean play past it can only repeat itself

---@class tw.ProofGoal: tw.Placed
---@field goal integer from 1
---@field condition string
---@field reached boolean

---@class tw.Proof
---@field status "solved"|"sampled"|"bounded"|"softlocks"|"unsolved"|"truncated"|"broken"|"error"
---@field states number
---@field states_at_most true? `states` is an upper bound
---@field is_story boolean the project has no adventure
---@field entries string[] the names of the nodes that the host was taken to start
---@field goals tw.ProofGoal[]
---@field witnesses tw.Finding[] one for each goal that is reached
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
---@field bounds tw.Bound[] how far numbers with no bound were followed
---@field limits tw.Caveat[]
