/* The working state of one thread that draws from a catalog. */
#ifndef TW_TABLES_DRAWER_H
#define TW_TABLES_DRAWER_H

#include "base/buffer.h"
#include "tables/coercion.h"
#include "tables/decision_walk.h"
#include "tables/decks.h"
#include "tables/spacing.h"
#include "tables/stacks.h"
#include "tables/template.h"

/* The variables of one running generator. */
typedef struct tw_scope {
  const tw_generator *generator;
  tw_value *slots;
  tw_value with;
} tw_scope;

/* A cache for one place in a template. It saves time, and never changes a result. */
typedef struct tw_memo {
  tw_text *texts;                    /* of a tw_piece, by entry */
  tw_names pools;                    /* of a tw_sieve, by the values of its inputs */
  struct tw_known_pool *known_pools; /* some of the same, by the address of a sole input */
  struct tw_turns *turns;            /* of a tw_recall */
} tw_memo;

enum { TW_MOST_REMEMBERED_BYTES = 32 << 20, TW_FIRST_OUTPUT = 2048 };

struct tw_drawer {
  tw_context *context;
  const tw_catalog *catalog;
  const tw_registry *registry; /* this thread's own plugins; NULL for those that the catalog names */
  tw_limits limits;
  tw_arena scratch;    /* one result */
  tw_arena lasting;    /* one draw */
  tw_arena training;   /* Markov chains */
  tw_arena remembered; /* memos */
  tw_arena spelling;   /* one value as JSON, to compare it with others */
  tw_random random;
  uint64_t picks, steps, plugin_calls, depth, nesting;
  tw_decision_walk *walk; /* NULL, or what makes the decisions in place of `random` */
  /* The fast paths use `random` directly, and leave any pick past this many to the plain ones. It is the limit on
   * picks, or 0 during a walk, so that they need no test for one. */
  uint64_t most_quick_picks;
  bool is_in_game;         /* its results are part of the game's turn, not turns of their own */
  bool limits_each_member; /* of a cast, and not the cast as a whole */
  tw_scope scope;
  /* Nested renders write one after another here, so most text is copied only once. */
  tw_buffer out;
  size_t render_start;
  bool capturing;      /* text is printed as it is, with its spacing */
  size_t end_of_lines; /* 0, or where text with TW_HINT_SPACED last ended in this render */
  bool has_lines;      /* this result has such text */
  tw_stacks stacks;
  tw_decks decks;
  uint64_t position; /* of this result in its seed's sequence */
  /* Where to point if something fails. */
  const tw_template *template;
  const tw_term *term;
  TW_VECTOR(const tw_value *) credits;
  tw_names credits_seen;
  const tw_value *latest_credit;
  tw_memo *memos;                             /* NULL in a draw too short to gain by them */
  TW_VECTOR(struct tw_markov_chain *) chains; /* trained so far */
};

void tw_drawer_open(tw_drawer *drawer, tw_context *context, const tw_limits *limits);
void tw_drawer_close(tw_drawer *drawer);
void tw_drawer_begin_draw(tw_drawer *drawer, const tw_catalog *catalog);
void tw_drawer_keep_memos(tw_drawer *drawer);
void tw_drawer_begin_result(tw_drawer *drawer, tw_random random);

/* `walk`, or the stream if that is NULL, makes the decisions for the rest of this draw. */
void tw_drawer_follow(tw_drawer *drawer, tw_decision_walk *walk);

/* Lets the draw go on to another result after one that failed. */
void tw_drawer_recover(tw_drawer *drawer);

/* Gives the error of a failed attempt the place that the drawer had reached. */
void tw_drawer_locate(const tw_drawer *drawer, const tw_guard *failed);

_Noreturn void tw_over_limit(const tw_drawer *drawer, const char *name, uint64_t limit, const char *unit);

static inline void tw_spend_pick(tw_drawer *drawer) {
  if (++drawer->picks > drawer->limits.picks) tw_over_limit(drawer, "picks", drawer->limits.picks, "picks");
}

static inline void tw_spend_step(tw_drawer *drawer) {
  if (++drawer->steps > drawer->limits.steps) tw_over_limit(drawer, "steps", drawer->limits.steps, "steps");
}

void tw_note_new_credit(tw_drawer *drawer, const tw_value *credit);

static inline void tw_note_credit(tw_drawer *drawer, const tw_value *credit) {
  if (credit && credit != drawer->latest_credit) tw_note_new_credit(drawer, credit);
}

/* Takes back all but the first `kept` credits, for results that the draw does not give after all. */
void tw_forget_credits(tw_drawer *drawer, uint32_t kept);

/* A point in one result. A try that is thrown away is undone, so that it pushes nothing and deals nothing. */
typedef struct tw_draw_changes {
  uint32_t to_stacks, to_decks;
} tw_draw_changes;

static inline tw_draw_changes tw_changes_so_far(const tw_drawer *drawer) {
  return (tw_draw_changes){drawer->stacks.changes.count, drawer->decks.changes.count};
}

