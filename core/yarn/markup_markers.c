#include "base/language.h"
#include "base/number.h"
#include "base/unicode.h"
#include "machine/machine.h"
#include "yarn/markup.h"
#include <math.h>

enum { MOST_PROPERTIES = 100 };

typedef struct scanner {
  tw_arena *arena;
  tw_text text;
  size_t at;
} scanner;

static int32_t peek(const scanner *scan, size_t *after) {
  *after = scan->at;
  return scan->at < scan->text.length ? tw_utf8_next(scan->text, after) : 0;
}

static void skip_space(scanner *scan) {
  for (size_t after; tw_is_space(peek(scan, &after));) scan->at = after;
}

static bool take(scanner *scan, char mark) {
  size_t after;
  skip_space(scan);
  if (peek(scan, &after) != mark) return false;
  scan->at = after;
  return true;
}

/* Empty if there is none. */
static tw_text take_name(scanner *scan) {
  skip_space(scan);
  size_t start = scan->at, after;
  for (int32_t next;
       tw_is_alphanumeric(next = peek(scan, &after)) || (scan->at > start && (next == '_' || next == '|'));)
    scan->at = after;
  return tw_text_slice(scan->text, start, scan->at);
}

static bool take_quoted(scanner *scan, tw_property *property) {
  tw_buffer inside = tw_buffer_make(scan->arena);
  for (; scan->at < scan->text.length && scan->text.bytes[scan->at] != '"'; scan->at++) {
    if (tw_text_starts(tw_text_from(scan->text, scan->at), tw_text_of("\\\""))) scan->at++;
    if (scan->text.bytes[scan->at] != '\\') tw_buffer_add_byte(&inside, scan->text.bytes[scan->at]);
  }
  property->written = tw_buffer_text(&inside);
  property->value = tw_string(property->written);
  return take(scan, '"');
}

static size_t digits_at(tw_text text, size_t at) {
  size_t end = at;
  while (end < text.length && tw_is_digit(text.bytes[end])) end++;
  return end - at;
}

/* A value with no quotes runs up to a space or to the end of its marker. */
static bool ends_value(const scanner *scan) {
  size_t after;
  int32_t next = peek(scan, &after);
  scanner ahead = {.text = scan->text, .at = after};
  return !next || tw_is_space(next) || next == '[' || next == ']' || (next == '/' && take(&ahead, ']'));
}

static tw_text take_unquoted(scanner *scan) {
  size_t start = scan->at;
  while (!ends_value(scan)) tw_utf8_next(scan->text, &scan->at);
  return tw_text_slice(scan->text, start, scan->at);
}

static bool take_number(scanner *scan, tw_property *property) {
  tw_text rest = tw_text_from(scan->text, scan->at);
  size_t sign = tw_text_starts(rest, tw_text_of("-")), end = sign + digits_at(rest, sign);
  if (end < rest.length && rest.bytes[end] == '.' && digits_at(rest, end + 1)) end += 1 + digits_at(rest, end + 1);
  if (end == sign || !ends_value(&(scanner){.text = rest, .at = end})) return false;
  property->written = tw_text_slice(rest, 0, end);
  tw_text digits = tw_text_slice(rest, sign, end);
  tw_read_number(tw_arena_print(scan->arena, "%s0%.*s", sign ? "-" : "", TW_SHOW(digits)), &property->value);
  if (!isfinite(tw_as_double(property->value))) return false;
  scan->at += end;
  return true;
}

static bool take_value(scanner *scan, tw_property *property) {
  static const char *const truths[] = {"false", "true", "False", "True", NULL};
  if (take(scan, '"')) return take_quoted(scan, property);
  if (take_number(scan, property)) return true;
  property->written = take_unquoted(scan);
  int truth = tw_text_among(property->written, truths);
  property->value = truth < 0 ? tw_string(property->written) : tw_boolean(truth % 2);
  return property->written.length > 0;
}

static bool add_property(scanner *scan, tw_marker *marker, tw_text name) {
  tw_property *property = TW_PUSH(scan->arena, marker->properties);
  property->name = name;
  return marker->properties.count <= MOST_PROPERTIES && take_value(scan, property);
}

bool tw_read_marker(tw_arena *arena, tw_text text, size_t *at, tw_marker *marker) {
  scanner scan = {arena, text, *at + 1};
  bool closes = take(&scan, '/');
  *marker = (tw_marker){.name = take_name(&scan)};
  if (closes) {
    marker->form = marker->name.length ? TW_CLOSES : TW_CLOSES_ALL;
  } else {
    if (!marker->name.length || (take(&scan, '=') && !add_property(&scan, marker, marker->name))) return false;
    for (tw_text name; (name = take_name(&scan)).length;)
      if (!take(&scan, '=') || !add_property(&scan, marker, name)) return false;
    marker->form = take(&scan, '/') ? TW_STANDS_ALONE : TW_OPENS;
  }
  bool is_closed = take(&scan, ']');
  *at = scan.at;
  return is_closed;
}

const tw_property *tw_find_property(tw_arena *arena, const tw_marker *marker, tw_text name) {
  tw_text wanted = tw_lower(arena, name);
  TW_EACH(const tw_property, property, marker->properties) {
    if (tw_text_equal(tw_lower(arena, property->name), wanted)) return property;
  }
  return NULL;
}

bool tw_is_replacement(const tw_marker *marker) {
  static const char *const names[] = {"select", "plural", "ordinal", NULL};
  return marker->form == TW_STANDS_ALONE && tw_text_among(marker->name, names) >= 0;
}

const char *tw_add_replacement(tw_buffer *out, const tw_marker *marker, tw_text language) {
  tw_arena *arena = out->arena;
  const tw_property *value = tw_find_property(arena, marker, tw_text_of("value"));
  if (!value) return tw_arena_print(arena, "[%.*s] needs a value", TW_SHOW(marker->name)).bytes;
  tw_text key = value->written;
  if (!tw_text_is(marker->name, "select")) {
    tw_value number;
    if (!key.length || tw_read_number(key, &number) != key.length)
      return tw_arena_print(arena, "the value of [%.*s] must be a number", TW_SHOW(marker->name)).bytes;
    key = tw_text_of((tw_text_is(marker->name, "plural") ? tw_plural_category
                                                         : tw_ordinal_category)(language, tw_as_double(number)));
  }
  const tw_property *chosen = tw_find_property(arena, marker, key);
  if (!chosen)
    return tw_arena_print(arena, "[%.*s] has no words for \"%.*s\"", TW_SHOW(marker->name), TW_SHOW(key)).bytes;
  size_t start = out->length;
  for (size_t at = 0; at < chosen->written.length; at++) {
    tw_buffer_add(out, chosen->written.bytes[at] == '%' ? value->written : tw_text_slice(chosen->written, at, at + 1));
    if (out->length - start > TW_LONGEST_STRING) return "a marker gives too long a text";
  }
  return NULL;
}
