/* How much of each slot a search tells apart. That only ever grows, as more of its readers are found. */
#include "prove/prover.h"
#include <math.h>

enum {
  LONGEST_PERIOD = 1 << 16,
  /* How far a counter is searched past the numbers that the content names. One that is read exactly can get no exact
   * verdict, so it is searched further. bounds.c needs room for several strides. */
  USUAL_MARGIN = 128,
  STRIDES_IN_MARGIN = 32,
  OVERSHOOTS_IN_MARGIN = 4,
};

/* Yarn's numbers cannot tell neighbours apart much beyond this. */
#define LARGEST_COUNTED 0x1p23

/* Yarn keeps a fraction in its fewest digits, and compares it as a float. */
static bool is_same_value(tw_value one, tw_value other) {
  if (one.type == TW_NUMBER && other.type == TW_NUMBER) return (float)one.as.number == (float)other.as.number;
  return tw_value_identical(one, other);
}

bool tw_lists_value(const tw_items *values, tw_value value) {
  TW_EACH(const tw_value, listed, *values) {
    if (is_same_value(*listed, value)) return true;
  }
  return false;
}

static void take_in_number(tw_slot *slot, double number) {
  for (tw_side side = 0; side < TW_SIDES; side++)
    slot->sides[side].base = fmax(slot->sides[side].base, fmin(ceil(number * tw_sign_of_side(side)), LARGEST_COUNTED));
}

void tw_note_assigned(tw_prover *prover, tw_slot *slot, tw_value value) {
  if (!tw_lists_value(&slot->assigned, value)) tw_items_add(&prover->lasting, &slot->assigned, value);
  if (tw_is_numeric(value)) take_in_number(slot, tw_as_double(value));
}

void tw_fit_margin(const tw_prover *prover, tw_slot *slot) {
  if (slot->sides[TW_UPWARDS].was_cut || slot->sides[TW_DOWNWARDS].was_cut) return;
  bool is_exact = isinf(slot->precision.ceiling);
  double least = is_exact ? tw_most_values(prover) : fmax(USUAL_MARGIN, slot->overshoot * OVERSHOOTS_IN_MARGIN);
  slot->margin = fmin(fmax(slot->margin, fmax(least, slot->stride * STRIDES_IN_MARGIN)), LARGEST_COUNTED);
}

static void place_borders(tw_slot *slot) {
  const tw_precision *precision = &slot->precision;
  slot->sides[TW_UPWARDS].border = fmax(1, precision->ceiling);
  slot->sides[TW_DOWNWARDS].border = precision->ceiling > 0 ? INFINITY : 1;
  for (tw_side side = 0; side < TW_SIDES; side++) {
    tw_reach *reach = &slot->sides[side];
    TW_EACH(const tw_value, constant, precision->constants) {
      if (!tw_is_numeric(*constant)) continue;
      reach->border = fmax(reach->border, floor(tw_as_double(*constant) * tw_sign_of_side(side)) + 1);
      take_in_number(slot, tw_as_double(*constant));
    }
    if (reach->border > LARGEST_COUNTED) reach->border = INFINITY;
    if (isfinite(reach->border)) reach->base = fmax(reach->base, reach->border);
  }
}

static void note_refinement(tw_prover *prover, tw_slot *slot) {
  prover->refinements++;
  if (slot->was_rounded || slot->feeds_survey || slot->is_drawn || slot->was_dropped) tw_go_stale(prover);
  slot->was_dropped = false;
  slot->classes = (tw_names){0};
  place_borders(slot);
  tw_fit_margin(prover, slot);
}

static bool add_constants(tw_prover *prover, tw_slot *slot, const tw_precision *precision) {
  tw_items *known = &slot->precision.constants;
  uint32_t count = known->count;
  for (uint32_t index = 0; precision != &slot->precision && index < precision->constants.count; index++) {
    tw_value constant = precision->constants.items[index];
    bool is_known = false;
    TW_EACH(const tw_value, each, *known) is_known |= tw_value_identical(*each, constant);
    if (!is_known) tw_items_add(&prover->lasting, known, constant);
  }
  return known->count > count;
}

static uint64_t common_multiple(uint64_t one, uint64_t other) {
  uint64_t multiple = one;
  while (multiple % other) multiple += one;
  return multiple;
}

static bool make_counter(tw_prover *prover, tw_slot *slot) {
  if (slot->is_counter) return false;
  slot->is_counter = true;
  slot->has_numbers = !slot->has_listed_number;
  if (!slot->has_numbers && slot->is_heeded) tw_go_stale(prover);
  return true;
}

