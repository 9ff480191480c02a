#include "host/host.h"
#include "host/version_check.h"
#include "shared/lua_modules.h"
#include "system/disk.h"

void tw_refuse_reentry(lua_State *L, const tw_host *host) {
  if (host->L || host->lender) luaL_error(L, "a callback cannot call back into its engine");
}

void tw_check_closable(lua_State *L, const tw_host *host) {
  if (host->L || host->lender == lua_touserdata(L, 1)) tw_refuse_reentry(L, host);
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
  /* A finalizer may have closed it while the arguments were read. */
  if (host->closed && lua_touserdata(L, 1) == host) luaL_error(L, "this engine is closed");
  luaL_checkstack(L, LUA_MINSTACK, "the stack is full");
  if (host->L && host->depth == TW_DEEPEST_HOST_CALL) tw_refuse_reentry(L, host);
  if (host->L) host->outer[host->depth++] = host->L;
  host->L = L;
}

const tw_method *tw_method_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

void tw_host_read_arguments(lua_State *L, tw_host_call *call) {
  int count = (int)tw_method_of(L)->parameter_count;
  if (lua_gettop(L) <= count) lua_settop(L, count + 1);
  for (int index = 0; index < count; index++) {
    /* A save may be longer than the longest string that tw_lua_read takes. */
    size_t length = 0;
    const char *bytes = lua_type(L, index + 2) == LUA_TSTRING ? lua_tolstring(L, index + 2, &length) : NULL;
    luaL_argcheck(L, length <= UINT32_MAX, index + 2, "the string is too long");
    call->arguments[index] = bytes ? (tw_value){.type = TW_STRING, .length = (uint32_t)length, .as.bytes = bytes}
                                   : tw_lua_read(L, index + 2);
  }
}

/* An argument of the wrong type is a mistake in the host's code, so it raises. */
int tw_host_invoke(lua_State *L, tw_host *host, tw_host_call *call) {
  bool has_self = call->engine || call->game;
  tw_status status = tw_invoke(tw_method_of(L), call);
  host->engine = call->engine;
  const tw_error *error = status == TW_ERROR ? tw_engine_error(host->engine) : NULL;
  if (!error || !error->reason || strcmp(error->reason, "host-argument-invalid") != 0)
    return tw_host_return(L, host, status, &call->result);
  int position = (int)tw_value_get(error->args, "position").as.integer;
  tw_value expected = tw_value_get(error->args, "expected");
  tw_host_return(L, host, TW_OK, &expected);
  return luaL_argerror(L, position + has_self, lua_pushfstring(L, "%s expected", lua_tostring(L, -1)));
}

static void add_type(lua_State *L, const char *owner, const char *type, const luaL_Reg *functions,
                     lua_CFunction invoke) {
  lua_newtable(L);
  if (functions) luaL_setfuncs(L, functions, 0);
  const tw_method *method;
  for (size_t index = 0; (method = tw_method_at(index)); index++) {
    if (strcmp(method->owner, owner) != 0) continue;
    lua_getfield(L, -1, method->name);
    lua_CFunction own = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    lua_pushlightuserdata(L, (void *)method);
    lua_pushcclosure(L, own ? own : invoke, 1);
    lua_setfield(L, -2, method->name);
  }
  if (type) {
    luaL_newmetatable(L, type);
    lua_setfield(L, -2, "metatable");
  }
  lua_setfield(L, -2, owner);
}

static int load_shipped(lua_State *L) {
  tw_lua_load_shipped(L, luaL_checkstring(L, 1));
  return 1;
}

static int run_shipped(lua_State *L) {
  load_shipped(L);
  lua_call(L, 0, 1);
  return 1;
}

/* A stock Lua has no searcher for what is built in. A host may also have opened no package library. */
static void offer_modules(lua_State *L) {
  static const luaL_Reg modules[] = {{"talewick.testing", run_shipped},
                                     {"talewick.testing.project", run_shipped},
                                     {"talewick.testing.saves", run_shipped},
                                     {"talewick.testing.dependencies", run_shipped},
                                     {"talewick.json", run_shipped},
                                     {"talewick.disk", tw_open_disk},
                                     {NULL, NULL}};
  int top = lua_gettop(L);
  lua_getfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
  if (lua_istable(L, -1)) luaL_setfuncs(L, modules, 0);
  lua_settop(L, top);
}

int luaopen_talewick(lua_State *L) {
  tw_check_lua_version(L);
  offer_modules(L);
  tw_lua_open_game(L, NULL, NULL);
  tw_lua_load_shipped(L, "talewick.host");
  lua_newtable(L);
  add_type(L, "talewick", NULL, tw_module_functions, tw_invoke_on_module);
  add_type(L, "engine", TW_ENGINE_TYPE, tw_engine_functions, tw_invoke_on_engine);
  add_type(L, "game", TW_GAME_TYPE, tw_game_functions, tw_invoke_on_game);
  add_type(L, "error", TW_ERROR_TYPE, NULL, NULL);
  lua_pushstring(L, TW_VERSION);
  lua_setfield(L, -2, "VERSION");
  lua_pushcfunction(L, load_shipped);
  lua_setfield(L, -2, "chunk");
  lua_call(L, 1, 1);
  return 1;
}
