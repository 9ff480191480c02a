/* What a search has found, each thing with the script that shows it. */
#include "prove/prover.h"
#include <stdlib.h>

enum { MOST_LISTED = 20, MOST_LOSSES_TRACED = 200 };

/* A place in the game, and perhaps an effect to take from there. */
typedef struct lead {
  tw_whereabouts place;
  const tw_effect *effect;
} lead;

static uint64_t order_of(const lead *lead) { return lead->place.situation->arrivals.items[lead->place.arrival].order; }

static void offer(tw_prover *prover, lead *best, tw_situation *situation, tw_set states, const tw_effect *effect) {
  if (!states) return;
  if (tw_widens(prover)) {
    situation->leading = tw_union(&prover->diagrams, situation->leading, states);
    *best = (lead){{.situation = situation}, effect};
    return;
  }
  lead offered = {tw_first_reached(prover, situation, states), effect};
  if (!best->place.situation || order_of(&offered) < order_of(best)) *best = offered;
}

static void forget_leading(tw_prover *prover) {
  TW_EACH(const tw_name, name, prover->situations) ((tw_situation *)name->item)->leading = TW_NOTHING;
}

/* What is left is still closed under every move, and still holds every state that play can come to. */
static void discard_leading(tw_prover *prover) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    tw_set *sets[] = {&situation->reached, &situation->open,    &situation->learnt, &situation->moved,
                      &situation->hopeful, &situation->assured, &situation->endless};
    for (size_t index = 0; index < TW_COUNT(sets); index++)
      *sets[index] = tw_difference(&prover->diagrams, *sets[index], situation->leading);
  }
  prover->are_bounds_proved = prover->are_bounds_proved && tw_reached_states_repeat(prover);
}

/* A widened search has states that play cannot come to. False if all that were offered are such. */
static bool confirm(tw_prover *prover) {
  bool is_real = tw_confirm_leading(prover);
  if (!is_real) discard_leading(prover);
  forget_leading(prover);
  return is_real;
}

/* A finding that cannot be replayed from the start is not reported, and the proof is marked as incomplete. */
static bool follow(tw_prover *prover, lead lead, const char *what, tw_trail *trail) {
  if (!lead.place.situation || (tw_widens(prover) && !confirm(prover))) return false;
  *trail = tw_widens(prover) ? tw_trail_of_path(prover, lead.effect ? lead.effect->fault : TW_NONE)
                             : tw_trail_to(prover, lead.place, lead.effect);
  if (!trail->is_sound)
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "%s was found, but could not be played again", what);
  return trail->is_sound;
}

static void add_error(tw_prover *prover, lead lead) {
  static const char *const keys[] = {"message", "code", "reason", "args",     "fix",        "plugin",
                                     "file",    "line", "column", "end_line", "end_column", "traceback"};
  tw_trail trail;
  if (!follow(prover, lead, "an error", &trail)) return;
  for (size_t key = 0; key < TW_COUNT(keys); key++)
    tw_put(prover->answer, &trail.fields, keys[key], tw_value_get(trail.fault, keys[key]));
  tw_items_add(prover->answer, &prover->findings.errors, tw_pairs_value(trail.fields));
}

static void find_errors(tw_prover *prover) {
  for (uint32_t fault = 0; fault < prover->faults.count && prover->findings.errors.count < MOST_LISTED; fault++) {
    lead best = {0};
    TW_EACH(const tw_name, name, prover->effects) {
      const tw_effect *effect = name->item;
      if (effect->fault == fault)
        offer(prover, &best, effect->source, tw_matching(&prover->diagrams, effect->source->reached, effect->when),
              effect);
    }
    add_error(prover, best);
  }
}

/* A move pauses at junctions, so a loop through one shows as states that never come to rest. */
static void find_endless_loop(tw_prover *prover) {
  lead best = {0};
  tw_find_endless_states(prover);
  if (prover->findings.errors.count == MOST_LISTED) return;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    offer(prover, &best, situation, situation->endless, NULL);
  }
  add_error(prover, best);
}

static lead lead_to_aim(tw_prover *prover, uint32_t aim) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations)
    offer(prover, &best, name->item, tw_states_at_aim(prover, name->item, aim), NULL);
  return best;
}

/* Claims of one kind count from 1. */
static void put_claim(tw_prover *prover, tw_pairs *fields, const char *kind, uint32_t first, uint32_t number) {
  const tw_claim *claim = &prover->claims.items[number];
  tw_put(prover->answer, fields, kind, tw_integer(number - first + 1));
  tw_put(prover->answer, fields, "condition", tw_value_copy(prover->answer, claim->written));
  tw_put_position(prover->answer, fields, claim->position);
}

