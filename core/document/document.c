#include "document/document.h"

#include "base/number.h"
#include "base/traits.h"
#include "base/unicode.h"
#include "document/files.h"

enum { FEW_KEYS = 12 };

const tw_node *tw_parse_document(const tw_source *source, tw_document_memory memory) {
  return tw_path_has_extension(source->path, "json") ? tw_parse_json(source, memory) : tw_parse_yaml(source, memory);
}

static _Noreturn void raise_duplicate(tw_context *context, const tw_node *first, const tw_node *second) {
  tw_raise(context, "InvalidDefinition", tw_key_position(second),
           TW_FAULT("key-duplicate", "duplicate key \"{key:%.*s}\"; the first is on line {first_line:%u}",
                    "rename or remove one of the two"),
           TW_SHOW(second->key), first->key_line);
}

void tw_refuse_duplicate_keys(tw_arena *scratch, const tw_node *map) {
  tw_names seen = {0};
  TW_EACH_CHILD(child, map) {
    if (map->value.length > FEW_KEYS) {
      const tw_node *first = tw_names_get(&seen, child->key);
      if (first) raise_duplicate(scratch->context, first, child);
      tw_names_put(scratch, &seen, child->key, (void *)child);
      continue;
    }
    for (const tw_node *earlier = map->children; earlier < child; earlier++)
      if (tw_text_equal(earlier->key, child->key)) raise_duplicate(scratch->context, earlier, child);
  }
}

static tw_text spell(tw_arena *arena, tw_value scalar) {
  if (scalar.type == TW_STRING) return tw_string_text(scalar);
  tw_buffer spelt = tw_buffer_make(arena);
  tw_value_write_json(scalar, tw_buffer_sink(&spelt));
  return tw_buffer_text(&spelt);
}

static void fill_node(tw_arena *arena, tw_node *node, tw_value value, tw_position position) {
  node->value = value;
  node->position = position;
  if (!tw_is_collection(value)) {
    node->written = spell(arena, value);
    return;
  }
  tw_node *children = TW_NEW_ARRAY(arena, tw_node, value.length);
  for (uint32_t index = 0; index < value.length; index++) {
    if (value.type == TW_MAP) children[index].key = tw_string_text(value.as.pairs[index].key);
    fill_node(arena, &children[index], tw_value_at(value, index), position);
  }
  node->children = children;
}

const tw_node *tw_node_of_value(tw_arena *arena, tw_value value, tw_position position) {
  tw_node *root = TW_NEW(arena, tw_node);
  fill_node(arena, root, value, position);
  return root;
}

tw_value tw_node_to_value(tw_arena *arena, const tw_node *node) {
  if (!node) return tw_null();
  if (node->value.type == TW_NUMBER) return tw_simplest_number(node->value.as.number);
  if (!tw_is_collection(node->value)) return node->value;
  tw_items items = {0};
  tw_pairs pairs = {0};
  TW_RESERVE(arena, pairs, node->value.type == TW_MAP ? node->value.length : 0);
  TW_RESERVE(arena, items, node->value.type == TW_MAP ? 0 : node->value.length);
  TW_EACH_CHILD(child, node) {
    if (node->value.type == TW_MAP)
      tw_pairs_add(arena, &pairs, child->key, tw_node_to_value(arena, child));
    else
      tw_items_add(arena, &items, tw_node_to_value(arena, child));
  }
  return node->value.type == TW_MAP ? tw_pairs_value(pairs) : tw_items_value(items);
}

/* The next span that is asked for may begin a little before the last did. */
enum { SEARCH_MARGIN = 1024 };

static size_t offset_of(tw_position position) {
  tw_text file = position.source->text;
  size_t offset = 0;
  for (uint32_t line = 1; line < position.line && offset < file.length; line++) {
    const char *end = memchr(file.bytes + offset, '\n', file.length - offset);
    offset = end ? (size_t)(end + 1 - file.bytes) : file.length;
  }
  return offset + tw_utf8_offset(tw_text_from(file, offset), position.column - 1);
}

/* Moves past the source of one character of the value, and says where that began. Quotes, indentation and line breaks
 * that the value does not have are passed over. */
static size_t pass_character(tw_text file, size_t *cursor, int32_t wanted, bool escapes) {
  while (*cursor < file.length) {
    size_t begin = *cursor;
    int32_t found = tw_utf8_next(file, cursor);
    if (escapes && found == '\\' && *cursor < file.length) {
      char letter = file.bytes[(*cursor)++];
      *cursor += letter == 'u' ? (wanted > 0xFFFF ? 10 : 4) : letter == 'x' ? 2 : letter == 'U' ? 8 : 0;
      if (!strchr("ntr\n ", letter)) return begin;
    } else if (found == wanted) {
      return begin;
    }
  }
  return file.length;
}

/* The place of byte `offset` of the text that begins at `start`. */
static tw_position place_after(tw_position start, tw_text rest, size_t offset) {
  tw_position moved = tw_position_at(&(tw_source){.text = rest}, offset);
  return tw_place_at(start.source, start.line + moved.line - 1,
                     moved.line == 1 ? start.column + moved.column - 1 : moved.column);
}

tw_position tw_span_within(tw_position scalar, tw_text text, size_t from, size_t to, tw_span_search *search) {
  if (!scalar.source || !scalar.line) return scalar;
  tw_text rest = tw_text_from(scalar.source->text, offset_of(scalar));
  if (!rest.length) return scalar;
  char opening = rest.bytes[0];
  if (!search->place.line || search->at > from) {
    size_t start = opening == '>' || opening == '|' ? strcspn(rest.bytes, "\n") : opening == '"' || opening == '\'';
    *search = (tw_span_search){0, start, place_after(scalar, rest, start)};
  }
  tw_span_search start = *search;
  size_t cursor = start.cursor, begin = 0;
  /* The span begins at the first character from `from` on that is no space, or else at the text's last. */
  bool has_begun = false;
  for (size_t at = start.at; at < text.length && (at < to || !has_begun);) {
    if (at + SEARCH_MARGIN <= from) *search = (tw_span_search){at, cursor, start.place};
    bool is_inside = at >= from;
    int32_t character = tw_utf8_next(text, &at);
    if (tw_is_space(character)) continue;
    size_t found = pass_character(rest, &cursor, character, opening == '"');
    if (!has_begun) begin = found;
    has_begun = is_inside;
  }
  tw_text passed = tw_text_from(rest, start.cursor);
  search->place = place_after(start.place, passed, search->cursor - start.cursor);
  if (begin >= rest.length || begin < start.cursor) return scalar;
  tw_position first = place_after(start.place, passed, begin - start.cursor),
              end = place_after(start.place, passed, cursor - start.cursor);
  return (tw_position){scalar.source, first.line, first.column, end.line, end.column};
}

uint64_t tw_hash_node(const tw_node *node) {
  if (!node) return 0;
  if (!tw_is_collection(node->value))
    return tw_hash_value(TW_HASH_START,
                         node->value.type == TW_NUMBER ? tw_simplest_number(node->value.as.number) : node->value);
  uint64_t hash = node->value.type;
  TW_EACH_CHILD(child, node) {
    uint64_t part = tw_hash_node(child);
    hash = node->value.type == TW_SEQUENCE ? tw_hash_number(hash, part) : hash + tw_hash_text(part, child->key);
  }
  return hash;
}

uint32_t tw_trait_of_node(const tw_node *node) {
  return node ? tw_trait_from(tw_hash_number(tw_hash_node(node), 0)) : 0;
}
