/* Builds the tree from libyaml's events, so that depth and alias growth are counted as they happen. */
#include "base/number.h"
#include "base/unicode.h"
#include "document/document.h"
#include <math.h>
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
  yaml_mark_t end; /* of the last thing that was typed. A block's end event lies further on, after any comments. */
  TW_VECTOR(tw_node) pending; /* the children of every open collection */
  tw_names anchors;
  uint64_t nodes, aliased_nodes, bytes, aliased_bytes;
  int deepest;           /* within the node being read */
  const char *unchecked; /* the first line that has not been searched for hidden items */
  uint32_t line;         /* its index */
} builder;

static tw_position span_of(const builder *build, yaml_mark_t start, yaml_mark_t end) {
  return (tw_position){build->source, (uint32_t)start.line + 1, (uint32_t)start.column + 1, (uint32_t)end.line + 1,
                       (uint32_t)end.column + 1};
}

#define REJECT(build, position, ...) tw_raise((build)->memory.keep->context, "InvalidDefinition", position, __VA_ARGS__)

#define NO_BREAK_SPACE "\u00A0"
#define NO_BREAK_INDENT "a no-break space indents this line, where YAML needs plain spaces"
#define NO_BREAK_FIX "replace it with a plain space"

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

#define SYNTAX_FAULT(reason, advice, fix) TW_FAULT(reason, "invalid YAML: {problem:%s}%s" advice, fix)

/* libyaml words its faults in terms of its own grammar. This gives the format for the likeliest cause. */
static const char *likely_fault(const builder *build) {
  size_t line_index = build->parser.problem_mark.line;
  tw_text line = line_at(build, line_index);
  if (strspn(line.bytes, " \t") > strspn(line.bytes, " "))
    return SYNTAX_FAULT("indent-tab", "; indent with spaces, not tabs", "indent with spaces, not tabs");
  if (has_no_break_indent(line)) return SYNTAX_FAULT("space-no-break", "; " NO_BREAK_INDENT, NO_BREAK_FIX);
  if (tw_text_find(line, tw_text_of(": {%")) != TW_ABSENT || tw_text_find(line, tw_text_of("- {%")) != TW_ABSENT)
    return SYNTAX_FAULT("template-unquoted", "; put a template that begins with {%% in quotes",
                        "put the template in quotes");
  if (tw_text_starts(line, tw_text_of("```")))
    return SYNTAX_FAULT("markdown-fence", "; remove the Markdown fence", "remove the Markdown fence");
  if (has_no_break_space_after_key(line) ||
      (line_index && has_no_break_space_after_key(line_at(build, line_index - 1))))
    return SYNTAX_FAULT("space-no-break",
                        "; a no-break space follows a key's colon here or just above, where YAML needs a plain space",
                        NO_BREAK_FIX);
  /* libyaml has no codes for its faults, only these texts. */
  if (strstr(build->parser.problem, "mapping values"))
    return SYNTAX_FAULT("colon-unquoted", "; put text that holds \": \" in quotes",
                        "put text that holds \": \" in quotes");
  return SYNTAX_FAULT("yaml-invalid", "", TW_MEND_SYNTAX);
}

static _Noreturn void fail_in_parser(const builder *build) {
  const yaml_parser_t *parser = &build->parser;
  if (parser->error == YAML_MEMORY_ERROR || !parser->problem) tw_raise_no_memory(build->memory.keep->context);
  bool is_bad_character = parser->error == YAML_READER_ERROR;
  tw_position position = is_bad_character ? tw_position_at(build->source, parser->problem_offset)
                                          : span_of(build, parser->problem_mark, parser->problem_mark);
  position.end_column++;
  tw_text during = tw_text_of("");
  if (parser->context && !is_bad_character)
    during = tw_arena_print(build->memory.scratch, " %s that begins on line %zu", parser->context,
                            parser->context_mark.line + 1);
  REJECT(build, position,
         is_bad_character ? SYNTAX_FAULT("yaml-invalid", "", "remove this character") : likely_fault(build),
         parser->problem, during.bytes);
}

static yaml_event_type_t next_event(builder *build) {
  yaml_event_t *event = &build->event;
  yaml_event_delete(event);
  if (!yaml_parser_parse(&build->parser, event)) fail_in_parser(build);
  if (event->type == YAML_SCALAR_EVENT || event->end_mark.index > event->start_mark.index) build->end = event->end_mark;
  return event->type;
}

static tw_position here(const builder *build) { return span_of(build, build->event.start_mark, build->event.end_mark); }

