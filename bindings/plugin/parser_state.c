/* Runs the LPeg grammars of lua/talewick, out of the plugins' reach and outside their budgets. */
#include "base/number.h"
#include "plugin/lua_runtime.h"
#include "shared/lua_modules.h"
#include <lualib.h>

typedef struct parse_job {
  const char *grammar;
  tw_text input;
  tw_arena *arena;
  tw_value tree;
} parse_job;

enum { LONG_INPUT = 64 << 10, DEEPEST_TREE = 256 };

/* Copies what a parser gave, whose tables are sequences or have strings for keys. A parser is trusted, so there is no
 * limit on size. This raises no Lua error, so it runs outside any call, where the arena may unwind. */
typedef struct copying {
  lua_State *L;
  tw_arena *arena;
  bool is_too_deep;
  tw_pairs open; /* the pairs read so far of each map that is being copied */
} copying;

static tw_value copy_top(copying *copy, int depth);

static tw_value copy_text(copying *copy, int index) {
  tw_text text;
  text.bytes = lua_tolstring(copy->L, index, &text.length);
  return tw_string(tw_arena_copy(copy->arena, text));
}

static tw_value copy_sequence(copying *copy, uint32_t count, int depth) {
  tw_value *items = tw_arena_take(copy->arena, count * sizeof *items);
  for (uint32_t index = 0; index < count; index++) {
    lua_rawgeti(copy->L, -1, index + 1);
    items[index] = copy_top(copy, depth);
    lua_pop(copy->L, 1);
  }
  return tw_sequence(items, count);
}

static tw_value copy_map(copying *copy, int depth) {
  lua_State *L = copy->L;
  uint32_t first = copy->open.count;
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TSTRING) continue;
    tw_value value = copy_top(copy, depth);
    tw_pairs_add(copy->arena, &copy->open, tw_string_text(copy_text(copy, -2)), value);
  }
  uint32_t count = copy->open.count - first;
  if (!count) return tw_sequence(NULL, 0);
  tw_pairs pairs = {tw_arena_take(copy->arena, count * sizeof(tw_pair)), count, count};
  memcpy(pairs.items, copy->open.items + first, count * sizeof(tw_pair));
  copy->open.count = first;
  tw_pairs_sort(&pairs);
  return tw_pairs_value(pairs);
}

static tw_value copy_table(copying *copy, int depth) {
  copy->is_too_deep |= depth == DEEPEST_TREE;
  if (copy->is_too_deep) return tw_null();
  if (!lua_checkstack(copy->L, 3)) tw_raise_no_memory(copy->arena->context);
  uint32_t count = (uint32_t)lua_rawlen(copy->L, -1);
  return count ? copy_sequence(copy, count, depth + 1) : copy_map(copy, depth + 1);
}

static tw_value copy_top(copying *copy, int depth) {
  lua_State *L = copy->L;
  switch (lua_type(L, -1)) {
  case LUA_TBOOLEAN: return tw_boolean(lua_toboolean(L, -1));
  case LUA_TNUMBER:
    return lua_isinteger(L, -1) ? tw_integer(lua_tointeger(L, -1)) : tw_simplest_number(lua_tonumber(L, -1));
  case LUA_TSTRING: return copy_text(copy, -1);
  case LUA_TTABLE: return copy_table(copy, depth);
  default: return tw_null();
  }
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
  const tw_allocator *allocator = user;
  if (!block && new_size == 0) return NULL;
  /* For a new block, Lua passes a type where the old size would be. */
  return allocator->resize(allocator->user, block, block ? old_size : 0, new_size);
}

static int open_libraries(lua_State *L) {
  luaL_openlibs(L);
  luaL_requiref(L, "lpeg", luaopen_lpeg, 0);
  tw_lua_add_shipped_searcher(L);
  return 0;
}

static lua_State *open_state(tw_context *context) {
  lua_State *L = lua_newstate(allocate, &context->allocator);
  if (!L) tw_raise_no_memory(context);
  lua_pushcfunction(L, open_libraries);
  if (lua_pcall(L, 0, 0, 0) == LUA_OK) return L;
  lua_close(L);
  tw_raise_no_memory(context);
}

static int run_parser(lua_State *L) {
  parse_job *job = lua_touserdata(L, 1);
  lua_getglobal(L, "require");
  lua_pushfstring(L, "talewick.%s.parser", job->grammar);
  lua_call(L, 1, 1);
  tw_lua_push(L, tw_string(job->input));
  lua_call(L, 1, 1);
  return 1;
}

static tw_value too_large(tw_arena *arena, const char *reason) {
  const tw_value fault[] = {tw_word("error"), tw_integer(0),
                            tw_string(tw_arena_print(arena, "this is too large to parse: %s", reason))};
  return tw_value_copy(arena, tw_sequence(fault, TW_COUNT(fault)));
}

static void parse_in(void **state, parse_job *job) {
  lua_State *L = *state;
  lua_settop(L, 0);
  lua_pushcfunction(L, run_parser);
  lua_pushlightuserdata(L, job);
  int status = lua_pcall(L, 1, 1, 0);
  if (status == LUA_OK) {
    copying copy = {L, .arena = job->arena};
    job->tree = copy_top(&copy, 0);
    if (copy.is_too_deep) job->tree = too_large(job->arena, "a table nests too deep");
    return;
  }
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  /* LPeg and Lua's string buffers report a failed allocation as an ordinary error. */
  if (status == LUA_ERRMEM || strstr(message, "not enough memory")) {
    /* LPeg keeps a pattern that it had compiled only in part, so this state cannot be used again. */
    lua_close(L);
    *state = NULL;
    tw_raise_no_memory(job->arena->context);
  }
  job->tree = too_large(job->arena, message);
}

tw_value tw_lua_parse(void **state, const char *grammar, tw_text input, tw_arena *arena) {
  parse_job job = {grammar, input, arena, tw_null()};
  if (!*state) *state = open_state(arena->context);
  parse_in(state, &job);
  /* An engine should not keep the memory that a long text needed. */
  if (input.length >= LONG_INPUT) {
    lua_close(*state);
    *state = NULL;
  }
  return job.tree;
}

void tw_lua_close_parser(void *state) { lua_close(state); }
