/* The codes of values. A counter's whole numbers have codes in their own order, so that adding to a number is adding to
 * its code. Other values are listed as they come, from 0 for the initial one. */
#include "machine/scripts.h"
#include "prove/prover.h"
#include <math.h>

enum {
  MOST_VALUES = 2000,
  MOST_DRAWN = 10000, /* besides those */
  /* After so many fresh starts, every slot is taken to matter. */
  MOST_FRESH_STARTS = 8,
  LARGEST_CODED = 1 << 24,
};

uint32_t tw_most_values(const tw_prover *prover) {
  return (uint32_t)fmin(fmax(MOST_VALUES, prover->request->options.max_states), LARGEST_CODED);
}

static tw_text key_of_value(tw_prover *prover, tw_value value) {
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_add_value_key(&key, value);
  return tw_buffer_text(&key);
}

void tw_forget_values(tw_prover *prover, tw_slot *slot) {
  slot->values = slot->classes = (tw_names){0};
  slot->code = 0;
  slot->was_rounded = slot->is_read = slot->is_written = slot->is_full = false;
  for (tw_side side = 0; side < TW_SIDES; side++) slot->sides[side].was_cut = slot->sides[side].stays_out = false;
  slot->has_numbers = slot->is_counter;
  slot->has_listed_number = slot->initial.type == TW_INTEGER;
  if (prover->fresh_starts > MOST_FRESH_STARTS) tw_heed_slot(prover, slot, &tw_only_truth);
  tw_fit_margin(prover, slot);
  tw_names_put(&prover->arena, &slot->values, key_of_value(prover, slot->initial), &slot->initial);
}

uint32_t tw_code_of_number(double number) {
  if (fabs(number) > 2.0 * LARGEST_CODED) return number < 0 ? TW_FIRST_NUMBER : TW_LAST_CODE;
  return (uint32_t)(TW_CODE_OF_ZERO + (int64_t)number);
}

static bool has_room_for_value(const tw_prover *prover, tw_slot *slot) {
  slot->is_full |= slot->values.count >= tw_most_values(prover) + (slot->is_drawn ? MOST_DRAWN : 0);
  return !slot->is_full;
}

/* A script that is not resting is part of the situation, and its slot has the initial value. */
static uint32_t code_of_script(tw_prover *prover, tw_slot *slot) {
  const tw_fiber *fiber = tw_fiber_of_script(prover->machine, slot->script);
  if (!tw_is_resting(prover->machine, fiber)) return 0;
  tw_snapshot snapshot = tw_snapshot_of_one(prover, fiber);
  tw_buffer key = tw_buffer_make(&prover->scratch);
  tw_add_snapshot_key(&key, &snapshot);
  uint32_t known = tw_names_find(&slot->values, tw_buffer_text(&key));
  if (known != TW_NONE || !has_room_for_value(prover, slot)) return known;
  tw_snapshot *kept = tw_names_item(&prover->arena, &slot->values, tw_buffer_text(&key), sizeof *kept);
  *kept = tw_copy_snapshot(&prover->arena, &snapshot);
  return slot->values.count - 1;
}

static bool is_counted_number(const tw_slot *slot, tw_value value) {
  return slot->has_numbers && value.type == TW_INTEGER && fabs(tw_as_double(value)) <= LARGEST_CODED;
}

static uint32_t code_of_count(tw_slot *slot, double count) {
  tw_side side = count > 0 ? TW_UPWARDS : TW_DOWNWARDS;
  if (fabs(count) <= tw_bound_of_side(slot, side)) return tw_code_of_number(count);
  slot->sides[side].was_cut = true;
  return TW_NONE;
}

uint32_t tw_code_of_slot(tw_prover *prover, tw_slot *slot) {
  if (slot->kind == TW_PLACE_SCRIPT) return code_of_script(prover, slot);
  tw_value content = tw_content_of_slot(prover, slot), value = tw_rounded(prover, slot, content);
  slot->was_rounded |= slot->kind != TW_PLACE_STORE && !tw_value_identical(content, value);
  if (is_counted_number(slot, value)) return code_of_count(slot, tw_as_double(value));
  tw_text key = key_of_value(prover, value);
  uint32_t known = tw_names_find(&slot->values, key);
  if (known != TW_NONE || !has_room_for_value(prover, slot)) return known;
  *(tw_value *)tw_names_item(&prover->arena, &slot->values, key, sizeof value) = tw_value_copy(&prover->arena, value);
  slot->has_listed_number |= value.type == TW_INTEGER;
  return slot->values.count - 1;
}

static tw_slot *slot_of_flag(tw_prover *prover, tw_text flag) {
  return tw_address_get(&prover->slots_by_place, tw_place_of_name(&prover->machine->world, TW_FLAGS, flag));
}

bool tw_is_flag_read(tw_prover *prover, tw_text flag) {
  const tw_slot *slot = slot_of_flag(prover, flag);
  return slot && slot->is_heeded;
}

void tw_add_flag_key(tw_prover *prover, tw_buffer *key, tw_text flag, tw_value value) {
  tw_slot *slot = slot_of_flag(prover, flag);
  if (slot) slot->is_drawn = true;
  tw_add_value_key(key, slot ? tw_rounded(prover, slot, value) : value);
}

tw_value tw_value_of_code(const tw_slot *slot, uint32_t code) {
  return tw_is_number_code(code) ? tw_integer(tw_number_of_code(code)) : *(tw_value *)slot->values.items[code].item;
}

tw_pattern tw_pattern_of_codes(tw_prover *prover, const tw_slot *slot, uint32_t from, uint32_t to) {
  return tw_pattern_of(&prover->diagrams, &(tw_bindings){&(tw_binding){slot->index, from, .to = to}, 1, 1});
}

static bool passes_for(tw_prover *prover, tw_slot *slot, uint32_t code, tw_value value) {
  tw_value held = tw_value_of_code(slot, code);
  if (held.type == TW_NULL || value.type == TW_NULL) return !tw_flag_is_true(held) && !tw_flag_is_true(value);
  return tw_value_identical(tw_rounded(prover, slot, held), tw_rounded(prover, slot, value));
}

tw_pattern tw_pattern_of_value(tw_prover *prover, tw_slot *slot, tw_value value) {
  tw_value number = value.type == TW_NULL ? tw_integer(0) : tw_rounded(prover, slot, value);
  uint32_t counted = is_counted_number(slot, number) ? tw_code_of_number(tw_as_double(number)) : TW_NONE;
  tw_pattern pattern = counted == TW_NONE ? TW_NOTHING : tw_pattern_of_codes(prover, slot, counted, counted);
  for (uint32_t code = 0; code < slot->values.count; code++) {
    if (passes_for(prover, slot, code, value))
      pattern = tw_either(&prover->diagrams, pattern, tw_pattern_of_codes(prover, slot, code, code));
  }
  return pattern;
}
