#include "document/json_scan.h"

#include "base/unicode.h"
#include "base/value.h"

enum { FIRST_COMBINING_MARK = 0x300 };

typedef struct scanner {
  const tw_source *source;
  tw_arena *scratch;
  const char *cursor; /* the text is terminated, and holds no other NUL */
  uint32_t line, column;
  TW_VECTOR(tw_json_token) tokens;
} scanner;

static tw_position here(const scanner *scan) { return tw_place_at(scan->source, scan->line, scan->column); }

static _Noreturn void fail_at(const scanner *scan, tw_position position, const char *cause) {
  tw_raise(scan->scratch->context, "InvalidDefinition", position, "invalid JSON: %s", cause);
}

static _Noreturn void fail_expecting(const scanner *scan, const char *expected) {
  const char *cursor = scan->cursor;
  if (cursor[0] == '/' && (cursor[1] == '/' || cursor[1] == '*')) fail_at(scan, here(scan), "JSON has no comments");
  if (cursor[0] == '\'' || strncmp(cursor, "\u201C", 3) == 0 || strncmp(cursor, "\u201D", 3) == 0)
    fail_at(scan, here(scan), "strings and keys take straight double quotes");
  if (strncmp(cursor, "\u00A0", 2) == 0) fail_at(scan, here(scan), "a no-break space, where only a plain one will do");
  if (strncmp(cursor, "```", 3) == 0) fail_at(scan, here(scan), "remove the Markdown fence");
  tw_arena *scratch = scan->scratch;
  size_t size = 0;
  int32_t character = *cursor ? tw_utf8_next(tw_text_of(cursor), &size) : 0;
  tw_text found = !character                            ? tw_text_of("the end of the file")
                  : character > ' ' && character < 0x7F ? tw_arena_print(scratch, "\"%c\"", *cursor)
                                                        : tw_arena_print(scratch, "the character U+%04X", character);
  fail_at(scan, here(scan), tw_arena_print(scratch, "expected %s, found %s", expected, found.bytes).bytes);
}

static void advance(scanner *scan) {
  char byte = *scan->cursor++;
  if (byte == '\n') {
    scan->line++;
    scan->column = 1;
  } else if ((byte & 0xC0) != 0x80) {
    scan->column++;
  }
}

static bool accept(scanner *scan, char byte) {
  if (*scan->cursor != byte) return false;
  advance(scan);
  return true;
}

static void skip_space(scanner *scan) {
  while (*scan->cursor == ' ' || *scan->cursor == '\n' || *scan->cursor == '\t') advance(scan);
}

static tw_json_token *begin_token(scanner *scan) {
  tw_json_token *token = TW_PUSH(scan->scratch, scan->tokens);
  *token = (tw_json_token){(uint32_t)(scan->cursor - scan->source->text.bytes), 0, scan->line, scan->column, false};
  return token;
}

static unsigned scan_hexadecimal(scanner *scan, tw_position escape) {
  static const char digits[] = "0123456789abcdef";
  unsigned unit = 0;
  for (int index = 0; index < 4; index++, advance(scan)) {
    const char *digit = *scan->cursor ? strchr(digits, tw_ascii_lower(*scan->cursor)) : NULL;
    if (!digit) fail_at(scan, escape, "\\u takes four hexadecimal digits");
    unit = unit * 16 + (unsigned)(digit - digits);
  }
  return unit;
}

static void scan_escape(scanner *scan) {
  tw_position escape = here(scan);
  advance(scan);
  if (!accept(scan, 'u')) {
    if (!*scan->cursor || !strchr("\"\\/bfnrt", *scan->cursor))
      fail_at(scan, escape, "unknown escape; write \\\\ for a backslash");
    advance(scan);
    return;
  }
  unsigned unit = scan_hexadecimal(scan, escape);
  if (unit == 0) fail_at(scan, escape, "text cannot hold \\u0000");
  scan->tokens.items[scan->tokens.count - 1].may_compose |= unit >= FIRST_COMBINING_MARK;
  if ((unit & 0xF800) != 0xD800) return;
  if (unit >= 0xDC00 || !accept(scan, '\\') || !accept(scan, 'u') ||
      (scan_hexadecimal(scan, escape) & 0xFC00) != 0xDC00)
    fail_at(scan, escape, "this escape is half of a surrogate pair");
}

