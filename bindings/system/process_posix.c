/* glibc declares dladdr only with this. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#include "system/process.h"

#include "talewick.h"
#ifndef __wasi__
#include <dlfcn.h>
#endif
#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

/* A closed pipe ends the process quietly, whatever its parent chose, and a file that grows too large is an error. */
void tw_prepare_process(void) {
  (void)signal(SIGPIPE, SIG_DFL);
  (void)signal(SIGXFSZ, SIG_IGN);
}

bool tw_is_terminal(FILE *file) { return isatty(fileno(file)); }

#ifdef __wasi__ /* which knows none of these */
int tw_terminal_columns(FILE *file) {
  (void)file;
  return 0;
}

long tw_process_id(void) { return 0; }

const char *tw_engine_file(void) { return NULL; }
#else
int tw_terminal_columns(FILE *file) {
  struct winsize size;
  return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

long tw_process_id(void) { return getpid(); }

/* The address of a function may be that of a stub in the executable, but a shipped file is always in the engine. */
const char *tw_engine_file(void) {
  Dl_info about;
  return dladdr(tw_shipped_file(TW_SHIPPED "lua/talewick/cli/init.lua"), &about) ? about.dli_fname : NULL;
}
#endif

bool tw_sync_file(FILE *file) { return fsync(fileno(file)) == 0; }

double tw_seconds(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A signal handler can be told nothing in any other way. */
static const char *volatile unfinished_file;

static void remove_and_end(int number) {
  unlink(unfinished_file);
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

void tw_remove_if_stopped(const char *path) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
  unfinished_file = path;
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
    void (*before)(int) = signal(numbers[index], *path ? remove_and_end : SIG_DFL);
    if (before != SIG_DFL && before != remove_and_end) (void)signal(numbers[index], before);
  }
}
