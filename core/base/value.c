#include "base/value.h"

#include "base/context.h"
#include "base/names.h"
#include "base/number.h"
#include "base/unicode.h"
#include <math.h>
#include <stdlib.h>

void tw_items_add(tw_arena *arena, tw_items *items, tw_value item) { *TW_PUSH(arena, *items) = item; }

static int compare_keys(const void *left, const void *right) {
  return tw_text_compare(tw_string_text(((const tw_pair *)left)->key), tw_string_text(((const tw_pair *)right)->key));
}

void tw_pairs_sort(tw_pairs *pairs) {
  if (pairs->count) qsort(pairs->items, pairs->count, sizeof(tw_pair), compare_keys);
}

const tw_value *tw_map_find(tw_value map, tw_text key) {
  for (uint32_t index = 0; map.type == TW_MAP && index < map.length; index++) {
    const tw_pair *pair = &map.as.pairs[index];
    if (pair->key.type == TW_STRING && tw_text_equal(tw_string_text(pair->key), key)) return &pair->value;
  }
  return NULL;
}

/* This makes the exported copy of the header's definition. */
extern tw_value tw_value_get(tw_value map, const char *key); // NOLINT(readability-redundant-declaration)

/* A map's pairs are laid out as a run of values, key then value, so that one loop serves both collections. */
_Static_assert(sizeof(tw_pair) == 2 * sizeof(tw_value), "a pair is two values");

static size_t part_count(tw_value value) {
  return tw_is_collection(value) ? (size_t)value.length << (value.type == TW_MAP) : 0;
}

bool tw_value_identical(tw_value left, tw_value right) {
  if (left.type != right.type || left.length != right.length) return false;
  switch (left.type) {
  case TW_BOOLEAN: return left.as.boolean == right.as.boolean;
  case TW_INTEGER: return left.as.integer == right.as.integer;
  case TW_NUMBER: return left.as.number == right.as.number;
  case TW_STRING: return tw_text_equal(tw_string_text(left), tw_string_text(right));
  case TW_ENTRY: return left.as.internal == right.as.internal;
  default: break;
  }
  for (size_t index = 0; index < part_count(left); index++)
    if (!tw_value_identical(left.as.items[index], right.as.items[index])) return false;
  return true;
}

int tw_compare_numbers(tw_value left, tw_value right) {
  if (left.type == TW_INTEGER && right.type == TW_INTEGER)
    return (left.as.integer > right.as.integer) - (left.as.integer < right.as.integer);
  if (tw_as_double(left) == tw_as_double(right)) return 0;
  return tw_as_double(left) < tw_as_double(right) ? -1 : 1;
}

uint64_t tw_hash_value(uint64_t hash, tw_value value) {
  hash = tw_hash_number(hash, value.type);
  switch (value.type) {
  case TW_BOOLEAN: return tw_hash_number(hash, value.as.boolean);
  case TW_INTEGER:
  case TW_NUMBER: return tw_hash_number(hash, (uint64_t)value.as.integer);
  case TW_STRING: return tw_hash_text(hash, tw_string_text(value));
  default: break;
  }
  for (size_t index = 0; index < part_count(value); index++) hash = tw_hash_value(hash, value.as.items[index]);
  return tw_hash_number(hash, value.length);
}

const char *tw_type_name(uint8_t type) {
  static const char *const names[] = {"null",   "a boolean", "an integer", "a number", "a string",
                                      "a list", "a map",     "nothing",    "an entry"};
  return type < TW_COUNT(names) ? names[type] : "a value of no known type";
}

static size_t text_size(const tw_value *string) { return ((size_t)string->length + 7) & ~(size_t)7; }

size_t tw_value_size(tw_value value) {
  if (value.type == TW_STRING) return text_size(&value);
  size_t count = part_count(value), size = count * sizeof(tw_value);
  for (size_t index = 0; index < count; index++) {
    const tw_value *part = &value.as.items[index];
    if (part->length) size += part->type == TW_STRING ? text_size(part) : tw_value_size(*part);
  }
  return size;
}

/* These two point a value at a copy of its content, and give the end of that copy. */
static char *pack_text(tw_value *string, char *cursor) {
  string->hints = 0;
  string->as.bytes = string->length ? memcpy(cursor, string->as.bytes, string->length) : "";
  return string->length ? cursor + text_size(string) : cursor;
}

