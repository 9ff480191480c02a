#include "base/traits.h"

#include "base/random.h"

/* Little-endian on any machine. Compilers make one load of this. */
static uint64_t eight_bytes(const unsigned char *bytes) {
  return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
         (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Every line of a story comes through here, so it reads eight bytes at a time. */
uint32_t tw_trait_of(tw_text text) {
  if (!text.length) return 0;
  const unsigned char *bytes = (const unsigned char *)text.bytes;
  uint64_t hash = text.length, rest = 0;
  size_t at = 0;
  for (; at + 8 <= text.length; at += 8) hash = tw_scramble(hash ^ eight_bytes(bytes + at));
  for (; at < text.length; at++) rest = rest << 8 | bytes[at];
  return tw_trait_from(tw_scramble((hash + TW_RANDOM_STRIDE) ^ rest));
}

uint32_t tw_join_traits(uint32_t first, uint32_t second) {
  return tw_trait_from(tw_scramble(((uint64_t)first << 32 | second) + TW_RANDOM_STRIDE));
}
