#include "tables/table_index.h"

#include "base/unicode.h"
#include "tables/coercion.h"

/* Every name in the shipped tables begins with this. */
#define SHIPPED_PREFIX "table."

struct tw_table_index {
  tw_names definitions;    /* the tw_index_entry of each list and generator, by key_of */
  tw_names narrowed_lists; /* the names of those that some pick gives a "where" or a "not" */
  bool extends_shipped;    /* the project has a list that a shipped generator could pick from */
  /* The start of the latest template, and its offset in its file. */
  tw_position cursor;
  size_t cursor_offset;
  const tw_template *searched;
  tw_span_search search;
};

static tw_value field_of(const tw_index_entry *entry, const char *key) {
  return tw_value_get(tw_pairs_value(entry->fields), key);
}

static tw_text text_of(const tw_index_entry *entry, const char *key) { return tw_string_text(field_of(entry, key)); }
static bool has_field(const tw_index_entry *entry, const char *key) { return field_of(entry, key).type != TW_NULL; }

/* The shipped tables have the same names in every language, so the first language stands for them all. */
static tw_text key_of(tw_loader *loader, tw_text kind, tw_text name, tw_text path) {
  if (tw_is_shipped_path(path)) path = tw_text_of(TW_SHIPPED);
  return tw_arena_print(&loader->scratch, "%.*s %.*s %.*s", TW_SHOW(kind), TW_SHOW(name), TW_SHOW(path));
}

static void remember_if_narrowed(tw_loader *loader, const tw_index_entry *pick) {
  if (has_field(pick, "name") && (has_field(pick, "where") || has_field(pick, "excluded")))
    tw_names_intern(&loader->scratch, &loader->index->narrowed_lists, text_of(pick, "name"));
}

void tw_begin_table_index(tw_loader *loader) {
  const tw_index *index = loader->context->index;
  if (!index) return;
  loader->index = TW_NEW(&loader->scratch, tw_table_index);
  TW_EACH(tw_index_entry *const, known, index->definitions) {
    tw_text kind = text_of(*known, "kind");
    if (!tw_text_is(kind, "list") && !tw_text_is(kind, "generator")) continue;
    tw_text key = key_of(loader, kind, text_of(*known, "name"), text_of(*known, "file"));
    tw_names_put(&loader->scratch, &loader->index->definitions, key, *known);
  }
  TW_EACH(tw_index_entry *const, use, index->uses) {
    if (tw_is_word(field_of(*use, "kind"), "list")) remember_if_narrowed(loader, *use);
  }
}

tw_index_entry *tw_note_table(tw_loader *loader, const char *kind, tw_text name, tw_position position) {
  tw_table_index *index = loader->index;
  if (!index) return NULL;
  tw_text path = tw_text_of(position.source->path);
  if (!tw_is_shipped_path(path) && strcmp(kind, "list") == 0 && tw_text_starts(name, tw_text_of(SHIPPED_PREFIX)))
    index->extends_shipped = true;
  tw_index_entry *noted = tw_names_get(&index->definitions, key_of(loader, tw_text_of(kind), name, path));
  if (noted) return noted;
  noted = tw_index_definition(loader->context, kind, name, position);
  tw_entry_mark(noted, "shipped", tw_is_shipped_path(path));
  return noted;
}

bool tw_wants_uses(const tw_loader *loader, const tw_index_entry *generator) {
  if (!generator || has_field(generator, "complete") || has_field(generator, "partial")) return false;
  return !has_field(generator, "shipped") || loader->index->extends_shipped;
}

tw_index_entry *tw_note_use(tw_loader *loader, const char *kind, tw_text name, const char *role, tw_position position) {
  if (!loader->noted_generator) return NULL;
  tw_index_entry *use = tw_index_use(loader->context, kind, name, role, position);
  tw_entry_link(use, "within", loader->noted_generator);
  return use;
}

/* Templates come nearly in the order of their file, so moving from one to the next is quicker than starting again. */
static void move_cursor(tw_table_index *index, tw_position target) {
  tw_text file = target.source->text;
  tw_position *cursor = &index->cursor;
  size_t offset = index->cursor_offset;
  if (cursor->source != target.source) {
    *cursor = tw_place_at(target.source, 1, 1);
    offset = 0;
  }
  if (cursor->line > target.line) {
    while (offset && (cursor->line > target.line || file.bytes[offset - 1] != '\n'))
      cursor->line -= file.bytes[--offset] == '\n';
    cursor->column = 1;
  }
  while (offset && cursor->line == target.line && cursor->column > target.column)
    cursor->column -= (file.bytes[--offset] & 0xC0) != 0x80;
  for (; cursor->line < target.line && offset < file.length; offset++) {
    cursor->line += file.bytes[offset] == '\n';
    cursor->column = 1;
  }
  index->cursor_offset = offset + tw_utf8_offset(tw_text_from(file, offset), target.column - cursor->column);
  cursor->column = target.column;
}

