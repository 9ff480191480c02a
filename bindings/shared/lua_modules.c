#include "shared/lua_modules.h"

#include "talewick.h"
#include <stdlib.h>
#include <string.h>

bool tw_lua_load_bytecode(lua_State *L, const char *code) {
  enum { DIGITS_OF_LENGTH = 8 };
  if (LUA_VERSION_NUM != 504 || !code || !*code) return false;
  int status = luaL_loadbuffer(L, code + DIGITS_OF_LENGTH, strtoul(code, NULL, 10), "=bytecode");
  if (status == LUA_ERRMEM) lua_error(L);
  if (status != 0) lua_pop(L, 1);
  return status == 0;
}

static bool load_if_shipped(lua_State *L, const char *module) {
  if (tw_lua_load_bytecode(L, tw_shipped_file(lua_pushfstring(L, TW_SHIPPED "bytecode/%s", module)))) return true;
  const char *stem = luaL_gsub(L, module, ".", "/");
  const char *text = tw_shipped_file(lua_pushfstring(L, TW_SHIPPED "lua/%s.lua", stem));
  if (!text) text = tw_shipped_file(lua_pushfstring(L, TW_SHIPPED "lua/%s/init.lua", stem));
  if (!text) return false;
  /* A name that begins with "=" tells these frames from a plugin's, which begin with "@". */
  if (luaL_loadbuffer(L, text, strlen(text), lua_pushfstring(L, "=%s", module)) != 0) lua_error(L);
  return true;
}

void tw_lua_load_shipped(lua_State *L, const char *module) {
  int base = lua_gettop(L);
  if (!load_if_shipped(L, module)) luaL_error(L, "no module %s is built in", module);
  lua_replace(L, base + 1);
  lua_settop(L, base + 1);
}

static int search(lua_State *L) { return load_if_shipped(L, luaL_checkstring(L, 1)); }

void tw_lua_add_shipped_searcher(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "searchers");
  for (int index = (int)lua_rawlen(L, -1); index >= 2; index--) {
    lua_rawgeti(L, -1, index);
    lua_rawseti(L, -2, index + 1);
  }
  lua_pushcfunction(L, search);
  lua_rawseti(L, -2, 2);
  lua_pop(L, 2);
}
