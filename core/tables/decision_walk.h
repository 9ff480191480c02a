/* Draws whose decisions are made in order, and not by a random stream, to learn what a generator can give. A drawer
 * that has a walk asks it at each decision. One *run* makes one result, and a walk is many runs.
 *
 * Every run that is not abandoned is one that some stream could make. */
#ifndef TW_TABLES_DECISION_WALK_H
#define TW_TABLES_DECISION_WALK_H

#include "tables/template.h"

/* A field with a `count` of which only some parts are needed. pruning.c makes these. */
typedef struct tw_partial_list {
  /* What to draw for each item, up to the last that is needed; NULL for one that is not. */
  TW_VECTOR(const tw_generator *) items;
} tw_partial_list;

typedef struct tw_decision_walk {
  enum tw_walk_manner {
    /* Every combination of decisions. */
    TW_WALK_EXACT,
    /* The same, but the items of a partial list are drawn as if they were free to repeat. That needs far fewer runs,
     * and may add results which cannot come up. */
    TW_WALK_LOOSE,
    /* Each alternative of each decision once, in no particular combination. */
    TW_WALK_SWEEP,
  } manner;
  tw_arena *arena;
  tw_drawer *sampler;       /* for a loose walk: a drawer that has no walk */
  uint64_t work, most_work; /* in the units of tw_work_of_result; the caller adds that of each run */
  bool has_given_up;        /* there are too many ways to go */
  bool is_abandoned;        /* this run is to be ignored, and the stream makes the rest of its decisions */
  /* The decisions of this run. They are followed as far as they go, and then extended with first alternatives. */
  TW_VECTOR(struct tw_walk_fork) forks;
  uint32_t next_fork;
  double chance; /* the product of the probabilities of those decisions */
  /* Of a sweep: how many alternatives each place has tried, and how many places have more to try. */
  tw_names tried;
  uint32_t unfinished;
} tw_decision_walk;

/* Whether decisions are being combined, so that a loop which tries until it succeeds must not be run as it stands. */
static inline bool tw_is_forking(const tw_decision_walk *walk) {
  return walk && walk->manner != TW_WALK_SWEEP && !walk->is_abandoned;
}

/* Readies the next run. False after the last, or if the walk has given up. */
bool tw_next_run(tw_decision_walk *walk);

/* The cost of the drawer's latest result, of which one unit is about that of a pick. */
uint64_t tw_work_of_result(const tw_drawer *drawer);

/* ---- For the code that draws. Each needs a drawer that has a walk. ---- */

/* One of `count` alternatives. `running_weights` is NULL if they are equally likely. */
uint64_t tw_walk_among(tw_drawer *drawer, uint64_t count, const uint64_t *running_weights);

/* For a try that changed nothing and would be made again: other runs take the tries that succeed. */
void tw_abandon_run(tw_decision_walk *walk);

/* For decisions that cannot be walked. */
void tw_give_up_walk(tw_decision_walk *walk);

/* Where to keep a pool that is the same in every run which has decided alike so far. It holds NULL at first. */
const tw_pool **tw_pool_at_this_point(tw_decision_walk *walk);

/* tw_generate_distinct, for a walk that is forking. `partial` may be NULL. */
tw_value tw_walk_distinct(tw_drawer *drawer, const tw_generator *generator, tw_value with, uint64_t count,
                          const tw_partial_list *partial);

#endif
