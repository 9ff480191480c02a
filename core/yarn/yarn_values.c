#include "yarn/yarn_values.h"

#include "base/attributes.h"
#include "base/number.h"
#include <float.h>
#include <math.h>

TW_APART static float narrowed(tw_value number) {
  if (tw_is_word(number, "-0")) return -0.0F;
  if (!tw_is_numeric(number))
    return tw_is_word(number, "Infinity") ? INFINITY : tw_is_word(number, "-Infinity") ? -INFINITY : NAN;
  double wide = tw_as_double(number);
  if (isnan(wide)) return NAN;
  /* Narrowing what is out of range is undefined. */
  return fabs(wide) >= 0x1.ffffffp127 ? (wide < 0 ? -INFINITY : INFINITY) : (float)fmax(-FLT_MAX, fmin(FLT_MAX, wide));
}

float tw_as_float(tw_value number) {
  return tw_is_exact_in_float(number) ? (float)number.as.integer : narrowed(number);
}

tw_value tw_float(float number) {
  if (number != 0 && fabsf(number) <= TW_LARGEST_EXACT && (float)(int32_t)number == number)
    return tw_integer((int32_t)number);
  if (isnan(number)) return tw_word("NaN");
  if (isinf(number)) return tw_word(number < 0 ? "-Infinity" : "Infinity");
  return number == 0 && signbit(number) ? tw_word("-0") : tw_simplest_number(number);
}

tw_value tw_tidy_float(tw_value number) {
  if (number.type != TW_NUMBER || !isfinite(number.as.number)) return number;
  tw_digits digits = tw_format_single(tw_as_float(number));
  tw_read_number(tw_digits_text(&digits), &number);
  return number.type == TW_NUMBER ? tw_simplest_number(number.as.number) : number;
}

static tw_text print_exact(tw_arena *arena, int64_t whole) {
  enum { ROOM = 16 };
  char *end = (char *)tw_arena_take(arena, ROOM) + ROOM - 1, *first = end;
  uint32_t rest = (uint32_t)(whole < 0 ? -whole : whole);
  *end = '\0';
  do *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (whole < 0) *--first = '-';
  return (tw_text){first, (size_t)(end - first)};
}

tw_text tw_print_float(tw_arena *arena, float number) {
  tw_value held = tw_float(number);
  if (held.type == TW_STRING) return tw_string_text(held);
  if (tw_is_exact_in_float(held)) return print_exact(arena, held.as.integer);
  tw_digits digits = tw_format_single(number);
  return tw_arena_copy(arena, tw_digits_text(&digits));
}

tw_text tw_print_yarn_value(tw_arena *arena, tw_value value) {
  if (tw_is_exact_in_float(value)) return print_exact(arena, value.as.integer);
  if (value.type == TW_BOOLEAN) return tw_text_of(value.as.boolean ? "True" : "False");
  return tw_is_numeric(value) ? tw_print_float(arena, tw_as_float(value)) : tw_string_text(value);
}
