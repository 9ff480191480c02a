/* Chance during a trial. Each decision is a fork, and a move is played once for each way through its forks. */
#include "prove/prover.h"
#include <inttypes.h>

enum {
  WIDEST_FORK = 1000,
  MOST_WAYS = 8000, /* through one move; three twenty-sided dice */
  SAMPLED_NUMBERS = 16,
  SAMPLED_DRAWS = 8,
  /* A loop that rolls until it gets a six must end even on the way of the lowest rolls. */
  LONGEST_EXTREME_TAIL = 200,
};

/* The largest outcome that a script's `chance` can spell exactly. */
#define LARGEST_OUTCOME (UINT64_C(1) << 52)

static uint32_t fork_over(tw_prover *prover, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (trial->next_fork == trial->forks.count) *TW_PUSH(&prover->lasting, trial->forks) = (tw_fork){0, count};
  trial->breadth *= count;
  return trial->forks.items[trial->next_fork++].taken;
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
  tw_random random = tw_random_stream(trial->tail, (uint64_t)trial->outcomes.count + trial->next_given);
  return tw_random_below(&random, count);
}

/* One of `count` ways. Once there are too many, the rest of the move goes on in a few fixed manners. */
static uint64_t take_way(tw_prover *prover, tw_position site, uint32_t count) {
  tw_trial *trial = &prover->trial;
  if (count == 1) return 0;
  if (trial->tail == TW_FORKING && trial->breadth * count <= MOST_WAYS) return fork_over(prover, count);
  if (trial->tail == TW_FORKING) {
    tw_add_caveat(prover, &prover->sampled, site, "chance can go more than %d ways here; only some were tried",
                  MOST_WAYS);
    trial->tail = TW_LOWEST + fork_over(prover, TW_TAILS - TW_LOWEST);
  }
  bool is_extreme = trial->tail == TW_LOWEST || trial->tail == TW_HIGHEST;
  if (!is_extreme || trial->outcomes.count > LONGEST_EXTREME_TAIL) return scattered(trial, count);
  return trial->tail == TW_LOWEST ? 0 : count - 1;
}

static uint64_t choose_outcome(tw_prover *prover, tw_position site, uint64_t bound) {
  if (bound == 0) {
    tw_add_caveat(prover, &prover->sampled, site, "a draw from a table; %d results were tried", SAMPLED_DRAWS);
    return take_way(prover, site, SAMPLED_DRAWS);
  }
  if (bound <= WIDEST_FORK) return take_way(prover, site, (uint32_t)bound);
  tw_add_caveat(prover, &prover->sampled, site, "a random number with %" PRIu64 " values; %d of them were tried", bound,
                SAMPLED_NUMBERS);
  uint64_t last = bound > LARGEST_OUTCOME ? LARGEST_OUTCOME : bound - 1;
  return last * take_way(prover, site, SAMPLED_NUMBERS) / (SAMPLED_NUMBERS - 1);
}

/* A retelling that has used up its outcomes is past the point that it was to reach. */
static uint64_t next_outcome(tw_prover *prover, tw_position site, uint64_t bound) {
  tw_trial *trial = &prover->trial;
  if (!trial->given) {
    uint64_t outcome = choose_outcome(prover, site, bound);
    *TW_PUSH(&prover->lasting, trial->outcomes) = outcome;
    return outcome;
  }
  uint64_t count = bound && bound <= LARGEST_OUTCOME ? bound : LARGEST_OUTCOME + 1;
  uint32_t index = trial->next_given++;
  return index < trial->given->count ? trial->given->items[index] % count : scattered(trial, count);
}

uint64_t tw_decide_for_trial(tw_prover *prover, tw_position site, uint64_t bound, uint32_t barred, bool matters) {
  uint64_t outcome = matters ? next_outcome(prover, site, bound - (barred != TW_NONE)) : 0;
  outcome += barred != TW_NONE && outcome >= barred;
  if (prover->trial.given)
    tw_buffer_add(&prover->trial.chances, tw_arena_print(&prover->machine->scratch, " %" PRIu64, outcome + 1));
  return outcome;
}

tw_value tw_result_of_minigame(tw_prover *prover) {
  static const char *const results[] = {"none", "won", "passed", "skipped", "failed", "disabled"};
  uint64_t outcome = next_outcome(prover, TW_NOWHERE, TW_COUNT(results));
  if (prover->trial.given)
    tw_buffer_add(&prover->trial.minigames, tw_arena_print(&prover->scratch, " %s", results[outcome]));
  return outcome ? tw_word(results[outcome]) : tw_null();
}
