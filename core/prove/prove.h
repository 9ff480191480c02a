/* Proving that a game can be finished. docs/prove.md describes the report. */
#ifndef TW_PROVE_PROVE_H
#define TW_PROVE_PROVE_H

#include "adventure/adventure.h"

/* A conversation that the host may start. */
typedef struct tw_proof_entry {
  tw_text name, channel; /* the channel is empty for the main conversation */
  bool is_opening;       /* a new game that is not idle plays this entry by itself */
} tw_proof_entry;

typedef TW_VECTOR(tw_proof_entry) tw_proof_entries;

typedef struct tw_proof_request {
  tw_machine *machine; /* of a new game in which nothing has run, and which is good for nothing afterwards */
  const tw_adventure *adventure;
  tw_prove_options options;
  /* The `state` event of that game. */
  tw_value (*describe)(void *game, tw_arena *arena);
  void *game;
  tw_proof_entries entries;
  /* What must stay reachable, and what must never hold. `written` is the text of a Yarn expression, and `position` its
   * place in the project, or nowhere for an option. */
  tw_claims goals, never;
  /* Does what tw_game_start_on does, and raises as it would, but leaves no undo mark and no point to go back to. */
  void (*start)(void *game, const tw_proof_entry *entry);
  /* Nowhere, unless the entries are the default ones and Yarn has this jump or detour with a computed target. Some of
   * the entries may then be nodes that only it leads to. */
  tw_position computed_jump;
} tw_proof_request;

tw_value tw_prove(const tw_proof_request *request, tw_arena *answer);

#endif
