/* The plural category of a count. A rule is named after one of the languages that have it. */
#include "base/number.h"
#include "base/plural_rules.h"
#include <math.h>

const char *const tw_plural_categories[] = {"zero", "one", "two", "few", "many", "other", NULL};

/* No rule looks at more than the last digits of a large number, so one beyond this is brought just above it. */
#define LARGE 1e15

static tw_numeral whole_operands(double size) {
  int64_t whole = (int64_t)(size < LARGE ? size : LARGE + fmod(size, LARGE));
  return (tw_numeral){.i = whole, .n = whole};
}

/* The digits are those that are printed, so that 0.1 + 0.2 counts as 0.3 does. */
static tw_numeral operands_of(double size) {
  if (size == floor(size)) return whole_operands(size);
  tw_digits digits = tw_format_rounded(size);
  int64_t significand = 0;
  int decimals = 0;
  size_t at = 0;
  for (bool is_past_point = false; at < digits.length && digits.bytes[at] != 'E'; at++) {
    if (tw_is_digit(digits.bytes[at])) significand = significand * 10 + (digits.bytes[at] - '0');
    decimals += is_past_point;
    is_past_point |= digits.bytes[at] == '.';
  }
  tw_value exponent = {0};
  if (at < digits.length) tw_read_number(tw_text_from(tw_digits_text(&digits), at + 1), &exponent);
  decimals -= (int)exponent.as.integer;
  for (; decimals > 0 && significand % 10 == 0; decimals--) significand /= 10;
  if (decimals <= 0) return whole_operands(round(size));
  int64_t scale = 1;
  for (int place = 0; place < decimals && scale <= significand; place++) scale *= 10;
  return (tw_numeral){.i = significand / scale, .n = -1, .f = significand % scale, .v = decimals};
}

const char *tw_apply_plural_rules(const tw_plural_rule *rules, size_t count, tw_text locale, double number) {
  if (!isfinite(number)) return tw_plural_categories[TW_OTHER];
  size_t index = 0;
  while (index + 1 < count && !tw_locale_is_among(locale, rules[index].locales)) index++;
  return tw_plural_categories[rules[index].category(operands_of(fabs(number)))];
}

static bool ends_in_few(int64_t digits) { return tw_in_range(digits % 10, 2, 4) && !tw_in_range(digits % 100, 12, 14); }
static bool is_millions(tw_numeral x) { return x.n > 0 && x.n % 1000000 == 0; }

/* Some languages go by the digits after the point, if there are any. */
static int64_t last_digits(tw_numeral x) { return x.v ? x.f : x.i; }

static tw_category english(tw_numeral x) { return x.n == 1 ? TW_ONE : TW_OTHER; }
static tw_category punjabi(tw_numeral x) { return x.n == 0 || x.n == 1 ? TW_ONE : TW_OTHER; }
static tw_category hindi(tw_numeral x) { return x.i == 0 || x.n == 1 ? TW_ONE : TW_OTHER; }
static tw_category armenian(tw_numeral x) { return x.i <= 1 ? TW_ONE : TW_OTHER; }
static tw_category danish(tw_numeral x) { return x.i <= 1 && x.n != 0 ? TW_ONE : TW_OTHER; }
static tw_category icelandic(tw_numeral x) { return tw_ends_in(last_digits(x), 1) ? TW_ONE : TW_OTHER; }
static tw_category french(tw_numeral x) { return is_millions(x) ? TW_MANY : armenian(x); }
static tw_category spanish(tw_numeral x) { return is_millions(x) ? TW_MANY : english(x); }
static tw_category colognian(tw_numeral x) { return x.n == 0 ? TW_ZERO : english(x); }
static tw_category langi(tw_numeral x) { return x.n == 0 ? TW_ZERO : armenian(x); }
static tw_category sami(tw_numeral x) { return x.n == 2 ? TW_TWO : english(x); }
static tw_category hebrew(tw_numeral x) { return x.i == 0 && x.v ? TW_ONE : sami(x); }
static tw_category sinhala(tw_numeral x) { return x.i == 0 && x.f == 1 ? TW_ONE : punjabi(x); }
static tw_category tamazight(tw_numeral x) { return tw_in_range(x.n, 11, 99) ? TW_ONE : punjabi(x); }
static tw_category tachelhit(tw_numeral x) { return tw_in_range(x.n, 2, 10) ? TW_FEW : hindi(x); }
static tw_category serbian(tw_numeral x) { return ends_in_few(last_digits(x)) ? TW_FEW : icelandic(x); }

static tw_category filipino(tw_numeral x) {
  int64_t digit = last_digits(x) % 10;
  return digit == 4 || digit == 6 || digit == 9 ? TW_OTHER : TW_ONE;
}

static tw_category russian(tw_numeral x) {
  if (x.v) return TW_OTHER;
  if (tw_ends_in(x.n, 1)) return TW_ONE;
  return ends_in_few(x.n) ? TW_FEW : TW_MANY;
}

static tw_category polish(tw_numeral x) { return tw_ends_in(x.n, 1) && x.n != 1 ? TW_MANY : russian(x); }

static tw_category czech(tw_numeral x) {
  if (x.v) return TW_MANY;
  return tw_in_range(x.n, 2, 4) ? TW_FEW : english(x);
}

static tw_category sorbian(tw_numeral x) {
  int64_t ending = last_digits(x) % 100;
  if (ending == 1) return TW_ONE;
  if (ending == 2) return TW_TWO;
  return ending == 3 || ending == 4 ? TW_FEW : TW_OTHER;
}

