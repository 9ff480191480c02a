/* unwritten_program GAME LISTS: plays each list of commands in the file LISTS, with a save and a load at every event.
 * Prints the events, the bytes of the compiled project, and how many of its blocks were written to.
 *
 * The project's blocks are the large ones that were made while the first game opened, and that last until the last game
 * of that project is closed. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGE = 4096, MOST_BLOCKS = 1000 };

typedef struct watched {
  void *block, *copy;
  size_t size;
  bool was_written;
} watched;

typedef struct host {
  tw_engine *engine;
  tw_game *game;
  enum { IDLE, OPENING, CLOSING } phase;
  watched blocks[MOST_BLOCKS];
  size_t count, events, bytes, written;
} host;

static void stop_watching(host *playing, const void *block) {
  for (watched *each = playing->blocks; each < playing->blocks + playing->count; each++) {
    if (each->block != block) continue;
    if (playing->phase == CLOSING) playing->bytes += each->size;
    if (playing->phase == CLOSING) playing->written += each->was_written;
    free(each->copy);
    *each = playing->blocks[--playing->count];
    return;
  }
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  host *playing = user;
  if (block && old_size >= LARGE) stop_watching(playing, block);
  if (!new_size) {
    free(block);
    return NULL;
  }
  void *made = block ? realloc(block, new_size) : calloc(1, new_size);
  if (playing->phase == OPENING && new_size >= LARGE && playing->count < MOST_BLOCKS)
    playing->blocks[playing->count++] = (watched){made, .size = new_size};
  return made;
}

static _Noreturn void stop(const char *why, size_t length) {
  (void)fprintf(stderr, "%.*s\n", (int)length, why);
  exit(1);
}

static void check(const tw_engine *engine, tw_status status) {
  if (status != TW_OK) stop(tw_engine_error(engine)->message, BUFSIZ);
}

static void *copy_of(const void *block, size_t size) {
  void *copy = malloc(size);
  if (!copy) stop("out of memory", BUFSIZ);
  return memcpy(copy, block, size);
}

static void save_and_load(host *playing) {
  tw_value save;
  check(playing->engine, tw_game_save(playing->game, &save));
  char *bytes = copy_of(save.as.bytes, save.length);
  check(playing->engine, tw_game_load(playing->game, bytes, save.length, NULL));
  free(bytes);
}

static bool is_kind(tw_value event, const char *kind) {
  tw_value found = tw_value_get(event, "kind");
  return found.as.bytes && strcmp(found.as.bytes, kind) == 0;
}

/* Answers the next event that takes an answer. False if there is none. */
static bool answer_next(host *playing) {
  for (tw_value event;; playing->events++) {
    check(playing->engine, tw_game_next(playing->game, &event));
    if (event.type == TW_NULL) return false;
    tw_value ticket = tw_value_get(event, "ticket"), answer = {0};
    if (is_kind(event, "error")) stop(tw_value_get(event, "message").as.bytes, BUFSIZ);
    if (ticket.type != TW_INTEGER) continue;
    if (is_kind(event, "choice")) answer = (tw_value){.type = TW_INTEGER, .as.integer = 1};
    check(playing->engine, tw_game_answer(playing->game, ticket.as.integer, answer, (tw_value){0}));
    return true;
  }
}

static void play(host *playing, tw_value lists) {
  for (uint32_t index = 0; index <= lists.length; index++) {
    while (answer_next(playing)) save_and_load(playing);
    if (index < lists.length) check(playing->engine, tw_game_play(playing->game, lists.as.items[index]));
  }
}

int main(int count, char **arguments) {
  if (count != 3) stop("usage: unwritten_program GAME LISTS", BUFSIZ);
  static host playing;
  tw_engine *reader;
  tw_game *first;
  tw_value lists;
  if (tw_engine_open(NULL, &reader) != TW_OK ||
      tw_engine_open(&(tw_config){.allocator = {resize, &playing}}, &playing.engine) != TW_OK)
    stop("no engine", BUFSIZ);
  check(reader, tw_engine_read(reader, arguments[2], &lists));
  playing.phase = OPENING;
  check(playing.engine, tw_game_open(playing.engine, arguments[1], NULL, &first));
  playing.phase = IDLE;
  check(playing.engine, tw_game_open(playing.engine, arguments[1], &(tw_play_options){.seed = "1"}, &playing.game));
  tw_game_close(first);
  for (watched *each = playing.blocks; each < playing.blocks + playing.count; each++)
    each->copy = copy_of(each->block, each->size);
  play(&playing, lists);
  for (watched *each = playing.blocks; each < playing.blocks + playing.count; each++)
    each->was_written = memcmp(each->copy, each->block, each->size) != 0;
  playing.phase = CLOSING;
  tw_game_close(playing.game);
  playing.phase = IDLE;
  printf("%zu %zu %zu\n", playing.events, playing.bytes, playing.written);
  tw_engine_close(playing.engine);
  tw_engine_close(reader);
  return 0;
}
