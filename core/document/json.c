/* JSON. cJSON keeps no positions and accepts text that is not JSON, so the structure is read here, strictly and with
 * the span of each key and value. cJSON decodes the strings that have escapes. */
#include "base/number.h"
#include "base/unicode.h"
#include "document/document.h"
#include <cJSON.h>
#include <math.h>

typedef struct scanner {
  const tw_source *source;
  tw_document_memory memory;
  const char *cursor; /* the text is terminated, and holds no other NUL */
  /* The start of the line, moved on by one for each byte since then that continues a character. The cursor's distance
   * from it is therefore the column. */
  const char *margin;
  uint32_t line;
  TW_VECTOR(tw_node) members; /* those read so far of each collection that is open */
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
  while (*cursor == ' ' || *cursor == '\t') cursor++;
  for (; *cursor == '\n'; cursor += strspn(cursor, " \t")) {
    scan->line++;
    scan->margin = ++cursor;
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

static void scan_escape(scanner *scan) {
  tw_position escape = here(scan);
  scan->cursor++;
  if (!accept(scan, 'u')) {
    if (!*scan->cursor || !strchr("\"\\/bfnrt", *scan->cursor))
      REJECT(scan, escape,
             JSON_FAULT("escape-unknown", "unknown escape; write \\\\ for a backslash", "write \\\\ for a backslash"));
    scan->cursor++;
    return;
  }
  unsigned unit = scan_hexadecimal(scan, escape);
  if (unit == 0)
    REJECT(scan, up_to_here(scan, escape), JSON_FAULT("text-nul", "text cannot hold \\u0000", "remove it"));
  if ((unit & 0xF800) != 0xD800) return;
  if (unit >= 0xDC00 || !accept(scan, '\\') || !accept(scan, 'u') ||
      (scan_hexadecimal(scan, escape) & 0xFC00) != 0xDC00)
    REJECT(scan, up_to_here(scan, escape),
           JSON_FAULT("surrogate-unpaired", "this escape is half of a surrogate pair", "write the character itself"));
}

static bool is_plain_ascii(unsigned char byte) { return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\'; }

/* Whether the same is true of all eight bytes of a word. */
static bool are_plain_ascii(uint64_t bytes) {
  const uint64_t ones = UINT64_C(0x0101010101010101), quotes = bytes ^ ones * '"', backslashes = bytes ^ ones * '\\';
  return !((bytes | (bytes - ones * ' ') | (quotes - ones) | (backslashes - ones)) & ones * 0x80);
}

/* Gives whether it has an escape. */
static bool scan_string(scanner *scan) {
  tw_position opening = here(scan);
  bool has_escape = false;
  for (scan->cursor++;;) {
    const char *cursor = scan->cursor, *end = scan->source->text.bytes + scan->source->text.length;
    while (end - cursor >= 8 && are_plain_ascii(tw_short_bytes((tw_text){cursor, 8}))) cursor += 8;
    while (is_plain_ascii((unsigned char)*cursor)) cursor++;
    scan->cursor = cursor;
    unsigned char byte = (unsigned char)*cursor;
    if (accept(scan, '"')) return has_escape;
    if (byte == '\\') {
      has_escape = true;
      scan_escape(scan);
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

/* The file's text is composed already, but not what its escapes spell. */
static tw_text unescaped(const scanner *scan, tw_text quoted) {
  char *plain = tw_arena_take(scan->memory.scratch, quoted.length);
  cJSON *string = cJSON_ParseWithLength(quoted.bytes, quoted.length);
  /* The scan has passed the string, so only memory can have failed. */
  if (!string) tw_raise_no_memory(scan->memory.keep->context);
  size_t length = strlen(string->valuestring);
  memcpy(plain, string->valuestring, length + 1);
  cJSON_Delete(string);
  return tw_compose(scan->memory.scratch, (tw_text){plain, length});
}

static tw_text read_string(scanner *scan) {
  const char *start = scan->cursor;
  bool has_escape = scan_string(scan);
  tw_text quoted = {start, (size_t)(scan->cursor - start)};
  return tw_arena_copy(scan->memory.keep,
                       has_escape ? unescaped(scan, quoted) : tw_text_slice(quoted, 1, quoted.length - 1));
}

static void scan_digits(scanner *scan) {
  if (!tw_is_digit(*scan->cursor)) fail_expecting(scan, "a digit");
  while (tw_is_digit(*scan->cursor)) scan->cursor++;
}

static tw_value read_number(scanner *scan) {
  const char *start = scan->cursor;
  tw_position position = here(scan);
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
  tw_value number;
  tw_read_number((tw_text){start, (size_t)(scan->cursor - start)}, &number);
  if (!isfinite(tw_as_double(number)))
    REJECT(scan, up_to_here(scan, position),
           TW_FAULT("number-not-finite", "this number is too large", "make it smaller"));
  return number;
}

static tw_value read_word(scanner *scan) {
  tw_text word = {scan->cursor, 0};
  while (tw_is_letter(word.bytes[word.length])) word.length++;
  if (!tw_text_is(word, "true") && !tw_text_is(word, "false") && !tw_text_is(word, "null"))
    fail_expecting(scan, "a value");
  scan->cursor += word.length;
  return tw_text_is(word, "null") ? tw_null() : tw_boolean(tw_text_is(word, "true"));
}

static void read_value(scanner *scan, tw_node *node, int depth);

static void read_member(scanner *scan, bool has_key, int depth) {
  tw_node member = {0};
  if (has_key) {
    tw_position start = here(scan);
    if (*scan->cursor != '"') fail_expecting(scan, "a key in double quotes");
    tw_text key = read_string(scan);
    tw_set_key(&member, key, up_to_here(scan, start));
    skip_space(scan);
    if (!accept(scan, ':')) fail_expecting(scan, "\":\"");
  }
  read_value(scan, &member, depth);
  *TW_PUSH(scan->memory.scratch, scan->members) = member;
}

static void read_collection(scanner *scan, tw_node *node, int depth) {
  bool is_map = *scan->cursor == '{';
  char closing = is_map ? '}' : ']';
  uint32_t first = scan->members.count;
  if (depth >= TW_DEEPEST) tw_raise(scan->memory.keep->context, "LimitExceeded", here(scan), TW_TOO_DEEP, TW_DEEPEST);
  scan->cursor++;
  skip_space(scan);
  while (!accept(scan, closing)) {
    read_member(scan, is_map, depth + 1);
    if (*scan->cursor == closing) continue;
    tw_position comma = here(scan);
    if (!accept(scan, ',')) fail_expecting(scan, is_map ? "\",\" or \"}\"" : "\",\" or \"]\"");
    skip_space(scan);
    if (*scan->cursor == closing)
      REJECT(scan, comma, JSON_FAULT("comma-trailing", "a trailing comma; remove it", "remove it"));
  }
  uint32_t count = scan->members.count - first;
  tw_node *children = tw_arena_take(scan->memory.scratch, count * sizeof *children);
  if (count) memcpy(children, scan->members.items + first, count * sizeof *children);
  scan->members.count = first;
  node->value = is_map ? tw_map(NULL, count) : tw_sequence(NULL, count);
  node->children = children;
  if (is_map) tw_refuse_duplicate_keys(scan->memory.scratch, node);
}

static void read_value(scanner *scan, tw_node *node, int depth) {
  skip_space(scan);
  const char *start = scan->cursor;
  tw_position position = here(scan);
  if (*start == '{' || *start == '[') {
    read_collection(scan, node, depth);
  } else if (*start == '"') {
    node->written = read_string(scan);
    node->value = tw_string(node->written);
  } else {
    node->value = *start == '-' || tw_is_digit(*start) ? read_number(scan) : read_word(scan);
    node->written = (tw_text){start, (size_t)(scan->cursor - start)};
  }
  node->position = up_to_here(scan, position);
  skip_space(scan);
}

const tw_node *tw_parse_json(const tw_source *source, tw_document_memory memory) {
  scanner scan = {source, memory, source->text.bytes, source->text.bytes, .line = 1};
  tw_node *root = TW_NEW(memory.scratch, tw_node);
  skip_space(&scan);
  if (!*scan.cursor) REJECT(&scan, tw_place_at(source, 1, 1), TW_FILE_EMPTY);
  read_value(&scan, root, 0);
  if (*scan.cursor) fail_expecting(&scan, "the end of the file");
  return root;
}
