#include "batch/worker_pool.h"

#include "base/platform.h"

enum {
  OUTPUTS_PER_WORKER = 16, /* so that a worker need not wait for a slower one, or for the delivery */
  CACHE_LINE = 128,
};

/* One chunk's formatted results, and the credits that were new to its worker. Only that worker touches it until it is
 * put in `ready`. */
typedef struct output {
  tw_arena arena;
  tw_buffer bytes;
  TW_VECTOR(const tw_value *) credits;
  bool is_taken;
} output;

typedef struct tw_worker_pool tw_worker_pool;

typedef struct worker {
  tw_worker_pool *pool;
  tw_thread thread;
  tw_context context;
  tw_drawer drawer;
  void *plugins;
  output outputs[OUTPUTS_PER_WORKER];
  uint64_t chunk;           /* the latest that it took */
  char padding[CACHE_LINE]; /* so that no two workers write to one cache line */
} worker;

struct tw_worker_pool {
  const tw_worker_pool_job *job;
  tw_drawer *drawer;
  worker *workers; /* the first is the caller's own, and has no thread */
  uint32_t started;
  uint64_t results; /* delivered */
  tw_monitor monitor;
  /* The monitor guards the rest. */
  output **ready;     /* by chunk, in a ring that has a place for every output */
  uint64_t awaited;   /* the chunk that is to be delivered next */
  uint64_t next, end; /* chunks: the first that nobody has taken, and the first that will not be delivered */
};

static output **place_of(const tw_worker_pool *pool, uint64_t chunk) {
  return &pool->ready[chunk % ((uint64_t)pool->job->threads * OUTPUTS_PER_WORKER)];
}

static uint64_t length_of(const tw_worker_pool_job *job, uint64_t chunk) {
  uint64_t left = job->batch->count - chunk * job->chunk_size;
  return left < job->chunk_size ? left : job->chunk_size;
}

static void end_at(tw_worker_pool *pool, uint64_t chunk) {
  tw_monitor_enter(&pool->monitor);
  if (chunk < pool->end) pool->end = chunk;
  tw_monitor_wake_all(&pool->monitor);
  tw_monitor_leave(&pool->monitor);
}

/* Call with the monitor held. Gives the worker the next chunk, and returns its first free output, so that few outputs
 * are in use and they stay in the cache. NULL if it has no free output, or if no chunk is left. */
static output *claim_chunk(worker *worker) {
  tw_worker_pool *pool = worker->pool;
  for (int index = 0; index < OUTPUTS_PER_WORKER && pool->next < pool->end; index++) {
    output *output = &worker->outputs[index];
    if (output->is_taken) continue;
    output->is_taken = true;
    worker->chunk = pool->next++;
    return output;
  }
  return NULL;
}

/* Hands in the output that it has filled, if any. NULL when no chunk is left. */
static output *take_chunk(worker *worker, output *filled) {
  tw_worker_pool *pool = worker->pool;
  output *empty = NULL;
  tw_monitor_enter(&pool->monitor);
  if (filled) *place_of(pool, worker->chunk) = filled;
  if (filled && worker->chunk == pool->awaited) tw_monitor_wake_all(&pool->monitor);
  while (!(empty = claim_chunk(worker)) && pool->next < pool->end) tw_monitor_wait(&pool->monitor);
  tw_monitor_leave(&pool->monitor);
  return empty;
}

static void fill(worker *worker, output *output) {
  const tw_worker_pool_job *job = worker->pool->job;
  tw_drawer *drawer = &worker->drawer;
  uint32_t credits_before = drawer->credits.count;
  uint64_t first = job->batch->start + worker->chunk * job->chunk_size, end = first + length_of(job, worker->chunk);
  output->bytes.length = output->credits.count = 0;
  for (uint64_t index = first; index < end; index++)
    job->format_result(job->user, &output->bytes, drawer, tw_draw_at(drawer, job->batch, index));
  for (uint32_t index = credits_before; index < drawer->credits.count; index++)
    *TW_PUSH(&output->arena, output->credits) = drawer->credits.items[index];
  /* What a plugin prints must come once, and in order, so the caller's thread draws from there on. */
  if (worker->context.log.entries.count) tw_unwind(&worker->context);
  if (job->copier && !job->copier->is_unchanged(job->copier->user, worker->plugins)) tw_unwind(&worker->context);
}

static void prepare(worker *worker, output *none) {
  (void)none;
  const tw_worker_pool_job *job = worker->pool->job;
  const tw_plugin_copier *copier = job->copier;
  tw_drawer_begin_draw(&worker->drawer, job->batch->catalog);
  tw_drawer_keep_memos(&worker->drawer);
  if (copier) worker->drawer.registry = copier->open(copier->user, &worker->context, &worker->plugins);
}

