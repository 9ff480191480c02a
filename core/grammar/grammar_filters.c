/* The filters that inflect. An entry's own attributes come first, then the rules of the generator's language. */
#include "grammar/grammar_rules.h"
#include "tables/drawer.h"
#include <math.h>

static const char *const kinds[] = {"definite", "indefinite", "partitive", "demonstrative", NULL};
static const char *const genders[] = {"m", "f", "n", NULL};

static const tw_grammar *grammar_of(const tw_drawer *drawer) { return drawer->scope.generator->grammar; }

/* The subject as a string, with its hints. */
static tw_value string_of(tw_drawer *drawer, tw_value subject, const char *filter) {
  if (subject.type == TW_ENTRY) return tw_as_entry(subject)->text;
  return subject.type == TW_STRING ? subject : tw_with_hints(tw_require_text(&drawer->scratch, subject, filter));
}

static bool has_plugin_rule(const tw_grammar *grammar, tw_language_rule rule) {
  return grammar->extension && grammar->extension->language.has[rule];
}

/* What a plugin's rule gives, or null if it has none or leaves the case to the language that it extends. `details` is
 * null for a rule that takes none. */
static tw_value ask_plugin(tw_drawer *drawer, tw_language_rule rule, tw_value subject, tw_value details) {
  const tw_grammar *grammar = grammar_of(drawer);
  if (!has_plugin_rule(grammar, rule)) return tw_null();
  tw_spend_step(drawer);
  tw_value arguments[] = {tw_word(tw_language_rule_names[rule]), subject, details};
  tw_call call = tw_drawer_call(drawer, grammar->extension);
  tw_call_run(&call, arguments, details.type == TW_NULL ? 2 : 3);
  uint8_t wanted = rule == TW_RULE_IS_SINGULAR ? TW_BOOLEAN : TW_STRING;
  if (call.value.type != TW_NULL && call.value.type != wanted)
    tw_call_blame(&call, TW_FAULT("result-mismatch", "{rule:%s} must return {wanted:%s} or nil, not {found:%s}", ""),
                  tw_language_rule_names[rule], tw_type_name(wanted), tw_type_name(call.value.type));
  return call.value;
}

static tw_value inflect(tw_drawer *drawer, tw_language_rule name, tw_inflection rule, tw_value string) {
  tw_value answer = ask_plugin(drawer, name, string, tw_null());
  if (answer.type != TW_NULL) return answer;
  return rule ? tw_with_hints(rule(&drawer->scratch, tw_string_text(string))) : string;
}

static tw_value plural_by_rule(tw_drawer *drawer, tw_value string) {
  return inflect(drawer, TW_RULE_PLURAL, grammar_of(drawer)->plural, string);
}

static tw_value feminine_by_rule(tw_drawer *drawer, tw_value string) {
  return inflect(drawer, TW_RULE_FEMININE, grammar_of(drawer)->feminine, string);
}

static tw_value elided(tw_drawer *drawer, tw_value string) {
  const tw_grammar *grammar = grammar_of(drawer);
  tw_value answer = ask_plugin(drawer, TW_RULE_ELIDE, string, tw_null());
  bool answered = answer.type != TW_NULL;
  tw_text text = tw_string_text(answered ? answer : string);
  if (answered || !grammar->elide) return tw_with_hints(tw_rewrite_pairs(&drawer->scratch, grammar, text, NULL, NULL));
  return tw_with_hints(grammar->elide(&drawer->scratch, grammar, text));
}

static bool is_singular(tw_drawer *drawer, tw_value count) {
  count = tw_to_number(&drawer->scratch, count);
  tw_value answer = ask_plugin(drawer, TW_RULE_IS_SINGULAR, count, tw_null());
  if (answer.type != TW_NULL) return answer.as.boolean;
  double size = fabs(tw_as_double(count));
  return grammar_of(drawer)->singular_below_two ? size < 2 : size == 1;
}

static tw_value plural_of(tw_drawer *drawer, tw_value subject, tw_value string) {
  tw_value own = tw_attribute(subject, "plural");
  return tw_is_absent(own) ? plural_by_rule(drawer, string) : string_of(drawer, own, "plural");
}

