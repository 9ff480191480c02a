/* The prover's view of a game in play. It is told of each place in the state before that is read or written, and it
 * makes the decisions of chance. A read that goes past it would make proofs wrong. */
#ifndef TW_WORLD_WATCHER_H
#define TW_WORLD_WATCHER_H

#include "world/schema.h"

typedef enum tw_place_kind {
  TW_PLACE_CELL,    /* a tw_value */
  TW_PLACE_COUNTER, /* the same, in TW_COUNTERS */
  TW_PLACE_ITEM,    /* a bool of a bag */
  TW_PLACE_ROOM,    /* the uint32_t of a parked player */
  TW_PLACE_STORE,   /* a plugin's whole tw_store */
  TW_PLACE_SCRIPT,  /* the fiber of a script, which has no fixed place */
} tw_place_kind;

/* How much of a value a read can tell. */
typedef struct tw_precision {
  double ceiling;     /* every number below it, unless it is 0 */
  uint32_t period;    /* the remainder by this */
  tw_items constants; /* on which side of each the value lies; with none of these three, whether it is true */
  /* It tells nothing, and only adds to the number. The `constants` are then those that the sum is clamped to. */
  bool only_adds;
} tw_precision;

static const tw_precision tw_only_counted = {.period = 1, .only_adds = true}, tw_only_truth = {.period = 1};

typedef struct tw_watcher tw_watcher;
struct tw_batch;
struct tw_block;
struct tw_draw_use;
struct tw_expression;
struct tw_fiber;
struct tw_script;

struct tw_watcher {
  /* The prover knows a place by its address, and writes to it when it loads a state. A NULL `precision` is exact. */
  void (*read)(tw_watcher *watcher, tw_place_kind kind, void *place, const tw_precision *precision);
  void (*write)(tw_watcher *watcher, tw_place_kind kind, void *place);
  void (*read_named)(tw_watcher *watcher, tw_space space, tw_text name);     /* a cell that may have no place yet */
  void (*touch_script)(tw_watcher *watcher, const struct tw_script *script); /* both reads and writes its fiber */
  const tw_precision *(*precision_of)(tw_watcher *watcher, const struct tw_expression *expression);
  void (*read_bag_order)(tw_watcher *watcher);
  void (*simplify)(tw_watcher *watcher, const char *how); /* what is running takes different states for one */
  void (*enter)(tw_watcher *watcher, const struct tw_block *block);
  uint64_t (*decide)(tw_watcher *watcher, tw_position site, uint64_t bound, uint32_t barred);
  /* The same for an expression whose value is `least` plus `step` times the outcome. */
  uint64_t (*decide_number)(tw_watcher *watcher, const struct tw_expression *roll, uint64_t bound, double least,
                            double step);
  /* The decision of a draw from a table: it gives the batch's key. */
  uint64_t (*draw)(tw_watcher *watcher, tw_position site, const struct tw_batch *batch, const struct tw_draw_use *use);
  bool (*is_pure)(tw_watcher *watcher, const struct tw_expression *expression); /* so it need not be worked out */
  bool (*pauses)(tw_watcher *watcher, struct tw_fiber *fiber); /* before a step; if so, it has posted an event */
};

static inline void tw_watch_read(tw_watcher *watcher, tw_place_kind kind, void *place) {
  if (watcher) watcher->read(watcher, kind, place, NULL);
}

static inline void tw_watch_write(tw_watcher *watcher, tw_place_kind kind, void *place) {
  if (watcher) watcher->write(watcher, kind, place);
}

#endif
