#include "world/store.h"

enum { DEEPEST_TABLE = 32, SIZE_OF_ENTRY = 64, SIZE_OF_TABLE = 256 };

#define PAIRS_KEY "$pairs"

static bool is_key(tw_value key) { return key.type == TW_INTEGER || key.type == TW_STRING; }

static int compare_keys(tw_value left, tw_value right) {
  if (left.type != right.type) return left.type < right.type ? -1 : 1;
  return left.type == TW_INTEGER ? tw_compare_numbers(left, right)
                                 : tw_text_compare(tw_string_text(left), tw_string_text(right));
}

/* The index of the first slot whose key is not below `key`. */
static uint32_t place_of(const tw_store *store, tw_value key) {
  uint32_t low = 0, high = store->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_keys(store->slots[middle].key, key) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool holds_at(const tw_store *store, uint32_t index, tw_value key) {
  return index < store->count && compare_keys(store->slots[index].key, key) == 0;
}

const tw_store_slot *tw_store_find(const tw_store *store, tw_value key) {
  uint32_t index = place_of(store, key);
  return holds_at(store, index, key) ? &store->slots[index] : NULL;
}

const tw_store_slot *tw_store_after(const tw_store *store, tw_value key) {
  uint32_t index = place_of(store, key);
  index += holds_at(store, index, key);
  return index < store->count ? &store->slots[index] : NULL;
}

uint32_t tw_store_length(const tw_store *store) {
  uint32_t first = place_of(store, tw_integer(1)), low = 0, high = store->count - first;
  while (low < high) {
    uint32_t middle = high - (high - low) / 2;
    if (holds_at(store, first + middle - 1, tw_integer(middle)))
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

static int64_t size_of_text(tw_value value) { return value.type == TW_STRING ? value.length : 0; }

static int64_t size_of_entry(tw_value key, tw_value value) {
  if (value.type == TW_NULL) return 0;
  int64_t size = SIZE_OF_ENTRY + size_of_text(key);
  if (!tw_is_collection(value)) return size + size_of_text(value);
  for (uint32_t index = 0; index < value.length; index++)
    size += size_of_entry(value.type == TW_MAP ? value.as.pairs[index].key : tw_null(), tw_value_at(value, index));
  return size + SIZE_OF_TABLE;
}

static int64_t size_of_slot(const tw_store_slot *slot) {
  return slot->table ? size_of_entry(slot->key, tw_map(NULL, 0)) + slot->table->size
                     : size_of_entry(slot->key, slot->value);
}

int64_t tw_store_total(const tw_store *store) {
  while (store->parent) store = store->parent;
  return store->size;
}

int64_t tw_store_growth(const tw_store *store, tw_value key, tw_value value) {
  const tw_store_slot *slot = tw_store_find(store, key);
  return size_of_entry(key, value) - (slot ? size_of_slot(slot) : 0);
}

static void grow(tw_journal *journal, tw_store *store, int64_t growth) {
  for (; store && growth; store = store->parent) TW_SET(journal, store->size, store->size + growth);
}

/* Releases a copy but leaves it in place, for whoever still reads a removed table. */
static void release_value(tw_journal *journal, tw_value value) {
  if (value.length) tw_journal_release(journal, value.as.internal);
}

static void release_table(tw_journal *journal, tw_store *table) {
  if (!table) return;
  for (uint32_t index = 0; index < table->count; index++) {
    release_value(journal, table->slots[index].key);
    release_value(journal, table->slots[index].value);
    release_table(journal, table->slots[index].table);
  }
  TW_SET(journal, table->removed, true);
  tw_journal_release(journal, table->slots);
  tw_journal_release(journal, table);
}

static void check_entry(tw_context *context, tw_value key, tw_value value) {
  if (!is_key(key))
    tw_raise(context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("not-key", "a key in storage must be a string or an integer, not {found:%s}",
                      "make it a string or an integer"),
             tw_type_name(key.type));
  tw_check_scalar(context, key);
  tw_check_scalar(context, value);
}

static tw_store *make_table(tw_journal *journal, tw_store *parent, tw_value content);

/* For a table just made, with room for the entry: its own fields need no journal. */
static void append_entry(tw_journal *journal, tw_store *table, tw_value key, tw_value value) {
  check_entry(journal->context, key, value);
  if (value.type == TW_NULL || (table->count && compare_keys(table->slots[table->count - 1].key, key) >= 0)) {
    tw_store_set(journal, table, key, value);
    return;
  }
  tw_store_slot *slot = &table->slots[table->count++];
  *slot = (tw_store_slot){.table = tw_is_collection(value) ? make_table(journal, table, value) : NULL};
  tw_journal_assign(journal, &slot->key, key);
  if (!slot->table) tw_journal_assign(journal, &slot->value, value);
  table->size += size_of_slot(slot);
}

static tw_store *make_table(tw_journal *journal, tw_store *parent, tw_value content) {
  if (parent->depth == DEEPEST_TABLE)
    tw_raise(journal->context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("nesting-too-deep", "storage nests more than {most:%d} tables deep",
                      "make it smaller; docs/limits.md has the limits"),
             DEEPEST_TABLE);
  tw_store *table = tw_journal_allocate(journal, sizeof *table);
  table->depth = parent->depth + 1;
  table->capacity = content.length;
  if (content.length) table->slots = tw_journal_allocate(journal, content.length * sizeof *table->slots);
  for (uint32_t index = 0; index < content.length; index++)
    append_entry(journal, table, content.type == TW_MAP ? content.as.pairs[index].key : tw_integer(index + 1),
                 tw_value_at(content, index));
  /* Only now, so that the parent grows once. */
  table->parent = parent;
  return table;
}

static void insert_slot(tw_journal *journal, tw_store *store, uint32_t index, tw_value key) {
  tw_journal_extend(journal, &store->slots, store->count, &store->capacity, sizeof *store->slots);
  tw_store_slot *slot = &store->slots[index];
  tw_journal_shift(journal, slot, (store->count - index) * sizeof *slot, sizeof *slot);
  TW_SET(journal, *slot, (tw_store_slot){.table = NULL});
  tw_journal_assign(journal, &slot->key, key);
  TW_SET(journal, store->count, store->count + 1);
}

static void remove_slot(tw_journal *journal, tw_store *store, uint32_t index) {
  tw_store_slot *slot = &store->slots[index];
  size_t size_after = (store->count - index - 1) * sizeof *slot;
  release_value(journal, slot->key);
  tw_journal_shift(journal, slot + 1, size_after, -(ptrdiff_t)sizeof *slot);
  TW_SET(journal, store->count, store->count - 1);
}

void tw_store_set(tw_journal *journal, tw_store *store, tw_value key, tw_value value) {
  tw_context *context = journal->context;
  if (store->removed)
    tw_raise(context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("table-stale", "this table was replaced in storage or removed; read it again", "read it again"));
  check_entry(context, key, value);
  tw_store *table = tw_is_collection(value) ? make_table(journal, store, value) : NULL;
  uint32_t index = place_of(store, key);
  if (!holds_at(store, index, key)) insert_slot(journal, store, index, key);
  tw_store_slot *slot = &store->slots[index];
  int64_t size_before = size_of_slot(slot);
  release_table(journal, slot->table);
  TW_SET(journal, slot->table, table);
  tw_journal_assign(journal, &slot->value, table ? tw_null() : value);
  grow(journal, store, size_of_slot(slot) - size_before);
  if (value.type == TW_NULL) remove_slot(journal, store, index);
}

static tw_value save_slot(tw_arena *arena, const tw_store_slot *slot) {
  return slot->table ? tw_store_save(arena, slot->table) : slot->value;
}

tw_value tw_store_save(tw_arena *arena, const tw_store *store) {
  bool is_list = tw_store_length(store) == store->count;
  bool is_map = !is_list && store->slots[0].key.type == TW_STRING && !tw_store_find(store, tw_word(PAIRS_KEY));
  tw_items items = {0};
  tw_pairs pairs = {0};
  for (uint32_t index = 0; index < store->count; index++) {
    tw_value *pair = TW_NEW_ARRAY(arena, tw_value, 2);
    pair[0] = store->slots[index].key;
    pair[1] = save_slot(arena, &store->slots[index]);
    if (is_map)
      tw_pairs_add(arena, &pairs, tw_string_text(pair[0]), pair[1]);
    else
      tw_items_add(arena, &items, is_list ? pair[1] : tw_sequence(pair, 2));
  }
  if (is_list) return tw_items_value(items);
  if (!is_map) tw_put(arena, &pairs, PAIRS_KEY, tw_items_value(items));
  return tw_pairs_value(pairs);
}

static tw_pair saved_pair(tw_context *context, tw_value saved, bool is_listed, uint32_t index) {
  if (saved.type == TW_MAP) return saved.as.pairs[index];
  tw_value item = saved.as.items[index];
  if (!is_listed) return (tw_pair){tw_integer(index + 1), item};
  if (item.type != TW_SEQUENCE || item.length != 2)
    tw_raise(context, "InvalidValue", TW_NOWHERE,
             TW_FAULT("storage-pair-invalid", "each item of \"" PAIRS_KEY "\" must be a key and a value",
                      "load another save"));
  return (tw_pair){item.as.items[0], item.as.items[1]};
}

void tw_store_load(tw_journal *journal, tw_store *store, tw_value saved) {
  tw_value listed = tw_value_get(saved, PAIRS_KEY);
  bool is_listed = listed.type == TW_SEQUENCE;
  if (is_listed) saved = listed;
  for (uint32_t index = 0; tw_is_collection(saved) && index < saved.length; index++) {
    tw_pair pair = saved_pair(journal->context, saved, is_listed, index);
    bool is_table = tw_is_collection(pair.value);
    tw_store_set(journal, store, pair.key, is_table ? tw_map(NULL, 0) : pair.value);
    if (is_table) tw_store_load(journal, tw_store_find(store, pair.key)->table, pair.value);
  }
}
