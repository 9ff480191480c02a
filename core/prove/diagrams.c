/* Decision diagrams: their nodes, each made once; a cache of answers; and the operations on sets of states. */
#include "prove/diagrams.h"
#include "base/random.h"

/* The bit of the two end nodes, which is below all others. */
#define NO_BIT UINT32_MAX

typedef struct tw_question {
  uint32_t operation, first, second, third;
} tw_question;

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
    if (node->bit != NO_BIT) *bucket_for(diagrams, node->bit, node->low, node->high) = index;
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
  diagrams->nodes[TW_NOTHING] = (tw_diagram_node){NO_BIT, .fewest = KEPT - 2};
  diagrams->nodes[TW_BLANK] = (tw_diagram_node){NO_BIT, .states = 1};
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

static uint32_t node_for(tw_diagrams *diagrams, uint32_t bit, uint32_t low, uint32_t high) {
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

/* Answers are remembered for as long as there is room. Operations count from 1. */
static bool recall_answer(tw_diagrams *diagrams, tw_question question, uint32_t *answer) {
  tw_spend_effort(diagrams, 1);
  const recollection *kept = place_for(diagrams, question);
  *answer = kept->answer;
  return memcmp(&kept->question, &question, sizeof question) == 0;
}

static uint32_t remember_answer(tw_diagrams *diagrams, tw_question question, uint32_t answer) {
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
      *node = (tw_diagram_node){NO_BIT, .low = diagrams->first_free};
      diagrams->first_free = index;
    }
  }
  index_nodes(diagrams);
}

/* ---- Sets of states ---- */

/* A value v is spelt so that no spelling begins another: with n the place of the top bit of v + 1, the slot's first n
 * bits are set and the next is clear, and the bits of v + 1 below its top one end the slot. Later slots are nearer the
 * root, so that what a game has only just come to is cheap to change. */

enum { BITS_PER_SLOT = 64, LAST_SLOT = (1 << 25) - 1 };

typedef enum operation { UNION = 1, DIFFERENCE, MATCHING, NOT_MATCHING, EITHER, FORGET, AFTER, BEFORE } operation;

static uint32_t bit_of(const tw_diagrams *diagrams, uint32_t handle) { return diagrams->nodes[handle].bit; }
static uint32_t level_of(const tw_diagrams *diagrams, uint32_t handle) {
  return bit_of(diagrams, handle) / BITS_PER_SLOT;
}

static uint32_t top_bit(const tw_diagrams *diagrams, uint32_t one, uint32_t other) {
  return bit_of(diagrams, one) < bit_of(diagrams, other) ? bit_of(diagrams, one) : bit_of(diagrams, other);
}

typedef struct halves {
  uint32_t low, high;
} halves;

static halves halves_of_set(const tw_diagrams *diagrams, tw_set set, uint32_t bit) {
  const tw_diagram_node *node = &diagrams->nodes[set];
  return node->bit == bit ? (halves){node->low, node->high} : (halves){set, TW_NOTHING};
}

static halves halves_of_pattern(const tw_diagrams *diagrams, tw_pattern pattern, uint32_t bit) {
  const tw_diagram_node *node = &diagrams->nodes[pattern];
  return node->bit == bit ? (halves){node->low, node->high} : (halves){pattern, pattern};
}

static tw_set make_set(tw_diagrams *diagrams, uint32_t bit, tw_set low, tw_set high) {
  return high ? node_for(diagrams, bit, low, high) : low;
}

static tw_pattern make_pattern(tw_diagrams *diagrams, uint32_t bit, tw_pattern low, tw_pattern high) {
  return low == high ? low : node_for(diagrams, bit, low, high);
}

tw_set tw_union(tw_diagrams *diagrams, tw_set one, tw_set other) {
  if (!one || !other || one == other) return one ? one : other;
  tw_question question = {UNION, one < other ? one : other, one < other ? other : one, 0};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  uint32_t bit = top_bit(diagrams, one, other);
  halves left = halves_of_set(diagrams, one, bit), right = halves_of_set(diagrams, other, bit);
  tw_set low = tw_union(diagrams, left.low, right.low), high = tw_union(diagrams, left.high, right.high);
  return remember_answer(diagrams, question, make_set(diagrams, bit, low, high));
}

