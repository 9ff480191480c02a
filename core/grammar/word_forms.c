/* Matching one word against lists, and changing its ending. */
#include "grammar/grammar_rules.h"
#include <utf8proc.h>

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
