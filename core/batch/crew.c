#include "batch/crew.h"

#include "base/platform.h"

enum {
  PARCELS_PER_WORKER = 16, /* so that a worker need not wait for a slower one, or for the delivery */
  LINE_OF_CACHE = 128,
};

/* One stretch's bytes, and the credits that were new to its worker. Its worker has it until it is in `ready`. */
typedef struct parcel {
  tw_arena arena;
  tw_buffer bytes;
  TW_VECTOR(const tw_value *) credits;
  bool is_taken;
} parcel;

typedef struct crew crew;

typedef struct worker {
  crew *crew;
  tw_thread thread;
  tw_context context;
  tw_drawer drawer;
  void *plugins;
  parcel parcels[PARCELS_PER_WORKER];
  uint64_t stretch; /* the latest that it took */
  char gap[LINE_OF_CACHE];
} worker;

struct crew {
  const tw_crew_work *work;
  tw_drawer *drawer;
  worker *workers; /* the first is the caller's own, and has no thread */
  uint32_t started;
  uint64_t results; /* delivered */
  tw_monitor monitor;
  /* Under the monitor. */
  parcel **ready;     /* by stretch, in a ring that has a place for every parcel */
  uint64_t awaited;   /* the stretch that is to be delivered next */
  uint64_t next, end; /* stretches: the first that nobody has taken, and the first that will not be delivered */
};

static parcel **place_of(const crew *crew, uint64_t stretch) {
  return &crew->ready[stretch % ((uint64_t)crew->work->threads * PARCELS_PER_WORKER)];
}

static uint64_t length_of(const tw_crew_work *work, uint64_t stretch) {
  uint64_t left = work->batch->count - stretch * work->stretch;
  return left < work->stretch ? left : work->stretch;
}

static void end_at(crew *crew, uint64_t stretch) {
  tw_monitor_enter(&crew->monitor);
  if (stretch < crew->end) crew->end = stretch;
  tw_monitor_wake_all(&crew->monitor);
  tw_monitor_leave(&crew->monitor);
}

/* Under the monitor. Always the first that is free, so that few are in use and the cache holds them. NULL if the
 * worker has none, or if no stretch is left. */
static parcel *claim_stretch(worker *worker) {
  crew *crew = worker->crew;
  for (int index = 0; index < PARCELS_PER_WORKER && crew->next < crew->end; index++) {
    parcel *parcel = &worker->parcels[index];
    if (parcel->is_taken) continue;
    parcel->is_taken = true;
    worker->stretch = crew->next++;
    return parcel;
  }
  return NULL;
}

/* Hands in the parcel that it has filled, if any. NULL when no stretch is left. */
static parcel *take_stretch(worker *worker, parcel *filled) {
  crew *crew = worker->crew;
  parcel *empty = NULL;
  tw_monitor_enter(&crew->monitor);
  if (filled) *place_of(crew, worker->stretch) = filled;
  if (filled && worker->stretch == crew->awaited) tw_monitor_wake_all(&crew->monitor);
  while (!(empty = claim_stretch(worker)) && crew->next < crew->end) tw_monitor_wait(&crew->monitor);
  tw_monitor_leave(&crew->monitor);
  return empty;
}

static void fill(worker *worker, parcel *parcel) {
  const tw_crew_work *work = worker->crew->work;
  tw_drawer *drawer = &worker->drawer;
  uint32_t credits_before = drawer->credits.count;
  uint64_t first = work->batch->start + worker->stretch * work->stretch, end = first + length_of(work, worker->stretch);
  parcel->bytes.length = parcel->credits.count = 0;
  for (uint64_t index = first; index < end; index++)
    work->spell(work->user, &parcel->bytes, drawer, tw_draw_at(drawer, work->batch, index));
  for (uint32_t index = credits_before; index < drawer->credits.count; index++)
    *TW_PUSH(&parcel->arena, parcel->credits) = drawer->credits.items[index];
  if (work->copier && !work->copier->is_unchanged(work->copier->user, worker->plugins)) tw_unwind(&worker->context);
}

static void prepare(worker *worker, parcel *none) {
  (void)none;
  const tw_crew_work *work = worker->crew->work;
  const tw_plugin_copier *copier = work->copier;
  tw_drawer_begin_draw(&worker->drawer, work->batch->catalog);
  tw_drawer_keep_memos(&worker->drawer);
  if (copier) worker->drawer.registry = copier->open(copier->user, &worker->context, &worker->plugins);
}

