/* The parts of a game that play never compiles, and so never finds a fault in. */
#ifndef TW_ADVENTURE_UNPLAYED_PARTS_H
#define TW_ADVENTURE_UNPLAYED_PARTS_H

#include "adventure/adventure.h"

/* Complains of faults in invariants, in checkpoints' goals, and in effects of commands.json that nothing runs. */
void tw_check_unplayed_parts(tw_adventure_compiler *compiler);

#endif