static char *pack_parts(tw_value *value, char *cursor) {
  size_t count = part_count(*value);
  if (!count) return cursor;
  const tw_value *original = value->as.items;
  tw_value *part = (tw_value *)(void *)cursor, *end = part + count;
  value->as.items = part;
  for (cursor = (char *)end; part < end; part++) {
    *part = *original++;
    if (!tw_is_bare(*part)) cursor = part->type == TW_STRING ? pack_text(part, cursor) : pack_parts(part, cursor);
  }
  return cursor;
}

tw_value tw_value_pack(tw_value value, void *block) {
  (value.type == TW_STRING ? pack_text : pack_parts)(&value, block);
  return value;
}

tw_value tw_value_copy(tw_arena *arena, tw_value value) {
  return tw_value_pack(value, tw_arena_take(arena, tw_value_size(value)));
}

void tw_check_scalar(tw_context *context, tw_value value) {
  if (!tw_is_bare(value) && value.type != TW_STRING && !tw_is_collection(value))
    tw_raise(context, "InvalidValue", TW_NOWHERE, TW_FAULT("type-unknown", "a value has no known type", ""));
  if (value.type == TW_NUMBER && !isfinite(value.as.number))
    tw_raise(context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("number-not-finite", "a number must be finite", "give a finite number"));
  if (value.type == TW_STRING && tw_utf8_first_invalid(tw_string_text(value)) != TW_ABSENT)
    tw_raise(context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("encoding-invalid", "text must be valid UTF-8, with no NUL", "give UTF-8 text with no NUL"));
}

static tw_value import_at(tw_arena *arena, tw_value value, int depth);

static tw_value import_key(tw_arena *arena, tw_value key) {
  if (key.type == TW_STRING) return import_at(arena, key, 0);
  if (key.type != TW_INTEGER)
    tw_raise(
        arena->context, "InvalidValue", TW_NOWHERE,
        TW_FAULT("not-key", "a key must be a string or an integer, not {found:%s}", "make it a string or an integer"),
        tw_type_name(key.type));
  tw_digits digits = tw_format_integer(key.as.integer);
  return tw_string(tw_arena_copy(arena, tw_digits_text(&digits)));
}

/* 5 and "5" are one key once they are text, as are two spellings of an accent. */
static void refuse_merged_keys(tw_arena *arena, tw_value given, const tw_pair *pairs) {
  bool any_changed = false;
  for (uint32_t index = 0; index < given.length; index++)
    any_changed |= !tw_value_identical(given.as.pairs[index].key, pairs[index].key);
  tw_names keys = {0};
  for (uint32_t index = 0; any_changed && index < given.length; index++)
    if (tw_names_intern(arena, &keys, tw_string_text(pairs[index].key)) < index)
      tw_raise(arena->context, "InvalidValue", TW_NOWHERE,
               TW_FAULT("key-duplicate", "two keys of a table read as \"{key:%s}\"", "rename or remove one of the two"),
               pairs[index].key.as.bytes);
}

static tw_value import_collection(tw_arena *arena, tw_value value, int depth) {
  if (depth > TW_DEEPEST / 2)
    tw_raise(arena->context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("nesting-too-deep", "a value nests more than {most:%d} deep",
                      "make it smaller; docs/limits.md has the limits"),
             TW_DEEPEST / 2);
  tw_value *parts = TW_NEW_ARRAY(arena, tw_value, part_count(value));
  for (size_t index = 0; index < part_count(value); index++)
    parts[index] = value.type == TW_MAP && index % 2 == 0 ? import_key(arena, value.as.items[index])
                                                          : import_at(arena, value.as.items[index], depth + 1);
  if (value.type == TW_MAP) refuse_merged_keys(arena, value, (const tw_pair *)parts);
  return (tw_value){.type = value.type, .length = value.length, .as.items = parts};
}

static tw_value import_at(tw_arena *arena, tw_value value, int depth) {
  tw_check_scalar(arena->context, value);
  switch (value.type) {
  case TW_NULL: return tw_null();
  case TW_BOOLEAN: return tw_boolean(value.as.boolean);
  case TW_INTEGER: return tw_integer(value.as.integer);
  case TW_NUMBER: return tw_simplest_number(value.as.number);
  case TW_STRING: return tw_string(tw_compose(arena, tw_arena_copy(arena, tw_string_text(value))));
  default: return import_collection(arena, value, depth);
  }
}

tw_value tw_value_import(tw_arena *arena, tw_value value) { return import_at(arena, value, 0); }

tw_text tw_text_import(tw_arena *arena, const char *terminated) {
  return tw_string_text(tw_value_import(arena, tw_word(terminated)));
}
