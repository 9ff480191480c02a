/* Decides which fiber runs, and turns a fault in one into an event. */
#include "machine/events.h"

#include "base/number.h"
#include <math.h>

enum { MOST_STEPS_UNANSWERED = 1000000 };

void tw_machine_open(tw_machine *machine, tw_context *context) {
  *machine = (tw_machine){.context = context, .scratch = tw_arena_make(context), .outbox = tw_sequence(NULL, 0)};
  tw_world_open(&machine->world, context);
}

void tw_machine_close(tw_machine *machine) {
  tw_world_close(&machine->world);
  tw_arena_free(&machine->scratch);
}

void tw_machine_start(tw_machine *machine, const tw_block *block, tw_value terms) {
  tw_fiber *fiber = tw_spawn(machine, NULL);
  tw_journal_assign(tw_journal_of(machine), &fiber->terms, terms);
  tw_push_frame(machine, fiber, (tw_frame){.block = block, .room = machine->world.room});
  machine->steps = 0;
}

static void begin_step(tw_machine *machine) {
  tw_arena_reset(&machine->scratch);
  machine->step_mark = tw_journal_mark(tw_journal_of(machine));
}

static tw_position position_of(const tw_fiber *fiber) {
  for (uint32_t depth = fiber->depth; depth-- > 0;) {
    const tw_instruction *instruction = tw_frame_instruction(&fiber->frames[depth]);
    if (instruction && instruction->position.source) return instruction->position;
  }
  return TW_NOWHERE;
}

static void report_failure(tw_machine *machine, tw_fiber *fiber, const tw_guard *failed) {
  if (machine->context->out_of_memory) tw_unwind(machine->context);
  tw_journal_rollback(tw_journal_of(machine), machine->step_mark);
  tw_error *error = tw_guard_error(failed);
  tw_error_locate(machine->context, error, position_of(fiber));
  tw_open_ticket(machine, fiber, TW_FAILED, tw_error_event(&machine->scratch, error));
  tw_guard_dismiss(failed);
}

void tw_machine_attempt(tw_machine *machine, tw_fiber *fiber, void (*work)(tw_machine *, tw_fiber *, void *job),
                        void *job) {
  machine->running = fiber;
  begin_step(machine);
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) work(machine, fiber, job);
  if (!tw_succeeded(&guard)) report_failure(machine, fiber, &guard);
}

static void run_until_event(tw_machine *machine, tw_fiber *fiber, void *job) {
  (void)job;
  while (fiber->depth && fiber->wait == TW_RUNNING && !machine->outbox.length) {
    begin_step(machine);
    if (++machine->steps > MOST_STEPS_UNANSWERED)
      tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
               "%d steps ran with no line, choice or wait; is this an endless loop?", MOST_STEPS_UNANSWERED);
    tw_step(machine, fiber);
  }
}

static void refresh(tw_machine *machine, tw_fiber *fiber, void *job) {
  (void)job;
  tw_refresh_capture(machine, fiber);
}

static tw_value take_from_outbox(tw_machine *machine, tw_arena *arena) {
  tw_value outbox = machine->outbox;
  tw_value event = tw_value_copy(arena, outbox.as.items[0]);
  tw_journal_assign(tw_journal_of(machine), &machine->outbox, tw_sequence(outbox.as.items + 1, outbox.length - 1));
  return event;
}

static bool has_news(const tw_fiber *fiber) { return tw_has_ticket(fiber) && fiber->delivery != TW_SENT; }

/* Events that are ready go out before anything else runs. */
static tw_fiber *fiber_to_serve(const tw_machine *machine) {
  tw_fiber *runnable = NULL;
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (has_news(fiber)) return fiber;
    if (!runnable && fiber->wait == TW_RUNNING) runnable = fiber;
  }
  return runnable;
}

tw_value tw_machine_next(tw_machine *machine, tw_arena *arena) {
  for (;;) {
    if (machine->outbox.length) return take_from_outbox(machine, arena);
    tw_fiber *fiber = fiber_to_serve(machine);
    if (!fiber) return tw_null();
    if (fiber->wait == TW_RUNNING)
      tw_machine_attempt(machine, fiber, run_until_event, NULL);
    else if (fiber->wait == TW_AWAITS_HOST)
      tw_machine_attempt(machine, fiber, refresh, NULL);
    if (machine->outbox.length || !has_news(fiber)) continue;
    tw_value event = tw_open_event(arena, machine, fiber);
    TW_SET(tw_journal_of(machine), fiber->delivery, TW_SENT);
    return event;
  }
}

void tw_machine_tick(tw_machine *machine, double milliseconds) {
  if (!(milliseconds >= 0 && milliseconds <= TW_LONGEST_TIME))
    tw_raise(machine->context, "Refused", TW_NOWHERE, "time moves forward, by 0 to 10^15 milliseconds");
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    /* A parent's time is that left over by the branches which have finished, and it grows while the others run. */
    if (fiber->wait != TW_AWAITS_TIME && fiber->wait != TW_AWAITS_BRANCHES) continue;
    TW_SET(tw_journal_of(machine), fiber->time, fmax(fiber->time - milliseconds, -TW_LONGEST_TIME));
    if (fiber->wait != TW_AWAITS_TIME || fiber->time > 0) continue;
    tw_stop_waiting(machine, fiber);
    tw_advance(machine, fiber);
    machine->steps = 0;
  }
}

tw_value tw_machine_next_wait(const tw_machine *machine) {
  double least = INFINITY;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_AWAITS_TIME && fiber->time < least) least = fiber->time;
  return isfinite(least) ? tw_simplest_number(least) : tw_null();
}
