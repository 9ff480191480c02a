/* The size of a diagram depends on the order of its slots, and is least when those that change together are neighbours.
 * Each slot is drawn towards the middle of the groups that it is in, again and again (Aloul, Markov and Sakallah's
 * FORCE). */
#include "prove/prover.h"
#include <stdlib.h>

enum { ROUNDS = 40 };

void tw_note_neighbours(tw_prover *prover) {
  tw_slot_list group = {0};
  TW_EACH(tw_slot *const, slot, prover->reads) {
    if (!(*slot)->is_written) *TW_PUSH(&prover->scratch, group) = *slot;
  }
  TW_EACH(tw_slot *const, slot, prover->writes) *TW_PUSH(&prover->scratch, group) = *slot;
  if (group.count > 1)
    tw_names_intern(&prover->arena, &prover->neighbours, tw_bytes_of(group.items, group.count * sizeof(tw_slot *)));
}

typedef struct pull {
  double sum, weight;
} pull;

/* A slot that has never changed takes no room, wherever it is. */
static bool varies(const tw_slot *slot) { return slot->values.count > 1 || (slot->has_numbers && slot->is_heeded); }

static void pull_together(tw_text group, pull *pulls) {
  tw_slot *const *slots = (tw_slot *const *)group.bytes;
  size_t count = group.length / sizeof *slots;
  double sum = 0, changing = 0;
  for (size_t index = 0; index < count; index++) {
    sum += varies(slots[index]) ? slots[index]->index : 0;
    changing += varies(slots[index]);
  }
  for (size_t index = 0; changing > 0 && index < count; index++) {
    pulls[slots[index]->index].sum += sum / changing / changing;
    pulls[slots[index]->index].weight += 1 / changing;
  }
}

static int compare_positions(const void *one, const void *other) {
  const tw_slot *left = *(tw_slot *const *)one, *right = *(tw_slot *const *)other;
  if (left->position != right->position) return left->position < right->position ? -1 : 1;
  return (left->index > right->index) - (left->index < right->index);
}

void tw_order_slots(tw_prover *prover) {
  tw_slot_list *slots = &prover->slots;
  for (int round = 0; round < ROUNDS && slots->count; round++) {
    tw_arena_reset(&prover->scratch);
    pull *pulls = TW_NEW_ARRAY(&prover->scratch, pull, slots->count);
    TW_EACH(const tw_name, group, prover->neighbours) pull_together(group->text, pulls);
    for (uint32_t index = 0; index < slots->count; index++)
      slots->items[index]->position = pulls[index].weight > 0 ? pulls[index].sum / pulls[index].weight : index;
    qsort(slots->items, slots->count, sizeof(tw_slot *), compare_positions);
    for (uint32_t index = 0; index < slots->count; index++) slots->items[index]->index = index;
  }
}
