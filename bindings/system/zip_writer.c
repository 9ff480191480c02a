/* Makes a zip archive in memory, with minizip. The same entries give the same bytes on every system. */
#include "system/process.h"
#include <lauxlib.h>
#include <string.h>
#include <zip.h>

enum {
  MADE_BY_UNIX = 3 << 8 | 20,
  NAME_IS_UTF8 = 1 << 11,
  FIRST_DOS_DATE = (1 << 5 | 1) << 16, /* 1 January 1980 */
  MEMORY_LEVEL = 8,
  ROOM_FOR_HEADERS = 256
};

typedef struct memory_file {
  char *bytes;
  size_t capacity, length, position;
} memory_file;

typedef struct zip_entry {
  const char *name, *bytes;
  size_t length;
  bool is_stored;
} zip_entry;

static voidpf open_memory(voidpf opaque, const void *name, int mode) {
  (void)name, (void)mode;
  return opaque;
}

static uLong write_memory(voidpf opaque, voidpf stream, const void *bytes, uLong length) {
  (void)stream;
  memory_file *file = opaque;
  if (length > file->capacity - file->position) return 0;
  memcpy(file->bytes + file->position, bytes, length);
  file->position += length;
  if (file->position > file->length) file->length = file->position;
  return length;
}

static ZPOS64_T tell_memory(voidpf opaque, voidpf stream) {
  (void)stream;
  return ((memory_file *)opaque)->position;
}

static long seek_memory(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
  (void)stream;
  memory_file *file = opaque;
  if (origin != ZLIB_FILEFUNC_SEEK_SET || offset > file->length) return -1;
  file->position = (size_t)offset;
  return 0;
}

static int succeed(voidpf opaque, voidpf stream) {
  (void)opaque, (void)stream;
  return 0;
}

static bool add_entry(zipFile archive, const zip_entry *entry) {
  const uLong unix_mode = entry->name[strlen(entry->name) - 1] == '/' ? 040755 : 0100644;
  const zip_fileinfo about = {.dosDate = FIRST_DOS_DATE, .external_fa = unix_mode << 16};
  return zipOpenNewFileInZip4(archive, entry->name, &about, NULL, 0, NULL, 0, NULL, entry->is_stored ? 0 : Z_DEFLATED,
                              Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0,
                              MADE_BY_UNIX, NAME_IS_UTF8) == ZIP_OK &&
         zipWriteInFileInZip(archive, entry->bytes, (unsigned)entry->length) == ZIP_OK &&
         zipCloseFileInZip(archive) == ZIP_OK;
}

static bool write_archive(memory_file *file, const zip_entry *entries, size_t count, const char *comment) {
  zlib_filefunc64_def functions = {open_memory, NULL, write_memory, tell_memory, seek_memory, succeed, succeed, file};
  zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
  bool is_written = archive != NULL;
  for (size_t index = 0; is_written && index < count; index++) is_written = add_entry(archive, &entries[index]);
  return archive && zipClose(archive, comment) == ZIP_OK && is_written;
}

/* The strings belong to the table at the top of the stack. */
static zip_entry check_entry(lua_State *L) {
  luaL_argcheck(L, lua_istable(L, -1), 1, "an entry must be a table");
  bool has_strings = lua_getfield(L, -1, "name") == LUA_TSTRING && lua_getfield(L, -2, "bytes") == LUA_TSTRING;
  luaL_argcheck(L, has_strings && *lua_tostring(L, -2), 1, "an entry needs a name and bytes");
  zip_entry entry = {.name = lua_tostring(L, -2)};
  entry.bytes = lua_tolstring(L, -1, &entry.length);
  lua_getfield(L, -3, "is_stored");
  entry.is_stored = lua_toboolean(L, -1);
  lua_pop(L, 3);
  return entry;
}

/* All of Lua's work comes before minizip's, so that no Lua error can unwind past an open archive. */
int tw_zip_entries(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  const char *comment = luaL_checkstring(L, 2);
  size_t count = lua_rawlen(L, 1);
  zip_entry *entries = lua_newuserdatauv(L, count * sizeof *entries, 0);
  memory_file file = {.capacity = strlen(comment) + ROOM_FOR_HEADERS};
  for (size_t index = 0; index < count; index++) {
    lua_rawgeti(L, 1, (lua_Integer)index + 1);
    entries[index] = check_entry(L);
    lua_pop(L, 1);
    file.capacity += deflateBound(NULL, entries[index].length) + 2 * strlen(entries[index].name) + ROOM_FOR_HEADERS;
  }
  file.bytes = lua_newuserdatauv(L, file.capacity, 0);
  if (!write_archive(&file, entries, count, comment)) return luaL_error(L, "the archive could not be made");
  lua_pushlstring(L, file.bytes, file.length);
  return 1;
}
