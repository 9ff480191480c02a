/* The public functions for what the player does in an adventure. */
#include "adventure/play/play.h"
#include "engine/game.h"
#include "machine/scenes.h"
#include "machine/scripts.h"

/* An input that `undo` can take back. */
#define TAKE(game, input) TW_SERVE(game, (input, tw_allow_undo(game)))

tw_status tw_game_act(tw_game *game, const char *verb, const char *first, const char *second) {
  TAKE(game,
       tw_start_action(tw_playing(game), tw_argument(game, verb), tw_argument(game, first), tw_argument(game, second)));
}

tw_status tw_game_hint(tw_game *game) { TAKE(game, tw_start_hint(tw_playing(game))); }

tw_status tw_game_travel(tw_game *game, const char *place) {
  TAKE(game, tw_start_journey(tw_playing(game), tw_argument(game, place)));
}

tw_status tw_game_switch(tw_game *game, const char *player) {
  TAKE(game, tw_start_switch(tw_playing(game), tw_argument(game, player)));
}

tw_status tw_game_walk(tw_game *game, double x, double y) { TAKE(game, tw_start_stroll(tw_playing(game), x, y)); }

tw_status tw_game_signal(tw_game *game, const char *signal) {
  TAKE(game, tw_start_signal(tw_playing(game), tw_argument(game, signal)));
}

tw_status tw_game_step(tw_game *game, const char *script) {
  TAKE(game, tw_force_step(tw_playing(game), tw_argument(game, script)));
}

tw_status tw_game_skip(tw_game *game) { TW_SERVE(game, tw_skip(&game->machine)); }
