/* The small moves that most steps are made of. They are inline, so that a run of steps makes few calls. */
#ifndef TW_MACHINE_STEPS_H
#define TW_MACHINE_STEPS_H

#include "machine/machine.h"

enum { TW_MOST_STEPS_UNANSWERED = 1000000 };

/* The most changes that one of these moves records, with those of the answer that leads to it. */
enum { TW_MOST_CHANGES_OF_MOVE = 10 };

/* Empties the scratch memory. A step that needed much of it counts as several, as it took as long. */
void tw_clear_scratch(tw_machine *machine);

/* A fault from here on undoes no more than this step. */
TW_INLINE void tw_begin_step(tw_machine *machine) {
  machine->nesting = 0;
  if (TW_RARELY(machine->scratch.spent)) tw_clear_scratch(machine);
  machine->step_mark = tw_journal_mark(tw_journal_of(machine));
}

_Noreturn void tw_refuse_endless_run(tw_machine *machine);

/* Raises once too much has run with no word from the host. */
TW_INLINE void tw_count_step(tw_machine *machine) {
  if (TW_RARELY(++machine->steps > TW_MOST_STEPS_UNANSWERED)) tw_refuse_endless_run(machine);
}

TW_INLINE tw_value tw_work_out(tw_machine *machine, const tw_operand *operand, const tw_value *earlier) {
  if (TW_RARELY(operand->guard != TW_NONE) && !tw_flag_is_true(earlier[operand->guard])) return tw_null();
  return tw_evaluate_expression(machine, operand->expression);
}

TW_INLINE const tw_branch *tw_first_that_holds(tw_machine *machine, const tw_instruction *instruction) {
  const tw_branch *branch = instruction->branches.items;
  for (uint32_t left = instruction->branches.count; left; left--, branch++)
    if (!branch->condition || tw_flag_is_true(tw_evaluate_expression(machine, branch->condition))) return branch;
  return NULL;
}

/* The moves below record runs of fields as single changes. TW_RECORD checks that each run fits, and these that no field
 * lies outside the runs. */
_Static_assert(offsetof(tw_frame, index) == sizeof(const tw_block *), "a frame's progress must follow its block");
_Static_assert(offsetof(tw_frame, steps) + sizeof(tw_value) == sizeof(tw_frame), "`steps` must end a frame");
_Static_assert(offsetof(tw_fiber, ticket) < offsetof(tw_fiber, wait) &&
                   offsetof(tw_fiber, wait) < offsetof(tw_fiber, delivery) &&
                   offsetof(tw_fiber, delivery) < offsetof(tw_fiber, captured),
               "`ticket`, `wait` and `delivery` must come just before `captured`");

/* Records the frame's index and its flags. */
TW_INLINE void tw_record_progress(tw_change *change, tw_frame *frame) {
  TW_RECORD(change, (char *)frame + offsetof(tw_frame, index), offsetof(tw_frame, branch) - offsetof(tw_frame, index));
}

TW_INLINE void tw_pass_instruction(tw_machine *machine, tw_frame *frame) {
  tw_record_progress(tw_journal_take(tw_journal_of(machine), 1), frame);
  frame->index++;
  frame->entered = false;
}

/* Whether pushing a frame for `block` needs no memory and begins no scene. */
TW_INLINE bool tw_can_push_simply(const tw_fiber *fiber, const tw_block *block) {
  return !block->scene && fiber->depth < fiber->capacity && fiber->depth != TW_MOST_FRAMES;
}

/* `current` is the top frame, and the result the new one. */
TW_INLINE tw_frame *tw_push_simply(tw_machine *machine, tw_fiber *fiber, tw_frame *current, const tw_block *block,
                                   const tw_branch *branch, tw_role role) {
  tw_frame *pushed = current + 1;
  tw_change *changes = tw_journal_take(tw_journal_of(machine), 4);
  tw_record_progress(changes, current);
  TW_RECORD(changes + 1, pushed, offsetof(tw_frame, branch));
  TW_RECORD(changes + 2, (char *)pushed + offsetof(tw_frame, branch),
            offsetof(tw_frame, steps) - offsetof(tw_frame, branch));
  TW_RECORD(changes + 3, &fiber->depth, sizeof fiber->depth);
  *pushed = (tw_frame){block,
                       .skipped = current->skipped,
                       .busy = current->busy,
                       .role = (uint8_t)role,
                       .branch = branch,
                       .room = current->room};
  current->entered = !(branch && branch->repeats);
  fiber->depth++;
  return pushed;
}

/* Whether dropping the frame must release memory or finish a scene. */
TW_INLINE bool tw_needs_closing(const tw_frame *frame) {
  return !frame->block || frame->done.length || frame->block->scene || frame->block->is_transient;
}

/* Whether dropping the top frame ends nothing but its list. The fiber is no script, and no branch of another. */
TW_INLINE bool tw_can_pop_simply(const tw_fiber *fiber, const tw_frame *top) {
  return fiber->depth > 1 && top->role != TW_ROLE_STORY && !tw_needs_closing(top);
}

/* Gives the frame that is then on top. */
TW_INLINE tw_frame *tw_pop_simply(tw_machine *machine, tw_fiber *fiber, tw_frame *top) {
  tw_frame *below = top - 1;
  tw_change *changes = tw_journal_take(tw_journal_of(machine), 2);
  TW_RECORD(changes, &fiber->depth, sizeof fiber->depth);
  tw_record_progress(changes + 1, below);
  fiber->depth--;
  below->index += below->entered;
  below->entered = false;
  return below;
}

/* Gives the fiber a new ticket, and leaves its captured operands alone. */
TW_INLINE void tw_issue_ticket(tw_machine *machine, tw_fiber *fiber, tw_wait_kind wait) {
  tw_journal *journal = tw_journal_of(machine);
  tw_change *changes = tw_journal_take(journal, 2);
  TW_RECORD(changes, &machine->tickets, sizeof machine->tickets);
  TW_RECORD(changes + 1, (char *)fiber + offsetof(tw_fiber, ticket),
            offsetof(tw_fiber, captured) - offsetof(tw_fiber, ticket));
  fiber->wait = wait;
  fiber->delivery = TW_UNSENT;
  fiber->ticket = ++machine->tickets;
  if (TW_RARELY(fiber->time != 0)) TW_SET(journal, fiber->time, 0);
  if (TW_RARELY(fiber->elapsed != 0)) {
    TW_SET(journal, fiber->elapsed, 0);
    TW_SET(journal, fiber->resumed_at, 0);
  }
}

#endif
