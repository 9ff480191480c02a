/* Parses a dice formula. Spaces may come between any two tokens, and letters are in either case. */
#include "dice/dice_tree.h"

#include "base/unicode.h"

typedef struct dice_reader {
  tw_dice_site at;
  unsigned depth;
  tw_dice_kind division; /* set by the nearest floor, ceil or round */
} dice_reader;

static _Noreturn void fail_unexpected(dice_reader *reader, const char *wanted);

/* ---- Tokens ---- */

static tw_text rest_of(const dice_reader *reader) { return tw_text_from(reader->at.formula, reader->at.offset); }

/* The next byte after any spaces, in lower case; 0 at the end or at a comment. */
static char peek(dice_reader *reader) {
  tw_dice_site *at = &reader->at;
  while (at->offset < at->formula.length && tw_is_ascii_space(at->formula.bytes[at->offset])) at->offset++;
  tw_text rest = rest_of(reader);
  if (!rest.length || rest.bytes[0] == '#' || tw_text_starts(rest, tw_text_of("//"))) return '\0';
  return tw_ascii_lower(rest.bytes[0]);
}

static bool sees(dice_reader *reader, const char *word) {
  if (peek(reader) != word[0]) return false;
  tw_text rest = rest_of(reader);
  size_t length = strlen(word);
  return rest.length >= length && tw_text_is_any_case(tw_text_slice(rest, 0, length), word);
}

static bool accept_word(dice_reader *reader, const char *word) {
  if (!sees(reader, word)) return false;
  reader->at.offset += strlen(word);
  return true;
}

static void expect(dice_reader *reader, const char *word) {
  if (!accept_word(reader, word)) fail_unexpected(reader, tw_arena_print(reader->at.arena, "\"%s\"", word).bytes);
}

/* Other dice rollers have these, so their users are told more than that the syntax is wrong. */
static const struct {
  const char *opening, *feature;
} UNSUPPORTED[] = {
    {",", "several instructions"},
    {";", "several instructions"},
    {"$", "references"},
    {"@", "references"},
    {"{", "groups and branches"},
    {"i[", "branches"},
    {"s[", "branches"},
    {"repeat", "repeats"},
    {"l[", "lists"},
    {"\"", "quoted texts"},
    {"'", "quoted texts"},
};

static void fail_unexpected(dice_reader *reader, const char *wanted) {
  for (size_t index = 0; index < TW_COUNT(UNSUPPORTED); index++) {
    if (sees(reader, UNSUPPORTED[index].opening))
      tw_dice_fail(reader->at,
                   TW_FAULT("dice-unsupported", "{feature:%s} are not supported", "use only what docs/dice.md lists"),
                   UNSUPPORTED[index].feature);
  }
  if (!peek(reader))
    tw_dice_fail(reader->at, TW_FAULT("token-unexpected", "expected {expected:%s}", "write {expected} there"), wanted);
  tw_text rest = rest_of(reader), found = tw_text_slice(rest, 0, tw_utf8_offset(rest, 1));
  tw_dice_fail(reader->at,
               TW_FAULT("token-unexpected", "expected {expected:%s}, not \"{found:%.*s}\"", "write {expected} there"),
               wanted, TW_SHOW(found));
}

static int64_t read_literal(dice_reader *reader) {
  if (!tw_is_digit(peek(reader))) fail_unexpected(reader, "a number");
  tw_text rest = rest_of(reader);
  int64_t literal = 0;
  size_t length = 0;
  for (; length < rest.length && tw_is_digit(rest.bytes[length]); length++) {
    literal = literal * 10 + (rest.bytes[length] - '0');
    if (literal > TW_LARGEST_DICE_LITERAL)
      tw_dice_fail(reader->at, TW_FAULT("number-too-large", "a number is at most {most:%d}", "make it at most {most}"),
                   TW_LARGEST_DICE_LITERAL);
  }
  reader->at.offset += length;
  return literal;
}

static int64_t read_signed(dice_reader *reader) {
  return accept_word(reader, "-") ? -read_literal(reader) : read_literal(reader);
}

/* Passes over a [label], if there is one. */
static bool skip_label(dice_reader *reader) {
  if (peek(reader) != '[') return false;
  size_t closing = tw_text_find(rest_of(reader), tw_text_of("]"));
  if (closing == TW_ABSENT) tw_dice_fail(reader->at, TW_FAULT("not-closed", "this \"[\" is never closed", "add \"]\""));
  reader->at.offset += closing + 1;
  return true;
}

/* ---- Tests, by which modifiers choose dice, such as >=5 or [any:1|%2=0] ---- */

