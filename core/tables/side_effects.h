/* What a generator may change besides giving its result, itself or through the generators that it calls. */
#ifndef TW_TABLES_SIDE_EFFECTS_H
#define TW_TABLES_SIDE_EFFECTS_H

#include "tables/catalog.h"

typedef struct tw_side_effects {
  tw_names decks;  /* each tw_list that it may deal from, count or reshuffle */
  bool names_deck; /* outright, and not only by a computed name */
  bool uses_stacks;
} tw_side_effects;

tw_side_effects tw_side_effects_of(tw_arena *arena, const tw_catalog *catalog, const tw_generator *generator);

#endif
