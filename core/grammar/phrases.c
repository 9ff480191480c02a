/* The tools that the built-in languages share. */
#include "grammar/grammar_rules.h"
#include <utf8proc.h>

/* ---- Matching one word against lists, and changing its ending ---- */

static bool next_item(const char **list, tw_text *item) {
  *item = (tw_text){*list, strcspn(*list, " ")};
  *list += item->length + ((*list)[item->length] == ' ');
  return item->length > 0;
}

static bool fits(tw_text word, tw_text item, bool (*has)(tw_text, tw_text)) {
  return item.bytes[0] == '=' ? tw_text_equal(word, tw_text_from(item, 1)) : has(word, item);
}

static bool any_fits(tw_text word, const char *list, bool (*has)(tw_text, tw_text)) {
  for (tw_text item; next_item(&list, &item);)
    if (fits(word, item, has)) return true;
  return false;
}

bool tw_is_listed(tw_text word, const char *list) { return any_fits(word, list, tw_text_equal); }
bool tw_has_ending(tw_text word, const char *list) { return any_fits(word, list, tw_text_ends); }
bool tw_has_beginning(tw_text word, const char *list) { return any_fits(word, list, tw_text_starts); }

tw_text tw_splice(tw_arena *arena, tw_text before, tw_text middle, tw_text after) {
  size_t length = before.length + middle.length + after.length;
  char *bytes = tw_arena_take(arena, length);
  if (before.length) memcpy(bytes, before.bytes, before.length);
  if (middle.length) memcpy(bytes + before.length, middle.bytes, middle.length);
  if (after.length) memcpy(bytes + before.length + middle.length, after.bytes, after.length);
  return (tw_text){bytes, length};
}

tw_text tw_swap_ending(tw_arena *arena, tw_text word, const char *remove, const char *add) {
  return tw_splice(arena, tw_text_slice(word, 0, word.length - strlen(remove)), tw_text_of(add), tw_text_of(""));
}

bool tw_swap_listed(tw_arena *arena, tw_text *word, const char *list) {
  for (tw_text item; next_item(&list, &item);) {
    size_t colon = strcspn(item.bytes, ":");
    if (!fits(*word, tw_text_slice(item, 0, colon), tw_text_ends)) continue;
    tw_text stem = tw_text_slice(*word, 0, item.bytes[0] == '=' ? 0 : word->length - colon);
    *word = tw_splice(arena, stem, tw_text_from(item, colon + 1), tw_text_of(""));
    return true;
  }
  return false;
}

tw_text tw_apply_endings(tw_arena *arena, tw_text word, const tw_ending_rule *rules) {
  while (rules->endings && !tw_has_ending(word, rules->endings)) rules++;
  return tw_swap_ending(arena, word, rules->remove, rules->add);
}

