/* The plural categories of the Unicode CLDR. A number is taken as it prints, with no trailing zeros. */
#include "base/language.h"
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

const char *tw_plural_category(tw_text locale, double number) {
  count n = count_of(number);
  if (is_one_of(locale, "fr es it pt ca")) return romance(locale, n);
  if (is_one_of(locale, "ru uk pl cs sk")) return slavic(locale, n);
  if (is_one_of(locale, "ar")) return arabic(n);
  if (is_one_of(locale, "ja ko zh vi th id ms")) return "other";
  if (is_one_of(locale, "he"))
    return n.size == 1 || (!n.is_whole && n.size < 1) ? "one" : n.size == 2 ? "two" : "other";
  if (is_one_of(locale, "ro") && n.size != 1)
    return !n.is_whole || n.size == 0 || (n.hundreds >= 1 && n.hundreds <= 19) ? "few" : "other";
  if (is_one_of(locale, "da")) return n.size > 0 && n.size < 2 ? "one" : "other";
  return n.size == 1 || (n.size < 1 && is_one_of(locale, "hi bn fa")) ? "one" : "other";
}

const char *tw_ordinal_category(tw_text locale, double number) {
  count n = count_of(number);
  bool is_teen = n.hundreds >= 11 && n.hundreds <= 13;
  if (is_one_of(locale, "en"))
    return is_teen ? "other" : n.units == 1 ? "one" : n.units == 2 ? "two" : n.units == 3 ? "few" : "other";
  if (is_one_of(locale, "fr ro vi ms")) return n.size == 1 ? "one" : "other";
  if (is_one_of(locale, "it")) return n.size == 8 || n.size == 11 || n.size == 80 || n.size == 800 ? "many" : "other";
  if (is_one_of(locale, "sv")) return !is_teen && (n.units == 1 || n.units == 2) ? "one" : "other";
  if (is_one_of(locale, "hu")) return n.size == 1 || n.size == 5 ? "one" : "other";
  return is_one_of(locale, "uk") && n.units == 3 && !is_teen ? "few" : "other";
}
