/* What Lua's own library cannot do with files. Paths are UTF-8, and those given back have "/" between their parts.
 * A function that gives false has set errno. */
#ifndef TW_SYSTEM_DISK_H
#define TW_SYSTEM_DISK_H

#include "shared/lua_compat.h"
#include <stdbool.h>
#include <stdint.h>

enum { TW_LONGEST_PATH = 4096 };

typedef struct tw_file_status {
  const char *kind;       /* "file", "folder" or "other" */
  uint64_t device, index; /* the same under every name of one file */
  uint64_t size;
  bool is_writable;
} tw_file_status;

/* Both follow links. */
bool tw_file_status_of(const char *path, tw_file_status *status);
bool tw_real_path(const char *path, char real[TW_LONGEST_PATH]);

/* False if the path is not a symbolic link. */
bool tw_read_link(const char *path, char target[TW_LONGEST_PATH]);

/* Gives a file the mode of another, and its owner and group as far as that is allowed. */
bool tw_copy_mode(const char *model, const char *path);

bool tw_make_folder(const char *path);

/* Renames a file over any that has the new name, in one step. */
bool tw_replace_file(const char *from, const char *to);

/* disk.c: the module "talewick.disk", which lua/types/disk.lua describes. */
int tw_open_disk(lua_State *L);

#endif
