/* Borrowed runs of bytes. */
#ifndef TW_BASE_TEXT_H
#define TW_BASE_TEXT_H

#include "base/attributes.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct tw_text {
  const char *bytes;
  size_t length;
} tw_text;

/* The two arguments of a "%.*s". */
#define TW_SHOW(text) (int)(text).length, (text).bytes ? (text).bytes : ""
#define TW_COUNT(array) (sizeof(array) / sizeof *(array))

static inline tw_text tw_text_of(const char *terminated) { return (tw_text){terminated, strlen(terminated)}; }

/* An empty text may have no bytes, and C does not allow adding even zero to a null pointer. */
static inline tw_text tw_text_slice(tw_text text, size_t from, size_t to) {
  return (tw_text){from ? text.bytes + from : text.bytes, to - from};
}

static inline tw_text tw_text_from(tw_text text, size_t from) { return tw_text_slice(text, from, text.length); }

static inline uint32_t tw_four_bytes(const char *start) {
  uint32_t bytes;
  memcpy(&bytes, start, sizeof bytes);
  return bytes;
}

/* All the bytes of a text of 1 to 8, some of them twice. Names are short, and a call of memcmp costs more. */
TW_INLINE uint64_t tw_short_bytes(tw_text text) {
  const unsigned char *bytes = (const unsigned char *)text.bytes;
  if (text.length < 4) return (uint32_t)(bytes[0] | bytes[text.length / 2] << 8 | bytes[text.length - 1] << 16);
  return (uint64_t)tw_four_bytes(text.bytes) << 32 | tw_four_bytes(text.bytes + text.length - 4);
}

TW_INLINE bool tw_text_equal(tw_text left, tw_text right) {
  if (left.length != right.length || left.length == 0) return left.length == right.length;
  if (left.length <= 8) return tw_short_bytes(left) == tw_short_bytes(right);
  return left.bytes[0] == right.bytes[0] && memcmp(left.bytes, right.bytes, left.length) == 0;
}

TW_INLINE bool tw_text_is(tw_text text, const char *word) { return tw_text_equal(text, tw_text_of(word)); }

static inline bool tw_text_starts(tw_text text, tw_text prefix) {
  return text.length >= prefix.length && tw_text_equal((tw_text){text.bytes, prefix.length}, prefix);
}

static inline bool tw_text_ends(tw_text text, tw_text suffix) {
  return text.length >= suffix.length && tw_text_equal(tw_text_from(text, text.length - suffix.length), suffix);
}

static inline bool tw_is_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool tw_is_letter(char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; }
static inline bool tw_is_ascii_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

static inline tw_text tw_text_trim(tw_text text) {
  while (text.length && tw_is_ascii_space(text.bytes[0])) text = tw_text_from(text, 1);
  while (text.length && tw_is_ascii_space(text.bytes[text.length - 1])) text.length--;
  return text;
}

static inline char tw_ascii_lower(char byte) { return (char)(byte >= 'A' && byte <= 'Z' ? byte + 32 : byte); }

/* Byte order, whatever the locale. */
int tw_text_compare(tw_text left, tw_text right);

/* `word` is lower-case ASCII. */
bool tw_text_is_any_case(tw_text text, const char *word);

/* The offset of the first `part`, or TW_ABSENT. */
#define TW_ABSENT SIZE_MAX
size_t tw_text_find(tw_text text, tw_text part);

/* The index of `text` among `words`, which end with NULL, or -1. */
int tw_text_among(tw_text text, const char *const *words);

/* Whether `name` is [A-Za-z_][A-Za-z0-9_]*. */
bool tw_is_identifier(tw_text name);

/* Seeds and saves depend on these hashes, so they can never change. */
#define TW_HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t tw_hash_text(uint64_t hash, tw_text text);
uint64_t tw_hash_number(uint64_t hash, uint64_t number);

#endif
