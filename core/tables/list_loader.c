#include "tables/list_loader.h"

#include "base/unicode.h"
#include "format/format.h"
#include "tables/coercion.h"
#include "tables/spacing.h"
#include "tables/template.h"

enum { LONGEST_CREDIT = 1024 };

static const char *const credit_keys[] = {"source", "licence", "attribution", NULL};

const tw_value *tw_load_credit(tw_loader *loader, const tw_node *node) {
  tw_pairs credit = {0};
  for (const char *const *key = credit_keys; *key; key++) {
    const tw_node *child = tw_child(node, *key);
    if (!child) continue;
    tw_text text = tw_string_text(child->value);
    if (tw_is_blank(text) || tw_utf8_count(text) > LONGEST_CREDIT)
      tw_complain(loader->context, "InvalidDefinition", child->position,
                  TW_FAULT("credit-invalid", "\"{key:%s}\" must be 1 to {most:%d} characters, and not blank",
                           "fill it in or shorten it, or remove it"),
                  *key, LONGEST_CREDIT);
    tw_put(loader->arena, &credit, *key, child->value);
  }
  if (!credit.count) return NULL;
  tw_value *kept = TW_NEW(loader->arena, tw_value);
  *kept = tw_pairs_value(credit);
  return kept;
}

uint64_t tw_load_weight(tw_context *context, const tw_node *weight) {
  if (tw_node_is(weight, TW_NUMBER))
    tw_complain(context, "InvalidDefinition", weight->position, TW_TYPE_FAULT(weight, TW_INTEGER));
  return tw_node_is(weight, TW_INTEGER) ? (uint64_t)weight->value.as.integer : 1;
}

void tw_add_weight(tw_context *context, const tw_node *node, uint64_t weight, uint64_t *total) {
  if (weight <= INT64_MAX - *total)
    *total += weight;
  else
    tw_complain(context, "InvalidDefinition", node->position,
                TW_FAULT("weights-too-large", "with this one, the weights add up to more than 2^63 - 1",
                         "divide them all by the same number"));
}

static tw_value load_strings(tw_arena *arena, const tw_node *node) {
  tw_node many = tw_one_or_many(node);
  tw_value *strings = TW_NEW_ARRAY(arena, tw_value, many.value.length), *next = strings;
  TW_EACH_CHILD(item, &many) *next++ = tw_with_hints(tw_to_text(arena, item->value));
  return tw_sequence(strings, many.value.length);
}

static tw_value load_tags(tw_arena *arena, const tw_node *node) {
  tw_pair *tags = TW_NEW_ARRAY(arena, tw_pair, tw_node_count(node)), *next = tags;
  TW_EACH_CHILD(tag, node) *next++ = (tw_pair){tw_string(tag->key), load_strings(arena, tag)};
  return tw_map(tags, tw_node_count(node));
}

static tw_value load_entry_field(tw_arena *arena, const tw_node *field) {
  if (tw_node_is(field, TW_SEQUENCE)) return load_strings(arena, field);
  return tw_node_is(field, TW_STRING) ? tw_with_catalog_hints(field->written) : field->value;
}

static void load_entry_map(tw_loader *loader, tw_entry *entry, const tw_node *node) {
  tw_pairs fields = {0};
  bool has_credit_key = false;
  TW_EACH_CHILD(child, node) {
    if (tw_text_is(child->key, "text"))
      entry->text = tw_with_catalog_hints(child->written);
    else if (tw_text_is(child->key, "weight"))
      entry->weight = tw_load_weight(loader->context, child);
    else if (tw_text_is(child->key, "tags"))
      entry->tags = load_tags(loader->arena, child);
    else if (tw_text_among(child->key, credit_keys) >= 0)
      has_credit_key = true;
    else
      tw_pairs_add(loader->arena, &fields, child->key, load_entry_field(loader->arena, child));
  }
  entry->fields = tw_pairs_value(fields);
  const tw_value *credit = has_credit_key ? tw_load_credit(loader, node) : NULL;
  if (credit) entry->credit = credit;
}

static void index_tags(tw_arena *arena, tw_list *list, const tw_entry *entry) {
  for (uint32_t tag = 0; tag < entry->tags.length; tag++) {
    tw_pair pair = entry->tags.as.pairs[tag];
    tw_names *pools = tw_names_item(arena, &list->tags, tw_string_text(pair.key), sizeof(tw_names));
    for (uint32_t index = 0; index < pair.value.length; index++) {
      tw_pool *pool = tw_names_item(arena, pools, tw_string_text(pair.value.as.items[index]), sizeof(tw_pool));
      if (!pool->entries.count || pool->entries.items[pool->entries.count - 1] != entry)
        *TW_PUSH(arena, pool->entries) = entry;
    }
  }
}

static const tw_entry *load_entry(tw_loader *loader, const tw_list *list, const tw_node *node) {
  tw_entry *entry = TW_NEW(loader->arena, tw_entry);
  *entry = (tw_entry){.weight = 1, .fields = tw_map(NULL, 0), .tags = tw_map(NULL, 0), .credit = list->credit};
  entry->place = list->all.entries.count;
  if (tw_node_is(node, TW_MAP))
    load_entry_map(loader, entry, node);
  else
    entry->text = tw_with_catalog_hints(node->written);
  entry->text_bit = (uint8_t)(tw_scramble(tw_hash_text(TW_HASH_START, tw_string_text(entry->text))) % 64);
  return entry;
}