static tw_gender read_gender(tw_drawer *drawer, tw_value gender, const char *filter) {
  if (tw_is_absent(gender)) return TW_MASCULINE;
  tw_text name = tw_require_text(&drawer->scratch, gender, filter);
  int index = tw_text_among(name, genders);
  if (index < 0)
    tw_generation_failed(
        &drawer->scratch,
        TW_FAULT("word-unknown", "{filter:%s}'s {kind:%s} is m, f or n, not \"{word:%.*s}\"", "write m, f or n"),
        filter, "gender", TW_SHOW(name));
  return (tw_gender)index;
}

static tw_article_kind read_kind(tw_drawer *drawer, tw_value kind) {
  if (tw_is_absent(kind)) return TW_DEFINITE;
  tw_text name = tw_require_text(&drawer->scratch, kind, "article");
  int index = tw_text_among(name, kinds);
  if (index < 0)
    tw_generation_failed(
        &drawer->scratch,
        TW_FAULT("word-unknown",
                 "article's {kind:%s} is definite, indefinite, partitive or demonstrative, not \"{word:%.*s}\"",
                 "write one of those four"),
        "kind", TW_SHOW(name));
  return (tw_article_kind)index;
}

static bool is_set(tw_value flag) { return !tw_is_absent(flag) && tw_is_truthy(flag); }

TW_BUILTIN(elide) { return elided(drawer, string_of(drawer, arguments[0], "elide")); }

TW_BUILTIN(plural) {
  tw_value string = string_of(drawer, arguments[0], "plural");
  if (!tw_is_absent(arguments[1]) && is_singular(drawer, arguments[1])) return string;
  return plural_of(drawer, arguments[0], string);
}

static tw_value ask_for_article(tw_drawer *drawer, tw_value noun, tw_article_kind kind, tw_gender gender,
                                bool is_plural) {
  tw_pairs details = {0};
  tw_put(&drawer->scratch, &details, "kind", tw_word(kinds[kind]));
  tw_put(&drawer->scratch, &details, "gender", tw_word(genders[gender]));
  tw_put(&drawer->scratch, &details, "plural", tw_boolean(is_plural));
  return ask_plugin(drawer, TW_RULE_ARTICLE, noun, tw_pairs_value(details));
}

static tw_value with_article(tw_drawer *drawer, tw_value noun, tw_article_kind kind, tw_gender gender, bool is_plural) {
  const tw_grammar *grammar = grammar_of(drawer);
  if (!grammar->articles) return noun;
  bool is_a_or_an = grammar->chooses_a_or_an && kind == TW_INDEFINITE && !is_plural;
  if (is_a_or_an && !has_plugin_rule(grammar, TW_RULE_ELIDE)) return tw_with_a_or_an(&drawer->scratch, noun);
  const tw_articles *forms = &grammar->articles[kind];
  tw_text word = tw_text_of(is_plural ? forms->plural[gender == TW_FEMININE] : forms->singular[gender]);
  if (word.length) noun = tw_with_hints(tw_splice(&drawer->scratch, word, tw_text_of(" "), tw_string_text(noun)));
  return grammar->elides_articles || is_a_or_an ? elided(drawer, noun) : noun;
}

static tw_value with_any_article(tw_drawer *drawer, tw_value noun, tw_article_kind kind, tw_gender gender,
                                 bool is_plural) {
  if (has_plugin_rule(grammar_of(drawer), TW_RULE_ARTICLE)) {
    tw_value answer = ask_for_article(drawer, noun, kind, gender, is_plural);
    if (answer.type != TW_NULL) return answer;
  }
  return with_article(drawer, noun, kind, gender, is_plural);
}

TW_BUILTIN(article) {
  tw_value noun = string_of(drawer, arguments[0], "article");
  tw_article_kind kind = read_kind(drawer, arguments[1]);
  tw_gender gender =
      read_gender(drawer, tw_is_absent(arguments[2]) ? tw_attribute(arguments[0], "gender") : arguments[2], "article");
  bool is_plural = is_set(arguments[3]);
  if (is_plural) noun = plural_of(drawer, arguments[0], noun);
  return noun.length ? with_any_article(drawer, noun, kind, gender, is_plural) : noun;
}

