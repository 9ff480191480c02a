/* A place in a block, as a save of format 1 holds it. The index is trusted only while the block's hash is the same.
 * After an edit the place is found again by id or fingerprint, or not at all. */
#ifndef TW_SAVES_ANCHOR_H
#define TW_SAVES_ANCHOR_H

#include "document/shape.h"
#include "machine/program.h"

typedef struct tw_anchoring {
  tw_arena *scratch;
  bool is_migrated; /* names in the content have changed, and with them the fingerprints of its commands */
} tw_anchoring;

/* The index that `frame` stands for in `block`, or TW_NONE. */
uint32_t tw_find_anchor(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block);

/* The same for a frame inside one of the branches of `instruction`, which may have shifted. */
uint32_t tw_find_anchor_in_branch(const tw_anchoring *anchoring, const tw_node *frame,
                                  const tw_instruction *instruction, const tw_branch **branch);

/* The one block whose key has that prefix and that has the place, or NULL. */
const tw_block *tw_find_list(const tw_anchoring *anchoring, const tw_node *frame, const tw_names *blocks,
                             tw_text prefix);

/* How many steps the script had whose first frame this is; 0 if that cannot be told. */
int64_t tw_count_saved_steps(const tw_anchoring *anchoring, const tw_node *frame);

#endif
