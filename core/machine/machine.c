/* Decides which fiber runs, and turns a fault in one into an event. */
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/hooks.h"
#include "machine/scenes.h"
#include "machine/scripts.h"
#include "machine/steps.h"
#include "machine/watches.h"

void tw_machine_open(tw_machine *machine, tw_context *context) {
  *machine = (tw_machine){.context = context, .scratch = tw_arena_make(context), .outbox = tw_sequence(NULL, 0)};
  tw_world_open(&machine->world, context);
}

void tw_machine_close(tw_machine *machine) {
  tw_world_close(&machine->world);
  tw_arena_free(&machine->scratch);
}

void tw_machine_reset(tw_machine *machine) {
  tw_machine old = *machine;
  tw_machine_close(machine);
  tw_machine_open(machine, old.context);
  machine->program = old.program;
  machine->tables = old.tables;
  machine->language = old.language;
  machine->reduces_motion = old.reduces_motion;
  machine->traces = old.traces;
  machine->saliency = old.saliency;
  machine->host_commands = old.host_commands;
  machine->backlog.capacity = old.backlog.capacity;
  tw_world_furnish(&machine->world, &machine->program->schema);
}

void tw_note_host_action(tw_machine *machine, tw_text name) {
  if (machine->is_proving || !name.length) return;
  tw_value *count = tw_place_of_name(&machine->world, TW_CALLED, name);
  TW_SET(tw_journal_of(machine), *count, tw_integer(count->type == TW_INTEGER ? count->as.integer + 1 : 1));
}

void tw_machine_start(tw_machine *machine, const tw_block *block, tw_value terms) {
  tw_fiber *fiber = tw_spawn(machine, NULL);
  tw_journal_assign(tw_journal_of(machine), &fiber->terms, terms);
  tw_interject(machine, fiber, block);
  tw_begin_turn(machine);
}

const tw_block *tw_improvise(tw_machine *machine, tw_value commands) {
  if (!machine->program->improvise)
    TW_REFUSE(machine, TW_FAULT("adventure-needed", "this project is a story, with no commands to play", ""));
  return machine->program->improvise(machine, commands);
}

enum { USUAL_BYTES_OF_STEP = 4096, BYTES_PER_FURTHER_STEP = 256 };

void tw_clear_scratch(tw_machine *machine) {
  size_t spent = machine->scratch.spent;
  if (TW_RARELY(spent > USUAL_BYTES_OF_STEP)) machine->steps += (spent - USUAL_BYTES_OF_STEP) / BYTES_PER_FURTHER_STEP;
  tw_arena_reset(&machine->scratch);
}

void tw_refuse_endless_run(tw_machine *machine) {
  tw_raise(machine->context, "LimitExceeded", TW_NOWHERE,
           TW_FAULT("loop-endless", "{most:%d} steps ran with no line, choice or wait; is this an endless loop?",
                    "give the loop an end, or a line, choice or wait"),
           TW_MOST_STEPS_UNANSWERED);
}

static tw_position position_of(const tw_fiber *fiber) {
  for (uint32_t depth = fiber->depth; depth-- > 0;) {
    const tw_instruction *instruction = tw_frame_instruction(&fiber->frames[depth]);
    if (instruction && instruction->position.source) return instruction->position;
  }
  return TW_NOWHERE;
}

TW_NOINLINE static void report_failure(tw_machine *machine, tw_fiber *fiber, const tw_guard *failed) {
  if (machine->context->out_of_memory) tw_unwind(machine->context);
  tw_journal_rollback(tw_journal_of(machine), machine->step_mark);
  tw_error *error = tw_guard_error(failed);
  tw_error_locate(machine->context, error, position_of(fiber));
  tw_open_ticket(machine, fiber, TW_FAILED, tw_diagnostic_event(&machine->scratch, "error", error));
  tw_guard_dismiss(failed);
}

void tw_machine_attempt(tw_machine *machine, tw_fiber *fiber, void (*work)(tw_machine *, tw_fiber *, void *job),
                        void *job) {
  machine->running = fiber;
  tw_begin_step(machine);
  tw_guard guard;
  TW_ATTEMPT(machine->context, &guard) work(machine, fiber, job);
  if (!tw_succeeded(&guard)) report_failure(machine, fiber, &guard);
  machine->running = NULL;
}

