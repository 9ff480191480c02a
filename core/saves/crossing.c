#include "saves/crossing.h"

#include "machine/machine.h"

static const tw_element *old_at(const tw_passage *passage, uint32_t number) {
  return tw_element_at(passage->matching->old, number);
}

static const tw_element *new_at(const tw_passage *passage, uint32_t number) {
  return tw_element_at(passage->matching->new, number);
}

typedef enum side { BEHIND, AHEAD, ELSEWHERE } side;

static side side_in(tw_spot at, const tw_element *old) {
  return old->index < at.index || tw_is_done(at.done, old->index) ? BEHIND : AHEAD;
}

static side side_of(const tw_passage *passage, uint32_t new) {
  for (uint32_t each = new; each != TW_NONE; each = new_at(passage, each)->parent)
    TW_EACH(const tw_spot, at, passage->chain) {
      int64_t index = new_at(passage, each)->index;
      if (new_at(passage, each)->parent != at->list) continue;
      if (index != at->index) return index < at->index ? BEHIND : AHEAD;
      bool is_to_come = passage->stance == TW_BEFORE_INSTRUCTION || (passage->stance == TW_AT_OPEN_MENU && each != new);
      return at == passage->chain.items && is_to_come ? AHEAD : ELSEWHERE;
    }
  return ELSEWHERE;
}

static bool is_among(tw_spots spots, uint32_t list) {
  TW_EACH(const tw_spot, at, spots) {
    if (at->list == list) return true;
  }
  return false;
}

/* ---- Effects that are found again ---- */

/* Whether a new element is in what one of these old lists has become. */
static bool lies_in(const tw_passage *passage, tw_spots lists, uint32_t new) {
  TW_EACH(const tw_spot, at, lists) {
    uint32_t list = tw_match_of(passage->matching, at->list);
    if (list != TW_NONE && tw_is_within(passage->matching->new, new, list)) return true;
  }
  return false;
}

/* `new` is what a thing that was still to come has become. `home` is what its list has. */
static bool is_missed(const tw_passage *passage, uint32_t new, uint32_t home) {
  const tw_element *element = new_at(passage, new);
  side now = side_of(passage, new);
  if (now == BEHIND && tw_is_menu(element)) return true;
  if (!tw_has_flag(element, TW_REPEATS_EFFECT) || now == AHEAD) return false;
  if (now == BEHIND || !is_among(passage->chain, home)) return true;
  return element->parent != home &&
         (lies_in(passage, passage->earlier, new) || lies_in(passage, passage->callers, new));
}

static bool comes_again(const tw_passage *passage, uint32_t new) {
  return tw_has_flag(new_at(passage, new), TW_REPEATS_EFFECT) && side_of(passage, new) == AHEAD;
}

static bool has_lent_effect(const tw_passage *passage, tw_spots lists) {
  TW_EACH(const tw_spot, at, lists) {
    if (at->list == TW_NONE) continue;
    uint32_t home = tw_match_of(passage->matching, at->list);
    TW_EACH_CHILD_ELEMENT(old, passage->matching->old, at->list) {
      uint32_t new = tw_match_of(passage->matching, old);
      bool has_moved = new != TW_NONE && (home == TW_NONE || !tw_is_within(passage->matching->new, new, home));
      if (has_moved && comes_again(passage, new)) return true;
    }
  }
  return false;
}

bool tw_meets_past_effect(const tw_passage *passage) {
  return has_lent_effect(passage, passage->callers) || has_lent_effect(passage, passage->earlier);
}

/* ---- Effects that were edited or copied as they moved, and are known only by what they act on ---- */

/* The targets of the effects that have left each side of the place, and of those that have come to it. */
typedef struct traffic {
  uint32_t left[2], come[2];
} traffic;

/* An edit within a block may have changed any of its effects, but only those that it has lost or gained are sure. So
 * as not to doubt every edit, only the sure count on the side that is past. */
static void add_edit(traffic *moved, side where, const tw_element *was, const tw_element *is) {
  if (was->body == is->body) return;
  moved->left[where] |= was->targets & ~(where == BEHIND ? is->targets : 0);
  moved->come[where] |= is->targets & ~(where == BEHIND ? was->targets : 0);
}

static void add_newcomers(const tw_passage *passage, traffic *moved, uint32_t home) {
  TW_EACH_CHILD_ELEMENT(new, passage->matching->new, home) {
    side now = passage->matching->taken[new] || !new_at(passage, new)->targets ? ELSEWHERE : side_of(passage, new);
    if (now != ELSEWHERE) moved->come[now] |= new_at(passage, new)->targets;
  }
}

/* A save has only the sums of a long list's far effects, so a change on both sides of a place may be a move across it.
 * A list that is no longer long has no sums to compare. */
static bool may_have_traded_effects(const tw_element *was, const tw_element *is) {
  if (!was->upstream && !was->downstream) return false;
  return (!is->upstream && !is->downstream) || (is->upstream != was->upstream && is->downstream != was->downstream);
}

static bool is_open_menu(const tw_passage *passage, uint32_t new) {
  tw_spot at = passage->chain.items[0];
  return new != TW_NONE && passage->stance == TW_AT_OPEN_MENU &&new_at(passage, new)->parent ==
                               at.list &&new_at(passage, new)->index == at.index;
}

bool tw_crosses_effect(const tw_passage *passage, tw_spot at, bool is_within) {
  uint32_t home = tw_match_of(passage->matching, at.list);
  traffic moved = {{0}, {0}};
  TW_EACH_CHILD_ELEMENT(old, passage->matching->old, at.list) {
    const tw_element *was = old_at(passage, old);
    uint32_t new = tw_match_of(passage->matching, old);
    side then = side_in(at, was);
    bool is_current = was->index == at.index && is_within;
    if (was->index == at.index && new != TW_NONE && may_have_traded_effects(was, new_at(passage, new))) return true;
    if (is_current && !is_open_menu(passage, new)) continue;
    if (new == TW_NONE) {
      moved.left[then] |= was->targets;
      continue;
    }
    if (!is_current && (then == BEHIND ? comes_again(passage, new) : is_missed(passage, new, home))) return true;
    add_edit(&moved, then, was, new_at(passage, new));
  }
  if (home != TW_NONE) add_newcomers(passage, &moved, home);
  return (moved.left[BEHIND] & moved.come[AHEAD]) || (moved.left[AHEAD] & moved.come[BEHIND]);
}

int64_t tw_index_to_resume(const tw_matching *matching, tw_spot at) {
  uint32_t home = matching->matches[at.list];
  int64_t index = 0, after_done = 0, first_due = tw_element_at(matching->new, home)->count;
  TW_EACH_CHILD_ELEMENT(old, matching->old, at.list) {
    const tw_element *now =
        matching->matches[old] == TW_NONE ? NULL : tw_element_at(matching->new, matching->matches[old]);
    if (!now || now->parent != home) continue;
    bool is_done = tw_element_at(matching->old, old)->index < at.index, has_effect = tw_has_flag(now, TW_HAS_EFFECT);
    if (is_done) index = now->index + 1;
    if (is_done && has_effect && index > after_done) after_done = index;
    if (!is_done && has_effect && now->index < first_due) first_due = now->index;
  }
  if (index < after_done) index = after_done;
  return index < first_due ? index : first_due;
}
