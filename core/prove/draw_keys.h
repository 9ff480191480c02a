/* The keys that a proof tries for a draw from a table: one for each outcome that the game can tell from the others. */
#ifndef TW_PROVE_DRAW_KEYS_H
#define TW_PROVE_DRAW_KEYS_H

#include "batch/enumeration.h"
#include "machine/chance.h"

struct tw_prover;

/* The draws that one search has met. What the game reads decides their keys, so each search needs a new one. */
typedef struct tw_draws {
  struct tw_prover *prover;
  const tw_machine *machine;
  tw_arena *arena;     /* the search's */
  tw_names known;      /* tw_draw_keys, by generator, state and use */
  tw_names flags_read; /* by the flag that a draw goes into: how many of its flags were read when it was first met */
  tw_buffer question;  /* the latest name looked up in `known` */
  uint64_t work;       /* the sum of that of the known draws */
} tw_draws;

static inline tw_draws tw_draws_make(struct tw_prover *prover, const tw_machine *machine, tw_arena *arena) {
  return (tw_draws){prover, machine, arena, .question = tw_buffer_make(arena)};
}

/* For the arguments of a watcher's `draw`. The answer lasts as long as the search, and never changes. */
const tw_draw_keys *tw_keys_of_draw(tw_draws *draws, const tw_batch *batch, const tw_draw_use *use);

/* Whether the game has turned out to read a flag of a draw whose keys were chosen without it. The search must then
 * begin again, even if it never wrote that flag: only a result that was passed over may have it. */
bool tw_have_draws_missed_a_read(const tw_draws *draws);

/* ---- What the rest of the prover supplies. Neither may name a new flag, or count as a read. ---- */

bool tw_is_flag_read(struct tw_prover *prover, tw_text flag);

/* Adds the same bytes for any two values that the game cannot tell apart in this flag, which it reads. If it later
 * proves able to tell more apart, the search must begin again. */
void tw_add_flag_key(struct tw_prover *prover, tw_buffer *key, tw_text flag, tw_value value);

#endif
