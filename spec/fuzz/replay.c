/* Usage: replay TARGET FILE...
 * Runs a target on each file, without libFuzzer. It prints each name first, so the last one is to blame for a fault. */
#include "targets/fuzz.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_FOR_ONE_INPUT = 60 };

static buffer read_whole(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) fault("cannot read", path);
  buffer whole = {0};
  char piece[4096];
  size_t length;
  do {
    length = fread(piece, 1, sizeof piece, file);
    append(&whole, (text){piece, length});
  } while (length == sizeof piece);
  (void)fclose(file);
  return whole;
}

int main(int count, char **words) {
  fuzz_target target = find_target(count > 1 ? words[1] : "");
  for (int index = 2; index < count; index++) {
    puts(words[index]);
    (void)fflush(stdout);
    buffer input = read_whole(words[index]);
    alarm(SECONDS_FOR_ONE_INPUT);
    run_target(target, text_in(input));
    free(input.bytes);
  }
  close_engines();
  return 0;
}