static inline void tw_undo_changes(tw_drawer *drawer, tw_draw_changes kept) {
  tw_rewind_stacks(&drawer->stacks, kept.to_stacks);
  tw_rewind_decks(&drawer->decks, kept.to_decks);
}

tw_chance tw_drawer_chance(tw_drawer *drawer);

/* A call of the extension, or of this thread's copy of it. */
tw_call tw_drawer_call(tw_drawer *drawer, const tw_extension *extension);

/* The index of the first running total that is above `drawn`, which is below the last of them. */
uint32_t tw_place_of_weight(const uint64_t *running_weights, uint32_t count, uint64_t drawn);
uint32_t tw_place_in_pool(const tw_pool *pool, uint64_t drawn);

static inline uint32_t tw_draw_weighted(tw_random *random, const uint64_t *running_weights, uint32_t count) {
  return tw_place_of_weight(running_weights, count, tw_random_below(random, running_weights[count - 1]));
}

static inline bool tw_is_after_space(const tw_drawer *drawer) {
  return drawer->out.length == drawer->render_start || drawer->out.bytes[drawer->out.length - 1] == ' ';
}

/* render.c */
void tw_print_template(tw_drawer *drawer, const tw_template *template);
tw_value tw_render(tw_drawer *drawer, const tw_template *template);
tw_value tw_capture(tw_drawer *drawer, const tw_term *body);
void tw_print_value(tw_drawer *drawer, const tw_term *term, tw_value value);

/* Runs a piece's statement, whatever it is. */
void tw_run_piece(tw_drawer *drawer, const tw_piece *piece);

/* cast_members.c */
tw_value tw_generate_cast(tw_drawer *drawer, const tw_cast_plan *plan);

/* counting.c: the template function weighted_index. */
tw_value tw_draw_weighted_index(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);

/* typed_fields.c */
tw_value tw_render_typed(tw_drawer *drawer, const tw_filling *filling);

/* pieces.c */
void tw_run_pieces(tw_drawer *drawer, const tw_piece *piece);

/* The text of a TW_PIECE_PICK; or, with nothing drawn, an empty one if that is not known. */
tw_value tw_draw_sole_text(tw_drawer *drawer, const tw_piece *piece);

/* Keeps what the piece's statement gave, when it was evaluated with the stream at `random`. */
void tw_remember_text(tw_drawer *drawer, const tw_piece *piece, tw_random random, tw_value value);

/* evaluate.c. Runs an operator on operands that are already evaluated. */
tw_value tw_operate(tw_drawer *drawer, const tw_term *term, tw_value left, tw_value right);

TW_INLINE tw_value tw_evaluate(tw_drawer *drawer, const tw_term *term) {
  if (term->kind == TW_TERM_CONSTANT) return term->value;
  if (term->kind == TW_TERM_VARIABLE && drawer->scope.slots[term->slot].type != TW_UNDEFINED)
    return drawer->scope.slots[term->slot];
  return term->evaluate(drawer, term);
}

/* pick.c */
TW_INLINE uint32_t tw_draw_place(tw_random *random, const tw_pool *pool) {
  if (!pool->running_weights) return tw_random_below_small(random, pool->entries.count);
  return tw_place_in_pool(pool, tw_random_below(random, pool->total_weight));
}

static inline const tw_entry *tw_draw_from_pool(tw_drawer *drawer, const tw_pool *pool) {
  if (TW_RARELY(drawer->walk != NULL))
    return pool->entries.items[tw_walk_among(drawer, pool->entries.count, pool->running_weights)];
  return pool->entries.items[tw_draw_place(&drawer->random, pool)];
}

static inline const tw_entry *tw_pick_plainly(tw_drawer *drawer, const tw_list *list) {
  tw_spend_pick(drawer);
  const tw_entry *entry = tw_draw_from_pool(drawer, &list->all);
  tw_note_credit(drawer, entry->credit);
  return entry;
}

tw_value tw_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments);

tw_value tw_pick_through_sieve(tw_drawer *drawer, const tw_term *term);

/* generate.c. `state` is the incoming map, and becomes the outgoing one. */
tw_value tw_generate(tw_drawer *drawer, const tw_generator *generator, tw_value with, tw_value *state);
void tw_advance_state_only(tw_drawer *drawer, const tw_generator *generator, tw_value *state);
void tw_print_generator(tw_drawer *drawer, const tw_generator *generator);
tw_value tw_generate_distinct(tw_drawer *drawer, const tw_generator *generator, tw_value with, uint64_t count);
tw_value tw_fill(tw_drawer *drawer, const tw_filling *filling);

/* Adds a result to `seen`, which lives in `arena`. False if it was there. */
bool tw_is_new_result(tw_drawer *drawer, tw_arena *arena, tw_names *seen, tw_value result);

/* How many tries `count` distinct results may take. */
uint64_t tw_attempts_for(const tw_drawer *drawer, uint64_t count);

#endif
