/* steady_memory GAME FRAMES: opens the door, so that undo has a mark, and then ticks for two stretches of FRAMES.
 * Prints the events, and the most bytes that the engine held in each stretch. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct host {
  tw_engine *engine;
  tw_game *game;
  size_t held, peak;
  long events;
} host;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  host *playing = user;
  playing->held += new_size - old_size;
  if (playing->held > playing->peak) playing->peak = playing->held;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static _Noreturn void stop(const char *why, size_t length) {
  (void)fprintf(stderr, "%.*s\n", (int)length, why);
  exit(1);
}

static void check(const host *playing, tw_status status) {
  if (status != TW_OK) stop(tw_engine_error(playing->engine)->message, BUFSIZ);
}

static void take_events(host *playing) {
  for (tw_value event;; playing->events++) {
    check(playing, tw_game_next(playing->game, &event));
    if (event.type == TW_NULL) return;
    tw_value ticket = tw_value_get(event, "ticket"), fault = tw_value_get(event, "message");
    if (fault.type == TW_STRING) stop(fault.as.bytes, fault.length);
    if (ticket.type == TW_INTEGER)
      check(playing, tw_game_answer(playing->game, ticket.as.integer, (tw_value){0}, (tw_value){0}));
  }
}

static size_t peak_during(host *playing, long frames) {
  playing->peak = 0;
  for (long frame = 0; frame < frames; frame++) {
    check(playing, tw_game_tick(playing->game, 250));
    take_events(playing);
  }
  return playing->peak;
}

int main(int count, char **arguments) {
  if (count != 3) stop("usage: steady_memory GAME FRAMES", BUFSIZ);
  host playing = {0};
  if (tw_engine_open(&(tw_config){.allocator = {resize, &playing}}, &playing.engine) != TW_OK)
    stop("no engine", BUFSIZ);
  check(&playing, tw_game_open(playing.engine, arguments[1], &(tw_play_options){.seed = "1"}, &playing.game));
  take_events(&playing);
  check(&playing, tw_game_act(playing.game, "open", "door", NULL));
  long frames = strtol(arguments[2], NULL, 10);
  size_t first = peak_during(&playing, frames), second = peak_during(&playing, frames);
  printf("%ld %zu %zu\n", playing.events, first, second);
  tw_game_close(playing.game);
  tw_engine_close(playing.engine);
  return 0;
}
