/* Learning what moves do. A lesson plays one move in one state, every way that it can go, and holds for every state
 * that agrees with that one on the slots which were read. */
#include "prove/prover.h"

/* About as long as so many steps of work on diagrams. */
enum { EFFORT_PER_TRIAL = 150 };

/* A scout has no verdict to give, so it need not learn every case of a move. */
enum { EFFECTS_PER_GROUP = 32, MOST_LESSONS_OF_SCOUT = 48 };

static void classify(const tw_prover *prover, tw_situation *situation) {
  const tw_machine *machine = prover->machine;
  bool runs = false, asks = false, pauses = false;
  for (const tw_fiber *fiber = machine->fibers; fiber; fiber = fiber->next) {
    runs |= fiber->wait == TW_RUNNING;
    asks |= tw_is_asking(fiber);
    pauses |= (tw_is_showing(fiber) || fiber->wait == TW_AWAITS_TIME) && !tw_is_background(fiber);
  }
  situation->is_over = tw_opens_idle(prover) ? !machine->fibers && (machine->world.done ||
                                                                    (situation->index && prover->gaps.are_all_held))
                                             : machine->world.done;
  situation->is_running = runs && !tw_is_halted(machine);
  situation->is_held = pauses && !asks && !tw_is_halted(machine);
}

static void furnish_situation(tw_prover *prover, tw_situation *situation) {
  classify(prover, situation);
  if (situation->is_running)
    tw_list_move(prover, &situation->moves, (tw_move){.kind = TW_GO_ON});
  else if (!situation->is_over || tw_opens_idle(prover))
    situation->moves = tw_list_moves(prover);
  situation->knowledge = TW_NEW_ARRAY(&prover->arena, tw_knowledge, situation->moves.count);
  situation->verdicts = TW_NEW_ARRAY(&prover->arena, tw_verdicts, prover->claims.count);
}

/* A story in which nothing has run yet is told apart from one whose conversations have ended. */
tw_situation *tw_current_situation(tw_prover *prover) {
  const tw_world *world = &prover->machine->world;
  tw_snapshot fibers = tw_snapshot_of_active(prover);
  uint32_t count = prover->situations.count;
  uint32_t setting[] = {world->player, world->room, world->done, tw_opens_idle(prover) && !count};
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_buffer_add(&key, TW_BYTES(setting));
  tw_add_snapshot_key(&key, &fibers);
  tw_situation *situation = tw_names_item(&prover->arena, &prover->situations, tw_buffer_text(&key), sizeof *situation);
  if (prover->situations.count == count) return situation;
  *situation = (tw_situation){count, tw_copy_snapshot(&prover->arena, &fibers), world->player, world->room,
                              .is_done = world->done};
  furnish_situation(prover, situation);
  return situation;
}

/* Faults of one kind at one place count as one, whatever values their messages quote. */
static uint32_t number_of_fault(tw_prover *prover, tw_value fault) {
  static const char *const keys[] = {"code", "reason", "file", "line", "column"};
  tw_buffer key = tw_buffer_make(&prover->scratch);
  for (size_t index = 0; index < TW_COUNT(keys); index++) tw_add_value_key(&key, tw_value_get(fault, keys[index]));
  return tw_names_intern(&prover->arena, &prover->faults, tw_buffer_text(&key));
}

tw_upshot tw_upshot_of_trial(tw_prover *prover, const tw_situation *source) {
  tw_upshot stopped = {NULL, TW_BLANK, TW_NONE, .changes_anything = true};
  if (prover->trial.fault.type != TW_NULL) stopped.fault = number_of_fault(prover, prover->trial.fault);
  tw_written writes = stopped.fault == TW_NONE ? tw_written_by_trial(prover) : (tw_written){0};
  if (!writes.update) return stopped;
  tw_situation *target = tw_current_situation(prover);
  if (writes.overflow) return (tw_upshot){NULL, writes.update, TW_NONE, true, {target, writes.overflow}};
  return (tw_upshot){target, writes.update, TW_NONE, .changes_anything = writes.changes_anything || target != source};
}

static tw_effect_group *group_with_room(tw_prover *prover, tw_situation *situation, tw_knowledge *knowledge) {
  if (!knowledge->group || knowledge->group->effects.count == EFFECTS_PER_GROUP)
    *TW_PUSH(&prover->arena, situation->groups) = knowledge->group = TW_NEW(&prover->arena, tw_effect_group);
  return knowledge->group;
}

static void add_effect(tw_prover *prover, tw_situation *source, tw_knowledge *knowledge, tw_upshot upshot,
                       tw_pattern when) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_situation *next = upshot.target ? upshot.target : upshot.overflow.target;
  uintptr_t key[] = {source->index, (uintptr_t)next, upshot.update, upshot.fault, (uintptr_t)upshot.overflow.reach};
  tw_effect *effect = tw_names_item(&prover->arena, &prover->effects, TW_BYTES(key), sizeof *effect);
  if (!effect->source) {
    *effect = (tw_effect){source,
                          upshot.target,
                          TW_NOTHING,
                          upshot.update,
                          upshot.fault,
                          prover->effects.count,
                          group_with_room(prover, source, knowledge),
                          upshot.overflow};
    *TW_PUSH(&prover->arena, effect->group->effects) = effect;
    *TW_PUSH(&prover->arena, source->effects) = effect;
    if (effect->target == source && tw_only_adds(diagrams, effect->update))
      *TW_PUSH(&prover->arena, source->chores) = effect;
    if (next) *TW_PUSH(&prover->arena, next->incoming) = effect;
  }
  effect->group->when = tw_either(diagrams, effect->group->when, when);
  effect->when = tw_either(diagrams, effect->when, when);
}

