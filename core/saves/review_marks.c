/* The part of a review that deals with marks and counts: those that look as if they should be followed and are not, and
 * those that are followed by their place alone. */
#include "saves/carry.h"
#include "saves/patch.h"
#include "saves/review.h"

typedef struct mark_reviewer {
  tw_reviewer *review;
  const tw_outline *old, *new;
  tw_element_numbers fresh;      /* the new marks that no old one has passed to */
  tw_element_numbers redirected; /* the old jumps and detours that now name another node */
} mark_reviewer;

static const tw_element *old_at(const mark_reviewer *marks, uint32_t number) {
  return tw_element_at(marks->old, number);
}
static const tw_element *new_at(const mark_reviewer *marks, uint32_t number) {
  return tw_element_at(marks->new, number);
}
static uint32_t match_of(const mark_reviewer *marks, uint32_t old) {
  return tw_match_of(&marks->review->matching, old);
}

static tw_key_role role_of(const tw_element *element) {
  return tw_has_key(element, TW_MARK_KEY) ? TW_MARK_KEY : TW_COUNT_KEY;
}

static tw_text name_of_node(const tw_element *node) {
  tw_text key = node->keys->texts[TW_OWN_KEY];
  return tw_text_from(key, tw_text_find(key, tw_text_of(":")) + 1);
}

static bool is_titled(const tw_element *element) {
  return element->traits.kind == TW_NODE_ELEMENT && !tw_has_flag(element, TW_IMPLIED);
}

/* The thing whose mark this is: itself, or what it is a part of. */
static uint32_t holder_of(const tw_outline *outline, uint32_t number) {
  while (tw_has_flag(tw_element_at(outline, number), TW_IMPLIED) && tw_element_at(outline, number)->parent != TW_NONE)
    number = tw_element_at(outline, number)->parent;
  return number;
}

/* With the key that it had in the old version, whatever a migration has made of that. */
static const tw_element *as_saved(const mark_reviewer *marks, uint32_t old) {
  return tw_element_at(marks->review->old->outline, old);
}

static bool is_migrated(const mark_reviewer *marks, uint32_t old) {
  tw_key_role role = role_of(as_saved(marks, old));
  tw_text key = as_saved(marks, old)->keys->texts[role];
  tw_value cells = tw_replace_field(marks->review->arena, tw_null(), key.bytes, tw_integer(1));
  return !tw_map_find(tw_migrated_field(marks->review, tw_key_of_space(tw_space_of_key(role)), cells), key);
}

/* ---- What a lost mark may have become ---- */

static bool shares_witness(const mark_reviewer *marks, uint32_t old, uint32_t new) {
  const uint32_t *witnesses = old_at(marks, old)->witnesses;
  for (int index = 0; index < TW_WITNESSES && witnesses[index]; index++) {
    uint32_t holder = tw_find_token(marks->new, witnesses[index]);
    if (holder != TW_NONE && tw_is_within(marks->new, holder, new)) return true;
  }
  return false;
}

/* The wording of what now stands where a jump or a detour to this node did, or 0. */
static uint32_t call_in_place_of(const mark_reviewer *marks, const tw_element *node) {
  uint32_t call = tw_trait_of_call(name_of_node(node));
  TW_EACH(const uint32_t, old, marks->redirected) {
    if (old_at(marks, *old)->traits.wording == call) return new_at(marks, match_of(marks, *old))->traits.wording;
  }
  return 0;
}

/* Whether the two have the same indexes all the way down from what is followed, as when what holds them is in doubt. */
static bool has_same_path(const mark_reviewer *marks, uint32_t old, uint32_t new) {
  if (old == TW_NONE || new == TW_NONE) return false;
  if (match_of(marks, old) != TW_NONE) return match_of(marks, old) == new;
  return !marks->review->matching.taken[new] && old_at(marks, old)->index == new_at(marks, new)->index &&
         has_same_path(marks, old_at(marks, old)->parent, new_at(marks, new)->parent);
}

typedef enum likeness { UNLIKE, LIKE_BUT_FOR_WORDS, LIKE } likeness;

static likeness likeness_of(const mark_reviewer *marks, uint32_t old, uint32_t new) {
  old = holder_of(marks->old, old), new = holder_of(marks->new, new);
  const tw_element *was = old_at(marks, old), *is = new_at(marks, new);
  if (was->traits.kind != is->traits.kind) return UNLIKE;
  if (shares_witness(marks, old, new) || (was->body && was->body == is->body)) return LIKE;
  bool is_holder_in_doubt = was->parent != TW_NONE && match_of(marks, was->parent) == TW_NONE;
  if (is_holder_in_doubt && was->targets == is->targets && !(was->traits.id && is->traits.id) &&
      has_same_path(marks, old, new))
    return LIKE;
  if (was->parent == TW_NONE || match_of(marks, was->parent) != is->parent || !was->traits.wording) return UNLIKE;
  if (was->traits.wording == is->traits.wording) return LIKE;
  bool differs_in_words = was->body == is->body && was->traits.condition == is->traits.condition;
  return differs_in_words && !(was->traits.id && is->traits.id) ? LIKE_BUT_FOR_WORDS : UNLIKE;
}

