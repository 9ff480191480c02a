/* Playing one move as `talewick play --script` would, while the watcher notes what it touches. */
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include "prove/prover.h"

enum { EFFORT_PER_EVENT = 40, MOST_EVENTS = 200000 };

/* The scripts of a room wake when it is entered. */
static void note_room(tw_prover *prover) {
  uint32_t room = prover->machine->world.room;
  if (prover->trial.is_retelling) return;
  prover->rooms_seen[room] = true;
  tw_note_meeting(prover);
  tw_undefer_open_choices(prover);
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    const tw_script *script = (*slot)->script;
    if (script->room == room) tw_watch_script(prover->machine, script);
  }
}

/* The end of the game closes the lines of scripts. */
static void note_end(tw_prover *prover) {
  TW_EACH(tw_slot *const, slot, prover->scripts) tw_watch_script(prover->machine, (*slot)->script);
}

static void attend_to(tw_prover *prover, const tw_fiber *fiber) {
  tw_machine *machine = prover->machine;
  if (tw_is_playing_minigame(fiber))
    tw_machine_answer(machine, fiber->ticket, tw_result_of_minigame(prover), tw_null());
  else if ((tw_is_showing(fiber) || tw_offers_nothing(fiber)) && !tw_holds_gap(prover, fiber))
    tw_machine_answer(machine, fiber->ticket, tw_null(), tw_null());
}

static void receive(tw_prover *prover, tw_value event) {
  tw_value kind = tw_value_get(event, "kind"), ticket = tw_value_get(event, "ticket");
  prover->machine->running = NULL;
  /* A true warning's code is its reason. One with another code tells of an error that play went on after. */
  bool is_error = !tw_value_identical(tw_value_get(event, "code"), tw_value_get(event, "reason"));
  if (tw_is_word(kind, "error") || (tw_is_word(kind, "warning") && is_error))
    prover->trial.fault = event;
  else if (tw_is_word(kind, "room"))
    note_room(prover);
  else if (tw_is_word(kind, "end"))
    note_end(prover);
  else if (ticket.type != TW_NULL)
    attend_to(prover, tw_holder_of(prover->machine, ticket.as.integer));
}

/* The one whose wait ends first, or NULL. */
static const tw_fiber *waiting_in_foreground(const tw_machine *machine) {
  const tw_fiber *first = NULL;
  for (const tw_fiber *fiber = machine->fibers; fiber && !tw_is_halted(machine); fiber = fiber->next)
    if (fiber->wait == TW_AWAITS_TIME && !tw_is_background(fiber) && (!first || fiber->time < first->time))
      first = fiber;
  return first;
}

/* False if there is no wait, or it is held. */
static bool hurry_wait(tw_prover *prover) {
  const tw_fiber *waiting = prover->trial.holds_wait ? NULL : waiting_in_foreground(prover->machine);
  if (!waiting || tw_holds_gap(prover, waiting)) return false;
  tw_machine_hurry(prover->machine);
  return true;
}

static void settle(tw_prover *prover) {
  tw_machine *machine = prover->machine;
  tw_trial *trial = &prover->trial;
  for (uint32_t count = 0; trial->fault.type == TW_NULL && !trial->is_pausing; count++) {
    trial->is_endless = count == MOST_EVENTS;
    if (trial->is_endless)
      tw_raise(prover->context, "Endless", TW_NOWHERE,
               TW_FAULT("loop-endless", "{most:%d} events came with no choice or pause; is this an endless loop?",
                        "give the loop an end, or a choice"),
               MOST_EVENTS);
    prover->diagrams.effort += EFFORT_PER_EVENT;
    machine->running = NULL;
    tw_arena_reset(&prover->events);
    tw_value event = tw_machine_next(machine, &prover->events);
    if (event.type != TW_NULL)
      receive(prover, event);
    else if (!hurry_wait(prover))
      return;
  }
}

static tw_position position_of_loop(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    const tw_block *block = tw_top_frame(fiber)->block;
    if (!tw_is_resting(machine, fiber) && block && block->instructions.count)
      return block->instructions.items->position;
  }
  return TW_NOWHERE;
}

/* A list that is still waiting after an hour will give up at last, with the scripts wherever the clock has put them. */
static void note_long_wait(tw_prover *prover) {
  for (const tw_fiber *fiber = prover->machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_AWAITS_CONDITION && tw_top_frame(fiber)->busy && prover->scripts.count)
      TW_NOTE_SAMPLE(prover, tw_frame_instruction(tw_top_frame(fiber))->position,
                     "this list can wait until it gives up, and scripts were then moved in one order only");
}

static void play(tw_prover *prover, const tw_move *move) {
  tw_machine *machine = prover->machine;
  /* A script that is under way when the move begins is part of it. */
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->script && !tw_is_resting(machine, fiber)) tw_watch_script(machine, fiber->script);
  if (!tw_begin_move(prover, move)) return;
  prover->trial.is_refused = false;
  settle(prover);
  if (prover->trial.is_retelling) return;
  if (move->kind == TW_LET_TIME_PASS) note_long_wait(prover);
  if (tw_is_busy(machine) || tw_is_busyness_shared(prover)) tw_note_meeting(prover);
}

static void begin_trial(tw_prover *prover, const tw_move *move) {
  tw_trial *trial = &prover->trial;
  tw_machine *machine = prover->machine;
  const tw_fiber *script = move->script ? tw_fiber_of_script(machine, move->script) : NULL;
  tw_forget_writes(prover);
  prover->trials++;
  trial->move = move;
  trial->next_fork = trial->way.outcomes.count = trial->way.gaps.count = trial->traced.count = trial->weight = 0;
  trial->choices = 0;
  trial->breadth = 1;
  trial->tail = TW_FORKING;
  trial->script_step = script && script->depth > 1 ? script->frames->index : TW_NONE;
  trial->holds_wait = waiting_in_foreground(machine) && !(move->kind == TW_HURRY && !move->script);
  /* What could come in a gap that is only now closed has had its turn. */
  trial->has_met = !tw_closes_gap(move) && (tw_is_busy(machine) || tw_is_busyness_shared(prover));
  trial->gap_since = trial->branching_since = NULL;
  trial->is_refused = true;
  trial->is_endless = trial->is_sampled = trial->is_pausing = trial->is_probing = false;
  trial->fault = tw_null();
}

void tw_try_move(tw_prover *prover, const tw_move *move) {
  tw_trial *trial = &prover->trial;
  begin_trial(prover, move);
  tw_watch_machine(prover);
  tw_guard guard;
  TW_ATTEMPT(prover->context, &guard) play(prover, move);
  bool was_played = tw_recover(&guard);
  prover->machine->world.watcher = NULL;
  if (was_played) return;
  tw_error *error = tw_guard_error(&guard);
  if (trial->is_endless) tw_error_locate(prover->context, error, position_of_loop(prover->machine));
  trial->is_refused &= strcmp(error->code, "Refused") == 0;
  if (!trial->is_refused)
    trial->fault = tw_value_copy(&prover->scratch, tw_diagnostic_event(&prover->scratch, "error", error));
  tw_guard_dismiss(&guard);
}
