/* Bytes as editors save them, to the one form that every parser reads. */
#include "base/unicode.h"
#include "document/files.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_MASK = 0xFC00, CONTROL_Z = 0x1A };

static bool begins_with(tw_text text, const char *start) { return tw_text_starts(text, tw_text_of(start)); }

/* Half a unit counts as a NUL, which is not text. */
static int32_t unit_at(tw_text bytes, size_t offset) {
  if (offset + 2 > bytes.length) return 0;
  size_t high_byte = bytes.bytes[0] == '\xFE' ? 0 : 1;
  return (unsigned char)bytes.bytes[offset + high_byte] << 8 | (unsigned char)bytes.bytes[offset + 1 - high_byte];
}

/* No library that every system has will do this. Half of a surrogate pair comes out as bytes that are not UTF-8. */
static tw_buffer from_utf16(tw_arena *arena, tw_text bytes) {
  tw_buffer decoded = tw_buffer_make(arena);
  for (size_t offset = 2; offset < bytes.length; offset += 2) {
    int32_t character = unit_at(bytes, offset), next = unit_at(bytes, offset + 2);
    if ((character & SURROGATE_MASK) == HIGH_SURROGATE && (next & SURROGATE_MASK) == LOW_SURROGATE) {
      character = 0x10000 + ((character - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
      offset += 2;
    }
    tw_utf8_add(&decoded, character);
  }
  return decoded;
}

/* Makes each line end a "\n", and drops the byte-order marks that begin a line, as they do where files were joined.
 * CR CR LF is what a CRLF becomes when it is written through a Windows text stream. `buffer` is terminated. */
static void clean_lines(tw_buffer *buffer) {
  tw_text rest = tw_buffer_text(buffer);
  if (!memchr(rest.bytes, '\r', rest.length) && !memchr(rest.bytes, BYTE_ORDER_MARK[0], rest.length)) return;
  for (buffer->length = 0; rest.length;) {
    while (begins_with(rest, BYTE_ORDER_MARK)) rest = tw_text_from(rest, 3);
    size_t length = strcspn(rest.bytes, "\r\n");
    memmove(buffer->bytes + buffer->length, rest.bytes, length);
    buffer->length += length;
    rest = tw_text_from(rest, length);
    if (!rest.length) break;
    char ending = rest.bytes[0] ? '\n' : '\0';
    rest = tw_text_from(rest, begins_with(rest, "\r\r\n") ? 3 : begins_with(rest, "\r\n") ? 2 : 1);
    tw_buffer_add_byte(buffer, ending);
  }
}

/* Windows's `copy` ends a text with a Ctrl-Z, and an editor may then add a line end. */
static void drop_end_mark(tw_buffer *buffer) {
  size_t end = buffer->length;
  while (end && buffer->bytes[end - 1] == '\n') end--;
  for (; end && buffer->bytes[end - 1] == CONTROL_Z; end--) buffer->length = end - 1;
}

tw_source *tw_decode_buffer(const char *path, tw_buffer bytes) {
  tw_arena *arena = bytes.arena;
  tw_text raw = tw_buffer_text(&bytes);
  if (begins_with(raw, "\xFF\xFE") || begins_with(raw, "\xFE\xFF")) bytes = from_utf16(arena, raw);
  tw_buffer_terminate(&bytes);
  clean_lines(&bytes);
  drop_end_mark(&bytes);
  tw_source *source = TW_NEW(arena, tw_source);
  source->path = tw_arena_copy(arena, tw_text_of(path)).bytes;
  tw_buffer_terminate(&bytes);
  source->text = tw_buffer_text(&bytes);
  /* Rich text is all ASCII, and would be read with its markup. */
  size_t fault = begins_with(source->text, "{\\rtf1") ? 0 : tw_utf8_first_invalid(source->text);
  if (fault != TW_ABSENT)
    tw_raise(arena->context, "InvalidDefinition", tw_position_at(source, fault),
             TW_FAULT("encoding-invalid",
                      "this is not plain UTF-8 text: the file may be in another encoding, such as Windows-1252, or be "
                      "a workbook, rich text or a broken copy; save it as plain text or CSV, in UTF-8",
                      "save it as plain text or CSV, in UTF-8"));
  return source;
}

tw_source *tw_decode_source(tw_arena *arena, const char *path, tw_text bytes) {
  tw_buffer copy = tw_buffer_make(arena);
  tw_buffer_reserve(&copy, bytes.length);
  tw_buffer_add(&copy, bytes);
  return tw_decode_buffer(path, copy);
}