static void scan_string(scanner *scan) {
  tw_position opening = here(scan);
  advance(scan);
  while (!accept(scan, '"')) {
    unsigned char byte = (unsigned char)*scan->cursor;
    if (byte == '\0' || byte == '\n') fail_at(scan, opening, "this string is not closed on its line");
    if (byte < ' ') fail_at(scan, here(scan), "a tab or control character in a string must be escaped");
    if (byte == '\\')
      scan_escape(scan);
    else
      advance(scan);
  }
}

static void scan_digits(scanner *scan) {
  if (!tw_is_digit(*scan->cursor)) fail_expecting(scan, "a digit");
  while (tw_is_digit(*scan->cursor)) advance(scan);
}

static void scan_number(scanner *scan) {
  accept(scan, '-');
  if (scan->cursor[0] == '0' && tw_is_digit(scan->cursor[1])) fail_at(scan, here(scan), "a number cannot begin with 0");
  scan_digits(scan);
  if (accept(scan, '.')) scan_digits(scan);
  if (!accept(scan, 'e') && !accept(scan, 'E')) return;
  if (!accept(scan, '+')) accept(scan, '-');
  scan_digits(scan);
}

static void scan_word(scanner *scan) {
  static const char *const words[] = {"true", "false", "null", NULL};
  size_t length = 0;
  while (tw_is_letter(scan->cursor[length])) length++;
  if (tw_text_among((tw_text){scan->cursor, length}, words) < 0) fail_expecting(scan, "a value");
  while (length--) advance(scan);
}

static void scan_key(scanner *scan) {
  if (*scan->cursor != '"') fail_expecting(scan, "a key in double quotes");
  begin_token(scan);
  scan_string(scan);
  skip_space(scan);
  if (!accept(scan, ':')) fail_expecting(scan, "\":\"");
}

static void scan_value(scanner *scan, int depth);

static void scan_collection(scanner *scan, int depth) {
  char closing = *scan->cursor == '{' ? '}' : ']';
  if (depth >= TW_DEEPEST)
    tw_raise(scan->scratch->context, "LimitExceeded", here(scan), "the document nests more than %d deep", TW_DEEPEST);
  advance(scan);
  skip_space(scan);
  if (accept(scan, closing)) return;
  for (;;) {
    if (closing == '}') scan_key(scan);
    scan_value(scan, depth + 1);
    if (accept(scan, closing)) return;
    tw_position comma = here(scan);
    if (!accept(scan, ',')) fail_expecting(scan, closing == '}' ? "\",\" or \"}\"" : "\",\" or \"]\"");
    skip_space(scan);
    if (*scan->cursor == closing) fail_at(scan, comma, "a trailing comma; remove it");
  }
}

static void scan_value(scanner *scan, int depth) {
  skip_space(scan);
  tw_json_token *token = begin_token(scan);
  char first = *scan->cursor;
  if (first == '{' || first == '[') {
    scan_collection(scan, depth);
  } else if (first == '"') {
    scan_string(scan);
  } else {
    (first == '-' || tw_is_digit(first) ? scan_number : scan_word)(scan);
    token->length = (uint32_t)(scan->cursor - scan->source->text.bytes) - token->offset;
  }
  skip_space(scan);
}

const tw_json_token *tw_scan_json(const tw_source *source, tw_arena *scratch) {
  scanner scan = {.source = source, .scratch = scratch, .cursor = source->text.bytes, .line = 1, .column = 1};
  skip_space(&scan);
  if (!*scan.cursor) tw_raise(scratch->context, "InvalidDefinition", tw_place_at(source, 1, 1), "the file is empty");
  scan_value(&scan, 0);
  if (*scan.cursor) fail_expecting(&scan, "the end of the file");
  return scan.tokens.items;
}
