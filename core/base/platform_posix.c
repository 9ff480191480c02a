#include "base/platform.h"

#include "base/text.h"
#include <dirent.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const char *read_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  FILE *file = fopen(path, "rb");
  if (!file) return strerror(errno);
  char piece[16384];
  size_t length;
  do length = fread(piece, 1, sizeof piece, file);
  while (length && sink.write(sink.user, piece, length));
  const char *reason = ferror(file) ? strerror(errno) : NULL;
  (void)fclose(file);
  return reason;
}

static bool list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  DIR *folder = opendir(path);
  if (!folder) return false;
  const struct dirent *entry;
  do entry = readdir(folder);
  while (entry && sink.write(sink.user, entry->d_name, strlen(entry->d_name)));
  closedir(folder);
  return true;
}

tw_reader tw_platform_reader(void) { return (tw_reader){read_file, list_folder, NULL}; }

uint64_t tw_platform_entropy(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  uint64_t bits = tw_hash_number((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
  return tw_hash_number(tw_hash_number(bits, (uint64_t)getpid()), (uintptr_t)&now);
}

void *tw_platform_locale_open(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }

void tw_platform_locale_close(void *locale) {
  if (locale) freelocale(locale);
}

void *tw_platform_locale_use(void *locale) { return uselocale(locale); }
