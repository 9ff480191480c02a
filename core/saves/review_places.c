/* The part of a review that deals with places which are still there, but from which play would go back all the same. A
 * fiber is made up for each, and is carried over as a save's would be. */
#include "machine/machine_save.h"
#include "saves/carry.h"
#include "saves/review.h"

static bool waits_for_host(const tw_element *element) {
  return tw_is_instruction(element) &&
         (tw_has_wording(element->instruction->operation) || element->instruction->operation == TW_OP_PRESENT ||
          element->instruction->operation == TW_OP_HANDLER);
}

static const tw_element *list_of(const tw_outline *outline, const tw_element *instruction) {
  return tw_element_at(outline, instruction->parent);
}

/* The named list that an instruction is in. */
static uint32_t named_list_of(const tw_outline *outline, uint32_t number) {
  while (!tw_has_key(tw_element_at(outline, number), TW_OWN_KEY)) number = tw_element_at(outline, number)->parent;
  return number;
}

static void add_frames(tw_arena *arena, const tw_outline *outline, const tw_element *instruction, tw_items *frames) {
  const tw_element *list = list_of(outline, instruction);
  tw_pairs frame = {0};
  if (tw_has_key(list, TW_OWN_KEY)) {
    tw_put(arena, &frame, "list", tw_string(list->keys->texts[TW_OWN_KEY]));
  } else {
    add_frames(arena, outline, tw_element_at(outline, list->parent), frames);
    tw_put(arena, &frame, "branch", tw_integer(list->index));
  }
  tw_put(arena, &frame, "index", tw_integer(instruction->index));
  tw_items_add(arena, frames, tw_pairs_value(frame));
}

static bool is_in_parallel(const tw_outline *outline, uint32_t number) {
  for (; number != TW_NONE; number = tw_element_at(outline, number)->parent) {
    const tw_element *element = tw_element_at(outline, number);
    if (tw_is_instruction(element) && element->instruction->operation == TW_OP_PARALLEL) return true;
  }
  return false;
}

static bool has_changed(const tw_reviewer *review, uint32_t list) {
  uint32_t new = review->matching.matches[list];
  return new == TW_NONE ||
         tw_element_at(review->matching.old, list)->body != tw_element_at(review->matching.new, new)->body;
}

bool tw_is_place_in_doubt(const tw_reviewer *review, uint32_t old) {
  const tw_outline *outline = review->old->outline;
  if (tw_has_flag(tw_element_at(outline, old), TW_WRAPS_LINE)) old = tw_element_at(outline, old)->end - 1;
  if (!waits_for_host(tw_element_at(outline, old))) return false;
  uint32_t list = named_list_of(outline, old);
  if (review->is_rewired[list]) return true;
  if (!has_changed(review, list) || is_in_parallel(outline, old)) return false;
  tw_items frames = {0};
  tw_pairs fields = {0};
  add_frames(review->arena, outline, tw_element_at(outline, old), &frames);
  tw_put(review->arena, &fields, "frames", tw_items_value(frames));
  tw_put(review->arena, &fields, "awaits", tw_word(tw_wait_names[TW_AWAITS_HOST]));
  tw_value fiber = tw_pairs_value(fields);
  tw_restoring restoring = {.scratch = review->arena};
  tw_carrier carrier = {review->new->program, &review->matching, &restoring, .state = TW_NONE};
  return tw_carry_fibers(&carrier, tw_sequence(&fiber, 1)).type == TW_NULL;
}
