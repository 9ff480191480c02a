/* Hands each input to importers.lua, in a Lua state that lasts. The caller's LUA_CPATH finds the module. */
#include "fuzz.h"
#include "system/process.h"
#include <lauxlib.h>
#include <lualib.h>

static lua_State *open_state(void) {
  lua_State *L = luaL_newstate();
  if (!L) fault("the target ran out of memory", "");
  luaL_openlibs(L);
  luaL_requiref(L, "talewick.cli.system", tw_open_system, 0);
  if (luaL_dofile(L, "spec/fuzz/targets/importers.lua")) fault("the target does not load", lua_tostring(L, -1));
  return L;
}

void fuzz_importers(text input) {
  static lua_State *L;
  if (!L) L = open_state();
  lua_pushvalue(L, -1);
  lua_pushlstring(L, input.bytes, input.length);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) fault("an import went wrong", lua_tostring(L, -1));
}
