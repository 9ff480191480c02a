#include "saves/rewiring.h"

#include "machine/points.h"
#include "saves/flow.h"
#include "saves/saved_frames.h"

/* NULL if it is not in a graph story's node. */
static const tw_element *node_of_frame(const tw_outline *outline, tw_spot at) {
  return at.list != TW_NONE && tw_is_graph_node(tw_element_at(outline, at.list)) ? tw_element_at(outline, at.list)
                                                                                 : NULL;
}

/* Gives `bit` to the nodes that a fiber is in. `sides` is NULL until there is one. */
static tw_sides *mark_place(tw_arena *arena, const tw_outline *outline, tw_sides *sides, tw_spots frames,
                            uint64_t bit) {
  TW_EACH(const tw_spot, at, frames) {
    const tw_element *node = node_of_frame(outline, *at);
    if (!node) continue;
    if (!sides) sides = TW_NEW_ARRAY(arena, tw_sides, outline->flow->count);
    /* Many calls may share a node that returns, so it says nothing of what is past. */
    if (tw_node_does(node, TW_OP_RETURN)) continue;
    tw_sides *own = &sides[node->rank];
    own->here |= bit;
    if (at == frames.items + frames.count - 1 && at->index == 0) own->begins |= bit;
  }
  return sides;
}

/* A place that is moved past menus is moved past the nearest, so a few will do. */
static void include_next_menus(tw_excerpt *excerpt) {
  enum { MENUS = 3 };
  uint64_t has_had[MENUS] = {0}; /* the states that have had one, two and so on */
  TW_EACH(const uint32_t, menu, excerpt->outline->flow->menus) {
    uint64_t states = excerpt->sides[tw_element_at(excerpt->outline, *menu)->rank].follows;
    if (states & ~has_had[MENUS - 1]) tw_include_name(excerpt, *menu);
    for (int count = MENUS - 1; count > 0; count--) has_had[count] |= has_had[count - 1] & states;
    has_had[0] |= states;
  }
}

/* A save has sixteen bits for each side. Those that its states leave go to the first channels of the present. */
enum { FIRST_CHANNEL_BIT = 1 + TW_POINT_KINDS, BITS_IN_SAVE = 16 };

uint32_t tw_bit_of_place(uint32_t state, uint32_t channel) {
  if (!channel) return state;
  return !state && channel <= BITS_IN_SAVE - FIRST_CHANNEL_BIT ? FIRST_CHANNEL_BIT + channel - 1 : BITS_IN_SAVE;
}

void tw_include_sides(tw_arena *arena, tw_excerpt *excerpt, const tw_items *fibers) {
  const tw_outline *outline = excerpt->outline;
  tw_sides *sides = NULL;
  for (uint32_t state = 0; outline->flow && state < fibers->count; state++) {
    tw_value own = fibers->items[state].type == TW_SEQUENCE ? fibers->items[state] : tw_sequence(NULL, 0);
    const tw_located_fiber *located = tw_locate_fibers(arena, outline, own);
    for (const tw_located_fiber *fiber = located; fiber < located + own.length; fiber++) {
      uint32_t bit = tw_bit_of_place(state, fiber->channel);
      if (!fiber->is_in_script && bit < BITS_IN_SAVE)
        sides = mark_place(arena, outline, sides, fiber->frames, UINT64_C(1) << bit);
    }
  }
  if (!sides) return;
  tw_find_sides(outline->flow, sides);
  excerpt->sides = sides;
  include_next_menus(excerpt);
  TW_EACH(const uint32_t, effect, outline->flow->effects) {
    const tw_sides *own = &sides[tw_element_at(outline, *effect)->rank];
    if (own->past[TW_BY_CALLS] | own->due[TW_BY_CALLS]) tw_include_name(excerpt, *effect);
  }
}

/* ---- Whether the calls in progress still lead to the place ---- */

/* Bits of tw_sides. The calls of a place take turns at those from FIRST_CALL_BIT up. */
enum { STARTS = 1, RETURNS = 2, FIRST_CALL_BIT = 2 };

static uint64_t bit_of_call(uint32_t depth) { return UINT64_C(1) << (FIRST_CALL_BIT + depth % (64 - FIRST_CALL_BIT)); }

static tw_sides *mark_starts_and_returns(tw_arena *arena, const tw_flow *flow) {
  tw_sides *sides = TW_NEW_ARRAY(arena, tw_sides, flow->count);
  TW_EACH(const uint32_t, rank, flow->starts) sides[*rank].here |= STARTS;
  TW_EACH(const uint32_t, rank, flow->returns) sides[*rank].here |= RETURNS;
  return sides;
}

