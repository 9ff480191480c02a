/* Threads that draw one batch together. Each takes a stretch of the results and spells it into a buffer. The thread
 * that called them is one of them, and also delivers the buffers in order. They report no errors: whatever goes wrong,
 * they stop, and the caller goes on alone from there, so that it meets the same fault in the same place as it would
 * have without them. */
#ifndef TW_TABLES_CREW_H
#define TW_TABLES_CREW_H

#include "batch/batch.h"

/* How a thread gets plugins of its own. `open` may unwind, and `close` takes what it left in `*copy`. */
typedef struct tw_plugin_copier {
  const tw_registry *(*open)(void *user, tw_context *context, void **copy);
  /* Whether a copy is as it was when it loaded; for NULL, whether the original is. If not, results depend on those
   * before them. */
  bool (*is_unchanged)(void *user, void *copy);
  void (*close)(void *user, void *copy);
  void *user;
} tw_plugin_copier;

typedef struct tw_crew_work {
  const tw_batch *batch; /* as for tw_draw_at */
  uint32_t threads;
  uint64_t stretch;
  const tw_plugin_copier *copier; /* NULL if no template calls a plugin */
  void (*spell)(const void *user, tw_buffer *out, tw_drawer *drawer, tw_value result); /* on any thread */
  void (*deliver)(void *user, tw_text bytes, uint64_t results);                        /* it may unwind */
  void *user;
} tw_crew_work;

/* Gives how many results were delivered, from the first. Their credits are added to the drawer's. */
uint64_t tw_draw_together(tw_drawer *drawer, const tw_crew_work *work);

#endif
