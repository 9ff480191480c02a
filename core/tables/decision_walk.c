#include "tables/decision_walk.h"

#include "base/musl.h"
#include "tables/drawer.h"
#include <stdlib.h>

/* ---- Work ---- */

enum {
  WORK_PER_RESULT = 3,
  BYTES_PER_WORK = 256,
  WORK_PER_PLUGIN_CALL = 16,
  /* A plugin that a handler calls spends that handler's budget of instructions, so few such calls may be made. */
  WORK_PER_NESTED_PLUGIN_CALL = 1000,
};

uint64_t tw_work_of_result(const tw_drawer *drawer) {
  uint64_t per_call = drawer->context->call ? WORK_PER_NESTED_PLUGIN_CALL : WORK_PER_PLUGIN_CALL;
  return WORK_PER_RESULT + drawer->picks + drawer->steps + drawer->plugin_calls * per_call +
         (drawer->scratch.spent - TW_FIRST_OUTPUT) / BYTES_PER_WORK;
}

/* ---- Forks ---- */

/* A decision; or, with one alternative, a note that later runs find again if they come the same way. */
typedef struct tw_walk_fork {
  uint32_t taken, count;
  union {
    const tw_pool *pool;
    double chance_of_new; /* see stops_short */
  };
} tw_walk_fork;

void tw_abandon_run(tw_decision_walk *walk) { walk->is_abandoned = true; }

void tw_give_up_walk(tw_decision_walk *walk) { walk->has_given_up = walk->is_abandoned = true; }

static bool is_first_to_come_here(const tw_decision_walk *walk) { return walk->next_fork == walk->forks.count; }

/* The fork lasts until the next is passed. Only a plugin that answers one question in two ways can make a run meet
 * another fork than the run before it did. */
static tw_walk_fork *pass_fork(tw_decision_walk *walk, uint32_t count) {
  if (is_first_to_come_here(walk)) TW_PUSH(walk->arena, walk->forks)->count = count;
  tw_walk_fork *fork = &walk->forks.items[walk->next_fork++];
  if (fork->count != count || ++walk->work > walk->most_work) tw_give_up_walk(walk);
  return fork;
}

const tw_pool **tw_pool_at_this_point(tw_decision_walk *walk) {
  tw_walk_fork *fork = pass_fork(walk, 1);
  if (walk->has_given_up) fork->pool = NULL;
  return &fork->pool;
}

static bool take_next_alternative(tw_decision_walk *walk) {
  for (; walk->forks.count; walk->forks.count--) {
    tw_walk_fork *last = &walk->forks.items[walk->forks.count - 1];
    if (++last->taken < last->count) return true;
  }
  return false;
}

bool tw_next_run(tw_decision_walk *walk) {
  bool has_more = walk->manner == TW_WALK_SWEEP ? walk->unfinished > 0 : take_next_alternative(walk);
  if (has_more && walk->work > walk->most_work) walk->has_given_up = true;
  walk->next_fork = 0;
  walk->is_abandoned = false;
  return has_more && !walk->has_given_up;
}

/* ---- Decisions ---- */

/* A decision with more alternatives is not walked. A count of 0 stands for 2^64. */
enum { WIDEST_DECISION = 20000 };

static bool is_too_wide(uint64_t count) { return count == 0 || count > WIDEST_DECISION; }

static uint64_t from_stream(tw_drawer *drawer, uint64_t count, const uint64_t *running_weights) {
  if (!running_weights) return tw_random_below(&drawer->random, count);
  return tw_draw_weighted(&drawer->random, running_weights, (uint32_t)count);
}

static double chance_of(uint64_t index, uint64_t count, const uint64_t *running_weights) {
  if (!running_weights) return 1 / (double)count;
  uint64_t weight = running_weights[index] - (index ? running_weights[index - 1] : 0);
  return (double)weight / (double)running_weights[count - 1];
}

/* Each place in a template takes its alternatives in turn, and leaves the choice to the stream after the last. */
static uint64_t sweep_among(tw_drawer *drawer, uint64_t count, const uint64_t *running_weights) {
  tw_decision_walk *walk = drawer->walk;
  const uint64_t place[] = {(uintptr_t)drawer->scope.generator, (uintptr_t)drawer->term, count};
  uint64_t *tried =
      tw_names_item(walk->arena, &walk->tried, (tw_text){(const char *)place, sizeof place}, sizeof *tried);
  walk->work++;
  if (*tried == count) return from_stream(drawer, count, running_weights);
  if (*tried == 0) walk->unfinished++;
  if (*tried == count - 1) walk->unfinished--;
  return (*tried)++;
}

uint64_t tw_walk_among(tw_drawer *drawer, uint64_t count, const uint64_t *running_weights) {
  tw_decision_walk *walk = drawer->walk;
  if (count == 1) return 0;
  if (walk->manner == TW_WALK_SWEEP && !is_too_wide(count)) return sweep_among(drawer, count, running_weights);
  if (tw_is_forking(walk) && is_too_wide(count)) tw_give_up_walk(walk);
  uint32_t taken = tw_is_forking(walk) ? pass_fork(walk, (uint32_t)count)->taken : 0;
  if (!tw_is_forking(walk)) return from_stream(drawer, count, running_weights);
  walk->chance *= chance_of(taken, count, running_weights);
  return taken;
}

/* ---- Lists of distinct results ---- */

/* A list comes out short if all its remaining tries are repeats. That can always happen in theory, so it counts as
 * possible only if it is at least this likely. */
#define LEAST_CHANCE_OF_SHORT_LIST 1e-9

