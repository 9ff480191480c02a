/* The plural category of a rank, which tells 1st from 2nd. A rule is named after one of the languages that have it. */
#include "base/plural_rules.h"

static tw_category french(tw_numeral x) { return x.n == 1 ? TW_ONE : TW_OTHER; }
static tw_category hungarian(tw_numeral x) { return x.n == 1 || x.n == 5 ? TW_ONE : TW_OTHER; }
static tw_category nepali(tw_numeral x) { return tw_in_range(x.n, 1, 4) ? TW_ONE : TW_OTHER; }
static tw_category swedish(tw_numeral x) { return tw_ends_in(x.n, 1) || tw_ends_in(x.n, 2) ? TW_ONE : TW_OTHER; }
static tw_category ukrainian(tw_numeral x) { return tw_ends_in(x.n, 3) ? TW_FEW : TW_OTHER; }
static tw_category belarusian(tw_numeral x) { return tw_ends_in(x.n, 2) || tw_ends_in(x.n, 3) ? TW_FEW : TW_OTHER; }
static tw_category albanian(tw_numeral x) { return tw_ends_in(x.n, 4) ? TW_MANY : french(x); }

static tw_category english(tw_numeral x) {
  if (tw_ends_in(x.n, 1)) return TW_ONE;
  if (tw_ends_in(x.n, 2)) return TW_TWO;
  return tw_ends_in(x.n, 3) ? TW_FEW : TW_OTHER;
}

static tw_category italian(tw_numeral x) {
  return x.n == 8 || x.n == 11 || x.n == 80 || x.n == 800 ? TW_MANY : TW_OTHER;
}

static tw_category ligurian(tw_numeral x) {
  return tw_in_range(x.n, 80, 89) || tw_in_range(x.n, 800, 899) ? TW_MANY : italian(x);
}

static tw_category turkmen(tw_numeral x) { return x.n % 10 == 6 || x.n % 10 == 9 || x.n == 10 ? TW_FEW : TW_OTHER; }

static tw_category kazakh(tw_numeral x) {
  return x.n % 10 == 6 || x.n % 10 == 9 || (x.n % 10 == 0 && x.n != 0) ? TW_MANY : TW_OTHER;
}

static tw_category marathi(tw_numeral x) {
  if (x.n == 2 || x.n == 3) return TW_TWO;
  return x.n == 4 ? TW_FEW : french(x);
}

static tw_category catalan(tw_numeral x) { return x.n == 3 ? TW_ONE : marathi(x); }
static tw_category hindi(tw_numeral x) { return x.n == 6 ? TW_MANY : marathi(x); }
static tw_category odia(tw_numeral x) { return x.n == 5 || tw_in_range(x.n, 7, 9) ? TW_ONE : hindi(x); }
static tw_category bengali(tw_numeral x) { return x.n == 10 ? TW_ONE : odia(x); }

static tw_category welsh(tw_numeral x) {
  static const tw_category below_ten[] = {TW_ZERO, TW_ONE,  TW_TWO,  TW_FEW,  TW_FEW,
                                          TW_MANY, TW_MANY, TW_ZERO, TW_ZERO, TW_ZERO};
  return tw_in_range(x.n, 0, 9) ? below_ten[x.n] : TW_OTHER;
}

static tw_category scottish_gaelic(tw_numeral x) {
  if (x.n == 1 || x.n == 11) return TW_ONE;
  if (x.n == 2 || x.n == 12) return TW_TWO;
  return x.n == 3 || x.n == 13 ? TW_FEW : TW_OTHER;
}

static tw_category cornish(tw_numeral x) {
  if (tw_in_range(x.n % 20, 1, 4)) return TW_ONE;
  return x.n % 100 == 5 ? TW_MANY : TW_OTHER;
}

static tw_category macedonian(tw_numeral x) {
  if (tw_ends_in(x.i, 1)) return TW_ONE;
  if (tw_ends_in(x.i, 2)) return TW_TWO;
  return tw_ends_in(x.i, 7) || tw_ends_in(x.i, 8) ? TW_MANY : TW_OTHER;
}

static tw_category georgian(tw_numeral x) {
  int64_t ending = x.i % 100;
  if (x.i == 1) return TW_ONE;
  return x.i == 0 || tw_in_range(ending, 2, 20) || (ending > 0 && ending % 20 == 0) ? TW_MANY : TW_OTHER;
}

/* The suffix follows the vowel of the last word of the number. */
static tw_category azerbaijani(tw_numeral x) {
  static const tw_category by_units[] = {TW_OTHER, TW_ONE,  TW_ONE, TW_FEW, TW_FEW,
                                         TW_ONE,   TW_MANY, TW_ONE, TW_ONE, TW_OTHER};
  static const tw_category by_tens[] = {TW_OTHER, TW_OTHER, TW_ONE, TW_OTHER, TW_MANY,
                                        TW_ONE,   TW_MANY,  TW_ONE, TW_ONE,   TW_MANY};
  if (x.i == 0) return TW_MANY;
  if (x.i % 10) return by_units[x.i % 10];
  if (x.i % 100) return by_tens[x.i % 100 / 10];
  return x.i % 1000 ? TW_FEW : TW_OTHER;
}

static tw_category anii(tw_numeral x) {
  if (x.i == 0) return TW_ZERO;
  if (x.i == 1) return TW_ONE;
  return x.i <= 6 ? TW_FEW : TW_OTHER;
}

static const tw_plural_rule rules[] = {
    {"en", english},
    {"fr ro mo vi ms ga hy lo fil tl bal", french},
    {"it lld sc vec", italian},
    {"lij scn", ligurian},
    {"sv", swedish},
    {"ca", catalan},
    {"hu", hungarian},
    {"uk", ukrainian},
    {"be", belarusian},
    {"mk", macedonian},
    {"sq", albanian},
    {"hi gu", hindi},
    {"bn as", bengali},
    {"or", odia},
    {"mr kok", marathi},
    {"ne", nepali},
    {"cy", welsh},
    {"gd", scottish_gaelic},
    {"kw", cornish},
    {"ka", georgian},
    {"az", azerbaijani},
    {"kk", kazakh},
    {"tk", turkmen},
    {"blo", anii},
    {NULL, tw_one_form},
};

const char *tw_ordinal_category(tw_text locale, double number) {
  return tw_apply_plural_rules(rules, TW_COUNT(rules), locale, number);
}
