/* The machine's part of a save: what is running, what is open, and what the host has yet to hear. */
#ifndef TW_MACHINE_MACHINE_SAVE_H
#define TW_MACHINE_MACHINE_SAVE_H

#include "machine/machine.h"
#include "world/world_save.h"

/* By tw_role, by tw_wait_kind and by the bit of a script's mark, each ended by NULL. */
extern const char *const tw_role_names[], *const tw_wait_names[], *const tw_mark_names[];

void tw_machine_save(const tw_machine *machine, tw_arena *arena, tw_pairs *save);

/* Fills a machine in which nothing has run. It runs nothing, and calls no handler. */
void tw_machine_restore(tw_machine *machine, tw_restoring *restoring, const tw_node *save);

#endif
