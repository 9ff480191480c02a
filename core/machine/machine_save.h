/* The machine's part of a save: what is running, what is open, and what the host has yet to hear. */
#ifndef TW_MACHINE_MACHINE_SAVE_H
#define TW_MACHINE_MACHINE_SAVE_H

#include "machine/machine.h"
#include "world/world_save.h"

/* By tw_role, by tw_wait_kind and by the bit of a script's mark, each ended by NULL. */
extern const char *const tw_role_names[], *const tw_wait_names[], *const tw_mark_names[];

/* A hash of a block's instructions. A frame carries it if the block is not the program's own, and so in no outline. */
tw_value tw_hash_of_block(tw_arena *arena, const tw_block *block);

/* The block that a frame names, or NULL. The commands of a list that was made up during play are in the queued step
 * below its frame, and are compiled anew. */
const tw_block *tw_block_of_frame(tw_machine *machine, tw_text key, tw_value step_below);

typedef enum tw_ticketing { TW_WITH_TICKETS, TW_WITHOUT_TICKETS } tw_ticketing;

/* What is running, and then what the host has yet to hear. */
void tw_save_fibers(const tw_machine *machine, tw_arena *arena, tw_pairs *save, tw_ticketing ticketing);
void tw_save_outbox(const tw_machine *machine, tw_arena *arena, tw_pairs *save);

/* Fills a machine in which nothing has run, from frames that are numbered as this program is. It runs nothing, and
 * calls no handler. If a place is gone it raises, or as a last resort goes on without it. A frame that has "gone" is
 * such a place. */
void tw_machine_restore(tw_machine *machine, tw_restoring *restoring, const tw_node *save);

/* One step of tw_hash_of_block. */
static inline uint64_t tw_hash_instruction(uint64_t hash, const tw_instruction *instruction) {
  return tw_hash_text(tw_hash_number(hash, instruction->fingerprint), instruction->id);
}

#endif
