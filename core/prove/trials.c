/* Playing one move as `talewick play --script` would, while the watcher notes what it touches. */
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include "prove/prover.h"

enum {
  EFFORT_PER_EVENT = 40,
  MOST_EVENTS = 200000,
  /* With this many ways through chance behind it, a move stops, so that ways which came to the same go on as one. */
  BREADTH_TO_PAUSE_AT = 64,
};

static tw_prover *prover_of(tw_watcher *watcher) { return (tw_prover *)watcher; }

/* In a script even a line matters, since it decides which of the waits after it a `step` passes. */
static bool is_only_showing(const tw_prover *prover) {
  const tw_fiber *fiber = prover->machine->running;
  if (!fiber || !fiber->depth) return false;
  const tw_script *script = tw_root_of(fiber)->script;
  if (script) return !tw_script_matters(prover, script);
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  return instruction && tw_address_has(&prover->inert, instruction);
}

static void note_read(tw_watcher *watcher, tw_place_kind kind, void *place, const tw_precision *precision) {
  tw_prover *prover = prover_of(watcher);
  bool is_shown = is_only_showing(prover);
  if (prover->trial.given || (is_shown && kind != TW_PLACE_COUNTER)) return;
  tw_slot *slot = tw_slot_for(prover, kind, place);
  /* Two blocks may share a counter, so even one that only shows things has to move it on. */
  if (!is_shown) tw_heed_slot(prover, slot, precision);
  tw_note_read(prover, slot);
}

static void note_named_read(tw_watcher *watcher, tw_space space, tw_text name) {
  tw_world *world = &prover_of(watcher)->machine->world;
  note_read(watcher, tw_kind_of_space(space), tw_place_of_name(world, space, name), NULL);
}

static void mark_written(tw_prover *prover, tw_slot *slot) {
  if (!slot->is_written) *TW_PUSH(&prover->lasting, prover->writes) = slot;
  slot->is_written = true;
}

static void note_write(tw_watcher *watcher, tw_place_kind kind, void *place) {
  tw_prover *prover = prover_of(watcher);
  if (!prover->trial.given) mark_written(prover, tw_slot_for(prover, kind, place));
}

static void note_script(tw_watcher *watcher, const tw_script *script) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.given) return;
  bool is_shown = is_only_showing(prover);
  tw_slot *slot = tw_slot_for_script(prover, script);
  if (!is_shown) {
    tw_heed_slot(prover, slot, NULL);
    tw_note_read(prover, slot);
  }
  mark_written(prover, slot);
}

static const tw_precision *precision_of(tw_watcher *watcher, const tw_expression *expression) {
  return tw_address_get(&prover_of(watcher)->precisions, expression);
}

static void note_simplification(tw_watcher *watcher, const char *how) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.given || is_only_showing(prover)) return;
  const tw_fiber *fiber = prover->machine->running;
  const tw_instruction *instruction = fiber ? tw_frame_instruction(tw_top_frame(fiber)) : NULL;
  tw_add_caveat(prover, &prover->sampled, instruction ? instruction->position : TW_NOWHERE, "%s", how);
}

static void note_bag_order(tw_watcher *watcher) {
  const tw_world *world = &prover_of(watcher)->machine->world;
  for (uint32_t item = 0; item < world->schema->items.count; item++) tw_holds_item(world, item);
  if (world->bag.count > 1)
    note_simplification(watcher, "a plugin lists the bag; its items were tried in one order only");
}

static void note_entry(tw_watcher *watcher, const tw_block *block) {
  tw_prover *prover = prover_of(watcher);
  if (!prover->trial.given) tw_address_add(&prover->arena, &prover->entered, block);
  if (block->trace.length) *TW_PUSH(&prover->lasting, prover->trial.traced) = block;
}

static uint64_t decide(tw_watcher *watcher, tw_position site, uint64_t bound, uint32_t barred) {
  return tw_decide_for_trial(prover_of(watcher), site, bound, barred, !is_only_showing(prover_of(watcher)));
}

void tw_watch_machine(tw_prover *prover) {
  prover->watcher = (tw_watcher){.read = note_read,
                                 .write = note_write,
                                 .read_named = note_named_read,
                                 .touch_script = note_script,
                                 .precision_of = precision_of,
                                 .read_bag_order = note_bag_order,
                                 .simplify = note_simplification,
                                 .enter = note_entry,
                                 .decide = decide};
  prover->machine->world.watcher = &prover->watcher;
  prover->machine->running = NULL;
  tw_begin_turn(prover->machine);
  prover->machine->failed_conditions = (tw_names){0};
  tw_arena_reset(&prover->machine->scratch);
}

