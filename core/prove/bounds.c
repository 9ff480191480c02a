/* Numbers that grow without end. A counter is searched as far as a bound, which lies a margin past every number that
 * the content names. Out there no comparison can tell one value from the next, so whatever a move does at one value it
 * does at every higher one, shifted.
 *
 * Take a window half way to the bound, wider than any one move. If the states there are the same once shifted by some
 * period, then no move leads out of the pattern, and it holds for ever. That goes for the states that were reached, and
 * for those that are lost. And if no state up to the window is lost, none beyond it is: it follows the way of its
 * shifted twin until that reaches the aim, or until the number has come down, and then begins again from there. With
 * several counters that last step holds for only one, since another may rise meanwhile. The rest must then have a way
 * to the aim that leaves them high. */
#include "prove/prover.h"
#include <math.h>

enum { MOST_OTHER_TAILS = 4, MOST_MOVES_OF_BOUNDS = 2, FACTOR_OF_MOVE = 8 };

/* One direction in which a counter was cut short. */
typedef struct tail {
  tw_slot *slot;
  tw_side side;
} tail;

typedef TW_VECTOR(tail) tails;

static tails list_tails(tw_prover *prover) {
  tails listed = {0};
  TW_EACH(tw_slot *const, slot, prover->slots)
    for (tw_side side = 0; side < TW_SIDES; side++)
      if ((*slot)->sides[side].was_cut) *TW_PUSH(&prover->arena, listed) = (tail){*slot, side};
  return listed;
}

/* The distance from 0 that lies so many quarters of the way to the bound. */
static double mark_of(tail tail, int quarters) {
  return tail.slot->sides[tail.side].base + floor(tail.slot->margin * quarters / 4);
}

/* The states in which the counter lies between those distances. */
static tw_pattern between(tw_prover *prover, tail tail, double near, double far) {
  bool is_up = tail.side == TW_UPWARDS;
  return tw_pattern_of_codes(prover, tail.slot, tw_code_of_number(is_up ? near : -far),
                             tw_code_of_number(is_up ? far : -near));
}

static tw_pattern past_marks(tw_prover *prover, const tails *tails, int quarters) {
  tw_pattern pattern = TW_NOTHING;
  TW_EACH(const tail, each, *tails)
    pattern = tw_either(&prover->diagrams, pattern, between(prover, *each, mark_of(*each, quarters) + 1, INFINITY));
  return pattern;
}

tw_pattern tw_outer_states(tw_prover *prover) {
  tails listed = list_tails(prover);
  tw_pattern pattern = past_marks(prover, &listed, 2);
  TW_EACH(tw_slot *const, slot, prover->slots) {
    if ((*slot)->is_full)
      pattern = tw_either(&prover->diagrams, pattern,
                          tw_pattern_of_codes(prover, *slot, (*slot)->values.count / 2, TW_FIRST_NUMBER - 1));
  }
  return pattern;
}

tw_pattern tw_outermost_states(tw_prover *prover) {
  tails listed = list_tails(prover);
  return past_marks(prover, &listed, 3);
}

/* Whether its readers tell no more than a remainder out there. */
static bool may_repeat(tail tail) { return isfinite(tail.slot->sides[tail.side].border); }

typedef struct window {
  tail tail;
  tw_pattern distorted; /* by the nearness of a bound */
  bool is_of_hope;
  uint32_t first; /* the situation that differed last, and so is likely to again */
} window;

