/* The size of a diagram depends on the order of its slots, and is least when those that change together are neighbours.
 * Each slot is drawn towards the middle of the groups that it is in, again and again (Aloul, Markov and Sakallah's
 * FORCE). A group is the slots that one effect tests or writes. */
#include "prove/prover.h"
#include <stdlib.h>

enum { ROUNDS = 40 };

typedef TW_VECTOR(tw_slot_list) groups;

/* A slot that has never changed takes no room, wherever it is. */
static bool varies(const tw_slot *slot) { return slot->values.count > 1 || (slot->has_numbers && slot->is_heeded); }

static int compare_indexes(const void *one, const void *other) {
  uint32_t left = (*(tw_slot *const *)one)->index, right = (*(tw_slot *const *)other)->index;
  return (left > right) - (left < right);
}

static void add_slots_of(tw_prover *prover, uint32_t handle, tw_address_map *met, tw_slot_list *group) {
  const tw_diagram_node *node = &prover->diagrams.nodes[handle];
  if (handle <= TW_BLANK || tw_address_has(met, node)) return;
  tw_slot *slot = prover->slots.items[tw_slot_at_level(node->level)];
  if (varies(slot) && !tw_address_has(met, slot)) *TW_PUSH(&prover->scratch, *group) = slot;
  tw_address_add(&prover->scratch, met, node);
  tw_address_add(&prover->scratch, met, slot);
  add_slots_of(prover, node->down, met, group);
  add_slots_of(prover, node->next, met, group);
}

/* Each once, in the order that they were learnt. */
static groups list_groups(tw_prover *prover) {
  tw_names known = {0};
  groups listed = {0};
  TW_EACH(const tw_name, name, prover->effects) {
    const tw_effect *effect = name->item;
    tw_address_map met = {0};
    tw_slot_list group = {0};
    tw_arena_reset(&prover->scratch);
    if (effect->update == TW_BLANK) continue;
    add_slots_of(prover, effect->update, &met, &group);
    add_slots_of(prover, effect->when, &met, &group);
    if (!group.count) continue;
    qsort(group.items, group.count, sizeof(tw_slot *), compare_indexes);
    uint32_t index = tw_names_intern(&prover->arena, &known, tw_bytes_of(group.items, group.count * sizeof(tw_slot *)));
    if (index < listed.count) continue;
    tw_slot_list *kept = TW_PUSH(&prover->arena, listed);
    TW_EACH(tw_slot *const, slot, group) *TW_PUSH(&prover->arena, *kept) = *slot;
  }
  return listed;
}

static int compare_positions(const void *one, const void *other) {
  const tw_slot *left = *(tw_slot *const *)one, *right = *(tw_slot *const *)other;
  if (left->position != right->position) return left->position < right->position ? -1 : 1;
  return compare_indexes(one, other);
}

static void sort_by_position(tw_slot_list *slots) {
  qsort(slots->items, slots->count, sizeof(tw_slot *), compare_positions);
  for (uint32_t index = 0; index < slots->count; index++) slots->items[index]->index = index;
}

/* The order in which play comes upon them is a good one to begin with. */
static void place_as_found(tw_prover *prover, const groups *groups) {
  double found = 0;
  TW_EACH(tw_slot *const, slot, prover->slots) (*slot)->position = 0;
  TW_EACH(const tw_slot_list, group, *groups)
    TW_EACH(tw_slot *const, slot, *group) {
      if ((*slot)->position == 0) (*slot)->position = ++found;
    }
}

typedef struct pull {
  double sum, weight;
} pull;

static void pull_together(const tw_slot_list *group, pull *pulls) {
  double sum = 0, count = group->count;
  TW_EACH(tw_slot *const, slot, *group) sum += (*slot)->index;
  TW_EACH(tw_slot *const, slot, *group) {
    pulls[(*slot)->index].sum += sum / count / count;
    pulls[(*slot)->index].weight += 1 / count;
  }
}

void tw_order_slots(tw_prover *prover) {
  tw_slot_list *slots = &prover->slots;
  groups groups = list_groups(prover);
  if (!groups.count) return;
  place_as_found(prover, &groups);
  sort_by_position(slots);
  for (int round = 0; round < ROUNDS; round++) {
    tw_arena_reset(&prover->scratch);
    pull *pulls = TW_NEW_ARRAY(&prover->scratch, pull, slots->count);
    TW_EACH(const tw_slot_list, group, groups) {
      if (group->count > 1) pull_together(group, pulls);
    }
    for (uint32_t index = 0; index < slots->count; index++)
      slots->items[index]->position = pulls[index].weight > 0 ? pulls[index].sum / pulls[index].weight : index;
    sort_by_position(slots);
  }
}
