/* A `once` can be written on a line, on an option or as a block. When an edit only changes it from one of those forms
 * to another, its mark stays with what it guards, although that is now another element. */
#include "saves/outline.h"

static const tw_element *old_at(const tw_matching *matching, uint32_t number) {
  return tw_element_at(matching->old, number);
}

static const tw_element *new_at(const tw_matching *matching, uint32_t number) {
  return tw_element_at(matching->new, number);
}

tw_key_role tw_role_of_once(const tw_element *element) {
  if (tw_has_key(element, TW_MARK_KEY)) return TW_MARK_KEY;
  bool is_block = tw_is_instruction(element) && element->traits.condition == tw_trait_of(tw_text_of("once"));
  return is_block && tw_has_key(element, TW_COUNT_KEY) ? TW_COUNT_KEY : TW_KEY_ROLES;
}

static bool is_once(const tw_element *element) { return tw_role_of_once(element) != TW_KEY_ROLES; }

/* For an instruction of the new outline: the element that has its mark, if it is a `once` line or block and no old
 * thing has become it. Else TW_NONE. */
static uint32_t fresh_once_in(const tw_matching *matching, uint32_t instruction) {
  const tw_element *element = new_at(matching, instruction);
  if (!element->count || tw_is_menu(element)) return TW_NONE;
  uint32_t holder = is_once(element) ? instruction : instruction + 1;
  return is_once(new_at(matching, holder)) && !matching->taken[holder] ? holder : TW_NONE;
}

/* ---- From an option to a line or a block within it, and back ---- */

static uint32_t heir_within(const tw_matching *matching, uint32_t old) {
  uint32_t list = matching->matches[old];
  TW_EACH_CHILD_ELEMENT(new, matching->new, list) {
    uint32_t holder = fresh_once_in(matching, new);
    if (holder != TW_NONE && tw_body_unwrapped(matching->new, list, new) == old_at(matching, old)->body) return holder;
  }
  return TW_NONE;
}

/* To have spent the mark, the player has been through the list that holds it. */
static uint32_t heir_around(const tw_matching *matching, uint32_t list) {
  uint32_t new = tw_match_of(matching, list);
  return new != TW_NONE && !is_once(old_at(matching, list)) && is_once(new_at(matching, new)) ? new : TW_NONE;
}

/* ---- From a line to a block in its place, and back ---- */

static bool is_same_line(const tw_element *one, const tw_element *other) {
  if (one->traits.id && other->traits.id) return one->traits.id == other->traits.id;
  return tw_wording_token(one) == tw_wording_token(other);
}

static bool holds_line(const tw_matching *matching, uint32_t branch, const tw_element *line) {
  TW_EACH_CHILD_ELEMENT(new, matching->new, branch) {
    if (is_same_line(line, new_at(matching, new))) return true;
  }
  return false;
}

static bool held_line(const tw_element *branch, const tw_element *line) {
  for (int index = 0; index < TW_WITNESSES && branch->witnesses[index]; index++)
    if (branch->witnesses[index] == tw_id_token(line) || branch->witnesses[index] == tw_wording_token(line))
      return true;
  return branch->body == tw_join_traits(0, tw_wording_token(line));
}

/* Whether it has the old instruction's neighbour on one side, or is at the same end of the list. */
static bool is_in_its_place(const tw_matching *matching, const tw_element *was, const tw_element *is) {
  for (int step = -1; step <= 1; step += 2) {
    int64_t beside = (int64_t)was->index + step;
    uint32_t now = tw_child_element(matching->new, is->parent, (int64_t)is->index + step);
    bool was_at_end = beside < 0 || beside >= old_at(matching, was->parent)->count;
    uint32_t then = tw_match_of(matching, tw_child_element(matching->old, was->parent, beside));
    if (was_at_end ? now == TW_NONE : then != TW_NONE && then == now) return true;
  }
  return false;
}

static uint32_t heir_beside(const tw_matching *matching, uint32_t old, uint32_t list) {
  const tw_element *branch = old_at(matching, old), *was = old_at(matching, branch->parent);
  TW_EACH_CHILD_ELEMENT(new, matching->new, list) {
    const tw_element *is = new_at(matching, new);
    uint32_t holder = fresh_once_in(matching, new);
    if (holder == TW_NONE || tw_has_flag(was, TW_WRAPS_LINE) == tw_has_flag(is, TW_WRAPS_LINE)) continue;
    bool has_line = tw_has_flag(was, TW_WRAPS_LINE) ? holds_line(matching, holder, was) : held_line(branch, is);
    if (has_line && (tw_has_flag(was, TW_UNIQUE_ID) || is_in_its_place(matching, was, is))) return holder;
  }
  return TW_NONE;
}

uint32_t tw_heir_of_once(const tw_matching *matching, uint32_t old) {
  const tw_element *was = old_at(matching, old);
  if (!is_once(was) || was->parent == TW_NONE || matching->is_strict) return TW_NONE;
  if (matching->matches[old] != TW_NONE) return tw_is_instruction(was) ? TW_NONE : heir_within(matching, old);
  /* An option that is gone has not changed its form. */
  if (was->traits.wording) return TW_NONE;
  uint32_t list = tw_is_instruction(was) ? was->parent : old_at(matching, was->parent)->parent;
  if (tw_match_of(matching, list) == TW_NONE) return TW_NONE;
  uint32_t heir = tw_is_instruction(was) ? TW_NONE : heir_beside(matching, old, matching->matches[list]);
  return heir != TW_NONE ? heir : heir_around(matching, list);
}
