/* Calls a Lua function as a handler, for plugins and hosts alike. */
#ifndef TW_SHARED_LUA_HANDLER_H
#define TW_SHARED_LUA_HANDLER_H

#include "shared/lua_values.h"

/* The `game` that a handler gets. Its maker must set `call` to NULL once the handler is over, however it ends. */
typedef struct tw_lua_game {
  tw_call *call;
  bool busy;       /* in a method, which may be running a filter */
  char missed[64]; /* the latest name that was read from it and gave nil */
} tw_lua_game;

typedef struct tw_lua_invocation {
  tw_call *call;
  const tw_value *arguments;
  size_t count;
  bool takes_game;
  tw_lua_game *game; /* set once it is made */
  int game_reference;
} tw_lua_invocation;

/* Makes the metatable of `game`. `field` gives what is no method, such as `storage`. It and `meter` may be NULL. */
void tw_lua_open_game(lua_State *L, lua_CFunction field, const tw_lua_meter *meter);

/* Calls the function on top of the stack, and hands back what it returns. Run it protected, and then end it. */
void tw_lua_invoke(lua_State *L, tw_lua_invocation *invocation);
void tw_lua_end_invocation(lua_State *L, tw_lua_invocation *invocation);

/* Before it is ended: fails the call with Lua's message. If a misspelt field of `game` is the cause, says so instead.
 */
void tw_lua_fail_invocation(tw_lua_invocation *invocation, const char *message, const char *file, uint32_t line);

#endif
