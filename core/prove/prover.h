/* The prover. docs/development.md has the method; in short:
 *
 * A state is a *situation* (what is running, who is controlled, and where) and a value for each *slot* (a flag, an item
 * in a bag, a resting script...). To learn what a move does, the real interpreter plays it in one state while a watcher
 * notes the slots that it reads and writes. That *effect* then holds for every state of the situation that agrees on
 * what was read, and is applied to all of them at once. */
#ifndef TW_PROVE_PROVER_H
#define TW_PROVE_PROVER_H

#include "prove/address_map.h"
#include "prove/draw_keys.h"
#include "prove/moves.h"
#include "prove/prove.h"
#include "prove/slots.h"
#include "prove/trials.h"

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

/* Whether it is a script that does nothing until it is given time, an order or an event, until its line is closed, or
 * until its room is entered. */
bool tw_is_resting(const tw_machine *machine, const tw_fiber *fiber);

/* These two borrow from the machine and from scratch memory: all the fibers that are not resting, and one that is. */
tw_snapshot tw_snapshot_of_active(tw_prover *prover);
tw_snapshot tw_snapshot_of_one(tw_prover *prover, const tw_fiber *fiber);
tw_snapshot tw_copy_snapshot(tw_arena *arena, const tw_snapshot *snapshot);

/* A new fiber, not yet in the machine's list. */
tw_fiber *tw_revive_fiber(tw_machine *machine, const tw_kept_fiber *kept);

/* ---- loading.c ---- */

/* Puts the machine into `state`, a set of one. */
void tw_load_state(tw_prover *prover, const tw_situation *situation, tw_set state);

/* Whether the machine, played from the beginning, has come to that state as far as slots tell. */
bool tw_is_in_state(tw_prover *prover, const tw_situation *situation, tw_set state);

/* ---- survey.c and demands.c: what can be told from the program alone ---- */

typedef struct tw_survey {
  tw_arena arena;
  tw_address_map inert;      /* the instructions in which nothing bears on the game's logic */
  tw_address_map junctions;  /* those that read or roll, before which a long move may pause */
  tw_address_map deferred;   /* the choices whose conditions are tested one at a time; see choices.c */
  tw_address_map precisions; /* by expression: the tw_precision of what uses its value, unless that is exact */
  tw_address_map heeded;     /* the expressions that others stand for, which are looked at once */
} tw_survey;

/* The precision of an expression that is worked out only to be shown. */
extern const tw_precision tw_only_shown;

/* From least to most: it only reads the state; it also rolls dice; it may fail, or call a plugin. */
typedef enum tw_purity { TW_PURE, TW_CHANCY, TW_IMPURE } tw_purity;

tw_purity tw_purity_of(tw_prover *prover, const tw_expression *expression);

/* Notes the slots that the expression reads. `precision` is how much of its value matters to whatever uses it. */
void tw_heed_expression(tw_prover *prover, const tw_expression *expression, const tw_precision *precision);
void tw_heed_shown(tw_prover *prover, const tw_expression *expression);
void tw_heed_assignment(tw_prover *prover, const tw_operand *assignment);

/* What an assignment's value is worked out from, without the step that only stores it. */
const tw_expression *tw_kept_by(const tw_expression *expression);

/* Whether nothing can come of an assignment, since nothing reads its target. */
bool tw_is_idle_assignment(tw_prover *prover, const tw_operand *assignment);

/* The first is done once. The second comes before each search, since what a search has seen may change it. */
void tw_list_assignments(tw_prover *prover);
void tw_survey_program(tw_prover *prover);
bool tw_script_matters(const tw_prover *prover, const tw_script *script);

/* ---- lessons.c: situations, and the effects of moves ---- */

/* One counter went past its bound. So long as it stays far out, play goes on as if it had stopped just short. */
typedef struct tw_overflow {
  tw_situation *target; /* NULL if there was no overflow */
  const tw_reach *reach;
} tw_overflow;

typedef struct tw_effect {
  tw_situation *source;
  tw_situation *target; /* NULL after a fault, or past a bound */
  tw_pattern when;
  tw_update update;
  uint32_t fault; /* among the prover's, or TW_NONE */
  uint32_t number;
  struct tw_effect_group *group;
  tw_overflow overflow; /* which only a pass backwards follows */
} tw_effect;

static inline tw_situation *tw_next_of_effect(const tw_effect *effect) {
  return effect->target ? effect->target : effect->overflow.target;
}

typedef TW_VECTOR(tw_effect *) tw_effects_list;

/* Some effects of one move, which can be passed over together. */
typedef struct tw_effect_group {
  tw_pattern when; /* any of them applies */
  tw_effects_list effects;
} tw_effect_group;

