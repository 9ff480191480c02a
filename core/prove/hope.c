/* Working backwards: which of the states that were reached can still come to an aim. */
#include "prove/prover.h"

/* The set of each situation that is being worked on. */
static tw_set *goal_set(tw_situation *situation, bool is_leading) {
  return is_leading ? &situation->leading : &situation->hopeful;
}

/* Situations in which every state is hopeful come first, since what they pass back is simplest; and then the latest,
 * which lie nearest to the end. */
static void enqueue(tw_prover *prover, tw_situation *situation, bool is_leading) {
  uint64_t is_partial = *goal_set(situation, is_leading) != situation->reached;
  tw_queue_situation(prover, situation, is_partial << 32 | (UINT32_MAX - situation->index));
}

static void pass_back(tw_prover *prover, const tw_effect *effect, tw_pattern barred, bool is_leading) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_situation *source = effect->source;
  tw_set *own = goal_set(source, is_leading);
  if (*own == source->reached) return;
  tw_set able = tw_matching(diagrams, tw_not_matching(diagrams, source->reached, barred), effect->when);
  tw_set more = tw_before_update(diagrams, able, effect->update, *goal_set(effect->target, is_leading));
  tw_set grown = tw_union(diagrams, *own, more);
  if (grown == *own) return;
  *own = grown;
  if (is_leading) *TW_PUSH(&prover->arena, source->arrivals) = (tw_arrival){grown, effect, prover->arrivals++};
  enqueue(prover, source, is_leading);
}

static void pass_back_with_chores(tw_prover *prover, const tw_effect *effect, tw_pattern barred, bool is_leading) {
  const tw_set *own = goal_set(effect->source, is_leading);
  tw_set done = *own;
  pass_back(prover, effect, barred, is_leading);
  while (done != *own) {
    done = *own;
    TW_EACH(tw_effect *const, chore, effect->source->chores) pass_back(prover, *chore, barred, is_leading);
  }
}

static bool leads_from_opening(tw_prover *prover) {
  return tw_intersection(&prover->diagrams, prover->first_state, tw_situation_at(prover, 0)->leading);
}

static void spread_back(tw_prover *prover, tw_pattern barred, bool is_leading) {
  while (tw_next_situation(prover)) continue;
  for (uint32_t index = prover->situations.count; index-- > 0;)
    if (*goal_set(tw_situation_at(prover, index), is_leading))
      enqueue(prover, tw_situation_at(prover, index), is_leading);
  for (tw_situation *situation;
       !(is_leading && leads_from_opening(prover)) && (situation = tw_next_situation(prover));) {
    /* A number that is set in steps upwards is done in one round from the last effect, and else from the first. */
    situation->goes_backwards = !situation->goes_backwards;
    uint32_t count = situation->incoming.count;
    for (uint32_t index = 0; index < count; index++)
      pass_back_with_chores(prover, situation->incoming.items[situation->goes_backwards ? count - 1 - index : index],
                            barred, is_leading);
  }
}

static void spread_hope(tw_prover *prover, tw_pattern barred) { spread_back(prover, barred, false); }

bool tw_work_back_to_opening(tw_prover *prover) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->arrivals.count = 0;
    *TW_PUSH(&prover->arena, situation->arrivals) = (tw_arrival){.so_far = situation->leading};
  }
  spread_back(prover, TW_NOTHING, true);
  return leads_from_opening(prover);
}

/* The states that lead to a fault; or else those that lead past a bound. */
static tw_set states_that_stop(tw_prover *prover, const tw_situation *situation, bool is_fault) {
  tw_set states = TW_NOTHING;
  TW_EACH(tw_effect *const, effect, situation->effects) {
    if (!(*effect)->target && ((*effect)->fault != TW_NONE) == is_fault)
      states = tw_union(&prover->diagrams, states, tw_matching(&prover->diagrams, situation->reached, (*effect)->when));
  }
  return states;
}

/* Nothing is known of what follows a fault or lies past the budget, so a state that leads there is not called lost. */
static tw_set unknown_states(tw_prover *prover, const tw_situation *situation) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set done = tw_intersection(diagrams, situation->learnt, situation->moved);
  tw_set put_off = tw_union(diagrams, situation->goal, situation->carried);
  tw_set unknown = tw_union(diagrams, tw_difference(diagrams, situation->open, done), put_off);
  return tw_union(diagrams, tw_union(diagrams, unknown, situation->endless), states_that_stop(prover, situation, true));
}

static tw_set states_in_doubt(tw_prover *prover, const tw_situation *situation, bool trusts_bounds) {
  tw_set sampled = tw_matching(&prover->diagrams, situation->reached, situation->sampled);
  return trusts_bounds ? sampled : tw_union(&prover->diagrams, sampled, states_that_stop(prover, situation, false));
}

void tw_find_endless_states(tw_prover *prover) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->hopeful = situation->is_running ? tw_union(&prover->diagrams, unknown_states(prover, situation),
                                                          states_in_doubt(prover, situation, false))
                                               : situation->reached;
  }
  spread_hope(prover, TW_NOTHING);
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->endless = tw_difference(&prover->diagrams, situation->reached, situation->hopeful);
  }
}

tw_set tw_states_at_aim(tw_prover *prover, tw_situation *situation, uint32_t aim) {
  if (aim == TW_ENDING) return situation->is_over ? situation->reached : TW_NOTHING;
  return tw_matching(&prover->diagrams, situation->reached, situation->verdicts[aim].holds);
}

void tw_find_hopeful_states(tw_prover *prover, uint32_t aim, tw_pattern barred) {
  tw_diagrams *diagrams = &prover->diagrams;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    tw_set seeds = tw_union(diagrams, tw_states_at_aim(prover, situation, aim), unknown_states(prover, situation));
    situation->hopeful = tw_not_matching(diagrams, seeds, barred);
  }
  spread_hope(prover, barred);
}

void tw_give_benefit_of_doubt(tw_prover *prover, bool trusts_bounds) {
  bool has_doubt = false;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->assured = situation->hopeful;
    situation->hopeful =
        tw_union(&prover->diagrams, situation->hopeful, states_in_doubt(prover, situation, trusts_bounds));
    has_doubt |= situation->hopeful != situation->assured;
  }
  if (has_doubt) spread_hope(prover, TW_NOTHING);
}
