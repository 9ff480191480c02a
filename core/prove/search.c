/* Finding every state that can be reached, chapter by chapter; then, backwards, those that can still come to an end. */
#include "prove/prover.h"
#include <stdlib.h>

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
  tw_set sets[] = {situation->reached, situation->hopeful, situation->open,   situation->learnt,
                   situation->moved,   situation->goal,    situation->carried};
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

/* The states that meet the chapter's goals are set aside, to begin the next. */
static void admit(tw_prover *prover, tw_situation *situation, tw_set states, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set met = TW_NOTHING;
  if (prover->chapter < tw_count_chapters(prover))
    met = tw_where_claim_holds(prover, situation, tw_count_invariants(prover) + prover->chapter, states);
  tw_set open = tw_union(diagrams, situation->open, tw_difference(diagrams, states, met));
  tw_set goal = tw_union(diagrams, situation->goal, met);
  if (open == situation->open && goal == situation->goal) return;
  count_arrival(prover, situation, states, effect);
  if (open != situation->open) enqueue(prover, situation);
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
      admit(prover, effect->target, tw_after_change(diagrams, able, effect->change), effect);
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
  for (tw_situation *situation; (situation = dequeue(prover));) {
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
    enqueue(prover, situation);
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

/* In the opening state, only the slots of resting scripts can differ from their initial values. */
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
  tw_set done = tw_intersection(diagrams, situation->learnt, situation->moved);
  tw_set put_off = tw_union(diagrams, situation->goal, situation->carried);
  tw_set hopeful = tw_union(diagrams, tw_difference(diagrams, situation->open, done), put_off);
  if (situation->is_over) hopeful = situation->reached;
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

/* ---- The order of slots ---- */

/* The size of a diagram depends on the order of its slots, and is least when those that change together are neighbours.
 * Each slot is drawn towards the middle of the groups that it is in, again and again (Aloul, Markov and Sakallah's
 * FORCE). */

enum { ROUNDS = 40 };

void tw_note_neighbours(tw_prover *prover) {
  tw_slot_list group = {0};
  TW_EACH(tw_slot *const, slot, prover->reads) {
    if (!(*slot)->is_written) *TW_PUSH(&prover->scratch, group) = *slot;
  }
  TW_EACH(tw_slot *const, slot, prover->writes) *TW_PUSH(&prover->scratch, group) = *slot;
  if (group.count > 1)
    tw_names_intern(&prover->arena, &prover->neighbours, tw_bytes_of(group.items, group.count * sizeof(tw_slot *)));
}

typedef struct pull {
  double sum, weight;
} pull;

/* A slot that has never changed takes no room, wherever it is. */
static void pull_together(tw_text group, pull *pulls) {
  tw_slot *const *slots = (tw_slot *const *)group.bytes;
  size_t count = group.length / sizeof *slots;
  double sum = 0, changing = 0;
  for (size_t index = 0; index < count; index++) {
    sum += slots[index]->values.count > 1 ? slots[index]->index : 0;
    changing += slots[index]->values.count > 1;
  }
  for (size_t index = 0; changing > 0 && index < count; index++) {
    pulls[slots[index]->index].sum += sum / changing / changing;
    pulls[slots[index]->index].weight += 1 / changing;
  }
}

static int compare_positions(const void *one, const void *other) {
  const tw_slot *left = *(tw_slot *const *)one, *right = *(tw_slot *const *)other;
  if (left->position != right->position) return left->position < right->position ? -1 : 1;
  return (left->index > right->index) - (left->index < right->index);
}

void tw_order_slots(tw_prover *prover) {
  tw_slot_list *slots = &prover->slots;
  for (int round = 0; round < ROUNDS && slots->count; round++) {
    tw_arena_reset(&prover->scratch);
    pull *pulls = TW_NEW_ARRAY(&prover->scratch, pull, slots->count);
    TW_EACH(const tw_name, group, prover->neighbours) pull_together(group->text, pulls);
    for (uint32_t index = 0; index < slots->count; index++)
      slots->items[index]->position = pulls[index].weight > 0 ? pulls[index].sum / pulls[index].weight : index;
    qsort(slots->items, slots->count, sizeof(tw_slot *), compare_positions);
    for (uint32_t index = 0; index < slots->count; index++) slots->items[index]->index = index;
  }
}