/* A fault ends the pool's work at the worker's chunk. */
static bool attempt(worker *worker, void (*task)(struct worker *, output *), output *output) {
  tw_guard guard;
  TW_ATTEMPT(&worker->context, &guard) task(worker, output);
  if (tw_succeeded(&guard)) return true;
  end_at(worker->pool, worker->chunk);
  return false;
}

static void run_worker(void *user) {
  worker *worker = user;
  output *output = NULL;
  bool is_sound = attempt(worker, prepare, NULL);
  while (is_sound && (output = take_chunk(worker, output))) is_sound = attempt(worker, fill, output);
}

/* A worker's chunk starts at 0, so one that fails before it takes a chunk stops the whole pool. */
static void open_worker(tw_worker_pool *pool, worker *worker) {
  *worker = (struct worker){.pool = pool};
  tw_context_open(&worker->context, pool->drawer->context->allocator);
  tw_drawer_open(&worker->drawer, &worker->context, &pool->drawer->limits);
  for (output *output = worker->outputs; output < worker->outputs + OUTPUTS_PER_WORKER; output++) {
    output->arena = tw_arena_make(&worker->context);
    output->bytes = tw_buffer_make(&output->arena);
  }
}

static void close_worker(worker *worker) {
  const tw_plugin_copier *copier = worker->pool->job->copier;
  if (worker != worker->pool->workers) tw_thread_join(&worker->thread);
  if (worker->plugins) copier->close(copier->user, worker->plugins);
  for (int index = 0; index < OUTPUTS_PER_WORKER; index++) tw_arena_free(&worker->outputs[index].arena);
  tw_drawer_close(&worker->drawer);
  tw_context_close(&worker->context);
}

/* Call with the monitor held; it is released while drawing. The calling thread draws a chunk instead of sleeping,
 * because waking it would take a core from a worker. */
static void draw_or_wait(tw_worker_pool *pool) {
  worker *own = pool->workers;
  output *output = claim_chunk(own);
  if (!output) {
    tw_monitor_wait(&pool->monitor);
    return;
  }
  tw_monitor_leave(&pool->monitor);
  bool is_filled = attempt(own, fill, output);
  tw_monitor_enter(&pool->monitor);
  if (is_filled) *place_of(pool, own->chunk) = output;
}

/* Gives back the output that has been delivered, if any. NULL when the chunk will not come. */
static output *await_chunk(tw_worker_pool *pool, uint64_t chunk, output *delivered) {
  tw_monitor_enter(&pool->monitor);
  if (delivered) delivered->is_taken = false;
  pool->awaited = chunk;
  tw_monitor_wake_all(&pool->monitor);
  while (chunk < pool->end && !*place_of(pool, chunk)) draw_or_wait(pool);
  output *output = chunk < pool->end ? *place_of(pool, chunk) : NULL;
  *place_of(pool, chunk) = NULL;
  tw_monitor_leave(&pool->monitor);
  return output;
}

static void deliver_chunks(tw_worker_pool *pool) {
  const tw_worker_pool_job *job = pool->job;
  output *output = NULL;
  attempt(pool->workers, prepare, NULL);
  for (uint64_t chunk = 0; (output = await_chunk(pool, chunk, output)); chunk++) {
    TW_EACH(const tw_value *const, credit, output->credits) tw_note_credit(pool->drawer, *credit);
    job->deliver(job->user, tw_buffer_text(&output->bytes), length_of(job, chunk));
    pool->results += length_of(job, chunk);
  }
}

static void start_workers(tw_worker_pool *pool) {
  for (; pool->started < pool->job->threads; pool->started++) {
    worker *worker = &pool->workers[pool->started];
    open_worker(pool, worker);
    if (pool->started && !tw_thread_start(&worker->thread, run_worker, worker)) return;
  }
}

uint64_t tw_worker_pool_run(tw_drawer *drawer, const tw_worker_pool_job *job) {
  tw_arena *arena = &drawer->lasting;
  tw_worker_pool *pool = TW_NEW(arena, tw_worker_pool);
  *pool = (tw_worker_pool){job, drawer, TW_NEW_ARRAY(arena, worker, job->threads),
                           .ready = TW_NEW_ARRAY(arena, output *, (size_t)job->threads * OUTPUTS_PER_WORKER),
                           .end = (job->batch->count + job->chunk_size - 1) / job->chunk_size};
  if (!tw_monitor_open(&pool->monitor)) return 0;
  start_workers(pool);
  tw_guard guard;
  TW_ATTEMPT(drawer->context, &guard) deliver_chunks(pool);
  end_at(pool, 0);
  for (uint32_t index = 0; index < pool->started; index++) close_worker(&pool->workers[index]);
  tw_monitor_close(&pool->monitor);
  tw_propagate(&guard);
  return pool->results;
}
