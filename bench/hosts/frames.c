/* frames GAME WARM_UP FRAMES: what a host does in each 60 Hz frame of an adventure. It ticks, takes the events, answers
 * those whose time is up, and reads the view and the hero's position. The hero first walks, so that undo has a mark to
 * keep. Prints the events, the calls of the allocator and the seconds per frame, all from after the warm-up. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FRAME (1000.0 / 60)

enum { MOST_OPEN = 1000 };

typedef struct open_event {
  int64_t ticket;
  double left; /* milliseconds */
} open_event;

typedef struct host {
  tw_engine *engine;
  tw_game *game;
  open_event open[MOST_OPEN];
  int open_count;
  long events, allocations;
} host;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)old_size;
  ((host *)user)->allocations++;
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

static double duration_of(tw_value event) {
  tw_value arguments = tw_value_get(event, "args");
  tw_value time = tw_value_get(arguments.type == TW_MAP ? arguments : event, "ms");
  return time.type == TW_NUMBER ? time.as.number : time.type == TW_INTEGER ? (double)time.as.integer : 0;
}

static void take_events(host *playing) {
  for (tw_value event;; playing->events++) {
    check(playing, tw_game_next(playing->game, &event));
    if (event.type == TW_NULL) return;
    tw_value ticket = tw_value_get(event, "ticket"), fault = tw_value_get(event, "message");
    if (fault.type == TW_STRING) stop(fault.as.bytes, fault.length);
    if (playing->open_count == MOST_OPEN) stop("too many events are open", BUFSIZ);
    if (ticket.type == TW_INTEGER)
      playing->open[playing->open_count++] = (open_event){ticket.as.integer, duration_of(event)};
  }
}

static void answer_finished(host *playing) {
  for (int index = playing->open_count; index-- > 0;) {
    open_event *event = &playing->open[index];
    event->left -= FRAME;
    if (event->left > 0) continue;
    check(playing, tw_game_answer(playing->game, event->ticket, (tw_value){0}, (tw_value){0}));
    *event = playing->open[--playing->open_count];
  }
}

static void play(host *playing, long frames) {
  for (long frame = 0; frame < frames; frame++) {
    tw_value read;
    check(playing, tw_game_tick(playing->game, FRAME));
    answer_finished(playing);
    take_events(playing);
    check(playing, tw_game_view(playing->game, &read));
    check(playing, tw_game_position(playing->game, "hero", -1, &read));
  }
}

int main(int count, char **arguments) {
  static host playing;
  if (count != 4) return 2;
  long warm_up = strtol(arguments[2], NULL, 10), frames = strtol(arguments[3], NULL, 10);
  check(&playing, tw_engine_open(&(tw_config){.allocator = {resize, &playing}}, &playing.engine));
  check(&playing, tw_game_open(playing.engine, arguments[1], &(tw_play_options){.seed = "frames"}, &playing.game));
  take_events(&playing);
  check(&playing, tw_game_walk(playing.game, 600, 350));
  play(&playing, warm_up);
  playing.events = playing.allocations = 0;
  clock_t start = clock();
  play(&playing, frames);
  printf("%ld %ld %.9f\n", playing.events, playing.allocations,
         (double)(clock() - start) / CLOCKS_PER_SEC / (double)frames);
  check(&playing, tw_game_undo(playing.game));
  tw_game_close(playing.game);
  tw_engine_close(playing.engine);
  return 0;
}
