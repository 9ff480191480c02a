#include "system.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *check_file(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, 1, "the file is closed");
  return stream->f;
}

static int is_terminal(lua_State *L) {
  lua_pushboolean(L, isatty(fileno(check_file(L))));
  return 1;
}

/* Nothing when it is not known. */
static int columns(lua_State *L) {
  struct winsize size;
  if (ioctl(fileno(check_file(L)), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return 0;
  lua_pushinteger(L, size.ws_col);
  return 1;
}

static int sync_file(lua_State *L) {
  FILE *file = check_file(L);
  return luaL_fileresult(L, fflush(file) == 0 && fsync(fileno(file)) == 0, NULL);
}

/* "file", "folder" or "other", and the path with its links followed; nothing if there is no such thing. */
static int examine(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  struct stat about;
  char real[PATH_MAX];
  if (stat(path, &about) != 0) return 0;
  lua_pushstring(L, S_ISREG(about.st_mode) ? "file" : S_ISDIR(about.st_mode) ? "folder" : "other");
  lua_pushstring(L, realpath(path, real) ? real : path);
  return 2;
}

static int process_id(lua_State *L) {
  lua_pushinteger(L, getpid());
  return 1;
}

int tw_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {{"is_terminal", is_terminal}, {"columns", columns},       {"sync", sync_file},
                                       {"examine", examine},         {"process_id", process_id}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
