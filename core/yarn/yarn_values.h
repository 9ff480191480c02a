/* Yarn's numbers are 32-bit floats. A save is JSON, which lacks infinities, NaN and -0, so those four are held as the
 * strings that they print as. Types are static, so nothing mistakes them for text. */
#ifndef TW_YARN_YARN_VALUES_H
#define TW_YARN_YARN_VALUES_H

#include "base/value.h"

float tw_as_float(tw_value number);
tw_value tw_float(float number);

/* The same number in the fewest digits, so that 0.1 is saved and given to plugins as 0.1. */
tw_value tw_tidy_float(tw_value number);

tw_text tw_print_float(tw_arena *arena, float number);

/* Any value, as a line shows it. */
tw_text tw_print_yarn_value(tw_arena *arena, tw_value value);

/* .NET's composite formatting, of one value. Raises if the pattern is malformed. */
tw_text tw_format_composite(tw_arena *arena, tw_text pattern, tw_value value, char decimal_mark);

/* Up to here every whole number is a float, so its digits are the shortest that read back as it. */
enum { TW_LARGEST_EXACT = 1 << 24 };

static inline bool tw_is_exact_in_float(tw_value number) {
  return number.type == TW_INTEGER && (uint64_t)number.as.integer + TW_LARGEST_EXACT <= 2 * (uint64_t)TW_LARGEST_EXACT;
}

#endif
