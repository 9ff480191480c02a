/* A place in a block, as a save holds it. The index is trusted only while the block's hash is the same. After an edit
 * the place is found again by id or fingerprint, or not at all: a list is never restarted. */
#ifndef TW_MACHINE_ANCHOR_H
#define TW_MACHINE_ANCHOR_H

#include "document/shape.h"
#include "machine/program.h"
#include "world/world_save.h"

/* Adds the fields of the anchor for instruction `index`, which may be the end of the block. */
void tw_save_anchor(tw_arena *arena, tw_pairs *frame, const tw_block *block, uint32_t index);

/* The index that `frame` stands for in `block`, or TW_NONE. */
uint32_t tw_find_anchor(const tw_restoring *restoring, const tw_node *frame, const tw_block *block);

/* The same for a frame inside one of the branches of `instruction`, which may have shifted. */
uint32_t tw_find_anchor_in_branch(const tw_restoring *restoring, const tw_node *frame,
                                  const tw_instruction *instruction, const tw_branch **branch);

/* The one block whose key has that prefix and that has the place, or NULL. */
const tw_block *tw_find_list(const tw_restoring *restoring, const tw_node *frame, const tw_names *blocks,
                             tw_text prefix);

/* Whether the place was one of several alike, of which some are left: any of them might be it. */
bool tw_is_among_twins(const tw_restoring *restoring, const tw_node *frame, const tw_block *block);

#endif
