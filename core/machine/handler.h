/* Custom commands and game actions. A handler runs inside one step, so it is a transaction: if it fails, the step is
 * undone. What it wants said, shown or emitted is queued, and runs as a frame once it has returned. */
#ifndef TW_MACHINE_HANDLER_H
#define TW_MACHINE_HANDLER_H

#include "machine/machine.h"

typedef struct tw_transaction {
  tw_machine *machine;
  /* Plain data, so that it can be saved. Each step is {await: event}, {post: event} or {emit: name}. */
  tw_items queue;
} tw_transaction;

void tw_run_handler(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction);

/* The two halves of that, for a performance. The second gives true if nothing was queued; otherwise the instruction is
 * over when the queue is. */
tw_call tw_call_handler(tw_transaction *transaction, const tw_extension *handler, tw_value arguments);
bool tw_await_queue(const tw_transaction *transaction, tw_fiber *fiber);

void tw_run_queued(tw_machine *machine, tw_fiber *fiber, tw_value step);

/* Checks an action's outcome and results, binds them and takes the branch. `call` is NULL when the host answered. */
void tw_follow_outcome(tw_machine *machine, tw_fiber *fiber, const tw_call *call, tw_value outcome, tw_value results);

/* NULL if `values` (null, or a map) meets the declaration, else what is wrong. `what` is "argument" or "result". */
const char *tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared,
                                tw_value values, const char *what);

/* game_methods.c */
tw_value tw_run_game_method(tw_call *call, tw_text method, tw_value arguments);

/* The calling plugin's storage, and a write to a table of it. Neither unwinds: each gives NULL, or why it failed. */
const char *tw_call_storage(tw_call *call, tw_store **storage);
const char *tw_call_store(tw_call *call, tw_store *table, tw_value key, tw_value value);

#endif
