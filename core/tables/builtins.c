/* The operators, tests and filters of templates, except the filters that core/grammar has. */
#include "base/arithmetic.h"
#include "base/musl.h"
#include "base/number.h"
#include "base/unicode.h"
#include "tables/drawer.h"
#include <math.h>

/* ---- Operators and tests ---- */

TW_INLINE tw_value number(tw_drawer *drawer, tw_value value) {
  return tw_is_numeric(value) ? value : tw_to_number(&drawer->scratch, value);
}

TW_INLINE tw_value divisor(tw_drawer *drawer, tw_value value) {
  value = number(drawer, value);
  if (tw_as_double(value) == 0)
    tw_generation_failed(&drawer->scratch, TW_FAULT("division-by-zero", "division by zero", "test the divisor first"));
  return value;
}

TW_INLINE tw_value calculate(tw_drawer *drawer, tw_value (*operation)(tw_value, tw_value), const tw_value *arguments) {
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
    return tw_number(tw_pow(tw_as_double(base), tw_as_double(exponent)));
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
TW_INLINE bool is_small(tw_value value, int64_t *whole) {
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

/* ---- Filters from text to text ---- */

static tw_text text_of(tw_drawer *drawer, tw_value value) { return tw_to_text(&drawer->scratch, value); }

/* A change of case leaves the spacing as it was, so the hint carries over. */
static tw_value recased(tw_value subject, tw_text text) {
  tw_value string = tw_string(text);
  string.hints = (subject.type == TW_ENTRY ? tw_as_entry(subject)->text : subject).hints & TW_HINT_COLLAPSED;
  return string;
}

TW_BUILTIN(upper) { return recased(arguments[0], tw_upper(&drawer->scratch, text_of(drawer, arguments[0]))); }
TW_BUILTIN(lower) { return recased(arguments[0], tw_lower(&drawer->scratch, text_of(drawer, arguments[0]))); }
TW_BUILTIN(title) { return recased(arguments[0], tw_title(&drawer->scratch, text_of(drawer, arguments[0]))); }

TW_BUILTIN(capitalize) {
  tw_text lowered = tw_lower(&drawer->scratch, text_of(drawer, arguments[0]));
  return recased(arguments[0], tw_upper_first(&drawer->scratch, lowered));
}

TW_BUILTIN(upper_first) {
  tw_text text = tw_require_text(&drawer->scratch, arguments[0], "upper_first");
  return recased(arguments[0], tw_upper_first(&drawer->scratch, text));
}

/* Tracery's capitalizeAll, to which only ASCII letters and digits are part of a word. */
TW_BUILTIN(capitalize_all) {
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  tw_text text = tw_require_text(&drawer->scratch, arguments[0], "capitalize_all");
  bool in_word = false;
  for (size_t offset = 0; offset < text.length; offset++) {
    char byte = text.bytes[offset];
    bool is_small_letter = byte >= 'a' && byte <= 'z';
    tw_buffer_add_byte(&out, (char)(is_small_letter && !in_word ? byte - 'a' + 'A' : byte));
    in_word = is_small_letter || (byte >= 'A' && byte <= 'Z') || tw_is_digit(byte);
  }
  return recased(arguments[0], tw_buffer_text(&out));
}

TW_BUILTIN(trim) {
  static const char *const sides[] = {"both", "left", "right", NULL};
  tw_text text = text_of(drawer, arguments[0]);
  tw_text mask = tw_is_absent(arguments[1]) ? tw_text_of(" \t\n\r\v") : text_of(drawer, arguments[1]);
  tw_text side = tw_is_absent(arguments[2]) ? tw_text_of("both") : text_of(drawer, arguments[2]);
  if (tw_text_among(side, sides) < 0)
    tw_generation_failed(&drawer->scratch,
                         TW_FAULT("word-unknown", "trim's {kind:%s} is both, left or right, not \"{word:%.*s}\"",
                                  "write both, left or right"),
                         "side", TW_SHOW(side));
  size_t first_kept = TW_ABSENT, end_of_kept = 0;
  for (size_t offset = 0, begin = 0; offset < text.length; begin = offset) {
    tw_utf8_next(text, &offset);
    tw_charge_walk(&drawer->scratch, mask.length);
    if (tw_text_find(mask, tw_text_slice(text, begin, offset)) != TW_ABSENT) continue;
    if (first_kept == TW_ABSENT) first_kept = begin;
    end_of_kept = offset;
  }
  if (first_kept == TW_ABSENT) return tw_word("");
  return tw_string(tw_text_slice(text, tw_text_is(side, "right") ? 0 : first_kept,
                                 tw_text_is(side, "left") ? text.length : end_of_kept));
}

static const tw_pair *longest_match(tw_arena *arena, tw_value replacements, tw_text rest) {
  const tw_pair *longest = NULL;
  for (uint32_t index = 0; index < replacements.length; index++) {
    tw_text key = tw_string_text(replacements.as.pairs[index].key);
    if (key.length <= (longest ? longest->key.length : 0) || key.bytes[0] != rest.bytes[0]) continue;
    if (key.length <= rest.length) tw_charge_walk(arena, key.length);
    if (tw_text_starts(rest, key)) longest = &replacements.as.pairs[index];
  }
  return longest;
}

static void add_within_limit(tw_drawer *drawer, tw_buffer *out, tw_text text) {
  if (out->length + text.length > drawer->limits.bytes)
    tw_over_limit(drawer, "bytes", drawer->limits.bytes, "bytes in one join or replace");
  tw_buffer_add(out, text);
}

TW_BUILTIN(replace) {
  tw_text text = tw_require_text(&drawer->scratch, arguments[0], "replace");
  tw_value replacements = arguments[1];
  if (!tw_passes_for_map(replacements))
    tw_generation_failed(
        &drawer->scratch,
        TW_FAULT("type-wrong", "replace needs a map such as {'old': 'new'}, not {found:%s}", "make it a map"),
        tw_type_name(replacements.type));
  tw_charge_walk(&drawer->scratch, text.length * replacements.length);
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  while (text.length) {
    const tw_pair *match = longest_match(&drawer->scratch, replacements, text);
    add_within_limit(drawer, &out, match ? text_of(drawer, match->value) : tw_text_slice(text, 0, 1));
    text = tw_text_from(text, match ? match->key.length : 1);
  }
  return tw_string(tw_buffer_text(&out));
}

TW_BUILTIN(join) {
  tw_value items = tw_is_collection(arguments[0]) ? arguments[0] : tw_sequence(arguments, 1);
  tw_text glue = text_of(drawer, arguments[1]);
  tw_text last_glue = tw_is_absent(arguments[2]) ? glue : text_of(drawer, arguments[2]);
  tw_buffer out = tw_buffer_make(&drawer->scratch);
  for (uint32_t index = 0; index < items.length; index++) {
    if (index) add_within_limit(drawer, &out, index + 1 == items.length ? last_glue : glue);
    add_within_limit(drawer, &out, tw_require_text(&drawer->scratch, tw_value_at(items, index), "join"));
  }
  return tw_string(tw_buffer_text(&out));
}

const tw_builtin tw_text_filters[] = {
    {"upper", upper, 1, {""}},
    {"lower", lower, 1, {""}},
    {"title", title, 1, {""}},
    {"capitalize", capitalize, 1, {""}},
    {"upper_first", upper_first, 1, {""}},
    {"capitalize_all", capitalize_all, 1, {""}},
    {"trim", trim, 1, {"", "character_mask", "side"}},
    {"replace", replace, 2, {"", "from"}},
    {"join", join, 1, {"", "glue", "and"}},
    {0},
};

/* ---- Filters on collections and numbers. Those on collections also take text, as its characters. ---- */

static int64_t size_of(tw_drawer *drawer, tw_value subject) {
  return tw_is_collection(subject) ? subject.length : (int64_t)tw_utf8_count(tw_to_text(&drawer->scratch, subject));
}

static int64_t clamp(int64_t number, int64_t low, int64_t high) {
  return number < low ? low : number > high ? high : number;
}

static tw_value cut(tw_drawer *drawer, tw_value subject, int64_t start, int64_t length) {
  int64_t size = size_of(drawer, subject);
  int64_t from = clamp(start < 0 ? size + start : start, 0, size);
  int64_t to = length < 0 ? clamp(size + length, from, size) : from + clamp(length, 0, size - from);
  if (tw_is_collection(subject) && from == to) return (tw_value){.type = subject.type};
  if (subject.type == TW_SEQUENCE) return tw_sequence(subject.as.items + from, (uint32_t)(to - from));
  if (subject.type == TW_MAP) return tw_map(subject.as.pairs + from, (uint32_t)(to - from));
  tw_text text = tw_to_text(&drawer->scratch, subject);
  return tw_string(tw_text_slice(text, tw_utf8_offset(text, (size_t)from), tw_utf8_offset(text, (size_t)to)));
}

static tw_value item_at(tw_drawer *drawer, tw_value subject, int64_t index) {
  tw_value part = cut(drawer, subject, index, 1);
  if (!tw_is_collection(part)) return part;
  return part.length ? tw_value_at(part, 0) : tw_boolean(false);
}

TW_BUILTIN(slice) {
  int64_t start = tw_to_integer(&drawer->scratch, arguments[1]);
  int64_t length = tw_is_absent(arguments[2]) ? INT64_MAX : tw_to_integer(&drawer->scratch, arguments[2]);
  return cut(drawer, arguments[0], start, length);
}

TW_BUILTIN(first) { return item_at(drawer, arguments[0], 0); }
TW_BUILTIN(last) { return item_at(drawer, arguments[0], -1); }
TW_BUILTIN(length) { return tw_integer(size_of(drawer, arguments[0])); }

TW_BUILTIN(absolute) {
  tw_value number = tw_to_number(&drawer->scratch, arguments[0]);
  return tw_as_double(number) < 0 ? tw_subtract(tw_integer(0), number) : number;
}

/* 1.005 * 100 falls just short of 100.5. Going through the digits that a reader sees rounds it as they expect. */
static double round_as_shown(double number) {
  tw_digits shown = tw_format_rounded(number);
  tw_value read = tw_number(number);
  if (fabs(number) < 1e12) tw_read_number(tw_digits_text(&shown), &read);
  return round(tw_as_double(read));
}

TW_BUILTIN(round_to) {
  static const char *const methods[] = {"common", "floor", "ceil", NULL};
  static double (*const roundings[])(double) = {round_as_shown, floor, ceil};
  tw_arena *arena = &drawer->scratch;
  double number = tw_as_double(tw_to_number(arena, arguments[0]));
  int64_t precision = tw_is_absent(arguments[1]) ? 0 : clamp(tw_to_integer(arena, arguments[1]), -300, 300);
  tw_text name = tw_is_absent(arguments[2]) ? tw_text_of("common") : tw_to_text(arena, arguments[2]);
  int method = tw_text_among(name, methods);
  if (method < 0)
    tw_generation_failed(arena,
                         TW_FAULT("word-unknown", "round's {kind:%s} is common, floor or ceil, not \"{word:%.*s}\"",
                                  "write common, floor or ceil"),
                         "method", TW_SHOW(name));
  double scale = 1;
  for (int64_t digit = 0; digit < precision || digit < -precision; digit++) scale *= 10;
  double rounded =
      precision < 0 ? roundings[method](number / scale) * scale : roundings[method](number * scale) / scale;
  return tw_number(isfinite(rounded) ? rounded : number);
}

const tw_builtin tw_value_filters[] = {
    {"slice", slice, 2, {"", "start", "length"}},
    {"first", first, 1, {""}},
    {"last", last, 1, {""}},
    {"length", length, 1, {""}},
    {"default", NULL, 1, {"", "default"}}, /* compiled to a term of its own */
    {"abs", absolute, 1, {""}},
    {"round", round_to, 1, {"", "precision", "method"}},
    {0},
};
