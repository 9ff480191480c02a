/* A walk through the draw's decisions tells which outcomes to expect. Then keys are tried in order, in real draws,
 * until each of those outcomes has come up. */
#include "batch/enumeration.h"

#include "tables/pruning.h"
#include "tables/side_effects.h"

/* Work is counted by tw_work_of_result, so that a draw gets the same keys on every machine. */
enum {
  MOST_OUTCOMES = 10000,
  MOST_WORK_TO_WALK = 300000,
  MOST_WORK_TO_SWEEP = 100000,
  MOST_WORK_TO_SEARCH = 1000000,
  MOST_WORK_TO_SAMPLE = 100000,
  WORK_PER_FAILURE = 20,
  KEY_BYTES_PER_WORK = 32,
  SAMPLED_KEYS = 256,
  LARGEST_SAMPLE = 32,
};

typedef struct enumeration {
  const tw_batch *batch;
  tw_arena arena;
  tw_drawer walker, drawer; /* for walks, and for real draws */
  tw_value state;
  tw_result_part *result;
  tw_buffer outcome; /* the bytes that tell the latest outcome from others */
  tw_names expected, found;
  tw_draw_keys answer;
  tw_arena *answer_arena;
} enumeration;

/* ---- One outcome ---- */

static void describe_result(enumeration *job, tw_drawer *drawer, const tw_generator *generator) {
  tw_value state = job->state, result = tw_generate(drawer, generator, tw_map(NULL, 0), &state);
  tw_buffer_add_byte(&job->outcome, 'R');
  if (generator->has_memory) tw_buffer_add_json(&job->outcome, state);
  if (drawer->catalog->has_decks) tw_buffer_add_json(&job->outcome, tw_record_decks(&drawer->scratch, &drawer->decks));
  tw_add_result_key(&job->outcome, job->result, result);
}

static void describe_failure(enumeration *job, const tw_drawer *drawer, const tw_error *error) {
  job->outcome.length = 0;
  tw_buffer_add_byte(&job->outcome, 'F');
  if (drawer->template) tw_buffer_add_word(&job->outcome, drawer->template->id);
  tw_buffer_add_word(&job->outcome, error->message);
}

/* Draws once, sets job->outcome and adds to `work`. False if the draw failed. */
static bool draw_outcome(enumeration *job, tw_drawer *drawer, const tw_generator *generator, uint64_t key,
                         uint64_t *work) {
  job->outcome.length = 0;
  tw_drawer_begin_result(drawer, tw_random_stream(key, 0));
  tw_guard guard;
  TW_ATTEMPT(drawer->context, &guard) describe_result(job, drawer, generator);
  bool has_succeeded = tw_recover(&guard);
  tw_undo_changes(drawer, (tw_draw_changes){0});
  *work += tw_work_of_result(drawer) + job->outcome.length / KEY_BYTES_PER_WORK;
  if (has_succeeded) return true;
  describe_failure(job, drawer, tw_guard_error(&guard));
  tw_guard_dismiss(&guard);
  tw_drawer_recover(drawer);
  *work += WORK_PER_FAILURE;
  return false;
}

/* False if the latest outcome was among them already. */
static bool add_outcome(enumeration *job, tw_names *outcomes) {
  uint32_t count_before = outcomes->count;
  return tw_names_intern(&job->arena, outcomes, tw_buffer_text(&job->outcome)) == count_before;
}

/* ---- What to expect ---- */

/* Adds to the expected outcomes; a sweep adds only failures. False if the walk was too long to finish. */
static bool walk_generator(enumeration *job, const tw_generator *generator, enum tw_walk_manner manner) {
  bool is_sweep = manner == TW_WALK_SWEEP;
  tw_decision_walk walk = {manner, &job->arena, &job->drawer,
                           .most_work = is_sweep ? MOST_WORK_TO_SWEEP : MOST_WORK_TO_WALK};
  tw_drawer_follow(&job->walker, &walk);
  uint64_t run = 0;
  do {
    bool has_succeeded = draw_outcome(job, &job->walker, generator, run++, &walk.work);
    if (!walk.is_abandoned && !(is_sweep && has_succeeded)) add_outcome(job, &job->expected);
    if (job->expected.count > MOST_OUTCOMES) tw_give_up_walk(&walk);
  } while (tw_next_run(&walk));
  tw_drawer_follow(&job->walker, NULL);
  job->answer.work += walk.work;
  return !walk.has_given_up;
}