static bool is_letter_or_digit(int32_t character) {
  utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

tw_text tw_leading_letters(tw_text text) {
  size_t end = 0;
  for (size_t offset = 0; offset < text.length && is_letter_or_digit(tw_utf8_next(text, &offset));) end = offset;
  return tw_text_slice(text, 0, end);
}

bool tw_is_all_capitals(tw_arena *arena, tw_text word) {
  return tw_starts_with_capital(word) && tw_utf8_count(word) > 1 && tw_text_equal(tw_upper(arena, word), word);
}

/* The characters that the rule left alone are taken from the original, with their case. */
static tw_text restore_case(tw_arena *arena, tw_text original, tw_text lower, tw_text changed) {
  size_t shared = 0;
  for (size_t in_lower = 0, in_changed = 0; in_lower < lower.length && in_changed < changed.length; shared++)
    if (tw_utf8_next(lower, &in_lower) != tw_utf8_next(changed, &in_changed)) break;
  tw_text rest = tw_text_from(changed, tw_utf8_offset(changed, shared));
  if (tw_is_all_capitals(arena, original))
    rest = tw_upper(arena, rest);
  else if (shared == 0 && tw_starts_with_capital(original))
    rest = tw_upper_first(arena, rest);
  return tw_splice(arena, tw_text_slice(original, 0, tw_utf8_offset(original, shared)), rest, tw_text_of(""));
}

tw_text tw_inflect_word(tw_arena *arena, tw_text word, tw_inflection rule) {
  size_t start = TW_ABSENT, end = 0;
  for (size_t offset = 0, begin = 0; offset < word.length; begin = offset) {
    if (!is_letter_or_digit(tw_utf8_next(word, &offset))) continue;
    if (start == TW_ABSENT) start = begin;
    end = offset;
  }
  if (start == TW_ABSENT) return word;
  tw_text core = tw_text_slice(word, start, end), lower = tw_lower(arena, core);
  return tw_splice(arena, tw_text_slice(word, 0, start), restore_case(arena, core, lower, rule(arena, lower)),
                   tw_text_from(word, end));
}

size_t tw_count_vowel_groups(tw_text word) {
  size_t groups = 0;
  bool after_vowel = false;
  for (size_t offset = 0; offset < word.length; tw_utf8_next(word, &offset)) {
    bool is_vowel = tw_has_beginning(tw_text_from(word, offset), "a e i o u á é í ó ú â ê ô ã õ ü");
    groups += is_vowel && !after_vowel;
    after_vowel = is_vowel;
  }
  return groups;
}

bool tw_has_stress_mark(tw_text word) {
  for (size_t offset = 0; offset < word.length; offset++)
    if (tw_has_beginning(tw_text_from(word, offset), "á é í ó ú â ê ô")) return true;
  return false;
}

/* ---- Finding the words of a phrase that inflect, and rewriting pairs of words ---- */

static tw_text take_run(tw_text *text, bool of_spaces) {
  size_t end = 0;
  for (size_t offset = 0; offset < text->length && tw_is_space(tw_utf8_next(*text, &offset)) == of_spaces;)
    end = offset;
  tw_text run = tw_text_slice(*text, 0, end);
  *text = tw_text_from(*text, end);
  return run;
}

tw_phrase tw_split_phrase(tw_arena *arena, tw_text text) {
  tw_phrase phrase = {.arena = arena, .indent = take_run(&text, true)};
  while (text.length) {
    tw_phrase_word *word = TW_PUSH(arena, phrase.words);
    word->text = take_run(&text, false);
    word->lower = tw_lower(arena, word->text);
    word->gap = take_run(&text, true);
  }
  return phrase;
}

tw_text tw_phrase_text(const tw_phrase *phrase) {
  tw_buffer out = tw_buffer_make(phrase->arena);
  size_t length = phrase->indent.length;
  TW_EACH(const tw_phrase_word, word, phrase->words) length += word->text.length + word->gap.length;
  tw_buffer_grow(&out, length);
  tw_buffer_add(&out, phrase->indent);
  TW_EACH(const tw_phrase_word, word, phrase->words) {
    tw_buffer_add(&out, word->text);
    tw_buffer_add(&out, word->gap);
  }
  return tw_buffer_text(&out);
}

uint32_t tw_head_length(const tw_phrase *phrase, const char *links, uint32_t from) {
  for (uint32_t index = from; index < phrase->words.count; index++) {
    tw_text word = phrase->words.items[index].lower;
    bool has_sequel = index + 1 < phrase->words.count || tw_leading_letters(word).length < word.length;
    if (has_sequel && tw_has_beginning(word, links)) return index;
    if (index && tw_has_beginning(word, "( [ + « =- =– =—")) return index;
  }
  return phrase->words.count;
}

/* Each part of "loup-garou" varies, but only the first of "arc-en-ciel" and the last of "demi-elfe". */
static tw_text inflect_parts(tw_arena *arena, tw_text word, const tw_agreement *agreement, tw_inflection rule) {
  tw_buffer out = tw_buffer_make(arena);
  while (word.length) {
    const char *hyphen = memchr(word.bytes, '-', word.length);
    tw_text part = tw_text_slice(word, 0, hyphen ? (size_t)(hyphen - word.bytes) + 1 : word.length);
    tw_text lower = tw_lower(arena, tw_text_slice(part, 0, part.length - (hyphen != NULL)));
    if (out.length && tw_has_beginning(lower, agreement->links)) break;
    bool is_fixed = hyphen && (!agreement->prefixes || tw_is_listed(lower, agreement->prefixes));
    tw_buffer_add(&out, is_fixed ? part : tw_inflect_word(arena, part, rule));
    word = tw_text_from(word, part.length);
  }
  tw_buffer_add(&out, word);
  return tw_buffer_text(&out);
}

tw_text tw_inflect_phrase(tw_arena *arena, tw_text text, const tw_agreement *agreement, tw_inflection rule) {
  tw_phrase phrase = tw_split_phrase(arena, text);
  uint32_t length = tw_head_length(&phrase, agreement->links, 0);
  for (uint32_t index = 0; index < length; index++) {
    tw_phrase_word *word = &phrase.words.items[index];
    bool is_name = tw_starts_with_capital(word->text) && !tw_starts_with_capital(phrase.words.items[0].text);
    bool is_modifier = index + 1 < length && tw_is_listed(word->lower, agreement->invariable);
    if (!is_name && !is_modifier && !tw_is_digit(word->text.bytes[0]))
      word->text = inflect_parts(arena, word->text, agreement, rule);
  }
  return tw_phrase_text(&phrase);
}

static bool is_shielded(const tw_phrase_word *word) { return word->text.length && word->text.bytes[0] == '^'; }

/* The brackets and quotation marks that a word opens with, and the no-break spaces that French puts after them. */
static tw_text opening_marks(tw_text text) {
  tw_text marks = tw_text_of("([\"'“‘„«¿¡\u00A0\u202F");
  size_t end = 0;
  for (size_t offset = 0; offset < text.length && !tw_is_letter(text.bytes[offset]); end = offset) {
    tw_utf8_next(text, &offset);
    if (tw_text_find(marks, tw_text_slice(text, end, offset)) == TW_ABSENT) break;
  }
  return tw_text_slice(text, 0, end);
}

/* The rule sees the first word of the pair without its opening marks, so "(le arbre" is read as "le arbre" is. */
static void rewrite_pair(const tw_phrase *phrase, tw_phrase_word *word, tw_pair_rule rule) {
  tw_text marks = opening_marks(word->text), nothing = tw_text_of("");
  word->text = tw_text_from(word->text, marks.length);
  word->lower = tw_text_from(word->lower, marks.length);
  rule(phrase, word);
  if (!marks.length) return;
  word->text = tw_splice(phrase->arena, marks, word->text, nothing);
  word->lower = tw_splice(phrase->arena, marks, word->lower, nothing);
}

static void run_pass(const tw_phrase *phrase, tw_pair_rule rule) {
  for (uint32_t index = 0; index + 1 < phrase->words.count; index++) {
    tw_phrase_word *word = &phrase->words.items[index];
    if (!is_shielded(word) && !is_shielded(word + 1)) rewrite_pair(phrase, word, rule);
  }
}

tw_text tw_rewrite_pairs(tw_arena *arena, const tw_grammar *grammar, tw_text text, tw_pair_rule first,
                         tw_pair_rule second) {
  tw_phrase phrase = tw_split_phrase(arena, text);
  phrase.grammar = grammar;
  if (first) run_pass(&phrase, first);
  if (second) run_pass(&phrase, second);
  TW_EACH(tw_phrase_word, word, phrase.words) {
    if (is_shielded(word)) word->text = tw_text_from(word->text, 1);
  }
  return tw_phrase_text(&phrase);
}

void tw_respell(const tw_phrase *phrase, tw_phrase_word *word, tw_text spelling) {
  if (tw_is_all_capitals(phrase->arena, word->text))
    word->text = tw_upper(phrase->arena, spelling);
  else
    word->text = tw_starts_with_capital(word->text) ? tw_upper_first(phrase->arena, spelling) : spelling;
  word->lower = spelling;
  if (tw_has_ending(spelling, "'")) word->gap.length = 0;
}

void tw_fuse(const tw_phrase *phrase, tw_phrase_word *word, tw_text spelling) {
  word->text = tw_splice(phrase->arena, word->text, word[1].text, tw_text_of(""));
  tw_respell(phrase, word, spelling);
  word->gap.length = word[1].text.length = word[1].lower.length = 0;
}

void tw_fuse_listed(const tw_phrase *phrase, tw_phrase_word *word, const char *list) {
  tw_text pair = tw_splice(phrase->arena, word->lower, tw_text_of("+"), word[1].lower);
  if (tw_swap_listed(phrase->arena, &pair, list)) tw_fuse(phrase, word, pair);
}