static const char *const SCOPES[] = {
    [TW_SCOPE_DIE] = "die:", [TW_SCOPE_ALL] = "all:", [TW_SCOPE_ANY] = "any:", [TW_SCOPE_TOTAL] = "total:"};

static const char *const JOINS[] = {[TW_CHECK_EITHER] = "^", [TW_CHECK_OR] = "|", [TW_CHECK_AND] = "&"};

static bool sees_comparison(dice_reader *reader) {
  char next = peek(reader);
  return tw_is_digit(next) || next == '<' || next == '>' || next == '=' || sees(reader, "!=");
}

/* Brackets that do not open like a test hold a label. */
static bool sees_test(dice_reader *reader) {
  dice_reader ahead = *reader;
  if (!accept_word(&ahead, "[")) return sees_comparison(&ahead);
  for (size_t scope = 0; scope < TW_COUNT(SCOPES); scope++) {
    if (sees(&ahead, SCOPES[scope])) return true;
  }
  return sees_comparison(&ahead) || sees(&ahead, "%") || sees(&ahead, "-");
}

static tw_dice_check *read_comparison(dice_reader *reader) {
  tw_dice_check *check = TW_NEW(reader->at.arena, tw_dice_check);
  *check = (tw_dice_check){.kind = TW_CHECK_INSIDE, .low = INT64_MIN, .high = INT64_MAX};
  if (accept_word(reader, "!=") || accept_word(reader, "<>")) {
    check->kind = TW_CHECK_OUTSIDE;
    check->low = check->high = read_signed(reader);
  } else if (accept_word(reader, "<=")) {
    check->high = read_signed(reader);
  } else if (accept_word(reader, "<")) {
    check->high = read_signed(reader) - 1;
  } else if (accept_word(reader, ">=")) {
    check->low = read_signed(reader);
  } else if (accept_word(reader, ">")) {
    check->low = read_signed(reader) + 1;
  } else {
    if (!accept_word(reader, "==")) accept_word(reader, "=");
    check->low = check->high = read_signed(reader);
  }
  return check;
}

static const tw_dice_check *read_check(dice_reader *reader) {
  bool has_modulus = accept_word(reader, "%");
  tw_dice_site start = reader->at;
  int64_t modulus = has_modulus ? read_literal(reader) : 0;
  if (has_modulus && !modulus)
    tw_dice_fail(start, TW_FAULT("division-by-zero", "division by zero", "divide by something that cannot be 0"));
  tw_dice_check *check = read_comparison(reader);
  check->modulus = modulus;
  if (check->low == check->high && accept_word(reader, "..")) check->high = read_signed(reader);
  if (check->low > check->high)
    tw_dice_fail(start, TW_FAULT("range-reversed", "this range has its bounds the wrong way round",
                                 "put the lower bound first"));
  return check;
}

static const tw_dice_check *read_joined(dice_reader *reader, tw_dice_check_kind join) {
  if (join > TW_CHECK_AND) return read_check(reader);
  const tw_dice_check *left = read_joined(reader, join + 1);
  while (accept_word(reader, JOINS[join])) {
    tw_dice_check *joined = TW_NEW(reader->at.arena, tw_dice_check);
    *joined = (tw_dice_check){.kind = join, .left = left, .right = read_joined(reader, join + 1)};
    left = joined;
  }
  return left;
}

/* Reads what is inside the brackets of a test. */
static tw_dice_test read_scoped_test(dice_reader *reader) {
  size_t scope = 0;
  while (scope < TW_COUNT(SCOPES) && !accept_word(reader, SCOPES[scope])) scope++;
  return (tw_dice_test){scope < TW_COUNT(SCOPES) ? (tw_dice_scope)scope : TW_SCOPE_DIE,
                        read_joined(reader, TW_CHECK_EITHER)};
}

static tw_dice_test read_test(dice_reader *reader) {
  if (sees_comparison(reader)) return (tw_dice_test){TW_SCOPE_DIE, read_comparison(reader)};
  if (!accept_word(reader, "[")) fail_unexpected(reader, "a test such as 1, >4 or [2..5]");
  tw_dice_test test = read_scoped_test(reader);
  expect(reader, "]");
  return test;
}

/* ---- Modifiers, such as the r1kh3 of 4d6r1kh3 ---- */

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

