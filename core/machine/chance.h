/* Dice and tables during play. */
#ifndef TW_MACHINE_CHANCE_H
#define TW_MACHINE_CHANCE_H

#include "machine/machine.h"
#include "tables/result_parts.h"

/* Decisions of the game's logic, made at the running instruction. */
tw_chance tw_logic_chance(tw_machine *machine);

/* What the caller of a draw does with the result. A proof tells results apart only as far as this can. */
typedef struct tw_draw_use {
  enum tw_draw_use_kind {
    TW_USED_WHOLE,
    TW_USED_AT_PATH,  /* as Yarn's draw() reads the path `name`; an empty one gives the result's text */
    TW_USED_AS_FLAGS, /* by tw_spread_into_flags, under the flag `name` */
  } kind;
  tw_text name;
} tw_draw_use;

static inline tw_draw_use tw_used_whole(void) { return (tw_draw_use){TW_USED_WHOLE, tw_text_of("")}; }
static inline tw_draw_use tw_used_at(tw_text path) { return (tw_draw_use){TW_USED_AT_PATH, path}; }
static inline tw_draw_use tw_used_as_flags(tw_text flag) { return (tw_draw_use){TW_USED_AS_FLAGS, flag}; }

/* One result, in the machine's scratch memory. `state` (null, or a map) overrides what the game remembers of a table
 * with a memory. Only a draw for logic moves that memory on. */
tw_value tw_draw_for_logic(tw_machine *machine, tw_text generator, tw_value state, tw_draw_use use);
tw_value tw_draw_for_wording(tw_machine *machine, tw_text generator);

/* Puts back every card that has been dealt from this deck. */
void tw_reshuffle(tw_machine *machine, tw_text deck);

#endif
