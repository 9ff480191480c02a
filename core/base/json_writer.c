/* cJSON's printer loses digits and builds a tree first, so JSON is written here. */
#include "base/number.h"
#include "base/value.h"
#include <math.h>
#include <stdio.h>

static bool write_text(tw_sink sink, tw_text text) {
  return text.length == 0 || sink.write(sink.user, text.bytes, text.length);
}

static bool write_word(tw_sink sink, const char *word) { return write_text(sink, tw_text_of(word)); }

static bool write_digits(tw_sink sink, tw_digits digits) { return write_text(sink, tw_digits_text(&digits)); }

static bool write_escape(tw_sink sink, unsigned char byte) {
  char escape[8] = {'\\', (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte)};
  if (byte != '\n' && byte != '\t' && byte != '"' && byte != '\\')
    (void)snprintf(escape, sizeof escape, "\\u%04x", byte);
  return write_word(sink, escape);
}

static bool write_string(tw_sink sink, tw_text text) {
  if (!write_word(sink, "\"")) return false;
  size_t plain = 0;
  for (size_t index = 0; index < text.length; index++) {
    unsigned char byte = (unsigned char)text.bytes[index];
    if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F) continue;
    if (!write_text(sink, tw_text_slice(text, plain, index)) || !write_escape(sink, byte)) return false;
    plain = index + 1;
  }
  return write_text(sink, tw_text_from(text, plain)) && write_word(sink, "\"");
}

static bool write_key(tw_sink sink, tw_value key) {
  tw_digits digits = tw_format_integer(key.type == TW_INTEGER ? key.as.integer : 0);
  return write_string(sink, key.type == TW_STRING ? tw_string_text(key) : tw_digits_text(&digits)) &&
         write_word(sink, ":");
}

static bool write_collection(tw_sink sink, tw_value collection) {
  bool is_map = collection.type == TW_MAP;
  if (!write_word(sink, is_map ? "{" : "[")) return false;
  for (uint32_t index = 0; index < collection.length; index++) {
    if (index && !write_word(sink, ",")) return false;
    if (is_map && !write_key(sink, collection.as.pairs[index].key)) return false;
    if (!tw_value_write_json(tw_value_at(collection, index), sink)) return false;
  }
  return write_word(sink, is_map ? "}" : "]");
}

bool tw_value_write_json(tw_value value, tw_sink sink) {
  switch (value.type) {
  case TW_BOOLEAN: return write_word(sink, value.as.boolean ? "true" : "false");
  case TW_INTEGER: return write_digits(sink, tw_format_integer(value.as.integer));
  case TW_NUMBER:
    return isfinite(value.as.number) ? write_digits(sink, tw_format_exact(value.as.number)) : write_word(sink, "null");
  case TW_STRING: return write_string(sink, tw_string_text(value));
  case TW_SEQUENCE:
  case TW_MAP: return write_collection(sink, value);
  default: return write_word(sink, "null");
  }
}
