#include "index/index.h"

#include "document/shape.h"

enum { USUAL_FIELDS = 12 };

static tw_index_entry *add_entry(tw_index *index, tw_index_entries *entries, tw_position position) {
  tw_arena *arena = index->arena;
  tw_index_entry *entry = TW_NEW(arena, tw_index_entry);
  *TW_PUSH(arena, *entries) = entry;
  *entry = (tw_index_entry){arena, entries->count, {TW_NEW_ARRAY(arena, tw_pair, USUAL_FIELDS), 0, USUAL_FIELDS}};
  tw_put_span(arena, &entry->fields, position);
  /* The span's path is the project's, which is closed before the index is read. */
  if (position.source) entry->fields.items[0].value = tw_value_copy(arena, entry->fields.items[0].value);
  return entry;
}

static tw_index_entry *named(tw_index_entry *entry, const char *kind, tw_text name) {
  tw_put(entry->arena, &entry->fields, "kind", tw_word(kind));
  tw_entry_set_text(entry, "name", name);
  return entry;
}

tw_index_entry *tw_index_definition(tw_context *context, const char *kind, tw_text name, tw_position position) {
  tw_index *index = context->index;
  return index ? named(add_entry(index, &index->definitions, position), kind, name) : NULL;
}

tw_index_entry *tw_index_use(tw_context *context, const char *kind, tw_text name, const char *role,
                             tw_position position) {
  tw_index *index = context->index;
  if (!index) return NULL;
  tw_index_entry *use = named(add_entry(index, &index->uses, position), kind, name);
  tw_put(use->arena, &use->fields, "role", tw_word(role));
  return use;
}

tw_index_entry *tw_index_step(tw_context *context, tw_position position) {
  return context->index ? add_entry(context->index, &context->index->steps, position) : NULL;
}

void tw_entry_set(tw_index_entry *entry, const char *key, tw_value value) {
  if (entry) tw_put(entry->arena, &entry->fields, key, tw_value_copy(entry->arena, value));
}

void tw_entry_mark(tw_index_entry *entry, const char *key, bool holds) {
  if (holds) tw_entry_set(entry, key, tw_boolean(true));
}

void tw_entry_set_text(tw_index_entry *entry, const char *key, tw_text text) {
  if (text.length) tw_entry_set(entry, key, tw_string(text));
}

void tw_entry_link(tw_index_entry *entry, const char *key, const tw_index_entry *other) {
  if (other) tw_entry_set(entry, key, tw_integer(other->number));
}

static tw_index_entry *define_ignored(tw_context *context, const tw_node *node, const tw_index_entry *within,
                                      tw_text path) {
  tw_text name = tw_node_is(node, TW_STRING) ? node->written : (tw_text){0};
  tw_index_entry *entry = tw_index_definition(context, "ignore", name, node->position);
  tw_entry_link(entry, "within", within);
  tw_entry_set_text(entry, "path", path);
  return entry;
}

void tw_index_ignored(tw_context *context, const tw_node *root, const tw_index_entry *within) {
  const tw_node *lint = tw_child(root, "lint"), *list = tw_child(lint, "ignore");
  if (!context->index) return;
  if (tw_node_is(list, TW_SEQUENCE)) {
    TW_EACH_CHILD(entry, list)
      define_ignored(context, entry, within,
                     tw_arena_print(context->index->arena, "game/lint.ignore[%d]", (int)(entry - list->children)));
  } else if (lint) {
    tw_entry_mark(define_ignored(context, list ? list : lint, within, tw_text_of("game/lint")), "is_no_list", true);
  }
}

static tw_value listed(tw_arena *arena, const tw_index_entries *entries) {
  tw_value *items = TW_NEW_ARRAY(arena, tw_value, entries->count);
  for (uint32_t at = 0; at < entries->count; at++) items[at] = tw_pairs_value(entries->items[at]->fields);
  return tw_sequence(items, entries->count);
}

void tw_put_index(const tw_index *index, tw_pairs *fields) {
  tw_put(index->arena, fields, "definitions", listed(index->arena, &index->definitions));
  tw_put(index->arena, fields, "uses", listed(index->arena, &index->uses));
  tw_put(index->arena, fields, "steps", listed(index->arena, &index->steps));
}
