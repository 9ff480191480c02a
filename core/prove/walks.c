/* Walks at random through the effects that a widened search has learnt. Most of what it has to confirm lies on some
 * such walk, and that is far cheaper to find than all the ways there. */
#include "prove/prover.h"

enum { EFFORT_OF_WALKS = 8000000, FIRST_LENGTH = 32, WALKS_OF_ONE_LENGTH = 4 };

static bool keeps_to_leading(tw_prover *prover, tw_whereabouts place, const tw_effect *effect) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set able = effect->target ? tw_matching(diagrams, place.state, effect->when) : TW_NOTHING;
  return able && tw_intersection(diagrams, tw_after_update(diagrams, able, effect->update), effect->target->leading);
}

/* One of the effects that lead on from there, or NULL. One that goes in the `shunned` direction is a last resort. */
static const tw_effect *pick_effect(tw_prover *prover, tw_whereabouts place, int shunned, tw_random *random) {
  const tw_effects_list *effects = &place.situation->effects;
  const tw_effect **untried = TW_NEW_ARRAY(&prover->scratch, const tw_effect *, effects->count), *last_resort = NULL;
  for (uint32_t index = 0; index < effects->count; index++) untried[index] = effects->items[index];
  for (uint32_t left = effects->count; left; left--) {
    const tw_effect **picked = &untried[tw_random_bits(random) % left], *effect = *picked;
    *picked = untried[left - 1];
    if (!keeps_to_leading(prover, place, effect)) continue;
    if (!shunned || tw_direction_of_update(&prover->diagrams, effect->update) != shunned) return effect;
    last_resort = effect;
  }
  return last_resort;
}

static bool has_arrived(tw_prover *prover, tw_whereabouts place) {
  return tw_intersection(&prover->diagrams, place.state, place.situation->arrivals.items[0].so_far);
}

/* By turns a walk is even-handed, spends freely and saves, so that some come to large numbers and some to small. */
static bool walk(tw_prover *prover, uint32_t number, uint32_t most_steps) {
  static const int shunned[] = {0, 1, -1};
  tw_random random = tw_random_stream(0, number);
  tw_path *path = &prover->path;
  path->steps.count = 0;
  path->end = (tw_whereabouts){tw_situation_at(prover, 0), .state = prover->first_state};
  while (!has_arrived(prover, path->end)) {
    tw_arena_reset(&prover->scratch);
    const tw_effect *effect = path->steps.count < most_steps
                                  ? pick_effect(prover, path->end, shunned[number % TW_COUNT(shunned)], &random)
                                  : NULL;
    if (!effect) return false;
    tw_extend_path(prover, effect);
  }
  return true;
}

void tw_extend_path(tw_prover *prover, const tw_effect *effect) {
  tw_path *path = &prover->path;
  *TW_PUSH(&prover->arena, path->steps) = (tw_trail_step){path->end, .effect = effect};
  path->end = (tw_whereabouts){tw_next_of_effect(effect),
                               .state = tw_after_update(&prover->diagrams, path->end.state, effect->update)};
}

bool tw_walk_to_leading(tw_prover *prover) {
  uint64_t last_effort = prover->diagrams.effort + EFFORT_OF_WALKS;
  for (uint32_t number = 0, length = FIRST_LENGTH; prover->diagrams.effort < last_effort; number++) {
    if (walk(prover, number, length)) return true;
    tw_spend_effort(&prover->diagrams, FIRST_LENGTH);
    tw_collect_garbage(prover);
    if (number % WALKS_OF_ONE_LENGTH == 0 && prover->path.steps.count == length) length += length / 2;
  }
  return false;
}
