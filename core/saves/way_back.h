/* The states of the points that play can go back to. Each is held as a patch on the one after it, in the form of a
 * save, so it costs only what has changed between the two. */
#ifndef TW_SAVES_WAY_BACK_H
#define TW_SAVES_WAY_BACK_H

#include "machine/machine.h"

typedef struct tw_point_state {
  unsigned kinds; /* a bit for each tw_point_kind that it is */
  tw_value state;
} tw_point_state;

typedef TW_VECTOR(tw_point_state) tw_point_states;

/* The earliest mark of the journal that the points still need, or else its present one. */
tw_mark tw_earliest_point(const tw_machine *machine);

/* Whether compacting the journal from this mark would leave a point with a mark that means nothing. */
bool tw_has_point_after(const tw_machine *machine, tw_mark mark);

/* Works out the states of the points, after which they need nothing from before the journal's present mark. */
void tw_keep_points(tw_machine *machine, tw_arena *scratch);

/* Comes before an input of the player's. If nothing is under way, this is the quiet moment. */
void tw_note_input(tw_machine *machine);

/* Forgets all the points, as a story begins anew. */
void tw_clear_points(tw_machine *machine);

/* Whether an action or a conversation that the player or the host began is under way. */
bool tw_has_foreground(const tw_machine *machine);

/* The "back" of a save, or null; and the way to take it up again unchanged. */
tw_value tw_save_points(tw_machine *machine, tw_arena *arena);
void tw_restore_points(tw_machine *machine, tw_value back);

/* Comes just after tw_save_points. Gives the present `fibers`, and then those of each point. */
tw_items tw_fibers_of_points(const tw_machine *machine, tw_arena *arena, tw_value fibers);

/* A save's state, with no kinds, and then that of each of its points. */
tw_point_states tw_states_of(tw_arena *arena, tw_value state, tw_value back);

/* The state as points hold it: all but what the host has yet to hear. */
tw_value tw_whole_state(const tw_machine *machine, tw_arena *arena);

/* Makes these the points, latest first. `state` is the present one. */
void tw_set_points(tw_machine *machine, tw_arena *scratch, tw_value state, tw_point_states points);

#endif
