/* Preloaded into a process, it kills that at the KILL_AT-th moment of its dealings with files, counted from when it
 * first opens one to write. There is a moment before and after each call, and one in the middle of each write. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static long moments_left;

static void pass_moment(void) {
  if (moments_left > 0 && --moments_left == 0) (void)raise(SIGKILL);
}

#define BETWEEN_MOMENTS(type, call)                                                                                    \
  pass_moment();                                                                                                       \
  type result = (call);                                                                                                \
  pass_moment();                                                                                                       \
  return result

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FILE *fopen64(const char *path, const char *mode) {
  const char *chosen = getenv("KILL_AT");
  if (mode[0] != 'r' && !moments_left && chosen) moments_left = strtol(chosen, NULL, 10);
  BETWEEN_MOMENTS(FILE *, REAL(fopen64)(path, mode));
}

size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file) {
  if (file == stdout || file == stderr) return REAL(fwrite)(bytes, size, count, file);
  size_t half = REAL(fwrite)(bytes, size, count / 2, file);
  (void)fflush(file);
  BETWEEN_MOMENTS(size_t, half + REAL(fwrite)((const char *)bytes + half * size, size, count - half, file));
}

int fsync(int descriptor) { BETWEEN_MOMENTS(int, REAL(fsync)(descriptor)); }
int fclose(FILE *file) { BETWEEN_MOMENTS(int, REAL(fclose)(file)); }
int rename(const char *from, const char *to) { BETWEEN_MOMENTS(int, REAL(rename)(from, to)); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
