/* Copying a text and looking it over for bytes that a format treats specially, both in one pass. */
#ifndef TW_BASE_PLAIN_COPY_H
#define TW_BASE_PLAIN_COPY_H

#include "base/text.h"

enum { TW_COPIED_AT_ONCE = 16 };

/* Compilers turn this loop of a fixed length into a few vector instructions. */
static inline void tw_mark_special(unsigned char *marks, const char *block, char one, char other) {
  for (int index = 0; index < TW_COPIED_AT_ONCE; index++) {
    char byte = block[index];
    marks[index] |= (unsigned char)(-((unsigned char)byte < ' ') | -(byte == 0x7F) | -(byte == one) | -(byte == other));
  }
}

/* A short text is copied as two parts that overlap, and a block is filled with those. */
static inline void tw_copy_short(char *copy, char *block, tw_text text) {
  uint64_t halves[2];
  if (text.length >= 8) {
    memcpy(&halves[0], text.bytes, 8);
    memcpy(&halves[1], text.bytes + text.length - 8, 8);
    memcpy(copy, &halves[0], 8);
    memcpy(copy + text.length - 8, &halves[1], 8);
  } else if (text.length >= 4) {
    halves[0] = halves[1] = tw_short_bytes(text);
    memcpy(copy, text.bytes, 4);
    memcpy(copy + text.length - 4, text.bytes + text.length - 4, 4);
  } else {
    halves[0] = halves[1] = tw_short_bytes(text) | UINT64_C(0x4141414141000000);
    for (size_t index = 0; index < text.length; index++) copy[index] = text.bytes[index];
  }
  memcpy(block, halves, sizeof halves);
}

/* False if the text has a byte below 32, DEL, `one` or `other`. */
TW_INLINE bool tw_copy_unless_special(char *copy, tw_text text, char one, char other) {
  unsigned char marks[TW_COPIED_AT_ONCE] = {0};
  char block[TW_COPIED_AT_ONCE];
  if (text.length == 0) return true;
  if (text.length < sizeof block) {
    tw_copy_short(copy, block, text);
  } else {
    size_t last = text.length - sizeof block;
    for (size_t at = 0; at < last; at += sizeof block) {
      memcpy(copy + at, memcpy(block, text.bytes + at, sizeof block), sizeof block);
      tw_mark_special(marks, block, one, other);
    }
    memcpy(copy + last, memcpy(block, text.bytes + last, sizeof block), sizeof block);
  }
  tw_mark_special(marks, block, one, other);
  uint64_t halves[2];
  memcpy(halves, marks, sizeof halves);
  return (halves[0] | halves[1]) == 0;
}

#endif