static void refuse_custom_tag(const builder *build, const yaml_char_t *tag) {
  static const char *const known[] = {YAML_STR_TAG,   YAML_SEQ_TAG,  YAML_MAP_TAG,  YAML_INT_TAG,
                                      YAML_FLOAT_TAG, YAML_BOOL_TAG, YAML_NULL_TAG, NULL};
  if (tag && tw_text_among(tw_text_of((const char *)tag), known) < 0)
    REJECT(build, here(build),
           TW_FAULT("tag-unsupported", "custom YAML tags are not supported; put text that begins with ! in quotes",
                    "put text that begins with ! in quotes"));
}

/* Whether `line` has a no-break space in its indentation, and then begins an item of a list. */
static bool is_hidden_item(tw_text line) {
  return has_no_break_indent(line) && strncmp(line.bytes + strspn(line.bytes, " " NO_BREAK_SPACE), "- ", 2) == 0;
}

/* To YAML a no-break space is a letter, so an item that one indents would silently join the text above it. */
static void refuse_hidden_items(builder *build, tw_text text) {
  if (build->event.start_mark.line == build->event.end_mark.line && !tw_text_starts(text, tw_text_of(NO_BREAK_SPACE)))
    return;
  if (tw_text_find(text, tw_text_of(NO_BREAK_SPACE)) == TW_ABSENT) return;
  for (; build->line <= build->event.end_mark.line && *build->unchecked; build->line++) {
    tw_text line = {build->unchecked, strcspn(build->unchecked, "\n")};
    if (build->line >= build->event.start_mark.line && is_hidden_item(line))
      REJECT(build, tw_place_at(build->source, build->line + 1, 1),
             TW_FAULT("space-no-break", NO_BREAK_INDENT, NO_BREAK_FIX));
    build->unchecked += line.length + (line.bytes[line.length] == '\n');
  }
}

enum { LONGEST_NUMBER = 64 };

static bool read_in_base(tw_text digits, int base, tw_value *number) {
  int64_t total = 0;
  for (size_t index = 0; index < digits.length; index++) {
    char byte = tw_ascii_lower(digits.bytes[index]);
    int digit = tw_is_digit(byte) ? byte - '0' : tw_is_letter(byte) ? byte - 'a' + 10 : base;
    if (digit >= base || total > (INT64_MAX - digit) / base) return false;
    total = total * base + digit;
  }
  *number = tw_integer(total);
  return digits.length > 0;
}

static bool read_decimal(tw_text text, tw_value *number) {
  if (tw_read_number(text, number) != text.length) return false;
  tw_text digits = tw_text_from(text, text.bytes[0] == '-');
  bool whole = true;
  for (size_t index = 0; index < digits.length; index++) whole &= tw_is_digit(digits.bytes[index]);
  /* 007 and a number too long for 64 bits are labels, not quantities. */
  if (whole) return number->type == TW_INTEGER && (digits.length == 1 || digits.bytes[0] != '0');
  *number = tw_number(tw_as_double(*number));
  return true;
}

static bool read_yaml_number(tw_text text, tw_value *number) {
  if (text.length > LONGEST_NUMBER || text.bytes[0] == '_') return false;
  char bytes[LONGEST_NUMBER];
  tw_text bare = {bytes, 0};
  for (size_t index = 0; index < text.length; index++)
    if (text.bytes[index] != '_') bytes[bare.length++] = text.bytes[index];
  if (tw_text_starts(bare, tw_text_of("0x"))) return read_in_base(tw_text_from(bare, 2), 16, number);
  if (tw_text_starts(bare, tw_text_of("0o"))) return read_in_base(tw_text_from(bare, 2), 8, number);
  return bare.length && read_decimal(bare, number);
}

/* libyaml gives an unquoted scalar no type, and YAML 1.1's rules would turn `no` and `n` into booleans. */
static tw_value type_plain_scalar(tw_text text) {
  if (text.length > strlen("false") && tw_is_letter(text.bytes[0])) return tw_string(text);
  if (text.length == 0 || tw_text_is(text, "~") || tw_text_is_any_case(text, "null")) return tw_null();
  if (tw_text_is_any_case(text, "true")) return tw_boolean(true);
  if (tw_text_is_any_case(text, "false")) return tw_boolean(false);
  if (tw_text_is_any_case(text, ".inf")) return tw_number(INFINITY);
  if (tw_text_is_any_case(text, "-.inf")) return tw_number(-INFINITY);
  tw_value number;
  return read_yaml_number(text, &number) ? number : tw_string(text);
}

