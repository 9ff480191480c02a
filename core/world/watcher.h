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

/* How much of a number a read can tell: from `ceiling` up, only its remainder by `period`. A ceiling of 0 tells
 * nothing, and is that of a read which only adds to the number. */
typedef struct tw_precision {
  double ceiling;
  uint32_t period;
} tw_precision;

static const tw_precision tw_only_counted = {0, 1}, tw_only_truth = {1, 1};

typedef struct tw_watcher tw_watcher;
struct tw_block;
struct tw_expression;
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
};

static inline void tw_watch_read(tw_watcher *watcher, tw_place_kind kind, void *place) {
  if (watcher) watcher->read(watcher, kind, place, NULL);
}

static inline void tw_watch_write(tw_watcher *watcher, tw_place_kind kind, void *place) {
  if (watcher) watcher->write(watcher, kind, place);
}

#endif
