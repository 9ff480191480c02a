/* Finds what each element of an old outline has become in a new one.
 *
 * An element has five aspects: id, wording, condition, body and place. The rules below go from the surest to the least
 * sure, and each match sends the search back to the surest, since it may tell where its neighbours are. Every rule asks
 * for one candidate on each side. Elements of different kinds, or with different ids, never match. */
#include "saves/outline.h"

typedef struct matcher {
  tw_arena *arena;
  const tw_outline *old, *new;
  tw_matching *result;
  size_t matched;                /* so far */
  tw_element_numbers olds, news; /* the unmatched siblings that a rule is looking at */
} matcher;

static const tw_element *old_at(const matcher *match, uint32_t number) { return tw_element_at(match->old, number); }
static const tw_element *new_at(const matcher *match, uint32_t number) { return tw_element_at(match->new, number); }
static bool is_matched(const matcher *match, uint32_t old) { return match->result->matches[old] != TW_NONE; }

static bool may_be(const tw_element *old, const tw_element *new) {
  return old->traits.kind == new->traits.kind &&tw_has_flag(old, TW_IMPLIED) == tw_has_flag(new, TW_IMPLIED) &&
         (!old->traits.id || !new->traits.id || old->traits.id == new->traits.id);
}

/* What is in one plugin is not what is in another, or in the game, unless the whole that it is part of has moved. */
static bool has_same_owner(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  uint32_t parent = tw_match_of(match->result, was->parent);
  return was->owner == is->owner || (parent != TW_NONE && old_at(match, was->parent)->owner == was->owner &&
                                     new_at(match, parent)->owner == is->owner);
}

static bool is_available(const matcher *match, uint32_t old, uint32_t new) {
  return new != TW_NONE && !match->result->taken[new] && may_be(old_at(match, old), new_at(match, new));
}

static bool is_free_for(const matcher *match, uint32_t old, uint32_t new) {
  return is_available(match, old, new) && has_same_owner(match, old, new);
}

static void join(matcher *match, uint32_t old, uint32_t new) {
  match->result->matches[old] = new;
  match->result->taken[new] = true;
  match->matched++;
}

/* Does nothing unless both are free, and may be the same. */
static void pair(matcher *match, uint32_t old, uint32_t new) {
  if (!is_matched(match, old) && is_free_for(match, old, new)) join(match, old, new);
}

/* By its name or its id, a thing may also pass from a plugin into the game, or out of it. */
static void pair_by_name(matcher *match, uint32_t old, uint32_t new) {
  if (is_matched(match, old) || !is_available(match, old, new)) return;
  if (has_same_owner(match, old, new) || !old_at(match, old)->owner || !new_at(match, new)->owner)
    join(match, old, new);
}

/* ---- Evidence ---- */

typedef struct votes {
  uint32_t within, elsewhere, all;
} votes;

/* Where the old element's witnesses are now. */
static votes count_votes(const matcher *match, uint32_t old, uint32_t new) {
  votes counted = {0};
  for (const uint32_t *witnesses = old_at(match, old)->witnesses;
       counted.all < TW_WITNESSES && witnesses[counted.all];) {
    uint32_t holder = tw_find_token(match->new, witnesses[counted.all++]);
    if (holder != TW_NONE) *(tw_is_within(match->new, holder, new) ? &counted.within : &counted.elsewhere) += 1;
  }
  return counted;
}

static bool holds_the_same(const matcher *match, uint32_t old, uint32_t new) {
  votes counted = count_votes(match, old, new);
  return counted.within > counted.elsewhere;
}

static bool same_wording(const tw_element *old, const tw_element *new) {
  return old->traits.wording == new->traits.wording;
}

static bool same_condition(const tw_element *old, const tw_element *new) {
  return old->traits.condition == new->traits.condition;
}

static int count_edits(const tw_element *old, const tw_element *new) {
  return !same_wording(old, new) + !same_condition(old, new) + (old->body != new->body);
}

/* Whether something but `other` stands where the old element did, and differs from it only in its body. */
static bool has_stayed(const matcher *match, uint32_t old, uint32_t other) {
  const tw_element *was = old_at(match, old);
  uint32_t parent = tw_match_of(match->result, was->parent);
  for (int shift = -1; shift <= 1; shift++) {
    uint32_t new = tw_child_element(match->new, parent, (int64_t)was->index + shift);
    if (new != other && is_free_for(match, old, new) && same_wording(was, new_at(match, new)) &&
        same_condition(was, new_at(match, new)))
      return true;
  }
  return false;
}

