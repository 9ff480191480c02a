/* Finding every state that can be reached, chapter by chapter; then, backwards, those that can still come to an end. */
#include "prove/prover.h"

enum {
  FEWEST_NODES_SWEPT = 1 << 18,
  /* A search that will have to begin again goes on for a little, to learn what else it has left out. */
  STALE_EFFORT = 100000,
  MOST_REORDERINGS = 2,
};

static void keep_situation(tw_prover *prover, const tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set sets[] = {situation->reached, situation->hopeful, situation->in_chapter, situation->pending, situation->goal};
  for (size_t index = 0; index < TW_COUNT(sets); index++) tw_keep_diagram(diagrams, sets[index]);
  for (uint32_t index = 0; index < situation->moves.count; index++) tw_keep_diagram(diagrams, situation->known[index]);
  for (uint32_t claim = 0; claim < tw_count_invariants(prover) + tw_count_chapters(prover); claim++) {
    tw_keep_diagram(diagrams, situation->verdicts[claim].known);
    tw_keep_diagram(diagrams, situation->verdicts[claim].holds);
  }
  TW_EACH(tw_effect *const, effect, situation->effects) {
    tw_keep_diagram(diagrams, (*effect)->when);
    tw_keep_diagram(diagrams, (*effect)->change);
  }
  TW_EACH(const tw_pattern, group, situation->groups) tw_keep_diagram(diagrams, *group);
  TW_EACH(const tw_set, set, situation->by_chapter) tw_keep_diagram(diagrams, *set);
  TW_EACH(const tw_arrival, arrival, situation->arrivals) tw_keep_diagram(diagrams, arrival->so_far);
}

static void collect_garbage(tw_prover *prover) {
  tw_diagrams *diagrams = &prover->diagrams;
  if (diagrams->live < prover->next_sweep || diagrams->live < FEWEST_NODES_SWEPT) return;
  TW_EACH(const tw_name, situation, prover->situations) keep_situation(prover, situation->item);
  tw_sweep_diagrams(diagrams);
  prover->next_sweep = diagrams->live * 2;
}

static void enqueue(tw_prover *prover, tw_situation *situation) {
  if (situation->is_queued) return;
  situation->is_queued = true;
  situation->next_in_queue = NULL;
  *(prover->first_queued ? &prover->last_queued->next_in_queue : &prover->first_queued) = situation;
  prover->last_queued = situation;
}

static tw_situation *dequeue(tw_prover *prover) {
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
  double more =
      situation->is_running ? 0 : tw_size_of_set(diagrams, reached) - tw_size_of_set(diagrams, situation->reached);
  double most = prover->request->options.max_states;
  if (most > 0 && prover->states + more > most) {
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "there are more than %.0f states", most);
    tw_stop_search(prover);
  }
  prover->states += more;
  situation->reached = reached;
  *TW_PUSH(&prover->arena, situation->arrivals) = (tw_arrival){reached, effect, prover->arrivals++};
}

/* Gives back those of the states that are new to the chapter and do not end it. */
static tw_set admit(tw_prover *prover, tw_situation *situation, tw_set states, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set fresh = tw_difference(diagrams, states, situation->in_chapter), met = TW_NOTHING;
  if (!fresh) return TW_NOTHING;
  if (prover->chapter < tw_count_chapters(prover))
    met = tw_where_claim_holds(prover, situation, tw_count_invariants(prover) + prover->chapter, fresh);
  tw_set open = tw_difference(diagrams, fresh, met);
  tw_set pending = tw_union(diagrams, situation->pending, open), goal = tw_union(diagrams, situation->goal, met);
  tw_set in_chapter = tw_union(diagrams, situation->in_chapter, fresh);
  count_arrival(prover, situation, fresh, effect);
  situation->pending = pending;
  situation->goal = goal;
  situation->in_chapter = in_chapter;
  if (open) enqueue(prover, situation);
  return open;
}

/* What one effect leads to within the situation is offered to the next at once, which saves most rounds. */
static void apply_effects(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  for (uint32_t index = 0; index < situation->effects.count; index++) {
    const tw_effect *effect = situation->effects.items[index];
    if (index % TW_EFFECTS_PER_GROUP == 0 && situation->groups.count > 1 &&
        !tw_matching(diagrams, states, situation->groups.items[effect->group]))
      index += TW_EFFECTS_PER_GROUP - 1;
    else if (effect->target) {
      tw_set after = tw_after_change(diagrams, tw_matching(diagrams, states, effect->when), effect->change);
      tw_set fresh = admit(prover, effect->target, after, effect);
      if (effect->target == situation) states = tw_union(diagrams, states, fresh);
    }
  }
}

