/* JSON. cJSON keeps no positions and accepts text that is not JSON, so the text is first scanned strictly, for the span
 * of each key and value. cJSON's tree is then joined to those spans: both are in the order written. */
#include "base/number.h"
#include "base/unicode.h"
#include "document/document.h"
#include <cjson/cJSON.h>
#include <math.h>

enum { FIRST_COMBINING_MARK = 0x300 };

/* A key or a value. */
typedef struct token {
  uint32_t offset, line, column, end_line, end_column;
  bool may_compose; /* a string with an escape that may be an accent */
} token;

typedef struct scanner {
  const tw_source *source;
  tw_document_memory memory;
  const char *cursor; /* the text is terminated, and holds no other NUL */
  /* The start of the line, moved on by one for each byte since then that continues a character. The cursor's distance
   * from it is therefore the column. */
  const char *margin;
  uint32_t line;
  TW_VECTOR(token) tokens;
  char *for_cjson; /* a copy of the text in which each number is a bare 0 */
} scanner;

#define REJECT(scan, position, ...) tw_raise((scan)->memory.keep->context, "InvalidDefinition", position, __VA_ARGS__)
#define JSON_FAULT(reason, message, fix) TW_FAULT(reason, "invalid JSON: " message, fix)

static uint32_t column_of(const scanner *scan) { return (uint32_t)(scan->cursor - scan->margin) + 1; }

/* The character at the cursor. */
static tw_position here(const scanner *scan) {
  return (tw_position){scan->source, scan->line, column_of(scan), scan->line, column_of(scan) + 1};
}

static tw_position up_to_here(const scanner *scan, tw_position start) {
  return (tw_position){scan->source, start.line, start.column, scan->line, column_of(scan)};
}

static _Noreturn void fail_expecting(const scanner *scan, const char *expected) {
  const char *cursor = scan->cursor;
  if (cursor[0] == '/' && (cursor[1] == '/' || cursor[1] == '*'))
    REJECT(scan, here(scan), JSON_FAULT("json-comment", "JSON has no comments", "remove the comment"));
  if (cursor[0] == '\'' || strncmp(cursor, "\u201C", 3) == 0 || strncmp(cursor, "\u201D", 3) == 0)
    REJECT(scan, here(scan),
           JSON_FAULT("quotes-wrong", "strings and keys take straight double quotes", "write \" here"));
  if (strncmp(cursor, "\u00A0", 2) == 0)
    REJECT(scan, here(scan),
           JSON_FAULT("space-no-break", "a no-break space, where only a plain one will do",
                      "replace it with a plain space"));
  if (strncmp(cursor, "```", 3) == 0)
    REJECT(scan, here(scan), JSON_FAULT("markdown-fence", "remove the Markdown fence", "remove the Markdown fence"));
  tw_arena *scratch = scan->memory.scratch;
  size_t size = 0;
  int32_t character = *cursor ? tw_utf8_next(tw_text_of(cursor), &size) : 0;
  tw_text found = !character                            ? tw_text_of("the end of the file")
                  : character > ' ' && character < 0x7F ? tw_arena_print(scratch, "\"%c\"", *cursor)
                                                        : tw_arena_print(scratch, "the character U+%04X", character);
  REJECT(scan, here(scan), JSON_FAULT("json-invalid", "expected {expected:%s}, found {found:%s}", TW_MEND_SYNTAX),
         expected, found.bytes);
}

static bool accept(scanner *scan, char byte) {
  if (*scan->cursor != byte) return false;
  scan->cursor++;
  return true;
}

static void skip_space(scanner *scan) {
  const char *cursor = scan->cursor;
  for (; *cursor == ' ' || *cursor == '\n' || *cursor == '\t'; cursor++) {
    if (*cursor != '\n') continue;
    scan->line++;
    scan->margin = cursor + 1;
  }
  scan->cursor = cursor;
}

static unsigned scan_hexadecimal(scanner *scan, tw_position escape) {
  static const char digits[] = "0123456789abcdef";
  unsigned unit = 0;
  for (int index = 0; index < 4; index++, scan->cursor++) {
    const char *digit = *scan->cursor ? strchr(digits, tw_ascii_lower(*scan->cursor)) : NULL;
    if (!digit)
      REJECT(scan, up_to_here(scan, escape),
             JSON_FAULT("escape-incomplete", "\\u takes four hexadecimal digits",
                        "write four digits, or \\\\ for a backslash"));
    unit = unit * 16 + (unsigned)(digit - digits);
  }
  return unit;
}

