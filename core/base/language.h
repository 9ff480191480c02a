/* Language codes, and what a line needs to know to print a value in each. */
#ifndef TW_BASE_LANGUAGE_H
#define TW_BASE_LANGUAGE_H

#include "base/context.h"

typedef struct tw_language {
  const char *code;
  const char *yes, *no;
  char decimal_mark;
} tw_language;

/* "fr" of "fr_CA" or "fr-CA". */
tw_text tw_language_of(tw_text locale);

/* Case aside, and with "-" for "_". */
bool tw_same_locale(tw_text left, tw_text right);

/* Whether this looks like "fr", "fil" or "pt-BR". */
bool tw_is_locale(tw_text text);
void tw_check_locale(tw_context *context, tw_text text, tw_position position);

/* `list` has locales between spaces. "pt" there stands for Portuguese of any region or script, and "pt-PT" for one. */
bool tw_locale_is_among(tw_text locale, const char *list);

/* The decimal mark is the locale's own. The rest is English for a language whose words are not known. */
const tw_language *tw_find_language(tw_text locale);

/* plurals.c and ordinals.c. The CLDR's categories, ended by NULL; and that of a number, as a count and as a rank. A
 * language that is not known counts as English does, and has one form of rank. */
extern const char *const tw_plural_categories[];
const char *tw_plural_category(tw_text locale, double number);
const char *tw_ordinal_category(tw_text locale, double number);

#endif
