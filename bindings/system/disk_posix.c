#include "system/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool tw_file_status_of(const char *path, tw_file_status *status) {
  struct stat about;
  if (stat(path, &about) != 0) return false;
  const char *kind = S_ISREG(about.st_mode) ? "file" : S_ISDIR(about.st_mode) ? "folder" : "other";
  *status = (tw_file_status){kind, (uint64_t)about.st_dev, about.st_ino, (uint64_t)about.st_size, !access(path, W_OK)};
#ifndef __wasi__ /* which has no modes */
  /* Root may write to anything, so a mode that lets nobody write counts as well. */
  if (!(about.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) status->is_writable = false;
#endif
  return true;
}

bool tw_real_path(const char *path, char real[TW_LONGEST_PATH]) { return realpath(path, real) != NULL; }

bool tw_read_link(const char *path, char target[TW_LONGEST_PATH]) {
  ssize_t length = readlink(path, target, TW_LONGEST_PATH - 1);
  if (length >= 0) target[length] = '\0';
  return length >= 0;
}

bool tw_copy_mode(const char *model, const char *path) {
  struct stat about;
  if (stat(model, &about) != 0) return false;
#ifdef __wasi__
  return access(path, F_OK) == 0;
#else
  /* Only root can give a file to another user, but a member of its group can still keep that. */
  bool is_given = chown(path, about.st_uid, about.st_gid) == 0 || chown(path, (uid_t)-1, about.st_gid) == 0;
  (void)is_given;
  return chmod(path, about.st_mode & ~(mode_t)S_IFMT) == 0;
#endif
}

bool tw_make_folder(const char *path) { return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0; }

bool tw_replace_file(const char *from, const char *to) { return rename(from, to) == 0; }