static bool repeats_by(tw_prover *prover, window *window, double period) {
  tw_diagrams *diagrams = &prover->diagrams;
  tail tail = window->tail;
  double middle = mark_of(tail, 2), stride = tail.slot->stride;
  tw_pattern near = between(prover, tail, middle - period - stride, middle + stride);
  tw_pattern far = between(prover, tail, middle - stride, middle + stride + period);
  tw_binding shift = {tail.slot->index, (uint32_t)(int64_t)(period * tw_sign_of_side(tail.side)), .is_added = true};
  tw_update update = tw_update_of(diagrams, &(tw_bindings){&shift, 1, 1});
  for (uint32_t left = prover->situations.count; left; left--) {
    const tw_situation *situation = tw_situation_at(prover, window->first);
    tw_set states =
        tw_not_matching(diagrams, window->is_of_hope ? situation->hopeful : situation->reached, window->distorted);
    if (tw_after_update(diagrams, tw_matching(diagrams, states, near), update) != tw_matching(diagrams, states, far))
      return false;
    window->first = (window->first + 1) % prover->situations.count;
  }
  return true;
}

static bool repeats(tw_prover *prover, const tails *tails, tail tail, bool is_of_hope) {
  const tw_slot *slot = tail.slot;
  window window = {tail, past_marks(prover, tails, 3), .is_of_hope = is_of_hope};
  double room = floor(slot->margin / 4) - 2 * ceil(slot->stride) - 1;
  if (!may_repeat(tail) || slot->overshoot > slot->margin / 4) return false;
  for (uint32_t period = slot->precision.period; period <= room; period += slot->precision.period) {
    window.is_of_hope = false;
    if (!repeats_by(prover, &window, period)) continue;
    window.is_of_hope = is_of_hope;
    if (!is_of_hope || repeats_by(prover, &window, period)) return true;
  }
  return false;
}

static bool all_repeat(tw_prover *prover, bool is_of_hope) {
  tails listed = list_tails(prover);
  TW_EACH(tw_slot *const, slot, prover->slots) {
    if ((*slot)->is_full) return false;
  }
  TW_EACH(const tail, each, listed) {
    if (!repeats(prover, &listed, *each, is_of_hope)) return false;
  }
  return true;
}

bool tw_reached_states_repeat(tw_prover *prover) { return all_repeat(prover, false); }

/* The states in which the counter is not so far out, or is no number. */
static tw_pattern short_of(tw_prover *prover, tail tail, double distance) {
  return tw_either(&prover->diagrams, between(prover, tail, -INFINITY, distance - 1),
                   tw_pattern_of_codes(prover, tail.slot, 0, TW_FIRST_NUMBER - 1));
}

/* The states in which one of the `chosen` tails is near enough for a move to be compared with a constant. */
static tw_pattern near_states(tw_prover *prover, const tails *tails, unsigned chosen) {
  tw_pattern near = TW_NOTHING;
  for (uint32_t index = 0; index < tails->count; index++) {
    tail tail = tails->items[index];
    if (chosen >> index & 1)
      near = tw_either(&prover->diagrams, near, short_of(prover, tail, mark_of(tail, 0) + ceil(tail.slot->stride)));
  }
  return near;
}

static void choose_tails(const tails *tails, unsigned chosen) {
  for (uint32_t index = 0; index < tails->count; index++)
    tails->items[index].slot->sides[tails->items[index].side].stays_out = chosen >> index & 1;
}

void tw_look_past_bounds(tw_prover *prover, uint32_t aim, tw_pattern barred) {
  tails listed = list_tails(prover);
  if (listed.count > MOST_OTHER_TAILS) listed.count = MOST_OTHER_TAILS;
  for (unsigned chosen = 1; chosen < 1U << listed.count; chosen++) {
    tw_pattern near = tw_either(&prover->diagrams, barred, near_states(prover, &listed, chosen));
    *TW_PUSH(&prover->arena, prover->kept) = near;
    choose_tails(&listed, chosen);
    tw_assure_far_states(prover, aim, near);
  }
  choose_tails(&listed, 0);
}

