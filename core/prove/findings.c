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
  lead offered = {tw_first_reached(prover, situation, states), effect};
  if (!best->place.situation || order_of(&offered) < order_of(best)) *best = offered;
}

/* What cannot be played again is not reported, and the proof is then not whole. */
static bool follow(tw_prover *prover, lead lead, const char *what, tw_trail *trail) {
  if (!lead.place.situation) return false;
  *trail = tw_trail_to(prover, lead.place, lead.effect);
  if (!trail->is_sound)
    tw_add_caveat(prover, &prover->limits, TW_NOWHERE, "%s was found, but could not be played again", what);
  return trail->is_sound;
}

static void find_witness(tw_prover *prover) {
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    if (situation->is_over) offer(prover, &best, situation, situation->reached, NULL);
  }
  tw_trail trail;
  if (follow(prover, best, "an ending", &trail)) prover->findings.witness = tw_pairs_value(trail.fields);
}

static void find_errors(tw_prover *prover) {
  static const char *const keys[] = {"message", "code", "plugin", "file", "line", "column", "traceback"};
  uint32_t count = prover->faults.count < MOST_LISTED ? prover->faults.count : MOST_LISTED;
  lead *leads = TW_NEW_ARRAY(&prover->arena, lead, count);
  TW_EACH(const tw_name, name, prover->effects) {
    const tw_effect *effect = name->item;
    if (effect->fault >= count) continue;
    tw_set states = tw_matching(&prover->diagrams, effect->source->reached, effect->when);
    offer(prover, &leads[effect->fault], effect->source, states, effect);
  }
  for (uint32_t index = 0; index < count; index++) {
    tw_trail trail;
    if (!follow(prover, leads[index], "an error", &trail)) continue;
    for (size_t key = 0; key < TW_COUNT(keys); key++)
      tw_put(prover->answer, &trail.fields, keys[key], tw_value_get(trail.fault, keys[key]));
    tw_items_add(prover->answer, &prover->findings.errors, tw_pairs_value(trail.fields));
  }
}

void tw_test_invariants(tw_prover *prover) {
  for (uint32_t claim = 0; claim < tw_count_invariants(prover); claim++)
    TW_EACH(const tw_name, name, prover->situations) {
      tw_situation *situation = name->item;
      tw_where_claim_holds(prover, situation, claim, situation->reached);
    }
}

static void find_broken_invariant(tw_prover *prover, uint32_t number) {
  const tw_claim *claim = &prover->adventure->invariants.items[number];
  lead best = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    tw_situation *situation = name->item;
    offer(prover, &best, situation,
          tw_matching(&prover->diagrams, situation->reached, situation->verdicts[number].holds), NULL);
  }
  tw_trail trail;
  if (!follow(prover, best, "a broken invariant", &trail)) return;
  tw_put(prover->answer, &trail.fields, "invariant", tw_integer(number + 1));
  tw_put(prover->answer, &trail.fields, "condition", tw_value_copy(prover->answer, claim->written));
  tw_put_position(prover->answer, &trail.fields, claim->position);
  tw_items_add(prover->answer, &prover->findings.broken, tw_pairs_value(trail.fields));
}

static int compare_leads(const void *one, const void *other) {
  const lead *left = one, *right = other;
  if (order_of(left) != order_of(right)) return order_of(left) < order_of(right) ? -1 : 1;
  return (left->effect->number > right->effect->number) - (left->effect->number < right->effect->number);
}

static tw_set lost_in(tw_prover *prover, const tw_situation *situation) {
  return tw_difference(&prover->diagrams, situation->reached, situation->hopeful);
}

static lead lead_to_loss(tw_prover *prover, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  lead found = {0};
  if (!effect->target || effect->target->hopeful == effect->target->reached) return found;
  tw_set able = tw_matching(diagrams, effect->source->hopeful, effect->when);
  offer(prover, &found, effect->source,
        tw_before_change(diagrams, able, effect->change, lost_in(prover, effect->target)), effect);
  return found;
}

/* Losses count as one when the same thing in the content ran, whichever verb or state led to it. */
static void add_softlock(tw_prover *prover, tw_trail trail, tw_names *causes) {
  tw_arena *answer = prover->answer;
  tw_position at = trail.position;
  tw_text cause =
      at.source ? tw_arena_print(&prover->arena, "%s:%u:%u", at.source->path, at.line, at.column) : trail.action;
  uint32_t count = causes->count;
  if (tw_names_intern(&prover->arena, causes, cause) < count) return;
  tw_put(answer, &trail.fields, "action", tw_string(trail.action));
  tw_put(answer, &trail.fields, "input", tw_string(trail.input));
  if (trail.room.length) tw_put(answer, &trail.fields, "room", tw_string(trail.room));
  tw_put_position(answer, &trail.fields, at);
  tw_items_add(answer, &prover->findings.softlocks, tw_pairs_value(trail.fields));
}

static void find_softlocks(tw_prover *prover) {
  TW_VECTOR(lead) leads = {0};
  TW_EACH(const tw_name, name, prover->situations) {
    const tw_situation *situation = name->item;
    if (!situation->is_running)
      prover->findings.lost_states += tw_size_of_set(&prover->diagrams, lost_in(prover, situation));
  }
  for (uint32_t index = 0; index < prover->effects.count; index++) {
    lead found = lead_to_loss(prover, prover->effects.items[index].item);
    if (found.effect) *TW_PUSH(&prover->arena, leads) = found;
  }
  if (leads.count) qsort(leads.items, leads.count, sizeof(lead), compare_leads);
  tw_names causes = {0};
  uint32_t index = 0;
  for (; index < leads.count && index < MOST_LOSSES_TRACED && causes.count < MOST_LISTED; index++) {
    tw_trail trail;
    if (follow(prover, leads.items[index], "a softlock", &trail)) add_softlock(prover, trail, &causes);
  }
  prover->findings.has_more_softlocks = index < leads.count;
}

/* With no ending to show, the last state to be reached shows how far a player can get. */
static void find_farthest(tw_prover *prover) {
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
  if (follow(prover, best, "a dead end", &trail)) prover->findings.farthest = tw_pairs_value(trail.fields);
}

void tw_gather_findings(tw_prover *prover) {
  find_errors(prover);
  for (uint32_t number = 0; number < tw_count_invariants(prover); number++) find_broken_invariant(prover, number);
  find_witness(prover);
  if (!prover->knows_hopeful) return;
  if (tw_situation_at(prover, 0)->hopeful)
    find_softlocks(prover);
  else
    find_farthest(prover);
}
