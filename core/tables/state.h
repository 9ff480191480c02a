/* What a generator's state may hold, and the checks on a state that comes from outside. */
#ifndef TW_TABLES_STATE_H
#define TW_TABLES_STATE_H

#include "tables/loader.h"

/* Reads the `values`, `min` and `max` of a state value's declaration. NULL if it has none of them. */
const tw_state_rule *tw_load_state_rule(tw_loader *loader, const tw_node *declaration);

/* `text` as the rule spells it: "Likely" gives "likely", and "07" gives "7". If the rule does not allow it, raises an
 * error with `code` at `position`. `declared` must have a rule. */
tw_value tw_require_allowed(tw_arena *arena, const tw_state_value *declared, tw_text text, const char *code,
                            tw_position position);

/* NULL if the generator declares no state value of this name. */
const tw_state_value *tw_find_state_value(const tw_generator *generator, tw_text name);

/* Checks the shape of the state that a caller gave (null or a map of scalars, already imported), makes its values
 * text, and marks them with TW_HINT_GIVEN. */
tw_value tw_read_draw_state(tw_arena *arena, tw_value state);

/* The map that a draw of `generator` starts from. A name or a value that the generator does not take is an error if the
 * caller gave it. If it comes from a saved game, the table has been edited since, so it is dropped, and the event of a
 * warning is added to `warnings` unless that is NULL. */
tw_value tw_starting_state(tw_arena *arena, const tw_generator *generator, tw_value state, tw_items *warnings);

#endif
