/* The watcher: what the interpreter tells a trial, and asks of it. */
#include "machine/clock.h"
#include "machine/events.h"
#include "prove/prover.h"

/* A move that has read or rolled this much pauses at its next junction, so that the ways which have come to the same
 * state are merged, and what follows is learnt once. */
enum { WEIGHT_TO_PAUSE_AT = 4 };

static tw_prover *prover_of(tw_watcher *watcher) { return (tw_prover *)watcher; }

static const tw_instruction *running_instruction(const tw_prover *prover) {
  const tw_fiber *fiber = prover->machine->running;
  return fiber && fiber->depth ? tw_frame_instruction(tw_top_frame(fiber)) : NULL;
}

/* In a script that matters, which lines are said matters too, since the player may act while each is shown. */
bool tw_is_only_showing(const tw_prover *prover) {
  const tw_fiber *fiber = prover->machine->running;
  if (!fiber || !fiber->depth || prover->trial.is_probing) return false;
  const tw_script *script = tw_root_of(fiber)->script;
  if (script && !tw_script_matters(prover, script)) return true;
  const tw_instruction *instruction = tw_frame_instruction(tw_top_frame(fiber));
  if (!instruction) return false;
  if (instruction->operation == TW_OP_CHOICE) return tw_is_deferred(prover, fiber);
  return (!script || !instruction->branches.count) && tw_address_has(&prover->survey.inert, instruction);
}

static void note_read(tw_watcher *watcher, tw_place_kind kind, void *place, const tw_precision *precision) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.is_retelling || precision == &tw_only_shown) return;
  bool is_shown = tw_is_only_showing(prover);
  if (is_shown && kind != TW_PLACE_COUNTER) return;
  tw_slot *slot = tw_slot_for(prover, kind, place);
  /* Two blocks may share a counter, so even one that only shows things has to move it on. */
  if (!is_shown) tw_heed_slot(prover, slot, precision);
  if (!slot->is_heeded) return;
  if (slot->read_in != prover->trials && tw_address_has(&prover->survey.junctions, running_instruction(prover)))
    prover->trial.weight += slot->is_counter ? 2 : 1;
  tw_note_read(prover, slot, is_shown ? NULL : precision);
  tw_note_access(prover, slot, false);
}

static void note_named_read(tw_watcher *watcher, tw_space space, tw_text name) {
  tw_world *world = &prover_of(watcher)->machine->world;
  note_read(watcher, tw_kind_of_space(space), tw_place_of_name(world, space, name), NULL);
}

static void note_write(tw_watcher *watcher, tw_place_kind kind, void *place) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.is_retelling) return;
  tw_slot *slot = tw_slot_for(prover, kind, place);
  tw_note_write(prover, slot);
  if (!slot->is_heeded) return;
  tw_note_access(prover, slot, true);
  tw_undefer_open_choices(prover);
}

static void note_script(tw_watcher *watcher, const tw_script *script) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.is_retelling) return;
  tw_slot *slot = tw_slot_for_script(prover, script);
  if (!tw_is_only_showing(prover)) tw_note_read(prover, slot, NULL);
  tw_note_write(prover, slot);
  const tw_move *move = prover->trial.move;
  if (prover->machine->running || (move && script == move->script)) tw_note_access(prover, slot, true);
}

static const tw_precision *precision_of(tw_watcher *watcher, const tw_expression *expression) {
  return tw_address_get(&prover_of(watcher)->survey.precisions, expression);
}

static bool is_pure(tw_watcher *watcher, const tw_expression *expression) {
  return tw_purity_of(prover_of(watcher), expression) == TW_PURE;
}

static void note_simplification(tw_watcher *watcher, const char *how) {
  tw_prover *prover = prover_of(watcher);
  if (prover->trial.is_retelling || tw_is_only_showing(prover)) return;
  const tw_instruction *instruction = running_instruction(prover);
  TW_NOTE_SAMPLE(prover, instruction ? instruction->position : TW_NOWHERE, "%s", how);
}

static void note_bag_order(tw_watcher *watcher) {
  const tw_world *world = &prover_of(watcher)->machine->world;
  for (uint32_t item = 0; item < tw_count_of_items(world); item++) tw_holds_item(world, item);
  if (world->bag.count > 1)
    note_simplification(watcher, "a plugin lists the bag; its items were tried in one order only");
}

static void note_entry(tw_watcher *watcher, const tw_block *block) {
  tw_prover *prover = prover_of(watcher);
  if (!prover->trial.is_retelling) tw_address_add(&prover->arena, &prover->entered, block);
  if (block->trace.length) *TW_PUSH(&prover->lasting, prover->trial.traced) = block;
}

/* Whether the machine would go on with this fiber, and in the same way, after a pause. */
static bool runs_alone(tw_machine *machine, const tw_fiber *fiber) {
  if (tw_root_of(fiber)->script || machine->background_time > 0) return false;
  for (const tw_fiber *other = machine->fibers; other; other = other->next)
    if (other != fiber && (other->wait == TW_RUNNING || (tw_has_ticket(other) && other->delivery != TW_SENT)))
      return false;
  return tw_foreground_wait(machine).type == TW_NULL;
}

/* A second choice in one move means that the first offered nothing, and the story may be going round for ever. */
static bool is_time_to_pause(tw_prover *prover, const tw_instruction *next) {
  if (next->operation == TW_OP_CHOICE && prover->trial.choices++) return true;
  return prover->trial.weight >= WEIGHT_TO_PAUSE_AT && tw_address_has(&prover->survey.junctions, next);
}

static bool pauses(tw_watcher *watcher, tw_fiber *fiber) {
  tw_prover *prover = prover_of(watcher);
  tw_trial *trial = &prover->trial;
  const tw_instruction *next = tw_frame_instruction(tw_top_frame(fiber));
  if (!next || trial->is_retelling) return false;
  trial->is_pausing = is_time_to_pause(prover, next) && runs_alone(prover->machine, fiber);
  if (trial->is_pausing)
    tw_post(prover->machine, tw_plain_event(&prover->machine->scratch, "pause"));
  else if (next->operation == TW_OP_CHOICE)
    tw_probe_choice(prover, fiber);
  else if (next->branches.count && trial->has_met)
    tw_note_branching(prover, next);
  return trial->is_pausing;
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
                                 .decide = tw_decide_for_trial,
                                 .decide_number = tw_decide_number_for_trial,
                                 .draw = tw_draw_for_trial,
                                 .is_pure = is_pure,
                                 .pauses = pauses};
  prover->machine->world.watcher = &prover->watcher;
  prover->machine->running = NULL;
  tw_begin_turn(prover->machine);
  prover->machine->failed_conditions = (tw_names){0};
  tw_arena_reset(&prover->machine->scratch);
}
