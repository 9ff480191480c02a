#include "tables/amendments.h"

typedef TW_VECTOR(tw_node) nodes;

bool tw_is_amendment(const tw_node *node) { return tw_get_boolean(node, "extend") || tw_get_boolean(node, "override"); }

static bool is_directive(tw_text key) {
  return tw_text_among(key, (const char *const[]){"extend", "override", "remove", NULL}) >= 0;
}

/* The words that say what a file of one definition is. */
static bool is_heading(tw_text key) {
  return tw_text_among(key, (const char *const[]){"list", "generator", "$schema", NULL}) >= 0;
}

static tw_node with_children(tw_node node, tw_type type, nodes children) {
  node.value = (tw_value){.type = (uint8_t)type, .length = children.count};
  node.children = children.items;
  return node;
}

static void put(tw_arena *scratch, nodes *fields, tw_text key, tw_node value) {
  value.key = key;
  TW_EACH(tw_node, field, *fields) {
    if (!tw_text_equal(field->key, key)) continue;
    *field = value;
    return;
  }
  *TW_PUSH(scratch, *fields) = value;
}

/* A list may be just its entries, and an entry just its text. `bare` is the key that such a one stands for. */
static nodes fields_of(tw_arena *scratch, const tw_node *node, const char *bare) {
  nodes fields = {0};
  if (!tw_node_is(node, TW_MAP)) put(scratch, &fields, tw_text_of(bare), *node);
  TW_EACH_CHILD(field, tw_node_is(node, TW_MAP) ? node : NULL) *TW_PUSH(scratch, fields) = *field;
  return fields;
}

static void note(tw_loader *loader, tw_text path, const tw_node *node, bool removes) {
  const tw_catalog_setting *setting = loader->setting;
  if (setting->note_change) setting->note_change(setting->user, path, node->position, removes);
}

/* ---- Entries ---- */

static tw_text text_of(const tw_node *entry) {
  const tw_node *text = tw_node_is(entry, TW_MAP) ? tw_child(entry, "text") : entry;
  return text && !tw_is_collection(text->value) ? text->written : (tw_text){0};
}

/* An entry that gives no more than a weight is meant for the one with its text, if there is one. */
static bool is_reweighting(const tw_node *entry) { return tw_node_count(entry) == 2 && tw_child(entry, "weight"); }

typedef struct extension {
  tw_loader *loader;
  tw_text name;
  nodes entries;    /* a removed one has no position */
  tw_names by_text; /* the indexes of those that have each text */
} extension;

typedef TW_VECTOR(uint32_t) indexes;

static void add_entry(extension *list, tw_node entry) {
  tw_arena *scratch = &list->loader->scratch;
  *TW_PUSH(scratch, *(indexes *)tw_names_item(scratch, &list->by_text, text_of(&entry), sizeof(indexes))) =
      list->entries.count;
  *TW_PUSH(scratch, list->entries) = entry;
}

static void change_entry(extension *list, tw_node *own, const tw_node *entry) {
  tw_arena *scratch = &list->loader->scratch;
  tw_text path = tw_arena_print(scratch, "lists.%.*s.%.*s", TW_SHOW(list->name), TW_SHOW(text_of(entry)));
  if (tw_get_boolean(entry, "remove")) {
    own->position.source = NULL;
    note(list->loader, path, entry, true);
    return;
  }
  nodes fields = fields_of(scratch, own, "text");
  TW_EACH_CHILD(field, entry) {
    if (is_directive(field->key) || tw_text_is(field->key, "text")) continue;
    put(scratch, &fields, field->key, *field);
    note(list->loader, tw_arena_print(scratch, "%s.%s", path.bytes, field->key.bytes), field, false);
  }
  *own = with_children(*entry, TW_MAP, fields);
}

static void extend_by(void *user, const tw_node *entry) {
  extension *list = user;
  const indexes *same = tw_names_get(&list->by_text, text_of(entry));
  bool must_exist = tw_get_boolean(entry, "override") || tw_get_boolean(entry, "remove");
  if (!same && must_exist)
    tw_reject_unknown(list->loader->context, entry->position, "entry", text_of(entry), &list->by_text);
  if (!same || !(must_exist || is_reweighting(entry)))
    add_entry(list, *entry);
  else
    TW_EACH(const uint32_t, index, *same) change_entry(list, &list->entries.items[*index], entry);
}

static tw_node extended(tw_loader *loader, const tw_node *entries, const tw_node *added, tw_text name) {
  extension list = {.loader = loader, .name = name};
  TW_EACH_CHILD(entry, entries) add_entry(&list, *entry);
  tw_check_children(loader->context, tw_expect(loader->context, added, TW_SEQUENCE), extend_by, &list);
  nodes kept = {0};
  TW_EACH(const tw_node, entry, list.entries) {
    if (entry->position.source) *TW_PUSH(&loader->scratch, kept) = *entry;
  }
  return with_children(*added, TW_SEQUENCE, kept);
}

/* ---- Definitions ---- */

static bool is_body(tw_text key) {
  return tw_text_among(key, (const char *const[]){"templates", "fields", "map", "cast", NULL}) >= 0;
}

/* A generator has one kind of body, so a new one takes the place of the old, and of its filters. */
static void drop_body(nodes *fields) {
  uint32_t kept = 0;
  TW_EACH(const tw_node, field, *fields) {
    if (!is_body(field->key) && !tw_text_is(field->key, "filters")) fields->items[kept++] = *field;
  }
  fields->count = kept;
}

const tw_node *tw_amend(tw_loader *loader, const tw_node *node, const tw_node *amendment, tw_text name, bool is_list) {
  tw_arena *scratch = &loader->scratch;
  bool extends = tw_get_boolean(amendment, "extend");
  if (extends && (!is_list || tw_get_boolean(amendment, "override")))
    tw_reject(loader->context, tw_child(amendment, "extend"),
              TW_FAULT("key-misplaced", "\"{key:%s}\" goes only on a list that does not say \"override\"", "remove it"),
              "extend");
  if (extends) tw_required(loader->context, amendment, "entries");
  nodes fields = fields_of(scratch, node, "entries");
  TW_EACH_CHILD(field, amendment) {
    if (!is_list && is_body(field->key) && !tw_child(node, field->key.bytes)) drop_body(&fields);
  }
  TW_EACH_CHILD(field, amendment) {
    if (is_directive(field->key) || is_heading(field->key)) continue;
    bool is_extension = extends && tw_text_is(field->key, "entries");
    const tw_node *entries = tw_node_is(node, TW_MAP) ? tw_child(node, "entries") : node;
    put(scratch, &fields, field->key, is_extension ? extended(loader, entries, field, name) : *field);
    if (is_extension) continue;
    bool is_whole = tw_text_is(field->key, "entries");
    note(loader,
         tw_arena_print(scratch, "%s.%.*s%s%s", is_list ? "lists" : "generators", TW_SHOW(name), is_whole ? "" : ".",
                        is_whole ? "" : field->key.bytes),
         field, false);
  }
  tw_node *amended = TW_NEW(scratch, tw_node);
  *amended = with_children(*node, TW_MAP, fields);
  return amended;
}