static const spelling *read_spelling(dice_reader *reader) {
  char next = peek(reader);
  if (next == '<' || next == '>' || next == '=') return &BARE_COMPARISON;
  if (!(tw_is_letter(next) || next == '!') || sees(reader, "repeat")) return NULL;
  for (const spelling *spelt = SPELLINGS; spelt < SPELLINGS + TW_COUNT(SPELLINGS); spelt++) {
    if (accept_word(reader, spelt->word))
      return spelt->stage == TW_STAGE_FAILURES && sees(reader, "[") ? &FILTER : spelt;
  }
  return NULL;
}

static void read_explosion(dice_reader *reader, tw_dice_modifier *modifier) {
  if (sees_test(reader)) modifier->test = read_test(reader);
  if (!accept_word(reader, "(")) return;
  tw_dice_site start = reader->at;
  modifier->amount = read_literal(reader);
  if (modifier->amount < 1 || modifier->amount > TW_MOST_REPEATS)
    tw_dice_fail(start,
                 TW_FAULT("dice-cap-wrong", "a cap on explosions is from 1 to {most:%d}", "make it from 1 to {most}"),
                 TW_MOST_REPEATS);
  expect(reader, ")");
}

static void read_argument(dice_reader *reader, argument kind, tw_dice_modifier *modifier) {
  switch (kind) {
  case NOTHING: break;
  case TEST: modifier->test = read_test(reader); break;
  case OPTIONAL_TEST:
    if (sees_test(reader)) modifier->test = read_test(reader);
    break;
  case AMOUNT: modifier->amount = read_literal(reader); break;
  case OPTIONAL_AMOUNT:
    modifier->amount = modifier->flags & TW_DICE_SETS ? 2 : 1;
    if (tw_is_digit(peek(reader))) modifier->amount = read_literal(reader);
    break;
  case SIGNED_AMOUNT: modifier->amount = read_signed(reader); break;
  case EXPLOSION: read_explosion(reader, modifier); break;
  case SINGLE_EXPLOSION:
    modifier->test = read_test(reader);
    modifier->amount = 1;
    break;
  case MAPPING:
    modifier->test = read_scoped_test(reader);
    expect(reader, ":");
    modifier->amount = read_signed(reader);
    expect(reader, "]");
    break;
  }
}

/* The letter after the s is a direction, unless it opens the next modifier, as in 4d6sd1. */
static void skip_sort_direction(dice_reader *reader) {
  dice_reader ahead = *reader;
  if (!accept_word(&ahead, "a") && !accept_word(&ahead, "d")) return;
  bool opens_modifier = tw_is_digit(peek(&ahead)) || sees(reader, "adv") || sees(reader, "dis") || sees(reader, "dh") ||
                        (sees(reader, "dl") && !sees(&ahead, "look"));
  if (!opens_modifier) *reader = ahead;
}

/* These change only how a dice roller shows the dice. */
static bool skip_decoration(dice_reader *reader) {
  if (accept_word(reader, "cs") || accept_word(reader, "cf")) {
    if (sees_test(reader)) read_test(reader);
  } else if (accept_word(reader, "look")) {
    if (!skip_label(reader)) fail_unexpected(reader, "\"[\"");
  } else if (accept_word(reader, "s")) {
    skip_sort_direction(reader);
  } else {
    return skip_label(reader);
  }
  return true;
}

