/* Chance during a trial. Each decision is a fork, and a move is played once for each way through its forks. */
#include "prove/prover.h"
#include <inttypes.h>
#include <math.h>

enum {
  WIDEST_FORK = 1000,
  MOST_WAYS = 8000, /* through one move; three twenty-sided dice */
  SAMPLED_NUMBERS = 16,
  /* A loop that rolls until it gets a six must end even on the way of the lowest rolls. */
  LONGEST_EXTREME_TAIL = 200,
  WEIGHT_OF_FORK = 4,
};

/* The largest outcome that a script's `chance` can spell exactly. */
#define LARGEST_OUTCOME (UINT64_C(1) << 52)

uint32_t tw_fork_over(tw_prover *prover, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (trial->next_fork == trial->forks.count) *TW_PUSH(&prover->lasting, trial->forks) = (tw_fork){0, count};
  /* A search that has gone stale may not come to the same forks twice. */
  return trial->forks.items[trial->next_fork++].taken % count;
}

bool tw_next_fork(tw_trial *trial) {
  while (trial->forks.count) {
    tw_fork *last = &trial->forks.items[trial->forks.count - 1];
    if (++last->taken < last->count) return true;
    trial->forks.count--;
  }
  return false;
}

static uint64_t scattered(const tw_trial *trial, uint64_t count) {
  tw_random random = tw_random_stream(trial->tail, (uint64_t)trial->way.outcomes.count + trial->next_given);
  return tw_random_below(&random, count);
}

/* Picks one of `count` outcomes. Once a move has forked too widely, its remaining decisions are only sampled: all at
 * their lowest, all at their highest, or pseudo-randomly. */
static uint64_t take_way(tw_prover *prover, tw_position site, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (count == 1) return 0;
  trial->weight += WEIGHT_OF_FORK;
  trial->breadth *= count;
  if (trial->tail == TW_FORKING && trial->breadth <= fmax(MOST_WAYS, count)) return tw_fork_over(prover, count);
  if (trial->tail == TW_FORKING) {
    TW_NOTE_SAMPLE(prover, site, "chance can go more than %d ways here; only some were tried", MOST_WAYS);
    trial->tail = TW_LOWEST + tw_fork_over(prover, TW_TAILS - TW_LOWEST);
  }
  bool is_extreme = trial->tail == TW_LOWEST || trial->tail == TW_HIGHEST;
  if (!is_extreme || trial->way.outcomes.count > LONGEST_EXTREME_TAIL) return scattered(trial, count);
  return trial->tail == TW_LOWEST ? 0 : count - 1;
}

/* A decision with `bound` outcomes, of which those that are `telling`, if there are any, stand for all. */
typedef struct decision {
  tw_position site;
  uint64_t bound;
  TW_VECTOR(uint64_t) telling;
} decision;

static uint64_t choose_outcome(tw_prover *prover, const decision *decision) {
  uint64_t bound = decision->bound;
  if (decision->telling.count)
    return decision->telling.items[take_way(prover, decision->site, decision->telling.count)];
  if (bound && bound <= WIDEST_FORK) return take_way(prover, decision->site, (uint32_t)bound);
  TW_NOTE_SAMPLE(prover, decision->site, "a random number with %" PRIu64 " values; %d of them were tried", bound,
                 SAMPLED_NUMBERS);
  uint64_t last = bound - 1 > LARGEST_OUTCOME ? LARGEST_OUTCOME : bound - 1;
  return last * take_way(prover, decision->site, SAMPLED_NUMBERS) / (SAMPLED_NUMBERS - 1);
}

/* Once a retelling has used all the outcomes that it was given, it has reached its goal, so any outcome will do. */
static uint64_t next_outcome(tw_prover *prover, const decision *decision) {
  tw_trial *trial = &prover->trial;
  if (!trial->is_retelling) {
    uint64_t outcome = choose_outcome(prover, decision);
    *TW_PUSH(&prover->lasting, trial->way.outcomes) = outcome;
    return outcome;
  }
  uint64_t count = decision->bound && decision->bound <= LARGEST_OUTCOME ? decision->bound : LARGEST_OUTCOME + 1;
  uint32_t index = trial->next_given++;
  return index < trial->given.outcomes.count ? trial->given.outcomes.items[index] % count : scattered(trial, count);
}

