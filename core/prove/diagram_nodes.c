/* The memory of decision diagrams: their nodes, each made once, and the answers already worked out. */
#include "base/random.h"
#include "prove/diagrams.h"

enum { FIRST_CAPACITY = 1 << 14, MOST_NODES = 1 << 25, NODES_PER_ANSWER = 2 };

#define KEPT (UINT32_C(1) << 31)

typedef struct tw_recollection {
  tw_question question;
  uint32_t answer;
} recollection;

static uint32_t mix(uint32_t one, uint32_t two, uint32_t three) {
  uint64_t bits = ((uint64_t)one << 32 | two) * TW_RANDOM_STRIDE;
  return (uint32_t)(((bits ^ bits >> 32) + three) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

/* One block holds the nodes, twice as many buckets, and the answers. */
static size_t size_for(uint32_t capacity) {
  return capacity * (sizeof(tw_diagram_node) + 2 * sizeof(uint32_t)) +
         capacity / NODES_PER_ANSWER * sizeof(recollection);
}

static uint32_t *bucket_for(const tw_diagrams *diagrams, uint32_t bit, uint32_t low, uint32_t high) {
  uint32_t mask = diagrams->capacity * 2 - 1;
  for (uint32_t at = mix(low, high, bit) & mask;; at = (at + 1) & mask) {
    const tw_diagram_node *node = &diagrams->nodes[diagrams->buckets[at]];
    if (!diagrams->buckets[at] || (node->bit == bit && node->low == low && node->high == high))
      return &diagrams->buckets[at];
  }
}

static void index_nodes(tw_diagrams *diagrams) {
  memset(diagrams->buckets, 0, size_for(diagrams->capacity) - diagrams->capacity * sizeof(tw_diagram_node));
  for (uint32_t index = TW_BLANK + 1; index < diagrams->count; index++) {
    const tw_diagram_node *node = &diagrams->nodes[index];
    if (node->bit != TW_NO_BIT) *bucket_for(diagrams, node->bit, node->low, node->high) = index;
  }
}

static void resize(tw_diagrams *diagrams, uint32_t capacity) {
  tw_diagram_node *nodes = tw_allocate(diagrams->context, size_for(capacity));
  if (diagrams->nodes) memcpy(nodes, diagrams->nodes, diagrams->count * sizeof *nodes);
  tw_close_diagrams(diagrams);
  diagrams->nodes = nodes;
  diagrams->capacity = capacity;
  diagrams->buckets = (uint32_t *)(nodes + capacity);
  diagrams->memory = (recollection *)(diagrams->buckets + (size_t)capacity * 2);
  index_nodes(diagrams);
}

void tw_open_diagrams(tw_diagrams *diagrams, tw_context *context) {
  *diagrams = (tw_diagrams){context, .most_effort = UINT64_MAX};
  resize(diagrams, FIRST_CAPACITY);
  diagrams->nodes[TW_NOTHING] = (tw_diagram_node){TW_NO_BIT, .fewest = KEPT - 2};
  diagrams->nodes[TW_BLANK] = (tw_diagram_node){TW_NO_BIT, .states = 1};
  diagrams->count = diagrams->live = 2;
}

void tw_close_diagrams(tw_diagrams *diagrams) {
  if (diagrams->nodes) tw_release(diagrams->context, diagrams->nodes, size_for(diagrams->capacity));
  diagrams->nodes = NULL;
}

static _Noreturn void give_up(tw_diagrams *diagrams) {
  diagrams->is_spent = true;
  tw_raise(diagrams->context, "LimitExceeded", TW_NOWHERE,
           TW_FAULT("budget-spent", "the proof has run out of budget", ""));
}

void tw_spend_effort(tw_diagrams *diagrams, uint64_t steps) {
  diagrams->effort += steps;
  if (diagrams->effort > diagrams->most_effort) give_up(diagrams);
}

uint32_t tw_diagram_node_for(tw_diagrams *diagrams, uint32_t bit, uint32_t low, uint32_t high) {
  if (diagrams->live == MOST_NODES) give_up(diagrams);
  if (diagrams->live == diagrams->capacity) resize(diagrams, diagrams->capacity * 2);
  uint32_t *bucket = bucket_for(diagrams, bit, low, high);
  if (*bucket) return *bucket;
  tw_diagram_node *nodes = diagrams->nodes;
  uint32_t index = diagrams->first_free ? diagrams->first_free : diagrams->count++;
  if (diagrams->first_free) diagrams->first_free = nodes[index].low;
  uint32_t fewest = nodes[low].fewest <= nodes[high].fewest ? nodes[low].fewest : nodes[high].fewest + 1;
  nodes[index] = (tw_diagram_node){bit, low, high, fewest, nodes[low].states + nodes[high].states};
  diagrams->live++;
  return *bucket = index;
}

static recollection *place_for(const tw_diagrams *diagrams, tw_question question) {
  uint32_t hash = mix(question.first, question.second, question.third * 16 + question.operation);
  return &diagrams->memory[hash & (diagrams->capacity / NODES_PER_ANSWER - 1)];
}

bool tw_recall_answer(tw_diagrams *diagrams, tw_question question, uint32_t *answer) {
  tw_spend_effort(diagrams, 1);
  const recollection *kept = place_for(diagrams, question);
  *answer = kept->answer;
  return memcmp(&kept->question, &question, sizeof question) == 0;
}

uint32_t tw_remember_answer(tw_diagrams *diagrams, tw_question question, uint32_t answer) {
  *place_for(diagrams, question) = (recollection){question, answer};
  return answer;
}

void tw_keep_diagram(tw_diagrams *diagrams, uint32_t handle) {
  for (; handle > TW_BLANK && !(diagrams->nodes[handle].fewest & KEPT); handle = diagrams->nodes[handle].low) {
    diagrams->nodes[handle].fewest |= KEPT;
    tw_keep_diagram(diagrams, diagrams->nodes[handle].high);
  }
}

void tw_sweep_diagrams(tw_diagrams *diagrams) {
  diagrams->first_free = 0;
  diagrams->live = 2;
  for (uint32_t index = diagrams->count; --index > TW_BLANK;) {
    tw_diagram_node *node = &diagrams->nodes[index];
    if (node->fewest & KEPT) {
      node->fewest &= ~KEPT;
      diagrams->live++;
    } else {
      *node = (tw_diagram_node){TW_NO_BIT, .low = diagrams->first_free};
      diagrams->first_free = index;
    }
  }
  index_nodes(diagrams);
}
