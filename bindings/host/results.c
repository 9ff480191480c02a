/* Copies what the core lends, a value or an error, into the host's Lua. */
#include "host/host.h"

typedef struct loan {
  const tw_value *value;
  const tw_error *error;
  bool with_json;
} loan;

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
  set_text(L, "reason", error->reason);
  set_text(L, "fix", error->fix);
  tw_lua_push(L, error->args);
  lua_setfield(L, -2, "args");
  set_text(L, "file", error->file);
  set_text(L, "plugin", error->plugin);
  set_text(L, "traceback", error->traceback);
  set_count(L, "line", error->line);
  set_count(L, "column", error->column);
  set_count(L, "end_line", error->end_line);
  set_count(L, "end_column", error->end_column);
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

static bool add_to_buffer(void *buffer, const char *bytes, size_t length) {
  luaL_addlstring(buffer, bytes, length);
  return true;
}

static void push_json(lua_State *L, tw_value value) {
  luaL_Buffer json;
  luaL_buffinit(L, &json);
  tw_value_write_json(value, (tw_sink){add_to_buffer, &json});
  luaL_pushresult(&json);
}

int tw_host_copy(lua_State *L) {
  const loan *lent = lua_touserdata(L, 1);
  if (lent->error) {
    lua_pushnil(L);
    push_error(L, lent->error);
    return 2;
  }
  tw_lua_push(L, *lent->value);
  if (lent->with_json) push_json(L, *lent->value);
  return 1 + lent->with_json;
}

/* The copy is protected so that the loan ends even when Lua runs out of memory, or a finalizer raises. */
static int copy(lua_State *L, tw_host *host, loan lent) {
  int top = lua_gettop(L);
  lua_getuservalue(L, 1);
  lua_rawgeti(L, -1, TW_SLOT_COPY);
  lua_remove(L, -2);
  lua_pushlightuserdata(L, &lent);
  host->lender = lua_touserdata(L, 1);
  int failed = lua_pcall(L, 1, LUA_MULTRET, 0);
  host->lender = NULL;
  return failed ? lua_error(L) : lua_gettop(L) - top;
}

int tw_host_finish(lua_State *L, tw_host *host, tw_status status) {
  host->L = host->depth ? host->outer[--host->depth] : NULL;
  return status == TW_OK ? 0 : copy(L, host, (loan){.error = tw_engine_error(host->engine)});
}

int tw_host_return(lua_State *L, tw_host *host, tw_status status, const tw_value *value) {
  if (tw_host_finish(L, host, status)) return 2;
  if (value && value->type >= TW_STRING) return copy(L, host, (loan){.value = value});
  tw_lua_push(L, value ? *value : (tw_value){.type = TW_BOOLEAN, .as.boolean = true});
  return 1;
}

int tw_host_return_with_json(lua_State *L, tw_host *host, tw_status status, const tw_value *value) {
  if (tw_host_finish(L, host, status)) return 2;
  return copy(L, host, (loan){.value = value, .with_json = value->type != TW_NULL});
}
