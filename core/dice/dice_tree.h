/* A parsed dice formula, shared by the files that read and roll it. docs/dice.md gives the meanings. */
#ifndef TW_DICE_DICE_TREE_H
#define TW_DICE_DICE_TREE_H

#include "base/context.h"
#include "dice/dice.h"

enum {
  TW_LONGEST_FORMULA = 256,
  TW_DEEPEST_FORMULA = 32,
  TW_MOST_DICE = 100,
  TW_MOST_SIDES = 1000,
  TW_MOST_REPEATS = 100, /* explosions or rerolls of one die, and repetitions of a set */
  TW_LARGEST_DICE_LITERAL = 1000000000,
};

/* The operators ^, | and & come first, in order of rising precedence. */
typedef enum tw_dice_check_kind {
  TW_CHECK_EITHER,
  TW_CHECK_OR,
  TW_CHECK_AND,
  TW_CHECK_INSIDE,
  TW_CHECK_OUTSIDE,
} tw_dice_check_kind;

/* Every comparison is a range, which a value (or its remainder, given a modulus) is inside or outside. */
typedef struct tw_dice_check {
  tw_dice_check_kind kind;
  int64_t low, high, modulus;
  const struct tw_dice_check *left, *right;
} tw_dice_check;

typedef enum tw_dice_scope { TW_SCOPE_DIE, TW_SCOPE_ALL, TW_SCOPE_ANY, TW_SCOPE_TOTAL } tw_dice_scope;

typedef struct tw_dice_test {
  tw_dice_scope scope;
  const tw_dice_check *check; /* NULL when none was written */
} tw_dice_test;

/* In the order that they apply. A pool has at most one of each. */
typedef enum tw_dice_stage {
  TW_STAGE_REROLL,
  TW_STAGE_UNIQUE,
  TW_STAGE_EXPLODE,
  TW_STAGE_ALIKE,
  TW_STAGE_MINIMUM,
  TW_STAGE_MAXIMUM,
  TW_STAGE_REMAP,
  TW_STAGE_FILTER,
  TW_STAGE_KEEP,
  TW_STAGE_DROP_LOWEST,
  TW_STAGE_DROP_HIGHEST,
  TW_STAGE_COUNT,
  TW_STAGE_FAILURES,
  TW_STAGE_ADVANTAGE,
  TW_STAGE_TOTAL,
} tw_dice_stage;

enum {
  TW_DICE_ONCE = 1,
  TW_DICE_COMPOUND = 2,
  TW_DICE_PENETRATE = 4,
  TW_DICE_LOWEST = 8,
  TW_DICE_SETS = 16,
  TW_DICE_GROUPS = 32,
};

typedef struct tw_dice_modifier {
  size_t offset;
  unsigned flags;
  int64_t amount; /* for an explosion, its cap or 0 */
  tw_dice_test test;
} tw_dice_modifier;

/* A die shows `listed[n]` if it has a list, else `low + n`, for n below `sides`. */
typedef struct tw_dice_faces {
  int64_t sides, low, high;
  const int64_t *listed;
} tw_dice_faces;

typedef struct tw_dice_node tw_dice_node;

typedef struct tw_dice_pool {
  const tw_dice_node *count, *sides; /* `sides` only when it is computed */
  tw_dice_faces faces;
  TW_VECTOR(const tw_dice_node *) fixed; /* values in place of dice */
  const tw_dice_modifier *modifiers[TW_STAGE_TOTAL];
  bool modified;
} tw_dice_pool;

typedef enum tw_dice_kind {
  TW_DICE_NUMBER,
  TW_DICE_POOL,
  TW_DICE_ABSOLUTE,
  TW_DICE_ADD,
  TW_DICE_SUBTRACT,
  TW_DICE_MULTIPLY,
  TW_DICE_DIVIDE_DOWN,
  TW_DICE_DIVIDE_UP,
  TW_DICE_DIVIDE_NEAREST,
  TW_DICE_REMAINDER,
  TW_DICE_POWER,
  TW_DICE_LEAST,
  TW_DICE_GREATEST,
} tw_dice_kind;

struct tw_dice_node {
  tw_dice_kind kind;
  size_t offset;
  int64_t number;
  const tw_dice_node *left, *right;
  const tw_dice_pool *pool;
};

struct tw_dice {
  tw_text formula;
  const tw_dice_node *root;
};

/* A place in a formula, for errors. */
typedef struct tw_dice_site {
  tw_arena *arena;
  tw_text formula;
  size_t offset;
} tw_dice_site;

static inline tw_dice_site tw_dice_site_at(tw_dice_site site, size_t offset) {
  site.offset = offset;
  return site;
}

typedef TW_VECTOR(int64_t) tw_dice_values;

static inline int64_t tw_dice_face(const tw_dice_faces *faces, int64_t index) {
  return faces->listed ? faces->listed[index] : faces->low + index;
}

static inline int64_t tw_dice_throw(const tw_dice_faces *faces, tw_chance chance) {
  return tw_dice_face(faces, (int64_t)chance.below(chance.user, (uint64_t)faces->sides));
}

/* Raises a GenerationFailed that quotes the formula. `format` is a TW_FAULT. */
_Noreturn void tw_dice_fail(tw_dice_site site, const char *format, ...) TW_PRINTF(2, 3);

/* Each fails if such dice cannot be rolled. */
void tw_dice_require_count(tw_dice_site site, int64_t count);
tw_dice_faces tw_dice_faces_between(tw_dice_site site, int64_t low, int64_t high);
void tw_dice_refuse_endless(tw_dice_site site, const tw_dice_pool *pool, int64_t count, const tw_dice_faces *faces);

#endif
