/* Finding every state that can be reached, chapter by chapter. */
#include "prove/prover.h"

enum {
  /* A search that will have to begin again goes on for a little, to learn what else it has left out. */
  STALE_EFFORT = 100000,
  /* With fewer, finding out whether a group applies costs more than trying it. */
  FEWEST_EFFECTS_SIFTED = 16,
};

/* The earliest situation comes first, so that a loop is settled before its states are passed on. */
static void enqueue(tw_prover *prover, tw_situation *situation) {
  tw_queue_situation(prover, situation, situation->index);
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

/* A search that widens keeps one box for each situation. It has no chapters, and no trails to trace back. */
static void admit_widened(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set box = tw_box_around_both(diagrams, situation->open, tw_box_around(diagrams, states));
  if (box == situation->open) return;
  if (tw_is_counted(prover, situation))
    prover->states += tw_size_of_set(diagrams, box) - tw_size_of_set(diagrams, situation->open);
  situation->reached = situation->open = box;
  enqueue(prover, situation);
}

/* The states that meet the chapter's goals are set aside, to begin the next. */
static void admit(tw_prover *prover, tw_situation *situation, tw_set states, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  if (tw_widens(prover)) {
    admit_widened(prover, situation, states);
    return;
  }
  tw_set met = TW_NOTHING;
  if (prover->chapter < tw_count_chapters(prover))
    met = tw_where_claim_holds(prover, situation, prover->first_claim[TW_CHAPTER_CLAIMS] + prover->chapter, states);
  tw_set open = tw_union(diagrams, situation->open, tw_difference(diagrams, states, met));
  tw_set goal = tw_union(diagrams, situation->goal, met);
  if (open == situation->open && goal == situation->goal) return;
  count_arrival(prover, situation, states, effect);
  if (open != situation->open) enqueue(prover, situation);
  situation->open = open;
  situation->goal = goal;
}

static void apply_effect(tw_prover *prover, const tw_effect *effect) {
  if (!effect->target) return;
  tw_set able = tw_matching(&prover->diagrams, effect->source->open, effect->when);
  admit(prover, effect->target, tw_after_update(&prover->diagrams, able, effect->update), effect);
}

/* `done` is a set to which the chores can add nothing. */
static tw_set do_chores(tw_prover *prover, const tw_situation *situation, tw_set done) {
  while (done != situation->open) {
    done = situation->open;
    TW_EACH(tw_effect *const, chore, situation->chores) apply_effect(prover, *chore);
  }
  return done;
}

/* What one effect leads to within the situation is offered to the next at once, which saves most rounds. Effects are
 * applied to all open states and not just to the new, because the whole has the smaller diagram. */
static void apply_effects(tw_prover *prover, tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set states = do_chores(prover, situation, TW_NOTHING), done = states;
  TW_EACH(tw_effect_group *const, group, situation->groups) {
    if ((*group)->effects.count >= FEWEST_EFFECTS_SIFTED &&
        !tw_matching(diagrams, tw_difference(diagrams, states, situation->moved), (*group)->when))
      continue;
    TW_EACH(tw_effect *const, effect, (*group)->effects) {
      apply_effect(prover, *effect);
      done = do_chores(prover, situation, done);
    }
  }
  situation->moved = states;
}

/* One that widens is cheap, and goes on to its end. */
static bool should_begin_again(const tw_prover *prover) {
  return prover->stale_at && !tw_widens(prover) && prover->diagrams.effort > 2 * prover->stale_at + STALE_EFFORT;
}

/* Looking for what is not yet known costs a pass for each move, so it waits until the known effects give no more. */
static void work_on(tw_prover *prover, tw_situation *situation) {
  for (;;) {
    while (situation->moved != situation->open) {
      if (should_begin_again(prover)) tw_stop_search(prover);
      tw_collect_garbage(prover);
      apply_effects(prover, situation);
    }
    if (situation->learnt == situation->open) return;
    tw_learn_moves(prover, situation, situation->open);
    situation->moved = situation->learnt;
    situation->learnt = situation->open;
  }
}

static void spread(tw_prover *prover) {
  for (tw_situation *situation; (situation = tw_next_situation(prover));) work_on(prover, situation);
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
  prover->first_state = opening_state(prover);
  admit(prover, tw_current_situation(prover), prover->first_state, NULL);
  spread(prover);
  while (prover->chapter < tw_count_chapters(prover) && !tw_widens(prover)) {
    close_chapter(prover);
    open_chapter(prover);
    spread(prover);
  }
}