/* Whether the new element holds so much of what the old one held that it is that one, wherever it is. */
static bool has_moved_to(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  if (!is_free_for(match, old, new)) return false;
  if (was->body == is->body) return same_wording(was, is) || same_condition(was, is);
  /* To have lost much of its body to another is one edit, where to have moved and changed is two. */
  if (is->parent != tw_match_of(match->result, was->parent) && has_stayed(match, old, new)) return false;
  votes counted = count_votes(match, old, new);
  bool is_like_in_size = is->size <= was->size + was->size / 2 + 1 && was->size <= is->size + is->size / 2 + 1;
  uint32_t least = was->traits.wording ? 1 : 2;
  return same_wording(was, is) && is_like_in_size && counted.within >= least && counted.within > counted.elsewhere;
}

/* The element that holds the old one's witnesses and is like it, or TW_NONE. */
static uint32_t holder_of_body(const matcher *match, uint32_t old) {
  uint32_t found = TW_NONE;
  const uint32_t *witnesses = old_at(match, old)->witnesses;
  for (int index = 0; index < TW_WITNESSES && witnesses[index]; index++) {
    uint32_t new = tw_find_token(match->new, witnesses[index]);
    if (new != TW_NONE) new = new_at(match, new)->parent;
    while (new != TW_NONE && !has_moved_to(match, old, new)) new = new_at(match, new)->parent;
    if (new != TW_NONE && found != TW_NONE &&new != found) return TW_NONE;
    if (new != TW_NONE) found = new;
  }
  return found;
}

/* ---- Rules that look at the whole program ---- */

/* The others are the engine's own lists, flags and Yarn's variables, and only a migration renames those. */
static bool may_be_renamed(const tw_element *element) {
  if (element->parent != TW_NONE || element->traits.kind == TW_NODE_ELEMENT) return true;
  return element->traits.kind == TW_GROUP_ELEMENT && element->keys &&
         tw_text_starts(element->keys->texts[TW_OWN_KEY], tw_text_of(TW_STORY_KEY));
}

static uint32_t with_same_signature(const matcher *match, uint32_t old) {
  const tw_element *was = old_at(match, old);
  if (!tw_has_flag(was, TW_UNIQUE_SIGNATURE) || !may_be_renamed(was)) return TW_NONE;
  uint32_t new = tw_find_token(match->new, tw_signature(was));
  return new != TW_NONE && !count_edits(was, new_at(match, new)) ? new : TW_NONE;
}

/* A node keeps its title unless all of it is under another, and what now has the title is more than a way there. */
static bool has_lost_its_name(const matcher *match, uint32_t old, uint32_t namesake) {
  uint32_t twin = tw_has_flag(old_at(match, old), TW_RENAMED) ? TW_NONE : with_same_signature(match, old);
  return twin != TW_NONE && twin != namesake && new_at(match, namesake)->size > 1 && old_at(match, old)->witnesses[0];
}

static void match_name(matcher *match, uint32_t old) {
  const tw_element *was = old_at(match, old);
  if (tw_has_flag(was, TW_UNIQUE_ID)) pair_by_name(match, old, tw_find_token(match->new, tw_id_token(was)));
  if (!was->keys || (was->parent != TW_NONE && !tw_has_flag(was, TW_RENAMED))) return;
  tw_text renamed = was->keys->texts[TW_OWN_KEY];
  uint64_t hash = renamed.length ? tw_hash_key(renamed) : was->keys->hashes[TW_OWN_KEY];
  uint32_t namesake = tw_find_key_hash(match->new, TW_OWN_KEY, hash);
  if (namesake != TW_NONE && !has_lost_its_name(match, old, namesake)) pair_by_name(match, old, namesake);
}

static void match_signature(matcher *match, uint32_t old) { pair(match, old, with_same_signature(match, old)); }

static void match_moved(matcher *match, uint32_t old) {
  if (may_be_renamed(old_at(match, old))) pair(match, old, holder_of_body(match, old));
}

static void match_renamed_root(matcher *match, uint32_t old) {
  if (old_at(match, old)->parent == TW_NONE) match_moved(match, old);
}

/* ---- Rules that look at the children of two elements that match ---- */

typedef bool (*likeness)(const matcher *match, uint32_t old, uint32_t new);