/* What is known of one move. */
typedef struct tw_knowledge {
  tw_pattern known; /* the states for which its effects are among the situation's */
  uint32_t lessons;
  tw_effect_group *group; /* that its next effect joins */
} tw_knowledge;

/* Some states were reached for the first time. */
typedef struct tw_arrival {
  tw_set so_far;
  const tw_effect *effect; /* NULL for the opening */
  uint64_t order;
} tw_arrival;

typedef struct tw_verdicts {
  tw_pattern known, holds;
} tw_verdicts;

struct tw_situation {
  uint32_t index;
  tw_snapshot fibers;
  uint32_t player, room;
  bool is_done;    /* as the world has it */
  bool is_over;    /* an adventure has ended, or nothing runs in a story that has begun */
  bool is_running; /* it is part way through a move, and so no state that a player sees */
  bool is_held;    /* it waits on a line or for time, and not for a decision */
  tw_moves moves;
  tw_knowledge *knowledge; /* by move */
  tw_pattern sampled;      /* the states in which some move was tried in only some of its ways */
  tw_verdicts *verdicts;   /* by claim */
  tw_effects_list effects, incoming;
  /* The effects that lead back here and only add to counters, such as a job that pays. They are applied again and again
   * before any other, since a set is simplest once they have made the exact numbers irrelevant. */
  tw_effects_list chores;
  TW_VECTOR(tw_effect_group *) groups;
  TW_VECTOR(tw_arrival) arrivals;
  tw_set reached;       /* in the whole game */
  tw_set open, goal;    /* reached in this chapter: those that do not end it, and those that do */
  tw_set learnt, moved; /* of the open ones: all their effects are known; the known effects have been applied */
  tw_set carried;       /* the goal of the chapter before, until this one has admitted it */
  TW_VECTOR(tw_set) by_chapter;
  tw_set hopeful, assured; /* from these the present aim is not shown to be out of reach; it is known to be in reach */
  tw_set leading;          /* in a widened search: these lead to what is being confirmed */
  tw_set endless, lost;    /* these never come to rest; from these some aim is out of reach */
  uint64_t priority;
  bool is_queued, goes_backwards;
};

/* What a trial came to: an effect, but for its `when`. */
typedef struct tw_upshot {
  tw_situation *target;
  tw_update update;
  uint32_t fault;
  bool changes_anything;
  tw_overflow overflow;
} tw_upshot;

tw_situation *tw_current_situation(tw_prover *prover);
tw_upshot tw_upshot_of_trial(tw_prover *prover, const tw_situation *source);

/* Loads the state, and forgets what was read before. */
void tw_begin_lesson(tw_prover *prover, const tw_situation *situation, tw_set state);

/* Afterwards the situation's effects tell all that can happen in these states. */
void tw_learn_moves(tw_prover *prover, tw_situation *situation, tw_set states);

tw_set tw_where_claim_holds(tw_prover *prover, tw_situation *situation, uint32_t claim, tw_set states);

/* ---- search.c ---- */

typedef struct tw_chapter_result {
  double states, lost_states;
  bool is_met, is_mismatched;
} tw_chapter_result;

/* It unwinds if the budget runs out, and leaves what it has found so far in order. */
void tw_reach_states(tw_prover *prover);

/* ---- worklist.c ---- */

typedef struct tw_job {
  uint64_t priority; /* the lowest comes first */
  tw_situation *situation;
} tw_job;

/* If it is due. It spares only what situations hold, and what is `kept`. Taking the next situation does this too. */
void tw_collect_garbage(tw_prover *prover);

void tw_queue_situation(tw_prover *prover, tw_situation *situation, uint64_t priority);
tw_situation *tw_next_situation(tw_prover *prover);

/* ---- ordering.c ---- */

/* Puts side by side the slots that this search's effects touch together. Its diagrams are then of no more use. */
void tw_order_slots(tw_prover *prover);

/* ---- hope.c: which states can still come to an aim ---- */

/* An aim is the claim of a goal, or this. */
#define TW_ENDING TW_NONE

tw_set tw_states_at_aim(tw_prover *prover, tw_situation *situation, uint32_t aim);

/* Sets `endless`. */
void tw_find_endless_states(tw_prover *prover);

/* Adds to `assured` some of the states that can reach the aim through none that matches `barred`, past the bounds of
 * the counters that stay out if need be. */
void tw_assure_far_states(tw_prover *prover, uint32_t aim, tw_pattern barred);

/* Sets `hopeful`, through no state that matches `barred`. A sample that was not tried gives no hope. */
void tw_find_hopeful_states(tw_prover *prover, uint32_t aim, tw_pattern barred);

/* For a widened search: whether play can come to a state in `leading`. If so, the prover's `path` goes there. If not,
 * `leading` has grown into a set that play can never enter. */
bool tw_confirm_leading(tw_prover *prover);

