/* The store of decision diagrams: their nodes, each made once, and a cache of answers. */
#include "prove/diagrams.h"
#include "base/random.h"

enum {
  FIRST_CAPACITY = 1 << 14,
  AMPLE_CAPACITY = 1 << 18,
  ANSWERS_TO_GROW = 8,
  MOST_NODES = 1 << 25,
  NODES_PER_ANSWER = 2,
  DEEPEST_RECURSION = 20000
};

#define KEPT (UINT32_C(1) << 31)

typedef struct tw_recollection {
  tw_question question;
  uint32_t answer;
} recollection;

static uint32_t mix(uint32_t one, uint32_t two, uint32_t three) {
  uint64_t bits = ((uint64_t)one << 32 | two) * TW_RANDOM_STRIDE;
  return (uint32_t)(((bits ^ bits >> 32) + three) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

/* One block holds twice as many buckets as there are nodes, and the answers. */
static size_t size_of_tables(uint32_t capacity) {
  return (size_t)capacity * 2 * sizeof(uint32_t) + capacity / NODES_PER_ANSWER * sizeof(recollection);
}

TW_INLINE uint32_t *bucket_for(const tw_diagrams *diagrams, const tw_diagram_node *sought) {
  uint32_t mask = diagrams->capacity * 2 - 1;
  uint32_t label = (sought->level * UINT32_C(40503) + sought->from) * UINT32_C(2654435761) + sought->to;
  for (uint32_t at = mix(sought->next, sought->down, label) & mask;; at = (at + 1) & mask) {
    const tw_diagram_node *node = &diagrams->nodes[diagrams->buckets[at]];
    if (!diagrams->buckets[at] ||
        (node->down == sought->down && node->next == sought->next && node->level == sought->level &&
         node->from == sought->from && node->to == sought->to))
      return &diagrams->buckets[at];
  }
}

static void index_nodes(tw_diagrams *diagrams) {
  memset(diagrams->buckets, 0, size_of_tables(diagrams->capacity));
  for (uint32_t index = TW_BLANK + 1; index < diagrams->count; index++) {
    const tw_diagram_node *node = &diagrams->nodes[index];
    if (node->level != TW_NO_LEVEL) *bucket_for(diagrams, node) = index;
  }
}

static void release_tables(tw_diagrams *diagrams) {
  tw_release(diagrams->context, diagrams->buckets, size_of_tables(diagrams->capacity));
  diagrams->buckets = NULL;
}

/* The old tables go first, and the new come last, so that the old and the new are never held together. */
static void resize(tw_diagrams *diagrams, uint32_t capacity) {
  release_tables(diagrams);
  tw_diagram_node *nodes = tw_allocate(diagrams->context, capacity * sizeof *nodes);
  if (diagrams->nodes) memcpy(nodes, diagrams->nodes, diagrams->count * sizeof *nodes);
  tw_close_diagrams(diagrams);
  diagrams->nodes = nodes;
  diagrams->capacity = capacity;
  diagrams->answers = 0;
  diagrams->buckets = tw_allocate(diagrams->context, size_of_tables(capacity));
  diagrams->memory = (recollection *)(diagrams->buckets + (size_t)capacity * 2);
  index_nodes(diagrams);
}

void tw_open_diagrams(tw_diagrams *diagrams, tw_context *context) {
  *diagrams = (tw_diagrams){context, .most_effort = UINT64_MAX};
  resize(diagrams, FIRST_CAPACITY);
  diagrams->nodes[TW_NOTHING] = (tw_diagram_node){TW_NO_LEVEL, .fewest = KEPT - 2};
  diagrams->nodes[TW_BLANK] = (tw_diagram_node){TW_NO_LEVEL, .states = 1};
  diagrams->count = diagrams->live = 2;
}

void tw_close_diagrams(tw_diagrams *diagrams) {
  release_tables(diagrams);
  tw_release(diagrams->context, diagrams->nodes, diagrams->capacity * sizeof(tw_diagram_node));
  diagrams->nodes = NULL;
}

static _Noreturn void give_up(tw_diagrams *diagrams) {
  diagrams->is_spent = true;
  diagrams->depth = 0;
  tw_raise(diagrams->context, "LimitExceeded", TW_NOWHERE,
           TW_FAULT("budget-spent", "the proof has run out of budget", ""));
}

void tw_spend_effort(tw_diagrams *diagrams, uint64_t steps) {
  diagrams->effort += steps;
  if (diagrams->effort > diagrams->most_effort) give_up(diagrams);
}

uint32_t tw_diagram_node_for(tw_diagrams *diagrams, uint32_t level, uint32_t from, uint32_t to, uint32_t down,
                             uint32_t next) {
  if (diagrams->live == MOST_NODES) give_up(diagrams);
  if (diagrams->live == diagrams->capacity) resize(diagrams, diagrams->capacity * 2);
  tw_diagram_node node = {level, from, to, down, .next = next};
  uint32_t *bucket = bucket_for(diagrams, &node);
  if (*bucket) return *bucket;
  tw_diagram_node *nodes = diagrams->nodes;
  uint32_t index = diagrams->first_free ? diagrams->first_free : diagrams->count++;
  if (diagrams->first_free) diagrams->first_free = nodes[index].next;
  node.fewest = nodes[next].fewest <= nodes[down].fewest ? nodes[next].fewest : nodes[down].fewest + 1;
  node.states = nodes[next].states + nodes[down].states * (to - from + 1);
  nodes[index] = node;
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
  if (memcmp(&kept->question, &question, sizeof question) == 0) return true;
  if (++diagrams->depth > DEEPEST_RECURSION) give_up(diagrams);
  return false;
}

uint32_t tw_remember_answer(tw_diagrams *diagrams, tw_question question, uint32_t answer) {
  diagrams->depth--;
  /* Few nodes can still take many answers, as in a long chain of rooms. */
  if (++diagrams->answers > (uint64_t)diagrams->capacity * ANSWERS_TO_GROW && diagrams->capacity < AMPLE_CAPACITY)
    resize(diagrams, diagrams->capacity * 2);
  *place_for(diagrams, question) = (recollection){question, answer};
  return answer;
}

void tw_keep_diagram(tw_diagrams *diagrams, uint32_t handle) {
  for (; handle > TW_BLANK && !(diagrams->nodes[handle].fewest & KEPT); handle = diagrams->nodes[handle].next) {
    diagrams->nodes[handle].fewest |= KEPT;
    tw_keep_diagram(diagrams, diagrams->nodes[handle].down);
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
      *node = (tw_diagram_node){TW_NO_LEVEL, .next = diagrams->first_free};
      diagrams->first_free = index;
    }
  }
  index_nodes(diagrams);
}
