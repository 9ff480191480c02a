/* `require "talewick"`, from one source for Lua 5.4 and for LuaJIT. It uses only the public C API.
 * lua/talewick/host gives these functions their public shape. */
#ifndef TW_HOST_HOST_H
#define TW_HOST_HOST_H

#include "shared/lua_handler.h"

#define TW_ENGINE_TYPE "talewick.engine"
#define TW_GAME_TYPE "talewick.game"
#define TW_ERROR_TYPE "talewick.error"

enum { TW_DEEPEST_HOST_CALL = 8 };

typedef struct tw_host {
  tw_engine *engine;
  bool closed;
  bool calls_back; /* it has a handler of the host's, so any step of a game may run the host's Lua */
  lua_State *L;    /* set while the core is running: its stack then has the engine or one of its games at index 1 */
  /* While a handler reads a game: the `L` of each call that it is within. The core allows fewer than this. */
  lua_State *outer[TW_DEEPEST_HOST_CALL];
  int depth;
  /* The engine or game whose answer is being copied. Copying can run the host's finalizers, which must not free it. */
  const void *lender;
} tw_host;

/* An engine and its games share one table as their user value. It keeps these, and then the host's handlers. */
enum {
  TW_SLOT_ENGINE = 1,
  TW_SLOT_TRAMPOLINE,
  TW_SLOT_COPY,
  TW_SLOT_READ,
  TW_SLOT_LIST,
  TW_SLOT_STAMP,
  TW_SLOT_WRITE,
  TW_SLOT_FAULT
};

/* Every call of the core lies between these two. Finishing returns 0 on success; otherwise it pushes nil and the error,
 * and returns 2. */
void tw_host_begin(lua_State *L, tw_host *host);
int tw_host_finish(lua_State *L, tw_host *host, tw_status status);

/* The same, and then pushes `*value`, or true if `value` is NULL. Returns how many results there are. */
int tw_host_return(lua_State *L, tw_host *host, tw_status status, const tw_value *value);

/* The same, with a value that is not null given as JSON too. */
int tw_host_return_with_json(lua_State *L, tw_host *host, tw_status status, const tw_value *value);
int tw_host_copy(lua_State *L);

/* Closures over a tw_method, and the two steps that they share. The second comes after tw_host_begin. */
int tw_invoke_on_module(lua_State *L);
int tw_invoke_on_engine(lua_State *L);
int tw_invoke_on_game(lua_State *L);
int tw_open_game(lua_State *L);
const tw_method *tw_method_of(lua_State *L);
void tw_host_read_arguments(lua_State *L, tw_host_call *call);
int tw_host_invoke(lua_State *L, tw_host *host, tw_host_call *call);

/* An engine that is open, and not in the middle of a call. */
tw_host *tw_check_host(lua_State *L);
void tw_refuse_reentry(lua_State *L, const tw_host *host);

/* Raises unless the engine or game at index 1 can be closed now. */
void tw_check_closable(lua_State *L, const tw_host *host);

/* Pops a value into a slot of the table that the engine at index 1 keeps. */
void tw_host_keep(lua_State *L, int slot);

/* callbacks.c: the core calling the host's Lua. No Lua error gets through these. */
int tw_host_trampoline(lua_State *L);
tw_reader tw_host_reader(tw_host *host);
void tw_host_stamp(void *host, const char *path, tw_sink sink);
tw_sink tw_host_sink(tw_host *host);
bool tw_host_progress(void *host, double states);

/* Pops a handler's function, and keeps it for as long as the engine at index 1. */
tw_callbacks tw_host_handler(lua_State *L, tw_host *host, bool takes_game);

/* Each takes the place of the usual closure for the method of its name, or adds one. */
extern const luaL_Reg tw_module_functions[], tw_engine_functions[], tw_game_functions[];

#if defined _WIN32 && defined TW_BUILDING_MODULE
__declspec(dllexport)
#endif
    TW_API int luaopen_talewick(lua_State *L);

#endif