tw_set tw_difference(tw_diagrams *diagrams, tw_set one, tw_set other) {
  if (!one || !other || one == other) return one == other ? TW_NOTHING : one;
  tw_question question = {DIFFERENCE, one, other, 0};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  uint32_t bit = top_bit(diagrams, one, other);
  halves left = halves_of_set(diagrams, one, bit), right = halves_of_set(diagrams, other, bit);
  tw_set low = tw_difference(diagrams, left.low, right.low), high = tw_difference(diagrams, left.high, right.high);
  return remember_answer(diagrams, question, make_set(diagrams, bit, low, high));
}

tw_set tw_intersection(tw_diagrams *diagrams, tw_set one, tw_set other) {
  return tw_before_change(diagrams, one, TW_BLANK, other);
}

static tw_set sift(tw_diagrams *diagrams, operation kept, tw_set set, tw_pattern pattern) {
  while (bit_of(diagrams, pattern) < bit_of(diagrams, set)) pattern = diagrams->nodes[pattern].low;
  if (!set || pattern <= TW_BLANK) return (pattern == TW_BLANK) == (kept == MATCHING) ? set : TW_NOTHING;
  tw_question question = {kept, set, pattern, 0};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  tw_diagram_node node = diagrams->nodes[set];
  halves wanted = halves_of_pattern(diagrams, pattern, node.bit);
  tw_set low = node.low ? sift(diagrams, kept, node.low, wanted.low) : TW_NOTHING;
  tw_set high = sift(diagrams, kept, node.high, wanted.high);
  answer = low == node.low && high == node.high ? set : make_set(diagrams, node.bit, low, high);
  return remember_answer(diagrams, question, answer);
}

tw_set tw_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern) {
  return sift(diagrams, MATCHING, set, pattern);
}

tw_set tw_not_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern) {
  return sift(diagrams, NOT_MATCHING, set, pattern);
}

tw_pattern tw_either(tw_diagrams *diagrams, tw_pattern one, tw_pattern other) {
  if (one == TW_BLANK || other == TW_BLANK) return TW_BLANK;
  if (!one || !other || one == other) return one ? one : other;
  tw_question question = {EITHER, one < other ? one : other, one < other ? other : one, 0};
  tw_pattern answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  uint32_t bit = top_bit(diagrams, one, other);
  halves left = halves_of_pattern(diagrams, one, bit), right = halves_of_pattern(diagrams, other, bit);
  tw_pattern low = tw_either(diagrams, left.low, right.low), high = tw_either(diagrams, left.high, right.high);
  return remember_answer(diagrams, question, make_pattern(diagrams, bit, low, high));
}

static uint32_t length_of(uint32_t value) {
  uint32_t length = 0;
  while (((uint64_t)value + 1) >> (length + 1)) length++;
  return length;
}

uint32_t tw_bits_of_value(uint32_t value) { return 2 * length_of(value) + 1; }

static tw_pattern require_bit(tw_diagrams *diagrams, uint32_t bit, bool is_set, tw_pattern rest) {
  return make_pattern(diagrams, bit, is_set ? TW_NOTHING : rest, is_set ? rest : TW_NOTHING);
}

tw_pattern tw_pattern_of(tw_diagrams *diagrams, const tw_bindings *bindings) {
  tw_pattern pattern = TW_BLANK;
  TW_EACH(const tw_binding, binding, *bindings) {
    uint32_t first = (LAST_SLOT - binding->slot) * BITS_PER_SLOT, length = length_of(binding->value);
    for (uint32_t place = 0; place < length; place++)
      pattern = require_bit(diagrams, first + BITS_PER_SLOT - 1 - place, (binding->value + 1) >> place & 1, pattern);
    for (uint32_t place = length + 1; place-- > 0;)
      pattern = require_bit(diagrams, first + place, place < length, pattern);
  }
  return pattern;
}

/* `set` has no bit above the level's. */
static tw_set forget_level(tw_diagrams *diagrams, tw_set set, uint32_t level) {
  if (level_of(diagrams, set) != level) return set;
  tw_question question = {FORGET, set, 0, 0};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  tw_diagram_node node = diagrams->nodes[set];
  tw_set low = forget_level(diagrams, node.low, level), high = forget_level(diagrams, node.high, level);
  return remember_answer(diagrams, question, tw_union(diagrams, low, high));
}