/* tw_template_span scans its file from the top, so it is shown only the part that begins with the template. */
static tw_position span_of(tw_loader *loader, const tw_template *template, const tw_term *term) {
  tw_position start = template->position;
  move_cursor(loader->index, start);
  const tw_source rest = {.text = tw_text_from(start.source->text, loader->index->cursor_offset)};
  const tw_template moved = {.text = template->text, .position = tw_place_at(&rest, 1, 1)};
  if (loader->index->searched != template) loader->index->search = (tw_span_search){0};
  loader->index->searched = template;
  tw_position span = tw_template_span(&moved, term, &loader->index->search);
  if (span.line == 1) span.column += start.column - 1;
  if (span.end_line == 1) span.end_column += start.column - 1;
  return (tw_position){start.source, span.line + start.line - 1, span.column, span.end_line + start.line - 1,
                       span.end_column};
}

tw_index_entry *tw_note_term(tw_loader *loader, const tw_template *template, const tw_term *term, const char *kind,
                             tw_text name, const char *role) {
  if (!loader->noted_generator) return NULL;
  tw_term unquoted = *term;
  if (name.length && term->kind == TW_TERM_CONSTANT && term->length == name.length + 2) {
    unquoted.offset += 1;
    unquoted.length -= 2;
  }
  return tw_note_use(loader, kind, name, role, span_of(loader, template, &unquoted));
}

static bool is_plain_scalar(tw_value value) { return value.type == TW_STRING || value.type == TW_INTEGER; }

static bool is_literal(const tw_term *term) {
  return term && term->kind == TW_TERM_CONSTANT && is_plain_scalar(term->value);
}

/* What is known of a text at load: all of it, in `prefix`, or how it begins and ends. */
typedef struct text_pattern {
  tw_text prefix, suffix;
  bool is_computed;
} text_pattern;

static tw_text joined(tw_arena *arena, tw_text left, tw_text right) {
  return tw_arena_print(arena, "%.*s%.*s", (int)left.length, left.bytes, (int)right.length, right.bytes);
}

static text_pattern pattern_of(tw_arena *arena, const tw_term *term) {
  tw_text empty = tw_text_of("");
  if (is_literal(term)) return (text_pattern){tw_to_text(arena, term->value), empty, false};
  bool is_join = term->kind == TW_TERM_OPERATOR && term->as.builtin && strcmp(term->as.builtin->name, "~") == 0;
  if (!is_join) return (text_pattern){empty, empty, true};
  text_pattern left = pattern_of(arena, term->parts[0]), right = pattern_of(arena, term->parts[1]);
  if (!left.is_computed)
    return (text_pattern){joined(arena, left.prefix, right.prefix), right.suffix, right.is_computed};
  return (text_pattern){left.prefix, right.is_computed ? right.suffix : joined(arena, left.suffix, right.prefix), true};
}

/* Notes one use for each name that `term` may give: a conditional gives either of its results. */
static void note_names(tw_loader *loader, const tw_template *template, const tw_term *term, const char *kind,
                       const char *role) {
  if (!term) return;
  if (term->kind == TW_TERM_CONDITIONAL) {
    note_names(loader, template, term->parts[1] ? term->parts[1] : term->parts[0], kind, role);
    note_names(loader, template, term->parts[2], kind, role);
    return;
  }
  text_pattern name = pattern_of(&loader->trees, term);
  tw_index_entry *use = tw_note_term(loader, template, term, kind, name.is_computed ? (tw_text){0} : name.prefix, role);
  if (!name.is_computed) return;
  tw_entry_set_text(use, "prefix", name.prefix);
  tw_entry_set_text(use, "suffix", name.suffix);
}

void tw_note_generate(tw_loader *loader, const tw_template *template, const tw_term *call) {
  if (loader->noted_generator) note_names(loader, template, call->parts[0], "generator", "calls");
}

/* The texts of a literal, or of a sequence of literals. False for anything else. */
static tw_value literal_texts(tw_arena *arena, const tw_term *term) {
  if (!term || term->kind != TW_TERM_CONSTANT) return tw_boolean(false);
  tw_value values = term->value.type == TW_SEQUENCE ? term->value : tw_sequence(&term->value, 1);
  tw_items texts = {0};
  for (uint32_t index = 0; index < values.length; index++) {
    if (!is_plain_scalar(values.as.items[index])) return tw_boolean(false);
    tw_items_add(arena, &texts, tw_string(tw_to_text(arena, values.as.items[index])));
  }
  return tw_items_value(texts);
}

