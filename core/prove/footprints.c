/* What a trial reads and writes. A lesson holds for the states that agree with the loaded one on what was read. For a
 * counter that is a whole range of numbers, those which every comparison took the same way, and what was written to it
 * is "add so much". */
#include "prove/prover.h"
#include <math.h>
#include <stdlib.h>

static void pin(tw_slot *slot) { slot->from = slot->to = slot->code; }

static double loaded_number(const tw_slot *slot) { return (double)tw_number_of_code(slot->code); }

/* Whether the slot holds the whole number that it was loaded with, plus some other. */
static bool follows_loaded(const tw_slot *slot) {
  return tw_is_number_code(slot->code) && (!slot->is_written || slot->is_relative) &&
         ((const tw_value *)slot->place)->type == TW_INTEGER;
}

/* Keeps to the states in which the counter would now lie between those two. */
static void keep_between(tw_slot *slot, double least, double most) {
  double added = tw_as_double(*(const tw_value *)slot->place) - loaded_number(slot);
  uint32_t from = tw_code_of_number(least - added), to = tw_code_of_number(most - added);
  if (from > slot->from) slot->from = from;
  if (to < slot->to) slot->to = to;
}

static void keep_beside(tw_slot *slot, double constant) {
  double now = tw_as_double(*(const tw_value *)slot->place);
  if (now == constant) pin(slot);
  if (now < constant) keep_between(slot, -INFINITY, ceil(constant) - 1);
  if (now > constant) keep_between(slot, floor(constant) + 1, INFINITY);
}

static void keep_beside_constants(tw_slot *slot, const tw_precision *precision) {
  TW_EACH(const tw_value, constant, precision->constants) {
    if (tw_is_numeric(*constant)) keep_beside(slot, tw_as_double(*constant));
  }
}

static void narrow(tw_slot *slot, const tw_precision *precision) {
  if (!follows_loaded(slot) || !precision || precision->period > 1 ||
      (precision->ceiling > 0 && tw_as_double(*(const tw_value *)slot->place) < precision->ceiling)) {
    pin(slot);
    return;
  }
  keep_between(slot, precision->ceiling > 0 ? precision->ceiling : -INFINITY, INFINITY);
  if (precision->only_adds) return;
  keep_beside(slot, 0);
  keep_beside_constants(slot, precision);
}

/* The watcher hears of a write before it is made, so a sum is looked at when the slot is next touched. */
static void look_at_sum(tw_prover *prover, tw_slot *slot) {
  const tw_precision *clamps = slot->just_added;
  slot->just_added = NULL;
  if (!clamps) return;
  tw_value sum = *(const tw_value *)slot->place;
  double before = tw_is_numeric(slot->before_adding) ? tw_as_double(slot->before_adding) : 0;
  double after = tw_is_numeric(sum) ? tw_as_double(sum) : 0;
  if (after != before) tw_note_direction(prover, slot, after > before ? TW_UPWARDS : TW_DOWNWARDS);
  bool follows = follows_loaded(slot);
  slot->stride = fmax(slot->stride, fabs(after - (follows ? loaded_number(slot) : before)));
  tw_fit_margin(prover, slot);
  if (follows)
    keep_beside_constants(slot, clamps);
  else
    pin(slot);
}

void tw_note_read(tw_prover *prover, tw_slot *slot, const tw_precision *precision) {
  if (!slot->is_heeded) return;
  look_at_sum(prover, slot);
  if (!slot->is_read) {
    *TW_PUSH(&prover->lasting, prover->reads) = slot;
    slot->is_read = true;
    slot->from = 0;
    slot->to = TW_LAST_CODE;
  }
  slot->read_in = prover->trials;
  if (precision && precision->only_adds) slot->adding = precision;
  narrow(slot, precision);
}

void tw_note_write(tw_prover *prover, tw_slot *slot) {
  look_at_sum(prover, slot);
  if (!slot->is_written) *TW_PUSH(&prover->lasting, prover->writes) = slot;
  slot->is_relative = slot->adding && (slot->is_relative || !slot->is_written);
  slot->is_written = true;
  slot->just_added = slot->adding;
  slot->adding = NULL;
  if (slot->just_added) slot->before_adding = *(const tw_value *)slot->place;
}

void tw_forget_writes(tw_prover *prover) {
  TW_EACH(tw_slot *const, slot, prover->writes) (*slot)->is_written = false;
  TW_EACH(tw_slot *const, slot, prover->reads) (*slot)->adding = (*slot)->just_added = NULL;
  prover->writes.count = 0;
}

static int compare_bindings(const void *one, const void *other) {
  uint32_t left = ((const tw_binding *)one)->slot, right = ((const tw_binding *)other)->slot;
  return (left > right) - (left < right);
}

