-- Under LuaJIT, replaces a game's `next` and `answer` with ones that stay in compiled code, over
-- bindings/host/direct_calls.c. Whatever is unusual, wrong arguments included, goes to the ordinary methods.

---@type table, table, table
local Game, native, ffi = ...

local DECLINED, DONE, LINE, OTHER = 0, 1, 2, 4

local TEXT = ffi.typeof "struct { const char *bytes; uint32_t length; }"
local OPTION = ffi.typeof("struct { $ text, id; bool enabled; }", TEXT)
local EVENT = ffi.typeof(
  [[struct {
    double ticket, ms; $ text, id, node, speaker, name, prefix; bool seen; uint32_t option_count; $ options[8];
  }]],
  TEXT,
  OPTION
)
local FUNCTIONS = ffi.typeof(
  [[const struct {
    int (*next)(void *);
    int (*answer)(void *, double, bool, double);
    const $ *(*parts_of)(void *);
    void (*end_loan)(void *);
  } *]],
  EVENT
)

local address, take_loan = native.direct_calls()
local functions = ffi.cast(FUNCTIONS, address)
local direct_next, direct_answer = functions.next, functions.answer
local parts_of, end_loan = functions.parts_of, functions.end_loan
local ordinary_next, ordinary_answer = native.next, native.answer

---@param text table a tw_direct_text
---@return string?
local function string_of(text)
  if text.bytes == nil then return nil end
  return ffi.string(text.bytes, text.length)
end

---@param parts table a tw_direct_event
---@return table
local function line_of(parts)
  local text, id = string_of(parts.text), string_of(parts.id)
  local speaker, name, prefix = string_of(parts.speaker), string_of(parts.name), string_of(parts.prefix)
  local node, seen = string_of(parts.node), parts.seen or nil
  local line = { kind = "line", text = text, id = id, node = node, seen = seen, ms = parts.ms, ticket = parts.ticket }
  if speaker or name or prefix then
    line.speaker, line.name, line.prefix = speaker, name, prefix
  end
  return line
end

---@param parts table a tw_direct_event
---@param count integer
---@return table options the first `count`. Recursion compiles in line, where a short loop would end the trace.
local function options_of(parts, count)
  if count == 0 then return { nil, nil, nil, nil } end
  local options, option = options_of(parts, count - 1), parts.options[count - 1]
  options[count] = { text = string_of(option.text), enabled = option.enabled, id = string_of(option.id) }
  return options
end

---@param parts table a tw_direct_event
---@return table
local function choice_of(parts)
  return { kind = "choice", options = options_of(parts, parts.option_count), ticket = parts.ticket }
end

---@param game any
---@return boolean is_ours it is a game or an engine, which the C functions can tell apart
local function is_handle(game) return type(game) == "userdata" and getmetatable(game) == "talewick" end

---@param format string?
---@return table?, any
function Game:next(format)
  local outcome = format == nil and is_handle(self) and direct_next(self) or DECLINED
  if outcome == DECLINED then return ordinary_next(self, format) end
  if outcome == DONE then return nil end
  if outcome == OTHER then return take_loan(self) end
  -- Protected, so that the loan ends even when Lua runs out of memory, or a finalizer raises.
  local is_made, event = pcall(outcome == LINE and line_of or choice_of, parts_of(self))
  end_loan(self)
  if not is_made then error(event, 0) end
  return event
end

---@param ticket integer
---@param answer integer|string|nil
---@param results table?
---@return true?, any
function Game:answer(ticket, answer, results)
  local is_usual = type(ticket) == "number" and type(answer or 0) == "number" and answer ~= false and results == nil
  local outcome = is_usual and is_handle(self) and direct_answer(self, ticket, answer ~= nil, answer or 0) or DECLINED
  if outcome == DONE then return true end
  if outcome == OTHER then return take_loan(self) end
  return ordinary_answer(self, ticket, answer, results)
end
