#include "base/language.h"

enum { LONGEST_LOCALE = 35 };

static const tw_language languages[] = {
    {"en", "yes", "no", '.'},  {"fr", "oui", "non", ','}, {"es", "sí", "no", ','},
    {"de", "ja", "nein", ','}, {"it", "sì", "no", ','},   {"pt", "sim", "não", ','},
};

static bool is_separator(char byte) { return byte == '_' || byte == '-'; }

tw_text tw_language_of(tw_text locale) {
  size_t end = 0;
  while (end < locale.length && !is_separator(locale.bytes[end])) end++;
  return (tw_text){locale.bytes, end};
}

bool tw_same_locale(tw_text left, tw_text right) {
  if (left.length != right.length) return false;
  for (size_t index = 0; index < left.length; index++) {
    char first = left.bytes[index], second = right.bytes[index];
    if (tw_ascii_lower(first) != tw_ascii_lower(second) && !(is_separator(first) && is_separator(second))) return false;
  }
  return true;
}

bool tw_is_locale(tw_text text) {
  size_t language_length = tw_language_of(text).length;
  for (size_t index = 0; index < text.length; index++) {
    char byte = text.bytes[index];
    if (!tw_is_letter(byte) && !(index >= language_length && (is_separator(byte) || tw_is_digit(byte)))) return false;
  }
  return language_length >= 2 && language_length <= 3 && text.length <= LONGEST_LOCALE;
}

void tw_check_locale(tw_context *context, tw_text text, tw_position position) {
  if (!tw_is_locale(text))
    tw_raise(context, "InvalidDefinition", position, "\"%.*s\" is not a language code such as en, fr or pt-BR",
             TW_SHOW(text));
}

const tw_language *tw_find_language(tw_text locale) {
  for (size_t index = 0; index < TW_COUNT(languages); index++) {
    tw_text code = tw_text_of(languages[index].code);
    if (tw_same_locale(locale, code) || tw_same_locale(tw_language_of(locale), code)) return &languages[index];
  }
  return &languages[0];
}