/* Gives the UTF-16 unit of a \u escape, and 0 for any other. */
static unsigned scan_escape(scanner *scan) {
  tw_position escape = here(scan);
  scan->cursor++;
  if (!accept(scan, 'u')) {
    if (!*scan->cursor || !strchr("\"\\/bfnrt", *scan->cursor))
      REJECT(scan, escape,
             JSON_FAULT("escape-unknown", "unknown escape; write \\\\ for a backslash", "write \\\\ for a backslash"));
    scan->cursor++;
    return 0;
  }
  unsigned unit = scan_hexadecimal(scan, escape);
  if (unit == 0)
    REJECT(scan, up_to_here(scan, escape), JSON_FAULT("text-nul", "text cannot hold \\u0000", "remove it"));
  if ((unit & 0xF800) != 0xD800) return unit;
  if (unit >= 0xDC00 || !accept(scan, '\\') || !accept(scan, 'u') ||
      (scan_hexadecimal(scan, escape) & 0xFC00) != 0xDC00)
    REJECT(scan, up_to_here(scan, escape),
           JSON_FAULT("surrogate-unpaired", "this escape is half of a surrogate pair", "write the character itself"));
  return unit;
}

static bool is_plain_ascii(unsigned char byte) { return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\'; }

/* Gives whether an escape in it may be an accent. */
static bool scan_string(scanner *scan) {
  tw_position opening = here(scan);
  bool may_compose = false;
  for (scan->cursor++;;) {
    const char *cursor = scan->cursor;
    while (is_plain_ascii((unsigned char)*cursor)) cursor++;
    scan->cursor = cursor;
    unsigned char byte = (unsigned char)*cursor;
    if (accept(scan, '"')) return may_compose;
    if (byte == '\\') {
      may_compose |= scan_escape(scan) >= FIRST_COMBINING_MARK;
    } else if (byte >= 0x80) {
      scan->margin += byte < 0xC0;
      scan->cursor++;
    } else if (byte == '\0' || byte == '\n') {
      REJECT(scan, up_to_here(scan, opening),
             JSON_FAULT("string-unclosed", "this string is not closed on its line",
                        "end it with \", and write \\n for a line break in it"));
    } else {
      REJECT(scan, here(scan),
             JSON_FAULT("control-unescaped", "a tab or control character in a string must be escaped",
                        "write \\t for a tab, or remove it"));
    }
  }
}

static void scan_digits(scanner *scan) {
  if (!tw_is_digit(*scan->cursor)) fail_expecting(scan, "a digit");
  while (tw_is_digit(*scan->cursor)) scan->cursor++;
}

static void scan_number(scanner *scan) {
  const char *start = scan->cursor;
  accept(scan, '-');
  if (scan->cursor[0] == '0' && tw_is_digit(scan->cursor[1]))
    REJECT(
        scan, here(scan),
        JSON_FAULT("number-leading-zero", "a number cannot begin with 0", "remove the 0, or put the number in quotes"));
  scan_digits(scan);
  if (accept(scan, '.')) scan_digits(scan);
  if (accept(scan, 'e') || accept(scan, 'E')) {
    if (!accept(scan, '+')) accept(scan, '-');
    scan_digits(scan);
  }
  /* cJSON reads numbers through the locale, only 63 bytes of each, and as doubles. Their values come from the text. */
  char *blanked = scan->for_cjson + (start - scan->source->text.bytes);
  memset(blanked, ' ', (size_t)(scan->cursor - start));
  *blanked = '0';
}

static void scan_word(scanner *scan) {
  static const char *const words[] = {"true", "false", "null", NULL};
  size_t length = 0;
  while (tw_is_letter(scan->cursor[length])) length++;
  if (tw_text_among((tw_text){scan->cursor, length}, words) < 0) fail_expecting(scan, "a value");
  scan->cursor += length;
}

static void scan_value(scanner *scan, int depth);

static void scan_collection(scanner *scan, int depth) {
  char closing = *scan->cursor == '{' ? '}' : ']';
  if (depth >= TW_DEEPEST) tw_raise(scan->memory.keep->context, "LimitExceeded", here(scan), TW_TOO_DEEP, TW_DEEPEST);
  scan->cursor++;
  skip_space(scan);
  if (accept(scan, closing)) return;
  for (;;) {
    if (closing == '}') {
      if (*scan->cursor != '"') fail_expecting(scan, "a key in double quotes");
      scan_value(scan, depth);
      if (!accept(scan, ':')) fail_expecting(scan, "\":\"");
    }
    scan_value(scan, depth + 1);
    if (accept(scan, closing)) return;
    tw_position comma = here(scan);
    if (!accept(scan, ',')) fail_expecting(scan, closing == '}' ? "\",\" or \"}\"" : "\",\" or \"]\"");
    skip_space(scan);
    if (*scan->cursor == closing)
      REJECT(scan, comma, JSON_FAULT("comma-trailing", "a trailing comma; remove it", "remove it"));
  }
}

static void scan_value(scanner *scan, int depth) {
  skip_space(scan);
  uint32_t index = scan->tokens.count;
  *TW_PUSH(scan->memory.scratch, scan->tokens) =
      (token){(uint32_t)(scan->cursor - scan->source->text.bytes), scan->line, column_of(scan), 0, 0, false};
  char first = *scan->cursor;
  if (first == '{' || first == '[')
    scan_collection(scan, depth);
  else if (first == '"')
    scan->tokens.items[index].may_compose = scan_string(scan);
  else if (first == '-' || tw_is_digit(first))
    scan_number(scan);
  else
    scan_word(scan);
  scan->tokens.items[index].end_line = scan->line;
  scan->tokens.items[index].end_column = column_of(scan);
  skip_space(scan);
}

static tw_position span_of(const scanner *scan, const token *at) {
  return (tw_position){scan->source, at->line, at->column, at->end_line, at->end_column};
}

/* The file's text is composed already, but not what its escapes spell. */
static tw_text keep_string(const scanner *scan, const token *at, const char *string) {
  tw_text text = tw_text_of(string);
  return tw_arena_copy(scan->memory.keep, at->may_compose ? tw_compose(scan->memory.scratch, text) : text);
}

static const token *join_value(const scanner *scan, const token *at, const cJSON *item, tw_node *node);

static const token *join_children(const scanner *scan, const token *at, const cJSON *item, tw_node *node) {
  uint32_t count = (uint32_t)cJSON_GetArraySize(item);
  tw_node *child = TW_NEW_ARRAY(scan->memory.scratch, tw_node, count);
  node->value = item->type == cJSON_Object ? tw_map(NULL, count) : tw_sequence(NULL, count);
  node->children = child;
  for (const cJSON *member = item->child; member; member = member->next, child++) {
    if (node->value.type == TW_MAP) {
      tw_set_key(child, keep_string(scan, at, member->string), span_of(scan, at));
      at++;
    }
    at = join_value(scan, at, member, child);
  }
  if (node->value.type == TW_MAP) tw_refuse_duplicate_keys(scan->memory.scratch, node);
  return at;
}

/* Fills `node` from `item`, whose token is `at`, and gives the token that follows it. */
static const token *join_value(const scanner *scan, const token *at, const cJSON *item, tw_node *node) {
  node->position = span_of(scan, at);
  if (item->type == cJSON_Object || item->type == cJSON_Array) return join_children(scan, at + 1, item, node);
  node->written = (tw_text){scan->source->text.bytes + at->offset, at->end_column - at->column};
  if (item->type == cJSON_String) {
    node->written = keep_string(scan, at, item->valuestring);
    node->value = tw_string(node->written);
  } else if (item->type == cJSON_Number) {
    tw_read_number(node->written, &node->value);
    if (!isfinite(tw_as_double(node->value)))
      REJECT(scan, node->position, TW_FAULT("number-not-finite", "this number is too large", "make it smaller"));
  } else if (item->type != cJSON_NULL) {
    node->value = tw_boolean(item->type == cJSON_True);
  }
  return at + 1;
}

const tw_node *tw_parse_json(const tw_source *source, tw_document_memory memory) {
  scanner scan = {source, memory, source->text.bytes, source->text.bytes, .line = 1};
  scan.for_cjson = (char *)tw_arena_copy(memory.scratch, source->text).bytes;
  skip_space(&scan);
  if (!*scan.cursor) REJECT(&scan, tw_place_at(source, 1, 1), TW_FILE_EMPTY);
  scan_value(&scan, 0);
  if (*scan.cursor) fail_expecting(&scan, "the end of the file");
  tw_node *root = TW_NEW(memory.scratch, tw_node);
  const char *end = NULL;
  cJSON *tree = cJSON_ParseWithLengthOpts(scan.for_cjson, source->text.length + 1, &end, true);
  /* The scan has passed the text, so only memory can have failed. */
  if (!tree) tw_raise_no_memory(memory.keep->context);
  tw_guard guard;
  TW_ATTEMPT(memory.keep->context, &guard) join_value(&scan, scan.tokens.items, tree, root);
  cJSON_Delete(tree);
  tw_propagate(&guard);
  return root;
}