/* The fresh marks that are most like the old one. */
static tw_element_numbers candidates_for(const mark_reviewer *marks, uint32_t old) {
  enum { MOST_CANDIDATES = 5 };
  const tw_element *was = as_saved(marks, old);
  uint32_t call = is_titled(was) ? call_in_place_of(marks, was) : 0;
  tw_element_numbers found = {0};
  TW_EACH(const uint32_t, new, marks->fresh) {
    const tw_element *is = new_at(marks, *new);
    bool is_called = call && is_titled(is) && tw_trait_of_call(name_of_node(is)) == call;
    likeness like = is_called ? LIKE : tw_has_key(is, role_of(was)) ? likeness_of(marks, old, *new) : UNLIKE;
    if (like == LIKE) found.count = 0;
    if (like != UNLIKE && found.count < MOST_CANDIDATES) *TW_PUSH(marks->review->arena, found) = *new;
    if (like == LIKE) break;
  }
  return found;
}

static const char *advice_for(const mark_reviewer *marks, const tw_element *was, tw_element_numbers candidates) {
  tw_reviewer *review = marks->review;
  const tw_element *is = new_at(marks, candidates.items[0]);
  if (is_titled(was) && is_titled(is)) return tw_advise_rename(review, "Node", name_of_node(was), name_of_node(is));
  tw_key_role role = role_of(was);
  const char *kind = role == TW_MARK_KEY ? "Seen" : "Counter";
  tw_text old_key = was->keys->texts[role], new_key = is->keys->texts[role];
  if (candidates.count == 1 && tw_find_key(review->old->outline, role, new_key) == TW_NONE)
    return tw_advise_rename(review, kind, old_key, new_key);
  /* In old saves that key means something else, or else only the author knows which it is. An id settles both. */
  return tw_arena_print(review->arena, "an id of its own, and then a rename%s from \"%.*s\"", kind, TW_SHOW(old_key))
      .bytes;
}

static const char *file_of(const mark_reviewer *marks, tw_position position) {
  return position.source ? position.source->path : marks->review->old->whole->path;
}

static void note_lost(const mark_reviewer *marks, uint32_t old) {
  tw_element_numbers candidates = is_migrated(marks, old) ? (tw_element_numbers){0} : candidates_for(marks, old);
  tw_position then = tw_position_of_element(marks->review->old->outline, old);
  TW_EACH(const uint32_t, new, candidates)
    tw_add_finding(
        marks->review, "error", tw_position_of_element(marks->new, *new),
        TW_FAULT("save-mark-lost",
                 "this looks like what was at {old_file:%s}:{old_line:%u}, but has changed too much for saves to "
                 "follow without {advice:%s}, so players would find it fresh",
                 "if it is the same, give it {advice} in a migration; if not, name the old one there under dropSeen or "
                 "dropCounter"),
        file_of(marks, then), then.line, advice_for(marks, as_saved(marks, old), candidates));
}

/* ---- A block that is rewritten, or replaced: the two cannot be told apart ---- */

static void note_if_rewritten(const mark_reviewer *marks, uint32_t old, uint32_t new) {
  const tw_element *was = as_saved(marks, old), *is = new_at(marks, new);
  bool goes_by_place = !was->traits.id && !was->traits.wording && !tw_has_flag(was, TW_IMPLIED) && was->witnesses[0] &&
                       was->body != is->body && !shares_witness(marks, old, new);
  if (!goes_by_place || tw_role_of_once(was) == TW_KEY_ROLES || tw_role_of_once(is) == TW_KEY_ROLES ||
      is_migrated(marks, old))
    return;
  tw_position then = tw_position_of_element(marks->review->old->outline, old);
  tw_add_finding(marks->review, "warning", tw_position_of_element(marks->new, new),
                 TW_FAULT("save-mark-kept",
                          "this is taken for a rewriting of what was at {old_file:%s}:{old_line:%u}, so it stays spent "
                          "for those who have seen that, unless a migration has {advice:%s}",
                          "if it is a new one, add {advice} to a migration"),
                 file_of(marks, then), then.line,
                 tw_arena_print(marks->review->arena, "drop%s: [\"%.*s\"]",
                                role_of(was) == TW_MARK_KEY ? "Seen" : "Counter",
                                TW_SHOW(was->keys->texts[role_of(was)]))
                     .bytes);
}

void tw_review_marks(tw_reviewer *review) {
  mark_reviewer marks = {review, review->matching.old, review->new->outline, .fresh = {0}};
  for (uint32_t new = 0; new < marks.new->elements.count; new ++)
    if (!review->matching.taken[new] && tw_has_mark(new_at(&marks, new))) *TW_PUSH(review->arena, marks.fresh) = new;
  for (uint32_t old = 0; old < marks.old->elements.count; old++) {
    uint32_t new = match_of(&marks, old);
    if (new != TW_NONE && tw_has_flag(old_at(&marks, old), TW_LEADS_ON) &&
        old_at(&marks, old)->traits.wording != new_at(&marks, new)->traits.wording)
      *TW_PUSH(review->arena, marks.redirected) = old;
  }
  for (uint32_t old = 0; old < marks.old->elements.count; old++) {
    if (!tw_has_mark(old_at(&marks, old)) || tw_is_kept_aside(review, old)) continue;
    if (match_of(&marks, old) != TW_NONE)
      note_if_rewritten(&marks, old, match_of(&marks, old));
    else if (tw_heir_of_once(&review->matching, old) == TW_NONE)
      note_lost(&marks, old);
  }
}
