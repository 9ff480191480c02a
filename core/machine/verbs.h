/* The verbs that plugins add: commands that the player types, such as "craft club". */
#ifndef TW_MACHINE_VERBS_H
#define TW_MACHINE_VERBS_H

#include "machine/handler.h"

/* Gives each verb its block, and lists them in the program. */
void tw_link_verbs(tw_program *program);

/* NULL if no plugin has a verb of that name. */
const tw_extension *tw_find_verb(const tw_machine *machine, tw_text name);

/* Whether its `when` holds. It raises if that fails. */
bool tw_is_verb_available(tw_machine *machine, const tw_extension *verb);

/* The values that the verb offers for an argument now, or null if it says nothing of that one. */
tw_value tw_completions_of(tw_machine *machine, const tw_extension *verb, const tw_parameter *parameter);

/* Its parameters, in the order that words fill them. */
tw_parameters tw_parameters_in_order(tw_arena *arena, const tw_extension *verb);

/* Whether one is still running. */
bool tw_has_verb_running(const tw_machine *machine);

/* Starts it, or raises a Refused. `arguments` is null, a map by name, or a sequence of words. */
void tw_start_verb(tw_machine *machine, tw_text name, tw_value arguments);

/* Runs the queued step that tw_start_verb made. */
void tw_run_verb(tw_machine *machine, tw_fiber *fiber, tw_value step);

/* As tw_game_verbs gives them. `is_busy` makes all of them unavailable. */
tw_value tw_list_verbs(tw_machine *machine, bool is_busy);

#endif
