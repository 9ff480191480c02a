/* The public functions for what the player does in an adventure, and by which a host steers stories. */
#include "adventure/play/play.h"
#include "engine/game.h"
#include "machine/scenes.h"
#include "machine/scripts.h"
#include "saves/way_back.h"

/* An input that `undo` can take back. */
#define TAKE(game, input) TW_SERVE(game, (tw_note_input(&(game)->machine), input, tw_allow_undo(game)))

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

static void play(tw_game *game, tw_value commands) {
  tw_machine *machine = tw_playing(game);
  tw_claim_idle_game(machine);
  tw_pair step = {tw_word("play"), tw_value_import(game->engine->answer, commands)};
  if (commands.type != TW_SEQUENCE)
    tw_raise(machine->context, "Refused", TW_NOWHERE, TW_FAULT("commands-not-list", "commands come in a list", ""));
  tw_check_improvised(machine, step.value);
  tw_value queued = tw_map(&step, 1);
  tw_push_frame(machine, tw_spawn(machine, NULL),
                (tw_frame){.role = TW_ROLE_QUEUE, .steps = tw_sequence(&queued, 1), .room = machine->world.room});
  tw_begin_turn(machine);
}

tw_status tw_game_play(tw_game *game, tw_value commands) { TAKE(game, play(game, commands)); }

static void start(tw_game *game, const char *entry) {
  tw_machine *machine = &game->machine;
  const tw_block *block = tw_require_entry(machine->context, machine->program, tw_argument(game, entry));
  if (game->content->adventure) {
    tw_note_input(machine);
    tw_claim_idle_game(machine);
  } else {
    tw_clear_points(machine);
    while (machine->fibers) tw_kill(machine, machine->fibers);
    TW_SET(tw_journal_of(machine), machine->world.done, false);
  }
  tw_fiber *fiber = tw_spawn(machine, NULL);
  if (!game->content->adventure)
    tw_interject(machine, fiber, tw_names_get(&machine->program->blocks, tw_text_of(TW_FINISH_KEY)));
  tw_push_frame(machine, fiber, (tw_frame){.block = block, .room = machine->world.room, .role = TW_ROLE_STORY});
  tw_note_node(machine, fiber);
  tw_moment *at = machine->points.at;
  if (!game->content->adventure) TW_SET(tw_journal_of(machine), at[TW_AT_QUIET], at[TW_AT_NODE]);
  tw_begin_turn(machine);
  tw_allow_undo(game);
}

tw_status tw_game_start(tw_game *game, const char *entry) { TW_SERVE(game, start(game, entry)); }

static void set_variable(tw_game *game, const char *name, tw_value value) {
  tw_machine *machine = &game->machine;
  const tw_variable *variable = tw_require_variable(machine->context, machine->world.schema, tw_argument(game, name));
  tw_assign_variable(machine, variable, tw_value_import(game->engine->answer, value));
}

tw_status tw_game_set_variable(tw_game *game, const char *name, tw_value value) {
  TW_SERVE(game, set_variable(game, name, value));
}

static void set_saliency(tw_game *game, tw_saliency saliency) {
  if ((unsigned)saliency > TW_SALIENCY_FIRST)
    tw_raise(&game->engine->context, "Refused", TW_NOWHERE,
             TW_FAULT("saliency-unknown", "there is no such saliency strategy", ""));
  game->machine.saliency = saliency;
}

tw_status tw_game_set_saliency(tw_game *game, tw_saliency saliency) { TW_SERVE(game, set_saliency(game, saliency)); }
