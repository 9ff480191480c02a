#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* for the cores that a job scheduler or a container has left to this process */
#endif
#include "base/platform.h"
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct monitor_parts {
  pthread_mutex_t lock;
  pthread_cond_t change;
} monitor_parts;

_Static_assert(sizeof(pthread_t) <= sizeof(max_align_t) && sizeof(monitor_parts) <= sizeof(tw_monitor), "too small");

uint32_t tw_platform_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (uint32_t)CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (uint32_t)online : 1;
}

static void *begin(void *started) {
  const tw_thread *thread = started;
  thread->run(thread->user);
  return NULL;
}

bool tw_thread_start(tw_thread *thread, void (*run)(void *user), void *user) {
  *thread = (tw_thread){.run = run, .user = user};
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  /* A thread inherits its maker's mask. Signals are the host's, and must go to a thread of its own. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool has_started = pthread_attr_setstacksize(&attributes, TW_THREAD_STACK_BYTES) == 0 &&
                     pthread_create((pthread_t *)&thread->handle, &attributes, begin, thread) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return has_started;
}

void tw_thread_join(tw_thread *thread) {
  pthread_t handle;
  memcpy(&handle, &thread->handle, sizeof handle);
  pthread_join(handle, NULL);
}

static monitor_parts *parts_of(tw_monitor *monitor) { return (monitor_parts *)monitor->parts; }

bool tw_monitor_open(tw_monitor *monitor) {
  if (pthread_mutex_init(&parts_of(monitor)->lock, NULL) != 0) return false;
  if (pthread_cond_init(&parts_of(monitor)->change, NULL) == 0) return true;
  pthread_mutex_destroy(&parts_of(monitor)->lock);
  return false;
}

void tw_monitor_close(tw_monitor *monitor) {
  pthread_cond_destroy(&parts_of(monitor)->change);
  pthread_mutex_destroy(&parts_of(monitor)->lock);
}

void tw_monitor_enter(tw_monitor *monitor) { pthread_mutex_lock(&parts_of(monitor)->lock); }
void tw_monitor_leave(tw_monitor *monitor) { pthread_mutex_unlock(&parts_of(monitor)->lock); }
void tw_monitor_wait(tw_monitor *monitor) { pthread_cond_wait(&parts_of(monitor)->change, &parts_of(monitor)->lock); }
void tw_monitor_wake_all(tw_monitor *monitor) { pthread_cond_broadcast(&parts_of(monitor)->change); }
