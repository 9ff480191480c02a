/* The function pick(). */
#include "tables/pick.h"

/* Excluded entries are drawn and thrown back, which keeps a pick from scanning its list. After this many misses in a
 * row they are taken out of the pool. Both ways give the same odds, but seeds depend on this number. */
enum { MOST_MISSES = 8, FEW_TEXTS = 8 };

static const tw_pool no_entries;

static void flatten(tw_arena *arena, tw_items *strings, tw_value value, int depth) {
  if (!tw_is_collection(value)) {
    tw_items_add(arena, strings, tw_string(tw_require_text(arena, value, "a value of \"where\" or \"not\"")));
    return;
  }
  if (depth > TW_DEEPEST / 2)
    tw_generation_failed(arena,
                         TW_FAULT("nesting-too-deep", "a value of \"where\" or \"not\" nests too deep", "flatten it"));
  /* Even an empty list counts against the memory limit, since a template can double a nest of them again and again. */
  tw_arena_take(arena, 1);
  for (uint32_t index = 0; index < value.length; index++) flatten(arena, strings, tw_value_at(value, index), depth + 1);
}

static tw_value read_where(tw_arena *arena, const tw_list *list, tw_value where) {
  if (where.type == TW_UNDEFINED || (tw_is_collection(where) && where.length == 0)) return tw_map(NULL, 0);
  if (where.type != TW_MAP)
    tw_generation_failed(
        arena, TW_FAULT("type-wrong", "\"{key:%s}\" must be a map of tags, not {found:%s}", "make it a map of tags"),
        "where", tw_type_name(where.type));
  tw_pair *wanted = TW_NEW_ARRAY(arena, tw_pair, where.length);
  for (uint32_t index = 0; index < where.length; index++) {
    tw_pair pair = where.as.pairs[index];
    if (!tw_names_get(&list->tags, tw_string_text(pair.key))) {
      tw_complain_of_tag(arena->context, "UnknownTag", list, tw_string_text(pair.key));
      tw_unwind(arena->context);
    }
    tw_items values = {0};
    flatten(arena, &values, pair.value, 0);
    wanted[index] = (tw_pair){pair.key, tw_items_value(values)};
  }
  return tw_map(wanted, where.length);
}

/* Texts to look among. */
typedef struct text_set {
  tw_items texts;
  tw_names index; /* of the same texts, once there are many */
  uint32_t indexed;
} text_set;

static bool holds(tw_arena *arena, text_set *set, tw_value string) {
  if (set->texts.count <= FEW_TEXTS) {
    TW_EACH(const tw_value, text, set->texts) {
      if (tw_text_equal(tw_string_text(*text), tw_string_text(string))) return true;
    }
    return false;
  }
  while (set->indexed < set->texts.count)
    tw_names_intern(arena, &set->index, tw_string_text(set->texts.items[set->indexed++]));
  return tw_names_find(&set->index, tw_string_text(string)) != TW_NONE;
}

static bool has_any(tw_arena *arena, const tw_entry *entry, tw_value tag, text_set *wanted) {
  const tw_value *values = tw_map_find(entry->tags, tw_string_text(tag));
  for (uint32_t index = 0; values && index < values->length; index++)
    if (holds(arena, wanted, values->as.items[index])) return true;
  return false;
}

/* `wanted` has the values of each of the tags in `where`. */
static bool passes(tw_arena *arena, const tw_entry *entry, tw_value where, text_set *wanted) {
  for (uint32_t index = 0; index < where.length; index++)
    if (!has_any(arena, entry, where.as.pairs[index].key, &wanted[index])) return false;
  return true;
}

/* Testing an entry takes as long as going over several items. */
static void charge_scan(tw_arena *arena, const tw_pool *pool) {
  if (pool->entries.count >= TW_LONG_WALK) tw_charge_walk(arena, (size_t)pool->entries.count * 8);
}

/* The smallest loaded pool that holds every entry which could pass. */
static const tw_pool *narrowest_pool(const tw_list *list, tw_value where) {
  const tw_pool *narrowest = &list->all;
  for (uint32_t index = 0; index < where.length; index++) {
    tw_pair wanted = where.as.pairs[index];
    if (wanted.value.length != 1) continue;
    const tw_names *pools = tw_names_get(&list->tags, tw_string_text(wanted.key));
    const tw_pool *pool = tw_names_get(pools, tw_string_text(wanted.value.as.items[0]));
    if (!pool) return &no_entries;
    if (pool->entries.count < narrowest->entries.count) narrowest = pool;
  }
  return narrowest;
}

