#include "base/number.h"

#include "base/value.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The C library reads and writes the locale's decimal mark, so only bare digits and an exponent pass through it. */
typedef struct decimal {
  char digits[24];
  int count, exponent; /* the first digit is worth 10^exponent */
} decimal;

enum { MOST_DIGITS_READ = 800, LARGEST_EXPONENT = 100000 };

static void add_byte(tw_digits *out, char byte) { out->bytes[out->length++] = byte; }

static void add_text(tw_digits *out, tw_text text) {
  for (size_t index = 0; index < text.length; index++) add_byte(out, text.bytes[index]);
}

TW_NOINLINE static size_t spell_any_integer(int64_t integer, char *bytes) {
  uint64_t size = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
  size_t length = (size_t)(integer < 0) + 1;
  for (uint64_t rest = size / 10; rest; rest /= 10) length++;
  bytes[0] = '-';
  for (size_t at = length; at > (size_t)(integer < 0); size /= 10) bytes[--at] = (char)('0' + size % 10);
  return length;
}

/* Up to four digits take no loop: a leading zero is written, and then written over. */
size_t tw_spell_integer(int64_t integer, char *bytes) {
  if ((uint64_t)integer > 9999) return spell_any_integer(integer, bytes);
  uint32_t size = (uint32_t)integer, tens = size / 10;
  size_t at = 0;
  if (size > 99) {
    uint32_t hundreds = size / 100, thousands = size / 1000;
    bytes[0] = (char)('0' + thousands);
    at = thousands != 0;
    bytes[at++] = (char)('0' + hundreds - 10 * thousands);
    tens -= 10 * hundreds;
  }
  bytes[at] = (char)('0' + tens);
  at += size > 9;
  bytes[at] = (char)('0' + size % 10);
  return at + 1;
}

tw_digits tw_format_integer(int64_t integer) {
  tw_digits out = {.length = 0};
  out.length = tw_spell_integer(integer, out.bytes);
  return out;
}

static decimal to_decimal(double number, int significant) {
  char printed[48];
  (void)snprintf(printed, sizeof printed, "%.*e", significant - 1, fabs(number));
  decimal result = {.count = 0};
  const char *cursor = printed;
  for (; *cursor != 'e'; cursor++)
    if (tw_is_digit(*cursor)) result.digits[result.count++] = *cursor;
  result.exponent = (int)strtol(cursor + 1, NULL, 10);
  while (result.count > 1 && result.digits[result.count - 1] == '0') result.count--;
  return result;
}

static double from_digits(const char *digits, int count, long exponent) {
  char printed[MOST_DIGITS_READ + 32];
  (void)snprintf(printed, sizeof printed, "0%.*se%ld", count, digits, exponent);
  return strtod(printed, NULL);
}

static void add_positional(tw_digits *out, decimal number) {
  int lowest = number.exponent - number.count + 1;
  for (int place = number.exponent > 0 ? number.exponent : 0; place >= 0 || place >= lowest; place--) {
    if (place == -1) add_byte(out, '.');
    add_byte(out, (char)(place <= number.exponent && place >= lowest ? number.digits[number.exponent - place] : '0'));
  }
}

static void add_scientific(tw_digits *out, decimal number, const char *whole_suffix, char letter) {
  int exponent = number.exponent;
  number.exponent = 0;
  add_positional(out, number);
  if (number.count == 1) add_text(out, tw_text_of(whole_suffix));
  add_byte(out, letter);
  add_byte(out, exponent < 0 ? '-' : '+');
  tw_digits power = tw_format_integer(abs(exponent));
  add_text(out, tw_digits_text(&power));
}

/* Starts with the sign; false if the number has no digits to follow it. */
static bool begin_number(tw_digits *out, double number) {
  if (number < 0) add_byte(out, '-');
  if (!isfinite(number)) add_text(out, tw_text_of(isnan(number) ? "NAN" : "INF"));
  return isfinite(number);
}

tw_digits tw_format_exact(double number) {
  tw_digits out = {.length = 0};
  if (!begin_number(&out, number)) return out;
  decimal shortest = to_decimal(number, 15);
  for (int significant = 16; significant <= 17; significant++)
    if (from_digits(shortest.digits, shortest.count, shortest.exponent - shortest.count + 1) != fabs(number))
      shortest = to_decimal(number, significant);
  if (shortest.exponent >= 16 || shortest.exponent < -6)
    add_scientific(&out, shortest, "", 'e');
  else
    add_positional(&out, shortest);
  return out;
}