/* Only the first word goes through the language's rules, so that they cannot respell the rest or drop its carets. */
TW_BUILTIN(prefix_article) {
  tw_value noun = string_of(drawer, arguments[0], "prefix_article");
  tw_gender gender = read_gender(drawer, tw_attribute(arguments[0], "gender"), "prefix_article");
  tw_text text = tw_string_text(noun);
  size_t end = 0;
  while (end < text.length && (unsigned char)text.bytes[end] > ' ' && text.bytes[end] != '^') end++;
  if (end > 0 && end == text.length) return with_any_article(drawer, noun, TW_INDEFINITE, gender, false);
  /* With no word to go by, a consonant asks for the plain form of the article. */
  tw_text word = end > 0 ? tw_text_slice(text, 0, end) : tw_text_of("b");
  tw_text phrase = tw_string_text(with_any_article(drawer, tw_with_hints(word), TW_INDEFINITE, gender, false));
  if (end == 0) phrase = tw_text_slice(phrase, 0, tw_text_ends(phrase, word) ? phrase.length - word.length : 0);
  return tw_with_hints(tw_splice(&drawer->scratch, phrase, tw_text_from(text, end), tw_text_of("")));
}

TW_BUILTIN(agree) {
  static const char *const attributes[2][2] = {{"m", "mp"}, {"f", "fp"}};
  tw_value string = string_of(drawer, arguments[0], "agree"), with = arguments[1];
  bool is_feminine =
      read_gender(drawer, with.type == TW_ENTRY ? tw_attribute(with, "gender") : with, "agree") == TW_FEMININE;
  bool is_plural = is_set(arguments[2]) || tw_is_word(tw_attribute(with, "number"), "p");
  tw_value own = tw_attribute(arguments[0], attributes[is_feminine][is_plural]);
  if (!tw_is_absent(own)) return string_of(drawer, own, "agree");
  if (is_feminine) {
    own = tw_attribute(arguments[0], "f");
    string = tw_is_absent(own) ? feminine_by_rule(drawer, string) : string_of(drawer, own, "agree");
  }
  return is_plural ? plural_by_rule(drawer, string) : string;
}

TW_BUILTIN(plural_first) {
  tw_value string = string_of(drawer, arguments[0], "plural_first");
  tw_phrase phrase = tw_split_phrase(&drawer->scratch, tw_string_text(string));
  if (!phrase.words.count) return string;
  if (!tw_is_absent(tw_attribute(arguments[0], "plural"))) return plural_of(drawer, arguments[0], string);
  phrase.words.items->text = tw_string_text(plural_by_rule(drawer, tw_string(phrase.words.items->text)));
  return tw_with_hints(tw_phrase_text(&phrase));
}

typedef enum verb_place { FIRST_WORD, LAST_WORD } verb_place;

static tw_value in_the_past(tw_drawer *drawer, tw_value subject, verb_place place, const char *filter) {
  tw_value string = string_of(drawer, subject, filter), own = tw_attribute(subject, "past_tense");
  if (!tw_is_absent(own)) return string_of(drawer, own, filter);
  tw_phrase phrase = tw_split_phrase(&drawer->scratch, tw_string_text(string));
  if (!phrase.words.count) return string;
  tw_phrase_word *verb = &phrase.words.items[place == FIRST_WORD ? 0 : phrase.words.count - 1];
  verb->text = tw_inflect_word(&drawer->scratch, verb->text, tw_english_past);
  return tw_with_hints(tw_phrase_text(&phrase));
}

TW_BUILTIN(past_tense) { return in_the_past(drawer, arguments[0], FIRST_WORD, "past_tense"); }
TW_BUILTIN(past_tense_last) { return in_the_past(drawer, arguments[0], LAST_WORD, "past_tense_last"); }

const tw_builtin tw_grammar_filters[] = {
    {"elide", elide, 1, {""}},
    {"plural", plural, 1, {"", "count"}},
    {"article", article, 1, {"", "kind", "gender", "plural"}},
    {"prefix_article", prefix_article, 1, {""}},
    {"agree", agree, 1, {"", "with", "plural"}},
    {"plural_first", plural_first, 1, {""}},
    {"past_tense", past_tense, 1, {""}},
    {"past_tense_last", past_tense_last, 1, {""}},
    {0},
};
