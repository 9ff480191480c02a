/* The operations on sets of states. Later slots are nearer the root, so that what a game has only just come to is cheap
 * to change. */
#include "prove/diagrams.h"

typedef enum operation {
  UNION = 1,
  DIFFERENCE,
  MATCHING,
  NOT_MATCHING,
  EITHER,
  FORGET,
  AFTER,
  BEFORE,
  WITH_BELOW,
  HULL,
  BOX,
  SHIFT
} operation;

/* A node of an update has its code, or what it adds, in `from`, and one of these in `to`. */
enum { WRITES, ADDS };

static uint32_t larger(uint32_t one, uint32_t other) { return one > other ? one : other; }

/* A run of codes of one slot. */
typedef struct run {
  uint32_t level, from, to;
} run;

static run run_of(tw_diagram_node node) { return (run){node.level, node.from, node.to}; }

static tw_set make_set(tw_diagrams *diagrams, run run, tw_set down, tw_set next) {
  if (!down) return next;
  const tw_diagram_node *lower = &diagrams->nodes[next];
  if (lower->down == down && lower->level == run.level && lower->to + 1 == run.from)
    return tw_diagram_node_for(diagrams, run.level, lower->from, run.to, down, lower->next);
  return tw_diagram_node_for(diagrams, run.level, run.from, run.to, down, next);
}

static tw_pattern make_pattern(tw_diagrams *diagrams, uint32_t level, uint32_t from, tw_pattern down, tw_pattern next) {
  const tw_diagram_node *lower = &diagrams->nodes[next];
  if ((lower->level == level ? lower->down : next) == down) return next;
  return tw_diagram_node_for(diagrams, level, from, from, down, next);
}

/* The highest codes of the top slot that neither set tells apart. */
TW_INLINE run top_run(const tw_diagrams *diagrams, tw_set one, tw_set other) {
  const tw_diagram_node *left = &diagrams->nodes[one], *right = &diagrams->nodes[other];
  if (left->level != right->level) return run_of(left->level < right->level ? *left : *right);
  uint32_t to = larger(left->to, right->to);
  return (run){left->level,
               larger(left->to == to ? left->from : left->to + 1, right->to == to ? right->from : right->to + 1), to};
}

typedef struct halves {
  uint32_t inside, rest;
} halves;

/* The set has nothing above the run. */
TW_INLINE halves split(tw_diagrams *diagrams, tw_set set, run run) {
  tw_diagram_node node = diagrams->nodes[set];
  if (node.level != run.level || node.to != run.to) return (halves){TW_NOTHING, set};
  if (node.from == run.from) return (halves){node.down, node.next};
  return (halves){node.down, tw_diagram_node_for(diagrams, node.level, node.from, run.from - 1, node.down, node.next)};
}