static tw_node read_scalar(builder *build) {
  const yaml_char_t *tag = build->event.data.scalar.tag;
  refuse_custom_tag(build, tag);
  tw_text text = {(const char *)build->event.data.scalar.value, build->event.data.scalar.length};
  yaml_scalar_style_t style = build->event.data.scalar.style;
  bool has_escapes = style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
  if (has_escapes && tw_utf8_first_invalid(text) != TW_ABSENT)
    REJECT(build, here(build), TW_FAULT("text-nul", "text cannot hold a NUL character", "remove it"));
  if (style == YAML_PLAIN_SCALAR_STYLE) refuse_hidden_items(build, text);
  /* The file's text is composed already, but not what its escapes spell. */
  if (has_escapes) text = tw_compose(build->memory.scratch, text);
  text = tw_arena_copy(build->memory.keep, text);
  build->bytes += text.length;
  bool typed = tag ? strcmp((const char *)tag, YAML_STR_TAG) != 0 : style == YAML_PLAIN_SCALAR_STYLE;
  return (tw_node){.value = typed ? type_plain_scalar(text) : tw_string(text), .written = text};
}

static void reach_depth(builder *build, int depth) {
  if (depth > build->deepest) build->deepest = depth;
  if (depth > TW_DEEPEST) tw_raise(build->memory.keep->context, "LimitExceeded", here(build), TW_TOO_DEEP, TW_DEEPEST);
}

static _Noreturn void refuse_aliases(const builder *build, const char *limit) {
  tw_raise(build->memory.keep->context, "LimitExceeded", here(build),
           TW_FAULT("aliases-too-large", "aliases add more than {limit:%s} to the document", "use fewer aliases"),
           limit);
}

static tw_node read_alias(builder *build, int depth) {
  const anchor *found = tw_names_get(&build->anchors, tw_text_of((const char *)build->event.data.alias.anchor));
  if (!found)
    REJECT(build, here(build),
           TW_FAULT("anchor-unknown", "this alias names no anchor; put text that begins with * in quotes",
                    "put text that begins with * in quotes"));
  if (!found->complete)
    REJECT(build, here(build),
           TW_FAULT("alias-cycle", "this alias is inside the very thing it names", "write the value out here"));
  build->nodes += found->size;
  build->aliased_nodes += found->size;
  if (build->aliased_nodes > MOST_ALIASED_NODES) refuse_aliases(build, "1,000,000 values");
  build->bytes += found->bytes;
  build->aliased_bytes += found->bytes;
  if (build->aliased_bytes > MOST_ALIASED_BYTES) refuse_aliases(build, "16 MB of text");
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
    REJECT(build, map,
           TW_FAULT("template-unquoted", "a value that begins with {{ must be in quotes, or YAML reads it as a map",
                    "put the value in quotes"));
  tw_node key = read_node(build, depth + 1);
  if (tw_is_collection(key.value))
    REJECT(build, key.position,
           TW_FAULT("key-not-text", "a key must be text, not a list or a map", "make it text, in quotes"));
  return key;
}

/* Adds the pairs of `from` whose keys the map does not have yet. */
static void merge_map(builder *build, tw_names *taken, const tw_node *from) {
  if (from->value.type != TW_MAP)
    REJECT(build, from->position,
           TW_FAULT("merge-invalid", "<< takes a map, or a list of maps", "give it a map, or the alias of one"));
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
      REJECT(build, key.position,
             TW_FAULT("space-no-break", "a no-break space comes before this key, where YAML needs plain spaces",
                      NO_BREAK_FIX));
    if (plain && tw_text_is(key.written, "<<")) merge = build->pending.count - first;
    next_event(build);
    tw_node child = read_node(build, depth + 1);
    tw_set_key(&child, key.written, key.position);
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
  yaml_mark_t start = build->event.start_mark;
  anchor *anchored = open_anchor(build);
  uint64_t nodes_before = build->nodes++, bytes_before = build->bytes;
  int deepest_outside = build->deepest;
  build->deepest = 0;
  reach_depth(build, depth);
  tw_node node = type == YAML_SCALAR_EVENT           ? read_scalar(build)
                 : type == YAML_SEQUENCE_START_EVENT ? read_sequence(build, depth)
                                                     : read_map(build, depth);
  node.position = span_of(build, start, build->end);
  if (anchored)
    *anchored = (anchor){node, build->nodes - nodes_before, build->bytes - bytes_before, build->deepest - depth, true};
  reach_depth(build, deepest_outside);
  return node;
}

static void read_stream(builder *build, tw_node *root) {
  next_event(build);
  if (next_event(build) == YAML_STREAM_END_EVENT) REJECT(build, tw_place_at(build->source, 1, 1), TW_FILE_EMPTY);
  next_event(build);
  *root = read_node(build, 0);
  next_event(build);
  if (next_event(build) != YAML_STREAM_END_EVENT)
    REJECT(build, here(build),
           TW_FAULT("document-extra", "a second YAML document begins here; a file holds only one",
                    "remove this line, or move what follows to a file of its own"));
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
