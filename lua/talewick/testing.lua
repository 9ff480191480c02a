-- Runs a plugin's handlers on a given state, for its specs. It runs on Lua 5.4 and on LuaJIT.
-- docs/testing.md explains it, and lua/types/testing.lua has its types.
local find_dependencies = require "talewick.testing.dependencies"
local json = require "talewick.json"
local project = require "talewick.testing.project"
local saves = require "talewick.testing.saves"
local tw = require "talewick"

local testing = {}

local Test = {}
Test.__index = Test

local OPTIONS = {}
for name in ("plugins without settings game checkpoint idle files items characters inventory flags"):gmatch "%S+" do
  OPTIONS[name] = true
end
OPTIONS.variables = true
OPTIONS.storage, OPTIONS.versions, OPTIONS.seed, OPTIONS.lang, OPTIONS.limits = true, true, true, true, true

---The names of the helper's own commands, flags and files begin with this.
local OWN = "talewick_testing_"

---A script that never stops must fail its spec, and not hang it.
local MOST_EVENTS = 100000

---@generic T
---@param result T?
---@param err any
---@return T
local function need(result, err)
  if result == nil then error(tostring(err), 0) end
  return result
end

---@return string folder the nearest with a plugin.json, above a file that called
local function plugin_under_test()
  for level = 3, math.huge do
    local caller = debug.getinfo(level, "S")
    if not caller then break end
    local folder = caller.source:find "^@" and (caller.source:match "^@(.*)/" or ".")
    for _ = 1, folder and 4 or 0 do
      if project.read_from_disk(folder .. "/plugin.json") then return folder end
      folder = folder:find "[^/.]$" and (folder:match "^(.*)/" or ".") or folder .. "/.."
    end
    if folder then break end
  end
  error("there is no plugin.json above this spec, so say which to load: plugins = { PATH }", 3)
end

