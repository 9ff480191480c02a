/* Dice and tables during play. */
#ifndef TW_MACHINE_CHANCE_H
#define TW_MACHINE_CHANCE_H

#include "machine/machine.h"

/* Decisions of the game's logic, made at the running instruction. */
tw_chance tw_logic_chance(tw_machine *machine);

/* One result, in the machine's scratch memory. `state` (null, or a map) overrides what the game remembers of a table
 * with a memory. Only a draw for logic moves that memory on. */
tw_value tw_draw_for_logic(tw_machine *machine, tw_text generator, tw_value state);
tw_value tw_draw_for_wording(tw_machine *machine, tw_text generator);

/* A result as a line or a flag holds it: its text, or that of its first field. */
tw_value tw_result_text(tw_value result);

#endif
