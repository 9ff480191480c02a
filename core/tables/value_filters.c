/* Filters on collections and numbers. Those on collections take text too, as its characters. */
#include "base/arithmetic.h"
#include "base/number.h"
#include "base/unicode.h"
#include "tables/drawer.h"
#include <math.h>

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
