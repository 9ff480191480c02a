/* A pick whose `where` is a tw_sieve, for which a long draw remembers the entries that pass. */
#include "tables/pick.h"

/* Texts hold no NUL, so that ends each. False for an input that is neither text nor a list of texts. */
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
  if (kept != tw_narrowest_pool(request->list, request->where)) {
    kept = TW_NEW(arena, tw_pool);
    TW_EACH(const tw_entry *const, entry, request->pool->entries) *TW_PUSH(arena, kept->entries) = *entry;
    tw_pool_weigh(arena, kept);
  }
  tw_names_put(arena, pools, key, kept);
}

TW_APART static tw_value pick_and_remember(tw_drawer *drawer, const tw_term *term, tw_value count, tw_text key) {
  tw_value arguments[] = {tw_undefined(), count, tw_evaluate(drawer, term->parts[2]), tw_undefined()};
  if (term->parts[3]) arguments[3] = tw_evaluate(drawer, term->parts[3]);
  drawer->term = term;
  tw_pick_request request = tw_read_pick(drawer, term, arguments);
  if (key.bytes) remember_pool(drawer, &drawer->memos[term->as.sieve->memo].pools, key, &request);
  return tw_fulfil_pick(drawer, &request, tw_is_absent(count));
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
  if (count.type == TW_INTEGER && count.as.integer > 0) return tw_draw_few(drawer, pool, (uint64_t)count.as.integer);
  if (!tw_is_absent(count)) return tw_draw_few(drawer, pool, tw_count_to_pick(&drawer->scratch, count));
  tw_spend_pick(drawer);
  const tw_entry *entry = tw_draw_from_pool(drawer, pool);
  tw_note_credit(drawer, entry->credit);
  return tw_entry_value(entry);
}

TW_APART static tw_value pick_by_key(tw_drawer *drawer, const tw_term *term, tw_value count) {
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
