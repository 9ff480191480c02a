#include "host/hosted_game.h"

static tw_hosted_game *to_game(lua_State *L) {
  tw_hosted_game *hosted = lua_touserdata(L, 1);
  return hosted && lua_rawlen(L, 1) == sizeof *hosted && hosted->stamp == tw_game_functions ? hosted : NULL;
}

/* Whether a handler may read the game just now is for the core to say. */
static tw_hosted_game *check_game(lua_State *L, bool only_reads) {
  tw_hosted_game *hosted = to_game(L);
  if (!hosted) hosted = luaL_checkudata(L, 1, TW_GAME_TYPE);
  if (!hosted->game) luaL_error(L, "this game is closed");
  if (!only_reads || hosted->host->lender) tw_refuse_reentry(L, hosted->host);
  return hosted;
}

/* A finalizer may have closed the game while the arguments were read. */
static tw_game *begin(lua_State *L, const tw_hosted_game *hosted) {
  if (!hosted->game) luaL_error(L, "this game is closed");
  tw_host_begin(L, hosted->host);
  return hosted->game;
}

static int64_t check_integer(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TNUMBER);
  tw_value number = tw_lua_read_number(L, index);
  luaL_argcheck(L, number.type == TW_INTEGER, index, "a whole number expected");
  return number.as.integer;
}

int tw_open_game(lua_State *L) {
  tw_host *host = tw_check_host(L);
  tw_host_call call = {.engine = host->engine};
  tw_host_read_arguments(L, &call);
  tw_hosted_game *hosted = lua_newuserdata(L, sizeof *hosted);
  *hosted = (tw_hosted_game){NULL, host, .stamp = tw_game_functions};
  luaL_getmetatable(L, TW_GAME_TYPE);
  lua_setmetatable(L, -2);
  lua_getuservalue(L, 1);
  lua_setuservalue(L, -2);
  tw_host_begin(L, host);
  if (tw_host_invoke(L, host, &call) == 2) return 2;
  hosted->game = call.game;
  lua_pop(L, 1);
  return 1;
}

/* The collector may take a game in the middle of another's callback, which is safe: that one is not this one. */
static int collect_game(lua_State *L) {
  tw_hosted_game *hosted = luaL_checkudata(L, 1, TW_GAME_TYPE);
  tw_game_close(hosted->game);
  hosted->game = NULL;
  return 0;
}

static int close_game(lua_State *L) {
  tw_check_closable(L, ((tw_hosted_game *)luaL_checkudata(L, 1, TW_GAME_TYPE))->host);
  return collect_game(L);
}

/* With "json", the event comes back as text too, in the same bytes on every host. */
static int return_event(lua_State *L, tw_status (*get)(tw_game *, tw_value *)) {
  static const char *const formats[] = {"table", "json", NULL};
  const tw_hosted_game *hosted = check_game(L, tw_method_of(L)->only_reads);
  bool wants_json = lua_gettop(L) > 1 && luaL_checkoption(L, 2, "table", formats);
  tw_value event;
  tw_status status = get(begin(L, hosted), &event);
  return (wants_json ? tw_host_return_with_json : tw_host_return)(L, hosted->host, status, &event);
}

static int next_event(lua_State *L) { return return_event(L, tw_game_next); }
static int state(lua_State *L) { return return_event(L, tw_game_state); }

int tw_invoke_on_game(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L, tw_method_of(L)->only_reads);
  tw_host_call call = {.game = hosted->game};
  tw_host_read_arguments(L, &call);
  begin(L, hosted);
  return tw_host_invoke(L, hosted->host, &call);
}

static int answer(lua_State *L) {
  const tw_hosted_game *hosted = check_game(L, false);
  int64_t ticket = check_integer(L, 2);
  if (lua_gettop(L) == 2)
    return tw_host_return(L, hosted->host, tw_game_answer(begin(L, hosted), ticket, (tw_value){0}, (tw_value){0}),
                          NULL);
  lua_settop(L, 4);
  int type = lua_type(L, 3);
  luaL_argcheck(L, type == LUA_TNIL || type == LUA_TNUMBER || type == LUA_TSTRING, 3, "a number or a string expected");
  luaL_argcheck(L, lua_isnil(L, 4) || lua_istable(L, 4), 4, "a table of results expected");
  tw_value given = tw_lua_read(L, 3), results = tw_lua_read(L, 4);
  return tw_host_return(L, hosted->host, tw_game_answer(begin(L, hosted), ticket, given, results), NULL);
}

/* `answer` is here only because it is called so often. */
const luaL_Reg tw_game_functions[] = {{"collect", collect_game},
                                      {"close", close_game},
                                      {"next", next_event},
                                      {"state", state},
                                      {"answer", answer},
                                      {"direct_calls", tw_host_direct_calls},
                                      {NULL, NULL}};
