/* Dice formulas. They can arrive during a draw, so the core parses them itself. */
#ifndef TW_DICE_DICE_H
#define TW_DICE_DICE_H

#include "base/arena.h"
#include "base/random.h"
#include "base/value.h"

typedef struct tw_dice tw_dice;

/* Both raise a GenerationFailed that quotes the formula and has no place; the caller gives it one. */
const tw_dice *tw_dice_parse(tw_arena *arena, tw_text formula);
int64_t tw_dice_roll(const tw_dice *dice, tw_arena *scratch, tw_chance chance);

/* The same roll, as {total, faces, kept}: every die on the table in the order thrown, and the values that count. */
tw_value tw_dice_roll_with_faces(const tw_dice *dice, tw_arena *scratch, tw_chance chance);

#endif
