#include "document/lenient_json.h"

/* The offset just past the string or the comment that begins at `at`; or `at` itself if none does. */
static size_t end_of_token(tw_text text, size_t at) {
  tw_text rest = tw_text_from(text, at);
  if (rest.bytes[0] == '"') {
    for (at++; at < text.length && text.bytes[at] != '"'; at++) at += text.bytes[at] == '\\';
    return at < text.length ? at + 1 : text.length;
  }
  bool is_block = tw_text_starts(rest, tw_text_of("/*"));
  if (!is_block && !tw_text_starts(rest, tw_text_of("//"))) return at;
  size_t end = tw_text_find(tw_text_from(rest, 2), tw_text_of(is_block ? "*/" : "\n"));
  return end == TW_ABSENT ? text.length : at + 2 + end + (is_block ? 2 : 0);
}

/* Comments and trailing commas become spaces, so that every position stays as it was. */
static void blank_extras(char *bytes, size_t length) {
  char *comma = NULL;
  for (size_t at = 0; at < length; at++) {
    size_t end = end_of_token((tw_text){bytes, length}, at);
    bool is_comment = bytes[at] == '/';
    for (size_t each = at; is_comment && each < end; each++)
      if (bytes[each] != '\n') bytes[each] = ' ';
    if (comma && (bytes[at] == '}' || bytes[at] == ']')) *comma = ' ';
    if (!tw_is_ascii_space(bytes[at])) comma = bytes[at] == ',' ? bytes + at : NULL;
    if (end > at) at = end - 1;
  }
}

const tw_node *tw_parse_lenient_json(const tw_source *source, tw_document_memory memory) {
  tw_source *strict = TW_NEW(memory.keep, tw_source);
  *strict = *source;
  strict->text = tw_arena_copy(memory.keep, source->text);
  blank_extras((char *)strict->text.bytes, strict->text.length);
  return tw_parse_json(strict, memory);
}

const tw_node *tw_child_in_any_case(const tw_node *map, const char *key) {
  TW_EACH_CHILD(child, tw_node_is(map, TW_MAP) ? map : NULL) {
    if (tw_text_is_any_case(child->key, key) && child->value.type != TW_NULL) return child;
  }
  return NULL;
}