static void find_broken_claim(tw_prover *prover, uint32_t number) {
  uint32_t first_never = prover->first_claim[TW_NEVER_CLAIMS];
  tw_trail trail;
  if (!follow(prover, lead_to_aim(prover, number), "a broken invariant", &trail)) return;
  put_claim(prover, &trail.fields, number < first_never ? "invariant" : "never", number < first_never ? 0 : first_never,
            number);
  tw_items_add(prover->answer, &prover->findings.broken, tw_pairs_value(trail.fields));
}

static void find_witness(tw_prover *prover, uint32_t aim) {
  tw_findings *findings = &prover->findings;
  tw_trail trail;
  bool is_reached = follow(prover, lead_to_aim(prover, aim), aim == TW_ENDING ? "an ending" : "a goal", &trail);
  if (aim != TW_ENDING) {
    tw_pairs goal = {0};
    put_claim(prover, &goal, "goal", prover->first_claim[TW_GOAL_CLAIMS], aim);
    tw_put(prover->answer, &goal, "reached", tw_boolean(is_reached));
    tw_items_add(prover->answer, &findings->goals, tw_pairs_value(goal));
  }
  if (!is_reached) return;
  if (aim == TW_ENDING || (!prover->adventure && findings->witness.type == TW_NULL))
    findings->witness = tw_value_copy(prover->answer, tw_pairs_value(trail.fields));
  if (aim == TW_ENDING) return;
  put_claim(prover, &trail.fields, "goal", prover->first_claim[TW_GOAL_CLAIMS], aim);
  tw_items_add(prover->answer, &findings->witnesses, tw_pairs_value(trail.fields));
}

static int compare_leads(const void *one, const void *other) {
  const lead *left = one, *right = other;
  if (order_of(left) != order_of(right)) return order_of(left) < order_of(right) ? -1 : 1;
  return (left->effect->number > right->effect->number) - (left->effect->number < right->effect->number);
}

/* How an aim is being judged. */
typedef struct judgement {
  uint32_t aim;
  tw_pattern outer; /* the states that are too near a bound to be called lost */
  bool is_doubtful; /* what is lost may have a way out that no sample took, or one past a bound */
} judgement;

static tw_set lost_in(tw_prover *prover, const judgement *judgement, const tw_situation *situation) {
  tw_set lost = tw_difference(&prover->diagrams, situation->reached, situation->hopeful);
  return tw_not_matching(&prover->diagrams, lost, judgement->outer);
}

static lead lead_to_lost(tw_prover *prover, const judgement *judgement) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations)
    offer(prover, &best, name->item, lost_in(prover, judgement, name->item), NULL);
  return best;
}

/* What is discarded must reach well past the window that bounds.c looks at, so that the rest still repeats there. */
static void discard_lost_if_unreached(tw_prover *prover) {
  if (lead_to_lost(prover, &(judgement){.outer = tw_outermost_states(prover)}).place.situation) confirm(prover);
}

static bool is_anything_lost(tw_prover *prover, const judgement *judgement) {
  return lead_to_lost(prover, judgement).place.situation && (!tw_widens(prover) || confirm(prover));
}

static lead lead_to_loss(tw_prover *prover, const judgement *judgement, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  lead found = {0};
  if (!effect->target || effect->target->hopeful == effect->target->reached) return found;
  tw_set able = tw_matching(diagrams, effect->source->hopeful, effect->when);
  offer(prover, &found, effect->source,
        tw_before_update(diagrams, able, effect->update, lost_in(prover, judgement, effect->target)), effect);
  return found;
}

static void put_judgement(tw_prover *prover, const judgement *judgement, tw_pairs *fields) {
  if (judgement->aim != TW_ENDING)
    tw_put(prover->answer, fields, "goal", tw_value_copy(prover->answer, prover->claims.items[judgement->aim].written));
  if (judgement->is_doubtful) tw_put(prover->answer, fields, "is_doubtful", tw_boolean(true));
}

/* Losses count as one when the same thing in the content ran, whichever verb or state led to it. An action that was
 * held part way may not have come to that thing yet, so it counts as one with the same action played through. */
static bool is_new_loss(tw_prover *prover, const tw_trail *trail, bool was_held) {
  tw_findings *findings = &prover->findings;
  tw_position at = trail->position;
  tw_text cause =
      at.source ? tw_arena_print(&prover->arena, "%s:%u:%u", at.source->path, at.line, at.column) : trail->action;
  uint32_t causes = findings->causes.count, actions = findings->losing_actions.count;
  if (tw_names_intern(&prover->arena, &findings->losing_actions, trail->action) < actions && was_held) return false;
  return tw_names_intern(&prover->arena, &findings->causes, cause) == causes;
}

static void add_softlock(tw_prover *prover, const judgement *judgement, tw_trail trail, bool was_held) {
  tw_arena *answer = prover->answer;
  if (!is_new_loss(prover, &trail, was_held)) return;
  tw_put(answer, &trail.fields, "action", tw_string(trail.action));
  tw_put(answer, &trail.fields, "input", tw_string(trail.input));
  if (trail.room.length) tw_put(answer, &trail.fields, "room", tw_string(trail.room));
  tw_put_position(answer, &trail.fields, trail.position);
  put_judgement(prover, judgement, &trail.fields);
  tw_items_add(answer, &prover->findings.softlocks, tw_pairs_value(trail.fields));
}

