/* The places of the state, how much of each a proof has to tell apart, and the codes of their values. */
#ifndef TW_PROVE_SLOTS_H
#define TW_PROVE_SLOTS_H

#include "base/buffer.h"
#include "machine/machine.h"
#include "prove/diagrams.h"

typedef struct tw_prover tw_prover;

/* The two ways in which a number can grow. */
typedef enum tw_side { TW_DOWNWARDS, TW_UPWARDS, TW_SIDES } tw_side;

static inline double tw_sign_of_side(tw_side side) { return side == TW_UPWARDS ? 1 : -1; }

/* Its fields are distances from 0 in that direction. */
typedef struct tw_reach {
  double border;  /* from here on, readers tell only a remainder; it may be infinite */
  double base;    /* the farthest number that the content names */
  bool is_taken;  /* some addition goes this way */
  bool was_cut;   /* in this search, the number went past its bound */
  bool stays_out; /* in this pass backwards, it never comes back to where it is compared */
} tw_reach;

/* It outlasts a search, which begins again if a slot proves to matter more than was thought. */
typedef struct tw_slot {
  uint32_t index;
  tw_place_kind kind;
  void *place;             /* NULL for a script */
  const tw_script *script; /* NULL for the rest */
  tw_value initial;
  bool is_heeded;         /* something reads it; otherwise it is left out of states */
  tw_precision precision; /* the most that any read has told */
  bool is_free_text;      /* a flag or a variable, whose texts matter only where they are compared */
  bool feeds_survey;      /* what is assigned to it was followed only as far as its precision asks */
  bool is_drawn;          /* a draw's results were told apart only as far as its precision asks */
  bool was_dropped;       /* the survey passed over an assignment to it, since nothing read it */
  /* The constants that it starts with or is set to. A slot that gets no other value is as good as a constant. */
  tw_items assigned;
  bool is_unpredictable, is_predicted;
  /* A counter is a slot that is added to. It is searched as far as `margin` past the base of each side. */
  bool is_counter;
  tw_reach sides[TW_SIDES];
  double margin;
  double stride;                          /* the farthest that one move has taken it */
  double overshoot;                       /* the farthest past a base that it has been set */
  bool is_read_beside, is_written_beside; /* by something that can happen in the middle of an action; see gaps.c */
  /* Of this search. */
  bool was_rounded, has_numbers, has_listed_number, is_full;
  tw_names values;  /* a tw_value, or for a script a tw_snapshot, by code; the first is the initial one */
  tw_names classes; /* the tw_value that stands for all those which readers take for one another */
  double position;  /* in the order of slots; see ordering.c */
  /* Of this lesson. */
  uint32_t code; /* in the loaded state */
  bool is_read;
  uint32_t from, to; /* the codes for which the lesson holds */
  /* Of this trial. */
  uint64_t read_in;               /* the latest trial that read it */
  bool is_written, is_relative;   /* if it is relative, it has only been added to */
  const tw_precision *adding;     /* a read that is about to be written back */
  const tw_precision *just_added; /* the same once it has been, until the sum is looked at */
  tw_value before_adding;
} tw_slot;

typedef TW_VECTOR(tw_slot *) tw_slot_list;

/* ---- slots.c ---- */

tw_slot *tw_slot_for(tw_prover *prover, tw_place_kind kind, void *place);
tw_slot *tw_slot_of_cell(tw_prover *prover, tw_cell cell);
tw_slot *tw_slot_for_script(tw_prover *prover, const tw_script *script);
tw_value tw_content_of_slot(tw_prover *prover, const tw_slot *slot);

/* NULL unless it is a story's variable. */
const tw_variable *tw_variable_of_slot(const tw_prover *prover, const tw_slot *slot);
const char *tw_describe_slot(const tw_prover *prover, const tw_slot *slot, tw_arena *arena);

/* ---- precision.c ---- */

/* A NULL `precision` is exact. */
void tw_heed_slot(tw_prover *prover, tw_slot *slot, const tw_precision *precision);

/* Notes that an addition has taken the counter in that direction. */
void tw_note_direction(tw_prover *prover, tw_slot *slot, tw_side side);

/* Notes a constant that the slot is set to. */
void tw_note_assigned(tw_prover *prover, tw_slot *slot, tw_value value);
bool tw_lists_value(const tw_items *values, tw_value value);

/* Makes room for what the counter has been seen to do, unless this search has already cut it short. */
void tw_fit_margin(const tw_prover *prover, tw_slot *slot);

/* The value that a search keeps in place of this one. */
tw_value tw_rounded(tw_prover *prover, tw_slot *slot, tw_value value);

/* Whether the numbers past that side's border are rounded. If not, the search stops at its bound. */
bool tw_rounds_side(const tw_slot *slot, tw_side side);

/* The farthest number that a search keeps, as a distance from 0. */
double tw_bound_of_side(const tw_slot *slot, tw_side side);

/* ---- codes.c ---- */

void tw_forget_values(tw_prover *prover, tw_slot *slot);

static inline bool tw_is_number_code(uint32_t code) { return code >= TW_FIRST_NUMBER; }
static inline int64_t tw_number_of_code(uint32_t code) { return (int64_t)code - TW_CODE_OF_ZERO; }

/* Numbers too large for a code get the first or the last. */
uint32_t tw_code_of_number(double number);

/* The code of what the slot holds now; TW_NONE if that lies past a bound. */
uint32_t tw_code_of_slot(tw_prover *prover, tw_slot *slot);

/* The value with that code, for any slot but a script's. */
tw_value tw_value_of_code(const tw_slot *slot, uint32_t code);

/* The states in which the slot has one of these codes; and those in which a reader would take it for `value`. */
tw_pattern tw_pattern_of_codes(tw_prover *prover, const tw_slot *slot, uint32_t from, uint32_t to);
tw_pattern tw_pattern_of_value(tw_prover *prover, tw_slot *slot, tw_value value);

/* How many values a slot may list. */
uint32_t tw_most_values(const tw_prover *prover);

#endif