static bool was_known_gone(const matcher *match, uint32_t old) {
  return match->result->is_strict && !tw_has_flag(old_at(match, old), TW_OF_PLUGIN);
}

static uint32_t count_olds_like(const matcher *match, uint32_t new, likeness is_like) {
  uint32_t count = 0;
  TW_EACH(const uint32_t, old, match->olds)
    count += !is_matched(match, *old) && is_free_for(match, *old, new) && is_like(match, *old, new);
  return count;
}

/* Pairs those of `olds` and `news` that are like each other and like none of the rest. */
static void pair_the_only(matcher *match, likeness is_like) {
  TW_EACH(const uint32_t, old, match->olds) {
    uint32_t found = TW_NONE, count = 0;
    TW_EACH(const uint32_t, new, match->news) {
      if (!is_free_for(match, *old, *new) || !is_like(match, *old, *new)) continue;
      found = *new;
      count++;
    }
    if (count == 1 && count_olds_like(match, found, is_like) == 1) pair(match, *old, found);
  }
}

/* These rules compare each with each. Siblings that have changed by the thousand are left to those that look things up.
 */
static bool is_worth_comparing(const matcher *match) {
  enum { MOST_SIBLINGS = 2000 };
  return match->news.count && (match->olds.count <= MOST_SIBLINGS || match->news.count <= MOST_SIBLINGS);
}

/* Fills `olds` and `news` with all the unmatched children. False if either has none. */
static bool gather_children(matcher *match, uint32_t parent) {
  match->olds.count = match->news.count = 0;
  TW_EACH_CHILD_ELEMENT(old, match->old, parent) {
    if (!is_matched(match, old)) *TW_PUSH(match->arena, match->olds) = old;
  }
  if (!match->olds.count) return false;
  TW_EACH_CHILD_ELEMENT(new, match->new, match->result->matches[parent]) {
    if (!match->result->taken[new]) *TW_PUSH(match->arena, match->news) = new;
  }
  return is_worth_comparing(match);
}

static bool is_identical(const matcher *match, uint32_t old, uint32_t new) {
  return !count_edits(old_at(match, old), new_at(match, new));
}

static bool has_same_name(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  if (tw_has_flag(was, TW_IMPLIED)) return true;
  return tw_has_flag(was, TW_NAMED) ? same_wording(was, is) : was->traits.id && was->traits.id == is->traits.id;
}

static bool is_lone_and_identical(const matcher *match, uint32_t old, uint32_t new) {
  return tw_has_flag(old_at(match, old), TW_LONE_SIGNATURE) && is_identical(match, old, new);
}

/* A list in which nothing has changed needs no search. */
static void pair_in_order(matcher *match, uint32_t parent) {
  uint32_t new_parent = match->result->matches[parent], new = new_parent + 1;
  const tw_element *was = old_at(match, parent), *is = new_at(match, new_parent);
  if (!was->body || was->body != is->body || was->count != is->count) return;
  TW_EACH_CHILD_ELEMENT(old, match->old, parent) {
    while (new < is->end && new_at(match, new)->index < old_at(match, old)->index) new = new_at(match, new)->end;
    if (new < is->end && is_identical(match, old, new)) pair(match, old, new);
  }
}

/* A graph story may have a great many nodes, and most can be looked up. */
static void pair_unique_names(matcher *match, uint32_t parent) {
  TW_EACH_CHILD_ELEMENT(old, match->old, parent) {
    const tw_element *was = old_at(match, old);
    uint32_t new = tw_has_flag(was, TW_NAMED) ? tw_find_token(match->new, tw_wording_token(was)) : TW_NONE;
    if (new != TW_NONE && new_at(match, new)->parent == match->result->matches[parent] &&
        has_same_name(match, old, new))
      pair(match, old, new);
  }
}

static void match_sure_children(matcher *match, uint32_t parent) {
  pair_in_order(match, parent);
  pair_unique_names(match, parent);
  if (!gather_children(match, parent)) return;
  pair_the_only(match, has_same_name);
  pair_the_only(match, is_lone_and_identical);
}

static bool is_whole(const matcher *match, uint32_t parent) {
  uint32_t count = 0;
  TW_EACH_CHILD_ELEMENT(old, match->old, parent) count++;
  return count == old_at(match, parent)->count;
}

