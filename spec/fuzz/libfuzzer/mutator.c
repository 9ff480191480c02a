/* Changes whole words, bracketed groups and lines. A changed byte seldom gets past the syntax of JSON or YAML, and so
 * seldom reaches the reader behind it. */
#include "../targets/fuzz.h"
#include <ctype.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

enum { LONGEST_PART = 2048 };

static const char *const AWKWARD[] = {
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "-0.0",
    "255",
    "65536",
    "2147483648",
    "4294967295",
    "4294967296",
    "9007199254740993",
    "9223372036854775807",
    "-9223372036854775808",
    "1e18",
    "1e308",
    "-1e308",
    "1e-320",
    "1e999",
    "null",
    "true",
    "false",
    "\"\"",
    "\" \"",
    "\"a\"",
    "\"\\u0000\"",
    "\"a\\u0000b\"",
    "\"é\"",
    "é",
    "\"{\"",
    "\"a.b\"",
    "\"a/b\"",
    "[]",
    "{}",
    "[[]]",
    "[{}]",
    "[null]",
    "[0]",
    "[\"\"]",
    "{\"\":0}",
    "",
    "\"éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\"",
};

typedef text (*part_finder)(text whole, size_t at);

static size_t below(unsigned *seed, size_t bound) {
  *seed = *seed * 1103515245U + 12345U;
  return bound ? (*seed >> 8) % bound : 0;
}

static bool is_in_word(char byte) { return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80); }

static text word_near(text whole, size_t at) {
  while (at < whole.length && !is_in_word(whole.bytes[at])) at++;
  size_t end = at;
  while (at > 0 && is_in_word(whole.bytes[at - 1])) at--;
  while (end < whole.length && is_in_word(whole.bytes[end])) end++;
  return (text){whole.bytes + at, end - at};
}

static text line_near(text whole, size_t at) {
  while (at > 0 && whole.bytes[at - 1] != '\n') at--;
  text rest = text_after(whole, at);
  return (text){rest.bytes, rest.length - text_after(rest, find_text(rest, "\n") + 1).length};
}

static text group_near(text whole, size_t at) {
  while (at < whole.length && !strchr("[{(", whole.bytes[at])) at++;
  size_t end = at;
  for (int depth = 0; end < whole.length && (end == at || depth > 0); end++)
    depth += (strchr("[{(", whole.bytes[end]) != NULL) - (strchr("]})", whole.bytes[end]) != NULL);
  return (text){whole.bytes + at, end - at};
}

/* What follows the next colon: a group, a quoted string or a bare scalar. */
static text value_near(text whole, size_t at) {
  text rest = text_after(whole, at);
  rest = text_after(rest, find_text(rest, ":") + 1);
  while (rest.length && rest.bytes[0] == ' ') rest = text_after(rest, 1);
  if (!rest.length) return rest;
  if (rest.bytes[0] == '[' || rest.bytes[0] == '{') return group_near(rest, 0);
  size_t end = rest.bytes[0] == '"' ? find_text(text_after(rest, 1), "\"") + 2 : 0;
  while (end < rest.length && !strchr(",]}\n", rest.bytes[end])) end++;
  return (text){rest.bytes, end < rest.length ? end : rest.length};
}

/* Gives the new length, or 0 if `part` does not fit. */
static size_t replace(char *bytes, size_t length, size_t room, text old, text part) {
  char copy[LONGEST_PART];
  size_t at = (size_t)(old.bytes - bytes);
  if (part.length > sizeof copy || length - old.length + part.length > room) return 0;
  memcpy(copy, part.bytes, part.length);
  memmove(bytes + at + part.length, bytes + at + old.length, length - at - old.length);
  memcpy(bytes + at, copy, part.length);
  return length - old.length + part.length;
}

/* Puts a part of `donor`, or an awkward value, in place of a like part. */
static size_t graft(char *bytes, size_t length, size_t room, text donor, unsigned *seed) {
  static const part_finder finders[] = {word_near, word_near, value_near, value_near, group_near, line_near};
  part_finder find = finders[below(seed, COUNT(finders))];
  text old = find((text){bytes, length}, below(seed, length)), part = find(donor, below(seed, donor.length));
  if (find == line_near) {
    size_t change = below(seed, 3);
    if (change == 0) old.length = 0;
    if (change == 1) part.length = 0;
  } else if (below(seed, 3) == 0) {
    part = text_of(AWKWARD[below(seed, COUNT(AWKWARD))]);
  }
  return replace(bytes, length, room, old, part);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
  text whole = {(char *)bytes, length};
  size_t grafted = below(&seed, 3) ? graft((char *)bytes, length, room, whole, &seed) : 0;
  return grafted ? grafted : LLVMFuzzerMutate(bytes, length, room);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t length, const uint8_t *second, size_t second_length,
                                 uint8_t *child, size_t room, unsigned seed) {
  if (length > room) return 0;
  memcpy(child, first, length);
  return graft((char *)child, length, room, (text){(const char *)second, second_length}, &seed);
}