static bool should_begin_again(tw_prover *prover) {
  prover->wants_order = prover->reorderings < MOST_REORDERINGS && prover->next_sweep > (uint32_t)FEWEST_NODES_SWEPT
                                                                                           << (3 * prover->reorderings);
  return prover->wants_order || (prover->stale_at && prover->diagrams.effort > 2 * prover->stale_at + STALE_EFFORT);
}

/* States stay pending until all their moves are made, so that a search which is cut short knows what it left open. */
static void spread(tw_prover *prover) {
  for (tw_situation *situation; (situation = dequeue(prover));) {
    if (should_begin_again(prover)) tw_stop_search(prover);
    tw_set states = situation->pending;
    tw_learn_moves(prover, situation, states);
    apply_effects(prover, situation, states);
    situation->pending = tw_difference(&prover->diagrams, situation->pending, states);
  }
}

static void close_chapter(tw_prover *prover) {
  tw_chapter_result *result = &prover->chapters[prover->chapter];
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    while (situation->by_chapter.count < prover->chapter) TW_PUSH(&prover->arena, situation->by_chapter);
    *TW_PUSH(&prover->arena, situation->by_chapter) = situation->in_chapter;
    result->is_met |= situation->goal != TW_NOTHING;
    situation->in_chapter = TW_NOTHING;
    situation->pending = situation->goal;
    situation->goal = TW_NOTHING;
  }
  prover->chapter++;
}

/* A chapter begins in every state that met the goals of the one before. */
static void open_chapter(tw_prover *prover) {
  for (uint32_t index = 0; index < prover->situations.count; index++) {
    tw_situation *situation = tw_situation_at(prover, index);
    tw_set carried = situation->pending;
    situation->pending = admit(prover, situation, carried, NULL);
  }
}

/* The scripts that rest in the opening are all that its state has to say. */
static tw_set opening_state(tw_prover *prover) {
  tw_bindings bindings = {0};
  TW_EACH(tw_slot *const, place, prover->slots) {
    if ((*place)->kind == TW_PLACE_SCRIPT)
      *TW_PUSH(&prover->arena, bindings) = (tw_binding){(*place)->index, tw_value_of_slot(prover, *place)};
  }
  return tw_after_change(&prover->diagrams, TW_BLANK, tw_pattern_of(&prover->diagrams, &bindings));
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

/* Nothing is known of what follows a fault or lies past the budget, so a state that leads there is not called lost. */
static void seed_hope(tw_prover *prover, tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set hopeful = situation->is_over ? situation->reached : tw_union(diagrams, situation->pending, situation->goal);
  TW_EACH(tw_effect *const, effect, situation->effects) {
    if (!(*effect)->target)
      hopeful = tw_union(diagrams, hopeful, tw_matching(diagrams, situation->reached, (*effect)->when));
  }
  situation->hopeful = hopeful;
  if (hopeful) enqueue(prover, situation);
}

static void pass_hope_back(tw_prover *prover, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_situation *source = effect->source;
  if (source->hopeful == source->reached) return;
  tw_set able = tw_matching(diagrams, source->reached, effect->when);
  tw_set hopeful =
      tw_union(diagrams, source->hopeful, tw_before_change(diagrams, able, effect->change, effect->target->hopeful));
  if (hopeful != source->hopeful) enqueue(prover, source);
  source->hopeful = hopeful;
}

void tw_find_hopeful_states(tw_prover *prover) {
  while (dequeue(prover)) continue;
  TW_EACH(const tw_name, situation, prover->situations) seed_hope(prover, situation->item);
  for (tw_situation *situation; (situation = dequeue(prover));) {
    /* A number that counts up is done in one round from the last effect, and one that counts down from the first. */
    situation->goes_backwards = !situation->goes_backwards;
    uint32_t count = situation->incoming.count;
    for (uint32_t index = 0; index < count; index++)
      pass_hope_back(prover, situation->incoming.items[situation->goes_backwards ? count - 1 - index : index]);
  }
  prover->knows_hopeful = true;
}
