/* Any Lua may be running this, so it calls only functions that LuaJIT and Lua 5.1 to 5.5 all export under one name.
 * A function that the host lacks is NULL. That rules out lua_version and reading _VERSION. Instead it compiles an empty
 * chunk, whose header tells the version. */
#include "host/version_check.h"

#include <string.h>

/* A version is its two digits in hexadecimal, as in a chunk's header. LuaJIT has no such number. */
enum { LUAJIT = 0, LUA_5_4 = 0x54 };

/* "\033Lua" and then the version, or "\033LJ" from LuaJIT. */
typedef struct chunk_header {
  unsigned char bytes[5];
  size_t length;
} chunk_header;

static int keep_header(lua_State *L, const void *piece, size_t length, void *user) {
  (void)L;
  chunk_header *header = user;
  for (size_t index = 0; index < length && header->length < sizeof header->bytes; index++)
    header->bytes[header->length++] = ((const unsigned char *)piece)[index];
  return 0;
}

static int running_version(lua_State *L) {
  chunk_header header = {0};
  if (luaL_loadstring(L, "") != 0) lua_error(L);
#if LUA_VERSION_NUM == 504
  lua_dump(L, keep_header, &header, 0);
#else
  lua_dump(L, keep_header, &header);
#endif
  lua_pop(L, 1);
  return memcmp(header.bytes, "\033LJ", 3) == 0 ? LUAJIT : header.bytes[4];
}

void tw_check_lua_version(lua_State *L) {
  int wanted = LUA_VERSION_NUM == 504 ? LUA_5_4 : LUAJIT, running = running_version(L);
  if (running == wanted) return;
  const char *own = wanted == LUAJIT ? "LuaJIT" : "Lua 5.4";
  if (running == LUAJIT)
    luaL_error(L, "this module of talewick is for %s; LuaJIT needs lua/5.1/talewick.so on its LUA_CPATH", own);
  if (running == LUA_5_4)
    luaL_error(L, "this module of talewick is for %s; Lua 5.4 needs lua/5.4/talewick.so on its LUA_CPATH", own);
  luaL_error(L,
             "this module of talewick is for %s, and none is for Lua %d.%d; "
             "use Lua 5.4 with lua/5.4/talewick.so, or LuaJIT with lua/5.1/talewick.so",
             own, running / 16, running % 16);
}
