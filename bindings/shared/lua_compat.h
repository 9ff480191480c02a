/* The few places where LuaJIT's C API differs from that of Lua 5.4. */
#ifndef TW_SHARED_LUA_COMPAT_H
#define TW_SHARED_LUA_COMPAT_H

/* A module's references to its host's Lua are weak. It then loads into any Lua, and can say that it is the wrong one.
 */
#if defined TW_BUILDING_MODULE && !defined _WIN32
#include <luaconf.h>
#undef LUA_API
#define LUA_API extern __attribute__((weak))
#endif

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 503
#define lua_isinteger(L, index) 0
#define lua_pushinteger(L, integer) lua_pushnumber(L, (lua_Number)(integer))
#define lua_absindex(L, index) ((index) > 0 ? (index) : lua_gettop(L) + (index) + 1)
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

/* LuaJIT 2.1 adds these to Lua 5.1, whose headers the module is built with. */
LUALIB_API void *(luaL_testudata)(lua_State *L, int index, const char *type);
LUALIB_API void(luaL_setfuncs)(lua_State *L, const luaL_Reg *functions, int upvalues);
#endif

/* The stream of an open file of Lua's `io`; NULL for anything else, and in LuaJIT, whose files are its own affair.
 * On Windows a host's Lua may have another C library than the module, and then its streams are its own too. */
static inline FILE *tw_lua_open_file(lua_State *L, int index) {
#if LUA_VERSION_NUM == 504 && !(defined _WIN32 && defined TW_BUILDING_MODULE)
  const luaL_Stream *stream = luaL_testudata(L, index, LUA_FILEHANDLE);
  return stream && stream->closef ? stream->f : NULL;
#else
  (void)L, (void)index;
  return NULL;
#endif
}

#endif
