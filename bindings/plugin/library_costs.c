/* Charges for the work inside Lua's library, where one instruction can take any time. Work that fills new memory needs
 * no charge here: the allocator counts it. */
#include "plugin/lua_runtime.h"
#include <math.h>

enum {
  BYTES_SCANNED_PER_INSTRUCTION = 16,
  OPTIONS_READ_PER_INSTRUCTION = 4,
  VALUES_PUSHED_PER_INSTRUCTION = 4,
  EXPONENTS_PER_INSTRUCTION = 4,
  FRAMES_PER_INSTRUCTION = 4,
  COST_OF_ERROR = 120,
  COST_TO_WRITE_AN_INTEGER = 3,
  COST_TO_WRITE_A_FLOAT = 16,
  MOST_RESULTS = 1000000 /* Lua's stack holds no more */
};

/* Charges for a function, and runs it in the same frame so that its errors keep their name and line. */
typedef int (*meter)(lua_State *L, lua_CFunction function);

typedef struct metering {
  const char *library, *names;
  meter run;
  int first_scanned; /* strings from this argument on are read whole, as text or as numbers; 0 if none is */
} metering;

static size_t length_at(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? lua_rawlen(L, index) : 0;
}

static void charge_for_scan(lua_State *L, size_t bytes) { tw_budget_charge(L, bytes / BYTES_SCANNED_PER_INSTRUCTION); }

static uint64_t count_between(lua_Integer first, lua_Integer last) {
  uint64_t span = (uint64_t)last - (uint64_t)first;
  return last < first ? 0 : span + (span < UINT64_MAX);
}

/* A position in the first argument, within its bounds. */
static lua_Integer position_at(lua_State *L, int index, lua_Integer usual) {
  lua_Integer length = (lua_Integer)length_at(L, 1),
              given = lua_isnoneornil(L, index) ? usual : lua_tointeger(L, index);
  if (given < 0) return given < -length ? 0 : length + given + 1;
  return given > length ? length : given;
}

uint64_t tw_cost_to_write(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TSTRING) return 0;
  if (lua_isinteger(L, index)) return COST_TO_WRITE_AN_INTEGER;
  double exponent = fabs(logb(lua_tonumber(L, index)));
  return COST_TO_WRITE_A_FLOAT + (isfinite(exponent) ? (uint64_t)exponent / EXPONENTS_PER_INSTRUCTION : 0);
}

static int run_plainly(lua_State *L, lua_CFunction function) { return function(L); }

/* How far a function read before it raised is not known, so the pcall that catches it pays for the whole string. */
static int run_on_credit(lua_State *L, lua_CFunction function, int subject) {
  tw_sandbox *sandbox = tw_sandbox_of(L);
  sandbox->owed_on_error = 2 * length_at(L, subject) / BYTES_SCANNED_PER_INSTRUCTION;
  int count = function(L);
  sandbox->owed_on_error = 0;
  tw_budget_note_values(L, count);
  tw_budget_charge(L, (uint64_t)count / VALUES_PUSHED_PER_INSTRUCTION);
  return count;
}

static int run_spreading(lua_State *L, lua_CFunction function) { return run_on_credit(L, function, 1); }

static int run_packing(lua_State *L, lua_CFunction function) {
  tw_budget_charge(L, length_at(L, 1) / OPTIONS_READ_PER_INSTRUCTION + (uint64_t)lua_gettop(L) / 2);
  charge_for_scan(L, length_at(L, 3));
  return run_on_credit(L, function, 2);
}

/* The bits of a NaN depend on the processor, so every NaN is packed as the same one. */
static int run_packing_numbers(lua_State *L, lua_CFunction function) {
  for (int index = 2; index <= lua_gettop(L); index++) {
    if (lua_type(L, index) != LUA_TNUMBER || !isnan(lua_tonumber(L, index))) continue;
    lua_pushnumber(L, NAN);
    lua_replace(L, index);
  }
  return run_packing(L, function);
}

static int run_comparing(lua_State *L, lua_CFunction function) {
  tw_budget_charge(L, length_at(L, 2) / TW_BYTES_COMPARED_PER_INSTRUCTION);
  return function(L);
}

