/* Which effects of a patched list have happened already, and which are still due. A script cannot go back to an earlier
 * point, so this is what keeps it from running one twice or not at all, wherever in it each has been moved. */
#ifndef TW_SAVES_EFFECTS_H
#define TW_SAVES_EFFECTS_H

#include "saves/crossing.h"

typedef enum tw_effect_state { TW_NEW_EFFECT, TW_DONE_EFFECT, TW_DUE_EFFECT } tw_effect_state;

typedef struct tw_effect_states {
  const tw_outline *outline;
  uint32_t root;   /* the outermost list of the new place */
  uint8_t *states; /* a tw_effect_state for each element from `root` to its end; NULL if they were not worked out */
} tw_effect_states;

/* Each place is given from its innermost list outward. */
tw_effect_states tw_trace_effects(tw_arena *arena, const tw_matching *matching, tw_spots old_place, tw_spots new_place);

/* The index of the first instruction of a list that holds an effect which is due, or else its length. */
int64_t tw_first_due(const tw_effect_states *effects, uint32_t list);

/* What has happened in a list from a place on, as the `done` of a frame. `is_entered` leaves out the instruction there.
 */
tw_value tw_done_from(tw_arena *arena, const tw_effect_states *effects, tw_spot at, bool is_entered);

#endif