/* Adds the states that lead past a sample, and perhaps those that lead past a bound. What was hopeful is `assured`. */
void tw_give_benefit_of_doubt(tw_prover *prover, bool trusts_bounds);

/* ---- bounds.c: numbers that grow without end ---- */

/* The states so near to a bound that the search has not seen all of their future; and those that are nearer still. */
tw_pattern tw_outer_states(tw_prover *prover);
tw_pattern tw_outermost_states(tw_prover *prover);

/* Whether play past each bound only repeats what was searched: as to the states that are reached, and as to which of
 * those are hopeful. The second spoils `hopeful`, unless some state is lost. */
bool tw_reached_states_repeat(tw_prover *prover);
bool tw_hope_repeats(tw_prover *prover, uint32_t aim, bool has_lost_states);

/* Calls tw_assure_far_states for each set of counters that may be far out together. */
void tw_look_past_bounds(tw_prover *prover, uint32_t aim, tw_pattern barred);

/* For a search whose states did not repeat. False if no bound is worth moving. */
bool tw_move_bounds_out(tw_prover *prover);
tw_value tw_list_bounds(tw_prover *prover);

/* ---- trails.c: the way to a state, as a script ---- */

typedef struct tw_whereabouts {
  tw_situation *situation;
  tw_set state;
  uint32_t arrival;
} tw_whereabouts;

/* One of `states`, which were reached, from among those reached first. */
tw_whereabouts tw_first_reached(tw_prover *prover, tw_situation *situation, tw_set states);

/* One effect of a trail, and a way to bring it about. */
typedef struct tw_trail_step {
  tw_whereabouts from;
  const tw_effect *effect;
  const tw_move *move;
  tw_way way;
} tw_trail_step;

/* Last step first, except in a path. */
typedef TW_VECTOR(tw_trail_step) tw_trail_steps;

/* A way from the opening, in a widened search. It lasts until garbage is collected. */
typedef struct tw_path {
  tw_trail_steps steps;
  tw_whereabouts end;
} tw_path;

typedef struct tw_trail {
  bool is_sound; /* it was played from the beginning, with nothing left out, and came to the same */
  tw_text input, action, room;
  tw_position position; /* of what the last input ran */
  tw_value fault;
  tw_pairs fields; /* script, and how a replay should end */
} tw_trail;

/* `last` is NULL, or one more effect to take from there. */
tw_trail tw_trail_to(tw_prover *prover, tw_whereabouts end, const tw_effect *last);

/* The same for the prover's path. `fault` is TW_NONE, or one to bring about at its end. */
tw_trail tw_trail_of_path(tw_prover *prover, uint32_t fault);

/* ---- walks.c ---- */

void tw_extend_path(tw_prover *prover, const tw_effect *effect);

/* Seeks a path to the first arrival of any situation, within `leading`. */
bool tw_walk_to_leading(tw_prover *prover);

/* ---- retelling.c ---- */

void tw_extend_way(tw_arena *arena, tw_way *way, const tw_way *more);

/* Plays the steps in the whole game, and writes their inputs down. False if one was not taken. */
bool tw_retell(tw_prover *prover, const tw_trail_steps *steps, tw_trail *trail, tw_buffer *script);

/* ---- findings.c, coverage.c and chapters.c ---- */

typedef struct tw_findings {
  tw_value witness, farthest;
  tw_items errors, broken, softlocks, witnesses, goals;
  tw_names causes, losing_actions; /* of the softlocks */
  bool has_more_softlocks;
  bool misses_an_aim, loses_an_aim; /* for certain, whatever was sampled or lies past a bound */
} tw_findings;

void tw_gather_findings(tw_prover *prover);
void tw_note_action(tw_prover *prover, const tw_move *move);
tw_value tw_list_unreached(tw_prover *prover);
tw_value tw_list_idle_rules(tw_prover *prover);
void tw_judge_chapters(tw_prover *prover);
tw_value tw_report_chapters(const tw_prover *prover);

/* ---- prove.c, budget.c and report.c ---- */

typedef struct tw_caveat {
  tw_text reason;
  tw_position position;
} tw_caveat;

/* Where each kind begins among the prover's claims. The adventure's invariants come first. */
enum { TW_NEVER_CLAIMS, TW_GOAL_CLAIMS, TW_CHAPTER_CLAIMS, TW_KINDS_OF_CLAIM };

/* Most games are done in the first stage. Each of the others is for those on which the one before ran out of steps. */
typedef enum tw_stage {
  TW_GLANCING,   /* a short exact search */
  TW_SCOUTING,   /* a widened one, which finds out cheaply what is read, and which slots belong together */
  TW_SEARCHING,  /* an exact search, which for a story is still short */
  TW_WIDENING,   /* a widened one, whose findings are each confirmed by working back from them to the opening */
  TW_PERSISTING, /* a longer exact search, if that did not end, or met a bound that play may never come to */
  TW_SETTLING,   /* the widened one again, for its verdict up to that bound */
} tw_stage;

