#include "document/yaml_scalar.h"

#include "base/number.h"
#include <math.h>

enum { LONGEST_NUMBER = 64 };

static bool read_in_base(tw_text digits, int base, tw_value *number) {
  int64_t total = 0;
  for (size_t index = 0; index < digits.length; index++) {
    char byte = tw_ascii_lower(digits.bytes[index]);
    int digit = tw_is_digit(byte) ? byte - '0' : tw_is_letter(byte) ? byte - 'a' + 10 : base;
    if (digit >= base || total > (INT64_MAX - digit) / base) return false;
    total = total * base + digit;
  }
  *number = tw_integer(total);
  return digits.length > 0;
}

static bool read_decimal(tw_text text, tw_value *number) {
  if (tw_read_number(text, number) != text.length) return false;
  tw_text digits = tw_text_from(text, text.bytes[0] == '-');
  bool whole = true;
  for (size_t index = 0; index < digits.length; index++) whole &= tw_is_digit(digits.bytes[index]);
  /* 007 and a number too long for 64 bits are labels, not quantities. */
  if (whole) return number->type == TW_INTEGER && (digits.length == 1 || digits.bytes[0] != '0');
  *number = tw_number(tw_as_double(*number));
  return true;
}

static bool read_yaml_number(tw_text text, tw_value *number) {
  if (text.length > LONGEST_NUMBER || text.bytes[0] == '_') return false;
  char bytes[LONGEST_NUMBER];
  tw_text bare = {bytes, 0};
  for (size_t index = 0; index < text.length; index++)
    if (text.bytes[index] != '_') bytes[bare.length++] = text.bytes[index];
  if (tw_text_starts(bare, tw_text_of("0x"))) return read_in_base(tw_text_from(bare, 2), 16, number);
  if (tw_text_starts(bare, tw_text_of("0o"))) return read_in_base(tw_text_from(bare, 2), 8, number);
  return bare.length && read_decimal(bare, number);
}

tw_value tw_type_plain_scalar(tw_text text) {
  if (text.length == 0 || tw_text_is(text, "~") || tw_text_is_any_case(text, "null")) return tw_null();
  if (tw_text_is_any_case(text, "true")) return tw_boolean(true);
  if (tw_text_is_any_case(text, "false")) return tw_boolean(false);
  if (tw_text_is_any_case(text, ".inf")) return tw_number(INFINITY);
  if (tw_text_is_any_case(text, "-.inf")) return tw_number(-INFINITY);
  tw_value number;
  return read_yaml_number(text, &number) ? number : tw_string(text);
}
