/* What `new love` and `pack` need from C: the files that go into a game, and the zip writer. */
#include "system/cli_files.h"
#include "system/process.h"
#include <lauxlib.h>

static int built_in_files(lua_State *L) {
  lua_newtable(L);
  for (const tw_cli_file *file = tw_cli_files; file->path; file++) {
    lua_pushlstring(L, file->bytes, file->length);
    lua_setfield(L, -2, file->path);
  }
  return 1;
}

int tw_open_packing(lua_State *L) {
  static const luaL_Reg functions[] = {{"built_in_files", built_in_files}, {"zip", tw_zip_entries}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
