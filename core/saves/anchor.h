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

/* Instructions that a patch has moved from one side of a place to the other, and among which is an effect. */
typedef struct tw_crossed_run {
  uint32_t first, count; /* in the new block; the count is 0 if there are none */
  uint32_t swapped;      /* 0, or the one ahead of the place that has changed places with it */
  bool is_in_doubt;      /* another run would explain the save as well */
} tw_crossed_run;

/* For a place that has been found at `index`. It sees a move only if that is all that has changed the block's shape. */
tw_crossed_run tw_find_crossed_run(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block,
                                   uint32_t index);

/* Just after the last effect before the frame's place. If that is gone, `index` is TW_NONE, and it is taken to have
 * been where the frame says, but in a block of another shape never past a menu, a test or a jump. */
uint32_t tw_index_after_effects(const tw_anchoring *anchoring, const tw_node *frame, const tw_block *block,
                                uint32_t index);

#endif
