/* Whether a patch has moved an effect from one side of a place to the other, so that it would happen twice or not at
 * all; and where to take a list up so that it does neither. */
#ifndef TW_SAVES_CROSSING_H
#define TW_SAVES_CROSSING_H

#include "saves/outline.h"

/* An element that is a list, and an index in it. */
typedef struct tw_spot {
  uint32_t list;
  int64_t index;
  tw_value done; /* as in a frame */
} tw_spot;

static inline tw_spot tw_spot_at(uint32_t list, int64_t index) { return (tw_spot){list, index, tw_null()}; }

typedef TW_VECTOR(tw_spot) tw_spots;

typedef enum tw_stance {
  TW_BEFORE_INSTRUCTION,
  TW_IN_INSTRUCTION,
  TW_AT_OPEN_MENU /* in it, with all that it holds still to come */
} tw_stance;

/* Where a patch would put a place. */
typedef struct tw_passage {
  const tw_matching *matching;
  tw_spots chain; /* the new place, and then those of the instructions that enclose it */
  tw_stance stance;
  /* Old places in the lists that play has come through: in callers, and in the node before. */
  tw_spots callers, earlier;
} tw_passage;

/* For one of the old places that the chain stands for. `is_within` says whether its instruction had begun. */
bool tw_crosses_effect(const tw_passage *passage, tw_spot at, bool is_within);

/* Whether an effect of a list that play has come through now lies ahead. */
bool tw_meets_past_effect(const tw_passage *passage);

/* The index in what the old list has become: after what has run, but before any effect that has not. */
int64_t tw_index_to_resume(const tw_matching *matching, tw_spot at);

#endif