static bool learn_outcomes(enumeration *job, tw_pruned pruned) {
  if (walk_generator(job, pruned.generator, TW_WALK_EXACT)) return true;
  job->expected = (tw_names){0};
  return pruned.has_partial_lists && walk_generator(job, pruned.generator, TW_WALK_LOOSE);
}

/* ---- Finding keys ---- */

typedef struct search {
  uint64_t next_key, work;
  uint32_t missing;  /* of the expected outcomes */
  bool is_surprised; /* by a result that was not expected, so that the walk cannot be trusted */
} search;

static void try_next_key(enumeration *job, search *search) {
  uint64_t key = search->next_key++;
  bool has_succeeded = draw_outcome(job, &job->drawer, job->batch->generator, key, &search->work);
  if (!add_outcome(job, &job->found)) return;
  *TW_PUSH(job->answer_arena, job->answer.keys) = key;
  if (tw_names_find(&job->expected, tw_buffer_text(&job->outcome)) != TW_NONE)
    search->missing--;
  else if (has_succeeded)
    search->is_surprised = true;
}

static bool has_sample(const search *search) {
  return search->next_key >= SAMPLED_KEYS || search->work > MOST_WORK_TO_SAMPLE;
}

/* The sample is taken of a pruned generator for the sake of the failures in what was left out. */
static bool find_expected(enumeration *job, search *search, bool is_pruned) {
  search->missing = job->expected.count;
  while (search->missing && !search->is_surprised && search->work <= MOST_WORK_TO_SEARCH) try_next_key(job, search);
  while (is_pruned && !has_sample(search)) try_next_key(job, search);
  return job->answer.keys.count && !search->missing && !search->is_surprised;
}

static void settle_for_sample(enumeration *job, search *search) {
  while (job->answer.keys.count < LARGEST_SAMPLE && !has_sample(search)) try_next_key(job, search);
  if (job->answer.keys.count > LARGEST_SAMPLE) job->answer.keys.count = LARGEST_SAMPLE;
}

/* False if the generator refuses the state, as it then does with every key. */
static bool accept_state(enumeration *job) {
  tw_guard guard;
  TW_ATTEMPT(job->arena.context, &guard)
    job->state = tw_starting_state(&job->arena, job->batch->generator, job->batch->state, NULL);
  if (tw_recover(&guard)) return true;
  tw_guard_dismiss(&guard);
  return false;
}

static void begin_drawing(tw_drawer *drawer, const tw_batch *batch) {
  tw_drawer_begin_draw(drawer, batch->catalog);
  drawer->decks.records = batch->decks;
  tw_drawer_keep_memos(drawer);
}

static void enumerate(enumeration *job, const tw_result_reader *reader) {
  const tw_generator *generator = job->batch->generator;
  if (!accept_state(job)) {
    *TW_PUSH(job->answer_arena, job->answer.keys) = 0;
    job->answer.is_complete = true;
    return;
  }
  begin_drawing(&job->walker, job->batch);
  begin_drawing(&job->drawer, job->batch);
  job->result = tw_whole_result(&job->arena, reader);
  /* A part that nobody reads may still push what another part reads, or deal a card. */
  tw_side_effects effects = tw_side_effects_of(&job->arena, job->batch->catalog, generator);
  tw_pruned pruned = effects.uses_stacks || effects.decks.count ? (tw_pruned){generator, false}
                                                                : tw_prune_generator(generator, job->result);
  bool is_pruned = pruned.generator != generator, is_walked = learn_outcomes(job, pruned);
  if (is_walked && is_pruned) walk_generator(job, generator, TW_WALK_SWEEP);
  search search = {0};
  job->answer.is_complete = is_walked && find_expected(job, &search, is_pruned);
  if (!job->answer.is_complete) settle_for_sample(job, &search);
  job->answer.work += search.work;
}

static void enumerate_and_clean_up(enumeration *job, const tw_result_reader *reader) {
  tw_guard guard;
  TW_ATTEMPT(job->arena.context, &guard) enumerate(job, reader);
  tw_drawer_close(&job->walker);
  tw_drawer_close(&job->drawer);
  tw_arena_free(&job->arena);
  tw_propagate(&guard);
}

tw_draw_keys tw_enumerate_draw(tw_arena *arena, const tw_limits *limits, const tw_batch *batch,
                               const tw_result_reader *reader) {
  enumeration job = {batch, tw_arena_make(arena->context), .answer_arena = arena};
  job.outcome = tw_buffer_make(&job.arena);
  tw_drawer_open(&job.walker, arena->context, limits);
  tw_drawer_open(&job.drawer, arena->context, limits);
  enumerate_and_clean_up(&job, reader);
  return job.answer;
}
