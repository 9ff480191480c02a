/* Playing one move, in one of the ways that it can go. */
#ifndef TW_PROVE_TRIALS_H
#define TW_PROVE_TRIALS_H

#include "machine/chance.h"
#include "prove/address_map.h"
#include "prove/moves.h"

typedef struct tw_fork {
  uint32_t taken, count;
} tw_fork;

/* A line, a presentation or a wait at which a move might have stopped. */
typedef struct tw_gap {
  const void *site;
  bool is_held;
} tw_gap;

/* How one move went. */
typedef struct tw_way {
  TW_VECTOR(uint64_t) outcomes; /* of the decisions and minigames that matter */
  TW_VECTOR(tw_gap) gaps;
} tw_way;

typedef struct tw_trial {
  /* The way through chance. It is followed as far as it goes, and then extended with first outcomes. */
  TW_VECTOR(tw_fork) forks;
  uint32_t next_fork;
  double breadth; /* the product of the forks so far */
  enum { TW_FORKING, TW_LOWEST, TW_HIGHEST, TW_SCATTERED, TW_TAILS = 5 } tail;
  tw_way way;
  /* A retelling has no forks: it follows `given`, and notes all that a script must force. */
  bool is_retelling;
  tw_way given;
  uint32_t next_given, completed;
  tw_buffer chances, minigames, holds;
  /* While it plays. */
  const tw_move *move;
  uint32_t weight;      /* how much it has read and rolled at junctions */
  uint32_t choices;     /* that it has come to */
  uint32_t script_step; /* the one that the move's script was in the middle of, or TW_NONE */
  bool is_probing, is_pausing, holds_wait;
  bool has_met; /* it has touched what is shared; see gaps.c */
  const void *gap_since, *branching_since;
  bool is_gap_hidden;
  /* What came of it. */
  bool is_refused, is_endless, is_sampled;
  tw_value fault;
  TW_VECTOR(const tw_block *) traced; /* the rules and the like that ran */
} tw_trial;

/* ---- trials.c ---- */

void tw_try_move(tw_prover *prover, const tw_move *move);

/* ---- watching.c ---- */

void tw_watch_machine(tw_prover *prover);

/* Whether the running instruction has no effect on the game's logic. */
bool tw_is_only_showing(const tw_prover *prover);

/* ---- footprints.c: for which states a trial holds, and what it does to them ---- */

void tw_note_read(tw_prover *prover, tw_slot *slot, const tw_precision *precision);
void tw_note_write(tw_prover *prover, tw_slot *slot);
void tw_forget_writes(tw_prover *prover);

/* The states that agree with the loaded one on all that this lesson has read. */
tw_pattern tw_pattern_of_reads(tw_prover *prover);

typedef struct tw_written {
  tw_update update; /* TW_NOTHING if what was written lies past a bound, and is no overflow */
  bool changes_anything;
  const tw_reach *overflow; /* NULL, or where a counter went past its bound; the update then stops it short */
} tw_written;

tw_written tw_written_by_trial(tw_prover *prover);

/* ---- forks.c: chance ---- */

/* One of `count` ways, each of which some trial of this lesson takes. */
uint32_t tw_fork_over(tw_prover *prover, uint32_t count);

/* Readies the next way; false after the last. */
bool tw_next_fork(tw_trial *trial);

/* Says that this trial stands for others that are not played. */
#define TW_NOTE_SAMPLE(prover, ...)                                                                                    \
  ((prover)->trial.is_sampled = true, tw_add_caveat(prover, &(prover)->sampled, __VA_ARGS__))

uint64_t tw_decide_for_trial(tw_watcher *watcher, tw_position site, uint64_t bound, uint32_t barred);
uint64_t tw_decide_number_for_trial(tw_watcher *watcher, const tw_expression *roll, uint64_t bound, double least,
                                    double step);
uint64_t tw_draw_for_trial(tw_watcher *watcher, tw_position site, const tw_batch *batch, const tw_draw_use *use);
tw_value tw_result_of_minigame(tw_prover *prover);

/* ---- gaps.c: where something else can happen in the middle of a move ---- */

typedef struct tw_gaps {
  tw_address_map turning_points;
  bool are_all_held;                   /* the host may start a conversation on a channel */
  bool lets_routes_in, lets_others_in; /* something that they touch is shared */
} tw_gaps;

void tw_note_access(tw_prover *prover, tw_slot *slot, bool is_write);

/* The move touches what is shared, or comes to a place after which it may. */
void tw_note_meeting(tw_prover *prover);

/* A script that finishes a step while the game is busy does not begin its next, as it otherwise would at once. So if
 * that step changes anything, being busy is itself something shared. */
bool tw_is_busyness_shared(const tw_prover *prover);

/* The move is about to take one branch of an inert instruction, and another branch might have had a gap. */
void tw_note_branching(tw_prover *prover, const tw_instruction *instruction);

/* Whether the move stops at what the fiber waits on. */
bool tw_holds_gap(tw_prover *prover, const tw_fiber *fiber);

#endif
