/* Numbers to and from text, whatever the process's locale. */
#ifndef TW_BASE_NUMBER_H
#define TW_BASE_NUMBER_H

#include "base/text.h"
#include "talewick.h"

typedef struct tw_digits {
  char bytes[40];
  size_t length;
} tw_digits;

static inline tw_text tw_digits_text(const tw_digits *digits) { return (tw_text){digits->bytes, digits->length}; }

tw_digits tw_format_integer(int64_t integer);

/* The same into `bytes`, which has room for TW_LONGEST_INTEGER. Gives the length. */
enum { TW_LONGEST_INTEGER = 20 };
size_t tw_spell_integer(int64_t integer, char *bytes);

/* The fewest digits that read back as the same number, spelt as in JSON. */
tw_digits tw_format_exact(double number);

/* As templates print it: 14 significant digits, and 1.0E+14 or 1.0E-5 at the extremes. */
tw_digits tw_format_rounded(double number);

/* As Yarn prints it: the fewest digits that read back as the same float, and 1E+09 or 1.5E-05 at the extremes. */
tw_digits tw_format_single(float number);

/* Reads the decimal number that `text` begins with: an integer if it is written as one and fits, else a number.
 * Returns the bytes read, 0 if there is none. */
size_t tw_read_number(tw_text text, tw_value *number);

/* An integer if `number` is whole and exact, so that 10 / 2 and 5 are one value on every host. */
tw_value tw_simplest_number(double number);

#endif
