/* The engines under test, whose memory is counted so that a leak shows without a sanitizer too. */
#include "fuzz.h"
#include <stdlib.h>

/* Low, so that an input which only runs into a limit does not take the time of a thousand others. */
static const tw_limits limits = {
    .picks = 2000, .steps = 5000, .bytes = 1 << 16, .megabytes = 8, .cells = 2000, .plugin_instructions = 200000};

static const char *const SHIPPED_PLUGINS[] = {"give_item",   "numbers", "open_shop", "quests",
                                              "skill_check", "sparkle", "take_item", NULL};
static const char *const SIGNS_OF_THEIR_USE[] = {"_item", "roman", "coins", "_shop", "quest", "_check", "sparkle"};

static tw_engine *engines[2];
static bool has_plugins;
static size_t bytes_held;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  bytes_held += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

void choose_engine(text input) {
  has_plugins = false;
  for (size_t index = 0; index < COUNT(SIGNS_OF_THEIR_USE); index++)
    has_plugins |= find_text(input, SIGNS_OF_THEIR_USE[index]) < input.length;
}

tw_engine *shared_engine(void) {
  tw_engine **engine = &engines[has_plugins];
  if (*engine) return *engine;
  tw_config config = {.allocator = {resize, NULL}, .reader = memory_reader(), .limits = limits};
  config.without = has_plugins ? NULL : SHIPPED_PLUGINS;
  if (tw_engine_open(&config, engine) != TW_OK) fault("the engine does not open", "");
  return *engine;
}

void close_engines(void) {
  for (size_t index = 0; index < COUNT(engines); index++) {
    tw_engine_close(engines[index]);
    engines[index] = NULL;
  }
  if (bytes_held) fault("a closed engine still holds memory", "");
}
