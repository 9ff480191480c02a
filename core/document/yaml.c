/* Builds the tree from libyaml's events, so that depth and alias growth are counted as they happen. */
#include "base/unicode.h"
#include "document/document.h"
#include "document/yaml_scalar.h"
#include <yaml.h>

/* What aliases may add to one document. Their texts are shared, but each use is compiled again. */
enum { MOST_ALIASED_NODES = 1000000, MOST_ALIASED_BYTES = 16 << 20 };

typedef struct anchor {
  tw_node node;
  uint64_t size, bytes;
  int height;
  bool complete;
} anchor;

typedef struct builder {
  const tw_source *source;
  tw_document_memory memory;
  yaml_parser_t parser;
  yaml_event_t event;
  TW_VECTOR(tw_node) pending; /* the children of every open collection */
  tw_names anchors;
  uint64_t nodes, aliased_nodes, bytes, aliased_bytes;
  int deepest;           /* within the node being read */
  const char *unchecked; /* the first line that has not been searched for hidden items */
  uint32_t line;         /* its index */
} builder;

static tw_position position_of(const builder *build, yaml_mark_t mark) {
  return tw_place_at(build->source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1);
}

static _Noreturn void fail(const builder *build, const char *code, tw_position position, const char *cause) {
  tw_raise(build->memory.keep->context, code, position, "%s", cause);
}

static _Noreturn void reject(const builder *build, tw_position position, const char *cause) {
  fail(build, "InvalidDefinition", position, cause);
}

#define NO_BREAK_SPACE "\u00A0"
#define NO_BREAK_INDENT "a no-break space indents this line, where YAML needs plain spaces"

static tw_text line_at(const builder *build, size_t line) {
  const char *begin = build->source->text.bytes;
  for (const char *end; line > 0 && (end = strchr(begin, '\n')); line--) begin = end + 1;
  return (tw_text){begin, strcspn(begin, "\n")};
}

static bool has_no_break_indent(tw_text line) {
  return tw_text_starts(tw_text_from(line, strspn(line.bytes, " ")), tw_text_of(NO_BREAK_SPACE));
}

static bool has_no_break_space_after_key(tw_text line) {
  return tw_text_find(line, tw_text_of(":" NO_BREAK_SPACE)) != TW_ABSENT;
}

/* libyaml words its faults in terms of its own grammar; these are the usual reasons for them. */
static const char *likely_cause(const builder *build) {
  size_t line_index = build->parser.problem_mark.line;
  tw_text line = line_at(build, line_index);
  if (strspn(line.bytes, " \t") > strspn(line.bytes, " ")) return "; indent with spaces, not tabs";
  if (has_no_break_indent(line)) return "; " NO_BREAK_INDENT;
  if (tw_text_find(line, tw_text_of(": {%")) != TW_ABSENT || tw_text_find(line, tw_text_of("- {%")) != TW_ABSENT)
    return "; put a template that begins with {% in quotes";
  if (tw_text_starts(line, tw_text_of("```"))) return "; remove the Markdown fence";
  if (has_no_break_space_after_key(line) ||
      (line_index && has_no_break_space_after_key(line_at(build, line_index - 1))))
    return "; a no-break space follows a key's colon here or just above, where YAML needs a plain space";
  if (strstr(build->parser.problem, "mapping values")) return "; put text that holds \": \" in quotes";
  return "";
}

static _Noreturn void fail_in_parser(const builder *build) {
  const yaml_parser_t *parser = &build->parser;
  tw_context *context = build->memory.keep->context;
  if (parser->error == YAML_MEMORY_ERROR || !parser->problem) tw_raise_no_memory(context);
  if (parser->error == YAML_READER_ERROR)
    tw_raise(context, "InvalidDefinition", tw_position_at(build->source, parser->problem_offset), "invalid YAML: %s",
             parser->problem);
  const char *during = parser->context ? tw_arena_print(build->memory.scratch, " %s that begins on line %zu",
                                                        parser->context, parser->context_mark.line + 1)
                                             .bytes
                                       : "";
  tw_raise(context, "InvalidDefinition", position_of(build, parser->problem_mark), "invalid YAML: %s%s%s",
           parser->problem, during, likely_cause(build));
}

static yaml_event_type_t next_event(builder *build) {
  yaml_event_delete(&build->event);
  if (!yaml_parser_parse(&build->parser, &build->event)) fail_in_parser(build);
  return build->event.type;
}

static tw_position here(const builder *build) { return position_of(build, build->event.start_mark); }

static void refuse_custom_tag(const builder *build, const yaml_char_t *tag) {
  static const char *const known[] = {YAML_STR_TAG,   YAML_SEQ_TAG,  YAML_MAP_TAG,  YAML_INT_TAG,
                                      YAML_FLOAT_TAG, YAML_BOOL_TAG, YAML_NULL_TAG, NULL};
  if (tag && tw_text_among(tw_text_of((const char *)tag), known) < 0)
    reject(build, here(build), "custom YAML tags are not supported; put text that begins with ! in quotes");
}

