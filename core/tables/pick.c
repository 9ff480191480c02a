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
  /* Charged even when empty: a template can double a nest of empty lists for ever. */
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

const tw_pool *tw_narrowest_pool(const tw_list *list, tw_value where) {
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
  request->pool = tw_narrowest_pool(request->list, where);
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

TW_APART static tw_value draw_entries(tw_drawer *drawer, const tw_pick_request *request) {
  tw_arena *arena = &drawer->scratch;
  const tw_pool *pool = request->pool;
  text_set excluded = {.texts = request->excluded};
  tw_items drawn = {0};
  for (int misses = 0; drawn.count < request->count && pool->entries.count;) {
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

TW_APART static bool is_among(const tw_value *entries, uint32_t count, const tw_entry *entry) {
  for (uint32_t index = 0; index < count; index++)
    if (tw_text_equal(tw_string_text(tw_as_entry(entries[index])->text), tw_string_text(entry->text))) return true;
  return false;
}

/* The same as draw_entries, for a few entries with no "not". It hands over whatever needs more than throwing back. */
tw_value tw_draw_few(tw_drawer *drawer, const tw_pool *pool, uint64_t count) {
  if (count > FEW_TEXTS || drawer->picks + count > drawer->limits.picks)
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

uint64_t tw_count_to_pick(tw_arena *arena, tw_value count) {
  int64_t number = tw_is_absent(count) ? 1 : tw_to_integer(arena, count);
  return number > 0 ? (uint64_t)number : 0;
}

tw_pick_request tw_read_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  tw_arena *arena = &drawer->scratch;
  tw_pick_request request = {.count = tw_count_to_pick(arena, arguments[1])};
  request.list = term->target.list ? term->target.list : find_list(drawer, arguments[0]);
  request.where = read_where(arena, request.list, arguments[2]);
  if (arguments[3].type != TW_UNDEFINED) flatten(arena, &request.excluded, arguments[3], 0);
  find_pool(arena, &request);
  return request;
}

tw_value tw_fulfil_pick(tw_drawer *drawer, const tw_pick_request *request, bool single) {
  bool invents = request->list->markov && request->pool->entries.count;
  tw_value drawn = invents ? tw_invent_words(drawer, request) : draw_entries(drawer, request);
  if (single && drawn.length == 0) fail_exhausted(drawer, request);
  return single ? drawn.as.items[0] : drawn;
}

tw_value tw_pick(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  tw_pick_request request = tw_read_pick(drawer, term, arguments);
  return tw_fulfil_pick(drawer, &request, tw_is_absent(arguments[1]));
}