static tw_set write_level(tw_diagrams *diagrams, tw_set rest, tw_pattern change, uint32_t level) {
  if (level_of(diagrams, change) != level) return tw_after_change(diagrams, rest, change);
  tw_diagram_node node = diagrams->nodes[change];
  tw_set below = write_level(diagrams, rest, node.high ? node.high : node.low, level);
  return node.high ? make_set(diagrams, node.bit, TW_NOTHING, below) : below;
}

tw_set tw_after_change(tw_diagrams *diagrams, tw_set set, tw_pattern change) {
  if (!set || change == TW_BLANK) return set;
  tw_question question = {AFTER, set, change, 0};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  uint32_t level = level_of(diagrams, change);
  if (level_of(diagrams, set) >= level)
    return remember_answer(diagrams, question,
                           write_level(diagrams, forget_level(diagrams, set, level), change, level));
  tw_diagram_node node = diagrams->nodes[set];
  tw_set low = tw_after_change(diagrams, node.low, change), high = tw_after_change(diagrams, node.high, change);
  return remember_answer(diagrams, question, make_set(diagrams, node.bit, low, high));
}

/* Goes past the change's first slot, to the part of `target` that has that value there. */
static tw_set before_rest(tw_diagrams *diagrams, tw_set set, tw_pattern change, tw_set target) {
  const tw_diagram_node *nodes = diagrams->nodes;
  uint32_t level = level_of(diagrams, change);
  while (level_of(diagrams, change) == level) {
    while (nodes[target].bit < nodes[change].bit) target = nodes[target].low;
    halves parts = halves_of_set(diagrams, target, nodes[change].bit);
    target = nodes[change].high ? parts.high : parts.low;
    change = nodes[change].high ? nodes[change].high : nodes[change].low;
  }
  return tw_before_change(diagrams, set, change, target);
}

tw_set tw_before_change(tw_diagrams *diagrams, tw_set set, tw_pattern change, tw_set target) {
  if (!set || !target) return TW_NOTHING;
  if (change == TW_BLANK && set == target) return set;
  tw_question question = {BEFORE, set, target, change};
  tw_set answer;
  if (recall_answer(diagrams, question, &answer)) return answer;
  uint32_t level = level_of(diagrams, change), bit = top_bit(diagrams, set, target);
  bool is_written = bit / BITS_PER_SLOT >= level;
  if (is_written && level_of(diagrams, set) != level)
    return remember_answer(diagrams, question, before_rest(diagrams, set, change, target));
  if (is_written) bit = bit_of(diagrams, set);
  halves from = halves_of_set(diagrams, set, bit);
  halves to = is_written ? (halves){target, target} : halves_of_set(diagrams, target, bit);
  tw_set low = tw_before_change(diagrams, from.low, change, to.low);
  tw_set high = tw_before_change(diagrams, from.high, change, to.high);
  return remember_answer(diagrams, question, make_set(diagrams, bit, low, high));
}

tw_set tw_plainest_state(tw_diagrams *diagrams, tw_set set) {
  while (set > TW_BLANK && diagrams->nodes[diagrams->nodes[set].low].fewest == diagrams->nodes[set].fewest)
    set = diagrams->nodes[set].low;
  tw_diagram_node node = diagrams->nodes[set];
  return node.states <= 1 ? set : make_set(diagrams, node.bit, TW_NOTHING, tw_plainest_state(diagrams, node.high));
}

void tw_spell_state(const tw_diagrams *diagrams, tw_set state, tw_arena *arena, tw_bindings *bindings) {
  bindings->count = 0;
  while (state > TW_BLANK) {
    uint32_t level = level_of(diagrams, state), top = 1, lower = 0;
    for (; level_of(diagrams, state) == level; state = diagrams->nodes[state].high) {
      uint32_t place = bit_of(diagrams, state) % BITS_PER_SLOT;
      if (place < BITS_PER_SLOT / 2)
        top <<= 1;
      else
        lower |= UINT32_C(1) << (BITS_PER_SLOT - 1 - place);
    }
    *TW_PUSH(arena, *bindings) = (tw_binding){LAST_SLOT - level, top + lower - 1};
  }
}
