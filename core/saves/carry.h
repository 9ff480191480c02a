/* Carrying a saved state over to a program that has been patched. It works on the state as plain data, and gives one
 * that is numbered and named as the new program is. The data may be damaged: what it cannot read it passes on, to be
 * refused when it is restored. */
#ifndef TW_SAVES_CARRY_H
#define TW_SAVES_CARRY_H

#include "machine/machine.h"
#include "saves/crossing.h"
#include "world/world_save.h"

typedef struct tw_carrier {
  const tw_program *program;
  const tw_matching *matching;
  tw_restoring *restoring; /* takes the names of what is left out, and of a list in which a place is gone */
  tw_value earlier_fibers; /* null, or those of the last line or choice before the state's node */
  bool allows_crossing;    /* a place will do although an effect has moved across it */
  /* Which of the save's states it is, the present being 0. With TW_NONE, a graph story may be rewired around it. */
  uint32_t state;
} tw_carrier;

typedef struct tw_carried {
  tw_value state; /* null if its place is gone, unless this is the last resort */
  /* Null, or the marks whose things are gone and the scripts of absent plugins, with their part of the old outline. It
   * has the form of a state, so that it can be carried in its turn when they come back. */
  tw_value aside;
} tw_carried;

/* ---- carry.c ---- */

/* The part of an outline that a state refers to. `fibers` are those of its points too. */
tw_value tw_outline_for(tw_arena *arena, const tw_outline *outline, tw_value state, const tw_items *fibers);

tw_carried tw_carry_state(const tw_carrier *carrier, tw_value state);

/* Adds to a state the marks and scripts of another, where it has none of its own. */
tw_value tw_join_states(tw_arena *arena, tw_value state, tw_value returning);

/* What the variable with this old element and key has become, or NULL. */
const tw_variable *tw_successor_of_variable(const tw_matching *matching, const tw_schema *schema, uint32_t old,
                                            tw_text key);

/* How a message calls a variable, from its key. */
tw_text tw_name_of_variable(tw_text key);

/* ---- saved_frames.c ---- */

void tw_include_fibers(tw_arena *arena, tw_excerpt *excerpt, tw_value fibers);

/* For each frame of the fibers: its list, and the index of the first instruction there that has not begun. */
tw_spots tw_places_reached(tw_arena *arena, const tw_outline *outline, tw_value fibers);

/* ---- places.c ---- */

/* What the warning calls the channels whose places are gone. */
#define TW_LOST_CHANNELS "places in the channels"

/* Null if a place is gone, unless this is the last resort. */
tw_value tw_carry_fibers(const tw_carrier *carrier, tw_value fibers);

/* ---- script_fibers.c ---- */

/* Takes the scripts of absent plugins out of `fibers`, each with its branches, and gives them. */
tw_value tw_take_absent_scripts(const tw_program *program, tw_restoring *restoring, tw_value *fibers);

/* The fibers, and then those scripts of `more` that they lack. */
tw_value tw_join_fibers(tw_arena *arena, tw_value fibers, tw_value more);

/* The same fibers, less those that are null and their branches. */
tw_value tw_without_dropped_fibers(tw_arena *arena, tw_value fibers);

/* The same fiber, waiting for nothing: asleep if it is a script between two steps, and otherwise running. */
tw_value tw_without_wait(tw_arena *arena, tw_value fiber, bool is_between_steps);

/* For the warning. `id` is empty for a step that has none. */
void tw_note_lost_step(tw_restoring *restoring, const tw_script *script, tw_text id);

/* These read data that may be damaged. What is of the wrong type gives no items, -1, or an empty text. */
static inline tw_value tw_list_in(tw_value map, const char *key) {
  tw_value list = tw_value_get(map, key);
  return list.type == TW_SEQUENCE ? list : tw_sequence(NULL, 0);
}

static inline int64_t tw_index_from(tw_value number) {
  bool fits = tw_is_numeric(number) && tw_as_double(number) >= 0 && tw_as_double(number) < TW_NONE;
  return fits ? (int64_t)tw_as_double(number) : -1;
}

static inline int64_t tw_number_in(tw_value map, const char *key) { return tw_index_from(tw_value_get(map, key)); }

static inline tw_text tw_text_in(tw_value map, const char *key) {
  tw_value text = tw_value_get(map, key);
  return text.type == TW_STRING ? tw_string_text(text) : tw_text_of("");
}

/* Whether it is what the player or the host began, and no script, channel or branch. */
static inline bool tw_is_foreground_fiber(tw_value fiber) {
  return !tw_text_in(fiber, "script").length && !tw_text_in(fiber, "channel").length &&
         tw_number_in(fiber, "parent") < 0;
}

#endif
