/* What the host sends back. */
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/queue.h"
#include "machine/scenes.h"
#include "machine/steps.h"
#include <inttypes.h>

typedef struct reply {
  tw_value answer, results;
} reply;

tw_fiber *tw_holder_of(const tw_machine *machine, int64_t ticket) {
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_has_ticket(fiber) && fiber->ticket == ticket) return fiber;
  return NULL;
}

static bool asks(const tw_fiber *fiber) { return tw_kind_of_step(tw_queued_step(tw_top_frame(fiber))) == TW_STEP_ASK; }

/* A handler's question is like an action, and the rest of what it queues like a line. */
static tw_operation awaited_operation(const tw_fiber *fiber) {
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction ? instruction->operation : asks(fiber) ? TW_OP_HANDLER : TW_OP_LINE;
}

bool tw_awaits_reply(const tw_fiber *fiber) {
  if (fiber->wait != TW_AWAITS_HOST) return false;
  tw_operation operation = awaited_operation(fiber);
  return operation == TW_OP_PERFORM ? tw_behaviour_of(fiber)->question != NULL
                                    : operation == TW_OP_CHOICE || operation == TW_OP_HANDLER;
}

bool tw_is_decision(const tw_machine *machine, int64_t ticket) {
  const tw_fiber *fiber = tw_holder_of(machine, ticket);
  return fiber && tw_awaits_reply(fiber) && (!tw_behaviour_of(fiber) || tw_behaviour_of(fiber)->is_decision);
}

/* The option of that number. Without one, NULL, and `*offered` says how many there are. */
TW_INLINE const tw_branch *numbered_option(const tw_instruction *choice, const tw_fiber *fiber, int64_t number,
                                           int64_t *offered) {
  const tw_branch *branch = choice->branches.items;
  for (uint32_t left = choice->branches.count; left; left--, branch++)
    if (tw_is_listed(branch, fiber->captured.as.items) && number == ++*offered) return branch;
  return NULL;
}

static const tw_branch *branch_for_no_option(const tw_instruction *choice) {
  const tw_option *first = choice->branches.items[0].option;
  TW_EACH(const tw_branch, branch, choice->branches) {
    if (first && first->is_always_listed && !branch->option) return branch;
  }
  return NULL;
}

static void take_option(tw_machine *machine, tw_fiber *fiber, const tw_branch *branch) {
  if (branch->option && !machine->is_proving) tw_log_choice(machine, fiber, branch);
  tw_stop_waiting(machine, fiber);
  tw_enter_branch(machine, fiber, branch);
}

typedef struct pick {
  const tw_fiber *fiber;
  const tw_branch *branch;
} pick;

static tw_value data_of_option(tw_machine *machine, const tw_fiber *fiber, const tw_option *option) {
  tw_arena *scratch = &machine->scratch;
  tw_value shown = tw_worded_option(scratch, machine, option, fiber->captured.as.items + option->offered + 1);
  return tw_value_copy(
      scratch, tw_with_field(scratch, tw_data_with(machine, "id", option->id), "text", tw_value_get(shown, "text")));
}

/* A hook takes another option by giving its id, or else its text. */
static const char *read_pick(tw_machine *machine, tw_value data, void *job) {
  pick *picked = job;
  tw_value id = tw_value_get(data, "id");
  const char *key = id.type == TW_NULL || tw_value_identical(id, picked->branch->option->id) ? "text" : "id";
  TW_EACH(const tw_branch, branch, tw_frame_instruction(tw_top_frame(picked->fiber))->branches) {
    if (!tw_is_listed(branch, picked->fiber->captured.as.items)) continue;
    tw_value offered = data_of_option(machine, picked->fiber, branch->option);
    if (!tw_value_identical(tw_value_get(offered, key), tw_value_get(data, key))) continue;
    picked->branch = branch;
    return NULL;
  }
  return tw_arena_print(&machine->scratch, "no option has the %s %s", key,
                        tw_describe_value(&machine->scratch, tw_value_get(data, key)))
      .bytes;
}

/* If a hook stops it, the choice is put again. */
static void take_observed_option(tw_machine *machine, tw_fiber *fiber, void *job) {
  pick *picked = job;
  tw_transaction transaction = tw_transaction_on(machine);
  tw_value data = data_of_option(machine, fiber, picked->branch->option);
  if (tw_run_hooks(&transaction, TW_ON_CHOICE, &data, read_pick, picked)) {
    tw_notify_listeners(&transaction, TW_ON_CHOICE, data_of_option(machine, fiber, picked->branch->option));
    take_option(machine, fiber, picked->branch);
  } else {
    tw_stop_waiting(machine, fiber);
  }
  tw_commit(&transaction, fiber);
}

