/* Sets of states, as decision diagrams, so that states which share parts share memory and are worked on together.
 *
 * A state gives each slot a small number, which is spelt in bits. A tw_set is a zero-suppressed diagram: a bit that it
 * does not mention is 0, so new slots and longer numbers leave old sets valid. A tw_pattern is an ordinary one: a bit
 * that it does not mention may be anything. Equal sets have equal handles, and so have equal patterns.
 *
 * BuDDy, CUDD and Sylvan need a fixed set of variables or keep global state, and none mixes the two kinds. */
#ifndef TW_PROVE_DIAGRAMS_H
#define TW_PROVE_DIAGRAMS_H

#include "base/context.h"

typedef uint32_t tw_set, tw_pattern;

/* As a set, TW_BLANK holds the one state in which every slot is 0. As a pattern it matches every state. */
enum { TW_NOTHING, TW_BLANK };

typedef struct tw_diagram_node {
  uint32_t bit, low, high;
  uint32_t fewest; /* set bits in any state below */
  double states;
} tw_diagram_node;

typedef struct tw_diagrams {
  tw_context *context;
  tw_diagram_node *nodes;
  uint32_t *buckets;
  struct tw_recollection *memory;
  uint32_t capacity, count, first_free, live;
  uint64_t effort, most_effort; /* in steps; past the most, or when nodes run out, `is_spent` is set and it unwinds */
  bool is_spent;
} tw_diagrams;

typedef struct tw_binding {
  uint32_t slot, value;
} tw_binding;

typedef TW_VECTOR(tw_binding) tw_bindings;

void tw_open_diagrams(tw_diagrams *diagrams, tw_context *context);
void tw_close_diagrams(tw_diagrams *diagrams);
void tw_spend_effort(tw_diagrams *diagrams, uint64_t steps);

/* How many bits of a diagram's depth a slot needs once it has this value. */
uint32_t tw_bits_of_value(uint32_t value);

static inline double tw_size_of_set(const tw_diagrams *diagrams, tw_set set) { return diagrams->nodes[set].states; }

tw_set tw_union(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_difference(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_intersection(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern);
tw_set tw_not_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern);
tw_pattern tw_either(tw_diagrams *diagrams, tw_pattern one, tw_pattern other);

/* The pattern of the states that have these values, which must be in the order of their slots. */
tw_pattern tw_pattern_of(tw_diagrams *diagrams, const tw_bindings *bindings);

/* `change` comes from tw_pattern_of. The states of `set` once its values are written; and those of them that this
 * turns into one of `target`. */
tw_set tw_after_change(tw_diagrams *diagrams, tw_set set, tw_pattern change);
tw_set tw_before_change(tw_diagrams *diagrams, tw_set set, tw_pattern change, tw_set target);

/* The set of one state, among those with the fewest bits set. */
tw_set tw_plainest_state(tw_diagrams *diagrams, tw_set set);

/* The values of a set of one state that are not 0. */
void tw_spell_state(const tw_diagrams *diagrams, tw_set state, tw_arena *arena, tw_bindings *bindings);

/* Collecting garbage: keep every handle that is still wanted, then sweep. */
void tw_keep_diagram(tw_diagrams *diagrams, uint32_t handle);
void tw_sweep_diagrams(tw_diagrams *diagrams);

#endif
