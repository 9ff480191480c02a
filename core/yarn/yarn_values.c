#include "yarn/yarn_values.h"

#include "base/attributes.h"
#include "base/context.h"
#include "base/musl.h"
#include "base/number.h"
#include "base/unicode.h"
#include "machine/machine.h"
#include <float.h>
#include <math.h>

TW_NOINLINE static float narrowed(tw_value number) {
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

/* ---- format(): .NET's composite formatting, of one value ---- */

enum { MOST_DIGITS = 99, WIDEST = 1000 };

typedef struct formatter {
  tw_arena *arena;
  tw_text pattern;
  char decimal_mark;
} formatter;

typedef struct layout {
  int whole_digits, least_decimals, most_decimals;
  bool grouped;
} layout;

#define REFUSE(format, reason, why)                                                                                    \
  tw_raise((format)->arena->context, "StoryError", TW_NOWHERE,                                                         \
           TW_FAULT(reason, "the format \"{format:%.*s}\" " why, ""), TW_SHOW((format)->pattern))

/* The C library sends an exact half to the even side, and .NET away from zero. */
static double past_half(double size, int decimals) {
  bool is_half = fmod(ldexp(size, decimals + 1), 2) == 1;
  return is_half && size * tw_pow(10, decimals) < 1e15 ? nextafter(size, INFINITY) : size;
}

/* Only digits are taken from the C library, whose decimal mark is the process's. */
static tw_text fixed(const formatter *format, double number, layout shape) {
  tw_text printed =
      tw_arena_print(format->arena, "%.*f", shape.most_decimals, past_half(fabs(number), shape.most_decimals));
  tw_text whole = {printed.bytes, strspn(printed.bytes, "0123456789")};
  tw_text decimals = tw_text_from(printed, printed.length - (size_t)shape.most_decimals);
  while ((int)decimals.length > shape.least_decimals && decimals.bytes[decimals.length - 1] == '0') decimals.length--;
  if (tw_text_is(whole, "0")) whole.length = 0;
  tw_buffer out = tw_buffer_make(format->arena);
  if (number < 0) tw_buffer_add_byte(&out, '-');
  for (size_t left = whole.length > (size_t)shape.whole_digits ? whole.length : (size_t)shape.whole_digits; left;
       left--) {
    tw_buffer_add_byte(&out, (char)(left > whole.length ? '0' : whole.bytes[whole.length - left]));
    if (shape.grouped && left > 1 && left % 3 == 1)
      tw_buffer_add_word(&out, format->decimal_mark == '.' ? "," : "\u00A0");
  }
  if (decimals.length) tw_buffer_add_byte(&out, format->decimal_mark);
  tw_buffer_add(&out, decimals);
  return tw_buffer_text(&out);
}

static tw_text scientific(const formatter *format, double number, int decimals, char letter) {
  tw_text printed = tw_arena_print(format->arena, "%.*e", decimals, fabs(number));
  const char *power = strchr(printed.bytes, 'e');
  return tw_arena_print(format->arena, "%s%c%.*s%.*s%c%c%s%s", number < 0 ? "-" : "", printed.bytes[0], decimals > 0,
                        &format->decimal_mark, decimals, power - decimals, letter, power[1],
                        strlen(power) < 5 ? "0" : "", power + 2);
}

static tw_text general(const formatter *format, double number) {
  tw_text printed = tw_arena_copy(format->arena, tw_print_float(format->arena, (float)number));
  char *point = strchr((char *)printed.bytes, '.');
  if (point) *point = format->decimal_mark;
  return printed;
}

static tw_text significant(const formatter *format, double number, int digits, char letter) {
  tw_text printed = tw_arena_print(format->arena, letter == 'g' ? "%.*g" : "%.*G", digits, number);
  size_t whole = strspn(printed.bytes, "-0123456789"), mark = strcspn(printed.bytes + whole, "0123456789eE");
  return tw_arena_print(format->arena, "%.*s%.*s%s", (int)whole, printed.bytes, mark > 0, &format->decimal_mark,
                        printed.bytes + whole + mark);
}

/* A letter, and perhaps a number of digits. */
static tw_text standard(const formatter *format, double number, char letter, int digits) {
  int decimals = digits < 0 ? 2 : digits;
  switch (tw_ascii_lower(letter)) {
  case 'f': return fixed(format, number, (layout){1, decimals, decimals, false});
  case 'n': return fixed(format, number, (layout){1, decimals, decimals, true});
  case 'p':
    return tw_arena_print(format->arena, "%.*s%%",
                          TW_SHOW(fixed(format, number * 100, (layout){1, decimals, decimals, true})));
  case 'd': return fixed(format, number, (layout){digits > 1 ? digits : 1, 0, 0, false});
  case 'e': return scientific(format, number, digits < 0 ? 6 : digits, letter);
  case 'g': return digits > 0 ? significant(format, number, digits, letter) : general(format, number);
  case 'r': return general(format, number);
  default: REFUSE(format, "format-letter-unknown", "has a letter other than D, E, F, G, N, P and R");
  }
}

/* Such as "#,##0.00 kg". */
static tw_text custom(const formatter *format, double number, tw_text picture) {
  size_t first = 0, end = picture.length;
  while (first < end && !strchr("0#.", picture.bytes[first])) first++;
  while (end > first && !strchr("0#", picture.bytes[end - 1])) end--;
  if (first == end) return picture;
  layout shape = {0};
  bool is_fraction = false;
  for (size_t at = first; at < end; at++) {
    char mark = picture.bytes[at];
    if (!strchr("0#.,", mark) || end - first > MOST_DIGITS)
      REFUSE(format, "format-digits-invalid", "can have only 0, #, . and , among its digits");
    shape.grouped |= mark == ',';
    is_fraction |= mark == '.';
    if (is_fraction && (mark == '0' || mark == '#')) shape.most_decimals++;
    if (is_fraction && mark == '0') shape.least_decimals = shape.most_decimals;
    if (!is_fraction && (mark == '0' || (mark == '#' && shape.whole_digits))) shape.whole_digits++;
  }
  tw_text digits = fixed(format, fabs(number) * (memchr(picture.bytes, '%', picture.length) ? 100 : 1), shape);
  return tw_arena_print(format->arena, "%s%.*s%.*s%.*s", number < 0 ? "-" : "", (int)first, picture.bytes,
                        TW_SHOW(digits), TW_SHOW(tw_text_from(picture, end)));
}

static tw_text formatted(const formatter *format, tw_value value, tw_text picture) {
  if (!tw_is_numeric(value)) return tw_print_yarn_value(format->arena, value);
  double number = tw_as_float(value);
  if (!picture.length || !isfinite(number)) return general(format, number);
  tw_value digits = tw_integer(-1);
  bool has_digits = picture.length > 1 && tw_is_digit(picture.bytes[1]);
  size_t read = has_digits ? tw_read_number(tw_text_from(picture, 1), &digits) : 0;
  if (!tw_is_letter(picture.bytes[0]) || read + 1 < picture.length || digits.type != TW_INTEGER)
    return custom(format, number, picture);
  if (digits.as.integer > MOST_DIGITS) REFUSE(format, "format-digits-too-many", "asks for more than 99 digits");
  return standard(format, number, picture.bytes[0], (int)digits.as.integer);
}

/* What stands between the braces: 0, then perhaps ",width" and ":picture". */
static void add_item(const formatter *format, tw_buffer *out, tw_text item, tw_value value) {
  size_t colon = tw_text_find(item, tw_text_of(":"));
  tw_text head = tw_text_slice(item, 0, colon == TW_ABSENT ? item.length : colon);
  tw_value width = tw_integer(0);
  size_t read = tw_text_starts(head, tw_text_of("0,")) ? 2 + tw_read_number(tw_text_from(head, 2), &width) : 1;
  if (!tw_text_starts(head, tw_text_of("0")) || read != head.length || width.type != TW_INTEGER ||
      fabs(tw_as_double(width)) > WIDEST)
    REFUSE(format, "format-index-invalid", "can hold only {0}, {0:FORMAT} and {0,WIDTH}");
  tw_text text = formatted(format, value, tw_text_from(item, colon == TW_ABSENT ? item.length : colon + 1));
  int64_t length = (int64_t)tw_utf8_count(text);
  for (int64_t padding = width.as.integer - length; padding > 0; padding--) tw_buffer_add_byte(out, ' ');
  tw_buffer_add(out, text);
  for (int64_t padding = -width.as.integer - length; padding > 0; padding--) tw_buffer_add_byte(out, ' ');
}

tw_text tw_format_composite(tw_arena *arena, tw_text pattern, tw_value value, char decimal_mark) {
  const formatter format = {arena, pattern, decimal_mark};
  tw_buffer out = tw_buffer_make(arena);
  for (size_t at = 0; at < pattern.length; at++) {
    char byte = pattern.bytes[at];
    bool is_brace = byte == '{' || byte == '}',
         is_doubled = is_brace && at + 1 < pattern.length && pattern.bytes[at + 1] == byte;
    if (!is_brace || is_doubled) {
      tw_buffer_add_byte(&out, byte);
      at += is_doubled;
      continue;
    }
    size_t length = byte == '{' ? tw_text_find(tw_text_from(pattern, at), tw_text_of("}")) : TW_ABSENT;
    if (length == TW_ABSENT)
      REFUSE(&format, "format-brace-unpaired", "has a brace without its pair; write {{ or }} for a brace itself");
    add_item(&format, &out, tw_text_slice(pattern, at + 1, at + length), value);
    at += length;
    if (out.length > TW_LONGEST_STRING) REFUSE(&format, "text-too-long", "gives too long a text");
  }
  return tw_buffer_text(&out);
}
