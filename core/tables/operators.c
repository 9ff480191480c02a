/* The operators and tests of templates. */
#include "base/arithmetic.h"
#include "tables/drawer.h"
#include <math.h>

TW_IN_PLACE tw_value number(tw_drawer *drawer, tw_value value) {
  return tw_is_numeric(value) ? value : tw_to_number(&drawer->scratch, value);
}

TW_IN_PLACE tw_value divisor(tw_drawer *drawer, tw_value value) {
  value = number(drawer, value);
  if (tw_as_double(value) == 0)
    tw_generation_failed(&drawer->scratch, TW_FAULT("division-by-zero", "division by zero", "test the divisor first"));
  return value;
}

TW_IN_PLACE tw_value calculate(tw_drawer *drawer, tw_value (*operation)(tw_value, tw_value),
                               const tw_value *arguments) {
  tw_value left = number(drawer, arguments[0]);
  bool divides = operation == tw_divide || operation == tw_divide_down;
  return operation(left, divides ? divisor(drawer, arguments[1]) : number(drawer, arguments[1]));
}

static int64_t remainder_of(tw_drawer *drawer, tw_value left, tw_value right) {
  int64_t dividend = tw_to_integer(&drawer->scratch, left);
  int64_t by = divisor(drawer, tw_integer(tw_to_integer(&drawer->scratch, right))).as.integer;
  return by == -1 ? 0 : dividend % by;
}

static tw_value raise_to(tw_value base, tw_value exponent) {
  if (base.type != TW_INTEGER || exponent.type != TW_INTEGER || exponent.as.integer < 0)
    return tw_number(pow(tw_as_double(base), tw_as_double(exponent)));
  tw_value result = tw_integer(1);
  for (int64_t rest = exponent.as.integer; rest > 0; rest /= 2, base = tw_multiply(base, base))
    if (rest % 2) result = tw_multiply(result, base);
  return result;
}

static int order(tw_drawer *drawer, tw_value left, tw_value right) {
  return tw_compare_loosely(&drawer->scratch, left, right);
}

static bool contains(tw_drawer *drawer, tw_value whole, tw_value part) {
  if (whole.type == TW_STRING)
    return (part.type == TW_STRING || tw_is_numeric(part)) &&
           tw_text_find(tw_string_text(whole), tw_to_text(&drawer->scratch, part)) != TW_ABSENT;
  if (!tw_is_collection(whole)) return false;
  uint32_t index = 0;
  while (index < whole.length && order(drawer, part, tw_value_at(whole, index)) != 0) index++;
  tw_charge_walk(&drawer->scratch, index);
  return index < whole.length;
}

static bool holds_for_strings(bool (*test)(tw_text, tw_text), const tw_value *arguments) {
  return arguments[0].type == TW_STRING && arguments[1].type == TW_STRING &&
         test(tw_string_text(arguments[0]), tw_string_text(arguments[1]));
}

/* Comparing loosely first bounds the walk over collections. */
static bool are_same(tw_drawer *drawer, const tw_value *arguments) {
  return order(drawer, arguments[0], arguments[1]) == 0 && tw_value_identical(arguments[0], arguments[1]);
}

TW_BUILTIN(negate) { return tw_subtract(tw_integer(0), number(drawer, arguments[0])); }
TW_BUILTIN(affirm) { return number(drawer, arguments[0]); }
TW_BUILTIN(invert) { return tw_boolean(!tw_is_truthy(arguments[0])); }

TW_BUILTIN(add) { return calculate(drawer, tw_add, arguments); }
TW_BUILTIN(subtract) { return calculate(drawer, tw_subtract, arguments); }
TW_BUILTIN(multiply) { return calculate(drawer, tw_multiply, arguments); }
TW_BUILTIN(divide) { return calculate(drawer, tw_divide, arguments); }
TW_BUILTIN(divide_down) { return calculate(drawer, tw_divide_down, arguments); }
TW_BUILTIN(power) { return calculate(drawer, raise_to, arguments); }
TW_BUILTIN(modulo) { return tw_integer(remainder_of(drawer, arguments[0], arguments[1])); }

TW_BUILTIN(concatenate) {
  tw_text left = tw_to_text(&drawer->scratch, arguments[0]), right = tw_to_text(&drawer->scratch, arguments[1]);
  tw_buffer joined = tw_buffer_make(&drawer->scratch);
  tw_buffer_grow(&joined, left.length + right.length);
  tw_buffer_add(&joined, left);
  tw_buffer_add(&joined, right);
  return tw_string(tw_buffer_text(&joined));
}

TW_BUILTIN(equal) { return tw_boolean(order(drawer, arguments[0], arguments[1]) == 0); }
TW_BUILTIN(unequal) { return tw_boolean(order(drawer, arguments[0], arguments[1]) != 0); }
TW_BUILTIN(below) { return tw_boolean(order(drawer, arguments[0], arguments[1]) < 0); }
TW_BUILTIN(at_most) { return tw_boolean(order(drawer, arguments[0], arguments[1]) <= 0); }
TW_BUILTIN(above) { return tw_boolean(order(drawer, arguments[1], arguments[0]) < 0); }
TW_BUILTIN(at_least) { return tw_boolean(order(drawer, arguments[1], arguments[0]) <= 0); }
TW_BUILTIN(compare) { return tw_integer(order(drawer, arguments[0], arguments[1])); }
TW_BUILTIN(same) { return tw_boolean(are_same(drawer, arguments)); }
TW_BUILTIN(not_same) { return tw_boolean(!are_same(drawer, arguments)); }
TW_BUILTIN(inside) { return tw_boolean(contains(drawer, arguments[1], arguments[0])); }
TW_BUILTIN(outside) { return tw_boolean(!contains(drawer, arguments[1], arguments[0])); }
TW_BUILTIN(starts_with) { return tw_boolean(holds_for_strings(tw_text_starts, arguments)); }
TW_BUILTIN(ends_with) { return tw_boolean(holds_for_strings(tw_text_ends, arguments)); }
TW_BUILTIN(either) { return tw_boolean(tw_is_truthy(arguments[0]) != tw_is_truthy(arguments[1])); }

