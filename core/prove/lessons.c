/* Learning what moves do. A lesson plays one move in one state, every way that chance can go, and holds for every state
 * that agrees with that one on the slots which were read. */
#include "machine/scenes.h"
#include "prove/prover.h"
#include <stdlib.h>

/* About as long as so many steps of work on diagrams. */
enum { EFFORT_PER_TRIAL = 150 };

static bool any_fiber_runs(const tw_machine *machine) {
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next)
    if (fiber->wait == TW_RUNNING) return true;
  return false;
}

static void furnish_situation(tw_prover *prover, tw_situation *situation) {
  tw_arena *arena = &prover->arena;
  situation->is_running = !situation->is_over && any_fiber_runs(prover->machine);
  if (situation->is_running)
    *TW_PUSH(arena, situation->moves) = (tw_move){.kind = TW_GO_ON};
  else if (!situation->is_over)
    situation->moves = tw_list_moves(prover);
  situation->known = TW_NEW_ARRAY(arena, tw_pattern, situation->moves.count);
  situation->verdicts = TW_NEW_ARRAY(arena, tw_verdicts, tw_count_invariants(prover) + tw_count_chapters(prover));
}

tw_situation *tw_current_situation(tw_prover *prover) {
  const tw_world *world = &prover->machine->world;
  tw_snapshot fibers = tw_snapshot_of_active(prover->machine, &prover->scratch);
  uint32_t setting[] = {world->player, world->room, world->done};
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_buffer_add(&key, TW_BYTES(setting));
  tw_add_snapshot_key(&key, &fibers);
  uint32_t count = prover->situations.count;
  tw_situation *situation = tw_names_item(&prover->arena, &prover->situations, tw_buffer_text(&key), sizeof *situation);
  if (prover->situations.count == count) return situation;
  *situation = (tw_situation){count, tw_copy_snapshot(&prover->arena, &fibers), world->player, world->room,
                              .is_over = world->done};
  furnish_situation(prover, situation);
  return situation;
}

static int compare_bindings(const void *one, const void *other) {
  uint32_t left = ((const tw_binding *)one)->slot, right = ((const tw_binding *)other)->slot;
  return (left > right) - (left < right);
}

static void bind(tw_prover *prover, const tw_slot *slot, uint32_t value) {
  *TW_PUSH(&prover->lasting, prover->bindings) = (tw_binding){slot->index, value};
}

static tw_pattern take_bindings(tw_prover *prover) {
  tw_bindings bindings = prover->bindings;
  prover->bindings.count = 0;
  if (bindings.count) qsort(bindings.items, bindings.count, sizeof(tw_binding), compare_bindings);
  return tw_pattern_of(&prover->diagrams, &bindings);
}

/* Faults of one kind at one place count as one, whatever values their messages quote. */
static uint32_t number_of_fault(tw_prover *prover, tw_value fault) {
  static const char *const keys[] = {"code", "reason", "file", "line", "column"};
  tw_buffer key = tw_buffer_make(&prover->scratch);
  for (size_t index = 0; index < TW_COUNT(keys); index++) tw_add_value_key(&key, tw_value_get(fault, keys[index]));
  return tw_names_intern(&prover->arena, &prover->faults, tw_buffer_text(&key));
}

tw_upshot tw_upshot_of_trial(tw_prover *prover, const tw_situation *source) {
  tw_upshot upshot = {NULL, TW_BLANK, TW_NONE, .changes_anything = true};
  if (prover->trial.fault.type != TW_NULL) upshot.fault = number_of_fault(prover, prover->trial.fault);
  if (upshot.fault != TW_NONE) return upshot;
  bool changes = false;
  prover->bindings.count = 0;
  TW_EACH(tw_slot *const, written, prover->writes) {
    tw_slot *slot = *written;
    bool is_left_out = slot->precision.ceiling == 0;
    slot->was_rounded |= is_left_out;
    changes |= is_left_out && slot->kind != TW_PLACE_COUNTER;
    uint32_t value = is_left_out ? slot->value : tw_value_of_slot(prover, slot);
    if (value == TW_NONE) return upshot;
    changes |= value != slot->value;
    if (!is_left_out && (value != slot->value || !slot->is_read)) bind(prover, slot, value);
  }
  upshot.change = take_bindings(prover);
  upshot.target = tw_current_situation(prover);
  upshot.changes_anything = changes || upshot.target != source;
  return upshot;
}

static void add_effect(tw_prover *prover, tw_situation *source, tw_upshot upshot, tw_pattern when) {
  tw_diagrams *diagrams = &prover->diagrams;
  uint32_t key[] = {source->index, upshot.target ? upshot.target->index : TW_NONE, upshot.change, upshot.fault};
  tw_effect *effect = tw_names_item(&prover->arena, &prover->effects, TW_BYTES(key), sizeof *effect);
  if (!effect->source) {
    *effect = (tw_effect){source,
                          upshot.target,
                          TW_NOTHING,
                          upshot.change,
                          upshot.fault,
                          source->effects.count / TW_EFFECTS_PER_GROUP,
                          prover->effects.count};
    if (effect->group == source->groups.count) TW_PUSH(&prover->arena, source->groups);
    *TW_PUSH(&prover->arena, source->effects) = effect;
    if (effect->target) *TW_PUSH(&prover->arena, effect->target->incoming) = effect;
  }
  source->groups.items[effect->group] = tw_either(diagrams, source->groups.items[effect->group], when);
  effect->when = tw_either(diagrams, effect->when, when);
}

