/* Threads that draw one batch together. Each takes a chunk of the results and formats it into a buffer. The calling
 * thread is one of the workers, and also delivers the buffers in order.
 *
 * Workers report no errors. If anything goes wrong they all stop, and the caller goes on alone from that chunk, so it
 * meets the same error at the same result as it would have without threads. */
#ifndef TW_BATCH_WORKER_POOL_H
#define TW_BATCH_WORKER_POOL_H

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

typedef struct tw_worker_pool_job {
  const tw_batch *batch; /* as for tw_draw_at */
  uint32_t threads;
  uint64_t chunk_size;            /* in results */
  const tw_plugin_copier *copier; /* NULL if no template calls a plugin */
  void (*format_result)(const void *user, tw_buffer *out, tw_drawer *drawer, tw_value result); /* on any thread */
  void (*deliver)(void *user, tw_text bytes, uint64_t results);                                /* it may unwind */
  void *user;
} tw_worker_pool_job;

/* Gives how many results were delivered, from the first. Their credits are added to the drawer's. */
uint64_t tw_worker_pool_run(tw_drawer *drawer, const tw_worker_pool_job *job);

#endif
