#include "tables/decks.h"

#include "base/number.h"
#include "tables/drawer.h"

typedef struct deck {
  const tw_list *list;
  uint64_t total; /* of the cards that are left */
  uint64_t *left; /* by the entry's place */
  uint64_t *sums; /* a Fenwick tree of `left`, which finds the card at any depth without going through the deck */
} deck;

typedef struct tw_deck_change {
  deck *changed;
  uint32_t place;
  uint64_t left_before;
} tw_deck_change;

static uint32_t size_of(const deck *cards) { return cards->list->all.entries.count; }
static const tw_entry *entry_at(const deck *cards, uint32_t place) { return cards->list->all.entries.items[place]; }

static void set_left(deck *cards, uint32_t place, uint64_t left) {
  uint64_t added = left - cards->left[place];
  cards->left[place] = left;
  cards->total += added;
  for (uint32_t node = place; node < size_of(cards); node |= node + 1) cards->sums[node] += added;
}

/* The place of the entry whose card has `depth` others before it, in the order of the list. */
static uint32_t place_at_depth(const deck *cards, uint64_t depth) {
  uint32_t place = 0;
  for (uint32_t step = UINT32_C(1) << 31; step; step /= 2) {
    if (step > size_of(cards) - place || cards->sums[place + step - 1] > depth) continue;
    place += step;
    depth -= cards->sums[place - 1];
  }
  return place;
}

/* ---- Records ---- */

typedef struct dealt_card {
  tw_text text;
  uint64_t place, copies;
} dealt_card;

void tw_refuse_earlier(tw_context *context, const char *field) {
  tw_raise(context, "InvalidDefinition", TW_NOWHERE,
           TW_FAULT("resume-invalid", "\"{resume_field:%s}\" of the earlier draw is not as a draw wrote it",
                    "resume from the draw as it was written"),
           field);
}

static tw_value field_of_record(tw_arena *arena, tw_value record, const char *key, tw_type type) {
  tw_value field = record.type == TW_MAP ? tw_value_get(record, key) : tw_null();
  if (field.type == TW_NUMBER) field = tw_simplest_number(field.as.number);
  if (field.type != type || (type == TW_INTEGER && field.as.integer < 0)) tw_refuse_earlier(arena->context, "decks");
  return field;
}

static dealt_card read_card(tw_arena *arena, tw_value card) {
  return (dealt_card){tw_string_text(field_of_record(arena, card, "text", TW_STRING)),
                      (uint64_t)field_of_record(arena, card, "place", TW_INTEGER).as.integer,
                      (uint64_t)field_of_record(arena, card, "copies", TW_INTEGER).as.integer};
}

static void take_out(deck *cards, uint32_t place, dealt_card *card) {
  uint64_t copies = card->copies < cards->left[place] ? card->copies : cards->left[place];
  set_left(cards, place, cards->left[place] - copies);
  card->copies -= copies;
}

typedef TW_VECTOR(dealt_card *) dealt_cards;

/* The list may have been edited or translated since. A card is found by its text, and failing that by its place, if
 * the list is as long as it was. */
static void restore(tw_arena *arena, deck *cards, tw_value record) {
  bool has_same_size = field_of_record(arena, record, "size", TW_INTEGER).as.integer == size_of(cards);
  tw_value dealt = field_of_record(arena, record, "dealt", TW_SEQUENCE);
  dealt_card *read = TW_NEW_ARRAY(arena, dealt_card, dealt.length);
  tw_names moved = {0};
  for (uint32_t index = 0; index < dealt.length; index++) {
    dealt_card *card = &read[index];
    *card = read_card(arena, dealt.as.items[index]);
    if (card->place < size_of(cards) &&
        tw_text_equal(card->text, tw_string_text(entry_at(cards, (uint32_t)card->place)->text))) {
      take_out(cards, (uint32_t)card->place, card);
      card->copies = 0;
    } else {
      *TW_PUSH(arena, *(dealt_cards *)tw_names_item(arena, &moved, card->text, sizeof(dealt_cards))) = card;
    }
  }
  for (uint32_t place = 0; moved.count && place < size_of(cards); place++) {
    const dealt_cards *same = tw_names_get(&moved, tw_string_text(entry_at(cards, place)->text));
    for (uint32_t index = 0; same && index < same->count; index++) take_out(cards, place, same->items[index]);
  }
  for (uint32_t index = 0; has_same_size && index < dealt.length; index++)
    if (read[index].place < size_of(cards)) take_out(cards, (uint32_t)read[index].place, &read[index]);
}

static tw_value record_of(tw_arena *arena, const deck *cards) {
  tw_items dealt = {0};
  for (uint32_t place = 0; place < size_of(cards); place++) {
    const tw_entry *entry = entry_at(cards, place);
    if (cards->left[place] == entry->weight) continue;
    tw_pairs card = {0};
    tw_put(arena, &card, "text", tw_string(tw_string_text(entry->text)));
    tw_put(arena, &card, "place", tw_integer(place));
    tw_put(arena, &card, "copies", tw_integer((int64_t)(entry->weight - cards->left[place])));
    tw_items_add(arena, &dealt, tw_pairs_value(card));
  }
  if (!dealt.count) return tw_null();
  tw_pairs record = {0};
  tw_put(arena, &record, "size", tw_integer(size_of(cards)));
  tw_put(arena, &record, "dealt", tw_items_value(dealt));
  return tw_pairs_value(record);
}