---Reads lines, and lets presentations and waits finish, until the game needs an answer or has nothing to do.
---@param test table
---@param result table
local function run_on(test, result)
  for _ = 1, MOST_EVENTS do
    local event, err = test.game:next()
    if err then need(nil, err) end
    if not event and not test.game:hurry() then return end
    event = event or {}
    if event.kind then result.events[#result.events + 1] = event end
    if event.kind == "line" then result.lines[#result.lines + 1] = event.text end
    if event.kind == "error" then result.error = event end
    if event.kind == "log" then
      result.logs[#result.logs + 1] = event.text
      io.stderr:write(string.format("%s:%s: %s\n", tostring(event.file), tostring(event.line), event.text))
    end
    if event.kind == "withdrawn" and test.open and test.open.ticket == event.closes then test.open = nil end
    if event.ticket and (event.kind == "line" or event.kind == "present") then
      need(test.game:answer(event.ticket))
    elseif event.ticket then
      test.open = event
    end
  end
  error("the game is still running after " .. MOST_EVENTS .. " events", 0)
end

---@param flags table<string, any>
---@param name string
---@return table? parts what `into` has spread below that flag, as tables again
local function parts_below(flags, name)
  local parts
  for flag, value in pairs(flags) do
    local part = flag:sub(1, #name + 1) == name .. "." and flag:sub(#name + 2):match "^[^.]+"
    if part then
      parts = parts or {}
      parts[part:find "^%d+$" and tonumber(part) or part] = parts_below(flags, name .. "." .. part) or value
    end
  end
  return parts
end

---@param test table
---@return table
local function read_save(test)
  test.files[OWN .. "save.json"] = need(test.game:save())
  return need(test.engine:read(OWN .. "save.json"))
end

---@param test table
---@param refusal tw.Error? of the input that was just given
---@return tw.testing.Result
local function settle(test, refusal)
  local result = { events = {}, lines = {}, logs = {}, error = refusal }
  run_on(test, result)
  result.question = test.open and test.open.kind ~= "error" and test.open or nil
  result.state, result.storage = need(test.game:state()), saves.from_saved(read_save(test).storage or {})
  local flags = result.state.flags
  result.outcome = test.into and flags[test.into]
  result.results = result.outcome and (parts_below(flags, test.into) or {})
  for flag in pairs(flags) do
    if flag:sub(1, #OWN) == OWN then flags[flag] = nil end
  end
  return result
end

---A guide holds the game until the player does what it asks, so that is done first, unless it is the input itself.
---@param test table
---@param method string
---@param verb any
---@param target any
local function follow_guides(test, method, verb, target)
  local guide = need(test.game:view()).guide
  while guide and not (method == "act" and verb == guide.verb and target == guide.target) do
    if not test.game:act(guide.verb, guide.target) then return end
    settle(test)
    guide = need(test.game:view()).guide
  end
end

---Gives the game an input. An error left open by the last one is cancelled first.
---@param test table
---@param into string? the flag that takes an action's outcome
---@param method string
---@return tw.testing.Result
local function begin(test, into, method, ...)
  if test.open and test.open.kind == "error" then test:answer "cancel" end
  follow_guides(test, method, ...)
  local _, refusal = test.game[method](test.game, ...)
  -- A refusal leaves alone an action that is waiting for its answer.
  if not refusal or not test.open then test.into = into end
  return settle(test, refusal)
end

---@param test table
---@param save string?
local function open_game(test, save)
  local options = { seed = test.seed, lang = test.lang, save = save }
  if not save then options.checkpoint, options.idle = test.checkpoint, test.idle end
  local game = need(test.engine:play(test.path, options))
  if test.game then test.game:close() end
  test.game, test.open = game, nil
end

---@param inventory table? ids, or counts by id
---@return { item: string, count: integer? }[] lots those in the list first, and the others by id
local function lots_in(inventory)
  local lots, counted = {}, {}
  for key, value in pairs(inventory or {}) do
    if type(key) == "number" then lots[key] = { item = value } else counted[#counted + 1] = key end
  end
  table.sort(counted)
  for _, item in ipairs(counted) do
    lots[#lots + 1] = { item = item, count = (inventory or {})[item] }
  end
  return lots
end

---The bare game takes on those of the inventory's items that no plugin or story has brought.
---@param test table
---@param options tw.testing.Options
local function declare_missing_items(test, options)
  local missing = {}
  for _, lot in ipairs(options.game == nil and lots_in(options.inventory) or {}) do
    local is_unknown = test.game:holds { has = lot.item } == nil
    if is_unknown then missing[lot.item] = { name = lot.item, stack = lot.count and true } end
  end
  if not next(missing) then return end
  for path, text in pairs(project.files(options, missing)) do
    test.files[path] = text
  end
  open_game(test)
end

---@param test table
---@param options tw.testing.Options
local function arrange(test, options)
  for name, value in pairs(options.variables or {}) do
    need(test.game:set_variable(name, value))
  end
  local function must(is_done, err)
    if not is_done then error("the inventory and flags cannot be set: " .. err.message, 0) end
  end
  for flag, value in pairs(options.flags or {}) do
    must(test.game:set(flag, value))
  end
  for _, lot in ipairs(lots_in(options.inventory)) do
    must(test.game:gain(lot.item, lot.count))
    must(test.game:count(lot.item) >= (lot.count or 1), { message = "the bag did not take " .. lot.item })
  end
  if options.inventory or options.flags then settle(test) end
end

---Loads a save that has the given storage, which the plugins migrate if it is of an earlier version.
---@param test table
---@param options tw.testing.Options
local function restore_storage(test, options)
  local saved = read_save(test)
  local storage, versions, known = saved.storage or {}, saved.plugins or {}, {}
  for _, plugin in ipairs(need(test.engine:plugins(test.path))) do
    known[plugin.name] = plugin.version or "0"
  end
  for name, content in pairs(options.storage) do
    if not known[name] then error(string.format("storage goes by plugin, and none is called %q", name), 0) end
    storage[name], versions[name] = saves.to_saved(content), (options.versions or {})[name] or known[name]
  end
  open_game(test, saves.with_member(saves.with_member(need(test.game:save()), "storage", storage), "plugins", versions))
  settle(test)
end

---@param options tw.testing.Options?
---@return tw.testing.Test
function testing.start(options)
  options = options or {}
  for name in pairs(options) do
    if not OPTIONS[name] then error(string.format("unknown option %q", tostring(name)), 2) end
  end
  local test = setmetatable({ seed = options.seed or "test", lang = options.lang, count = 0 }, Test)
  test.path, test.files = type(options.game) == "string" and options.game or project.PATH, project.files(options, {})
  test.checkpoint, test.idle = options.checkpoint, options.idle
  local reader = project.reader(test.files)
  test.engine = need(tw.new {
    plugins = find_dependencies(options.plugins or { plugin_under_test() }, options.game, reader),
    settings = options.settings,
    without = options.without,
    limits = options.limits,
    lang = options.lang,
    reader = reader,
    strict = true,
    audit = true,
  })
  need(test.engine:command(OWN .. "emit", function(game, args) game:emit(args.event, args.data) end))
  open_game(test)
  declare_missing_items(test, options)
  test.opening = settle(test)
  arrange(test, options)
  if options.storage then restore_storage(test, options) end
  return test
end

function Test:run(name, args)
  self.count = self.count + 1
  local into = OWN .. self.count
  return begin(self, into, "play", { { custom = name, args = args, into = into } })
end

function Test:emit(event, data) return self:run(OWN .. "emit", { event = event, data = data }) end
function Test:play(commands) return begin(self, nil, "play", commands) end
function Test:act(verb, first, second) return begin(self, nil, "act", verb, first, second) end
function Test:verb(name, args) return begin(self, nil, "verb", name, args) end
function Test:story(entry) return begin(self, nil, "start", entry) end
function Test:look() return settle(self) end

function Test:answer(answer, results)
  if not self.open then error("no question, choice or error is open", 2) end
  local _, refusal = self.game:answer(self.open.ticket, answer, results)
  if not refusal then self.open = nil end
  return settle(self, refusal)
end

function Test:save_and_load()
  open_game(self, need(self.game:save()))
  return settle(self)
end

-- In a list, unlike anywhere else, a condition that fails gives its error every time.
function Test:holds(name, args)
  local condition = { custom = name, args = args }
  if self.open and self.open.kind ~= "error" then return need(self.game:holds(condition)) end
  local result = self:play { { ["if"] = condition, ["then"] = { "holds" } } }
  if result.error then return nil, result.error end
  return result.lines[1] ~= nil
end

function Test:render(template)
  self.count = self.count + 1
  local name = OWN .. self.count
  self.files[name .. ".json"] = json.encode { generators = { [name] = { templates = template } } }
  local loaded, err = self.engine:load(name .. ".json")
  if not loaded then return nil, err end
  local drawn
  drawn, err = self.engine:draw(name, { seed = self.seed })
  return drawn and drawn.results[1], err
end

function Test:filter(name, ...)
  local literals = {}
  for index, value in ipairs { ... } do
    literals[index] = type(value) == "string" and "'" .. value:gsub("['\\]", "\\%0") .. "'" or json.encode(value)
  end
  local arguments = literals[2] and "(" .. table.concat(literals, ", ", 2) .. ")" or ""
  return self:render(string.format("{{ (%s)|%s%s }}", literals[1] or "''", name, arguments))
end

function Test:close()
  self.game:close()
  self.engine:close()
end

return testing
