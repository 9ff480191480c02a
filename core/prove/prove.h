/* Proving that a game can be finished. docs/prove.md describes the report. */
#ifndef TW_PROVE_PROVE_H
#define TW_PROVE_PROVE_H

#include "adventure/adventure.h"

typedef struct tw_proof_request {
  tw_machine *machine; /* of a new game in which nothing has run, and which is good for nothing afterwards */
  const tw_adventure *adventure;
  tw_prove_options options;
  /* The `state` event of that game. */
  tw_value (*describe)(void *game, tw_arena *arena);
  void *game;
} tw_proof_request;

tw_value tw_prove(const tw_proof_request *request, tw_arena *answer);

#endif