tw_value tw_record_decks(tw_arena *arena, const tw_decks *decks) {
  tw_pairs records = {0};
  for (uint32_t index = 0; index < decks->records.length; index++) {
    tw_pair given = decks->records.as.pairs[index];
    if (!tw_names_get(&decks->opened, tw_string_text(given.key))) *TW_PUSH(arena, records) = given;
  }
  TW_EACH(const tw_name, opened, decks->opened) {
    tw_value record = record_of(arena, opened->item);
    if (record.type != TW_NULL) tw_pairs_add(arena, &records, opened->text, record);
  }
  tw_pairs_sort(&records);
  return records.count ? tw_pairs_value(records) : tw_null();
}

/* ---- Dealing ---- */

static deck *open_deck(tw_drawer *drawer, const tw_list *list) {
  deck *cards = tw_names_get(&drawer->decks.opened, list->name);
  if (cards) return cards;
  tw_arena *arena = &drawer->lasting;
  uint32_t size = list->all.entries.count;
  cards = TW_NEW(arena, deck);
  *cards = (deck){list, 0, TW_NEW_ARRAY(arena, uint64_t, size), TW_NEW_ARRAY(arena, uint64_t, size)};
  for (uint32_t place = 0; place < size; place++) set_left(cards, place, entry_at(cards, place)->weight);
  const tw_value *record = tw_map_find(drawer->decks.records, list->name);
  if (record) restore(arena, cards, *record);
  tw_names_put(arena, &drawer->decks.opened, list->name, cards);
  return cards;
}

static void change(tw_drawer *drawer, deck *cards, uint32_t place, uint64_t left) {
  *TW_PUSH(&drawer->scratch, drawer->decks.changes) = (tw_deck_change){cards, place, cards->left[place]};
  set_left(cards, place, left);
}

void tw_rewind_decks(tw_decks *decks, uint32_t kept) {
  while (decks->changes.count > kept) {
    const tw_deck_change *last = &decks->changes.items[--decks->changes.count];
    set_left(last->changed, last->place, last->left_before);
  }
}

static void put_back(tw_drawer *drawer, deck *cards, const tw_pool *pool) {
  tw_charge_walk(&drawer->scratch, pool->entries.count);
  TW_EACH(const tw_entry *const, entry, pool->entries) {
    if (cards->left[(*entry)->place] < (*entry)->weight) change(drawer, cards, (*entry)->place, (*entry)->weight);
  }
}

static uint64_t left_in_pool(tw_drawer *drawer, const deck *cards, const tw_pool *pool) {
  if (pool == &cards->list->all) return cards->total;
  tw_charge_walk(&drawer->scratch, pool->entries.count);
  uint64_t total = 0;
  TW_EACH(const tw_entry *const, entry, pool->entries) total += cards->left[(*entry)->place];
  return total;
}

static uint32_t place_in_pool(const deck *cards, const tw_pool *pool, uint64_t depth) {
  if (pool == &cards->list->all) return place_at_depth(cards, depth);
  const tw_entry *const *entry = pool->entries.items;
  for (; depth >= cards->left[(*entry)->place]; entry++) depth -= cards->left[(*entry)->place];
  return (*entry)->place;
}

tw_value tw_deal(tw_drawer *drawer, const tw_list *list, const tw_pool *pool, uint64_t count) {
  deck *cards = open_deck(drawer, list);
  tw_chance chance = tw_drawer_chance(drawer);
  tw_items hand = {0};
  while (hand.count < count && pool->entries.count) {
    uint64_t left = left_in_pool(drawer, cards, pool);
    if (!left && !list->refills) break;
    if (!left) {
      put_back(drawer, cards, pool);
      left = pool->total_weight;
    }
    tw_spend_pick(drawer);
    uint32_t place = place_in_pool(cards, pool, (uint64_t)tw_chance_between(chance, 0, (int64_t)left - 1));
    change(drawer, cards, place, cards->left[place] - 1);
    tw_note_credit(drawer, entry_at(cards, place)->credit);
    tw_items_add(&drawer->scratch, &hand, tw_entry_value(entry_at(cards, place)));
  }
  return tw_items_value(hand);
}

tw_error *tw_complain_of_deck(tw_context *context, const char *code, const tw_catalog *catalog, tw_text name) {
  if (!tw_catalog_list(catalog, name)) return tw_complain_of_list(context, code, catalog, name);
  return tw_complain(context, code, TW_NOWHERE,
                     TW_FAULT("deck-expected", "list \"{list:%.*s}\" is not a deck", "give that list \"deck: true\""),
                     TW_SHOW(name));
}

const tw_list *tw_require_deck(tw_context *context, const tw_catalog *catalog, tw_text name) {
  const tw_list *list = tw_catalog_list(catalog, name);
  if (list && list->is_deck) return list;
  tw_complain_of_deck(context, "UnknownList", catalog, name);
  tw_unwind(context);
}

static deck *deck_named(tw_drawer *drawer, const tw_term *term, tw_value name) {
  tw_spend_step(drawer);
  tw_text text = tw_require_text(&drawer->scratch, name, term->as.builtin->name);
  return open_deck(drawer, tw_require_deck(drawer->context, drawer->catalog, text));
}

tw_value tw_reshuffle_deck(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  deck *cards = deck_named(drawer, term, arguments[0]);
  put_back(drawer, cards, &cards->list->all);
  return tw_word("");
}

tw_value tw_count_remaining(tw_drawer *drawer, const tw_term *term, const tw_value *arguments) {
  return tw_integer((int64_t)deck_named(drawer, term, arguments[0])->total);
}
