/* Calling plugins during play. A handler runs inside one step, so it is a transaction: if it fails, the step is undone.
 * What it wants said, played or asked is queued, and runs as a frame once it has returned. */
#ifndef TW_MACHINE_HANDLER_H
#define TW_MACHINE_HANDLER_H

#include "machine/machine.h"
#include "machine/parameters.h"

/* What a call may do besides reading the game. */
enum { TW_MAY_ROLL = 1, TW_MAY_STORE = 2, TW_MAY_ACT = 4 };

/* A handler shares its transaction with the hooks that it sets off, and with the handlers that it calls. */
typedef struct tw_transaction {
  tw_machine *machine;
  unsigned rights;
  tw_items queue;                  /* see queue.h */
  tw_value question;               /* null, or {name, data, outcomes} */
  const tw_extension *asker;       /* of that question */
  tw_value asker_arguments;        /* those that it was called with */
  const tw_invocation *invocation; /* NULL, or the instruction's that began it */
  uint32_t depth;                  /* of calls within calls */
  bool is_hooking;                 /* a hook is running, so nothing can wait for the player */
} tw_transaction;

static inline tw_transaction tw_transaction_on(tw_machine *machine) {
  return (tw_transaction){machine, .rights = TW_MAY_ROLL | TW_MAY_STORE | TW_MAY_ACT};
}

void tw_queue_step(tw_transaction *transaction, tw_value step);

/* Has what was queued run before the fiber goes on. If `fiber` is NULL, or is not running, it gets one of its own. */
void tw_commit_queue(tw_transaction *transaction, tw_fiber *fiber);

static inline void tw_commit(tw_transaction *transaction, tw_fiber *fiber) {
  if (TW_RARELY(transaction->queue.count)) tw_commit_queue(transaction, fiber);
}

/* Runs a handler within the transaction. From the first of these to the second, a fault fails every handler that is
 * running, even one that catches it, since the inner one may have done half of its work. */
tw_call tw_begin_inner_call(tw_transaction *transaction, const tw_extension *handler, const tw_value *arguments,
                            size_t count);
void tw_end_inner_call(tw_transaction *transaction);

/* Blames an action whose outcome or results are not what it declares. */
void tw_check_outcome(const tw_call *call);

/* The definition that this one took the place of, or NULL. */
const tw_extension *tw_replaced_by(const tw_registry *registry, const tw_extension *extension);

/* Whether it says `override`, and so does each definition below it. With the name of one of an adventure's own
 * commands, that is then what they replace. */
bool tw_replaces_built_in(const tw_registry *registry, const tw_extension *extension);

/* The command or the action of that name, or NULL. Where there are both, it is the `preferred` kind, unless that one is
 * shipped. */
const tw_extension *tw_find_handler(const tw_registry *registry, tw_text name, tw_extension_kind preferred);

void tw_run_handler(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction);

/* Calls a command, an action or a listener for the fiber's instruction, and moves the fiber on. `reply` is null, or
 * what its `resume` gets. */
void tw_invoke_handler(tw_machine *machine, tw_fiber *fiber, const tw_extension *handler, tw_value arguments,
                       tw_value reply);

/* Checks an action's outcome and results, binds them and takes the branch. `call` is NULL when the host answered. */
void tw_follow_outcome(tw_machine *machine, tw_fiber *fiber, const tw_call *call, tw_value outcome, tw_value results);

/* ---- The calls that cannot suspend ---- */

/* A story's function, which may be a condition. NULL if nothing defines it. */
const tw_extension *tw_find_story_function(const tw_registry *registry, tw_text name);
tw_call tw_call_function(tw_machine *machine, const tw_extension *function, const tw_value *arguments, uint32_t count);

/* A condition that fails is false, and gives one warning, outside a step, where nothing could be retried; and in a
 * plugin's content, where it may stand in the way of the game's. */
bool tw_call_condition(tw_machine *machine, const tw_expression *call);

/* A call that may only read the game. */
tw_call tw_call_query(tw_machine *machine, const tw_extension *extension, const tw_value *arguments, uint32_t count);

/* Runs `work`, which makes such calls. If it fails, the host gets one warning for that extension. */
void tw_try_query(tw_machine *machine, const tw_extension *extension, void (*work)(void *job), void *job);

void tw_call_migration(tw_machine *machine, const tw_extension *migration);

/* ---- game_methods.c ---- */

tw_value tw_run_game_method(tw_call *call, tw_text method, tw_value arguments);

/* The calling plugin's storage, and a write to a table of it. Neither unwinds: each gives NULL, or why it failed. */
const char *tw_call_storage(tw_call *call, tw_store **storage);
const char *tw_call_store(tw_call *call, tw_store *table, tw_value key, tw_value value);

#endif