static void choose(tw_machine *machine, tw_fiber *fiber, tw_value answer) {
  const tw_instruction *choice = tw_frame_instruction(tw_top_frame(fiber));
  int64_t number = answer.type == TW_INTEGER ? answer.as.integer : -1, offered = 0;
  const tw_branch *branch = numbered_option(choice, fiber, number, &offered);
  if (answer.type == TW_NULL || number == 0) branch = branch_for_no_option(choice);
  if (!branch)
    TW_REFUSE(machine,
              TW_FAULT("answer-not-option",
                       "a choice is open: it takes a number from 1 to {most:%" PRId64 "}, not {found:%s}", ""),
              offered, tw_describe_value(&machine->scratch, answer));
  if (branch->option && tw_is_observed(machine, TW_ON_CHOICE))
    tw_machine_attempt(machine, fiber, take_observed_option, &(pick){fiber, branch});
  else
    take_option(machine, fiber, branch);
}

static void take_outcome(tw_machine *machine, tw_fiber *fiber, void *job) {
  const reply *given = job;
  tw_stop_waiting(machine, fiber);
  tw_follow_outcome(machine, fiber, NULL, given->answer, given->results);
}

static void pass_listener(tw_machine *machine, tw_fiber *fiber, uint32_t depth) {
  if (depth + 1 == fiber->depth)
    tw_advance(machine, fiber);
  else
    tw_abandon(machine, fiber, depth + 1);
}

/* A conversation, or a plugin's listener, is left as if it had ended. Outside those, the whole action is dropped, or
 * the script stopped. */
static void cancel(tw_machine *machine, tw_fiber *fiber) {
  while (fiber->parent && tw_depth_below_story(fiber) == TW_NONE && tw_depth_of_listener(fiber) == TW_NONE)
    fiber = fiber->parent;
  uint32_t story = tw_depth_below_story(fiber), listener = tw_depth_of_listener(fiber);
  if (listener != TW_NONE && (story == TW_NONE || listener > story)) {
    pass_listener(machine, fiber, listener);
    return;
  }
  if (story == TW_NONE && fiber->script) TW_SET(tw_journal_of(machine), fiber->marks, fiber->marks | TW_OFF);
  tw_abandon(machine, fiber, story != TW_NONE ? story : fiber->script != NULL);
}

static void settle_failure(tw_machine *machine, tw_fiber *fiber, tw_value answer) {
  if (!tw_is_word(answer, "retry") && !tw_is_word(answer, "cancel"))
    TW_REFUSE(machine, TW_FAULT("answer-not-remedy", "an error is open: it takes \"retry\" or \"cancel\"", ""));
  tw_stop_waiting(machine, fiber);
  /* What was forced may be the very cause. */
  tw_force_decisions(&machine->world, tw_null());
  if (tw_is_word(answer, "cancel")) cancel(machine, fiber);
}

TW_INLINE void note_point(tw_machine *machine, const tw_fiber *fiber, tw_point_kind kind) {
  if (!tw_runs_beside(fiber)) tw_note_answer(tw_journal_of(machine), &machine->points, kind);
}

static void answer_event(tw_machine *machine, tw_fiber *fiber, reply given) {
  tw_operation operation = awaited_operation(fiber);
  if (tw_has_wording(operation) && tw_top_frame(fiber)->block && !machine->is_proving)
    note_point(machine, fiber, operation == TW_OP_LINE ? TW_AT_LINE : TW_AT_CHOICE);
  if (operation == TW_OP_CHOICE) {
    if (fiber->delivery != TW_SENT && !tw_refresh_capture(machine, fiber)) return;
    choose(machine, fiber, given.answer);
  } else if (operation == TW_OP_HANDLER && asks(fiber)) {
    tw_answer_question(machine, fiber, given.answer, given.results);
  } else if (operation == TW_OP_HANDLER) {
    if (given.answer.type != TW_STRING)
      TW_REFUSE(machine, TW_FAULT("answer-not-outcome", "an action is open: it takes the name of an outcome", ""));
    tw_machine_attempt(machine, fiber, take_outcome, &given);
  } else if (operation == TW_OP_PERFORM && tw_behaviour_of(fiber)->answer) {
    tw_performance performance = tw_frame_instruction(tw_top_frame(fiber))->as.performance;
    tw_stop_waiting(machine, fiber);
    performance.behaviour->answer(machine, fiber, performance.data, given.answer);
    tw_announce_objectives(machine);
    tw_end_met_waits(machine);
  } else {
    if (given.answer.type != TW_NULL)
      TW_REFUSE(machine, TW_FAULT("answer-unwanted", "a line or a presentation takes no answer but its ticket", ""));
    tw_stop_waiting(machine, fiber);
    tw_advance(machine, fiber);
  }
}

