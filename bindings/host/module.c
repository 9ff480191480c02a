#include "host/host.h"
#include "shared/lua_modules.h"

static void set_text(lua_State *L, const char *key, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, key);
}

static void set_count(lua_State *L, const char *key, uint32_t count) {
  if (!count) return;
  lua_pushinteger(L, count);
  lua_setfield(L, -2, key);
}

static void push_problem(lua_State *L, const tw_error *error) {
  lua_newtable(L);
  set_text(L, "code", error->code);
  set_text(L, "message", error->message);
  set_text(L, "file", error->file);
  set_text(L, "plugin", error->plugin);
  set_text(L, "traceback", error->traceback);
  set_count(L, "line", error->line);
  set_count(L, "column", error->column);
  luaL_getmetatable(L, TW_ERROR_TYPE);
  lua_setmetatable(L, -2);
}

/* The first problem, with all of them under `problems`. */
static void push_error(lua_State *L, const tw_error *first) {
  push_problem(L, first);
  lua_newtable(L);
  int count = 0;
  for (const tw_error *error = first; error; error = error->next) {
    push_problem(L, error);
    lua_rawseti(L, -2, ++count);
  }
  lua_setfield(L, -2, "problems");
}

void tw_refuse_reentry(lua_State *L, const tw_host *host) {
  if (host->L) luaL_error(L, "a callback cannot call back into its engine");
}

tw_host *tw_check_host(lua_State *L) {
  tw_host *host = luaL_checkudata(L, 1, TW_ENGINE_TYPE);
  if (host->closed) luaL_error(L, "this engine is closed");
  tw_refuse_reentry(L, host);
  return host;
}

void tw_host_keep(lua_State *L, int slot) {
  lua_getuservalue(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
}

void tw_host_begin(lua_State *L, tw_host *host) {
  luaL_checkstack(L, LUA_MINSTACK, "the stack is full");
  host->L = L;
}

int tw_host_finish(lua_State *L, tw_host *host, tw_status status) {
  host->L = NULL;
  if (status == TW_OK) return 0;
  lua_pushnil(L);
  push_error(L, tw_engine_error(host->engine));
  return 2;
}

int tw_host_return(lua_State *L, tw_host *host, tw_status status, const tw_value *value) {
  if (tw_host_finish(L, host, status)) return 2;
  tw_lua_push(L, value ? *value : (tw_value){.type = TW_BOOLEAN, .as.boolean = true});
  return 1;
}

static int shipped_file(lua_State *L) {
  lua_pushstring(L, tw_shipped_file(tw_lua_check_text(L, 1)));
  return 1;
}

static void add_type(lua_State *L, const char *field, const char *type, const luaL_Reg *functions) {
  lua_newtable(L);
  if (functions) luaL_setfuncs(L, functions, 0);
  luaL_newmetatable(L, type);
  lua_setfield(L, -2, "metatable");
  lua_setfield(L, -2, field);
}

static int run_shipped(lua_State *L) {
  tw_lua_load_shipped(L, luaL_checkstring(L, 1));
  lua_call(L, 0, 1);
  return 1;
}

/* A stock Lua has no searcher for what is built in. A host may also have opened no package library. */
static void offer_test_helper(lua_State *L) {
  static const char *const modules[] = {"talewick.testing", "talewick.testing.project", "talewick.testing.saves",
                                        "talewick.json", NULL};
  int top = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
  for (const char *const *name = modules; *name && lua_istable(L, -1); name++) {
    lua_pushcfunction(L, run_shipped);
    lua_setfield(L, -2, *name);
  }
  lua_settop(L, top);
}

int luaopen_talewick(lua_State *L) {
  offer_test_helper(L);
  tw_lua_open_game(L, NULL, NULL);
  tw_lua_load_shipped(L, "talewick.host");
  lua_newtable(L);
  add_type(L, "engine", TW_ENGINE_TYPE, tw_engine_functions);
  add_type(L, "game", TW_GAME_TYPE, tw_game_functions);
  add_type(L, "error", TW_ERROR_TYPE, NULL);
  set_text(L, "VERSION", TW_VERSION);
  set_text(L, "SHIPPED", TW_SHIPPED);
  lua_pushcfunction(L, shipped_file);
  lua_setfield(L, -2, "shipped_file");
  lua_call(L, 1, 1);
  return 1;
}