TW_BUILTIN(is_defined) { return tw_boolean(arguments[0].type != TW_UNDEFINED); }
TW_BUILTIN(is_empty) { return tw_boolean(tw_is_empty(arguments[0])); }
TW_BUILTIN(is_null) { return tw_boolean(arguments[0].type == TW_NULL); }
TW_BUILTIN(is_iterable) { return tw_boolean(tw_is_collection(arguments[0])); }
TW_BUILTIN(is_even) { return tw_boolean(remainder_of(drawer, arguments[0], tw_integer(2)) == 0); }
TW_BUILTIN(is_odd) { return tw_boolean(remainder_of(drawer, arguments[0], tw_integer(2)) != 0); }
TW_BUILTIN(is_divisible) { return tw_boolean(remainder_of(drawer, arguments[0], arguments[1]) == 0); }

/* Whether a value is a whole number so small that no sum or product of two can overflow. Every var is text, so a run of
 * digits counts. */
TW_IN_PLACE bool is_small(tw_value value, int64_t *whole) {
  enum { MOST_DIGITS = 9 };
  *whole = value.as.integer;
  if (value.type == TW_INTEGER) return *whole == (int32_t)*whole;
  if (value.type != TW_STRING || value.length - 1 >= MOST_DIGITS) return false;
  *whole = 0;
  for (uint32_t index = 0; index < value.length; index++) {
    if (!tw_is_digit(value.as.bytes[index])) return false;
    *whole = *whole * 10 + (value.as.bytes[index] - '0');
  }
  return true;
}

/* Defines an evaluator that gives `result` of two small whole numbers, `first` and `second`, when `holds`. */
#define ON_SMALL_NUMBERS(name, holds, result)                                                                          \
  static tw_value name(tw_drawer *drawer, const tw_term *term) {                                                       \
    tw_value left = tw_evaluate(drawer, term->parts[0]), right = tw_evaluate(drawer, term->parts[1]);                  \
    int64_t first, second;                                                                                             \
    bool is_quick = is_small(left, &first) && is_small(right, &second) && (holds);                                     \
    return is_quick ? tw_integer(result) : tw_operate(drawer, term, left, right);                                      \
  }

ON_SMALL_NUMBERS(evaluate_sum, true, first + second)
ON_SMALL_NUMBERS(evaluate_difference, true, first - second)
ON_SMALL_NUMBERS(evaluate_product, true, (first) * (second))
ON_SMALL_NUMBERS(evaluate_quotient, first >= 0 && second > 0, (uint32_t)first / (uint32_t)second)
ON_SMALL_NUMBERS(evaluate_remainder, first >= 0 && second > 0, (uint32_t)first % (uint32_t)second)

tw_evaluator tw_evaluator_of_operator(const tw_builtin *builtin) {
  static const char *const names[] = {"+", "-", "*", "//", "%", NULL};
  static const tw_evaluator evaluators[] = {evaluate_sum, evaluate_difference, evaluate_product, evaluate_quotient,
                                            evaluate_remainder};
  int place = builtin ? tw_text_among(tw_text_of(builtin->name), names) : -1;
  return place < 0 ? NULL : evaluators[place];
}

const tw_builtin tw_unary_operators[] = {{"-", negate, 0, {0}}, {"+", affirm, 0, {0}}, {"not", invert, 0, {0}}, {0}};

const tw_builtin tw_binary_operators[] = {
    {"+", add, 0, {0}},
    {"-", subtract, 0, {0}},
    {"*", multiply, 0, {0}},
    {"/", divide, 0, {0}},
    {"//", divide_down, 0, {0}},
    {"%", modulo, 0, {0}},
    {"**", power, 0, {0}},
    {"~", concatenate, 0, {0}},
    {"==", equal, 0, {0}},
    {"!=", unequal, 0, {0}},
    {"<", below, 0, {0}},
    {"<=", at_most, 0, {0}},
    {">", above, 0, {0}},
    {">=", at_least, 0, {0}},
    {"<=>", compare, 0, {0}},
    {"===", same, 0, {0}},
    {"!==", not_same, 0, {0}},
    {"in", inside, 0, {0}},
    {"not in", outside, 0, {0}},
    {"starts with", starts_with, 0, {0}},
    {"ends with", ends_with, 0, {0}},
    {"xor", either, 0, {0}},
    {0},
};

const tw_builtin tw_tests[] = {
    {"defined", is_defined, 1, {""}},
    {"empty", is_empty, 1, {""}},
    {"null", is_null, 1, {""}},
    {"none", is_null, 1, {""}},
    {"iterable", is_iterable, 1, {""}},
    {"even", is_even, 1, {""}},
    {"odd", is_odd, 1, {""}},
    {"divisible by", is_divisible, 2, {"", "divisor"}},
    {"same as", same, 2, {"", "value"}},
    {0},
};
