/* Calls that change nothing. A host's handler may make them too, in the middle of the call that is running it. */
#include "engine/game.h"

/* A handler that reads a smart variable may lead to itself, and each round takes much of the stack. */
enum { DEEPEST_READING = 4 };

/* A filter has no transaction: it runs within a draw, and a reading might begin another. */
bool tw_begin_reading(tw_game *game, tw_reading *reading) {
  tw_engine *engine = game->engine;
  tw_call *call = reading->call = engine->busy ? engine->context.call : NULL;
  if (!engine->busy) return tw_game_enter(game);
  engine->context.refusal = NULL;
  if (!call || !call->transaction || engine->readings == DEEPEST_READING) return false;
  *reading = (tw_reading){call, engine->answer, game->machine.running, engine->environment.running_plugins,
                          tw_journal_mark(tw_journal_of(&game->machine))};
  engine->readings++;
  engine->answer = call->arena;
  engine->environment.running_plugins = game->plugins;
  game->machine.running = NULL;
  return true;
}

/* The error moves out of the context, where it would pass for that of the call outside. */
static void keep_refusal(tw_call *call, void *failed) {
  tw_error *kept = TW_NEW(call->arena, tw_error);
  *kept = tw_copy_diagnostic(call->arena, tw_guard_error(failed));
  call->arena->context->refusal = kept;
}

tw_status tw_end_reading(tw_game *game, const tw_reading *reading, tw_guard *guard) {
  if (!reading->call) return tw_game_leave(game, guard);
  tw_engine *engine = game->engine;
  engine->readings--;
  engine->answer = reading->answer;
  engine->environment.running_plugins = reading->plugins;
  game->machine.running = reading->running;
  if (tw_succeeded(guard)) return TW_OK;
  tw_journal_rollback(tw_journal_of(&game->machine), reading->mark);
  if (!engine->context.out_of_memory) tw_call_attempt(reading->call, keep_refusal, guard);
  tw_guard_dismiss(guard);
  return engine->context.out_of_memory ? TW_NO_MEMORY : TW_ERROR;
}