static const tw_bindings *sorted_bindings(tw_prover *prover) {
  tw_bindings *bindings = &prover->bindings;
  if (bindings->count > 1) qsort(bindings->items, bindings->count, sizeof(tw_binding), compare_bindings);
  return bindings;
}

static void bind(tw_prover *prover, tw_binding binding) { *TW_PUSH(&prover->lasting, prover->bindings) = binding; }

tw_pattern tw_pattern_of_reads(tw_prover *prover) {
  prover->bindings.count = 0;
  TW_EACH(tw_slot *const, slot, prover->reads)
    bind(prover, (tw_binding){(*slot)->index, (*slot)->from, .to = (*slot)->to});
  return tw_pattern_of(&prover->diagrams, sorted_bindings(prover));
}

/* The survey may have taken the slot for one that is only ever set to constants, or to numbers that it knew of. */
static void check_assumptions(tw_prover *prover, tw_slot *slot) {
  if (slot->kind != TW_PLACE_CELL) return;
  tw_value value = *(const tw_value *)slot->place;
  if (slot->is_predicted && !slot->is_unpredictable && !tw_lists_value(&slot->assigned, value)) {
    slot->is_unpredictable = true;
    tw_go_stale(prover);
  }
  if (!slot->is_counter || slot->is_relative || !tw_is_numeric(value)) return;
  double number = tw_as_double(value);
  slot->overshoot = fmax(slot->overshoot, fabs(number) - slot->sides[number > 0].base);
  tw_fit_margin(prover, slot);
}

/* True if the sum is kept as it is. All the sums past a bound are cut short alike, or rounded alike. */
static bool narrow_to_bounds(tw_slot *slot) {
  double sum = tw_as_double(*(const tw_value *)slot->place);
  double least = -tw_bound_of_side(slot, TW_DOWNWARDS), most = tw_bound_of_side(slot, TW_UPWARDS);
  bool is_kept = sum >= least && sum <= most;
  if (is_kept)
    keep_between(slot, least, most);
  else if (slot->precision.period > 1)
    pin(slot);
  else
    keep_between(slot, sum > most ? most + 1 : -INFINITY, sum > most ? INFINITY : least - 1);
  return is_kept;
}

/* What is added is taken back by whole periods. False unless readers can tell no more than those. */
static bool bind_overflow(tw_prover *prover, const tw_slot *slot, tw_written *writes) {
  if (!slot->is_relative || !follows_loaded(slot) || writes->overflow) return false;
  double added = tw_as_double(*(const tw_value *)slot->place) - loaded_number(slot), period = slot->precision.period;
  tw_side side = added > 0 ? TW_UPWARDS : TW_DOWNWARDS;
  int64_t rest = (int64_t)(added - ceil(fabs(added) / period) * period * tw_sign_of_side(side));
  writes->overflow = &slot->sides[side];
  if (rest) bind(prover, (tw_binding){slot->index, (uint32_t)rest, .is_added = true});
  return isfinite(writes->overflow->border);
}

/* False if nothing can be said of what follows. */
static bool bind_written(tw_prover *prover, tw_slot *slot, tw_written *writes) {
  look_at_sum(prover, slot);
  check_assumptions(prover, slot);
  uint32_t code = tw_code_of_slot(prover, slot);
  bool is_sum = slot->is_relative && follows_loaded(slot) && narrow_to_bounds(slot);
  if (code == TW_NONE) return bind_overflow(prover, slot, writes);
  writes->changes_anything |= code != slot->code;
  if (code == slot->code && (is_sum || (slot->is_read && slot->from == slot->to))) return true;
  bind(prover, (tw_binding){slot->index, is_sum ? code - slot->code : code, .is_added = is_sum});
  return true;
}

/* Of a slot that is left out. Every gain clears the item's mark of use, and every visit is counted. */
static bool is_telling_write(const tw_slot *slot) {
  return slot->kind == TW_PLACE_ITEM ? *(const bool *)slot->place : slot->kind != TW_PLACE_COUNTER;
}

tw_written tw_written_by_trial(tw_prover *prover) {
  tw_written writes = {0};
  prover->bindings.count = 0;
  TW_EACH(tw_slot *const, written, prover->writes) {
    tw_slot *slot = *written;
    if (slot->is_heeded && !bind_written(prover, slot, &writes)) return (tw_written){0};
    slot->was_rounded |= !slot->is_heeded;
    writes.changes_anything |= !slot->is_heeded && is_telling_write(slot);
  }
  writes.update = tw_update_of(&prover->diagrams, sorted_bindings(prover));
  return writes;
}
