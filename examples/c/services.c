#include "services.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  size_t *bytes_held = user;
  if (!block) old_size = 0;
  if (new_size == 0) {
    free(block);
    *bytes_held -= old_size;
    return NULL;
  }
  void *resized = realloc(block, new_size);
  if (resized) *bytes_held += new_size - old_size;
  return resized;
}

tw_allocator counting_allocator(size_t *bytes_held) { return (tw_allocator){resize, bytes_held}; }

static const char *read_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  FILE *file = fopen(path, "rb");
  if (!file) return strerror(errno);
  char piece[4096];
  const char *fault = NULL;
  while (!fault && !feof(file)) {
    size_t length = fread(piece, 1, sizeof piece, file);
    if (ferror(file))
      fault = strerror(errno);
    else if (!sink.write(sink.user, piece, length))
      fault = "the engine took no more of it";
  }
  (void)fclose(file);
  return fault;
}

static bool list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  DIR *folder = opendir(path);
  if (!folder) return false;
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
    const char *name = entry->d_name;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
    if (!sink.write(sink.user, name, strlen(name))) break;
  }
  closedir(folder);
  return true;
}

tw_reader disk_reader(void) { return (tw_reader){read_file, list_folder, NULL}; }