static bool completes(tw_machine *machine, const tw_objective *objective) {
  if (tw_flag_is_true(*tw_world_cell(&machine->world, objective->completed))) return false;
  if (!tw_holds(machine, objective->condition)) return false;
  tw_world_set(&machine->world, objective->completed, tw_boolean(true));
  return true;
}

void tw_note_objectives(tw_machine *machine) {
  machine->running = NULL;
  TW_EACH(const tw_objective *const, objective, machine->program->objectives) completes(machine, *objective);
}

TW_NOINLINE void tw_announce_objectives(tw_machine *machine) {
  if (machine->ignores_objectives) return;
  tw_fiber *running = machine->running;
  machine->running = NULL;
  tw_transaction transaction = tw_transaction_on(machine);
  TW_EACH(const tw_objective *const, objective, machine->program->objectives) {
    if (!completes(machine, *objective)) continue;
    tw_value event = tw_objective_event(&machine->scratch, machine, *objective);
    tw_post(machine, event);
    /* Its listeners get the same, less the event's `kind`. */
    tw_notify_listeners(&transaction, TW_ON_OBJECTIVE, tw_map(event.as.pairs + 1, event.length - 1));
  }
  machine->running = running;
  tw_commit(&transaction, running);
}

/* Whether the script's current step must be abandoned when the game ends, because it or a branch is in the foreground.
 */
static bool ends_with_game(const tw_machine *machine, const tw_fiber *script) {
  for (const tw_fiber *fiber = script; fiber; fiber = fiber->next)
    if (tw_root_of(fiber) == script &&
        (fiber == machine->running || tw_top_frame(fiber)->busy || tw_awaits_reply(fiber) || fiber->wait == TW_FAILED))
      return true;
  return false;
}

/* Scripts are kept when the game ends, since the player may go on playing from a save of the ending. */
void tw_finish_game(tw_machine *machine, tw_value details) {
  bool halts = machine->world.room != TW_NONE;
  for (tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    if (fiber->parent || !fiber->depth || (fiber->channel.length && !halts)) continue;
    if (!fiber->script)
      tw_kill(machine, fiber);
    else if (ends_with_game(machine, fiber))
      tw_abandon(machine, fiber, 1);
  }
  for (tw_fiber *fiber = machine->fibers; fiber && halts; fiber = fiber->next) tw_cut_short(machine, fiber);
  TW_SET(tw_journal_of(machine), machine->world.done, true);
  tw_journal_assign(tw_journal_of(machine), &machine->world.ending, details);
  if (machine->program->autosaves) tw_post(machine, tw_plain_event(&machine->scratch, "autosave"));
  tw_post(machine, tw_end_event(&machine->scratch, machine));
}

static void run_until_event(tw_machine *machine, tw_fiber *fiber, void *job) {
  (void)job;
  while (fiber->depth && fiber->wait == TW_RUNNING && !machine->outbox.length) {
    tw_begin_step(machine);
    if (TW_RARELY(machine->world.watcher) && machine->world.watcher->pauses(machine->world.watcher, fiber)) return;
    tw_count_step(machine);
    tw_step(machine, fiber);
    if (TW_RARELY(machine->program->objectives.count)) tw_announce_objectives(machine);
    tw_end_met_waits(machine);
    if (TW_RARELY(machine->watches) && tw_poll_watches(machine)) return;
  }
}

static void refresh(tw_machine *machine, tw_fiber *fiber, void *job) {
  (void)job;
  tw_refresh_capture(machine, fiber);
}