static void find_pool(tw_arena *arena, tw_pick_request *request) {
  tw_value where = request->where;
  request->pool = narrowest_pool(request->list, where);
  if (where.length == 0 || (where.length == 1 && where.as.pairs[0].value.length == 1)) return;
  text_set *wanted = TW_NEW_ARRAY(arena, text_set, where.length);
  for (uint32_t index = 0; index < where.length; index++) {
    tw_value values = where.as.pairs[index].value;
    wanted[index].texts = (tw_items){(tw_value *)values.as.items, values.length, values.length};
  }
  charge_scan(arena, request->pool);
  tw_pool *passing = TW_NEW(arena, tw_pool);
  TW_EACH(const tw_entry *, entry, request->pool->entries) {
    if (passes(arena, *entry, where, wanted)) *TW_PUSH(arena, passing->entries) = *entry;
  }
  tw_pool_weigh(arena, passing);
  request->pool = passing;
}

static const tw_pool *without_excluded(tw_arena *arena, const tw_pool *pool, text_set *excluded) {
  charge_scan(arena, pool);
  tw_pool *rest = TW_NEW(arena, tw_pool);
  TW_EACH(const tw_entry *, entry, pool->entries) {
    if (!holds(arena, excluded, (*entry)->text)) *TW_PUSH(arena, rest->entries) = *entry;
  }
  tw_pool_weigh(arena, rest);
  return rest;
}

/* A walk takes the excluded entries out at once, since throwing them back would give it no end of ways to go. */
TW_NOINLINE static const tw_pool *pool_for_walk(tw_decision_walk *walk, const tw_pool *pool, text_set *excluded) {
  if (!tw_is_forking(walk) || !excluded->texts.count) return pool;
  const tw_pool **rest = tw_pool_at_this_point(walk);
  if (*rest) return *rest;
  walk->work += pool->entries.count;
  return *rest = without_excluded(walk->arena, pool, excluded);
}

TW_NOINLINE static tw_value draw_entries(tw_drawer *drawer, const tw_pick_request *request) {
  tw_arena *arena = &drawer->scratch;
  const tw_pool *pool = request->pool;
  text_set excluded = {.texts = request->excluded};
  tw_items drawn = {0};
  for (int misses = 0; drawn.count < request->count && pool->entries.count;) {
    if (TW_RARELY(drawer->walk != NULL)) {
      pool = pool_for_walk(drawer->walk, pool, &excluded);
      if (!pool->entries.count) break;
    }
    const tw_entry *entry = tw_draw_from_pool(drawer, pool);
    if (!holds(arena, &excluded, entry->text)) {
      tw_spend_pick(drawer);
      tw_note_credit(drawer, entry->credit);
      *TW_PUSH(arena, drawn) = tw_entry_value(entry);
      if (drawn.count < request->count) *TW_PUSH(arena, excluded.texts) = entry->text;
      misses = 0;
    } else if (++misses == MOST_MISSES) {
      pool = without_excluded(arena, pool, &excluded);
    }
  }
  return tw_items_value(drawn);
}

TW_NOINLINE static bool is_among(const tw_value *entries, uint32_t count, const tw_entry *entry) {
  for (uint32_t index = 0; index < count; index++)
    if (tw_text_equal(tw_string_text(tw_as_entry(entries[index])->text), tw_string_text(entry->text))) return true;
  return false;
}

/* A quicker draw_entries for a few entries with no "not", from a pool that is not empty. It starts again with
 * draw_entries if it meets a credit or too many repeats. */
static tw_value draw_few(tw_drawer *drawer, const tw_pool *pool, uint64_t count) {
  if (count > FEW_TEXTS || drawer->picks + count > drawer->most_quick_picks)
    return draw_entries(drawer, &(tw_pick_request){.pool = pool, .count = count});
  tw_value *drawn = tw_arena_take(&drawer->scratch, count * sizeof *drawn);
  tw_random random = drawer->random;
  uint64_t seen = 0;
  for (uint32_t made = 0, misses = 0; made < count;) {
    const tw_entry *entry = pool->entries.items[tw_draw_place(&random, pool)];
    uint64_t bit = UINT64_C(1) << entry->text_bit;
    bool is_repeat = seen & bit && is_among(drawn, made, entry);
    seen |= bit;
    drawn[made] = tw_entry_value(entry);
    made += !is_repeat;
    misses = is_repeat ? misses + 1 : 0;
    if (misses == MOST_MISSES || entry->credit)
      return draw_entries(drawer, &(tw_pick_request){.pool = pool, .count = count});
  }
  drawer->random = random;
  drawer->picks += count;
  return tw_sequence(drawn, (uint32_t)count);
}