/* The scripts of a room wake when it is entered. */
static void note_room(tw_prover *prover) {
  uint32_t room = prover->machine->world.room;
  prover->rooms_seen[room] |= !prover->trial.given;
  TW_EACH(tw_slot *const, slot, prover->scripts) {
    const tw_script *script = (*slot)->script;
    if (script->room == room) tw_watch_script(prover->machine, script);
  }
}

static bool offers_nothing(tw_value choice) {
  tw_value options = tw_value_get(choice, "options");
  for (uint32_t index = 0; index < options.length; index++)
    if (tw_flag_is_true(tw_value_get(options.as.items[index], "enabled"))) return false;
  return true;
}

static bool is_minigame(const tw_machine *machine, int64_t ticket) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (tw_has_ticket(fiber) && fiber->ticket == ticket)
      return tw_behaviour_of(fiber) && strcmp(tw_behaviour_of(fiber)->name, "minigame") == 0;
  return false;
}

static void receive(tw_prover *prover, tw_value event) {
  tw_machine *machine = prover->machine;
  tw_value kind = tw_value_get(event, "kind"), ticket = tw_value_get(event, "ticket");
  machine->running = NULL;
  /* A true warning's code is its reason. One with another code tells of an error that play went on after. */
  bool is_error = !tw_value_identical(tw_value_get(event, "code"), tw_value_get(event, "reason"));
  if (tw_is_word(kind, "error") || (tw_is_word(kind, "warning") && is_error))
    prover->trial.fault = event;
  else if (tw_is_word(kind, "room"))
    note_room(prover);
  else if (ticket.type == TW_NULL)
    return;
  else if (is_minigame(machine, ticket.as.integer))
    tw_machine_answer(machine, ticket.as.integer, tw_result_of_minigame(prover), tw_null());
  else if (tw_is_word(kind, "choice") ? offers_nothing(event) : !tw_is_word(kind, "action"))
    tw_machine_answer(machine, ticket.as.integer, tw_null(), tw_null());
}

static bool should_pause(const tw_prover *prover) {
  const tw_machine *machine = prover->machine;
  if (prover->trial.breadth < BREADTH_TO_PAUSE_AT || machine->outbox.length) return false;
  if (machine->world.done || machine->background_time > 0) return false;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_RUNNING) return true;
  return false;
}

static void settle(tw_prover *prover) {
  tw_machine *machine = prover->machine;
  tw_trial *trial = &prover->trial;
  for (uint32_t count = 0; trial->fault.type == TW_NULL && !should_pause(prover); count++) {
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
    else if (tw_foreground_wait(machine).type != TW_NULL)
      tw_machine_hurry(machine);
    else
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

static void play(tw_prover *prover, const tw_move *move) {
  /* A script that is under way when the move begins is part of it. */
  for (const tw_fiber *fiber = prover->machine->fibers; fiber; fiber = fiber->next)
    if (fiber->script && !tw_is_resting(prover->machine, fiber)) tw_watch_script(prover->machine, fiber->script);
  if (!tw_begin_move(prover->machine, move)) return;
  prover->trial.is_refused = false;
  settle(prover);
}

void tw_try_move(tw_prover *prover, const tw_move *move) {
  tw_trial *trial = &prover->trial;
  TW_EACH(tw_slot *const, slot, prover->writes) (*slot)->is_written = false;
  prover->writes.count = trial->next_fork = trial->outcomes.count = trial->traced.count = 0;
  trial->breadth = 1;
  trial->tail = TW_FORKING;
  trial->is_refused = true;
  trial->is_endless = false;
  trial->fault = tw_null();
  tw_watch_machine(prover);
  tw_guard guard;
  TW_ATTEMPT(prover->context, &guard) play(prover, move);
  bool was_played = tw_recover(&guard);
  prover->machine->world.watcher = NULL;
  if (was_played) return;
  tw_error *error = tw_guard_error(&guard);
  if (trial->is_endless) tw_error_locate(prover->context, error, position_of_loop(prover->machine));
  trial->is_refused &= strcmp(error->code, "Refused") == 0;
  if (!trial->is_refused) trial->fault = tw_value_copy(&prover->scratch, tw_error_event(&prover->scratch, error));
  tw_guard_dismiss(&guard);
}