tw_set tw_union(tw_diagrams *diagrams, tw_set one, tw_set other) {
  if (!one || !other || one == other) return one ? one : other;
  tw_question question = {UNION, one < other ? one : other, one < other ? other : one, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  run top = top_run(diagrams, one, other);
  halves left = split(diagrams, one, top), right = split(diagrams, other, top);
  tw_set down = tw_union(diagrams, left.inside, right.inside), next = tw_union(diagrams, left.rest, right.rest);
  return tw_remember_answer(diagrams, question, make_set(diagrams, top, down, next));
}

tw_set tw_difference(tw_diagrams *diagrams, tw_set one, tw_set other) {
  if (!one || !other || one == other) return one == other ? TW_NOTHING : one;
  tw_question question = {DIFFERENCE, one, other, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  run top = top_run(diagrams, one, other);
  halves left = split(diagrams, one, top), right = split(diagrams, other, top);
  tw_set down = tw_difference(diagrams, left.inside, right.inside);
  tw_set next = tw_difference(diagrams, left.rest, right.rest);
  return tw_remember_answer(diagrams, question, make_set(diagrams, top, down, next));
}

tw_set tw_intersection(tw_diagrams *diagrams, tw_set one, tw_set other) {
  return tw_before_update(diagrams, one, TW_BLANK, other);
}

static tw_set sift(tw_diagrams *diagrams, operation kept, tw_set set, tw_pattern pattern) {
  if (!set) return set;
  tw_diagram_node node = diagrams->nodes[set], wanted = diagrams->nodes[pattern];
  while (wanted.level < node.level || (wanted.level == node.level && wanted.from > node.to))
    wanted = diagrams->nodes[pattern = wanted.next];
  if (pattern <= TW_BLANK) return (pattern == TW_BLANK) == (kept == MATCHING) ? set : TW_NOTHING;
  tw_question question = {kept, set, pattern, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  bool is_tested = wanted.level == node.level;
  run top = {node.level, is_tested ? larger(node.from, wanted.from) : node.from, node.to};
  halves parts = split(diagrams, set, top);
  tw_set down = sift(diagrams, kept, parts.inside, is_tested ? wanted.down : pattern);
  tw_set next = sift(diagrams, kept, parts.rest, pattern);
  answer = down == parts.inside && next == parts.rest ? set : make_set(diagrams, top, down, next);
  return tw_remember_answer(diagrams, question, answer);
}

tw_set tw_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern) {
  return sift(diagrams, MATCHING, set, pattern);
}

tw_set tw_not_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern) {
  return sift(diagrams, NOT_MATCHING, set, pattern);
}

static halves split_pattern(const tw_diagrams *diagrams, tw_pattern pattern, run run) {
  const tw_diagram_node *node = &diagrams->nodes[pattern];
  if (node->level != run.level) return (halves){pattern, pattern};
  return (halves){node->down, node->from == run.from ? node->next : pattern};
}

tw_pattern tw_either(tw_diagrams *diagrams, tw_pattern one, tw_pattern other) {
  if (one == TW_BLANK || other == TW_BLANK) return TW_BLANK;
  if (!one || !other || one == other) return one ? one : other;
  tw_question question = {EITHER, one < other ? one : other, one < other ? other : one, 0};
  tw_pattern answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  run top = top_run(diagrams, one, other);
  top.from = top.to;
  halves left = split_pattern(diagrams, one, top), right = split_pattern(diagrams, other, top);
  tw_pattern down = tw_either(diagrams, left.inside, right.inside), next = tw_either(diagrams, left.rest, right.rest);
  return tw_remember_answer(diagrams, question, make_pattern(diagrams, top.level, top.from, down, next));
}

tw_pattern tw_pattern_of(tw_diagrams *diagrams, const tw_bindings *bindings) {
  tw_pattern pattern = TW_BLANK;
  TW_EACH(const tw_binding, binding, *bindings) {
    uint32_t level = TW_LAST_SLOT - binding->slot;
    if (binding->from) pattern = make_pattern(diagrams, level, binding->from, pattern, TW_NOTHING);
    if (binding->to < TW_LAST_CODE) pattern = make_pattern(diagrams, level, binding->to + 1, TW_NOTHING, pattern);
  }
  return pattern;
}

tw_update tw_update_of(tw_diagrams *diagrams, const tw_bindings *bindings) {
  tw_update update = TW_BLANK;
  TW_EACH(const tw_binding, binding, *bindings)
    update = tw_diagram_node_for(diagrams, TW_LAST_SLOT - binding->slot, binding->from,
                                 binding->is_added ? ADDS : WRITES, update, TW_NOTHING);
  return update;
}

int tw_direction_of_update(const tw_diagrams *diagrams, tw_update update) {
  int sum = 0;
  for (; update > TW_BLANK; update = diagrams->nodes[update].down)
    if (diagrams->nodes[update].to == ADDS) sum += diagrams->nodes[update].from > TW_LAST_CODE ? -1 : 1;
  return (sum > 0) - (sum < 0);
}

bool tw_only_adds(const tw_diagrams *diagrams, tw_update update) {
  while (update > TW_BLANK && diagrams->nodes[update].to == ADDS) update = diagrams->nodes[update].down;
  return update == TW_BLANK;
}

/* In this and the next, `set` has no slot above the level. */
static tw_set forget_level(tw_diagrams *diagrams, tw_set set, uint32_t level) {
  tw_diagram_node node = diagrams->nodes[set];
  if (node.level != level) return set;
  if (!node.next) return node.down;
  tw_question question = {FORGET, set, 0, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  return tw_remember_answer(diagrams, question,
                            tw_union(diagrams, node.down, forget_level(diagrams, node.next, level)));
}

/* The states that have no number at the level are dropped. Codes wrap round, so `amount` may stand for a negative. */
static tw_set shift_level(tw_diagrams *diagrams, tw_set set, uint32_t level, uint32_t amount) {
  tw_diagram_node node = diagrams->nodes[set];
  if (node.level != level || node.to < TW_FIRST_NUMBER) return TW_NOTHING;
  tw_question question = {SHIFT, set, amount, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  tw_set next = shift_level(diagrams, node.next, level, amount);
  return tw_remember_answer(diagrams, question,
                            make_set(diagrams, (run){level, node.from + amount, node.to + amount}, node.down, next));
}

static tw_set update_top(tw_diagrams *diagrams, tw_set set, tw_diagram_node first) {
  if (first.to == ADDS)
    return tw_after_update(diagrams, shift_level(diagrams, set, first.level, first.from), first.down);
  tw_set below = tw_after_update(diagrams, forget_level(diagrams, set, first.level), first.down);
  return first.from ? make_set(diagrams, (run){first.level, first.from, first.from}, below, TW_NOTHING) : below;
}

tw_set tw_after_update(tw_diagrams *diagrams, tw_set set, tw_update update) {
  if (!set || update == TW_BLANK) return set;
  tw_question question = {AFTER, set, update, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  tw_diagram_node node = diagrams->nodes[set], first = diagrams->nodes[update];
  if (node.level >= first.level) return tw_remember_answer(diagrams, question, update_top(diagrams, set, first));
  tw_set down = tw_after_update(diagrams, node.down, update), next = tw_after_update(diagrams, node.next, update);
  return tw_remember_answer(diagrams, question, make_set(diagrams, run_of(node), down, next));
}

/* What follows one code of the level. */
static tw_set below_code(const tw_diagrams *diagrams, tw_set set, uint32_t level, uint32_t code) {
  const tw_diagram_node *nodes = diagrams->nodes;
  while (nodes[set].level == level && nodes[set].from > code) set = nodes[set].next;
  if (nodes[set].level != level) return code ? TW_NOTHING : set;
  return nodes[set].to >= code ? nodes[set].down : TW_NOTHING;
}

/* Neither set has a slot above the update's first. */
static tw_set before_top(tw_diagrams *diagrams, tw_set set, tw_update update, tw_set target) {
  tw_diagram_node node = diagrams->nodes[set], first = diagrams->nodes[update];
  if (first.to == ADDS)
    return tw_before_update(diagrams, set, first.down, shift_level(diagrams, target, first.level, 0 - first.from));
  tw_set written = below_code(diagrams, target, first.level, first.from);
  if (!written || node.level != first.level) return tw_before_update(diagrams, set, first.down, written);
  tw_set down = tw_before_update(diagrams, node.down, first.down, written);
  return make_set(diagrams, run_of(node), down, tw_before_update(diagrams, node.next, update, target));
}

tw_set tw_before_update(tw_diagrams *diagrams, tw_set set, tw_update update, tw_set target) {
  if (!set || !target) return TW_NOTHING;
  if (update == TW_BLANK && set == target) return set;
  tw_question question = {BEFORE, set, target, update};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  run top = top_run(diagrams, set, target);
  if (top.level >= diagrams->nodes[update].level)
    return tw_remember_answer(diagrams, question, before_top(diagrams, set, update, target));
  halves from = split(diagrams, set, top), to = split(diagrams, target, top);
  tw_set down = tw_before_update(diagrams, from.inside, update, to.inside);
  tw_set next = tw_before_update(diagrams, from.rest, update, to.rest);
  return tw_remember_answer(diagrams, question, make_set(diagrams, top, down, next));
}

tw_set tw_plainest_state(tw_diagrams *diagrams, tw_set set) {
  while (set > TW_BLANK && diagrams->nodes[diagrams->nodes[set].next].fewest == diagrams->nodes[set].fewest)
    set = diagrams->nodes[set].next;
  tw_diagram_node node = diagrams->nodes[set];
  if (node.states <= 1) return set;
  return make_set(diagrams, (run){node.level, node.from, node.from}, tw_plainest_state(diagrams, node.down),
                  TW_NOTHING);
}

void tw_spell_state(const tw_diagrams *diagrams, tw_set state, tw_arena *arena, tw_bindings *bindings) {
  bindings->count = 0;
  for (; state > TW_BLANK; state = diagrams->nodes[state].down)
    *TW_PUSH(arena, *bindings) =
        (tw_binding){tw_slot_at_level(diagrams->nodes[state].level), .from = diagrams->nodes[state].from};
}

/* ---- Boxes ---- */

/* A box has the same below every code of its top slot. */
static tw_set below_top(const tw_diagrams *diagrams, tw_set box, uint32_t level) {
  return diagrams->nodes[box].level == level ? diagrams->nodes[box].down : box;
}

static tw_set with_below(tw_diagrams *diagrams, tw_set box, uint32_t level, tw_set below) {
  tw_diagram_node node = diagrams->nodes[box];
  if (node.level != level) return box ? below : TW_NOTHING;
  tw_question question = {WITH_BELOW, box, below, 0};
  tw_set answer;
  if (node.down == below) return box;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  tw_set next = with_below(diagrams, node.next, level, below);
  return tw_remember_answer(diagrams, question, make_set(diagrams, run_of(node), below, next));
}

tw_set tw_box_around_both(tw_diagrams *diagrams, tw_set one, tw_set other) {
  if (!one || !other || one == other) return one ? one : other;
  tw_question question = {HULL, one < other ? one : other, one < other ? other : one, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  uint32_t level = top_run(diagrams, one, other).level;
  tw_set below = tw_box_around_both(diagrams, below_top(diagrams, one, level), below_top(diagrams, other, level));
  tw_set left = with_below(diagrams, one, level, below), right = with_below(diagrams, other, level, below);
  return tw_remember_answer(diagrams, question, tw_union(diagrams, left, right));
}

tw_set tw_box_around(tw_diagrams *diagrams, tw_set set) {
  if (set <= TW_BLANK) return set;
  tw_question question = {BOX, set, 0, 0};
  tw_set answer;
  if (tw_recall_answer(diagrams, question, &answer)) return answer;
  tw_diagram_node node = diagrams->nodes[set];
  tw_set top = make_set(diagrams, run_of(node), tw_box_around(diagrams, node.down), TW_NOTHING);
  return tw_remember_answer(diagrams, question, tw_box_around_both(diagrams, top, tw_box_around(diagrams, node.next)));
}
