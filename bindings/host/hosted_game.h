/* The userdata of a game. */
#ifndef TW_HOST_HOSTED_GAME_H
#define TW_HOST_HOSTED_GAME_H

#include "host/host.h"

/* lua/talewick/host/direct_calls.lua declares these three types again, for LuaJIT's FFI. */
enum { TW_MOST_DIRECT_OPTIONS = 8 };

typedef struct tw_direct_text {
  const char *bytes; /* NULL for a field that is not there */
  uint32_t length;
} tw_direct_text;

typedef struct tw_direct_option {
  tw_direct_text text, id;
  bool enabled;
} tw_direct_option;

typedef struct tw_direct_event {
  double ticket, ms;
  tw_direct_text text, id, node, speaker, name, prefix;
  bool seen;
  uint32_t option_count;
  tw_direct_option options[TW_MOST_DIRECT_OPTIONS];
} tw_direct_event;

typedef struct tw_hosted_game {
  tw_game *game; /* NULL once it is closed */
  tw_host *host;
  const luaL_Reg *stamp; /* tw_game_functions, which tells a game more quickly than its metatable's name */
  /* What the latest direct call gave. */
  tw_status status;
  tw_value event;
  tw_direct_event parts;
} tw_hosted_game;

/* direct_calls.c. Gives the address of its functions, and the Lua function that takes what one of them left. */
int tw_host_direct_calls(lua_State *L);

#endif