/* Whether each state that has the `chosen` tails in their windows can reach the aim while they stay high. */
static bool can_stay_high(tw_prover *prover, uint32_t aim, const tails *others, unsigned chosen) {
  tw_diagrams *diagrams = &prover->diagrams;
  tw_pattern low = near_states(prover, others, chosen), excused = tw_outer_states(prover);
  for (uint32_t index = 0; index < others->count; index++) {
    tail tail = others->items[index];
    if (chosen >> index & 1) excused = tw_either(diagrams, excused, short_of(prover, tail, mark_of(tail, 1)));
  }
  *TW_PUSH(&prover->arena, prover->kept) = low;
  *TW_PUSH(&prover->arena, prover->kept) = excused;
  tw_find_hopeful_states(prover, aim, low);
  TW_EACH(const tw_name, name, prover->situations) {
    const tw_situation *situation = name->item;
    if (tw_not_matching(diagrams, tw_difference(diagrams, situation->reached, situation->hopeful), excused))
      return false;
  }
  return true;
}

/* With the counter `free` allowed to come down. */
static bool others_can_stay_high(tw_prover *prover, uint32_t aim, const tails *listed, const tw_slot *free) {
  tails others = {0};
  TW_EACH(const tail, each, *listed) {
    if (each->slot != free) *TW_PUSH(&prover->arena, others) = *each;
  }
  if (others.count > MOST_OTHER_TAILS) return false;
  for (unsigned chosen = 1; chosen < 1U << others.count; chosen++)
    if (!can_stay_high(prover, aim, &others, chosen)) return false;
  return true;
}

bool tw_hope_repeats(tw_prover *prover, uint32_t aim, bool has_lost_states) {
  if (has_lost_states) return all_repeat(prover, true);
  tails listed = list_tails(prover);
  TW_EACH(const tail, each, listed) {
    if (others_can_stay_high(prover, aim, &listed, each->slot)) return true;
  }
  return !listed.count;
}

bool tw_move_bounds_out(tw_prover *prover) {
  tails listed = list_tails(prover);
  bool has_moved = false;
  if (prover->bounds_moved == MOST_MOVES_OF_BOUNDS) return false;
  TW_EACH(const tail, each, listed) {
    if (!may_repeat(*each)) return false;
  }
  TW_EACH(const tail, each, listed) {
    if (repeats(prover, &listed, *each, false)) continue;
    each->slot->margin *= FACTOR_OF_MOVE;
    has_moved = true;
  }
  prover->bounds_moved += has_moved;
  return has_moved;
}

static void add_bound(tw_prover *prover, tw_items *bounds, const tw_slot *slot, tw_text reason) {
  tw_pairs fields = {0};
  const tw_variable *variable = tw_variable_of_slot(prover, slot);
  tw_put(prover->answer, &fields, "reason", tw_string(reason));
  tw_put(prover->answer, &fields, "is_proved", tw_boolean(prover->are_bounds_proved));
  tw_put_position(prover->answer, &fields, variable ? variable->position : TW_NOWHERE);
  tw_items_add(prover->answer, bounds, tw_pairs_value(fields));
}

tw_value tw_list_bounds(tw_prover *prover) {
  tw_items bounds = {0};
  tails listed = list_tails(prover);
  TW_EACH(const tail, each, listed) {
    const char *name = tw_describe_slot(prover, each->slot, &prover->scratch);
    const char *way = each->side == TW_UPWARDS ? "up" : "down";
    double last = mark_of(*each, 2) * tw_sign_of_side(each->side);
    add_bound(prover, &bounds, each->slot,
              prover->are_bounds_proved
                  ? tw_arena_print(prover->answer, "%s was followed %s to %.0f, past which play can only repeat itself",
                                   name, way, last)
                  : tw_arena_print(prover->answer, "%s was followed %s to %.0f, and nothing is known of play past that",
                                   name, way, last));
  }
  TW_EACH(tw_slot *const, slot, prover->slots) {
    if ((*slot)->is_full)
      add_bound(prover, &bounds, *slot,
                tw_arena_print(prover->answer,
                               "%s was followed through its first %u values, and nothing is known of the rest",
                               tw_describe_slot(prover, *slot, &prover->scratch), (*slot)->values.count / 2));
  }
  return tw_items_value(bounds);
}