static bool refine(tw_slot *slot, const tw_precision *precision) {
  tw_precision *own = &slot->precision;
  if (slot->is_heeded && precision->ceiling <= own->ceiling && own->period % precision->period == 0) return false;
  uint64_t period = common_multiple(own->period, precision->period);
  own->ceiling = period > LONGEST_PERIOD ? INFINITY : fmax(precision->ceiling, own->ceiling);
  own->period = period > LONGEST_PERIOD ? own->period : (uint32_t)period;
  slot->is_heeded = true;
  return true;
}

void tw_heed_slot(tw_prover *prover, tw_slot *slot, const tw_precision *precision) {
  static const tw_precision exact = {INFINITY, .period = 1};
  if (slot->is_heeded && isinf(slot->precision.ceiling) && !(precision && precision->only_adds)) return;
  if (!precision) precision = &exact;
  bool grows = precision->only_adds ? make_counter(prover, slot) : refine(slot, precision);
  if ((add_constants(prover, slot, precision) || grows) && slot->is_heeded) note_refinement(prover, slot);
}

void tw_note_direction(tw_prover *prover, tw_slot *slot, tw_side side) {
  if (slot->sides[side].is_taken) return;
  slot->sides[side].is_taken = true;
  if (slot->was_rounded && slot->is_heeded) tw_go_stale(prover);
}

/* A number that never comes back need not be followed past the border. */
bool tw_rounds_side(const tw_slot *slot, tw_side side) {
  return isfinite(slot->sides[side].border) && !slot->sides[!side].is_taken;
}

double tw_bound_of_side(const tw_slot *slot, tw_side side) {
  const tw_reach *reach = &slot->sides[side];
  return tw_rounds_side(slot, side) ? reach->border + slot->precision.period - 1 : reach->base + slot->margin;
}

static tw_value rounded_count(const tw_slot *slot, tw_value value) {
  tw_side side = tw_as_double(value) > 0 ? TW_UPWARDS : TW_DOWNWARDS;
  double distance = fabs(tw_as_double(value)), border = slot->sides[side].border;
  uint32_t period = slot->precision.period;
  if (!tw_rounds_side(slot, side) || distance <= border || (period > 1 && value.type != TW_INTEGER)) return value;
  return tw_integer((int64_t)((border + (period > 1 ? fmod(distance - border, period) : 0)) * tw_sign_of_side(side)));
}

static uint32_t rank_beside(double number, double constant) { return (number >= constant) + (number > constant); }

/* Numbers with the same key lie on the same side of 0 and of every constant, as doubles and as Yarn's floats. */
static tw_value class_of_number(tw_prover *prover, tw_slot *slot, tw_value value) {
  double number = tw_as_double(value);
  uint32_t key[] = {rank_beside(number, 0), 0, value.type};
  TW_EACH(const tw_value, constant, slot->precision.constants) {
    if (!tw_is_numeric(*constant)) continue;
    key[0] += rank_beside(number, tw_as_double(*constant));
    key[1] += rank_beside((float)number, (float)tw_as_double(*constant));
  }
  tw_value *first = tw_names_item(&prover->arena, &slot->classes, TW_BYTES(key), sizeof *first);
  if (first->type == TW_NULL) *first = value;
  return *first;
}

/* All the texts that it is not compared with are alike. */
static tw_value class_of_text(tw_prover *prover, tw_slot *slot, tw_value value) {
  if (!value.length || tw_is_unsaveable_float(value) || tw_lists_value(&slot->precision.constants, value)) return value;
  tw_value *first = tw_names_item(&prover->arena, &slot->classes, tw_text_of("other"), sizeof *first);
  if (first->type == TW_NULL) *first = tw_value_copy(&prover->arena, value);
  return *first;
}

static tw_value class_of(tw_prover *prover, tw_slot *slot, tw_value value) {
  if (tw_is_numeric(value)) return class_of_number(prover, slot, value);
  return value.type == TW_STRING ? class_of_text(prover, slot, value) : value;
}

tw_value tw_rounded(tw_prover *prover, tw_slot *slot, tw_value value) {
  const tw_precision *precision = &slot->precision;
  if (slot->kind != TW_PLACE_CELL && slot->kind != TW_PLACE_COUNTER) return value;
  if (slot->is_counter || !slot->is_free_text || precision->ceiling > 0 || precision->period > 1)
    return tw_is_numeric(value) ? rounded_count(slot, value) : value;
  if (!slot->classes.count) class_of(prover, slot, slot->initial);
  return class_of(prover, slot, value);
}