static _Noreturn void fail_exhausted(tw_drawer *drawer, const tw_pick_request *request) {
  tw_buffer terms = tw_buffer_make(&drawer->scratch);
  if (request->where.length) {
    tw_buffer_add_word(&terms, " where ");
    tw_value_write_json(request->where, tw_buffer_sink(&terms));
  }
  if (request->excluded.count) tw_buffer_add_word(&terms, " that \"not\" allows");
  if (request->list->is_deck && !request->list->refills)
    tw_raise(drawer->context, "ExhaustedList", TW_NOWHERE,
             TW_FAULT("deck-empty", "deck \"{list:%.*s}\" has no card left{terms:%s}",
                      "reshuffle it, or give the list \"deck\" with \"refill: true\""),
             TW_SHOW(request->list->name), tw_buffer_terminate(&terms));
  bool invents = request->list->markov && request->pool->entries.count;
  tw_raise(drawer->context, "ExhaustedList", TW_NOWHERE,
           invents ? TW_FAULT("words-exhausted", "list \"{list:%.*s}\" could not invent a new word{terms:%s}",
                              "add entries, or lower its \"order\"")
                   : TW_FAULT("list-exhausted", "list \"{list:%.*s}\" has no entry{terms:%s}",
                              "add such an entry, or ask for less in \"where\" and \"not\""),
           TW_SHOW(request->list->name), tw_buffer_terminate(&terms));
}

static const tw_list *find_list(tw_drawer *drawer, tw_value name) {
  tw_text text = tw_require_text(&drawer->scratch, name, "pick");
  const tw_list *list = tw_catalog_list(drawer->catalog, text);
  if (list) return list;
  tw_complain_of_list(drawer->context, "UnknownList", drawer->catalog, text);
  tw_unwind(drawer->context);
}

static uint64_t count_to_pick(tw_arena *arena, tw_value count) {
  int64_t number = tw_is_absent(count) ? 1 : tw_to_integer(arena, count);
  return number > 0 ? (uint64_t)number : 0;
}

/* `arguments` are those of pick(). */
static tw_pick_request read_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  tw_arena *arena = &drawer->scratch;
  tw_pick_request request = {.count = count_to_pick(arena, arguments[1])};
  request.list = term->target.list ? term->target.list : find_list(drawer, arguments[0]);
  request.where = read_where(arena, request.list, arguments[2]);
  if (arguments[3].type != TW_UNDEFINED) flatten(arena, &request.excluded, arguments[3], 0);
  find_pool(arena, &request);
  return request;
}

static tw_value deal_entries(tw_drawer *drawer, const tw_pick_request *request) {
  text_set excluded = {.texts = request->excluded};
  const tw_pool *pool =
      excluded.texts.count ? without_excluded(&drawer->scratch, request->pool, &excluded) : request->pool;
  return tw_deal(drawer, request->list, pool, request->count);
}

/* A sequence of entries; or, if `single`, the one entry. */
static tw_value fulfil_pick(tw_drawer *drawer, const tw_pick_request *request, bool single) {
  bool invents = request->list->markov && request->pool->entries.count;
  tw_value drawn = invents                  ? tw_invent_words(drawer, request)
                   : request->list->is_deck ? deal_entries(drawer, request)
                                            : draw_entries(drawer, request);
  if (single && drawn.length == 0) fail_exhausted(drawer, request);
  return single ? drawn.as.items[0] : drawn;
}

tw_value tw_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  tw_pick_request request = read_pick(drawer, term, arguments);
  return fulfil_pick(drawer, &request, tw_is_absent(arguments[1]));
}

/* ---- Picks through a tw_sieve, for which a long draw caches the entries that pass `where` ---- */

/* A NUL ends each text, since no text holds one. False for an input that is neither text nor a list of texts. */
static bool add_to_key(tw_buffer *key, tw_value input) {
  const tw_value *texts = input.type == TW_SEQUENCE ? input.as.items : &input;
  for (uint32_t index = 0; index < (input.type == TW_SEQUENCE ? input.length : 1); index++) {
    if (texts[index].type != TW_STRING) return false;
    tw_buffer_add(key, tw_string_text(texts[index]));
    tw_buffer_add_byte(key, '\0');
  }
  tw_buffer_add_word(key, input.type == TW_SEQUENCE ? "\xFE" : "\xFF");
  return true;
}

