/* A C host that fails one allocation after another. Each failure must give TW_NO_MEMORY, leak nothing, and leave the
 * game so that the same call, made again, goes on as if nothing had happened. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lua collects and tries once more, so a failure lasts for the rest of its call. */
typedef struct heap {
  long made, fail_at, live;
  bool failing;
} heap;

typedef struct transcript {
  char bytes[32768];
  size_t length;
} transcript;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  heap *memory = user;
  memory->failing |= new_size > old_size && ++memory->made == memory->fail_at;
  if (new_size > old_size && memory->failing) return NULL;
  memory->live += (long)new_size - (long)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static void stop(const heap *memory, const char *why) {
  printf("failing allocation %ld: %s\n", memory->fail_at, why);
  exit(1);
}

static bool must_repeat(heap *memory, const tw_engine *engine, tw_status status) {
  bool failed = memory->failing;
  memory->failing = false;
  if (status == TW_ERROR || (status == TW_NO_MEMORY && !failed)) stop(memory, tw_engine_error(engine)->message);
  return status != TW_OK;
}

#define CALL(call)                                                                                                     \
  while (must_repeat(memory, engine, call)) {                                                                          \
  }

static bool record(void *user, const char *bytes, size_t length) {
  transcript *written = user;
  if (written->length + length > sizeof written->bytes) abort();
  memcpy(written->bytes + written->length, bytes, length);
  written->length += length;
  return true;
}

static void play_on(heap *memory, tw_engine *engine, tw_game *game, tw_sink sink) {
  for (tw_value event, none = {0};;) {
    CALL(tw_game_next(game, &event));
    if (event.type == TW_NULL) return;
    tw_value_write_json(event, sink);
    tw_value ticket = tw_value_get(event, "ticket"), first = {.type = TW_INTEGER, .as.integer = 1};
    bool is_choice = tw_value_get(event, "options").type != TW_NULL;
    tw_value outcomes = tw_value_get(event, "outcomes"), answer = is_choice         ? first
                                                                  : outcomes.length ? outcomes.as.items[0]
                                                                                    : none;
    if (ticket.type != TW_NULL) CALL(tw_game_answer(game, ticket.as.integer, answer, none));
  }
}

static void play_well(heap *memory, tw_engine *engine, tw_sink sink) {
  tw_game *game, *loaded;
  tw_value save;
  CALL(tw_game_open(engine, "examples/well", &(tw_play_options){.seed = "1"}, &game));
  play_on(memory, engine, game, sink);
  CALL(tw_game_act(game, "use", "rope", "hook"));
  play_on(memory, engine, game, sink);
  CALL(tw_game_act(game, "pull", "line", NULL));
  CALL(tw_game_save(game, &save));
  transcript saved = {.length = 0};
  record(&saved, save.as.bytes, save.length);
  CALL(tw_game_open(engine, "examples/well", &(tw_play_options){.save = saved.bytes, .save_length = saved.length},
                    &loaded));
  play_on(memory, engine, loaded, sink);
  CALL(tw_game_load(game, saved.bytes, saved.length, NULL));
  play_on(memory, engine, game, sink);
  tw_game_close(game);
  tw_game_close(loaded);
}

/* Scripts, a route, a guide and a cutscene. */
static void play_mill(heap *memory, tw_engine *engine, tw_sink sink) {
  tw_game *game;
  tw_value view;
  CALL(tw_game_open(engine, "spec/fixtures/mill", &(tw_play_options){.seed = "1"}, &game));
  for (int turn = 0; turn < 3; turn++) {
    play_on(memory, engine, game, sink);
    if (turn < 2) CALL(tw_game_act(game, turn ? "look" : "pull", "lever", NULL));
    CALL(tw_game_tick(game, 400));
  }
  CALL(tw_game_view(game, &view));
  tw_value_write_json(view, sink);
  tw_game_close(game);
}

/* Plugins with content, one that does not fit, Yarn, a question, a list made in play, and a reload. */
static void play_pond(heap *memory, tw_engine *engine, tw_sink sink) {
  tw_game *game;
  CALL(tw_game_open(engine, "spec/fixtures/pond", &(tw_play_options){.seed = "1"}, &game));
  play_on(memory, engine, game, sink);
  CALL(tw_game_act(game, "pull", "bell", NULL));
  CALL(tw_game_reload(&game));
  play_on(memory, engine, game, sink);
  tw_game_close(game);
}

/* A reading that fails for lack of memory fails the step that the handler is in. */
static void read_gate(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  (void)arguments, (void)count;
  tw_value is_rich;
  if (tw_game_variable(*(tw_game **)user, "can_afford_lantern", &is_rich) == TW_OK)
    tw_call_return(call, is_rich, (tw_value){0});
}

