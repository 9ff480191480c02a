/* Reads what follows a pool of dice, such as the r1kh3 of 4d6r1kh3. */
#include "dice/dice_reader.h"

typedef enum argument {
  NOTHING,
  TEST,
  OPTIONAL_TEST,
  AMOUNT,
  OPTIONAL_AMOUNT,
  SIGNED_AMOUNT,
  EXPLOSION,
  SINGLE_EXPLOSION,
  MAPPING,
} argument;

typedef struct spelling {
  const char *word;
  tw_dice_stage stage;
  argument argument;
  unsigned flags;
} spelling;

/* A word comes before any that it begins with. */
static const spelling SPELLINGS[] = {
    {"ro", TW_STAGE_REROLL, OPTIONAL_TEST, TW_DICE_ONCE},
    {"r", TW_STAGE_REROLL, OPTIONAL_TEST, 0},
    {"uo", TW_STAGE_UNIQUE, NOTHING, TW_DICE_ONCE},
    {"u", TW_STAGE_UNIQUE, NOTHING, 0},
    {"!!p", TW_STAGE_EXPLODE, EXPLOSION, TW_DICE_COMPOUND | TW_DICE_PENETRATE},
    {"!!", TW_STAGE_EXPLODE, EXPLOSION, TW_DICE_COMPOUND},
    {"!p", TW_STAGE_EXPLODE, EXPLOSION, TW_DICE_PENETRATE},
    {"!", TW_STAGE_EXPLODE, EXPLOSION, 0},
    {"adv", TW_STAGE_ADVANTAGE, NOTHING, 0},
    {"dis", TW_STAGE_ADVANTAGE, NOTHING, TW_DICE_LOWEST},
    {"a", TW_STAGE_EXPLODE, SINGLE_EXPLOSION, TW_DICE_COMPOUND},
    {"t[", TW_STAGE_REMAP, MAPPING, 0},
    {"t", TW_STAGE_ALIKE, NOTHING, 0},
    {"min", TW_STAGE_MINIMUM, SIGNED_AMOUNT, 0},
    {"max", TW_STAGE_MAXIMUM, SIGNED_AMOUNT, 0},
    {"kh", TW_STAGE_KEEP, OPTIONAL_AMOUNT, 0},
    {"kl", TW_STAGE_KEEP, OPTIONAL_AMOUNT, TW_DICE_LOWEST},
    {"k", TW_STAGE_KEEP, OPTIONAL_AMOUNT, 0},
    {"dh", TW_STAGE_DROP_HIGHEST, OPTIONAL_AMOUNT, 0},
    {"dl", TW_STAGE_DROP_LOWEST, OPTIONAL_AMOUNT, 0},
    {"d", TW_STAGE_DROP_LOWEST, AMOUNT, 0},
    {"c", TW_STAGE_COUNT, TEST, 0},
    {"f", TW_STAGE_FAILURES, TEST, 0},
    {"o", TW_STAGE_COUNT, OPTIONAL_AMOUNT, TW_DICE_SETS},
    {"g", TW_STAGE_COUNT, AMOUNT, TW_DICE_GROUPS},
};

static const spelling BARE_COMPARISON = {"", TW_STAGE_COUNT, TEST, 0}, FILTER = {"f", TW_STAGE_FILTER, TEST, 0};

static const char *const STAGE_NAMES[TW_STAGE_TOTAL] = {
    "a reroll", "a u",    "an explosion", "a t",  "a min",   "a max",           "a remapping",
    "a filter", "a keep", "a dl",         "a dh", "a count", "a failure count", "adv or dis",
};

static const spelling *read_spelling(tw_dice_reader *reader) {
  char next = tw_dice_peek(reader);
  if (next == '<' || next == '>' || next == '=') return &BARE_COMPARISON;
  if (!(tw_is_letter(next) || next == '!') || tw_dice_sees(reader, "repeat")) return NULL;
  for (const spelling *spelt = SPELLINGS; spelt < SPELLINGS + TW_COUNT(SPELLINGS); spelt++) {
    if (tw_dice_accept(reader, spelt->word))
      return spelt->stage == TW_STAGE_FAILURES && tw_dice_sees(reader, "[") ? &FILTER : spelt;
  }
  return NULL;
}

static void read_explosion(tw_dice_reader *reader, tw_dice_modifier *modifier) {
  if (tw_dice_sees_test(reader)) modifier->test = tw_dice_read_test(reader);
  if (!tw_dice_accept(reader, "(")) return;
  tw_dice_site start = reader->at;
  modifier->amount = tw_dice_read_literal(reader);
  if (modifier->amount < 1 || modifier->amount > TW_MOST_REPEATS)
    tw_dice_fail(start,
                 TW_FAULT("dice-cap-wrong", "a cap on explosions is from 1 to {most:%d}", "make it from 1 to {most}"),
                 TW_MOST_REPEATS);
  tw_dice_expect(reader, ")");
}

