-- Times runaway plugins under the default limits: `./dev run run bench/containment.lua [WORDS]` runs the cases whose
-- name holds WORDS, or all. It prints processor time, and how each call ended.
local tw = require "talewick"

local GAME = [[
id: bench
hero: ann
characters: { ann: { name: Ann } }
items: { rope: { name: rope } }
start: { room: cell }
rooms:
  - { id: cell, name: Cell, hotspots: { door: { name: door } }, on: [{ verb: open, a: door, do: [{ custom: go }] }] }
]]

local TABLES = [[
lists: { word: [a, b, c] }
generators:
  small: { templates: "{{ pick('word') }}" }
  picks: { templates: "EACH{% set x = pick('word') %}END" }
  loops: { templates: "EACH{% set x = i + j %}END" }
  calls: { templates: "EACH{{ nothing() }}END" }
]]
local NUMBERS = "[" .. ("1"):rep(250, ",") .. "]"
TABLES = TABLES:gsub("%u%u+", {
  EACH = "{% for i in " .. NUMBERS .. " %}{% for j in " .. NUMBERS .. " %}",
  END = "{% endfor %}{% endfor %}",
})

local PLUGIN = [[
local tw = require "talewick"
tw.func("nothing", function() return "" end)
local function list(count, value) local t = {} for i = 1, count do t[i] = value or i end return t end
local function map(count, prefix) local t = {} for i = 1, count do t[prefix .. i] = i end return t end
local function long(text, count) return text:rep(1000):rep(count // 1000) end
local function deep(count, last) if count == 0 then return last() end return 1 + deep(count - 1, last) end
local function pass(...) return ... end
tw.command("go", { writes = { flags = { "*" } }, run = function(game)
  %s
  for i = 1, %d do %s end
end })]]

local TEXT, DIGITS, ACCENTS = 's = long("x", 8e6)', 's = long("0", 8e6)', 's = long("e\\u{301}", 1e5)'

---A name, what runs once, and what then runs without end.
---@type [string, string, string][]
local BOUNDED = {
  { "empty loop", "", "" },
  { "pcall of a loop", "", "pcall(function() while true do end end)" },
  { "new tables", "t = {}", "t[i] = {}" },
  { "new strings", "", "local _ = 'k' .. i" },
  { "new strings, kept", "t = {}", "t[i] = 'k' .. i" },
  { "new metatables", "t = {}", "t[i] = setmetatable({}, {})" },
  { "joining long strings", TEXT, "local _ = s .. s" },
  { "pattern: twelve a*", "", "('a'):rep(40):find(('a*'):rep(12) .. 'b')" },
  { "pattern: a? and a", "", "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40))" },
  { "pattern: captures", "", "('a'):rep(40):find(('(a-)'):rep(12) .. '%1b')" },
  { "pattern: trim", "s = 'x' .. long(' ', 1e4) .. 'x'", "s:match '^%s*(.-)%s*$'" },
  { "pattern: long set", TEXT .. " p = '[' .. ('%d'):rep(5000) .. 'x]*y'", "s:find(p)" },
  { "pattern: %b", "s = long('(', 1e6)", "s:find '%b()'" },
  { "pattern: %f", TEXT, "s:find '%f[%d]'" },
  { "pattern: plain find", TEXT .. " p = long('x', 1e6) .. 'y'", "s:find(p, 1, true)" },
  { "pattern: gmatch", TEXT, "for _ in s:gmatch '' do end" },
  { "pattern: gsub by text", TEXT .. " p = ('%0'):rep(1000)", "s:gsub('', p)" },
  { "pattern: gsub by position", TEXT, "s:gsub('()', '%1')" },
  { "pattern: gsub by function", TEXT, "s:gsub('.', type)" },
  { "pattern: gsub by table", TEXT, "s:gsub('.', { x = 1e300 })" },
  { "tonumber", DIGITS, "tonumber(s)" },
  { "tonumber of floats", "s = ('1'):rep(190) .. 'e-300'", "tonumber(s)" },
  { "arithmetic on a string", DIGITS, "local _ = s + 1" },
  { "a string for a number", DIGITS .. " s = s .. '.5'", "math.abs(s)" },
  { "math.fmod", "", "math.fmod(1e308, 3e-308)" },
  { "math.random", "", "math.random(6)" },
  { "tostring", "", "tostring(1e308)" },
  { "rawequal", TEXT .. " t = long('x', 8e6)", "rawequal(s, t)" },
  { "utf8.len", "s = long('\\u{e9}', 4e6)", "utf8.len(s)" },
  { "utf8.offset", TEXT, "utf8.offset(s, 7e6)" },
  { "utf8.codepoint", TEXT, "utf8.codepoint(s, 1, 9e5)" },
  { "utf8.codepoint that fails", "s = long('x', 9e5) .. '\\255'", "pcall(utf8.codepoint, s, 1, -1)" },
  { "utf8.codes", "s = 'x' .. long('\\128', 8e6)", "pcall(function() for _ in utf8.codes(s) do end end)" },
  { "string.byte", TEXT, "s:byte(1, 9e5)" },
  { "string.rep", "", "('x'):rep(1e6)" },
  { "string.rep of nothing", "", "(''):rep(1 << 50)" },
  { "string.upper", TEXT, "s:upper()" },
  { "string.format of text", TEXT, "('%.1s'):format(s)" },
  { "string.format of floats", "p = ('%.99f'):rep(20) t = list(20, 1e308)", "p:format(table.unpack(t))" },
  { "string.pack", "s = long(' ', 8e6)", "s:pack()" },
  { "string.packsize", "s = long('i', 8e6)", "s:packsize()" },
  { "string.unpack that fails", TEXT, "pcall(string.unpack, 'z', s)" },
  { "table.unpack", "", "table.unpack({}, 1, 9e5)" },
  { "table.concat", "t = list(1e5, '')", "table.concat(t)" },
  { "table.concat of floats", "t = list(1e5, 1e308)", "table.concat(t)" },
  { "table.move", "t = {}", "table.move(t, 1 << 62, (1 << 62) + 500, 1)" },
  { "table.insert at the front", "t = {}", "table.insert(t, 1, i)" },
  { "table.sort", "t = list(1e4)", "table.sort(t)" },
  { "table.sort of long strings", TEXT .. " t = { s, s .. 'y', s .. 'z' }", "table.sort(t)" },
  { "select", "", "(function(...) while true do select('#', ...) end end)(table.unpack({}, 1, 3e5))" },
  { "passing varargs", "", "(function(...) while true do pass(...) end end)(table.unpack({}, 1, 2e5))" },
  { "growing varargs", "function f(...) return f(1, ...) end", "f()" },
  { "pairs", "t = map(2e5, 'k')", "pairs(t)" },
  { "pairs over a small table", "t = map(4000, 'k')", "pairs(t)" },
  { "pairs over long keys", "t = map(200, long('x', 1e5))", "pairs(t)" },
  { "next", "t = map(2e5, 'k')", "next(t)" },
  { "next over a small table", "t = map(4000, 'k')", "next(t)" },
  { "next over long keys", "t = map(200, long('x', 1e5))", "next(t)" },
  { "error", "", "pcall(error)" },
  { "error in an argument", "", "pcall(string.char, -1)" },
  { "error with a long string", TEXT, "pcall(error, s, 0)" },
  { "error under deep recursion", "", "deep(1e5, function() while true do pcall(error) end end)" },
  { "endless recursion", "", "pcall(deep, -1)" },
  { "require", "", "pcall(require, 'none')" },
  { "game:name", "", "game:name 'rope'" },
  { "game:roll", "", "game:roll '100d1000!'" },
  { "game:roll with rerolls", "", "pcall(game.roll, game, '100d20r<19')" },
  { "game:draw", "", "game:draw 'small'" },
  { "game:draw of a shop", "", "game:draw 'table.shop'" },
  { "game:draw of many picks", "", "game:draw 'picks'" },
  { "game:draw of long loops", "", "game:draw 'loops'" },
  { "game:draw that calls back", "", "game:draw 'calls'" },
  { "game:holds", "t = { all = list(1e4, { has = 'rope' }) }", "game:holds(t)" },
  { "game:play", "t = list(1e3, 'Hello.')", "t[1] = 'Line ' .. i game:play(t)" },
  { "game:set", "", "game:set('flag' .. -i, i)" },
  { "game:set to long text", TEXT, "game:set('flag', s)" },
  { "game:set to accents", ACCENTS, "game:set('flag', s)" },
  { "game:set to a pile of accents", "s = 'e' .. long('\\u{301}\\u{316}', 1e5)", "game:set('flag', s)" },
  { "game:has of no such item", "", "pcall(game.has, game, 'ropes')" },
  { "game:emit of a map", "t = map(2e5, 'k')", "game:emit('e', t)" },
  { "game:emit that fails", "t = map(200, long('x', 1e5)) t.z = type", "pcall(game.emit, game, 'e', t)" },
  { "storage: new keys", "", "game.storage[-i] = i" },
  { "storage: a list", "t = list(1e5)", "game.storage.list = t" },
  { "storage: tables", "t = list(1e5, {})", "game.storage.list = t" },
  { "storage: a long key", TEXT .. " game.storage[s] = 1", "local _ = game.storage[s]" },
  { "storage: pairs", "game.storage.list = list(1e4)", "for _ in pairs(game.storage.list) do end" },
}

local CHAIN = "t = {} for _ = 1, %d do t = setmetatable({}, { %s = t }) end"
local NEGATIVES = "t = t or {} for k = 1, 5e5 do t[-k] = %s end "
local COLLIDING = "t = {} for k = 1, 1e4 do t[k * 16383] = 1 end"
local ROUNDS = 100

---Single instructions of Lua's, whose work cannot be seen. These run ROUNDS times, and the time is that of one.
---@type [string, string, string][]
local UNBOUNDED = {
  { "== on 8 MB strings", TEXT .. " t = long('x', 8e6)", "local _ = s == t" },
  { "< on 8 MB strings", "s = long('\\0', 8e6)", "local _ = s < s" },
  { "an 8 MB key", TEXT .. " t = { [long('x', 8e6)] = 1 }", "local _ = t[s]" },
  { "an 8 MB string as a loop's limit", DIGITS, "for _ = 1, s do end" },
  { "a thousand reads through 1,990 __index", CHAIN:format(1990, "__index"), "for _ = 1, 1000 do _ = t.x end" },
  { "a call through 5,000 __call", CHAIN:format(5000, "__call"), "pcall(t)" },
  { "a thousand floats joined", "x = 1e308", "for _ = 1, 1000 do _ = x .. '' end" },
  { "a thousand float remainders", "x = 1e308", "for _ = 1, 1000 do _ = x % 3e-308 end" },
  { "next on 500,000 emptied slots", NEGATIVES:format(1) .. NEGATIVES:format(nil), "next(t)" },
  { "a hundred misses among colliding keys", COLLIDING, "for _ = 1, 100 do _ = t[16383e5] end" },
}

---@param setup string
---@param body string
---@param rounds integer
---@param calls integer? how often to call it, unless it fails first
---@return number seconds of the slowest call
---@return string ending
local function measure(setup, body, rounds, calls)
  local files = { ["p/game.yaml"] = GAME, ["p/tables/t.yaml"] = TABLES }
  files["p/plugins/mod.lua"] = PLUGIN:format(setup, rounds, body)
  local folders = { p = { "game.yaml", "plugins", "tables" } }
  folders["p/plugins"], folders["p/tables"] = { "mod.lua" }, { "t.yaml" }
  local reader = { read = function(path) return files[path] end, list = function(path) return folders[path] end }
  local engine <close> = assert(tw.new { reader = reader })
  local game <close> = assert(engine:play("p", { seed = 1 }))
  repeat
  until not game:next()
  local slowest, ending = 0, nil
  for _ = 1, calls or 1 do
    local started = os.clock()
    assert(game:act("open", "door"))
    for event in function() return (game:next()) end do
      if event.kind == "error" then ending = event.message:gsub('^.-"mod": ', ""):sub(1, 60) end
    end
    slowest = math.max(slowest, os.clock() - started)
    if ending then break end
  end
  return slowest, ending or "no error"
end

local wanted, worst, worst_name = arg[1] or "", 0, "none"
for _, case in ipairs(BOUNDED) do
  if case[1]:find(wanted, 1, true) then
    local seconds, ending = measure(case[2], case[3], math.maxinteger)
    print(("%-40s %8.3f s  %s"):format(case[1], seconds, ending))
    io.stdout:flush()
    if seconds > worst then worst, worst_name = seconds, case[1] end
  end
end
print(("\nThe slowest: %s, %.3f s\n\nNot bounded; the time of one:"):format(worst_name, worst))
for _, case in ipairs(UNBOUNDED) do
  if case[1]:find(wanted, 1, true) then
    local seconds, ending = measure(case[2], case[3], ROUNDS)
    print(("%-40s %8.3f ms %s"):format(case[1], (seconds - measure(case[2], "", 0)) * 1000 / ROUNDS, ending))
  end
end
local HOARD = "the slowest call of a hoarder"
if HOARD:find(wanted, 1, true) then
  print(("%-40s %8.3f s  %s"):format(HOARD, measure("kept = { kept }", "kept[i + 1] = {}", 100000, 1000)))
end
