/* A patch may move a graph story's effect across a saved place from which play cannot go back far enough. The fiber
 * then passes over each node that it has `had`, and runs each that it has `missed`, once. */
#include "machine/machine.h"

/* Takes one of its occurrences out of a fiber's list of keys. False if it is not there. */
static bool strike_off(tw_machine *machine, tw_value *keys, tw_text key) {
  tw_items rest = {0};
  for (uint32_t index = 0; index < keys->length; index++)
    if (rest.count < index || !tw_text_equal(tw_string_text(keys->as.items[index]), key))
      tw_items_add(&machine->scratch, &rest, keys->as.items[index]);
  if (rest.count == keys->length) return false;
  tw_journal_assign(tw_journal_of(machine), keys, tw_items_value(rest));
  return true;
}

static bool passes_over_node(tw_machine *machine, tw_fiber *fiber) {
  const tw_frame *frame = tw_top_frame(fiber);
  const tw_instruction *effect = frame->index || frame->entered ? NULL : tw_frame_instruction(frame);
  if (!effect || !strike_off(machine, &fiber->had, frame->block->key)) return false;
  if (effect->branches.count && effect->branches.items->block)
    tw_enter_branch(machine, fiber, effect->branches.items);
  else
    tw_advance(machine, fiber);
  return true;
}

/* A missed node runs as a plain list on top of the conversation, and is over where it would lead on. */
static bool catches_up(tw_machine *machine, tw_fiber *fiber) {
  uint32_t node = tw_depth_below_node(fiber), depth = 0;
  if (!fiber->missed.length || node == TW_NONE) return false;
  const tw_block *block = tw_names_get(&machine->program->blocks, tw_string_text(fiber->missed.as.items[0]));
  while (depth < fiber->depth && (fiber->frames[depth].block != block || fiber->frames[depth].role != TW_ROLE_LIST))
    depth++;
  if (depth == fiber->depth) {
    tw_interject(machine, fiber, block);
    return true;
  }
  const tw_instruction *next = tw_frame_instruction(tw_top_frame(fiber));
  if (node > depth || !next || (next->operation != TW_OP_JUMP && next->operation != TW_OP_LEAVE)) return false;
  strike_off(machine, &fiber->missed, block->key);
  tw_unwind_frames(machine, fiber, depth);
  return true;
}

bool tw_step_for_moved_node(tw_machine *machine, tw_fiber *fiber) {
  return catches_up(machine, fiber) || passes_over_node(machine, fiber);
}
