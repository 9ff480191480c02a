#include "base/platform.h"

#include "base/text.h"
#include <dirent.h>
#include <locale.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __wasi__
#include <wasi/api.h>
#elif defined __APPLE__
#include <xlocale.h>
#endif

FILE *tw_platform_open_file(const char *path) { return fopen(path, "rb"); }

bool tw_platform_list_folder(void *user, const char *path, tw_sink sink) {
  (void)user;
  DIR *folder = opendir(path);
  if (!folder) return false;
  const struct dirent *entry;
  do entry = readdir(folder);
  while (entry && sink.write(sink.user, entry->d_name, strlen(entry->d_name)));
  closedir(folder);
  return true;
}

/* The time of the latest change of status counts too, since a program can set the other one back. */
void tw_stamp_disk_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  time_t settled = time(NULL) - TW_SECONDS_TO_SETTLE;
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_mtime >= settled || file.st_ctime >= settled) return;
  const int64_t facts[] = {(int64_t)file.st_dev, (int64_t)file.st_ino, file.st_size, file.st_mtime, file.st_ctime};
  sink.write(sink.user, (const char *)facts, sizeof facts);
}

uint64_t tw_platform_entropy(void) {
#ifdef __wasi__
  uint64_t bits = 0;
  (void)__wasi_random_get((uint8_t *)&bits, sizeof bits);
  return bits;
#else
  struct timespec now = {0};
  clock_gettime(CLOCK_REALTIME, &now);
  uint64_t bits = tw_hash_number((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
  return tw_hash_number(tw_hash_number(bits, (uint64_t)getpid()), (uintptr_t)&now);
#endif
}

bool tw_locale_open(tw_locale *locale) {
  *locale = (tw_locale){.own = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
  return locale->own != NULL;
}

void tw_locale_close(tw_locale *locale) {
  if (locale->own) freelocale(locale->own);
}

void tw_locale_enter(tw_locale *locale) { locale->outer = uselocale(locale->own); }
void tw_locale_leave(tw_locale *locale) { uselocale(locale->outer); }
