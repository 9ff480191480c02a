/* So that a save can tell when an effect has gone to the other side of its place, each node of a graph story knows the
 * effects that its edges put near it, and each instruction of a long list has a sum of those on either side. */
#include "saves/outline.h"

enum { FARTHEST_STEP = 6 };

typedef struct edge {
  tw_element *from, *to;
  uint32_t behind, ahead; /* what it is to bring to each in this round */
} edge;

typedef TW_VECTOR(edge) edges;

static edges edges_of(tw_arena *arena, const tw_outline *outline) {
  edges found = {0};
  TW_EACH(tw_element, node, outline->elements) {
    if (!tw_is_graph_node(node)) continue;
    for (const tw_element *part = node + 1; part < outline->elements.items + node->end; part++) {
      bool is_jump =
          tw_is_instruction(part) && part->instruction->operation == TW_OP_JUMP && part->instruction->as.target;
      uint32_t to = is_jump ? tw_find_key(outline, TW_OWN_KEY, part->instruction->as.target->key) : TW_NONE;
      if (to != TW_NONE) *TW_PUSH(arena, found) = (edge){node, tw_element_at(outline, to), 0, 0};
    }
  }
  return found;
}

/* It goes by what the node does, so that it survives a renaming. */
static uint32_t bit_of(const tw_element *node) {
  return tw_has_flag(node, TW_REPEATS_EFFECT) ? UINT32_C(1) << node->body % TW_TRAIT_BITS : 0;
}

static uint32_t weight_of(const tw_element *element) {
  return tw_has_flag(element, TW_REPEATS_EFFECT) ? tw_signature(element) : 0;
}

static void sum_effects(const tw_outline *outline, uint32_t list) {
  uint32_t before = 0, after = 0, effects = 0;
  TW_EACH_CHILD_ELEMENT(child, outline, list) {
    after += weight_of(tw_element_at(outline, child));
    effects += tw_has_flag(tw_element_at(outline, child), TW_HAS_EFFECT);
  }
  if (effects <= TW_NEAR_EFFECTS) return;
  TW_EACH_CHILD_ELEMENT(child, outline, list) {
    tw_element *element = tw_element_at(outline, child);
    after -= weight_of(element);
    element->upstream = before & TW_TRAIT_MASK;
    element->downstream = after & TW_TRAIT_MASK;
    before += weight_of(element);
  }
}

void tw_trace_flow(tw_arena *arena, const tw_outline *outline) {
  for (uint32_t list = 0; list < outline->elements.count; list++)
    if (tw_element_at(outline, list)->count > TW_NEAR_EFFECTS && tw_is_instruction(tw_element_at(outline, list + 1)))
      sum_effects(outline, list);
  edges all = edges_of(arena, outline);
  for (int step = 0; step < FARTHEST_STEP; step++) {
    TW_EACH(edge, each, all) {
      each->behind = each->from->upstream | bit_of(each->from);
      each->ahead = each->to->downstream | bit_of(each->to);
    }
    TW_EACH(const edge, each, all) {
      each->to->upstream |= each->behind;
      each->from->downstream |= each->ahead;
    }
  }
}
