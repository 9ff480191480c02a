/* The public functions by which a host steers stories. */
#include "adventure/play/play.h"
#include "engine/game.h"

static void start(tw_game *game, const char *entry) {
  tw_machine *machine = &game->machine;
  const tw_block *block = tw_require_entry(machine->context, machine->program, tw_argument(game, entry));
  if (game->project.adventure) {
    tw_claim_idle_game(machine);
  } else {
    while (machine->fibers) tw_kill(machine, machine->fibers);
    TW_SET(tw_journal_of(machine), machine->world.done, false);
  }
  tw_fiber *fiber = tw_spawn(machine, NULL);
  if (!game->project.adventure)
    tw_interject(machine, fiber, tw_names_get(&machine->program->blocks, tw_text_of(TW_FINISH_KEY)));
  tw_push_frame(machine, fiber, (tw_frame){.block = block, .room = machine->world.room, .role = TW_ROLE_STORY});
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
    tw_raise(&game->engine->context, "Refused", TW_NOWHERE, "there is no such saliency strategy");
  game->machine.saliency = saliency;
}

tw_status tw_game_set_saliency(tw_game *game, tw_saliency saliency) { TW_SERVE(game, set_saliency(game, saliency)); }
