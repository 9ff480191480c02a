/* Invents words that follow the letters of a list's entries. */
#include "base/unicode.h"
#include "tables/pick.h"

enum { ATTEMPTS_PER_WORD = 50, MOST_CHAINS_KEPT = 256 };

/* One for each step of the highest order. */
static const int32_t start_marks[] = {1, 1, 1, 1, 1, 1};

typedef struct successor {
  int32_t character;
  uint64_t weight;
  const struct link *next;
} successor;

/* What may follow one run of `order` characters, in the order first met. */
typedef struct link {
  TW_VECTOR(successor) successors;
  uint64_t letter_weight, end_weight;
} link;

typedef struct tw_markov_chain {
  const tw_list *list;
  tw_text pool_name; /* the `where` it was trained for, as JSON */
  tw_names links, words;
  link *start;
  bool capitals;
} chain;

static uint64_t add_weights(uint64_t left, uint64_t right) {
  return left > INT64_MAX - right ? INT64_MAX : left + right;
}

static link *link_for(tw_arena *arena, chain *trained, const int32_t *recent) {
  tw_text key = {(const char *)recent, trained->list->markov->order * sizeof *recent};
  return tw_names_item(arena, &trained->links, key, sizeof(link));
}

static void count_transition(tw_arena *arena, link *from, successor seen) {
  from->letter_weight = add_weights(from->letter_weight, seen.weight);
  TW_EACH(successor, known, from->successors) {
    if (known->character != seen.character) continue;
    known->weight = add_weights(known->weight, seen.weight);
    return;
  }
  *TW_PUSH(arena, from->successors) = seen;
}

static tw_text without_controls(tw_arena *arena, tw_text text) {
  tw_buffer kept = tw_buffer_make(arena);
  for (size_t offset = 0; offset < text.length;) {
    int32_t character = tw_utf8_next(text, &offset);
    if (!tw_is_control(character)) tw_utf8_add(&kept, character);
  }
  return tw_buffer_text(&kept);
}

static void train_on(tw_arena *arena, chain *trained, const tw_entry *entry) {
  tw_text written = without_controls(arena, tw_string_text(entry->text)), word = tw_lower(arena, written);
  trained->capitals &= tw_starts_with_capital(written);
  tw_names_intern(arena, &trained->words, word);
  uint32_t order = trained->list->markov->order;
  int32_t recent[TW_COUNT(start_marks)];
  memcpy(recent, start_marks, sizeof recent);
  link *current = trained->start;
  for (size_t offset = 0; offset < word.length;) {
    memmove(recent, recent + 1, (order - 1) * sizeof *recent);
    recent[order - 1] = tw_utf8_next(word, &offset);
    link *next = link_for(arena, trained, recent);
    count_transition(arena, current, (successor){recent[order - 1], entry->weight, next});
    current = next;
  }
  current->end_weight = add_weights(current->end_weight, entry->weight);
}

/* Training is kept for the whole draw, outside the result's memory limit, so results do not depend on what came before.
 */
static const chain *chain_for(tw_drawer *drawer, const tw_pick_request *request) {
  tw_buffer where = tw_buffer_make(&drawer->scratch);
  tw_value_write_json(request->where, tw_buffer_sink(&where));
  TW_EACH(chain *, kept, drawer->chains) {
    if ((*kept)->list == request->list && tw_text_equal((*kept)->pool_name, tw_buffer_text(&where))) return *kept;
  }
  tw_arena *arena = &drawer->training;
  if (drawer->chains.count == MOST_CHAINS_KEPT) {
    tw_arena_reset(arena);
    memset(&drawer->chains, 0, sizeof drawer->chains);
  }
  chain *trained = TW_NEW(arena, chain);
  *trained =
      (chain){.list = request->list, .pool_name = tw_arena_copy(arena, tw_buffer_text(&where)), .capitals = true};
  trained->start = link_for(arena, trained, start_marks);
  TW_EACH(const tw_entry *, entry, request->pool->entries) train_on(arena, trained, *entry);
  *TW_PUSH(arena, drawer->chains) = trained;
  return trained;
}

/* False when the walk comes to a point with no way on. */
static bool invent(tw_drawer *drawer, const chain *trained, tw_buffer *word) {
  const tw_markov_settings *settings = trained->list->markov;
  const link *current = trained->start;
  for (uint32_t length = 0;; length++) {
    uint64_t letter_weight = length < settings->most_length ? current->letter_weight : 0;
    uint64_t end_weight = length >= settings->least_length ? current->end_weight : 0;
    if (letter_weight + end_weight == 0) return false;
    uint64_t drawn = tw_random_below(&drawer->random, letter_weight + end_weight);
    if (drawn >= letter_weight) return true;
    const successor *chosen = current->successors.items;
    while (drawn >= chosen->weight) drawn -= chosen++->weight;
    tw_utf8_add(word, chosen->character);
    current = chosen->next;
  }
}

static tw_value word_entry(tw_arena *arena, const chain *trained, tw_text word, tw_value tags) {
  tw_entry *entry = TW_NEW(arena, tw_entry);
  tw_value text = tw_with_hints(trained->capitals ? tw_upper_first(arena, word) : word);
  *entry = (tw_entry){.text = text, .weight = 1, .fields = tw_map(NULL, 0), .tags = tags, .is_invented = true};
  return tw_entry_value(entry);
}

tw_value tw_invent_words(tw_drawer *drawer, const tw_pick_request *request) {
  tw_arena *arena = &drawer->scratch;
  if (tw_is_forking(drawer->walk)) tw_give_up_walk(drawer->walk);
  const chain *trained = chain_for(drawer, request);
  tw_names taken = {0};
  TW_EACH(const tw_value, text, request->excluded)
    tw_names_intern(arena, &taken, tw_lower(arena, tw_string_text(*text)));
  tw_items words = {0};
  for (uint64_t attempt = 0; words.count < request->count && attempt / ATTEMPTS_PER_WORD < request->count; attempt++) {
    tw_spend_pick(drawer);
    tw_buffer letters = tw_buffer_make(arena);
    if (!invent(drawer, trained, &letters)) continue;
    tw_text word = tw_buffer_text(&letters);
    if (!request->list->markov->allow_entries && tw_names_find(&trained->words, word) != TW_NONE) continue;
    uint32_t taken_before = taken.count;
    if (tw_names_intern(arena, &taken, word) < taken_before) continue;
    tw_note_credit(drawer, request->list->credit);
    tw_items_add(arena, &words, word_entry(arena, trained, word, request->where));
  }
  return tw_items_value(words);
}
