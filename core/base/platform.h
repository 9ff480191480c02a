/* All that the library asks of the operating system. */
#ifndef TW_BASE_PLATFORM_H
#define TW_BASE_PLATFORM_H

#include "talewick.h"

#include <stdio.h>

/* Whether this comes between the parts of a path. */
static inline bool tw_is_path_separator(char byte) {
#ifdef _WIN32
  if (byte == '\\') return true;
#endif
  return byte == '/';
}

/* The file system, for tw_disk_reader. The first sets errno if it fails. */
FILE *tw_platform_open_file(const char *path);
bool tw_platform_list_folder(void *user, const char *path, tw_sink sink);

/* FAT keeps times to two seconds, so until then a file could be edited again and keep its time. */
enum { TW_SECONDS_TO_SETTLE = 2 };

/* A tw_stamper for the file system. */
void tw_stamp_disk_file(void *user, const char *path, tw_sink sink);

/* Bits that differ from one call and one process to the next, for fresh seeds. */
uint64_t tw_platform_entropy(void);

/* Between `enter` and `leave`, this thread has the C locale: Lua prints numbers and orders strings by the locale. */
typedef struct tw_locale {
  void *own, *outer;
  int outer_mode; /* on Windows, whether the thread had a locale of its own */
} tw_locale;

/* False when out of memory. It must be closed even then. */
bool tw_locale_open(tw_locale *locale);
void tw_locale_close(tw_locale *locale);
void tw_locale_enter(tw_locale *locale);
void tw_locale_leave(tw_locale *locale);

/* ---- Threads ---- */

enum { TW_THREAD_STACK_BYTES = 8 << 20 };

/* Room for the system's own types, so that no other file includes their headers. */
typedef struct tw_thread {
  max_align_t handle;
  void (*run)(void *user);
  void *user;
} tw_thread;

/* A lock, and one thing to wait for. */
typedef struct tw_monitor {
  max_align_t parts[16];
} tw_monitor;

/* How many threads of this process can run at once. */
uint32_t tw_platform_cores(void);

/* Each is false if the system refuses. */
bool tw_thread_start(tw_thread *thread, void (*run)(void *user), void *user);
bool tw_monitor_open(tw_monitor *monitor);

void tw_thread_join(tw_thread *thread);
void tw_monitor_close(tw_monitor *monitor);
void tw_monitor_enter(tw_monitor *monitor);
void tw_monitor_leave(tw_monitor *monitor);
void tw_monitor_wait(tw_monitor *monitor);
void tw_monitor_wake_all(tw_monitor *monitor);

#endif
