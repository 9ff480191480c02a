#include "tables/coercion.h"

#include "base/number.h"
#include <math.h>

void tw_generation_failed(tw_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tw_complain_list(arena->context, "GenerationFailed", TW_NOWHERE, format, arguments);
  va_end(arguments);
  tw_unwind(arena->context);
}

static tw_text keep_digits(tw_arena *arena, tw_digits digits) { return tw_arena_copy(arena, tw_digits_text(&digits)); }

tw_text tw_to_text(tw_arena *arena, tw_value value) {
  switch (value.type) {
  case TW_STRING: return tw_string_text(value);
  case TW_ENTRY: return tw_string_text(tw_as_entry(value)->text);
  case TW_INTEGER: return keep_digits(arena, tw_format_integer(value.as.integer));
  case TW_NUMBER: return keep_digits(arena, tw_format_rounded(value.as.number));
  case TW_BOOLEAN: return tw_text_of(value.as.boolean ? "1" : "");
  case TW_SEQUENCE:
    tw_generation_failed(
        arena, TW_FAULT("not-text", "{found:%s} cannot be used as text; use |join or |first", "use |join or |first"),
        "a list");
  case TW_MAP:
    tw_generation_failed(
        arena,
        TW_FAULT("not-text", "{found:%s} cannot be used as text; name one of its fields", "name one of its fields"),
        "a map");
  default: return tw_text_of("");
  }
}

tw_text tw_require_text(tw_arena *arena, tw_value value, const char *user) {
  if (tw_is_absent(value) || tw_is_collection(value))
    tw_generation_failed(
        arena, TW_FAULT("not-text", "{user:%s} needs text, not {found:%s}", "give it text, a number or an entry"), user,
        tw_type_name(value.type));
  return tw_to_text(arena, value);
}

enum { SAFE_DIGITS = 18 };

typedef enum numeric_form { NOT_NUMERIC, LEADING_NUMBER, WHOLLY_NUMERIC } numeric_form;

static numeric_form read_numeric(tw_text text, tw_value *number) {
  while (text.length && tw_is_ascii_space(text.bytes[0])) text = tw_text_from(text, 1);
  size_t end = tw_read_number(text, number);
  if (end == 0) return NOT_NUMERIC;
  while (end < text.length && tw_is_ascii_space(text.bytes[end])) end++;
  return end == text.length ? WHOLLY_NUMERIC : LEADING_NUMBER;
}

TW_NOINLINE static tw_value convert_to_number(tw_arena *arena, tw_value value) {
  if (tw_is_numeric(value)) return value;
  if (value.type == TW_BOOLEAN || value.type == TW_NULL) return tw_integer(tw_is_truthy(value));
  if (value.type == TW_ENTRY)
    tw_generation_failed(arena,
                         TW_FAULT("not-number", "{found:%s} is not a number; use its .text or one of its fields",
                                  "use its .text or one of its fields"),
                         "an entry");
  if (value.type != TW_STRING)
    tw_generation_failed(arena, TW_FAULT("not-number", "{found:%s} is not a number", "give a number here"),
                         tw_type_name(value.type));
  tw_value number;
  if (read_numeric(tw_string_text(value), &number) == NOT_NUMERIC)
    tw_generation_failed(
        arena, TW_FAULT("not-number", "\"{text:%.*s}\" is not a number", "give a number here, or join texts with ~"),
        TW_SHOW(tw_string_text(value)));
  return number;
}

/* Every var is text, so a short run of digits is the usual case. */
tw_value tw_to_number(tw_arena *arena, tw_value value) {
  if (value.type != TW_STRING || value.length == 0 || value.length > SAFE_DIGITS)
    return convert_to_number(arena, value);
  int64_t integer = 0;
  for (uint32_t index = 0; index < value.length; index++) {
    if (!tw_is_digit(value.as.bytes[index])) return convert_to_number(arena, value);
    integer = integer * 10 + (value.as.bytes[index] - '0');
  }
  return tw_integer(integer);
}

int64_t tw_to_integer(tw_arena *arena, tw_value value) {
  tw_value number = tw_to_number(arena, value);
  if (number.type == TW_INTEGER) return number.as.integer;
  if (!(fabs(number.as.number) < 0x1p63))
    tw_generation_failed(arena,
                         TW_FAULT("number-too-large", "{found:%s} is too large for an integer", "keep it below 2^63"),
                         tw_to_text(arena, number).bytes);
  return (int64_t)number.as.number;
}