void tw_begin_lesson(tw_prover *prover, const tw_situation *situation, tw_set state) {
  tw_forget_writes(prover);
  TW_EACH(tw_slot *const, slot, prover->reads) (*slot)->is_read = false;
  prover->reads.count = prover->trial.forks.count = 0;
  tw_load_state(prover, situation, state);
}

/* If a move changed nothing, the slots that it wrote count as read, so that it is tried again where they differ. */
static void weigh_trial(tw_prover *prover, tw_upshot upshot) {
  if (upshot.changes_anything) {
    TW_EACH(const tw_block *const, block, prover->trial.traced)
      tw_address_add(&prover->arena, &prover->entered, *block)->item = prover;
    return;
  }
  TW_EACH(tw_slot *const, slot, prover->writes) {
    if (!(*slot)->is_relative) tw_note_read(prover, *slot, NULL);
  }
}

/* Gathers the upshots. True if any of them stands for others. */
static bool try_every_way(tw_prover *prover, const tw_situation *situation, const tw_move *move) {
  bool is_sampled = false;
  prover->upshots.count = prover->trial.forks.count = 0;
  do {
    tw_journal_rollback(tw_journal_of(prover->machine), prover->loaded);
    tw_arena_reset(&prover->scratch);
    tw_try_move(prover, move);
    if (prover->trial.is_refused) continue;
    is_sampled |= move->is_sample || prover->trial.is_sampled;
    tw_upshot upshot = tw_upshot_of_trial(prover, situation);
    weigh_trial(prover, upshot);
    if (move->kind == TW_ACT && prover->adventure->signals.count) tw_note_action(prover, move);
    if (upshot.changes_anything) *TW_PUSH(&prover->lasting, prover->upshots) = upshot;
    tw_spend_effort(&prover->diagrams, EFFORT_PER_TRIAL);
  } while (tw_next_fork(&prover->trial));
  return is_sampled;
}

/* A turning point is only found once a trial has gone past it. */
static tw_pattern learn_move(tw_prover *prover, tw_situation *situation, uint32_t index, tw_set state) {
  const tw_move *move = &situation->moves.items[index];
  tw_begin_lesson(prover, situation, state);
  uint32_t turning_points;
  bool is_sampled;
  do {
    turning_points = prover->gaps.turning_points.count;
    is_sampled = try_every_way(prover, situation, move);
  } while (prover->gaps.turning_points.count != turning_points);
  tw_pattern when = tw_pattern_of_reads(prover);
  if (is_sampled) situation->sampled = tw_either(&prover->diagrams, situation->sampled, when);
  TW_EACH(const tw_upshot, upshot, prover->upshots) {
    if (upshot->target != situation || upshot->update != TW_BLANK)
      add_effect(prover, situation, &situation->knowledge[index], *upshot, when);
  }
  return when;
}

void tw_learn_moves(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  for (uint32_t index = 0; index < situation->moves.count; index++) {
    tw_knowledge *knowledge = &situation->knowledge[index];
    tw_set unknown = tw_not_matching(diagrams, states, knowledge->known);
    while (unknown) {
      tw_pattern learnt = learn_move(prover, situation, index, tw_plainest_state(diagrams, unknown));
      if (++knowledge->lessons == MOST_LESSONS_OF_SCOUT && prover->stage == TW_SCOUTING) learnt = TW_BLANK;
      knowledge->known = tw_either(diagrams, knowledge->known, learnt);
      unknown = tw_not_matching(diagrams, unknown, learnt);
      tw_report_progress(prover);
    }
  }
}

/* A plugin's condition that fails is false, as it is in play; a proof that rests on that says so. */
static void note_untested(tw_prover *prover, const tw_claim *claim, tw_text why) {
  tw_add_caveat(prover, &prover->limits, claim->position, "this condition could not be tested: %.*s", TW_SHOW(why));
}

static void test_claim(tw_prover *prover, const tw_claim *claim, bool *holds) {
  uint32_t events = prover->machine->outbox.length;
  *holds = tw_holds(prover->machine, claim->condition);
  if (prover->machine->outbox.length > events)
    note_untested(prover, claim, tw_string_text(tw_value_get(prover->machine->outbox.as.items[events], "message")));
}

static bool claim_holds(tw_prover *prover, const tw_claim *claim) {
  bool *holds = TW_NEW(&prover->scratch, bool);
  prover->trial.move = NULL;
  tw_watch_machine(prover);
  tw_guard guard;
  TW_ATTEMPT(prover->context, &guard) test_claim(prover, claim, holds);
  bool was_tested = tw_recover(&guard);
  prover->machine->world.watcher = NULL;
  if (was_tested) return *holds;
  note_untested(prover, claim, tw_text_of(tw_guard_error(&guard)->message));
  tw_guard_dismiss(&guard);
  return false;
}

tw_set tw_where_claim_holds(tw_prover *prover, tw_situation *situation, uint32_t claim, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_verdicts *verdicts = &situation->verdicts[claim];
  if (situation->is_running || situation->is_held) return TW_NOTHING;
  for (tw_set unknown = tw_not_matching(diagrams, states, verdicts->known); unknown;) {
    tw_begin_lesson(prover, situation, tw_plainest_state(diagrams, unknown));
    bool holds = claim_holds(prover, &prover->claims.items[claim]);
    tw_pattern learnt = tw_pattern_of_reads(prover);
    if (holds) verdicts->holds = tw_either(diagrams, verdicts->holds, learnt);
    verdicts->known = tw_either(diagrams, verdicts->known, learnt);
    unknown = tw_not_matching(diagrams, unknown, learnt);
  }
  return tw_matching(diagrams, states, verdicts->holds);
}
