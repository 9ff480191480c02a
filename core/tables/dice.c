/* Sums of dice and constants, such as 2d6+1. */
#include "tables/dice.h"

#include "tables/coercion.h"

enum { MOST_DICE = 100, MOST_SIDES = 1000, LARGEST_LITERAL = 1000000000, LONGEST_FORMULA = 256 };

typedef struct dice_term {
  int64_t sign, count, sides; /* a constant has no sides */
} dice_term;

struct tw_dice {
  TW_VECTOR(dice_term) terms;
};

static char peek(tw_text *rest) {
  while (rest->length && rest->bytes[0] == ' ') *rest = tw_text_from(*rest, 1);
  return (char)(rest->length ? tw_ascii_lower(rest->bytes[0]) : '\0');
}

static bool accept(tw_text *rest, char wanted) {
  if (peek(rest) != wanted) return false;
  *rest = tw_text_from(*rest, 1);
  return true;
}

/* -1 when there is none. */
static int64_t read_literal(tw_text *rest) {
  int64_t literal = tw_is_digit(peek(rest)) ? 0 : -1;
  for (; rest->length && tw_is_digit(rest->bytes[0]) && literal <= LARGEST_LITERAL; *rest = tw_text_from(*rest, 1))
    literal = literal * 10 + rest->bytes[0] - '0';
  return literal;
}

static bool read_term(tw_text *rest, dice_term *term) {
  term->count = read_literal(rest);
  if (!accept(rest, 'd')) return term->count >= 0 && term->count <= LARGEST_LITERAL;
  if (term->count < 0) term->count = 1;
  term->sides = read_literal(rest);
  return term->count >= 1 && term->count <= MOST_DICE && term->sides >= 1 && term->sides <= MOST_SIDES;
}

const tw_dice *tw_dice_parse(tw_arena *arena, tw_text formula) {
  tw_dice *dice = TW_NEW(arena, tw_dice);
  tw_text rest = formula;
  do {
    dice_term *term = TW_PUSH(arena, dice->terms);
    term->sign = accept(&rest, '-') ? -1 : 1;
    bool joined = term->sign < 0 || accept(&rest, '+') || dice->terms.count == 1;
    if (formula.length > LONGEST_FORMULA || !joined || !read_term(&rest, term))
      tw_generation_failed(arena, "cannot roll \"%.*s\": write a sum such as 2d6+1, with up to %d dice of %d sides",
                           TW_SHOW(formula), MOST_DICE, MOST_SIDES);
  } while (peek(&rest));
  return dice;
}

int64_t tw_dice_roll(const tw_dice *dice, tw_arena *scratch, tw_chance chance) {
  (void)scratch;
  int64_t total = 0;
  TW_EACH(const dice_term, term, dice->terms) {
    if (!term->sides) total += term->sign * term->count;
    for (int64_t die = 0; term->sides && die < term->count; die++)
      total += term->sign * tw_chance_between(chance, 1, term->sides);
  }
  return total;
}
