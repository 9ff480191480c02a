/* A cache for `for` loops. If a turn uses no chance, its text depends only on the variables that it reads, so a long
 * draw keeps that text and prints it again when they have the same values. */
#ifndef TW_TABLES_RECALL_H
#define TW_TABLES_RECALL_H

#include "tables/drawer.h"
#include "tables/loader.h"

enum { TW_MOST_RECALL_INPUTS = 4 };

struct tw_recall {
  uint32_t memo, input_count;
  struct tw_recall_input {
    uint32_t slot;
    uint32_t field; /* the place of a field of the loop's variable, or TW_NONE for the slot itself */
  } inputs[TW_MOST_RECALL_INPUTS];
};

/* NULL unless the turns of this loop can be recalled, and have work to save. */
const tw_recall *tw_plan_recall(tw_loader *loader, const tw_generator *generator, const tw_term *loop);

/* Prints one turn. `fields` are those of the loop's variable. What the turn would set may be left unset. */
void tw_recall_turn(tw_drawer *drawer, const tw_term *loop, const tw_pair *fields);

#endif
