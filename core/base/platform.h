/* All that the library asks of the operating system. */
#ifndef TW_BASE_PLATFORM_H
#define TW_BASE_PLATFORM_H

#include "talewick.h"

/* Reads the file system. */
tw_reader tw_platform_reader(void);

/* Bits that differ from one call and one process to the next, for fresh seeds. */
uint64_t tw_platform_entropy(void);

/* The C locale, for this thread only: Lua prints numbers and orders strings by the locale. NULL when out of memory. */
void *tw_platform_locale_open(void);
void tw_platform_locale_close(void *locale);

/* Makes `locale` this thread's, and returns the one to go back to. */
void *tw_platform_locale_use(void *locale);

/* ---- threads_posix.c ---- */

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
