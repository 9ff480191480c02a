/* Runs the LPeg grammars of lua/talewick, out of the plugins' reach and outside their budgets. */
#include "plugin/lua_runtime.h"
#include "plugin/parser_memory.h"
#include "plugin/parser_tree.h"
#include "shared/lua_modules.h"
#include <lua-lpeg.h>
#include <lualib.h>

typedef struct parse_job {
  const char *grammar;
  tw_value input;
  tw_arena *arena;
  tw_value tree;
} parse_job;

/* An input of this many bytes gets a state of its own. */
enum { LONG_INPUT = 64 << 10 };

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

static lua_State *open_state(tw_context *context, lua_Alloc resize, void *memory) {
  lua_State *L = lua_newstate(resize, memory);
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
  tw_lua_push(L, job->input);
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
    if (!tw_copy_parser_tree(L, job->arena, &job->tree)) job->tree = too_large(job->arena, "a table nests too deep");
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

static void open_and_parse(void **state, tw_parser_memory *memory, parse_job *job) {
  *state = open_state(job->arena->context, tw_parser_resize, memory);
  parse_in(state, job);
}

/* The state is closed afterwards, so that an engine does not keep what the text needed. */
static void parse_apart(parse_job *job) {
  tw_context *context = job->arena->context;
  tw_parser_memory memory = {.allocator = context->allocator};
  void *state = NULL;
  tw_guard guard;
  TW_ATTEMPT(context, &guard) open_and_parse(&state, &memory, job);
  if (state) lua_close(state);
  tw_free_parser_memory(&memory);
  tw_propagate(&guard);
}

tw_value tw_lua_parse(void **state, const char *grammar, tw_value input, tw_arena *arena) {
  parse_job job = {grammar, input, arena, tw_null()};
  if (tw_value_size(input) >= LONG_INPUT) {
    parse_apart(&job);
    return job.tree;
  }
  if (!*state) *state = open_state(arena->context, allocate, &arena->context->allocator);
  parse_in(state, &job);
  return job.tree;
}

void tw_lua_close_parser(void *state) { lua_close(state); }
