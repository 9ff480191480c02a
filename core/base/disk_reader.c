#include "base/platform.h"

#include <errno.h>

static const char *read_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  FILE *file = tw_platform_open_file(path);
  if (!file) return strerror(errno);
  char piece[16384];
  size_t length;
  do length = fread(piece, 1, sizeof piece, file);
  while (length && sink.write(sink.user, piece, length));
  const char *reason = ferror(file) ? strerror(errno) : NULL;
  (void)fclose(file);
  return reason;
}

tw_reader tw_disk_reader(void) { return (tw_reader){read_file, tw_platform_list_folder, NULL}; }
