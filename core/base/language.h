/* Language codes, and what a line needs to know to print a value in each. */
#ifndef TW_BASE_LANGUAGE_H
#define TW_BASE_LANGUAGE_H

#include "base/context.h"

typedef struct tw_language {
  const char *code;
  const char *yes, *no;
  char decimal_mark;
  bool singular_below_two; /* 0 and 1.5 take the singular, as in French */
  bool has_many;           /* whole millions take a plural form of their own */
} tw_language;

/* "fr" of "fr_CA" or "fr-CA". */
tw_text tw_language_of(tw_text locale);

/* Case aside, and with "-" for "_". */
bool tw_same_locale(tw_text left, tw_text right);

/* Whether this looks like "fr", "fil" or "pt-BR". */
bool tw_is_locale(tw_text text);
void tw_check_locale(tw_context *context, tw_text text, tw_position position);

/* English for a language that is not known. */
const tw_language *tw_find_language(tw_text locale);

/* The CLDR cardinal category of a number: "one", "many" or "other". */
const char *tw_plural_category(const tw_language *language, double number);

#endif