/* Conversations, a channel, a watch, the bag, a draw and the history. */
static void play_village(heap *memory, tw_engine *engine, tw_sink sink) {
  static tw_game *game;
  tw_value value, none = {0};
  CALL(tw_engine_define(engine, "func", "gate_is_open", none, read_gate, &game));
  CALL(tw_game_open(engine, "examples/rpg/game", &(tw_play_options){.seed = "1", .idle = true}, &game));
  CALL(tw_game_watch(game, "can_afford_lantern"));
  CALL(tw_game_draw(game, "chest", none, &value));
  CALL(tw_game_gain(game, "arrow", 3));
  CALL(tw_game_set_variable(game, "gold", (tw_value){.type = TW_INTEGER, .as.integer = 12}));
  for (const char *const *node = (const char *const[]){"Loot", "Smith", "Guard", NULL}; *node; node++) {
    CALL(tw_game_start(game, "Healer"));
    CALL(tw_game_stop(game, NULL));
    CALL(tw_game_start_on(game, "GuardBark", "guard"));
    CALL(tw_game_start(game, *node));
    play_on(memory, engine, game, sink);
  }
  CALL(tw_game_available(game, "GuardBark", &value));
  tw_value_write_json(value, sink);
  CALL(tw_game_history(game, &value));
  tw_value_write_json(value, sink);
  tw_game_close(game);
}

static void tour(heap *memory, transcript *written) {
  tw_sink sink = {record, written};
  tw_engine *engine;
  for (tw_status status; status = tw_engine_open(&(tw_config){.allocator = {resize, memory}}, &engine),
                         must_repeat(memory, engine, status);)
    tw_engine_close(engine);
  tw_value drawn;
  CALL(tw_engine_load(engine, (const char *[]){"spec/fixtures/pinned.yaml", NULL}));
  CALL(tw_engine_draw(engine, "markov", &(tw_draw_options){.seed = "1", .count = 9, .unique = true}, &drawn));
  tw_value_write_json(drawn, sink);
  tw_draw_options resumed = {.seed = "1", .start = 3, .unique = true, .resume = true};
  CALL(tw_engine_draw(engine, "markov", &resumed, &drawn));
  tw_value_write_json(drawn, sink);
  CALL(tw_engine_prove(engine, "examples/well", NULL, &drawn));
  tw_value_write_json(drawn, sink);
  play_well(memory, engine, sink);
  play_mill(memory, engine, sink);
  play_pond(memory, engine, sink);
  play_village(memory, engine, sink);
  tw_game *game;
  CALL(tw_game_open(engine, "examples/harbour", NULL, &game));
  play_on(memory, engine, game, sink);
  tw_game_close(game);
  tw_engine_close(engine);
  if (memory->live) stop(memory, "memory was not given back");
}

/* Fails each allocation of a load in turn, and then a sample of those of a reload, until one goes through. */
static void load_in_place(void) {
  heap memory = {0};
  transcript early = {.length = 0}, late = {.length = 0}, events = {.length = 0};
  tw_engine *engine;
  tw_game *game;
  tw_value save;
  if (tw_engine_open(&(tw_config){.allocator = {resize, &memory}}, &engine) ||
      tw_game_open(engine, "spec/fixtures/pond", NULL, &game) || tw_game_save(game, &save))
    stop(&memory, "the game did not open");
  record(&early, save.as.bytes, save.length);
  play_on(&memory, engine, game, (tw_sink){record, &events});
  for (int reloads = 0; reloads < 2; reloads++) {
    late.length = 0;
    if (tw_game_save(game, &save) == TW_OK) record(&late, save.as.bytes, save.length);
    for (long count = 1;; count += reloads ? 37 : 1) {
      memory.fail_at = memory.made + count;
      tw_status status = reloads ? tw_game_reload(&game) : tw_game_load(game, early.bytes, early.length, NULL);
      bool has_failed = must_repeat(&memory, engine, status);
      memory.fail_at = 0;
      if (!has_failed) break;
      if (tw_game_save(game, &save) || save.length != late.length ||
          memcmp(save.as.bytes, late.bytes, late.length) != 0)
        stop(&memory, "a failed load changed the game");
    }
  }
  tw_game_close(game);
  tw_engine_close(engine);
  if (memory.live) stop(&memory, "memory was not given back");
}

/* Usage: allocation_failures STRIDE, where 1 fails every allocation in turn. */
int main(int count, char **words) {
  long stride = count > 1 ? strtol(words[1], NULL, 10) : 1, runs = 0;
  heap clean = {0};
  transcript expected = {.length = 0};
  load_in_place();
  tour(&clean, &expected);
  for (long fail_at = 1; fail_at <= clean.made; fail_at += stride, runs++) {
    heap memory = {.fail_at = fail_at};
    transcript written = {.length = 0};
    tour(&memory, &written);
    if (written.length != expected.length || memcmp(written.bytes, expected.bytes, written.length) != 0)
      stop(&memory, "the game went differently");
  }
  printf("%ld runs agreed\n", runs);
  return 0;
}
