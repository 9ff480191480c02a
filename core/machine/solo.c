/* The steps of a fiber that has the game to itself, as a story's mostly has. The usual ones keep their frame at hand
 * and skip the looks at other fibers; the rest go to tw_step. Each function gives the top frame, or NULL to stop. */
#include "machine/clock.h"
#include "machine/steps.h"

/* After a step that may have done anything. */
TW_INLINE tw_frame *look_around(tw_machine *machine, tw_fiber *fiber) {
  if (fiber->depth && !fiber->next && fiber->wait == TW_RUNNING) return tw_top_frame(fiber);
  tw_end_met_waits(machine);
  return NULL;
}

/* A cell that holds a boolean or an integer can take another, so its type need not be looked up. */
TW_INLINE tw_frame *assign(tw_machine *machine, tw_frame *frame, const tw_instruction *instruction) {
  const tw_operand *operand = instruction->operands.items;
  for (uint32_t left = instruction->operands.count; left; left--, operand++) {
    tw_value value = tw_evaluate_expression(machine, operand->expression);
    tw_value *held = tw_place_of_cell(&machine->world, operand->target);
    if (held->type == value.type && (value.type == TW_INTEGER || value.type == TW_BOOLEAN))
      TW_SET(tw_journal_of(machine), held->as, value.as);
    else
      tw_assign_cell(machine, operand->target, value);
  }
  tw_pass_instruction(machine, frame);
  return frame;
}

TW_INLINE tw_frame *branch_off(tw_machine *machine, tw_fiber *fiber, tw_frame *frame, const tw_branch *branch) {
  if (!branch) {
    tw_pass_instruction(machine, frame);
    return frame;
  }
  if (tw_can_push_simply(fiber, branch->block))
    return tw_push_simply(machine, fiber, frame, branch->block, branch, TW_ROLE_LIST);
  tw_enter_branch(machine, fiber, branch);
  return look_around(machine, fiber);
}

TW_INLINE tw_frame *perform(tw_machine *machine, tw_fiber *fiber, tw_performance performance) {
  if (performance.behaviour->perform(machine, fiber, performance.data)) tw_advance(machine, fiber);
  return look_around(machine, fiber);
}

/* Copies the bytes of the captured strings into the fiber. False if they do not fit, or if a value is a collection. */
TW_NOINLINE static bool keep_strings(tw_machine *machine, tw_fiber *fiber) {
  char *cursor = fiber->few_bytes, *end = cursor + sizeof fiber->few_bytes;
  for (tw_value *kept = fiber->few_captured, *last = kept + fiber->captured.length; kept < last; kept++) {
    if (tw_is_bare(*kept)) continue;
    if (kept->type != TW_STRING || kept->length >= (size_t)(end - cursor)) return false;
    tw_journal_touch(tw_journal_of(machine), cursor, kept->length + 1);
    /* Capturing it has recorded the value itself, within this step. */
    *kept = tw_string((tw_text){memcpy(cursor, kept->as.bytes, kept->length), kept->length});
    cursor += kept->length;
    *cursor++ = '\0';
  }
  return true;
}

/* The values go straight into the fiber. False unless they can stay there. */
TW_INLINE bool capture(tw_machine *machine, tw_fiber *fiber, const tw_instruction *instruction) {
  uint32_t count = instruction->operands.count;
  const tw_operand *operand = instruction->operands.items;
  if (TW_RARELY(fiber->captured.as.items != fiber->few_captured))
    tw_keep_captured(machine, fiber, tw_sequence(NULL, 0));
  if (fiber->captured.length != count) TW_SET(tw_journal_of(machine), fiber->captured.length, count);
  bool are_bare = true;
  for (tw_value *kept = fiber->few_captured; count; count--, operand++, kept++) {
    tw_value value = tw_work_out(machine, operand, fiber->few_captured);
    TW_SET(tw_journal_of(machine), *kept, value);
    if (TW_RARELY(!tw_is_bare(value))) are_bare = false;
  }
  return are_bare || keep_strings(machine, fiber);
}

/* The captured values may borrow scratch memory, so they are cleared if the fiber goes on without asking. */
TW_NOINLINE static tw_frame *ask_with_captured(tw_machine *machine, tw_fiber *fiber,
                                               const tw_instruction *instruction) {
  tw_ask_with(machine, fiber, instruction, fiber->captured);
  if (fiber->wait == TW_RUNNING) tw_keep_captured(machine, fiber, tw_sequence(NULL, 0));
  return look_around(machine, fiber);
}

TW_INLINE bool is_usual_question(const tw_frame *frame, const tw_instruction *instruction) {
  return tw_has_wording(instruction->operation) && instruction->operands.count <= TW_FEW_CAPTURED && !frame->skipped;
}

TW_INLINE bool surely_shows(const tw_fiber *fiber, const tw_instruction *instruction) {
  return instruction->operation == TW_OP_LINE ||
         (instruction->branches.count && tw_is_listed(instruction->branches.items, fiber->few_captured));
}

/* Runs any step but a usual line or choice. `instruction` is NULL at the end of a list. */
TW_INLINE tw_frame *step(tw_machine *machine, tw_fiber *fiber, tw_frame *frame, const tw_instruction *instruction) {
  if (!instruction) {
    if (tw_can_pop_simply(fiber, frame)) return tw_pop_simply(machine, fiber, frame);
  } else {
    if (instruction->operation == TW_OP_PERFORM) return perform(machine, fiber, instruction->as.performance);
    if (instruction->operation == TW_OP_ASSIGN) return assign(machine, frame, instruction);
    if (instruction->operation == TW_OP_IF)
      return branch_off(machine, fiber, frame, tw_first_that_holds(machine, instruction));
  }
  tw_step(machine, fiber);
  return look_around(machine, fiber);
}

const tw_instruction *tw_run_solo(tw_machine *machine, tw_fiber *fiber) {
  for (tw_frame *frame = tw_top_frame(fiber); frame && !machine->outbox.length;) {
    const tw_instruction *instruction = tw_frame_instruction(frame);
    tw_begin_step(machine);
    tw_count_step(machine);
    if (!instruction || !is_usual_question(frame, instruction)) {
      frame = step(machine, fiber, frame, instruction);
    } else if (capture(machine, fiber, instruction) && surely_shows(fiber, instruction)) {
      tw_issue_ticket(machine, fiber, TW_AWAITS_HOST);
      return machine->outbox.length ? NULL : instruction;
    } else {
      frame = ask_with_captured(machine, fiber, instruction);
    }
  }
  return NULL;
}