static bool read_modifier(dice_reader *reader, tw_dice_pool *pool) {
  if (!peek(reader)) return false;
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

static void read_modifiers(dice_reader *reader, tw_dice_pool *pool) {
  while (read_modifier(reader, pool)) continue;
  const tw_dice_modifier *failures = pool->modifiers[TW_STAGE_FAILURES];
  if (failures && !pool->modifiers[TW_STAGE_COUNT])
    tw_dice_fail(tw_dice_site_at(reader->at, failures->offset),
                 TW_FAULT("successes-missing", "failures need successes to be taken from, as in 5d10>=8f1",
                          "add a test that counts successes"));
}

/* ---- Arithmetic, and pools of dice ---- */

enum { QUOTED_OF_LONG_FORMULA = 40 };

static const int64_t SPARSE_FUDGE_FACES[] = {-1, 0, 0, 0, 0, 1};

static const tw_dice_node ZERO = {.kind = TW_DICE_NUMBER}, ONE = {.kind = TW_DICE_NUMBER, .number = 1};

static const tw_dice_node *read_sum(dice_reader *reader);

static const tw_dice_node *keep(dice_reader *reader, tw_dice_node node) {
  tw_dice_node *kept = tw_arena_take(reader->at.arena, sizeof node);
  *kept = node;
  return kept;
}

static const tw_dice_node *join(dice_reader *reader, tw_dice_kind kind, size_t offset, const tw_dice_node *left,
                                const tw_dice_node *right) {
  return keep(reader, (tw_dice_node){.kind = kind, .offset = offset, .left = left, .right = right});
}

static tw_dice_site next_site(dice_reader *reader) {
  peek(reader);
  return reader->at;
}

static const tw_dice_node *read_nested(dice_reader *reader) {
  if (++reader->depth > TW_DEEPEST_FORMULA)
    tw_dice_fail(reader->at, TW_FAULT("nesting-too-deep", "nesting is at most {most:%d} deep", "use fewer brackets"),
                 TW_DEEPEST_FORMULA);
  const tw_dice_node *inside = read_sum(reader);
  reader->depth--;
  return inside;
}

static const tw_dice_node *read_parenthesised(dice_reader *reader) {
  expect(reader, "(");
  const tw_dice_node *inside = read_nested(reader);
  expect(reader, ")");
  return inside;
}

static const tw_dice_node *read_rounded(dice_reader *reader, tw_dice_kind division) {
  tw_dice_kind outer = reader->division;
  reader->division = division;
  const tw_dice_node *inside = read_parenthesised(reader);
  reader->division = outer;
  return inside;
}

static const tw_dice_node *read_extreme(dice_reader *reader, tw_dice_kind kind, tw_dice_site start) {
  expect(reader, "(");
  const tw_dice_node *extreme = read_nested(reader);
  if (sees(reader, ")"))
    tw_dice_fail(start,
                 TW_FAULT("argument-missing", "min and max take two arguments or more", "add another after a comma"));
  while (accept_word(reader, ",")) extreme = join(reader, kind, start.offset, extreme, read_nested(reader));
  expect(reader, ")");
  return extreme;
}

static const tw_dice_node *read_function(dice_reader *reader, tw_dice_site start) {
  if (accept_word(reader, "floor")) return read_rounded(reader, TW_DICE_DIVIDE_DOWN);
  if (accept_word(reader, "ceil")) return read_rounded(reader, TW_DICE_DIVIDE_UP);
  if (accept_word(reader, "round")) return read_rounded(reader, TW_DICE_DIVIDE_NEAREST);
  if (accept_word(reader, "min")) return read_extreme(reader, TW_DICE_LEAST, start);
  if (accept_word(reader, "max")) return read_extreme(reader, TW_DICE_GREATEST, start);
  if (!accept_word(reader, "abs")) fail_unexpected(reader, "a number or dice such as 2d6");
  return join(reader, TW_DICE_ABSOLUTE, start.offset, &ZERO, read_parenthesised(reader));
}

static tw_dice_faces read_fudge_faces(dice_reader *reader, tw_dice_site start) {
  int64_t marked = accept_word(reader, ".") ? read_literal(reader) : 2;
  if (marked == 1) return (tw_dice_faces){TW_COUNT(SPARSE_FUDGE_FACES), -1, 1, SPARSE_FUDGE_FACES};
  if (marked != 2)
    tw_dice_fail(start, TW_FAULT("dice-faces-wrong", "a Fudge die is dF, dF.1 or dF.2", "write dF, dF.1 or dF.2"));
  return tw_dice_faces_between(start, -1, 1);
}

static void read_faces(dice_reader *reader, tw_dice_pool *pool) {
  tw_dice_site start = next_site(reader);
  if (accept_word(reader, "%")) {
    pool->faces = tw_dice_faces_between(start, 1, 100);
  } else if (accept_word(reader, "f")) {
    pool->faces = read_fudge_faces(reader, start);
  } else if (accept_word(reader, "[")) {
    int64_t low = read_signed(reader);
    if (sees(reader, ","))
      tw_dice_fail(start, TW_FAULT("dice-faces-wrong", "a die's faces are a range, such as d[0..4]",
                                   "write a range, or pick from a list"));
    expect(reader, "..");
    pool->faces = tw_dice_faces_between(start, low, read_signed(reader));
    expect(reader, "]");
  } else if (sees(reader, "(")) {
    pool->sides = read_parenthesised(reader);
  } else if (sees(reader, "{")) {
    tw_dice_fail(start,
                 TW_FAULT("dice-unsupported",
                          "{feature:%s} are not supported, since none can be defined; pick from a list instead",
                          "pick from a list instead"),
                 "named dice");
  } else {
    if (!tw_is_digit(peek(reader))) fail_unexpected(reader, "the number of sides");
    pool->faces = tw_dice_faces_between(start, 1, read_literal(reader));
  }
}

/* Whatever is computed can only be checked when it is rolled. */
static const tw_dice_node *read_dice(dice_reader *reader, const tw_dice_node *count, tw_dice_site start) {
  tw_dice_pool *pool = TW_NEW(start.arena, tw_dice_pool);
  pool->count = count;
  read_faces(reader, pool);
  read_modifiers(reader, pool);
  if (count->kind == TW_DICE_NUMBER) {
    tw_dice_require_count(start, count->number);
    if (pool->modified && !pool->sides) tw_dice_refuse_endless(start, pool, count->number, &pool->faces);
  }
  return keep(reader, (tw_dice_node){.kind = TW_DICE_POOL, .offset = start.offset, .pool = pool});
}

static const tw_dice_node *read_fixed_values(dice_reader *reader, tw_dice_site start) {
  tw_dice_pool *pool = TW_NEW(start.arena, tw_dice_pool);
  do {
    TW_APPEND(start.arena, pool->fixed, const tw_dice_node *, read_nested(reader));
  } while (accept_word(reader, ","));
  expect(reader, "]");
  tw_dice_require_count(start, pool->fixed.count);
  read_modifiers(reader, pool);
  return keep(reader, (tw_dice_node){.kind = TW_DICE_POOL, .offset = start.offset, .pool = pool});
}

static const tw_dice_node *read_operand(dice_reader *reader) {
  tw_dice_site start = next_site(reader);
  if (accept_word(reader, "d")) return read_dice(reader, &ONE, start);
  if (accept_word(reader, "[")) return read_fixed_values(reader, start);
  const tw_dice_node *operand;
  if (tw_is_digit(peek(reader)))
    operand = keep(reader, (tw_dice_node){.kind = TW_DICE_NUMBER, .number = read_literal(reader)});
  else
    operand = sees(reader, "(") ? read_parenthesised(reader) : read_function(reader, start);
  if (sees(reader, "adv") || sees(reader, "dis"))
    tw_dice_fail(reader->at, TW_FAULT("modifier-misplaced", "adv and dis go right after the dice, as in d20 adv + 5",
                                      "move it to just after the dice"));
  if (accept_word(reader, "d")) return read_dice(reader, operand, start);
  while (skip_label(reader)) continue;
  return operand;
}

static const tw_dice_node *read_factor(dice_reader *reader) {
  size_t offset = next_site(reader).offset;
  if (accept_word(reader, "-")) return join(reader, TW_DICE_SUBTRACT, offset, &ZERO, read_factor(reader));
  if (accept_word(reader, "+")) return read_factor(reader);
  const tw_dice_node *base = read_operand(reader);
  offset = next_site(reader).offset;
  return accept_word(reader, "^") ? join(reader, TW_DICE_POWER, offset, base, read_factor(reader)) : base;
}

static const tw_dice_node *read_product(dice_reader *reader) {
  const tw_dice_node *product = read_factor(reader);
  for (char sign = peek(reader); sign == '*' || sign == '/' || sign == '%'; sign = peek(reader)) {
    size_t offset = reader->at.offset++;
    tw_dice_kind kind = sign == '*' ? TW_DICE_MULTIPLY : sign == '/' ? reader->division : TW_DICE_REMAINDER;
    product = join(reader, kind, offset, product, read_factor(reader));
  }
  return product;
}

static const tw_dice_node *read_sum(dice_reader *reader) {
  const tw_dice_node *sum = read_product(reader);
  for (char sign = peek(reader); sign == '+' || sign == '-'; sign = peek(reader)) {
    size_t offset = reader->at.offset++;
    sum = join(reader, sign == '+' ? TW_DICE_ADD : TW_DICE_SUBTRACT, offset, sum, read_product(reader));
  }
  return sum;
}

const tw_dice *tw_dice_parse(tw_arena *arena, tw_text formula) {
  if (formula.length > TW_LONGEST_FORMULA && tw_utf8_count(formula) > TW_LONGEST_FORMULA)
    tw_raise(arena->context, "GenerationFailed", TW_NOWHERE,
             TW_FAULT("formula-too-long",
                      "cannot roll \"{formula:%.*s}...\": a formula has at most {most:%d} characters",
                      "split it into several rolls"),
             (int)tw_utf8_offset(formula, QUOTED_OF_LONG_FORMULA), formula.bytes, TW_LONGEST_FORMULA);
  tw_dice *dice = TW_NEW(arena, tw_dice);
  dice->formula = tw_arena_copy(arena, formula);
  dice_reader reader = {.at = {arena, dice->formula, 0}, .division = TW_DICE_DIVIDE_DOWN};
  dice->root = read_sum(&reader);
  if (peek(&reader)) fail_unexpected(&reader, "an operator or the end");
  return dice;
}
