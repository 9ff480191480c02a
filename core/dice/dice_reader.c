#include "dice/dice_reader.h"

#include "base/unicode.h"

static tw_text rest_of(const tw_dice_reader *reader) { return tw_text_from(reader->at.formula, reader->at.offset); }

char tw_dice_peek(tw_dice_reader *reader) {
  tw_dice_site *at = &reader->at;
  while (at->offset < at->formula.length && tw_is_ascii_space(at->formula.bytes[at->offset])) at->offset++;
  tw_text rest = rest_of(reader);
  if (!rest.length || rest.bytes[0] == '#' || tw_text_starts(rest, tw_text_of("//"))) return '\0';
  return tw_ascii_lower(rest.bytes[0]);
}

bool tw_dice_sees(tw_dice_reader *reader, const char *word) {
  if (tw_dice_peek(reader) != word[0]) return false;
  tw_text rest = rest_of(reader);
  size_t length = strlen(word);
  return rest.length >= length && tw_text_is_any_case(tw_text_slice(rest, 0, length), word);
}

bool tw_dice_accept(tw_dice_reader *reader, const char *word) {
  if (!tw_dice_sees(reader, word)) return false;
  reader->at.offset += strlen(word);
  return true;
}

void tw_dice_expect(tw_dice_reader *reader, const char *word) {
  if (!tw_dice_accept(reader, word)) tw_dice_unexpected(reader, tw_arena_print(reader->at.arena, "\"%s\"", word).bytes);
}

/* Other dice rollers have these, so their users are told more than that the syntax is wrong. */
static const struct {
  const char *opening, *feature;
} UNSUPPORTED[] = {
    {",", "several instructions"},
    {";", "several instructions"},
    {"$", "references"},
    {"@", "references"},
    {"{", "groups and branches"},
    {"i[", "branches"},
    {"s[", "branches"},
    {"repeat", "repeats"},
    {"l[", "lists"},
    {"\"", "quoted texts"},
    {"'", "quoted texts"},
};

void tw_dice_unexpected(tw_dice_reader *reader, const char *wanted) {
  for (size_t index = 0; index < TW_COUNT(UNSUPPORTED); index++) {
    if (tw_dice_sees(reader, UNSUPPORTED[index].opening))
      tw_dice_fail(reader->at,
                   TW_FAULT("dice-unsupported", "{feature:%s} are not supported", "use only what docs/dice.md lists"),
                   UNSUPPORTED[index].feature);
  }
  if (!tw_dice_peek(reader))
    tw_dice_fail(reader->at, TW_FAULT("token-unexpected", "expected {expected:%s}", "write {expected} there"), wanted);
  tw_text rest = rest_of(reader), found = tw_text_slice(rest, 0, tw_utf8_offset(rest, 1));
  tw_dice_fail(reader->at,
               TW_FAULT("token-unexpected", "expected {expected:%s}, not \"{found:%.*s}\"", "write {expected} there"),
               wanted, TW_SHOW(found));
}

int64_t tw_dice_read_literal(tw_dice_reader *reader) {
  if (!tw_is_digit(tw_dice_peek(reader))) tw_dice_unexpected(reader, "a number");
  tw_text rest = rest_of(reader);
  int64_t literal = 0;
  size_t length = 0;
  for (; length < rest.length && tw_is_digit(rest.bytes[length]); length++) {
    literal = literal * 10 + (rest.bytes[length] - '0');
    if (literal > TW_LARGEST_DICE_LITERAL)
      tw_dice_fail(reader->at, TW_FAULT("number-too-large", "a number is at most {most:%d}", "make it at most {most}"),
                   TW_LARGEST_DICE_LITERAL);
  }
  reader->at.offset += length;
  return literal;
}

int64_t tw_dice_read_signed(tw_dice_reader *reader) {
  return tw_dice_accept(reader, "-") ? -tw_dice_read_literal(reader) : tw_dice_read_literal(reader);
}

bool tw_dice_skip_label(tw_dice_reader *reader) {
  if (tw_dice_peek(reader) != '[') return false;
  size_t closing = tw_text_find(rest_of(reader), tw_text_of("]"));
  if (closing == TW_ABSENT) tw_dice_fail(reader->at, TW_FAULT("not-closed", "this \"[\" is never closed", "add \"]\""));
  reader->at.offset += closing + 1;
  return true;
}