static double chance_of_only_repeats(double chance_of_repeat, uint64_t tries) {
  return chance_of_repeat > 0 ? tw_pow(chance_of_repeat, (double)tries) : 0;
}

/* Forks between drawing another item and ending the list. The runs that draw one come first, and add up in the fork
 * how likely that item is to be new. */
static bool stops_short(tw_decision_walk *walk, uint64_t tries_left) {
  const tw_walk_fork *fork = pass_fork(walk, 2);
  if (fork->taken == 0) return false;
  double chance = chance_of_only_repeats(1 - fork->chance_of_new, tries_left);
  if (chance < LEAST_CHANCE_OF_SHORT_LIST) tw_abandon_run(walk);
  walk->chance *= chance;
  return true;
}

static void count_as_new(tw_decision_walk *walk, uint32_t fork, double chance) {
  if (is_first_to_come_here(walk)) walk->forks.items[fork].chance_of_new += chance;
  pass_fork(walk, 1);
}

/* A repeat changes nothing, so only the tries that give something new are walked. */
static tw_value walk_exactly(tw_drawer *drawer, const tw_generator *generator, tw_value with, uint64_t wanted,
                             uint64_t tries) {
  tw_decision_walk *walk = drawer->walk;
  tw_names seen = {0};
  tw_items results = {0};
  while (results.count < wanted && tw_is_forking(walk)) {
    uint32_t fork = walk->next_fork;
    if (results.count && stops_short(walk, tries - results.count)) break;
    double chance_before = walk->chance;
    walk->chance = 1;
    tw_value result = tw_generate(drawer, generator, with, NULL);
    if (!tw_is_new_result(drawer, &drawer->scratch, &seen, result)) tw_abandon_run(walk);
    if (results.count && tw_is_forking(walk)) count_as_new(walk, fork, walk->chance);
    walk->chance *= chance_before;
    tw_items_add(&drawer->scratch, &results, result);
  }
  return tw_items_value(results);
}

/* A share of so many samples is within the margin of the true one, but for about one time in 100,000. */
enum { SAMPLES = 128 };
#define MARGIN 0.2

static int compare_descending(const void *left, const void *right) {
  uint32_t first = *(const uint32_t *)left, second = *(const uint32_t *)right;
  return (first < second) - (first > second);
}

/* `times` gets how often each distinct result came up. */
static void sample(tw_decision_walk *walk, const tw_generator *generator, tw_value with, uint32_t *times) {
  tw_names seen = {0};
  for (uint32_t index = 0; index < SAMPLES && walk->work <= walk->most_work; index++) {
    tw_drawer_begin_result(walk->sampler, tw_random_stream(0, index));
    tw_value result = tw_generate(walk->sampler, generator, with, NULL);
    walk->work += tw_work_of_result(walk->sampler);
    tw_buffer json = tw_buffer_make(&walk->sampler->scratch);
    tw_buffer_add_json(&json, result);
    times[tw_names_intern(walk->arena, &seen, tw_buffer_text(&json))]++;
  }
}

/* Whether, as a sample shows, the generator has so many results that a list of `wanted` is sure to be filled. */
static bool is_varied(tw_decision_walk *walk, const tw_generator *generator, tw_value with, uint32_t wanted,
                      uint64_t tries) {
  uint32_t *times = TW_NEW_ARRAY(walk->arena, uint32_t, SAMPLES), repeats = 0;
  tw_guard guard;
  TW_ATTEMPT(walk->arena->context, &guard) sample(walk, generator, with, times);
  if (!tw_recover(&guard)) {
    tw_guard_dismiss(&guard);
    tw_drawer_recover(walk->sampler);
    return false;
  }
  qsort(times, SAMPLES, sizeof *times, compare_descending);
  for (uint32_t index = 0; index + 1 < wanted && index < SAMPLES; index++) repeats += times[index];
  return chance_of_only_repeats((double)repeats / SAMPLES + MARGIN, tries - wanted + 1) < LEAST_CHANCE_OF_SHORT_LIST;
}

/* Items that are drawn whole must still differ from one another. */
static tw_value walk_loosely(tw_drawer *drawer, const tw_generator *generator, tw_value with,
                             const tw_partial_list *partial) {
  tw_names seen = {0};
  tw_items results = {0};
  TW_EACH(const tw_generator *const, item, partial->items) {
    tw_value result = *item ? tw_generate(drawer, *item, with, NULL) : tw_word("");
    if (*item == generator && !tw_is_new_result(drawer, &drawer->scratch, &seen, result)) tw_abandon_run(drawer->walk);
    tw_items_add(&drawer->scratch, &results, result);
  }
  return tw_items_value(results);
}

tw_value tw_walk_distinct(tw_drawer *drawer, const tw_generator *generator, tw_value with, uint64_t count,
                          const tw_partial_list *partial) {
  tw_decision_walk *walk = drawer->walk;
  uint64_t tries = tw_attempts_for(drawer, count);
  if (!partial) return walk_exactly(drawer, generator, with, count, tries);
  uint32_t wanted = partial->items.count;
  /* The first item is never a repeat. */
  if (wanted <= 1) return walk_loosely(drawer, generator, with, partial);
  if (walk->manner == TW_WALK_EXACT) return walk_exactly(drawer, generator, with, wanted, tries);
  if (is_first_to_come_here(walk) && !is_varied(walk, generator, with, wanted, tries)) tw_give_up_walk(walk);
  pass_fork(walk, 1);
  return walk_loosely(drawer, generator, with, partial);
}
