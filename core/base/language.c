#include "base/language.h"

enum { LONGEST_LOCALE = 35 };

/* A language as it is written with a decimal point, and with a comma. English is first. Words that run from right to
 * left are escaped, so that editors show these lines in order. */
#define WITH_EITHER_MARK(code, yes, no)                                                                                \
  {                                                                                                                    \
    {code, yes, no, '.'}, { code, yes, no, ',' }                                                                       \
  }
// clang-format off
static const tw_language languages[][2] = {
    WITH_EITHER_MARK("en", "yes", "no"),
    WITH_EITHER_MARK("fr", "oui", "non"),
    WITH_EITHER_MARK("es", "sí", "no"),
    WITH_EITHER_MARK("de", "ja", "nein"),
    WITH_EITHER_MARK("it", "sì", "no"),
    WITH_EITHER_MARK("pt", "sim", "não"),
    WITH_EITHER_MARK("ar", "\u0646\u0639\u0645", "\u0644\u0627"),
    WITH_EITHER_MARK("be", "так", "не"),
    WITH_EITHER_MARK("bg", "да", "не"),
    WITH_EITHER_MARK("ca", "sí", "no"),
    WITH_EITHER_MARK("cs", "ano", "ne"),
    WITH_EITHER_MARK("da", "ja", "nej"),
    WITH_EITHER_MARK("el", "ναι", "όχι"),
    WITH_EITHER_MARK("eo", "jes", "ne"),
    WITH_EITHER_MARK("et", "jah", "ei"),
    WITH_EITHER_MARK("eu", "bai", "ez"),
    WITH_EITHER_MARK("fa", "\u0628\u0644\u0647", "\u062E\u06CC\u0631"),
    WITH_EITHER_MARK("fi", "kyllä", "ei"),
    WITH_EITHER_MARK("gl", "si", "non"),
    WITH_EITHER_MARK("he", "\u05DB\u05DF", "\u05DC\u05D0"),
    WITH_EITHER_MARK("hi", "हाँ", "नहीं"),
    WITH_EITHER_MARK("hr", "da", "ne"),
    WITH_EITHER_MARK("hu", "igen", "nem"),
    WITH_EITHER_MARK("id", "ya", "tidak"),
    WITH_EITHER_MARK("is", "já", "nei"),
    WITH_EITHER_MARK("ja", "はい", "いいえ"),
    WITH_EITHER_MARK("ko", "예", "아니요"),
    WITH_EITHER_MARK("lt", "taip", "ne"),
    WITH_EITHER_MARK("lv", "jā", "nē"),
    WITH_EITHER_MARK("mk", "да", "не"),
    WITH_EITHER_MARK("ms", "ya", "tidak"),
    WITH_EITHER_MARK("nb", "ja", "nei"),
    WITH_EITHER_MARK("nl", "ja", "nee"),
    WITH_EITHER_MARK("nn", "ja", "nei"),
    WITH_EITHER_MARK("no", "ja", "nei"),
    WITH_EITHER_MARK("pl", "tak", "nie"),
    WITH_EITHER_MARK("ro", "da", "nu"),
    WITH_EITHER_MARK("ru", "да", "нет"),
    WITH_EITHER_MARK("sk", "áno", "nie"),
    WITH_EITHER_MARK("sl", "da", "ne"),
    WITH_EITHER_MARK("sv", "ja", "nej"),
    WITH_EITHER_MARK("th", "ใช่", "ไม่ใช่"),
    WITH_EITHER_MARK("tr", "evet", "hayır"),
    WITH_EITHER_MARK("uk", "так", "ні"),
    WITH_EITHER_MARK("vi", "có", "không"),
    WITH_EITHER_MARK("zh", "是", "否"),
};
// clang-format on

/* The decimal marks that the Unicode CLDR 48 gives for the digits 0 to 9. Most languages have a point. */
static const char comma_languages[] =
    "af agq an ast az bas be bg blo br bs bua ca cs cv da de dsb dua dyo el eo es et eu ewo ff fi fo fr fur fy gl "
    "hr hsb hu hy ia id ie in is it jgo jv jw ka kab kea kgp kk kkj kl ksf ksh ku ky lb lij lld lmo ln lo lt lu lv "
    "mgh mk mo mua nb nds nl nmg nn nnh no oc os pl pms prg ps pt rm rn ro ru rw sah sc scn se seh sg sh shi sk sl "
    "sma smj smn sms sq sr su sv szl tg tk tok tr tt tzm uk uz vec vi vmw wa wae wo yav yrl zgh";

/* Where a region or a script has the other mark than its language. */
static const char comma_regions[] =
    "ar-DZ ar-LB ar-LY ar-MA ar-MR ar-TN en-AT en-BE en-CZ en-DE en-DK en-EE en-ES en-FI en-FR en-GE en-HU en-ID "
    "en-IT en-LT en-LV en-NL en-NO en-PL en-PT en-RO en-SE en-SI en-SK en-UA en-ZA ms-BN ms-ID qu-BO sw-CD";
static const char point_regions[] =
    "de-CH de-LI es-419 es-BR es-BZ es-CU es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR es-SV es-US ff-Adlm it-CH "
    "kk-Arab kk-CN ku-IQ";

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
    tw_raise(context, "InvalidDefinition", position,
             TW_FAULT("language-invalid", "\"{language:%.*s}\" is not a language code such as en, fr or pt-BR",
                      "use a code such as en, fr or pt-BR"),
             TW_SHOW(text));
}

/* A part of one letter begins an extension, which names no script or region. */
static bool has_script_or_region(tw_text locale, tw_text wanted) {
  for (tw_text part = tw_language_of(locale); part.length > 1 && part.length < locale.length;) {
    locale = tw_text_from(locale, part.length + 1);
    part = tw_language_of(locale);
    if (tw_same_locale(part, wanted)) return true;
  }
  return false;
}

bool tw_locale_is_among(tw_text locale, const char *list) {
  tw_text language = tw_language_of(locale);
  if (!language.length) return false;
  /* This runs for each decimal that a line prints, so it goes straight to the entries with the right first letter. */
  char initial = tw_ascii_lower(language.bytes[0]);
  for (const char *next = strchr(list, initial); next && *next; next = strchr(next + 1, initial)) {
    if (next != list && next[-1] != ' ') continue;
    tw_text listed = {next, strcspn(next, " ")};
    if (!tw_same_locale(language, tw_language_of(listed))) continue;
    if (listed.length == language.length) return true;
    if (has_script_or_region(locale, tw_text_from(listed, language.length + 1))) return true;
  }
  return false;
}

static bool has_decimal_comma(tw_text locale) {
  if (tw_locale_is_among(locale, comma_languages)) return !tw_locale_is_among(locale, point_regions);
  return tw_locale_is_among(locale, comma_regions);
}

const tw_language *tw_find_language(tw_text locale) {
  bool has_comma = has_decimal_comma(locale);
  for (size_t index = 0; index < TW_COUNT(languages); index++)
    if (tw_same_locale(tw_language_of(locale), tw_text_of(languages[index]->code))) return &languages[index][has_comma];
  return &languages[0][has_comma];
}