/* Each finding of a widened search costs a pass of its own, so it shows only one. */
static void find_one_softlock(tw_prover *prover, const judgement *judgement) {
  tw_trail trail;
  if (follow(prover, lead_to_lost(prover, judgement), "a softlock", &trail))
    add_softlock(prover, judgement, trail, false);
  prover->findings.has_more_softlocks = true;
}

static void note_lost_states(tw_prover *prover, const judgement *judgement) {
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->lost = tw_union(&prover->diagrams, situation->lost, lost_in(prover, judgement, situation));
  }
}

static void find_softlocks(tw_prover *prover, const judgement *judgement) {
  tw_findings *findings = &prover->findings;
  TW_VECTOR(lead) leads = {0};
  for (uint32_t index = 0; index < prover->effects.count; index++) {
    lead found = lead_to_loss(prover, judgement, prover->effects.items[index].item);
    if (found.effect) *TW_PUSH(&prover->arena, leads) = found;
  }
  if (leads.count) qsort(leads.items, leads.count, sizeof(lead), compare_leads);
  uint32_t index = 0;
  for (; index < leads.count && index < MOST_LOSSES_TRACED && findings->causes.count < MOST_LISTED; index++) {
    tw_trail trail;
    const tw_effect *effect = leads.items[index].effect;
    if (follow(prover, leads.items[index], "a softlock", &trail))
      add_softlock(prover, judgement, trail, effect->source->is_held || effect->target->is_held);
  }
  findings->has_more_softlocks |= index < leads.count;
}

/* With no ending to show, the last state to be reached shows how far a player can get. */
static void find_farthest(tw_prover *prover, const judgement *judgement) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    uint32_t count = situation->arrivals.count;
    if (!count || situation->is_running) continue;
    tw_set earlier = count > 1 ? situation->arrivals.items[count - 2].so_far : TW_NOTHING;
    lead latest = {0};
    offer(prover, &latest, situation, tw_difference(&prover->diagrams, situation->reached, earlier), NULL);
    if (latest.place.situation && (!best.place.situation || order_of(&latest) > order_of(&best))) best = latest;
  }
  tw_trail trail;
  if (!follow(prover, best, "a dead end", &trail)) return;
  put_judgement(prover, judgement, &trail.fields);
  prover->findings.farthest = tw_pairs_value(trail.fields);
}

/* Leaves in `hopeful` all but the states that are lost for certain. If there are none of those, it leaves out the ones
 * that only seem to be. */
static bool is_loss_certain(tw_prover *prover, const judgement *judgement) {
  tw_give_benefit_of_doubt(prover, prover->are_bounds_proved);
  if (is_anything_lost(prover, judgement)) return true;
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    situation->hopeful = situation->assured;
  }
  return false;
}

static void judge_aim(tw_prover *prover, uint32_t aim) {
  tw_findings *findings = &prover->findings;
  judgement judgement = {aim, .outer = tw_outer_states(prover)};
  *TW_PUSH(&prover->arena, prover->kept) = judgement.outer;
  find_witness(prover, aim);
  tw_find_hopeful_states(prover, aim, TW_NOTHING);
  if (tw_widens(prover)) discard_lost_if_unreached(prover);
  bool has_lost_states = is_anything_lost(prover, &judgement);
  prover->are_bounds_proved = prover->are_bounds_proved && tw_hope_repeats(prover, aim, has_lost_states);
  if (!has_lost_states) return;
  judgement.is_doubtful = !is_loss_certain(prover, &judgement);
  if (tw_situation_at(prover, 0)->hopeful) {
    note_lost_states(prover, &judgement);
    (tw_widens(prover) ? find_one_softlock : find_softlocks)(prover, &judgement);
    findings->loses_an_aim |= !judgement.is_doubtful;
  } else {
    if (aim == TW_ENDING && !tw_widens(prover)) find_farthest(prover, &judgement);
    findings->misses_an_aim |= !judgement.is_doubtful;
  }
}

/* Where a story has goals, they take the place of its ending. */
void tw_gather_findings(tw_prover *prover) {
  uint32_t first_goal = prover->first_claim[TW_GOAL_CLAIMS], end = prover->first_claim[TW_CHAPTER_CLAIMS];
  find_errors(prover);
  for (uint32_t number = 0; number < first_goal; number++) find_broken_claim(prover, number);
  find_endless_loop(prover);
  if (prover->adventure || first_goal == end) judge_aim(prover, TW_ENDING);
  for (uint32_t goal = first_goal; goal < end; goal++) judge_aim(prover, goal);
}