/* Whether `line` has a no-break space in its indentation, and then begins an item of a list. */
static bool is_hidden_item(tw_text line) {
  return has_no_break_indent(line) && strncmp(line.bytes + strspn(line.bytes, " " NO_BREAK_SPACE), "- ", 2) == 0;
}

/* To YAML a no-break space is a letter, so an item that one indents would silently join the text above it. */
static void refuse_hidden_items(builder *build, tw_text text) {
  if (tw_text_find(text, tw_text_of(NO_BREAK_SPACE)) == TW_ABSENT) return;
  for (; build->line <= build->event.end_mark.line && *build->unchecked; build->line++) {
    tw_text line = {build->unchecked, strcspn(build->unchecked, "\n")};
    if (build->line >= build->event.start_mark.line && is_hidden_item(line))
      reject(build, tw_place_at(build->source, build->line + 1, 1), NO_BREAK_INDENT);
    build->unchecked += line.length + (line.bytes[line.length] == '\n');
  }
}

static tw_node read_scalar(builder *build) {
  const yaml_char_t *tag = build->event.data.scalar.tag;
  refuse_custom_tag(build, tag);
  tw_text text = {(const char *)build->event.data.scalar.value, build->event.data.scalar.length};
  if (tw_utf8_first_invalid(text) != TW_ABSENT) reject(build, here(build), "text cannot hold a NUL character");
  yaml_scalar_style_t style = build->event.data.scalar.style;
  if (style == YAML_PLAIN_SCALAR_STYLE) refuse_hidden_items(build, text);
  /* The file's text is composed already, but not what its escapes spell. */
  if (style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) text = tw_compose(build->memory.scratch, text);
  text = tw_arena_copy(build->memory.keep, text);
  build->bytes += text.length;
  bool typed = tag ? strcmp((const char *)tag, YAML_STR_TAG) != 0 : style == YAML_PLAIN_SCALAR_STYLE;
  return (tw_node){.value = typed ? tw_type_plain_scalar(text) : tw_string(text), .written = text};
}

static void reach_depth(builder *build, int depth) {
  if (depth > build->deepest) build->deepest = depth;
  if (depth > TW_DEEPEST)
    tw_raise(build->memory.keep->context, "LimitExceeded", here(build), "the document nests more than %d deep",
             TW_DEEPEST);
}

static tw_node read_alias(builder *build, int depth) {
  const anchor *found = tw_names_get(&build->anchors, tw_text_of((const char *)build->event.data.alias.anchor));
  if (!found) reject(build, here(build), "this alias names no anchor; put text that begins with * in quotes");
  if (!found->complete) reject(build, here(build), "this alias is inside the very thing it names");
  build->nodes += found->size;
  build->aliased_nodes += found->size;
  if (build->aliased_nodes > MOST_ALIASED_NODES)
    fail(build, "LimitExceeded", here(build), "aliases add more than 1,000,000 values to the document");
  build->bytes += found->bytes;
  build->aliased_bytes += found->bytes;
  if (build->aliased_bytes > MOST_ALIASED_BYTES)
    fail(build, "LimitExceeded", here(build), "aliases add more than 16 MB of text to the document");
  reach_depth(build, depth + found->height);
  return found->node;
}

static tw_node read_node(builder *build, int depth);

static tw_node close_collection(builder *build, uint32_t first, tw_type type) {
  uint32_t count = build->pending.count - first;
  tw_node *children = TW_NEW_ARRAY(build->memory.scratch, tw_node, count);
  if (count) memcpy(children, build->pending.items + first, count * sizeof *children);
  build->pending.count = first;
  return (tw_node){.value = {.type = (uint8_t)type, .length = count}, .children = children};
}

static tw_node read_sequence(builder *build, int depth) {
  refuse_custom_tag(build, build->event.data.sequence_start.tag);
  uint32_t first = build->pending.count;
  while (next_event(build) != YAML_SEQUENCE_END_EVENT)
    TW_APPEND(build->memory.scratch, build->pending, tw_node, read_node(build, depth + 1));
  return close_collection(build, first, TW_SEQUENCE);
}

static tw_node read_key(builder *build, int depth, tw_position map) {
  if (build->event.type == YAML_MAPPING_START_EVENT)
    reject(build, map, "a value that begins with {{ must be in quotes, or YAML reads it as a map");
  tw_node key = read_node(build, depth + 1);
  if (tw_is_collection(key.value)) reject(build, key.position, "a key must be text, not a list or a map");
  return key;
}