static uint64_t note_outcome(tw_prover *prover, uint64_t outcome) {
  if (prover->trial.is_retelling)
    tw_buffer_add(&prover->trial.chances, tw_arena_print(&prover->machine->scratch, " %" PRIu64, outcome + 1));
  return outcome;
}

uint64_t tw_decide_for_trial(tw_watcher *watcher, tw_position site, uint64_t bound, uint32_t barred) {
  tw_prover *prover = (tw_prover *)watcher;
  decision open = {site, .bound = bound - (barred != TW_NONE)};
  uint64_t outcome = tw_is_only_showing(prover) ? 0 : next_outcome(prover, &open);
  return note_outcome(prover, outcome + (barred != TW_NONE && outcome >= barred));
}

static void add_telling(tw_prover *prover, decision *decision, double outcome) {
  if (!(outcome >= 0 && outcome < (double)decision->bound)) return;
  TW_EACH(const uint64_t, known, decision->telling) {
    if (*known == (uint64_t)outcome) return;
  }
  *TW_PUSH(&prover->scratch, decision->telling) = (uint64_t)outcome;
}

/* The outcome nearest to a constant, those beside it, and those half way to each of the others. */
static void add_telling_around(tw_prover *prover, decision *decision, const double *marks, uint32_t index) {
  for (int by = -1; by <= 1; by++) add_telling(prover, decision, round(marks[index]) + by);
  for (uint32_t other = 0; other < index && decision->bound > WIDEST_FORK; other++)
    add_telling(prover, decision, round((marks[index] + marks[other]) / 2));
}

/* A number that is only compared with constants need only fall on each side of each. */
static void find_telling(tw_prover *prover, decision *decision, const tw_items *constants, double least, double step) {
  double *marks = TW_NEW_ARRAY(&prover->scratch, double, constants->count + 1);
  uint32_t count = 0;
  marks[count++] = -least / step;
  TW_EACH(const tw_value, constant, *constants) {
    if (tw_is_numeric(*constant)) marks[count++] = (tw_as_double(*constant) - least) / step;
  }
  add_telling(prover, decision, 0);
  for (uint32_t index = 0; index < count; index++) add_telling_around(prover, decision, marks, index);
  add_telling(prover, decision, (double)decision->bound - 1);
}

uint64_t tw_decide_number_for_trial(tw_watcher *watcher, const tw_expression *roll, uint64_t bound, double least,
                                    double step) {
  tw_prover *prover = (tw_prover *)watcher;
  const tw_precision *precision = watcher->precision_of(watcher, roll);
  if (precision == &tw_only_shown || tw_is_only_showing(prover)) return note_outcome(prover, 0);
  decision open = {roll->position, .bound = bound};
  if (precision && precision->ceiling == 0 && precision->period == 1)
    find_telling(prover, &open, &precision->constants, least, step);
  return note_outcome(prover, next_outcome(prover, &open));
}

uint64_t tw_draw_for_trial(tw_watcher *watcher, tw_position site, const tw_batch *batch, const tw_draw_use *use) {
  tw_prover *prover = (tw_prover *)watcher;
  if (prover->trial.is_retelling || tw_is_only_showing(prover)) return tw_decide_for_trial(watcher, site, 0, TW_NONE);
  uint64_t work_before = prover->draws.work;
  const tw_draw_keys *found = tw_keys_of_draw(&prover->draws, batch, use);
  prover->diagrams.effort += prover->draws.work - work_before;
  if (!found->is_complete)
    TW_NOTE_SAMPLE(prover, site, "a draw from a table; %u results were tried", found->keys.count);
  return next_outcome(prover, &(decision){site, 0, {found->keys.items, found->keys.count, found->keys.count}});
}

tw_value tw_result_of_minigame(tw_prover *prover) {
  static const char *const results[] = {"none", "won", "passed", "skipped", "failed", "disabled"};
  uint64_t outcome = next_outcome(prover, &(decision){.bound = TW_COUNT(results)});
  if (prover->trial.is_retelling)
    tw_buffer_add(&prover->trial.minigames, tw_arena_print(&prover->scratch, " %s", results[outcome]));
  return outcome ? tw_word(results[outcome]) : tw_null();
}
