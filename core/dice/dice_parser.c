/* Reads a formula's arithmetic and its pools of dice. */
#include "dice/dice_reader.h"

#include "base/unicode.h"

enum { QUOTED_OF_LONG_FORMULA = 40 };

static const int64_t SPARSE_FUDGE_FACES[] = {-1, 0, 0, 0, 0, 1};

static const tw_dice_node ZERO = {.kind = TW_DICE_NUMBER}, ONE = {.kind = TW_DICE_NUMBER, .number = 1};

static const tw_dice_node *read_sum(tw_dice_reader *reader);

static const tw_dice_node *keep(tw_dice_reader *reader, tw_dice_node node) {
  tw_dice_node *kept = tw_arena_take(reader->at.arena, sizeof node);
  *kept = node;
  return kept;
}

static const tw_dice_node *join(tw_dice_reader *reader, tw_dice_kind kind, size_t offset, const tw_dice_node *left,
                                const tw_dice_node *right) {
  return keep(reader, (tw_dice_node){.kind = kind, .offset = offset, .left = left, .right = right});
}

static tw_dice_site next_site(tw_dice_reader *reader) {
  tw_dice_peek(reader);
  return reader->at;
}

static const tw_dice_node *read_nested(tw_dice_reader *reader) {
  if (++reader->depth > TW_DEEPEST_FORMULA)
    tw_dice_fail(reader->at, TW_FAULT("nesting-too-deep", "nesting is at most {most:%d} deep", "use fewer brackets"),
                 TW_DEEPEST_FORMULA);
  const tw_dice_node *inside = read_sum(reader);
  reader->depth--;
  return inside;
}

static const tw_dice_node *read_parenthesised(tw_dice_reader *reader) {
  tw_dice_expect(reader, "(");
  const tw_dice_node *inside = read_nested(reader);
  tw_dice_expect(reader, ")");
  return inside;
}

static const tw_dice_node *read_rounded(tw_dice_reader *reader, tw_dice_kind division) {
  tw_dice_kind outer = reader->division;
  reader->division = division;
  const tw_dice_node *inside = read_parenthesised(reader);
  reader->division = outer;
  return inside;
}

static const tw_dice_node *read_extreme(tw_dice_reader *reader, tw_dice_kind kind, tw_dice_site start) {
  tw_dice_expect(reader, "(");
  const tw_dice_node *extreme = read_nested(reader);
  if (tw_dice_sees(reader, ")"))
    tw_dice_fail(start,
                 TW_FAULT("argument-missing", "min and max take two arguments or more", "add another after a comma"));
  while (tw_dice_accept(reader, ",")) extreme = join(reader, kind, start.offset, extreme, read_nested(reader));
  tw_dice_expect(reader, ")");
  return extreme;
}

static const tw_dice_node *read_function(tw_dice_reader *reader, tw_dice_site start) {
  if (tw_dice_accept(reader, "floor")) return read_rounded(reader, TW_DICE_DIVIDE_DOWN);
  if (tw_dice_accept(reader, "ceil")) return read_rounded(reader, TW_DICE_DIVIDE_UP);
  if (tw_dice_accept(reader, "round")) return read_rounded(reader, TW_DICE_DIVIDE_NEAREST);
  if (tw_dice_accept(reader, "min")) return read_extreme(reader, TW_DICE_LEAST, start);
  if (tw_dice_accept(reader, "max")) return read_extreme(reader, TW_DICE_GREATEST, start);
  if (!tw_dice_accept(reader, "abs")) tw_dice_unexpected(reader, "a number or dice such as 2d6");
  return join(reader, TW_DICE_ABSOLUTE, start.offset, &ZERO, read_parenthesised(reader));
}

static tw_dice_faces read_fudge_faces(tw_dice_reader *reader, tw_dice_site start) {
  int64_t marked = tw_dice_accept(reader, ".") ? tw_dice_read_literal(reader) : 2;
  if (marked == 1) return (tw_dice_faces){TW_COUNT(SPARSE_FUDGE_FACES), -1, 1, SPARSE_FUDGE_FACES};
  if (marked != 2)
    tw_dice_fail(start, TW_FAULT("dice-faces-wrong", "a Fudge die is dF, dF.1 or dF.2", "write dF, dF.1 or dF.2"));
  return tw_dice_faces_between(start, -1, 1);
}