/* Whether play comes to it only within a call, and may return from it. */
static bool needs_caller(const tw_flow *flow, const tw_sides *sides, const tw_element *node) {
  const tw_sides *loop = &sides[flow->loops[node->rank]];
  return !(loop->loop_follows & STARTS) && loop->loop_leads_to & RETURNS;
}

/* The node that a frame is calling, or NULL. */
static const tw_element *callee_of(const tw_outline *outline, tw_spot at) {
  uint32_t call = tw_instruction_at(outline, at);
  const tw_instruction *instruction = call == TW_NONE ? NULL : tw_element_at(outline, call)->instruction;
  if (!instruction || !tw_is_instruction(tw_element_at(outline, call)) || instruction->operation != TW_OP_CALL)
    return NULL;
  uint32_t node = tw_node_of_block(outline, instruction->as.target);
  return node == TW_NONE ? NULL : tw_element_at(outline, node);
}

static bool has_left_its_call(tw_arena *arena, const tw_outline *outline, tw_spots frames) {
  const tw_flow *flow = outline->flow;
  tw_sides *sides = mark_starts_and_returns(arena, flow);
  for (uint32_t depth = 0; depth + 1 < frames.count; depth++) {
    const tw_element *callee = callee_of(outline, frames.items[depth]);
    if (callee) sides[callee->rank].here |= bit_of_call(depth);
  }
  tw_find_sides(flow, sides);
  for (uint32_t depth = 0; depth < frames.count; depth++) {
    const tw_element *node = node_of_frame(outline, frames.items[depth]);
    bool is_called = depth && callee_of(outline, frames.items[depth - 1]);
    if (node && !is_called && needs_caller(flow, sides, node)) return true;
    if (node && is_called && !(sides[flow->loops[node->rank]].loop_follows & bit_of_call(depth - 1))) return true;
  }
  return false;
}

/* ---- Whether an effect has crossed the place ---- */

typedef struct position {
  uint64_t past[TW_VIEWS], due[TW_VIEWS];
} position;

/* The sides that one effect was on, and is on. */
typedef struct shift {
  position was, is;
} shift;

static void add_sides(position *sum, const tw_sides *sides) {
  for (tw_view view = 0; view < TW_VIEWS; view++) {
    sum->past[view] |= sides->past[view];
    sum->due[view] |= sides->due[view];
  }
}

/* The places from which it might happen again, or be missed. To gain a side counts too, except by one more call. */
static uint64_t places_crossed(const shift *effect) {
  const position *was = &effect->was, *is = &effect->is;
  uint64_t crossed = 0;
  for (tw_view view = 0; view < TW_VIEWS; view++) {
    uint64_t changed = (was->past[view] ^ is->past[view]) | (was->due[view] ^ is->due[view]);
    if (view == TW_BY_CALLS) changed = (was->past[view] & ~is->past[view]) | (was->due[view] & ~is->due[view]);
    crossed |= changed & (was->past[view] | was->due[view]) & (is->past[view] | is->due[view]);
  }
  return crossed;
}

/* A node that was renamed as it moved may have no match. All such that do the same count as one. */
enum { KINDS_OF_UNMATCHED = 1024 };

typedef struct comparison {
  const tw_matching *matching;
  tw_sides *new_sides;
  shift *unmatched;
  uint64_t crossed;
} comparison;

static shift *kind_of(const comparison *compare, const tw_element *node) {
  return &compare->unmatched[node->body % KINDS_OF_UNMATCHED];
}

static void add_old_node(comparison *compare, uint32_t old, const tw_sides *sides) {
  uint32_t new = compare->matching->matches[old];
  const tw_element *was = tw_element_at(compare->matching->old, old);
  if (new == TW_NONE) {
    if (tw_has_flag(was, TW_REPEATS_EFFECT)) add_sides(&kind_of(compare, was)->was, sides);
    return;
  }
  const tw_element *node = tw_element_at(compare->matching->new, new);
  if (!tw_is_graph_node(node) || !tw_is_landmark(node)) return;
  shift effect = {0};
  add_sides(&effect.was, sides);
  add_sides(&effect.is, &compare->new_sides[node->rank]);
  compare->crossed |= places_crossed(&effect);
}

