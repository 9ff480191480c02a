#include "system/disk.h"
#include "system/process.h"
#include <sha2.h>
#include <string.h>
#include <utf8proc.h>

static FILE *check_file(lua_State *L) {
  const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  luaL_argcheck(L, stream->closef, 1, "the file is closed");
  return stream->f;
}

static int is_terminal(lua_State *L) {
  lua_pushboolean(L, tw_is_terminal(check_file(L)));
  return 1;
}

static int columns(lua_State *L) {
  int count = tw_terminal_columns(check_file(L));
  lua_pushinteger(L, count);
  return count > 0;
}

static int sync_file(lua_State *L) {
  FILE *file = check_file(L);
  return luaL_fileresult(L, fflush(file) == 0 && tw_sync_file(file), NULL);
}

static int process_id(lua_State *L) {
  lua_pushinteger(L, tw_process_id());
  return 1;
}

static int engine_file(lua_State *L) {
  lua_pushstring(L, tw_engine_file());
  return 1;
}

static int seconds(lua_State *L) {
  lua_pushnumber(L, tw_seconds());
  return 1;
}

static int remove_if_stopped(lua_State *L) {
  static char kept[TW_LONGEST_PATH];
  const char *path = luaL_optstring(L, 1, "");
  (void)snprintf(kept, sizeof kept, "%s", strlen(path) < sizeof kept ? path : "");
  tw_remove_if_stopped(kept);
  return 0;
}

static int sha256(lua_State *L) {
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  SHA2_CTX state;
  uint8_t digest[SHA256_DIGEST_LENGTH];
  SHA256Init(&state);
  SHA256Update(&state, (const uint8_t *)text, length);
  SHA256Final(digest, &state);
  char digits[SHA256_DIGEST_STRING_LENGTH];
  for (size_t index = 0; index < sizeof digest; index++) (void)snprintf(digits + 2 * index, 3, "%02x", digest[index]);
  lua_pushstring(L, digits);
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
                                       {"process_id", process_id},
                                       {"sha256", sha256},
                                       {"seconds", seconds},
                                       {"remove_if_stopped", remove_if_stopped},
                                       {"width", width},
                                       {"compose", compose},
                                       {"engine_file", engine_file},
                                       {NULL, NULL}};
  luaL_newlib(L, functions);
  lua_pushliteral(L, LUA_PATH_DEFAULT);
  lua_setfield(L, -2, "DEFAULT_PATH");
  lua_pushliteral(L, LUA_CPATH_DEFAULT);
  lua_setfield(L, -2, "DEFAULT_CPATH");
  return 1;
}