/* A string: "1" and 1 are the same key. */
static tw_value key_from(tw_arena *arena, tw_value value) {
  if (value.type == TW_STRING) return value;
  if (value.type == TW_ENTRY)
    tw_generation_failed(arena, TW_FAULT("not-key", "{found:%s} cannot be a key; use its .text", "use its .text"),
                         "an entry");
  if (tw_is_collection(value))
    tw_generation_failed(arena, TW_FAULT("not-key", "{found:%s} cannot be a key", "use text or a number"),
                         tw_type_name(value.type));
  return value.type == TW_NULL ? tw_word("") : tw_string(tw_to_text(arena, tw_integer(tw_to_integer(arena, value))));
}

bool tw_key_is_integer(tw_value key, int64_t *integer) {
  tw_value number;
  if (!tw_read_number(tw_string_text(key), &number) || number.type != TW_INTEGER) return false;
  tw_digits plainly = tw_format_integer(number.as.integer);
  *integer = number.as.integer;
  return tw_text_equal(tw_digits_text(&plainly), tw_string_text(key));
}

static uint32_t place_of_key(tw_arena *arena, tw_hash *hash, tw_text name) {
  enum { MOST_SEARCHED = 32 };
  const tw_pair *pairs = hash->pairs.items;
  if (hash->pairs.count <= MOST_SEARCHED) {
    for (uint32_t index = 0; index < hash->pairs.count; index++)
      if (tw_text_equal(tw_string_text(pairs[index].key), name)) return index;
    return TW_NONE;
  }
  for (uint32_t index = hash->keys.count; index < hash->pairs.count; index++)
    tw_names_intern(arena, &hash->keys, tw_string_text(pairs[index].key));
  return tw_names_find(&hash->keys, name);
}

void tw_hash_set(tw_arena *arena, tw_hash *hash, tw_value key, tw_value value) {
  tw_text name = tw_string_text(key_from(arena, key));
  uint32_t place = place_of_key(arena, hash, name);
  if (place < hash->pairs.count)
    hash->pairs.items[place].value = value;
  else
    tw_pairs_add(arena, &hash->pairs, name, value);
}

void tw_charge_walk(tw_arena *arena, size_t length) {
  if (length < TW_LONG_WALK) return;
  arena->spent += length / 8;
  if (arena->spent > arena->limit)
    tw_raise(arena->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("limit-exceeded", "this goes over large values too often (limit \"{limit:%s}\")",
                      "use smaller values, or raise the limit \"{limit}\""),
             "megabytes");
}

bool tw_is_truthy(tw_value value) {
  switch (value.type) {
  case TW_BOOLEAN: return value.as.boolean;
  case TW_INTEGER: return value.as.integer != 0;
  case TW_NUMBER: return value.as.number != 0;
  case TW_STRING: return value.length > 0 && !tw_is_word(value, "0");
  case TW_ENTRY: return true;
  default: return value.length > 0;
  }
}

bool tw_is_empty(tw_value value) {
  if (value.type == TW_ENTRY) return tw_as_entry(value)->text.length == 0;
  if (value.type == TW_BOOLEAN) return !value.as.boolean;
  return !tw_is_numeric(value) && value.length == 0;
}

/* Templates can nest a collection in itself over and over, so walking one is bounded in depth and charged as memory. */
static void enter_collection(tw_arena *arena, tw_value collection, int depth) {
  if (depth > TW_DEEPEST / 2)
    tw_raise(arena->context, "LimitExceeded", TW_NOWHERE,
             TW_FAULT("nesting-too-deep", "a value nests more than {most:%d} deep", "flatten it"), TW_DEEPEST / 2);
  tw_arena_take(arena, (size_t)collection.length + 1);
}

static int compare_at(tw_arena *arena, tw_value left, tw_value right, int depth);

static int compare_collections(tw_arena *arena, tw_value left, tw_value right, int depth) {
  if (left.length != right.length) return left.length < right.length ? -1 : 1;
  enter_collection(arena, left, depth);
  for (uint32_t index = 0; index < left.length; index++) {
    tw_value key = left.type == TW_MAP ? left.as.pairs[index].key : tw_integer(index);
    tw_value other = tw_look_up(arena, right, key, false);
    int order = other.type == TW_UNDEFINED ? 1 : compare_at(arena, tw_value_at(left, index), other, depth + 1);
    if (order != 0) return order;
  }
  return 0;
}

