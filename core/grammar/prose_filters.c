/* The filters that finish English prose, whatever the generator's locale. */
#include "base/unicode.h"
#include "grammar/grammar_rules.h"
#include "tables/drawer.h"

enum { MARK_LENGTH = 3, LONGEST_LOOK_AHEAD = 256, NO_BREAK_SPACE = 0xA0 };

/* The length of the HTML tag that the text begins with, or 0. */
static size_t tag_length(tw_text text) {
  if (text.length < 3 || text.bytes[0] != '<' || !(tw_is_letter(text.bytes[1]) || text.bytes[1] == '/')) return 0;
  const char *end = memchr(text.bytes, '>', text.length < LONGEST_LOOK_AHEAD ? text.length : LONGEST_LOOK_AHEAD);
  return end ? (size_t)(end - text.bytes) + 1 : 0;
}

static tw_text from_next_word(tw_text text) {
  while (text.length) {
    size_t skipped = tag_length(text);
    int32_t character = skipped ? ' ' : tw_utf8_next(text, &skipped);
    if (!tw_is_space(character) && character != NO_BREAK_SPACE) break;
    text = tw_text_from(text, skipped);
  }
  return text;
}

/* The length of the number that the text begins with, such as 12, 1.5 or 1,000; or 0. */
static size_t number_length(tw_text text) {
  size_t end = 0;
  while (end < text.length && tw_is_digit(text.bytes[end])) {
    end++;
    bool has_separator = end + 1 < text.length && (text.bytes[end] == '.' || text.bytes[end] == ',');
    if (has_separator && tw_is_digit(text.bytes[end + 1])) end++;
  }
  return end;
}

/* What stands for the mark that `rest` begins with. NULL if there is no mark, or if it has to wait for more text. */
static const char *word_for_mark(tw_text rest, tw_text before, tw_text last_number, bool is_final) {
  if (rest.length < MARK_LENGTH || rest.bytes[0] != '{' || rest.bytes[2] != '}') return NULL;
  char letter = rest.bytes[1];
  if (letter == 'a' || letter == 'A') {
    tw_text next = from_next_word(tw_text_from(rest, MARK_LENGTH));
    if (!next.length && !is_final) return NULL;
    if (tw_takes_an(next)) return letter == 'a' ? "an" : "An";
    return letter == 'a' ? "a" : "A";
  }
  if ((letter != 's' && letter != 'S') || (!last_number.length && !is_final)) return NULL;
  if (tw_text_is(last_number, "1")) return "";
  char previous = (char)(before.length ? before.bytes[before.length - 1] : 0);
  bool follows_capital = previous != tw_ascii_lower(previous);
  return letter == 'S' && follows_capital ? "S" : "s";
}

TW_BUILTIN(inflect) {
  tw_text rest = tw_require_text(&drawer->scratch, arguments[0], "inflect"), last_number = tw_text_of("");
  bool is_final = !tw_is_absent(arguments[1]) && tw_is_truthy(arguments[1]);
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  while (rest.length) {
    const char *word = word_for_mark(rest, tw_buffer_text(&out), last_number, is_final);
    size_t digits = number_length(rest), tag = tag_length(rest);
    size_t length = word ? MARK_LENGTH : digits ? digits : 1;
    /* The digits in a tag such as <h1> count nothing. */
    if (tag && !memchr(rest.bytes, '{', tag)) length = tag;
    if (digits) last_number = tw_text_slice(rest, 0, digits);
    tw_buffer_add(&out, word ? tw_text_of(word) : tw_text_slice(rest, 0, length));
    rest = tw_text_from(rest, length);
  }
  return tw_string(tw_buffer_text(&out));
}

TW_BUILTIN(singular) {
  return tw_string(tw_english_singular(&drawer->scratch, tw_require_text(&drawer->scratch, arguments[0], "singular")));
}

TW_BUILTIN(title_case) {
  tw_arena *arena = &drawer->scratch;
  tw_phrase phrase = tw_split_phrase(arena, tw_require_text(arena, arguments[0], "title_case"));
  TW_EACH(tw_phrase_word, word, phrase.words) word->text = tw_upper_first(arena, word->lower);
  return tw_string(tw_phrase_text(&phrase));
}

TW_BUILTIN(sentence_case) {
  tw_arena *arena = &drawer->scratch;
  tw_phrase phrase = tw_split_phrase(arena, tw_require_text(arena, arguments[0], "sentence_case"));
  bool opens_sentence = true;
  TW_EACH(tw_phrase_word, word, phrase.words) {
    if (opens_sentence) word->text = tw_upper_first(arena, word->text);
    opens_sentence = tw_has_ending(word->text, ". ! ?");
  }
  return tw_string(tw_phrase_text(&phrase));
}

const tw_builtin tw_prose_filters[] = {
    {"inflect", inflect, 1, {"", "final"}},
    {"singular", singular, 1, {""}},
    {"title_case", title_case, 1, {""}},
    {"sentence_case", sentence_case, 1, {""}},
    {0},
};
