/* Sets of states, as interval decision diagrams, so that states which share parts share memory and are worked on
 * together. A state gives each slot a code, and an edge stands for a whole run of codes.
 *
 * A tw_set is zero-suppressed: a slot that it does not mention has the code 0, so new slots leave old sets valid. In a
 * tw_pattern, a slot that is not mentioned may have any code. Equal sets have equal handles, and so have equal
 * patterns.
 *
 * BuDDy, CUDD and Sylvan need a fixed set of variables or keep global state, and none mixes the two kinds. */
#ifndef TW_PROVE_DIAGRAMS_H
#define TW_PROVE_DIAGRAMS_H

#include "base/context.h"

/* An update writes a code to some slots, and adds a number to the codes of others. */
typedef uint32_t tw_set, tw_pattern, tw_update;

/* As a set, TW_BLANK holds the one state in which every slot is 0. As a pattern it matches every state, and as an
 * update it does nothing. */
enum { TW_NOTHING, TW_BLANK };

/* The codes from TW_FIRST_NUMBER up are whole numbers in their order, and only those are added to. */
enum { TW_FIRST_NUMBER = 1 << 29, TW_CODE_OF_ZERO = 1 << 30, TW_LAST_CODE = INT32_MAX };

/* Later slots have lower levels, and are nearer the root. */
enum { TW_LAST_SLOT = 1 << 30 };

static inline uint32_t tw_slot_at_level(uint32_t level) { return TW_LAST_SLOT - level; }

/* The level of the two end nodes, which is below all others. */
#define TW_NO_LEVEL UINT32_MAX

/* The codes `from` to `to` of one slot lead `down`. `next` has that slot's lower codes, or else is what follows the
 * code 0. A node of a pattern has no `to`: it reaches up to the node before it. */
typedef struct tw_diagram_node {
  uint32_t level, from, to, down, next;
  uint32_t fewest; /* slots that are not 0, in any state below */
  double states;
} tw_diagram_node;

typedef struct tw_diagrams {
  tw_context *context;
  tw_diagram_node *nodes;
  uint32_t *buckets;
  struct tw_recollection *memory;
  uint32_t capacity, count, first_free, live;
  uint64_t answers;             /* that have been worked out since the tables last grew */
  uint32_t depth;               /* of the operation in progress */
  uint64_t effort, most_effort; /* in steps; past the most, or when nodes run out, `is_spent` is set and it unwinds */
  bool is_spent;
} tw_diagrams;

/* In a pattern, a run of codes. In a state, and in an update, only `from` is used. */
typedef struct tw_binding {
  uint32_t slot, from, to;
  bool is_added;
} tw_binding;

typedef TW_VECTOR(tw_binding) tw_bindings;

/* ---- diagrams.c: nodes, each made once, and a cache of answers ---- */

void tw_open_diagrams(tw_diagrams *diagrams, tw_context *context);
void tw_close_diagrams(tw_diagrams *diagrams);
void tw_spend_effort(tw_diagrams *diagrams, uint64_t steps);

/* Collecting garbage: keep every handle that is still wanted, then sweep. */
void tw_keep_diagram(tw_diagrams *diagrams, uint32_t handle);
void tw_sweep_diagrams(tw_diagrams *diagrams);

uint32_t tw_diagram_node_for(tw_diagrams *diagrams, uint32_t level, uint32_t from, uint32_t to, uint32_t down,
                             uint32_t next);

/* Operations count from 1, and stay below 16. */
typedef struct tw_question {
  uint32_t operation, first, second, third;
} tw_question;

/* Answers are kept for as long as there is room. One that is not recalled must be worked out, and then remembered. */
bool tw_recall_answer(tw_diagrams *diagrams, tw_question question, uint32_t *answer);
uint32_t tw_remember_answer(tw_diagrams *diagrams, tw_question question, uint32_t answer);

/* ---- state_sets.c ---- */

static inline double tw_size_of_set(const tw_diagrams *diagrams, tw_set set) { return diagrams->nodes[set].states; }

tw_set tw_union(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_difference(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_intersection(tw_diagrams *diagrams, tw_set one, tw_set other);
tw_set tw_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern);
tw_set tw_not_matching(tw_diagrams *diagrams, tw_set set, tw_pattern pattern);
tw_pattern tw_either(tw_diagrams *diagrams, tw_pattern one, tw_pattern other);

/* The bindings must be in the order of their slots. */
tw_pattern tw_pattern_of(tw_diagrams *diagrams, const tw_bindings *bindings);
tw_update tw_update_of(tw_diagrams *diagrams, const tw_bindings *bindings);
bool tw_only_adds(const tw_diagrams *diagrams, tw_update update);

/* 1 if it raises more counters than it lowers, -1 if fewer, and else 0. */
int tw_direction_of_update(const tw_diagrams *diagrams, tw_update update);

/* The states of `set` after an update; and those of them that it turns into one of `target`. */
tw_set tw_after_update(tw_diagrams *diagrams, tw_set set, tw_update update);
tw_set tw_before_update(tw_diagrams *diagrams, tw_set set, tw_update update, tw_set target);

/* A box is a set in which the slots vary independently. These give the smallest that holds a set; and two boxes. */
tw_set tw_box_around(tw_diagrams *diagrams, tw_set set);
tw_set tw_box_around_both(tw_diagrams *diagrams, tw_set one, tw_set other);

/* The set of one state, among those with the fewest slots that are not 0. */
tw_set tw_plainest_state(tw_diagrams *diagrams, tw_set set);

/* The codes of a set of one state that are not 0. */
void tw_spell_state(const tw_diagrams *diagrams, tw_set state, tw_arena *arena, tw_bindings *bindings);

#endif
