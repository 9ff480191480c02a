#include "project/snapshot.h"
#include <sys/stat.h>
#include <time.h>

/* FAT keeps times to two seconds, so until then a file could be edited again and keep its time. */
enum { SECONDS_TO_SETTLE = 2 };

/* The time of the latest change of status counts too, since a program can set the other one back. */
void tw_stamp_disk_file(void *user, const char *path, tw_sink sink) {
  (void)user;
  time_t settled = time(NULL) - SECONDS_TO_SETTLE;
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_mtime >= settled || file.st_ctime >= settled) return;
  const int64_t facts[] = {(int64_t)file.st_dev, (int64_t)file.st_ino, file.st_size, file.st_mtime, file.st_ctime};
  sink.write(sink.user, (const char *)facts, sizeof facts);
}
