/* The few places where LuaJIT's C API differs from that of Lua 5.4. */
#ifndef TW_SHARED_LUA_COMPAT_H
#define TW_SHARED_LUA_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM < 503
#define lua_isinteger(L, index) 0
#define lua_pushinteger(L, integer) lua_pushnumber(L, (lua_Number)(integer))
#define lua_absindex(L, index) ((index) > 0 ? (index) : lua_gettop(L) + (index) + 1)
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#endif

/* The stream of an open file of Lua's `io`; NULL for anything else, and in LuaJIT, whose files are its own affair. */
static inline FILE *tw_lua_open_file(lua_State *L, int index) {
#if LUA_VERSION_NUM == 504
  const luaL_Stream *stream = luaL_testudata(L, index, LUA_FILEHANDLE);
  return stream && stream->closef ? stream->f : NULL;
#else
  (void)L, (void)index;
  return NULL;
#endif
}

#endif
