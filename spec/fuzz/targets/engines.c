/* The engine under test, whose memory is counted so that a leak shows without a sanitizer too. */
#include "fuzz.h"
#include <stdlib.h>

/* Low, so that an input which only runs into a limit does not take the time of a thousand others. */
static const tw_limits limits = {
    .picks = 2000, .steps = 5000, .bytes = 1 << 16, .megabytes = 8, .cells = 2000, .plugin_instructions = 200000};

static tw_engine *engine;
static size_t bytes_held;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  bytes_held += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

tw_engine *shared_engine(void) {
  if (engine) return engine;
  tw_config config = {.allocator = {resize, NULL}, .reader = memory_reader(), .limits = limits};
  if (tw_engine_open(&config, &engine) != TW_OK) fault("the engine does not open", "");
  return engine;
}

void close_shared_engine(void) {
  tw_engine_close(engine);
  engine = NULL;
  if (bytes_held) fault("a closed engine still holds memory", "");
}
