/* Playing one move as `talewick play --script` would, while the watcher notes what it touches. */
#include "machine/clock.h"
#include "machine/events.h"
#include "machine/scripts.h"
#include "prove/prover.h"
#include <inttypes.h>

enum {
  EFFORT_PER_EVENT = 40,
  MOST_EVENTS = 200000,
  /* A move pauses once chance has forked this many ways, so that ways which reached the same state are merged. */
  BREADTH_TO_PAUSE_AT = 64,
};

static tw_prover *prover_of(tw_watcher *watcher) { return (tw_prover *)watcher; }

/* Whether the running instruction has no effect on the game's logic. In a script that matters, even a line has one,
 * since it decides which of the later waits a `step` input skips. */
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
  for (uint32_t item = 0; item < tw_count_of_items(world); item++) tw_holds_item(world, item);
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
  if (!tw_begin_move(prover, move)) return;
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
  if (!trial->is_refused)
    trial->fault = tw_value_copy(&prover->scratch, tw_diagnostic_event(&prover->scratch, "error", error));
  tw_guard_dismiss(&guard);
}

/* ---- Chance ---- */

/* Chance during a trial. Each decision is a fork, and a move is played once for each way through its forks. */

enum {
  WIDEST_FORK = 1000,
  MOST_WAYS = 8000, /* through one move; three twenty-sided dice */
  SAMPLED_NUMBERS = 16,
  SAMPLED_DRAWS = 8,
  /* A loop that rolls until it gets a six must end even on the way of the lowest rolls. */
  LONGEST_EXTREME_TAIL = 200,
};

/* The largest outcome that a script's `chance` can spell exactly. */
#define LARGEST_OUTCOME (UINT64_C(1) << 52)

static uint32_t fork_over(tw_prover *prover, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (trial->next_fork == trial->forks.count) *TW_PUSH(&prover->lasting, trial->forks) = (tw_fork){0, count};
  trial->breadth *= count;
  return trial->forks.items[trial->next_fork++].taken;
}

bool tw_next_fork(tw_trial *trial) {
  while (trial->forks.count) {
    tw_fork *last = &trial->forks.items[trial->forks.count - 1];
    if (++last->taken < last->count) return true;
    trial->forks.count--;
  }
  return false;
}

static uint64_t scattered(const tw_trial *trial, uint64_t count) {
  tw_random random = tw_random_stream(trial->tail, (uint64_t)trial->outcomes.count + trial->next_given);
  return tw_random_below(&random, count);
}

/* Picks one of `count` outcomes. Once a move has forked too widely, its remaining decisions are only sampled: all at
 * their lowest, all at their highest, or pseudo-randomly. */
static uint64_t take_way(tw_prover *prover, tw_position site, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (count == 1) return 0;
  if (trial->tail == TW_FORKING && trial->breadth * count <= MOST_WAYS) return fork_over(prover, count);
  if (trial->tail == TW_FORKING) {
    tw_add_caveat(prover, &prover->sampled, site, "chance can go more than %d ways here; only some were tried",
                  MOST_WAYS);
    trial->tail = TW_LOWEST + fork_over(prover, TW_TAILS - TW_LOWEST);
  }
  bool is_extreme = trial->tail == TW_LOWEST || trial->tail == TW_HIGHEST;
  if (!is_extreme || trial->outcomes.count > LONGEST_EXTREME_TAIL) return scattered(trial, count);
  return trial->tail == TW_LOWEST ? 0 : count - 1;
}

static uint64_t choose_outcome(tw_prover *prover, tw_position site, uint64_t bound) {
  if (bound == 0) {
    tw_add_caveat(prover, &prover->sampled, site, "a draw from a table; %d results were tried", SAMPLED_DRAWS);
    return take_way(prover, site, SAMPLED_DRAWS);
  }
  if (bound <= WIDEST_FORK) return take_way(prover, site, (uint32_t)bound);
  tw_add_caveat(prover, &prover->sampled, site, "a random number with %" PRIu64 " values; %d of them were tried", bound,
                SAMPLED_NUMBERS);
  uint64_t last = bound > LARGEST_OUTCOME ? LARGEST_OUTCOME : bound - 1;
  return last * take_way(prover, site, SAMPLED_NUMBERS) / (SAMPLED_NUMBERS - 1);
}

/* Once a replay has used all the outcomes that it was given, it has reached its goal, so any outcome will do. */
static uint64_t next_outcome(tw_prover *prover, tw_position site, uint64_t bound) {
  tw_trial *trial = &prover->trial;
  if (!trial->given) {
    uint64_t outcome = choose_outcome(prover, site, bound);
    *TW_PUSH(&prover->lasting, trial->outcomes) = outcome;
    return outcome;
  }
  uint64_t count = bound && bound <= LARGEST_OUTCOME ? bound : LARGEST_OUTCOME + 1;
  uint32_t index = trial->next_given++;
  return index < trial->given->count ? trial->given->items[index] % count : scattered(trial, count);
}

uint64_t tw_decide_for_trial(tw_prover *prover, tw_position site, uint64_t bound, uint32_t barred, bool matters) {
  uint64_t outcome = matters ? next_outcome(prover, site, bound - (barred != TW_NONE)) : 0;
  outcome += barred != TW_NONE && outcome >= barred;
  if (prover->trial.given)
    tw_buffer_add(&prover->trial.chances, tw_arena_print(&prover->machine->scratch, " %" PRIu64, outcome + 1));
  return outcome;
}

tw_value tw_result_of_minigame(tw_prover *prover) {
  static const char *const results[] = {"none", "won", "passed", "skipped", "failed", "disabled"};
  uint64_t outcome = next_outcome(prover, TW_NOWHERE, TW_COUNT(results));
  if (prover->trial.given)
    tw_buffer_add(&prover->trial.minigames, tw_arena_print(&prover->scratch, " %s", results[outcome]));
  return outcome ? tw_word(results[outcome]) : tw_null();
}
