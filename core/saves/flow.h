/* The order in which play comes to the nodes of graph stories, and so which effects lie on each side of a place. */
#ifndef TW_SAVES_FLOW_H
#define TW_SAVES_FLOW_H

#include "saves/outline.h"

/* Between two ranks. One that leads back closes a loop. */
typedef struct tw_edge {
  uint32_t from, to;
  bool is_call;
} tw_edge;

/* A node's `rank` puts it after all that lead to it, except by an edge that closes a loop. */
typedef struct tw_flow {
  uint32_t count;
  uint32_t *loops;             /* by rank: the first of the nodes that it both leads to and is reached from */
  TW_VECTOR(tw_edge) edges;    /* in the order of `from` */
  TW_VECTOR(uint32_t) effects; /* the elements of the nodes that have one */
  TW_VECTOR(uint32_t) menus;   /* and of those that are menus, by rank */
  TW_VECTOR(uint32_t) starts;  /* the ranks of the entries that nothing calls */
  TW_VECTOR(uint32_t) returns; /* and of the nodes that return */
} tw_flow;

/* Ranks the nodes of a program's outline. NULL if it has none. */
const tw_flow *tw_trace_flow(tw_arena *arena, const tw_outline *outline, const tw_names *entries);

/* The element of the node that a block is, or TW_NONE. */
uint32_t tw_node_of_block(const tw_outline *outline, const tw_block *block);

/* These two are for a node of a program's outline. */
static inline bool tw_node_does(const tw_element *node, tw_operation operation) {
  return node->count && node[1].instruction->operation == operation;
}

/* Whether it matters which side of a place it is on. */
static inline bool tw_is_landmark(const tw_element *node) {
  return tw_has_flag(node, TW_REPEATS_EFFECT) || tw_node_does(node, TW_OP_CHOICE);
}

/* Up to 64 places are looked at together, and each has one bit in all of these. A place is the node that play is in,
 * with those of the calls in progress. */
typedef struct tw_sides {
  uint64_t here;                          /* the places that the node is part of */
  uint64_t begins;                        /* those of them at which it has yet to run */
  uint64_t past[TW_VIEWS], due[TW_VIEWS]; /* those that play may have come through it to, and may go on to it from */
  /* The rest is only for working those out. */
  uint64_t leads_to, follows;           /* without going round a loop */
  uint64_t loop_leads_to, loop_follows; /* by any way; only in the first node of a loop */
  uint64_t called_past, called_due;     /* the sides of the calls that lead to it */
} tw_sides;

/* `sides` is by rank, and comes with nothing but `here` and `begins`. */
void tw_find_sides(const tw_flow *flow, tw_sides *sides);

/* What play can do at a node without going through a certain other. */
typedef struct tw_detour {
  bool is_reached; /* from a start */
  bool returns;    /* go on to a return */
  bool is_held;    /* it is a call that cannot come back */
} tw_detour;

/* Fills `ways`, by rank. */
void tw_find_detours(const tw_flow *flow, uint32_t avoided, tw_detour *ways);

#endif
