/* Calling plugins during play. A handler runs inside one step, so it is a transaction: if it fails, the step is undone.
 * What it wants said, played or asked is queued, and runs as a frame once it has returned. */
#ifndef TW_MACHINE_HANDLER_H
#define TW_MACHINE_HANDLER_H

#include "machine/machine.h"

/* What a call may do besides reading the game. */
enum { TW_MAY_ROLL = 1, TW_MAY_STORE = 2, TW_MAY_ACT = 4 };

typedef struct tw_transaction {
  tw_machine *machine;
  unsigned rights;
  tw_items queue;    /* see queue.h */
  tw_value question; /* null, or {name, data, outcomes} */
} tw_transaction;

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

/* Puts each plugin's listeners after those that the content has. */
void tw_link_listeners(tw_program *program);

/* The depth of the fiber's topmost frame that stands on a plugin's listener, or TW_NONE. If that
 * listener has led to itself, it is the depth of its first turn. */
uint32_t tw_depth_of_listener(const tw_fiber *fiber);

/* ---- The calls that cannot suspend ---- */

/* A story's function, which may be a condition. NULL if nothing defines it. */
const tw_extension *tw_find_story_function(const tw_registry *registry, tw_text name);
tw_call tw_call_function(tw_machine *machine, const tw_extension *function, const tw_value *arguments, uint32_t count);

/* A condition that fails is false, and gives one warning, outside a step, where nothing could be retried; and in a
 * plugin's content, where it may stand in the way of the game's. */
bool tw_call_condition(tw_machine *machine, const tw_expression *call);

void tw_call_migration(tw_machine *machine, const tw_extension *migration);

/* ---- Declared arguments and results ---- */

typedef struct tw_misfit {
  const char *cause, *fix; /* NULL if nothing is wrong */
} tw_misfit;

/* How `values` (null, or a map) fails to meet the declaration. `what` is "argument" or "result". */
tw_misfit tw_check_parameters(tw_arena *arena, const tw_schema *schema, const tw_parameters *declared, tw_value values,
                              const char *what);

/* Raises an error with the misfit's fix, if there is a misfit. `format` is a TW_FAULT. */
void tw_refuse_misfit(tw_context *context, const char *code, tw_position position, tw_misfit misfit, const char *format,
                      ...) TW_PRINTF(5, 6);

const tw_parameter *tw_parameter_named(const tw_parameters *declared, tw_text name);

/* The first that still has room: by the handler's `positional`, else the required ones before the optional. */
const tw_parameter *tw_next_parameter(const tw_extension *handler, tw_pairs given);

/* Whether some value of that type could be of that sort. */
bool tw_may_be_of_sort(tw_value_type type, tw_sort sort);
const char *tw_describe_sort(tw_sort sort);

/* ---- game_methods.c ---- */

tw_value tw_run_game_method(tw_call *call, tw_text method, tw_value arguments);

/* The calling plugin's storage, and a write to a table of it. Neither unwinds: each gives NULL, or why it failed. */
const char *tw_call_storage(tw_call *call, tw_store **storage);
const char *tw_call_store(tw_call *call, tw_store *table, tw_value key, tw_value value);

#endif