/* A fault ends the crew's work at the worker's stretch. */
static bool attempt(worker *worker, void (*task)(struct worker *, parcel *), parcel *parcel) {
  tw_guard guard;
  TW_ATTEMPT(&worker->context, &guard) task(worker, parcel);
  if (tw_succeeded(&guard)) return true;
  end_at(worker->crew, worker->stretch);
  return false;
}

static void run_worker(void *user) {
  worker *worker = user;
  parcel *parcel = NULL;
  bool is_sound = attempt(worker, prepare, NULL);
  while (is_sound && (parcel = take_stretch(worker, parcel))) is_sound = attempt(worker, fill, parcel);
}

/* Until it has taken a stretch, a worker that fails ends them all. */
static void open_worker(crew *crew, worker *worker) {
  *worker = (struct worker){.crew = crew};
  tw_context_open(&worker->context, crew->drawer->context->allocator);
  tw_drawer_open(&worker->drawer, &worker->context, &crew->drawer->limits);
  for (parcel *parcel = worker->parcels; parcel < worker->parcels + PARCELS_PER_WORKER; parcel++) {
    parcel->arena = tw_arena_make(&worker->context);
    parcel->bytes = tw_buffer_make(&parcel->arena);
  }
}

static void close_worker(worker *worker) {
  const tw_plugin_copier *copier = worker->crew->work->copier;
  if (worker != worker->crew->workers) tw_thread_join(&worker->thread);
  if (worker->plugins) copier->close(copier->user, worker->plugins);
  for (int index = 0; index < PARCELS_PER_WORKER; index++) tw_arena_free(&worker->parcels[index].arena);
  tw_drawer_close(&worker->drawer);
  tw_context_close(&worker->context);
}

/* Under the monitor, which it leaves while it draws. The caller draws rather than sleep, since every waking would take
 * a core from a worker. */
static void draw_or_wait(crew *crew) {
  worker *own = crew->workers;
  parcel *parcel = claim_stretch(own);
  if (!parcel) {
    tw_monitor_wait(&crew->monitor);
    return;
  }
  tw_monitor_leave(&crew->monitor);
  bool is_filled = attempt(own, fill, parcel);
  tw_monitor_enter(&crew->monitor);
  if (is_filled) *place_of(crew, own->stretch) = parcel;
}

/* Gives back the parcel that has been delivered, if any. NULL when the stretch will not come. */
static parcel *await_stretch(crew *crew, uint64_t stretch, parcel *delivered) {
  tw_monitor_enter(&crew->monitor);
  if (delivered) delivered->is_taken = false;
  crew->awaited = stretch;
  tw_monitor_wake_all(&crew->monitor);
  while (stretch < crew->end && !*place_of(crew, stretch)) draw_or_wait(crew);
  parcel *parcel = stretch < crew->end ? *place_of(crew, stretch) : NULL;
  *place_of(crew, stretch) = NULL;
  tw_monitor_leave(&crew->monitor);
  return parcel;
}

static void deliver_stretches(crew *crew) {
  const tw_crew_work *work = crew->work;
  parcel *parcel = NULL;
  attempt(crew->workers, prepare, NULL);
  for (uint64_t stretch = 0; (parcel = await_stretch(crew, stretch, parcel)); stretch++) {
    TW_EACH(const tw_value *const, credit, parcel->credits) tw_note_credit(crew->drawer, *credit);
    work->deliver(work->user, tw_buffer_text(&parcel->bytes), length_of(work, stretch));
    crew->results += length_of(work, stretch);
  }
}

static void start_workers(crew *crew) {
  for (; crew->started < crew->work->threads; crew->started++) {
    worker *worker = &crew->workers[crew->started];
    open_worker(crew, worker);
    if (crew->started && !tw_thread_start(&worker->thread, run_worker, worker)) return;
  }
}

uint64_t tw_draw_together(tw_drawer *drawer, const tw_crew_work *work) {
  tw_arena *arena = &drawer->lasting;
  crew *crew = TW_NEW(arena, struct crew);
  *crew = (struct crew){work, drawer, TW_NEW_ARRAY(arena, worker, work->threads),
                        .ready = TW_NEW_ARRAY(arena, parcel *, (size_t)work->threads * PARCELS_PER_WORKER),
                        .end = (work->batch->count + work->stretch - 1) / work->stretch};
  if (!tw_monitor_open(&crew->monitor)) return 0;
  start_workers(crew);
  tw_guard guard;
  TW_ATTEMPT(drawer->context, &guard) deliver_stretches(crew);
  end_at(crew, 0);
  for (uint32_t index = 0; index < crew->started; index++) close_worker(&crew->workers[index]);
  tw_monitor_close(&crew->monitor);
  tw_propagate(&guard);
  return crew->results;
}
