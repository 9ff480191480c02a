/* The public functions for what the player does in an adventure. */
#include "adventure/play/play.h"
#include "engine/game.h"
#include "machine/queue.h"
#include "machine/scenes.h"
#include "machine/scripts.h"
#include "machine/verbs.h"
#include "saves/way_back.h"

/* An input that `undo` can take back. */
#define TAKE(game, input) TW_SERVE(game, (tw_note_input(&(game)->machine), input, tw_allow_undo(game)))

/* In stories alone there is no idle game to wait for, so a verb runs beside the conversation. */
static void start_verb(tw_game *game, const char *name, tw_value arguments) {
  tw_machine *machine = &game->machine;
  if (game->content->adventure) tw_claim_idle_game(machine);
  if (tw_has_verb_running(machine))
    TW_REFUSE(machine,
              TW_FAULT("game-busy", "the game is busy: what is running must finish, or be answered, first", ""));
  tw_start_verb(machine, tw_argument(game, name), tw_value_import(game->engine->answer, arguments));
}

tw_status tw_game_verb(tw_game *game, const char *name, tw_value arguments) {
  TAKE(game, start_verb(game, name, arguments));
}

tw_status tw_game_act(tw_game *game, const char *verb, const char *first, const char *second) {
  if (game->machine.program->verbs.count && verb && tw_find_verb(&game->machine, tw_text_of(verb))) {
    tw_value words[] = {tw_word(first ? first : ""), tw_word(second ? second : "")};
    return tw_game_verb(game, verb, tw_sequence(words, words[1].length ? 2 : words[0].length > 0));
  }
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

tw_status tw_game_hurry_script(tw_game *game, const char *script) {
  TAKE(game, tw_hurry_script(tw_playing(game), tw_argument(game, script)));
}

tw_status tw_game_skip(tw_game *game) { TW_SERVE(game, tw_skip(&game->machine)); }

static void play(tw_game *game, tw_value commands) {
  tw_machine *machine = tw_playing(game);
  tw_claim_idle_game(machine);
  tw_pair step = {tw_word("play"), tw_value_import(game->engine->answer, commands)};
  if (commands.type != TW_SEQUENCE)
    tw_raise(machine->context, "Refused", TW_NOWHERE, TW_FAULT("commands-not-list", "commands come in a list", ""));
  tw_check_improvised(machine, step.value);
  tw_value queued = tw_map(&step, 1);
  tw_push_queue(machine, tw_spawn(machine, NULL), tw_sequence(&queued, 1));
  tw_begin_turn(machine);
}

tw_status tw_game_play(tw_game *game, tw_value commands) { TAKE(game, play(game, commands)); }
