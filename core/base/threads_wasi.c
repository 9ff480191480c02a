/* WebAssembly has no threads here. They are all refused, and a batch is drawn by its caller. */
#include "base/platform.h"

uint32_t tw_platform_cores(void) { return 1; }

bool tw_thread_start(tw_thread *thread, void (*run)(void *user), void *user) {
  (void)thread, (void)run, (void)user;
  return false;
}

bool tw_monitor_open(tw_monitor *monitor) {
  (void)monitor;
  return false;
}

void tw_thread_join(tw_thread *thread) { (void)thread; }
void tw_monitor_close(tw_monitor *monitor) { (void)monitor; }
void tw_monitor_enter(tw_monitor *monitor) { (void)monitor; }
void tw_monitor_leave(tw_monitor *monitor) { (void)monitor; }
void tw_monitor_wait(tw_monitor *monitor) { (void)monitor; }
void tw_monitor_wake_all(tw_monitor *monitor) { (void)monitor; }