static int run_select(lua_State *L, lua_CFunction function) {
  charge_for_scan(L, length_at(L, 1));
  return function(L);
}

static int run_reading_number(lua_State *L, lua_CFunction function) {
  tw_budget_charge(L, length_at(L, 1) / OPTIONS_READ_PER_INSTRUCTION);
  return function(L);
}

/* Its time grows with the gap between the exponents. */
static int run_fmod(lua_State *L, lua_CFunction function) {
  double gap = logb(lua_tonumber(L, 1)) - logb(lua_tonumber(L, 2));
  if (isfinite(gap) && gap > 0) tw_budget_charge(L, (uint64_t)gap / EXPONENTS_PER_INSTRUCTION);
  return function(L);
}

static int run_format(lua_State *L, lua_CFunction function) {
  for (int index = lua_gettop(L); index > 0; index--)
    if (lua_type(L, index) == LUA_TNUMBER) tw_budget_charge(L, tw_cost_to_write(L, index));
  return function(L);
}

/* An allocation that is refused has no line, so one that must be refused is charged before it is tried. */
static int run_rep(lua_State *L, lua_CFunction function) {
  double size = (double)(length_at(L, 1) + length_at(L, 3)) * lua_tonumber(L, 2);
  double budget = (double)(tw_sandbox_of(L)->limits.plugin_megabytes << 20);
  charge_for_scan(L, length_at(L, 2));
  if (size > 2 * budget && size <= INT32_MAX) tw_budget_charge_bytes(L, (size_t)size);
  return function(L);
}

static int run_utf8_length(lua_State *L, lua_CFunction function) {
  lua_Integer first = position_at(L, 2, 1), last = position_at(L, 3, -1);
  int count = function(L);
  charge_for_scan(L, count_between(first, count == 2 ? lua_tointeger(L, -1) : last));
  return count;
}

static int run_utf8_offset(lua_State *L, lua_CFunction function) {
  bool goes_back = lua_tointeger(L, 2) < 0;
  lua_Integer from = position_at(L, 3, goes_back ? -1 : 1), edge = goes_back ? 0 : (lua_Integer)length_at(L, 1);
  int count = function(L);
  lua_Integer to = lua_isinteger(L, -count) ? lua_tointeger(L, -count) : edge;
  charge_for_scan(L, (size_t)(to > from ? to - from : from - to));
  return count;
}

/* It passes over any number of continuation bytes. */
static int next_code(lua_State *L) {
  charge_for_scan(L, length_at(L, 2));
  lua_Integer from = position_at(L, 2, 0), length = (lua_Integer)length_at(L, 1);
  int count = run_on_credit(L, lua_tocfunction(L, lua_upvalueindex(1)), 1);
  charge_for_scan(L, count_between(from, count ? lua_tointeger(L, -count) : length));
  return count;
}

static int run_utf8_codes(lua_State *L, lua_CFunction function) {
  int count = function(L);
  lua_pushvalue(L, -count);
  lua_pushcclosure(L, next_code, 1);
  lua_replace(L, -count - 1);
  return count;
}

static int run_move(lua_State *L, lua_CFunction function) {
  lua_Integer first = luaL_checkinteger(L, 2);
  tw_budget_charge(L, count_between(first, luaL_checkinteger(L, 3)));
  return function(L);
}

static int run_concat(lua_State *L, lua_CFunction function) {
  lua_Integer first = luaL_checkinteger(L, 3);
  uint64_t count = count_between(first, luaL_checkinteger(L, 4)), cost = 0;
  tw_budget_charge(L, count);
  for (uint64_t index = 0; lua_istable(L, 1) && index < count; index++, lua_pop(L, 1)) {
    lua_rawgeti(L, 1, first + (lua_Integer)index);
    cost += tw_cost_to_write(L, -1);
  }
  tw_budget_charge(L, cost);
  return function(L);
}

