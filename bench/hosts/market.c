/* market STORY ROUNDS GAMES: plays a story through the C API, taking the first and second option by turns.
 * An untimed game hashes the lines. Prints that hash, the lines and bytes of one timed game, and seconds per game. */
#include "talewick.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HASH_FACTOR = 31, HASH_MODULUS = 1000000007 };

typedef struct tally {
  bool hashes;
  long long hash, lines, bytes;
  clock_t time;
} tally;

static void check(const tw_engine *engine, tw_status status) {
  if (status == TW_OK) return;
  (void)fprintf(stderr, "%s\n", tw_engine_error(engine)->message);
  exit(1);
}

static void read_line(tally *read, tw_value text) {
  read->lines++;
  read->bytes += text.length;
  for (uint32_t index = 0; read->hashes && index < text.length; index++)
    read->hash = (read->hash * HASH_FACTOR + (unsigned char)text.as.bytes[index]) % HASH_MODULUS;
}

static void play(tw_engine *engine, const char *story, long rounds, tally *read) {
  tw_game *game;
  check(engine, tw_game_open(engine, story, NULL, &game));
  clock_t start = clock();
  for (long round = 0; round < rounds;) {
    tw_value event, answer = {0};
    check(engine, tw_game_next(game, &event));
    tw_value kind = tw_value_get(event, "kind");
    if (kind.length == strlen("line") && memcmp(kind.as.bytes, "line", kind.length) == 0)
      read_line(read, tw_value_get(event, "text"));
    else
      answer = (tw_value){.type = TW_INTEGER, .as.integer = 1 + round++ % 2};
    check(engine, tw_game_answer(game, tw_value_get(event, "ticket").as.integer, answer, (tw_value){0}));
  }
  read->time += clock() - start;
  tw_game_close(game);
}

int main(int count, char **arguments) {
  if (count != 4) return 2;
  long rounds = strtol(arguments[2], NULL, 10), games = strtol(arguments[3], NULL, 10);
  if (games < 1) return 2;
  tw_engine *engine;
  tw_status opened = tw_engine_open(NULL, &engine);
  check(engine, opened);
  tally checked = {.hashes = true}, timed = {0};
  play(engine, arguments[1], rounds, &checked);
  for (long game = 0; game < games; game++) play(engine, arguments[1], rounds, &timed);
  tw_engine_close(engine);
  printf("%lld %lld %lld %.9f\n", checked.hash, timed.lines / games, timed.bytes / games,
         (double)timed.time / CLOCKS_PER_SEC / (double)games);
  return 0;
}
