/* The way to a state. It is traced back through the first arrivals, and then retold. */
#include "prove/prover.h"

tw_whereabouts tw_first_reached(tw_prover *prover, tw_situation *situation, tw_set states) {
  tw_diagrams *diagrams = &prover->diagrams;
  uint32_t low = 0, high = situation->arrivals.count - 1;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (tw_intersection(diagrams, states, situation->arrivals.items[middle].so_far))
      high = middle;
    else
      low = middle + 1;
  }
  tw_set first = tw_intersection(diagrams, states, situation->arrivals.items[low].so_far);
  return (tw_whereabouts){situation, tw_plainest_state(diagrams, first), low};
}

static tw_whereabouts origin_of(tw_prover *prover, const tw_effect *effect, tw_set state) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_set able = tw_matching(diagrams, effect->source->reached, effect->when);
  return tw_first_reached(prover, effect->source, tw_before_update(diagrams, able, effect->update, state));
}

static uint64_t order_of(tw_whereabouts place) { return place.situation->arrivals.items[place.arrival].order; }

static tw_trail_steps trace_back(tw_prover *prover, tw_whereabouts place, const tw_effect *last) {
  tw_trail_steps steps = {0};
  if (last) *TW_PUSH(&prover->arena, steps) = (tw_trail_step){place, .effect = last};
  while (order_of(place)) {
    const tw_effect *effect = place.situation->arrivals.items[place.arrival].effect;
    place = origin_of(prover, effect, place.state);
    *TW_PUSH(&prover->arena, steps) = (tw_trail_step){place, .effect = effect};
  }
  return steps;
}

static bool leads_as(tw_prover *prover, const tw_trail_step *step, tw_upshot upshot) {
  tw_diagrams *diagrams = &prover->diagrams;
  const tw_effect *effect = step->effect;
  return upshot.target == effect->target && upshot.fault == effect->fault &&
         upshot.overflow.target == effect->overflow.target &&
         tw_after_update(diagrams, step->from.state, upshot.update) ==
             tw_after_update(diagrams, step->from.state, effect->update);
}

static bool find_way(tw_prover *prover, tw_trail_step *step, const tw_move *move) {
  tw_trial *trial = &prover->trial;
  trial->forks.count = 0;
  do {
    tw_journal_rollback(tw_journal_of(prover->machine), prover->loaded);
    tw_arena_reset(&prover->scratch);
    tw_try_move(prover, move);
    if (trial->is_refused || !leads_as(prover, step, tw_upshot_of_trial(prover, step->from.situation))) continue;
    tw_extend_way(&prover->arena, &step->way, &trial->way);
    step->move = move;
    return true;
  } while (tw_next_fork(trial));
  return false;
}

/* An effect does not keep the moves that it was learnt from. */
static bool find_move(tw_prover *prover, tw_trail_step *step) {
  tw_begin_lesson(prover, step->from.situation, step->from.state);
  TW_EACH(const tw_move, move, step->from.situation->moves) {
    if (find_way(prover, step, move)) return true;
  }
  return false;
}

/* A retelling does not pause, so from a situation that is running it has played on to the next input. */
static bool ends_as_foreseen(tw_prover *prover, tw_whereabouts end, const tw_effect *last) {
  bool has_failed = prover->trial.fault.type != TW_NULL;
  if (last && !last->target) return has_failed;
  const tw_situation *situation = last ? last->target : end.situation;
  tw_set state = last ? tw_after_update(&prover->diagrams, end.state, last->update) : end.state;
  if (situation->is_running)
    return has_failed == (tw_intersection(&prover->diagrams, state, situation->endless) != TW_NOTHING);
  return !has_failed && tw_is_in_state(prover, situation, state);
}

static tw_trail tell(tw_prover *prover, tw_trail_steps steps, tw_whereabouts end, const tw_effect *last) {
  tw_arena *answer = prover->answer;
  tw_trail trail = {0};
  tw_buffer script = tw_buffer_make(answer);
  TW_EACH(tw_trail_step, step, steps) {
    if (!find_move(prover, step)) return trail;
  }
  trail.is_sound = tw_retell(prover, &steps, &trail, &script) && ends_as_foreseen(prover, end, last);
  trail.fault = tw_value_copy(answer, prover->trial.fault);
  tw_put(answer, &trail.fields, "script", tw_string(tw_buffer_text(&script)));
  if (prover->trial.is_endless) tw_put(answer, &trail.fields, "endless", tw_boolean(true));
  if (trail.fault.type == TW_NULL)
    tw_put(answer, &trail.fields, "state",
           tw_value_copy(answer, prover->request->describe(prover->request->game, &prover->scratch)));
  tw_enter_search(prover);
  return trail;
}

tw_trail tw_trail_to(tw_prover *prover, tw_whereabouts end, const tw_effect *last) {
  return tell(prover, trace_back(prover, end, last), end, last);
}

static const tw_effect *effect_with_fault(tw_prover *prover, tw_whereabouts place, uint32_t fault) {
  TW_EACH(tw_effect *const, effect, place.situation->effects) {
    if (fault != TW_NONE && (*effect)->fault == fault && tw_matching(&prover->diagrams, place.state, (*effect)->when))
      return *effect;
  }
  return NULL;
}

tw_trail tw_trail_of_path(tw_prover *prover, uint32_t fault) {
  tw_trail_steps steps = prover->path.steps;
  tw_whereabouts place = prover->path.end;
  const tw_effect *last = effect_with_fault(prover, place, fault);
  if (last) *TW_PUSH(&prover->arena, steps) = (tw_trail_step){place, .effect = last};
  for (uint32_t index = 0; index < steps.count / 2; index++) {
    tw_trail_step first = steps.items[index];
    steps.items[index] = steps.items[steps.count - 1 - index];
    steps.items[steps.count - 1 - index] = first;
  }
  return tell(prover, steps, place, last);
}
