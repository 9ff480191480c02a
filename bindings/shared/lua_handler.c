#include "shared/lua_handler.h"

#include <stdio.h>
#include <string.h>

#define GAME_TYPE "talewick.handler.game"

enum { MOST_ARGUMENTS = 8, LONGEST_MESSAGE = 1024 };

static int call_method(lua_State *L) {
  size_t name_length;
  const char *method = lua_tolstring(L, lua_upvalueindex(1), &name_length);
  tw_lua_game *game = luaL_testudata(L, 1, GAME_TYPE);
  if (!game) return luaL_error(L, "write game:%s(...), with a colon", method);
  if (!game->call || game->busy) return luaL_error(L, "this game object belongs to another call; do not keep it");
  int count = lua_gettop(L) - 1;
  if (count > MOST_ARGUMENTS) count = MOST_ARGUMENTS;
  tw_value arguments[MOST_ARGUMENTS], result;
  for (int index = 0; index < count; index++) arguments[index] = tw_lua_read(L, index + 2);
  const tw_lua_meter *meter = tw_lua_meter_of(L);
  uint64_t begun = meter ? meter->begin_method(L, game->call, name_length) : 0;
  game->busy = true;
  const char *refusal = tw_call_game(game->call, method, arguments, (size_t)count, &result);
  game->busy = false;
  if (meter) meter->end_method(L, game->call, begun, refusal != NULL);
  if (refusal) return luaL_error(L, "%s", refusal);
  if (strcmp(method, "call") != 0) {
    tw_lua_push(L, result);
    return 1;
  }
  tw_lua_push(L, tw_value_get(result, "outcome"));
  tw_lua_push(L, tw_value_get(result, "results"));
  return 2;
}

/* Makes the method that argument 2 names, and keeps it in the table at `known`. */
static int push_new_method(lua_State *L, int known) {
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, call_method, 1);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, known);
  return 1;
}

/* The upvalues are the function that gives other fields, or nil, and the methods made so far. */
static int index_game(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) return 0;
  lua_pushvalue(L, 2);
  lua_rawget(L, lua_upvalueindex(2));
  if (!lua_isnil(L, -1)) return 1;
  size_t length;
  const char *name = lua_tolstring(L, 2, &length);
  tw_lua_game *game = luaL_checkudata(L, 1, GAME_TYPE);
  if (length >= sizeof game->missed || strlen(name) != length) return 0;
  lua_CFunction field = lua_tocfunction(L, lua_upvalueindex(1));
  if (field && field(L)) return 1;
  if (tw_is_game_method(name)) return push_new_method(L, lua_upvalueindex(2));
  memcpy(game->missed, name, length + 1);
  return 0;
}

static int refuse_assignment(lua_State *L) {
  return luaL_error(L, "game's fields cannot be set; keep data inside game.storage");
}

void tw_lua_open_game(lua_State *L, lua_CFunction field, const tw_lua_meter *meter) {
  if (meter) tw_lua_set_meter(L, meter);
  luaL_newmetatable(L, GAME_TYPE);
  if (field)
    lua_pushcfunction(L, field);
  else
    lua_pushnil(L);
  lua_newtable(L);
  lua_pushcclosure(L, index_game, 2);
  lua_setfield(L, -2, "__index");
  lua_pushcfunction(L, refuse_assignment);
  lua_setfield(L, -2, "__newindex");
  lua_pushstring(L, "game");
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}

static void push_game(lua_State *L, tw_lua_invocation *invocation) {
  tw_lua_game *game = lua_newuserdata(L, sizeof *game);
  *game = (tw_lua_game){0};
  luaL_getmetatable(L, GAME_TYPE);
  lua_setmetatable(L, -2);
  /* Held until the invocation ends, so that it is still there to be told so after an error. */
  lua_pushvalue(L, -1);
  invocation->game_reference = luaL_ref(L, LUA_REGISTRYINDEX);
  invocation->game = game;
  game->call = invocation->call;
}

void tw_lua_invoke(lua_State *L, tw_lua_invocation *invocation) {
  luaL_checkstack(L, (int)invocation->count + 4, "too many arguments");
  if (invocation->takes_game) push_game(L, invocation);
  for (size_t index = 0; index < invocation->count; index++) tw_lua_push(L, invocation->arguments[index]);
  lua_call(L, (int)invocation->count + invocation->takes_game, 2);
  int second = lua_gettop(L);
  tw_value value = tw_lua_read(L, second - 1);
  /* A filter that ends in gsub also returns a count, which is not meant for us. */
  tw_call_return(invocation->call, value, invocation->takes_game ? tw_lua_read(L, second) : (tw_value){0});
}

/* Where Lua's words begin, if `message` says that the field which `game` lacked was called or indexed; else NULL. */
static const char *find_use_of_missed(const tw_lua_game *game, const char *message) {
  char quoted[sizeof game->missed + 2];
  (void)snprintf(quoted, sizeof quoted, "'%s'", game->missed);
  const char *words = strstr(message, "attempt to ");
  return game->missed[0] && words && strstr(words, "a nil value") && strstr(words, quoted) ? words : NULL;
}

void tw_lua_fail_invocation(tw_lua_invocation *invocation, const char *message, const char *file, uint32_t line) {
  char explained[LONGEST_MESSAGE];
  const char *words = invocation->game ? find_use_of_missed(invocation->game, message) : NULL;
  if (words)
    (void)snprintf(explained, sizeof explained, "%.*s%s", (int)(words - message), message,
                   tw_call_game(invocation->call, invocation->game->missed, NULL, 0, NULL));
  tw_call_fail(invocation->call, words ? explained : message, file, line);
}

void tw_lua_end_invocation(lua_State *L, tw_lua_invocation *invocation) {
  if (!invocation->game) return;
  invocation->game->call = NULL;
  luaL_unref(L, LUA_REGISTRYINDEX, invocation->game_reference);
}