static const tw_markov_settings *load_markov(tw_loader *loader, const tw_node *node) {
  if (!node) return NULL;
  tw_markov_settings *markov = TW_NEW(loader->arena, tw_markov_settings);
  markov->order = (uint32_t)tw_get_integer(node, "order", 2);
  markov->least_length = (uint32_t)tw_get_integer(node, "min_length", 3);
  markov->most_length = (uint32_t)tw_get_integer(node, "max_length", 16);
  markov->allow_entries = tw_get_boolean(node, "allow_entries");
  if (markov->least_length > markov->most_length && !tw_has_faulty_child(node))
    tw_complain(loader->context, "InvalidDefinition", node->position,
                TW_FAULT("range-reversed", "min_length ({low:%u}) is above max_length ({high:%u})",
                         "lower min_length, or raise max_length"),
                markov->least_length, markov->most_length);
  return markov;
}

static const tw_text *tidy_texts_of(tw_arena *arena, const tw_pool *pool) {
  tw_text *texts = TW_NEW_ARRAY(arena, tw_text, pool->entries.count), *next = texts;
  TW_EACH(const tw_entry *const, entry, pool->entries) {
    if ((*entry)->credit || !tw_is_tidy((*entry)->text) || (*entry)->text.length > TW_LONGEST_TIDY_TEXT) return NULL;
    *next++ = tw_string_text((*entry)->text);
  }
  return texts;
}

static const tw_term *pick_of(tw_arena *arena, const tw_list *list) {
  tw_term *pick = TW_NEW(arena, tw_term);
  *pick = (tw_term){.kind = TW_TERM_PICK, .target.list = list};
  if (list->markov || list->is_deck) {
    pick->kind = TW_TERM_BUILTIN;
    pick->as.builtin = tw_find_builtin(tw_functions, tw_text_of("pick"));
    pick->count = TW_MOST_PARAMETERS;
    pick->parts = TW_NEW_ARRAY(arena, const tw_term *, pick->count);
  }
  pick->evaluate = tw_evaluator_for(pick);
  return pick;
}

/* Lets a list be drawn by its own name, through a generator that prints one pick from it. */
static const tw_generator *generator_of(tw_arena *arena, const tw_list *list) {
  tw_template *template = TW_NEW(arena, tw_template);
  *template = (tw_template){tw_arena_copy(arena, list->name).bytes,
                            tw_text_of(""),
                            list->position,
                            pick_of(arena, list),
                            .height = 1,
                            .keeps_lines = true};
  tw_generator *generator = TW_NEW(arena, tw_generator);
  *generator = (tw_generator){.name = list->name, .position = list->position, .keeps_lines = true};
  *TW_PUSH(arena, generator->templates) = template;
  *TW_PUSH(arena, generator->references) = (tw_reference){list, .position = list->position};
  return generator;
}

void tw_complete_list(tw_arena *arena, tw_list *list) {
  tw_pool_weigh(arena, &list->all);
  TW_EACH(const tw_name, tag, list->tags) {
    TW_EACH(const tw_name, value, *(const tw_names *)tag->item) tw_pool_weigh(arena, value->item);
  }
  list->tidy_texts = tidy_texts_of(arena, &list->all);
  list->generator = generator_of(arena, list);
  list->complete = true;
}

const tw_node *tw_entries_of(const tw_node *node) {
  return tw_node_is(node, TW_MAP) ? tw_child(node, "entries") : node;
}

static void load_deck(tw_loader *loader, tw_list *list, const tw_node *node) {
  list->is_deck = tw_node_is(node, TW_MAP) || (tw_node_is(node, TW_BOOLEAN) && node->value.as.boolean);
  if (!list->is_deck) return;
  if (list->markov)
    tw_complain(
        loader->context, "InvalidDefinition", tw_key_position(node),
        TW_FAULT("fields-wrong", "a list has either \"markov\" or \"deck\", not both", "keep only one of the two"));
  list->refills = tw_get_boolean(node, "refill");
  bool is_hidden = tw_catalog_list(loader->catalog, list->name) != list;
  if (!is_hidden) tw_names_put(loader->arena, &loader->catalog->decks, list->name, list);
  loader->catalog->has_decks |= !is_hidden;
}

void tw_load_list(tw_loader *loader, tw_list *list, const tw_node *node) {
  list->markov = load_markov(loader, tw_child(node, "markov"));
  list->credit = tw_load_credit(loader, node);
  load_deck(loader, list, tw_child(node, "deck"));
  uint64_t total_weight = 0;
  TW_EACH_SOUND(child, tw_entries_of(node)) {
    const tw_entry *entry = load_entry(loader, list, child);
    tw_add_weight(loader->context, child, entry->weight, &total_weight);
    *TW_PUSH(loader->arena, list->all.entries) = entry;
    index_tags(loader->arena, list, entry);
  }
}