static int compare_entries(const tw_entry *left, const tw_entry *right) {
  int order = tw_text_compare(tw_string_text(left->text), tw_string_text(right->text));
  if (order != 0) return order;
  return !(left->weight == right->weight && tw_value_identical(left->fields, right->fields) &&
           tw_value_identical(left->tags, right->tags));
}

static bool is_comparable_number(tw_value value, tw_value *number) {
  *number = value.type == TW_ENTRY ? tw_as_entry(value)->text : value;
  return tw_is_numeric(*number) || read_numeric(tw_string_text(*number), number) == WHOLLY_NUMERIC;
}

static bool compares_as_boolean(tw_value value, tw_value other) {
  return value.type == TW_BOOLEAN || (value.type == TW_NULL && other.type != TW_STRING);
}

static int compare_at(tw_arena *arena, tw_value left, tw_value right, int depth) {
  if (compares_as_boolean(left, right) || compares_as_boolean(right, left))
    return tw_is_truthy(left) - tw_is_truthy(right);
  if (tw_is_collection(left) && tw_is_collection(right)) return compare_collections(arena, left, right, depth);
  if (tw_is_collection(left) || tw_is_collection(right)) return tw_is_collection(left) ? 1 : -1;
  if (left.type == TW_ENTRY && right.type == TW_ENTRY) return compare_entries(tw_as_entry(left), tw_as_entry(right));
  tw_value left_number, right_number;
  if (left.type != TW_NULL && right.type != TW_NULL && is_comparable_number(left, &left_number) &&
      is_comparable_number(right, &right_number))
    return tw_compare_numbers(left_number, right_number);
  return tw_text_compare(tw_to_text(arena, left), tw_to_text(arena, right));
}

int tw_compare_loosely(tw_arena *arena, tw_value left, tw_value right) { return compare_at(arena, left, right, 0); }

static tw_value found_or_undefined(const tw_value *found) { return found ? *found : tw_undefined(); }

static tw_value look_up_in_entry(const tw_entry *entry, tw_text name, bool dotted) {
  if (tw_text_is(name, "text")) return entry->text;
  if (tw_text_is(name, "tags")) return entry->tags;
  if (dotted && tw_text_is(name, "weight")) return tw_integer((int64_t)entry->weight);
  return found_or_undefined(tw_map_find(entry->fields, name));
}

tw_value tw_look_up(tw_arena *arena, tw_value subject, tw_value key, bool dotted) {
  if (subject.type == TW_SEQUENCE) {
    int64_t index = key.as.integer;
    if (key.type != TW_INTEGER && !tw_key_is_integer(key_from(arena, key), &index)) return tw_undefined();
    return index >= 0 && index < subject.length ? subject.as.items[index] : tw_undefined();
  }
  tw_text name = tw_string_text(key_from(arena, key));
  if (subject.type == TW_ENTRY) return look_up_in_entry(tw_as_entry(subject), name, dotted);
  if (subject.type == TW_MAP) tw_charge_walk(arena, subject.length);
  return found_or_undefined(tw_map_find(subject, name));
}

static tw_value plain_at(tw_arena *arena, tw_value value, int depth) {
  if (value.type == TW_ENTRY) return tw_as_entry(value)->text;
  if (!tw_is_collection(value)) return value;
  enter_collection(arena, value, depth);
  tw_items items = {0};
  tw_pairs pairs = {0};
  for (uint32_t index = 0; index < value.length; index++) {
    tw_value part = plain_at(arena, tw_value_at(value, index), depth + 1);
    if (value.type == TW_MAP)
      tw_pairs_add(arena, &pairs, tw_string_text(value.as.pairs[index].key), part);
    else
      tw_items_add(arena, &items, part);
  }
  return value.type == TW_MAP ? tw_pairs_value(pairs) : tw_items_value(items);
}

tw_value tw_to_plain(tw_arena *arena, tw_value value) { return plain_at(arena, value, 0); }

tw_value tw_attribute(tw_value subject, const char *name) {
  if (subject.type != TW_ENTRY) return tw_null();
  tw_value found = tw_value_get(tw_as_entry(subject)->fields, name);
  if (found.type == TW_NULL) found = tw_value_get(tw_as_entry(subject)->tags, name);
  if (found.type != TW_SEQUENCE) return found;
  return found.length ? found.as.items[0] : tw_null();
}
