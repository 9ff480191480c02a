/* Where the frames of a saved fiber stand in an outline. The fiber is plain data, and may be damaged. */
#ifndef TW_SAVES_SAVED_FRAMES_H
#define TW_SAVES_SAVED_FRAMES_H

#include "saves/crossing.h"

bool tw_is_set(tw_value map, const char *key);

uint32_t tw_instruction_at(const tw_outline *outline, tw_spot at);

typedef struct tw_located_fiber {
  tw_spots frames; /* A queue has no place, nor has a list that was made up during play. */
  uint32_t below;  /* the instruction whose branch the fiber is, or TW_NONE */
  bool is_in_script;
  uint32_t channel; /* the number of the one that it is part of, from 1; or 0 */
} tw_located_fiber;

/* `below` is as in a located fiber. */
tw_spots tw_locate_frames(tw_arena *arena, const tw_outline *outline, tw_value fiber, uint32_t below);

/* Gives one for each fiber of the sequence. */
tw_located_fiber *tw_locate_fibers(tw_arena *arena, const tw_outline *outline, tw_value fibers);

/* Whether the last frame of a segment is in its instruction, rather than about to begin it. */
bool tw_is_in_instruction(tw_value fiber, uint32_t depth);

/* For the frame of a list that was played from data: its element, if a plugin spells it out. Else TW_NONE. */
uint32_t tw_written_list_of(const tw_outline *outline, tw_value frame);

/* For one of the keys that a fiber has `had` or `missed`: its element, or TW_NONE. */
uint32_t tw_node_with_key(const tw_outline *outline, tw_value key);

#endif
