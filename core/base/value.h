/* Making, comparing and copying plain values. */
#ifndef TW_BASE_VALUE_H
#define TW_BASE_VALUE_H

#include "base/arena.h"
#include "talewick.h"

/* Types that never leave the core. */
enum { TW_UNDEFINED = TW_MAP + 1, TW_ENTRY };

/* What a value's `hints` may tell, to save looking. A copy of a string has none. */
enum {
  TW_HINT_COLLAPSED = 1,  /* a string whose only white space is single spaces */
  TW_HINT_LAYOUT = 2,     /* a map that is the result of a `map` generator */
  TW_HINT_READY = 4,      /* a short collapsed string in an arena, with no space first: it prints by a block copy */
  TW_HINT_IDENTIFIER = 8, /* a key in an arena that needs no escape */
  TW_HINT_LASTING = 16,   /* a string whose address no other has until the draw is over */
  TW_HINT_GIVEN = 32,     /* a state value from the caller of a draw, not yet held against its generator */
  TW_HINT_SPACED = 64,    /* a string with text from a generator that has `lines`; it prints as it is */
};

/* How deep documents, and values from plugins and hosts, may nest. */
enum { TW_DEEPEST = 128 };

static inline tw_value tw_null(void) { return (tw_value){.type = TW_NULL}; }
static inline tw_value tw_undefined(void) { return (tw_value){.type = TW_UNDEFINED}; }
static inline tw_value tw_boolean(bool boolean) { return (tw_value){.type = TW_BOOLEAN, .as.boolean = boolean}; }
static inline tw_value tw_integer(int64_t integer) { return (tw_value){.type = TW_INTEGER, .as.integer = integer}; }
static inline tw_value tw_number(double number) { return (tw_value){.type = TW_NUMBER, .as.number = number}; }

static inline tw_value tw_string(tw_text text) {
  return (tw_value){.type = TW_STRING, .length = (uint32_t)text.length, .as.bytes = text.bytes ? text.bytes : ""};
}

static inline tw_value tw_word(const char *terminated) { return tw_string(tw_text_of(terminated)); }

static inline tw_value tw_sequence(const tw_value *items, uint32_t count) {
  return (tw_value){.type = TW_SEQUENCE, .length = count, .as.items = items};
}

static inline tw_value tw_map(const tw_pair *pairs, uint32_t count) {
  return (tw_value){.type = TW_MAP, .length = count, .as.pairs = pairs};
}

static inline tw_text tw_string_text(tw_value string) { return (tw_text){string.as.bytes, string.length}; }
static inline bool tw_is_numeric(tw_value value) { return value.type == TW_INTEGER || value.type == TW_NUMBER; }
static inline bool tw_is_collection(tw_value value) { return value.type == TW_SEQUENCE || value.type == TW_MAP; }

/* Whether the value is whole in itself, with no bytes or items elsewhere. */
static inline bool tw_is_bare(tw_value value) {
  return value.type == TW_NULL || value.type == TW_BOOLEAN || tw_is_numeric(value);
}

/* Lua writes an empty map and an empty sequence alike. */
static inline bool tw_passes_for_map(tw_value value) {
  return value.type == TW_MAP || (value.type == TW_SEQUENCE && value.length == 0);
}

static inline bool tw_is_word(tw_value value, const char *word) {
  return value.type == TW_STRING && tw_text_is(tw_string_text(value), word);
}

static inline double tw_as_double(tw_value numeric) {
  return numeric.type == TW_INTEGER ? (double)numeric.as.integer : numeric.as.number;
}

/* The item or the pair's value at `index` of a collection. */
static inline tw_value tw_value_at(tw_value collection, uint32_t index) {
  return collection.type == TW_MAP ? collection.as.pairs[index].value : collection.as.items[index];
}

/* An item of a sequence, or null past its end. */
static inline tw_value tw_item_at(tw_value sequence, uint64_t index) {
  return index < sequence.length ? sequence.as.items[index] : tw_null();
}

/* Builders, empty when zeroed. */
typedef TW_VECTOR(tw_value) tw_items;
typedef TW_VECTOR(tw_pair) tw_pairs;

void tw_items_add(tw_arena *arena, tw_items *items, tw_value item);

static inline void tw_pairs_add(tw_arena *arena, tw_pairs *pairs, tw_text key, tw_value value) {
  if (pairs->count == pairs->capacity)
    pairs->items = tw_vector_extend(arena, pairs->items, pairs->count, &pairs->capacity, sizeof(tw_pair));
  pairs->items[pairs->count++] = (tw_pair){tw_string(key), value};
}

void tw_pairs_sort(tw_pairs *pairs);
static inline tw_value tw_items_value(tw_items items) { return tw_sequence(items.items, items.count); }
static inline tw_value tw_pairs_value(tw_pairs pairs) { return tw_map(pairs.items, pairs.count); }

/* Adds a named field, unless its value is null. */
static inline void tw_put(tw_arena *arena, tw_pairs *pairs, const char *key, tw_value value) {
  if (value.type != TW_NULL) tw_pairs_add(arena, pairs, tw_text_of(key), value);
}

/* The value under `key`, or NULL. */
const tw_value *tw_map_find(tw_value map, tw_text key);

/* Same type and same content, in the same order. */
bool tw_value_identical(tw_value left, tw_value right);
int tw_compare_numbers(tw_value left, tw_value right);
uint64_t tw_hash_value(uint64_t hash, tw_value value);

/* "a string", "an integer"... for messages. */
const char *tw_type_name(uint8_t type);

/* A deep copy laid out in one block of tw_value_size bytes. A string or collection points at the block's start. */
size_t tw_value_size(tw_value value);
tw_value tw_value_pack(tw_value value, void *block);
tw_value tw_value_copy(tw_arena *arena, tw_value value);

/* Raises unless a scalar from a host or a plugin could be saved: finite, or valid UTF-8 with no NUL. */
void tw_check_scalar(tw_context *context, tw_value value);

/* Copies and checks a value from a host or a plugin. Keys become strings, whole numbers integers, and text NFC. */
tw_value tw_value_import(tw_arena *arena, tw_value value);
tw_text tw_text_import(tw_arena *arena, const char *terminated);

#endif
