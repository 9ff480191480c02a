#include "base/text.h"

#include "base/musl.h"
#include "base/random.h"

int tw_text_compare(tw_text left, tw_text right) {
  size_t shared = left.length < right.length ? left.length : right.length;
  int order = shared ? memcmp(left.bytes, right.bytes, shared) : 0;
  if (order != 0) return order < 0 ? -1 : 1;
  return (left.length > right.length) - (left.length < right.length);
}

bool tw_text_is_any_case(tw_text text, const char *word) {
  if (text.length != strlen(word)) return false;
  for (size_t index = 0; index < text.length; index++)
    if (tw_ascii_lower(text.bytes[index]) != word[index]) return false;
  return true;
}

size_t tw_text_find(tw_text text, tw_text part) {
  if (part.length == 0 || part.length > text.length) return part.length ? TW_ABSENT : 0;
  const char *found = tw_memmem(text.bytes, text.length, part.bytes, part.length);
  return found ? (size_t)(found - text.bytes) : TW_ABSENT;
}

int tw_text_among(tw_text text, const char *const *words) {
  for (int index = 0; words[index]; index++)
    if (tw_text_is(text, words[index])) return index;
  return -1;
}

/* FNV-1a, closed with the length so that "ab" then "c" differs from "a" then "bc". */
uint64_t tw_hash_text(uint64_t hash, tw_text text) {
  for (size_t index = 0; index < text.length; index++)
    hash = (hash ^ (unsigned char)text.bytes[index]) * UINT64_C(0x100000001b3);
  return tw_hash_number(hash, text.length);
}

uint64_t tw_hash_number(uint64_t hash, uint64_t number) {
  return tw_scramble(hash ^ tw_scramble(number + TW_RANDOM_STRIDE));
}

bool tw_is_identifier(tw_text name) {
  for (size_t index = 0; index < name.length; index++) {
    char byte = name.bytes[index];
    if (!tw_is_letter(byte) && byte != '_' && !(index && tw_is_digit(byte))) return false;
  }
  return name.length > 0;
}