static void read_argument(tw_dice_reader *reader, argument kind, tw_dice_modifier *modifier) {
  switch (kind) {
  case NOTHING: break;
  case TEST: modifier->test = tw_dice_read_test(reader); break;
  case OPTIONAL_TEST:
    if (tw_dice_sees_test(reader)) modifier->test = tw_dice_read_test(reader);
    break;
  case AMOUNT: modifier->amount = tw_dice_read_literal(reader); break;
  case OPTIONAL_AMOUNT:
    modifier->amount = modifier->flags & TW_DICE_SETS ? 2 : 1;
    if (tw_is_digit(tw_dice_peek(reader))) modifier->amount = tw_dice_read_literal(reader);
    break;
  case SIGNED_AMOUNT: modifier->amount = tw_dice_read_signed(reader); break;
  case EXPLOSION: read_explosion(reader, modifier); break;
  case SINGLE_EXPLOSION:
    modifier->test = tw_dice_read_test(reader);
    modifier->amount = 1;
    break;
  case MAPPING:
    modifier->test = tw_dice_read_scoped_test(reader);
    tw_dice_expect(reader, ":");
    modifier->amount = tw_dice_read_signed(reader);
    tw_dice_expect(reader, "]");
    break;
  }
}

/* The letter after the s is a direction, unless it opens the next modifier, as in 4d6sd1. */
static void skip_sort_direction(tw_dice_reader *reader) {
  tw_dice_reader ahead = *reader;
  if (!tw_dice_accept(&ahead, "a") && !tw_dice_accept(&ahead, "d")) return;
  bool opens_modifier = tw_is_digit(tw_dice_peek(&ahead)) || tw_dice_sees(reader, "adv") ||
                        tw_dice_sees(reader, "dis") || tw_dice_sees(reader, "dh") ||
                        (tw_dice_sees(reader, "dl") && !tw_dice_sees(&ahead, "look"));
  if (!opens_modifier) *reader = ahead;
}

/* These change only how a dice roller shows the dice. */
static bool skip_decoration(tw_dice_reader *reader) {
  if (tw_dice_accept(reader, "cs") || tw_dice_accept(reader, "cf")) {
    if (tw_dice_sees_test(reader)) tw_dice_read_test(reader);
  } else if (tw_dice_accept(reader, "look")) {
    if (!tw_dice_skip_label(reader)) tw_dice_unexpected(reader, "\"[\"");
  } else if (tw_dice_accept(reader, "s")) {
    skip_sort_direction(reader);
  } else {
    return tw_dice_skip_label(reader);
  }
  return true;
}

static bool read_modifier(tw_dice_reader *reader, tw_dice_pool *pool) {
  if (!tw_dice_peek(reader)) return false;
  if (skip_decoration(reader)) return true;
  tw_dice_site start = reader->at;
  const spelling *spelt = read_spelling(reader);
  if (!spelt) return false;
  if (pool->modifiers[spelt->stage])
    tw_dice_fail(start,
                 TW_FAULT("modifier-duplicate", "these dice already have {modifier:%s}", "remove one of the two"),
                 STAGE_NAMES[spelt->stage]);
  if (pool->fixed.count && (spelt->stage <= TW_STAGE_ALIKE || spelt->stage == TW_STAGE_ADVANTAGE))
    tw_dice_fail(start, TW_FAULT("modifier-misplaced", "fixed values cannot be rolled again", "remove this modifier"));
  tw_dice_modifier *modifier = TW_NEW(start.arena, tw_dice_modifier);
  *modifier = (tw_dice_modifier){.offset = start.offset, .flags = spelt->flags};
  read_argument(reader, spelt->argument, modifier);
  if (modifier->flags & (TW_DICE_SETS | TW_DICE_GROUPS) && modifier->amount < 1)
    tw_dice_fail(start,
                 TW_FAULT("number-too-small", "the size of a set or a group is at least 1", "make it at least 1"));
  pool->modifiers[spelt->stage] = modifier;
  pool->modified = true;
  return true;
}

void tw_dice_read_modifiers(tw_dice_reader *reader, tw_dice_pool *pool) {
  while (read_modifier(reader, pool)) continue;
  const tw_dice_modifier *failures = pool->modifiers[TW_STAGE_FAILURES];
  if (failures && !pool->modifiers[TW_STAGE_COUNT])
    tw_dice_fail(tw_dice_site_at(reader->at, failures->offset),
                 TW_FAULT("successes-missing", "failures need successes to be taken from, as in 5d10>=8f1",
                          "add a test that counts successes"));
}
