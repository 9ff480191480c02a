/* The prover. docs/development.md has the method; in short:
 *
 * A state is a *situation* (what is running, who is controlled, and where) and a value for each *slot* (a flag, an item
 * in a bag, a resting script...). To learn what a move does, the real interpreter plays it in one state while a watcher
 * notes the slots that it reads and writes. That *effect* then holds for every state of the situation that agrees on
 * what was read, and is applied to all of them at once. */
#ifndef TW_PROVE_PROVER_H
#define TW_PROVE_PROVER_H

#include "adventure/adventure.h"
#include "base/buffer.h"
#include "prove/address_map.h"
#include "prove/diagrams.h"
#include "prove/prove.h"

typedef struct tw_prover tw_prover;
typedef struct tw_situation tw_situation;

/* ---- snapshots.c: fibers, apart from a machine ---- */

typedef struct tw_kept_fiber {
  tw_fiber fiber;
  uint32_t parent; /* its index, or TW_NONE */
} tw_kept_fiber;

typedef TW_VECTOR(tw_kept_fiber) tw_snapshot;

/* Two values, or two snapshots, play alike if their keys are the same. */
void tw_add_value_key(tw_buffer *key, tw_value value);
void tw_add_snapshot_key(tw_buffer *key, const tw_snapshot *snapshot);

static inline tw_text tw_bytes_of(const void *start, size_t size) { return (tw_text){start, size}; }
#define TW_BYTES(object) tw_bytes_of(&(object), sizeof(object))

/* Whether it is a script that does nothing until it is given time, an order or an event, or its room is entered. */
bool tw_is_resting(const tw_machine *machine, const tw_fiber *fiber);

/* These two borrow from the machine: all the fibers that are not resting, and one that is. */
tw_snapshot tw_snapshot_of_active(const tw_machine *machine, tw_arena *arena);
tw_snapshot tw_snapshot_of_one(const tw_fiber *fiber, tw_arena *arena);
tw_snapshot tw_copy_snapshot(tw_arena *arena, const tw_snapshot *snapshot);

/* A new fiber, not yet in the machine's list. */
tw_fiber *tw_revive_fiber(tw_machine *machine, const tw_kept_fiber *kept);

/* ---- slots.c: the places of the state, and the values that they have had ---- */

/* It outlasts a search, which begins again if a slot proves to matter more than was thought. */
typedef struct tw_slot {
  uint32_t index;
  tw_place_kind kind;
  void *place;             /* NULL for a script */
  const tw_script *script; /* NULL for the rest */
  tw_value initial;
  tw_precision precision; /* the most that any read has told; with a ceiling of 0 the slot is left out of states */
  tw_items compared;      /* the constants that it is compared with */
  /* Of this search. */
  bool was_rounded;
  tw_names values; /* a tw_value, or for a script a tw_snapshot; the first is the initial one */
  uint32_t value;  /* in the loaded state */
  bool is_read;    /* in this lesson */
  bool is_written; /* in this trial */
  double position; /* in the order of slots; see search.c */
} tw_slot;

typedef TW_VECTOR(tw_slot *) tw_slot_list;

tw_slot *tw_slot_for(tw_prover *prover, tw_place_kind kind, void *place);
tw_slot *tw_slot_for_script(tw_prover *prover, const tw_script *script);
void tw_heed_slot(tw_prover *prover, tw_slot *slot, const tw_precision *precision);
void tw_note_read(tw_prover *prover, tw_slot *slot);
void tw_forget_values(tw_prover *prover, tw_slot *slot);

/* The number of what the slot holds now; TW_NONE if that is new and the budget allows no more. */
uint32_t tw_value_of_slot(tw_prover *prover, tw_slot *slot);

/* Puts the machine into `state`, a set of one. */
void tw_load_state(tw_prover *prover, const tw_situation *situation, tw_set state);

