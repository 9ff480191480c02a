#include "base/arithmetic.h"

#include "base/number.h"
#include <math.h>

static bool both_integers(tw_value left, tw_value right) { return left.type == TW_INTEGER && right.type == TW_INTEGER; }

static bool divides_safely(tw_value left, tw_value right) {
  return both_integers(left, right) && !(left.as.integer == INT64_MIN && right.as.integer == -1);
}

tw_value tw_add(tw_value left, tw_value right) {
  int64_t first = left.as.integer, second = right.as.integer;
  if (both_integers(left, right) && (second > 0 ? first <= INT64_MAX - second : first >= INT64_MIN - second))
    return tw_integer(first + second);
  return tw_number(tw_as_double(left) + tw_as_double(right));
}

tw_value tw_subtract(tw_value left, tw_value right) {
  int64_t first = left.as.integer, second = right.as.integer;
  if (both_integers(left, right) && (second < 0 ? first <= INT64_MAX + second : first >= INT64_MIN + second))
    return tw_integer(first - second);
  return tw_number(tw_as_double(left) - tw_as_double(right));
}

tw_value tw_multiply(tw_value left, tw_value right) {
  double estimate = tw_as_double(left) * tw_as_double(right);
  if (!both_integers(left, right) || fabs(estimate) > 0x1.8p63) return tw_number(estimate);
  /* Within this range a product that has wrapped round has the wrong sign. */
  int64_t product = (int64_t)((uint64_t)left.as.integer * (uint64_t)right.as.integer);
  return (product < 0) == (estimate < 0) ? tw_integer(product) : tw_number(estimate);
}

tw_value tw_divide(tw_value left, tw_value right) {
  if (divides_safely(left, right) && left.as.integer % right.as.integer == 0)
    return tw_integer(left.as.integer / right.as.integer);
  return tw_number(tw_as_double(left) / tw_as_double(right));
}

tw_value tw_divide_down(tw_value left, tw_value right) {
  if (!divides_safely(left, right)) return tw_simplest_number(floor(tw_as_double(left) / tw_as_double(right)));
  int64_t first = left.as.integer, second = right.as.integer;
  return tw_integer(first / second - (first % second != 0 && (first < 0) != (second < 0)));
}