/* Notes each tag, and gives a map of their literal_texts. Gives false unless all the tags are written out. */
static tw_value note_where(tw_loader *loader, const tw_template *template, const tw_term *where) {
  if (!where) return tw_null();
  bool is_map = where->kind == TW_TERM_HASH || (where->kind == TW_TERM_CONSTANT && where->value.type == TW_MAP);
  if (!is_map) return tw_boolean(false);
  tw_arena *arena = &loader->trees;
  tw_hash wanted = {0};
  for (uint32_t index = 0; index < where->count; index += 2) {
    const tw_term *key = where->parts[index];
    if (!is_literal(key)) return tw_boolean(false);
    tw_note_term(loader, template, key, "tag", tw_to_text(arena, key->value), "reads");
    tw_hash_set(arena, &wanted, key->value, literal_texts(arena, where->parts[index + 1]));
  }
  return tw_pairs_value(wanted.pairs);
}

/* For each wanted value that no entry has, the nearest that one does have. */
static tw_value nearest_values(tw_arena *arena, const tw_list *list, tw_value where) {
  tw_pairs meant = {0};
  for (uint32_t tag = 0; list && tag < where.length; tag++) {
    tw_pair wanted = where.as.pairs[tag];
    const tw_names *known = tw_names_get(&list->tags, tw_string_text(wanted.key));
    for (uint32_t index = 0; known && index < wanted.value.length; index++) {
      tw_text value = tw_string_text(wanted.value.as.items[index]);
      if (value.length <= 2 || tw_names_get(known, value)) continue;
      tw_suggestion nearest = tw_nearest_name(value, known);
      if (nearest.name[0]) tw_pairs_add(arena, &meant, value, tw_value_copy(arena, tw_word(nearest.name)));
    }
  }
  return meant.count ? tw_pairs_value(meant) : tw_null();
}

void tw_note_pick(tw_loader *loader, const tw_template *template, const tw_term *call, const tw_index_entry *call_use) {
  if (!loader->noted_generator) return;
  const tw_index_entries *uses = &loader->context->index->uses;
  tw_value where = note_where(loader, template, call->parts[2]);
  tw_value excluded = literal_texts(&loader->trees, call->parts[3]);
  uint32_t first = uses->count;
  note_names(loader, template, call->parts[0], "list", "reads");
  for (uint32_t index = first; index < uses->count; index++) {
    tw_index_entry *pick = uses->items[index];
    tw_entry_link(pick, "call", call_use);
    tw_entry_mark(pick, "single", !call->parts[1]);
    tw_entry_set(pick, "where", where);
    if (excluded.length) tw_entry_set(pick, "excluded", excluded);
    const tw_list *list = has_field(pick, "name") ? tw_catalog_list(loader->catalog, text_of(pick, "name")) : NULL;
    tw_entry_set(pick, "meant", nearest_values(&loader->trees, list, where));
    remember_if_narrowed(loader, pick);
  }
}

static void note_tags(tw_loader *loader, const tw_index_entry *list, const tw_node *entries) {
  tw_names seen = {0};
  TW_EACH_CHILD(entry, entries) {
    TW_EACH_CHILD(tag, tw_child(entry, "tags")) {
      uint32_t count = seen.count;
      if (tw_names_intern(&loader->scratch, &seen, tag->key) == count)
        tw_entry_link(tw_index_definition(loader->context, "tag", tag->key, tw_key_position(tag)), "within", list);
    }
  }
}

void tw_note_list(tw_loader *loader, tw_index_entry *noted, const tw_list *list, const tw_node *entries) {
  if (!noted || !list->complete) return;
  if (!has_field(noted, "complete")) {
    tw_entry_mark(noted, "complete", true);
    tw_entry_mark(noted, "markov", list->markov != NULL);
    if (list->tags.count) note_tags(loader, noted, entries);
  }
  if (has_field(noted, "narrowed") || tw_names_find(&loader->index->narrowed_lists, list->name) == TW_NONE) return;
  tw_entry_mark(noted, "narrowed", true);
  for (uint32_t index = 0; index < list->all.entries.count; index++) {
    const tw_entry *entry = list->all.entries.items[index];
    tw_index_entry *definition = tw_index_definition(loader->context, "list_entry", tw_string_text(entry->text),
                                                     entries->children[index].position);
    tw_entry_link(definition, "within", noted);
    if (entry->tags.length) tw_entry_set(definition, "tags", entry->tags);
  }
}
