/* Finding every state that can be reached, chapter by chapter. */
#include "prove/prover.h"

enum {
  FEWEST_NODES_SWEPT = 1 << 18,
  /* A search that will have to begin again goes on for a little, to learn what else it has left out. */
  STALE_EFFORT = 100000,
  MOST_REORDERINGS = 2,
  /* With fewer, finding the groups that apply costs more than trying them all. */
  FEWEST_GROUPS_SIFTED = 4,
};

static void keep_situation(tw_prover *prover, const tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set sets[] = {situation->reached, situation->hopeful, situation->open,    situation->learnt,
                   situation->moved,   situation->goal,    situation->carried, situation->sampled,
                   situation->assured, situation->endless, situation->lost};
  for (size_t index = 0; index < TW_COUNT(sets); index++) tw_keep_diagram(diagrams, sets[index]);
  for (uint32_t index = 0; index < situation->moves.count; index++) tw_keep_diagram(diagrams, situation->known[index]);
  for (uint32_t claim = 0; claim < prover->claims.count; claim++) {
    tw_keep_diagram(diagrams, situation->verdicts[claim].known);
    tw_keep_diagram(diagrams, situation->verdicts[claim].holds);
  }
  TW_EACH(tw_effect *const, effect, situation->effects) {
    tw_keep_diagram(diagrams, (*effect)->when);
    tw_keep_diagram(diagrams, (*effect)->update);
  }
  TW_EACH(const tw_pattern, group, situation->groups) tw_keep_diagram(diagrams, *group);
  TW_EACH(const tw_set, set, situation->by_chapter) tw_keep_diagram(diagrams, *set);
  TW_EACH(const tw_arrival, arrival, situation->arrivals) tw_keep_diagram(diagrams, arrival->so_far);
}

static void collect_garbage(tw_prover *prover) {
  tw_diagrams *diagrams = &prover->diagrams;
  if (diagrams->live < prover->next_sweep || diagrams->live < FEWEST_NODES_SWEPT) return;
  TW_EACH(const tw_name, situation, prover->situations) keep_situation(prover, situation->item);
  TW_EACH(const tw_pattern, pattern, prover->kept) tw_keep_diagram(diagrams, *pattern);
  tw_sweep_diagrams(diagrams);
  prover->next_sweep = diagrams->live * 2;
}

void tw_queue_situation(tw_prover *prover, tw_situation *situation) {
  if (situation->is_queued) return;
  situation->is_queued = true;
  situation->next_in_queue = NULL;
  *(prover->first_queued ? &prover->last_queued->next_in_queue : &prover->first_queued) = situation;
  prover->last_queued = situation;
}

tw_situation *tw_next_situation(tw_prover *prover) {
  tw_situation *situation = prover->first_queued;
  if (!situation) return NULL;
  prover->first_queued = situation->next_in_queue;
  situation->is_queued = false;
  collect_garbage(prover);
  tw_report_progress(prover);
  return situation;
}

static void count_arrival(tw_prover *prover, tw_situation *situation, tw_set states, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set reached = tw_union(diagrams, situation->reached, states);
  if (reached == situation->reached) return;
  double more = tw_is_counted(prover, situation)
                    ? tw_size_of_set(diagrams, reached) - tw_size_of_set(diagrams, situation->reached)
                    : 0;
  double most = prover->request->options.max_states;
  if (most > 0 && prover->states + more > most) {
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "there are more than %.0f states", most);
    tw_stop_search(prover);
  }
  prover->states += more;
  situation->reached = reached;
  *TW_PUSH(&prover->arena, situation->arrivals) = (tw_arrival){reached, effect, prover->arrivals++};
}

/* The states that meet the chapter's goals are set aside, to begin the next. */
static void admit(tw_prover *prover, tw_situation *situation, tw_set states, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set met = TW_NOTHING;
  if (prover->chapter < tw_count_chapters(prover))
    met = tw_where_claim_holds(prover, situation, prover->first_claim[TW_CHAPTER_CLAIMS] + prover->chapter, states);
  tw_set open = tw_union(diagrams, situation->open, tw_difference(diagrams, states, met));
  tw_set goal = tw_union(diagrams, situation->goal, met);
  if (open == situation->open && goal == situation->goal) return;
  count_arrival(prover, situation, states, effect);
  if (open != situation->open) tw_queue_situation(prover, situation);
  situation->open = open;
  situation->goal = goal;
}