/* The nearest sibling on one side is matched, and is on that side of the new element too. */
static bool has_same_neighbour(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  if (count_edits(was, is)) return false;
  for (int step = -1; step <= 1; step += 2) {
    uint32_t neighbour =
        tw_match_of(match->result, tw_child_element(match->old, was->parent, (int64_t)was->index + step));
    const tw_element *now = neighbour == TW_NONE ? NULL : new_at(match, neighbour);
    if (now && now->parent == is->parent && now->index == (int64_t)is->index + step) return true;
  }
  return false;
}

static bool has_lone_wording(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  return was->traits.wording && tw_has_flag(was, TW_LONE_WORDING) && same_wording(was, is) &&
         (was->body == is->body || holds_the_same(match, old, new));
}

static void match_reordered_children(matcher *match, uint32_t parent) {
  if (!gather_children(match, parent)) return;
  pair_the_only(match, has_same_neighbour);
  if (is_whole(match, parent)) pair_the_only(match, is_identical);
  pair_the_only(match, has_lone_wording);
}

/* ---- Rules that look at a gap: the unmatched children between two that are matched and are still siblings ---- */

/* A gap is closed if the save has left none of its old elements out. */
typedef void (*gap_rule)(matcher *match, bool is_closed);

/* `first` and `end` are the new indexes that the gap lies between. */
static void try_gap(matcher *match, uint32_t new_parent, uint32_t first, uint32_t end, bool is_closed, gap_rule rule) {
  match->news.count = 0;
  if (!match->olds.count) return;
  TW_EACH_CHILD_ELEMENT(new, match->new, new_parent) {
    const tw_element *is = new_at(match, new);
    if (is->index < first || is->index >= end || tw_has_flag(is, TW_IMPLIED)) continue;
    if (!match->result->taken[new]) *TW_PUSH(match->arena, match->news) = new;
  }
  if (is_worth_comparing(match)) rule(match, is_closed);
  match->olds.count = 0;
}

static void for_each_gap(matcher *match, uint32_t parent, gap_rule rule) {
  uint32_t new_parent = match->result->matches[parent], first = 0, expected = 0;
  bool is_closed = true;
  match->olds.count = 0;
  TW_EACH_CHILD_ELEMENT(old, match->old, parent) {
    const tw_element *was = old_at(match, old);
    uint32_t new = match->result->matches[old];
    is_closed &= was->index == expected;
    expected = was->index + 1;
    if (new == TW_NONE && !tw_has_flag(was, TW_IMPLIED)) *TW_PUSH(match->arena, match->olds) = old;
    if (new == TW_NONE || new_at(match, new)->parent != new_parent) continue;
    try_gap(match, new_parent, first, new_at(match, new)->index, is_closed, rule);
    first = new_at(match, new)->index + 1;
    is_closed = true;
  }
  try_gap(match, new_parent, first, TW_NONE, is_closed && expected == old_at(match, parent)->count, rule);
}

/* Twins go by their order, if there are still as many of them. */
static void pair_twins(matcher *match, bool is_closed) {
  TW_EACH(const uint32_t, old, match->olds) {
    uint32_t first = TW_NONE, count = 0;
    if (!is_closed || is_matched(match, *old)) continue;
    TW_EACH(const uint32_t, new, match->news) {
      if (is_free_for(match, *old, *new) && is_identical(match, *old, *new) && count++ == 0) first = *new;
    }
    if (count && count == count_olds_like(match, first, is_identical)) pair(match, *old, first);
  }
}

static bool holds_its_body(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  if (same_wording(was, is)) return holds_the_same(match, old, new);
  /* With other words, one line in common may be chance. */
  votes counted = count_votes(match, old, new);
  return same_condition(was, is) && counted.within * 2 > counted.all && !has_stayed(match, old, new);
}

static bool keeps_wording(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  return was->traits.wording && same_wording(was, is) && count_edits(was, is) <= 1 &&
         holder_of_body(match, old) == TW_NONE;
}

static bool keeps_lone_wording(const matcher *match, uint32_t old, uint32_t new) {
  return tw_has_flag(old_at(match, old), TW_LONE_WORDING) && keeps_wording(match, old, new);
}

static void pair_lightly_edited(matcher *match, bool is_closed) {
  pair_the_only(match, holds_its_body);
  pair_the_only(match, is_closed ? keeps_wording : keeps_lone_wording);
}

/* Whether a body has been replaced rather than edited: no witness is left in it, and it has other ids throughout, or
 * else acts on other things. */
