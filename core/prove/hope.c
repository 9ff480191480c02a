/* Working backwards: which of the states that were reached can still come to an aim. */
#include "prove/prover.h"

/* A look past the bounds is only a help, so it is given up when it grows costly. */
enum { EFFORT_PAST_BOUNDS = 4000000 };

typedef struct pass {
  tw_prover *prover;
  tw_pattern barred;
  bool is_leading;      /* it works on `leading`, and not on `hopeful` */
  bool widens;          /* it finds more than leads there, but quickly */
  bool overflows;       /* it takes every counter to stop at its bound */
  uint64_t last_effort; /* or 0 */
} pass;

static tw_set *found_in(const pass *pass, tw_situation *situation) {
  return pass->is_leading ? &situation->leading : &situation->hopeful;
}

static tw_set allowed_in(const pass *pass, const tw_situation *situation) {
  return tw_not_matching(&pass->prover->diagrams, situation->reached, pass->barred);
}

/* Situations in which every state has been found come first, since what they pass back is simplest; and then the
 * latest, which lie nearest to the end. */
static void enqueue(const pass *pass, tw_situation *situation) {
  uint64_t is_partial = *found_in(pass, situation) != allowed_in(pass, situation);
  tw_queue_situation(pass->prover, situation, is_partial << 32 | (UINT32_MAX - situation->index));
}

/* What is being confirmed may be sought past any bound, since its trail will be played in earnest. */
static bool is_followed(const pass *pass, const tw_effect *effect) {
  return effect->target || pass->is_leading || pass->overflows || effect->overflow.reach->stays_out;
}

static void pass_back(const pass *pass, const tw_effect *effect) {
  tw_prover *prover = pass->prover;
  tw_diagrams *diagrams = &prover->diagrams;
  tw_situation *source = effect->source;
  tw_set *own = found_in(pass, source), allowed = allowed_in(pass, source);
  if (*own == allowed || !is_followed(pass, effect)) return;
  tw_set able = tw_matching(diagrams, allowed, effect->when);
  tw_set more = tw_before_update(diagrams, able, effect->update, *found_in(pass, tw_next_of_effect(effect)));
  tw_set grown = tw_union(diagrams, *own, more);
  if (pass->widens && grown != *own) grown = tw_intersection(diagrams, tw_box_around(diagrams, grown), allowed);
  if (grown == *own) return;
  *own = grown;
  if (pass->is_leading) *TW_PUSH(&prover->arena, source->arrivals) = (tw_arrival){grown, effect, prover->arrivals++};
  enqueue(pass, source);
}

static void pass_back_with_chores(const pass *pass, const tw_effect *effect) {
  const tw_set *own = found_in(pass, effect->source);
  tw_set done = *own;
  pass_back(pass, effect);
  while (done != *own) {
    done = *own;
    TW_EACH(tw_effect *const, chore, effect->source->chores) pass_back(pass, *chore);
  }
}

static bool leads_from_opening(tw_prover *prover) {
  return tw_intersection(&prover->diagrams, prover->first_state, tw_situation_at(prover, 0)->leading);
}

static bool is_over(const pass *pass) {
  if (pass->is_leading && !pass->widens) return leads_from_opening(pass->prover);
  return pass->last_effort && pass->prover->diagrams.effort > pass->last_effort;
}

static void spread_back(const pass *pass) {
  tw_prover *prover = pass->prover;
  while (tw_next_situation(prover)) continue;
  TW_EACH(const tw_name, name, prover->situations) {
    if (*found_in(pass, name->item)) enqueue(pass, name->item);
  }
  for (tw_situation *situation; !is_over(pass) && (situation = tw_next_situation(prover));) {
    /* A number that is set in steps upwards is done in one round from the last effect, and else from the first. */
    situation->goes_backwards = !situation->goes_backwards;
    uint32_t count = situation->incoming.count;
    for (uint32_t index = 0; index < count; index++)
      pass_back_with_chores(pass, situation->incoming.items[situation->goes_backwards ? count - 1 - index : index]);
  }
}

