/* What the rules for counts (plurals.c) and for ranks (ordinals.c) share. Both state those of the Unicode CLDR 48. */
#ifndef TW_BASE_PLURAL_RULES_H
#define TW_BASE_PLURAL_RULES_H

#include "base/language.h"

/* In the order of tw_plural_categories. */
typedef enum tw_category { TW_ZERO, TW_ONE, TW_TWO, TW_FEW, TW_MANY, TW_OTHER } tw_category;

/* A number as it prints, with no sign and no trailing zeros. The letters are those of the CLDR. */
typedef struct tw_numeral {
  int64_t i; /* the part before the point */
  int64_t n; /* the same for a whole number. For a fraction it is -1, and so are its remainders: no test matches. */
  int64_t f; /* the digits after the point, as an integer */
  int v;     /* how many of those there are */
} tw_numeral;

typedef struct tw_plural_rule {
  const char *locales; /* as tw_locale_is_among takes them */
  tw_category (*category)(tw_numeral number);
} tw_plural_rule;

static inline bool tw_in_range(int64_t number, int64_t low, int64_t high) { return number >= low && number <= high; }

/* Whether that is the last digit of a number that is not in the teens. */
static inline bool tw_ends_in(int64_t number, int digit) { return number % 10 == digit && number % 100 != 10 + digit; }

/* The rule of a language that has a single form. */
static inline tw_category tw_one_form(tw_numeral x) {
  (void)x;
  return TW_OTHER;
}

/* The category by the first of `rules` that lists the locale. The last rule is for every other locale. */
const char *tw_apply_plural_rules(const tw_plural_rule *rules, size_t count, tw_text locale, double number);

#endif