/* Adds the pairs of `from` whose keys the map does not have yet. */
static void merge_map(builder *build, tw_names *taken, const tw_node *from) {
  if (from->value.type != TW_MAP) reject(build, from->position, "<< takes a map, or a list of maps");
  TW_EACH_CHILD(child, from) {
    uint32_t count = taken->count;
    if (tw_names_intern(build->memory.scratch, taken, child->key) == count)
      *TW_PUSH(build->memory.scratch, build->pending) = *child;
  }
}

static tw_node expand_merge(builder *build, const tw_node *map, const tw_node *merge) {
  tw_names taken = {0};
  TW_EACH_CHILD(child, map) tw_names_intern(build->memory.scratch, &taken, child->key);
  uint32_t first = build->pending.count;
  TW_EACH_CHILD(child, map) {
    if (child != merge)
      *TW_PUSH(build->memory.scratch, build->pending) = *child;
    else if (merge->value.type != TW_SEQUENCE)
      merge_map(build, &taken, merge);
    else
      TW_EACH_CHILD(part, merge) merge_map(build, &taken, part);
  }
  return close_collection(build, first, TW_MAP);
}

static tw_node read_map(builder *build, int depth) {
  refuse_custom_tag(build, build->event.data.mapping_start.tag);
  tw_position opening = here(build);
  uint32_t first = build->pending.count, merge = TW_NONE;
  while (next_event(build) != YAML_MAPPING_END_EVENT) {
    bool plain = build->event.type == YAML_SCALAR_EVENT && build->event.data.scalar.plain_implicit;
    tw_node key = read_key(build, depth, opening);
    if (plain && tw_text_starts(key.written, tw_text_of(NO_BREAK_SPACE)))
      reject(build, key.position, "a no-break space comes before this key, where YAML needs plain spaces");
    if (plain && tw_text_is(key.written, "<<")) merge = build->pending.count - first;
    next_event(build);
    tw_node child = read_node(build, depth + 1);
    child.key = key.written;
    child.key_line = key.position.line;
    child.key_column = key.position.column;
    *TW_PUSH(build->memory.scratch, build->pending) = child;
  }
  tw_node map = close_collection(build, first, TW_MAP);
  tw_refuse_duplicate_keys(build->memory.scratch, &map);
  return merge == TW_NONE ? map : expand_merge(build, &map, &map.children[merge]);
}

static anchor *open_anchor(builder *build) {
  const yaml_event_t *event = &build->event;
  const yaml_char_t *name = event->type == YAML_SCALAR_EVENT           ? event->data.scalar.anchor
                            : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                                       : event->data.mapping_start.anchor;
  if (!name) return NULL;
  anchor *opened = TW_NEW(build->memory.scratch, anchor);
  tw_names_put(build->memory.scratch, &build->anchors, tw_text_of((const char *)name), opened);
  return opened;
}

static tw_node read_node(builder *build, int depth) {
  yaml_event_type_t type = build->event.type;
  if (type == YAML_ALIAS_EVENT) return read_alias(build, depth);
  tw_position position = here(build);
  anchor *anchored = open_anchor(build);
  uint64_t nodes_before = build->nodes++, bytes_before = build->bytes;
  int deepest_outside = build->deepest;
  build->deepest = 0;
  reach_depth(build, depth);
  tw_node node = type == YAML_SCALAR_EVENT           ? read_scalar(build)
                 : type == YAML_SEQUENCE_START_EVENT ? read_sequence(build, depth)
                                                     : read_map(build, depth);
  node.position = position;
  if (anchored)
    *anchored = (anchor){node, build->nodes - nodes_before, build->bytes - bytes_before, build->deepest - depth, true};
  reach_depth(build, deepest_outside);
  return node;
}

static void read_stream(builder *build, tw_node *root) {
  next_event(build);
  if (next_event(build) == YAML_STREAM_END_EVENT) reject(build, tw_place_at(build->source, 1, 1), "the file is empty");
  next_event(build);
  *root = read_node(build, 0);
  next_event(build);
  if (next_event(build) != YAML_STREAM_END_EVENT)
    reject(build, here(build), "a second YAML document begins here; a file holds only one");
}

const tw_node *tw_parse_yaml(const tw_source *source, tw_document_memory memory) {
  tw_context *context = memory.keep->context;
  tw_node *root = TW_NEW(memory.scratch, tw_node);
  builder *build = TW_NEW(memory.scratch, builder);
  build->source = source;
  build->memory = memory;
  build->unchecked = source->text.bytes;
  if (!yaml_parser_initialize(&build->parser)) tw_raise_no_memory(context);
  yaml_parser_set_input_string(&build->parser, (const unsigned char *)source->text.bytes, source->text.length);
  tw_guard guard;
  TW_ATTEMPT(context, &guard) read_stream(build, root);
  yaml_event_delete(&build->event);
  yaml_parser_delete(&build->parser);
  tw_propagate(&guard);
  return root;
}