/* Whether the machine, played from the beginning, has come to that state as far as slots tell. */
bool tw_is_in_state(tw_prover *prover, const tw_situation *situation, tw_set state);

/* Whether a reader would take the slot's value of that number for `value`. */
bool tw_slot_value_passes_for(const tw_slot *slot, uint32_t number, tw_value value);

const char *tw_describe_slot(const tw_prover *prover, const tw_slot *slot, tw_arena *arena);

/* ---- survey.c: what can be told from the program alone ---- */

/* Marks the inert instructions, finds the scripts that matter, and heeds the slots that the content reads. */
void tw_survey_program(tw_prover *prover);
bool tw_script_matters(const tw_prover *prover, const tw_script *script);

/* ---- moves.c: the inputs worth trying ---- */

typedef struct tw_move {
  enum tw_move_kind {
    TW_GO_ON, /* no input: the opening, or the rest of a long run of chance */
    TW_ACT,
    TW_ASK_HINT,
    TW_TRAVEL,
    TW_SWITCH,
    TW_SIGNAL,
    TW_STEP,
    TW_LET_TIME_PASS,
    TW_CHOOSE,
    TW_ANSWER,
    TW_CLOSE_MAP,
    TW_TYPE_VERB, /* one of a plugin's */
    TW_COMPLETE,  /* no input: asks such a verb what its arguments may be */
  } kind;
  tw_text word, first, second; /* a verb and its terms, or the name of a place, player, signal, script or outcome */
  uint32_t option;             /* from 1 */
  tw_value results;            /* or the arguments of a plugin's verb */
  const tw_extension *verb;
} tw_move;

typedef TW_VECTOR(tw_move) tw_moves;

/* Those of the situation that the machine is in. */
tw_moves tw_list_moves(tw_prover *prover);

/* The oldest fiber that waits for an option, or for an outcome; or NULL. */
const tw_fiber *tw_open_question(const tw_machine *machine, bool is_choice);

/* False, or a Refused, if the move cannot be made. */
bool tw_begin_move(tw_prover *prover, const tw_move *move);

/* As `talewick play` reads it. */
tw_text tw_spell_move(tw_arena *arena, const tw_move *move);

void tw_add_answers(tw_prover *prover, const tw_fiber *fiber, tw_moves *moves);

/* ---- verb_moves.c ---- */

void tw_add_verb_moves(tw_prover *prover, tw_moves *moves);
void tw_learn_completions(tw_prover *prover, tw_text name);
tw_text tw_spell_verb(tw_arena *arena, const tw_move *move);

/* ---- trials.c: playing one move, with one outcome of chance ---- */

typedef TW_VECTOR(uint64_t) tw_outcomes;

typedef struct tw_fork {
  uint32_t taken, count;
} tw_fork;

typedef struct tw_trial {
  /* The way through chance. It is followed as far as it goes, and then extended with first outcomes. */
  TW_VECTOR(tw_fork) forks;
  uint32_t next_fork;
  double breadth; /* the product of the forks so far */
  enum { TW_FORKING, TW_LOWEST, TW_HIGHEST, TW_SCATTERED, TW_TAILS = 5 } tail;
  tw_outcomes outcomes; /* of the decisions and minigames that matter */
  /* A retelling has no forks: it takes its outcomes from `given`, and notes all of them for a script. */
  const tw_outcomes *given;
  tw_outcomes retold;
  uint32_t next_given;
  tw_buffer chances, minigames;
  /* What came of it. */
  bool is_refused, is_endless;
  tw_value fault;
  TW_VECTOR(const tw_block *) traced; /* the rules and the like that ran */
} tw_trial;

void tw_watch_machine(tw_prover *prover);
void tw_try_move(tw_prover *prover, const tw_move *move);

/* Readies the next way through chance; false after the last. */
bool tw_next_fork(tw_trial *trial);

uint64_t tw_decide_for_trial(tw_prover *prover, tw_position site, uint64_t bound, uint32_t barred, bool matters);
tw_value tw_result_of_minigame(tw_prover *prover);