/* Gives the places that an effect has crossed, once the old nodes are added. */
static uint64_t finish_comparison(comparison *compare) {
  const tw_outline *outline = compare->matching->new;
  TW_EACH(const uint32_t, new, outline->flow->effects) {
    const tw_element *node = tw_element_at(outline, *new);
    if (!compare->matching->taken[*new]) add_sides(&kind_of(compare, node)->is, &compare->new_sides[node->rank]);
  }
  for (size_t kind = 0; kind < KINDS_OF_UNMATCHED; kind++)
    compare->crossed |= places_crossed(&compare->unmatched[kind]);
  return compare->crossed;
}

/* An action whose outcomes lead to different places has to be asked again. */
static bool can_be_passed_over(const tw_element *node) {
  const tw_instruction *first = NULL;
  TW_EACH(const tw_branch, outcome, node[1].instruction->branches) {
    if (!outcome->block || !outcome->block->instructions.count) return false;
    const tw_instruction *onward = &outcome->block->instructions.items[outcome->block->instructions.count - 1];
    if (first && (onward->operation != first->operation || onward->as.target != first->as.target)) return false;
    first = onward;
  }
  return true;
}

static uint64_t only_past(const tw_sides *sides) { return sides->past[TW_BY_CALLS] & ~sides->due[TW_BY_CALLS]; }
static uint64_t only_due(const tw_sides *sides) { return sides->due[TW_BY_CALLS] & ~sides->past[TW_BY_CALLS]; }

static tw_sides sides_in_save(const tw_element *node) {
  tw_sides saved = {0};
  for (tw_view view = 0; view < TW_VIEWS; view++) {
    saved.past[view] = node->past[view];
    saved.due[view] = node->due[view];
  }
  return saved;
}

/* A call that is run or passed over takes what it calls with it. */
static tw_element_numbers without_callees(tw_arena *arena, const tw_outline *outline, tw_element_numbers nodes) {
  if (nodes.count < 2) return nodes;
  tw_element_numbers rest = {0};
  tw_sides *sides = TW_NEW_ARRAY(arena, tw_sides, outline->flow->count);
  TW_EACH(const uint32_t, node, nodes) sides[tw_element_at(outline, *node)->rank].begins = 1;
  tw_find_sides(outline->flow, sides);
  TW_EACH(const uint32_t, node, nodes) {
    if (!sides[tw_element_at(outline, *node)->rank].due[TW_BY_CALLS]) *TW_PUSH(arena, rest) = *node;
  }
  return rest;
}

tw_rewiring tw_find_rewiring(tw_arena *arena, const tw_matching *matching, uint32_t place, tw_spots frames) {
  uint64_t bit = UINT64_C(1) << place;
  tw_sides *sides = mark_place(arena, matching->new, NULL, frames, bit);
  if (!sides) return (tw_rewiring){0};
  tw_rewiring found = {.is_astray = has_left_its_call(arena, matching->new, frames)};
  tw_find_sides(matching->new->flow, sides);
  comparison compare = {matching, sides, TW_NEW_ARRAY(arena, shift, KINDS_OF_UNMATCHED), 0};
  const tw_element **was = TW_NEW_ARRAY(arena, const tw_element *, matching->new->elements.count);
  for (uint32_t old = 0; old < matching->old->elements.count; old++) {
    if (!tw_is_graph_node(tw_element_at(matching->old, old))) continue;
    tw_sides saved = sides_in_save(tw_element_at(matching->old, old));
    add_old_node(&compare, old, &saved);
    if (matching->matches[old] != TW_NONE) was[matching->matches[old]] = tw_element_at(matching->old, old);
  }
  TW_EACH(const uint32_t, effect, matching->new->flow->effects) {
    const tw_element *node = tw_element_at(matching->new, *effect);
    if (!was[*effect]) continue;
    tw_sides saved = sides_in_save(was[*effect]);
    if (only_past(&saved) & only_due(&sides[node->rank]) && can_be_passed_over(node))
      *TW_PUSH(arena, found.repeated) = *effect;
    if (only_due(&saved) & only_past(&sides[node->rank])) *TW_PUSH(arena, found.skipped) = *effect;
  }
  found.repeated = without_callees(arena, matching->new, found.repeated);
  found.skipped = without_callees(arena, matching->new, found.skipped);
  /* Nothing is known of the call that such a point is leaving, so play goes farther back. */
  const tw_element *last = node_of_frame(matching->new, frames.items[frames.count - 1]);
  bool is_point = place && place < FIRST_CHANNEL_BIT;
  found.is_crossed = finish_comparison(&compare) & bit || (is_point && last && tw_node_does(last, TW_OP_RETURN));
  return found;
}