/* The length is read once: a __len could answer small when it is charged, and huge when it is used. */
static int run_unpack(lua_State *L, lua_CFunction function) {
  lua_Integer first = luaL_optinteger(L, 2, 1), last = lua_isnoneornil(L, 3) ? luaL_len(L, 1) : luaL_checkinteger(L, 3);
  uint64_t count = count_between(first, last);
  lua_settop(L, 2);
  lua_pushinteger(L, last);
  if (count <= MOST_RESULTS) {
    tw_budget_note_values(L, (int)count);
    tw_budget_charge(L, count / VALUES_PUSHED_PER_INSTRUCTION);
  }
  return function(L);
}

/* After an error, Lua walks every frame that is left. */
static int run_pcall(lua_State *L, lua_CFunction function) {
  int count = function(L), depth = 16;
  if (lua_toboolean(L, -count)) return count;
  for (lua_Debug frame; lua_getstack(L, depth, &frame);) depth *= 2;
  tw_sandbox *sandbox = tw_sandbox_of(L);
  uint64_t owed = sandbox->owed_on_error;
  sandbox->owed_on_error = 0;
  tw_budget_charge(L, COST_OF_ERROR + (uint64_t)depth / FRAMES_PER_INSTRUCTION + owed);
  return count;
}

#define STRING_METATABLE NULL

static const metering meterings[] = {
    {"_G", "pcall", run_pcall, 0},
    {"_G", "error", run_plainly, 2},
    {"_G", "tostring", run_format, 0},
    {"_G", "select", run_select, 0},
    {"_G", "tonumber", run_reading_number, 2},
    {"_G", "rawequal rawget rawset", run_comparing, 0},
    {"math", "abs acos asin atan ceil cos deg exp floor log modf rad sin sqrt tan tointeger ult", run_plainly, 1},
    {"math", "max min", run_plainly, 1},
    {"math", "fmod", run_fmod, 1},
    {"string", "find match gmatch", run_plainly, 3},
    {"string", "gsub", run_plainly, 4},
    {"string", "sub", run_plainly, 2},
    {"string", "char", run_plainly, 1},
    {"string", "byte", run_spreading, 2},
    {"string", "rep", run_rep, 0},
    {"string", "format", run_format, 1},
    {"string", "pack packsize", run_packing_numbers, 2},
    {"string", "unpack", run_packing, 0},
    {"table", "move", run_move, 2},
    {"table", "concat", run_concat, 3},
    {"table", "unpack", run_unpack, 2},
    {"utf8", "char", run_format, 1},
    {"utf8", "codepoint", run_spreading, 2},
    {"utf8", "codes", run_utf8_codes, 0},
    {"utf8", "len", run_utf8_length, 2},
    {"utf8", "offset", run_utf8_offset, 2},
    {STRING_METATABLE, "__add __sub __mul __div __mod __pow __idiv __unm", run_reading_number, 2},
};

typedef struct metered {
  const metering *how;
  lua_CFunction function;
} metered;

static int run_metered(lua_State *L) {
  const metered *target = lua_touserdata(L, lua_upvalueindex(1));
  size_t scanned = 0;
  for (int index = target->how->first_scanned, top = lua_gettop(L); index && index <= top; index++)
    scanned += length_at(L, index);
  if (scanned) charge_for_scan(L, scanned);
  return target->how->run(L, target->function);
}

static void meter_functions(lua_State *L, const metering *how) {
  for (const char *name = how->names; *name; name += *name == ' ') {
    size_t length = strcspn(name, " ");
    lua_pushlstring(L, name, length);
    metered *target = lua_newuserdatauv(L, sizeof *target, 0);
    lua_pushvalue(L, -2);
    lua_rawget(L, -4);
    *target = (metered){how, lua_tocfunction(L, -1)};
    lua_pop(L, 1);
    lua_pushcclosure(L, run_metered, 1);
    lua_rawset(L, -3);
    name += length;
  }
}

void tw_meter_library(lua_State *L) {
  lua_pushliteral(L, "");
  for (size_t index = 0; index < TW_COUNT(meterings); index++, lua_pop(L, 1)) {
    if (meterings[index].library == STRING_METATABLE)
      lua_getmetatable(L, -1);
    else
      lua_getglobal(L, meterings[index].library);
    meter_functions(L, &meterings[index]);
  }
  lua_pop(L, 1);
}