static void begin_lesson(tw_prover *prover, const tw_situation *situation, tw_set state) {
  TW_EACH(tw_slot *const, slot, prover->reads) (*slot)->is_read = false;
  prover->reads.count = prover->trial.forks.count = 0;
  tw_load_state(prover, situation, state);
}

static tw_pattern pattern_of_reads(tw_prover *prover) {
  prover->bindings.count = 0;
  TW_EACH(tw_slot *const, slot, prover->reads) bind(prover, *slot, (*slot)->value);
  return take_bindings(prover);
}

/* If a move changed nothing, the slots that it wrote count as read, so that it is tried again where they differ. */
static void weigh_trial(tw_prover *prover, tw_upshot upshot) {
  if (upshot.changes_anything) {
    TW_EACH(const tw_block *const, block, prover->trial.traced)
      tw_address_add(&prover->arena, &prover->entered, *block)->item = prover;
    tw_note_neighbours(prover);
  } else {
    TW_EACH(tw_slot *const, slot, prover->writes) tw_note_read(prover, *slot);
  }
}

static tw_pattern learn_move(tw_prover *prover, tw_situation *situation, const tw_move *move, tw_set state) {
  begin_lesson(prover, situation, state);
  prover->upshots.count = 0;
  do {
    tw_journal_rollback(tw_journal_of(prover->machine), prover->loaded);
    tw_arena_reset(&prover->scratch);
    tw_try_move(prover, move);
    if (prover->trial.is_refused) break;
    tw_upshot upshot = tw_upshot_of_trial(prover, situation);
    weigh_trial(prover, upshot);
    if (move->kind == TW_ACT && prover->adventure->signals.count) tw_note_action(prover, move);
    if (upshot.changes_anything) *TW_PUSH(&prover->lasting, prover->upshots) = upshot;
    tw_spend_effort(&prover->diagrams, EFFORT_PER_TRIAL);
  } while (tw_next_fork(&prover->trial));
  tw_pattern when = pattern_of_reads(prover);
  TW_EACH(const tw_upshot, upshot, prover->upshots) {
    if (upshot->target != situation || upshot->change != TW_BLANK) add_effect(prover, situation, *upshot, when);
  }
  return when;
}

void tw_learn_moves(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  for (uint32_t index = 0; index < situation->moves.count; index++) {
    tw_set unknown = tw_not_matching(diagrams, states, situation->known[index]);
    while (unknown) {
      tw_pattern learnt =
          learn_move(prover, situation, &situation->moves.items[index], tw_plainest_state(diagrams, unknown));
      situation->known[index] = tw_either(diagrams, situation->known[index], learnt);
      unknown = tw_not_matching(diagrams, unknown, learnt);
      tw_report_progress(prover);
    }
  }
}

/* A plugin's condition that fails is false, as it is in play; a proof that rests on that says so. */
static bool test_claim(tw_prover *prover, uint32_t number) {
  const tw_adventure *adventure = prover->adventure;
  uint32_t invariants = adventure->invariants.count, events = prover->machine->outbox.length;
  const tw_claim *claim =
      number < invariants ? &adventure->invariants.items[number] : &adventure->chapters.items[number - invariants];
  tw_watch_machine(prover);
  bool holds = tw_holds(prover->machine, claim->condition);
  prover->machine->world.watcher = NULL;
  if (prover->machine->outbox.length > events)
    tw_add_caveat(prover, &prover->limits, claim->position, "this condition could not be tested: %.*s",
                  TW_SHOW(tw_string_text(tw_value_get(prover->machine->outbox.as.items[events], "message"))));
  return holds;
}

tw_set tw_where_claim_holds(tw_prover *prover, tw_situation *situation, uint32_t claim, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_verdicts *verdicts = &situation->verdicts[claim];
  if (situation->is_running) return TW_NOTHING;
  for (tw_set unknown = tw_not_matching(diagrams, states, verdicts->known); unknown;) {
    begin_lesson(prover, situation, tw_plainest_state(diagrams, unknown));
    bool holds = test_claim(prover, claim);
    tw_pattern learnt = pattern_of_reads(prover);
    if (holds) verdicts->holds = tw_either(diagrams, verdicts->holds, learnt);
    verdicts->known = tw_either(diagrams, verdicts->known, learnt);
    unknown = tw_not_matching(diagrams, unknown, learnt);
  }
  return tw_matching(diagrams, states, verdicts->holds);
}
