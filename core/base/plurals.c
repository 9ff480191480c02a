/* The plural categories of the Unicode CLDR. A number is taken as it prints, with no trailing zeros. */
#include "base/language.h"
#include "base/number.h"
#include <math.h>

const char *const tw_plural_categories[] = {"zero", "one", "two", "few", "many", "other", NULL};

typedef struct count {
  double size;
  bool is_whole;
  int units, hundreds; /* its remainders by 10 and by 100, when it is whole; else -1 */
} count;

static count count_of(double number) {
  double size = fabs(number);
  bool is_whole = isfinite(size) && size == floor(size);
  return (count){size, is_whole, is_whole ? (int)fmod(size, 10) : -1, is_whole ? (int)fmod(size, 100) : -1};
}

/* The digits after the point as a number of their own, by which a few languages go; `n` itself when it is whole. */
static count ending_of(count n) {
  if (n.is_whole || !isfinite(n.size)) return n;
  tw_digits digits = tw_format_exact(n.size);
  tw_text printed = tw_digits_text(&digits);
  size_t end = 0;
  while (end < printed.length && tw_ascii_lower(printed.bytes[end]) != 'e') end++;
  int tens = end > 1 && tw_is_digit(printed.bytes[end - 2]) ? printed.bytes[end - 2] - '0' : 0;
  return count_of(tens * 10 + printed.bytes[end - 1] - '0');
}

static bool is_one_of(tw_text locale, const char *languages) {
  tw_text language = tw_language_of(locale);
  for (const char *next = languages; *next; next += strcspn(next, " "), next += *next == ' ')
    if (tw_same_locale(language, (tw_text){next, strcspn(next, " ")})) return true;
  return false;
}

static bool is_few(count n) { return n.units >= 2 && n.units <= 4 && (n.hundreds < 12 || n.hundreds > 14); }
static bool ends_in_one(count n) { return n.units == 1 && n.hundreds != 11; }

static const char *romance(tw_text locale, count n) {
  bool is_european_portuguese = tw_same_locale(locale, tw_text_of("pt-PT"));
  if (is_one_of(locale, "fr pt") && !is_european_portuguese ? n.size < 2 : n.size == 1) return "one";
  return n.size != 0 && fmod(n.size, 1e6) == 0 ? "many" : "other";
}

static const char *slavic(tw_text locale, count n) {
  if (is_one_of(locale, "cs sk"))
    return !n.is_whole ? "many" : n.size == 1 ? "one" : n.size >= 2 && n.size <= 4 ? "few" : "other";
  if (!n.is_whole) return "other";
  return (is_one_of(locale, "pl") ? n.size == 1 : ends_in_one(n)) ? "one" : is_few(n) ? "few" : "many";
}

static const char *arabic(count n) {
  if (n.size == 0 || n.size == 1 || n.size == 2) return n.size == 0 ? "zero" : n.size == 1 ? "one" : "two";
  return n.hundreds >= 11 ? "many" : n.hundreds >= 3 ? "few" : "other";
}

static const char *south_slavic(tw_text locale, count n) {
  if (is_one_of(locale, "sl"))
    return n.hundreds == 1                                     ? "one"
           : n.hundreds == 2                                   ? "two"
           : !n.is_whole || n.hundreds == 3 || n.hundreds == 4 ? "few"
                                                               : "other";
  return ends_in_one(ending_of(n)) ? "one" : is_few(ending_of(n)) && !is_one_of(locale, "mk") ? "few" : "other";
}

static const char *baltic(tw_text locale, count n) {
  bool is_round = n.units == 0 || (n.hundreds >= 11 && n.hundreds <= 19);
  if (is_one_of(locale, "lt")) return !n.is_whole ? "many" : is_round ? "other" : n.units == 1 ? "one" : "few";
  return is_round ? "zero" : ends_in_one(ending_of(n)) ? "one" : "other";
}

static const char *celtic(tw_text locale, count n) {
  if (!n.is_whole) return "other";
  if (n.size == 1 || n.size == 2) return n.size == 1 ? "one" : "two";
  if (is_one_of(locale, "cy")) return n.size == 0 ? "zero" : n.size == 3 ? "few" : n.size == 6 ? "many" : "other";
  return n.size == 0 || n.size > 10 ? "other" : n.size <= 6 ? "few" : "many";
}

const char *tw_plural_category(tw_text locale, double number) {
  count n = count_of(number);
  if (is_one_of(locale, "fr es it pt ca")) return romance(locale, n);
  if (is_one_of(locale, "ru uk be pl cs sk")) return slavic(locale, n);
  if (is_one_of(locale, "hr sr bs sl mk")) return south_slavic(locale, n);
  if (is_one_of(locale, "lt lv")) return baltic(locale, n);
  if (is_one_of(locale, "cy ga")) return celtic(locale, n);
  if (is_one_of(locale, "is")) return ends_in_one(ending_of(n)) ? "one" : "other";
  if (is_one_of(locale, "ar")) return arabic(n);
  if (is_one_of(locale, "ja ko zh yue vi th id ms km lo my")) return "other";
  if (is_one_of(locale, "he"))
    return n.size == 1 || (!n.is_whole && n.size < 1) ? "one" : n.size == 2 ? "two" : "other";
  if (is_one_of(locale, "ro") && n.size != 1)
    return !n.is_whole || n.size == 0 || (n.hundreds >= 1 && n.hundreds <= 19) ? "few" : "other";
  if (is_one_of(locale, "da")) return n.size > 0 && n.size < 2 ? "one" : "other";
  return n.size == 1 || (n.size < 1 && is_one_of(locale, "hi bn fa gu kn am zu")) ? "one" : "other";
}

const char *tw_ordinal_category(tw_text locale, double number) {
  count n = count_of(number);
  bool is_teen = n.hundreds >= 11 && n.hundreds <= 13;
  if (is_one_of(locale, "en"))
    return is_teen ? "other" : n.units == 1 ? "one" : n.units == 2 ? "two" : n.units == 3 ? "few" : "other";
  if (is_one_of(locale, "fr ro vi ms ga hy lo fil")) return n.size == 1 ? "one" : "other";
  if (is_one_of(locale, "it")) return n.size == 8 || n.size == 11 || n.size == 80 || n.size == 800 ? "many" : "other";
  if (is_one_of(locale, "sv")) return !is_teen && (n.units == 1 || n.units == 2) ? "one" : "other";
  if (is_one_of(locale, "ca"))
    return n.size == 1 || n.size == 3 ? "one" : n.size == 2 ? "two" : n.size == 4 ? "few" : "other";
  if (is_one_of(locale, "hu")) return n.size == 1 || n.size == 5 ? "one" : "other";
  return is_one_of(locale, "uk") && n.units == 3 && !is_teen ? "few" : "other";
}
