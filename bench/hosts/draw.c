/* draw TABLES GENERATOR DRAWS RUNS: draws one result at a time through the C API.
 * Prints the seconds of processor time for each draw in the quickest run, and then the last result. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(const tw_engine *engine, tw_status status) {
  if (status == TW_OK) return;
  (void)fprintf(stderr, "%s\n", tw_engine_error(engine)->message);
  exit(1);
}

static bool print(void *file, const char *bytes, size_t length) { return fwrite(bytes, 1, length, file) == length; }

int main(int count, char **arguments) {
  if (count != 5) return 2;
  long draws = strtol(arguments[3], NULL, 10), runs = strtol(arguments[4], NULL, 10);
  if (draws < 1 || runs < 1) return 2;
  tw_engine *engine;
  tw_status opened = tw_engine_open(NULL, &engine);
  check(engine, opened);
  check(engine, tw_engine_load(engine, (const char *[]){arguments[1], NULL}));
  tw_value drawn = {0};
  clock_t least = 0;
  for (long run = 0; run < runs; run++) {
    clock_t start = clock();
    for (long index = 0; index < draws; index++)
      check(engine, tw_engine_draw(engine, arguments[2], &(tw_draw_options){.seed = "1", .start = index}, &drawn));
    clock_t taken = clock() - start;
    if (run == 0 || taken < least) least = taken;
  }
  printf("%.12f ", (double)least / CLOCKS_PER_SEC / (double)draws);
  tw_value_write_json(tw_value_get(drawn, "results"), (tw_sink){print, stdout});
  tw_engine_close(engine);
  return 0;
}