void tw_machine_answer(tw_machine *machine, int64_t ticket, tw_value answer, tw_value results) {
  tw_fiber *fiber = tw_holder_of(machine, ticket);
  if (!fiber && ticket >= 1 && ticket <= machine->tickets)
    tw_raise(machine->context, "StaleTicket", TW_NOWHERE,
             TW_FAULT("ticket-closed", "ticket {ticket:%" PRId64 "} is stale: it was answered or withdrawn", ""),
             ticket);
  if (!fiber)
    tw_raise(machine->context, "StaleTicket", TW_NOWHERE,
             TW_FAULT("ticket-unknown", "ticket {ticket:%" PRId64 "} is stale: it was never given out", ""), ticket);
  machine->running = fiber;
  tw_begin_turn(machine);
  if (fiber->wait == TW_FAILED)
    settle_failure(machine, fiber, answer);
  else
    answer_event(machine, fiber, (reply){answer, results});
}

/* The fiber that waits with that ticket on that operation, if the journal has room for its answer. */
TW_INLINE tw_fiber *ready_for(tw_machine *machine, int64_t ticket, tw_operation operation) {
  tw_fiber *fiber = machine->fibers;
  while (fiber && (fiber->ticket != ticket || fiber->wait != TW_AWAITS_HOST)) fiber = fiber->next;
  if (!fiber || !tw_journal_has_room(tw_journal_of(machine), TW_MOST_CHANGES_OF_MOVE)) return NULL;
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction && instruction->operation == operation ? fiber : NULL;
}

bool tw_try_closing_line(tw_machine *machine, int64_t ticket) {
  tw_fiber *fiber = ready_for(machine, ticket, TW_OP_LINE);
  if (!fiber) return false;
  note_point(machine, fiber, TW_AT_LINE);
  tw_frame *frame = tw_top_frame(fiber);
  tw_change *changes = tw_journal_take(tw_journal_of(machine), 2);
  TW_RECORD(changes, &fiber->wait, sizeof fiber->wait);
  tw_record_progress(changes + 1, frame);
  fiber->wait = TW_RUNNING;
  frame->index++;
  frame->entered = false;
  tw_begin_turn(machine);
  return true;
}

bool tw_try_choosing(tw_machine *machine, int64_t ticket, int64_t number) {
  tw_fiber *fiber = ready_for(machine, ticket, TW_OP_CHOICE);
  if (!fiber || fiber->delivery != TW_SENT || machine->traces || tw_is_observed(machine, TW_ON_CHOICE)) return false;
  tw_frame *frame = tw_top_frame(fiber);
  const tw_branch *branch = numbered_option(tw_frame_instruction(frame), fiber, number, &(int64_t){0});
  if (!branch || !tw_can_push_simply(fiber, branch->block) || !tw_can_log_simply(machine, fiber, branch)) return false;
  note_point(machine, fiber, TW_AT_CHOICE);
  tw_log_choice(machine, fiber, branch);
  tw_stop_waiting(machine, fiber);
  tw_push_simply(machine, fiber, frame, branch->block, branch, TW_ROLE_LIST);
  tw_begin_turn(machine);
  return true;
}

int64_t tw_failure_ticket(const tw_machine *machine) {
  int64_t oldest = 0;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_FAILED && (!oldest || fiber->ticket < oldest)) oldest = fiber->ticket;
  if (!oldest) TW_REFUSE(machine, TW_FAULT("no-error-open", "no error is open", ""));
  return oldest;
}

void tw_resend_wording(tw_machine *machine) {
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
    if (fiber->wait != TW_AWAITS_HOST || fiber->delivery != TW_SENT || !instruction) continue;
    if (tw_has_wording(instruction->operation) || (tw_behaviour_of(fiber) && tw_behaviour_of(fiber)->question))
      TW_SET(tw_journal_of(machine), fiber->delivery, TW_TO_RESEND);
  }
}

tw_value tw_withdrawals(const tw_machine *machine, tw_arena *arena) {
  tw_items withdrawals = {0};
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_has_ticket(fiber) && fiber->delivery != TW_UNSENT)
      tw_items_add(arena, &withdrawals, tw_withdrawn_event(arena, fiber));
  tw_value scenes = tw_scenes_begun(machine, arena);
  for (uint32_t index = scenes.length; index-- > 0;)
    tw_items_add(arena, &withdrawals,
                 tw_with_field(arena, tw_plain_event(arena, "finish"), "name",
                               tw_value_copy(arena, tw_value_get(scenes.as.items[index], "name"))));
  return tw_items_value(withdrawals);
}

void tw_machine_undo(tw_machine *machine, tw_mark mark) {
  tw_journal *journal = tw_journal_of(machine);
  int64_t tickets = machine->tickets;
  tw_journal_rollback(journal, mark);
  TW_SET(journal, machine->tickets, tickets);
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (!tw_has_ticket(fiber)) continue;
    TW_SET(journal, machine->tickets, machine->tickets + 1);
    TW_SET(journal, fiber->ticket, machine->tickets);
    TW_SET(journal, fiber->delivery, TW_TO_RESEND);
  }
  tw_journal_assign(journal, &machine->outbox, tw_sequence(NULL, 0));
  tw_begin_turn(machine);
}