static bool is_replaced(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  votes counted = count_votes(match, old, new);
  if (was->body == is->body || was->traits.wording || counted.within) return false;
  if (was->targets && is->targets) return counted.all > 1 && !(was->targets & is->targets);
  return tw_has_flag(was, TW_HOLDS_IDS) && tw_has_flag(is, TW_HOLDS_IDS) && counted.all == was->size;
}

static bool keeps_a_child(const matcher *match, uint32_t old, uint32_t new) {
  TW_EACH_CHILD_ELEMENT(child, match->old, old) {
    if (is_matched(match, child) && new_at(match, match->result->matches[child])->parent == new) return true;
  }
  return false;
}

/* Nothing but its place says that it is the same, so nothing may say that it is elsewhere. */
static bool takes_its_place(const matcher *match, uint32_t old, uint32_t new) {
  const tw_element *was = old_at(match, old), *is = new_at(match, new);
  if (was->traits.kind == TW_VARIABLE_ELEMENT || was_known_gone(match, old)) return false;
  if (tw_has_flag(was, TW_NAMED) && was->body != is->body) return false;
  if (match->result->is_migrated) return true;
  if (count_edits(was, is) > 1) return false;
  uint32_t holder = holder_of_body(match, old);
  return keeps_a_child(match, old, new) || ((holder == TW_NONE || holder == new) && !is_replaced(match, old, new));
}

/* Whether the two at this index of the gap have more in common than their kind. */
static bool is_plain_pair(const matcher *match, uint32_t index) {
  const tw_element *was = old_at(match, match->olds.items[index]), *is = new_at(match, match->news.items[index]);
  /* Renaming a node rewords every call to it at once. */
  return match->result->is_migrated || tw_has_flag(was, TW_LEADS_ON) || (was->traits.wording && same_wording(was, is));
}

/* Whether each old element of the gap has one of its kind in its place, and no two could be confused. */
static bool lines_up(const matcher *match) {
  if (match->olds.count != match->news.count) return false;
  for (uint32_t index = 0; index < match->olds.count; index++) {
    uint16_t kind = old_at(match, match->olds.items[index])->traits.kind;
    if (kind != new_at(match, match->news.items[index])->traits.kind) return false;
    for (uint32_t other = 0; other < index && !is_plain_pair(match, index); other++)
      if (old_at(match, match->olds.items[other])->traits.kind == kind && !is_plain_pair(match, other)) return false;
  }
  return true;
}

static void pair_by_place(matcher *match, bool is_closed) {
  if (!is_closed || !lines_up(match)) return;
  for (uint32_t index = 0; index < match->olds.count; index++) {
    uint32_t old = match->olds.items[index], new = match->news.items[index];
    if (takes_its_place(match, old, new)) pair(match, old, new);
  }
}

static void match_twins(matcher *match, uint32_t parent) { for_each_gap(match, parent, pair_twins); }
static void match_lightly_edited(matcher *match, uint32_t parent) { for_each_gap(match, parent, pair_lightly_edited); }
static void match_by_place(matcher *match, uint32_t parent) { for_each_gap(match, parent, pair_by_place); }

/* ---- The search ---- */

/* Each is given the unmatched elements in turn, or else the matched ones whose children it is to look at. */
static const struct {
  void (*apply)(matcher *match, uint32_t old);
  bool looks_at_children;
} rules[] = {
    {match_name, false}, {match_signature, false},     {match_renamed_root, false},      {match_sure_children, true},
    {match_twins, true}, {match_lightly_edited, true}, {match_reordered_children, true}, {match_by_place, true},
    {match_moved, false}};

/* The rules before this one need no other match, so they run once. */
enum { FIRST_LOCAL_RULE = 3 };

void tw_match_outlines(tw_arena *arena, tw_matching *matching) {
  matcher match = {arena, matching->old, matching->new, matching, .matched = 0};
  uint32_t count = matching->old->elements.count;
  matching->matches = memset(tw_arena_take(arena, count * sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
  for (size_t rule = 0; rule < TW_COUNT(rules);) {
    size_t matched_before = match.matched;
    for (uint32_t old = 0; old < count; old++)
      if (is_matched(&match, old) == rules[rule].looks_at_children) rules[rule].apply(&match, old);
    rule = rule > FIRST_LOCAL_RULE && match.matched > matched_before ? FIRST_LOCAL_RULE : rule + 1;
  }
}
