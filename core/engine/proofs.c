/* The public function that proves a game. */
#include "engine/game.h"
#include "prove/prove.h"

static tw_value describe(void *game, tw_arena *arena) { return tw_state_event(game, arena); }

static tw_value prove(tw_engine *engine, const char *path, const tw_prove_options *options, tw_game **game) {
  tw_prove_options given = options ? *options : (tw_prove_options){0};
  if (!(given.max_states >= 0)) tw_raise(&engine->context, "Refused", TW_NOWHERE, "max_states cannot be below 0");
  tw_make_game(engine, path, &(tw_play_options){.seed = "proof"}, true, game);
  tw_proof_request request = {&(*game)->machine, (*game)->project.adventure, given, describe, *game};
  return tw_prove(&request, engine->answer);
}

tw_status tw_engine_prove(tw_engine *engine, const char *path, const tw_prove_options *options, tw_value *report) {
  tw_guard guard;
  if (!tw_engine_enter(engine)) return TW_ERROR;
  tw_game *volatile game = NULL;
  TW_ATTEMPT(&engine->context, &guard) *report = prove(engine, path, options, (tw_game **)&game);
  tw_status status = tw_engine_leave(engine, &guard);
  tw_game_close(game);
  return status;
}
