/* A whole C host. It plays the inputs on stdin, and prints the bytes of `talewick play --format jsonl`:
 *
 *   ./replay ../lighthouse 7 < ../lighthouse/walkthrough.txt */
#include "inputs.h"
#include "services.h"
#include <stdio.h>
#include <stdlib.h>

enum { FAILED = 1, MISUSED = 2, LONGEST_LINE = 4096 };

static bool play_inputs(session *playing) {
  char line[LONGEST_LINE];
  bool going = advance(playing);
  for (size_t number = 1; going && fgets(line, sizeof line, stdin); number++) {
    bool is_whole = strchr(line, '\n') || feof(stdin);
    if (!is_whole) (void)fputs("replay: error: this input is too long\n", stderr);
    going = is_whole && take_input(playing, line) && advance(playing);
    if (!going) (void)fprintf(stderr, "replay: stopped at line %zu of the inputs\n", number);
  }
  if (ferror(stdin)) perror("replay: error: the inputs could not be read");
  return going && !ferror(stdin);
}

static bool play(const tw_config *config, const char *path, const char *seed) {
  session playing = {0};
  tw_status opened = tw_engine_open(config, &playing.engine);
  if (!playing.engine) {
    (void)fputs("replay: error: out of memory\n", stderr);
    return false;
  }
  tw_play_options options = {.seed = seed};
  bool played = succeeded(&playing, opened) &&
                succeeded(&playing, tw_game_open(playing.engine, path, &options, &playing.game)) &&
                play_inputs(&playing);
  tw_game_close(playing.game);
  tw_engine_close(playing.engine);
  return played;
}

int main(int count, char **arguments) {
  if (count != 3) {
    (void)fputs("Usage: replay PATH SEED < INPUTS\n", stderr);
    return MISUSED;
  }
  size_t bytes_held = 0;
  tw_config config = {.allocator = counting_allocator(&bytes_held), .reader = disk_reader()};
  bool played = play(&config, arguments[1], arguments[2]);
  if (bytes_held) (void)fprintf(stderr, "replay: error: the engine kept %zu bytes\n", bytes_held);
  return played && !bytes_held ? 0 : FAILED;
}
