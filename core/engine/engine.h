/* The engine behind the public handle. */
#ifndef TW_ENGINE_ENGINE_H
#define TW_ENGINE_ENGINE_H

#include "project/plugins.h"
#include "tables/drawer.h"

struct tw_engine {
  tw_context context;
  tw_environment environment;
  tw_plugin_set plugins; /* for its own tables */
  tw_catalog *catalog;
  tw_paths table_files; /* all that it was loaded from */
  tw_drawer drawer;
  /* Calls use these by turns, so that what one call gave back can be passed to the next. */
  tw_arena answers[2];
  tw_arena *answer;
  bool busy;
  uint32_t readings; /* that handlers have begun within the current call */
  uint32_t holders;  /* the host, and each open game */
};

/* The two halves of tw_engine_open. The first gives NULL when out of memory. */
tw_engine *tw_engine_make(tw_allocator allocator);
tw_status tw_engine_configure(tw_engine *engine, const tw_config *config);

/* The whole body of a public function. */
#define TW_SERVE_ENGINE(engine, work)                                                                                  \
  tw_guard guard;                                                                                                      \
  if (!tw_engine_enter(engine)) return TW_ERROR;                                                                       \
  TW_ATTEMPT(&(engine)->context, &guard) work;                                                                         \
  return tw_engine_leave(engine, &guard)

/* Fails when a callback calls back into the engine. */
TW_INLINE bool tw_engine_enter(tw_engine *engine) {
  if (TW_RARELY(engine->busy)) {
    engine->context.refusal = NULL;
    return false;
  }
  engine->busy = true;
  if (TW_RARELY(engine->context.first_error || engine->context.out_of_memory)) tw_context_clear(&engine->context);
  engine->answer = engine->answer == engine->answers ? engine->answers + 1 : engine->answers;
  tw_arena_reset(engine->answer);
  return true;
}

static inline tw_status tw_engine_leave(tw_engine *engine, tw_guard *guard) {
  engine->busy = false;
  if (TW_RARELY(engine->environment.archives.open)) tw_close_archives(&engine->environment.archives);
  if (tw_succeeded(guard)) return TW_OK;
  return engine->context.out_of_memory ? TW_NO_MEMORY : TW_ERROR;
}

/* The given seed once it is checked, or a fresh one, in the memory of this call. */
tw_text tw_settle_seed(tw_engine *engine, const char *seed);

#endif