static tw_category slovenian(tw_numeral x) { return x.v ? TW_FEW : sorbian(x); }

static tw_category romanian(tw_numeral x) {
  if (x.n == 1) return TW_ONE;
  return x.v || x.n == 0 || tw_in_range(x.n % 100, 1, 19) ? TW_FEW : TW_OTHER;
}

static tw_category lithuanian(tw_numeral x) {
  if (x.v) return TW_MANY;
  if (x.n % 10 == 0 || tw_in_range(x.n % 100, 11, 19)) return TW_OTHER;
  return x.n % 10 == 1 ? TW_ONE : TW_FEW;
}

static tw_category samogitian(tw_numeral x) { return x.n == 2 ? TW_TWO : lithuanian(x); }

static tw_category latvian(tw_numeral x) {
  bool is_teen = (x.v == 0 || x.v == 2) && tw_in_range(last_digits(x) % 100, 11, 19);
  if (x.n % 10 == 0 || is_teen) return TW_ZERO;
  return last_digits(x) % 10 == 1 ? TW_ONE : TW_OTHER;
}

static tw_category arabic(tw_numeral x) {
  if (x.n == 0) return TW_ZERO;
  if (tw_in_range(x.n % 100, 3, 10)) return TW_FEW;
  return tw_in_range(x.n % 100, 11, 99) ? TW_MANY : sami(x);
}

static tw_category maltese(tw_numeral x) {
  if (x.n == 0 || tw_in_range(x.n % 100, 3, 10)) return TW_FEW;
  return tw_in_range(x.n % 100, 11, 19) ? TW_MANY : sami(x);
}

static tw_category welsh(tw_numeral x) {
  if (x.n == 0) return TW_ZERO;
  if (x.n == 3) return TW_FEW;
  return x.n == 6 ? TW_MANY : sami(x);
}

static tw_category irish(tw_numeral x) {
  if (tw_in_range(x.n, 3, 6)) return TW_FEW;
  return tw_in_range(x.n, 7, 10) ? TW_MANY : sami(x);
}

static tw_category scottish_gaelic(tw_numeral x) {
  if (x.n == 1 || x.n == 11) return TW_ONE;
  if (x.n == 2 || x.n == 12) return TW_TWO;
  return tw_in_range(x.n, 3, 19) ? TW_FEW : TW_OTHER;
}

static tw_category manx(tw_numeral x) {
  if (x.v) return TW_MANY;
  if (x.n % 10 == 1) return TW_ONE;
  if (x.n % 10 == 2) return TW_TWO;
  return x.n % 20 == 0 ? TW_FEW : TW_OTHER;
}

static tw_category breton(tw_numeral x) {
  int64_t units = x.n % 10, tens = x.n % 100 / 10;
  if (is_millions(x)) return TW_MANY;
  if (tens == 1 || tens == 7 || tens == 9) return TW_OTHER;
  if (units == 1) return TW_ONE;
  if (units == 2) return TW_TWO;
  return units == 3 || units == 4 || units == 9 ? TW_FEW : TW_OTHER;
}

static tw_category cornish(tw_numeral x) {
  int64_t thousands = x.n % 1000 == 0 ? x.n % 100000 / 1000 : 0;
  if (x.n == 0 || x.n == 1) return colognian(x);
  if (x.n % 20 == 2 || x.n % 1000000 == 100000) return TW_TWO;
  if (thousands > 0 && (thousands <= 20 || thousands % 20 == 0)) return TW_TWO;
  if (x.n % 20 == 3) return TW_FEW;
  return x.n % 20 == 1 ? TW_MANY : TW_OTHER;
}

/* The lists include the older codes in, iw, jw, mo, sh and tl, which some systems still report. */
static const tw_plural_rule rules[] = {
    {"en de", english},
    {"es it ca pt-PT lld scn vec", spanish},
    {"fr pt", french},
    {"ru uk be", russian},
    {"pl", polish},
    {"ja ko zh yue vi th id in ms km lo my bm bo dz hnj ig ii jbo jv jw kde kea lkt nqo osa sah ses sg su to tpi wo yo",
     tw_one_form},
    {"hi bn fa gu kn am as doi kok pcm zu", hindi},
    {"ar ars", arabic},
    {"cs sk", czech},
    {"sr hr bs sh", serbian},
    {"ro mo", romanian},
    {"he iw", hebrew},
    {"da", danish},
    {"is mk", icelandic},
    {"sl", slovenian},
    {"dsb hsb", sorbian},
    {"lt", lithuanian},
    {"sgs", samogitian},
    {"lv prg", latvian},
    {"hy ff kab", armenian},
    {"pa ak bho csw guw ln mg nso ti wa", punjabi},
    {"fil tl ceb", filipino},
    {"si", sinhala},
    {"mt", maltese},
    {"cy", welsh},
    {"ga", irish},
    {"gd", scottish_gaelic},
    {"gv", manx},
    {"br", breton},
    {"kw", cornish},
    {"se sma smi smj smn sms iu naq sat", sami},
    {"ksh blo cv", colognian},
    {"lag", langi},
    {"shi", tachelhit},
    {"tzm", tamazight},
    {NULL, english},
};

const char *tw_plural_category(tw_text locale, double number) {
  return tw_apply_plural_rules(rules, TW_COUNT(rules), locale, number);
}
