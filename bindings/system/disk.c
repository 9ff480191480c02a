#include "system/disk.h"

#include "shared/lua_values.h"
#include <errno.h>

static int push_outcome(lua_State *L, bool has_succeeded) {
  const char *cause = has_succeeded ? NULL : strerror(errno);
  lua_pushboolean(L, has_succeeded);
  lua_pushstring(L, cause);
  return 2;
}

static int examine(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  tw_file_status about;
  char real[TW_LONGEST_PATH];
  if (!tw_file_status_of(path, &about)) return 0;
  lua_pushstring(L, about.kind);
  lua_pushstring(L, tw_real_path(path, real) ? real : path);
  return 2;
}

static int status(lua_State *L) {
  tw_file_status about;
  if (!tw_file_status_of(luaL_checkstring(L, 1), &about)) return 0;
  const uint64_t identity[] = {about.device, about.index};
  lua_newtable(L);
  lua_pushlstring(L, (const char *)identity, sizeof identity);
  lua_setfield(L, -2, "identity");
  lua_pushinteger(L, (int64_t)about.size);
  lua_setfield(L, -2, "size");
  lua_pushboolean(L, about.is_writable);
  lua_setfield(L, -2, "is_writable");
  return 1;
}

static int read_link(lua_State *L) {
  char target[TW_LONGEST_PATH];
  lua_pushstring(L, tw_read_link(luaL_checkstring(L, 1), target) ? target : NULL);
  return 1;
}

static int copy_mode(lua_State *L) {
  return push_outcome(L, tw_copy_mode(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
}

static int make_folder(lua_State *L) { return push_outcome(L, tw_make_folder(luaL_checkstring(L, 1))); }

static int replace(lua_State *L) {
  return push_outcome(L, tw_replace_file(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
}

enum { NAMES = 2, ADD_NAME = 3 };

static int add_name(lua_State *L) {
  tw_lua_push(L, *(const tw_value *)lua_touserdata(L, 2));
  lua_rawseti(L, 1, (int)lua_rawlen(L, 1) + 1);
  return 0;
}

/* A Lua error must not unwind past the open folder, so it is left on the stack. */
static bool take_name(void *user, const char *bytes, size_t length) {
  lua_State *L = user;
  lua_pushvalue(L, ADD_NAME);
  lua_pushvalue(L, NAMES);
  lua_pushlightuserdata(L, &(tw_value){.type = TW_STRING, .length = (uint32_t)length, .as.bytes = bytes});
  return lua_pcall(L, 2, 0, 0) == 0;
}

static int list(lua_State *L) {
  const char *path = luaL_checkstring(L, 1);
  lua_settop(L, 1);
  lua_newtable(L);
  lua_pushcfunction(L, add_name);
  bool is_folder = tw_disk_reader().list(NULL, path, (tw_sink){take_name, L});
  if (lua_gettop(L) > ADD_NAME) return lua_error(L);
  lua_settop(L, NAMES);
  return is_folder;
}

int tw_open_disk(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"examine", examine},         {"status", status},   {"read_link", read_link}, {"copy_mode", copy_mode},
      {"make_folder", make_folder}, {"replace", replace}, {"list", list},           {NULL, NULL}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