/* ---- lessons.c: situations, and the effects of moves ---- */

typedef struct tw_effect {
  tw_situation *source;
  tw_situation *target; /* NULL after a fault, or past the budget */
  tw_pattern when, change;
  uint32_t fault; /* among the prover's, or TW_NONE */
  uint32_t group, number;
} tw_effect;

typedef TW_VECTOR(tw_effect *) tw_effects_list;

/* Some states were reached for the first time. */
typedef struct tw_arrival {
  tw_set so_far;
  const tw_effect *effect; /* NULL for the opening */
  uint64_t order;
} tw_arrival;

typedef struct tw_verdicts {
  tw_pattern known, holds;
} tw_verdicts;

enum { TW_EFFECTS_PER_GROUP = 32 };

struct tw_situation {
  uint32_t index;
  tw_snapshot fibers;
  uint32_t player, room;
  bool is_over, is_running;
  tw_moves moves;
  tw_pattern *known;     /* by move: the states for which its effects are among those below */
  tw_verdicts *verdicts; /* by claim */
  tw_effects_list effects, incoming;
  TW_VECTOR(tw_pattern) groups; /* when any effect of a group applies */
  TW_VECTOR(tw_arrival) arrivals;
  tw_set reached, hopeful; /* in the whole game; and those not shown to be lost */
  tw_set open, goal;       /* reached in this chapter: those that do not end it, and those that do */
  tw_set learnt, moved;    /* of the open ones: all their effects are known; the known effects have been applied */
  tw_set carried;          /* the goal of the chapter before, until this one has admitted it */
  TW_VECTOR(tw_set) by_chapter;
  tw_situation *next_in_queue;
  bool is_queued, awaits_lesson, goes_backwards;
};

/* What a trial came to: an effect, but for its `when`. */
typedef struct tw_upshot {
  tw_situation *target;
  tw_pattern change;
  uint32_t fault;
  bool changes_anything;
} tw_upshot;

tw_situation *tw_current_situation(tw_prover *prover);
tw_upshot tw_upshot_of_trial(tw_prover *prover, const tw_situation *source);

/* Afterwards the situation's effects tell all that can happen in these states. */
void tw_learn_moves(tw_prover *prover, tw_situation *situation, tw_set states);

/* Claims count through the invariants, and then the chapters. */
tw_set tw_where_claim_holds(tw_prover *prover, tw_situation *situation, uint32_t claim, tw_set states);

/* ---- search.c ---- */

typedef struct tw_chapter_result {
  double states, lost_states;
  bool is_met, is_mismatched;
} tw_chapter_result;

/* Each unwinds if the budget runs out, and leaves what it has found so far in order. */
void tw_reach_states(tw_prover *prover);
void tw_find_hopeful_states(tw_prover *prover);

/* Notes that the slots read and written in this lesson belong together; and puts such slots side by side. */
void tw_note_neighbours(tw_prover *prover);
void tw_order_slots(tw_prover *prover);

/* ---- trails.c: the way to a state, as a script ---- */

typedef struct tw_whereabouts {
  tw_situation *situation;
  tw_set state;
  uint32_t arrival;
} tw_whereabouts;

/* One of `states`, which were reached, from among those reached first. */
tw_whereabouts tw_first_reached(tw_prover *prover, tw_situation *situation, tw_set states);

typedef struct tw_trail {
  bool is_sound; /* it was played from the beginning, with nothing left out, and came to the same */
  tw_text input, action, room;
  tw_position position; /* of what the last input ran */
  tw_value fault;
  tw_pairs fields; /* script, and how a replay should end */
} tw_trail;

/* `last` is NULL, or one more effect to take from there. */
tw_trail tw_trail_to(tw_prover *prover, tw_whereabouts end, const tw_effect *last);

/* ---- findings.c ---- */

