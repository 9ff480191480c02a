/* The exact odds of a dice formula. */
#ifndef TW_DICE_DICE_ODDS_H
#define TW_DICE_DICE_ODDS_H

#include "dice/dice.h"

typedef struct tw_dice_odds {
  uint32_t count;
  int64_t *totals; /* rising */
  int64_t *ways;   /* for each total, its share of the sum of these, which fits in 63 bits */
  bool is_open;    /* the last total stands for itself and all above it */
} tw_dice_odds;

/* Exploding dice have no highest total, so the totals from some point above `ceiling` are counted as one. Raises a
 * GenerationFailed that quotes the formula if a roll can fail, or if the odds cannot be worked out exactly. */
tw_dice_odds tw_dice_find_odds(const tw_dice *dice, tw_arena *arena, int64_t ceiling);

#endif
