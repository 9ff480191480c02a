/* The modules in lua/, which are built into the library so that it needs no checkout. */
#ifndef TW_SHARED_LUA_MODULES_H
#define TW_SHARED_LUA_MODULES_H

#include "shared/lua_compat.h"
#include <stdbool.h>

/* LPeg has no header. Only the engine and the executable are linked with it. */
int luaopen_lpeg(lua_State *L);

/* Pushes the chunk of a module such as "talewick.host". */
void tw_lua_load_shipped(lua_State *L, const char *module);

/* Lets `require` find them all, ahead of any file. For Lua 5.4. */
void tw_lua_add_shipped_searcher(lua_State *L);

/* Pushes a chunk that premake5.lua compiled. False if `code` is NULL or empty, or does not suit this Lua. */
bool tw_lua_load_bytecode(lua_State *L, const char *code);

#endif
