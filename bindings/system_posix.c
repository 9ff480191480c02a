#include "system.h"

#include <dirent.h>
#include <lauxlib.h>
#include <limits.h>
#include <sha2.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utf8proc.h>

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

/* A table of `identity`, which all the names of one file share, `size` and `is_writable`; nothing if there is no such
 * thing. Root may write to anything, so a mode that lets nobody write counts as well. */
static int status(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  struct stat about;
  if (stat(path, &about) != 0) return 0;
  lua_newtable(L);
  lua_pushfstring(L, "%I:%I", (lua_Integer)about.st_dev, (lua_Integer)about.st_ino);
  lua_setfield(L, -2, "identity");
  lua_pushinteger(L, about.st_size);
  lua_setfield(L, -2, "size");
  lua_pushboolean(L, access(path, W_OK) == 0 && (about.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)));
  lua_setfield(L, -2, "is_writable");
  return 1;
}

/* What a symbolic link holds; nothing if the path is not one. */
static int read_link(lua_State *L) {
  char target[PATH_MAX];
  ssize_t length = readlink(luaL_checkstring(L, 1), target, sizeof target);
  if (length < 0) return 0;
  lua_pushlstring(L, target, (size_t)length);
  return 1;
}

/* Only root can give a file to another user, but a member of its group can still keep that. */
static bool copy_owner(int descriptor, const struct stat *model) {
  return fchown(descriptor, model->st_uid, model->st_gid) == 0 || fchown(descriptor, (uid_t)-1, model->st_gid) == 0;
}

/* copy_mode(file, path): gives an open file the mode of another, and its owner and group as far as that is allowed. */
static int copy_mode(lua_State *L) {
  int descriptor = fileno(check_file(L));
  struct stat model;
  if (stat(luaL_checkstring(L, 2), &model) != 0) return luaL_fileresult(L, false, NULL);
  (void)copy_owner(descriptor, &model);
  return luaL_fileresult(L, fchmod(descriptor, model.st_mode & ~(mode_t)S_IFMT) == 0, NULL);
}

static int close_folder(lua_State *L) {
  DIR **folder = (DIR **)lua_touserdata(L, 1);
  if (*folder) closedir(*folder);
  return 0;
}

/* The names in a folder; nothing if it cannot be listed. Lua closes it, even if memory runs out part way. */
static int list(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  DIR **folder = (DIR **)lua_newuserdatauv(L, sizeof(DIR *), 0);
  *folder = NULL;
  lua_newtable(L);
  lua_pushcfunction(L, close_folder);
  lua_setfield(L, -2, "__close");
  lua_setmetatable(L, -2);
  lua_toclose(L, -1);
  *folder = opendir(path);
  if (!*folder) return 0;
  lua_newtable(L);
  lua_Integer count = 0;
  for (const struct dirent *entry = readdir(*folder); entry; entry = readdir(*folder)) {
    lua_pushstring(L, entry->d_name);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int process_id(lua_State *L) {
  lua_pushinteger(L, getpid());
  return 1;
}

/* From some fixed moment. */
static int seconds(lua_State *L) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
  return 1;
}

/* A signal handler can be told nothing in any other way. */
static char unfinished_file[PATH_MAX];

static void remove_and_end(int number) {
  unlink(unfinished_file);
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

/* remove_if_stopped(path): until it is called with nothing, a signal that ends the process removes that file first. */
static int remove_if_stopped(lua_State *L) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
  const char *path = luaL_optstring(L, 1, "");
  (void)snprintf(unfinished_file, sizeof unfinished_file, "%s", strlen(path) < sizeof unfinished_file ? path : "");
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
    void (*before)(int) = signal(numbers[index], *path ? remove_and_end : SIG_DFL);
    if (before != SIG_DFL && before != remove_and_end) (void)signal(numbers[index], before);
  }
  return 0;
}

static int sha256(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  char digits[SHA256_DIGEST_STRING_LENGTH];
  lua_pushstring(L, SHA256Data((const uint8_t *)text, length, digits));
  return 1;
}

static int width(lua_State *L) {
  size_t length;
  const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)luaL_checklstring(L, 1, &length);
  lua_Integer cells = 0;
  for (size_t offset = 0; offset < length;) {
    utf8proc_int32_t letter;
    utf8proc_ssize_t size = utf8proc_iterate(text + offset, (utf8proc_ssize_t)(length - offset), &letter);
    cells += size > 0 ? utf8proc_charwidth(letter) : 1;
    offset += size > 0 ? (size_t)size : 1;
  }
  lua_pushinteger(L, cells);
  return 1;
}

/* Text that is not UTF-8 is left as it is. */
static int compose(lua_State *L) {
  const utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
  size_t length;
  const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)luaL_checklstring(L, 1, &length);
  lua_settop(L, 1);
  utf8proc_ssize_t count = utf8proc_decompose(text, (utf8proc_ssize_t)length, NULL, 0, options);
  if (count < 0) return 1;
  utf8proc_int32_t *letters = lua_newuserdatauv(L, ((size_t)count + 1) * sizeof *letters, 0);
  utf8proc_decompose(text, (utf8proc_ssize_t)length, letters, count, options);
  lua_pushlstring(L, (const char *)letters, (size_t)utf8proc_reencode(letters, count, options));
  return 1;
}

int tw_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {{"is_terminal", is_terminal},
                                       {"columns", columns},
                                       {"sync", sync_file},
                                       {"examine", examine},
                                       {"status", status},
                                       {"read_link", read_link},
                                       {"copy_mode", copy_mode},
                                       {"list", list},
                                       {"process_id", process_id},
                                       {"sha256", sha256},
                                       {"seconds", seconds},
                                       {"remove_if_stopped", remove_if_stopped},
                                       {"width", width},
                                       {"compose", compose},
                                       {NULL, NULL}};
  /* A closed pipe ends the process quietly, whatever its parent chose, and a file that grows too large is an error. */
  (void)signal(SIGPIPE, SIG_DFL);
  (void)signal(SIGXFSZ, SIG_IGN);
  luaL_newlib(L, functions);
  lua_pushliteral(L, LUA_PATH_DEFAULT);
  lua_setfield(L, -2, "DEFAULT_PATH");
  lua_pushliteral(L, LUA_CPATH_DEFAULT);
  lua_setfield(L, -2, "DEFAULT_CPATH");
  return 1;
}
