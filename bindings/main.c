/* The executable: a Lua 5.4 host like any other, which runs lua/talewick/cli. */
#include "host/host.h"
#include "shared/lua_modules.h"
#include "system/process.h"
#include <lualib.h>
#include <stdio.h>
#include <string.h>

/* premake5.lua generates these from its sources. */
extern const char tw_argparse_source[], tw_argparse_bytecode[];

typedef struct command_line {
  int count;
  char **words;
} command_line;

static int open_argparse(lua_State *L) {
  if (!tw_lua_load_bytecode(L, tw_argparse_bytecode) &&
      luaL_loadbuffer(L, tw_argparse_source, strlen(tw_argparse_source), "=argparse") != LUA_OK)
    return lua_error(L);
  lua_call(L, 0, 1);
  return 1;
}

static int run_cli(lua_State *L) {
  const command_line *line = lua_touserdata(L, 1);
  luaL_openlibs(L);
  tw_lua_add_shipped_searcher(L);
  /* All that the command line requires is built in, so no search path and no stray file can change it. */
  luaL_requiref(L, "lpeg", luaopen_lpeg, 0);
  luaL_requiref(L, "argparse", open_argparse, 0);
  luaL_requiref(L, "talewick", luaopen_talewick, 0);
  luaL_requiref(L, "talewick.cli.system", tw_open_system, 0);
  luaL_requiref(L, "talewick.cli.packing", tw_open_packing, 0);
  luaL_requiref(L, "talewick.cli.editor", tw_open_line_editor, 0);
  tw_lua_load_shipped(L, "talewick.cli");
  lua_call(L, 0, 1);
  lua_newtable(L);
  for (int index = 0; index < line->count; index++) {
    lua_pushstring(L, line->words[index]);
    lua_rawseti(L, -2, index);
  }
  lua_call(L, 1, 1);
  return 1;
}

static int add_traceback(lua_State *L) {
  luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
  return 1;
}

int main(int count, char **words) {
  tw_prepare_process();
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  lua_pushcfunction(L, add_traceback);
  lua_pushcfunction(L, run_cli);
  lua_pushlightuserdata(L, &(command_line){count, words});
  bool ran = lua_pcall(L, 1, 1, 1) == LUA_OK;
  if (!ran) (void)fprintf(stderr, "talewick: error: %s\n", lua_tostring(L, -1));
  int status = ran ? (int)lua_tointeger(L, -1) : 1;
  lua_close(L);
  return status;
}
