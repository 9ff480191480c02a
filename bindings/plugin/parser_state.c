/* Runs the LPeg grammars of lua/talewick, out of the plugins' reach and outside their budgets. */
#include "plugin/lua_runtime.h"
#include "shared/lua_modules.h"
#include <lua-lpeg.h>
#include <lualib.h>

typedef struct parse_job {
  const char *grammar;
  tw_value input, tree;
} parse_job;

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

/* Returns the tree and its anchor, which keep the value alive. */
static int run_parser(lua_State *L) {
  parse_job *job = lua_touserdata(L, 1);
  lua_getglobal(L, "require");
  lua_pushfstring(L, "talewick.%s.parser", job->grammar);
  lua_call(L, 1, 1);
  tw_lua_push(L, job->input);
  lua_call(L, 1, 1);
  job->tree = tw_lua_read_tree(L, -1);
  return 2;
}

tw_value tw_lua_parse(void **state, const char *grammar, tw_value input, tw_arena *arena) {
  if (!*state) *state = open_state(arena->context);
  lua_State *L = *state;
  parse_job job = {grammar, input, tw_null()};
  lua_settop(L, 0);
  lua_pushcfunction(L, run_parser);
  lua_pushlightuserdata(L, &job);
  int status = lua_pcall(L, 1, 2, 0);
  if (status == LUA_OK) return tw_value_copy(arena, job.tree);
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  /* LPeg and Lua's string buffers report a failed allocation as an ordinary error. */
  if (status == LUA_ERRMEM || strstr(message, "not enough memory")) {
    /* LPeg keeps a pattern that it had compiled only in part, so this state cannot be used again. */
    lua_close(L);
    *state = NULL;
    tw_raise_no_memory(arena->context);
  }
  const tw_value fault[] = {tw_word("error"), tw_integer(0),
                            tw_string(tw_arena_print(arena, "this is too large to parse: %s", message))};
  return tw_value_copy(arena, tw_sequence(fault, TW_COUNT(fault)));
}

void tw_lua_close_parser(void *state) { lua_close(state); }