typedef struct tw_findings {
  tw_value witness, farthest;
  tw_items errors, broken, softlocks;
  double lost_states;
  bool has_more_softlocks;
} tw_findings;

void tw_test_invariants(tw_prover *prover);
void tw_gather_findings(tw_prover *prover);
void tw_note_action(tw_prover *prover, const tw_move *move);
tw_value tw_list_unreached(tw_prover *prover);
tw_value tw_list_idle_rules(tw_prover *prover);
void tw_judge_chapters(tw_prover *prover);
tw_value tw_report_chapters(const tw_prover *prover);

/* ---- prove.c ---- */

typedef struct tw_caveat {
  tw_text reason;
  tw_position position;
} tw_caveat;

struct tw_prover {
  tw_watcher watcher; /* first, so that the one leads to the other */
  tw_context *context;
  const tw_proof_request *request;
  tw_machine *machine;
  const tw_adventure *adventure; /* NULL for a story */
  tw_arena *answer;
  tw_arena lasting, arena, scratch, events; /* for the proof, one search, one trial and one event */
  tw_mark whole_game, opening, loaded;      /* the new game; the same as it is searched; the state of this lesson */
  tw_slot_list slots, scripts;              /* all of them; those of the scripts that matter */
  tw_address_map slots_by_place;            /* or by script */
  tw_address_map inert;                     /* the instructions in which nothing bears on the game's logic */
  tw_address_map precisions; /* by expression: the tw_precision of what uses its value, unless that is exact */
  tw_names completions;      /* the values that verbs have offered: a tw_names for each argument of each */
  uint32_t fresh_starts, reorderings;
  /* Of this search: all from here on is cleared for the next. */
  tw_diagrams diagrams;
  uint32_t depth;    /* the bits that all slots take together */
  uint64_t stale_at; /* the effort at which it turned out to have left out too much, or 0 */
  uint32_t next_sweep;
  bool wants_order, is_stopping, is_past_search, knows_hopeful;
  tw_names situations, effects, faults, room_moves, neighbours, answered_actions;
  tw_address_map entered; /* blocks, each with an item once it has been seen to change something */
  bool *rooms_seen;
  tw_names sampled, limits; /* tw_caveat */
  tw_situation *first_queued, *last_queued;
  TW_VECTOR(tw_situation *) pupils; /* those that await a lesson */
  tw_chapter_result *chapters;      /* the last is from the last checkpoint to the end */
  uint32_t chapter;
  uint64_t arrivals, reported_at;
  double states;
  tw_findings findings;
  /* Of this lesson. */
  tw_bindings state, bindings;
  tw_slot_list reads, writes;
  TW_VECTOR(tw_upshot) upshots;
  tw_trial trial;
};

static inline tw_situation *tw_situation_at(const tw_prover *prover, uint32_t index) {
  return prover->situations.items[index].item;
}

static inline uint32_t tw_count_invariants(const tw_prover *prover) {
  return prover->adventure ? prover->adventure->invariants.count : 0;
}

static inline uint32_t tw_count_chapters(const tw_prover *prover) {
  return prover->adventure ? prover->adventure->chapters.count : 0;
}

/* Adds to `sampled` or `limits`, once for each reason and place. */
void tw_add_caveat(tw_prover *prover, tw_names *caveats, tw_position position, const char *format, ...) TW_PRINTF(4, 5);

/* Takes the machine back to the opening, without what a search leaves out. */
void tw_enter_search(tw_prover *prover);

void tw_report_progress(tw_prover *prover);
tw_value tw_report_proof(tw_prover *prover);
void tw_put_position(tw_arena *arena, tw_pairs *fields, tw_position position);

/* Ends the work of tw_within_budget. */
_Noreturn void tw_stop_search(tw_prover *prover);

/* Runs `work` with a fresh budget. False, with a limit noted, if that ran out. */
bool tw_within_budget(tw_prover *prover, void (*work)(tw_prover *prover));

#endif
