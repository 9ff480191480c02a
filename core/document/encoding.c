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
           "the UTF-16 text is broken here: half of a character is missing");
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

static tw_text with_plain_line_ends(tw_arena *arena, tw_text text) {
  char *bytes = tw_arena_take(arena, text.length + 1);
  size_t length = 0;
  for (size_t offset = 0; offset < text.length; offset++) {
    char byte = text.bytes[offset];
    if (byte == '\r' && offset + 1 < text.length && text.bytes[offset + 1] == '\n') continue;
    bytes[length++] = (char)(byte == '\r' ? '\n' : byte);
  }
  bytes[length] = '\0';
  return (tw_text){bytes, length};
}

static void check_utf8(tw_context *context, const tw_source *source) {
  size_t offset = tw_utf8_first_invalid(source->text);
  if (offset == TW_ABSENT) return;
  unsigned char byte = (unsigned char)source->text.bytes[offset];
  if (byte == 0)
    tw_raise(context, "InvalidDefinition", tw_position_at(source, offset),
             "a NUL byte: this is not text, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8");
  tw_raise(context, "InvalidDefinition", tw_position_at(source, offset),
           "byte 0x%02X is not UTF-8: the file may be in Windows-1252 or Latin-1; save it as UTF-8", byte);
}

tw_source *tw_decode_source(tw_arena *arena, const char *path, tw_text bytes) {
  if (begins_with(bytes, "\xFF\xFE", 2) || begins_with(bytes, "\xFE\xFF", 2)) bytes = from_utf16(arena, path, bytes);
  while (begins_with(bytes, "\xEF\xBB\xBF", 3)) bytes = tw_text_from(bytes, 3);
  tw_source *source = TW_NEW(arena, tw_source);
  source->path = tw_arena_copy(arena, tw_text_of(path)).bytes;
  source->text = with_plain_line_ends(arena, bytes);
  check_utf8(arena->context, source);
  return source;
}