static void spread_hope(tw_prover *prover) { spread_back(&(pass){.prover = prover}); }

/* Each arrival of a pass backwards has the effect that takes its states a step nearer. */
static void follow_arrivals(tw_prover *prover) {
  tw_path *path = &prover->path;
  path->steps.count = 0;
  path->end = (tw_whereabouts){tw_situation_at(prover, 0), .state = prover->first_state};
  for (uint32_t arrival; (arrival = tw_first_reached(prover, path->end.situation, path->end.state).arrival);)
    tw_extend_path(prover, path->end.situation->arrivals.items[arrival].effect);
}

/* What only seems to be reachable can mostly be shown so with boxes, and what is reachable can mostly be come upon by
 * chance. Both are much cheaper than finding all that leads there. */
bool tw_confirm_leading(tw_prover *prover) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->arrivals.count = 0;
    *TW_PUSH(&prover->arena, situation->arrivals) = (tw_arrival){.so_far = situation->leading};
  }
  spread_back(&(pass){prover, .is_leading = true, .widens = true});
  if (!leads_from_opening(prover)) return false;
  if (tw_walk_to_leading(prover)) return true;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->arrivals.count = 1;
    situation->leading = situation->arrivals.items[0].so_far;
  }
  spread_back(&(pass){prover, .is_leading = true});
  if (!leads_from_opening(prover)) return false;
  follow_arrivals(prover);
  return true;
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
  spread_hope(prover);
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->endless = tw_difference(&prover->diagrams, situation->reached, situation->hopeful);
  }
}

tw_set tw_states_at_aim(tw_prover *prover, tw_situation *situation, uint32_t aim) {
  if (aim == TW_ENDING) return situation->is_over ? situation->reached : TW_NOTHING;
  return tw_matching(&prover->diagrams, situation->reached, situation->verdicts[aim].holds);
}

static tw_set seeds_of_hope(tw_prover *prover, tw_situation *situation, uint32_t aim, tw_pattern barred) {
  tw_set seeds =
      tw_union(&prover->diagrams, tw_states_at_aim(prover, situation, aim), unknown_states(prover, situation));
  return tw_not_matching(&prover->diagrams, seeds, barred);
}

void tw_assure_far_states(tw_prover *prover, uint32_t aim, tw_pattern barred) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->hopeful = seeds_of_hope(prover, situation, aim, barred);
  }
  spread_back(&(pass){prover, barred, .last_effort = prover->diagrams.effort + EFFORT_PAST_BOUNDS});
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->assured = tw_union(&prover->diagrams, situation->assured, situation->hopeful);
  }
}

/* Which ways keep clear of a bound can be too tangled to work out. The verdict then holds for a game whose counters
 * stop at their bounds. */
static void find_hope_up_to_bounds(tw_prover *prover, uint32_t aim) {
  prover->are_bounds_proved = false;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->hopeful = seeds_of_hope(prover, situation, aim, TW_NOTHING);
  }
  spread_back(&(pass){prover, .overflows = true});
}

void tw_find_hopeful_states(tw_prover *prover, uint32_t aim, tw_pattern barred) {
  TW_EACH(const tw_name, name, prover->situations) ((tw_situation *)name->item)->assured = TW_NOTHING;
  tw_look_past_bounds(prover, aim, barred);
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->hopeful = tw_union(&prover->diagrams, situation->assured, seeds_of_hope(prover, situation, aim, barred));
  }
  bool may_give_up = tw_widens(prover) && tw_outermost_states(prover) && !barred;
  spread_back(&(pass){prover, barred, .last_effort = may_give_up ? prover->diagrams.effort + EFFORT_PAST_BOUNDS : 0});
  if (prover->worklist.count) find_hope_up_to_bounds(prover, aim);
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
  if (has_doubt) spread_hope(prover);
}
