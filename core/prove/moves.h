/* The inputs worth trying. */
#ifndef TW_PROVE_MOVES_H
#define TW_PROVE_MOVES_H

#include "prove/prove.h"
#include "prove/slots.h"

typedef enum tw_move_kind {
  TW_GO_ON, /* no input: the opening, or the rest of a move that paused */
  TW_ACT,
  TW_ASK_HINT,
  TW_TRAVEL,
  TW_SWITCH,
  TW_SIGNAL,
  TW_START_ENTRY,
  TW_HURRY,   /* a script's wait, or else the foreground's */
  TW_RELEASE, /* closes a line or a presentation that was left open */
  TW_SKIP,
  TW_LET_TIME_PASS,
  TW_CHOOSE,
  TW_PASS_CHOICE, /* closes one that offers nothing, and was left open */
  TW_ANSWER,
  TW_CLOSE_MAP,
  TW_TYPE_VERB, /* one of a plugin's */
  TW_COMPLETE,  /* no input: asks such a verb what its arguments may be */
} tw_move_kind;

typedef struct tw_move {
  tw_move_kind kind;
  tw_text word, first, second; /* a verb and its terms, or the name of a place, player, signal or outcome */
  uint32_t index;              /* the branch of a choice, or which of its owner's open lines is closed */
  tw_value results;            /* or the arguments of a plugin's verb */
  const tw_extension *verb;
  const tw_proof_entry *entry;
  const tw_script *script; /* with this or a channel, it is for their fibers and not the foreground's */
  tw_text channel;
  bool is_sample; /* it stands for others that are not tried */
} tw_move;

typedef TW_VECTOR(tw_move) tw_moves;

/* Whether it only lets the foreground, or a channel, go on from where it was held. */
static inline bool tw_closes_gap(const tw_move *move) {
  return (move->kind == TW_RELEASE || move->kind == TW_HURRY) && !move->script;
}

/* ---- moves.c, action_moves.c, answer_moves.c and verb_moves.c: listing them ---- */

/* Those of the situation that the machine is in. */
tw_moves tw_list_moves(tw_prover *prover);

void tw_list_move(tw_prover *prover, tw_moves *moves, tw_move move);
void tw_add_actions(tw_prover *prover, tw_moves *moves);
void tw_add_guided_actions(tw_prover *prover, tw_moves *moves);
void tw_add_answers(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves);
void tw_add_verb_moves(tw_prover *prover, tw_moves *moves);
void tw_learn_completions(tw_prover *prover, tw_text name);
tw_text tw_spell_verb(tw_arena *arena, const tw_move *move);

/* Marks the moves from `first` on. */
void tw_mark_as_samples(tw_moves *moves, uint32_t first);

/* ---- move_inputs.c: making them ---- */

/* Whether the fiber waits for the host to decide something; and whether it waits on what need only be closed, such as
 * a line, a motion or the phone. */
bool tw_is_asking(const tw_fiber *fiber);
bool tw_is_playing_minigame(const tw_fiber *fiber);
bool tw_is_showing(const tw_fiber *fiber);

/* Whether the fiber belongs to the script, the channel or the foreground that the move is for. */
bool tw_is_fiber_of_move(const tw_fiber *fiber, const tw_move *move);

/* The oldest fiber of that channel, or else of none, that waits for an option, or for an outcome; or NULL. */
tw_fiber *tw_open_question(const tw_machine *machine, bool is_choice, tw_text channel);

/* False, or a Refused, if the move cannot be made. */
bool tw_begin_move(tw_prover *prover, const tw_move *move);

/* As `talewick play` would read it in the machine's present state. */
tw_text tw_spell_move(const tw_prover *prover, tw_arena *arena, const tw_move *move);

/* One of the prompt's own inputs, spelt so that no verb of the game is taken for it. */
tw_text tw_spell_input(const tw_prover *prover, tw_arena *arena, const char *word, tw_text rest);

/* ---- choices.c ---- */

/* Whether the fiber stands on a choice whose conditions are tested one at a time. */
bool tw_is_deferred(const tw_prover *prover, const tw_fiber *fiber);

/* Tells the watcher of as much as decides whether such a choice offers anything. */
void tw_probe_choice(tw_prover *prover, const tw_fiber *fiber);

/* Comes before a change of the state, which an open choice's conditions would not have seen. */
void tw_undefer_open_choices(tw_prover *prover);

void tw_add_options(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves);

/* The number that takes a branch of the fiber's choice, from 1. */
uint32_t tw_number_of_option(const tw_fiber *fiber, uint32_t branch);

/* Whether the fiber has a choice open in which no option is available. */
bool tw_offers_nothing(const tw_fiber *fiber);

/* False if the branch is not offered; and if any is. */
bool tw_pass_choice(tw_prover *prover, tw_fiber *fiber);
bool tw_take_option(tw_prover *prover, tw_fiber *fiber, uint32_t branch);

/* The captured operands of an open choice, without what is only shown. */
tw_value tw_essence_of_choice(tw_prover *prover, const tw_fiber *fiber);

#endif
