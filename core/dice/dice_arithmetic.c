/* A formula's arithmetic, which stays in the integers. */
#include "dice/dice_tree.h"

static _Noreturn void overflow(const tw_dice_site *site) {
  tw_dice_fail(*site,
               TW_FAULT("number-too-large", "the result does not fit in a 64-bit integer", "use smaller numbers"));
}

static int64_t add(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t sum;
  if (__builtin_add_overflow(left, right, &sum)) overflow(site);
  return sum;
}

static int64_t subtract(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t difference;
  if (__builtin_sub_overflow(left, right, &difference)) overflow(site);
  return difference;
}

static int64_t multiply(const tw_dice_site *site, int64_t left, int64_t right) {
  int64_t product;
  if (__builtin_mul_overflow(left, right, &product)) overflow(site);
  return product;
}

static uint64_t magnitude(int64_t value) { return value < 0 ? 0 - (uint64_t)value : (uint64_t)value; }

static int64_t divide(const tw_dice_site *site, tw_dice_kind operation, int64_t left, int64_t right) {
  if (right == 0)
    tw_dice_fail(*site, TW_FAULT("division-by-zero", "division by zero", "divide by something that cannot be 0"));
  /* C leaves both INT64_MIN / -1 and INT64_MIN % -1 undefined. */
  if (right == -1) return operation == TW_DICE_REMAINDER ? 0 : subtract(site, 0, left);
  int64_t quotient = left / right, remainder = left % right;
  if (remainder == 0) return operation == TW_DICE_REMAINDER ? 0 : quotient;
  bool negative = (left < 0) != (right < 0);
  switch (operation) {
  case TW_DICE_REMAINDER: return negative ? remainder + right : remainder;
  case TW_DICE_DIVIDE_DOWN: return quotient - negative;
  case TW_DICE_DIVIDE_UP: return quotient + !negative;
  default: return magnitude(remainder) * 2 < magnitude(right) ? quotient : quotient + (negative ? -1 : 1);
  }
}

static int64_t power(const tw_dice_site *site, int64_t base, int64_t exponent) {
  if (exponent < 0)
    tw_dice_fail(*site, TW_FAULT("exponent-negative", "an exponent cannot be negative", "divide instead"));
  int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2) result = multiply(site, result, base);
    if (exponent > 1) base = multiply(site, base, base);
  }
  return result;
}

int64_t tw_dice_calculate(const tw_dice_site *site, tw_dice_kind operation, int64_t left, int64_t right) {
  switch (operation) {
  case TW_DICE_ADD: return add(site, left, right);
  case TW_DICE_SUBTRACT: return subtract(site, left, right);
  case TW_DICE_MULTIPLY: return multiply(site, left, right);
  case TW_DICE_POWER: return power(site, left, right);
  case TW_DICE_ABSOLUTE: return right < 0 ? subtract(site, 0, right) : right;
  case TW_DICE_LEAST: return left < right ? left : right;
  case TW_DICE_GREATEST: return left > right ? left : right;
  default: return divide(site, operation, left, right);
  }
}

int64_t tw_dice_sum(const tw_dice_site *site, const int64_t *values, uint32_t count) {
  int64_t sum = 0;
  for (uint32_t index = 0; index < count; index++) sum = add(site, sum, values[index]);
  return sum;
}