struct tw_prover {
  tw_watcher watcher; /* first, so that the one leads to the other */
  tw_context *context;
  const tw_proof_request *request;
  tw_machine *machine;
  const tw_adventure *adventure; /* NULL for a story */
  tw_arena *answer;
  tw_arena lasting, arena, scratch, events; /* for the proof, one search, one trial and one event */
  tw_mark whole_game, opening, loaded;      /* the new game; the same as it is searched; the state of this lesson */
  tw_claims claims;
  uint32_t first_claim[TW_KINDS_OF_CLAIM];
  tw_slot_list slots, scripts;   /* all of them; those of the scripts that matter */
  tw_address_map slots_by_place; /* or by script */
  tw_survey survey;
  tw_address_map purities;   /* of the expressions that have been asked about */
  tw_address_map undeferred; /* the choices during which the state has been seen to change */
  tw_gaps gaps;
  tw_names completions;     /* the values that verbs have offered: a tw_names for each argument of each */
  uint64_t refinements;     /* of any slot's precision */
  uint64_t trials, caveats; /* so far, repeats included */
  uint32_t completed_values, fresh_starts, bounds_moved;
  tw_stage stage;
  bool can_settle; /* a widened search has ended, but its verdict was not exact */
  /* Of this search: all from here on is cleared for the next. */
  tw_diagrams diagrams;
  uint64_t stale_at; /* the effort at which it turned out to have left out too much, or 0 */
  uint32_t next_sweep;
  tw_set first_state;
  tw_path path;
  bool is_stopping, is_past_search, are_bounds_proved, has_moved_bounds;
  tw_names situations, effects, faults, room_moves, answered_actions;
  tw_address_map entered; /* blocks, each with an item once it has been seen to change something */
  bool *rooms_seen;
  tw_draws draws;
  tw_names sampled, limits; /* tw_caveat */
  TW_VECTOR(tw_job) worklist;
  TW_VECTOR(tw_pattern) kept;  /* what a collection must spare, besides what situations hold */
  tw_chapter_result *chapters; /* the last is from the last checkpoint to the end */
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

static inline uint32_t tw_count_chapters(const tw_prover *prover) {
  return prover->claims.count - prover->first_claim[TW_CHAPTER_CLAIMS];
}

/* Whether the game is a story whose conversations the host starts, and so opens with nothing running. */
static inline bool tw_opens_idle(const tw_prover *prover) {
  return !prover->adventure && prover->request->entries.count;
}

/* Whether the search keeps, for each situation, every combination of the values that its slots have had there. */
static inline bool tw_widens(const tw_prover *prover) {
  return prover->stage == TW_SCOUTING || prover->stage == TW_WIDENING || prover->stage == TW_SETTLING;
}

/* Whether its states count as such. */
static inline bool tw_is_counted(const tw_prover *prover, const tw_situation *situation) {
  return !situation->is_running && (situation->index || !tw_opens_idle(prover));
}

/* The search has left out too much, and will have to begin again. */
static inline void tw_go_stale(tw_prover *prover) {
  if (!prover->stale_at && !prover->is_past_search) prover->stale_at = prover->diagrams.effort + 1;
}

/* Adds to `sampled` or `limits`, once for each reason and place. */
void tw_add_caveat(tw_prover *prover, tw_names *caveats, tw_position position, const char *format, ...) TW_PRINTF(4, 5);

/* Takes the machine back to the opening: of the whole game, or without what a search leaves out. */
void tw_enter_game(tw_prover *prover);
void tw_enter_search(tw_prover *prover);

void tw_report_progress(tw_prover *prover);
tw_value tw_report_proof(tw_prover *prover);
void tw_put_position(tw_arena *arena, tw_pairs *fields, tw_position position);

static inline bool tw_has_tried_everything(const tw_prover *prover) {
  return !prover->limits.count && !prover->sampled.count && prover->are_bounds_proved;
}

/* The status of a proof, or of a chapter, in which nothing was found for certain. */
const char *tw_status_without_findings(const tw_prover *prover);

/* Ends the work of tw_within_budget. */
_Noreturn void tw_stop_search(tw_prover *prover);

/* The steps that a piece of work may take; and those of the search in its present stage. */
uint64_t tw_whole_budget(const tw_prover *prover);
uint64_t tw_budget_of_stage(const tw_prover *prover);

/* Whether a search that runs out of steps has a further stage to go on to. */
bool tw_has_next_stage(const tw_prover *prover);

/* Runs `work` with a fresh budget. False, with a limit noted, if that ran out. */
bool tw_within_budget(tw_prover *prover, uint64_t steps, void (*work)(tw_prover *prover));

#endif