/* Its `bytes` are NULL if the inputs make no key. */
static tw_text key_of(tw_drawer *drawer, const tw_sieve *sieve) {
  tw_buffer key = tw_buffer_make(&drawer->scratch);
  TW_EACH(const tw_term *const, term, sieve->inputs) {
    tw_value input = tw_evaluate(drawer, *term);
    if (sieve->inputs.count == 1 && input.type == TW_STRING) return tw_string_text(input);
    if (!add_to_key(&key, input)) return (tw_text){0};
  }
  return tw_buffer_text(&key);
}

static void remember_pool(tw_drawer *drawer, tw_names *pools, tw_text key, const tw_pick_request *request) {
  tw_arena *arena = &drawer->remembered;
  if (!request->pool->entries.count || arena->spent > TW_MOST_REMEMBERED_BYTES) return;
  tw_pool *kept = (tw_pool *)request->pool;
  if (kept != narrowest_pool(request->list, request->where)) {
    kept = TW_NEW(arena, tw_pool);
    TW_EACH(const tw_entry *const, entry, request->pool->entries) *TW_PUSH(arena, kept->entries) = *entry;
    tw_pool_weigh(arena, kept);
  }
  tw_names_put(arena, pools, key, kept);
}

TW_NOINLINE static tw_value pick_and_remember(tw_drawer *drawer, const tw_term *term, tw_value count, tw_text key) {
  tw_value arguments[] = {tw_undefined(), count, tw_evaluate(drawer, term->parts[2]), tw_undefined()};
  if (term->parts[3]) arguments[3] = tw_evaluate(drawer, term->parts[3]);
  drawer->term = term;
  tw_pick_request request = read_pick(drawer, term, arguments);
  if (key.bytes) remember_pool(drawer, &drawer->memos[term->as.sieve->memo].pools, key, &request);
  return fulfil_pick(drawer, &request, tw_is_absent(count));
}

typedef struct tw_known_pool {
  const char *input;
  const tw_pool *pool;
} tw_known_pool;

enum { KNOWN_POOL_BITS = 8 };

/* NULL unless the sieve's only input is a variable that holds a lasting string. */
static inline tw_known_pool *place_for_input(tw_drawer *drawer, const tw_sieve *sieve, const char **input) {
  if (sieve->sole_slot == TW_NONE || !(drawer->scope.slots[sieve->sole_slot].hints & TW_HINT_LASTING)) return NULL;
  tw_known_pool **known = &drawer->memos[sieve->memo].known_pools;
  if (!*known) *known = TW_NEW_ARRAY(&drawer->remembered, tw_known_pool, 1 << KNOWN_POOL_BITS);
  *input = drawer->scope.slots[sieve->sole_slot].as.bytes;
  return &(*known)[(uintptr_t)*input * TW_RANDOM_STRIDE >> (64 - KNOWN_POOL_BITS)];
}

static tw_value pick_from_pool(tw_drawer *drawer, const tw_term *term, const tw_pool *pool, tw_value count) {
  drawer->term = term;
  if (count.type == TW_INTEGER && count.as.integer > 0) return draw_few(drawer, pool, (uint64_t)count.as.integer);
  if (!tw_is_absent(count)) return draw_few(drawer, pool, count_to_pick(&drawer->scratch, count));
  tw_spend_pick(drawer);
  const tw_entry *entry = tw_draw_from_pool(drawer, pool);
  tw_note_credit(drawer, entry->credit);
  return tw_entry_value(entry);
}

TW_NOINLINE static tw_value pick_by_key(tw_drawer *drawer, const tw_term *term, tw_value count) {
  tw_text key = key_of(drawer, term->as.sieve);
  const tw_pool *pool = key.bytes ? tw_names_get(&drawer->memos[term->as.sieve->memo].pools, key) : NULL;
  if (!pool) return pick_and_remember(drawer, term, count, key);
  const char *input;
  tw_known_pool *known = place_for_input(drawer, term->as.sieve, &input);
  if (known) *known = (tw_known_pool){input, pool};
  return pick_from_pool(drawer, term, pool, count);
}

tw_value tw_pick_through_sieve(tw_drawer *drawer, const tw_term *term) {
  tw_value count = term->parts[1] ? tw_evaluate(drawer, term->parts[1]) : tw_undefined();
  if (!drawer->memos || term->parts[3]) return pick_and_remember(drawer, term, count, (tw_text){0});
  const char *input;
  const tw_known_pool *known = place_for_input(drawer, term->as.sieve, &input);
  return known && known->input == input ? pick_from_pool(drawer, term, known->pool, count)
                                        : pick_by_key(drawer, term, count);
}
