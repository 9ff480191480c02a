#include "base/unicode.h"
#include "tables/coercion.h"
#include "tables/loader.h"
#include "tables/spacing.h"

enum { LONGEST_CREDIT = 1024, HIGHEST_ORDER = 6, LONGEST_WORD = 64 };

static const char *const credit_keys[] = {"source", "licence", "attribution", NULL};

typedef struct list_loading {
  tw_loader *loader;
  tw_list *list;
  uint64_t total_weight;
} list_loading;

const tw_value *tw_load_credit(tw_loader *loader, const tw_node *node) {
  tw_pairs credit = {0};
  for (const char *const *key = credit_keys; *key; key++) {
    const tw_node *child = tw_child(node, *key);
    if (!child) continue;
    tw_text text = tw_expect_text(loader->context, child);
    if (tw_is_blank(text) || tw_utf8_count(text) > LONGEST_CREDIT)
      tw_reject(loader->context, child,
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

uint64_t tw_load_weight(tw_context *context, const tw_node *node) {
  const tw_node *weight = tw_child_of_type(context, node, "weight", TW_INTEGER);
  return weight ? (uint64_t)tw_expect_integer(context, weight, 1, INT64_MAX) : 1;
}

static const tw_node *expect_scalar(tw_loader *loader, const tw_node *node, const char *what) {
  if (node->value.type == TW_NULL)
    tw_reject(loader->context, node,
              TW_FAULT("value-null", "{subject:%s} cannot be null or left empty; put it in quotes if it is text",
                       "put it in quotes if it is text"),
              what);
  if (tw_is_collection(node->value))
    tw_reject(
        loader->context, node,
        TW_FAULT("type-wrong", "{subject:%s} must be text or a number, not {found:%s}", "make it text or a number"),
        what, tw_type_name(node->value.type));
  return node;
}

static tw_value load_strings(tw_loader *loader, const tw_node *node, const char *what) {
  tw_node many = tw_one_or_many(node);
  tw_value *strings = TW_NEW_ARRAY(loader->arena, tw_value, many.value.length), *next = strings;
  TW_EACH_CHILD(item, &many)
    *next++ = tw_with_hints(tw_to_text(loader->arena, expect_scalar(loader, item, what)->value));
  return tw_sequence(strings, many.value.length);
}

static tw_value load_tags(tw_loader *loader, const tw_node *node) {
  tw_pair *tags = TW_NEW_ARRAY(loader->arena, tw_pair, tw_node_count(node)), *next = tags;
  TW_EACH_CHILD(tag, node) *next++ = (tw_pair){tw_string(tag->key), load_strings(loader, tag, "a tag's value")};
  return tw_map(tags, tw_node_count(node));
}

static tw_value load_field(tw_loader *loader, const tw_node *field) {
  if (tw_node_is(field, TW_SEQUENCE)) return load_strings(loader, field, "an item of a field");
  if (field->value.type == TW_NULL)
    tw_raise(loader->context, "InvalidDefinition", tw_key_position(field),
             TW_FAULT("value-null",
                      "field \"{key:%.*s}\" has no value; inside { }, put text that holds a comma in quotes",
                      "inside { }, put text that holds a comma in quotes"),
             TW_SHOW(field->key));
  tw_value value = expect_scalar(loader, field, "a field")->value;
  return value.type == TW_STRING ? tw_with_catalog_hints(field->written) : value;
}

static tw_value load_fields(tw_loader *loader, const tw_node *node) {
  static const char *const own_keys[] = {"text", "weight", "tags", NULL};
  tw_pairs fields = {0};
  TW_EACH_CHILD(field, node) {
    if (tw_text_among(field->key, own_keys) < 0 && tw_text_among(field->key, credit_keys) < 0)
      tw_pairs_add(loader->arena, &fields, field->key, load_field(loader, field));
  }
  return tw_pairs_value(fields);
}

static void load_entry_map(tw_loader *loader, tw_entry *entry, const tw_node *node) {
  tw_context *context = loader->context;
  if (node->value.length == 1 && !tw_text_is(node->children->key, "text") && !tw_text_is(node->children->key, "weight"))
    tw_reject(context, node,
              TW_FAULT("key-missing", "this entry is a map with no \"{key:%s}\"; put text that holds \": \" in quotes",
                       "put text that holds \": \" in quotes"),
              "text");
  entry->text = tw_with_catalog_hints(expect_scalar(loader, tw_required(context, node, "text"), "\"text\"")->written);
  entry->weight = tw_load_weight(context, node);
  entry->tags = load_tags(loader, tw_child_of_type(context, node, "tags", TW_MAP));
  entry->fields = load_fields(loader, node);
  const tw_value *credit = tw_load_credit(loader, node);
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

static void load_entry(void *user, const tw_node *node) {
  list_loading *load = user;
  tw_loader *loader = load->loader;
  tw_entry *entry = TW_NEW(loader->arena, tw_entry);
  *entry = (tw_entry){.weight = 1, .fields = tw_map(NULL, 0), .tags = tw_map(NULL, 0), .credit = load->list->credit};
  if (tw_node_is(node, TW_MAP))
    load_entry_map(loader, entry, node);
  else
    entry->text = tw_with_catalog_hints(expect_scalar(loader, node, "an entry")->written);
  entry->text_bit = (uint8_t)(tw_scramble(tw_hash_text(TW_HASH_START, tw_string_text(entry->text))) % 64);
  if (entry->weight > INT64_MAX - load->total_weight)
    tw_reject(loader->context, node,
              TW_FAULT("weights-too-large", "the weights of this list add up to more than 2^63 - 1",
                       "divide them all by the same number"));
  load->total_weight += entry->weight;
  *TW_PUSH(loader->arena, load->list->all.entries) = entry;
  index_tags(loader->arena, load->list, entry);
}

static const tw_markov_settings *load_markov(tw_loader *loader, const tw_node *node) {
  static const char *const keys[] = {"order", "min_length", "max_length", "allow_entries", NULL};
  tw_context *context = loader->context;
  if (!node) return NULL;
  if (tw_node_is(node, TW_MAP))
    tw_allow_keys(context, node, keys);
  else if (!tw_node_is(node, TW_BOOLEAN) || !node->value.as.boolean)
    tw_reject(context, node,
              TW_FAULT("type-wrong", "\"{key:%s}\" must be true or a map; leave it out for an ordinary list",
                       "leave it out for an ordinary list"),
              "markov");
  tw_markov_settings *markov = TW_NEW(loader->arena, tw_markov_settings);
  markov->order = (uint32_t)tw_optional_integer(context, node, "order", 1, HIGHEST_ORDER, 2);
  markov->least_length = (uint32_t)tw_optional_integer(context, node, "min_length", 1, LONGEST_WORD, 3);
  markov->most_length = (uint32_t)tw_optional_integer(context, node, "max_length", 1, LONGEST_WORD, 16);
  markov->allow_entries = tw_optional_boolean(context, node, "allow_entries");
  if (markov->least_length > markov->most_length)
    tw_reject(context, node,
              TW_FAULT("range-reversed", "min_length ({low:%u}) is above max_length ({high:%u})",
                       "lower min_length, or raise max_length"),
              markov->least_length, markov->most_length);
  return markov;
}

static void weigh_pools(tw_arena *arena, tw_list *list) {
  tw_pool_weigh(arena, &list->all);
  TW_EACH(const tw_name, tag, list->tags) {
    TW_EACH(const tw_name, value, *(const tw_names *)tag->item) tw_pool_weigh(arena, value->item);
  }
}

static const tw_text *tidy_texts_of(tw_arena *arena, const tw_pool *pool) {
  tw_text *texts = TW_NEW_ARRAY(arena, tw_text, pool->entries.count), *next = texts;
  TW_EACH(const tw_entry *const, entry, pool->entries) {
    if ((*entry)->credit || !tw_is_tidy((*entry)->text) || (*entry)->text.length > TW_LONGEST_TIDY_TEXT) return NULL;
    *next++ = tw_string_text((*entry)->text);
  }
  return texts;
}

void tw_load_list(tw_loader *loader, tw_list *list, const tw_node *node, bool is_root) {
  static const char *const root_keys[] = {"list",   "$schema", "entries",     "markov",
                                          "source", "licence", "attribution", NULL};
  tw_context *context = loader->context;
  const tw_node *entries = node;
  if (tw_node_is(node, TW_MAP)) {
    tw_allow_keys(context, node, is_root ? root_keys : root_keys + 2);
    entries = tw_required(context, node, "entries");
    list->markov = load_markov(loader, tw_child(node, "markov"));
    list->credit = tw_load_credit(loader, node);
  }
  if (!tw_node_count(tw_expect(context, entries, TW_SEQUENCE)))
    tw_reject(context, entries,
              TW_FAULT("value-empty", "list \"{name:%.*s}\" has no entries", "add an entry, or remove the list"),
              TW_SHOW(list->name));
  tw_check_children(context, entries, load_entry, &(list_loading){loader, list, 0});
  weigh_pools(loader->arena, list);
  list->tidy_texts = tidy_texts_of(loader->arena, &list->all);
  list->complete = list->all.entries.count == entries->value.length;
}
