/* Bytes as editors save them, to the one form that every parser reads. */
#include "base/unicode.h"
#include "document/files.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00 };

static bool begins_with(tw_text bytes, const char *mark, size_t length) {
  return tw_text_starts(bytes, (tw_text){mark, length});
}

static int32_t unit_at(tw_text bytes, size_t offset) {
  size_t high_byte = bytes.bytes[0] == '\xFE' ? 0 : 1;
  return (unsigned char)bytes.bytes[offset + high_byte] << 8 | (unsigned char)bytes.bytes[offset + 1 - high_byte];
}

static _Noreturn void reject_utf16(tw_buffer *decoded, const char *path) {
  tw_source so_far = {path, tw_buffer_text(decoded), NULL};
  tw_raise(decoded->arena->context, "InvalidDefinition", tw_position_at(&so_far, decoded->length),
           TW_FAULT("encoding-invalid", "the UTF-16 text is broken here: half of a character is missing",
                    "save it as UTF-8"));
}

static tw_text from_utf16(tw_arena *arena, const char *path, tw_text bytes) {
  tw_buffer decoded = tw_buffer_make(arena);
  for (size_t offset = 2; offset < bytes.length; offset += 2) {
    if (offset + 2 > bytes.length) reject_utf16(&decoded, path);
    int32_t character = unit_at(bytes, offset);
    if ((character & SURROGATE_MASK) == LOW_SURROGATE) reject_utf16(&decoded, path);
    if ((character & SURROGATE_MASK) == HIGH_SURROGATE) {
      offset += 2;
      int32_t low = offset + 2 <= bytes.length ? unit_at(bytes, offset) : 0;
      if ((low & SURROGATE_MASK) != LOW_SURROGATE) reject_utf16(&decoded, path);
      character = 0x10000 + ((character - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
    }
    tw_utf8_add(&decoded, character);
  }
  return tw_buffer_text(&decoded);
}

/* Where files were joined, a later one's byte-order mark begins a line. */
static size_t after_marks(tw_text text, size_t offset) {
  while (begins_with(tw_text_from(text, offset), "\xEF\xBB\xBF", 3)) offset += 3;
  return offset;
}

/* CR CR LF is what a CRLF becomes when it is written through a Windows text stream. */
static size_t line_end_length(tw_text rest) {
  return begins_with(rest, "\r\r\n", 3) ? 3 : begins_with(rest, "\r\n", 2) ? 2 : 1;
}

static tw_text with_plain_lines(tw_arena *arena, tw_text text) {
  char *bytes = tw_arena_take(arena, text.length + 1);
  size_t length = 0;
  for (size_t offset = after_marks(text, 0); offset < text.length;) {
    char byte = text.bytes[offset];
    bool ends_line = byte == '\r' || byte == '\n';
    bytes[length++] = (char)(ends_line ? '\n' : byte);
    offset = ends_line ? after_marks(text, offset + line_end_length(tw_text_from(text, offset))) : offset + 1;
  }
  bytes[length] = '\0';
  return (tw_text){bytes, length};
}

/* Windows's `copy` ends a text with a Ctrl-Z, and an editor may then add a line end. */
static tw_text without_end_mark(tw_text text) {
  size_t end = text.length;
  while (end && (text.bytes[end - 1] == '\n' || text.bytes[end - 1] == '\r')) end--;
  if (!end || text.bytes[end - 1] != '\x1A') return text;
  while (end && text.bytes[end - 1] == '\x1A') end--;
  return tw_text_slice(text, 0, end);
}

static void refuse_other_formats(tw_context *context, const char *path, tw_text bytes) {
  static const struct {
    const char *mark;
    size_t length;
    const char *what;
  } formats[] = {{"PK\3\4", 4, "an archive, such as .xlsx, .ods or .docx"},
                 {"\xD0\xCF\x11\xE0", 4, "an Office file, such as .xls or .doc"},
                 {"{\\rtf1", 6, "rich text"},
                 {"\xFF\xFE\0\0", 4, "UTF-32"},
                 {"\0\0\xFE\xFF", 4, "UTF-32"}};
  for (size_t index = 0; index < TW_COUNT(formats); index++)
    if (begins_with(bytes, formats[index].mark, formats[index].length))
      tw_raise(
          context, "InvalidDefinition", tw_place_at(&(tw_source){.path = path}, 1, 1),
          TW_FAULT("encoding-invalid", "this file is %s; save it as plain text or CSV, in UTF-8", "save it as UTF-8"),
          formats[index].what);
}

static bool is_all_nul(tw_text text) {
  for (size_t offset = 0; offset < text.length; offset++)
    if (text.bytes[offset]) return false;
  return true;
}

static void check_utf8(tw_context *context, const tw_source *source) {
  size_t offset = tw_utf8_first_invalid(source->text);
  if (offset == TW_ABSENT) return;
  tw_position position = tw_position_at(source, offset);
  tw_text rest = tw_text_from(source->text, offset);
  if (is_all_nul(rest))
    tw_raise(context, "InvalidDefinition", position,
             TW_FAULT("encoding-invalid",
                      "the file ends in NUL bytes, as after a crash or a broken copy; some of it may be lost",
                      "restore it from a copy"));
  /* In UTF-16 an accent may come before the first NUL. */
  if (memchr(rest.bytes, 0, rest.length < 2 ? 1 : 2))
    tw_raise(context, "InvalidDefinition", position,
             TW_FAULT("encoding-invalid",
                      "a NUL byte: this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8",
                      "save it as UTF-8"));
  tw_raise(context, "InvalidDefinition", position,
           TW_FAULT("encoding-invalid",
                    "byte 0x%02X is not UTF-8: the file may be in Windows-1252 or Latin-1; save it as UTF-8",
                    "save it as UTF-8"),
           (unsigned char)rest.bytes[0]);
}

tw_source *tw_decode_source(tw_arena *arena, const char *path, tw_text bytes) {
  refuse_other_formats(arena->context, path, bytes);
  if (begins_with(bytes, "\xFF\xFE", 2) || begins_with(bytes, "\xFE\xFF", 2)) bytes = from_utf16(arena, path, bytes);
  tw_source *source = TW_NEW(arena, tw_source);
  source->path = tw_arena_copy(arena, tw_text_of(path)).bytes;
  source->text = with_plain_lines(arena, without_end_mark(bytes));
  check_utf8(arena->context, source);
  return source;
}