tw_digits tw_format_single(float number) {
  tw_digits out = {.length = 0};
  if (!begin_number(&out, number)) return out;
  decimal shortest = to_decimal(number, 1);
  for (int significant = 2; significant <= 9; significant++) {
    char printed[48];
    (void)snprintf(printed, sizeof printed, "%.*se%d", shortest.count, shortest.digits,
                   shortest.exponent - shortest.count + 1);
    if (strtof(printed, NULL) == fabsf(number)) break;
    shortest = to_decimal(number, significant);
  }
  if (shortest.exponent < 9 && shortest.exponent >= -4) {
    add_positional(&out, shortest);
    return out;
  }
  add_scientific(&out, shortest, "", 'E');
  if (abs(shortest.exponent) < 10) {
    add_byte(&out, out.bytes[out.length - 1]);
    out.bytes[out.length - 2] = '0';
  }
  return out;
}

tw_digits tw_format_rounded(double number) {
  tw_digits out = {.length = 0};
  if (!begin_number(&out, number)) return out;
  decimal rounded = to_decimal(number, 14);
  if (rounded.exponent >= 14 || rounded.exponent < -4)
    add_scientific(&out, rounded, ".0", 'E');
  else
    add_positional(&out, rounded);
  return out;
}

static size_t skip_digits(tw_text text, size_t at) {
  while (at < text.length && tw_is_digit(text.bytes[at])) at++;
  return at;
}

static size_t skip_sign(tw_text text, size_t at) {
  return at + (at < text.length && (text.bytes[at] == '-' || text.bytes[at] == '+'));
}

static size_t read_exponent(tw_text text, size_t at, long *exponent) {
  if (at >= text.length || tw_ascii_lower(text.bytes[at]) != 'e') return at;
  size_t first = skip_sign(text, at + 1), end = skip_digits(text, first);
  if (end == first) return at;
  for (size_t index = first; index < end && *exponent < LARGEST_EXPONENT; index++)
    *exponent = *exponent * 10 + (text.bytes[index] - '0');
  if (text.bytes[at + 1] == '-') *exponent = -*exponent;
  return end;
}

static bool read_integer(tw_text digits, bool negative, tw_value *number) {
  uint64_t size = 0, largest = (uint64_t)INT64_MAX + negative;
  for (size_t index = 0; index < digits.length; index++) {
    uint64_t digit = (uint64_t)(digits.bytes[index] - '0');
    if (size > (largest - digit) / 10) return false;
    size = size * 10 + digit;
  }
  *number = tw_integer((int64_t)(negative ? 0 - size : size));
  return true;
}

static double read_real(tw_text mantissa, long exponent) {
  char digits[MOST_DIGITS_READ] = "";
  int count = 0;
  bool after_point = false;
  for (size_t index = 0; index < mantissa.length; index++) {
    char byte = mantissa.bytes[index];
    if (byte == '.') {
      after_point = true;
    } else if (count == MOST_DIGITS_READ) {
      exponent += !after_point;
    } else {
      if (count || byte != '0') digits[count++] = byte;
      exponent -= after_point;
    }
  }
  return from_digits(digits, count, exponent);
}

size_t tw_read_number(tw_text text, tw_value *number) {
  size_t first = skip_sign(text, 0), whole_end = skip_digits(text, first);
  bool has_point = whole_end < text.length && text.bytes[whole_end] == '.';
  size_t mantissa_end = has_point ? skip_digits(text, whole_end + 1) : whole_end;
  if (mantissa_end - first == (size_t)has_point) return 0;
  bool negative = text.bytes[0] == '-';
  long exponent = 0;
  size_t end = read_exponent(text, mantissa_end, &exponent);
  if (end == whole_end && read_integer(tw_text_slice(text, first, end), negative, number)) return end;
  double size = read_real(tw_text_slice(text, first, mantissa_end), exponent);
  *number = tw_number(negative ? -size : size);
  return end;
}

tw_value tw_simplest_number(double number) {
  return fabs(number) <= 0x1p53 && floor(number) == number ? tw_integer((int64_t)number) : tw_number(number);
}
