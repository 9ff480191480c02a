/* Random streams (SplitMix64). A seed gives the same results in every release, so none of this can change. */
#ifndef TW_BASE_RANDOM_H
#define TW_BASE_RANDOM_H

#include "base/attributes.h"
#include <stdint.h>

#define TW_RANDOM_STRIDE UINT64_C(0x9e3779b97f4a7c15)

typedef struct tw_random {
  uint64_t state;
} tw_random;

static inline uint64_t tw_scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* Stream number `index` of `key`, reached without passing through the ones before it. */
static inline tw_random tw_random_stream(uint64_t key, uint64_t index) {
  return (tw_random){tw_scramble(key + (index + 1) * TW_RANDOM_STRIDE)};
}

static inline uint64_t tw_random_bits(tw_random *random) { return tw_scramble(random->state += TW_RANDOM_STRIDE); }

/* Lemire's method: a multiplication, and a division only when the result might be biased. `bound` is not 0. */
static inline uint32_t tw_random_below_small(tw_random *random, uint32_t bound) {
  for (;;) {
    uint64_t product = (tw_random_bits(random) >> 32) * bound;
    uint32_t low = (uint32_t)product;
    if (!TW_RARELY(low < bound && low < (0 - bound) % bound)) return (uint32_t)(product >> 32);
  }
}

/* Exactly uniform in [0, bound). A bound of 0 stands for 2^64. */
static inline uint64_t tw_random_below(tw_random *random, uint64_t bound) {
  if (bound == 0) return tw_random_bits(random);
  while (bound > UINT32_MAX) {
    uint64_t bits = tw_random_bits(random);
    if (bits >= (0 - bound) % bound) return bits % bound;
  }
  return tw_random_below_small(random, (uint32_t)bound);
}

/* A source of decisions: a table's stream, or a game's `decide`. */
typedef struct tw_chance {
  uint64_t (*below)(void *user, uint64_t bound);
  void *user;
} tw_chance;

/* Uniform from `low` to `high`, both included. */
static inline int64_t tw_chance_between(tw_chance chance, int64_t low, int64_t high) {
  return (int64_t)((uint64_t)low + chance.below(chance.user, (uint64_t)high - (uint64_t)low + 1));
}

#endif