TW_NOINLINE static tw_value take_from_outbox(tw_machine *machine, tw_arena *arena) {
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

/* What is read only to word an event has no bearing on a proof. */
static tw_value word_event(tw_arena *arena, tw_machine *machine, const tw_fiber *fiber) {
  tw_watcher *watcher = machine->world.watcher;
  machine->world.watcher = NULL;
  tw_value event = tw_open_event(arena, machine, fiber);
  machine->world.watcher = watcher;
  return event;
}

static tw_value deliver(tw_machine *machine, tw_fiber *fiber, tw_arena *arena) {
  bool is_new = fiber->delivery == TW_UNSENT && fiber->wait == TW_AWAITS_HOST && !machine->is_proving;
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  if (is_new && instruction && instruction->operation == TW_OP_LINE) tw_note_seen(machine, fiber, instruction->as.line);
  tw_value event = word_event(arena, machine, fiber);
  if (is_new) tw_log_event(machine, fiber, event);
  if (TW_RARELY(fiber->delivery == TW_TO_RESEND)) TW_SET(tw_journal_of(machine), fiber->resumed_at, fiber->elapsed);
  TW_SET(tw_journal_of(machine), fiber->delivery, TW_SENT);
  return event;
}

/* A proof leaves what is printed for the host to read afterwards. */
static bool has_log(const tw_machine *machine) { return machine->context->log.entries.count && !machine->is_proving; }

/* Whether something must be told before the fiber's event. */
static bool has_earlier_news(const tw_machine *machine) {
  return machine->outbox.length || tw_has_changes_to_tell(machine->watches) || has_log(machine);
}

tw_value tw_machine_next(tw_machine *machine, tw_arena *arena) {
  if (machine->watches && !tw_has_changes_to_tell(machine->watches)) tw_poll_watches(machine);
  for (;;) {
    if (tw_has_changes_to_tell(machine->watches)) return tw_take_change(machine->watches, arena);
    /* Steps stop at the first event that is posted, so what was printed came before it, or within the traced call. */
    if (has_log(machine) && !(machine->traces && machine->outbox.length))
      return tw_take_from_log(&machine->context->log, arena);
    if (machine->outbox.length) return take_from_outbox(machine, arena);
    if (tw_is_halted(machine)) return tw_null();
    tw_fiber *fiber = fiber_to_serve(machine);
    if (!fiber && (tw_wake_scripts(machine) || tw_pass_owed_time(machine) || has_log(machine))) continue;
    if (!fiber) {
      tw_begin_turn(machine);
      return tw_null();
    }
    if (fiber->wait == TW_RUNNING)
      tw_machine_attempt(machine, fiber, run_until_event, NULL);
    else if (fiber->wait == TW_AWAITS_HOST)
      tw_machine_attempt(machine, fiber, refresh, NULL);
    if (!has_earlier_news(machine) && has_news(fiber)) return deliver(machine, fiber, arena);
  }
}

TW_NOINLINE static tw_fiber *fiber_to_run(const tw_machine *machine) {
  tw_fiber *fiber =
      machine->outbox.length || machine->watches || tw_is_halted(machine) ? NULL : fiber_to_serve(machine);
  return fiber && fiber->wait == TW_RUNNING ? fiber : NULL;
}

TW_NOINLINE static tw_value next_by_steps(tw_machine *machine, tw_fiber *fiber, tw_arena *arena) {
  if (!fiber) return tw_machine_next(machine, arena);
  machine->running = machine->unguarded = fiber;
  run_until_event(machine, fiber, NULL);
  machine->running = machine->unguarded = NULL;
  return has_earlier_news(machine) || !has_news(fiber) ? tw_machine_next(machine, arena)
                                                       : deliver(machine, fiber, arena);
}

TW_NOINLINE tw_value tw_machine_next_unguarded(tw_machine *machine, tw_arena *arena) {
  if (!tw_is_solo(machine)) return next_by_steps(machine, fiber_to_run(machine), arena);
  tw_fiber *fiber = machine->running = machine->unguarded = machine->fibers;
  const tw_instruction *opened = tw_run_solo(machine, fiber);
  if (!opened || TW_RARELY(machine->context->log.entries.count)) return next_by_steps(machine, fiber, arena);
  machine->running = machine->unguarded = NULL;
  /* This needs no journal entry: opening the ticket recorded the field earlier in the same call. */
  fiber->delivery = TW_SENT;
  if (opened->operation == TW_OP_LINE) tw_note_line(machine, fiber, opened);
  return tw_first_showing(arena, machine, fiber, opened);
}

tw_value tw_machine_recover(tw_machine *machine, const tw_guard *failed, tw_arena *arena) {
  tw_fiber *fiber = machine->unguarded;
  machine->unguarded = NULL;
  report_failure(machine, fiber, failed);
  machine->running = NULL;
  return !machine->outbox.length && !has_log(machine) ? deliver(machine, fiber, arena)
                                                      : tw_machine_next(machine, arena);
}
