/* cJSON's printer loses digits and builds a tree first, so JSON is written here. */
#include "base/buffer.h"
#include "base/number.h"
#include "base/plain_copy.h"
#include "base/value.h"
#include <math.h>
#include <stdio.h>

enum { STAGED_BYTES = 512, LONGEST_ESCAPE = 6 };

/* Writes straight into a buffer that grows; or, for a sink, into one that is emptied whenever it is full. */
typedef struct json_writer {
  tw_buffer *out;
  tw_sink sink;
  bool has_failed;
} json_writer;

static void send(json_writer *writer, tw_text text) {
  if (text.length && !writer->has_failed)
    writer->has_failed = !writer->sink.write(writer->sink.user, text.bytes, text.length);
}

TW_APART static void add_overflow(json_writer *writer, tw_text text) {
  if (!writer->sink.write) {
    tw_buffer_add(writer->out, text);
    return;
  }
  send(writer, tw_buffer_text(writer->out));
  send(writer, text);
  writer->out->length = 0;
}

static inline void add_text(json_writer *writer, tw_text text) {
  if (text.length > writer->out->capacity - writer->out->length)
    add_overflow(writer, text);
  else
    tw_buffer_add(writer->out, text);
}

static inline void add_word(json_writer *writer, const char *word) { add_text(writer, tw_text_of(word)); }

TW_APART static void add_escaped(json_writer *writer, tw_text text) {
  size_t plain = 0;
  for (size_t index = 0; index < text.length; index++) {
    unsigned char byte = (unsigned char)text.bytes[index];
    if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F) continue;
    char escape[LONGEST_ESCAPE + 1] = {'\\', (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte)};
    if (byte != '\n' && byte != '\t' && byte != '"' && byte != '\\')
      (void)snprintf(escape, sizeof escape, "\\u%04x", byte);
    add_text(writer, tw_text_slice(text, plain, index));
    add_word(writer, escape);
    plain = index + 1;
  }
  add_text(writer, tw_text_from(text, plain));
}

static void add_string(json_writer *writer, tw_text text) {
  tw_buffer *out = writer->out;
  if (text.length + 2 <= out->capacity - out->length) {
    char *quote = out->bytes + out->length;
    if (tw_copy_unless_special(quote + 1, text, '"', '\\')) {
      quote[0] = quote[text.length + 1] = '"';
      out->length += text.length + 2;
      return;
    }
  }
  add_word(writer, "\"");
  add_escaped(writer, text);
  add_word(writer, "\"");
}

TW_APART static void add_scalar(json_writer *writer, tw_value value) {
  if (value.type == TW_INTEGER || (value.type == TW_NUMBER && isfinite(value.as.number))) {
    tw_digits digits =
        value.type == TW_INTEGER ? tw_format_integer(value.as.integer) : tw_format_exact(value.as.number);
    add_text(writer, tw_digits_text(&digits));
  } else {
    add_word(writer, value.type != TW_BOOLEAN ? "null" : value.as.boolean ? "true" : "false");
  }
}

static void add_key(json_writer *writer, tw_value key) {
  if (key.type == TW_STRING) {
    add_string(writer, tw_string_text(key));
  } else {
    add_word(writer, "\"");
    add_scalar(writer, tw_integer(key.type == TW_INTEGER ? key.as.integer : 0));
    add_word(writer, "\"");
  }
  add_word(writer, ":");
}

static void add_collection(json_writer *writer, tw_value collection);

static inline void add_value(json_writer *writer, tw_value value) {
  if (value.type == TW_STRING)
    add_string(writer, tw_string_text(value));
  else if (tw_is_collection(value))
    add_collection(writer, value);
  else
    add_scalar(writer, value);
}

static void add_collection(json_writer *writer, tw_value collection) {
  bool is_map = collection.type == TW_MAP;
  add_text(writer, (tw_text){is_map ? "{" : "[", 1});
  for (uint32_t index = 0; index < collection.length; index++) {
    if (index) add_word(writer, ",");
    if (is_map) add_key(writer, collection.as.pairs[index].key);
    add_value(writer, tw_value_at(collection, index));
  }
  add_text(writer, (tw_text){is_map ? "}" : "]", 1});
}

void tw_buffer_add_json(tw_buffer *buffer, tw_value value) { add_value(&(json_writer){.out = buffer}, value); }

bool tw_value_write_json(tw_value value, tw_sink sink) {
  char staged[STAGED_BYTES];
  json_writer writer = {&(tw_buffer){.bytes = staged, .capacity = sizeof staged}, .sink = sink};
  add_value(&writer, value);
  send(&writer, tw_buffer_text(writer.out));
  return !writer.has_failed;
}
