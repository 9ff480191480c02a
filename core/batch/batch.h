/* A draw: a run of results from one seed. Result i has a random stream of its own, so a run can be cut anywhere. */
#ifndef TW_BATCH_BATCH_H
#define TW_BATCH_BATCH_H

#include "tables/drawer.h"
#include "tables/state.h"

typedef struct tw_batch {
  const tw_catalog *catalog;
  const tw_generator *generator;
  uint64_t key; /* from the seed */
  uint64_t start, count;
  bool unique, resume;
  tw_text unique_by; /* empty, or the path of the part by which results are told apart */
  tw_value decks;    /* the records of tables/decks.h, or null */
  tw_value state;    /* from tw_read_draw_state */
  /* Of the draw that this one resumes, or null: its `dealt`, and the sequence of its results. */
  tw_value dealt, earlier_results;
  bool is_in_game;
  tw_items *warnings; /* as for tw_starting_state; they last until the drawer's next draw */
} tw_batch;

typedef struct tw_receiver tw_receiver;

struct tw_receiver {
  void (*receive)(tw_receiver *receiver, tw_value result); /* the result lasts until it returns */
  /* Called once `receive` has set `wants_rest`, with the results still to come. It may draw the first of them by its
   * own means, and returns how many it did. */
  uint64_t (*take_over)(tw_receiver *receiver, const tw_batch *rest);
  bool wants_rest;
};

/* Its values last until the drawer's next draw. */
typedef struct tw_batch_outcome {
  uint64_t made, next_start;
  tw_value state;        /* null for a generator without state */
  tw_value attributions; /* null when there are none */
  tw_value dealt;        /* hashes of all results so far; null when the results alone say what has been dealt */
  tw_value decks;        /* their records, or null */
} tw_batch_outcome;

tw_batch_outcome tw_draw_batch(tw_drawer *drawer, const tw_batch *batch, tw_receiver *receiver);

/* One result of a batch that is not unique, and whose state no result changes. It lasts until the next. */
tw_value tw_draw_at(tw_drawer *drawer, const tw_batch *batch, uint64_t index);

/* One result, copied to `arena`. */
tw_value tw_draw_one(tw_drawer *drawer, const tw_batch *batch, tw_arena *arena, tw_batch_outcome *outcome);

/* Whether a result may depend on the cards that those before it were dealt. */
bool tw_may_deal(tw_arena *arena, const tw_batch *batch);

#endif