/* What one effect leads to within the situation is offered to the next at once, which saves most rounds. Effects are
 * applied to all open states and not just to the new, because the whole has the smaller diagram. */
static void apply_effects(tw_prover *prover, tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  bool is_sifted = situation->groups.count >= FEWEST_GROUPS_SIFTED;
  tw_set states = situation->open, fresh = is_sifted ? tw_difference(diagrams, states, situation->moved) : states;
  for (uint32_t index = 0; index < situation->effects.count; index++) {
    const tw_effect *effect = situation->effects.items[index];
    if (is_sifted && index % TW_EFFECTS_PER_GROUP == 0 &&
        !tw_matching(diagrams, fresh, situation->groups.items[effect->group]))
      index += TW_EFFECTS_PER_GROUP - 1;
    else if (effect->target) {
      tw_set able = tw_matching(diagrams, situation->open, effect->when);
      admit(prover, effect->target, tw_after_update(diagrams, able, effect->update), effect);
    }
  }
  situation->moved = states;
}

static bool should_begin_again(tw_prover *prover) {
  uint32_t too_many_nodes = (uint32_t)FEWEST_NODES_SWEPT << (3 * prover->reorderings);
  prover->wants_order = prover->reorderings < MOST_REORDERINGS && prover->next_sweep > too_many_nodes;
  return prover->wants_order || (prover->stale_at && prover->diagrams.effort > 2 * prover->stale_at + STALE_EFFORT);
}

static void apply_what_is_known(tw_prover *prover) {
  for (tw_situation *situation; (situation = tw_next_situation(prover));) {
    if (should_begin_again(prover)) tw_stop_search(prover);
    while (situation->moved != situation->open) apply_effects(prover, situation);
    if (situation->awaits_lesson || situation->learnt == situation->open) continue;
    situation->awaits_lesson = true;
    *TW_PUSH(&prover->arena, prover->pupils) = situation;
  }
}

static void learn_the_rest(tw_prover *prover) {
  TW_EACH(tw_situation *const, pupil, prover->pupils) {
    tw_situation *situation = *pupil;
    tw_learn_moves(prover, situation, situation->open);
    situation->moved = situation->learnt;
    situation->learnt = situation->open;
    situation->awaits_lesson = false;
    tw_queue_situation(prover, situation);
  }
  prover->pupils.count = 0;
}

/* Looking for what is not yet known costs a pass for each move, so it waits until the known effects give no more. */
static void spread(tw_prover *prover) {
  while (prover->first_queued) {
    apply_what_is_known(prover);
    learn_the_rest(prover);
  }
}

static void close_chapter(tw_prover *prover) {
  tw_chapter_result *result = &prover->chapters[prover->chapter];
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    while (situation->by_chapter.count < prover->chapter) TW_PUSH(&prover->arena, situation->by_chapter);
    *TW_PUSH(&prover->arena, situation->by_chapter) = tw_union(&prover->diagrams, situation->open, situation->goal);
    result->is_met |= situation->goal != TW_NOTHING;
    situation->carried = situation->goal;
    situation->open = situation->learnt = situation->moved = situation->goal = TW_NOTHING;
  }
  prover->chapter++;
}

/* A chapter begins in every state that met the goals of the one before. */
static void open_chapter(tw_prover *prover) {
  for (uint32_t index = 0; index < prover->situations.count; index++) {
    tw_situation *situation = tw_situation_at(prover, index);
    admit(prover, situation, situation->carried, NULL);
    situation->carried = TW_NOTHING;
  }
}

/* In the opening state, only resting scripts and the numbers of counters have codes other than 0. */
static tw_set opening_state(tw_prover *prover) {
  tw_bindings bindings = {0};
  TW_EACH(tw_slot *const, place, prover->slots) {
    tw_slot *slot = *place;
    if (slot->kind == TW_PLACE_SCRIPT || (slot->is_heeded && slot->has_numbers))
      *TW_PUSH(&prover->arena, bindings) = (tw_binding){slot->index, .from = tw_code_of_slot(prover, slot)};
  }
  return tw_after_update(&prover->diagrams, TW_BLANK, tw_update_of(&prover->diagrams, &bindings));
}

void tw_reach_states(tw_prover *prover) {
  tw_set opening = opening_state(prover);
  admit(prover, tw_current_situation(prover), opening, NULL);
  spread(prover);
  while (prover->chapter < tw_count_chapters(prover)) {
    close_chapter(prover);
    open_chapter(prover);
    spread(prover);
  }
}