static void read_faces(tw_dice_reader *reader, tw_dice_pool *pool) {
  tw_dice_site start = next_site(reader);
  if (tw_dice_accept(reader, "%")) {
    pool->faces = tw_dice_faces_between(start, 1, 100);
  } else if (tw_dice_accept(reader, "f")) {
    pool->faces = read_fudge_faces(reader, start);
  } else if (tw_dice_accept(reader, "[")) {
    int64_t low = tw_dice_read_signed(reader);
    if (tw_dice_sees(reader, ","))
      tw_dice_fail(start, TW_FAULT("dice-faces-wrong", "a die's faces are a range, such as d[0..4]",
                                   "write a range, or pick from a list"));
    tw_dice_expect(reader, "..");
    pool->faces = tw_dice_faces_between(start, low, tw_dice_read_signed(reader));
    tw_dice_expect(reader, "]");
  } else if (tw_dice_sees(reader, "(")) {
    pool->sides = read_parenthesised(reader);
  } else if (tw_dice_sees(reader, "{")) {
    tw_dice_fail(start,
                 TW_FAULT("dice-unsupported",
                          "{feature:%s} are not supported, since none can be defined; pick from a list instead",
                          "pick from a list instead"),
                 "named dice");
  } else {
    if (!tw_is_digit(tw_dice_peek(reader))) tw_dice_unexpected(reader, "the number of sides");
    pool->faces = tw_dice_faces_between(start, 1, tw_dice_read_literal(reader));
  }
}

/* Whatever is computed can only be checked when it is rolled. */
static const tw_dice_node *read_dice(tw_dice_reader *reader, const tw_dice_node *count, tw_dice_site start) {
  tw_dice_pool *pool = TW_NEW(start.arena, tw_dice_pool);
  pool->count = count;
  read_faces(reader, pool);
  tw_dice_read_modifiers(reader, pool);
  if (count->kind == TW_DICE_NUMBER) {
    tw_dice_require_count(start, count->number);
    if (pool->modified && !pool->sides) tw_dice_refuse_endless(start, pool, count->number, &pool->faces);
  }
  return keep(reader, (tw_dice_node){.kind = TW_DICE_POOL, .offset = start.offset, .pool = pool});
}

static const tw_dice_node *read_fixed_values(tw_dice_reader *reader, tw_dice_site start) {
  tw_dice_pool *pool = TW_NEW(start.arena, tw_dice_pool);
  do {
    TW_APPEND(start.arena, pool->fixed, const tw_dice_node *, read_nested(reader));
  } while (tw_dice_accept(reader, ","));
  tw_dice_expect(reader, "]");
  tw_dice_require_count(start, pool->fixed.count);
  tw_dice_read_modifiers(reader, pool);
  return keep(reader, (tw_dice_node){.kind = TW_DICE_POOL, .offset = start.offset, .pool = pool});
}

static const tw_dice_node *read_operand(tw_dice_reader *reader) {
  tw_dice_site start = next_site(reader);
  if (tw_dice_accept(reader, "d")) return read_dice(reader, &ONE, start);
  if (tw_dice_accept(reader, "[")) return read_fixed_values(reader, start);
  const tw_dice_node *operand;
  if (tw_is_digit(tw_dice_peek(reader)))
    operand = keep(reader, (tw_dice_node){.kind = TW_DICE_NUMBER, .number = tw_dice_read_literal(reader)});
  else
    operand = tw_dice_sees(reader, "(") ? read_parenthesised(reader) : read_function(reader, start);
  if (tw_dice_sees(reader, "adv") || tw_dice_sees(reader, "dis"))
    tw_dice_fail(reader->at, TW_FAULT("modifier-misplaced", "adv and dis go right after the dice, as in d20 adv + 5",
                                      "move it to just after the dice"));
  if (tw_dice_accept(reader, "d")) return read_dice(reader, operand, start);
  while (tw_dice_skip_label(reader)) continue;
  return operand;
}

static const tw_dice_node *read_factor(tw_dice_reader *reader) {
  size_t offset = next_site(reader).offset;
  if (tw_dice_accept(reader, "-")) return join(reader, TW_DICE_SUBTRACT, offset, &ZERO, read_factor(reader));
  if (tw_dice_accept(reader, "+")) return read_factor(reader);
  const tw_dice_node *base = read_operand(reader);
  offset = next_site(reader).offset;
  return tw_dice_accept(reader, "^") ? join(reader, TW_DICE_POWER, offset, base, read_factor(reader)) : base;
}

static const tw_dice_node *read_product(tw_dice_reader *reader) {
  const tw_dice_node *product = read_factor(reader);
  for (char sign = tw_dice_peek(reader); sign == '*' || sign == '/' || sign == '%'; sign = tw_dice_peek(reader)) {
    size_t offset = reader->at.offset++;
    tw_dice_kind kind = sign == '*' ? TW_DICE_MULTIPLY : sign == '/' ? reader->division : TW_DICE_REMAINDER;
    product = join(reader, kind, offset, product, read_factor(reader));
  }
  return product;
}

static const tw_dice_node *read_sum(tw_dice_reader *reader) {
  const tw_dice_node *sum = read_product(reader);
  for (char sign = tw_dice_peek(reader); sign == '+' || sign == '-'; sign = tw_dice_peek(reader)) {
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
  tw_dice_reader reader = {.at = {arena, dice->formula, 0}, .division = TW_DICE_DIVIDE_DOWN};
  dice->root = read_sum(&reader);
  if (tw_dice_peek(&reader)) tw_dice_unexpected(&reader, "an operator or the end");
  return dice;
}
