#include "base/platform.h"

#include <process.h>
#include <windows.h>

typedef struct monitor_parts {
  SRWLOCK lock;
  CONDITION_VARIABLE change;
} monitor_parts;

uint32_t tw_platform_cores(void) {
  DWORD_PTR allowed, all;
  bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
  return is_known ? (uint32_t)__builtin_popcountll(allowed) : 1;
}

static unsigned __stdcall begin(void *started) {
  const tw_thread *thread = started;
  thread->run(thread->user);
  return 0;
}

bool tw_thread_start(tw_thread *thread, void (*run)(void *user), void *user) {
  *thread = (tw_thread){.run = run, .user = user};
  uintptr_t handle =
      _beginthreadex(NULL, TW_THREAD_STACK_BYTES, begin, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  memcpy(&thread->handle, &handle, sizeof handle);
  return handle != 0;
}

void tw_thread_join(tw_thread *thread) {
  HANDLE handle;
  memcpy(&handle, &thread->handle, sizeof handle);
  WaitForSingleObject(handle, INFINITE);
  CloseHandle(handle);
}

static monitor_parts *parts_of(tw_monitor *monitor) { return (monitor_parts *)monitor->parts; }

bool tw_monitor_open(tw_monitor *monitor) {
  *parts_of(monitor) = (monitor_parts){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
  return true;
}

void tw_monitor_close(tw_monitor *monitor) { (void)monitor; }
void tw_monitor_enter(tw_monitor *monitor) { AcquireSRWLockExclusive(&parts_of(monitor)->lock); }
void tw_monitor_leave(tw_monitor *monitor) { ReleaseSRWLockExclusive(&parts_of(monitor)->lock); }
void tw_monitor_wake_all(tw_monitor *monitor) { WakeAllConditionVariable(&parts_of(monitor)->change); }

void tw_monitor_wait(tw_monitor *monitor) {
  SleepConditionVariableSRW(&parts_of(monitor)->change, &parts_of(monitor)->lock, INFINITE, 0);
}