tw_element_numbers tw_unavoidable_nodes(tw_arena *arena, const tw_outline *outline, tw_element_numbers nodes,
                                        tw_spots frames) {
  tw_element_numbers found = {0};
  tw_detour *ways = nodes.count ? TW_NEW_ARRAY(arena, tw_detour, outline->flow->count) : NULL;
  TW_EACH(const uint32_t, node, nodes) {
    tw_find_detours(outline->flow, tw_element_at(outline, *node)->rank, ways);
    bool is_unavoidable = false;
    TW_EACH(const tw_spot, at, frames) {
      const tw_element *place = node_of_frame(outline, *at);
      is_unavoidable |= place && !ways[place->rank].is_reached;
    }
    if (is_unavoidable) *TW_PUSH(arena, found) = *node;
  }
  return found;
}

/* ---- Every node of a version, 64 at a time ---- */

enum { PLACES_AT_ONCE = 64 };

/* Gives a bit for each of the `count` old nodes that an effect has crossed. The memory is used again each time. */
static uint64_t compare_nodes(comparison compare, tw_sides *old_sides, const uint32_t *nodes, uint32_t count) {
  const tw_outline *old = compare.matching->old, *new = compare.matching->new;
  memset(old_sides, 0, old->flow->count * sizeof(tw_sides));
  memset(compare.new_sides, 0, new->flow->count * sizeof(tw_sides));
  memset(compare.unmatched, 0, KINDS_OF_UNMATCHED * sizeof(shift));
  for (uint32_t index = 0; index < count; index++) {
    old_sides[tw_element_at(old, nodes[index])->rank].here = UINT64_C(1) << index;
    compare.new_sides[tw_element_at(new, compare.matching->matches[nodes[index]])->rank].here = UINT64_C(1) << index;
  }
  tw_find_sides(old->flow, old_sides);
  tw_find_sides(new->flow, compare.new_sides);
  TW_EACH(const uint32_t, effect, old->flow->effects)
    add_old_node(&compare, *effect, &old_sides[tw_element_at(old, *effect)->rank]);
  TW_EACH(const uint32_t, menu, old->flow->menus)
    add_old_node(&compare, *menu, &old_sides[tw_element_at(old, *menu)->rank]);
  return finish_comparison(&compare);
}

const bool *tw_find_rewired_nodes(tw_arena *arena, const tw_matching *matching) {
  const tw_outline *old = matching->old, *new = matching->new;
  bool *is_rewired = TW_NEW_ARRAY(arena, bool, old->elements.count);
  if (!old->flow || !new->flow) return is_rewired;
  tw_element_numbers nodes = {0};
  for (uint32_t number = 0; number < old->elements.count; number++) {
    uint32_t match = matching->matches[number];
    if (match != TW_NONE && tw_is_graph_node(tw_element_at(old, number)) && tw_is_graph_node(tw_element_at(new, match)))
      *TW_PUSH(arena, nodes) = number;
  }
  tw_sides *old_sides = TW_NEW_ARRAY(arena, tw_sides, old->flow->count);
  comparison blank = {matching, TW_NEW_ARRAY(arena, tw_sides, new->flow->count),
                      TW_NEW_ARRAY(arena, shift, KINDS_OF_UNMATCHED), 0};
  tw_sides *old_ends = mark_starts_and_returns(arena, old->flow), *new_ends = mark_starts_and_returns(arena, new->flow);
  tw_find_sides(old->flow, old_ends);
  tw_find_sides(new->flow, new_ends);
  TW_EACH(const uint32_t, node, nodes)
    is_rewired[*node] = needs_caller(old->flow, old_ends, tw_element_at(old, *node)) !=
                        needs_caller(new->flow, new_ends, tw_element_at(new, matching->matches[*node]));
  for (uint32_t first = 0; first < nodes.count; first += PLACES_AT_ONCE) {
    uint32_t count = nodes.count - first < PLACES_AT_ONCE ? nodes.count - first : PLACES_AT_ONCE;
    uint64_t crossed = compare_nodes(blank, old_sides, nodes.items + first, count);
    for (uint32_t index = 0; index < count; index++) is_rewired[nodes.items[first + index]] |= crossed >> index & 1;
  }
  return is_rewired;
}
